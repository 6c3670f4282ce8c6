"""What a creature is made of. It is stored apart from the creature, which changes with every blow."""

from typing import Annotated

from msgspec import Meta

from tablehost.games.nimble.rules.content import Feature, HeroClass, Modifier, StatBlock, Word, Words
from tablehost.games.nimble.rules.tables import MAX_LEVEL, Stat
from tablehost.kit import Entity, Value
from tablehost.kit.creatures.gear import Coins
from tablehost.kit.engine.command import Amount, Signed

Notes = Annotated[str, Meta(max_length=20_000)]


class Gain(Value, frozen=True):
    """What one level brought, so that it can be taken back."""

    hp: Amount = 0
    stats: tuple[Stat, ...] = ()
    skills: dict[str, Modifier] = {}  # noqa: RUF012
    features: tuple[str, ...] = ()
    grants: tuple[str, ...] = ()
    subclass: bool = False


class Hero(Value, frozen=True):
    level: Annotated[int, Meta(ge=1, le=MAX_LEVEL)] = 1
    ancestry: Word = ""
    background: Word = ""
    class_name: Word = ""
    hero_class: HeroClass = HeroClass()
    subclass: Word = ""
    stats: dict[Stat, Modifier] = {}  # noqa: RUF012
    skill_points: dict[str, Modifier] = {}  # noqa: RUF012
    armor: Signed = 0
    """On top of DEX and the rules."""
    languages: Words = ()
    coins: Coins = {}  # noqa: RUF012
    notes: Notes = ""
    hp_rolls: dict[str, Amount] = {}  # noqa: RUF012
    """By level. They outlive an undo, so that no level's HP are rolled twice."""
    grants: tuple[str, ...] = ()
    """The grant blocks that have been carried out."""
    gains: tuple[Gain, ...] = ()
    hp_owed: Amount = 0
    mana_owed: Amount = 0
    """What undoing a level could not take, since it was spent. Taking it again does."""
    missed: Annotated[tuple[Annotated[int, Meta(ge=2, le=MAX_LEVEL)], ...], Meta(max_length=MAX_LEVEL)] = ()
    """Levels taken while the class was not in the library. Their features and spells are still due."""

    @property
    def next_hp_roll(self) -> int | None:
        return self.hp_rolls.get(str(self.level + 1))


class Sheet(Entity, frozen=True):
    """Its id is the creature's."""

    block: StatBlock
    hero: Hero | None = None
    features: tuple[str, ...] = ()
    locked: bool = False
    revision: str = ""
    """New whenever the sheet or one of its features changes, which is what profiles are cached by."""

    @property
    def is_hero(self) -> bool:
        return self.hero is not None


class Owned(Entity, frozen=True):
    """A creature's own copy of a feature. Its id is the action's id."""

    creature: str
    feature: Feature
    entry: str = ""
    quantity: Annotated[int, Meta(ge=1, le=1_000_000)] = 1
    equipped: bool = False
    form: str = ""
    """The shapeshift that lends it."""

"""A creature and its tokens. A game subclasses the creature, and overrides what its rules differ in."""

import re
from collections.abc import Mapping
from operator import attrgetter
from typing import ClassVar, Literal, Self

from tablehost.kit.creatures.silhouettes import silhouette_for
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.rolls import Roll
from tablehost.kit.engine.state import Collection, Entity, Index, State, Value, replace
from tablehost.kit.engine.viewer import Viewer
from tablehost_protocol import Json

Kind = Literal["hero", "npc", "minion", "solo"]
_ID = attrgetter("id")


class ConditionInfo(Value, frozen=True):
    name: str
    text: str = ""
    good: bool = False


class Condition(Entity, frozen=True):
    name: str
    rounds: int | None = None
    """Counts down at the end of the creature's turn, once a round."""


class Vitals(Value, frozen=True):
    """The part of a creature that a card changes, and that undo puts back."""

    hp: int
    temp_hp: int
    conditions: tuple[Condition, ...]
    marks: dict[str, int]


def slug(name: str) -> str:
    return re.sub(r"\W+", "-", name.casefold()).strip("-")


class Creature(Entity, frozen=True, kw_only=True):
    catalog: ClassVar[Mapping[str, ConditionInfo]] = {}
    """The game's conditions. A table may make up more."""
    rolled_marks: ClassVar[tuple[str, ...]] = ()
    """The marks that `hurt` rolls for. Folding a card again keeps the first roll."""

    id: str = ""
    name: str
    kind: Kind
    hp: int
    max_hp: int
    temp_hp: int = 0
    conditions: tuple[Condition, ...] = ()
    marks: dict[str, int] = {}  # noqa: RUF012
    """The game's own tallies that damage moves, such as wounds. Zeros are left out."""
    owner: str | None = None
    hidden: bool = False
    scene: str | None = None
    """A monster belongs to a scene, and is secret while that scene is not shown."""
    size: int = 1
    portrait: str | None = None
    token: str | None = None
    initiative: int | None = None
    seq: int = 0
    stem: str = ""
    """For a numbered copy, its name without the number."""
    gm_name: str = ""
    """The name that it had while it was secret, which stays the GM's name for it."""

    @property
    def vitals(self) -> Vitals:
        return Vitals(self.hp, self.temp_hp, self.conditions, self.marks)

    @property
    def health(self) -> str:
        return "down" if self.hp <= 0 else "bloodied" if self.hp * 2 <= self.max_hp else "healthy"

    @property
    def in_party(self) -> bool:
        """The party's numbers are open to everyone. Other creatures' are the GM's secret."""
        return self.kind == "hero" or self.owner is not None

    def has(self, condition: str) -> bool:
        return condition in map(_ID, self.conditions)

    def with_condition(self, name: str, rounds: int | None = None) -> Self:
        id = slug(name) or name
        known = self.catalog.get(id)
        others = self.without_condition(id).conditions
        return replace(self, conditions=(*others, Condition(id, known.name if known else name, rounds)))

    def without_condition(self, id: str) -> Self:
        return replace(self, conditions=tuple(held for held in self.conditions if held.id != id))

    def marked(self, **marks: int) -> Self:
        if not (marks or self.marks):
            return self
        return replace(self, marks={name: count for name, count in (self.marks | marks).items() if count > 0})

    # What follows is for games to override.

    def implied_conditions(self) -> list[str]:
        """Conditions that follow from the numbers, such as dying. Whoever sees the creature sees them."""
        return []

    @property
    def milestone(self) -> str:
        """What a card announces when it changes, such as `bloodied` or `dying`."""
        return next(iter(self.implied_conditions()), self.health)

    def beyond_hp(self, before: Self) -> str:
        """What else a card has moved, such as `Wounds 1 → 2`, for those who see the numbers."""
        return ""

    def hurt(self, act: Act, amount: int, *, crit: bool = False) -> Self:
        absorbed = min(self.temp_hp, amount)
        return replace(self, temp_hp=self.temp_hp - absorbed, hp=max(0, self.hp - amount + absorbed))

    def healed(self, amount: int) -> Self:
        return replace(self, hp=min(self.max_hp, self.hp + amount)).settled()

    def settled(self) -> Self:
        """The creature with its numbers made consistent, after healing, an edit or a partial undo."""
        return replace(self, hp=min(max(self.hp, 0), self.max_hp), temp_hp=max(self.temp_hp, 0))

    def details(self, state: State, viewer: Viewer, numbers: bool) -> Json:
        """The game's own fields. `numbers` says whether the viewer may see this creature's numbers."""
        return {}

    def silhouette(self, state: State) -> str:
        """What stands for it while it has no picture."""
        return silhouette_for(self.name)

    @classmethod
    def test_called(cls, words: str) -> str | None:
        """The game's name for a roll such as `dex save`, or None if it has no such roll."""
        return words if words[:1].isupper() else None

    def roll_test(self, act: Act, test: str, advantage: int) -> Roll:
        """Without rules for it: a roll button of that name, or else a bare d20."""
        buttons = (one for one in getattr(self, "actions", ()) if one.name.casefold() == test.casefold())
        own = next((f"{one.formula}{one.bonus:+}" for one in buttons), None)
        return act.dice.roll(own or ("1d20" if not advantage else "2d20kh1" if advantage > 0 else "2d20kl1"))

    def removed(self, act: Act) -> None:
        """Drop whatever else belongs to the creature."""

    @property
    def dead(self) -> bool:
        """Out of the story, and not just down."""
        return self.hp <= 0 and self.kind != "hero"

    @property
    def takes_turns(self) -> bool:
        return self.hp > 0

    def rank(self, state: State) -> tuple[int, ...]:
        """Lower acts sooner. Among equals, whoever came first."""
        return (-(self.initiative or 0),)

    def turn_group(self, state: State) -> str | None:
        """Creatures with the same group share a turn."""
        return self.stem or self.name if self.kind == "minion" else None

    def entered_combat(self, act: Act) -> None:
        """Roll initiative here, if the creature has none."""

    def turn_began(self, act: Act) -> None: ...

    def turn_ended(self, act: Act) -> None: ...

    def round_ended(self, act: Act) -> None: ...

    def left_combat(self, act: Act) -> None: ...


class Token(Entity, frozen=True):
    scene: str
    creature: str
    at: tuple[int, int]
    seq: int
    """When it was last put down. Later tokens lie on top."""


CREATURES = Collection("creatures", Creature, keeps=("owner",))
TOKENS = Collection("tokens", Token)
CREATURES_BY_SCENE = Index(CREATURES, "scene")
CREATURES_BY_PARTY = Index(CREATURES, "in_party")
TOKENS_BY_SCENE = Index(TOKENS, "scene")
TOKENS_BY_CREATURE = Index(TOKENS, "creature")


def token_id(scene: str, creature: str) -> str:
    return f"{scene}.{creature}"


def by_arrival(creature: Creature) -> tuple[int, int, str]:
    return creature.seq, len(creature.name), creature.name

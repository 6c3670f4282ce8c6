"""What the library knows of ancestries, classes, spells and gear, and a character made of them.

Each is whole in itself, so a character keeps working when the library changes, and in a file.
"""

from typing import Annotated, Literal

from msgspec import Meta

from tablehost.games.shadowdark.sheet import Attack, Bonus, Count, Stat, Text, Word
from tablehost.kit import Value

Few = Meta(max_length=300)
Small = Annotated[int, Meta(ge=0, le=20)]
Sides = Annotated[int, Meta(ge=0, le=100)]
Words = Annotated[tuple[Word, ...], Few]
SUBJECT = "*"
"""In an effect's key, the weapon, armor, spell or talent that the player has yet to choose."""


class Effect(Value, frozen=True):
    """Such as `melee.bonus.longsword`; docs/developers/shadowdark-protocol.md lists the keys."""

    key: Word
    value: Word = "1"
    mode: Literal["add", "times", "set", "cap"] = "add"


Effects = Annotated[tuple[Effect, ...], Few]


class Talent(Value, frozen=True):
    name: Word
    text: Text = ""
    effects: Effects = ()
    situational: bool = False
    """It counts only in a roll that names it."""
    grants: Literal["", "talent", "spell", "points"] = ""
    """One more talent roll, one more spell, or two points among the scores."""
    uses: Small = 0
    stat: Stat | None = None
    dc: Bonus = 0
    """With `stat`, using it is a check. `fragile` says that failing loses it until a rest."""
    fragile: bool = False


Talents = Annotated[tuple[Talent, ...], Few]


class Tongues(Value, frozen=True):
    fixed: Words = ()
    common: Small = 0
    rare: Small = 0
    one_of: Words = ()


class Ancestry(Value, frozen=True):
    name: Word
    text: Text = ""
    talents: Talents = ()
    one_of: Talents = ()
    tongues: Tongues = Tongues()
    names: Words = ()


class TalentRow(Value, frozen=True):
    low: Bonus
    high: Bonus
    one_of: Annotated[tuple[Talent, ...], Meta(min_length=1, max_length=300)]


class Calling(Value, frozen=True):
    """A class."""

    name: Word
    hit_die: Annotated[int, Meta(ge=1, le=100)]
    text: Text = ""
    weapons: Words = ()
    """By name, or `all`, `melee` or `ranged`."""
    armor: Words = ()
    talents: Talents = ()
    one_of: Talents = ()
    table: Annotated[tuple[TalentRow, ...], Few] = ()
    tongues: Tongues = Tongues()
    titles: dict[str, Words] = {}  # noqa: RUF012
    """By alignment, one for every two levels."""
    casts_with: Stat | None = None
    spell_list: Word = ""
    spells_known: Annotated[tuple[tuple[Small, ...], ...], Few] = ()
    """For each level, how many of each tier."""
    free_spells: Words = ()
    fumble: Literal["", "mishap", "penance"] = ""


class Magic(Value, frozen=True):
    """A spell."""

    name: Word
    tier: Small = 1
    lists: Words = ()
    range: Word = ""
    focus: bool = False
    dice: Word = ""
    healing: bool = False
    easy: bool = False
    """It is cast with advantage."""
    text: Text = ""


class Item(Value, frozen=True):
    name: Word
    kind: Literal["gear", "weapon", "armor", "shield", "scroll", "wand", "potion"] = "gear"
    copper: Annotated[int, Meta(ge=0, le=10**9)] = 0
    """The price of a bundle, which is `per_slot` of them."""
    per_slot: Annotated[int, Meta(ge=1, le=1000)] = 1
    slots: Count = 1
    first_free: bool = False
    base: Word = ""
    """The plain weapon or armor that it is a kind of."""
    ranged: bool = False
    range: Word = ""
    die: Sides = 0
    two_handed_die: Sides = 0
    properties: Words = ()
    ammunition: Word = ""
    armor: Bonus = 0
    adds_dex: bool = False
    effects: Effects = ()
    situational: Effects = ()
    """They count only in a roll that names it."""
    spell: Magic | None = None
    text: Text = ""


class Carried(Value, frozen=True):
    item: Item
    quantity: Count = 1
    worn: bool = False
    """Or wielded. It matters for armor and weapons."""

    @property
    def counts(self) -> bool:
        return self.worn or self.item.kind == "gear"


class Choice(Value, frozen=True):
    """Something that the player has yet to pick."""

    kind: Literal["talent", "subject", "spell", "language"]
    talents: Talents = ()
    """The options, or for a `subject` the one talent that needs it."""
    names: Words = ()
    tier: Small = 0
    """0 is any tier that they know."""
    rolled: Bonus = 0


class Level(Value, frozen=True):
    hp: Bonus
    talents: Talents = ()
    spells: Annotated[tuple[Magic, ...], Few] = ()
    xp: Count = 0
    """What they had before it, for undoing it."""


class Character(Value, frozen=True):
    scores: dict[Stat, Bonus]
    """As they were rolled."""
    ancestry: Ancestry
    levels: Annotated[tuple[Level, ...], Meta(min_length=1, max_length=30)]
    """The first is level 0. Its HP count only until there is a second."""
    calling: Calling | None = None
    alignment: Word = "Neutral"
    background: Word = ""
    deity: Word = ""
    languages: Words = ()
    choices: Annotated[tuple[Choice, ...], Few] = ()
    extra_hp: Annotated[int, Meta(ge=-1_000_000, le=1_000_000)] = 0
    extra_armor: Bonus = 0
    """With `extra_hp`, what was changed by hand."""
    other_attacks: Annotated[tuple[Attack, ...], Meta(max_length=100)] = ()
    """From a typed-in sheet, those that no weapon of the library stands for."""

    @property
    def level(self) -> int:
        return len(self.levels) - 1

    @property
    def talents(self) -> list[Talent]:
        return [talent for level in self.levels for talent in level.talents]

    @property
    def spells(self) -> list[Magic]:
        return [spell for level in self.levels for spell in level.spells]

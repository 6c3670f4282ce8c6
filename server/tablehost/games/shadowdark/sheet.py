"""What a combatant is, apart from how it is faring. PCs, monsters and NPCs share it."""

import re
from typing import Annotated, Any, Literal, get_args

from msgspec import Meta

from tablehost.kit import Value
from tablehost.kit.creatures.gear import Coins
from tablehost.kit.dice.formula import substitute

Stat = Literal["str", "dex", "con", "int", "wis", "cha"]
STATS: tuple[Stat, ...] = get_args(Stat)
Allegiance = Literal["ally", "enemy", "neutral"]
Bonus = Annotated[int, Meta(ge=-1000, le=1000)]
Count = Annotated[int, Meta(ge=0, le=1_000_000_000)]
HitPoints = Annotated[int, Meta(ge=1, le=1_000_000)]
Word = Annotated[str, Meta(max_length=300)]
Text = Annotated[str, Meta(max_length=20_000)]
MAX_GEAR = 300
STAT_NAMES: dict[Stat, str] = dict(
    zip(STATS, ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"), strict=True)
)

# It must open a sentence: “1/day, immune to morale checks” holds only for a while.
_FEARLESS = re.compile(
    r"(?:^|[.;] )(?:it |they )?(?:(?:is |are )?immune to|never (?:check|make|roll)s?) [^.]{0,60}?morale",
    re.IGNORECASE,
)
_DAMAGE_IN_TEXT = re.compile(
    rf"(\d{{1,4}}d\d{{1,4}}(?: ?[+-] ?\d{{1,4}})?)(?: (?!(?:{'|'.join(STATS)}) )\w{{1,30}})? damage",
    re.IGNORECASE,
)


class Part(Value, frozen=True, kw_only=True, forbid_unknown_fields=True):
    foreign: dict[str, Any] = {}  # noqa: RUF012
    """Keys from a file that mean nothing here. They go back into its export."""


class Attack(Part, frozen=True):
    name: Word
    bonus: Bonus = 0
    damage: Word = ""
    quantity: Annotated[int, Meta(ge=0, le=100)] = 1
    rolled_quantity: Word = ""
    range: Word = ""
    rider: Word = ""
    """What else a hit brings, usually the name of a trait."""
    option: Annotated[int, Meta(ge=0, le=100)] = 0
    """Attacks with the same option go together. Options are alternatives."""
    mode: Literal["attack", "trait", "casting"] = "attack"
    """A `trait` needs no roll to hit. `casting` says how many spells may be cast, and with what bonus."""
    advantage: Bonus = 0
    ammunition: Word = ""
    crit_from: Annotated[int, Meta(ge=2, le=20)] = 20
    crit_times: Annotated[int, Meta(ge=1, le=10)] = 2

    @property
    def label(self) -> str:
        return f"{self.rolled_quantity or self.quantity} {self.name}"


class Spell(Part, frozen=True):
    name: Word
    dc: Bonus = 11
    damage: Word = ""
    range: Word = ""
    description: Text = ""
    tier: Annotated[int, Meta(ge=0, le=20)] = 0
    healing: bool = False
    advantage: Bonus = 0
    bonus: Bonus = 0
    """On top of the sheet's."""
    focus: bool = False
    item: Word = ""
    """`scroll` or `wand`, if it is cast from the gear of this name."""


class Ability(Part, frozen=True):
    name: Word
    description: Text = ""


class Gear(Value, frozen=True, forbid_unknown_fields=True):
    name: Word
    quantity: Count = 1
    slots: Count = 1
    """For the whole stack."""


class Sheet(Part, frozen=True):
    role: Literal["pc", "monster", "npc"] = "monster"
    allegiance: Allegiance = "enemy"
    armor: Bonus = 10
    armor_note: Word = ""
    scores: dict[Stat, Bonus] = {}  # noqa: RUF012
    modifiers: dict[Stat, Bonus] = {}  # noqa: RUF012
    """They stand in for a score's own. Monsters have nothing else."""
    attacks: Annotated[tuple[Attack, ...], Meta(max_length=100)] = ()
    spells: Annotated[tuple[Spell, ...], Meta(max_length=200)] = ()
    spell_bonus: Bonus = 0
    abilities: Annotated[tuple[Ability, ...], Meta(max_length=200)] = ()
    movement: Word = ""
    level: Bonus | None = None
    alignment: Word = ""
    description: Text = ""
    ancestry: Word = ""
    calling: Word = ""
    """A PC's class."""
    gear: Annotated[tuple[Gear, ...], Meta(max_length=MAX_GEAR)] = ()
    gear_slots: Count = 0
    coins: Coins = {}  # noqa: RUF012
    xp: Count = 0
    title: Word = ""
    edges: dict[Word, Bonus] = {}  # noqa: RUF012
    """Advantage that always counts, by stat or for `initiative`. Below 0 it is disadvantage."""
    check_bonus: Bonus = 0
    dark_adapted: bool | None = None
    """Without it, its traits and its kind decide."""

    def edge(self, what: str, asked: int) -> int:
        return net_advantage(self.edges.get(what, 0), asked)

    def modifier(self, stat: Stat) -> int:
        return self.modifiers.get(stat, modifier_of(self.scores.get(stat, 10)))

    @property
    def references(self) -> dict[str, int]:
        """What `DEX` or `LVL` stands for in its formulas."""
        return {name: self.modifier(stat) for stat, name in STAT_NAMES.items()} | {"level": self.level or 0}

    def filled(self, formula: str) -> str:
        return substitute(formula, self.references)

    @property
    def fearless(self) -> bool:
        """Whether a trait says that it never checks morale."""
        return any(_FEARLESS.search(trait.description) for trait in self.abilities)

    def traits_named(self, text: str) -> list[Ability]:
        """The traits that an attack's name or rider refers to, such as `Swallow` for `sever + swallow`."""
        wanted = [part.strip().casefold() for part in text.split("+")]
        return [trait for trait in self.abilities if trait.name.partition(" (")[0].casefold() in wanted]

    def damage_of(self, action: Attack | Spell) -> str:
        """A trait that is used as an action has its dice in its description."""
        if action.damage or isinstance(action, Spell) or action.mode != "trait":
            return self.filled(action.damage)
        return damage_in(" ".join(trait.description for trait in self.traits_named(action.name)))


def net_advantage(*sources: int) -> int:
    """It never stacks, and any disadvantage cancels it."""
    return any(source > 0 for source in sources) - any(source < 0 for source in sources)


def modifier_of(score: int) -> int:
    return max(-4, min((score - 10) // 2, 4))


def damage_in(text: str) -> str:
    """The first damage dice that a description names. Damage to a score costs no hit points."""
    found = _DAMAGE_IN_TEXT.search(text)
    return found[1].replace(" ", "") if found else ""

"""What the library holds. Imported, starter and homebrew content all use these structures."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from tablehost.games.nimble.rules.tables import Armor, Size, Stat
from tablehost.kit import Rejected, Value, msg, replace
from tablehost.kit.campaign.random_tables import RollTable
from tablehost.kit.creatures.model import slug
from tablehost.kit.engine.command import Amount

Small = Annotated[int, Meta(ge=0, le=1000)]
Modifier = Annotated[int, Meta(ge=-100, le=100)]
Advantage = Annotated[int, Meta(ge=-6, le=6)]
Word = Annotated[str, Meta(max_length=200)]
Name = Annotated[str, Meta(min_length=1, max_length=200)]
Words = Annotated[tuple[Word, ...], Meta(max_length=100)]
Html = Annotated[str, Meta(max_length=100_000)]
Rule = dict[str, Any]
"""An automation block as the packs write it. One of an unknown type is kept as it came."""
Rules = Annotated[tuple[Rule, ...], Meta(max_length=200)]
FeatureKind = Literal["feature", "item", "spell", "ancestry", "background", "boon", "class", "subclass"]
MonsterRole = Literal["feature", "action", "attackSequence", "bloodied", "lastStand"]
Boost = Literal[
    "none",
    "inEffect",
    "damage",
    "armor",
    "speed",
    "fly",
    "actions",
    "advantage",
    "nextDamage",
    "exposed",
    "glowing",
    "opening",
    "evasive",
    "evasiveAtRange",
    "wary",
    "halved",
    "sundered",
]
"""What a made-up condition does for as long as it is held; see `conditions.BOOSTS`."""


class Effect(Value, frozen=True, forbid_unknown_fields=True):
    """One thing that using a feature does. The first damage decides hit, miss and crit."""

    kind: Literal["damage", "healing", "temp_hp", "condition", "note", "save", "pool"]
    id: Word = ""
    on: Literal["always", "hit", "crit", "miss"] = "always"
    branch: Literal["failed", "passed"] | None = None
    """Only for a target whose save went this way."""
    formula: str = ""
    """The amount; for a save its DC, and for a pool the number of dice."""
    damage_type: Word = ""
    can_crit: bool = True
    can_miss: bool = True
    ignore_armor: bool = False
    half_on_pass: bool = False
    on_miss: Literal["none", "half", "full", "self"] = "none"
    condition: Word = ""
    rounds: Annotated[int, Meta(ge=1, le=100_000)] | None = None
    text: Html = ""
    stat: Stat = "strength"
    pool: Word = ""
    action: Word = "rollDie"
    predicate: dict[str, Any] = {}  # noqa: RUF012
    boost: Boost = "none"
    """For a condition, what it does. The formula says by how much."""


class Activation(Value, frozen=True, forbid_unknown_fields=True):
    actions: Small = 0
    time: Word = ""
    """How long it takes, if that is not counted in actions."""
    reaction: bool = False
    trigger: str = ""
    ranged: bool = False
    distance: Small = 0
    targets: Small = 1
    area: Word = ""
    """The template's shape. An area neither misses nor crits."""
    area_size: Small = 0
    duration: str = ""
    effects: Annotated[tuple[Effect, ...], Meta(max_length=50)] = ()


class Item(Value, frozen=True, forbid_unknown_fields=True):
    type: Word = "misc"
    """`weapon`, `armor`, `shield`, `consumable` or `misc`."""
    bulk: Literal["slots", "stackable", "small"] = "slots"
    slots: Annotated[float, Meta(ge=0, le=1000)] = 1
    stack: Annotated[int, Meta(ge=1, le=1_000_000)] = 1
    price: Word = ""
    properties: Words = ()
    strength: Modifier | None = None


class Delta(Value, frozen=True, forbid_unknown_fields=True):
    """What one more mana buys: `addFlatDamage`, `addDice`, `addDC`, `addTargets`, `addRange`…"""

    operation: Word
    value: Word = ""
    effect: Word = ""
    """The id of the effect it changes, if not the first that fits."""


class Upcast(Value, frozen=True, forbid_unknown_fields=True):
    label: Word = ""
    deltas: tuple[Delta, ...] = ()
    by_hand: Word = ""
    """What more mana also buys, and the table must see to."""


class Spell(Value, frozen=True, forbid_unknown_fields=True):
    school: Word = ""
    tier: Annotated[int, Meta(ge=0, le=20)] = 0
    classes: Words = ()
    utility: bool = False
    secret: bool = False
    concentration: bool = False
    upcasts: tuple[Upcast, ...] = ()
    """With several, the caster picks one."""


class HeroClass(Value, frozen=True, forbid_unknown_fields=True):
    id: Word = ""
    hit_die: Annotated[int, Meta(ge=2, le=100)] = 8
    key_stats: tuple[Stat, ...] = ()
    saves: dict[Stat, Advantage] = {}  # noqa: RUF012
    mana: Word = ""
    groups: Words = ()
    weapons: Words = ()
    armor: Words = ()


class LevelOption(Value, frozen=True, forbid_unknown_fields=True):
    """At these levels the hero picks from these groups, or takes these rules."""

    label: Word
    levels: tuple[int, ...]
    groups: Words = ()
    count: Small = 1
    rules: Rules = ()


class Progression(Value, frozen=True, forbid_unknown_fields=True):
    """Where a feature or a subclass sits in a class."""

    of_class: Word = ""
    group: Word = ""
    subclass: bool = False
    levels: tuple[int, ...] = ()
    picks: dict[str, Small] = {}  # noqa: RUF012
    """By level, how many of the group are chosen if that is not one."""
    options: tuple[LevelOption, ...] = ()


class Feature(Value, frozen=True, forbid_unknown_fields=True):
    """Anything that a creature can have: an attack, an item, a spell, a class."""

    name: Name
    kind: FeatureKind = "feature"
    description: Html = ""
    secret: Html = ""
    """For the GM alone."""
    activation: Activation = Activation()
    rules: Rules = ()
    item: Item | None = None
    spell: Spell | None = None
    hero_class: HeroClass | None = None
    progression: Progression | None = None
    role: MonsterRole = "feature"
    sequence: Word = ""
    """The name of the attack sequence that a monster's action belongs to."""
    tags: Words = ()
    """Such as an ancestry's sizes or a boon's rank."""
    settled: bool = False
    """Its rules are all it has: the supplement is in them already, or someone has edited it."""

    @property
    def is_gear(self) -> bool:
        """A weapon or a spell, which a beast's form cannot use."""
        return bool(self.spell or (self.item and self.item.type == "weapon"))

    def completed(self) -> "Feature":
        """With the part that its kind calls for, and no other."""
        return replace(
            self,
            item=self.item or Item() if self.kind == "item" else None,
            spell=self.spell or Spell() if self.kind == "spell" else None,
            hero_class=self.hero_class or HeroClass(slug(self.name)) if self.kind == "class" else None,
        )


class StatBlock(Value, frozen=True, forbid_unknown_fields=True):
    """A monster, and the numbers beneath a hero's rules."""

    name: Name
    kind: Literal["npc", "minion", "solo", "hero"] = "npc"
    hp: Annotated[int, Meta(ge=-1_000_000, le=1_000_000)] = 1
    armor: Armor = "none"
    level: Word = ""
    creature_type: Word = ""
    size: Size = "medium"
    speed: Small = 6
    movement: dict[Word, Small] = {}  # noqa: RUF012
    saves: dict[Stat, Modifier] = {}  # noqa: RUF012
    save_advantage: dict[Stat, Advantage] = {}  # noqa: RUF012
    resistances: Words = ()
    immunities: Words = ()
    vulnerabilities: Words = ()
    flunky: bool = False
    brutal: bool = False
    last_stand_hp: Amount = 0
    description: Html = ""
    features: Annotated[tuple[Feature, ...], Meta(max_length=100)] = ()


Content = Feature | StatBlock | RollTable


def require_storable(thing: Value, what: str) -> None:
    """Bounds are checked on reading, so whatever grew past one must be refused before it is written."""
    try:
        msgspec.json.decode(msgspec.json.encode(thing), type=type(thing))
    except (msgspec.ValidationError, OverflowError) as error:
        raise Rejected(
            "limit", msg("{what}: {cause}.", what=what[:60], cause=str(error).replace("$.", ""))
        ) from None

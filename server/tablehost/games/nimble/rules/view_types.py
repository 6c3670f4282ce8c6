"""The shapes in which sheets and features are shown."""

from typing import NotRequired, TypedDict

from tablehost.kit import Json
from tablehost.kit.creatures.gear import PurseView


class SpellView(TypedDict):
    school: str
    tier: int
    utility: bool
    upcasts: NotRequired[list[str]]


class ItemView(TypedDict):
    type: str
    bulk: str
    slots: float
    price: str


class FeatureSummary(TypedDict):
    name: str
    kind: str
    role: str
    caption: str
    description: str
    summary: str
    cost: str
    reach: str
    usable: bool
    trigger: NotRequired[str]
    offered: NotRequired[str]
    duration: NotRequired[str]
    sequence: NotRequired[str]
    rules: NotRequired[list[Json]]
    secret: NotRequired[str]
    spell: NotRequired[SpellView]
    item: NotRequired[ItemView]
    equippable: NotRequired[bool]


class BonusView(TypedDict):
    bonus: int
    advantage: int


class SaveView(BonusView):
    id: str
    name: str


class SkillView(SaveView):
    stat: str
    points: int


class StatView(TypedDict):
    id: str
    name: str
    value: int
    base: int
    key: bool


class SlotsView(TypedDict):
    used: int
    max: int


_Class = TypedDict("_Class", {"class": str}, total=False)


class OfItsKind(_Class, total=False):
    """Everyone has the first group of fields, a hero the second, and a monster the third."""

    caption: str
    level: int | str
    armor_text: str

    ancestry: str
    background: str
    subclass: str
    initiative: BonusView
    stats: list[StatView]
    skills: list[SkillView]
    languages: list[str]
    proficiencies: dict[str, list[str]]
    slots: SlotsView
    coins: PurseView
    top_tier: int
    hp_roll: int | None
    missed_levels: tuple[int, ...]

    creature_type: str
    flunky: bool
    brutal: bool
    last_stand_hp: int
    traits: list[str]


class SheetSummary(OfItsKind):
    kind: str
    size_category: str
    speed: int
    movement: dict[str, int]
    movement_text: str
    saves: list[SaveView]
    resistances: tuple[str, ...]
    immunities: tuple[str, ...]
    vulnerabilities: tuple[str, ...]
    description: str
    save_dc: int

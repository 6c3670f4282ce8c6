"""The shapes in which Nimble's collections are shown."""

from typing import TypedDict

from tablehost.games.nimble.rules.view_types import FeatureSummary, SheetSummary
from tablehost.kit import Offer
from tablehost.kit.creatures.show import CreatureView


class Supply(TypedDict):
    left: int
    max: int


class HitDiceView(Supply):
    sides: int


class ResourceView(TypedDict):
    id: str
    name: str
    feature: str


class PoolView(ResourceView):
    sides: int
    max: int
    faces: tuple[int, ...]


class CounterView(ResourceView, Supply):
    sides: int


class ToggleView(ResourceView):
    on: bool


class ResourcesView(TypedDict, total=False):
    pools: list[PoolView]
    counters: list[CounterView]
    toggles: list[ToggleView]


class SynergyView(TypedDict):
    source: str
    source_name: str
    name: str
    text: str


class NumbersView(ResourcesView, total=False):
    caption: str
    armor: int | str
    speed: int
    actions: list[dict[str, str]]
    pips: Supply
    reactions: tuple[str, ...]
    reaction_cost: str
    level: int
    mana: int
    max_mana: int
    wounds: int
    max_wounds: int
    hit_dice: HitDiceView
    last_stand: Supply
    synergies: list[SynergyView]


class FighterView(CreatureView, NumbersView):
    """Nimble's own fields are for those who may see the numbers."""


class FeatureState(TypedDict, total=False):
    quantity: int
    equipped: bool
    castable: bool
    spends: str
    lit: bool
    melee: bool
    set_aside: bool


class FeatureView(FeatureSummary, FeatureState):
    id: str
    creature: str
    offers: list[Offer]


class NotesView(TypedDict, total=False):
    notes: str


class SheetView(SheetSummary, NotesView):
    id: str
    locked: bool
    features: tuple[str, ...]
    extras: list[FeatureView]
    offers: list[Offer]

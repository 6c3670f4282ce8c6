"""The shapes in which a combatant is shown."""

from typing import NotRequired, TypedDict

from tablehost.games.shadowdark.careers.views import CharacterView
from tablehost.games.shadowdark.sheet import Allegiance
from tablehost.kit.creatures.gear import PurseView
from tablehost.kit.creatures.show import CreatureView


class ActionView(TypedDict):
    """An attack has the second group of fields, and a spell the third."""

    id: str
    name: str
    kind: str
    bonus: int
    damage: str
    dice: str
    range: str
    advantage: NotRequired[int]

    quantity: NotRequired[int]
    rolled_quantity: NotRequired[str]
    rider: NotRequired[str]
    option: NotRequired[int]

    dc: NotRequired[int]
    tier: NotRequired[int]
    healing: NotRequired[bool]
    description: NotRequired[str]
    lost: NotRequired[bool]


class StatView(TypedDict):
    score: int | None
    modifier: int


class AbilityView(TypedDict):
    name: str
    description: str


class GearView(TypedDict):
    name: str
    quantity: int
    slots: int
    heals: NotRequired[str]
    """The dice of a healing potion."""


class SheetView(TypedDict, total=False):
    """Only a PC has the fields from `gear` on."""

    role: str
    armor: int
    armor_note: str
    movement: str
    level: int | None
    alignment: str
    description: str
    spell_bonus: int
    caption: str
    stats: dict[str, StatView]
    actions: list[ActionView]
    routine: list[list[str]]
    abilities: list[AbilityView]
    gear: list[GearView]
    gear_slots: int
    coins: PurseView
    xp: int
    luck: int
    death_timer: int | None
    notes: str
    character: CharacterView


class CombatantView(CreatureView, SheetView):
    """The sheet is for those who may see the numbers."""

    allegiance: Allegiance

"""What each viewer sees of a combatant."""

from itertools import groupby

from tablehost.games.shadowdark.actions import actions_of
from tablehost.games.shadowdark.careers.views import show_character
from tablehost.games.shadowdark.checks import RollInitiative
from tablehost.games.shadowdark.combatant import Combatant
from tablehost.games.shadowdark.formats.monsters import spaced
from tablehost.games.shadowdark.morale import CheckMorale
from tablehost.games.shadowdark.potions import healing_potions
from tablehost.games.shadowdark.settings import SETTINGS
from tablehost.games.shadowdark.sheet import STATS, Attack, Sheet, Spell
from tablehost.games.shadowdark.view_types import ActionView, CombatantView, GearView, SheetView
from tablehost.kit import State, Viewer, offers
from tablehost.kit.creatures.gear import show_purse
from tablehost.kit.creatures.show import show_creature
from tablehost.kit.creatures.visibility import sees_numbers


def caption(sheet: Sheet) -> str:
    who = " ".join(filter(None, [sheet.ancestry, sheet.calling])) or "NPC" * (sheet.role == "npc")
    return " · ".join(
        filter(None, [f"Level {sheet.level}" * (sheet.level is not None), who, sheet.title, sheet.alignment])
    )


def _gear(one: Combatant) -> list[GearView]:
    potions = healing_potions(one, one.sheet.level)
    gear = [GearView(name=item.name, quantity=item.quantity, slots=item.slots) for item in one.sheet.gear]
    for item in gear:
        if item["name"] in potions:
            item["heals"] = potions[item["name"]]
    return gear


def _action(one: Combatant, id: str, action: Attack | Spell) -> ActionView:
    shown: ActionView = {
        "id": id,
        "name": action.name,
        "kind": "spell" if isinstance(action, Spell) else action.mode,
        "bonus": one.sheet.spell_bonus + action.bonus if isinstance(action, Spell) else action.bonus,
        "damage": action.damage,
        "dice": one.sheet.damage_of(action),
        "range": action.range,
    }
    if action.advantage:
        shown["advantage"] = action.advantage
    if isinstance(action, Spell):
        shown |= {"dc": action.dc, "tier": action.tier, "healing": action.healing}
        return shown | {"description": action.description, "lost": action.name in (*one.lost, *one.barred)}
    shown |= {"quantity": action.quantity, "rolled_quantity": action.rolled_quantity}
    return shown | {"rider": action.rider, "option": action.option}


def describe(one: Combatant) -> SheetView:
    """The sheet, for those who may see its numbers."""
    sheet = one.sheet
    options = groupby(sorted(sheet.attacks, key=lambda attack: attack.option), lambda attack: attack.option)
    shown: SheetView = {
        "role": sheet.role,
        "armor": sheet.armor,
        "armor_note": sheet.armor_note,
        "movement": sheet.movement,
        "level": sheet.level,
        "alignment": sheet.alignment,
        "description": sheet.description,
        "spell_bonus": sheet.spell_bonus,
        "caption": caption(sheet),
        "stats": {
            stat: {"score": sheet.scores.get(stat), "modifier": sheet.modifier(stat)} for stat in STATS
        },
        "actions": [_action(one, id, action) for id, action in actions_of(sheet).items()],
        "routine": [[attack.label for attack in together] for _, together in options],
        "abilities": [{"name": trait.name, "description": trait.description} for trait in sheet.abilities],
    }
    if one.kind == "hero":
        shown |= {
            "gear": _gear(one),
            "gear_slots": sheet.gear_slots or max(10, sheet.scores.get("str", 10)),
            "coins": show_purse(sheet.coins),
            "xp": sheet.xp,
            "luck": one.luck,
        }
    if character := show_character(one):
        shown["character"] = character
    return shown


def sees_death_timers(state: State, viewer: Viewer) -> bool:
    return viewer.is_gm or not state.one(SETTINGS).secret_death_timers


def _condition_name(name: str) -> str:
    """A tracker's file spells one like `onFire`, and must get it back so."""
    return spaced(name).capitalize() if name[:1].islower() and not name.islower() else name


def show_combatant(state: State, viewer: Viewer, one: Combatant) -> CombatantView | None:
    common = show_creature(state, viewer, one)
    if common is None:
        return None
    for badge in common["badges"]:
        badge["name"] = _condition_name(badge["name"])
    numbers = sees_numbers(state, viewer, one.id)
    sheet: SheetView = describe(one) if numbers else {}
    shown: CombatantView = {**common, **sheet, "allegiance": one.sheet.allegiance}
    if not numbers:
        return shown | {"offers": []}
    if one.notes and viewer.controls(one.owner):
        shown["notes"] = one.notes
    if one.dying and sees_death_timers(state, viewer):
        shown["death_timer"] = timer = one.marks.get("timer")
        for badge in shown["badges"]:
            if badge["id"] == "dying":
                badge["rounds"] = timer
    if (one.initiative is None or one.rolled_for) and viewer.controls(one.owner):
        shown["offers"] += offers(state, viewer, ("Roll initiative", RollInitiative(one.id)))
    if one.morale == "due":
        shown["offers"] += offers(state, viewer, ("Morale check", CheckMorale((one.id,))))
    return shown

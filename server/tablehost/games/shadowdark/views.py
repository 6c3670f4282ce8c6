"""What each viewer sees of a combatant."""

from itertools import groupby
from typing import cast

from tablehost.games.shadowdark.actions import actions_of
from tablehost.games.shadowdark.checks import RollInitiative
from tablehost.games.shadowdark.combatant import Combatant
from tablehost.games.shadowdark.morale import CheckMorale
from tablehost.games.shadowdark.settings import SETTINGS
from tablehost.games.shadowdark.sheet import STATS, Attack, Sheet, Spell
from tablehost.kit import Json, State, Viewer, offers
from tablehost.kit.creatures.show import show_creature
from tablehost.kit.creatures.visibility import sees_numbers


def caption(sheet: Sheet) -> str:
    who = " ".join(filter(None, [sheet.ancestry, sheet.calling])) or "NPC" * (sheet.role == "npc")
    return " · ".join(
        filter(None, [f"Level {sheet.level}" * (sheet.level is not None), who, sheet.alignment])
    )


def _action(one: Combatant, id: str, action: Attack | Spell) -> Json:
    shown = {"id": id, "name": action.name, "damage": action.damage, "range": action.range}
    shown["dice"] = one.sheet.damage_of(action)
    if isinstance(action, Spell):
        fields = {field: getattr(action, field) for field in ("dc", "tier", "healing", "description")}
        return (
            shown
            | fields
            | {"kind": "spell", "bonus": one.sheet.spell_bonus, "lost": action.name in one.lost}
        )
    fields = {
        field: getattr(action, field) for field in ("bonus", "quantity", "rolled_quantity", "rider", "option")
    }
    return shown | fields | {"kind": action.mode}


def describe(one: Combatant) -> Json:
    """The sheet, for those who may see its numbers."""
    sheet = one.sheet
    options = groupby(sorted(sheet.attacks, key=lambda attack: attack.option), lambda attack: attack.option)
    plain = ("role", "armor", "armor_note", "movement", "level", "alignment", "description", "spell_bonus")
    shown = {field: getattr(sheet, field) for field in plain} | {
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
            "gear": [
                {"name": item.name, "quantity": item.quantity, "slots": item.slots} for item in sheet.gear
            ],
            "gear_slots": sheet.gear_slots or max(10, sheet.scores.get("str", 10)),
            "coins": {"gp": 0, "sp": 0, "cp": 0, **{str(coin): n for coin, n in sheet.coins.items()}},
            "xp": sheet.xp,
            "luck": one.luck,
        }
    return shown


def sees_death_timers(state: State, viewer: Viewer) -> bool:
    return viewer.is_gm or not state.one(SETTINGS).secret_death_timers


def show_combatant(state: State, viewer: Viewer, one: Combatant) -> Json | None:
    shown = cast(Json | None, show_creature(state, viewer, one))
    if shown is None:
        return None
    shown["allegiance"] = one.sheet.allegiance
    if not sees_numbers(state, viewer, one.id):
        return shown | {"offers": []}
    shown |= describe(one)
    if one.dying and sees_death_timers(state, viewer):
        shown["death_timer"] = one.marks.get("timer")
    if (one.initiative is None or one.rolled_for) and viewer.controls(one.owner):
        shown["offers"] += offers(state, viewer, ("Roll initiative", RollInitiative(one.id)))
    if one.morale == "due":
        shown["offers"] += offers(state, viewer, ("Morale check", CheckMorale((one.id,))))
    return shown

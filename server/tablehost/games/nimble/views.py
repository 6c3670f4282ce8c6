"""What each viewer sees of creatures, sheets and features."""

import re
from functools import lru_cache
from typing import NamedTuple

from tablehost.games.nimble.heroes.levels import LevelDown, LevelUp
from tablehost.games.nimble.play import facts
from tablehost.games.nimble.play.checks import RollInitiative
from tablehost.games.nimble.play.creature import Fighter, fighter
from tablehost.games.nimble.play.plan import Plan, Setup, owned_by
from tablehost.games.nimble.play.sheets import SHEETS, action_of, passives_of, profile_in
from tablehost.games.nimble.play.surroundings import is_melee_strike
from tablehost.games.nimble.play.use import Use
from tablehost.games.nimble.rules import words
from tablehost.games.nimble.rules.blocks import DiceConsumer
from tablehost.games.nimble.rules.conditions import HARMFUL_BOOSTS, boost_text
from tablehost.games.nimble.rules.content import Feature
from tablehost.games.nimble.rules.profile import Profile, Status
from tablehost.games.nimble.rules.registry import blocks_of
from tablehost.games.nimble.rules.sheet import Owned, Sheet
from tablehost.games.nimble.rules.summary import describe_feature, describe_sheet, hero_caption
from tablehost.games.nimble.rules.tables import count
from tablehost.games.nimble.view_types import (
    FeatureState,
    FeatureView,
    FighterView,
    HitDiceView,
    NotesView,
    NumbersView,
    SheetView,
    SynergyView,
)
from tablehost.kit import Index, State, Viewer, derived, offers, replace
from tablehost.kit.content import richtext
from tablehost.kit.content.pictures import PICTURES, picture_url
from tablehost.kit.creatures import show
from tablehost.kit.creatures.eyes import last_seen
from tablehost.kit.creatures.visibility import sight_of

_SHEETS_BY_KIND = Index(SHEETS, "is_hero")
_ABOUT_ALLIES = re.compile(r"\b(all(y|ies)|nearby|aura|other (?!creatures|than)\w+s)\b", re.IGNORECASE)
_REACH = re.compile(r"\b(?:within|reach|range):? (?:reach |range )?(\d+)", re.IGNORECASE)


def show_creature(state: State, viewer: Viewer, creature: Fighter) -> FighterView | None:
    shown = show.show_creature(state, viewer, creature)
    if shown is None:
        return None
    profile, sight = creature.profile(state), sight_of(state, creature.id)
    # A form that came in a file may name a picture of another table.
    if profile.form and state.get(PICTURES, profile.form.token):
        shown["token"] = picture_url(profile.form.token)
    for id, boost, amount in creature.boosts if creature.marks and not last_seen(state, creature.id) else ():
        for badge in (badge for badge in shown["badges"] if badge["id"] == id):
            badge["text"] = f"{badge['text']} {boost_text(boost, amount)}".strip()
            badge["good"] = boost not in HARMFUL_BOOSTS
    unrolled = creature.kind == "hero" and (creature.initiative is None or creature.rolled_for)
    if unrolled and viewer.controls(creature.owner):
        roll = (
            "Reroll Initiative" if creature.rolled_for else "Roll Initiative",
            RollInitiative(creature.id),
        )
        shown["offers"] += offers(state, viewer, roll, act_for=viewer.is_gm)
    numbers: NumbersView = _numbers(state, viewer, creature, profile) if sight.numbers_for(viewer) else {}
    return {**shown, **numbers}


def _numbers(state: State, viewer: Viewer, creature: Fighter, profile: Profile) -> NumbersView:
    hero = creature.kind == "hero"
    shown: NumbersView = {
        "caption": hero_caption(profile.hero) if hero else words.monster_caption(profile.block),
        "armor": max(profile.armor, 0) if hero else profile.block.armor,
        "speed": profile.movement["walk"],
        "actions": profile.actions,
    }
    if creature.fighting:
        left = creature.actions_left(profile)
        shown |= {
            "pips": {"left": left, "max": max(left, creature.base_actions)},
            "reactions": creature.reactions,
        }
        if hero:
            after = f"you'll have {count(left - 1, 'action')} next turn" if left else "you have none left"
            shown["reaction_cost"] = f"Costs 1 action: {after}"
    if hero:
        dice: HitDiceView = {
            "left": max(0, profile.hit_dice - creature.hit_dice_spent),
            "max": profile.hit_dice,
            "sides": profile.hit_die,
        }
        shown |= {"level": profile.hero.level, "mana": creature.mana, "max_mana": creature.max_mana}
        shown |= {"wounds": creature.wounds, "max_wounds": creature.max_wounds, "hit_dice": dice}
    elif creature.kind == "solo" and creature.last_stand_hp:
        left = creature.last_stand_hp - creature.marks.get("last_stand", 0)
        shown["last_stand"] = {"left": left, "max": creature.last_stand_hp}
    if profile.resources:
        shown |= _resources(creature, profile)
    if viewer.is_gm and not creature.in_party and (synergies := _synergies(state, creature)):
        shown["synergies"] = synergies
    return shown


def _resources(creature: Fighter, profile: Profile) -> NumbersView:
    resources = profile.resources
    return {
        "pools": [
            {
                "id": id,
                "name": p.name,
                "feature": p.feature,
                "sides": p.sides,
                "max": p.max,
                "faces": creature.pools.get(id, ()),
            }
            for id, p in resources.pools.items()
        ],
        "counters": [
            {
                "id": id,
                "name": c.name,
                "feature": c.feature,
                "sides": c.sides,
                "max": c.max,
                "left": creature.held(c),
            }
            for id, c in resources.counters.items()
            if not c.hidden
        ],
        "toggles": [
            {"id": id, "name": t.name, "feature": t.feature, "on": id in creature.toggles}
            for id, t in resources.toggles.items()
        ],
    }


class Aura(NamedTuple):
    """A monster's passive feature that speaks of its allies."""

    source: str
    source_name: str
    scene: str | None
    name: str
    text: str
    reach: int | None


@lru_cache(maxsize=4096)
def _aura_text(description: str) -> str:
    text = richtext.to_plain(description)
    return text if _ABOUT_ALLIES.search(text) else ""


@derived
def _auras_of(state: State, creature: str) -> tuple[Aura, ...]:
    found = []
    for feature in passives_of(state, creature):
        if not (text := _aura_text(feature.description)):
            continue
        source, reach = fighter(state, creature), _REACH.search(text)
        if not source.dead and not source.in_party:
            found.append(
                Aura(creature, source.name, source.scene, feature.name, text, reach and int(reach[1]))
            )
    return tuple(found)


@derived
def _auras(state: State) -> tuple[Aura, ...]:
    found = (aura for sheet in state.find(_SHEETS_BY_KIND, False) for aura in _auras_of(state, sheet.id))
    return tuple(sorted(found, key=lambda aura: (aura.source_name, aura.source, aura.name)))


def _synergies(state: State, creature: Fighter) -> list[SynergyView]:
    """One reminder for each feature, however many allies have it."""
    found: dict[str, SynergyView] = {}
    for aura in _auras(state):
        if aura.source == creature.id or aura.scene != creature.scene or aura.name in found:
            continue
        if aura.reach is None or facts.within(state, aura.source, creature.id, aura.reach):
            found[aura.name] = {
                "source": aura.source,
                "source_name": aura.source_name,
                "name": aura.name,
                "text": aura.text,
            }
    return list(found.values())


def _may_read(state: State, viewer: Viewer, creature: str) -> bool:
    """Sheets are large, so spectators get only what the creature itself carries."""
    return sight_of(state, creature).numbers_for(viewer) and viewer.plays


@derived
def _status(state: State, creature: str) -> Status:
    return facts.profile_of(state, creature).status


def show_sheet(state: State, viewer: Viewer, sheet: Sheet) -> SheetView | None:
    if not _may_read(state, viewer, sheet.id):
        return None
    profile = profile_in(state, sheet.id, _status(state, sheet.id))
    summary = describe_sheet(profile)
    listed = (replace(own, creature=sheet.id) for own, rule in profile.extras.values() if rule.listed)
    mine = viewer.controls(sight_of(state, sheet.id).owner)
    notes: NotesView = {"notes": sheet.hero.notes} if sheet.hero and mine else {}
    levels = ("Level up", LevelUp(sheet.id)), ("Undo level", LevelDown(sheet.id))
    return {
        **summary,
        **notes,
        "id": sheet.id,
        "locked": sheet.locked,
        "features": sheet.features,
        "extras": [_feature(state, viewer, own) for own in listed],
        "offers": offers(state, viewer, *levels) if sheet.hero and mine else [],
    }


@derived
def _has_mana(state: State, creature: str, action: str) -> bool:
    found = fighter(state, creature)
    profile, spell = found.profile(state), owned_by(state, creature, action).feature.spell
    if found.kind != "hero" or spell is None or found.mana >= spell.tier:
        return True
    cheaper = any(rule.change == "mana" and rule.timing != "optional" for _, rule in profile.riders)
    return cheaper and found.mana >= Plan(state, Setup(creature, action)).mana


@derived
def _reached(state: State, creature: str, role: str) -> bool:
    found = fighter(state, creature)
    return found.hp <= 0 if role == "lastStand" else found.hp * 2 <= found.max_hp


@derived
def _shifted(state: State, creature: str, spell: bool) -> bool:
    return facts.profile_of(state, creature).bars[spell]


def show_feature(state: State, viewer: Viewer, own: Owned) -> FeatureView | None:
    if not _may_read(state, viewer, own.creature):
        return None
    return _feature(state, viewer, action_of(state, own.creature, own.id) or own)


def _feature(state: State, viewer: Viewer, own: Owned) -> FeatureView:
    feature: Feature = own.feature
    summary = describe_feature(feature, facts.references_of(state, own.creature), secrets=viewer.is_gm)
    shown: FeatureState = {}
    if feature.item:
        shown |= {"quantity": own.quantity, "equipped": own.equipped}
    if feature.spell:
        shown["castable"] = not feature.spell.tier or _has_mana(state, own.creature, own.id)
    if pools := [rule.pool_identifier for rule in blocks_of(feature.rules) if isinstance(rule, DiceConsumer)]:
        shown["spends"] = pools[0]
    if is_melee_strike(feature):
        shown["melee"] = True
    if feature.role in ("bloodied", "lastStand"):
        shown["lit"] = _reached(state, own.creature, feature.role)
    if feature.is_gear and _shifted(state, own.creature, bool(feature.spell)):
        shown["set_aside"] = True
    usable = summary["usable"] and viewer.controls(sight_of(state, own.creature).owner)
    uses = offers(state, viewer, (feature.name, Use(own.creature, own.id, confirm=True))) if usable else []
    return {**summary, **shown, "id": own.id, "creature": own.creature, "offers": uses}

"""Whether the party is in the dark, and who sees in it."""

import re
from math import dist

from tablehost.games.shadowdark import torch
from tablehost.games.shadowdark.combatant import COMBATANTS, Combatant, party_of
from tablehost.games.shadowdark.crawling.model import CAMP, CRAWL, Danger, place_of, shown_scene
from tablehost.games.shadowdark.flames import FLAMES
from tablehost.kit import Act, State, derived
from tablehost.kit.common.rewind import is_rewinding
from tablehost.kit.creatures.silhouettes import silhouette_for
from tablehost.kit.creatures.tokens import position
from tablehost.kit.map.lights import LIGHTS_BY_SCENE
from tablehost.kit.sight.senses import SENSES, set_senses
from tablehost.kit.sight.watching import keep_watch

DARK_VISION = 60
"""In squares."""
_TRAIT = re.compile(r"dark.?adapted|dark.?vision|sees? in (?:the |total )?dark", re.IGNORECASE)
_PEOPLE = re.compile(
    r"\b(?:acolyte|apprentice|archmage|assassin|beastman|boy|cultist|drow|druid|duergar|girl|hireling"
    r"|lizardfolk|mage|man|merchant|noble|peasant|priest|reaver|thief|witch|wizard|woman)\b",
    re.IGNORECASE,
)


def is_dark_adapted(one: Combatant) -> bool:
    """By its sheet's flag, by a trait, or as a monster whose name does not make it a humanoid."""
    sheet = one.sheet
    if sheet.dark_adapted is not None or one.kind == "hero":
        return bool(sheet.dark_adapted)
    if any(_TRAIT.search(f"{trait.name} {trait.description}") for trait in sheet.abilities):
        return True
    shape = silhouette_for(one.name, sheet.description)
    person = shape in ("humanoid", "goblinoid") or (shape == "stranger" and _PEOPLE.search(one.name))
    return sheet.role == "monster" and not (person or one.in_party)


def sees_in_the_dark(state: State, one: Combatant) -> bool:
    senses = state.get(SENSES, one.id)
    return bool(senses and senses.dark_vision) or is_dark_adapted(one)


def give_dark_vision(act: Act) -> None:
    for id, old, new in () if is_rewinding(act) else act.changed(COMBATANTS):
        if new is None or (old and old.sheet is new.sheet):
            continue
        if (adapted := is_dark_adapted(new)) != bool(old and is_dark_adapted(old)):
            set_senses(act, id, dark_vision=DARK_VISION * adapted)
            if new.in_party:
                keep_watch(act)


def needs_light(state: State) -> bool:
    scene = shown_scene(state)
    return scene.dark if scene else place_of(state).dark


@derived
def in_the_dark(state: State) -> bool:
    """Nobody in the party holds a light or stands within one's reach. Without a map, only on a crawl."""
    scene = shown_scene(state)
    if not needs_light(state) or state.one(CAMP).fire:
        return False
    if scene is None:
        return state.one(CRAWL).round > 0 and not torch.is_lit(state)
    if torch.is_lit(state) and not any(flame.scene for flame in state.all(FLAMES)):
        return False
    party = [one.id for one in party_of(state) if not one.dead]
    if any(senses.light for id in party if (senses := state.get(SENSES, id))):
        return False
    spots = [(at[0] + 0.5, at[1] + 0.5) for id in party if (at := position(state, id))]
    lights = state.find(LIGHTS_BY_SCENE, scene.id)
    return not any(dist(spot, light.at) <= light.radius for light in lights for spot in spots)


def danger_now(state: State) -> Danger:
    return "deadly" if in_the_dark(state) else place_of(state).danger

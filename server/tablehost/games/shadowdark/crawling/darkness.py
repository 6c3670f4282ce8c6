"""Who stands in the dark, and who sees in it."""

import re

from tablehost.games.shadowdark import torch
from tablehost.games.shadowdark.combatant import COMBATANTS, Combatant, combatant, party_of
from tablehost.games.shadowdark.crawling.model import CAMP, CRAWL, Danger, place_of, shown_scene
from tablehost.games.shadowdark.flames import FLAMES
from tablehost.kit import Act, State, derived
from tablehost.kit.campaign import party_checks
from tablehost.kit.common.rewind import is_rewinding
from tablehost.kit.creatures.silhouettes import silhouette_for
from tablehost.kit.creatures.tokens import position
from tablehost.kit.sight.senses import SENSES, set_senses
from tablehost.kit.sight.watching import keep_watch

DARK_VISION = 60
"""In squares."""
_TRAIT = re.compile(r"dark.?adapted|dark.?vision|sees? in (?:the |total )?dark", re.IGNORECASE)
_PEOPLE = re.compile(
    r"\b(?:acolyte|apprentice|archmage|assassin|boy|cultist|druid|girl|hireling"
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
def unlit(state: State) -> frozenset[str]:
    """Those whom no light reaches. Without a map it is all or nobody, and only on a crawl."""
    scene = shown_scene(state)
    if not needs_light(state) or state.one(CAMP).fire:
        return frozenset()
    everyone = state.all(COMBATANTS)
    if scene is None:
        dark = state.one(CRAWL).round > 0 and not torch.is_lit(state)
        return frozenset(one.id for one in everyone if dark)
    if _has_light_off_the_map(state):
        return frozenset()
    from tablehost.kit.sight.vision import Vision

    lit = Vision(state, scene, shared=True).lit()
    reached = {one.id: lit.touches(at, one.size) for one in everyone if (at := position(state, one.id))}
    # Whoever has no token here is taken to be with the party.
    party_is_lit = any(reached.get(one.id) for one in party_of(state) if not one.dead)
    return frozenset(one.id for one in everyone if not reached.get(one.id, party_is_lit))


def _has_light_off_the_map(state: State) -> bool:
    """A light that has no place shines for everyone."""
    if torch.is_lit(state) and not any(flame.scene or flame.bearer for flame in state.all(FLAMES)):
        return True
    bearers = (one.id for one in party_of(state) if (senses := state.get(SENSES, one.id)) and senses.light)
    return any(position(state, id) is None for id in bearers)


@derived
def in_the_dark(state: State) -> bool:
    """No light reaches anyone in the party."""
    dark = unlit(state)
    return bool(dark) and all(one.id in dark for one in party_of(state) if not one.dead)


def danger_now(state: State) -> Danger:
    return "deadly" if in_the_dark(state) else place_of(state).danger


class Answer(party_checks.Answer, frozen=True):
    """The dark gives disadvantage, unless the roller has chosen otherwise."""

    def advantage_of(self, state: State, creature: str) -> int:
        blind = creature in unlit(state) and not sees_in_the_dark(state, combatant(state, creature))
        return self.advantage or -blind

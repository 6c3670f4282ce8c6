"""Where a crawl stands, and what the GM has said of each place."""

from typing import Literal

from tablehost.games.shadowdark.combatant import Combatant, party_of
from tablehost.kit import Collection, Entity, Single, State, Value, derived
from tablehost.kit.content.library import LIBRARY
from tablehost.kit.creatures.model import slug
from tablehost.kit.map.model import SCENES, STAGE, Scene

Danger = Literal["safe", "unsafe", "risky", "deadly"]
CHECK_EVERY: dict[Danger, int] = {"unsafe": 3, "risky": 2, "deadly": 1}
"""Rounds, or in a camp hours."""


class Crawl(Value, frozen=True):
    round: int = 0
    """0 while nobody crawls."""
    order: tuple[str, ...] = ()
    acted: tuple[str, ...] = ()
    unchecked: int = 0
    """Rounds or hours since the last check for an encounter."""
    met: str = ""
    """That check's card, if something came."""


class Place(Entity, frozen=True):
    """Its id is the scene's, or `none` for play without a map."""

    danger: Danger = "unsafe"
    table: str | None = None
    """A library entry, a page's id and a table's number in it as `page/0`, or empty: the starter table."""
    dark: bool = True
    """Without a map. A scene knows this itself."""


class Camp(Value, frozen=True):
    hour: int | None = None
    """How many have passed, during a rest."""
    sleepers: tuple[str, ...] = ()
    """Those who have eaten, and whose rest is not spoilt."""
    fire: bool = False
    interruptions: int = 0
    failed: tuple[str, ...] = ()
    """The cards of the checks that failed at the last interruption."""


CRAWL = Single("crawl", Crawl)
PLACES = Collection("places", Place)
CAMP = Single("camp", Camp)


def shown_scene(state: State) -> Scene | None:
    return state.get(SCENES, state.one(STAGE).scene or "")


def place_of(state: State) -> Place:
    id = state.one(STAGE).scene or "none"
    return state.get(PLACES, id) or Place(id)


@derived
def table_here(state: State) -> str:
    """Until a GM chooses, it is the library's table of encounters that is named after the scene."""
    chosen, scene = place_of(state).table, shown_scene(state)
    if chosen is not None or scene is None:
        return chosen or ""
    names = {
        slug(f"{scene.name} {what}") for what in ("encounters", "random encounters", "wandering monsters")
    }
    return next((one.id for one in state.all(LIBRARY) if one.kind == "table" and slug(one.name) in names), "")


def living_pcs(state: State) -> list[Combatant]:
    return [one for one in party_of(state) if one.adventures and not one.dead]

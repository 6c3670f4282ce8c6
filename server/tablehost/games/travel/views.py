"""What each viewer sees of the world."""

from tablehost.games.travel.characters import Character
from tablehost.games.travel.journeys import Start, status_of
from tablehost.games.travel.seed import GUEST_ID
from tablehost.games.travel.world import PLACES, ROADS, Place, Road, World
from tablehost.kit import Json, State, Viewer, offers
from tablehost.kit.content.pictures import picture_url

GUEST_PORTRAIT = "/assets/characters/aric-portrait.webp"


def show_place(state: State, viewer: Viewer, place: Place) -> Json:
    fields = ("at", "description", "levels", "safe", "hunting", "artwork", "scenery", "picture")
    return place.summary | {field: getattr(place, field) for field in fields}


def show_road(state: State, viewer: Viewer, road: Road) -> Json | None:
    shown = {
        field: getattr(road, field) for field in ("id", "origin", "target", "seconds", "danger", "enabled")
    }
    if viewer.is_gm:
        return shown | {"ambush_chance": road.ambush_chance}
    return shown if road.enabled else None


def show_world(state: State, viewer: Viewer, world: World) -> Json:
    return {"start": world.start}


def show_character(state: State, viewer: Viewer, character: Character) -> Json:
    fields = ("id", "owner", "name", "location", "level", "experience", "hp", "max_hp", "attack")
    shown = {field: getattr(character, field) for field in fields}
    shown["portrait"] = picture_url(character.portrait) or (
        GUEST_PORTRAIT if character.id == GUEST_ID else None
    )
    shown["travel"] = status_of(state, character) if character.journey else None
    roads = state.all(ROADS) if viewer.is_(character.owner) else ()
    targets = sorted(road.target for road in roads if road.origin == character.location)
    ways = ((f"Reise beginnen: {state.need(PLACES, id, 'place').name}", Start(id)) for id in targets)
    return shown | {"offers": offers(state, viewer, *ways)}

"""What each viewer sees of the world."""

from typing import NotRequired, TypedDict

from tablehost.games.travel.characters import CHARACTERS, Character
from tablehost.games.travel.journeys import Start, status_of
from tablehost.games.travel.seed import GUEST_ID, LANGUAGE, title_of, words_of
from tablehost.games.travel.world import PLACES, ROADS, ROADS_FROM, WORLD, Place, Road, World
from tablehost.kit import (
    Json,
    Message,
    Module,
    Offer,
    State,
    Viewer,
    msg,
    offers,
)
from tablehost.kit.content.pictures import picture_url
from tablehost.kit.engine.catalogs import in_language

GUEST_PORTRAIT = "/assets/characters/aric-portrait.webp"


class PlaceView(TypedDict):
    id: str
    key: str
    name: str
    at: tuple[float, float]
    description: str
    levels: tuple[int, int]
    safe: bool
    hunting: bool
    artwork: str
    scenery: str
    picture: str | None
    words: dict[str, Message]


def show_place(state: State, viewer: Viewer, place: Place) -> PlaceView:
    return PlaceView(
        id=place.id,
        key=place.key,
        name=place.name,
        at=place.at,
        description=place.description,
        levels=place.levels,
        safe=place.safe,
        hunting=place.hunting,
        artwork=place.artwork,
        scenery=place.scenery,
        picture=place.picture,
        words=words_of(place),
    )


class RoadView(TypedDict):
    id: str
    origin: str
    target: str
    seconds: int
    danger: str
    enabled: bool
    ambush_chance: NotRequired[float]


def show_road(state: State, viewer: Viewer, road: Road) -> RoadView | None:
    shown = RoadView(
        id=road.id,
        origin=road.origin,
        target=road.target,
        seconds=road.seconds,
        danger=road.danger,
        enabled=road.enabled,
    )
    if viewer.is_gm:
        return {**shown, "ambush_chance": road.ambush_chance}
    return shown if road.enabled else None


class WorldView(TypedDict):
    start: str


def show_world(state: State, viewer: Viewer, world: World) -> WorldView:
    return {"start": world.start}


class CharacterView(TypedDict):
    id: str
    owner: str
    name: str
    location: str
    level: int
    experience: int
    hp: int
    max_hp: int
    attack: int
    portrait: str | None
    travel: Json | None
    """As `GET /api/travel/current` answers while it is under way."""
    news: str | None
    words: dict[str, Message]
    offers: list[Offer]


def show_character(state: State, viewer: Viewer, character: Character) -> CharacterView:
    roads = state.find(ROADS_FROM, character.location) if viewer.is_(character.owner) else ()
    targets = (state.need(PLACES, road.target, "place") for road in roads)
    ways = ((msg("Set out: {place}", place=title_of(place)), Start(place.id)) for place in targets)
    return CharacterView(
        id=character.id,
        owner=character.owner,
        name=character.name,
        location=character.location,
        level=character.level,
        experience=character.experience,
        hp=character.hp,
        max_hp=character.max_hp,
        attack=character.attack,
        portrait=picture_url(character.portrait) or (GUEST_PORTRAIT if character.id == GUEST_ID else None),
        travel=status_of(state, character) if character.journey else None,
        news=in_language(LANGUAGE, character.news) if character.news else None,
        words={"news": character.news} if character.news else {},
        offers=offers(state, viewer, *ways, language=LANGUAGE),
    )


MODULE = Module(
    "world",
    collections=(
        PLACES.shown_by(show_place),
        ROADS.shown_by(show_road),
        WORLD.shown_by(show_world),
        CHARACTERS.shown_by(show_character),
    ),
)

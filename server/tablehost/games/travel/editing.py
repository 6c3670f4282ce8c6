"""The GM shapes the world, and a player picks a portrait."""

from collections.abc import Sequence
from math import dist

from msgspec import UNSET, Struct, UnsetType

from tablehost.games.travel.characters import CHARACTERS, character_of
from tablehost.games.travel.seed import title_of
from tablehost.games.travel.world import (
    MAX_PLACES,
    PLACES,
    ROADS,
    ROADS_FROM,
    ROADS_TO,
    WORLD,
    Chance,
    Description,
    Level,
    Percent,
    Place,
    Road,
    Seconds,
    World,
    find_place,
    new_uuid,
    road_id,
)
from tablehost.kit import (
    Act,
    Command,
    Json,
    Module,
    Name,
    Rejected,
    msg,
    replace,
)
from tablehost.kit.content.pictures import require_picture
from tablehost.kit.creatures.model import slug
from tablehost.kit.engine.command import given


def free_key(name: str, taken: set[str]) -> str:
    stem = slug(name) or "ort"
    return next(key for key in (stem, *(f"{stem}-{n}" for n in range(2, len(taken) + 3))) if key not in taken)


def free_spot(others: Sequence[Place]) -> tuple[float, float]:
    """The middle of the map if there is room, or else the spot that is farthest from any place."""

    def room(spot: tuple[float, float]) -> float:
        return min((dist(spot, place.at) for place in others), default=100)

    spots = [(x, y) for y in range(10, 91, 5) for x in range(10, 91, 5)]
    return (50, 50) if room((50, 50)) >= 25 else max(spots, key=room)


class PlaceEdit(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name | UnsetType = UNSET
    description: Description | UnsetType = UNSET
    at: tuple[Percent, Percent] | UnsetType = UNSET
    levels: tuple[Level, Level] | UnsetType = UNSET
    safe: bool | UnsetType = UNSET
    hunting: bool | UnsetType = UNSET
    picture: str | UnsetType | None = UNSET


class SavePlace(Command, frozen=True):
    """Makes a place, or with `place` changes one. With `start`, new characters begin there."""

    command = "place.save"
    gm_only = True
    set: PlaceEdit
    place: str | None = None
    start: bool = False

    def run(self, act: Act) -> Json:
        others = act.all(PLACES)
        place = replace(
            find_place(act, self.place) if self.place else Place(new_uuid(act), "", "", free_spot(others)),
            **given(self.set),
        )
        if not self.place and len(others) >= MAX_PLACES:
            raise Rejected("limit", msg("A world has {limit} places at most.", limit=MAX_PLACES))
        if place.levels[0] > place.levels[1]:
            raise Rejected("bad_request", "The lowest recommended level is above the highest.")
        require_picture(act, place.picture)
        name = act.name(place.name)
        act.put(
            PLACES,
            replace(place, name=name, key=place.key or free_key(name, {other.key for other in others})),
        )
        if self.start:
            act.set(WORLD, World(place.id))
        act.log(msg("Place saved: {name}", name=title_of(find_place(act, place.id))))
        return {"place": place.id}


class DeletePlace(Command, frozen=True):
    """Whoever stands there returns to the start, and a journey there is called off."""

    command = "place.delete"
    gm_only = True
    place: str

    def run(self, act: Act) -> None:
        place = find_place(act, self.place)
        if place.id == act.one(WORLD).start:
            raise Rejected(
                "is_start",
                msg("“{name}” is the starting place. Choose another one first.", name=title_of(place)),
            )
        act.drop(PLACES, place.id)
        for road in (*act.find(ROADS_FROM, place.id), *act.find(ROADS_TO, place.id)):
            act.drop(ROADS, road.id)
        act.log(msg("Place deleted: {name}", name=title_of(place)))


class DeleteRoad(Command, frozen=True):
    """A journey on it goes on to its end."""

    command = "road.delete"
    gm_only = True
    origin: str
    target: str

    def run(self, act: Act) -> None:
        origin, target = find_place(act, self.origin), find_place(act, self.target)
        act.drop(ROADS, road_id(origin.id, target.id))
        act.log(msg("Road deleted: {origin} → {target}", origin=title_of(origin), target=title_of(target)))


class SaveRoad(DeleteRoad, frozen=True):
    command = "road.save"
    seconds: Seconds
    ambush_chance: Chance = 0
    enabled: bool = True
    both_ways: bool = False

    def run(self, act: Act) -> None:
        origin, target = find_place(act, self.origin), find_place(act, self.target)
        if origin == target:
            raise Rejected("bad_request", "A road joins two different places.")
        for one, other in [(origin.id, target.id), (target.id, origin.id)][: 1 + self.both_ways]:
            act.put(
                ROADS, Road(road_id(one, other), one, other, self.seconds, self.ambush_chance, self.enabled)
            )
        act.log(msg("Road saved: {origin} → {target}", origin=title_of(origin), target=title_of(target)))


class SetPortrait(Command, frozen=True):
    command = "character.portrait"
    picture: str | None

    def run(self, act: Act) -> None:
        require_picture(act, self.picture)
        act.edit(CHARACTERS, character_of(act, act.who).id, portrait=self.picture)


COMMANDS = (SavePlace, DeletePlace, SaveRoad, DeleteRoad, SetPortrait)
MODULE = Module("world editor", commands=COMMANDS)

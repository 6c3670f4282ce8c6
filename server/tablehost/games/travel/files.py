"""A world as a JSON file. Connections name places by key, so the file can be written by hand."""

from functools import partial
from math import ceil, sqrt
from typing import TypeVar
from uuid import NAMESPACE_OID, uuid5

import msgspec

from tablehost.games.travel.characters import CHARACTERS
from tablehost.games.travel.editing import free_key, free_spot
from tablehost.games.travel.seed import FIRST_PLACE
from tablehost.games.travel.world import (
    MAX_PLACES,
    PLACES,
    ROADS,
    SCENERY,
    WORLD,
    Place,
    Road,
    World,
    is_uuid,
    new_uuid,
    road_id,
)
from tablehost.kit import Act, Message, Rejected, msg, plural, replace
from tablehost.kit.common.roster import INFO
from tablehost.kit.content.files import File
from tablehost.kit.content.importing import (
    Download,
    Imported,
    Reading,
    ask_about_namesakes,
    name_apart,
    safe_filename,
)
from tablehost.kit.content.loose import Loose, bad_file
from tablehost.kit.content.pictures import PICTURES
from tablehost.kit.engine.act import one_line

N = TypeVar("N", int, float)


def _within(source: Loose, value: N, low: float, high: float) -> N:
    if not low <= value <= high:
        raise bad_file(
            msg(
                "At {path}: expected a number from {low} to {high}, found {found}.",
                path=source.path,
                low=low,
                high=high,
                found=f"{value:g}",
            )
        )
    return value


def _grid(count: int) -> list[tuple[float, float]]:
    """Where places lie if the file does not say: row by row, over the whole map."""
    columns = ceil(sqrt(count))
    rows = ceil(count / columns)

    def spread(step: int, steps: int) -> float:
        return round(10 + 80 * step / (steps - 1)) if steps > 1 else 50

    return [(spread(index % columns, columns), spread(index // columns, rows)) for index in range(count)]


def _place(source: Loose, spot: tuple[float, float], taken: set[str]) -> Place:
    name, description = one_line(source["name"].text(None)), source["description"].text()
    key = source["key"].text().lower() or free_key(name, taken)
    if key in taken:
        raise bad_file(msg("At {path}: another place has the key “{key}”.", path=source.path, key=key[:60]))
    if max(len(name), len(key)) > 100 or len(description) > 4000:
        raise bad_file(
            msg(
                "At {path}: a name and a key have 100 characters at most, a description 4,000.",
                path=source.path,
            )
        )
    x, y = (
        _within(source[axis], source[axis].number(free), 0, 100)
        for axis, free in zip("xy", spot, strict=True)
    )
    low, high = sorted(
        _within(source[end], source[end].integer(1), 1, 1000)
        for end in ("minRecommendedLevel", "maxRecommendedLevel")
    )
    id, artwork = source["id"].text().lower(), source["artworkPath"].text()
    return Place(
        id if is_uuid(id) else str(uuid5(NAMESPACE_OID, key)),
        *(key, name, (x, y), description, (low, high)),
        safe=source["isSafe"].flag(),
        hunting=source["huntingEnabled"].flag(),
        scenery=artwork if artwork in SCENERY else SCENERY[1],
        picture=None if artwork in ("", *SCENERY) else artwork.removeprefix("/pictures/"),
    )


def _named(source: Loose, places: dict[str, Place]) -> str:
    key = source.text(None).lower()
    if key not in places:
        raise bad_file(msg("At {path}: no place has the key “{key}”.", path=source.path, key=key[:60]))
    return places[key].id


def _road(source: Loose, places: dict[str, Place]) -> Road:
    origin, target = _named(source["from"], places), _named(source["to"], places)
    if origin == target:
        raise bad_file(msg("At {path}: a road joins two different places.", path=source.path))
    seconds, chance = source["travelDurationSeconds"], source["ambushChance"]
    return Road(
        *(road_id(origin, target), origin, target),
        _within(seconds, seconds.integer(None), 1, 30 * 24 * 3600),
        _within(chance, chance.number(), 0, 1),
        source["enabled"].flag(True),
    )


def read_file(file: File, options: dict[str, str]) -> Reading:
    top, places = file.json, dict[str, Place]()
    listed = top["locations"].items()
    if not 0 < len(listed) <= MAX_PLACES:
        raise bad_file(
            msg(
                "That is not a world for Ashen Realms: “locations” holds 1 to {limit} places.",
                limit=MAX_PLACES,
            )
        )
    for source, spot in zip(listed, _grid(len(listed)), strict=True):
        place = _place(source, spot, set(places))
        if any(other.id == place.id for other in places.values()):
            raise bad_file(msg("At {path}: another place has this id.", path=source.path))
        places[place.key] = place
    roads = [_road(source, places) for source in top["connections"].items()]
    start = _named(top["start"], places) if top["start"] else next(iter(places.values())).id
    return Reading(things=[partial(_add_world, list(places.values()), roads, start, options.get("namesake"))])


def _world_of(count: int) -> Message:
    return plural("world of one place", "world of {count} places", count)


def _is_blank(places: list[Place]) -> bool:
    """As a new table has it, so that replacing it loses nothing."""
    return len(places) == 1 and replace(places[0], id="") == FIRST_PLACE


def _beside(act: Act, places: list[Place], roads: list[Road]) -> tuple[list[Place], list[Road]]:
    """The same places and roads, under ids, keys, names and spots that the table's own do not have."""
    every, added = act.all(PLACES), dict[str, Place]()
    if len(every) + len(places) > MAX_PLACES:
        raise Rejected("limit", msg("A world has {limit} places at most.", limit=MAX_PLACES))
    for place in places:
        keys = {other.key for other in every}
        added[place.id] = replace(
            place,
            id=new_uuid(act),
            key=free_key(place.key[:90], keys) if place.key in keys else place.key,
            name=name_apart(act, place.name, (other.name for other in every)),
            at=free_spot(every) if any(other.at == place.at for other in every) else place.at,
        )
        every.append(added[place.id])
    ends = ((road, added[road.origin].id, added[road.target].id) for road in roads)
    return list(added.values()), [replace(road, id=road_id(a, b), origin=a, target=b) for road, a, b in ends]


def _add_world(places: list[Place], roads: list[Road], start: str, choice: str | None, act: Act) -> Imported:
    """Where it replaces the world, a character stays where it is if its place's id is still there."""
    act.who.require_gm()
    if not _is_blank(present := act.all(PLACES)):
        old = msg("A {world}", world=_world_of(len(present)))
        ids = {place.id for place in places}
        moved = [
            one.name
            for one in act.all(CHARACTERS)
            if one.location not in ids or (one.journey and one.journey.target not in ids)
        ]
        cost = msg("Replacing it moves, or ends the journey of: {names}.", names=tuple(sorted(moved)))
        ask_about_namesakes(choice, [act.game.line(old)], old, cost if moved else None)
    if choice == "keep":
        places, roads = _beside(act, places, roads)
    else:
        for old_place in present:
            act.drop(PLACES, old_place.id)
        for old_road in act.all(ROADS):
            act.drop(ROADS, old_road.id)
        act.set(WORLD, World(start))
    missing = [place for place in places if place.picture and act.get(PICTURES, place.picture) is None]
    for place in places:
        act.put(PLACES, replace(place, picture=None) if place in missing else place)
    for road in roads:
        act.put(ROADS, road)
    notes = [
        msg("The picture for “{name}” is not at this table. Upload it again.", name=place.name)
        for place in missing
    ]
    title = _world_of(len(places))
    return Imported("world", "world", act.game.line(title), notes, title)


def export(act: Act, entity: str, format: str) -> Download:
    act.who.require_gm()
    if entity != "world":
        raise Rejected("not_found", "Only “world” can be exported here.")
    places = sorted(act.all(PLACES), key=lambda place: place.key)
    keys = {place.id: place.key for place in places}
    world = {
        "start": keys[act.one(WORLD).start],
        "locations": [place.in_full | {"x": place.at[0], "y": place.at[1]} for place in places],
        "connections": [
            {
                "from": keys[road.origin],
                "to": keys[road.target],
                "travelDurationSeconds": road.seconds,
                "ambushChance": road.ambush_chance,
                "enabled": road.enabled,
            }
            for road in sorted(act.all(ROADS), key=lambda road: road.id)
        ],
    }
    return Download(
        safe_filename(act.one(INFO).name, "json"), msgspec.json.format(msgspec.json.encode(world))
    )

"""The worlds that a table starts with."""

from functools import partial

from tablehost.games.travel.world import PLACES, ROADS, SCENERY, WORLD, Place, Road, World, new_uuid, road_id
from tablehost.kit import Act, Message, msg, replace
from tablehost.kit.engine.catalogs import in_language

GUEST, GUEST_TEMPLATE = "Aric Duskwalker", "guest"
GUEST_ID = "10000000-0000-4000-8000-000000000001"

LANGUAGE = "de"
_german = partial(in_language, LANGUAGE)
WORDS = {
    "south-gate": {
        "name": msg("South Gate of Graufurt"),
        "description": msg(
            "The last wall before the ash. Under the portcullis the braziers burn day and night, and "
            "the guards count everyone who goes out, and everyone who comes back."
        ),
    },
    "burned-road": {
        "name": msg("Burned Road"),
        "description": msg(
            "The old trade road runs through charred fields towards the smoking mountain. Between "
            "wrecked wagons and broken watchtowers the ground still smoulders."
        ),
    },
    "start": {"name": msg("Starting point")},
}
"""The built-in places' texts, by key. A table stores their German."""

SOUTH_GATE = Place(
    "20000000-0000-4000-8000-000000000001",
    "south-gate",
    _german(WORDS["south-gate"]["name"]),
    (18, 84),
    _german(WORDS["south-gate"]["description"]),
    safe=True,
    scenery=SCENERY[0],
)
BURNED_ROAD = Place(
    "20000000-0000-4000-8000-000000000002",
    "burned-road",
    _german(WORDS["burned-road"]["name"]),
    (76, 80),
    _german(WORDS["burned-road"]["description"]),
    levels=(1, 2),
    hunting=True,
)
FIRST_PLACE = Place("", "start", _german(WORDS["start"]["name"]), (30, 55), safe=True, scenery=SCENERY[0])


def words_of(place: Place) -> dict[str, Message]:
    """The built-in texts that nobody has rewritten, which each reader gets in their language."""
    built_in = WORDS.get(place.key, {})
    return {field: words for field, words in built_in.items() if getattr(place, field) == _german(words)}


def title_of(place: Place) -> str | Message:
    """The name, as a value in a message."""
    return words_of(place).get("name", place.name)


def demo(act: Act) -> None:
    for origin, target in ((SOUTH_GATE, BURNED_ROAD), (BURNED_ROAD, SOUTH_GATE)):
        act.put(PLACES, origin)
        act.put(ROADS, Road(road_id(origin.id, target.id), origin.id, target.id, 10, 0.05))
    act.set(WORLD, World(SOUTH_GATE.id))


def blank(act: Act) -> None:
    start = act.put(PLACES, replace(FIRST_PLACE, id=new_uuid(act)))
    act.set(WORLD, World(start.id))

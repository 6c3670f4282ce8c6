"""The worlds that a table starts with."""

from tablehost.games.travel.world import PLACES, ROADS, SCENERY, WORLD, Place, Road, World, new_uuid, road_id
from tablehost.kit import Act, replace

GUEST, GUEST_TEMPLATE = "Aric Duskwalker", "guest"
GUEST_ID = "10000000-0000-4000-8000-000000000001"

SOUTH_GATE = Place(
    "20000000-0000-4000-8000-000000000001",
    "south-gate",
    "Südtor von Graufurt",
    (18, 84),
    "Die letzte Mauer vor der Asche. Unter dem Fallgitter brennen die Feuerschalen Tag und Nacht, und die "
    "Wachen zählen jeden, der hinausgeht, und jeden, der zurückkommt.",
    safe=True,
    scenery=SCENERY[0],
)
BURNED_ROAD = Place(
    "20000000-0000-4000-8000-000000000002",
    "burned-road",
    "Verbrannte Straße",
    (76, 80),
    "Die alte Handelsstraße läuft durch verkohlte Felder auf den rauchenden Berg zu. Zwischen Wagenwracks "
    "und geborstenen Wachtürmen glimmt der Boden noch immer.",
    levels=(1, 2),
    hunting=True,
)
FIRST_PLACE = Place("", "start", "Aufbruchsort", (30, 55), safe=True, scenery=SCENERY[0])


def demo(act: Act) -> None:
    for origin, target in ((SOUTH_GATE, BURNED_ROAD), (BURNED_ROAD, SOUTH_GATE)):
        act.put(PLACES, origin)
        act.put(ROADS, Road(road_id(origin.id, target.id), origin.id, target.id, 10, 0.05))
    act.set(WORLD, World(SOUTH_GATE.id))


def blank(act: Act) -> None:
    start = act.put(PLACES, replace(FIRST_PLACE, id=new_uuid(act)))
    act.set(WORLD, World(start.id))

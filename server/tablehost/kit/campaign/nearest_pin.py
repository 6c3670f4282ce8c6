"""Which pin's room a place on the map belongs to."""

from collections.abc import Iterable, Sequence
from itertools import islice
from math import dist

from tablehost.kit.engine.state import State
from tablehost.kit.map.cells import Cells, Square
from tablehost.kit.map.model import Scene
from tablehost.kit.map.paths import STEPS, Passages
from tablehost.kit.map.walls import LAYOUTS

ROOM_STEPS = 8


def nearest_pins(
    state: State, scene: Scene, pins: Sequence[Square], places: Iterable[Square]
) -> dict[Square, Square]:
    """For each place that has one within `ROOM_STEPS`. A pin behind a door comes after any on this side."""
    whole = Cells.box(0, 0, scene.cols, scene.rows)
    ways = [Passages((whole,) * len(STEPS))]
    if state.get(LAYOUTS, scene.id):
        from tablehost.kit.map.survey import survey_of

        survey = survey_of(state, scene)
        ways = [survey.passages(~survey.is_fixed), Passages(survey.free_steps)]

    def footing(at: Square) -> Cells:
        """What was put on a wall, or in a pillar, counts as beside it."""
        own = Cells.of([at])
        return own if ways[-1].around(own) else Cells.disc(at, 1.5) & whole

    footings = {pin: footing(pin) for pin in pins}
    pinned = Cells.union(footings.values())
    found = {}
    for at in places:
        rings = (ring for way in ways for ring in islice(way.rings(footing(at), whole), ROOM_STEPS + 1))
        if met := next((ring for ring in rings if ring & pinned), None):
            found[at] = min((dist(at, pin), pin) for pin in pins if footings[pin] & met)[1]
    return found

"""What a token sees, given the walls, the lights and the fog."""

from functools import lru_cache
from typing import NamedTuple

import shapely

from tablehost.kit.creatures.model import CREATURES, CREATURES_BY_PARTY, TOKENS, Creature, Token, token_id
from tablehost.kit.engine.state import State
from tablehost.kit.map.cells import Cells, Square
from tablehost.kit.map.geometry import Outline, Point
from tablehost.kit.map.lights import LIGHTS_BY_SCENE
from tablehost.kit.map.model import Scene
from tablehost.kit.map.outlines import Region, area_of, cells_area, outline_of, polygons_of
from tablehost.kit.map.survey import Field, Site, site_of
from tablehost.kit.sight.senses import SENSES, can_see

Lamp = tuple[Point, float]


class View(NamedTuple):
    cells: Cells
    outline: Outline

    @property
    def area(self) -> Region:
        return area_of(self.outline)


def eye_square(scene: Scene, at: Square, size: int) -> Square:
    """A large token sees, shines and walks from its middle square."""
    return min(at[0] + (size - 1) // 2, scene.cols - 1), min(at[1] + (size - 1) // 2, scene.rows - 1)


def centre(square: Square) -> Point:
    return square[0] + 0.5, square[1] + 0.5


def eyes_on(state: State, scene: Scene) -> list[tuple[Token, Creature]]:
    party = (one for one in state.find(CREATURES_BY_PARTY, True) if can_see(one))
    return [(token, one) for one in party if (token := state.get(TOKENS, token_id(scene.id, one.id)))]


class Vision:
    """A scene at one moment. Make another once a token has moved."""

    def __init__(self, state: State, scene: Scene) -> None:
        self._state, self._scene = state, scene
        self.site = site_of(state, scene)
        self._lamps = _lamps(state, scene) if scene.dark else []

    def of(self, token: Token, creature: Creature) -> View:
        scene, square = self._scene, eye_square(self._scene, token.at, creature.size)
        if not scene.dark:
            return _view(self.site, square, None, scene.fogged)
        senses = self._state.get(SENSES, creature.id)
        left, top, right, bottom = (sight := self.site.field(centre(square))).bounds
        lamps = [(centre(square), senses.dark_vision)] if senses and senses.dark_vision else []
        lamps += (
            (at, radius)
            for at, radius in self._lamps
            if left - radius < at[0] < right + radius and top - radius < at[1] < bottom + radius
        )
        lamps = [lamp for lamp in lamps if _shines_into(self.site, lamp, sight, square)]
        return _view(self.site, square, tuple(lamps), scene.fogged)


def _lamps(state: State, scene: Scene) -> list[Lamp]:
    lamps = [(light.at, light.radius) for light in state.find(LIGHTS_BY_SCENE, scene.id)]
    for senses in state.all(SENSES):
        token, bearer = state.get(TOKENS, token_id(scene.id, senses.id)), state.get(CREATURES, senses.id)
        # A hidden monster's torch would show where it stands.
        if senses.light and token and bearer and (bearer.in_party or not bearer.hidden):
            lamps.append((centre(eye_square(scene, token.at, bearer.size)), senses.light))
    return sorted(lamps)


def _shines_into(site: Site, lamp: Lamp, sight: Field, square: Square) -> bool:
    return lamp[0] == centre(square) or sight.area.intersects(site.field(*lamp).area)


@lru_cache(256)
def _view(site: Site, square: Square, lamps: tuple[Lamp, ...] | None, fog: Cells) -> View:
    cells, area, _ = site.field(centre(square))
    if lamps is not None:
        lit, (x, y) = [site.field(*lamp) for lamp in lamps], square
        cells &= Cells.union(field.cells for field in lit)
        area &= shapely.union_all([shapely.box(x, y, x + 1, y + 1), *(field.area for field in lit)])
    if fog:
        cells, area = cells - fog, area - cells_area(fog)
    return View(cells | (Cells.of([square]) - fog), outline_of(polygons_of(area)))

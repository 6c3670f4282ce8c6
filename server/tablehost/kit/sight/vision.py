"""What a token sees, given the walls, the lights and the fog."""

from functools import cached_property, lru_cache
from typing import NamedTuple

import shapely

from tablehost.kit.creatures.model import CREATURES, CREATURES_BY_PARTY, TOKENS, Creature, Token, token_id
from tablehost.kit.engine.state import State
from tablehost.kit.map.cells import Cells, Square
from tablehost.kit.map.geometry import Outline, Point
from tablehost.kit.map.lights import LIGHTS_BY_SCENE
from tablehost.kit.map.model import Scene
from tablehost.kit.map.outlines import Region, cells_area, outline_of, polygons_of
from tablehost.kit.map.survey import Site, disc, site_of
from tablehost.kit.sight.senses import SENSES, can_see

Lamp = tuple[Point, float]


class View(NamedTuple):
    cells: Cells
    outline: Outline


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

    def __init__(self, state: State, scene: Scene, *, shared: bool = False) -> None:
        """With `shared`, an outline leaves out what only another eye's own light shows.

        That eye sees all of it, so the party's view is whole, and a step changes one outline and not all.
        """
        self._state, self._scene, self._shared = state, scene, shared
        self.site = site_of(state, scene)
        self._lamps: list[Lamp] = []
        self._torches: list[tuple[Square, float]] = []
        if scene.dark:
            self._find_lights()

    def _find_lights(self) -> None:
        state, scene = self._state, self._scene
        self._lamps += ((light.at, light.radius) for light in state.find(LIGHTS_BY_SCENE, scene.id))
        for senses in state.all(SENSES):
            token, bearer = state.get(TOKENS, token_id(scene.id, senses.id)), state.get(CREATURES, senses.id)
            # A hidden monster's torch would show where it stands.
            if not (senses.light and token and bearer) or (bearer.hidden and not bearer.in_party):
                continue
            square = eye_square(scene, token.at, bearer.size)
            if self._shared and bearer.in_party and can_see(bearer) and not bearer.hidden:
                self._torches.append((square, senses.light))
            else:
                self._lamps.append((centre(square), senses.light))

    @cached_property
    def _torchlit(self) -> Cells:
        return Cells.union(
            self.site.field(centre(at)).cells & Cells.disc(at, far) for at, far in self._torches
        )

    def lit(self) -> Cells:
        """The squares of a dark scene that a light reaches, whoever looks."""
        return Cells.union((self._torchlit, *(self.site.field(*lamp).cells for lamp in self._lamps)))

    def of(self, token: Token, creature: Creature) -> View:
        site, scene, square = self.site, self._scene, eye_square(self._scene, token.at, creature.size)
        sight, fog = site.field(centre(square)), scene.fogged
        if not scene.dark:
            return View(sight.cells - fog, _outline(site, square, None, (), fog))
        senses = self._state.get(SENSES, creature.id)
        reach = max(senses.light, senses.dark_vision) if senses else 0
        lamps = _shining_into(site, square, tuple(self._lamps))
        lit = Cells.union(site.field(*lamp).cells for lamp in lamps)
        lit |= Cells.disc(square, reach) | self._torchlit
        return View((sight.cells & lit) - fog, _outline(site, square, reach, lamps, fog))


@lru_cache(256)
def _shining_into(site: Site, square: Square, lamps: tuple[Lamp, ...]) -> tuple[Lamp, ...]:
    if not lamps:
        return ()
    sight = site.field(centre(square)).area
    shapely.prepare(sight)
    left, top, right, bottom = sight.bounds
    near = (
        ((x, y), far)
        for (x, y), far in lamps
        if left - far < x < right + far and top - far < y < bottom + far
    )
    return tuple(sorted(lamp for lamp in near if sight.intersects(site.field(*lamp).area)))


@lru_cache(64)
def _lit(site: Site, lamps: tuple[Lamp, ...]) -> Region:
    return shapely.union_all([site.field(*lamp).area for lamp in lamps])


@lru_cache(256)
def _outline(site: Site, square: Square, reach: float | None, lamps: tuple[Lamp, ...], fog: Cells) -> Outline:
    """In the dark, `reach` is how far the eye sees without the lamps."""
    area, (x, y) = site.field(centre(square)).area, square
    if reach is not None:
        near = disc(centre(square), reach) if reach >= 0.75 else shapely.box(x, y, x + 1, y + 1)
        area &= near | _lit(site, lamps) if lamps else near
    return outline_of(polygons_of(area - cells_area(fog) if fog else area))

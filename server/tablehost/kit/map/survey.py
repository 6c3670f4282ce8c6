"""A scene's walls, indexed for sight and for walking.

This module and those that import it need numpy and shapely, which take long to load. The rest of the kit
imports them only inside the functions that a scene with walls or sight reaches.
"""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Sequence
from functools import cached_property, lru_cache
from threading import Lock
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from tablehost.kit.engine.state import State
from tablehost.kit.map.cells import Cells, Square
from tablehost.kit.map.geometry import Point, ring
from tablehost.kit.map.model import Scene
from tablehost.kit.map.outlines import Region, cells_area, valid
from tablehost.kit.map.paths import Passages
from tablehost.kit.map.pieces import lines_of, pieces_of, stopped_steps
from tablehost.kit.map.sweep import Floats, Sweep
from tablehost.kit.map.walls import LAYOUTS, OPEN_DOORS, WALLS_BY_SCENE, Wall

KEPT_SURVEYS, KEPT_PIECES = 200, 300_000
_FIRST_REACH = 8
_BATCH = 400
"""Pieces that one sweep takes in. Its work can grow with their square."""


class Survey:
    """What holds whichever doors are open."""

    def __init__(self, walls: Sequence[Wall], cols: int, rows: int) -> None:
        self.walls, self.cols, self.rows = walls, cols, rows
        self.pieces, self.owners = pieces_of(walls)
        self.lines = lines_of(self.pieces)
        self.tree = shapely.STRtree(self.lines)
        self.kinds = np.array([*(wall.kind for wall in walls), "wall"])[self.owners]
        self.plain_doors = np.array([*(wall.looks_like_a_door for wall in walls), False])[self.owners]
        self._door_owners = self.owners[self.plain_doors]
        self.door_index = {wall.id: index for index, wall in enumerate(walls) if wall.is_door}
        self.is_door = (self.kinds == "door") | (self.kinds == "secret")
        self.is_opaque = self.is_door | (self.kinds == "wall")
        self.is_fixed = (self.kinds == "wall") | (self.kinds == "window")
        self._last_ground = Cells()

    @cached_property
    def _door_middles(self) -> shapely.STRtree:
        pieces = self.pieces[self.plain_doors]
        return shapely.STRtree(lines_of(0.85 * pieces + 0.15 * pieces[:, ::-1]))

    @cached_property
    def floors(self) -> NDArray[Any]:
        return np.array([valid(shapely.Polygon(wall.points)) for wall in self.walls if wall.floor], object)

    @cached_property
    def free_steps(self) -> tuple[Cells, ...]:
        whole = Cells.box(0, 0, self.cols, self.rows)
        return tuple(whole - one for one in stopped_steps(self.pieces[self.is_fixed], self.cols, self.rows))

    def passages(self, closed: NDArray[np.bool_]) -> Passages:
        stopped = stopped_steps(self.pieces[closed], self.cols, self.rows)
        return Passages(tuple(free - one for free, one in zip(self.free_steps, stopped, strict=True)))

    def room(self, at: Square) -> Cells:
        """The squares around one, as far as walls, doors and archways."""
        return self.passages(~self.is_fixed).room(at, Cells.box(0, 0, self.cols, self.rows))

    def ground_from(self, at: Square) -> Cells:
        """The squares that can be reached from one, with every door open. The rest may be solid rock."""
        ground = self._last_ground
        if at not in ground:
            whole = Cells.box(0, 0, self.cols, self.rows)
            ground = self._last_ground = Passages(self.free_steps).room(at, whole)
        return ground

    def floor_of(self, room: Cells) -> Region:
        """The ground of those squares, right up to their walls."""
        wide = shapely.buffer(cells_area(room), 0.75, join_style="mitre")
        walls = shapely.union_all(shapely.buffer(self.lines[self.tree.query(wide)], 0.01, cap_style="square"))
        parts = shapely.get_parts(wide - walls)
        centres = shapely.multipoints(np.array(list(room)) + 0.5)
        return shapely.union_all(parts[shapely.intersects(parts, centres)])

    def doors_beside(self, area: Region) -> set[str]:
        """The doors that a player could tell, and that `area` meets at more than their very ends."""
        near = self._door_middles.query(area, "dwithin", 0.03)
        return {self.walls[index].id for index in self._door_owners[near]}


class Field(NamedTuple):
    """What a point has a clear line to."""

    cells: Cells
    area: Region


class Site:
    """A survey with its doors as they stand."""

    def __init__(self, survey: Survey, open_doors: frozenset[str]) -> None:
        self.survey = survey
        is_open = np.zeros(len(survey.walls) + 1, bool)
        is_open[[survey.door_index[id] for id in open_doors]] = True
        self._closed = survey.is_door & ~is_open[survey.owners]
        self._opaque = survey.is_opaque & ~is_open[survey.owners]

    @cached_property
    def passages(self) -> Passages:
        return self.survey.passages(self._closed)

    def is_clear(self, start: Point, end: Point) -> bool:
        """Whether nothing that stops a token lies between two places."""
        met = self.survey.tree.query(shapely.LineString([self._off_the_wall(start), end]), "intersects")
        return not (self.survey.is_fixed[met] | self._closed[met]).any()

    def path(self, start: Square, goal: Square, within: Cells) -> list[Square] | None:
        first = self.passages.around(Cells.of([start]))
        if not first:  # A GM has put the token on a wall, or a door has closed on it.
            centre = start[0] + 0.5, start[1] + 0.5
            first = Cells.of(
                at for at in ring(*start, 1) if self.is_clear(centre, (at[0] + 0.5, at[1] + 0.5))
            )
        return self.passages.path(start, first, goal, within)

    def _off_the_wall(self, at: Point) -> Point:
        """Whoever stands right on a wall counts as on one side of it."""
        met = self.survey.tree.query(shapely.Point(at), "dwithin", 1e-6)
        on_one = len(met) and (self.survey.is_fixed[met] | self._closed[met]).any()
        return (at[0] + 0.0007, at[1] + 0.0017) if on_one else at

    def field(self, at: Point, radius: float | None = None) -> Field:
        return _field(self, at, radius)

    def _sweep(self, at: Point, frame: tuple[float, float, float, float]) -> Sweep:
        """Near walls go first, and far ones are asked only where the near ones leave a gap."""
        survey, (x, y) = self.survey, at
        left, top, right, bottom = frame
        corners = np.array([(left, top), (right, top), (right, bottom), (left, bottom)], float)
        shown: Floats = np.stack([corners, corners[[1, 2, 3, 0]]], axis=1)
        sweep: Sweep | None = None
        reach, unasked = _FIRST_REACH, self._opaque.copy()
        while True:
            window: Any = shapely.box(
                max(left, x - reach), max(top, y - reach), min(right, x + reach), min(bottom, y + reach)
            )
            found = survey.tree.query(window)
            waiting = found[unasked[found]]
            unasked[waiting] = False
            if sweep and len(waiting) > _BATCH:
                waiting = waiting[~sweep.hides(survey.pieces[waiting])]
            if len(waiting) > _BATCH:
                waiting = waiting[np.argsort(shapely.distance(survey.lines[waiting], shapely.Point(at)))]
            while sweep is None or len(waiting := _meeting(sweep, survey.lines, waiting)):
                sweep = Sweep(at, np.concatenate([shown, survey.pieces[waiting[:_BATCH]]]))
                shown, waiting = sweep.pieces, waiting[_BATCH:]
            if sweep.reach <= reach:
                return sweep
            left, top, right, bottom = sweep.polygon.bounds
            reach *= 4


def _meeting(sweep: Sweep, lines: NDArray[Any], indexes: NDArray[np.intp]) -> NDArray[np.intp]:
    if not len(indexes):
        return indexes
    shapely.prepare(sweep.polygon)
    met: NDArray[np.intp] = indexes[shapely.intersects(sweep.polygon, lines[indexes])]
    return met


@lru_cache(1024)
def _field(site: Site, at: Point, radius: float | None) -> Field:
    cols, rows = site.survey.cols, site.survey.rows
    x, y = at = site._off_the_wall(at)
    if radius is None:
        sweep = site._sweep(at, (0, 0, cols, rows))
        return Field(sweep.cells(cols, rows), valid(sweep.polygon))
    side = radius + 0.01
    sweep = site._sweep(at, (x - side, y - side, x + side, y + side))
    area = valid(sweep.polygon) & disc(at, radius)
    return Field(sweep.cells(cols, rows, radius), area)


_TURN = np.linspace(0, 2 * np.pi, 48, endpoint=False)
_CIRCLE = np.stack([np.cos(_TURN), np.sin(_TURN)], axis=1)


def disc(at: Point, radius: float) -> shapely.Polygon:
    return shapely.Polygon(_CIRCLE * radius + at)


_surveys: OrderedDict[tuple[str, int, int], Survey] = OrderedDict()
_surveying = Lock()  # A replay is shown in a thread of its own.
_site = lru_cache(KEPT_SURVEYS)(Site)


def survey_of(state: State, scene: Scene) -> Survey:
    layout = state.get(LAYOUTS, scene.id)
    key = layout.digest if layout else "", scene.cols, scene.rows
    with _surveying:
        survey = _surveys.pop(key, None)
        _surveys[key] = survey = survey or Survey(state.find(WALLS_BY_SCENE, scene.id), *key[1:])
        if len(_surveys) > KEPT_SURVEYS or sum(len(one.pieces) for one in _surveys.values()) > KEPT_PIECES:
            for old in list(_surveys)[: len(_surveys) // 2]:
                del _surveys[old]
            _site.cache_clear()
            _field.cache_clear()
    return survey


def site_of(state: State, scene: Scene) -> Site:
    return _site(survey_of(state, scene), frozenset(door.id for door in state.find(OPEN_DOORS, scene.id)))

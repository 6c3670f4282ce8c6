"""The floors and walls of a plain grid, as far as players may see them."""

import numpy as np
import shapely

from tablehost.kit.engine.state import State
from tablehost.kit.map.exploring import PAST_A_PLAIN_WALL
from tablehost.kit.map.geometry import Artwork, Outline, Rings, rings_of
from tablehost.kit.map.model import Scene
from tablehost.kit.map.outlines import Region, area_of, cells_area, outline_of, polygons_of
from tablehost.kit.map.survey import Survey, survey_of
from tablehost.kit.map.sweep import Indexes

HALF_A_WALL = 0.12
"""More than explored ground reaches past a wall here, so that nothing behind it shows."""


def artwork_within(state: State, scene: Scene, outline: Outline) -> Artwork:
    survey, area = survey_of(state, scene), area_of(outline)
    # A wall that meets a seen one from behind only just reaches into what was seen.
    seen = shapely.buffer(area, 0.012 - PAST_A_PLAIN_WALL, join_style="mitre")
    near = survey.tree.query(seen, "intersects")
    lines = survey.lines[near]
    enough = shapely.length(shapely.intersection(lines, seen)) > np.minimum(0.06, 0.9 * shapely.length(lines))
    art = _artwork(survey, near[enough], area)
    del art["doors"]  # With sight, players get those that they have seen, and can open them.
    return art


def artwork_outside_the_fog(state: State, scene: Scene) -> Artwork:
    survey, area = survey_of(state, scene), cells_area(scene.cells - scene.fogged)
    return _artwork(survey, survey.tree.query(area, "dwithin", HALF_A_WALL), area)


def _artwork(survey: Survey, near: Indexes, area: Region) -> Artwork:
    near = near[survey.owners[near] >= 0]
    is_door, is_window = survey.plain_doors[near], survey.kinds[near] == "window"
    walls, windows, doors = (
        shapely.union_all(shapely.buffer(survey.lines[near[which]], HALF_A_WALL, cap_style="square"))
        for which in (survey.is_opaque[near] & ~is_door, is_window, is_door)
    )
    floor = shapely.union_all(survey.floors[np.asarray(shapely.intersects(survey.floors, area))])

    def shown(part: Region, *under: Region) -> Rings:
        if part.is_empty:
            return []
        for cover in under:
            part = part if cover.is_empty else part - cover
        return rings_of(outline_of(polygons_of(part & area), most_corners=100_000))

    return Artwork(
        floor=shown(floor, walls, doors),
        walls=shown(walls),
        windows=shown(windows, walls),
        doors=shown(doors, walls),
    )

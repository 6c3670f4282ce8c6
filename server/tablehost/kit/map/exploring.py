"""Adding to the explored ground, and taking from it."""

from collections.abc import Iterable
from functools import lru_cache
from hashlib import blake2b
from itertools import compress

import msgspec
import shapely

from tablehost.kit.engine.act import Act
from tablehost.kit.engine.state import State, replace
from tablehost.kit.map.cells import Cells
from tablehost.kit.map.geometry import Outline
from tablehost.kit.map.ground import EXPLORED, PATCHES, PATCHES_BY_SCENE, Explored, Patch, explored_cells
from tablehost.kit.map.model import Scene
from tablehost.kit.map.outlines import EMPTY, Region, area_of, cells_area, outline_of, polygons_of, valid
from tablehost.kit.map.tiles import tiling_of

PAST_A_WALL, PAST_A_PLAIN_WALL = 0.3, 0.09
"""How far explored ground reaches past what was seen, so that a wall's own art shows."""
_OVERLAP = 0.15
"""Patches reach this far into their neighbours, so that no seam shows."""
_TICKET_CORNERS = 800
"""A patch's outline travels in an address, and proxies refuse those over 8 KB."""


def explore(act: Act, scene: Scene, cells: Cells, areas: Iterable[Region]) -> None:
    seen = list(areas)
    area = _widened(scene, seen[0] if len(seen) == 1 else shapely.union_all(seen))
    _store(act, scene, explored_cells(act, scene) | cells, _added(act, scene, area))


def forget(act: Act, scene: Scene, cells: Cells, area: Region) -> None:
    gone, ground = shapely.buffer(_widened(scene, area), 0.05), explored_area(act, scene)
    # The rooms next door get back their side of the walls.
    kept = (
        shapely.buffer(ground - gone, 2 * _reach(scene) + 0.04, join_style="mitre", mitre_limit=1.5) & ground
    )
    _cut_anew(act, scene, explored_cells(act, scene) - cells, polygons_of(kept))


def fit_to_tiles(act: Act, scene: Scene) -> None:
    """After the scene's picture or its grid has changed."""
    _cut_anew(act, scene, explored_cells(act, scene) & scene.cells, explored_area(act, scene))


def explored_area(state: State, scene: Scene) -> Region:
    patches = state.find(PATCHES_BY_SCENE, scene.id)
    return shapely.union_all([area_of(patch.outline) for patch in patches]) if patches else EMPTY


@lru_cache(1024)
def outside_the_fog(outline: Outline, fog: Cells) -> Outline:
    area, covered = area_of(outline), cells_area(fog)
    return outline_of(area - covered, _TICKET_CORNERS) if area.intersects(covered) else outline


def _reach(scene: Scene) -> float:
    return PAST_A_WALL if scene.picture else PAST_A_PLAIN_WALL


def _widened(scene: Scene, area: Region) -> Region:
    return shapely.buffer(area, _reach(scene), join_style="mitre", mitre_limit=1.42 if scene.picture else 1.0)


def _cut_anew(act: Act, scene: Scene, cells: Cells, area: Region) -> None:
    for patch in act.find(PATCHES_BY_SCENE, scene.id):
        act.drop(PATCHES, patch.id)
    _store(act, scene, cells, _added(act, scene, area), anew=True)


@lru_cache(2048)
def _roughly(outline: Outline, slack: float) -> Region:
    """With some slack, so that another look at much the same ground adds nothing."""
    shapely.prepare(area := shapely.buffer(area_of(outline), slack, join_style="bevel"))
    return area


def _added(act: Act, scene: Scene, area: Region) -> list[Patch]:
    if area.is_empty:
        return []
    tiling, grown = tiling_of(act, scene), []
    if not (tiles := list(tiling.tiles(area.bounds))):
        return []
    olds = [act.get(PATCHES, f"{scene.id}.{x}.{y}") for x, y in tiles]
    parts = [shapely.clip_by_rect(area, *tiling.box(x, y, _OVERLAP)) for x, y in tiles]
    slack = _reach(scene) / 3  # What was seen is still well inside.
    known = shapely.covers([_roughly(old.outline, slack) if old else EMPTY for old in olds], parts)
    for (x, y), old, part in compress(
        zip(tiles, olds, parts, strict=True), ~(known | shapely.is_empty(parts))
    ):
        new = valid(polygons_of(part))
        if outline := outline_of(area_of(old.outline) | new if old else new, _TICKET_CORNERS):
            grown.append(Patch(f"{scene.id}.{x}.{y}", scene.id, x, y, outline))
    return grown


def _store(act: Act, scene: Scene, cells: Cells, patches: list[Patch], *, anew: bool = False) -> None:
    before = act.get(EXPLORED, scene.id) or Explored(scene.id, b"", tiling_of(act, scene))
    explored = replace(before, tiling=tiling_of(act, scene))
    if cells != Cells.unpacked(before.cells):
        explored = replace(explored, cells=cells.packed)
    for patch in patches:
        act.put(PATCHES, patch)
    if patches or anew:
        digest = blake2b(msgspec.json.encode((before.stamp, patches)), digest_size=8).hexdigest()
        explored = replace(explored, stamp=f"{act.seq:016x}{digest}")
    if explored != act.get(EXPLORED, scene.id):
        act.put(EXPLORED, explored)

"""Between shapely's areas and the outlines that are stored."""

from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tablehost.kit.map.cells import Cells
from tablehost.kit.map.geometry import FINE, Outline

Region = BaseGeometry
EMPTY = shapely.Polygon()


def valid(area: Region) -> Region:
    if shapely.is_valid(area):
        return area
    return shapely.make_valid(area, method="structure", keep_collapsed=False)


def outline_of(area: Region, most_corners: int = 4000) -> Outline:
    """The same for the same ground, however it was worked out.

    A corner that lies on a straight edge would give away a secret door, or a wall behind the one in sight.
    """
    area = shapely.normalize(
        shapely.set_precision(shapely.simplify(area, 1e-6, preserve_topology=False), 1 / FINE)
    )
    tolerance = 1.2 / FINE
    while shapely.get_num_coordinates(simple := shapely.simplify(area, tolerance)) > most_corners:
        if (tolerance := 2 * tolerance) > 0.1:
            break
    parts = [simple] if isinstance(simple, shapely.Polygon) else shapely.get_parts(simple)
    return tuple(_rings(part) for part in parts if isinstance(part, shapely.Polygon) and part.area > 1e-3)


def _rings(polygon: shapely.Polygon) -> tuple[tuple[int, ...], ...]:
    rings = shapely.get_rings(polygon) if shapely.get_num_interior_rings(polygon) else [polygon]
    return tuple(
        tuple(np.rint(shapely.get_coordinates(ring)[:-1] * FINE).astype(int).ravel().tolist())
        for ring in rings
    )


@lru_cache(2048)
def area_of(outline: Outline) -> Region:
    polygons = []
    for rings in outline:
        shell, *holes = (np.array(ring).reshape(-1, 2) / FINE for ring in rings)
        polygons.append(shapely.Polygon(shell, holes))
    return valid(polygons[0] if len(polygons) == 1 else shapely.MultiPolygon(polygons))


@lru_cache(16)
def cells_area(cells: Cells) -> Region:
    if not cells:
        return EMPTY
    y, first, end = np.array(list(cells.runs())).T
    return shapely.simplify(shapely.union_all(shapely.box(first, y, end, y + 1)), 0)


def polygons_of(area: Region) -> Region:
    """Without the lines and points that are left where two areas only touch."""
    if isinstance(area, shapely.Polygon | shapely.MultiPolygon):
        return area
    parts = shapely.get_parts(shapely.get_parts(area))
    return shapely.MultiPolygon([part for part in parts if part.geom_type == "Polygon"])


@lru_cache(4096)
def lies_within(inner: Outline, outer: Outline) -> bool:
    return inner == outer or shapely.buffer(area_of(outer), 0.05).covers(area_of(inner))

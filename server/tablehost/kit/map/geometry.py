"""Cells, and shapes measured in them."""

import math
from collections.abc import Iterator
from typing import Annotated, Literal, NotRequired, TypedDict

from msgspec import Meta

from tablehost.kit.engine.state import Value

MAX_CELLS = 200
Coordinate = Annotated[int, Meta(ge=0, lt=MAX_CELLS)]
Cell = tuple[Coordinate, Coordinate]
Along = Annotated[float, Meta(ge=-MAX_CELLS, le=2 * MAX_CELLS)]
Point = tuple[Along, Along]
"""A place, in squares from the grid's top left corner."""
FINE = 100
Outline = tuple[tuple[tuple[int, ...], ...], ...]
"""Polygons, each its ring and then its holes, each x, y, x, y… in `FINE` parts of a square."""
Rings = list[list[tuple[float, float]]]
"""An outline on the wire. A place is inside if an odd number of the rings goes around it."""
_SLACK = 1e-6


class Artwork(TypedDict):
    """A plain grid has no picture, so its rooms are sent as areas."""

    floor: Rings
    walls: Rings
    windows: Rings
    doors: NotRequired[Rings]


class Area(Value, frozen=True):
    """A circle or square around `at` that reaches to `to`, or a cone or line from `at` to `to`."""

    scene: str
    shape: Literal["circle", "square", "cone", "line"]
    at: tuple[Along, Along]
    to: tuple[Along, Along]

    def holds(self, cell: tuple[int, int]) -> bool:
        """A cell is inside if its centre is. A cone is as wide as it is long, and spares its origin."""
        x, y = cell[0] + 0.5 - self.at[0], cell[1] + 0.5 - self.at[1]
        dx, dy = self.to[0] - self.at[0], self.to[1] - self.at[1]
        length = math.hypot(dx, dy)
        if self.shape == "circle":
            return math.hypot(x, y) <= length + _SLACK
        if self.shape == "square":
            return max(abs(x), abs(y)) <= max(abs(dx), abs(dy)) + _SLACK
        along, across = (x * dx + y * dy) / (length or 1), abs(x * dy - y * dx) / (length or 1)
        return (
            _SLACK < along <= length + _SLACK
            and across <= (along / 2 if self.shape == "cone" else 0.5) + _SLACK
        )


def rings_of(outline: Outline) -> Rings:
    return [
        [(x / FINE, y / FINE) for x, y in zip(ring[::2], ring[1::2], strict=True)]
        for polygon in outline
        for ring in polygon
    ]


def footprint(at: tuple[int, int], size: int) -> Iterator[tuple[int, int]]:
    return ((at[0] + dx, at[1] + dy) for dy in range(size) for dx in range(size))


def ring(x0: int, y0: int, radius: int) -> list[tuple[int, int]]:
    span = range(-radius, radius + 1)
    sides = [(x0 + dx, y0 + dy) for dx in (-radius, radius) for dy in span]
    return [*sides, *((x0 + dx, y0 + dy) for dy in (-radius, radius) for dx in span)]

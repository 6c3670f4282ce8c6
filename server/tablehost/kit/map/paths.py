"""Walking from square to square. A diagonal counts as one step."""

import math
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from tablehost.kit.map.cells import STRIDE, Cells, Square

STEPS = ((1, 0), (0, 1), (1, 1), (-1, 1))
"""The other four are these, backwards."""
LONGEST_PATH = 1000


class Passages(NamedTuple):
    """For each of `STEPS`, the squares from which no wall is in its way."""

    free: tuple[Cells, ...]

    def around(self, cells: Cells) -> Cells:
        """The squares that are one step from any of these."""
        bits, reached = cells.bits, 0
        for (dx, dy), free in zip(STEPS, self.free, strict=True):
            shift = dy * STRIDE + dx
            reached |= (bits & free.bits) << shift | (bits >> shift) & free.bits
        return Cells(reached)

    def rings(self, start: Cells, within: Cells) -> Iterator[Cells]:
        """`start`, then the squares that are one step away, then those that are two, and so on."""
        ring, left = start, within - start
        while ring:
            yield ring
            ring = self.around(ring) & left
            left -= ring

    def room(self, at: Square, within: Cells) -> Cells:
        found = Cells()
        for ring in self.rings(Cells.of([at]), within):
            found |= ring
        return found

    def path(self, start: Square, first: Cells, goal: Square, within: Cells) -> list[Square] | None:
        """A shortest way, without `start`, whose first step is onto one of `first`."""
        rings = []
        for ring in islice(self.rings(Cells.of([goal]) & within, within), LONGEST_PATH):
            rings.append(ring)
            if ring & first:
                break
        else:
            return None

        def detour(at: Square) -> tuple[float, float]:
            """Of the equally short ways, the one that looks straightest."""
            return round(math.dist(start, at) + math.dist(at, goal), 6), math.dist(at, goal)

        path, options = [], first
        for ring in reversed(rings):
            path.append(min(options & ring, key=detour))
            options = self.around(Cells.of(path[-1:]))
        return path

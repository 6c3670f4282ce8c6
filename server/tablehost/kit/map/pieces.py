"""Walls as arrays of straight pieces: cutting doorways, closing hairline gaps, and the steps they stop."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from tablehost.kit.map.cells import STRIDE, Cells
from tablehost.kit.map.paths import STEPS
from tablehost.kit.map.sweep import Floats, Indexes, as_cells, spread
from tablehost.kit.map.walls import Wall

HAIRLINE = 0.02
"""Walls that come this close were meant to meet."""
_TOUCH = 1e-9


def lines_of(pieces: Floats) -> NDArray[Any]:
    return np.asarray(shapely.linestrings(pieces)) if len(pieces) else np.empty(0, object)


def pieces_of(walls: Sequence[Wall]) -> tuple[Floats, Indexes]:
    """Each piece's two ends, and the index of its wall. A piece that closes a gap has the index -1."""
    # From a generator, so that a thread lets go of the interpreter's lock meanwhile.
    ends = (number for wall in walls for start, end in pairwise(wall.points) for number in (*start, *end))
    pieces = np.fromiter(ends, float).reshape(-1, 2, 2)
    owners = np.repeat(np.arange(len(walls)), [len(wall.points) - 1 for wall in walls] or 0)
    if any(wall.cuts for wall in walls):
        cutting = np.array([wall.cuts and wall.kind != "wall" for wall in walls])[owners]
        plain = np.array([wall.kind == "wall" for wall in walls])[owners]
        rest, whose = _cut(pieces[plain], pieces[cutting])
        pieces = np.concatenate([pieces[~plain], rest])
        owners = np.concatenate([owners[~plain], owners[plain][whose]])
    bridges = _bridges(pieces)
    return np.concatenate([pieces, bridges]), np.concatenate([owners, np.full(len(bridges), -1)])


def _cut(plain: Floats, openings: Floats) -> tuple[Floats, Indexes]:
    """What is left of the plain pieces, and which of them each part comes from."""
    opening, piece = shapely.STRtree(lines_of(plain)).query(lines_of(openings), "dwithin", HAIRLINE)
    span = plain[piece, 1] - plain[piece, 0]
    length = np.hypot(*span.T)[:, None]
    ends, way = openings[opening] - plain[piece, :1], (span / length)[:, None]
    aside = np.abs(ends[..., 0] * way[..., 1] - ends[..., 1] * way[..., 0]).max(axis=1, initial=0)
    along = np.sort((ends * way).sum(axis=2) / length, axis=1).clip(0, 1)
    holes = defaultdict(list)
    for index in np.flatnonzero((aside <= HAIRLINE) & (along[:, 1] > along[:, 0])):
        holes[piece[index]].append(tuple(along[index]))

    whole = np.setdiff1d(np.arange(len(plain)), np.array(list(holes), np.intp))
    parts, whose = [], []
    for index, found in holes.items():
        (a, b), done = plain[index], 0.0
        for start, end in [*sorted(found), (1, 1)]:
            if start > done + 1e-6:
                parts.append([a + (b - a) * done, a + (b - a) * start])
                whose.append(index)
            done = max(done, end)
    rest = np.array(parts).reshape(-1, 2, 2).round(9)
    return np.concatenate([plain[whole], rest]), np.concatenate([whole, np.array(whose, np.intp)])


def _bridges(pieces: Floats) -> Floats:
    """From each loose end to the walls that it all but touches."""
    ends, uses = np.unique(pieces.reshape(-1, 2) @ [1, 1j], return_counts=True)
    loose = ends[uses == 1]
    points, lines = np.asarray(shapely.points(loose.real, loose.imag)), lines_of(pieces)
    end, line = shapely.STRtree(lines).query(points, "dwithin", HAIRLINE)
    gaps = shapely.distance(points[end], lines[line]) > _TOUCH
    bridges = shapely.shortest_line(points[end[gaps]], lines[line[gaps]])
    return shapely.get_coordinates(bridges).reshape(-1, 2, 2)


def stopped_steps(pieces: Floats, cols: int, rows: int) -> tuple[Cells, ...]:
    """For each of `STEPS`, the squares from whose centre it would touch a piece."""
    # Here the centres lie on whole numbers. Short bits keep the boxes to look into few.
    a, span = pieces[:, 0] - 0.5, pieces[:, 1] - pieces[:, 0]
    counts = np.ceil(np.abs(span).max(axis=1, initial=0)).astype(np.intp)
    piece, nth = spread(counts)
    span = span[piece] / counts[piece, None]
    a = a[piece] + span * nth[:, None]
    low, high = np.minimum(a, a + span) - _TOUCH, np.maximum(a, a + span) + _TOUCH
    first, size = np.floor(low).astype(np.intp), (np.floor(high) - np.floor(low)).astype(np.intp) + 1
    bit, nth = spread(size[:, 0] * size[:, 1])
    x, y = first[bit, 0] + nth % size[bit, 0], first[bit, 1] + nth // size[bit, 0]
    (ax, ay), (ex, ey), low, high = a[bit].T, span[bit].T, low[bit], high[bit]

    stopped = []
    for dx, dy in STEPS:
        start = x + (dx < 0)
        px, py = start - ax, y - ay
        side, other_side = ex * py - ey * px, dy * px - dx * py
        turn = ex * dy - ey * dx
        hit = _straddles(side, side + turn) & _straddles(other_side, other_side - turn)
        hit &= (low[:, 0] <= x + abs(dx)) & (x <= high[:, 0]) & (low[:, 1] <= y + dy) & (y <= high[:, 1])
        hit &= (start >= 0) & (start < cols) & (y >= 0) & (y < rows)
        mask = np.zeros((rows, STRIDE), bool)
        mask[y[hit], start[hit]] = True
        stopped.append(as_cells(mask))
    return tuple(stopped)


def _straddles(one: Floats, other: Floats) -> NDArray[np.bool_]:
    return (np.minimum(one, other) <= _TOUCH) & (np.maximum(one, other) >= -_TOUCH)

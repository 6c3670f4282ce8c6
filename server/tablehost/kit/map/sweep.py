"""What can be seen from one point, among walls that may cross each other.

The walls' ends cut the full turn into sectors, and in each sector one wall is the nearest. Along a ray with
the direction d, a wall's line lies at the distance 1 / (n · d), so the nearest has the largest n · d.
"""

import numpy as np
import shapely
from numpy.typing import NDArray

from tablehost.kit.map.cells import STRIDE, Cells

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]

_SAME = 1e-9
"""Angles closer than this are one, so that nothing slips through where two walls meet."""
_SHORT_OF_THE_WALL = 1 - 1e-6
"""Without it, rounding could make what is seen on one side of a wall overlap the light on the other."""
_MOST_ROUNDS = 12


class Sweep:
    def __init__(self, origin: tuple[float, float], pieces: Floats) -> None:
        """`pieces` has two ends for each wall. They must enclose `origin`, and none may pass through it."""
        self.origin = np.array(origin)
        ends = pieces - self.origin
        (ax, ay), (bx, by) = ends[:, 0].T, ends[:, 1].T
        cross = ax * by - ay * bx
        facing = np.abs(cross) > _SAME * np.hypot(ax, ay) * np.hypot(bx, by)
        normals = np.stack([by - ay, ax - bx], axis=1)[facing] / cross[facing, None]
        angles = np.arctan2(ends[facing, :, 1], ends[facing, :, 0])
        angles = np.where(cross[facing, None] > 0, angles, angles[:, ::-1])

        cuts, walls = np.array([-np.pi, np.pi]), np.arange(len(normals))
        for _ in range(_MOST_ROUNDS):
            edges, nearest, crossings, contenders = _sectors(normals[walls], angles[walls], cuts)
            nearest, walls = walls[nearest], walls[contenders]
            if not len(crossings):
                break
            cuts = np.concatenate([cuts, crossings])
        begins = np.concatenate([[True], nearest[1:] != nearest[:-1]])
        self._edges = np.append(edges[:-1][begins], np.pi)
        self._normals = normals[nearest[begins]]
        self.pieces: Floats = pieces[facing][np.bincount(nearest, minlength=len(normals)) > 0]
        """Those that show."""

        rays = _directions(self._edges)
        rays = np.stack([rays[:-1], rays[1:]], axis=1)
        corners = (rays / (rays * self._normals[:, None]).sum(axis=2, keepdims=True)).reshape(-1, 2)
        self.reach = float(np.abs(corners).max())
        self._furthest = np.hypot(*corners.T).reshape(-1, 2).max(axis=1)
        apart = np.abs(corners - np.roll(corners, 1, axis=0)).sum(axis=1) > 1e-7
        self.polygon = shapely.Polygon(corners[apart] * _SHORT_OF_THE_WALL + self.origin)

    def hides(self, pieces: Floats) -> NDArray[np.bool_]:
        """A quick look, true only of short pieces that lie well behind the one or two sectors they are in."""
        (ax, ay), (bx, by) = (pieces - self.origin).transpose(1, 2, 0)
        start, end = np.arctan2(ay, ax), np.arctan2(by, bx)
        first = np.searchsorted(self._edges[1:-1], np.minimum(start, end) - 10 * _SAME)
        last = np.searchsorted(self._edges[1:-1], np.maximum(start, end) + 10 * _SAME)
        nearest = np.hypot(ax, ay) - np.hypot(bx - ax, by - ay)
        behind = nearest > np.maximum(self._furthest[first], self._furthest[last]) + 1e-6
        hidden: NDArray[np.bool_] = behind & (last - first <= 1) & (np.abs(start - end) < 1)
        return hidden

    def cells(self, cols: int, rows: int, radius: float = np.inf) -> Cells:
        """The squares whose centre is in sight. A line that only touches a wall is stopped too."""
        left, top, right, bottom = self.polygon.bounds
        xs = np.arange(max(int(left), 0), min(int(right) + 1, cols))
        ys = np.arange(max(int(top), 0), min(int(bottom) + 1, rows))
        if not len(xs) or not len(ys):
            return Cells()
        dx, dy = (xs + 0.5 - self.origin[0])[None, :], (ys + 0.5 - self.origin[1])[:, None]
        seen = np.hypot(dx, dy) <= radius + _SAME
        angle = np.arctan2(dy, dx)
        for aside in (-10 * _SAME, 10 * _SAME):
            turned = (angle + aside + np.pi) % (2 * np.pi) - np.pi
            normal = self._normals[np.searchsorted(self._edges[1:-1], turned)]
            seen &= normal[..., 0] * dx + normal[..., 1] * dy < 1 - _SAME
        return as_cells(seen, int(xs[0]), int(ys[0]))


def as_cells(mask: NDArray[np.bool_], left: int = 0, top: int = 0) -> Cells:
    grid = np.zeros((len(mask), STRIDE), bool)
    grid[:, left : left + mask.shape[1]] = mask
    return Cells(int.from_bytes(np.packbits(grid, bitorder="little").tobytes(), "little") << top * STRIDE)


def spread(counts: Indexes) -> tuple[Indexes, Indexes]:
    """For the counts 2, 3: whose each place is (0, 0, 1, 1, 1), and which of theirs (0, 1, 0, 1, 2)."""
    whose = np.repeat(np.arange(len(counts)), counts)
    return whose, np.arange(len(whose)) - (np.cumsum(counts) - counts)[whose]


def _directions(angles: Floats) -> Floats:
    return np.array([np.cos(angles), np.sin(angles)]).T


def _sectors(
    normals: Floats, angles: Floats, cuts: Floats
) -> tuple[Floats, Indexes, Floats, NDArray[np.bool_]]:
    """The sectors' edges, the nearest wall in each, the angles inside them at which walls cross, and which
    walls may show at all.
    """
    edges = np.sort(np.concatenate([angles.ravel(), cuts]))
    edges = edges[np.concatenate([[True], np.diff(edges) > _SAME])]
    count = len(edges) - 1
    first, last = (np.searchsorted(edges, angles, side="right") - 1).T
    wall, nth = spread((last - first) % count)
    sector = (first[wall] + nth) % count
    rays, (nx, ny) = _directions(edges), normals[wall].T
    at_start = nx * rays[sector, 0] + ny * rays[sector, 1]
    at_end = nx * rays[sector + 1, 0] + ny * rays[sector + 1, 1]

    def best(nearness: Floats) -> Indexes:
        most, pair = np.full(count, -np.inf), np.zeros(count, np.intp)
        np.maximum.at(most, sector, nearness)
        wins = np.flatnonzero(nearness == most[sector])
        pair[sector[wins]] = wins
        return pair

    middle, crossings = best(at_start + at_end), []
    contenders = np.zeros(len(normals), bool)
    for nearness in (at_start, at_end):
        contenders[wall[nearness >= nearness[middle][sector] * (1 - 1e-7)]] = True
        other = best(nearness)
        crossed = np.flatnonzero(nearness[other] > nearness[middle] * (1 + 1e-7))
        if len(crossed):
            gap = normals[wall[other[crossed]]] - normals[wall[middle[crossed]]]
            along = (np.arctan2(gap[:, 0], -gap[:, 1]) - edges[crossed]) % np.pi
            inside = (along > _SAME) & (along < edges[crossed + 1] - edges[crossed] - _SAME)
            crossings.append((edges[crossed] + along)[inside])
    return edges, wall[middle], np.concatenate(crossings) if crossings else cuts[:0], contenders

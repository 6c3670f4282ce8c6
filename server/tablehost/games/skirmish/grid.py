"""The ground: distances, routes and lines of sight. A tile is (x, y), from (0, 0) at the top left."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from heapq import heappop, heappush

from tablehost.games.skirmish.catalog import TERRAIN, WALL, Terrain
from tablehost.kit.sight.lines import line_is_clear

Tile = tuple[int, int]
Ground = tuple[str, ...]
"""Rows of terrain letters."""


def label(tile: Tile) -> str:
    return f"({tile[0]},{tile[1]})"


def distance(a: Tile, b: Tile) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def inside(ground: Ground, tile: Tile) -> bool:
    return 0 <= tile[1] < len(ground) and 0 <= tile[0] < len(ground[0])


def terrain_at(ground: Ground, tile: Tile) -> Terrain:
    return TERRAIN[ground[tile[1]][tile[0]]]


def passable(ground: Ground, tile: Tile) -> bool:
    return inside(ground, tile) and terrain_at(ground, tile).cost is not None


def around(ground: Ground, centre: Tile, radius: int) -> list[Tile]:
    x, y = centre
    return [
        (x + dx, y + dy)
        for dy in range(-radius, radius + 1)
        for dx in range(abs(dy) - radius, radius - abs(dy) + 1)
        if inside(ground, (x + dx, y + dy))
    ]


def _steps(ground: Ground, tile: Tile) -> Iterator[tuple[Tile, int]]:
    x, y = tile
    for step in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
        if inside(ground, step) and (cost := terrain_at(ground, step).cost):
            yield step, cost


@lru_cache(maxsize=256)
def routes(
    ground: Ground, start: Tile, speed: int, blocked: frozenset[Tile]
) -> Mapping[Tile, tuple[Tile, ...]]:
    """The cheapest path to each tile within `speed`. A single step may cost more than that."""
    found: dict[Tile, tuple[Tile, ...]] = {}
    frontier: list[tuple[int, tuple[Tile, ...]]] = [(0, (start,))]
    while frontier:
        spent, path = heappop(frontier)
        if path[-1] in found:
            continue
        found[path[-1]] = path
        for step, cost in _steps(ground, path[-1]):
            if step not in found and step not in blocked and (spent + cost <= speed or len(path) == 1):
                heappush(frontier, (spent + cost, (*path, step)))
    return found


def costs_to(ground: Ground, goals: Iterable[Tile]) -> dict[Tile, int]:
    """For each tile that can get there, what the walk to the nearest goal costs on an empty board."""
    found: dict[Tile, int] = {}
    frontier = sorted((0, goal) for goal in goals if passable(ground, goal))
    while frontier:
        spent, tile = heappop(frontier)
        if tile not in found:
            found[tile] = spent
            spent += terrain_at(ground, tile).cost or 0
            for step, _ in _steps(ground, tile):
                if step not in found:
                    heappush(frontier, (spent, step))
    return found


def in_sight(ground: Ground, a: Tile, b: Tile) -> bool:
    return line_is_clear(a, b, lambda x, y: ground[y][x] == WALL)

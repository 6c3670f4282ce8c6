"""The floor, walls and doors that a One Page Dungeon's rectangles make."""

import math
from typing import NamedTuple

import shapely

from tablehost.kit.map.cells import Square
from tablehost.kit.map.geometry import Point
from tablehost.kit.map.outlines import Region
from tablehost.kit.map.walls import Wall

OPEN, DOOR, ARCHWAY, ENTRANCE, PORTCULLIS, DOUBLE_DOOR, SECRET, FLUSH_DOOR, STAIRS, STEPS = range(10)
CLOSED = (DOOR, PORTCULLIS, DOUBLE_DOOR, FLUSH_DOOR)


class Room(NamedTuple):
    x: int
    y: int
    w: int
    h: int
    round: bool = False

    @property
    def area(self) -> Region:
        if not self.round:
            return shapely.box(self.x, self.y, self.x + self.w, self.y + self.h)
        # Wide enough to take in the whole mouth of a doorway.
        radius = math.hypot(min(self.w, self.h) / 2, 0.5) + 0.02
        return shapely.Point(self.x + self.w / 2, self.y + self.h / 2).buffer(radius, quad_segs=10)


class Doorway(NamedTuple):
    """It fills a square, and one walks through it along `way`."""

    at: Square
    way: Square
    kind: int

    @property
    def area(self) -> Region:
        return shapely.box(*self.at, self.at[0] + 1, self.at[1] + 1)

    def across(self, along: float) -> tuple[Point, Point]:
        """A line from side to side, from 0 where one comes in to 1 where one leaves."""
        (dx, dy), (x, y) = self.way, self.at
        x0, y0 = x + 0.5 + dx * (along - 0.5), y + 0.5 + dy * (along - 0.5)
        return (x0 - dy / 2, y0 - dx / 2), (x0 + dy / 2, y0 + dx / 2)


class Plan(NamedTuple):
    cols: int
    rows: int
    rooms: list[Room]
    doorways: list[Doorway]
    columns: list[Point]
    water: list[Square]

    def floor(self) -> Region:
        return shapely.union_all([*(one.area for one in self.rooms), *(one.area for one in self.doorways)])

    def plain_floor(self) -> Region:
        """A secret door is rock from both sides, in the picture too."""
        return self.floor() - shapely.union_all([one.area for one in self.doorways if one.kind == SECRET])

    def walls(self) -> list[Wall]:
        rings = shapely.get_rings(shapely.get_parts(shapely.simplify(self.floor(), 1e-6)))
        walls = [Wall(points=tuple(ring.coords)) for ring in rings]
        halls = shapely.union_all([room.area for room in self.rooms if min(room.w, room.h) > 1])
        for one in self.doorways:
            (a, b), (c, d) = one.across(0), one.across(1)
            if one.kind == SECRET:
                walls.append(Wall(points=(a, b, d, c, a), kind="secret"))
            elif one.kind in CLOSED:
                walls.append(Wall(points=(a, b), kind="door"))
            else:  # So that a click reveals a room without its corridors.
                mouths = (
                    ends for ends in ((a, b), (c, d)) if halls.distance(shapely.LineString(ends)) < 0.01
                )
                walls += (Wall(points=ends, kind="archway") for ends in mouths)
        return walls

    def entrance(self) -> Point:
        ways_in = (one.at for one in self.doorways if one.kind == ENTRANCE)
        first = self.rooms[0]
        return next(ways_in, (first.x + first.w // 2, first.y + first.h // 2))

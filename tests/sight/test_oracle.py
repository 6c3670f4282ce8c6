"""Sight and walking on random walls, against brute force in whole numbers."""

from itertools import pairwise, product
from random import Random

import numpy as np
import pytest
import shapely

from tablehost.kit.creatures.eyes import EYES
from tablehost.kit.map import survey
from tablehost.kit.map.ground import PATCHES
from tablehost.kit.map.outlines import area_of
from tablehost.kit.map.pieces import HAIRLINE
from tablehost.kit.map.sweep import Sweep
from tests.sight.dungeon import Dungeon

UNIT = 20
"""Places are in twentieths of a square, so the oracle never rounds."""


def centre(square):
    return square[0] * UNIT + UNIT // 2, square[1] * UNIT + UNIT // 2


def side(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def touch(a, b, c, d):
    boxes = all(max(a[i], b[i]) >= min(c[i], d[i]) and max(c[i], d[i]) >= min(a[i], b[i]) for i in (0, 1))
    return boxes and side(a, b, c) * side(a, b, d) <= 0 and side(c, d, a) * side(c, d, b) <= 0


def sees(eye, place, pieces):
    """A wall that is seen edge on hides nothing."""
    return not any(touch(eye, place, *piece) and side(*piece, eye) for piece in pieces)


class World:
    def __init__(self, seed):
        self.random = random = Random(seed)
        cols, rows = (34, 14) if seed % 4 == 0 else (12, 9)
        self.squares = list(product(range(cols), range(rows)))
        self.sim = Dungeon(cols, rows, verify=False)
        self.opaque, self.solid, walls = [], [], []
        snap = random.choice([UNIT, UNIT, UNIT // 2, 1])
        for _ in range(random.randint(4, 30)):
            points = [(random.randint(0, cols) * UNIT, random.randint(0, rows) * UNIT)]
            for _ in range(random.randint(1, 3)):
                by = [random.randrange(-4 * UNIT, 4 * UNIT + 1, snap) for _ in "xy"]
                by[random.randrange(2)] *= random.random() < 0.5
                points.append((points[-1][0] + by[0], points[-1][1] + by[1]))
            pieces = list(pairwise(points))
            if any(a == b for a, b in pieces) or self._nearly_meet(pieces):
                continue
            kind = random.choice(["wall", "wall", "wall", "window", "door", "secret"])
            is_open = kind in ("door", "secret") and random.random() < 0.5
            walls.append({"points": [[x / UNIT, y / UNIT] for x, y in points], "kind": kind, "open": is_open})
            self.solid += pieces * (not is_open)
            self.opaque += pieces * (not is_open and kind != "window")
        self.sim.here("map.edit", walls=walls)

    def _nearly_meet(self, pieces):
        """The server closes such a gap, and the oracle would see through it."""
        self.drawn = drawn = [*getattr(self, "drawn", ()), *pieces]
        ends = shapely.points([end for piece in drawn for end in piece])
        apart = shapely.distance(ends[:, None], shapely.linestrings(drawn)) / UNIT
        if near := ((apart > 1e-9) & (apart <= HAIRLINE)).any():
            del drawn[-len(pieces) :]
        return near

    def free(self, place):
        return not any(touch(place, place, *piece) for piece in self.solid)

    def square(self):
        return self.random.choice([square for square in self.squares if self.free(centre(square))])

    def seen_from(self, place, radius=1000):
        def near(to):
            return (to[0] - place[0]) ** 2 + (to[1] - place[1]) ** 2 <= (radius * UNIT) ** 2

        return {one for one in self.squares if near(centre(one)) and sees(place, centre(one), self.opaque)}

    def steps_from(self, start, within):
        steps, queue = {start: 0}, [start]
        for x, y in queue:
            for to in product((x - 1, x, x + 1), (y - 1, y, y + 1)):
                if to in within and to not in steps and self.can_step((x, y), to):
                    steps[to] = steps[x, y] + 1
                    queue.append(to)
        return steps

    def can_step(self, start, to):
        return not any(touch(centre(start), centre(to), *piece) for piece in self.solid)


@pytest.mark.parametrize("seed", range(40))
def test_the_squares_in_view_and_the_explored_ones(seed, monkeypatch):
    if seed % 8 < 2:  # As on a map of thousands of pieces, which are swept in batches.
        monkeypatch.setattr(survey, "_BATCH", 3)
        monkeypatch.setattr(survey, "_FIRST_REACH", 2)
    world = World(seed)
    sim, random, lit = world.sim, world.random, set(world.squares)
    torch, dark_vision = random.choice([0, 2, 4.5]), random.choice([0, 0, 3])
    if dark := seed % 2:
        sim.edit(dark=True)
        lit = set()
        for _ in range(3):
            at, radius = (
                [along + random.randint(-9, 9) for along in centre(world.square())],
                random.randint(1, 7),
            )
            if world.free(at):
                sim.here("light.add", at=[along / UNIT for along in at], radius=radius)
                lit |= world.seen_from(at, radius)
    hero, explored = sim.hero(at := world.square()), set()
    sim.as_gm("senses.set", creatures=[hero], light=torch, dark_vision=dark_vision)
    sim.show()
    for _ in range(4):
        own = world.seen_from(centre(at), max(torch, dark_vision)) if dark else set()
        expected = world.seen_from(centre(at)) & (lit | own) | {at}
        explored |= expected

        assert (sim.in_view(), sim.explored()) == (expected, explored)
        sim.move(hero, at := world.square(), by=sim.gm)


@pytest.mark.parametrize("seed", range(20))
def test_the_outline_and_the_ground_that_shows(seed):
    world = World(seed)
    sim, random = world.sim, world.random
    sim.hero(at := world.square())
    sim.show()
    (eye,) = sim.state.all(EYES)
    outline = area_of(eye.outline)
    ground = shapely.union_all([area_of(patch.outline) for patch in sim.state.all(PATCHES)])

    assert outline.buffer(0.2).covers(ground) and ground.buffer(0.02).covers(outline)
    for x, y in random.choices(world.squares, k=300):
        place = x * UNIT + random.randrange(1, UNIT), y * UNIT + random.randrange(1, UNIT)
        point = shapely.Point(place[0] / UNIT, place[1] / UNIT)
        if outline.boundary.distance(point) > 0.05:
            assert outline.contains(point) == sees(centre(at), place, world.opaque), place


@pytest.mark.parametrize("seed", range(20))
def test_a_path_is_free_and_as_short_as_can_be(seed):
    world = World(seed)
    sim = world.sim
    hero = sim.hero(world.square())
    sim.show()
    for _ in range(5):
        sim.move(hero, start := world.square(), by=sim.gm)
    steps = world.steps_from(start, explored := sim.explored())

    for goal in world.random.sample(world.squares, 40):
        path = sim.query(sim.player, "token.path", token=f"{sim.scene}.{hero}", to=goal)["path"]
        assert (None if path is None else len(path)) == steps.get(goal)
        way = [start, *map(tuple, path or ())]
        assert all(to in explored and world.can_step(at, to) for at, to in pairwise(way))
        assert all(max(abs(at[0] - to[0]), abs(at[1] - to[1])) == 1 for at, to in pairwise(way))


@pytest.mark.parametrize("seed", range(10))
def test_a_piece_that_a_sweep_hides_at_a_glance_is_out_of_sight(seed):
    random = np.random.default_rng(seed)

    def pieces(count, length):
        starts = random.uniform(-20, 20, (count, 1, 2))
        return starts + random.uniform(-length, length, (count, 2, 2))

    frame = list(pairwise([(-40, -40), (40, -40), (40, 40), (-40, 40), (-40, -40)]))
    sweep, others = Sweep((0, 0), np.concatenate([frame, pieces(60, 6)])), pieces(5000, 1 + seed)
    hidden = others[sweep.hides(others)]
    assert len(hidden)
    assert not shapely.intersects(sweep.polygon, shapely.linestrings(hidden)).any()

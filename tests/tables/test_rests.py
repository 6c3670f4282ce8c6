"""A thread rests after a long step of its work. The clock here is made up."""

import asyncio
from itertools import count
from threading import current_thread, local

import msgspec
import pytest

from tablehost.tables import log, rests
from tablehost.tables.catalog import game_named
from tablehost.tables.projection import Projection
from tablehost.testing import Sim


@pytest.fixture(autouse=True)
def _no_thread_has_rested(monkeypatch):
    monkeypatch.setattr(rests, "_THREAD", local())


@pytest.fixture
def slept(monkeypatch):
    """Without the rests of the thread that frees what earlier tests left."""
    slept = []
    monkeypatch.setattr(rests, "sleep", lambda _: current_thread().name == "leftovers" or slept.append(1))
    return slept


async def test_it_rests_after_long_steps_alone_and_never_on_the_event_loop(monkeypatch, slept):
    clock = [0]
    monkeypatch.setattr(rests, "perf_counter", lambda: clock[0])

    def rests_before_each(steps):
        for seconds in rests.with_rests(steps):
            clock[0] += seconds
            yield len(slept)

    steps = [0.0015, 0.0015, 0.005, 0.0015, 0.005, 0]
    assert list(rests_before_each(steps)) == [0] * 6
    assert await asyncio.to_thread(list, rests_before_each(steps)) == [0, 0, 0, 1, 1, 2]


async def test_one_loops_rest_is_no_long_step_for_a_loop_around_it(monkeypatch):
    here = local()

    def rest(seconds):
        here.now = getattr(here, "now", 0) + 1.1 * seconds

    def time_at_rest():
        for seconds in rests.with_rests(rests.with_rests([1, 0, 0, 0, 0, 1, 0])):
            here.now = getattr(here, "now", 0) + seconds
        return here.now - 2

    monkeypatch.setattr(rests, "sleep", rest)
    monkeypatch.setattr(rests, "perf_counter", lambda: getattr(here, "now", 0))

    assert await asyncio.to_thread(time_at_rest) == pytest.approx(2 * 1.1 * rests.REST_SECONDS)


async def test_what_goes_through_a_whole_table_can_rest_at_each_entity(monkeypatch, slept):
    sim = Sim(game_named("generic"))
    scene = sim.do(sim.gm, "scene.create", name="Cave", cols=200, rows=200)["scene"]
    line = {"shape": "pen", "points": [(n % 20 + 0.125, n % 13) for n in range(2000)]}
    sim.do(sim.gm, "map.edit", scene=scene, drawings=[line] * 20)
    position, event = log.Position(sim.state), sim.events[-1]
    body, viewer = msgspec.json.encode(event), sim.act(sim.gm).who
    changes = log.decode_event(body).changes
    monkeypatch.setattr(rests, "perf_counter", count().__next__)

    for work, steps in (
        (lambda: log.encode_gently(event), 20),
        (lambda: log.decode_event(body), 5),
        (lambda: [change.id for change in changes], 20),
        (lambda: log.pack(sim.game, position), 20),
        (lambda: Projection(sim.game, sim.state).view_pieces(viewer), 20),
        (lambda: log.share_strings(sim.state), 20),
    ):
        slept.clear()
        await asyncio.to_thread(work)
        assert len(slept) >= steps

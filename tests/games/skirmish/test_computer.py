"""The computer in a seat."""

import asyncio
import dataclasses
import threading

import pytest

from bench.skirmish import play
from tablehost.games.skirmish import GAME
from tablehost.games.skirmish.bundled import SCENARIOS
from tablehost.kit.common.computer import COMPUTER_TIMER, Computer
from tablehost.kit.common.timers import TIMERS
from tablehost.kit.engine.limits import DEFAULT_LIMITS
from tablehost.store import open_store
from tablehost.tables.computer import play_computer, think
from tablehost.tables.registry import Registry
from tablehost.testing import Sim
from tests.games.skirmish.field import A_SCOUT, B_SCOUT, B_STRIKER, Field
from tests.support.checks import eventually, refusal


def playing(choose, reads=("table",)):
    return dataclasses.replace(GAME, computer=Computer(choose, reads))


@pytest.mark.parametrize("scenario", SCENARIOS)
@pytest.mark.parametrize(("random_team", "winner"), [("alpha", "bravo"), ("bravo", "alpha")])
def test_the_computer_beats_random_play_from_either_side(scenario, random_team, winner):
    assert play(scenario, 0, random_team, []).winner == winner


def test_the_computer_walks_up_to_a_kill_and_ends_its_turn():
    field = Field({A_SCOUT: {"at": (3, 6), "health": 4}, B_STRIKER: (6, 6)})
    field.do(field.bravo, "match.seat", team="bravo", member="computer")
    field.end()
    assert field.refused(field.gm, "unit.move", unit=B_SCOUT, to=[6, 3]).code == "not_allowed"
    field.advance(60)
    assert A_SCOUT not in field.units
    assert (field.match["round"], field.match["active_team"]) == (2, "alpha")


def test_the_computer_sees_no_more_than_a_player():
    seen = []
    sim = Sim(
        playing(lambda view: seen.append(view) or ("turn.end", {}), ("table", "cards", "timers")), "demo"
    )
    sim.do(sim.gm, "dice.roll", formula="d20", secret=True)
    sim.do(sim.gm, "turn.end")
    players = sim.view(sim.join())
    sim.advance(1)
    (view,) = seen
    assert (view["cards"], view["timers"]) == (players["cards"], {})
    assert view["table"].keys() == players["table"].keys()


def test_the_computers_commands_are_checked_like_anyones():
    sim = Sim(playing(lambda view: ("unit.move", {"unit": "alpha-1", "to": [2, 3]})), "demo")
    sim.do(sim.gm, "turn.end")
    with refusal("not_allowed", "Alpha's seat"):
        sim.advance(1)


def test_a_thought_that_a_rewind_overtook_is_dropped():
    sim = Sim("skirmish", "demo")
    sim.do(sim.gm, "turn.end")
    thought = think(sim.game, sim.state, sim.state.get(TIMERS, COMPUTER_TIMER))
    sim.rewind(sim.seq)
    sim.run("computer", thought)
    assert sim.events[-1].changes == []
    sim.advance(60)
    assert sim.view(sim.gm)["table"]["match"]["round"] == 2


async def test_the_table_takes_commands_while_the_computer_thinks(tmp_path):
    done = threading.Event()
    store = await open_store(tmp_path, None)
    try:
        hall = Registry(store, DEFAULT_LIMITS)
        table = await hall.table((await hall.create("skirmish", "Test", "demo"))["id"])
        table.game = playing(lambda view: ("turn.end" if done.wait(20) else "blocked the loop", {}))
        await table.execute("server", GAME.parse("turn.end", {}))
        thinking = asyncio.create_task(play_computer(table, table.state.get(TIMERS, COMPUTER_TIMER)))
        await table.execute("server", GAME.parse("chat.say", {"text": "Still here"}))
        done.set()
        await thinking
        assert table.state.rows["table.match"]["match"].round == 2
    finally:
        await store.close()


async def finished(member):
    view = await member.view()
    return view if view["table"]["match"]["winner"] else None


@pytest.mark.parametrize("store", ["sqlite", "two nodes on redis"])
async def test_the_computer_plays_each_move_once_through_a_crash(start_server, new_party, request, store):
    redis = request.getfixturevalue("redis_server") if store != "sqlite" else None
    server = start_server(redis=redis)
    if redis:
        start_server(redis=redis)
    party = await new_party(server, "skirmish", players=0)
    await party.gm.do("settings.change", set={"computer_pause": 0})
    seats = {"alpha": "computer", "bravo": "computer"}
    started = await party.gm.send("match.start", {"scenario": "island-shrine", "seats": seats})
    server.kill()
    server.start()
    match = (await eventually(lambda: finished(party.gm), 120))["table"]["match"]
    assert (await party.gm.get("view"))["seq"] == started["seq"] + match["step"]

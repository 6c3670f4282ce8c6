"""The running table, in this process, on a real SQLite file."""

import json
import time

import pytest

from tablehost.kit import Collection, Command, Entity, Game, Rejected, derived, offers, replace
from tablehost.kit.common.roster import Member
from tablehost.kit.content.importing import read_upload
from tablehost.kit.engine.command import Request
from tablehost.kit.engine.limits import DEFAULT_LIMITS
from tablehost.kit.engine.viewer import SERVER
from tablehost.store import open_store
from tablehost.tables import log
from tablehost.tables.catalog import installed_games
from tablehost.tables.registry import KEEP_DELETED_SECONDS, Registry
from tablehost.testing import Sim
from tests.support.checks import eventually, refusal
from tests.support.plain import PLAIN


@pytest.fixture
async def store(tmp_path, monkeypatch):
    monkeypatch.setitem(installed_games(), PLAIN.name, PLAIN)
    store = await open_store(tmp_path, None)
    yield store
    await store.close()


async def new_table(store):
    registry = Registry(store, DEFAULT_LIMITS)
    return await registry.table((await registry.create(PLAIN.name, "A", None))["id"])


async def test_a_reopened_table_loads_library_entries_when_a_rule_reads_them(store):
    table = await new_table(store)
    data = json.dumps({"name": "Ice", "text": "Cold."}).encode()
    await table.execute(SERVER.id, Request(read_upload(PLAIN.read_file, str, "a", data, {}, DEFAULT_LIMITS)))
    table = await Registry(store, DEFAULT_LIMITS).table(table.id)
    assert await table.execute(SERVER.id, PLAIN.parse("entry.recite", {"entry": "ice"})) == (
        3,
        {"text": "Cold."},
    )


async def test_a_damaged_checkpoint_is_only_a_lost_cache(store):
    table = await new_table(store)
    await table.execute(SERVER.id, PLAIN.parse("table.rename", {"name": "B"}))
    await store.save_checkpoint(table.id, 2, log.pack(PLAIN, table.position)[:-5])
    assert (await log.load(store, PLAIN, table.id)).state.rows == table.state.rows


async def test_a_snapshot_is_the_same_after_its_text_was_shed(store):
    table = await new_table(store)
    await table.execute(SERVER.id, PLAIN.parse("chat.say", {"text": "hi"}))
    member = Member("m", "Mira", "player", "player", 1)
    before = table.room.view(member)
    table.room.shed()
    assert table.room.view(member) == before and '"text":"hi"' in before


async def test_a_table_that_is_let_go_while_in_use_is_not_opened_twice(store):
    registry = Registry(store, DEFAULT_LIMITS, idle_seconds=0.01)
    held = await registry.table((await registry.create(PLAIN.name, "A", None))["id"])
    registry.start()
    await eventually(lambda: not registry.open)
    assert await registry.table(held.id) is held
    await registry.stop()


async def test_memory_is_given_back_only_when_the_last_table_has_left(store, monkeypatch):
    registry, open_then = Registry(store, DEFAULT_LIMITS, idle_seconds=0.01), []
    monkeypatch.setattr(
        "tablehost.tables.registry.give_memory_back", lambda: open_then.append(len(registry.open))
    )
    _, busy = [await registry.table((await registry.create(PLAIN.name, name, None))["id"]) for name in "AB"]
    async with busy._lock:
        registry.start()
        await eventually(lambda: list(registry.open) == [busy.id])
    await eventually(lambda: open_then)
    await registry.stop()
    assert open_then == [0]


async def test_a_deleted_table_is_erased_after_thirty_days(store):
    old, recent = [await store.table((await new_table(store)).id) for _ in range(2)]
    await store.save_table(replace(old, deleted=time.time() - KEEP_DELETED_SECONDS - 60))
    await store.save_table(replace(recent, deleted=time.time() - KEEP_DELETED_SECONDS + 600))
    registry = Registry(store, DEFAULT_LIMITS)
    with refusal("not_found"):  # Its purge may have begun.
        await registry.set_deleted(old.id, False)
    registry.start()

    async def erased():
        return [record.id for record in await store.tables()] == [recent.id]

    await eventually(erased)
    await registry.stop()
    assert await store.read(old.id, 1, 1) == []


class Door(Entity, frozen=True):
    unlocked: bool = False


DOORS, SIGNS = Collection("doors", Door), Collection("signs", Entity)


@derived
def require_unlocked(state):
    if not state.get(DOORS, "door").unlocked:
        raise Rejected("locked", "It is locked.")


class Toggle(Command, frozen=True):
    command = "door.toggle"

    def run(self, act):
        act.edit(DOORS, "door", unlocked=not act.get(DOORS, "door").unlocked)


class Enter(Command, frozen=True):
    command = "door.enter"

    def check(self, state, who):
        require_unlocked(state)


def test_an_offer_follows_a_derived_fact_that_refuses():
    sign = SIGNS.shown_by(lambda state, viewer, _: {"offers": offers(state, viewer, ("Enter", Enter()))})
    game = Game(
        name="doors",
        title="",
        blurb="",
        collections=(DOORS.unshown(), sign),
        commands=(Toggle, Enter),
        templates={"blank": lambda act: (act.put(DOORS, Door("door")), act.put(SIGNS, Entity("sign")))},
    )
    sim, counts = Sim(game), []
    for _ in range(3):
        sim.do(sim.gm, "door.toggle")
        counts.append(len(sim.offers(sim.gm)))
    assert counts == [1, 0, 1]

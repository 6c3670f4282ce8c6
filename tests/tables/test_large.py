"""What changes when a table grows: its work moves to threads, and its checkpoints thin out."""

import asyncio
import gc
import json
import weakref
from secrets import token_hex

import pytest

from tablehost.kit import Entity, State
from tablehost.kit.engine.limits import DEFAULT_LIMITS
from tablehost.kit.engine.rolls import Die
from tablehost.store import open_store
from tablehost.store.contract import portions
from tablehost.store.sqlite import FILENAME
from tablehost.tables import log
from tablehost.tables import table as table_module
from tablehost.tables.registry import Registry
from tablehost.tables.room import Seat
from tablehost_protocol import apply_changes
from tests.support.checks import eventually


class Page:
    def send(self, frame):
        frame = json.loads(frame)
        if frame["type"] == "snapshot":
            self.view = frame["view"]
        elif frame["type"] == "update":
            apply_changes(self.view, frame["changes"])


@pytest.fixture
async def registry(tmp_path):
    registry = Registry(await open_store(tmp_path, None), DEFAULT_LIMITS, idle_seconds=0.01)
    yield registry
    await registry.stop()
    await registry.store.close()


async def seated(registry, *roles):
    created = await registry.create("nimble", "Test", "demo")
    table = await registry.table(created["id"])
    tokens = [(await registry.join(table, created["invites"][role], role))["token"] for role in roles]
    return table, *[await table.authenticate(token) for token in tokens]


def do(table, member, command, /, **args):
    return table.execute(member.id, table.game.parse(command, args))


async def test_pages_that_arrive_while_a_large_table_plays_end_up_in_step(registry, monkeypatch):
    monkeypatch.setattr(table_module, "LARGE", 0)
    table, gm, player = await seated(registry, "gm", "player")
    seats = [Seat(member, Page(), "") for member in (gm, player) * 5]
    work = []
    for number, seat in enumerate(seats):
        work += [do(table, gm, "dice.roll", formula="d20", secret=number % 2 == 0), table.seat(seat)]
        if number == 4:
            work.append(do(table, gm, "member.role", member=player.id, role="gm"))
    await asyncio.gather(*work, do(table, player, "chat.say", text="last"))
    for seat in seats:
        assert seat.member.role == "gm"
        assert seat.outlet.view == json.loads(f"{{{await table.view(seat.member)}}}")["view"]


async def test_checkpoints_thin_out_and_every_moment_can_still_be_loaded(registry, monkeypatch):
    monkeypatch.setattr(log, "CHECKPOINT_EVERY", 10)
    table, gm = await seated(registry, "gm")
    await do(table, gm, "note.save", title="Lore", text=token_hex(20_000))
    while table.state.seq < 200:
        await do(table, gm, "chat.say", text=str(table.state.seq + 1))

    async def thinned():
        return sorted(await registry.store.checkpoint_seqs(table.id)) == [80, 160, 180, 190, 200]

    await eventually(thinned)
    for seq in (15, 189, 195):
        cards = (await log.load(registry.store, table.game, table.id, seq)).state.rows["cards"]
        assert max(cards.values(), key=lambda card: card.seq).text == str(seq)


async def test_a_closed_table_leaves_memory_without_a_collection(registry):
    table, gm = await seated(registry, "gm")
    await table.seat(seat := Seat(gm, Page(), ""))
    await do(table, gm, "dice.roll", formula="d20")
    table.room.leave(seat)
    parts = [weakref.ref(one) for one in (table, table.room, table.room._projection)]
    del table
    gc.disable()
    try:
        registry.start()
        await eventually(lambda: not any(part() for part in parts))
    finally:
        gc.enable()


def test_a_loaded_state_shares_equal_parts_and_keeps_their_types():
    class Thing(Entity, frozen=True):
        values: tuple
        die: Die

    given = [[1], [1.0], [True], [1]]
    things = {str(at): Thing(str(at), tuple(values), Die(6, 3)) for at, values in enumerate(given)}
    state = State({"things": dict(things)})
    log.share_strings(state)
    loaded = list(state.rows["things"].values())
    assert repr(loaded) == repr(list(things.values()))
    assert (loaded[0].values is loaded[3].values, len({id(thing.die) for thing in loaded})) == (True, 1)


async def test_an_imports_blobs_are_stored_in_portions_and_leave_the_wal_afterwards(registry, tmp_path):
    blobs = {"a": b"a" * 400_000, "b": b"b" * 400_000, "c": b"c" * 6_000_000, "d": b"d"}
    assert [list(portion) for portion in portions(blobs)] == [["a", "b"], ["c"], ["d"]]
    for portion in portions(blobs):
        await registry.store.put_blobs("t", portion)
    assert await registry.store.blobs(list(blobs)) == blobs
    await eventually(lambda: (tmp_path / FILENAME).stat().st_size > 6_000_000)

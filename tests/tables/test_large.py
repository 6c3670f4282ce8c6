"""What changes when a table grows: its work moves to threads, and its checkpoints thin out."""

import asyncio
import gc
import json
import threading
import weakref
from secrets import token_hex

import pytest

from tablehost.kit import Entity, Game, State
from tablehost.kit.content import library
from tablehost.kit.creatures.model import CREATURES_BY_PARTY
from tablehost.kit.engine.limits import DEFAULT_LIMITS
from tablehost.kit.engine.rolls import Die
from tablehost.store import open_store
from tablehost.tables import history, log, pacing, room
from tablehost.tables.projection import Projection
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
    monkeypatch.setattr(pacing, "LARGE", 0)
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


def test_a_loaded_state_stays_whole_when_the_pool_of_shared_parts_starts_over(monkeypatch):
    monkeypatch.setattr(log, "_MOST_POOLED", 7)
    dice = {str(at): (Die(6, at % 6), (at % 5, str(at % 3))) for at in range(500)}
    log.share_strings(state := State({"dice": dict(dice)}))
    assert state.rows["dice"] == dice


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


@pytest.fixture
def threads(monkeypatch):
    """For each command and each showing of an update, whether it had the event loop's thread."""
    on_the_loop = []

    def noting(owner, name):
        original = getattr(owner, name)

        def noted(*args):
            result = original(*args)
            on_the_loop.append(threading.current_thread() is threading.main_thread())
            return result

        monkeypatch.setattr(owner, name, noted)

    noting(Game, "decide")
    noting(Projection, "differences")
    return on_the_loop


async def test_a_command_leaves_the_event_loop_once_it_proves_long(registry, threads):
    table, gm = await seated(registry, "gm")
    await table.seat(seat := Seat(gm, Page(), ""))
    monster = await table.ask(gm, lambda act: library.entries(act, "monster")[0].id)
    before = len(seat.outlet.view["creatures"])

    async def where(command, **args):
        threads.clear()
        await do(table, gm, command, **args)
        return threads

    assert await where("creature.spawn", entry=monster, count=2) == [True, True]
    assert await where("creature.spawn", entry=monster, count=100) == [False, False]
    assert await where("member.rename", member=gm.id, name="Other") == [True, False]
    assert len(seat.outlet.view["creatures"]) == before + 102
    assert await table.ask(gm, lambda act: threading.current_thread()) is not threading.main_thread()


async def test_among_long_pages_only_a_command_that_reads_them_all_leaves_the_loop(
    registry, threads, monkeypatch
):
    monkeypatch.setattr(pacing, "HEAVY_BYTES", 300_000)
    monkeypatch.setattr(log, "CHECKPOINT_EVERY", 10)
    table, gm = await seated(registry, "gm")
    pages = [(await do(table, gm, "note.save", title=str(n), text="x" * 50_000))[1] for n in range(11)]

    async def renames_on_the_loop():
        await do(table, gm, "note.edit", title=token_hex(4), **pages[0])
        return threads[-2]

    assert not await renames_on_the_loop()
    await do(table, gm, "dice.roll", formula="d20")
    assert threads[-2:] == [True, True]

    for page in pages:
        await do(table, gm, "note.edit", text="", **page)
    await eventually(renames_on_the_loop)


async def test_a_change_made_on_a_draft_keeps_lookups_and_views_in_step(registry, monkeypatch):
    table, gm, player = await seated(registry, "gm", "player")
    seats = [Seat(member, Page(), "") for member in (gm, player)]
    for seat in seats:
        await table.seat(seat)
    start = table.state.seq
    monkeypatch.setattr(pacing, "LARGE", 0)

    await do(table, gm, "creature.create", name="Newcomer", kind="hero", max_hp=9)
    await do(table, gm, "creature.adjust", creatures=list(table.state.rows["creatures"]), change=-1)
    await do(table, gm, "table.rewind", to=start + 1)

    stored = (await log.load(registry.store, table.game, table.id)).state
    assert (table.state.rows, table.state.seq) == (stored.rows, stored.seq)
    assert table.state.find(CREATURES_BY_PARTY, True) == stored.find(CREATURES_BY_PARTY, True)
    for seat in seats:
        assert seat.outlet.view == json.loads(Projection(table.game, stored).view(seat.member.viewer))


async def test_the_released_views_as_text_are_what_the_pieces_make(registry):
    table, gm = await seated(registry, "gm")
    seat, seq = Seat(gm, Page(), ""), table.state.seq
    projection, replayer = (
        Projection(table.game, table.state),
        history.Replayer(table.game, table.state, table.state, gm),
    )
    texts = {
        await table.view(gm),
        table.room.view(gm),
        table.room.view_for(seat),
        room.view_fields(projection, gm, gm.viewer),
        replayer.view(),
        await history.view_at(table, gm, seq),
    }
    assert texts == {b"".join(await table.view_pieces(gm)).decode()}

    table.room.enter(seat, texts.pop())
    card = (await do(table, gm, "chat.say", text="Hello"))[1]["card"]

    changes = {"cards": {card: seat.outlet.view["cards"][card]}}
    assert json.loads(*projection.advance(iter([("cards", card)]), [gm.viewer])) == changes
    card = (await do(table, gm, "chat.say", text="Again"))[1]["card"]
    (again,) = projection.updates([("cards", card)], [gm.viewer], b"[", b"]")
    assert again.startswith(f'[{{"cards":{{"{card}"')
    assert json.loads(await history.replay(table, gm, seq, seq + 1))["frames"][1]["changes"] == changes

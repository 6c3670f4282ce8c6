"""Long events, checkpoints and frames are made and read in steps, and come to the same as in one."""

import gc
import json
import platform
import subprocess
import sys
import threading
import weakref
import zlib
from secrets import token_hex

import msgspec
import psutil
import pytest

from bench.dungeon import painting
from tablehost.kit.engine.events import Change, Event
from tablehost.store.contract import BULK_BYTES
from tablehost.tables import event_json, leftovers, log
from tablehost.tables.catalog import game_named
from tablehost.testing import Sim
from tablehost.web.bodies import long_reply
from tablehost_client import Member
from tests.support.checks import eventually, unzipped, zipped
from tests.support.sockets import greeted, next_frame

PAGES = {f"Page {n}": f"{n} {'é—🎲' * 4000}" for n in range(70)}
VAULT = zipped({f"{title}.md": text for title, text in PAGES.items()})


def pages_in(view):
    return {note["title"]: note["text"] for note in view["notes"].values()}


def event_of(puts, result=None):
    changes = [Change("notes", str(at), put) for at, put in enumerate(puts)]
    return Event(1, "table.import", "m", '"changes":[', 1.5, changes, result or {})


DECOYS = [{"a": "x" * 30_000}, {"collection": "notes", "id": "decoy"}] * 3


@pytest.mark.parametrize(
    "event",
    [
        event_of([]),
        event_of([{"text": '},{"collection":\n' * 300}] * 450),
        event_of([{"rules": DECOYS}] * 20),
        event_of([{"text": "x" * 2000}] * 600, {"changes": DECOYS}),
        event_of([{"text": "x" * 2 * BULK_BYTES}]),
    ],
    ids=["empty", "in a text", "in an entity", "in the result", "one change"],
)
def test_an_event_is_the_same_in_steps_whatever_looks_like_a_change(event):
    whole = msgspec.json.encode(event)
    assert event_json.encode_gently(event) == whole
    assert msgspec.json.encode(event_json.decode_event(whole)) == whole


def test_little_of_a_long_event_is_left_for_one_call():
    changes, rest = event_json.first_changes(msgspec.json.encode(event_of([{"text": "x" * 2000}] * 2000)))
    assert len(changes) > 1950 and len(rest) < 100_000


def test_a_checkpoint_tells_the_state_s_weight_and_one_of_0_2_still_opens():
    game = game_named("nimble")
    state = Sim(game, "demo").state
    size = len(msgspec.json.encode(state.rows))
    position = log.Position(state, "head", 10**9)
    fields = {
        "version": game.version,
        "seq": state.seq,
        "time": state.time,
        "head": "head",
        "log_bytes": 10**9,
    }
    released = zlib.compress(msgspec.json.encode(fields | {"rows": state.rows}))

    packed = log.pack(game, position)

    for found in (position, log.unpack(game, packed), log.unpack(game, released)):
        assert (found.state.rows, found.head) == (state.rows, "head")
        assert found.weight == pytest.approx(size, rel=0.05)
    assert [log.unpack(game, damaged) for damaged in (packed[:-20], packed[:-8] + bytes(8), b"")] == [
        None
    ] * 3


async def test_many_objects_are_freed_in_another_thread_and_not_while_someone_has_them():
    freed_in = []

    class Thing:
        def __del__(self):
            freed_in.append(threading.current_thread().name)

    owner, count = threading.Event(), leftovers.MANY + 1
    dropped, shared = ({number: Thing() for number in range(count)} for _ in range(2))
    leftovers.free_gently_after(owner, [shared, dropped])
    del dropped, owner

    await eventually(lambda: len(freed_in) == count)
    assert (set(freed_in), len(shared)) == ({"leftovers"}, count)


async def test_a_long_reply_lets_go_of_each_piece_as_it_leaves_and_of_the_rest_in_a_thread():
    freed_in = []

    class Piece(bytes):
        def __del__(self):
            freed_in.append(threading.current_thread().name)

    reply = long_reply([Piece(BULK_BYTES) for _ in range(10)])
    for _ in range(5):
        await anext(reply.body_iterator)
    assert 3 <= len(freed_in) <= 5
    del reply

    await eventually(lambda: len(freed_in) == 10)
    assert freed_in.count("leftovers") >= 3


FREEING = """
import psutil
from tablehost.tables.leftovers import keep_long_values_off_the_heap
{call}
bytearray(20_000_000)
below, above = bytearray(b"x") * 10_000_000, bytearray(b"y") * 10_000_000
before = psutil.Process().memory_info().rss
del below
print(before - psutil.Process().memory_info().rss > 5_000_000)
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="Other allocators need no such setting.")
def test_a_long_value_is_given_back_by_itself_and_not_later_with_its_neighbours():
    def given_back(call):
        return subprocess.check_output([sys.executable, "-c", FREEING.format(call=call)], text=True).strip()

    assert [given_back(call) for call in ("", "keep_long_values_off_the_heap()")] == ["False", "True"]


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="Other allocators have no such call.")
async def test_the_gaps_in_the_heap_are_given_back():
    values = [b"x" * (50_000 + n % 2) for n in range(4000)]
    del values[::2]
    before = psutil.Process().memory_info().rss
    leftovers.give_memory_back()
    await eventually(lambda: before - psutil.Process().memory_info().rss > 50_000_000)


async def test_young_objects_are_collected_while_old_ones_are_freed():
    class Cycle:
        def __init__(self):
            self.itself = self

    gc.disable()
    try:
        young = weakref.ref(Cycle())
        leftovers.free_gently([[] for _ in range(2 * leftovers.MANY)])
        await eventually(lambda: young() is None)
    finally:
        gc.enable()


@pytest.mark.parametrize("compression", ["deflate", None])
async def test_a_long_import_reaches_sockets_views_replays_and_archives(server, new_party, compression):
    party = await new_party(server, "generic")
    async with greeted(party, party.gm, compression=compression) as socket:
        await party.gm.import_file("vault.zip", VAULT)
        seq = (await party.gm.send("chat.say", {"text": "After"}))["seq"]
        assert pages_in((await next_frame(socket, "update"))["changes"]) == PAGES
        assert (await next_frame(socket, "update"))["seq"] == seq

    assert pages_in((await party.connect(party.gm)).view) == PAGES
    assert pages_in(await party.gm.view()) == pages_in(await party.gm.view(at=seq)) == PAGES
    assert pages_in((await party.gm.get("replay", **{"from": seq - 2}))["frames"][1]["changes"]) == PAGES
    assert (await party.player.view())["notes"] == {}

    archive = await party.gm.export()
    assert party.invites["gm"].encode() not in unzipped(archive)["log.jsonl"]
    copy = await party.host.restore(archive)
    joining = {"invite": copy["invites"]["gm"], "name": "GM"}
    joined = await party.host.json("POST", f"/api/tables/{copy['id']}/join", json=joining)
    async with Member(server.url, joined["token"]) as gm:
        assert pages_in(await gm.view()) == PAGES


async def test_a_long_adventure_takes_its_pictures_along(server, new_party):
    party = await new_party(server, "generic")
    await party.gm.import_file("vault.zip", VAULT)
    picture = (await party.gm.upload_picture(painting(200, 100)))["picture"]
    await party.gm.do("note.save", title="Art", text=token_hex(16), picture=picture)

    adventure = json.loads(await party.gm.export(format="adventure"))

    assert {page["title"]: page["text"] for page in adventure["pages"]}.items() > PAGES.items()
    assert list(adventure["pictures"]) == [picture]


async def test_another_node_follows_a_long_import(start_server, redis_server, new_party):
    first, second = (start_server(redis=redis_server) for _ in range(2))
    party = await new_party(first, "generic")
    there = await party.connect(party.gm, server=second)
    await there.do("note.save", title="Index", text="[[Page 7]]")
    index = next(iter(there.view["notes"]))
    async with Member(second.url, party.gm.token) as gm:
        assert "note" not in json.dumps((await gm.query("note.read", note=index))["body"])

        await party.gm.import_file("vault.zip", VAULT)

        await there.until(lambda view: pages_in(view).items() > PAGES.items())
        seventh = next(id for id, note in there.view["notes"].items() if note["title"] == "Page 7")
        assert seventh in json.dumps(await gm.query("note.read", note=index))

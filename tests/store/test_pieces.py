"""Long values are stored in pieces, which nobody outside the store can tell."""

import sqlite3
from contextlib import closing, suppress
from random import Random
from types import SimpleNamespace

import pytest
from redis.crc import key_slot

from tablehost.store import open_store, sqlite
from tablehost.store.contract import Appended, CannotOpen, Commit, TableRecord, portions
from tablehost.store.pieces import LONGEST_WHOLE, PIECE_BYTES
from tablehost.store.redis import FORMAT, table_key
from tests.support.checks import eventually

LONG = Random(0).randbytes(PIECE_BYTES + 7).hex().encode()
VALUES = [LONG[:size] for size in (LONGEST_WHOLE, LONGEST_WHOLE + 1, PIECE_BYTES, len(LONG))]
VALUES.append(b"\0pieces piece:{t}::0 99999999999999")


def commit(seq, body=b"{}"):
    return Commit(seq, f"c{seq}", body, f"k{seq}")


async def fill(store, table="t"):
    await store.save_table(TableRecord(table, "game", "Name", 1.0))
    await store.load(table, [commit(seq, LONG if seq == 3 else b"{}") for seq in range(1, 161)])
    await store.append(table, "c160", commit(161, LONG))
    await store.save_checkpoint(table, 100, LONG)
    await store.put_blobs(table, {"picture": LONG})


async def test_values_of_any_length_come_back_whole(store, reopen):
    await store.load("t", [commit(seq, value) for seq, value in enumerate(VALUES, 1)])
    for seq, value in enumerate(VALUES, len(VALUES) + 1):
        assert await store.append("t", f"c{seq - 1}", commit(seq, value)) is Appended.OK
        await store.save_checkpoint("t", seq, value)
    await store.put_blobs("t", blobs := {f"b{at}": value for at, value in enumerate(VALUES)})

    store = await reopen()

    assert [found.body for found in await store.read("t", 1, 99)] == VALUES * 2
    assert [await store.checkpoint("t", seq) for seq in sorted(await store.checkpoint_seqs("t"))] == VALUES
    assert await store.blobs([*blobs, "missing"]) == blobs
    assert await store.blob_sizes("t") == {key: len(value) for key, value in blobs.items()}


async def test_a_long_commit_survives_compacting_a_retry_and_a_rival(store):
    await fill(store)
    await store.compact("t", 161)
    assert await store.append("t", "c160", commit(161, LONG)) is Appended.DUPLICATE
    assert await store.append("t", "c160", Commit(161, "rival", LONG, "rival")) is Appended.CONFLICT
    assert [one.seq for one in await store.read("t", 0, 200) if one.body == LONG] == [3, 161]


@pytest.mark.parametrize("second", [LONG, LONG[::-1], b"short"], ids=["same", "other", "short"])
async def test_a_shared_blob_outlives_the_table_that_stored_it_first(store, second):
    await store.put_blobs("first", {"picture": LONG})
    await store.put_blobs("second", {"picture": second})
    await store.purge("first")
    assert await store.blobs(["picture"]) == {"picture": LONG}
    await store.purge("second")
    assert await store.blobs(["picture"]) == {}


def rows_in(folder, query):
    with closing(sqlite3.connect(folder / sqlite.FILENAME)) as db:
        return db.execute(query).fetchall()


async def test_sqlite_holds_no_long_value_and_no_piece_that_nothing_needs(tmp_path):
    def stored():
        return rows_in(tmp_path, "SELECT sum(length(data)) FROM blobs")[0][0] // len(LONG)

    store = await open_store(tmp_path, None)
    await fill(store)
    values = (
        "SELECT data FROM blobs UNION ALL SELECT data FROM checkpoints UNION ALL SELECT body FROM commits"
    )
    assert rows_in(tmp_path, f"SELECT max(length(data)) FROM ({values})") == [(PIECE_BYTES,)]
    await store.append("t", "other", commit(162, LONG))
    await store.save_checkpoint("t", 100, LONG[::-1])
    assert stored() == 4
    await store.drop_checkpoints("t", [100])
    await store.replace_blob("picture", b"elsewhere")
    assert stored() == 2

    await store.purge("t")
    await store.close()

    names = [name for (name,) in rows_in(tmp_path, "SELECT name FROM sqlite_master WHERE type = 'table'")]
    assert [name for name in names if rows_in(tmp_path, f"SELECT * FROM {name}")] == []


async def test_redis_keeps_a_table_s_pieces_in_its_slot_and_purges_them(tmp_path, redis_server):
    store = await open_store(tmp_path, redis_server.url)
    await fill(store)
    slots = {key_slot(key) for key in redis_server.client.keys("*piece*")}
    assert slots == {key_slot(table_key("t", "log").encode()), key_slot(b"picture")}
    await store.purge("t")
    await store.close()
    assert redis_server.client.keys() == [b"th:settings"]


async def test_what_0_2_stored_whole_in_sqlite_is_read_and_purged(tmp_path):
    with closing(sqlite3.connect(tmp_path / sqlite.FILENAME)) as db, db:
        db.executescript(";".join([*sqlite.MIGRATIONS[:2], "PRAGMA user_version = 2"]))
        db.execute("INSERT INTO commits VALUES ('t', 1, 'c1', 'k1', ?)", (LONG,))
        db.execute("INSERT INTO checkpoints VALUES ('t', 1, ?)", (LONG,))
        db.execute("INSERT INTO blobs VALUES ('picture', ?)", (LONG,))
        db.execute("INSERT INTO blob_uses VALUES ('t', 'picture', ?)", (len(LONG),))
    store = await open_store(tmp_path, None)
    found = [(await store.read("t", 1, 1))[0].body, await store.checkpoint("t", 1)]
    assert [*found, *(await store.blobs(["picture"])).values()] == [LONG] * 3
    await store.put_blobs("copy", {"picture": LONG})
    assert rows_in(tmp_path, "SELECT key FROM blobs") == [("picture",)]
    for table in ("t", "copy"):
        await store.purge(table)
    await store.close()
    assert rows_in(tmp_path, "SELECT * FROM blobs") == []
    assert (tmp_path / "before-format-3.sqlite3").exists()


async def test_an_older_redis_opens_and_is_marked_so_that_its_own_release_refuses_it(tmp_path, redis_server):
    client = redis_server.client
    client.hset("th:settings", "format", 1)
    client.xadd(table_key("t", "log"), {"id": "c1", "body": LONG}, "1-0")
    client.set("th:blob:{picture}:data", LONG)
    store = await open_store(tmp_path, redis_server.url)
    assert [(await store.read("t", 1, 1))[0].body, (await store.blobs(["picture"]))["picture"]] == [LONG] * 2
    await store.close()
    assert int(client.hget("th:settings", "format")) == FORMAT > 1


@pytest.mark.parametrize("place", ["redis_server", pytest.param("cluster", marks=pytest.mark.slow)])
async def test_redis_is_not_upgraded_by_a_backup_or_under_an_older_node(tmp_path, request, place):
    url = request.getfixturevalue(place).url
    older, joined = await open_store(tmp_path, url), []
    older.listener = SimpleNamespace(log_grew=joined.append)
    await older.save_table(TableRecord("t", "game", "Name", 1.0))
    await older.setting("format", "1", replace=True)
    await older.watch("t")
    await eventually(lambda: joined)

    guest = await open_store(tmp_path, url, guest=True)
    await guest.put_blobs("t", {"short": b"{}"})
    for attempt in (open_store(tmp_path, url), guest.put_blobs("t", {"picture": LONG})):
        with pytest.raises(CannotOpen, match="Stop every older node"):
            await attempt
    assert (await older.stored_setting("format"), await older.blobs(["picture"])) == ("1", {})

    await older.close()

    async def stored():
        with suppress(CannotOpen):
            await guest.put_blobs("t", {"picture": LONG})
        return await guest.stored_setting("format") == str(FORMAT)

    await eventually(stored)
    await guest.close()


async def test_a_guest_does_not_upgrade_sqlite_under_an_older_server(tmp_path, monkeypatch):
    with monkeypatch.context() as released:
        released.setattr(sqlite, "MIGRATIONS", sqlite.MIGRATIONS[:2])
        older = await open_store(tmp_path, None)
    with pytest.raises(CannotOpen, match="An older Tablehost is running"):
        await open_store(tmp_path, None, guest=True)
    await older.close()


def test_a_portion_is_a_megabyte_or_one_blob():
    blobs = {"a": b"a" * 400_000, "b": b"b" * 400_000, "c": b"c" * 6_000_000, "d": b"d"}
    assert [list(portion) for portion in portions(blobs)] == [["a", "b"], ["c"], ["d"]]

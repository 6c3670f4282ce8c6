"""What every store must do."""

import asyncio

from tablehost.store.contract import Appended, Commit, TableRecord


def commit(seq, **fields):
    return Commit(
        seq, fields.pop("id", f"c{seq}"), f'{{"n":"é{seq}"}}'.encode(), **{"key": f"k{seq}"} | fields
    )


async def begin(store, table="t", **fields):
    await store.save_table(TableRecord(table, "game", "Name", 1.0))
    assert await store.append(table, "", commit(1, **fields)) is Appended.OK


async def log_of(store, table="t"):
    return [found.id for found in await store.read(table, 1, 1000)]


async def test_commits_come_back_in_order_after_reopening(store, reopen):
    await begin(store)
    await store.append("t", "c1", commit(2))
    await store.append("t", "c2", commit(3))
    store = await reopen()
    assert await store.read("t", 2, 1) == [commit(2, key="")]
    assert await store.heads(["t", "missing"]) == ["c3", None]
    assert await store.read("t", 4, 10) == []


async def test_an_append_after_the_wrong_commit_conflicts(store):
    await begin(store)
    assert await store.append("t", "other", commit(2)) is Appended.CONFLICT
    assert await store.receipt("t", "k2") is None
    assert await log_of(store) == ["c1"]


async def test_a_key_is_stored_once_whatever_the_head(store):
    await begin(store)
    assert await store.append("t", "c1", commit(2, key="k1")) is Appended.DUPLICATE
    assert await store.append("t", "", commit(1)) is Appended.DUPLICATE
    assert (await store.receipt("t", "k1"), await log_of(store)) == (1, ["c1"])


async def test_of_racing_appends_exactly_one_wins(store):
    await begin(store)
    racing = [store.append("t", "c1", commit(2, id=f"r{n}", key=f"r{n}")) for n in range(10)]
    outcomes = await asyncio.gather(*racing)
    assert outcomes.count(Appended.OK) == 1
    assert await log_of(store) == ["c1", f"r{outcomes.index(Appended.OK)}"]


async def test_a_duplicate_in_a_batch_leaves_the_other_tables_alone(store):
    tables = [f"t{n}" for n in range(5)]
    for table in tables:
        await begin(store, table)
    batch = [store.append(t, "c1", commit(2, key="k1" if t == "t3" else "k2")) for t in tables]
    assert [outcome.name for outcome in await asyncio.gather(*batch)] == ["OK", "OK", "OK", "DUPLICATE", "OK"]
    assert await store.heads(tables) == ["c2", "c2", "c2", "c1", "c2"]


async def test_a_bulk_load_equals_appends(store):
    await store.load("t", [commit(seq) for seq in range(1, 301)])
    await store.load("t", [commit(301, wake=5.0, shelved=[(2, b"card")])])
    await store.save_table(TableRecord("t", "game", "Name", 1.0))
    assert await store.append("t", "c301", commit(302)) is Appended.OK
    assert (await store.receipt("t", "k200"), await store.due(5)) == (200, ["t"])
    assert await store.shelf("t", 9, 9) == [(301, b"card")]


async def test_the_newest_checkpoint_at_or_before_a_seq_is_found(store):
    for seq in (500, 1000):
        await store.save_checkpoint("t", seq, b"\xff%d" % seq)
    found = [await store.checkpoint("t", seq) for seq in (499, 500, 999, 2**53)]
    assert found == [None, b"\xff500", b"\xff500", b"\xff1000"]


async def test_the_shelf_pages_newest_first_and_never_splits_a_seq(store):
    await begin(store, shelved=[(3, b"a"), (5, b"b"), (5, b"c"), (8, b"d")])
    page = await store.shelf("t", 9, 2)
    assert (page[0], sorted(page[1:])) == ((1, b"d"), [(1, b"b"), (1, b"c")])
    assert await store.shelf("t", 5, 2) == [(1, b"a")]
    assert await store.shelf("t", 3, 2) == []


async def test_deadlines_are_kept_until_changed(store):
    await begin(store, wake=100.5)
    await store.append("t", "c1", commit(2))
    assert (await store.due(100), await store.due(100.5)) == ([], ["t"])
    await store.append("t", "c2", commit(3, wake=0))
    assert await store.due(1e12) == []


async def test_a_deleted_table_has_no_head_and_never_wakes(store):
    await begin(store, wake=1.0)
    await store.save_table(deleted := TableRecord("t", "game", "Name", 1.0, 2.0))
    assert (await store.heads(["t"]), await store.due(9), await store.tables()) == ([None], [], [deleted])
    await store.save_table(TableRecord("t", "game", "Name", 1.0))
    assert (await store.heads(["t"]), await store.due(9)) == (["c1"], ["t"])


async def test_purging_erases_a_table_but_not_the_blobs_it_shares(store):
    await begin(store, wake=1.0, shelved=[(1, b"card")])
    await store.save_checkpoint("t", 1, b"state")
    await store.put_blobs("t", {"own": b"\0\xff", "shared": b"first"})
    await store.put_blobs("other", {"shared": b"later"})
    assert await store.blob_sizes("t") == {"own": 2, "shared": 5}
    await store.purge("t")
    assert await store.blobs(["own", "shared"]) == {"shared": b"first"}
    assert (await store.table("t"), await store.checkpoint("t", 9), await store.receipt("t", "k1")) == (
        None,
    ) * 3
    assert (await log_of(store), await store.shelf("t", 9, 9), await store.due(9)) == ([], [], [])


async def test_a_setting_keeps_its_first_value_until_replaced(store):
    assert [await store.setting("key", value) for value in "ab"] == ["a", "a"]
    assert await store.setting("key", "c", replace=True) == "c"


async def test_checkpoints_can_be_dropped(store):
    for seq in (500, 1000, 1500):
        await store.save_checkpoint("t", seq, b"%d" % seq)
    await store.drop_checkpoints("t", [1000])
    assert sorted(await store.checkpoint_seqs("t")) == [500, 1500]
    assert await store.checkpoint("t", 1499) == b"500"


async def test_a_compacted_log_reads_the_same(store, reopen):
    commits = [commit(seq) for seq in range(1, 1201)]
    await store.load("t", commits[:520])
    await store.load("t", commits[520:])
    await asyncio.gather(store.compact("t", 600), store.compact("t", 5000))
    store = await reopen()
    assert await store.read("t", 490, 600) == [commit(seq, key="") for seq in range(490, 1090)]
    assert await store.append("t", "c1200", commit(1201, key="k7")) is Appended.DUPLICATE
    await store.purge("t")
    assert await log_of(store) == []

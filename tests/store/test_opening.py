"""What only one of the stores does."""

import logging
import sqlite3
from contextlib import closing

import pytest
import redis

from tablehost.store import cluster, open_store, sqlite
from tablehost.store.contract import Appended, CannotOpen, Commit
from tests.support.server import Redis, free_port


async def test_one_process_owns_a_data_folder(tmp_path):
    store = await open_store(tmp_path, None)
    with pytest.raises(CannotOpen, match="Another Tablehost is using"):
        await open_store(tmp_path, None)
    await store.close()


async def test_a_migration_backs_up_first_and_the_older_program_refuses_the_result(tmp_path, monkeypatch):
    store = await open_store(tmp_path, None)
    await store.setting("name", "old")
    await store.close()
    with monkeypatch.context() as newer:
        newer.setattr(sqlite, "MIGRATIONS", [*sqlite.MIGRATIONS, "UPDATE settings SET value = 'new'"])
        store = await open_store(tmp_path, None)
        assert await store.setting("name", "") == "new"
        await store.close()
    (backup,) = tmp_path.glob("before-format-*")
    with closing(sqlite3.connect(backup)) as db:
        assert db.execute("SELECT value FROM settings").fetchall() == [("old",)]
    with pytest.raises(CannotOpen, match="A newer Tablehost"):
        await open_store(tmp_path, None)


async def test_a_damaged_file_is_named(tmp_path):
    (tmp_path / sqlite.FILENAME).write_bytes(b"not a database" * 100)
    with pytest.raises(CannotOpen, match="not a database"):
        await open_store(tmp_path, None)


async def test_newer_data_in_redis_is_refused(tmp_path, redis_server):
    redis_server.client.hset("th:settings", "format", 99)
    with pytest.raises(CannotOpen, match="A newer Tablehost"):
        await open_store(tmp_path, redis_server.url)


async def test_an_absent_redis_is_named_without_its_password(tmp_path):
    with pytest.raises(CannotOpen, match="Cannot use the Redis") as caught:
        await open_store(tmp_path, f"redis://:hunter2@127.0.0.1:{free_port()}")
    assert "hunter2" not in str(caught.value)


async def test_the_append_script_is_loaded_again_when_redis_forgets_it(tmp_path, redis_server):
    store = await open_store(tmp_path, redis_server.url)
    await store.append("t", "", Commit(1, "a", b"{}", "k1"))
    redis_server.client.script_flush()
    assert await store.append("t", "a", Commit(2, "b", b"{}", "k2")) is Appended.OK
    await store.close()


@pytest.mark.parametrize(
    ("args", "warned"),
    [
        ((), []),
        (("--appendonly", "no"), ["appendonly off"]),
        (("--appendfsync", "everysec", "--maxmemory-policy", "allkeys-lru"), ["appendfsync always", "evict"]),
    ],
)
async def test_a_redis_that_can_lose_data_is_warned_about(tmp_path, args, warned):
    with Redis(tmp_path, args) as redis:
        store = await open_store(tmp_path, redis.url)
        warnings = await store.warnings()
        await store.close()
    assert all(words in warning for words, warning in zip(warned, warnings, strict=True))


async def test_compacting_makes_room_for_later_commits(tmp_path):
    async def size_after(first):
        store = await open_store(tmp_path, None)
        commits = [Commit(n, str(n), b"x" * 900, str(n)) for n in range(first, first + 2000)]
        for unpacked in (commits[:1], commits[1:]):
            await store.load("t", unpacked)
        await store.compact("t", first + 2000)
        await store.close()
        return (tmp_path / sqlite.FILENAME).stat().st_size

    size = await size_after(1)
    assert await size_after(2001) < 1.3 * size


def test_a_cluster_s_outage_is_logged_as_a_warning_and_any_other_failure_as_an_error(caplog):
    logger = logging.getLogger(cluster.RedisCluster.__module__)
    for cause in (redis.ConnectionError(), KeyError()):
        logger.error("shard subscription reconciliation failed", exc_info=cause)
    assert [(one.levelname, bool(one.exc_info)) for one in caplog.records] == [
        ("WARNING", False),
        ("ERROR", True),
    ]

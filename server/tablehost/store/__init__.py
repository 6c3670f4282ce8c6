"""Where tables are kept: one contract, on SQLite or Redis."""

from pathlib import Path

from tablehost.store.contract import Store
from tablehost.store.redis import RedisStore
from tablehost.store.sqlite import SqliteStore


async def open_store(data: Path, redis_url: str | None) -> Store:
    store = RedisStore(redis_url) if redis_url else SqliteStore(data)
    try:
        await store.open()
    except BaseException:
        await store.close()
        raise
    return store

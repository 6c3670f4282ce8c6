"""Where tables are kept: one contract, on SQLite, Redis or a Redis Cluster, with or without a bucket."""

from pathlib import Path
from typing import cast

from tablehost.store.contract import BUCKET_SETTING, CannotOpen, Store
from tablehost.store.redis import RedisStore, is_cluster
from tablehost.store.sqlite import SqliteStore


async def open_store(
    data: Path, redis_url: str | None, bucket: str | None = None, *, guest: bool = False
) -> Store:
    """With `guest`, it opens beside a running server."""
    store: Store
    if redis_url and await is_cluster(redis_url):
        from tablehost.store.cluster import ClusterStore

        store = ClusterStore(redis_url, guest=guest)
    else:
        store = RedisStore(redis_url, guest=guest) if redis_url else SqliteStore(data, guest=guest)
    try:
        await store.open()
        if bucket:
            from tablehost.store.bucket import Bucketed

            return cast(Store, Bucketed(store, bucket))
        if used := await store.stored_setting(BUCKET_SETTING):
            raise CannotOpen(f"These tables keep their pictures in {used}. Set TABLEHOST_BUCKET.")
    except BaseException:
        await store.close()
        raise
    return store

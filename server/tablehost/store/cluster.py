"""The store on a Redis Cluster. A table's keys share a slot, so one script still appends to it."""

import logging
import time
from collections.abc import Sequence
from typing import Any

from redis.asyncio.cluster import RedisCluster
from redis.asyncio.retry import Retry
from redis.backoff import ConstantBackoff
from redis.exceptions import ConnectionError as NoConnection
from redis.exceptions import SlotNotCoveredError
from redis.exceptions import TimeoutError as NoAnswer

from tablehost.store.batch import Append
from tablehost.store.contract import Appended, Commit
from tablehost.store.redis import TIMEOUT, TIMERS, RedisStore, table_key
from tablehost.store.redis_news import ShardedNews

_TOUCHED = ("wake", "table", "log", "receipts", "shelf")
STALE_SECONDS = 60


def _outage_as_warning(record: logging.LogRecord) -> bool:
    """While a master is down, redis-py logs an error for each try to subscribe again. It goes on trying."""
    if record.exc_info and isinstance(
        record.exc_info[1], NoConnection | NoAnswer | SlotNotCoveredError | OSError
    ):
        record.levelno, record.levelname, record.exc_info = logging.WARNING, "WARNING", None
    return True


logging.getLogger(RedisCluster.__module__).addFilter(_outage_as_warning)


class ClusterStore(RedisStore):
    """No script can reach both a table and the index of deadlines.

    So a table keeps its own deadline, and the index holds hints, each written before the commit that it is
    about. A hint may be wrong, but none is missing.
    """

    _News = ShardedNews

    def _connect(self, url: str) -> Any:
        return RedisCluster.from_url(
            url,
            max_connections=1000,
            socket_timeout=TIMEOUT,
            socket_connect_timeout=TIMEOUT,
            retry=Retry(ConstantBackoff(0.1), 3),
            require_full_coverage=False,
            protocol=2,
        )

    async def _append(self, table: str, after: str, commit: Commit) -> Appended:
        """One at a time, so that a master that is down holds up only its own tables."""
        return (await self._append_all([(table, after, commit)]))[0]

    async def _append_all(self, batch: list[Append]) -> list[Appended]:
        if not batch:
            return []
        table = batch[0][0]
        if hints := {f"{table} {commit.wake!r}": commit.wake for _, _, commit in batch if commit.wake}:
            await self._ask(self._redis.zadd(TIMERS, hints))
        return await self._run_script([table_key(table, part) for part in _TOUCHED], batch)

    async def _waking(self, now: float) -> Sequence[str]:
        due: dict[str, None] = {}
        stale = []
        for hint in await self._ask(self._redis.zrangebyscore(TIMERS, 0, now)):
            table, hinted = hint.decode().split()
            wake = await self._ask(self._redis.zscore(table_key(table, "wake"), table))
            if wake and wake <= now:
                due[table] = None
            if wake != float(hinted) < time.time() - STALE_SECONDS:
                stale.append(hint)
        if stale:
            await self._ask(self._redis.zrem(TIMERS, *stale))
        return list(due)

    async def tell(self, table: str, note: bytes) -> None:
        await self._ask(self._redis.spublish(table_key(table, "news"), self._node + note))

"""A pub/sub subscription that comes back after any failure. redis-py's own often has not."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from redis.exceptions import RedisClusterException, RedisError

from tablehost.store.cancelling import cancel_all

FAILURES = (RedisError, RedisClusterException, OSError)
QUIET_SECONDS = 30
SHARD_POLL_SECONDS = 0.03
FIRST_PAUSE, LONGEST_PAUSE = 0.05, 2.0


class News:
    """Calls `deliver` with each message, and with an empty one whenever a channel is (re)joined."""

    def __init__(self, redis: Any, deliver: Callable[[str, bytes], None]) -> None:
        self._redis = redis
        self._deliver = deliver
        self._channels: set[str] = set()
        self._pubsub: Any = None
        self._task: asyncio.Task[None] | None = None
        self._pause = FIRST_PAUSE

    async def follow(self, channel: str) -> None:
        self._channels.add(channel)
        self._task = self._task or asyncio.create_task(self._run())
        if self._pubsub:
            with suppress(*FAILURES):  # The loop notices too, and subscribes afresh.
                await self._join(self._pubsub, channel)

    async def unfollow(self, channel: str) -> None:
        self._channels.discard(channel)
        if self._pubsub:
            with suppress(*FAILURES):
                await self._leave(self._pubsub, channel)

    async def close(self) -> None:
        if self._task:
            await cancel_all([self._task])

    async def followed(self, pattern: str) -> list[bytes]:
        """The channels that any node follows."""
        return list(await self._redis.pubsub_channels(pattern))

    async def _run(self) -> None:
        while True:
            pubsub = self._redis.pubsub()
            try:
                # This channel is never left, which keeps the connection in subscriber mode.
                await self._join(pubsub, "th:idle")
                self._pubsub = pubsub
                await self._join(pubsub, "th:idle", *self._channels)
                await self._listen(pubsub)
            except (*FAILURES, RuntimeError):
                pass
            finally:
                self._pubsub = None
                with suppress(*FAILURES):
                    await pubsub.aclose()
            await asyncio.sleep(self._pause)
            self._pause = min(self._pause * 2, LONGEST_PAUSE)

    async def _join(self, pubsub: Any, *channels: str) -> None:
        await pubsub.subscribe(*channels)

    async def _leave(self, pubsub: Any, channel: str) -> None:
        await pubsub.unsubscribe(channel)

    async def _listen(self, pubsub: Any) -> None:
        """Returns when a ping goes unanswered."""
        pinged = False
        while (message := await pubsub.get_message(timeout=QUIET_SECONDS)) or not pinged:
            pinged = message is None
            if message is None:
                await pubsub.ping()
            else:
                self._heard(message)

    def _heard(self, message: dict[str, Any]) -> None:
        self._pause = FIRST_PAUSE
        said, joined = (
            message["type"] in ("message", "smessage"),
            message["type"] in ("subscribe", "ssubscribe"),
        )
        if (said or joined) and (name := message["channel"].decode()) in self._channels:
            self._deliver(name, message["data"] if said else b"")


class ShardedNews(News):
    """On a cluster, a table's news stays on its own master. redis-py follows it when it moves."""

    async def followed(self, pattern: str) -> list[bytes]:
        return list(await self._redis.pubsub_shardchannels(pattern, target_nodes=self._redis.ALL_NODES))

    async def _join(self, pubsub: Any, *channels: str) -> None:
        await self._redis.initialize()
        await pubsub.ssubscribe(*channels)

    async def _leave(self, pubsub: Any, channel: str) -> None:
        await pubsub.sunsubscribe(channel)

    async def _listen(self, pubsub: Any) -> None:
        while True:
            # It listens to one master after the other, so a long wait would delay the rest.
            if message := await pubsub.get_sharded_message(timeout=SHARD_POLL_SECONDS):
                self._heard(message)

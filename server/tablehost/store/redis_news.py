"""A pub/sub subscription that comes back after any failure. redis-py's own often has not."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from redis.exceptions import RedisError

from tablehost.store.cancelling import cancel_all

QUIET_SECONDS = 5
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
            with suppress(RedisError, OSError):  # The loop notices too, and subscribes afresh.
                await self._pubsub.subscribe(channel)

    async def unfollow(self, channel: str) -> None:
        self._channels.discard(channel)
        if self._pubsub:
            with suppress(RedisError, OSError):
                await self._pubsub.unsubscribe(channel)

    async def close(self) -> None:
        if self._task:
            await cancel_all([self._task])

    async def _run(self) -> None:
        while True:
            pubsub = self._redis.pubsub()
            try:
                # This channel is never left, which keeps the connection in subscriber mode.
                await pubsub.subscribe("th:idle")
                self._pubsub = pubsub
                await pubsub.subscribe("th:idle", *self._channels)
                await self._listen(pubsub)
            except (RedisError, OSError, RuntimeError):
                pass
            finally:
                self._pubsub = None
                with suppress(RedisError, OSError):
                    await pubsub.aclose()
            await asyncio.sleep(self._pause)
            self._pause = min(self._pause * 2, LONGEST_PAUSE)

    async def _listen(self, pubsub: Any) -> None:
        """Returns when a ping goes unanswered."""
        pinged = False
        while (message := await pubsub.get_message(timeout=QUIET_SECONDS)) or not pinged:
            pinged = message is None
            if message is None:
                await pubsub.ping()
                continue
            self._pause = FIRST_PAUSE
            if (
                message["type"] in ("message", "subscribe")
                and (name := message["channel"].decode()) in self._channels
            ):
                self._deliver(name, message["data"] if message["type"] == "message" else b"")

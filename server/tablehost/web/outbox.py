"""A socket's bounded queue. Sending never waits, so one slow client holds nobody up."""

import asyncio
from collections import deque
from collections.abc import Coroutine, Generator
from contextlib import suppress
from typing import Any

from starlette.types import Message, Send

from tablehost_protocol import CloseCode

_GONE = (OSError, RuntimeError)


class Outbox:
    def __init__(self, send: Send, max_bytes: int) -> None:
        self._send = send
        self._max_bytes = max_bytes
        self._queue: deque[Message] = deque()
        self._queued_bytes = 0
        self._writer: asyncio.Task[None] | None = None
        self.closed = False

    def send(self, frame: str) -> None:
        if self.closed:
            return
        if self._writer is not None:
            if self._queued_bytes > self._max_bytes:
                self._queue.clear()
                self.close(CloseCode.TOO_SLOW)
                return
            self._queued_bytes += len(frame)
        self._put({"type": "websocket.send", "text": frame})

    def close(self, code: CloseCode) -> None:
        if not self.closed:
            self.closed = True
            self._put({"type": "websocket.close", "code": int(code)})

    async def finish(self) -> None:
        """Give what is queued a moment to leave."""
        self.closed = True
        if self._writer:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._writer, 1)

    def _put(self, message: Message) -> None:
        if self._writer is not None:
            self._queue.append(message)
            return
        # Nearly every send ends without waiting, and waking a task for each would double the cost of a
        # fan-out. So it is started right here, and gets a task only if the client has fallen behind.
        sending: Any = self._send(message)
        try:
            blocked_on = sending.send(None)
        except StopIteration:
            return
        except _GONE:
            self.closed = True
            return
        self._writer = asyncio.create_task(self._drain(_Started(sending, blocked_on)))

    async def _drain(self, started: "_Started") -> None:
        try:
            await started
            while self._queue:
                message = self._queue.popleft()
                self._queued_bytes -= len(message.get("text", ""))
                await self._send(message)
        except _GONE:
            self.closed = True
        finally:
            self._writer = None


class _Started:
    """Lets a task take over a coroutine that was run up to its first wait."""

    def __init__(self, coroutine: Coroutine[Any, Any, None], blocked_on: object) -> None:
        self._coroutine = coroutine
        self._blocked_on = blocked_on

    def __await__(self) -> Generator[Any, None, None]:
        try:
            while True:
                yield self._blocked_on
                self._blocked_on = self._coroutine.send(None)
        except StopIteration:
            return
        finally:
            self._coroutine.close()

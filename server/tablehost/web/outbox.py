"""A socket's bounded queue. Sending never waits, so one slow client holds nobody up."""

import asyncio
from collections import deque
from contextlib import suppress
from weakref import WeakKeyDictionary

from starlette.types import Send

from tablehost.tables.frames import Frame
from tablehost.web.wire import SendLong, WriteNow
from tablehost_protocol import CloseCode

_FILLED = WeakKeyDictionary[asyncio.AbstractEventLoop, list["Outbox"]]()
"""A command fills the outboxes of a whole table, and one callback empties them all."""


class Outbox:
    """Frames of one turn of the event loop leave in one write. Only a reader who is behind gets a task."""

    def __init__(
        self, send: Send, write_now: WriteNow, max_bytes: int, send_long: SendLong | None = None
    ) -> None:
        self._send = send
        self._send_long = send_long
        self._write_now = write_now
        self._max_bytes = max_bytes
        self._loop = asyncio.get_running_loop()
        self._filled = _FILLED.setdefault(self._loop, [])
        self._queue: deque[Frame] = deque()
        self._queued_bytes = 0
        self._close_code: CloseCode | None = None
        self._writer: asyncio.Task[None] | None = None
        self.closed = False

    def send(self, frame: Frame) -> None:
        if self.closed:
            return
        if self._writer is None:
            if not self._queue:
                if not self._filled:
                    self._loop.call_soon(self._flush_all)
                self._filled.append(self)
        elif self._queued_bytes > self._max_bytes:
            self._queue.clear()
            self.close(CloseCode.TOO_SLOW)
            return
        self._queue.append(frame)
        self._queued_bytes += len(frame)

    def send_long(self, frame: bytes) -> None:
        """A text frame of any length that is encoded already."""
        self.send(frame if self._send_long else frame.decode())

    def close(self, code: CloseCode) -> None:
        if not self.closed:
            self.closed, self._close_code = True, code
            self._writer = self._writer or self._loop.create_task(self._drain())

    async def finish(self) -> None:
        """Give what is queued a moment to leave."""
        self.closed = True
        self._flush()
        if self._writer:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._writer, 1)

    def _flush_all(self) -> None:
        filled = self._filled.copy()
        self._filled.clear()
        for outbox in filled:
            outbox._flush()

    def _flush(self) -> None:
        if self._writer or not self._queue:
            return
        if self._write_now(self._queue):
            self._queue.clear()
            self._queued_bytes = 0
        else:
            self._writer = self._loop.create_task(self._drain())

    async def _drain(self) -> None:
        try:
            while self._queue:
                frame = self._queue.popleft()
                self._queued_bytes -= len(frame)
                if self._send_long and isinstance(frame, bytes):
                    await self._send_long(frame)
                else:
                    await self._send({"type": "websocket.send", "text": frame})
            if self._close_code:
                await self._send({"type": "websocket.close", "code": int(self._close_code)})
        except (OSError, RuntimeError):  # The socket is gone.
            self.closed = True
            self._queue.clear()
        finally:
            self._writer = None

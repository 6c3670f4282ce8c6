"""A live connection that keeps a view current, reconnects, and resends what was not answered."""

import asyncio
import random
from collections.abc import Callable
from contextlib import suppress
from secrets import token_hex
from typing import Self

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from tablehost_protocol import PROTOCOL, CloseCode, Json, Message, Rejected, View, apply_changes
from tablehost_protocol.errors import RETRYABLE

RETRY_SECONDS = 0.25


class Connection:
    def __init__(self, url: str, table: str, token: str, hooks: tuple[str, ...] = ()) -> None:
        self.url = url
        """Read at every reconnect, so it can be pointed at another node."""
        self.view: View = {}
        self.you: Json = {}
        self.seq = 0
        self.hooks: asyncio.Queue[Json] = asyncio.Queue()
        self.on_frame: Callable[[Json], None] | None = None
        self._table = table
        self._hello = {"type": "hello", "protocol": PROTOCOL, "token": token, "hooks": hooks}
        self._socket: ClientConnection | None = None
        self._unanswered: dict[str, tuple[Json, asyncio.Future[Json]]] = {}
        self._changed = asyncio.Event()
        self._ended: Rejected | None = None
        self._task: asyncio.Task[None]

    async def __aenter__(self) -> Self:
        self._task = asyncio.create_task(self._run())
        try:
            await self.until(lambda view: bool(self.you))
        except BaseException:
            await self.close()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        while self._task.cancel():  # A library's time-out can swallow one request.
            await asyncio.wait([self._task], timeout=0.05)
        self._end(Rejected("closed", "The connection was closed."))

    async def send(self, name: str, args: Json | None = None, *, id: str = "") -> Json:
        """Run a command and return its whole ack. It waits out lost connections and a store that is down."""
        id = id or token_hex(8)
        command = {"type": "command", "id": id, "name": name, "args": args or {}}
        while not self._ended:
            answer: asyncio.Future[Json] = asyncio.get_running_loop().create_future()
            self._unanswered[id] = (command, answer)
            try:
                await self.write(command)
                frame = await answer
            finally:
                self._unanswered.pop(id, None)
            if frame["type"] == "ack":
                return frame
            if frame["code"] not in RETRYABLE:
                raise refusal_in(frame)
            await asyncio.sleep(RETRY_SECONDS)
        raise self._ended

    async def do(self, command: str, /, **args: object) -> Json:
        """Run a command and return its result."""
        return dict((await self.send(command, args))["result"])

    async def until(self, holds: Callable[[View], object], timeout: float | None = 30) -> None:
        async with asyncio.timeout(timeout):
            while not holds(self.view):
                if self._ended:
                    raise self._ended
                self._changed.clear()
                await self._changed.wait()

    async def write(self, frame: Json) -> None:
        """Send any frame, if there is a connection."""
        if self._socket:
            with suppress(WebSocketException):
                await self._socket.send(msgspec.json.encode(frame), text=True)

    def drop(self) -> None:
        """Break the link as a bad network would. It comes back by itself."""
        if self._socket:
            self._socket.transport.abort()

    async def stall(self, seconds: float) -> None:
        """Stop reading for a while, as a sleeping phone would."""
        if socket := self._socket:
            socket.transport.pause_reading()
            try:
                await asyncio.sleep(seconds)
            finally:
                if not socket.transport.is_closing():
                    socket.transport.resume_reading()

    async def _run(self) -> None:
        failures = 0
        while True:
            address = f"ws{self.url.removeprefix('http')}/ws/tables/{self._table}"
            socket, last = None, None
            with suppress(OSError, EOFError, WebSocketException):
                async with connect(address, max_size=None, compression=None, close_timeout=1) as socket:
                    await socket.send(msgspec.json.encode(self._hello), text=True)
                    async for data in socket:
                        frame = msgspec.json.decode(data)
                        last = frame if frame["type"] == "rejected" and frame["id"] is None else None
                        self._receive(frame)
                        if frame["type"] == "snapshot" and self._socket is None:
                            self._socket, failures = socket, 0
                            # Under the same id a command gets its first answer, so no die is rolled twice.
                            for command, _ in list(self._unanswered.values()):
                                await self.write(command)
            self._socket = None
            if socket and CloseCode.is_final(socket.close_code):
                self._end(refusal_in(last) if last else _farewell(socket.close_code))
                return
            failures += 1
            await asyncio.sleep(min(0.05 * 2 ** min(failures, 6), 2) * random.uniform(0.5, 1))

    def _receive(self, frame: Json) -> None:
        match frame["type"]:
            case "snapshot":
                self.view = {name: dict(entities) for name, entities in frame["view"].items()}
                self.you, self.seq = frame["you"], frame["seq"]
            case "update":
                apply_changes(self.view, frame["changes"])
                self.seq = frame["seq"]
            case "hook":
                self.hooks.put_nowait(frame)
            case "ack" | "rejected" if frame["id"] in self._unanswered:
                _, answer = self._unanswered.pop(frame["id"])
                if not answer.done():  # Its sender may just have been cancelled.
                    answer.set_result(frame)
        if self.on_frame:
            self.on_frame(frame)
        self._changed.set()

    def _end(self, reason: Rejected) -> None:
        self._ended = self._ended or reason
        for _, answer in self._unanswered.values():
            if not answer.done():
                answer.set_exception(self._ended)
        self._changed.set()


def _farewell(code: int | None) -> Rejected:
    if code == CloseCode.GONE:
        return Rejected("not_found", "The table was deleted.")
    return Rejected("unauthorized", "You are no longer at this table.")


def refusal_in(frame: Json) -> Rejected:
    """The refusal that a frame or an HTTP answer holds. An older server sends no `words`."""
    words = msgspec.convert(frame["words"], Message) if frame.get("words") else frame["message"]
    refusal = Rejected(frame["code"], words)
    refusal.message, refusal.values = frame["message"], frame.get("values", {})
    refusal.args = (refusal.message,)
    return refusal

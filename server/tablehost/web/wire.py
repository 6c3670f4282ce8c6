"""uvicorn's protocols, extended: several frames in one write, and an end to silent connections."""

import asyncio
import struct
from collections.abc import Awaitable, Callable, Collection
from functools import lru_cache

from starlette.types import Message, Scope, Send
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory
from websockets.frames import Frame, Opcode
from websockets.protocol import State

WriteNow = Callable[[Collection[str | bytes]], bool]
SendLong = Callable[[bytes], Awaitable[None]]
LONG = 8192
"""Only longer frames are compressed, so that a usual update has the same bytes for every reader."""
FRAGMENT = 1_000_000
_EXTENSION = "tablehost.write_now"
# Without a context between frames, a socket holds no compressor.
_DEFLATE = ServerPerMessageDeflateFactory(
    server_no_context_takeover=True, client_no_context_takeover=True, compress_settings={"level": 3}
)


class Wire(WebSocketsSansIOProtocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.conn.available_extensions = [_DEFLATE]
        super().connection_made(transport)

    async def run_asgi(self) -> None:
        self.scope["extensions"][_EXTENSION] = {
            "write": self._write_now,
            "send": self._send,
            "long": self._send_long,
        }
        try:
            await super().run_asgi()
        finally:
            del self.scope["extensions"][_EXTENSION]

    def connection_lost(self, exc: Exception | None) -> None:
        """The parser and the scope are cycles, which would keep a closed socket until a full collection."""
        super().connection_lost(exc)
        self.conn.parser.close()

    def send_receive_event_to_app(self) -> None:
        """uvicorn stops reading after every message, at two system calls. Only a backlog calls for that."""
        if self.read_paused or not self.queue.empty():
            super().send_receive_event_to_app()
            return
        self.read_paused = True
        super().send_receive_event_to_app()
        self.read_paused = False

    def _write_now(self, texts: Collection[str | bytes]) -> bool:
        if self.close_sent or self.transport.is_closing() or not self.writable.is_set():
            return False
        for text in texts:
            if len(text) >= LONG:
                return False
        self.transport.write(b"".join(map(_framed, texts)))
        return True

    async def _send(self, message: Message) -> None:
        if text := message.get("text"):
            await self._send_long(text.encode())
        else:
            await self.send(message)  # type: ignore[arg-type]

    async def _send_long(self, text: bytes) -> None:
        """A long one is compressed in a thread: a large table's snapshot takes a third of a second."""
        if len(text) < LONG:
            await self.send({"type": "websocket.send", "text": text.decode()})
            return
        for start in range(0, len(text), FRAGMENT):
            end = start + FRAGMENT
            fragment = Frame(Opcode.CONT if start else Opcode.TEXT, text[start:end], end >= len(text))
            data = await asyncio.to_thread(fragment.serialize, mask=False, extensions=self.conn.extensions)
            await self.writable.wait()
            if self.conn.state is not State.OPEN or self.transport.is_closing():
                raise ConnectionError
            self.transport.write(data)


def write_now(scope: Scope) -> WriteNow:
    """Writes frames, or returns False: one is long, the reader is behind or gone, or it is no `Wire`."""
    write: WriteNow = scope.get("extensions", {}).get(_EXTENSION, {}).get("write", lambda texts: False)
    return write


def sender(scope: Scope, plain: Send) -> Send:
    extension: dict[str, Send] = scope.get("extensions", {}).get(_EXTENSION, {})
    return extension.get("send", plain)


def long_sender(scope: Scope) -> SendLong | None:
    """Sends a text frame that is encoded already."""
    extension: dict[str, SendLong] = scope.get("extensions", {}).get(_EXTENSION, {})
    return extension.get("long")


@lru_cache(maxsize=8)
def _framed(text: str | bytes) -> bytes:
    """A whole text frame of under 64 KB (RFC 6455, 5.2)."""
    size = len(data := text.encode() if isinstance(text, str) else text)
    return (bytes((0x81, size)) if size < 126 else struct.pack("!BBH", 0x81, 126, size)) + data


class PatientHttp(HttpToolsProtocol):
    """uvicorn times the pause between requests. This also times the wait for a request's headers."""

    _patience: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._wait(True)

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._wait(True)

    def on_headers_complete(self) -> None:
        self._wait(False)
        super().on_headers_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._wait(False)
        super().connection_lost(exc)

    def _wait(self, waiting: bool) -> None:
        if self._patience:
            self._patience.cancel()
        self._patience = (
            self.loop.call_later(self.timeout_keep_alive, self.transport.close) if waiting else None
        )

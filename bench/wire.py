"""A socket client that only counts. A full one costs more than the server, and would be what is measured."""

import asyncio
import time
from base64 import b64encode
from dataclasses import dataclass, field
from secrets import token_bytes
from typing import cast

import msgspec

from tablehost_protocol import Json

UPDATE = b'{"type":"update","seq":'
TEXT, PING, PONG = 0x1, 0x9, 0xA


@dataclass
class Arrivals:
    """The updates that one table's sockets have received."""

    last: dict[int, float] = field(default_factory=dict)
    """When each `seq` reached its last viewer."""
    frames: int = 0
    bytes: int = 0


class Wire(asyncio.Protocol):
    def __init__(self, arrivals: Arrivals) -> None:
        self.echoes = False
        """On the relay, a sender's answer is its own message."""
        self._arrivals = arrivals
        self._buffer = bytearray()
        self._open = False
        self._answer: asyncio.Future[bytes] = asyncio.get_running_loop().create_future()
        self._transport: asyncio.Transport

    @classmethod
    async def connect(cls, port: int, table: str, arrivals: Arrivals) -> "Wire":
        loop = asyncio.get_running_loop()
        transport, wire = await loop.create_connection(lambda: cls(arrivals), "127.0.0.1", port)
        transport.write(
            f"GET /ws/tables/{table} HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\n"
            f"Connection: Upgrade\r\nSec-WebSocket-Key: {b64encode(token_bytes(16)).decode()}\r\n"
            "Sec-WebSocket-Version: 13\r\n\r\n".encode()
        )
        await wire._answer
        return wire

    async def ask(self, frame: Json) -> bytes:
        """Send a frame, and wait for the snapshot, ack or refusal."""
        self._answer = asyncio.get_running_loop().create_future()
        self._write(TEXT, msgspec.json.encode(frame))
        return await self._answer

    def close(self) -> None:
        self._transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def connection_lost(self, error: Exception | None) -> None:
        if not self._answer.done():
            self._answer.set_exception(ConnectionError("The server closed a socket."))

    def data_received(self, data: bytes) -> None:
        buffer = self._buffer
        buffer += data
        if not self._open:
            if (end := buffer.find(b"\r\n\r\n")) < 0:
                return
            del buffer[: end + 4]
            self._open = True
            self._answer.set_result(b"")
        while len(buffer) >= 2:
            start = {126: 4, 127: 10}.get(buffer[1], 2)
            end = start + (buffer[1] if start == 2 else int.from_bytes(buffer[2:start]))
            if len(buffer) < end:
                return
            self._received(buffer[0] & 0xF, bytes(buffer[start:end]))
            del buffer[:end]

    def _received(self, opcode: int, payload: bytes) -> None:
        answers = self.echoes
        if opcode == PING:
            self._write(PONG, payload)
            return
        if payload.startswith(UPDATE):
            arrivals = self._arrivals
            arrivals.last[int(payload[len(UPDATE) : payload.index(b",", len(UPDATE))])] = time.perf_counter()
            arrivals.frames += 1
            arrivals.bytes += len(payload)
        else:
            answers = opcode == TEXT and not payload.startswith(b'{"type":"presence"')
        if answers and not self._answer.done():
            self._answer.set_result(payload)

    def _write(self, opcode: int, payload: bytes) -> None:
        size = len(payload)
        length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
        self._transport.write(bytes([0x80 | opcode]) + length + bytes(4) + payload)  # A mask of zeros.

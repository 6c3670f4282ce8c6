"""A table's socket."""

import asyncio
import time
from collections.abc import Callable

import msgspec
from starlette.routing import BaseRoute, WebSocketRoute
from starlette.types import Message, Receive, Scope, Send
from starlette.websockets import WebSocket

from tablehost.kit import Rejected, msg, replace
from tablehost.kit.engine.limits import Limits
from tablehost.kit.engine.validation import parse
from tablehost.tables.room import Seat, frame
from tablehost.tables.table import Table
from tablehost.web.bodies import decode_json
from tablehost.web.commands import run_command
from tablehost.web.errors import as_refusal, explained
from tablehost.web.outbox import Outbox
from tablehost.web.site import Site, site_of
from tablehost.web.wire import long_sender, sender, write_now
from tablehost_protocol import PROTOCOL, CloseCode
from tablehost_protocol.messages import ClientFrame, CommandFrame, Hello, Ping, Pong, Refusal, Signal

HELLO_SECONDS = 10
_decode_frame: Callable[[bytes], ClientFrame] = msgspec.json.Decoder(ClientFrame).decode
_encode = msgspec.json.Encoder().encode
_CLOSE_CODES = {
    "unauthorized": CloseCode.UNAUTHORIZED,
    "not_found": CloseCode.GONE,
    "unavailable": CloseCode.TRY_AGAIN,
    "rate_limited": CloseCode.TRY_AGAIN,
    "limit": CloseCode.TRY_AGAIN,
    "internal": CloseCode.TRY_AGAIN,
}


def decode_frame(data: bytes, limits: Limits) -> ClientFrame | Refusal:
    """Any bytes give a frame, or the refusal to answer them with."""
    if len(data) <= limits.max_frame_bytes and data.count(b"[") + data.count(b"{") <= limits.max_nesting:
        try:
            return _decode_frame(data)
        except (msgspec.DecodeError, UnicodeDecodeError):
            pass  # The longer way finds words for it.
    raw = None
    try:
        raw = decode_json(data, limits)
        decoded: ClientFrame = parse(raw, ClientFrame, "frame")  # type: ignore[arg-type]
    except Rejected as refusal:
        id = raw.get("id") if isinstance(raw, dict) else None
        return Refusal(id if isinstance(id, str) else None, **explained(refusal, None))
    return decoded


class TableSocket:
    """Speaks ASGI directly, because each frame passes through here once per viewer."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        socket = WebSocket(scope, receive, send)
        await socket.accept()
        site = site_of(socket)
        most = site.settings.socket_queue_bytes
        outbox = Outbox(sender(scope, send), write_now(scope), most, long_sender(scope))
        try:
            # In a task of its own, each frame wakes the session alone and not every middleware around it.
            await asyncio.create_task(_Session(site, receive, outbox).run(socket.path_params["table"]))
        finally:
            await outbox.finish()


class _Session:
    def __init__(self, site: Site, receive: Receive, outbox: Outbox) -> None:
        self._site = site
        self._receive = receive
        self._outbox = outbox
        self._table: Table | None = None

    async def run(self, table_id: str) -> None:
        try:
            table, seat = await self._greet(table_id)
        except Exception as error:
            refusal = self._refuse(None, error)
            self._outbox.close(_CLOSE_CODES.get(refusal.code, CloseCode.BAD_HELLO))
            return
        gestures = self._site.registry.gestures[table.id]
        seat.on_reseated = gestures.seats_changed
        gestures.seats_changed()
        self._outbox.send(gestures.current)
        try:
            while (
                not self._outbox.closed and (message := await self._receive())["type"] == "websocket.receive"
            ):
                received = self._decode(message)
                if isinstance(received, CommandFrame):
                    await self._command(table, seat, received)
                elif isinstance(received, Ping):
                    self._outbox.send(frame(Pong(time.time())))
                elif isinstance(received, Signal):
                    if self._site.rates.signals.take(seat.member.id):
                        gestures.signal(replace(received, member=seat.member.id))
                elif isinstance(received, Refusal):
                    self._outbox.send(frame(received))
                else:
                    self._refuse(None, Rejected("bad_request", "Say hello only once."))
        finally:
            table.room.leave(seat)
            gestures.seats_changed()

    async def _greet(self, table_id: str) -> tuple[Table, Seat]:
        try:
            hello = self._decode(await asyncio.wait_for(self._receive(), HELLO_SECONDS))
        except TimeoutError:
            raise Rejected(
                "unavailable",
                msg("No hello came within {seconds} seconds.", seconds=HELLO_SECONDS),
            ) from None
        if not isinstance(hello, Hello):
            raise Rejected("bad_request", 'Start with {"type": "hello", "protocol": 1, "token": "…"}.')
        if hello.protocol != PROTOCOL:
            raise Rejected(
                "bad_protocol",
                msg(
                    "This server speaks protocol {protocol}, not {asked}.",
                    protocol=PROTOCOL,
                    asked=hello.protocol,
                ),
            )
        table = self._table = await self._site.registry.table(table_id)
        member = await table.authenticate(hello.token)
        seat = Seat(member, self._outbox, self._site.build, frozenset(hello.hooks), hello.brief)
        if hello.token not in self._site.guests.values():  # A demo's visitors share one member.
            self._site.rates.view(member.id)
            sockets = table.room.sockets_of(member) + 1
            self._site.settings.enforce("max_member_sockets", sockets, "open pages of one member")
        await table.seat(seat)
        return table, seat

    def _decode(self, message: Message) -> ClientFrame | Refusal:
        return decode_frame(message.get("bytes") or (message.get("text") or "").encode(), self._site.settings)

    async def _command(self, table: Table, seat: Seat, command: CommandFrame) -> None:
        try:
            self._outbox.send_long(_encode(await run_command(self._site, table, seat.member.id, command)))
        except Exception as error:
            self._refuse(command.id, error)

    def _refuse(self, id: str | None, error: Exception) -> Rejected:
        refusal = as_refusal(error)
        game = self._table.game if self._table else None
        self._outbox.send(frame(Refusal(id, **explained(refusal, game))))
        return refusal


def routes() -> list[BaseRoute]:
    return [WebSocketRoute("/ws/tables/{table}", TableSocket())]

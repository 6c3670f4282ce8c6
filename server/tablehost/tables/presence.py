"""What is broadcast but never logged: who is connected, and gestures on the map."""

import asyncio
import time
from secrets import token_hex

import msgspec
from msgspec import Struct

from tablehost.kit import Viewer
from tablehost.kit.common.roster import MEMBERS
from tablehost.tables.room import frame
from tablehost.tables.table import Table
from tablehost.tables.tasks import Tasks
from tablehost_protocol.messages import Presence, Signal

ROLL_CALL_SECONDS = 10
SETTLE_SECONDS = 0.25


class Attendance(Struct, tag=True):
    """One node's sockets at a table. It is forgotten unless repeated, so a dead node's members fade."""

    node: str
    online: list[str]
    spectators: int


class Gestures:
    """Presence and signals for one table, across nodes."""

    def __init__(self, table: Table, tasks: Tasks) -> None:
        self._table = table
        self._tasks = tasks
        self._node = token_hex(4)
        self._elsewhere: dict[str, tuple[float, Attendance]] = {}
        self._pending = False
        self.current = frame(Presence([], 0))

    def seats_changed(self) -> None:
        """Announce it shortly, so that a crowd arriving causes one frame each and not one per arrival."""
        if not self._pending:
            self._pending = True
            self._tasks.start(self._announce_soon())

    async def _announce_soon(self) -> None:
        await asyncio.sleep(SETTLE_SECONDS)
        self._pending = False
        await self.roll_call()

    async def roll_call(self) -> None:
        self._broadcast()
        await self._table.store.tell(self._table.id, msgspec.json.encode(self._here()))

    def signal(self, signal: Signal) -> None:
        """Pass on a gesture from one of this node's sockets, if its sender may make it."""
        sender = self._table.state.get(MEMBERS, signal.member)
        if sender and sender.role != "spectator" and self._fits(sender.viewer, signal, sending=True):
            self._relay(signal)
            self._tasks.start(self._table.store.tell(self._table.id, msgspec.json.encode(signal)))

    def heard(self, note: bytes) -> None:
        message = msgspec.json.decode(note, type=Attendance | Signal)
        if isinstance(message, Signal):
            self._relay(message)
            return
        if message.node not in self._elsewhere:
            self.seats_changed()
        self._elsewhere[message.node] = (time.monotonic() + 2.5 * ROLL_CALL_SECONDS, message)
        self._broadcast()

    def _fits(self, viewer: Viewer, signal: Signal, *, sending: bool) -> bool:
        allows = self._table.game.allows_signal
        return allows is not None and allows(self._table.state, viewer, signal, sending)

    def _relay(self, signal: Signal) -> None:
        text = frame(signal)
        for audience in self._table.room.audiences.values():
            if self._fits(audience.viewer, signal, sending=False):
                for seat in audience.seats:
                    seat.outlet.send(text)

    def _here(self) -> Attendance:
        audiences = self._table.room.audiences
        watching = sum(len(audience.seats) for (id, _), audience in audiences.items() if not id)
        return Attendance(self._node, list(dict.fromkeys(id for id, _ in audiences if id)), watching)

    def _broadcast(self) -> None:
        now = time.monotonic()
        self._elsewhere = {node: entry for node, entry in self._elsewhere.items() if entry[0] > now}
        nodes = [self._here(), *(attendance for _, attendance in self._elsewhere.values())]
        online = sorted({member for node in nodes for member in node.online})
        text = frame(Presence(online, sum(node.spectators for node in nodes)))
        if text != self.current:
            self.current = text
            for seat in self._table.room.seats:
                seat.outlet.send(text)

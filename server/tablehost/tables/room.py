"""The sockets at one table on this node, and what each is sent."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

import msgspec

from tablehost.kit import Game, State, Viewer
from tablehost.kit.common.roster import MEMBERS, Member
from tablehost.kit.engine.events import Event
from tablehost.kit.engine.state import Key
from tablehost.tables.frames import Frame, snapshot_frame, update_opening
from tablehost.tables.projection import Projection
from tablehost_protocol import HOOK_VERSION, CloseCode
from tablehost_protocol.messages import Hook

QUICK = 100
"""So many entities are shown in a few milliseconds."""


class Outlet(Protocol):
    """A socket, as a table needs it. No call may block. It may also have `send_long`, which takes bytes."""

    def send(self, frame: str) -> None: ...

    def close(self, code: CloseCode) -> None: ...


@dataclass(eq=False, slots=True)
class Seat:
    """One member's socket."""

    member: Member
    outlet: Outlet
    build: str
    hooks: frozenset[str] = frozenset()
    brief: bool = False
    on_reseated: Callable[[], None] = lambda: None
    """Its member has changed, and may have another role."""
    send_json: Callable[[bytes], None] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        outlet = self.outlet
        self.send_json = getattr(outlet, "send_long", lambda json: outlet.send(json.decode()))

    @property
    def viewer(self) -> Viewer:
        return self.member.viewer.briefed() if self.brief else self.member.viewer

    def send(self, frame: Frame) -> None:
        if isinstance(frame, str):
            self.outlet.send(frame)
        else:
            self.send_json(frame)


@dataclass(slots=True)
class SameView:
    """Seats that see the same: one member's, or all the spectators'."""

    viewer: Viewer
    seats: dict[Seat, None] = field(default_factory=dict)


def frame(message: msgspec.Struct) -> str:
    return msgspec.json.encode(message).decode()


class Room:
    def __init__(self, game: Game, state: State) -> None:
        self._game = game
        self._projection = Projection(game, state)
        self.audiences: dict[tuple[str, bool], SameView] = {}
        """By the viewer's id, and whether it is `brief`."""
        self._between: dict[Seat, None] = {}
        """Those that wait for a new snapshot."""

    @property
    def seats(self) -> list[Seat]:
        return [seat for audience in self.audiences.values() for seat in audience.seats]

    def view_pieces(self, member: Member) -> list[bytes]:
        return view_pieces(self._projection, member, member.viewer)

    def snapshot(self, seat: Seat) -> Frame:
        fields = view_pieces(self._projection, seat.member, seat.viewer)
        return snapshot_frame(fields, f',"time":{time.time()},"build":"{seat.build}"}}'.encode())

    def shed(self) -> None:
        self._projection.shed()

    def sockets_of(self, member: Member) -> int:
        audiences = (self.audiences.get((member.viewer.id, brief)) for brief in (False, True))
        return sum(seat.member.id == member.id for one in audiences if one for seat in one.seats)

    def admit(self, seat: Seat, snapshot: Frame | None = None) -> None:
        viewer, snapshot = seat.viewer, snapshot or self.snapshot(seat)
        self.audiences.setdefault((viewer.id, seat.brief), SameView(viewer)).seats[seat] = None
        seat.send(snapshot)

    def leave(self, seat: Seat) -> None:
        self._between.pop(seat, None)
        key = seat.member.viewer.id, seat.brief
        if audience := self.audiences.get(key):
            audience.seats.pop(seat, None)
            if not audience.seats:
                del self.audiences[key]

    def close(self, code: CloseCode) -> None:
        seats, self.audiences, self._between = [*self.seats, *self._between], {}, {}
        for seat in seats:
            seat.outlet.close(code)

    def reset(self, state: State) -> None:
        """Start over from another state, with a fresh snapshot for everyone."""
        seats, self.audiences = self.seats, {}
        self._projection = Projection(self._game, state)
        for seat in seats:
            self._seat_again(seat)

    def publish(self, event: Event, changed: list[Key]) -> None:
        moved, audiences = self._sorted_out()
        self._deliver(event, audiences, self._updates(changed, audiences))
        for seat in moved:
            self._seat_again(seat)

    def publish_if_quick(self, event: Event, changed: list[Key]) -> bool:
        """Sends nothing if many entities are to be shown again, or someone needs a new snapshot."""
        if MEMBERS.name in dict(changed) or self._projection.note(changed) > QUICK:
            return False
        audiences = list(self.audiences.values())
        self._deliver(event, audiences, self._updates([], audiences))
        return True

    async def publish_aside(self, event: Event, changed: list[Key]) -> None:
        """The same, with the showing in a thread. Meanwhile seats may leave, but none may enter."""
        moved, audiences = self._sorted_out()
        self._between = dict.fromkeys(moved)
        self._deliver(event, audiences, await asyncio.to_thread(self._updates, changed, audiences))
        for seat in moved:
            snapshot = None
            if member := self._projection.state.get(MEMBERS, seat.member.id):
                seat.member = member
                snapshot = await asyncio.to_thread(self.snapshot, seat)
            if seat in self._between:
                del self._between[seat]
                self._seat_again(seat, snapshot)

    def _sorted_out(self) -> tuple[list[Seat], list[SameView]]:
        """The seats whose member has changed, who start afresh, and the rest."""
        members = self._projection.state.rows[MEMBERS.name]
        moved = [seat for seat in self.seats if members.get(seat.member.id) != seat.member]
        for seat in moved:
            self.leave(seat)
        return moved, list(self.audiences.values())

    def _updates(self, changed: list[Key], audiences: list[SameView]) -> list[bytes | None]:
        opening = update_opening(self._projection.state.seq)
        return self._projection.differences(changed, [one.viewer for one in audiences], opening, b"}")

    def _deliver(self, event: Event, audiences: list[SameView], updates: list[bytes | None]) -> None:
        for audience, update in zip(audiences, updates, strict=True):
            if update is None:
                continue
            for seat in audience.seats:
                seat.send_json(update)
                if seat.hooks:
                    self._send_hooks(seat, audience.viewer, event, update)

    def _seat_again(self, seat: Seat, snapshot: Frame | None = None) -> None:
        member = self._projection.state.get(MEMBERS, seat.member.id)
        if member is None:
            seat.outlet.close(CloseCode.UNAUTHORIZED)
        else:
            seat.member = member
            self.admit(seat, snapshot)
            seat.on_reseated()

    def _send_hooks(self, seat: Seat, viewer: Viewer, event: Event, update: bytes) -> None:
        state = self._projection.state
        for call in event.hooks:
            if call.name not in seat.hooks:
                continue
            collection, id = next(iter(call.subjects.values()))
            data = {field: self._game.show(state, viewer, key) for field, key in call.subjects.items()}
            noticed = id in msgspec.json.decode(update)["changes"].get(self._game.schema[collection].wire, ())
            if noticed and None not in data.values():
                seat.outlet.send(frame(Hook(call.name, HOOK_VERSION, state.seq, data)))


def view_pieces(projection: Projection, member: Member, viewer: Viewer) -> list[bytes]:
    """The fields that a snapshot and the view route share, as JSON without the braces."""
    you = f'{{"member":"{member.id}","role":"{member.role}"}}'
    return [f'"seq":{projection.state.seq},"you":{you},"view":'.encode(), *projection.view_pieces(viewer)]

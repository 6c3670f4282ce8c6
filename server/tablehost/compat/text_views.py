"""Released functions that give a view as a `str`. Their successors give it in pieces of bytes."""

import time
from collections.abc import Iterable

from tablehost.kit import Viewer
from tablehost.kit.common.roster import Member
from tablehost.kit.engine.state import Key
from tablehost.tables import history
from tablehost.tables.frames import Frame, as_frame
from tablehost.tables.projection import Projection
from tablehost.tables.room import Room, Seat, view_pieces
from tablehost.tables.table import Table


def _text(pieces: list[bytes]) -> str:
    return b"".join(pieces).decode()


def advance(self: Projection, changed: Iterable[Key], viewers: list[Viewer]) -> list[str | None]:
    return [json.decode() if json else None for json in self.differences(list(changed), viewers)]


def updates(
    self: Projection, changed: list[Key], viewers: list[Viewer], before: bytes = b"", after: bytes = b""
) -> list[Frame | None]:
    return [as_frame([json]) if json else None for json in self.differences(changed, viewers, before, after)]


def view_fields(projection: Projection, member: Member, viewer: Viewer) -> str:
    return _text(view_pieces(projection, member, viewer))


def room_view(self: Room, member: Member) -> str:
    return _text(self.view_pieces(member))


def view_for(self: Room, seat: Seat) -> str:
    return view_fields(self._projection, seat.member, seat.viewer)


def enter(self: Room, seat: Seat, view: str | None = None) -> None:
    self.admit(seat, view and f'{{"type":"snapshot",{view},"time":{time.time()},"build":"{seat.build}"}}')


async def table_view(self: Table, member: Member) -> str:
    return _text(await self.view_pieces(member))


def replayer_view(self: history.Replayer) -> str:
    return _text(self.view_pieces())


async def view_at(table: Table, member: Member, seq: int) -> str:
    return _text(await history.past_view(table, member, seq))


async def replay(table: Table, member: Member, first: int, last: int, *, rewound: bool = True) -> str:
    return _text(await history.replay_pieces(table, member, first, last, rewound=rewound))

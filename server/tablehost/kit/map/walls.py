"""Walls, windows and doors."""

import math
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import Literal, NotRequired, TypedDict

import msgspec

from tablehost.kit.engine.act import Act
from tablehost.kit.engine.limits import Limits
from tablehost.kit.engine.state import Collection, Entity, Index, State
from tablehost.kit.engine.viewer import Viewer
from tablehost.kit.map.geometry import Point
from tablehost_protocol import Rejected, msg

WallKind = Literal["wall", "window", "door", "secret", "archway"]
SQUARES_A_PIECE = 4
"""Work grows with the walls' length too, so all of them may be this long on average."""


class Wall(Entity, frozen=True, kw_only=True):
    """A line through its points. Each stretch between two of them is a piece."""

    id: str = ""
    scene: str = ""
    points: tuple[Point, ...]
    kind: WallKind = "wall"
    open: bool = False
    locked: bool = False
    revealed: bool = False
    """A secret door that the players may tell from a wall."""
    cuts: bool = False
    """It takes the place of the plain walls that it lies on. They close again when it goes."""
    floor: bool = False
    """It goes around a room, which on a plain grid has a floor."""

    @property
    def length(self) -> int:
        return round(sum(map(math.dist, self.points, self.points[1:])))

    @property
    def is_door(self) -> bool:
        return self.kind in ("door", "secret")

    @property
    def looks_like_a_door(self) -> bool:
        return self.kind == "door" or (self.kind == "secret" and self.revealed)

    @property
    def open_on(self) -> str | None:
        return self.scene if self.open else None


class Layout(Entity, frozen=True):
    """A scene's walls in sum. Its id is the scene's."""

    digest: str = "0"
    """The same for the same walls, whichever doors are open. It names what is worked out from them."""
    pieces: int = 0
    length: int = 0
    rooms: int = 0


WALLS = Collection("walls", Wall)
LAYOUTS = Collection("layouts", Layout)
WALLS_BY_SCENE = Index(WALLS, "scene")
OPEN_DOORS = Index(WALLS, "open_on")


def has_walls(state: State, scene: str) -> bool:
    return LAYOUTS.name in state.rows and state.get(LAYOUTS, scene) is not None


def require_room_for(walls: Sequence[Wall], limits: Limits) -> None:
    """For an importer, before it works on them."""
    _require_room(sum(len(wall.points) - 1 for wall in walls), sum(wall.length for wall in walls), limits)


def _require_room(pieces: int, length: int, limits: Limits) -> None:
    limits.enforce("max_wall_pieces", pieces, "wall pieces on a scene")
    if length > (limit := SQUARES_A_PIECE * limits.max_wall_pieces):
        raise Rejected(
            "limit", msg("A scene's walls are at most {limit:,} squares long in all.", limit=limit)
        )


def change_walls(act: Act, scene: str, put: Iterable[Wall] = (), drop: Iterable[str] = ()) -> None:
    """The one way to write walls, because it keeps their `Layout` true."""
    before = act.get(LAYOUTS, scene) or Layout(scene)
    digest, pieces, length, rooms = int(before.digest, 16), before.pieces, before.length, before.rooms
    for id, new in [*((id, None) for id in drop), *((wall.id, wall) for wall in put)]:
        for wall, sign in ((act.get(WALLS, id), -1), (new, 1)):
            if wall:
                shape = wall.id, wall.points, wall.kind, wall.revealed, wall.cuts, wall.floor
                digest ^= int.from_bytes(blake2b(msgspec.json.encode(shape), digest_size=16).digest())
                pieces += sign * (len(wall.points) - 1)
                rooms += sign * wall.floor
                length += sign * wall.length
        if new:
            act.put(WALLS, new)
        else:
            act.drop(WALLS, id)
    if pieces > before.pieces or length > before.length:
        _require_room(pieces, length, act.limits)
    if pieces:
        act.put(LAYOUTS, Layout(scene, f"{digest:x}", pieces, length, rooms))
    else:
        act.drop(LAYOUTS, scene)


class WallView(TypedDict):
    id: str
    scene: str
    points: tuple[Point, ...]
    kind: WallKind
    open: NotRequired[bool]
    locked: NotRequired[bool]
    revealed: NotRequired[bool]
    cuts: NotRequired[bool]
    floor: NotRequired[bool]


def show_wall(state: State, viewer: Viewer, wall: Wall) -> WallView | None:
    if not viewer.is_gm:
        return None
    shown = WallView(id=wall.id, scene=wall.scene, points=wall.points, kind=wall.kind)
    if wall.is_door:
        shown |= {"open": wall.open, "locked": wall.locked, "revealed": wall.revealed}
    if wall.cuts or wall.floor:
        shown |= {"cuts": wall.cuts, "floor": wall.floor}
    return shown

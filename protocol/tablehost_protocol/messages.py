"""Every frame that crosses a table's socket."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from tablehost_protocol.words import Message

PROTOCOL = 1
HOOK_VERSION = 1

Json = dict[str, Any]
View = dict[str, dict[str, Json]]
Changes = dict[str, dict[str, Json | None]]
Role = Literal["gm", "player", "spectator"]
CommandId = Annotated[str, Meta(min_length=1, max_length=200)]


class Hello(Struct, tag="hello"):
    """The first frame. `hooks` names the hooks to receive. With `brief`, notes come without their text."""

    protocol: int
    token: str
    hooks: tuple[str, ...] = ()
    brief: bool = False


class CommandFrame(Struct, tag="command"):
    """Asks for a change. The same `id` from the same member always gets the first answer."""

    id: CommandId
    name: str
    args: Json = {}


class Ping(Struct, tag="ping"):
    """A heartbeat that a page can observe, unlike the socket's own."""


class Signal(Struct, tag="signal"):
    """A passing gesture on the map, in grid cells. It is broadcast and never logged."""

    kind: Literal["drag", "ping", "ruler", "clear"]
    scene: Annotated[str, Meta(max_length=100)]
    at: tuple[float, float] = (0, 0)
    start: tuple[float, float] | None = None
    token: Annotated[str, Meta(max_length=100)] | None = None
    member: str = ""
    """Filled in by the server."""


class You(Struct):
    member: str
    role: Role


class Snapshot(Struct, tag="snapshot"):
    """The whole view. `time` is the server's clock in seconds; `build` changes with an upgrade."""

    seq: int
    you: You
    view: View
    time: float
    build: str


class Update(Struct, tag="update"):
    """Entities that replace the old ones whole; null removes one."""

    seq: int
    changes: Changes


class Ack(Struct, tag="ack"):
    """The command is stored."""

    id: str
    seq: int
    result: Json


class Refusal(Struct, tag="rejected"):
    """The command changed nothing. `id` is null if the frame had none that could be read."""

    id: str | None
    code: str
    message: str
    values: Json = {}
    words: Message | None = None
    """`message` as a key with values, for a reader who has another language."""


class Pong(Struct, tag="pong"):
    time: float


class Presence(Struct, tag="presence"):
    """The GMs and players who are connected, and the number of watching sockets."""

    online: list[str]
    spectators: int


class Hook(Struct, tag="hook"):
    """Something happened. `data` holds the entities concerned, as the subscriber sees them."""

    name: str
    version: int
    seq: int
    data: Json


ClientFrame = Hello | CommandFrame | Ping | Signal
ServerFrame = Snapshot | Update | Ack | Refusal | Pong | Presence | Signal | Hook


def apply_changes(view: View, changes: Changes) -> None:
    """Bring `view` up to date with an update's changes."""
    for name, entities in changes.items():
        collection = view.setdefault(name, {})
        for entity_id, entity in entities.items():
            if entity is None:
                collection.pop(entity_id, None)
            else:
                collection[entity_id] = entity

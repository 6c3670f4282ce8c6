"""Reading a table's log back into state, from the nearest checkpoint."""

import asyncio
import zlib
from collections.abc import AsyncIterator, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec import Raw, Struct

from tablehost.kit import Game, Json, State, unchanged
from tablehost.kit.engine.events import Event
from tablehost.store.contract import Commit, Store

CHECKPOINT_EVERY = 500
PAGE = 500
NEWEST = 2**53

decode_event = msgspec.json.Decoder(Event).decode


@dataclass(slots=True)
class Position:
    """A state, and where in the log it stands."""

    state: State
    head: str = ""
    log_bytes: int = 0

    def moved_to(self, commit: Commit) -> None:
        self.head = commit.id
        self.log_bytes += len(commit.body)

    def fold(self, game: Game, commits: Iterable[Commit]) -> None:
        for commit in commits:
            game.evolve(self.state, decode_event(commit.body))
            self.moved_to(commit)

    def copy(self) -> "Position":
        """Entities are immutable, so this is cheap, and the copy is safe to hand to a thread."""
        rows = {name: dict(entities) for name, entities in self.state.rows.items()}
        return Position(State(rows, self.state.seq, self.state.time), self.head, self.log_bytes)


class _Checkpoint(Struct):
    version: int
    seq: int
    time: float
    head: str
    log_bytes: int
    rows: dict[str, Raw]


def encode_gently(event: Event) -> bytes:
    """In a thread, a change at a time, since one long call into msgspec would hold the interpreter's lock."""
    changes: list[Any] = [Raw(msgspec.json.encode(change)) for change in event.changes]
    return msgspec.json.encode(msgspec.structs.replace(event, changes=changes))


def pack(game: Game, position: Position) -> bytes:
    state = position.state
    rows = {name: Raw(msgspec.json.encode(entities)) for name, entities in state.rows.items()}
    checkpoint = _Checkpoint(game.version, state.seq, state.time, position.head, position.log_bytes, rows)
    return zlib.compress(msgspec.json.encode(checkpoint), 1)


def unpack(game: Game, data: bytes) -> Position | None:
    """A checkpoint is only a cache: one that is damaged, or would need an upgrade, is ignored."""
    with suppress(zlib.error, msgspec.DecodeError, KeyError):
        saved = msgspec.json.decode(zlib.decompress(data), type=_Checkpoint)
        steps = (game.upgrades[version] for version in range(saved.version, game.version))
        if saved.version <= game.version and all(step is unchanged for step in steps):
            rows = game.empty().rows
            for name, raw in saved.rows.items():
                kind = game.schema[name].kind
                rows[name] = msgspec.json.decode(raw, type=dict[str, kind])  # type: ignore[valid-type]
            return Position(State(rows, saved.seq, saved.time), saved.head, saved.log_bytes)
    return None


def share_strings(state: State) -> None:
    """Decoding copies every id, name, die and target for each card, which is most of a loaded state."""
    pool: dict[object, Any] = {}
    empty: Json = {}

    def shared(value: Any) -> Any:
        kind = type(value)
        if kind is str:
            return pool.setdefault(value, value)
        # Parts are told apart by identity, since 1, 1.0 and True are equal.
        if kind is tuple:
            parts = tuple(map(shared, value))
            return pool.setdefault((kind, *map(id, parts)), parts)
        if isinstance(value, Struct):
            parts = tuple(map(shared, msgspec.structs.astuple(value)))
            if (key := (kind, *map(id, parts))) not in pool:
                pool[key] = msgspec.structs.replace(
                    value, **dict(zip(value.__struct_fields__, parts, strict=True))
                )
            return pool[key]
        return empty if kind is dict and not value else value

    for name, rows in state.rows.items():
        state.rows[name] = {shared(id): shared(entity) for id, entity in rows.items()}
    pool.clear()  # `shared` refers to itself, so the pool would stay until a full collection.


async def pages(store: Store, table: str, first: int, last: int = NEWEST) -> AsyncIterator[list[Commit]]:
    """The commits from `first` to `last`, a page at a time."""
    while first <= last:
        page = await store.read(table, first, min(PAGE, last - first + 1))
        if page:
            yield page
        if len(page) < PAGE:
            return
        first += PAGE


async def load(store: Store, game: Game, table: str, seq: int = NEWEST) -> Position:
    """The table as it was after the event at `seq`. The work is done off the event loop."""
    data = await store.checkpoint(table, seq)
    position = await asyncio.to_thread(unpack, game, data) if data else None
    if position is None or [c.id for c in await store.read(table, position.state.seq, 1)] != [position.head]:
        position = Position(game.empty())
    async for page in pages(store, table, position.state.seq + 1, seq):
        await asyncio.to_thread(position.fold, game, page)
    return position

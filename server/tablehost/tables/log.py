"""Reading a table's log back into state, from the nearest checkpoint."""

import asyncio
import gzip
import io
import zlib
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any

import msgspec
from msgspec import Raw, Struct

from tablehost.kit import Game, Json, State, unchanged
from tablehost.kit.engine.events import Event
from tablehost.store.contract import BULK_BYTES, Commit, Store
from tablehost.tables.event_json import decode_event as decode_event
from tablehost.tables.event_json import encode_gently as encode_gently
from tablehost.tables.leftovers import free_gently, free_gently_after
from tablehost.tables.rests import with_rests

CHECKPOINT_EVERY = 500
PAGE = 500
NEWEST = 2**53

_ENTITIES_A_LINE, _LONG_LINE = 10, 50_000
_MOST_POOLED = 40_000
"""Growing or emptying a dict holds the interpreter's lock."""
_LONGEST_POOLED = 500
"""A longer tuple is a line's points, which seldom repeat."""


@dataclass(slots=True)
class Position:
    """A state, and where in the log it stands."""

    state: State
    head: str = ""
    log_bytes: int = 0
    outdated_bytes: int = 0
    """By how much the log was larger than the state, when that was last packed."""

    def __post_init__(self) -> None:
        free_gently_after(self.state, self.state.rows.values())

    @property
    def weight(self) -> int:
        """About the most that the state can take as JSON."""
        return self.log_bytes - self.outdated_bytes

    def moved_to(self, commit: Commit) -> None:
        self.head = commit.id
        self.log_bytes += len(commit.body)

    def fold(self, game: Game, commits: Iterable[Commit]) -> None:
        for commit in with_rests(commits):
            game.evolve(self.state, decode_event(commit.body))
            self.moved_to(commit)

    def copy(self) -> "Position":
        """Entities are immutable, so this is cheap, and the copy is safe to hand to a thread."""
        rows = {name: dict(entities) for name, entities in self.state.rows.items()}
        return replace(self, state=State(rows, self.state.seq, self.state.time))

    async def change_aside(self, apply: Callable[[State], None]) -> None:
        """In a thread and on a draft, which then counts all at once, since the state is read meanwhile."""
        state, draft = self.state, self.copy().state
        indexes = [index for built in state.indexes.values() for index in built]

        def prepare() -> None:
            apply(draft)
            for index in indexes:
                draft.find(index, object())  # It is built when it is first used.

        await asyncio.to_thread(prepare)
        free_gently(*state.rows.values())
        state.rows.update(draft.rows)
        state.indexes.clear()
        state.indexes.update(draft.indexes)
        state.seq, state.time = draft.seq, draft.time


class _Checkpoint(Struct):
    version: int
    seq: int
    time: float
    head: str
    log_bytes: int
    rows: dict[str, Raw]


async def event_at(store: Store, table: str, seq: int) -> Event:
    (commit,) = await store.read(table, seq, 1)
    if len(commit.body) <= BULK_BYTES:
        return decode_event(commit.body)
    return await asyncio.to_thread(decode_event, commit.body)


def pack(game: Game, position: Position) -> bytes:
    """Gzipped lines of JSON: where it stands, then a few entities on each. It renews `position.weight`."""
    state, out = position.state, io.BytesIO()
    opening = _Checkpoint(game.version, state.seq, state.time, position.head, position.log_bytes, {})
    with gzip.GzipFile(fileobj=out, mode="wb", compresslevel=1, mtime=0) as file:
        file.write(msgspec.json.encode(opening))
        for name, rows in state.rows.items():
            entities, count = with_rests(rows.items()), 1
            while some := dict(islice(entities, count)):
                size = file.write(b"\n" + msgspec.json.encode({name: some}))
                count = min(2 * count, _ENTITIES_A_LINE) if size < _LONG_LINE else 1
        position.outdated_bytes = position.log_bytes - file.tell()
    return out.getvalue()


def unpack(game: Game, data: bytes) -> Position | None:
    """A checkpoint is only a cache: one that is damaged, or would need an upgrade, is ignored."""
    with suppress(zlib.error, gzip.BadGzipFile, EOFError, msgspec.DecodeError, KeyError):
        # Up to 0.2, it was one deflated line with every entity.
        file = (
            gzip.GzipFile(fileobj=io.BytesIO(data))
            if data[:1] == b"\x1f"
            else io.BytesIO(zlib.decompress(data))
        )
        saved = msgspec.json.decode(file.readline(), type=_Checkpoint)
        steps = (game.upgrades[version] for version in range(saved.version, game.version))
        if saved.version <= game.version and all(step is unchanged for step in steps):
            rows = game.empty().rows
            for some in chain(
                [saved.rows], (msgspec.json.decode(line, type=dict[str, Raw]) for line in with_rests(file))
            ):
                for name, raw in some.items():
                    kind = game.schema[name].kind
                    rows[name] |= msgspec.json.decode(raw, type=dict[str, kind])  # type: ignore[valid-type]
            state = State(rows, saved.seq, saved.time)
            return Position(state, saved.head, saved.log_bytes, saved.log_bytes - file.tell())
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
        if kind is tuple and len(value) <= _LONGEST_POOLED:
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
        fresh = {}
        for key, entity in with_rests(rows.items()):
            fresh[shared(key)] = shared(entity)
            if len(pool) > _MOST_POOLED:
                pool.clear()
        state.rows[name] = fresh
        free_gently(rows)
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

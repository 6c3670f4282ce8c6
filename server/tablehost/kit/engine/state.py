"""A table's state: named collections of immutable entities."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from functools import wraps
from operator import attrgetter
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tablehost.kit.engine.viewer import Viewer
from tablehost_protocol import Message, Rejected, msg

__all__ = ["Collection", "Entity", "Index", "Key", "Shown", "Single", "State", "Value", "derived", "replace"]

T = TypeVar("T")
P = ParamSpec("P")
Key = tuple[str, str]
"""A collection's name and an entity's id."""


# Immutable data cannot form cycles, so the garbage collector need not walk it.
class Value(Struct, frozen=True, omit_defaults=True, gc=False):
    """Immutable data that can be stored. Defaults are not stored, so changing one needs an upgrade."""


class Entity(Value, frozen=True):
    id: str


E = TypeVar("E", bound=Entity)


class Collection(Generic[T]):
    """Names a collection and its entity type. A game may reuse a kit collection's name with a subtype.

    A rewind leaves the collection alone unless `rewinds`, and never touches the fields in `keeps`.
    `credentials` keeps it out of archives.
    """

    def __init__(
        self,
        name: str,
        kind: type[T],
        *,
        rewinds: bool = True,
        keeps: tuple[str, ...] = (),
        credentials: bool = False,
    ) -> None:
        self.name = name
        self.wire = name
        self.kind: Any = kind
        self.rewinds = rewinds
        self.keeps = keeps
        self.credentials = credentials

    def shown_by(self, show: Callable[[State, Viewer, T], object]) -> Shown:
        """Send viewers what `show` returns for each entity; None hides it."""
        return Shown(self, show)

    def unshown(self) -> Shown:
        """Keep this collection on the server."""
        return Shown(self, None)


class Single(Collection[T]):
    """One value that always exists, starting from its defaults. Viewers find it at `table.<id>`."""

    def __init__(self, id: str, kind: type[T], *, rewinds: bool = True, credentials: bool = False) -> None:
        super().__init__(f"table.{id}", kind, rewinds=rewinds, credentials=credentials)
        self.id = id
        self.wire = "table"


class Index(Generic[T]):
    """Finds the entities of a collection by one of their fields or properties; see `State.find`."""

    def __init__(self, collection: Collection[T], field: str) -> None:
        self.collection = collection
        self.key: Callable[[T], Hashable] = attrgetter(field)


class Shown:
    """A collection together with its filter."""

    def __init__(
        self, collection: Collection[Any], show: Callable[[State, Viewer, Any], object] | None
    ) -> None:
        self.collection = collection
        self.show = show


class State:
    """Read access to a table at one `seq`."""

    def __init__(self, rows: dict[str, dict[str, Any]], seq: int = 0, time: float = 0) -> None:
        self.rows = rows
        self.seq = seq
        self.time = time
        self.indexes: dict[str, dict[Index[Any], dict[Hashable, set[str]]]] = {}
        """By collection. Each is built when it is first used, and `store` keeps it current."""

    def get(self, collection: Collection[T], id: str) -> T | None:
        entity: T | None = self.rows[collection.name].get(id)
        return entity

    def all(self, collection: Collection[T]) -> Iterable[T]:
        """Every entity, in no promised order. A `show` that calls this reruns whenever one changes."""
        return self.rows[collection.name].values()

    def count(self, collection: Collection[Any]) -> int:
        return len(self.rows[collection.name])

    def find(self, index: Index[T], value: Hashable) -> list[T]:
        """The entities that have this value, by id. A `show` reruns only when one of these changes."""
        rows = self.rows[name := index.collection.name]
        groups = self.indexes[name].get(index) if name in self.indexes else None
        if groups is None:
            groups = {}
            for id, entity in rows.items():
                groups.setdefault(index.key(entity), set()).add(id)
            # Whole and in a new dict, since a large table is also read from a thread.
            self.indexes[name] = self.indexes.get(name, {}) | {index: groups}
        return [rows[id] for id in sorted(groups[value])] if value in groups else []

    def store(self, name: str, id: str, entity: Any) -> None:
        """Put an entity, or with None drop it. Only an event does this: rules write to their `Act`."""
        rows = self.rows[name]
        if name in self.indexes:
            old = rows.get(id)
            for index, groups in self.indexes[name].items():
                if old is not None and entity is not None and index.key(old) == index.key(entity):
                    continue
                if old is not None:
                    groups[key := index.key(old)].remove(id)
                    if not groups[key]:
                        del groups[key]
                if entity is not None:
                    groups.setdefault(index.key(entity), set()).add(id)
        if entity is None:
            rows.pop(id, None)
        else:
            rows[id] = entity

    def one(self, single: Single[T]) -> T:
        value = self.get(single, single.id)
        assert value is not None
        return value

    def need(self, collection: Collection[T], id: str, noun: str) -> T:
        entity = self.get(collection, id)
        if entity is None:
            raise not_found(noun)
        return entity

    def derive(self, compute: Callable[..., T], args: tuple[Hashable, ...]) -> T:
        return compute(self, *args)


def not_found(noun: str) -> Rejected:
    """The one refusal for what is missing and what is secret, so that nobody can tell them apart."""
    words = msg("That {noun} is not at this table. It may have been removed.", noun=Message(noun))
    return Rejected("not_found", words, noun=noun)


def derived(compute: Callable[Concatenate[State, P], T]) -> Callable[Concatenate[State, P], T]:
    """Mark a small fact computed from the state, taking hashable, positional arguments.

    A `show` that uses it reruns only when the fact changes, not whenever the entities behind it do.
    That is why two hundred cards are not shown again when the goblin they name loses a hit point.
    The same goes for a fact that uses another.
    """

    @wraps(compute)
    def read(state: State, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return state.derive(compute, args)

    return read


def for_all_audiences(compute: Callable[[E], T]) -> Callable[[E], T]:
    """Mark the part of a `show` that needs only the entity. Its audiences come in a row, and share it."""
    last: tuple[E | None, Any] = None, None

    @wraps(compute)
    def shared(entity: E) -> T:
        nonlocal last
        value: T
        known, value = last
        if known is not entity:
            last = entity, (value := compute(entity))
        return value

    return shared

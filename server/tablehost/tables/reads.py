"""What each `show` has read, so that its result stands until one of those things changes."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar

from tablehost.kit import Collection, Index, State
from tablehost.kit.engine.state import Key
from tablehost.tables.leftovers import free_gently_after

T = TypeVar("T")
Node = tuple[Any, Any]
"""An entity's key, a whole collection as (name, None), a lookup as (index, value), or a derived fact as
(function, arguments)."""

_NO_VALUE, _FAILED = object(), object()


class NotedState(State):
    """A state that notes what is read from it, and keeps each derived fact while something reads it."""

    def __init__(self, state: State) -> None:
        self.rows = state.rows
        self.indexes = state.indexes
        self.reads: set[Node] = set()
        self._facts: dict[Node, Any] = {}
        self._read_by: dict[Node, tuple[Node, ...]] = {}
        self._readers: dict[Node, set[Node]] = {}
        self._nodes: dict[Node, Node] = {}
        """One copy of each node that is read, for all its readers."""
        self._unread: list[Node] = []
        """Facts that have lost their last reader. One that is being worked out may have read them since."""
        free_gently_after(self, (self._facts, self._read_by, self._readers, self._nodes))

    def get(self, collection: Collection[T], id: str) -> T | None:
        name = collection.name
        self.reads.add((name, id))
        return self.rows[name].get(id)

    def all(self, collection: Collection[T]) -> Iterable[T]:
        self.reads.add((collection.name, None))
        return self.rows[collection.name].values()

    def count(self, collection: Collection[Any]) -> int:
        self.reads.add((collection.name, None))
        return super().count(collection)

    def find(self, index: Index[T], value: Hashable) -> list[T]:
        found = super().find(index, value)
        self.reads.add((index, value))
        self.reads.update((index.collection.name, one.id) for one in found)  # type: ignore[attr-defined]
        return found

    def derive(self, compute: Callable[..., T], args: tuple[Hashable, ...]) -> T:
        self.reads.add(fact := (compute, args))
        value: T = self._facts.get(fact, _NO_VALUE)
        if value is _NO_VALUE:
            value = self._work_out(fact)
        elif value is _FAILED:
            value = compute(self, *args)
        return value

    def read_by(self, reader: Node) -> tuple[Node, ...]:
        return self._read_by.get(reader, ())

    def affected(self, changed: Iterable[Key]) -> set[Key]:
        """The entities that read one of these, or a fact that is different now."""
        readers, indexes = self._readers, self.indexes
        while self._unread:
            if (fact := self._unread.pop()) not in readers:
                self._facts.pop(fact, None)
                self.depend(fact, set())
        touched: set[Node] = set()
        for key in changed:
            name = key[0]
            if key in readers:
                touched |= readers[key]
            if (name, None) in readers:
                touched |= readers[name, None]
            # Those who found the entity read it too, so a lookup need only hear of arrivals.
            if name in indexes and (entity := self.rows[name].get(key[1])) is not None:
                for index in indexes[name]:
                    touched.update(readers.get((index, index.key(entity)), ()))
        entities = set()
        while touched:
            node = touched.pop()
            if type(node[0]) is str:
                entities.add(node)
            elif not self._stands(node):
                touched.update(readers.get(node, ()))
        return entities

    def depend(self, reader: Node, reads: set[Node]) -> None:
        reads.discard(reader)  # An entity that changes is shown again anyway.
        earlier = self._read_by.get(reader, ())
        if len(reads) == len(earlier) and reads.issuperset(earlier):
            return
        readers = self._readers
        if reads:
            self._read_by[reader] = tuple(map(self._nodes.setdefault, reads, reads))
        else:
            del self._read_by[reader]
        for node in reads.difference(earlier):
            if node in readers:
                readers[node].add(reader)
            else:
                readers[node] = {reader}
        for node in earlier:
            if node not in reads:
                others = readers[node]
                others.remove(reader)
                if not others:
                    del readers[node], self._nodes[node]
                    if callable(node[0]):
                        self._unread.append(node)

    def _stands(self, fact: Node) -> bool:
        before = self._facts[fact]
        try:
            return bool(self._work_out(fact) == before)
        except Exception:
            # Its subject is gone. Any reader that still wants it computes it again, and fails there.
            return False

    def _work_out(self, fact: Node) -> Any:
        outer, self.reads = self.reads, set()
        self._facts[fact] = _FAILED
        try:
            value = self._facts[fact] = fact[0](self, *fact[1])
            return value
        finally:
            # A fact that refuses, inside an offer's check, must be looked at again too.
            self.depend(fact, self.reads)
            self.reads = outer

"""Keeps every audience's view of a state current, showing again only what a command affected.

Each `show` runs against a state and a viewer that take notes. The state notes which entities were
read, so the result is reused until one of them changes. The viewer notes which questions were asked,
so the result is shared by everyone who would answer them alike: a monster is shown twice, for the
GMs and for the rest, however many people watch.

The forms' text would be most of a table's memory, so a hash stands in for it. Only the text of a
snapshot's shared forms is kept, until `shed`, because people tend to arrive together.
"""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar
from weakref import proxy

import msgspec

from tablehost.kit import Collection, Game, Index, State, Viewer
from tablehost.kit.engine.state import Key

T = TypeVar("T")
Node = tuple[Any, Any]
"""An entity's key, a whole collection as (name, None), a lookup as (index, value), or a derived fact as
(function, arguments)."""

_encode = msgspec.json.Encoder().encode
_NO_VALUE = object()


class _Form(Viewer):
    """One way an entity looks. While `show` runs it stands in for the viewer, and notes what is asked."""

    __slots__ = ("_asked", "_brief_matters", "_personal", "_role_matters", "digest", "text")

    def __init__(self, viewer: Viewer) -> None:
        self._id = viewer._id
        self._role = viewer._role
        self._brief = viewer._brief
        self.is_gm = viewer.is_gm
        self._asked: tuple[str | None, ...] = ()
        self._personal = self._role_matters = self._brief_matters = False
        self.text: str | None = None
        self.digest: int | None = None
        """None if the entity is hidden."""

    @property
    def shared(self) -> bool:
        return not (self.is_gm or self._personal)

    @property
    def id(self) -> str:
        self._personal = True
        return self._id

    @property
    def plays(self) -> bool:
        self._role_matters = True
        return self._role != "spectator"

    @property
    def brief(self) -> bool:
        self._brief_matters = True
        return self._brief

    def is_(self, member: str | None) -> bool:
        if member == self._id:
            self._personal = True
            return True
        if member not in self._asked:
            self._asked += (member,)
        return False


def _fitting(forms: list[_Form], viewer: Viewer) -> _Form | None:
    for form in forms:
        if (
            form.is_gm is viewer.is_gm
            and (form._id == viewer._id if form._personal else viewer._id not in form._asked)
            and (not form._role_matters or form._role == viewer._role)
            and (not form._brief_matters or form._brief is viewer._brief)
        ):
            return form
    return None


class _NotedState(State):
    def __init__(self, state: State, fact: Callable[[Node], Any] | None = None) -> None:
        self.rows = state.rows
        self.indexes = state.indexes
        self.reads: set[Node] = set()
        self._fact = fact

    def get(self, collection: Collection[T], id: str) -> T | None:
        self.reads.add((collection.name, id))
        entity: T | None = self.rows[collection.name].get(id)
        return entity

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
        if self._fact is None:  # Inside another fact, whose own reads these become.
            return compute(self, *args)
        self.reads.add(node := (compute, args))
        value: T = self._fact(node)
        return value


class Projection:
    def __init__(self, game: Game, state: State) -> None:
        self.state = state
        self._shows = {name: (s.collection.wire, s.show) for name, s in game.shown.items() if s.show}
        self._forms: dict[Key, list[_Form]] = {}
        self._facts: dict[Node, Any] = {}
        self._reads: dict[Node, tuple[Node, ...]] = {}
        self._readers: dict[Node, set[Node]] = {}
        self._nodes: dict[Node, Node] = {}
        """One copy of each node that is read, for all its readers."""
        # Weakly, or a closed table would stay in memory until the next full collection.
        me = proxy(self)
        self._noted = _NotedState(state, lambda node: me._fact(node))
        self._holds_text = False

    def view(self, viewer: Viewer) -> str:
        """The whole view as JSON. A viewer must have had it before being passed to `advance`."""
        collections: dict[str, list[str]] = {}
        for name, (wire, _) in self._shows.items():
            texts = collections.setdefault(wire, [])
            for id in self.state.rows[name]:
                forms = self._forms.setdefault(key := (name, id), [])
                form = _fitting(forms, viewer)
                if form is None:
                    self._noted.reads = set(self._reads.get(key, ()))
                    forms.append(form := self._show(key, viewer))
                    self._depend(key, self._noted.reads)
                elif form.text is None and form.digest is not None:
                    self._noted.reads = set()
                    form.text = self._show(key, viewer).text
                if form.text:
                    texts.append(form.text)
                    if not form.shared:
                        form.text = None
        self._holds_text = True
        return _as_json(collections)

    def shed(self) -> None:
        """Forget the text that was kept for snapshots."""
        if self._holds_text:
            self._holds_text = False
            for forms in self._forms.values():
                for form in forms:
                    form.text = None

    def advance(self, changed: Iterable[Key], viewers: list[Viewer]) -> list[str | None]:
        """After the state changed: each viewer's `changes` as JSON, or None if they see no difference."""
        updates: list[list[tuple[str, str]]] = [[] for _ in viewers]
        readers = list(zip(viewers, updates, strict=True))
        for key in self._stale(changed):
            wire = self._shows[key[0]][0]
            old = self._forms.pop(key, None)
            new: list[_Form] = []
            exists = key[1] in self.state.rows[key[0]]
            self._noted.reads = set()
            removed = ""
            for viewer, update in readers:
                text = digest = None
                if exists:
                    form = _fitting(new, viewer)
                    if form is None:
                        new.append(form := self._show(key, viewer))
                    text, digest = form.text, form.digest
                before = _fitting(old, viewer) if old else None
                if digest != (before.digest if before else None):
                    if text is None:
                        text = removed = removed or f"{_encode(key[1]).decode()}:null"
                    update.append((wire, text))
            for form in new:
                form.text = None
            if new:
                self._forms[key] = new
            self._depend(key, self._noted.reads)

        encoded: dict[tuple[tuple[str, str], ...], str | None] = {(): None}
        results = []
        for parts in map(tuple, updates):
            if parts not in encoded:
                encoded[parts] = _changes(parts)
            results.append(encoded[parts])
        return results

    def _stale(self, changed: Iterable[Key]) -> list[Key]:
        """The entities to show again: those that changed, or read something that did."""
        readers, indexes = self._readers, self.state.indexes
        touched: set[Node] = set()
        for key in changed:
            if key[0] in self._shows:
                touched.add(key)
            if key in readers:
                touched |= readers[key]
            if (whole := (key[0], None)) in readers:
                touched |= readers[whole]
            # Those who found the entity read it too, so a lookup need only hear of arrivals.
            if key[0] in indexes and (entity := self.state.rows[key[0]].get(key[1])) is not None:
                for index in indexes[key[0]]:
                    touched.update(readers.get((index, index.key(entity)), ()))
        for node in [node for node in touched if callable(node[0])]:
            touched.remove(node)
            before = self._facts.pop(node, _NO_VALUE)
            try:
                same = self._fact(node) == before
            except Exception:
                # Its subject is gone. Any reader that still wants it computes it again, and fails there.
                same = False
            if not same:
                touched.update(readers.get(node, ()))
        return sorted(touched, key="\0".join)  # Strings compare far faster than pairs.

    def _show(self, key: Key, viewer: Viewer) -> _Form:
        form = _Form(viewer)
        shown = self._shows[key[0]][1](self._noted, form, self.state.rows[key[0]][key[1]])
        if shown is not None:
            form.text = _encode({key[1]: shown})[1:-1].decode()
            form.digest = hash(form.text)
        return form

    def _fact(self, node: Node) -> Any:
        value = self._facts.get(node, _NO_VALUE)
        if value is _NO_VALUE:
            noted = _NotedState(self.state)
            try:
                value = self._facts[node] = node[0](noted, *node[1])
            finally:
                # A fact that refuses, inside an offer's check, must be looked at again too.
                self._depend(node, noted.reads)
        return value

    def _depend(self, reader: Node, reads: set[Node]) -> None:
        reads.discard(reader)  # An entity that changes is shown again anyway.
        earlier = self._reads.get(reader, ())
        if len(reads) == len(earlier) and reads.issuperset(earlier):
            return
        before = set(earlier)
        if reads:
            self._reads[reader] = tuple(map(self._nodes.setdefault, reads, reads))
        else:
            del self._reads[reader]
        for node in reads - before:
            self._readers.setdefault(node, set()).add(reader)
        for node in before - reads:
            self._readers[node].discard(reader)
            if not self._readers[node]:
                del self._readers[node], self._nodes[node]
                if callable(node[0]):  # A fact that nobody reads any more.
                    self._facts.pop(node, None)
                    self._depend(node, set())


def _changes(parts: tuple[tuple[str, str], ...]) -> str:
    if len(parts) == 1:
        return f'{{"{parts[0][0]}":{{{parts[0][1]}}}}}'
    collections: dict[str, list[str]] = {}
    for wire, part in parts:
        collections.setdefault(wire, []).append(part)
    return _as_json(collections)


def _as_json(collections: dict[str, list[str]]) -> str:
    return "{" + ",".join([f'"{wire}":{{{",".join(texts)}}}' for wire, texts in collections.items()]) + "}"

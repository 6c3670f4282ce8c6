"""One command at work: a draft of the state, and everything the rules may use from outside."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterable, KeysView, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter
from secrets import token_hex
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from tablehost.kit.engine.events import HookCall
from tablehost.kit.engine.limits import DEFAULT_LIMITS, Limits
from tablehost.kit.engine.rolls import Roller, roll_fairly
from tablehost.kit.engine.state import Collection, E, Index, Key, Single, State, replace
from tablehost.kit.engine.viewer import Viewer
from tablehost_protocol import Json, Message, Rejected, Words
from tablehost_protocol.words import as_message

T = TypeVar("T")
_ID = attrgetter("id")
_TERMINAL_CODE = re.compile(r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


@dataclass(slots=True)
class Context:
    """What a command needs from the world."""

    now: float
    limits: Limits = DEFAULT_LIMITS
    roll: Callable[[int], int] = roll_fairly
    blobs: Mapping[str, bytes] = field(default_factory=dict)
    past: dict[int, State] = field(default_factory=dict)
    most_writes: int | None = None
    most_listed: int | None = None
    """Past so many writes, or so many entities from one `Act.all`, the command stops with `NeedsTime`."""


class NeedsBlobs(Exception):
    """The command read a library entry that is not loaded. The table loads it and decides again."""


class NeedsPast(Exception):
    """The command read an earlier state that is not loaded. The table loads it and decides again."""

    def __init__(self, seq: int) -> None:
        self.seq = seq


class NeedsTime(Exception):
    """The command turns out to be a long one. The table decides again, in a thread."""


class Occasion(Generic[T]):
    """Something that a module tells of while a command runs, for modules that it knows nothing about."""

    def __init__(self, name: str) -> None:
        self.name = name

    def calls(self, listen: Callable[[Act, T], object]) -> Listener:
        return Listener(self, listen)


class Listener(NamedTuple):
    occasion: Occasion[Any]
    listen: Callable[[Act, Any], object]


class Changed(NamedTuple, Generic[T]):
    """An entity as it was before the command, and as it is now. None where it does not exist."""

    id: str
    before: T | None
    after: T | None


class Rules(Protocol):
    """What a command may ask of its `Game`."""

    @property
    def name(self) -> str: ...
    @property
    def schema(self) -> Mapping[str, Collection[Any]]: ...
    @property
    def settings(self) -> Any: ...
    @property
    def templates(self) -> Mapping[str, Callable[[Act], None]]: ...
    @property
    def builtin(self) -> Mapping[str, Any]: ...
    @property
    def listeners(self) -> Mapping[Occasion[Any], Sequence[Listener]]: ...
    @property
    def entry_kinds(self) -> Any: ...
    @property
    def belongings(self) -> Any: ...
    def parse(self, name: str, args: Json) -> Any: ...
    def line(self, english: Words) -> str: ...
    def roller(self, context: Context, faces: Iterable[int]) -> Roller: ...


class _Writes(dict[Key, Any]):
    __slots__ = ("grouped", "most")
    most: int | None
    grouped: dict[str, dict[str, Any]]
    """The same by collection and id, in the order of the first writes."""

    def __setitem__(self, key: Key, entity: Any) -> None:
        if len(self) == self.most:
            raise NeedsTime
        self.grouped.setdefault(key[0], {})[key[1]] = entity
        dict.__setitem__(self, key, entity)


class Act(State):
    """Reads see earlier writes. Nothing reaches the table unless the command ends without a refusal.

    `seq` and `time` are those that the event will have.
    """

    def __init__(
        self, game: Rules, state: State, who: Viewer, context: Context, faces: Iterable[int] = ()
    ) -> None:
        super().__init__(state.rows, state.seq + 1, context.now)
        self.game = game
        self.before = state
        self.who = who
        self.context = context
        self.limits = context.limits
        self.writes = _Writes()
        self.writes.most = context.most_writes
        self.shelved: set[Key] = set()
        self.new_blobs: dict[str, bytes] = {}
        self.hooks: list[HookCall] = []
        self.summary = ""
        self.words: Message | None = None
        self._faces = faces
        self._spare_ids, self._ids_drawn = "", 0
        self._written = self.writes.grouped = {}
        self.written: KeysView[str] = self._written.keys()
        """The names of the collections that this command has written to so far."""

    @cached_property
    def dice(self) -> Roller:
        return self.game.roller(self.context, self._faces)

    def get(self, collection: Collection[T], id: str) -> T | None:
        name = collection.name
        if name in self._written and id in (written := self._written[name]):
            return written[id]  # type: ignore[no-any-return]
        return self.rows[name].get(id)

    def all(self, collection: Collection[T]) -> list[T]:
        name = collection.name
        if (most := self.context.most_listed) is not None and len(self.rows[name]) > most:
            raise NeedsTime
        merged = self.rows[name] | self._written.get(name, {})
        return [entity for entity in merged.values() if entity is not None]

    def count(self, collection: Collection[Any]) -> int:
        growth = sum((one.before is None) - (one.after is None) for one in self.changed(collection))
        return self.before.count(collection) + growth

    def find(self, index: Index[T], value: Hashable) -> list[T]:
        name, found = index.collection.name, self.before.find(index, value)
        if not (written := self._written.get(name)):
            return found
        kept = [entity for entity in found if _ID(entity) not in written]
        new = [entity for entity in written.values() if entity is not None and index.key(entity) == value]
        return sorted(kept + new, key=_ID) if new else kept

    def changed(self, collection: Collection[T]) -> list[Changed[T]]:
        """What this command has written to a collection so far, in the order of the first writes."""
        if not (written := self._written.get(collection.name)):
            return []
        rows = self.rows[collection.name]
        return [Changed(id, old, new) for id, new in written.items() if (old := rows.get(id)) is not new]

    def touched(self, collection: Collection[Any]) -> Sequence[str]:
        """The ids that it has written, whether or not they differ now."""
        return tuple(self._written.get(collection.name, ()))

    def put(self, collection: Collection[Any], entity: E) -> E:
        self.writes[collection.name, entity.id] = entity
        return entity

    def edit(self, collection: Collection[E], id: str, /, **fields: Any) -> E:
        """Change some fields of an entity that exists."""
        entity = self.get(collection, id)
        assert entity is not None, f"no {id} in {collection.name}"
        return self.put(collection, replace(entity, **fields))

    def set(self, single: Single[T], value: T) -> T:
        self.writes[single.name, single.id] = value
        return value

    def drop(self, collection: Collection[Any], id: str) -> None:
        self.writes[collection.name, id] = None

    def new_id(self, prefix: str) -> str:
        """Random, so that an id tells nothing about how many others there are."""
        if not self._spare_ids:
            # Ever more at once: a thread that makes a system call for each keeps the others from running.
            self._ids_drawn = min(2 * self._ids_drawn or 1, 256)
            self._spare_ids = token_hex(6 * self._ids_drawn)
        id, self._spare_ids = self._spare_ids[:12], self._spare_ids[12:]
        return prefix + id

    def log(self, summary: Words, *, instead: bool = False) -> None:
        """Describe this command on the GM's timeline. The first description stands, unless `instead`."""
        if instead or not self.summary:
            self.summary = self.game.line(summary)
            self.words = None if self.summary == summary else as_message(summary)

    def tell(self, occasion: Occasion[T], subject: T) -> None:
        """Call the occasion's listeners now, in the order of their modules."""
        for listener in self.game.listeners.get(occasion, ()):
            listener.listen(self, subject)

    def hook(self, name: str, **subjects: Key) -> None:
        """Tell the subscribers who can see every subject, and for whom this command changed the first."""
        self.hooks.append(HookCall(name, subjects))

    def past(self, seq: int) -> State:
        if seq not in self.context.past:
            raise NeedsPast(seq)
        return self.context.past[seq]

    def name(self, text: str) -> str:
        """A typed name on one line, within the limit."""
        name = one_line(text)
        if not name:
            raise Rejected("bad_request", "The name is empty. Type at least one character.", field="name")
        self.limits.enforce("max_name_chars", len(name), "characters in the name")
        return name


def one_line(text: str) -> str:
    """Without line breaks, runs of spaces, and the control characters and colour codes that files bring."""
    return " ".join(_CONTROL.sub(" ", _TERMINAL_CODE.sub("", text)).split())

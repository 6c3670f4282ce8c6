"""One command at work: a draft of the state, and everything the rules may use from outside."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from random import SystemRandom
from secrets import token_hex
from typing import TYPE_CHECKING, Any, TypeVar

from tablehost.kit.dice import Dice
from tablehost.kit.events import HookCall
from tablehost.kit.limits import DEFAULT_LIMITS, Limits
from tablehost.kit.state import Collection, E, Key, Single, State, replace
from tablehost.kit.viewer import Viewer
from tablehost_protocol import Rejected

if TYPE_CHECKING:
    from tablehost.kit.game import Game

T = TypeVar("T")
_RANDOM = SystemRandom()


def roll_fairly(sides: int) -> int:
    return _RANDOM.randrange(sides) + 1


@dataclass(slots=True)
class Context:
    """What a command needs from the world."""

    now: float
    limits: Limits = DEFAULT_LIMITS
    roll: Callable[[int], int] = roll_fairly
    blobs: Mapping[str, bytes] = field(default_factory=dict)
    past: dict[int, State] = field(default_factory=dict)


class NeedsBlobs(Exception):
    """The command read a library entry that is not loaded. The table loads it and decides again."""


class NeedsPast(Exception):
    """The command read an earlier state that is not loaded. The table loads it and decides again."""

    def __init__(self, seq: int) -> None:
        self.seq = seq


class Act(State):
    """Reads see earlier writes. Nothing reaches the table unless the command ends without a refusal.

    `seq` and `time` are those that the event will have.
    """

    def __init__(
        self, game: Game, state: State, who: Viewer, context: Context, faces: Iterable[int] = ()
    ) -> None:
        super().__init__(state.rows, state.seq + 1, context.now)
        self.game = game
        self.before = state
        self.who = who
        self.context = context
        self.limits = context.limits
        self.dice = Dice(context.roll, context.limits, faces)
        self.writes: dict[Key, Any] = {}
        self.shelved: set[Key] = set()
        self.new_blobs: dict[str, bytes] = {}
        self.hooks: list[HookCall] = []
        self.summary = ""

    def get(self, collection: Collection[T], id: str) -> T | None:
        key = (collection.name, id)
        entity: T | None = self.writes[key] if key in self.writes else self.rows[collection.name].get(id)
        return entity

    def all(self, collection: Collection[T]) -> list[T]:
        written = {id: entity for (name, id), entity in self.writes.items() if name == collection.name}
        merged = {**self.rows[collection.name], **written}
        return [entity for entity in merged.values() if entity is not None]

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
        return prefix + token_hex(6)

    def log(self, summary: str) -> None:
        """Describe this command on the GM's timeline. The first description stands."""
        self.summary = self.summary or summary

    def hook(self, name: str, **subjects: Key) -> None:
        """Tell the subscribers who can see every subject, and for whom this command changed the first."""
        self.hooks.append(HookCall(name, subjects))

    def past(self, seq: int) -> State:
        if seq not in self.context.past:
            raise NeedsPast(seq)
        return self.context.past[seq]

    def name(self, text: str) -> str:
        """A typed name on one line, within the limit."""
        name = " ".join(text.split())
        if not name:
            raise Rejected("bad_request", "The name is empty. Type at least one character.", field="name")
        self.limits.enforce("max_name_chars", len(name), "characters in the name")
        return name

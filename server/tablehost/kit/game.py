"""The contract between a game and the server."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, reduce
from operator import or_
from pathlib import Path
from typing import Any, ClassVar

from msgspec import Struct

from tablehost.kit import chat, library, notes, pictures, rewind, roster, settings, timers
from tablehost.kit.act import Act, Context
from tablehost.kit.cards import CARDS, SLOTS, WINDOWS, Card, show_card
from tablehost.kit.command import Command, parse
from tablehost.kit.computer import Computer
from tablehost.kit.events import Event, change_between, evolve
from tablehost.kit.frontage import Frontage
from tablehost.kit.importing import Download, Reader
from tablehost.kit.state import Collection, Key, Shown, Single, State
from tablehost.kit.viewer import Viewer
from tablehost_protocol import Json, Rejected
from tablehost_protocol.messages import Signal


class Query(Struct, frozen=True, forbid_unknown_fields=True):
    """A question that changes nothing, such as a preview. Whatever it writes to its `act` is thrown away."""

    query: ClassVar[str]

    def answer(self, act: Act) -> object:
        """Return only what `act.who` may see."""
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    """A game is data: its collections and their filters, its commands, and its content."""

    name: str
    title: str
    blurb: str
    collections: Sequence[Shown]
    commands: Sequence[type[Command]]
    templates: Mapping[str, Callable[[Act], None]]
    """Ways to fill a new table. Every game has `demo`; `blank` is used when none is named."""
    queries: Sequence[type[Query]] = ()
    cards: Sequence[type[Card]] = ()
    settings: type[settings.Settings] = settings.Settings
    after: Sequence[Callable[[Act], None]] = ()
    """Run after every command, in the same event, to keep facts that span collections true."""
    joined: Callable[[Act, roster.Member], None] | None = None
    """Runs when a new member joins."""
    computer: Computer | None = None
    """Chooses a command after `wake_computer`."""
    content: Callable[[], Iterable[library.NewEntry]] = tuple
    """The library entries that every table has."""
    read_file: Reader | None = None
    export: Callable[[Act, str, str], Download] | None = None
    """Writes an entity as a file, given its id and a format, if `act.who` may see all of it."""
    allows_signal: Callable[[State, Viewer, Signal, bool], bool] | None = None
    """Whether a viewer may send (True) or receive (False) a gesture that is not logged."""
    quick_start: tuple[str, str] | None = None
    """A label and a template, for one more button on the home page."""
    language: str = "en"
    translate: Callable[[Rejected], str] = lambda refusal: refusal.message
    notice: str = ""
    """A licence line for the about page."""
    frontage: Frontage | None = None
    web: Path | None = None
    """The folder with `index.js` and `style.css`, for a game that lives in another package."""
    version: int = 1
    upgrades: Mapping[int, Callable[[Event], Event]] = field(default_factory=dict)
    """For each older version, how its events become those of the next."""

    @cached_property
    def shown(self) -> dict[str, Shown]:
        """Every collection by name. A game's own replaces the kit's of the same name."""
        cards = Collection(CARDS.name, reduce(or_, self.cards, Card))
        everything = [
            *roster.COLLECTIONS,
            Single("settings", self.settings, rewinds=False).shown_by(settings.show_settings),
            cards.shown_by(show_card),
            *(c.unshown() for c in (WINDOWS, SLOTS, timers.TIMERS, library.LIBRARY, pictures.PICTURES)),
            *rewind.COLLECTIONS,
            *notes.COLLECTIONS,
            *self.collections,
        ]
        return {shown.collection.name: shown for shown in everything}

    @cached_property
    def schema(self) -> dict[str, Collection[Any]]:
        return {name: shown.collection for name, shown in self.shown.items()}

    @cached_property
    def by_name(self) -> dict[str, type[Command]]:
        common: tuple[type[Command], ...] = (
            *roster.COMMANDS,
            *chat.COMMANDS,
            *library.COMMANDS,
            *notes.COMMANDS,
            settings.Change,
            rewind.Rewind,
        )
        return {command.command: command for command in (*common, *self.commands)}

    @cached_property
    def builtin(self) -> dict[str, library.NewEntry]:
        return {new.entry.id: new for new in self.content()}

    def line(self, english: str) -> str:
        """One of the kit's own lines, for the timeline or a recap, in the game's language."""
        return self.translate(Rejected("line", english))

    def empty(self) -> State:
        return State(
            {name: {c.id: c.kind()} if isinstance(c, Single) else {} for name, c in self.schema.items()}
        )

    def parse(self, name: str, args: Json) -> Request:
        kind = self.by_name.get(name)
        if kind is None:
            raise Rejected("unknown_command", f"{self.title} has no command called {name[:60]!r}.")
        if "faces" not in args and "expect" not in args:
            return Request(parse(args, kind, f"arguments for {name}"))
        rest = dict(args)
        faces = parse(rest.pop("faces", None) or (), tuple[int, ...], "faces")
        expect = rest.pop("expect", None)
        return Request(parse(rest, kind, f"arguments for {name}"), faces, expect)

    def decide(
        self, state: State, who: Viewer, request: Request, context: Context, command_id: str
    ) -> Decision:
        """Check a command and work out its event, leaving `state` untouched."""
        command = request.command
        command.authorize(state, who, request.expect)
        if request.faces:
            settings.require_entered_dice(state, who)
        act = Act(self, state, who, context, request.faces)
        result = command.run(act) or {}
        for settle in self.after:
            settle(act)

        changes, writes, shelved = [], {}, []
        for key, new in act.writes.items():
            old: Any = state.rows[key[0]].get(key[1])
            if change := change_between(key, old, new):
                changes.append(change)
                writes[key] = new
                if key in act.shelved:
                    change.shelved = True
                    shelved.append(old)
        event = Event(
            self.version,
            command.command,
            who.id,
            command_id,
            act.time,
            changes,
            result,
            act.summary,
            act.hooks,
        )
        return Decision(event, writes, shelved, act.new_blobs)

    def evolve(self, state: State, event: Event) -> None:
        """Fold a stored event of any version up to this one."""
        if event.version > self.version:
            raise Rejected("newer_data", "A newer Tablehost wrote this table. Upgrade this one to open it.")
        for version in range(event.version, self.version):
            event = self.upgrades[version](event)
        evolve(state, self.schema, event)

    def show(self, state: State, viewer: Viewer, key: Key) -> object:
        """What `viewer` may see of one entity, or None."""
        entity, show = state.rows[key[0]].get(key[1]), self.shown[key[0]].show
        return None if entity is None or show is None else show(state, viewer, entity)


class Request(Struct):
    """A command with the arguments that every command takes."""

    command: Command
    faces: tuple[int, ...] = ()
    expect: object = None


class Decision(Struct):
    """An event, with its entities ready-made so that the node that decided need not parse them back."""

    event: Event
    writes: dict[Key, Any]
    shelved: list[Card]
    blobs: dict[str, bytes]

    def apply(self, state: State) -> None:
        for (collection, id), entity in self.writes.items():
            if entity is None:
                del state.rows[collection][id]
            else:
                state.rows[collection][id] = entity
        state.seq += 1
        state.time = self.event.time

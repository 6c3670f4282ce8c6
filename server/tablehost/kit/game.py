"""The contract between a game and the server."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, reduce
from operator import or_
from pathlib import Path
from typing import Any

from msgspec import Struct

from tablehost.kit.campaign.belongings import Belongings
from tablehost.kit.campaign.entry_kinds import EntryKinds
from tablehost.kit.common.cards import CARDS, Card, show_card
from tablehost.kit.common.computer import Computer
from tablehost.kit.common.rewind import is_rewinding
from tablehost.kit.common.roster import MEMBER_JOINED, Member
from tablehost.kit.common.routes import Routes
from tablehost.kit.common.settings import Settings, require_entered_dice, show_settings
from tablehost.kit.content.files import File
from tablehost.kit.content.importing import Download, Import, Reader, Reading, read_upload
from tablehost.kit.content.library import NewEntry
from tablehost.kit.content.loose import bad_file
from tablehost.kit.dice.rolling import Dice
from tablehost.kit.engine.act import Act, Context, Listener, Occasion
from tablehost.kit.engine.catalogs import Translator
from tablehost.kit.engine.command import COMMAND_RAN, Command, Query, Request
from tablehost.kit.engine.events import Event, change_between, evolve
from tablehost.kit.engine.limits import Limits
from tablehost.kit.engine.module import Module, SignalRule, compose, in_order, label, merged_settings
from tablehost.kit.engine.state import Collection, Key, Shown, Single, State
from tablehost.kit.engine.validation import parse
from tablehost.kit.engine.viewer import Viewer
from tablehost.kit.modules import COMMON, TABLETOP
from tablehost_protocol import Json, Rejected, Words, msg

_ENGLISH = Translator("en")
_FACES = tuple[int, ...]
_ALWAYS_ROOM_FOR = 20
"""New entities of one command, so that a table that is full can still be played."""


@cache
def _arguments_for(name: str) -> Words:
    return msg("arguments for {name}", name=name)


@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    """A game is data: a list of modules, and its content.

    A small game needs no module of its own: it gives `collections`, `commands`, `queries`, `cards`,
    `settings`, `after` and `allows_signal` here, and they replace any of the same name. Once the game is
    made, those fields hold what all of its modules have.
    """

    name: str
    title: str
    blurb: str
    templates: Mapping[str, Callable[[Act], None]]
    """Ways to fill a new table. Every game has `demo`; `blank` is used when none is named."""
    modules: Sequence[Module] = ()
    collections: Sequence[Shown] = ()
    commands: Sequence[type[Command]] = ()
    queries: Sequence[type[Query]] = ()
    cards: Sequence[type[Card]] = ()
    settings: type[Settings] = Settings
    after: Sequence[Callable[[Act], None]] = ()
    allows_signal: SignalRule | None = None
    joined: Callable[[Act, Member], None] | None = None
    """Runs when a new member joins."""
    computer: Computer | None = None
    """Chooses a command after `wake_computer`."""
    content: Callable[[], Iterable[NewEntry]] = tuple
    """The library entries that every table has."""
    read_file: Reader | None = None
    export: Callable[[Act, str, str], Download] | None = None
    """Writes an entity as a file, given its id and a format, if `act.who` may see all of it."""
    entry_kinds: EntryKinds | None = None
    """How its library entries travel in adventure files."""
    belongings: Belongings | None = None
    """Where its heroes keep coins, items and XP, if not in the kit's bags."""
    quick_start: tuple[str, str] | None = None
    """A label and a template, for one more button on the home page."""
    language: str = "en"
    """Of the sentences on the wire and in the log."""
    translate: Callable[[Rejected], str] = _ENGLISH
    """Puts a refusal into words. By default, with the catalog of `language`."""
    notice: str = ""
    """A licence line for the about page."""
    routes: Routes | None = None
    """Addresses of its own, outside `/api/tables`."""
    web: Path | None = None
    """The folder with `index.js` and `style.css`, for a game that lives in another package."""
    version: int = 1
    upgrades: Mapping[int, Callable[[Event], Event]] = field(default_factory=dict)
    """For each older version, how its events become those of the next."""

    def __post_init__(self) -> None:
        kit = self.whole
        settings: Any = merged_settings([self.settings, kit.settings or Settings])
        cards = _last_of_each_name((*kit.cards, *self.cards))
        composed = {
            "collections": _last_of_each_name((*kit.collections, *self.collections)),
            "commands": _last_of_each_name((*kit.commands, *self.commands)),
            "queries": _last_of_each_name((*kit.queries, *self.queries)),
            "cards": cards,
            "settings": settings,
            "after": tuple(dict.fromkeys((*self.after, *kit.after))),
            "allows_signal": self.allows_signal or kit.signals,
            "translate": Translator(self.language)
            if isinstance(self.translate, Translator)
            else self.translate,
        }
        for name, value in composed.items():
            object.__setattr__(self, name, value)

    @cached_property
    def whole(self) -> Module:
        """All of its modules as one."""
        return compose((COMMON, *self.modules))

    @cached_property
    def shown(self) -> dict[str, Shown]:
        """Every collection by name."""
        settings = Single("settings", self.settings, rewinds=False).shown_by(show_settings)
        cards = Collection(CARDS.name, reduce(or_, self.cards, Card)).shown_by(show_card)
        return {shown.collection.name: shown for shown in (settings, cards, *self.collections)}

    @cached_property
    def schema(self) -> dict[str, Collection[Any]]:
        return {name: shown.collection for name, shown in self.shown.items()}

    @cached_property
    def by_name(self) -> dict[str, type[Command]]:
        return {command.command: command for command in self.commands}

    @cached_property
    def listeners(self) -> dict[Occasion[Any], list[Listener]]:
        # A game that lists a module's collections by hand needs them kept true all the same.
        by_hand = [
            module
            for module in in_order([TABLETOP])
            if any(shown.collection.name in self.schema for shown in module.collections)
        ]
        modules = dict.fromkeys((*by_hand, *in_order((COMMON, *self.modules))))
        everyone = [listener for module in modules for listener in module.listeners]
        found: dict[Occasion[Any], list[Listener]] = {}
        for listener in (*everyone, *([MEMBER_JOINED.calls(self.joined)] if self.joined else ())):
            found.setdefault(listener.occasion, []).append(listener)
        return found

    @cached_property
    def _settling(self) -> list[tuple[frozenset[str] | None, Callable[[Act], None]]]:
        return [(getattr(settle, "watches", None), settle) for settle in self.after]

    @cached_property
    def builtin(self) -> dict[str, NewEntry]:
        return {new.entry.id: new for new in self.content()}

    def line(self, english: Words) -> str:
        """A line for the timeline, a card or a recap, in the game's language."""
        translate = self.translate
        return (
            translate.say(english)
            if isinstance(translate, Translator)
            else translate(Rejected("line", english))
        )

    def read_upload(
        self,
        data: bytes,
        options: dict[str, str],
        limits: Limits,
        around: Callable[[Reader], Reader] | None = None,
    ) -> Import:
        """By the modules' formats and the game's own reader, which `around` may wrap."""

        def read(file: File, options: dict[str, str]) -> Reading:
            for kind in self.whole.formats:
                found: Reading | None = kind(file, options, limits)
                if found is not None:
                    return found
            if self.read_file is None:
                raise bad_file(msg("{game} does not read such files.", game=self.title))
            return self.read_file(file, options)

        name, reader = options.get("filename", "")[:200] or "The file", around(read) if around else read
        try:
            return read_upload(reader, self.translate, name, data, options, limits, self.whole.gatherers)
        except Rejected as refusal:
            if refusal.code == "bad_file" and not (self.read_file or self.whole.formats):
                raise Rejected("bad_request", refusal.words) from None
            raise

    def roller(self, context: Context, faces: Iterable[int]) -> Dice:
        return Dice(context.roll, context.limits, faces)

    def empty(self) -> State:
        return State(
            {name: {c.id: c.kind()} if isinstance(c, Single) else {} for name, c in self.schema.items()}
        )

    def parse(self, name: str, args: Json) -> Request:
        kind = self.by_name.get(name)
        if kind is None:
            raise Rejected(
                "unknown_command",
                msg("{game} has no command called “{name}”.", game=self.title, name=name[:60]),
            )
        rest = dict(args)
        faces, expect = rest.pop("faces", None), rest.pop("expect", None)
        faces = parse(faces, _FACES, "faces") if faces else ()
        return Request(parse(rest, kind, _arguments_for(name)), faces, expect)

    def decide(
        self, state: State, who: Viewer, request: Request, context: Context, command_id: str
    ) -> Decision:
        """Check a command and work out its event, leaving `state` untouched."""
        command = request.command
        command.authorize(state, who, request.expect)
        if request.faces:
            require_entered_dice(state, who)
        act = Act(self, state, who, context, request.faces)
        result = command.run(act) or {}
        act.tell(COMMAND_RAN, None)
        for watched, settle in self._settling:
            if watched is None or not watched.isdisjoint(act.written):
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
        if len(changes) > _ALWAYS_ROOM_FOR:
            _require_room(act)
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
            act.words,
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


def _require_room(act: Act) -> None:
    growth = sum((new is not None) - (id in act.rows[name]) for (name, id), new in act.writes.items())
    if growth > _ALWAYS_ROOM_FOR and not is_rewinding(act):
        act.limits.require_room_for(sum(map(len, act.rows.values())) + growth)


def _last_of_each_name(parts: Iterable[Any]) -> tuple[Any, ...]:
    return tuple({label(part): part for part in parts}.values())


class Decision(Struct):
    """An event, with its entities ready-made so that the node that decided need not parse them back."""

    event: Event
    writes: dict[Key, Any]
    shelved: list[Card]
    blobs: dict[str, bytes]

    def apply(self, state: State) -> None:
        for (collection, id), entity in self.writes.items():
            state.store(collection, id, entity)
        state.seq += 1
        state.time = self.event.time

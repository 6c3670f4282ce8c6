"""A table without a store, sockets or a real clock, for tests of rules.

    sim = Sim("nimble", "demo")
    mira = sim.join("player", "Mira")
    sim.script(6, 1)
    card = sim.do(mira, "dice.roll", formula="2d6")["card"]
    assert sim.view(sim.gm)["cards"][card]["total"] == 7

Members are their ids. After every command it checks that the stored event folds to the live state,
and that each member's snapshot plus updates equals a fresh view.
"""

import json
import pickle
from collections import deque
from collections.abc import Iterable
from random import Random
from secrets import token_hex
from typing import Any

import msgspec

from tablehost.kit import Act, Command, Game, Rejected, State, Viewer
from tablehost.kit.common.computer import Play
from tablehost.kit.common.roster import INFO, INVITES, MEMBERS, CreateTable, Join, Member
from tablehost.kit.common.timers import TIMERS, Fire
from tablehost.kit.content import library
from tablehost.kit.content.importing import Download
from tablehost.kit.content.pictures import AddPicture, Picture
from tablehost.kit.engine.act import Context
from tablehost.kit.engine.command import Request
from tablehost.kit.engine.events import Event
from tablehost.kit.engine.limits import DEFAULT_LIMITS, Limits
from tablehost.kit.engine.pickling import pickled
from tablehost.kit.engine.validation import parse
from tablehost.kit.engine.viewer import COMPUTER, SERVER
from tablehost.tables import log
from tablehost.tables.catalog import game_named
from tablehost.tables.computer import think
from tablehost.tables.history import Replayer
from tablehost.tables.projection import Projection
from tablehost.tables.room import Room, Seat
from tablehost.tables.story import Telling
from tablehost.tables.story_text import as_markdown
from tablehost.testing.moves import offers_in
from tablehost_protocol import CloseCode, Json, Role, View, apply_changes

Die = int | tuple[int, int]


def as_json(value: object) -> Any:
    return json.loads(msgspec.json.encode(value))


class Screen:
    """Stands in for one member's socket."""

    def __init__(self) -> None:
        self.frames: list[Json] = []
        self.view: View = {}
        self.closed: CloseCode | None = None

    def send(self, text: str) -> None:
        self.frames.append(frame := json.loads(text))
        if frame["type"] == "snapshot":
            del frame["time"]  # The real clock.
            self.view = json.loads(text)["view"]
        elif frame["type"] == "update":
            apply_changes(self.view, frame["changes"])

    def close(self, code: CloseCode) -> None:
        self.closed = code


class Sim:
    def __init__(
        self,
        game: Game | str,
        template: str | None = None,
        *,
        seed: int = 0,
        limits: Limits = DEFAULT_LIMITS,
        verify: bool = True,
        events: Iterable[Event] = (),
    ) -> None:
        """`game` is a `Game` or an installed game's name. A GM, `sim.gm`, has joined already.

        With `events`, the table goes on from that log.
        """
        self.game = game if isinstance(game, Game) else game_named(game)
        self.limits = limits
        self.now = 1_800_000_000.0
        self.random = Random(seed)
        self.state = self.game.empty()
        self.events: list[Event] = []
        self.blobs: dict[str, bytes] = {}
        self.screens: dict[str, Screen] = {}
        self._verify = verify
        self._scripted: deque[Die] = deque()
        self._past: dict[int, State] = {}
        self._folded = self.game.empty()
        for event in events:
            self.events.append(event)
            self.game.evolve(self.state, event)
            self.game.evolve(self._folded, event)
            self._past[self.seq] = log.Position(self.state).copy().state
            self.now = event.time
        self._room = Room(self.game, self.state)
        if not self.events:
            self.run(SERVER.id, CreateTable("Test table", template))
        self.gm = self.join("gm", "GM")

    @property
    def seq(self) -> int:
        return self.state.seq

    def join(self, role: Role = "player", name: str | None = None, hooks: Iterable[str] = ()) -> str:
        invite = self.state.one(INVITES).codes[role]
        name = name or f"{role.title()} {len(self.screens)}"
        member: str = self.run(SERVER.id, Join(invite, name, token_hex(8)))["member"]
        screen = self.screens[member] = Screen()
        self._room.admit(Seat(self.member(member), screen, "sim", frozenset(hooks)))
        return member

    def member(self, id: str) -> Member:
        return self.state.need(MEMBERS, id, "member")

    def script(self, *faces: Die) -> None:
        """The server's next dice: each a face, or (sides, face) to check the die too. Then seeded ones."""
        self._scripted.extend(faces)

    @property
    def unrolled(self) -> list[Die]:
        """Scripted dice that no command has used."""
        return list(self._scripted)

    def do(self, member: str, command: str, /, **args: object) -> Json:
        """Send a command as a client would. Returns its result, or raises `Rejected`."""
        return self._execute(member, self.game.parse(command, as_json(args)))

    def take(self, member: str, offer: Json, **more: object) -> Json:
        """Click an offer from a view."""
        return self.do(member, offer["name"], **{**offer["args"], **more})

    def refused(self, member: str, command: str, /, **args: object) -> Rejected:
        """The refusal that this command must get."""
        try:
            self.do(member, command, **args)
        except Rejected as refusal:
            return refusal
        raise AssertionError(f"{command} was done, but should have been refused")

    def run(self, member: str, command: Command) -> Json:
        """Run a `Command` object, such as one that only the server sends."""
        return self._execute(member, Request(command))

    def view(self, member: str) -> View:
        """A fresh view, as the JSON that a client gets."""
        view: View = json.loads(Projection(self.game, self.state).view(self.member(member).viewer))
        return view

    def frames(self, member: str, kind: str | None = None) -> list[Json]:
        """What the member's socket has been sent, such as every `update` or `hook`."""
        return [frame for frame in self.screens[member].frames if kind in (None, frame["type"])]

    def offers(self, member: str) -> list[Json]:
        """Every offer anywhere in the member's view."""
        return list(offers_in(self.screens[member].view))

    def act(self, member: str) -> Act:
        """A draft whose writes are thrown away, for reading state and the library."""
        return Act(self.game, self.state, self._who(member), self._context())

    def query(self, member: str, query: str, /, **args: object) -> Any:
        (kind,) = (kind for kind in self.game.queries if kind.query == query)
        return as_json(parse(as_json(args), kind, f"arguments for {query}").answer(self.act(member)))

    def library(self, member: str, q: str = "", kind: str = "", tags: Iterable[str] = ()) -> list[Json]:
        found = library.search(self.act(member), q, kind.split(",") if kind else [], list(tags))
        return [as_json(entry.shown()) for entry in found]

    def import_file(self, member: str, filename: str, data: object, **options: str) -> Json:
        """`data` is bytes, text, or anything to save as JSON."""
        if not isinstance(data, bytes):
            data = (data if isinstance(data, str) else json.dumps(data)).encode()
        found = self.game.read_upload(data, {"filename": filename, **options}, self.limits)
        return self.run(member, pickle.loads(pickled(found)))  # A server reads it in another process.

    def export(self, member: str, entity: str, format: str = "", **options: str) -> Download:
        """An entity as a `Download`. Without one, what a module writes in this format."""
        if not entity:
            download: Download = self.game.whole.exports[format](self.act(member), options)
            return download
        assert self.game.export, f"{self.game.title} exports nothing"
        return self.game.export(self.act(member), entity, format)

    def replay(self, member: str, first: int = 1) -> list[Json]:
        """The frames of the member's replay, from the event at `first` until now."""
        past = log.Position(self._past[first]).copy().state
        replayer = Replayer(self.game, past, self.state, self.member(member))
        replayer.snapshot()
        for event in self.events[first:]:
            replayer.play(event)
        return [json.loads(frame) for frame in replayer.frames]

    def story(self, member: str, first: int = 1, last: int | None = None) -> str:
        """The story of those events, as the Markdown that the member gets."""
        past = log.Position(self._past[first - 1]).copy().state if first > 1 else self.game.empty()
        telling = Telling(self.game, past, self.state, self.member(member))
        for event in self.events[first - 1 : last]:
            telling.follow(event)
        return as_markdown(telling.finish(), self.state.one(INFO).name, "The story so far", self.game.line)

    def picture(self, member: str, width: int = 700, height: int = 700) -> str:
        """The id of a picture that counts as uploaded."""
        return str(self.run(member, AddPicture(Picture(token_hex(16), width, height), b"RIFF"))["picture"])

    def rewind(self, to: int) -> Json:
        return self.do(self.gm, "table.rewind", to=to)

    def advance(self, seconds: float) -> None:
        """Move the clock on. Each timer fires at its own moment, and one that is refused raises."""
        end = self.now + seconds
        while due := [timer for timer in self.state.all(TIMERS) if timer.due <= end]:
            timer = min(due, key=lambda timer: timer.due)
            self.now = max(self.now, timer.due)
            if timer.command == Play.command:
                self.run(COMPUTER.id, think(self.game, self.state, timer))
            else:
                self.run(SERVER.id, Fire(timer.id, timer.nonce))
        self.now = end

    def _who(self, member: str) -> Viewer:
        unseated = {SERVER.id: SERVER, COMPUTER.id: COMPUTER}
        return unseated.get(member) or Viewer(member, self.member(member).role)

    def _context(self) -> Context:
        return Context(self.now, self.limits, self._roll, self.blobs, self._past)

    def _roll(self, sides: int) -> int:
        if not self._scripted:
            return self.random.randint(1, sides)
        die = self._scripted.popleft()
        expected, face = die if isinstance(die, tuple) else (sides, die)
        assert expected == sides and 1 <= face <= sides, f"scripted {die}, but a d{sides} was rolled"
        return face

    def _execute(self, member: str, request: Request) -> Json:
        scripted = self._scripted.copy()
        try:
            decision = self.game.decide(self.state, self._who(member), request, self._context(), token_hex(8))
        except Rejected:
            self._scripted = scripted
            raise
        event = log.decode_event(msgspec.json.encode(decision.event))
        self.events.append(event)
        self.blobs.update(decision.blobs)
        decision.apply(self.state)
        self._past[self.seq] = log.Position(self.state).copy().state
        self._room.publish(decision.event, list(decision.writes))
        if self._verify:
            self._check(event)
        return event.result

    def _check(self, event: Event) -> None:
        self.game.evolve(self._folded, event)
        for name, rows in self.state.rows.items():
            assert self._folded.rows[name] == rows, f"{event.name}: {name} differs when read from the log"
        fresh = Projection(self.game, self.state)
        for member in self.state.all(MEMBERS):
            if screen := self.screens.get(member.id):
                view = json.loads(fresh.view(member.viewer))
                assert screen.view == view, f"{event.name}: {member.name}'s updates do not add up to the view"

"""The story of a stretch of the log, as one member may know it."""

import asyncio
from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from tablehost.kit import Game, Message, State, msg, replace
from tablehost.kit.common.nights import ADDITIONS, STRUCK
from tablehost.kit.common.rewind import REWINDS, Rewind
from tablehost.kit.common.roster import Member
from tablehost.kit.common.telling import Line, Moment, Story, Teller, Weight, listed
from tablehost.kit.engine.act import Changed
from tablehost.kit.engine.events import Event
from tablehost.store.contract import Commit
from tablehost.tables import log
from tablehost.tables.hindsight import Hindsight
from tablehost.tables.history import as_they_were, state_at
from tablehost.tables.rests import with_rests
from tablehost.tables.table import Table

MOST_LINES = 16
"""With the GM's own, about two screens of a phone."""
_ORDER = {"place": 0, "entered": 1, "fight": 3, "fall": 4, "added": 5}


class ToldLine(Struct, omit_defaults=True):
    ids: list[str]
    seq: int
    kind: str
    words: Message
    struck: bool = False
    """Only a GM gets such a line, to bring it back."""


class Told(Struct):
    lines: list[ToldLine]
    left_out: int
    untold: list[Message]


def any_player(gm: Member) -> Member:
    """Who has been at the table as long as this GM, and was let in on no secret."""
    return replace(gm, id="", role="player", first_role="player")


async def read_story(table: Table, member: Member, first: int, last: int, *, whole: bool = False) -> Told:
    past = await state_at(table, max(first - 1, 0))
    now = table.position.copy().state
    telling = await asyncio.to_thread(Telling, table.game, past, now, member)
    async for page in log.pages(table.store, table.id, past.seq + 1, min(last, now.seq)):
        await asyncio.to_thread(telling.follow_page, page)
    return await asyncio.to_thread(telling.finish, whole=whole)


class Telling:
    """Folds events into `past`, and lets the game's tellers watch through the member's eyes."""

    def __init__(self, game: Game, past: State, now: State, member: Member) -> None:
        self._game, self._past, self._now, self._member = game, past, now, member
        self._first = past.seq + 1
        self._rewinds = now.one(REWINDS)
        self._hindsight = Hindsight(past, now, member)
        self._story = Story(self._hindsight.state, as_they_were(past, member).viewer, game.show)
        self._tellers: list[tuple[Teller, frozenset[str]]] = [
            (kind(self._story), frozenset(one.name for one in kind.reads)) for kind in game.whole.tellers
        ]
        self._read = frozenset[str]().union(*(names for _, names in self._tellers))

    def follow_page(self, commits: Iterable[Commit]) -> None:
        for commit in with_rests(commits):
            self.follow(log.decode_event(commit.body))

    def follow(self, event: Event) -> None:
        past, rows = self._past, self._story.state.rows
        keys = [(change.collection, change.id) for change in event.changes]
        before = [(name, id, rows[name].get(id)) for name, id in keys if name in self._read]
        self._game.evolve(past, event)
        self._hindsight.follow(keys)
        if event.name.startswith("member."):
            self._story.viewer = as_they_were(past, self._member).viewer
        if not before or event.name == Rewind.command or self._rewinds.undone(past.seq):
            return
        changes: dict[str, list[Changed[Any]]] = {}
        for name, id, old in before:
            changes.setdefault(name, []).append(Changed(id, old, rows[name].get(id)))
        moment = Moment(past.seq, event.name, changes)
        for teller, names in self._tellers:
            if not names.isdisjoint(changes):
                teller.follow(moment)

    def finish(self, *, whole: bool = False) -> Told:
        for teller, _ in self._tellers:
            teller.finish()
        is_gm, struck = self._member.role == "gm", self._now.rows[STRUCK.name]
        lines = [(line.id, line) for line in self._story.lines] + self._additions()
        lines.sort(key=lambda pair: (pair[1].seq, _ORDER.get(pair[1].kind, 2)))
        runs = _runs((id, line) for id, line in lines if id not in struck)
        # Of equal lines the later ones stay, since the next night goes on from there.
        latest_first = (run for run in reversed(runs) if run.line.weight < Weight.WRITTEN)
        ranked = sorted(latest_first, key=lambda run: -run.line.weight)
        dropped = set() if whole else set(ranked[MOST_LINES:])
        told = [run.told(self._first) for run in runs if run not in dropped]
        if is_gm:
            gone = _runs((id, line) for id, line in lines if id in struck)
            told += (replace(run.told(self._first), struck=True) for run in gone)
            place = {id: index for index, (id, _) in enumerate(lines)}
            told.sort(key=lambda line: place[line.ids[0]])
        return Told(told, len(dropped), self._story.untold if is_gm else [])

    def _additions(self) -> list[tuple[str, Line]]:
        return [
            (one.id, Line(one.after, "added", msg("{text}", text=one.text), Weight.WRITTEN))
            for one in sorted(self._now.all(ADDITIONS), key=lambda one: one.seq)
            if self._first <= one.after <= self._past.seq
        ]


class _Run:
    """Neighbouring lines that are told as one."""

    def __init__(self, id: str, line: Line) -> None:
        self.ids, self.line, self.items = [id], line, list(line.items)

    def takes(self, id: str, line: Line) -> bool:
        if line.words != self.line.words or line.kind in ("added", "fight"):
            return False
        self.ids.append(id)
        self.items += [item for item in line.items if line.kind == "loot" or item not in self.items]
        return True

    def told(self, first: int) -> ToldLine:
        words = self.line.words
        if self.items:
            words = replace(words, values={**words.values, "what": listed(self.items)})
        return ToldLine(self.ids, max(self.line.seq, first), self.line.kind, words)


def _runs(lines: Iterable[tuple[str, Line]]) -> list[_Run]:
    runs: list[_Run] = []
    for id, line in lines:
        if not (runs and runs[-1].takes(id, line)):
            runs.append(_Run(id, line))
    return runs

"""Finding the game nights in a log: the stretches between long pauses in which something was played."""

import asyncio
import time
from collections.abc import Iterable
from dataclasses import dataclass

from msgspec import Struct, field

from tablehost.kit import Game, Message, msg
from tablehost.kit.common.cards import CARDS
from tablehost.kit.common.nights import MARKS
from tablehost.kit.common.roster import CreateTable
from tablehost.kit.engine.events import Event
from tablehost.tables import log
from tablehost.tables.rests import with_rests
from tablehost.tables.table import Table

PAUSE_SECONDS = 4 * 3600
_FIRST_PAGE = 25


class Night(Struct):
    number: int
    name: str
    first: int = field(name="from")
    last: int = field(name="to")
    time: float
    """When play began. What the GM prepared since the night before belongs to this one."""
    over: bool
    reach: int
    """The last `seq` before another night's."""

    @property
    def title(self) -> Message:
        return msg("{name}", name=self.name) if self.name else msg("Night {number}", number=self.number)


@dataclass
class _Stretch:
    last: int
    ended: float
    searched: int
    """For play, up to this `seq`."""
    played: float | None = None


class Annals:
    """What this node has found out about one table's log. It reads a few commits of each night, once."""

    def __init__(self) -> None:
        self.reading = asyncio.Lock()
        """Stories, replays and exports go one at a time, so that a table's take one thread at most."""
        self._finding = asyncio.Lock()
        self._position: log.Position | None = None
        self._stretches: list[_Stretch] = []

    async def nights(self, table: Table) -> list[Night]:
        """Oldest first."""
        async with self._finding:
            await self._catch_up(table)
            played = [one for one in self._stretches if one.played is not None]
            if not played:
                return []
            firsts = [1, *(one.last + 1 for one in played[:-1])]
            starts = {first: one.played or 0 for first, one in zip(firsts, played, strict=True)}
            end, newest = played[-1].last, self._stretches[-1]
            over = played[-1] is not newest or time.time() - newest.ended > PAUSE_SECONDS
        marks = {int(mark.id): mark for mark in table.state.all(MARKS)}
        for seq, mark in marks.items():
            if mark.begins and seq <= end and seq not in starts:
                starts[seq] = await _time_of(table, seq)
            elif mark.begins is False and seq > 1:
                starts.pop(seq, None)
        firsts = sorted(starts)
        nights = [
            Night(
                number,
                marks[first].name if first in marks else "",
                first,
                after - 1,
                starts[first],
                True,
                after - 1,
            )
            for number, (first, after) in enumerate(zip(firsts, [*firsts[1:], end + 1], strict=True), 1)
        ]
        nights[-1].over, nights[-1].reach = over, table.state.seq
        return nights

    async def _catch_up(self, table: Table) -> None:
        if self._position is not table.position:  # The store came back with another log.
            self._position, self._stretches = table.position, []
        seq, now = table.state.seq, table.state.time
        if not self._stretches:
            self._stretches.append(_Stretch(1, await _time_of(table, 1), 0))
        await self._extend(table, seq, now)
        for stretch in self._stretches:
            count = _FIRST_PAGE
            while stretch.played is None and stretch.searched < stretch.last:
                count = min(count, stretch.last - stretch.searched)
                page = await table.store.read(table.id, stretch.searched + 1, count)
                events = (log.decode_event(commit.body) for commit in with_rests(page))
                stretch.played = await asyncio.to_thread(_first_play, table.game, events)
                stretch.searched, count = stretch.searched + count, min(2 * count, log.PAGE)

    async def _extend(self, table: Table, seq: int, when: float) -> None:
        """Up to `seq`, by halving: no pause lies between two commands that are less than a pause apart."""
        newest = self._stretches[-1]
        if when - newest.ended <= PAUSE_SECONDS:
            newest.last, newest.ended = seq, when
        elif seq <= newest.last + 1:
            self._stretches.append(_Stretch(seq, when, seq - 1))
        else:
            middle = (newest.last + seq) // 2
            await self._extend(table, middle, await _time_of(table, middle))
            await self._extend(table, seq, when)


async def _time_of(table: Table, seq: int) -> float:
    return (await log.event_at(table.store, table.id, seq)).time


def _first_play(game: Game, events: Iterable[Event]) -> float | None:
    """Only what everyone sees counts, so the list tells nobody when the GM was preparing."""
    public = {collection.name for teller in game.whole.tellers for collection in teller.shows_play}
    for event in events:
        for change in event.changes if event.name != CreateTable.command else ():
            card = change.put if change.collection == CARDS.name else None
            if change.collection in public or (card and card["kind"] != "chat" and "audience" not in card):
                return event.time
    return None

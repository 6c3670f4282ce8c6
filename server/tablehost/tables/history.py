"""Looking back: earlier views, older cards, the timeline and replays. All of it passes through `show`."""

import asyncio

import msgspec

from tablehost.kit import Json, Rejected, State, Viewer, replace
from tablehost.kit.cards import CARDS, Card, show_card
from tablehost.kit.rewind import REWINDS
from tablehost.kit.roster import MEMBERS, Member
from tablehost.store.contract import Commit
from tablehost.tables import log
from tablehost.tables.projection import Projection
from tablehost.tables.room import view_fields
from tablehost.tables.table import Table

CARD_PAGE = 50
REPLAY_FRAMES = 2000


def as_they_were(state: State, member: Member) -> Member:
    """The member at an earlier moment; for the time before they joined, in their first role."""
    return state.get(MEMBERS, member.id) or replace(member, role=member.first_role)


async def state_at(table: Table, seq: int) -> State:
    if not 0 <= seq <= table.state.seq:
        raise Rejected("bad_request", f"The log runs from 1 to {table.state.seq}; {seq} is outside it.")
    return (await log.load(table.store, table.game, table.id, seq)).state


async def view_at(table: Table, member: Member, seq: int) -> str:
    state = await state_at(table, seq)
    then = as_they_were(state, member)
    return await asyncio.to_thread(view_fields, Projection(table.game, state), then, then.viewer)


async def older_cards(table: Table, member: Member, before: int, count: int = CARD_PAGE) -> list[Json]:
    """The member's newest cards from before a `seq`. Cards of one `seq` are never split across pages."""
    state, viewer = table.state, member.viewer
    found = {
        c.id: shown for c in state.all(CARDS) if c.seq < before and (shown := show_card(state, viewer, c))
    }
    decode = msgspec.json.Decoder(table.game.schema[CARDS.name].kind).decode
    shelved = 0
    while shelved < count and (page := await table.store.shelf(table.id, before, 4 * CARD_PAGE)):
        for shelved_at, data in page:
            card: Card = decode(data)
            before = card.seq
            if not state.one(REWINDS).undone(shelved_at) and (shown := show_card(state, viewer, card)):
                found.setdefault(card.id, {**shown, "offers": ()})
                shelved += 1
    cards = sorted(found.values(), key=lambda card: (card["seq"], card.get("part", 0)), reverse=True)
    return [card for card in cards if card["seq"] >= cards[:count][-1]["seq"]]


async def timeline(table: Table, first: int, last: int) -> list[Json]:
    """The GM's list of moments, newest first."""
    rewinds = table.state.one(REWINDS)
    moments = []
    async for page in log.pages(table.store, table.id, first, last):
        for commit in page:
            event = log.decode_event(commit.body)
            member = table.state.get(MEMBERS, event.member)
            if event.summary:
                moments.append(
                    {
                        "seq": commit.seq,
                        "time": event.time,
                        "by": member.name if member else "",
                        "summary": event.summary,
                        "command": event.name,
                        "undone": rewinds.undone(commit.seq),
                        "rewindable": any(table.game.schema[c.collection].rewinds for c in event.changes),
                    }
                )
    return moments[::-1]


async def replay(table: Table, member: Member, first: int, last: int) -> str:
    """As JSON: the frames that the member's socket got, or would have, from `first` to `last`.

    A long stretch is cut short; `next` then says where to go on.
    """
    state = await state_at(table, first)
    replayer = _Replayer(table, state, member)
    await asyncio.to_thread(replayer.snapshot)
    async for page in log.pages(table.store, table.id, first + 1, last):
        await asyncio.to_thread(replayer.play, page)
        if len(replayer.frames) >= REPLAY_FRAMES:
            break
    rest = state.seq if state.seq < min(last, table.state.seq) else "null"
    return f'{{"frames":[{",".join(replayer.frames)}],"next":{rest}}}'


class _Replayer:
    def __init__(self, table: Table, state: State, member: Member) -> None:
        self.frames: list[str] = []
        self._game = table.game
        self._state = state
        self._member = member
        self._then = as_they_were(state, member)
        self._projection = Projection(table.game, state)

    @property
    def _viewer(self) -> Viewer:
        return self._then.viewer

    def snapshot(self) -> None:
        fields = view_fields(self._projection, self._then, self._viewer)
        self.frames.append(f'{{"type":"snapshot",{fields},"time":{self._state.time}}}')

    def play(self, commits: list[Commit]) -> None:
        state = self._state
        for commit in commits:
            if len(self.frames) >= REPLAY_FRAMES:
                return
            event = log.decode_event(commit.body)
            self._game.evolve(state, event)
            (changes,) = self._projection.advance(
                [(c.collection, c.id) for c in event.changes], [self._viewer]
            )
            role, self._then = self._then.role, as_they_were(state, self._member)
            if role != self._then.role:
                self.snapshot()
            elif changes:
                self.frames.append(
                    f'{{"type":"update","seq":{state.seq},"changes":{changes},"time":{state.time}}}'
                )

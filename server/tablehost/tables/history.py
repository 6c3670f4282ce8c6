"""Looking back: earlier views, older cards, the timeline and replays. All of it passes through `show`."""

import asyncio
from collections.abc import Iterator

import msgspec

from tablehost.kit import Game, Json, Rejected, State, msg, replace
from tablehost.kit.common.cards import CARDS, Card, show_card
from tablehost.kit.common.rewind import REWINDS, Rewinds, is_rewindable
from tablehost.kit.common.roster import MEMBERS, Member
from tablehost.kit.engine.events import Event
from tablehost.kit.engine.state import Key
from tablehost.store.contract import Commit
from tablehost.tables import log
from tablehost.tables.frames import Frame, as_frame, snapshot_frame, update_opening
from tablehost.tables.hindsight import Hindsight
from tablehost.tables.projection import Projection
from tablehost.tables.rests import with_rests
from tablehost.tables.room import view_pieces
from tablehost.tables.table import Table

CARD_PAGE = 50
REPLAY_FRAMES = 2000


def as_they_were(state: State, member: Member) -> Member:
    """The member at an earlier moment; for the time before they joined, in their first role.

    Someone who came as a GM and is one no longer gets none of the secrets from before their time.
    """
    role = member.role if member.first_role == "gm" else member.first_role
    return state.get(MEMBERS, member.id) or replace(member, role=role)


async def state_at(table: Table, seq: int) -> State:
    if not 0 <= seq <= table.state.seq:
        raise Rejected(
            "bad_request",
            msg("The log runs from 1 to {last}; {seq} is outside it.", last=table.state.seq, seq=seq),
        )
    return (await log.load(table.store, table.game, table.id, seq)).state


async def past_view(table: Table, member: Member, seq: int) -> list[bytes]:
    replayer = await _replayer(table, member, seq)
    return await asyncio.to_thread(replayer.view_pieces)


async def _replayer(table: Table, member: Member, seq: int, *, rewound: bool = True) -> "Replayer":
    past, now = await state_at(table, seq), table.position.copy().state
    return await asyncio.to_thread(Replayer, table.game, past, now, member, rewound=rewound)


async def older_cards(table: Table, member: Member, before: int, count: int = CARD_PAGE) -> list[Json]:
    """The member's newest cards from before a `seq`. Cards of one `seq` are never split across pages."""
    state, viewer = table.state, member.viewer
    found: dict[str, Json] = {
        c.id: dict(shown)
        for c in state.all(CARDS)
        if c.seq < before and (shown := show_card(state, viewer, c))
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

    def moments_of(page: list[Commit]) -> Iterator[Json]:
        for commit in with_rests(page):
            event = log.decode_event(commit.body)
            member = table.state.get(MEMBERS, event.member)
            if event.summary:
                yield {
                    "seq": commit.seq,
                    "time": event.time,
                    "by": member.name if member else "",
                    "summary": event.summary,
                    "words": event.words,
                    "command": event.name,
                    "undone": rewinds.undone(commit.seq),
                    "rewindable": is_rewindable(table.game.schema, event),
                }

    moments: list[Json] = []
    async for page in log.pages(table.store, table.id, first, last):
        await asyncio.to_thread(moments.extend, moments_of(page))
    return moments[::-1]


async def replay_pieces(
    table: Table, member: Member, first: int, last: int, *, rewound: bool = True
) -> list[bytes]:
    """As JSON: the frames that the member's socket got, or would have, from `first` to `last`.

    `Hindsight` takes out what has been withheld since.
    A long stretch is cut short; `next` then says where to go on.
    Without `rewound`, what a rewind took back passes unseen.
    """
    replayer = await _replayer(table, member, first, rewound=rewound)
    await asyncio.to_thread(replayer.snapshot)
    async for page in log.pages(table.store, table.id, first + 1, last):
        await asyncio.to_thread(_play_page, replayer, page)
        if len(replayer.frames) >= REPLAY_FRAMES:
            break
    rest = replayer.seq if replayer.seq < min(last, table.state.seq) else "null"

    pieces = [b'{"frames":[']
    for frame in replayer.frames:
        pieces += frame.encode() if isinstance(frame, str) else frame, b","
    pieces[-1] = f'],"next":{rest}}}'.encode()
    return pieces


def _play_page(replayer: "Replayer", commits: list[Commit]) -> None:
    for commit in with_rests(commits):
        if len(replayer.frames) >= REPLAY_FRAMES:
            return
        replayer.play(log.decode_event(commit.body))


class Replayer:
    """Folds events into `past`, and collects the frames that the member may see of them `now`."""

    def __init__(self, game: Game, past: State, now: State, member: Member, *, rewound: bool = True) -> None:
        self.frames: list[Frame] = []
        self._game = game
        self._skipped = Rewinds() if rewound else now.one(REWINDS)
        self._unsent: dict[Key, None] = {}
        self._past = past
        self._member = member
        self._then = as_they_were(past, member)
        self._hindsight = Hindsight(past, now, member)
        self._projection = Projection(game, self._hindsight.state)

    @property
    def seq(self) -> int:
        return self._past.seq

    def view_pieces(self) -> list[bytes]:
        return view_pieces(self._projection, self._then, self._then.viewer)

    def snapshot(self) -> None:
        self.frames.append(snapshot_frame(self.view_pieces(), self._closing()))

    def _closing(self) -> bytes:
        return f',"time":{self._past.time}}}'.encode()

    def play(self, event: Event) -> None:
        past = self._past
        self._game.evolve(past, event)
        for key in self._hindsight.follow((c.collection, c.id) for c in event.changes):
            self._unsent[key] = None
        if self._skipped.jumps and self._skipped.undone(past.seq):
            return
        changed, self._unsent = list(self._unsent), {}
        around = update_opening(past.seq), self._closing()
        (update,) = self._projection.differences(changed, [self._then.viewer], *around)
        role, self._then = self._then.role, as_they_were(past, self._member)
        if role != self._then.role:
            self.snapshot()
        elif update:
            self.frames.append(as_frame([update]))

"""Looking back: earlier views, older cards, the timeline and replays. All of it passes through `show`."""

import asyncio

import msgspec

from tablehost.kit import Game, Json, Rejected, State, msg, replace
from tablehost.kit.common.cards import CARDS, Card, show_card
from tablehost.kit.common.rewind import REWINDS, Rewinds
from tablehost.kit.common.roster import MEMBERS, Member
from tablehost.kit.engine.events import Event
from tablehost.kit.engine.state import Key
from tablehost.store.contract import Commit
from tablehost.tables import log
from tablehost.tables.hindsight import Hindsight
from tablehost.tables.projection import Projection
from tablehost.tables.room import view_fields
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


async def view_at(table: Table, member: Member, seq: int) -> str:
    state = await state_at(table, seq)
    return await asyncio.to_thread(Replayer(table.game, state, table.state, member).view)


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
                        "words": event.words,
                        "command": event.name,
                        "undone": rewinds.undone(commit.seq),
                        "rewindable": any(table.game.schema[c.collection].rewinds for c in event.changes),
                    }
                )
    return moments[::-1]


async def replay(table: Table, member: Member, first: int, last: int, *, rewound: bool = True) -> str:
    """As JSON: the frames that the member's socket got, or would have, from `first` to `last`.

    `Hindsight` takes out what has been withheld since.
    A long stretch is cut short; `next` then says where to go on.
    Without `rewound`, what a rewind took back passes unseen.
    """
    state = await state_at(table, first)
    replayer = Replayer(table.game, state, table.state, member, rewound=rewound)
    await asyncio.to_thread(replayer.snapshot)
    async for page in log.pages(table.store, table.id, first + 1, last):
        await asyncio.to_thread(_play_page, replayer, page)
        if len(replayer.frames) >= REPLAY_FRAMES:
            break
    rest = state.seq if state.seq < min(last, table.state.seq) else "null"
    return f'{{"frames":[{",".join(replayer.frames)}],"next":{rest}}}'


def _play_page(replayer: "Replayer", commits: list[Commit]) -> None:
    for commit in commits:
        if len(replayer.frames) >= REPLAY_FRAMES:
            return
        replayer.play(log.decode_event(commit.body))


class Replayer:
    """Folds events into `past`, and collects the frames that the member may see of them `now`."""

    def __init__(self, game: Game, past: State, now: State, member: Member, *, rewound: bool = True) -> None:
        self.frames: list[str] = []
        self._game = game
        self._skipped = Rewinds() if rewound else now.one(REWINDS)
        self._unsent: dict[Key, None] = {}
        self._past = past
        self._member = member
        self._then = as_they_were(past, member)
        self._hindsight = Hindsight(past, now, member)
        self._projection = Projection(game, self._hindsight.state)

    def view(self) -> str:
        return view_fields(self._projection, self._then, self._then.viewer)

    def snapshot(self) -> None:
        self.frames.append(f'{{"type":"snapshot",{self.view()},"time":{self._past.time}}}')

    def play(self, event: Event) -> None:
        past = self._past
        self._game.evolve(past, event)
        self._unsent |= dict.fromkeys(self._hindsight.follow((c.collection, c.id) for c in event.changes))
        if self._skipped.jumps and self._skipped.undone(past.seq):
            return
        changed, self._unsent = list(self._unsent), {}
        (changes,) = self._projection.advance(changed, [self._then.viewer])
        role, self._then = self._then.role, as_they_were(past, self._member)
        if role != self._then.role:
            self.snapshot()
        elif changes:
            self.frames.append(f'{{"type":"update","seq":{past.seq},"changes":{changes},"time":{past.time}}}')

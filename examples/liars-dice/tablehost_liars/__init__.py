"""Liar's dice. Everyone has a secret cup, and bids on what all the cups hold until someone calls."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta

from tablehost.kit import (
    Act,
    Collection,
    Command,
    Entity,
    Game,
    Json,
    Rejected,
    Single,
    State,
    Value,
    Viewer,
    msg,
    offers,
)
from tablehost.kit.common.cards import CARDS, Card, post, worded
from tablehost.kit.common.roster import Member, member_name
from tablehost.kit.common.settings import SETTINGS, Settings
from tablehost.kit.common.timers import cancel_timer, set_timer


class HouseRules(Settings, frozen=True):
    patience: Annotated[float, Meta(gt=0, le=3600, title="Seconds before the house calls a bid")] = 60


class Cup(Entity, frozen=True):
    """Its id is its member's."""

    name: str
    faces: tuple[int, ...]
    losses: int = 0


class Round(Value, frozen=True):
    number: int = 1
    bidder: str | None = None
    count: int = 0
    face: int = 6


CUPS = Collection("cups", Cup)
ROUND = Single("round", Round)
RULES = Single(SETTINGS.id, HouseRules)


def shake(act: Act) -> tuple[int, ...]:
    return tuple(sorted(act.dice.die(6).face for _ in range(5)))


def step_of(state: State) -> str:
    now = state.one(ROUND)
    return f"{now.number}:{now.count}:{now.face}"


class Bid(Command, frozen=True):
    command = "liars.bid"
    count: Annotated[int, Meta(ge=1, le=1000)]
    face: Annotated[int, Meta(ge=1, le=6)]

    def step(self, state: State, who: Viewer) -> str:
        return step_of(state)

    def check(self, state: State, who: Viewer) -> None:
        state.need(CUPS, who.id, "cup")
        now = state.one(ROUND)
        if who.is_(now.bidder):
            raise Rejected("own_bid", "Your bid stands. Wait for someone to raise or call it.")
        if (self.count, self.face) <= (now.count, now.face):
            raise Rejected("too_low", msg("Bid more than {count} × {face}.", count=now.count, face=now.face))

    def run(self, act: Act) -> None:
        act.set(ROUND, Round(act.one(ROUND).number, act.who.id, self.count, self.face))
        set_timer(act, "patience", act.one(RULES).patience, Call())
        name = member_name(act, act.who.id) or "The house"
        act.log(msg("{name} bid {count} × {face}", name=name, count=self.count, face=self.face))


class Call(Command, frozen=True):
    command = "liars.call"

    def step(self, state: State, who: Viewer) -> str:
        return step_of(state)

    def check(self, state: State, who: Viewer) -> None:
        bidder = state.one(ROUND).bidder
        if bidder is None or who.is_(bidder):
            raise Rejected("no_bid", "There is nobody else's bid to call.")

    def run(self, act: Act) -> Json:
        now = act.one(ROUND)
        found = sum(cup.faces.count(now.face) for cup in act.all(CUPS))
        loser = act.get(CUPS, act.who.id if found >= now.count else now.bidder or "")
        for cup in act.all(CUPS):
            act.edit(CUPS, cup.id, faces=shake(act), losses=cup.losses + (cup == loser))
        act.set(ROUND, Round(now.number + 1))
        cancel_timer(act, "patience")
        name = loser.name if loser else "The house"
        key = "The bid was {count} × {face} and the cups held {found}. {name} loses."
        text = msg(key, count=now.count, face=now.face, found=found, name=name)
        card = post(act, worded(act, Card(kind="notice"), text=text))
        act.log(text)
        act.hook("called", card=(CARDS.name, card.id))
        return {"card": card.id}


def show_cup(state: State, viewer: Viewer, cup: Cup) -> Json:
    shown = {"id": cup.id, "name": cup.name, "dice": len(cup.faces), "losses": cup.losses}
    return {**shown, "faces": cup.faces} if viewer.is_(cup.id) else shown


def show_round(state: State, viewer: Viewer, now: Round) -> Json:
    raises = [Bid(now.count + (face <= now.face), face) for face in range(1, 7)]
    buttons = offers(state, viewer, *((f"{b.count} × {b.face}", b) for b in raises), ("Liar!", Call()))
    bid = {"by": now.bidder, "count": now.count, "face": now.face} if now.bidder else None
    return {"number": now.number, "bid": bid, "offers": buttons}


def joined(act: Act, member: Member) -> None:
    if member.role != "spectator":
        act.put(CUPS, Cup(member.id, member.name, shake(act)))


def demo(act: Act) -> None:
    act.put(CUPS, Cup(act.who.id, "The house", shake(act)))


GAME = Game(
    name="liars",
    title="Liar's dice",
    blurb="Bid on dice that you cannot see.",
    collections=(CUPS.shown_by(show_cup), ROUND.shown_by(show_round)),
    commands=(Bid, Call),
    settings=HouseRules,
    templates={"demo": demo},
    joined=joined,
    web=Path(__file__).parent / "web",
)

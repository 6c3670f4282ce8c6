"""What each viewer sees of a fight."""

from typing import NotRequired, TypedDict

from tablehost.kit.combat.commands import End, Next, Previous, Start
from tablehost.kit.combat.facing import facing_off
from tablehost.kit.combat.order import ORDER, Combat, Order, public_turns
from tablehost.kit.engine.command import Offer, offers
from tablehost.kit.engine.state import State
from tablehost.kit.engine.viewer import Viewer


class TurnView(TypedDict):
    creatures: tuple[str, ...]
    follows: NotRequired[str]


class OrderView(TypedDict):
    turns: list[TurnView]


class CombatView(TypedDict):
    round: int
    active: int | None
    """An index into this viewer's turns. For a player it stays put during a secret turn."""
    marker: int | None
    """The turn to highlight. During a secret turn it has moved on, as it would have without one."""
    delayed: bool
    offers: list[Offer]


def show_order(state: State, viewer: Viewer, order: Order) -> OrderView:
    seen = {turn.id: turn.creatures for turn in order.turns} if viewer.is_gm else public_turns(state)
    return {
        "turns": [
            TurnView(creatures=seen[turn.id], follows=turn.follows)
            if turn.follows
            else TurnView(creatures=seen[turn.id])
            for turn in order.turns
            if turn.id in seen
        ]
    }


def show_combat(state: State, viewer: Viewer, combat: Combat) -> CombatView:
    if not combat.round:
        start = offers(state, viewer, ("Start combat", Start(facing_off(state)))) if viewer.is_gm else []
        return CombatView(round=0, active=None, marker=None, delayed=False, offers=start)
    if viewer.is_gm:
        ids = [turn.id for turn in state.one(ORDER).turns]
        found = offers(
            state, viewer, ("Next turn", Next()), ("Previous turn", Previous()), ("End combat", End())
        )
    else:
        ids = list(public_turns(state))
        found = offers(state, viewer, ("End turn", Next()))
    if combat.turn in ids:
        at = ids.index(combat.turn)
        return CombatView(round=combat.round, active=at, marker=at, delayed=combat.delayed, offers=found)
    active = ids.index(combat.seen) if combat.seen in ids else None
    marker = ids.index(combat.upcoming) if combat.upcoming in ids else active
    return CombatView(round=combat.round, active=active, marker=marker, delayed=False, offers=found)

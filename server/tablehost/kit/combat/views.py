"""What each viewer sees of a fight."""

from typing import NotRequired, TypedDict

from tablehost.kit.combat import turns
from tablehost.kit.combat.commands import End, Next, Previous, Start
from tablehost.kit.combat.turns import ORDER, Combat, Order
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
    offers: list[Offer]


def show_order(state: State, viewer: Viewer, order: Order) -> OrderView:
    seen = {turn.id: turn.creatures for turn in order.turns} if viewer.is_gm else turns.public_turns(state)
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
        return {"round": 0, "active": None, "offers": offers(state, viewer, ("Start combat", Start()))}
    if viewer.is_gm:
        ids = [turn.id for turn in state.one(ORDER).turns]
        found = offers(
            state, viewer, ("Next turn", Next()), ("Previous turn", Previous()), ("End combat", End())
        )
    else:
        ids = list(turns.public_turns(state))
        found = offers(state, viewer, ("End turn", Next()))
    active = next((ids.index(id) for id in (combat.turn, combat.seen) if id in ids), None)
    return {"round": combat.round, "active": active, "offers": found}

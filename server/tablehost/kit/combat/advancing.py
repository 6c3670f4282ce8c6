"""Ending a turn, and beginning the next."""

from collections.abc import Iterable

from tablehost.kit.combat.order import COMBAT, ORDER, Turn, active_turn, present, public_part
from tablehost.kit.combat.record import PROGRESS, next_to_act, progress_of
from tablehost.kit.creatures.model import CREATURES
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.state import replace
from tablehost_protocol import msg

HISTORY = 12


def end_turn(act: Act) -> None:
    combat, turn = act.one(COMBAT), active_turn(act)
    if turn is None:
        begin_next(act)
        return
    history = (*combat.history[1 - HISTORY :], (combat.round, turn.id))
    act.set(COMBAT, replace(combat, history=history, ended_at=(*combat.ended_at[1 - HISTORY :], act.seq)))
    ahead = next_to_act(act, combat.round) if combat.delayed else None
    if ahead and not set(ahead.parts) & {*turn.parts, *combat.acting}:
        begin(act, combat.round, ahead)
    else:
        finish(act, {*turn.parts, *combat.acting})
        begin_next(act)


def finish(act: Act, parts: set[str]) -> None:
    number = act.one(COMBAT).round
    turns = act.one(ORDER).turns
    for turn in [t for t in turns if (t.id in parts if t.follows else not parts.isdisjoint(t.creatures))]:
        for part, id in zip(turn.parts, turn.creatures, strict=True):
            done = progress_of(act, turn, part)
            act.put(PROGRESS, replace(done, taken=number, ended=max(done.ended, number)))
            for creature in present(act, [id] if done.ended < number else []):
                creature.turn_ended(act)
                # A boss has many turns a round, so its conditions count down with the round instead.
                count_down(act, [] if turn.follows else [id])


def begin_next(act: Act) -> None:
    number, order = act.one(COMBAT).round, act.one(ORDER)
    turn = next_to_act(act, number)
    if turn is None and any(creature.takes_turns for creature in present(act, order.creatures)):
        if all(done.begun <= number for done in act.all(PROGRESS)):
            for creature in present(act, order.creatures):
                creature.round_ended(act)
            count_down(act, {turn.creatures[0] for turn in order.turns if turn.follows})
        number += 1
        turn = next_to_act(act, number)
    begin(act, number, turn)


def begin(act: Act, number: int, turn: Turn | None) -> None:
    combat = act.one(COMBAT)
    secret = turn is not None and not public_part(act, turn)
    combat = replace(
        combat,
        round=number,
        turn=turn and turn.id,
        seen=turn.id if turn and not secret else combat.seen,
        acting=(),
        delayed=False,
        upcoming=_upcoming(act, number) if secret else None,
    )
    act.set(COMBAT, combat)
    act.hook("turnChange", combat=(COMBAT.name, COMBAT.id), order=(ORDER.name, ORDER.id))
    if turn:
        name = act.need(CREATURES, turn.creatures[0], "creature").name
        act.log(msg("Round {number}: {name}'s turn", number=number, name=name))
        take_part(act, turn)


def take_part(act: Act, turn: Turn) -> None:
    """Begin the turn that is on for those of its creatures for whom it has not begun."""
    combat = act.one(COMBAT)
    act.set(COMBAT, replace(combat, acting=tuple(dict.fromkeys((*combat.acting, *turn.parts)))))
    for part, id in zip(turn.parts, turn.creatures, strict=True):
        done = progress_of(act, turn, part)
        act.put(PROGRESS, replace(done, taken=combat.round - 1, begun=max(done.begun, combat.round)))
        for creature in present(act, [id] if done.begun < combat.round else []):
            creature.turn_began(act)


def _upcoming(act: Act, number: int) -> str | None:
    public = tuple(turn for turn in act.one(ORDER).turns if public_part(act, turn))
    turn = next_to_act(act, number, public) or next_to_act(act, number + 1, public)
    return turn.id if turn else None


def count_down(act: Act, ids: Iterable[str]) -> None:
    for creature in present(act, ids):
        if any(held.rounds for held in creature.conditions):
            left = [
                replace(c, rounds=c.rounds and c.rounds - 1) for c in creature.conditions if c.rounds != 1
            ]
            act.edit(CREATURES, creature.id, conditions=tuple(left))

"""Previous turn: giving back what ending a turn changed, and keeping what was done since."""

from operator import attrgetter
from typing import Any

from msgspec.structs import asdict

from tablehost.kit.combat.advancing import begin
from tablehost.kit.combat.order import COMBAT, ORDER
from tablehost.kit.combat.record import PROGRESS, Progress
from tablehost.kit.common.cards import CARDS
from tablehost.kit.creatures.model import CREATURES
from tablehost.kit.creatures.vitals import carried, with_vitals
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.state import State, replace


def can_go_back(state: State) -> bool:
    ended = {id for _, id in state.one(COMBAT).history}
    return not ended.isdisjoint(map(attrgetter("id"), state.one(ORDER).turns))


def go_back(act: Act) -> None:
    """To the last turn that ended and is still in the order."""
    combat, turns = act.one(COMBAT), {turn.id: turn for turn in act.one(ORDER).turns}
    history, ended_at, id, then = list(combat.history), list(combat.ended_at), "", None
    while id not in turns:
        number, id = history.pop()
        # A fight of format 1 does not say when its turns ended.
        then = _give_back(act, ended_at.pop()).one(COMBAT) if ended_at else None
    for done in act.all(PROGRESS):
        if done.taken > number:
            act.put(PROGRESS, replace(done, taken=number))
    act.set(
        COMBAT, replace(combat, history=tuple(history), ended_at=tuple(ended_at), seen=(then or combat).seen)
    )
    begin(act, number, turns[id])
    if then:
        acting = tuple(dict.fromkeys((*turns[id].parts, *then.acting)))
        act.set(COMBAT, replace(act.one(COMBAT), acting=acting, delayed=then.delayed))


def _give_back(act: Act, seq: int) -> State:
    """Take back what the command at `seq` did to the fight. Returns the state before it."""
    before, after = act.past(seq - 1), act.past(seq)
    for done in after.all(PROGRESS):
        earlier, now = before.get(PROGRESS, done.id), act.get(PROGRESS, done.id)
        if earlier != done and now:
            act.put(PROGRESS, replace(earlier or Progress(done.id), left=now.left))
    for was in before.all(CREATURES):
        became, creature = after.get(CREATURES, was.id), act.get(CREATURES, was.id)
        if became and creature and became != was:
            fields = zip(asdict(was).items(), asdict(became).values(), asdict(creature).values(), strict=True)
            back = replace(creature, **{name: _back(old, new, now) for (name, old), new, now in fields})
            act.put(CREATURES, with_vitals(back, carried(was, became.vitals, creature.vitals)))
    for card in after.all(CARDS):
        if card.seq == seq:
            act.drop(CARDS, card.id)
    return before


def _back(old: Any, new: Any, now: Any) -> Any:
    """`now`, without the change from `old` to `new`."""
    if now == new:
        return old
    if all(type(value) is int for value in (old, new, now)):
        return max(now + old - new, min(old, now, 0))
    if all(type(value) is dict for value in (old, new, now)):
        merged = {key: _back(old.get(key), new.get(key), now.get(key)) for key in now | old}
        return {key: value for key, value in merged.items() if value is not None}
    return now

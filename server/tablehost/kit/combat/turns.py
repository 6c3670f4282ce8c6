"""Editing the turn order. `record` knows who has acted, so no edit can skip or repeat anyone."""

from collections.abc import Iterable

from tablehost.kit.combat.advancing import begin_next, finish, take_part
from tablehost.kit.combat.order import (
    COMBAT,
    ORDER,
    Combat,
    Order,
    Turn,
    active_turn,
    is_fighting,
    present,
    public_part,
)
from tablehost.kit.combat.record import (
    PROGRESS,
    Progress,
    has_acted,
    keep_by_creature,
    pass_over,
    progress_of,
)
from tablehost.kit.common.rewind import is_rewinding
from tablehost.kit.creatures.eyes import last_seen
from tablehost.kit.creatures.model import CREATURES
from tablehost.kit.creatures.visibility import SIGHTS
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.state import State, replace
from tablehost.kit.sight.keeping import in_question, is_public
from tablehost_protocol import Rejected


def join(act: Act, ids: Iterable[str]) -> None:
    """Give creatures their turns. A newcomer whose place in this round has passed waits for the next."""
    keep_by_creature(act)
    fighting = set(act.one(ORDER).creatures)
    new = [id for id in dict.fromkeys(ids) if id not in fighting]
    for creature in present(act, new):
        creature.entered_combat(act)
    order, combat = act.one(ORDER), act.one(COMBAT)
    turns, solos = order.own_turns, list(order.solos)
    for creature in present(act, new):
        # Secret creatures group apart, or they would decide where their visible kin stand.
        group = creature.turn_group(act)
        group = group and f"{group}:{is_public(act, creature)}:{creature.owner}"
        kin = (i for i, turn in enumerate(turns) if group and turn.group == group)
        shared = next((i for i in kin if _can_share(act, turns[i], creature.id)), None)
        if creature.kind == "solo":
            solos.append(creature.id)
        elif shared is not None:
            if has_acted(act, turns[shared], combat.round):
                pass_over(act, turns[shared], (creature.id,))
            turns[shared] = replace(turns[shared], creatures=(*turns[shared].creatures, creature.id))
        else:
            _insert(act, turns, Turn(act.new_id("u"), (creature.id,), group))
    arrange(act, turns, solos)


def _was_here(state: State, part: str) -> bool:
    """Whether it was in the fight earlier in this round, so that its record still counts."""
    done = state.get(PROGRESS, part)
    return done is not None and done.left >= state.one(COMBAT).round


def _can_share(state: State, turn: Turn, creature: str) -> bool:
    """Someone who returns shares a turn only if that gives them neither a second one, nor none."""
    if not _was_here(state, creature):
        return True
    combat = state.one(COMBAT)
    own = progress_of(state, turn, creature).taken >= combat.round
    return own == has_acted(state, turn, combat.round)


def _was_in_view(before: State, creature: str) -> bool:
    sight = before.get(SIGHTS, creature)
    return sight is not None and sight.public and not last_seen(before, creature)


def admit_arrivals(act: Act, _: object) -> None:
    """Whoever comes into sight during a fight joins it, unless a GM has taken them out of it."""
    combat = act.one(COMBAT)
    if not combat.round or combat.began == act.seq:
        return
    unseen = [id for id in in_question(act) if not _was_in_view(act.before, id)]
    if not unseen:
        return
    seen = [
        one.id
        for one in present(act, unseen)
        if not one.dead and is_public(act, one) and not last_seen(act, one.id)
    ]
    if seen and not is_rewinding(act):
        taken_out = {done.id for done in act.all(PROGRESS) if done.left}
        if arrivals := [id for id in seen if id not in taken_out and not is_fighting(act, id)]:
            join(act, arrivals)


def _insert(state: State, turns: list[Turn], new: Turn) -> None:
    def rank(turn: Turn) -> tuple[int, ...]:
        return state.need(CREATURES, turn.creatures[0], "creature").rank(state)

    own = rank(new)
    turns.insert(next((index for index, turn in enumerate(turns) if rank(turn) > own), len(turns)), new)


def resume(act: Act, ids: list[str], number: int, active: str) -> None:
    """Take up a saved fight in the middle of a turn. Nothing is rolled, and no turn begins again."""
    turns, at = [Turn(act.new_id("u"), (id,)) for id in ids], ids.index(active)
    for id in ids[:at]:
        act.put(PROGRESS, Progress(id, number, number, number))
    act.put(PROGRESS, Progress(active, number - 1, number, number - 1))
    seen = [turn.id for turn in turns[: at + 1] if public_part(act, turn)]
    act.set(ORDER, Order(tuple(turns)))
    act.set(COMBAT, Combat(number, turns[at].id, seen[-1] if seen else None, began=act.seq))


def place_again(act: Act, *creatures: str) -> None:
    """Move these creatures' turns to where their new initiative puts them."""
    order, combat = act.one(ORDER), act.one(COMBAT)
    if moved := [turn for turn in order.own_turns if turn.creatures[0] in creatures]:
        turns = [turn for turn in order.own_turns if turn not in moved]
        for turn in moved:
            _insert(act, turns, turn)
        if combat.round == 1 and not combat.history:  # Nobody has finished a turn, so start from the top.
            act.set(COMBAT, replace(combat, turn=None, acting=()))
        arrange(act, turns, list(order.solos))


def move(act: Act, turn: Turn, to: int) -> None:
    """Moving the turn that is on behind someone who has yet to act delays it."""
    order, combat = act.one(ORDER), act.one(COMBAT)
    turns = order.own_turns
    at = turns.index(turn)
    turns.insert(to, turns.pop(at))
    if turn.id == combat.turn and any(
        not has_acted(act, t, combat.round) for t in turns[at : turns.index(turn)]
    ):
        act.set(COMBAT, replace(combat, delayed=True))
    arrange(act, turns, list(order.solos))


def regroup(act: Act, chosen: tuple[str, ...]) -> None:
    """Give these creatures one turn of their own."""
    keep_by_creature(act)
    order, combat = act.one(ORDER), act.one(COMBAT)
    turns = order.own_turns
    sources = [turn for turn in turns if set(turn.creatures) & set(chosen)]
    whole = [turn for turn in sources if set(turn.creatures) <= set(chosen)]
    home = next((turn for turn in whole if turn.id == combat.turn), whole[0] if whole else None)

    def stage(turn: Turn) -> str:
        on = turn.id == combat.turn or turn.creatures[0] in combat.acting
        return "acted" if has_acted(act, turn, combat.round) else "acting" if on else "waiting"

    stages = set(map(stage, sources))
    if len(stages) > 1 and ("acted" in stages or home is None or home.id != combat.turn):
        raise Rejected("half_acted", "Some of these have acted this round. Merge them when the next begins.")
    if home is None:
        home = Turn(act.new_id("u"), chosen)
        turns.insert(turns.index(sources[-1]) + 1, home)
    merged = {turn.id for turn in whole}
    history = tuple((number, home.id if id in merged else id) for number, id in combat.history)
    active = active_turn(act)
    act.set(
        COMBAT, replace(combat, history=history, acting=combat.acting or (active.parts if active else ()))
    )
    turns = [
        replace(t, creatures=chosen if t is home else tuple(id for id in t.creatures if id not in chosen))
        for t in turns
    ]
    arrange(act, [turn for turn in turns if turn.creatures], list(order.solos))


def leave(act: Act, ids: list[str]) -> None:
    order = act.one(ORDER)
    leaving = [id for id in order.creatures if id in ids]
    if not leaving:
        return
    turns = [replace(t, creatures=tuple(id for id in t.creatures if id not in ids)) for t in order.own_turns]
    arrange(act, [turn for turn in turns if turn.creatures], [id for id in order.solos if id not in ids])
    release(act, leaving)


def release(act: Act, ids: list[str]) -> None:
    for creature in present(act, ids):
        act.edit(CREATURES, creature.id, initiative=None).left_combat(act)


def arrange(act: Act, own_turns: list[Turn], solos: list[str]) -> None:
    """Set the order, with each boss after every hero, and keep the fight going."""
    keep_by_creature(act)
    turns: list[Turn] = []
    for turn in own_turns:
        turns.append(turn)
        hero = turn.creatures[0]
        if solos and act.need(CREATURES, hero, "creature").kind == "hero":
            turns += [Turn(f"{solo}.{hero}", (solo,), follows=hero) for solo in solos]
    if len(turns) == len(own_turns):
        turns += [Turn(solo, (solo,)) for solo in solos]

    combat, was_on = act.one(COMBAT), active_turn(act)
    before = {part: turn for turn in act.one(ORDER).turns for part in turn.parts}
    now = {part for turn in turns for part in turn.parts}
    for part in before.keys() - now:
        done = progress_of(act, before[part], part)
        had_it = part in combat.acting or before[part] is was_on
        act.put(PROGRESS, replace(done, left=combat.round, taken=combat.round if had_it else done.taken))
    act.set(ORDER, Order(tuple(turns), tuple(solos)))

    on = active_turn(act)
    if on is None:
        finish(act, set(combat.acting))
        begin_next(act)
        return
    for turn in turns[: turns.index(on)]:
        # Whoever joins a group, or follows a hero, that is still to act goes with them.
        with_others = turn.follows or any(part in before for part in turn.parts)
        leader = next((t for t in turns if turn.follows in t.creatures), turn) if turn.follows else None
        if not with_others or (leader and has_acted(act, leader, combat.round)):
            pass_over(act, turn, tuple(p for p in turn.parts if p not in before and not _was_here(act, p)))
    if not set(on.parts) <= set(combat.acting):
        take_part(act, on)

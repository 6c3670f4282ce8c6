"""The order and its progress.

Each turn remembers the last round it was taken in, and the next turn is the first not yet taken in this
round. So adding, removing or moving a creature can neither skip nor repeat anyone.
"""

from collections import OrderedDict
from collections.abc import Iterable, Iterator

from tablehost.kit.creatures.model import CREATURES, Creature
from tablehost.kit.creatures.visibility import SIGHTS
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.state import Collection, Entity, Single, State, Value, derived, replace
from tablehost.kit.sight.keeping import is_public
from tablehost_protocol import msg

HISTORY = 12


class Turn(Entity, frozen=True):
    creatures: tuple[str, ...]
    group: str | None = None
    follows: str | None = None
    """For a boss's turn, the hero it comes after."""


class Order(Value, frozen=True):
    turns: tuple[Turn, ...] = ()
    solos: tuple[str, ...] = ()

    @property
    def own_turns(self) -> list[Turn]:
        """The turns that are placed, rather than worked out for a boss."""
        return [turn for turn in self.turns if turn.creatures[0] not in self.solos]

    @property
    def creatures(self) -> list[str]:
        return list(dict.fromkeys(id for turn in self.turns for id in turn.creatures))


class Combat(Value, frozen=True):
    round: int = 0
    """0 outside a fight."""
    turn: str | None = None
    seen: str | None = None
    """The last turn that the players could see. Their marker stays there while a secret creature acts."""
    history: tuple[tuple[int, str], ...] = ()
    """The latest turns that ended, each with its round, for going back."""


class Progress(Entity, frozen=True):
    taken: int = 0
    begun: int = 0
    ended: int = 0
    """`begun` and `ended` never go back, so a turn that is taken again does not count anything down twice."""


ORDER = Single("order", Order)
COMBAT = Single("combat", Combat)
PROGRESS = Collection("turn_progress", Progress)


@derived
def in_combat(state: State) -> bool:
    return state.one(COMBAT).round > 0


@derived
def public_turns(state: State) -> OrderedDict[str, tuple[str, ...]]:
    """The turns that players see, each with the creatures in it that they see.

    Plain dicts are equal in any order, so a reordering would go unnoticed.
    """
    turns = {turn.id: _public_part(state, turn) for turn in state.one(ORDER).turns}
    return OrderedDict((id, creatures) for id, creatures in turns.items() if creatures)


def _public_part(state: State, turn: Turn) -> tuple[str, ...]:
    def public(id: str) -> bool:
        sight = state.get(SIGHTS, id)
        return sight is not None and sight.public

    return tuple(filter(public, turn.creatures)) if turn.follows is None or public(turn.follows) else ()


def active_turn(state: State) -> Turn | None:
    active = state.one(COMBAT).turn
    return next((turn for turn in state.one(ORDER).turns if turn.id == active), None) if active else None


def is_fighting(state: State, creature: str) -> bool:
    return any(creature in turn.creatures for turn in state.one(ORDER).turns)


def progress(state: State, turn: str) -> Progress:
    return state.get(PROGRESS, turn) or Progress(turn)


def has_yet_to_act(state: State, creature: str) -> bool:
    """Whether none of the creature's turns in this fight has ended."""
    own = (turn for turn in state.one(ORDER).turns if creature in turn.creatures)
    return not any(progress(state, turn.id).ended for turn in own)


def _creatures(state: State, ids: Iterable[str]) -> Iterator[Creature]:
    """Lazily, because a creature's own hook may change or remove the next."""
    return (creature for id in ids if (creature := state.get(CREATURES, id)))


def join(act: Act, ids: Iterable[str]) -> None:
    """Give creatures their turns. One whose place in this round has passed waits for the next."""
    fighting = set(act.one(ORDER).creatures)
    new = [id for id in dict.fromkeys(ids) if id not in fighting]
    for creature in _creatures(act, new):
        creature.entered_combat(act)
    order = act.one(ORDER)
    turns, solos = order.own_turns, list(order.solos)
    for creature in _creatures(act, new):
        # Secret creatures group apart, or they would decide where their visible kin stand.
        group = creature.turn_group(act)
        group = group and f"{group}:{is_public(act, creature)}:{creature.owner}"
        shared = next((index for index, turn in enumerate(turns) if group and turn.group == group), None)
        if creature.kind == "solo":
            solos.append(creature.id)
        elif shared is not None:
            turns[shared] = replace(turns[shared], creatures=(*turns[shared].creatures, creature.id))
        else:
            _insert(act, turns, Turn(act.new_id("u"), (creature.id,), group))
    arrange(act, turns, solos)


def _insert(state: State, turns: list[Turn], new: Turn) -> None:
    def rank(turn: Turn) -> tuple[int, ...]:
        return state.need(CREATURES, turn.creatures[0], "creature").rank(state)

    own = rank(new)
    turns.insert(next((index for index, turn in enumerate(turns) if rank(turn) > own), len(turns)), new)


def resume(act: Act, ids: list[str], number: int, active: str) -> None:
    """Take up a saved fight in the middle of a turn. Nothing is rolled, and no turn begins again."""
    turns, at = [Turn(act.new_id("u"), (id,)) for id in ids], ids.index(active)
    for turn in turns[:at]:
        act.put(PROGRESS, Progress(turn.id, number, number, number))
    act.put(PROGRESS, Progress(turns[at].id, number - 1, number, number - 1))
    seen = [turn.id for turn in turns[: at + 1] if _public_part(act, turn)]
    act.set(ORDER, Order(tuple(turns)))
    act.set(COMBAT, Combat(number, turns[at].id, seen[-1] if seen else None))


def place_again(act: Act, *creatures: str) -> None:
    """Move these creatures' turns to where their new initiative puts them."""
    order, combat = act.one(ORDER), act.one(COMBAT)
    if moved := [turn for turn in order.own_turns if turn.creatures[0] in creatures]:
        turns = [turn for turn in order.own_turns if turn not in moved]
        for turn in moved:
            _insert(act, turns, turn)
        if combat.round == 1 and not combat.history:  # Nobody has finished a turn, so start from the top.
            act.set(COMBAT, replace(combat, turn=None))
        arrange(act, turns, list(order.solos))


def leave(act: Act, ids: list[str]) -> None:
    order = act.one(ORDER)
    leaving = [id for id in order.creatures if id in ids]
    if not leaving:
        return
    turns = [replace(t, creatures=tuple(id for id in t.creatures if id not in ids)) for t in order.own_turns]
    arrange(act, [turn for turn in turns if turn.creatures], [id for id in order.solos if id not in ids])
    release(act, leaving)


def release(act: Act, ids: list[str]) -> None:
    for creature in _creatures(act, ids):
        act.edit(CREATURES, creature.id, initiative=None).left_combat(act)


def arrange(act: Act, own_turns: list[Turn], solos: list[str]) -> None:
    """Set the order, with each boss after every hero, and keep the fight going."""
    turns: list[Turn] = []
    for turn in own_turns:
        turns.append(turn)
        hero = turn.creatures[0]
        if solos and act.need(CREATURES, hero, "creature").kind == "hero":
            turns += [Turn(f"{solo}.{hero}", (solo,), follows=hero) for solo in solos]
    if len(turns) == len(own_turns):
        turns += [Turn(solo, (solo,)) for solo in solos]

    combat, before = act.one(COMBAT), [turn.id for turn in act.one(ORDER).turns]
    ids = [turn.id for turn in turns]
    act.set(ORDER, Order(tuple(turns), tuple(solos)))
    for gone in set(before) - set(ids):
        act.drop(PROGRESS, gone)
    if combat.turn is None or combat.turn not in ids:
        _begin_next(act)
        return
    for passed in set(ids[: ids.index(combat.turn)]) - set(before):
        if act.get(PROGRESS, passed) is None:
            act.put(PROGRESS, Progress(passed, taken=combat.round))


def end_turn(act: Act) -> None:
    combat = act.one(COMBAT)
    if turn := active_turn(act):
        done = progress(act, turn.id)
        act.put(PROGRESS, replace(done, taken=combat.round, ended=max(done.ended, combat.round)))
        act.set(COMBAT, replace(combat, history=(*combat.history[1 - HISTORY :], (combat.round, turn.id))))
        if done.ended < combat.round:
            for creature in _creatures(act, turn.creatures):
                creature.turn_ended(act)
            # A boss has many turns a round, so its conditions count down with the round instead.
            _count_down(act, () if turn.follows else turn.creatures)
    _begin_next(act)


def _begin_next(act: Act) -> None:
    number, order = act.one(COMBAT).round, act.one(ORDER)
    turn = _first_waiting(act, order, number)
    if turn is None and any(creature.takes_turns for creature in _creatures(act, order.creatures)):
        if all(done.begun <= number for done in act.all(PROGRESS)):
            for creature in _creatures(act, order.creatures):
                creature.round_ended(act)
            _count_down(act, {turn.creatures[0] for turn in order.turns if turn.follows})
        number += 1
        turn = _first_waiting(act, act.one(ORDER), number)
    begin(act, number, turn)


def _first_waiting(act: Act, order: Order, number: int) -> Turn | None:
    for turn in order.turns:
        done = act.get(PROGRESS, turn.id)
        if done and done.taken >= number:
            continue
        after = _creatures(act, [turn.follows] if turn.follows else [])
        if any(c.takes_turns for c in _creatures(act, turn.creatures)) and all(c.takes_turns for c in after):
            return turn
        act.put(PROGRESS, replace(done or Progress(turn.id), taken=number))
    return None


def begin(act: Act, number: int, turn: Turn | None) -> None:
    combat = act.one(COMBAT)
    seen = turn.id if turn and _public_part(act, turn) else combat.seen
    act.set(COMBAT, replace(combat, round=number, turn=turn and turn.id, seen=seen))
    act.hook("turnChange", combat=(COMBAT.name, COMBAT.id), order=(ORDER.name, ORDER.id))
    if turn is None:
        return
    act.log(
        msg(
            "Round {number}: {name}'s turn",
            number=number,
            name=act.need(CREATURES, turn.creatures[0], "creature").name,
        )
    )
    done = progress(act, turn.id)
    act.put(PROGRESS, replace(done, taken=number - 1, begun=max(done.begun, number)))
    if done.begun < number:
        for creature in _creatures(act, turn.creatures):
            creature.turn_began(act)


def _count_down(act: Act, ids: Iterable[str]) -> None:
    for creature in _creatures(act, ids):
        if any(held.rounds for held in creature.conditions):
            left = [
                replace(c, rounds=c.rounds and c.rounds - 1) for c in creature.conditions if c.rounds != 1
            ]
            act.edit(CREATURES, creature.id, conditions=tuple(left))

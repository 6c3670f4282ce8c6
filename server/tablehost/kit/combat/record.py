"""Who has acted in which round. It is kept by creature, so it stays true however the order is edited."""

from tablehost.kit.combat.order import COMBAT, ORDER, Turn, present
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.state import Collection, Entity, State, replace


class Progress(Entity, frozen=True):
    """The last round in which something happened to one of a turn's `parts`."""

    taken: int = 0
    begun: int = 0
    ended: int = 0
    """Its rules ran for `begun` and `ended`. They do so once a round, however often the turn comes up."""
    left: int = 0


PROGRESS = Collection("turn_progress", Progress)


def progress_of(state: State, turn: Turn, part: str) -> Progress:
    # A fight of format 1 has one entry for the whole turn.
    found = state.get(PROGRESS, part) or state.get(PROGRESS, turn.id) or Progress(part)
    return found if found.id == part else replace(found, id=part)


def keep_by_creature(act: Act) -> None:
    """Before the order is edited: give each creature its own entry, where its turn had one for all."""
    for turn in act.one(ORDER).turns:
        if turn.id not in turn.parts and act.get(PROGRESS, turn.id) is not None:
            for part in turn.parts:
                act.put(PROGRESS, progress_of(act, turn, part))
            act.drop(PROGRESS, turn.id)


def progress(state: State, turn: str) -> Progress:
    """A whole turn's."""
    found = next((one for one in state.one(ORDER).turns if one.id == turn), None)
    return replace(progress_of(state, found, found.parts[0]), id=turn) if found else Progress(turn)


def has_yet_to_act(state: State, creature: str) -> bool:
    """Whether none of the creature's turns in this fight has ended."""
    own = (turn for turn in state.one(ORDER).turns if creature in turn.creatures)
    return not any(progress_of(state, turn, turn.id if turn.follows else creature).ended for turn in own)


def has_acted(state: State, turn: Turn, number: int) -> bool:
    for part in turn.parts:
        done = state.get(PROGRESS, part) or state.get(PROGRESS, turn.id)
        if (done.taken if done else 0) < number:
            return False
    return True


def next_to_act(state: State, number: int, among: tuple[Turn, ...] | None = None) -> Turn | None:
    """A boss that is owed its turn after a hero, or else the first who can act and has not."""
    order = state.one(ORDER)
    turns = order.turns if among is None else among
    first, hero_is_done = None, False
    for turn in turns:
        if first and not order.solos:
            break
        if has_acted(state, turn, number):
            hero_is_done = hero_is_done or not turn.follows
        elif turn.follows:
            if hero_is_done and _can_act(state, turn):
                return turn
        else:
            hero_is_done = False
            first = first or (turn if _can_act(state, turn) else None)
    return first or _lone_boss(state, number, turns)


def _lone_boss(state: State, number: int, turns: tuple[Turn, ...]) -> Turn | None:
    """With every hero down there is none to follow, and a boss acts once a round."""
    following = [turn for turn in turns if turn.follows]
    done = {turn.creatures for turn in following if has_acted(state, turn, number)}
    heroes_stand = any(
        hero.takes_turns for hero in present(state, (turn.follows or "" for turn in following))
    )
    waiting = (turn for turn in following if turn.creatures not in done and _can_act(state, turn))
    return None if heroes_stand else next(waiting, None)


def _can_act(state: State, turn: Turn) -> bool:
    return any(creature.takes_turns for creature in present(state, turn.creatures))


def pass_over(act: Act, turn: Turn, parts: tuple[str, ...]) -> None:
    """They get no turn in this round."""
    for part in parts:
        act.put(PROGRESS, replace(progress_of(act, turn, part), taken=act.one(COMBAT).round))

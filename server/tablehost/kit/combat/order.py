"""A fight's order, and where it stands."""

from collections import OrderedDict
from collections.abc import Iterable, Iterator

from tablehost.kit.creatures.model import CREATURES, Creature
from tablehost.kit.creatures.visibility import SIGHTS
from tablehost.kit.engine.state import Entity, Single, State, Value, derived


class Turn(Entity, frozen=True):
    creatures: tuple[str, ...]
    group: str | None = None
    follows: str | None = None
    """For a boss's turn, the hero it comes after."""

    @property
    def parts(self) -> tuple[str, ...]:
        """What the record knows this turn by: each of its creatures, or a boss after one hero."""
        return (self.id,) if self.follows else self.creatures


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
    """The last turn that the players could see."""
    history: tuple[tuple[int, str], ...] = ()
    """The latest turns that ended, each with its round, for going back."""
    ended_at: tuple[int, ...] = ()
    """The `seq` at which each of the last of those ended."""
    acting: tuple[str, ...] = ()
    """The parts of the turn that is on. They end together, even if they are split up meanwhile."""
    delayed: bool = False
    """The turn that is on was moved later, and goes on when its new place comes."""
    upcoming: str | None = None
    """During a secret turn, the next that the players can see."""
    began: int = 0
    """The `seq` at which the fight was started or taken up."""


ORDER = Single("order", Order)
COMBAT = Single("combat", Combat)


@derived
def in_combat(state: State) -> bool:
    return state.one(COMBAT).round > 0


@derived
def public_turns(state: State) -> OrderedDict[str, tuple[str, ...]]:
    """The turns that players see, each with the creatures in it that they see.

    Plain dicts are equal in any order, so a reordering would go unnoticed.
    """
    turns = {turn.id: public_part(state, turn) for turn in state.one(ORDER).turns}
    return OrderedDict((id, creatures) for id, creatures in turns.items() if creatures)


def public_part(state: State, turn: Turn) -> tuple[str, ...]:
    def public(id: str) -> bool:
        sight = state.get(SIGHTS, id)
        return sight is not None and sight.public

    return tuple(filter(public, turn.creatures)) if turn.follows is None or public(turn.follows) else ()


def active_turn(state: State) -> Turn | None:
    active = state.one(COMBAT).turn
    for turn in state.one(ORDER).turns if active else ():
        if turn.id == active:
            return turn
    return None


def is_fighting(state: State, creature: str) -> bool:
    return any(creature in turn.creatures for turn in state.one(ORDER).turns)


def present(state: State, ids: Iterable[str]) -> Iterator[Creature]:
    """Lazily, because a creature's own hook may change or remove the next."""
    return (creature for id in ids if (creature := state.get(CREATURES, id)))

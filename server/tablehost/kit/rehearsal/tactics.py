"""What a game supplies for a rehearsal: who does what on a turn."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from tablehost.kit.combat.order import COMBAT
from tablehost.kit.creatures.model import CREATURES, Creature
from tablehost.kit.engine.act import Context
from tablehost.kit.engine.state import Collection, State, Value
from tablehost.kit.game import Game
from tablehost.kit.rehearsal.copy import Copy
from tablehost_protocol import Words

C = TypeVar("C", bound=Creature)
_RATIONED = re.compile(
    r"\b(?:once|twice|\d)\s?(?:/|per |an? |each )\s?(round|turn|encounter|fight|combat|day|(?:safe )?rest)"
    r"|\b\d (?:time )?uses?\b|\brecharge",
    re.IGNORECASE,
)


class Cast(Value, frozen=True):
    """Who fights, by their ids in the copy."""

    party: tuple[str, ...]
    foes: tuple[str, ...]
    morale: bool = False


class Bout(Copy, Generic[C]):
    """One run of the fight."""

    def __init__(self, game: Game, state: State, context: Context, who: Cast, random: Random) -> None:
        super().__init__(game, state, context)
        self.cast, self.random = who, random
        self.used: set[tuple[str, str]] = set()
        """Each a creature's id, and the name of an ability."""
        self.dropped: set[str] = set()
        self.spent: dict[tuple[str, str], int] = {}
        """By creature and ability, the last round in which it is not to be had."""
        self._creatures: dict[str, C] = self.state.rows[CREATURES.name]

    @property
    def round(self) -> int:
        return self.state.one(COMBAT).round

    def one(self, id: str) -> C:
        return self._creatures[id]

    def each(self, ids: Iterable[str]) -> list[C]:
        return [self._creatures[id] for id in ids if id in self._creatures]

    def sides(self, id: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """A creature's own, and the other."""
        party, foes = self.cast.party, self.cast.foes
        return (party, foes) if id in party else (foes, party)

    def has(self, id: str, ability: str) -> bool:
        return self.spent.get((id, ability), 0) < self.round

    def use_up(self, id: str, ability: str, rounds: int) -> None:
        if rounds:
            self.spent[id, ability] = self.round + rounds - 1


class Tactics(Generic[C]):
    """One is made for all the runs of a rehearsal. What it remembers must not change how a run goes."""

    keeps: ClassVar[Sequence[Collection[Any]]] = ()
    """What else a creature consists of: entities with its id, or with that in their field `creature`."""

    def take_turn(self, bout: Bout[C], acting: list[C]) -> None:
        """Send the commands of those who share a turn, and apply their cards."""
        raise NotImplementedError

    def is_ally(self, one: C) -> bool:
        """Whether it takes the party's side when it is chosen."""
        return one.in_party

    def is_out(self, one: C) -> bool:
        return one.health == "down"

    def needs_tending(self, one: C) -> bool:
        """Whether turns go on after a victory, because this hero could still die."""
        return False

    def level(self, state: State, one: C) -> Fraction | None:
        raise NotImplementedError

    def reserves(self, one: C) -> dict[str, int]:
        """What a hero has that a fight wears down, besides `hp`."""
        return {}

    def abilities(self, state: State, one: C) -> Iterable[str]:
        """The names of those that work only when someone chooses or remembers them."""
        raise NotImplementedError

    def assumptions(self, who: Cast) -> Sequence[Words]:
        raise NotImplementedError

    def standing(self, bout: Bout[C], ids: Iterable[str]) -> list[C]:
        return [one for one in bout.each(ids) if not self.is_out(one)]

    def marks(self, bout: Bout[C], attacker: C) -> list[C]:
        """Whom to attack, the first choice first: the party picks on the weakest, and monsters on anyone."""
        others = self.standing(bout, bout.sides(attacker.id)[1])
        if attacker.id in bout.cast.party:
            return sorted(others, key=lambda one: one.hp)
        bout.random.shuffle(others)
        return others

    def patient(self, bout: Bout[C], healer: C) -> C | None:
        """The worst off on its side, at a third of their hit points or less."""
        low = (one for one in bout.each(bout.sides(healer.id)[0]) if 3 * one.hp <= one.max_hp)
        waiting = [one for one in low if not one.dead and (one.kind == "hero" or not self.is_out(one))]
        return min(waiting, key=lambda one: one.hp / one.max_hp, default=None)


FOREVER = 1_000_000


def rest_after(text: str) -> int:
    """For how many rounds an ability is spent, by wording such as `once a round` or `1/day`."""
    found = _RATIONED.search(text)
    return 0 if found is None else 1 if (found[1] or "").lower() in ("round", "turn") else FOREVER


def caught_in_an_area(standing: int) -> int:
    return max(2, -(-standing // 2))

"""One run of a fight, from initiative to its end."""

from random import Random
from typing import Any, Literal

import msgspec
from msgspec import Struct

from tablehost.kit.combat.order import active_turn
from tablehost.kit.common.settings import SETTINGS
from tablehost.kit.creatures.model import Creature
from tablehost.kit.engine.act import Context
from tablehost.kit.engine.limits import Limits
from tablehost.kit.engine.state import State
from tablehost.kit.game import Game
from tablehost.kit.rehearsal.tactics import Bout, Cast, Tactics
from tablehost_protocol import Json

MAX_ROUNDS = 50
Ending = Literal["won", "lost", "undecided"]


class Script(Struct, frozen=True):
    """All that the runs need. It can go to another process."""

    tactics: type[Tactics[Any]]
    rows: dict[str, dict[str, Any]]
    settings: Json
    """Apart from the rows, since their type is made at run time and cannot be pickled."""
    cast: Cast
    limits: Limits
    time: float
    seed: int

    def state(self, game: Game) -> State:
        settings = {SETTINGS.id: msgspec.convert(self.settings, game.settings)}
        return State(self.rows | {SETTINGS.name: settings}, 1, self.time)


class Outcome(Struct, frozen=True):
    run: int
    ending: Ending
    rounds: int
    dropped: frozenset[str]
    died: frozenset[str]
    costs: dict[str, int]
    used: frozenset[tuple[str, str]]


def reserves(tactics: Tactics[Any], hero: Creature) -> dict[str, int]:
    return {"hp": hero.hp, **tactics.reserves(hero)}


class Rehearsal:
    """A run's number decides how it goes, so any of them can be played again for its cards."""

    def __init__(self, game: Game, script: Script) -> None:
        self._game, self._script, self._tactics = game, script, script.tactics()
        self._state = script.state(game)
        self._start = game.parse(
            "combat.start", {"creatures": [*script.cast.party, *script.cast.foes]}
        ).command
        self._next = game.parse("combat.next", {}).command

    def play(self, run: int) -> Outcome:
        return self._play(self._bout(run), run, {})

    def read(self, run: int) -> Json:
        bout, began = self._bout(run), dict[int, int]()
        outcome = self._play(bout, run, began)
        cards = [
            card | {"round": max((number for number, seq in began.items() if seq <= card["seq"]), default=1)}
            for card in bout.cards()
        ]
        return {"run": run, "ending": outcome.ending, "rounds": outcome.rounds, "cards": cards}

    def _bout(self, run: int) -> Bout[Any]:
        script, random = self._script, Random(f"{self._script.seed} {run}")
        context = Context(script.time, script.limits, lambda sides: int(random.random() * sides) + 1)
        return Bout(self._game, self._state, context, script.cast, random)

    def _play(self, bout: Bout[Any], run: int, began: dict[int, int]) -> Outcome:
        """`began` gets the `seq` at which each round did."""
        tactics = self._tactics
        before = [one for one in bout.each(bout.cast.party) if one.kind == "hero"]
        heroes, up = [one.id for one in before], {one.id for one in before if one.hp > 0}
        bout.do(self._start)
        while True:
            began.setdefault(bout.round, bout.state.seq)
            turn = active_turn(bout.state)
            if turn and tactics.standing(bout, bout.cast.foes):
                tactics.take_turn(bout, bout.each(turn.creatures))
            now, rounds = bout.each(heroes), bout.round
            standing = {one.id for one in now if one.hp > 0}
            bout.dropped |= up - standing
            up |= standing
            if ending := self._ending(bout, bool(standing), stuck=turn is None):
                break
            bout.do(self._next)
            if bout.round > MAX_ROUNDS:
                ending = "undecided"
                break
        costs: dict[str, int] = {}
        for old, new in zip(before, now, strict=True):
            left = reserves(tactics, new)
            for name, had in reserves(tactics, old).items():
                costs[name] = costs.get(name, 0) + max(0, had - left[name])
        if ending == "won":
            self._tend(bout, heroes, began)
        died = frozenset(one.id for one in bout.each(heroes) if one.dead or ending == "lost")
        return Outcome(run, ending, rounds, frozenset(bout.dropped), died, costs, frozenset(bout.used))

    def _ending(self, bout: Bout[Any], heroes_stand: bool, *, stuck: bool) -> Ending | None:
        if not heroes_stand:
            return "lost"
        return "won" if not self._tactics.standing(bout, bout.cast.foes) else "undecided" if stuck else None

    def _tend(self, bout: Bout[Any], heroes: list[str], began: dict[int, int]) -> None:
        while any(map(self._tactics.needs_tending, bout.each(heroes))) and bout.round < 2 * MAX_ROUNDS:
            bout.do(self._next)
            began.setdefault(bout.round, bout.state.seq)
            if (turn := active_turn(bout.state)) is None:
                return
            self._tactics.take_turn(bout, bout.each(turn.creatures))

"""Two tables that take the same public steps, while only one of them keeps secrets.

Both twins get the same ids, dice and clock for each public step, and the plain twin idles as many
events as the other spent on secrets. So what they send must be equal outright.
"""

from collections.abc import Callable, Iterator
from itertools import zip_longest
from random import Random
from typing import NamedTuple

from tablehost.kit import Game, Json, Rejected
from tablehost.kit.common.timers import Fire
from tablehost.kit.engine.viewer import SERVER
from tablehost.testing.sim import Sim


class Twin(Sim):
    player: str
    """Must notice no secret, and neither must the spectator `watcher`."""
    watcher: str
    other: str
    """A player who may be let in on secrets."""


class Refusal(NamedTuple):
    code: str
    message: str
    values: Json


Secret = Callable[[Twin, Random], object]
"""Does something that `sim.player` and spectators must not notice."""


class Twins:
    def __init__(self, game: Game, random: Random, ids: Random) -> None:
        self.random, self._ids = random, ids
        self.secretive, self.plain = self._table(game), self._table(game)

    def _table(self, game: Game) -> Twin:
        self._ids.seed(0)
        return Twin(game, "demo", verify=False)

    def both(self, step: Callable[[Twin], object]) -> list[object]:
        """What `step` returns or is refused with, at each twin."""
        seed = self.random.random()
        answers: list[object] = []
        for sim in (self.secretive, self.plain):
            self._ids.seed(seed)
            sim.random.seed(seed)
            try:
                answers.append(step(sim))
            except Rejected as refused:
                answers.append(Refusal(refused.code, refused.message, refused.values))
        self._level()
        return answers

    def alike(self, what: str, step: Callable[[Twin], object]) -> bool:
        """Requires the same answer from both twins. False if that answer is a refusal."""
        theirs, ours = self.both(step)
        require_same(what, theirs, ours)
        return not isinstance(ours, Refusal)

    def secretly(self, secret: Secret) -> None:
        self._ids.seed(self.random.random())
        secret(self.secretive, self.random)
        self._level()

    def _level(self) -> None:
        while self.plain.seq < self.secretive.seq:
            self.plain.run(SERVER.id, Fire("none", "none"))


def require_same(what: str, theirs: object, ours: object) -> None:
    if theirs != ours:
        raise AssertionError(f"A secret shows in {what}{next(_differences(theirs, ours))}")


def _differences(theirs: object, ours: object, path: str = "") -> Iterator[str]:
    if theirs == ours:
        return
    if isinstance(theirs, dict) and isinstance(ours, dict):
        for key in theirs | ours:
            yield from _differences(theirs.get(key), ours.get(key), f"{path}/{key}")
    elif isinstance(theirs, list) and isinstance(ours, list):
        for index, (one, other) in enumerate(zip_longest(theirs, ours)):
            yield from _differences(one, other, f"{path}/{index}")
    yield f"{path and f', at {path}'}: {theirs!r:.600} with secrets, {ours!r:.600} without"

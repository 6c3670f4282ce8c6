"""What the promise checks share: repeatable ids, a shown map, and a record of what was done."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from random import Random
from unittest.mock import patch

from tablehost.testing.moves import Move
from tablehost.testing.sim import Sim
from tablehost_protocol import Json, Rejected

Moves = Callable[[Sim, str, Random], Iterable[Move]]
"""Public moves that a member might try, beyond the offers in their view. They may be refused."""


def no_moves(sim: Sim, member: str, random: Random) -> Iterable[Move]:
    return ()


@dataclass
class Run:
    """A check's table, and how often each command was accepted there."""

    sim: Sim
    done: Counter[str] = field(default_factory=Counter)

    def do(self, member: str, name: str, args: Json) -> None:
        self.sim.do(member, name, **args)
        self.done[name] += 1

    def attempt(self, member: str, name: str, args: Json) -> bool:
        try:
            self.do(member, name, args)
        except Rejected:
            return False
        return True

    def rarest(self, random: Random, moves: list[Move]) -> Move:
        """One of the moves that were done least, so that even a short run has them all."""
        return min(moves, key=lambda move: (self.done[move[0]], random.random()))


@contextmanager
def seeded_ids() -> Iterator[Random]:
    """Some choices follow the order of ids, so the same seed needs the same ids.

    This replaces the source of the whole process's tokens: never use it beside a running server.
    """
    ids = Random(0)
    with patch("secrets.token_bytes", lambda size=32: ids.randbytes(size)):
        yield ids


def show_a_map(sim: Sim) -> str | None:
    """The shown scene, with everyone on it if it had to be made. None in a game without maps."""
    if "scene.create" not in sim.game.by_name:
        return None
    view = sim.view(sim.gm)
    scene: str | None = view["table"]["stage"]["scene"]
    if scene is None:
        scene = sim.do(sim.gm, "scene.create", name="Hall", picture=sim.picture(sim.gm))["scene"]
        sim.do(sim.gm, "scene.show", scene=scene)
        if creatures := list(view["creatures"]):
            sim.do(sim.gm, "token.place", scene=scene, creatures=creatures)
    return scene


def start_a_fight(sim: Sim, witness: str) -> None:
    """Among the creatures that this member sees, in a game that has fights."""
    if "combat.start" in sim.game.by_name and (creatures := list(sim.view(witness)["creatures"])):
        with suppress(Rejected):  # The template may have begun one.
            sim.do(sim.gm, "combat.start", creatures=creatures)

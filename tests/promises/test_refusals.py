"""Whatever a member sends is done or refused. It crashes no rule, and leaves a table that can be shown."""

from contextlib import suppress
from random import Random

import pytest

from tablehost.kit import Rejected
from tablehost.testing import Sim
from tablehost.testing.arguments import Arguments
from tablehost.testing.moves import improvised, offered, pick
from tests.support.games import contribution, every_game

STEPS = 600
EMPTY_THE_TABLE = ("member.remove", "member.role", "hero.remove")


def muddle(game, seed, steps=STEPS):
    """Returns the table, and the names of the commands that were done."""
    sim, random, done = Sim(game, "demo", seed=seed, verify=False), Random(seed), set()
    players, extra = [sim.join(), sim.join()], contribution(game, "moves")
    arguments = Arguments(sim, random)
    commands = [(name, kind) for name, kind in game.by_name.items() if name not in EMPTY_THE_TABLE]
    for step in range(steps):
        member = random.choice([sim.gm, sim.gm, *players])
        with suppress(Rejected):
            if step % 4 == 0:  # A good move, which half of the time has some arguments swapped.
                view = sim.screens[member].view
                moves = [*offered(view), *improvised(random, view, member)]
                name, args = pick(random, [*moves, *(extra(sim, member, random) if extra else ())])
                odd = arguments.of(game.by_name[name]) if step % 8 else {}
                args = args | {field: value for field, value in odd.items() if random.random() < 0.5}
                sim.do(member, name, **args)
                arguments.accepted(args)
                done.add(name)
            elif step % 8 == 1 and game.queries:
                kind = random.choice(game.queries)
                sim.query(member, kind.query, **arguments.of(kind))
            else:
                name, kind = random.choice(commands)
                sim.do(member, name, **(args := arguments.of(kind)))
                arguments.accepted(args)
                done.add(name)
        sim.advance(random.choice([0, 0, 0, 30]))
    return sim, done


@every_game
@pytest.mark.parametrize("seed", range(2))
def test_odd_arguments_are_done_or_refused(game, seed, seeded_ids):
    sim, done = muddle(game, seed)

    assert len(done) >= 4
    folded = game.empty()
    for event in sim.events:
        game.evolve(folded, event)
    assert folded.rows == sim.state.rows
    assert all(screen.view == sim.view(member) for member, screen in sim.screens.items())


@pytest.fixture
def seeded_ids(monkeypatch):
    """Some choices follow the order of ids, so the same seed needs the same ids."""
    random = Random(0)
    monkeypatch.setattr("secrets.token_bytes", lambda size=32: random.randbytes(size))

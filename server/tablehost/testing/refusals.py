"""Whatever a member sends is done or refused. It crashes no rule, and leaves a table that can be shown."""

from contextlib import suppress
from random import Random

from tablehost.kit import Game, Rejected
from tablehost.testing.arguments import Arguments
from tablehost.testing.moves import improvised, offered, pick
from tablehost.testing.playing import Moves, Run, no_moves, seeded_ids
from tablehost.testing.sim import Sim

EMPTY_THE_TABLE = ("member.remove", "member.role", "hero.remove")


def check_odd_arguments(game: Game, *, seed: int = 0, steps: int = 600, moves: Moves = no_moves) -> Run:
    """Sends every command and query with arguments that only fit its types. A rule's crash is raised."""
    with seeded_ids():
        run = _muddle(Sim(game, "demo", seed=seed, verify=False), Random(seed), steps, moves)
    sim, folded = run.sim, game.empty()
    for event in sim.events:
        game.evolve(folded, event)
    assert folded.rows == sim.state.rows, "The table differs when read from the log"
    for member, screen in sim.screens.items():
        assert screen.view == sim.view(member), f"{sim.member(member).name}'s updates do not add up"
    return run


def _muddle(sim: Sim, random: Random, steps: int, moves: Moves) -> Run:
    game, run, players = sim.game, Run(sim), [sim.join(), sim.join()]
    arguments = Arguments(sim, random)
    commands = [(name, kind) for name, kind in game.by_name.items() if name not in EMPTY_THE_TABLE]
    for step in range(steps):
        member = random.choice([sim.gm, sim.gm, *players])
        with suppress(Rejected):
            if step % 4 == 0:  # A good move, which half of the time has some arguments swapped.
                view = sim.screens[member].view
                good = [*offered(view), *improvised(random, view, member), *moves(sim, member, random)]
                name, args = pick(random, good)
                odd = arguments.of(game.by_name[name]) if step % 8 else {}
                args = args | {field: value for field, value in odd.items() if random.random() < 0.5}
            elif step % 8 == 1 and game.queries:
                query = random.choice(game.queries)
                sim.query(member, query.query, **arguments.of(query))
                continue
            else:
                name, kind = random.choice(commands)
                args = arguments.of(kind)
            run.do(member, name, args)
            arguments.accepted(args)
        sim.advance(random.choice([0, 0, 0, 30]))
    return run

"""Snapshot plus updates equals a fresh view. `Sim` checks that for every member after every command."""

from contextlib import suppress
from random import Random

import pytest

from tablehost.kit import Rejected
from tablehost.tables import log
from tablehost.testing import Sim
from tablehost.testing.moves import improvised, offered, pick
from tests.support.games import contribution, every_game

STEPS = 120


def meddling(sim, random, player):
    """What a GM does to shake up who sees what."""
    moves = [
        ("table.rewind", {"to": random.randint(max(1, sim.seq - 10), sim.seq)}),
        ("dice.roll", {"formula": "d20", "secret": True}),
        ("member.role", {"member": player, "role": random.choice(["player", "player", "spectator", "gm"])}),
    ]
    if creatures := list(sim.screens[sim.gm].view.get("creatures", ())):
        creature = random.choice(creatures)
        changes = [{"hidden": True}, {"hidden": False}, {"owner": player}, {"hp": 1}]
        moves += [("creature.edit", {"creature": creature, "set": change}) for change in changes]
        moves += [("creature.remove", {"creatures": [creature]})]
    return random.choice(moves)


@every_game
@pytest.mark.parametrize("seed", range(3))
def test_random_play_keeps_every_view_true_and_every_offer_good(game, seed):
    sim, random = Sim(game, "demo", seed=seed), Random(seed)
    players = [sim.join(), sim.join()]
    watcher, extra = sim.join("spectator"), contribution(game, "moves")
    clicked = 0
    for _ in range(STEPS):
        member = random.choice([sim.gm, *players])
        view = sim.screens[member].view
        buttons = offered(view)
        forms = [*improvised(random, view, member), *(extra(sim, member, random) if extra else ())]
        name, args = move = pick(random, [*buttons, *forms])
        if move in buttons:
            sim.do(member, name, **args)
            clicked += 1
        else:
            with suppress(Rejected):
                sim.do(member, name, **args)
        if random.random() < 0.15:
            name, args = meddling(sim, random, players[1])
            with suppress(Rejected):
                sim.do(sim.gm, name, **args)
        sim.advance(random.choice([0, 0, 1, 30]))
        assert sim.offers(watcher) == []
    assert clicked or not offered(Sim(game, "demo").screens.popitem()[1].view)
    assert log.unpack(game, log.pack(game, log.Position(sim.state))).state.rows == sim.state.rows

"""Snapshot plus updates equals a fresh view, and every offer is good."""

from random import Random

from tablehost.kit import Game
from tablehost.tables import log
from tablehost.testing.moves import Move, improvised, offered, pick, rearranging
from tablehost.testing.playing import Moves, Run, no_moves, seeded_ids, show_a_map, start_a_fight
from tablehost.testing.sim import Sim
from tablehost_protocol import apply_changes


def check_convergence(game: Game, *, seed: int = 0, steps: int = 120, moves: Moves = no_moves) -> Run:
    """Plays the `demo` at random. `Sim` compares every member's view after every command."""
    with seeded_ids():
        sim, random = Sim(game, "demo", seed=seed), Random(seed)
        run, players, watcher = Run(sim), [sim.join(), sim.join()], sim.join("spectator")
        show_a_map(sim)
        start_a_fight(sim, sim.gm)
        has_offers, clicked = bool(sim.offers(sim.gm)), False
        for _ in range(steps):
            member = random.choice([sim.gm, *players])
            if edits := rearranging(random, sim.screens[member].view, member):
                run.attempt(member, *run.rarest(random, edits))
            view = sim.screens[member].view
            buttons = offered(view)
            move = pick(random, [*buttons, *improvised(random, view, member), *moves(sim, member, random)])
            if move in buttons:
                run.do(member, *move)
                clicked = True
            else:
                run.attempt(member, *move)
            if random.random() < 0.15:
                run.attempt(sim.gm, *_meddling(sim, random, players[1]))
            sim.advance(random.choice([0, 0, 1, 30]))
            assert not sim.offers(watcher), f"A spectator is offered {sim.offers(watcher)}"

    assert clicked or not has_offers, f"No offer was clicked in {steps} steps"
    saved = log.unpack(game, log.pack(game, log.Position(sim.state)))
    assert saved and saved.state.rows == sim.state.rows, "The table differs when read from a checkpoint"
    for member in (*players, watcher):
        _check_replay(sim, member)
    return run


def _meddling(sim: Sim, random: Random, player: str) -> Move:
    """What a GM does to shake up who sees what."""
    moves: list[Move] = [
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


def _check_replay(sim: Sim, member: str) -> None:
    view = {}
    for frame in sim.replay(member):
        if frame["type"] == "snapshot":
            view = frame["view"]
        else:
            apply_changes(view, frame["changes"])
    assert view == sim.view(member), f"{sim.member(member).name}'s replay does not add up to the view"

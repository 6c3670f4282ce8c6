"""How well the skirmish computer plays, and how even the bundled scenarios are.

Matches run through the game's own commands and views, without a store or sockets. Each has its own seed.
"""

import sys
import time
from collections import Counter
from random import Random
from statistics import mean, quantiles
from typing import Annotated

import typer

from tablehost.games.skirmish import GAME
from tablehost.games.skirmish.bundled import SCENARIOS
from tablehost.games.skirmish.catalog import TEAMS, Team, other
from tablehost.games.skirmish.model import MATCH, UNITS, Match
from tablehost.games.skirmish.views import show_unit
from tablehost.kit import Viewer
from tablehost.kit.common.computer import COMPUTER_TIMER
from tablehost.kit.common.roster import INVITES, CreateTable, Join
from tablehost.kit.common.timers import TIMERS
from tablehost.kit.engine.act import Context
from tablehost.kit.engine.command import Request
from tablehost.kit.engine.viewer import COMPUTER, SERVER
from tablehost.tables.computer import think

NEEDED_SHARE = 0.95


def play(scenario: str, seed: int, random_team: Team | None, thoughts: list[float]) -> Match:
    """The computer holds every seat but `random_team`'s. Its time for each choice is added to `thoughts`."""
    random, state = Random(seed), GAME.empty()
    context = Context(0, roll=lambda sides: random.randint(1, sides))

    def send(who: Viewer, request: Request) -> dict[str, str]:
        decision = GAME.decide(state, who, request, context, "bench")
        decision.apply(state)
        return decision.event.result

    send(SERVER, Request(CreateTable("Bench", None)))
    joined = send(SERVER, Request(Join(state.one(INVITES).codes["player"], "Random", "token")))
    player = Viewer(joined["member"], "player")
    seats = {team: COMPUTER.id for team in TEAMS if team != random_team}
    send(player, GAME.parse("match.start", {"scenario": scenario, "seats": seats}))
    while state.one(MATCH).running:
        if timer := state.get(TIMERS, COMPUTER_TIMER):
            start = time.process_time()
            chosen = think(GAME, state, timer)
            thoughts.append(time.process_time() - start)
            send(COMPUTER, Request(chosen))
            continue
        offers = [offer for unit in state.all(UNITS) for offer in show_unit(state, player, unit)["offers"]]
        orders = [(offer.name, offer.args) for offer in offers if offer.name != "unit.deploy"]
        send(player, GAME.parse(*random.choice([*orders, ("turn.end", {})])))
    return state.one(MATCH)


def main(matches: Annotated[int, typer.Option(min=1, help="Matches for each row.")] = 100) -> None:
    thoughts: list[float] = []
    wins = 0
    for seed in range(matches):
        scenario, team = list(SCENARIOS)[seed % len(SCENARIOS)], TEAMS[seed % 2]
        wins += play(scenario, seed, team, thoughts).winner == other(team)
    print(f"Against random legal play the computer won {wins} of {matches}.\n")
    print("| Scenario | Alpha | Bravo | Draw | Mean rounds |\n| --- | --- | --- | --- | --- |")
    for id, one in SCENARIOS.items():
        ended = [play(id, seed, None, thoughts) for seed in range(matches)]
        won, rounds = Counter(match.winner for match in ended), mean(match.round for match in ended)
        print(f"| {one.name} | {won['alpha']} | {won['bravo']} | {won['draw']} | {rounds:.1f} |", flush=True)
    cuts = quantiles(thoughts, n=100)
    print(f"\nCPU time for one choice: median {cuts[49] * 1e3:.1f} ms, p99 {cuts[98] * 1e3:.1f} ms.")
    sys.exit(wins < NEEDED_SHARE * matches)


if __name__ == "__main__":
    typer.run(main)

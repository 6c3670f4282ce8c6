"""What the runs of a rehearsal add up to."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import sqrt
from statistics import fmean
from typing import Any

from tablehost.kit.creatures.model import CREATURES, Creature
from tablehost.kit.engine.state import State
from tablehost.kit.game import Game
from tablehost.kit.rehearsal.playing import MAX_ROUNDS, Outcome, Script, reserves
from tablehost.kit.rehearsal.tactics import Cast, Tactics
from tablehost_protocol import Json, msg

Z = 1.96
"""For margins that hold 19 times in 20."""
BARS = 10


def creatures_in(state: State, ids: Sequence[str]) -> list[Creature]:
    return [state.need(CREATURES, id, "creature") for id in ids]


def levels(tactics: Tactics[Any], state: State, who: Cast) -> Json:
    """`unrated` counts the foes that have none."""
    party, foes = (
        [tactics.level(state, one) for one in creatures_in(state, ids)] for ids in (who.party, who.foes)
    )
    sums = [round(float(sum(filter(None, side), Fraction())), 2) for side in (party, foes)]
    return {"party": sums[0], "foes": sums[1], "unrated": foes.count(None)}


def margin_of_share(share: float, runs: int) -> float:
    """To the far end of Wilson's interval, which stays honest near never and always."""
    middle = (share + Z**2 / (2 * runs)) / (1 + Z**2 / runs)
    return abs(middle - share) + Z * sqrt(share * (1 - share) / runs + Z**2 / (4 * runs**2)) / (
        1 + Z**2 / runs
    )


def _mean_and_margin(values: Sequence[int]) -> tuple[float, float]:
    mean, count = fmean(values), len(values)
    return mean, Z * sqrt(sum((value - mean) ** 2 for value in values) / max(count - 1, 1) / count)


class Tally:
    def __init__(self, game: Game, script: Script) -> None:
        tactics, state, who = script.tactics(), script.state(game), script.cast
        self.outcomes: list[Outcome] = []
        self._heroes = [one for one in creatures_in(state, who.party) if one.kind == "hero"]
        self._had: Counter[str] = Counter()
        for hero in self._heroes:
            self._had.update(reserves(tactics, hero))
        self._kinds = {one.id: one.stem or one.name for one in creatures_in(state, (*who.party, *who.foes))}
        self._abilities = dict.fromkeys(
            (self._kinds[one.id], name)
            for one in creatures_in(state, list(self._kinds))
            for name in tactics.abilities(state, one)
        )
        self._fixed = {
            "seed": script.seed,
            "levels": levels(tactics, state, who),
            "assumptions": [
                msg("The fight starts afresh, with everyone as they are now. Nobody is surprised."),
                msg("Distance, cover and light are ignored. An area catches half a side, and at least two."),
                msg("Heroes attack the weakest foe. Monsters attack any hero who stands."),
                *(msg(one) if isinstance(one, str) else one for one in tactics.assumptions(who)),
                msg("The party has lost when every hero is down, and that counts as a death."),
                msg("A fight is undecided after {count} rounds.", count=MAX_ROUNDS),
            ],
        }

    def figures(self) -> Json:
        runs, outcomes = len(self.outcomes), self.outcomes
        shares = {
            "party_wins": sum(one.ending == "won" for one in outcomes) / runs,
            "hero_drops": sum(bool(one.dropped) for one in outcomes) / runs,
            "hero_dies": sum(bool(one.died) for one in outcomes) / runs,
            "undecided": sum(one.ending == "undecided" for one in outcomes) / runs,
        }
        rounds, rounds_margin = _mean_and_margin([one.rounds for one in outcomes])
        ranked = sorted(
            outcomes, key=lambda one: (one.ending != "won", len(one.died), one.costs["hp"], one.run)
        )
        return {
            "runs": runs,
            **shares,
            "rounds": rounds,
            "margins": {name: margin_of_share(share, runs) for name, share in shares.items()}
            | {"rounds": rounds_margin},
            "costs": {name: self._cost(name) for name, had in self._had.items() if had},
            "chart": self._chart(),
            "heroes": [
                {
                    "name": hero.name,
                    "drops": sum(hero.id in one.dropped for one in outcomes) / runs,
                    "dies": sum(hero.id in one.died for one in outcomes) / runs,
                }
                for hero in sorted(self._heroes, key=lambda hero: hero.name)
            ],
            "examples": {"best": ranked[0].run, "typical": ranked[runs // 2].run, "worst": ranked[-1].run},
            "unused": self._unused(),
            **self._fixed,
        }

    def _cost(self, name: str) -> Json:
        mean, margin = _mean_and_margin([one.costs[name] for one in self.outcomes])
        return {"mean": mean, "margin": margin, "of": self._had[name]}

    def _chart(self) -> list[int]:
        """The runs that were not lost, by the tenth of the party's hit points that they cost."""
        kept = (one for one in self.outcomes if one.ending != "lost")
        bars = Counter(min(BARS * one.costs["hp"] // self._had["hp"], BARS - 1) for one in kept)
        return [bars[tenth] for tenth in range(BARS)]

    def _unused(self) -> list[Json]:
        used = {(self._kinds.get(id), name) for id, name in set().union(*(one.used for one in self.outcomes))}
        left: dict[str, list[str]] = {}
        for kind, name in self._abilities:
            if (kind, name) not in used:
                left.setdefault(kind, []).append(name)
        return [{"name": kind, "abilities": names} for kind, names in left.items()]

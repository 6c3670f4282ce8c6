"""Rehearsals of duels, against their odds as worked out from the rulebook."""

from collections import Counter
from functools import cache
from itertools import product

import pytest

from tablehost.kit.rehearsal.figures import margin_of_share
from tablehost.testing import Sim

RUNS = 1000


def fighter(sim, name, kind, hp, formula, bonus=0, **more):
    actions = [{"name": "Strike", "formula": formula, "bonus": bonus}]
    return sim.do(sim.gm, "creature.create", name=name, kind=kind, max_hp=hp, actions=actions, **more)[
        "creature"
    ]


def check(sim, foes, wins, rounds):
    """One and a half margins are three standard errors."""
    found = sim.query(sim.gm, "fight.rehearse", creatures=foes, runs=RUNS, seed=1)
    assert 0.15 < wins < 0.85
    assert found["party_wins"] == pytest.approx(wins, abs=1.5 * found["margins"]["party_wins"])
    assert found["rounds"] == pytest.approx(rounds, abs=1.5 * found["margins"]["rounds"])
    assert found["hero_drops"] == pytest.approx(1 - found["party_wins"])


def mixed(chances):
    """The chance to win and the mean of the rounds, over pairs of a chance and those two."""
    chances = list(chances)
    return tuple(sum(chance * result[at] for chance, result in chances) for at in (0, 1))


def d20_attack(bonus, armor, sides):
    """By damage, its chance. A 1 misses, and a 20 rolls the die twice."""
    hits = sum(face + bonus >= armor for face in range(2, 20))
    chances = Counter({0: (19 - hits) / 20})
    for first, second in product(range(1, sides + 1), repeat=2):
        chances[first] += hits / 20 / sides**2
        chances[first + second] += 1 / 20 / sides**2
    return chances


def test_a_shadowdark_duel():
    sim = Sim("shadowdark", verify=False)
    fighter(sim, "Ada", "hero", 6, "1d8", 3, armor=13)
    orc = fighter(sim, "Orc", "npc", 8, "1d6", 2, armor=11)
    hers, his = d20_attack(3, 11, 8), d20_attack(2, 13, 6)

    @cache
    def rest(ada, foe, she_leads):
        """From the top of a round. One in which both miss only repeats it."""
        ends, idle = [], hers[0] * his[0]
        for (dealt, p), (taken, q) in product(hers.items(), his.items()):
            if dealt >= foe or taken >= ada:
                ends.append((p * q, (dealt >= foe and (she_leads or taken < ada), 0)))
            elif dealt or taken:
                ends.append((p * q, rest(ada - taken, foe - dealt, she_leads)))
        wins, rounds = mixed(ends)
        return wins / (1 - idle), (1 + rounds) / (1 - idle)

    leads = 210 / 400  # A tie goes to the PC.
    check(sim, [orc], *mixed([(leads, rest(6, 8, True)), (1 - leads, rest(6, 8, False))]))


def exploding_d6():
    """A 1 misses, and a 6 rolls again."""
    chances = {0: 1 / 6} | dict.fromkeys(range(2, 6), 1 / 6)
    return chances | {6 * sixes + last: 6.0 ** -(sixes + 1) for sixes in range(1, 12) for last in range(1, 6)}


FIRST_ACTIONS = {1: 9 / 20, 2: 10 / 20, 3: 1 / 20}


@pytest.mark.parametrize(("kind", "armor"), [("npc", 0), ("npc", 2), ("solo", 0)])
def test_a_nimble_duel(kind, armor):
    """She fells it with her seventh blow. A Defend spares her the Armor, and costs one of those."""
    sim = Sim("nimble", verify=False)
    fighter(sim, "Ada", "hero", 7, "10", armor=armor)
    ogre = fighter(sim, "Ogre", kind, 70, "1d6")

    @cache
    def rest(hp, blows, actions):
        if actions >= blows:
            return 1, 1
        ends = []
        for damage, chance in exploding_d6().items():
            defends = bool(armor and damage and hp - damage <= 3.5)
            left = hp - max(0, damage - armor * defends)
            ends.append((chance, rest(left, blows - actions, 3 - defends) if left > 0 else (0, 0)))
        wins, rounds = mixed(ends)
        return wins, 1 + rounds

    check(sim, [ogre], *mixed((chance, rest(7, 7, first)) for first, chance in FIRST_ACTIONS.items()))


def test_nimble_minions_attack_as_one():
    """Her first turn fells one to three of four, and her second the others."""
    sim = Sim("nimble", verify=False)
    fighter(sim, "Ada", "hero", 7, "10")
    rats = [fighter(sim, "Rat", "minion", 1, "1d6") for _ in range(4)]

    def survives(count):
        return sum(sum(faces) < 7 for faces in product([0, 2, 3, 4, 5, 6], repeat=count)) / 6**count

    wins = sum(chance * survives(4 - first) for first, chance in FIRST_ACTIONS.items())
    check(sim, rats, wins, 1 + wins)


def test_the_margin_of_a_share_is_never_nothing():
    assert margin_of_share(0.5, 200) == pytest.approx(0.0686, abs=1e-4)
    assert (
        margin_of_share(1, 200) == pytest.approx(margin_of_share(0, 200)) == pytest.approx(0.0188, abs=1e-4)
    )

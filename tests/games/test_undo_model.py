"""Undoing a card leaves its targets as if it had never been applied, and the later ones had."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablehost.kit.creatures.model import CREATURES
from tests.games.nimble.table import Table as Nimble
from tests.games.nimble.table import damage
from tests.games.shadowdark.table import Table as Shadowdark

EFFECTS = st.one_of(
    st.integers(1, 12).map(lambda amount: damage(str(amount))),
    st.integers(1, 8).map(lambda amount: {"kind": "healing", "formula": str(amount)}),
    st.integers(1, 6).map(lambda amount: {"kind": "temp_hp", "formula": str(amount)}),
    st.sampled_from(["dazed", "prone"]).map(lambda name: {"kind": "condition", "condition": name}),
)


def vitals(sim, id):
    found = sim.state.get(CREATURES, id).vitals
    return found.hp, found.temp_hp, sorted(held.id for held in found.conditions), found.marks


@pytest.mark.parametrize("kind", ["hero", "solo"])
@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.tuples(EFFECTS, st.booleans()), min_size=2, max_size=6), st.randoms(use_true_random=False))
def test_nimble_comes_out_as_if_the_undone_cards_had_never_been(kind, effects, random):
    sim = Nimble(verify=False)
    caster, corrected, spared = sim.monster(), sim.make("A", kind, 10), sim.make("B", kind, 10)
    mistakes = []
    for effect, by_mistake in effects:
        card = sim.use(caster, sim.give(caster, effect), corrected, *[spared] * (not by_mistake))
        sim.apply(card)
        mistakes += [card] * by_mistake
    random.shuffle(mistakes)

    for card in mistakes:
        sim.do(sim.gm, "card.undo", card=card)

    assert vitals(sim, corrected) == vitals(sim, spared)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.tuples(st.integers(-9, 5).filter(bool), st.booleans()), min_size=2, max_size=6))
def test_shadowdark_comes_out_as_if_the_undone_cards_had_never_been(changes):
    sim = Shadowdark()
    sim.script(*[3] * 60)
    corrected, spared = sim.pc("A"), sim.pc("B")
    cards = [(sim.hit(corrected, change), by_mistake) for change, by_mistake in changes]
    for change in (change for change, by_mistake in changes if not by_mistake):
        sim.hit(spared, change)

    for card in (card for card, by_mistake in cards if by_mistake):
        sim.do(sim.gm, "card.undo", card=card)

    assert vitals(sim, corrected) == vitals(sim, spared)


def test_undoing_an_older_hit_leaves_the_later_one_whole():
    sim = Nimble()
    hero = sim.hero(max_hp=10)
    cleave, stab = (sim.do(sim.gm, "creature.adjust", creatures=[hero], change=-7)["card"] for _ in range(2))

    sim.do(sim.gm, "card.undo", card=cleave)

    assert (sim.creature(hero)["hp"], sim.creature(hero)["wounds"]) == (3, 0)
    row = sim.card(stab)["targets"][hero]
    assert (row["before"], row["after"], row["became"]) == (10, 3, "bloodied")


def test_a_death_timer_is_not_rolled_again_for_a_blow_that_stays():
    sim = Shadowdark()
    wren = sim.pc(hp=8)
    scratch, _ = sim.hit(wren, -1), sim.hit(wren, -9, 4)
    sim.script(1)

    sim.do(sim.gm, "card.undo", card=scratch)

    assert vitals(sim, wren) == (0, 0, [], {"timer": 4})


def test_previous_turn_gives_a_hero_their_actions_back_and_the_next_round_is_whole():
    sim = Nimble()
    hero, ogre = sim.hero(), sim.monster()
    strike = sim.give(hero, damage("1"))
    sim.start(20)
    for _ in range(2):
        sim.use(hero, strike, ogre)
    sim.next()

    sim.do(sim.gm, "combat.previous")
    assert sim.creature(hero)["pips"]["left"] == 1

    sim.use(hero, strike, ogre)
    sim.next(2)
    assert sim.creature(hero)["pips"]["left"] == 3


def test_previous_turn_takes_back_the_death_that_the_next_turn_began_with():
    sim = Shadowdark()
    _, wren = sim.pc("Ash"), sim.pc()
    sim.do(sim.gm, "combat.start", faces=[20, 1])
    sim.hit(wren, -8, 1)
    sim.do(sim.gm, "combat.next", faces=[5])
    assert sim.creature(wren)["conditions"] == ["dead"]

    sim.do(sim.gm, "combat.previous")

    assert vitals(sim, wren) == (0, 0, [], {"timer": 1})
    assert "death" not in [card["kind"] for card in sim.view(sim.player)["cards"].values()]

"""Seats, take-backs, rematches, and the promise that a match ends."""

from itertools import product
from random import Random

import pytest

from tablehost.games.skirmish.bundled import SCENARIOS
from tablehost.testing import Sim
from tests.games.skirmish.field import A_SCOUT, A_STRIKER, B_SCOUT, DUEL, Field


def offer(sim, member, name):
    return next(offer for offer in sim.offers(member) if offer["name"] == name)


@pytest.mark.parametrize(("scenario", "seed"), list(product(SCENARIOS, range(2))))
def test_random_legal_play_always_ends_a_match(scenario, seed):
    sim, random = Sim("skirmish", verify=False), Random(seed)
    sim.do(sim.gm, "match.start", scenario=scenario)
    view = sim.screens[sim.gm].view
    while not view["table"]["match"]["winner"]:
        sim.take(sim.gm, random.choice([o for o in sim.offers(sim.gm) if o["name"] != "match.concede"]))
        tiles = [tuple(unit["at"]) for unit in view["units"].values()]
        assert len(set(tiles)) == len(tiles) and view["table"]["match"]["round"] <= 30
    assert [chapter["end"] for chapter in view["chapters"].values()] == [{"seq": sim.seq}]


def test_an_order_is_offered_exactly_when_it_is_legal():
    field = Field({A_STRIKER: (3, 5), B_SCOUT: (4, 5)}, {(2, 5): "#", (3, 6): "F", (3, 4): "W"})
    offered = [(o["name"], o["args"]) for o in field.offers(field.alpha)]
    for tile in product(range(-1, 9), repeat=2):
        blast = {"ability": "area_damage", "at": list(tile)}
        for name, args in (("unit.move", {"to": list(tile)}), ("unit.ability", blast)):
            args = {"unit": A_STRIKER, **args, "expect": field.match["turn"]}
            if (name, args) in offered:
                field.do(field.alpha, name, **args)
                field.do(field.alpha, "turn.undo")
            else:
                field.refused(field.alpha, name, **args)
    assert [o["name"] for o in field.offers(field.bravo)] == ["match.concede"]


def test_taking_back_restores_a_fallen_unit_and_stops_at_the_turns_start():
    field = Field({A_STRIKER: (2, 5), B_SCOUT: {"at": (4, 5), "health": 1}})
    before = field.units
    field.order("move", A_STRIKER, to=[3, 5])
    card = field.order("ability", A_STRIKER, ability="area_damage", at=[4, 5])["card"]
    assert field.refused(field.bravo, "turn.undo").code == "not_your_turn"
    undo = offer(field, field.alpha, "turn.undo")
    field.take(field.alpha, undo)
    assert field.refused(field.alpha, "turn.undo", **undo["args"]).code == "stale"
    field.do(field.alpha, "turn.undo")
    assert field.units == before
    assert field.view(field.bravo)["cards"][card]["applied"] is False
    field.order("move", A_STRIKER, to=[3, 5])
    field.end()
    assert field.refused(field.bravo, "turn.undo").code == "nothing_to_undo"


def test_a_double_tap_in_hot_seat_ends_one_turn():
    sim = Sim("skirmish", "hot_seat")
    assert sim.view(sim.gm)["table"]["match"]["seats"] == {"alpha": sim.gm, "bravo": sim.gm}
    end = offer(sim, sim.gm, "turn.end")
    sim.take(sim.gm, end)
    assert sim.refused(sim.gm, "turn.end", **end["args"]).code == "stale"


def test_conceding_works_out_of_turn_and_a_rematch_starts_afresh():
    field = Field()
    start = field.units
    field.order("move", A_SCOUT, to=[2, 2])
    assert field.refused(field.bravo, "match.concede", team="alpha").code == "not_allowed"
    field.do(field.bravo, "match.concede")
    assert field.match["winner"] == "alpha"
    field.do(field.gm, "scenario.delete", scenario=field.scenario)
    field.do(field.bravo, "match.rematch", swap=True)
    assert field.match["seats"] == {"alpha": field.bravo, "bravo": field.alpha}
    assert field.units[A_SCOUT]["at"] == start[A_SCOUT]["at"]


def test_only_its_holder_or_a_gm_hands_over_a_seat_and_a_leaver_frees_it():
    field = Field()
    guest, watcher = field.join(), field.join("spectator")
    assert field.refused(guest, "match.seat", team="alpha", member=guest).code == "not_allowed"
    assert field.refused(field.alpha, "match.seat", team="alpha", member=watcher).code == "not_found"
    field.do(field.alpha, "match.seat", team="alpha", member=guest)
    assert field.offers(field.alpha) == []
    field.do(guest, "turn.end")
    field.do(field.gm, "member.remove", member=field.bravo)
    field.do(field.alpha, "match.seat", team="bravo", member=field.alpha)
    assert field.match["seats"] == {"alpha": guest, "bravo": field.alpha}


def test_the_computers_seat_is_its_opponents_to_give():
    field = Field()
    field.do(field.bravo, "match.seat", team="bravo", member="computer")
    assert field.refused(field.bravo, "match.seat", team="bravo", member=field.bravo).code == "not_allowed"
    field.do(field.alpha, "match.seat", team="alpha", member="computer")
    field.do(field.alpha, "match.seat", team="alpha", member=field.alpha)
    field.do(field.alpha, "match.seat", team="bravo", member=field.bravo)
    assert field.match["seats"] == {"alpha": field.alpha, "bravo": field.bravo}


def test_a_player_cannot_end_someone_elses_match_but_may_replace_an_untouched_demo():
    field = Field()
    assert field.refused(field.bravo, "match.start", scenario="crossroads").code == "match_running"
    demo = Sim("skirmish", "demo")
    player = demo.join()
    demo.do(player, "match.start", scenario="island-shrine")
    assert demo.view(player)["table"]["match"]["seats"] == {"alpha": player, "bravo": player}


def test_editing_a_scenario_leaves_its_match_alone():
    field = Field()
    field.do(field.gm, "scenario.save", scenario=field.scenario, content={**DUEL, "terrain": ["#" * 8] * 8})
    field.order("move", A_SCOUT, to=[2, 2])
    assert field.view(field.gm)["table"]["battlefield"]["terrain"] == DUEL["terrain"]

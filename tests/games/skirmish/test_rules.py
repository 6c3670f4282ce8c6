"""Moving, fighting and winning."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablehost.games.skirmish.grid import around, in_sight
from tests.games.skirmish.field import (
    A_DEFENDER,
    A_SCOUT,
    A_STRIKER,
    A_SUPPORT,
    B_DEFENDER,
    B_SCOUT,
    B_STRIKER,
    B_SUPPORT,
    DUEL,
    Field,
    ground,
)

HOLD = {"goal": "hold_objective", "objective": [4, 6]}


def test_units_start_nearest_the_enemy_and_may_rearrange_until_their_first_action():
    field = Field(zones={**DUEL["zones"], "alpha": list(product(range(2), range(4)))})
    assert {unit["at"][0] for unit in field.units.values()} == {1, 7}
    before = field.units
    field.order("deploy", A_SCOUT, to=before[A_STRIKER]["at"])
    assert field.units[A_STRIKER]["at"] == before[A_SCOUT]["at"]
    assert field.denied("deploy", A_SCOUT, to=[2, 0]) == "outside_zone"
    field.order("move", A_SCOUT, to=[3, 0])
    assert field.denied("deploy", A_STRIKER, to=[0, 0]) == "deployed"
    field.end()
    field.order("deploy", B_SCOUT, to=before[B_STRIKER]["at"])
    field.end()
    assert field.denied("deploy", A_STRIKER, to=[0, 0]) == "deployed"


@pytest.mark.parametrize("letter", "FR")
def test_slow_ground_costs_two_but_one_step_is_always_allowed(letter):
    field = Field(
        {A_STRIKER: (2, 7), A_DEFENDER: {"at": (3, 6), "speed": 1}}, {(3, 7): letter, (3, 5): letter}
    )
    assert field.denied("move", A_STRIKER, to=[5, 7]) == "too_far"
    field.order("move", A_STRIKER, to=[4, 7])
    field.order("move", A_DEFENDER, to=[3, 5])
    assert field.units[A_DEFENDER]["at"] == [3, 5]


def test_units_pass_friends_but_never_enemies():
    field = Field({A_DEFENDER: (3, 5), A_SCOUT: (4, 5), B_SCOUT: (2, 5)})
    assert field.denied("move", A_DEFENDER, to=[1, 5]) == "too_far"
    assert field.denied("move", A_DEFENDER, to=[4, 5]) == "occupied"
    card = field.order("move", A_DEFENDER, to=[5, 5])["card"]
    assert field.view(field.bravo)["cards"][card]["path"] == [[3, 5], [4, 5], [5, 5]]


def test_every_illegal_order_is_refused_with_its_reason():
    field = Field({A_SCOUT: (3, 5), B_SCOUT: (5, 5)}, {(3, 6): "W", (3, 4): "#"})
    assert (
        field.denied("move", A_SCOUT, to=[3, 6]) == field.denied("move", A_SCOUT, to=[3, 4]) == "impassable"
    )
    assert field.denied("move", A_SCOUT, to=[-1, 5]) == "off_grid"
    assert field.denied("move", B_SCOUT, to=[6, 5]) == "not_your_turn"
    assert field.denied("attack", A_SCOUT, target=A_STRIKER) == "bad_target"
    assert field.denied("attack", A_SCOUT, target="nobody") == "not_found"
    assert field.denied("ability", A_SCOUT, ability="heal", at=[3, 5]) == "no_ability"
    assert field.refused(field.bravo, "unit.move", unit=A_SCOUT, to=[2, 5]).code == "not_allowed"
    assert field.refused(field.bravo, "turn.end").message == "It is Alpha's turn."
    field.order("attack", A_SCOUT, target=B_SCOUT)
    field.order("move", A_SCOUT, to=[4, 5])
    assert field.denied("attack", A_SCOUT, target=B_SCOUT) == "already_acted"
    assert field.denied("move", A_SCOUT, to=[3, 5]) == "already_moved"


@pytest.mark.parametrize(("unit", "reach"), [(A_DEFENDER, 1), (A_STRIKER, 1), (A_SUPPORT, 2), (A_SCOUT, 3)])
def test_each_archetype_has_its_range(unit, reach):
    field = Field({unit: (1, 6), B_SCOUT: (1 + reach, 6), B_STRIKER: (1 + reach, 7)})
    assert field.denied("attack", unit, target=B_STRIKER) == "out_of_range"
    assert field.order("attack", unit, target=B_SCOUT)["card"]


def test_walls_block_shots_and_abilities_and_water_does_not():
    units = {A_SCOUT: (2, 6), A_STRIKER: (1, 6), B_SCOUT: (4, 6), B_STRIKER: (2, 4)}
    field = Field(units, {(3, 6): "#", (2, 5): "W"})
    assert field.denied("attack", A_SCOUT, target=B_SCOUT) == "no_line_of_sight"
    assert field.denied("ability", A_STRIKER, ability="area_damage", at=[4, 6]) == "no_line_of_sight"
    field.order("attack", A_SCOUT, target=B_STRIKER)
    assert field.units[B_STRIKER]["health"] == 6


@given(st.sets(st.tuples(st.integers(1, 6), st.integers(1, 6))))
def test_line_of_sight_is_the_same_in_both_directions(walls):
    rows = tuple(ground(dict.fromkeys(walls - {(3, 3)}, "#")))
    for tile in set(around(rows, (3, 3), 3)) - walls:
        assert in_sight(rows, (3, 3), tile) == in_sight(rows, tile, (3, 3))


def test_a_corner_blocks_only_between_two_walls():
    assert in_sight(tuple(ground({(1, 0): "#"})), (0, 0), (1, 1))
    assert not in_sight(tuple(ground({(1, 0): "#", (0, 1): "#"})), (0, 0), (1, 1))


@pytest.mark.parametrize(
    ("attacker", "target", "letter", "damage"),
    [(A_STRIKER, B_SUPPORT, ".", 3), (A_STRIKER, B_SUPPORT, "F", 2), (A_SUPPORT, B_DEFENDER, ".", 1)],
)
def test_damage_is_attack_minus_defense_and_is_shown_before_the_click(attacker, target, letter, damage):
    field = Field({attacker: (3, 5), target: (4, 5)}, {(4, 5): letter})
    (offer,) = (offer for offer in field.offers(field.alpha) if offer["name"] == "unit.attack")
    assert offer["effects"] == {target: -damage}
    field.take(field.alpha, offer)
    assert field.units[target]["max_health"] - field.units[target]["health"] == damage


@pytest.mark.parametrize(("health", "healed"), [(1, 4), (7, 8)])
def test_heal_restores_three_up_to_the_maximum_and_rests_a_turn(health, healed):
    field = Field({A_SUPPORT: (3, 5), A_STRIKER: {"at": (5, 5), "health": health}, B_SCOUT: (4, 5)})
    assert field.denied("ability", A_SUPPORT, ability="heal", at=[4, 5]) == "bad_target"
    field.order("ability", A_SUPPORT, ability="heal", at=[5, 5])
    assert field.units[A_STRIKER]["health"] == healed
    field.end(2)
    assert field.denied("ability", A_SUPPORT, ability="heal", at=[3, 5]) == "cooldown"
    field.order("ability", A_SUPPORT, ability="buff", at=[3, 5])
    field.end(2)
    field.order("ability", A_SUPPORT, ability="heal", at=[3, 5])


def test_a_buff_does_not_stack_and_lasts_until_its_teams_next_turn():
    field = Field({A_SUPPORT: (2, 5), A_DEFENDER: (3, 6), A_STRIKER: (3, 5), B_STRIKER: (4, 5)})
    for unit in (A_SUPPORT, A_DEFENDER):
        field.order("ability", unit, ability="buff", at=[3, 5])
    field.order("attack", A_STRIKER, target=B_STRIKER)
    field.end()
    field.order("attack", B_STRIKER, target=A_STRIKER)
    assert (field.units[B_STRIKER]["health"], field.units[A_STRIKER]["health"]) == (8 - 5, 8 - 3)
    field.end()
    assert field.units[A_STRIKER]["attack_now"] == 5


def test_area_damage_ignores_defense_and_catches_friends():
    field = Field({A_STRIKER: (1, 5), A_SCOUT: (3, 5), B_DEFENDER: (4, 5), B_SCOUT: (5, 6)})
    field.order("ability", A_STRIKER, ability="area_damage", at=[4, 5])
    assert [field.units[id]["health"] for id in (A_SCOUT, B_DEFENDER, B_SCOUT)] == [3, 10, 5]


def last_two(health):
    gone = dict.fromkeys((A_DEFENDER, A_SUPPORT, A_SCOUT, B_DEFENDER, B_SUPPORT, B_STRIKER))
    return Field({**gone, A_STRIKER: {"at": (3, 5), "health": health}, B_SCOUT: {"at": (4, 5), "health": 2}})


@pytest.mark.parametrize(("health", "winner"), [(3, "alpha"), (2, "draw")])
def test_a_team_without_units_loses_and_both_falling_is_a_draw(health, winner):
    field = last_two(health)
    field.order("ability", A_STRIKER, ability="area_damage", at=[4, 5])
    assert (field.match["winner"], B_SCOUT in field.units) == (winner, False)
    assert field.refused(field.alpha, "turn.end").code == "match_over"


def test_the_objective_scores_when_a_turn_begins_and_only_in_a_row():
    field = Field({A_SCOUT: (3, 6)}, **HOLD)
    field.order("move", A_SCOUT, to=[4, 6])
    field.end()
    assert field.match["scores"]["alpha"] == 0
    field.end()
    assert field.match["scores"]["alpha"] == 1
    field.order("move", A_SCOUT, to=[3, 6])
    field.end(2)
    field.order("move", A_SCOUT, to=[4, 6])
    field.end(3)
    assert (field.match["scores"]["alpha"], field.match["winner"]) == (1, None)
    field.end()
    assert field.match["winner"] == "alpha"


@pytest.mark.parametrize(("alpha_lost", "winner"), [(2, "alpha"), (4, "bravo"), (0, "draw")])
def test_after_round_thirty_the_larger_share_of_health_wins(alpha_lost, winner):
    """Alpha starts with 32 health. Bravo starts with 20 and loses 2, a tenth, unless Alpha is whole too."""
    hurt = {A_DEFENDER: {"health": 12 - alpha_lost}, "bravo-1": {"health": 6}} if alpha_lost else {}
    field = Field(hurt, units=DUEL["units"][:4] + DUEL["units"][5:])
    field.end(59)
    assert (field.match["round"], field.match["winner"]) == (30, None)
    field.end()
    assert field.match["winner"] == winner

"""What the classes do in a rehearsal."""

import pytest

from tests.games.nimble.classes import hero_of

FOES = {"entries": [{"entry": "starter-cave-bear", "count": 2}], "seed": 1}


@pytest.mark.parametrize(
    ("id", "ability"),
    [
        ("hunter", "Hunter's Mark"),
        ("oathsworn", "Zealot"),
        ("the-cheat", "Sneak Attack"),
        ("berserker", "Rage"),
        ("commander", "Coordinated Strike!"),
    ],
)
def test_a_class_uses_its_signature_ability_and_a_run_can_be_read_again(t, id, ability):
    hero = hero_of(t, id, 5)
    idle = t.query(t.gm, "fight.rehearse", creatures=[hero, t.monster(max_hp=1)], runs=1, seed=1)
    found = t.query(t.gm, "fight.rehearse", creatures=[hero], runs=8, **FOES)
    runs = [t.query(t.gm, "fight.rehearse", creatures=[hero], run=run, **FOES) for run in range(1, 9)]

    assert ability in idle["unused"][0]["abilities"]
    assert not any(ability in one["abilities"] for one in found["unused"])
    assert sum(run["rounds"] for run in runs) / 8 == found["rounds"]


def test_a_hunter_ticks_one_bonus_of_the_mark(t):
    cards = t.query(t.gm, "fight.rehearse", creatures=[hero_of(t, "hunter", 5)], run=1, **FOES)["cards"]

    assert "Mark for damage" in str(cards) and "Mark for advantage" not in str(cards)


def test_a_healer_who_chooses_the_amount_heals_what_is_lacking(t):
    hero = hero_of(t, "oathsworn", 5)
    t.edit(hero, hp=1)

    cards = t.query(t.gm, "fight.rehearse", creatures=[hero, t.monster(max_hp=1)], run=1, seed=1)["cards"]

    assert next(card["total"] for card in cards if card["title"] == "Lay on Hands") == 25

"""What the classes do in a rehearsal."""

import pytest

from tests.games.nimble.classes import hero_of

FOES = {"entries": [{"entry": "starter-cave-bear", "count": 2}], "seed": 1}


@pytest.mark.parametrize(
    ("id", "ability"),
    [("the-cheat", "Sneak Attack"), ("berserker", "Rage"), ("commander", "Coordinated Strike!")],
)
def test_a_class_uses_its_signature_ability_and_a_run_can_be_read_again(t, id, ability):
    hero = hero_of(t, id, 5)
    idle = t.query(t.gm, "fight.rehearse", creatures=[hero, t.monster(max_hp=1)], runs=1, seed=1)
    found = t.query(t.gm, "fight.rehearse", creatures=[hero], runs=8, **FOES)
    runs = [t.query(t.gm, "fight.rehearse", creatures=[hero], run=run, **FOES) for run in range(1, 9)]

    assert ability in str(idle["unused"]) and f"'{ability}'" not in str(found["unused"])
    assert sum(run["rounds"] for run in runs) / 8 == found["rounds"]

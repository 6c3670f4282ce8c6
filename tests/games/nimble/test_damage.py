import pytest

from tests.games.nimble.table import damage


@pytest.mark.parametrize(
    ("armor", "fields", "formula", "effect", "amount"),
    [
        ("none", {}, "2d6+4", {}, 11),
        ("medium", {}, "2d6+4", {}, 7),
        ("heavy", {}, "2d6+4", {}, 4),
        ("medium", {}, "2d6-2", {}, 5),
        ("heavy", {}, "2d6+4", {"ignore_armor": True}, 11),
        ("none", {"resistances": ["Fire"]}, "2d6+4", {}, 6),
        ("heavy", {"resistances": ["fire"]}, "2d6+4", {}, 2),
        ("none", {"resistances": ["cold"]}, "2d6+4", {}, 11),
        ("none", {"immunities": ["fire"]}, "2d6+4", {}, 0),
        ("none", {"vulnerabilities": ["fire"]}, "2d6+4", {}, 22),
        ("heavy", {"vulnerabilities": ["fire"]}, "2d6+4", {}, 11),
    ],
)
def test_armor_then_resistances(t, armor, fields, formula, effect, amount):
    ogre = t.monster(armor=armor)
    t.edit(ogre, **fields)
    row = t.apply(t.strike(ogre, formula, [3, 4], damage_type="fire", **effect))[ogre]

    assert (row["amount"], row["before"], row["after"]) == (amount, 50, 50 - amount)


def test_the_card_shows_the_sum_to_the_gm_alone(t):
    ogre = t.monster(armor="medium")
    t.edit(ogre, immunities=["fire"])
    card = t.strike(ogre, "2d6+4", [3, 4], damage_type="fire")

    assert t.apply(card)[ogre]["why"] == "11 → 0: medium armor, immune to fire"
    assert t.card(card, t.player)["targets"] == {ogre: {"name": "Ogre"}}


def test_a_crit_skips_armor(t):
    ogre = t.monster(armor="heavy")
    card = t.strike(ogre, "1d6+4", [6])
    t.do(t.gm, "card.roll_again", card=card, faces=[2])

    assert t.apply(card)[ogre]["amount"] == 12


def test_any_damage_kills_a_minion(t):
    rat = t.monster(kind="minion", max_hp=30)
    assert (t.creature(rat)["hp"], t.creature(rat)["max_hp"]) == (1, 1)
    assert t.apply(t.strike(rat, "1"))[rat]["became"] == "dead"


def test_a_boss_fights_on_in_its_last_stand(t):
    (boss,) = t.do(t.gm, "creature.spawn", entry="starter-old-mother-silt")["creatures"]
    stages = [t.feature(boss, name) for name in ("The Bank Gives Way", "Undertow")]
    seen = []
    for amount in (55, 500, 29, 1):
        t.do(t.gm, "creature.adjust", creatures=[boss], change=-amount)
        seen.append((t.creature(boss)["conditions"], [t.seen("features", id)["lit"] for id in stages]))

    lit = [True, True]
    assert seen == [([], [True, False]), (["last-stand"], lit), (["last-stand"], lit), (["dead"], lit)]


def test_a_hero_takes_wounds_while_dying_and_undo_takes_them_back(t):
    hero = t.hero(max_hp=5)
    t.apply(t.strike(hero, "9"))
    assert (t.creature(hero)["wounds"], t.creature(hero)["conditions"]) == (1, ["dying"])
    t.apply(t.strike(hero, "1"))
    crit = t.strike(hero, "1d4", [4])
    t.do(t.gm, "card.roll_again", card=crit, faces=[1])
    t.apply(crit)
    assert (t.creature(hero)["wounds"], t.creature(hero)["conditions"]) == (6, ["dead"])

    t.do(t.gm, "card.undo", card=crit)
    t.do(t.gm, "creature.adjust", creatures=[hero], change=99)
    assert [t.creature(hero)[field] for field in ("wounds", "conditions", "hp")] == [3, [], 5]


def test_temporary_hp_go_first_and_do_not_stack(t):
    hero = t.hero()
    for amount in ("6", "4"):
        card = t.use(hero, t.give(hero, {"kind": "temp_hp", "formula": amount}), by=t.player)
        t.do(t.player, "card.apply", card=card)
    t.apply(t.strike(hero, "8"))

    assert (t.creature(hero)["temp_hp"], t.creature(hero)["hp"]) == (0, 18)


SAVE = {"kind": "save", "stat": "dexterity", "formula": "12"}
PRONE = {"kind": "condition", "condition": "prone", "branch": "failed", "rounds": 2}


def test_meeting_the_dc_halves_the_damage_and_spares_the_condition(t):
    ogre, quick, slow = t.monster(), t.hero("Quick"), t.hero("Slow")
    action = t.give(ogre, SAVE, damage("2d6", half_on_pass=True), PRONE, activation={"area": "cone"})
    card = t.use(ogre, action, quick, slow, faces=[3, 4])
    assert t.card(card)["save"]["failed"] == ["7 damage", "Prone for 2 rounds"]
    assert "Roll Save" in t.labels(card, t.player)
    assert "Roll Save" not in t.labels(card, t.gm)

    t.do(t.player, "card.save", card=card, creatures=[quick, slow], faces=[12, 11])
    assert t.refused(t.player, "card.save", card=card, creatures=[slow]).code == "already_answered"
    t.apply(card)
    assert [(t.creature(id)["hp"], t.creature(id)["conditions"]) for id in (quick, slow)] == [
        (16, []),
        (13, ["hampered", "prone"]),
    ]
    t.do(t.gm, "card.undo", card=card)
    assert t.creature(slow)["conditions"] == []


def test_apply_rolls_a_missing_save_and_players_learn_only_how_it_went(t):
    hero, ogre = t.starter("arcanist"), t.monster()
    card = t.use(hero, t.feature(hero, "Glaze"), ogre)
    t.do(t.gm, "card.apply", card=card, faces=[12])

    assert t.card(card)["save"]["dc"] == 12
    assert t.card(card, t.player)["targets"][ogre] == {"name": "Ogre", "save": {"passed": True}}


def test_a_crit_takes_the_hit_branch_too(t):
    hero, ogre = t.hero(), t.monster()
    riders = [
        {"kind": "condition", "condition": name, "on": on}
        for name, on in (("poisoned", "hit"), ("blinded", "crit"))
    ]
    action = t.give(ogre, damage("1d4x"), *riders)
    t.apply(t.use(ogre, action, hero, faces=[2]))
    assert t.creature(hero)["conditions"] == ["poisoned"]
    t.apply(t.use(ogre, action, hero, faces=[4, 1]))
    assert t.creature(hero)["conditions"] == ["poisoned", "blinded"]


def test_a_draining_attack_heals_its_user(t):
    hero, ogre = t.hero(), t.monster()
    t.edit(hero, hp=5)
    t.apply(t.use(hero, t.give(hero, damage("6"), {"kind": "healing", "formula": "3"}), ogre))

    assert (t.creature(hero)["hp"], t.creature(ogre)["hp"]) == (8, 44)

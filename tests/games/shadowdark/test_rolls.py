"""Attacks, spells, checks and luck."""

import pytest

SPELLS = {"spell_bonus": 3, "spells": [{"name": "Dart", "dc": 12, "damage": "1d4+1"}]}


@pytest.mark.parametrize(
    ("armor", "faces", "outcome", "check", "total", "formula"),
    [
        (13, (10, 4), "hit", 13, 5, "1d6+1"),
        (13, (9,), "miss", 12, 0, None),
        (30, (20, 4, 5), "crit", 23, 10, "2d6+1"),
        (1, (1,), "fumble", 4, 0, None),
    ],
)
def test_an_attack_meets_the_ac_and_a_crit_doubles_only_the_dice(
    t, armor, faces, outcome, check, total, formula
):
    card = t.use(t.foe(), [t.pc(armor=armor)], *faces)

    assert (card["outcome"], card["check"], card["total"], card.get("formula")) == (
        outcome,
        check,
        total,
        formula,
    )
    assert len(card["dice"]) == len(faces)
    assert bool(card["offers"]) == bool(total)


@pytest.mark.parametrize(("advantage", "check"), [(1, 18), (3, 18), (-1, 7), (-2, 7)])
def test_advantage_keeps_one_of_two_dice_and_never_stacks(t, advantage, check):
    card = t.use(t.foe(), [t.pc(armor=5)], 4, 15, 6, advantage=advantage)

    assert (card["check"], card["total"]) == (check, 7)


def test_damage_is_never_below_zero(t):
    weakling = t.foe(attacks=[{"name": "nip", "damage": "1d4-3"}])

    assert t.use(weakling, [t.pc()], 19, 1)["total"] == 0


def test_without_a_target_the_verdict_stays_open(t):
    card = t.use(t.foe(), [], 3, 6)

    assert (card.get("outcome"), card["check"], card["total"]) == (None, 6, 7)


def test_an_attack_is_judged_again_when_its_target_changes(t):
    soft, hard, lurker = t.foe(armor=12), t.foe(armor=18), t.foe(armor=5, hidden=True)
    id = t.use(t.pc(), [], 15, 4)["id"]

    def retarget(**change):
        t.do(t.gm, "card.targets", card=id, **change)
        return t.card(id, t.player).get("outcome"), t.card(id)["total"]

    assert retarget(add=[lurker]) == (None, 4)
    assert retarget(add=[soft], remove=[lurker]) == ("hit", 4)
    assert retarget(add=[hard], remove=[soft]) == ("miss", 0)
    assert retarget(add=[soft], faces=[7]) == (None, 7)


def test_two_attacks_each_have_their_own_target_and_result(t):
    first, second = t.pc(armor=10), t.pc("Ash", armor=18)
    used = t.do(
        t.gm,
        "action.use",
        creature=t.foe(),
        action="a0",
        targets=[first, second],
        all=True,
        faces=[10, 2, 10],
    )

    assert [(list(card["targets"]), card["outcome"]) for card in map(t.card, used["cards"])] == [
        ([first], "hit"),
        ([second], "miss"),
    ]


def test_apply_and_undo_move_hit_points_and_players_get_no_enemy_numbers(t):
    foe = t.foe(hp=77, armor=17)
    card = t.do(t.player, "action.use", creature=t.pc(), action="a0", targets=[foe], faces=[16, 5])["card"]
    t.do(t.gm, "card.apply", card=card)

    assert (
        t.card(card)["targets"][foe] | {"before": 77, "after": 72, "armor": 17}
        == t.card(card)["targets"][foe]
    )
    assert t.card(card, t.player)["targets"] == {foe: {"name": "Brute"}}
    assert not t.creature(foe, t.player).keys() & {"hp", "max_hp", "armor", "actions", "stats"}
    t.do(t.gm, "card.undo", card=card)
    assert t.creature(foe)["hp"] == 77


@pytest.mark.parametrize(("face", "outcome", "mishap"), [(8, "failure", None), (1, "fumble", True)])
def test_a_failed_spell_is_lost_until_a_rest(t, face, outcome, mishap):
    pc = t.pc(**SPELLS)
    t.hit(pc, -3)
    card = t.use(pc, [], face, action="s0")

    assert (card["outcome"], card.get("mishap")) == (outcome, mishap)
    assert t.refused(t.player, "action.use", creature=pc, action="s0").code == "spell_lost"
    t.do(t.player, "rest.take", creature=pc)
    assert (t.creature(pc)["hp"], t.use(pc, [], 9, 2, action="s0")["total"]) == (8, 3)


def test_a_spells_natural_twenty_doubles_its_dice(t):
    assert t.use(t.pc(**SPELLS), [], 20, 2, 3, action="s0")["total"] == 6


@pytest.mark.parametrize(("score", "modifier"), [(1, -4), (3, -4), (9, -1), (11, 0), (17, 3), (24, 4)])
def test_a_check_adds_the_scores_modifier_and_succeeds_on_the_dc(t, score, modifier):
    rolled = t.do(t.player, "check.roll", creature=t.pc(scores={"wis": score}), stat="wis", dc=10, faces=[10])
    card = t.card(rolled["card"])

    assert (card["check"], card["outcome"]) == (10 + modifier, "success" if modifier >= 0 else "failure")


def test_luck_rerolls_only_the_newest_roll_and_brings_a_spell_back(t):
    pc = t.pc(**SPELLS)
    t.do(t.gm, "creature.edit", creature=pc, set={"luck": 1})
    older, card = t.use(pc, [t.foe()], 2), t.use(pc, [], 2, action="s0")

    assert t.refused(t.player, "luck.spend", card=older["id"]).code == "no_luck"
    (offer,) = t.card(card["id"], t.player)["offers"]
    t.take(t.player, offer, faces=[15, 4])
    assert (t.card(card["id"])["outcome"], t.card(card["id"])["total"]) == ("success", 5)
    assert (t.creature(pc)["luck"], t.creature(pc)["actions"][1]["lost"]) == (0, False)


def test_a_pc_holds_one_luck_token_and_may_give_it_away(t):
    wren, ash = t.pc(), t.pc("Ash")
    assert t.refused(t.player, "creature.edit", creature=wren, set={"luck": 1}).code == "not_allowed"
    t.do(t.gm, "creature.edit", creature=wren, set={"luck": 1})
    t.do(t.player, "luck.give", creature=wren, to=ash)
    t.do(t.gm, "creature.edit", creature=wren, set={"luck": 1})

    assert "one token at most" in t.refused(t.player, "luck.give", creature=wren, to=ash).message


def test_a_formula_that_cannot_be_rolled_is_refused_when_it_is_saved(t):
    refusal = t.refused(t.gm, "creature.create", name="Odd", actions=[{"name": "Poke", "formula": "2d"}])

    assert refusal.message.startswith("Poke: Cannot use “2d”")


def test_an_attack_meant_for_the_living_is_refused_on_the_dead_but_a_harmless_spell_is_not(t):
    wren, foe = t.pc(spells=[{"name": "Ask the Bones"}]), t.foe()
    t.hit(foe, -99)
    attack = {"creature": wren, "action": "a0", "targets": [foe], "living": True}

    assert t.refused(t.player, "action.use", **attack).message == "Brute is dead."
    assert t.use(wren, [foe], 15, 3)["outcome"] == "hit"
    assert t.use(wren, [foe], 15, action="s0", living=True)["outcome"] == "success"

"""Homebrew from the blocks for play: limits, offers, changes to rolls and gains."""

import pytest

from tablehost.games.nimble.rules.supplement import notation as n
from tests.games.nimble.table import damage


def knack(t, hero, *rules, name="Knack"):
    return t.give(hero, name=name, activation={"actions": 0}, rules=list(rules))


def test_an_offer_is_taken_once_and_only_by_its_player(t):
    hero, other = t.hero(), t.join("player", "Other")
    knack(t, hero, n.offer("onHit"), n.card("add", 5))
    card = t.play(hero, "Unarmed Strike", faces=[2])
    (offer,) = (one for one in t.card(card, t.player)["offers"] if one["label"] == "Knack")
    assert t.refused(other, offer["name"], **offer["args"]).code == "not_allowed"
    t.take(t.player, offer)
    assert t.refused(t.player, offer["name"], **offer["args"]).code == "not_allowed"
    assert t.card(card)["total"] == 7


def test_an_offer_follows_the_cards_dice_and_lapses_with_the_turn(t):
    hero, _ = t.hero(), t.monster()
    knack(t, hero, n.offer("onMiss"), n.card("reroll"))
    t.start(20)
    card = t.play(hero, "Unarmed Strike", faces=[2])
    assert t.labels(card, t.player) == []
    t.do(t.player, "card.edit_dice", card=card, op="minimize")
    assert t.labels(card, t.player) == ["Knack"]
    t.next()
    assert t.labels(card, t.player) == []


def test_a_miss_that_is_edited_into_a_hit_says_that_its_gain_stays(t):
    hero = t.hero()
    knack(t, hero, n.gives("charged", to="self", on="onMiss"), name="Static")
    knack(t, hero, n.gain("tempHp", 2, on="onAttack"), name="Brace")
    card = t.play(hero, "Unarmed Strike", faces=[1])
    t.do(t.player, "card.edit_dice", card=card, op="reroll", faces=[1])
    assert len(t.card(card)["edits"]) == 1

    t.do(t.player, "card.edit_dice", card=card, op="reroll", faces=[2])
    assert t.card(card, t.player)["edits"][2:] == [
        "Static: what the earlier roll gave stays. Change it on the sheet."
    ]
    assert t.creature(hero)["conditions"] == ["charged"]
    for face in (1, 2):
        t.do(t.player, "card.edit_dice", card=card, op="reroll", faces=[face])
    assert sum("stays" in line for line in t.card(card)["edits"]) == 1


def test_a_hit_is_judged_when_it_is_rolled_and_not_again_on_apply_or_undo(t):
    hero, ogre = t.hero(), t.monster(max_hp=10)
    knack(t, hero, n.offer("onHit", "target:bloodied", "self"), name="Press")
    knack(t, hero, n.gain("tempHp", 5, on="onHit", only="target:bloodied"))
    first, second = (t.use(hero, t.give(hero, damage(amount)), ogre) for amount in ("6", "1"))
    t.apply(first)
    t.apply(second)
    assert t.labels(first, t.player) == []
    t.do(t.gm, "card.undo", card=second)
    assert (t.labels(second, t.player), t.creature(hero)["temp_hp"]) == ([], 0)
    third = t.use(hero, t.feature(hero, "Strike"), ogre)
    assert (t.labels(third, t.player), t.creature(hero)["temp_hp"]) == (["Press"], 5)


def test_an_apply_that_rolls_the_saves_adds_their_offers_and_judges_nothing_else_again(t):
    hero, ogre = t.hero(), t.monster(max_hp=10)
    knack(t, hero, n.offer("onHit", "target:bloodied", "self"), name="Press")
    knack(t, hero, n.offer("onTargetFails", aim="self"), name="Gloat")
    card = t.use(hero, t.give(hero, damage("6"), {"kind": "save", "formula": "99"}), ogre)
    assert {"Press", "Gloat"}.isdisjoint(t.labels(card, t.player))
    t.apply(card)
    assert t.labels(card, t.player) == ["Gloat"]


def test_a_kills_offer_comes_with_apply_and_goes_with_undo(t):
    hero, rat = t.hero(), t.monster(max_hp=1)
    knack(t, hero, n.offer("onKill", aim="self"))
    card = t.use(hero, t.give(hero, damage("6")), rat)
    assert t.labels(card, t.player) == []
    t.apply(card)
    assert t.labels(card, t.player) == ["Knack"]
    t.do(t.gm, "card.undo", card=card)
    assert t.labels(card, t.player) == []


def test_once_a_turn_comes_back_with_anyones_turn(t):
    hero = t.hero()
    t.monster(), t.monster("Troll")
    knack(t, hero, n.once("turn"), n.offer("onAttacked"), n.card("halve"))
    t.start(20)
    t.next()
    card = t.strike(hero, "9")
    t.accept(card, "Knack")
    assert (t.apply(card)[hero]["amount"], "Knack" in t.labels(t.strike(hero, "9"), t.player)) == (5, False)
    t.next()
    assert "Knack" in t.labels(t.strike(hero, "9"), t.player)


def test_a_fallen_ally_can_be_raised_until_the_blow_is_undone(t):
    hero, ally = t.hero(), t.hero("Pip")
    knack(t, hero, n.offer("onAllyDying", aim="ally"), n.gain("setHp", 3, to="targets"))
    blow = t.strike(ally, "99")
    t.apply(blow)
    first = t.latest()
    t.do(t.gm, "card.undo", card=blow)
    assert t.labels(first, t.player) == []
    t.apply(blow)
    t.accept(t.latest(), "Knack")
    assert t.creature(ally)["hp"] == 3


def test_a_failed_save_can_be_rerolled_by_an_ally(t):
    hero, ally, ogre = t.hero(), t.hero("Pip"), t.monster()
    knack(t, hero, n.offer("onAllyFailedSave", aim="ally"), n.card("rerollDie"))
    card = t.use(ogre, t.give(ogre, damage("8", half_on_pass=True), {"kind": "save"}), ally)
    t.do(t.player, "card.save", card=card, creatures=[ally], faces=[2])
    t.accept(card, "Knack", faces=[15])
    assert t.apply(card)[ally]["amount"] == 4


def test_a_secret_attack_sets_off_nothing_that_players_see(t):
    hero, lurker = t.hero(), t.monster(hidden=True)
    knack(t, hero, n.gain("tempHp", 5, on="onAttacked"))
    t.use(lurker, t.give(lurker, damage("1")), hero)
    assert t.creature(hero)["temp_hp"] == 0
    t.strike(hero, "1")
    assert t.creature(hero)["temp_hp"] == 5


def test_a_preview_gives_no_monsters_armor_away(t):
    hero, bare, plated = t.hero(), t.monster(), t.monster(armor="heavy")
    knack(t, hero, n.always("add", 5, "foe:unarmored"))
    assert t.preview(hero, "Unarmed Strike", bare) == t.preview(hero, "Unarmed Strike", plated)
    totals = [t.card(t.play(hero, "Unarmed Strike", foe, faces=[2]))["total"] for foe in (bare, plated)]
    assert totals == [7, 2]


def test_a_conditions_boost_goes_with_the_condition(t):
    hero = t.hero()
    knack(t, hero, n.gives("Keen", boost="damage", by=3, to="self"))
    t.play(hero, "Knack")
    assert t.creature(hero)["badges"][0]["text"] == "+3 damage."
    assert t.card(t.play(hero, "Unarmed Strike", faces=[2]))["total"] == 5
    t.do(t.gm, "condition.remove", creatures=[hero], condition="keen")
    t.do(t.gm, "condition.add", creatures=[hero], condition="Keen")
    assert t.card(t.play(hero, "Unarmed Strike", faces=[2]))["total"] == 2


def test_names_count_in_any_case(t):
    hero = t.hero()
    own = knack(
        t, hero, n.bonus("skillBonus", 2, skills=["Stealth"]), n.bonus("damageBonus", 3, damageType="Cold")
    )
    assert next(skill["bonus"] for skill in t.sheet(hero)["skills"] if skill["id"] == "stealth") == 2
    assert t.card(t.use(hero, t.give(hero, damage("1", damage_type="cold"))))["total"] == 4
    assert t.seen("features", own)["rules"][0]["printed"] == "+2 Stealth"


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        (n.bonus("skillBonus", skills=["Sneaking"]), "“sneaking” is not a skill"),
        (n.bonus("skillBonus"), "it applies to nothing"),
        (n.bonus("savingThrowRollMode", target="luck"), "“luck” is not a save"),
        (n.always("add", only="melee ranged"), "nothing is both melee and ranged"),
        (n.always("add", only="mellee"), "“mellee” is not something that it can ask for"),
        (n.always("halve"), "only for the card that it answers"),
        (n.card("add"), "no card offers it"),
        (n.gain("condition"), "it needs the name of what it gives"),
        (n.bonus("maxWounds") | n.level(21), "no hero is ever of that level"),
    ],
)
def test_a_block_that_can_never_apply_is_refused(t, rule, cause):
    refusal = t.refused(t.gm, "library.save", kind="feature", content={"name": "Dud", "rules": [rule]})
    assert cause in refusal.message

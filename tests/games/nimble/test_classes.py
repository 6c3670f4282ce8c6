"""Each class's signature turn, at levels 1, 5 and 17. Every stat is 2, 3 and 5 there."""

import re

import pytest

from tests.games.nimble.classes import KEY, acting, feature, hero_of, pack
from tests.support.checks import texts

pytestmark = pytest.mark.parametrize("level", [1, 5, 17])


def fight(t, id, level, *more_faces):
    hero, ogre = hero_of(t, id, level), t.monster(max_hp=500)
    t.start(20, *more_faces)
    return hero, ogre


def total(t, card):
    return t.card(card)["total"]


def test_a_berserker_rages_once_a_turn_and_a_titan_again_on_a_miss(t, level):
    hero, ogre = fight(t, "berserker", level)
    t.play(hero, "Rage", faces=[4])
    assert t.preview(hero, "Rage")["warnings"] == ["Rage has 0 uses left."]
    assert total(t, t.play(hero, "Blade", ogre, faces=[3])) == {1: 9, 5: 10, 17: 12}[level]

    t.play(hero, "Blade", ogre, faces=[1, *[12, 11] * (level == 17)])
    assert t.creature(hero)["pools"][0]["faces"] == ([4, 12, 11] if level == 17 else [4])


def test_a_commander_strikes_with_an_ally_and_spends_a_combat_die(t, level):
    hero, ogre = fight(t, "commander", level)
    order = t.play(hero, "Coordinated Strike!")
    card = t.accept(order, "Attack with Blade", targets=[ogre], faces=[3])
    assert (t.creature(hero)["pips"]["left"], t.labels(order, t.player)) == (3, [])
    if level > 1:
        t.do(t.player, "counter.set", creature=hero, counter="combat-dice", value=1)
        t.accept(card, "Heavy Strike", faces=[{5: 8, 17: 20}[level]])
        assert t.left(hero, "Fit for Any Battlefield") == 0
    assert t.apply(card)[ogre]["amount"] == {1: 5, 5: 14, 17: 28}[level]


def test_a_hunter_marks_cuts_and_spends_the_thrill_on_a_burning_arrow(t, level):
    hero, ogre = fight(t, "hunter", level)
    t.play(hero, "Hunter's Mark", ogre)
    cut = t.play(hero, "Blade", ogre, ticked={"Mark for damage": None}, faces=[3])
    assert total(t, cut) == {1: 6, 5: 11, 17: 25}[level]
    if level > 1:
        assert t.left(hero, "Thrill of the Hunt") == 1
        ticked = {"Mark for advantage": None, "Incendiary Shot": None}
        shot = t.play(hero, "Bow", ogre, ticked=ticked, faces=[1, 5, *[2] * KEY[level]])
        assert (total(t, shot), t.left(hero, "Thrill of the Hunt")) == ({5: 14, 17: 20}[level], 0)


def test_a_mage_has_mana_from_level_2_and_upcasts_a_shield_against_a_hit(t, level):
    hero, ogre = hero_of(t, "mage", level), t.monster()
    assert t.creature(hero)["max_mana"] == {1: 0, 5: 14, 17: 32}[level]
    t.edit(hero, mana=0)
    t.start(20, *[1, 2] * (level == 17))
    assert t.creature(hero)["mana"] == {1: 0, 5: 3, 17: 8}[level]
    assert total(t, t.play(hero, "Ember", ogre, faces=[4])) == {1: 4, 5: 9, 17: 19}[level]
    if level > 1:
        hit = t.strike(hero, "30")
        t.accept(hit, "Frost Shield", mana=2)
        assert t.creature(hero)["temp_hp"] == {5: 12, 17: 20}[level]
        assert t.apply(hit)[hero]["amount"] == 30 - KEY[level]
    t.do(t.gm, "combat.end")
    assert t.creature(hero)["mana"] == 0


def test_a_mages_shield_ends_with_the_fight_and_full_mana_is_not_said_to_grow(t, level):
    hero, _ = hero_of(t, "mage", max(level, 5)), t.monster()
    t.start(20, *[1, 2] * (level == 17))
    assert not [text for text in texts(t.view(t.gm)) if "mana" in text]
    t.accept(t.strike(hero, "3"), "Frost Shield", mana=2)
    t.do(t.gm, "combat.end")
    assert (t.creature(hero)["temp_hp"], t.creature(hero)["conditions"]) == (0, [])


def test_an_oathsworn_pays_an_attack_back_with_judgment_and_mana_and_lays_on_hands(t, level):
    hero, ogre = fight(t, "oathsworn", level)
    best = {1: 6, 5: 10, 17: 20}[level]
    t.apply(t.strike(hero, "4", faces=[best, 2]))
    mana, ticked = t.creature(hero)["mana"], {"Condemning Strike": 2} if level > 1 else {}
    assert total(t, t.play(hero, "Blade", ogre, ticked=ticked, faces=[3])) == {1: 13, 5: 28, 17: 40}[level]
    assert (t.creature(hero)["pools"][0]["faces"], mana - t.creature(hero)["mana"]) == ([], 2 * (level > 1))

    hands = t.play(hero, "Lay on Hands", hero, amounts={t.action(hero, "Lay on Hands"): 3})
    assert (t.apply(hands)[hero]["amount"], t.left(hero, "Lay on Hands")) == (3, 5 * level - 3)


def test_a_previews_average_counts_a_bonus_of_another_damage_type(t, level):
    hero, ogre = fight(t, "oathsworn", max(level, 5))
    plain = t.preview(hero, "Blade", ogre)
    (bonus,) = (one["id"] for one in plain["bonuses"] if one["name"] == "Condemning Strike")
    ticked = t.preview(hero, "Blade", ogre, bonuses=[bonus], amounts={bonus: 2})
    assert ticked["roll"]["average"] - plain["roll"]["average"] == 10


def test_a_shadowmancer_blasts_once_a_round_and_pilfers_at_the_highest_tier(t, level):
    hero, ogre = fight(t, "shadowmancer", level)
    blast = t.play(hero, "Shadow Blast", ogre, faces=[5] * (1 + level // 5))
    assert total(t, blast) == {1: 7, 5: 13, 17: 25}[level]
    assert t.preview(hero, "Shadow Blast")["warnings"] == ["Shadow Blast has 0 uses left."]
    if level > 1:
        t.edit(hero, mana=1, max_hp=40, hp=40)
        assert total(t, t.play(hero, "Wither", ogre, faces=[2, 2])) == {5: 14, 17: 54}[level]
        t.play(hero, "Wither", ogre)
        assert (t.creature(hero)["mana"], t.creature(hero)["hp"]) == (0, 20)


def test_a_shepherd_sears_and_calls_a_spirit_that_heals_as_often_as_it_had_mana(t, level):
    hero, ogre = fight(t, "shepherd", level)
    light = t.play(hero, "Searing Light", ogre, faces=[8] * KEY[level])
    assert (list(t.apply(light)), total(t, light)) == ([ogre], {1: 16, 5: 24, 17: 40}[level])
    assert t.left(hero, "Searing Light") == KEY[level] - 1
    if level > 1:
        mana = {5: 2, 17: 3}[level]
        t.play(hero, "Lifebinding Spirit", mana=mana)
        healing = t.play(hero, "Spirit: heal", hero)
        assert t.card(healing)["formula"] == {5: "1d8+3", 17: "1d10+5"}[level]
        assert t.left(hero, "Spirit's heals") == mana - 1


def test_a_songweaver_rerolls_an_allys_miss(t, level):
    hero, ogre = fight(t, "songweaver", level)
    ally = t.hero(owner=None)
    card = t.use(ally, t.action(ally, "Unarmed Strike"), ogre, faces=[1])
    t.accept(card, "Songweaver's Inspiration", faces=[3])
    assert (t.card(card)["outcome"], total(t, card)) == ("hit", {1: 3, 5: 6, 17: 8}[level])
    assert t.left(hero, "Songweaver's Inspiration") == {1: 3, 5: 7, 17: 11}[level]
    assert (t.creature(ally)["temp_hp"], t.labels(card, t.player)) == (5 * (level == 17), [])


def test_a_stormshifter_shifts_and_gores(t, level):
    hero, ogre = fight(t, "stormshifter", level)
    t.play(hero, "Beastshift" if level == 1 else "Fearsome Beast")
    assert t.left(hero, "Beastshift") == {1: 1, 5: 2, 17: 7}[level]
    assert t.seen("features", t.feature(hero, "Blade"))["set_aside"]
    if level > 1:
        assert (t.creature(hero)["size"], t.creature(hero)["temp_hp"]) == (2, {5: 8, 17: 22}[level])
        t.edit(hero, temp_hp=1)
        assert total(t, t.play(hero, "Gore", ogre, faces=[4])) == 4 + level
        assert t.creature(hero)["temp_hp"] == level
        t.do(t.player, "toggle.set", creature=hero, toggle="fearsome", on=False)
        assert (t.creature(hero)["size"], t.creature(hero)["temp_hp"]) == (1, 0)


def test_a_cheat_turns_a_hit_into_a_crit_and_sneak_attacks_once_a_turn(t, level):
    hero, ogre = fight(t, "the-cheat", level)
    t.do(t.gm, "condition.add", creatures=[ogre], condition="taunted")
    card = t.play(hero, "Blade", ogre, faces=[2])
    t.accept(card, "Vicious Opportunist")
    t.accept(card, "Roll Again!", faces=[1])
    t.accept(card, "Sneak Attack", faces={1: [6], 5: [8], 17: [20, 2, 10]}[level])
    if level == 17:
        t.accept(card, "Twist the Blade (2)")
    assert t.apply(card)[ogre]["amount"] == {1: 15, 5: 18, 17: 62}[level]

    assert t.labels(t.play(hero, "Blade", ogre, faces=[6]), t.player) == ["Roll Again!"]
    t.next(2)
    assert "Sneak Attack" in t.labels(t.play(hero, "Blade", ogre, faces=[6]), t.player)


def test_a_zephyr_punches_without_rushing_and_spends_bursts(t, level):
    hero, ogre = fight(t, "zephyr", level)
    assert t.creature(hero)["speed"] == (8 if level > 1 else 6)
    punch = t.play(hero, "Unarmed Strike", ogre, faces=[4])
    assert (t.card(punch)["outcome"], total(t, punch)) == ("crit", 4 + KEY[level])
    assert [t.preview(hero, one, ogre)["suggested"]["advantage"] for one in ("Unarmed Strike", "Blade")] == [
        0,
        -1,
    ]
    if level > 1:
        t.play(hero, "Unarmed Strike", ogre, ticked={"Swiftstrike": None})
        assert (t.creature(hero)["pips"]["left"], t.left(hero, "Bursts of Speed")) == (2, KEY[level] - 1)
        t.next()
        dodged = t.strike(hero, "1d6", faces=[5])
        t.accept(dodged, "Slipstream")
        assert t.card(dodged)["outcome"] == "miss"
        t.apply(t.strike(hero, "999"))
        t.apply(t.strike(hero, "1"))
        assert t.creature(hero)["wounds"] == {5: 2, 17: 0}[level]


def test_what_a_famous_songweaver_inspires_cannot_miss(t, level):
    famous = feature("songweaver", "I'm So Famous!", **acting())
    hero = hero_of(t, "songweaver", level, [*pack("songweaver"), famous])
    ally, ogre = t.hero(owner=None), t.monster(max_hp=500)
    card = t.use(ally, t.action(ally, "Unarmed Strike"), ogre, faces=[1])
    t.accept(card, "Songweaver's Inspiration", faces=[1])
    assert t.card(card)["outcome"] == "hit"
    assert not t.seen("features", t.feature(hero, "I'm So Famous!"))["usable"]


@pytest.mark.parametrize("names", [["Master of Forms"], ["Master of Forms", "Master of Forms (2)"]])
def test_a_master_of_forms_is_told_how_many_boons_the_form_has(t, level, names):
    more = [feature("stormshifter", name) for name in names]
    hero = hero_of(t, "stormshifter", level, [*pack("stormshifter"), *more])
    t.play(hero, "Beastshift")
    told = re.findall(r"may have (\d) Chimeric Boons", str(t.view(t.player)["cards"]))
    assert set(told) == {str(len(names) + 1)}


def test_initiative_that_the_fight_rolled_is_offered_as_one_reroll(t, level):
    def offered():
        return [one["label"] for one in t.creature(hero)["offers"] if one["name"] == "initiative.roll"]

    hero = hero_of(t, "zephyr", level)
    assert offered() == ["Roll Initiative"]
    t.start(20)
    assert offered() == ["Reroll Initiative"]
    t.do(t.player, "initiative.roll", creature=hero)
    assert offered() == []

"""When the supplement counts, that all of it can be used, and the report on it."""

import json

import pytest

from tablehost.games.nimble.library import coverage
from tablehost.games.nimble.rules.content import Feature
from tablehost.games.nimble.rules.supplement import SUPPLEMENT
from tablehost.games.nimble.rules.validation import checked
from tests.games.nimble.classes import COMMON, acting, blow, class_of, feature, hero_of, pack, spell


def cheat_with(t, *features, level=1):
    return hero_of(t, "the-cheat", level, [class_of("the-cheat"), *COMMON, *features])


def crit_offers(t, hero):
    return t.labels(t.play(hero, "Blade", t.monster(), faces=[6]), t.player)


@pytest.mark.parametrize("shelf", SUPPLEMENT)
def test_every_addition_would_pass_as_homebrew(shelf):
    for name, addition in SUPPLEMENT[shelf].items():
        assert checked(Feature(name, rules=addition.rules)).rules == addition.rules


def test_a_packs_own_rule_counts_in_place_of_the_supplement(t):
    hero = cheat_with(t, feature("the-cheat", "Sneak Attack", rules=[{"type": "damageBonus", "value": 1}]))
    assert crit_offers(t, hero) == ["Roll Again!"]


def test_an_edit_starts_from_the_supplement_and_then_stands(t):
    hero = cheat_with(t, feature("the-cheat", "Sneak Attack"))
    own = t.feature(hero, "Sneak Attack")
    content = t.query(t.player, "feature.source", feature=own)["content"]
    t.do(t.player, "feature.edit", feature=own, content=content | {"description": "Mine."})
    assert crit_offers(t, hero) == ["Roll Again!", "Sneak Attack"]
    t.do(t.player, "feature.edit", feature=own, content=content | {"rules": []})
    assert crit_offers(t, hero) == ["Roll Again!"]


def test_an_export_holds_the_feature_as_the_pack_wrote_it(t):
    hero = cheat_with(t, feature("the-cheat", "Sneak Attack"))
    assert b"offerOnCard" not in t.export(t.player, hero).data


def test_a_prerequisite_keeps_a_feature_from_the_choice(t):
    tricks = {"group": "tricks", "gainedAtLevels": [2, 3]}
    names = ("Sunder Armor (Heavy)", "Sunder Armor (Medium)")
    hero = cheat_with(t, *(feature("the-cheat", name, **tricks) for name in names), level=2)
    assert [name for name in t.names(hero) if name in names] == [names[1]]
    t.do(t.player, "hero.level_up", creature=hero)
    assert names[0] in t.names(hero)


def test_a_beastmaster_chooses_one_companion(t):
    bites = [feature("hunter", f"{size} - Go for the Throat!", 2) for size in ("Small", "Large")]
    hero = hero_of(t, "hunter", 1, [class_of("hunter"), *COMMON, *bites])
    t.do(t.player, "hero.level_up", creature=hero, picks={"one:choose-a-companion": ["Small"]})
    assert [name for name in t.names(hero) if "Throat" in name] == ["Small - Go for the Throat!"]


def test_a_replaced_spell_stays_as_text(t):
    hero = hero_of(t, "shadowmancer", 1, [*pack("shadowmancer"), feature("shadowmancer", "Hollow One")])
    blast = t.seen("features", t.feature(hero, "Shadow Blast"))
    assert (blast["usable"], "Replaced by Hollow One" in blast["description"]) == (False, True)


def test_pocket_sand_blinds_the_attacker_twice_a_fight(t):
    rules = [{"type": "modifyIncomingAttack", "modifier": "forceReroll"}]
    hero = cheat_with(t, feature("the-cheat", "Pocket Sand", rules=rules))
    for _ in range(2):
        card = t.strike(hero, "1d6", faces=[3])
        t.accept(card, "Pocket Sand: force a reroll", faces=[2])
        assert t.creature(t.card(card)["creature"])["conditions"] == ["blinded"]
    assert t.labels(t.strike(hero, "1d6", faces=[3]), t.player) == ["Defend", "Take It"]


def test_a_commander_reaches_level_4_without_a_warning(t):
    hero = hero_of(t, "commander", 3)
    assert t.do(t.player, "hero.level_up", creature=hero)["warnings"] == []


def test_a_full_counter_stays_full_at_a_new_level(t):
    hero = hero_of(t, "oathsworn", 1)
    t.do(t.player, "hero.level_up", creature=hero)
    assert t.left(hero, "Lay on Hands") == 10


def test_an_upcast_says_before_the_cast_what_is_by_hand(t):
    spells = [spell("Shatter", "ice", 2, blow("3d6", "cold")), spell("Murk", "ice", 1)]
    hero, ogre = hero_of(t, "mage", 6, [*pack("mage"), *spells]), t.monster()
    assert t.preview(hero, "Murk")["upcast"]["by_hand"] == "what the spell's text says"
    assert t.preview(hero, "Shatter")["upcast"]["by_hand"] == ""
    card = t.card(t.play(hero, "Shatter", ogre, mana=3, faces=[5, 6, 6]))
    assert (card["outcome"], card["total"]) == ("crit", 18 + 5)


def test_the_report_says_what_is_automated_offered_or_text_and_why(tmp_path, capsys):
    names = ("Sneak Attack", "Kill", "Whistling")
    documents = [
        *(feature("the-cheat", name) for name in names),
        feature("the-cheat", "Jab", **acting(blow("1d4"))),
    ]
    (tmp_path / "cheat.json").write_text(json.dumps(documents))
    (tmp_path / "torn.json").write_text("{")
    coverage.main([str(tmp_path)])
    skipped, *lines = (" ".join(line.split()) for line in capsys.readouterr().out.splitlines())
    assert "torn.json" in skipped
    assert lines[:5] == [
        "the-cheat Jab button pack: its roll or effect",
        "the-cheat Kill automated supplement: change a roll",
        "the-cheat Sneak Attack offered supplement: when you crit",
        "the-cheat Whistling text no rule is known for it",
        "Class features: 4. Automated 1, offered 1, button 1, text 1. 0 leave a part to the table.",
    ]

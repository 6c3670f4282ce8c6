"""What stays right for a character through conversions, updates, levels and loot."""

import json

import pytest

from tests.games.shadowdark.table import Table
from tests.games.shadowdark.test_characters import SCORES, action, carry, make, pick_first, use

FILE = {
    "name": "Ash",
    "class": "Fighter",
    "level": 1,
    "maxHitPoints": 9,
    "armorClass": 12,
    "stats": {stat.upper(): score for stat, score in SCORES.items()},
    "bonuses": [
        {"name": "WeaponMastery", "bonusName": "Plus1AttackAndDamagePlusHalfLevel", "bonusTo": "Longbow"},
        {"name": "Grit", "bonusName": "Dexterity", "bonusTo": "AdvantageOnStatChecks"},
        {"name": "ArmorMastery", "bonusName": "ArmorMastery", "bonusTo": "Leather armor"},
    ],
    "gear": [
        {"name": "Longbow", "type": "weapon"},
        {"name": "Arrows", "quantity": 1, "totalUnits": 20},
        {"name": "Torch", "quantity": 2, "slots": 2},
    ],
}


def gear(t, pc):
    return {item["name"]: item["quantity"] for item in t.creature(pc)["gear"]}


def imported(t, file=FILE):
    return t.import_file(t.player, "ash.json", file, convert="true", update="true")["imported"][0]["id"]


def test_a_files_masteries_and_grit_go_on_working(t):
    pc = imported(t)
    t.do(t.gm, "hero.level_up", creature=pc)
    carry(t, pc, "Leather Armor")
    t.do(t.player, "gear.wear", creature=pc, name="Leather Armor")

    assert (action(t, pc, "Longbow")["bonus"], action(t, pc, "Longbow")["dice"]) == (4, "1d8+2")
    assert (t.creature(pc)["armor"], gear(t, pc)["Arrows"]) == (11 + 2 + 1, 20)
    assert t.creature(pc)["character"]["situational"] == ["Grit (DEX)"]


def test_an_update_keeps_what_happened_at_the_table(t):
    pc = imported(t, FILE | {"armorClass": 13})
    use(t, pc, "Longbow")
    for _ in range(2):
        before = t.creature(pc)
        imported(t, FILE | {"armorClass": 13})
        assert t.creature(pc) == before
        t.do(t.gm, "hero.level_up", creature=pc)

    more = [*FILE["gear"][:2], {"name": "Shield"}]
    imported(t, FILE | {"level": 4, "maxHitPoints": 30, "armorClass": 14, "gear": more})
    assert [t.creature(pc)[key] for key in ("level", "max_hp", "armor")] == [4, 30, 14]
    assert gear(t, pc) == {"Longbow": 1, "Arrows": 19, "Shield": 1}


def test_the_demos_party_converts_with_its_numbers_and_can_still_shoot():
    t = Table("demo")
    for old in [one for one in t.named().values() if one["kind"] == "hero"]:
        t.do(t.gm, "hero.convert", creature=old["id"])
        for was in old["actions"]:
            now = action(t, old["id"], was["name"])
            assert (now["bonus"], now["dice"]) == (was["bonus"], was["dice"])
            t.do(t.gm, "action.use", creature=old["id"], action=now["id"])
    assert "Weapon mastery (Longsword)" in [one["name"] for one in t.named()["Hedda"]["abilities"]]


def test_a_granted_first_level_brings_gold_and_a_deity(t):
    args = {"level": 0, "ancestry": "starter-goblin", "alignment": "Lawful"}
    pc = t.do(t.player, "hero.create", **args)["creature"]
    t.do(t.gm, "hero.level_up", creature=pc, faces=[3, 4, 4, 2, 5], **{"class": "starter-priest"})

    assert t.creature(pc)["coins"]["gp"] == 35 and "The Lamplighter" in t.creature(pc)["description"]


def test_a_nimble_thief_is_equipped_for_it(t):
    args = {"class": "starter-thief", "ancestry": "starter-elf", "scores": {"str": 8, "dex": 16}}
    pc = t.do(t.gm, "hero.create", **args, faces=[2, 3, 4, 6, 6])["creature"]

    assert gear(t, pc).keys() >= {"Dagger", "Crossbow", "Crossbow Bolts", "Leather Armor"}
    assert action(t, pc, "Crossbow")["bonus"] == 4 + 1


def test_a_second_mastery_is_of_another_weapon(t):
    pc = make(t, "fighter")
    pick_first(t, pc, "Mace")
    t.do(t.gm, "hero.level_up", creature=pc)
    t.do(t.gm, "hero.level_up", creature=pc, choose=True, faces=[1, 1, 1])

    names = [one["name"] for one in t.query(t.player, "hero.options", creature=pc)["options"]]
    assert "Club" in names and "Mace" not in names


def test_a_studied_spell_outlasts_the_level_that_is_taken_back(t):
    pc = make(t, "wizard")
    pick_first(t, pc)
    t.do(t.gm, "hero.level_up", creature=pc)
    carry(t, pc, "Scroll of Furnace")
    t.do(t.player, "scroll.study", creature=pc, name="Scroll of Furnace", faces=[18])
    t.do(t.gm, "hero.level_down", creature=pc)

    assert action(t, pc, "Furnace")["dc"] == 13


def test_a_scrolls_spell_needs_focus_and_its_natural_1_no_penance(t):
    pc = make(t, "priest")
    carry(t, pc, "Scroll of Sanctuary", "Scroll of Ward")
    use(t, pc, "Scroll of Sanctuary", 15)
    t.do(t.player, "spell.focus", creature=pc, faces=[15])
    assert t.creature(pc)["character"]["focus"] == "Scroll of Sanctuary"

    assert use(t, pc, "Scroll of Ward", 1)["fumble"] == "none"
    t.do(t.player, "spell.focus", creature=pc, faces=[1])
    assert [t.creature(pc)["character"][key] for key in ("focus", "barred")] == ["", []]


@pytest.mark.parametrize("name", ["Turn Undead", "Wand of Sanctuary"])
def test_luck_undoes_penance_and_a_broken_wand(t, name):
    pc = make(t, "priest")
    carry(t, pc, "Wand of Sanctuary")
    t.do(t.gm, "creature.edit", creature=pc, set={"luck": 1})
    card = use(t, pc, name, 1)
    assert t.creature(pc)["character"]["barred"] == [name]

    t.do(t.player, "luck.spend", card=card["id"], faces=[15])
    assert not action(t, pc, name)["lost"]


def test_loot_counts_single_arrows(t):
    pc = make(t, "fighter")
    t.do(t.gm, "item.grant", creature=pc, entry="starter-arrows", count="12")

    assert gear(t, pc) == {"Arrows": 12}


def test_a_rivals_levels_and_talents_stay_secret(t):
    pc = t.do(t.gm, "hero.create", ancestry="starter-halfling")["creature"]
    t.do(t.gm, "creature.edit", creature=pc, set={"allegiance": "enemy"})
    for command in ("hero.level_up", "hero.level_down"):
        t.do(t.gm, command, creature=pc)
    t.do(t.gm, "talent.use", creature=pc, name="Vanish")

    seen = json.dumps(t.view(t.player)["cards"])
    assert "Vanish" in seen and "level" not in seen and "invisible" not in seen

"""Pastes and files that meet what is at the table already."""

import pytest

from tests.games.shadowdark.table import Table
from tests.games.shadowdark.test_files import ENCOUNTER, KNIGHT, MAGE, saved
from tests.support.checks import refusal


def block(hp, name="GOBLIN"):
    stats = "S +0, D +1, C +1, I -1, W -1, Ch -2"
    return f"{name}\nAC 11, HP {hp}, ATK 1 club +0 (1d4), MV near, {stats}, AL C, LV 1"


def monsters(t, name):
    found = (entry for entry in t.library(t.gm, kind="monster") if entry["name"].startswith(name))
    return {entry["name"]: t.query(t.gm, "combatant.source", entry=entry["id"])["max_hp"] for entry in found}


@pytest.mark.parametrize(
    ("choice", "library"), [("replace", {"Goblin": 9}), ("keep", {"Goblin": 5, "Goblin 2": 9})]
)
def test_pasting_a_namesake_asks_to_replace_or_keep_both(t, choice, library):
    for _ in range(2):
        t.do(t.gm, "statblock.add", text=block(5), namesake="ask")
    assert t.refused(t.gm, "statblock.add", text=block(9), namesake="ask").code == "namesake"

    t.do(t.gm, "statblock.add", text=block(9), namesake=choice, spawn=True)

    assert (monsters(t, "Goblin"), list(t.named())) == (library, ["Goblin"])


def test_a_paste_can_replace_one_of_the_game_s_own_monsters(t):
    t.do(t.gm, "statblock.add", text=block(77, "BONE PICKER"), namesake="replace")
    assert monsters(t, "Bone Picker") == {"Bone Picker": 77}


@pytest.mark.parametrize(("choice", "hit_points"), [("replace", [77]), ("keep", [5, 77])])
def test_a_new_template_under_a_taken_name_asks_too(t, choice, hit_points):
    template = {"name": "Bone Picker", "max_hp": 77, "sheet": {}}
    assert t.refused(t.gm, "library.save", **template, namesake="ask").code == "namesake"
    t.do(t.gm, "library.save", **template, namesake=choice)
    assert list(monsters(t, "Bone Picker").values()) == hit_points


def test_a_paste_lands_on_the_scene_that_is_being_prepared(t):
    hall, crypt = (t.do(t.gm, "scene.create", name=name)["scene"] for name in ("Hall", "Crypt"))
    t.do(t.gm, "scene.show", scene=hall)

    t.do(t.gm, "statblock.add", text=block(5), spawn=True, scene=crypt)

    assert t.named()["Goblin"]["scene"] == crypt
    assert "Goblin" not in str(t.frames(t.player))


def test_saving_a_party_under_a_taken_name_asks(t):
    t.pc()
    t.do(t.gm, "party.save", name="Regulars", namesake="ask")
    assert t.refused(t.gm, "party.save", name="regulars", namesake="ask").code == "namesake"
    for choice in ("replace", "keep"):
        t.do(t.gm, "party.save", name="regulars", namesake=choice)

    assert [entry["name"] for entry in t.library(t.gm, kind="party")] == ["regulars", "regulars 2"]


@pytest.mark.parametrize(("choice", "names"), [("replace", ["Ford"]), ("keep", ["Ford", "Ford 2"])])
def test_an_encounter_file_that_is_opened_twice_asks(t, choice, names):
    t.import_file(t.gm, "a.sdenc", ENCOUNTER, namesake="ask")
    with refusal("namesake", "Ford"):
        t.import_file(t.gm, "a.sdenc", ENCOUNTER, namesake="ask")

    t.import_file(t.gm, "a.sdenc", ENCOUNTER, namesake=choice)

    assert sorted(one["name"] for one in t.view(t.gm)["encounters"].values()) == ["First encounter", *names]
    assert sorted(one["name"] for one in t.view(t.gm)["creatures"].values()) == ["Sir Odo", "Wolf"]


def test_neither_an_older_file_nor_a_saved_party_brings_back_a_pc_who_died(t):
    wren = t.pc()
    file, party = saved(t, "encounter"), t.do(t.gm, "party.save", name="Regulars")["entry"]
    t.hit(wren, -99, 1)
    t.do(t.gm, "creature.remove", creatures=[wren])

    assert t.import_file(t.gm, "a.sdenc", file)["warnings"] == ["Wren died at this table, and was left out."]
    assert t.do(t.gm, "party.load", entry=party) == {"creatures": [], "dead": ["Wren"]}
    t.do(t.gm, "party.load", entry=party, revive=True)
    assert list(t.named()) == ["Wren"]


def test_a_party_from_elsewhere_makes_no_twin(t):
    t.pc("Sir Odo")
    (party,) = t.import_file(t.gm, "a.sdparty", {"name": "Riders", "members": [KNIGHT]})["imported"]
    assert t.do(t.gm, "party.load", entry=party["id"])["creatures"] == []


def test_an_update_keeps_what_was_earned_spent_and_added_at_the_table(t):
    id = t.import_file(t.player, "pell.json", MAGE)["imported"][0]["id"]
    spells = [{"name": "Web", "dc": 12, "tier": 2, "damage": "1d4"}, {"name": "Alarm", "tier": 1}]
    t.do(
        t.player,
        "creature.edit",
        creature=id,
        set={"coins": {"gp": 40}, "xp": 9, "in_sheet": {"spells": spells}},
    )
    t.do(t.player, "gear.change", creature=id, name="Idol")
    t.do(t.player, "gear.change", creature=id, name="Torch", by=-2)
    newer = MAGE | {"level": 4, "gold": 8, "gear": [*MAGE["gear"], {"name": "Mirror"}], "armorClass": 12}

    for _ in range(2):
        t.import_file(t.player, "pell.json", newer, update="true")

    pell = t.creature(id)
    assert (pell["level"], pell["armor"], pell["coins"]["gp"], pell["xp"]) == (4, 12, 40, 9)
    assert [item["name"] for item in pell["gear"]] == ["Dagger", "Mirror", "Idol"]
    assert [action["damage"] for action in pell["actions"]] == ["1d4+3", "1d4", ""]


def test_an_update_brings_the_file_s_purse_when_the_table_s_is_untouched(t):
    t.import_file(t.player, "pell.json", MAGE)
    t.import_file(t.player, "pell.json", MAGE | {"gold": 70, "XP": 0}, update="true")
    assert (t.named()["Pell"]["coins"]["gp"], t.named()["Pell"]["xp"]) == (70, 0)


def test_a_pc_who_never_came_from_a_file_keeps_their_belongings_too(t):
    id = t.pc("Pell", coins={"gp": 40}, xp=9, gear=[{"name": "Idol"}])
    t.import_file(t.player, "pell.json", MAGE, update="true")

    pell = t.creature(id)
    assert (pell["level"], pell["coins"]["gp"], pell["xp"], len(pell["gear"])) == (3, 40, 9, 3)


def test_a_pc_s_file_holds_all_of_the_pc(t):
    id, other = t.import_file(t.player, "pell.json", MAGE)["imported"][0]["id"], Table()
    art = t.picture(t.player)
    t.do(t.gm, "creature.edit", creature=id, set={"luck": 1, "size": 2, "notes": "Mine", "portrait": art})
    t.do(t.gm, "condition.add", creatures=[id], condition="Soaked", rounds=3)
    t.use(id, [], 2, action="s0")
    t.hit(id, -99, 2)
    file, before = t.export(t.player, id), t.creature(id)

    def whole(table, *but):
        return {key: value for key, value in table.named()["Pell"].items() if key not in ("seq", *but)}

    other.import_file(other.player, file.filename, file.data)
    ties = ("id", "owner", "offers", "portrait", "token")
    assert whole(other, *ties) == whole(t, *ties)
    assert "portrait" not in other.named()["Pell"]

    t.do(t.gm, "creature.edit", creature=id, set={"hp": 9, "luck": 0, "notes": "", "portrait": None, "xp": 1})
    with refusal("namesake", "Pell"):
        t.import_file(t.player, file.filename, file.data, namesake="ask")
    t.import_file(t.player, file.filename, file.data, namesake="replace")
    assert t.creature(id) == before
    t.import_file(t.player, file.filename, file.data, namesake="keep")
    assert sorted(t.named()) == ["Pell", "Pell 2"]


def test_no_spelling_of_a_program_shows_through(t):
    bonuses = [*MAGE["bonuses"], {"name": "Plus1ToHit", "bonusTo": "MeleeAndRanged"}]
    t.import_file(t.gm, "a.json", MAGE | {"languages": "Common, ThievesCant", "bonuses": bonuses})
    t.import_file(t.gm, "a.sdenc", ENCOUNTER | {"name": "Fo\x07rd"})
    pell, odo = t.named()["Pell"], t.named()["Sir Odo"]

    assert pell["description"] == "Common, Thieves' Cant"
    assert [tuple(trait.values()) for trait in pell["abilities"]] == [
        ("Stat Bonus", "INT +2"),
        ("Weapon Mastery", "Dagger"),
        ("+1 to Hit", "Melee and Ranged"),
    ]
    assert [badge["name"] for badge in odo["badges"]] == ["Poisoned", "On fire"]
    assert saved(t, "encounter")["name"] == "Fo rd"

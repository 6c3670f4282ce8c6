"""Encounters, parties, templates and Shadowdarklings characters."""

import json

import pytest

from tests.games.shadowdark.table import Table
from tests.support.checks import refusal


def uuid(number):
    return f"0000000{number}-AAAA-4BBB-8CCC-DDDDDDDDDDDD"


KNIGHT = {
    "id": uuid(1),
    "name": "Sir Odo",
    "kind": "pc",
    "allegiance": "ally",
    "ac": 16,
    "maxHP": 12,
    "currentHP": 7,
    "initiative": 9,
    "conditions": ["poisoned", "onFire"],
    "dexModifier": 2,
    "abilityScores": {"str": 16, "dex": 11, "con": 14, "int": 8, "wis": 10, "cha": 9},
    "attacks": [{"id": uuid(5), "name": "Lance", "bonus": 4, "damage": "2d10+3", "quantity": 1}],
    "spells": [{"name": "Vow", "dc": 11, "description": "A promise."}],
    "specialAbilities": [],
    "level": 2,
    "pet": {"name": "Bo"},
}
WOLF = {
    "id": uuid(2),
    "name": "Wolf",
    "kind": "monster",
    "allegiance": "neutral",
    "ac": 12,
    "maxHP": 9,
    "currentHP": 9,
    "initiative": 15,
    "conditions": [],
    "dexModifier": 1,
    "attacks": [],
    "spells": [],
    "specialAbilities": [{"name": "Howl", "description": "Loud."}],
    "movement": "near",
    "alignment": "Neutral",
}
ENCOUNTER = {
    "id": uuid(3),
    "name": "Ford",
    "combatants": [KNIGHT, WOLF],
    "currentRound": 3,
    "activeCombatantID": uuid(1),
    "rollLog": [
        {"id": uuid(4), "timestamp": "2025-03-01T18:00:00Z", "description": "Lance vs AC 12", "mood": 3}
    ],
    "createdAt": "2025-03-01T17:00:00Z",
    "modifiedAt": "2025-03-01T18:30:00Z",
}
MAGE = {
    "name": "Pell",
    "class": "Wizard",
    "ancestry": "Elf",
    "level": 3,
    "maxHitPoints": 9,
    "armorClass": 11,
    "gold": 7,
    "XP": 4,
    "stats": {"STR": 8, "DEX": 14, "CON": 12, "INT": 17, "WIS": 10, "CHA": 9},
    "rolledStats": {"STR": 8, "DEX": 14, "CON": 12, "INT": 15, "WIS": 10, "CHA": 9},
    "bonuses": [
        {"name": "StatBonus", "bonusName": "StatBonus", "bonusTo": "INT:+2"},
        {"name": "Spell: Wizard, Tier 2, Spell 1", "bonusTo": "Tier:2, Spell:1", "bonusName": "Web"},
        {"name": "WeaponMastery", "bonusTo": "Dagger"},
    ],
    "gear": [
        {"name": "Dagger", "type": "weapon"},
        {"name": "Torch", "type": "sundry", "quantity": 2, "slots": 2},
    ],
    "spellsKnown": "Web, Alarm",
}


def saved(t, entity, format=""):
    return json.loads(t.export(t.gm, entity, format).data)


def theirs(value):
    """Without this table's one extra key."""
    if isinstance(value, dict):
        return {key: theirs(item) for key, item in value.items() if key != "tablehost"}
    return [theirs(item) for item in value] if isinstance(value, list) else value


@pytest.mark.parametrize("template", [None, "demo"])
@pytest.mark.parametrize(
    ("format", "data"),
    [
        ("sdenc", ENCOUNTER),
        ("sdenc", {key: value for key, value in ENCOUNTER.items() if key != "activeCombatantID"}),
        ("sdparty", {"id": uuid(6), "name": "Riders", "members": [KNIGHT], "motto": "On!"}),
        ("sdtemplate", {"id": uuid(7), "name": "Grey wolf", "combatant": WOLF}),
    ],
)
def test_a_file_comes_back_as_it_went_in(template, format, data):
    t = Table(template)
    (imported,) = t.import_file(t.gm, "wrong.txt", data)["imported"]
    t.advance(60)

    assert theirs(saved(t, imported["id"], format)) == data


def test_an_opened_encounter_goes_on_where_it_stood(t):
    t.import_file(t.gm, "a.sdenc", ENCOUNTER | {"createdAt": 86400.5})
    assert (t.order(), t.acting(), t.named()["Sir Odo"]["hp"]) == (["Wolf", "Sir Odo"], "Sir Odo", 7)
    assert not t.view(t.player)["cards"]
    t.do(t.gm, "combat.next")

    assert (t.acting(), saved(t, "encounter")["currentRound"]) == ("Wolf", 4)
    assert saved(t, "encounter")["createdAt"] == "2001-01-02T00:00:00Z"


def test_everything_at_the_table_survives_the_trip_to_another():
    here, there = Table("demo"), Table()
    names = here.named()
    here.do(here.gm, "combat.start")
    here.do(here.gm, "combat.move", creature=names["Ilvane"]["id"], to=0)
    here.do(here.gm, "creature.edit", creature=names["Bone Picker 2"]["id"], set={"hidden": True})
    here.do(here.gm, "condition.add", creatures=[names["Corvin"]["id"]], condition="Soaked", rounds=3)
    here.use(names["Ilvane"]["id"], [], 2, action="s0")
    here.hit(names["Hedda"]["id"], -99, 2)
    there.import_file(there.gm, "a.sdenc", file := saved(here, "encounter"))

    def sheets(t):
        return {
            name: {k: v for k, v in one.items() if k not in ("id", "seq", "offers")}
            for name, one in t.named().items()
        }

    assert saved(there, "encounter") == file
    assert (sheets(there), there.order(), there.acting()) == (sheets(here), here.order(), here.acting())


def test_switching_encounters_swaps_the_monsters_and_the_fight_but_keeps_the_pcs(t):
    pc, first = t.pc(), t.view(t.gm)["table"]["encounter"]["id"]
    t.hit(t.foe(), -4)
    t.do(t.gm, "combat.start", faces=[5, 15])
    t.do(t.gm, "encounter.create", name="Next room")
    assert (list(t.named()), t.view(t.gm)["table"]["combat"]["round"]) == (["Wren"], 0)
    t.hit(pc, -3)
    t.do(t.gm, "encounter.open", encounter=first)

    assert ({name: one["hp"] for name, one in t.named().items()}, t.acting()) == (
        {"Wren": 5, "Brute": 6},
        "Brute",
    )
    assert t.creature(pc)["owner"] == t.player
    assert not t.view(t.player)["encounters"]


def test_a_hidden_combatant_stays_hidden_when_its_encounter_is_opened_again(t):
    first = t.view(t.gm)["table"]["encounter"]["id"]
    t.pc(), t.foe("Lurker", hidden=True)
    t.do(t.gm, "combat.start", faces=[5, 15])
    t.do(t.gm, "encounter.create", name="Next room")
    t.do(t.gm, "encounter.open", encounter=first)
    seen = t.view(t.player)["table"]

    assert (t.acting(), seen["combat"]["active"], len(seen["order"]["turns"])) == ("Lurker", None, 1)
    assert "Lurker" not in str(t.frames(t.player))


def test_a_party_loads_into_any_encounter_once(t):
    pc = t.pc()
    entry = t.do(t.gm, "party.save", name="Regulars")["entry"]
    assert t.do(t.gm, "party.load", entry=entry)["creatures"] == []
    t.do(t.gm, "creature.remove", creatures=[pc])
    t.foe()
    t.do(t.gm, "combat.start", faces=[10])
    t.do(t.gm, "party.load", entry=entry, faces=[3])

    assert t.order() == ["Brute", "Wren"]


def test_an_older_character_gets_final_scores_tiers_and_derived_attacks(t):
    report = t.import_file(t.player, "pell.json", MAGE)
    pell = t.creature(report["imported"][0]["id"], t.player)

    assert (pell["owner"], pell["hp"], pell["armor"], pell["xp"], pell["coins"]["gp"]) == (
        t.player,
        9,
        11,
        4,
        7,
    )
    assert [stat["score"] for stat in pell["stats"].values()] == [8, 14, 12, 17, 10, 9]
    assert [(a["name"], a["bonus"], a["damage"], a.get("dc")) for a in pell["actions"]] == [
        ("Dagger", 4, "1d4+2", None),
        ("Web", 3, "", 12),
        ("Alarm", 3, "", 11),
    ]
    assert ["no tier for Alarm" in report["warnings"][0], "derived" in report["warnings"][1]] == [True, True]


def test_a_newer_character_brings_its_own_attacks_and_casting_roll(t):
    attacks = [
        "GREATAXE: +2, 1d8+1/1d10+1 (V)",
        "SLING: −1 (F), 1d4",
        "SPELLS: To cast, roll 1d20+5 vs a DC.",
    ]
    t.import_file(t.gm, "pell.json", MAGE | {"attacks": attacks, "spellsKnown": "None"})
    pell = t.named()["Pell"]

    assert [(a["name"], a["bonus"], a["damage"]) for a in pell["actions"]] == [
        ("Greataxe", 2, "1d8+1"),
        ("Greataxe, two-handed", 2, "1d10+1"),
        ("Sling", -1, "1d4"),
    ]
    assert pell["spell_bonus"] == 5


def test_importing_a_pc_again_offers_to_update_them(t):
    id = t.import_file(t.player, "pell.json", MAGE)["imported"][0]["id"]
    t.hit(id, -2)
    t.import_file(t.player, "pell.json", MAGE | {"maxHitPoints": 12, "level": 4})
    assert (len(t.named()), t.creature(id)["level"]) == (1, 3)
    t.take(t.player, next(offer for offer in t.offers(t.player) if offer["label"] == "Update the sheet"))

    assert (len(t.named()), t.creature(id)["level"], t.creature(id)["hp"]) == (1, 4, 10)
    assert not [offer for offer in t.offers(t.player) if offer["name"] == "hero.update"]


@pytest.mark.parametrize(
    ("data", "said"),
    [
        ({"type": "npc", "system": {}}, "not a Shadowdark"),
        (ENCOUNTER | {"combatants": [WOLF | {"ac": "thick"}]}, "combatants[0].ac"),
        (ENCOUNTER | {"combatants": [WOLF]}, "activeCombatantID"),
        (ENCOUNTER | {"createdAt": "yesterday"}, "createdAt"),
        (ENCOUNTER | {"combatants": [KNIGHT | {"ac": 99999}]}, "armor"),
        (json.dumps(ENCOUNTER)[:200], "line 1"),
    ],
)
def test_a_bad_file_names_the_place_and_changes_nothing(t, data, said):
    before = t.seq
    with refusal("bad_file", said):
        t.import_file(t.gm, "a.sdenc", data)
    assert t.seq == before


def test_a_player_takes_their_exported_pc_to_another_table(t):
    file, other = t.export(t.player, t.pc(armor=15, xp=3)), Table()
    (wren,) = other.import_file(other.player, file.filename, file.data)["imported"]

    assert [other.creature(wren["id"])[key] for key in ("owner", "armor", "xp")] == [other.player, 15, 3]
    assert other.import_file(other.gm, file.filename, file.data)["imported"][0]["kind"] == "party"


def test_a_pc_on_the_enemys_side_keeps_an_enemys_secrets(t):
    t.import_file(t.gm, "a.sdenc", ENCOUNTER | {"combatants": [KNIGHT | {"allegiance": "enemy"}]})
    rival = t.named()["Sir Odo"]["id"]
    t.do(t.gm, "rest.take")

    assert not t.creature(rival, t.player).keys() & {"hp", "max_hp", "armor", "actions"}
    assert (t.creature(rival, t.player)["offers"], t.creature(rival)["hp"]) == ([], 7)
    assert t.refused(t.player, "creature.claim", creature=rival).code == "not_allowed"


def test_a_player_neither_opens_an_encounter_nor_exports_a_monster(t):
    with refusal("not_allowed"):
        t.import_file(t.player, "a.sdenc", ENCOUNTER)
    with refusal("not_allowed"):
        t.export(t.player, t.foe(), "sdtemplate")
    with refusal("not_found"):
        t.export(t.player, "encounter", "sdenc")

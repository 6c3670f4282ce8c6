"""A hero in the shape of Foundry's data model, with a class of our own writing."""

from copy import deepcopy

import pytest

from tablehost.kit import Rejected
from tests.games.nimble.packs import RAVAGER, document

MAIL = document("mail", "object", objectType="armor", rules=[{"type": "armorClass", "formula": 3}])
HARDY = document("hardy", "feature", rules=[{"type": "maxHpBonus", "value": 2}])
LUCK = document("luck", "feature", rules=[{"type": "chargePool", "identifier": "luck", "max": "3"}])
SAVE = {"type": "savingThrowRollMode", "value": 1, "target": "neutral", "mode": "set", "requiresChoice": True}


def held(source, flags=None, **system):
    """Foundry gives a character's items ids of their own."""
    stats = {"compendiumSource": f"Compendium.own.pack.Item.{source['_id']}"}
    own = {"_id": f"own-{source['_id']}", "_stats": stats, "flags": {"nimble": flags}}
    return deepcopy(source) | own | {"system": source["system"] | system}


def export():
    of_class, axe, rage, scratch, howl, _ = RAVAGER
    raised = {
        "4": {"type": "statIncrease", "value": "strength"},
        "5": {"type": "statIncrease", "value": "will"},
    }
    bases = {"strength": 2, "dexterity": 2, "intelligence": -1, "will": 0}
    return {
        "name": "Orla",
        "type": "character",
        "effects": [{"statuses": ["poisoned", "bloodied"]}, {"statuses": ["prone"], "disabled": True}],
        "system": {
            "abilities": {stat: {"baseValue": base, "bonus": 0, "mod": 0} for stat, base in bases.items()},
            "attributes": {
                "hp": {"value": 17, "max": 0, "temp": 3, "bonus": 0},
                "hitDice": {"12": {"current": 1}},
                "wounds": {"value": 2, "max": 6},
                "sizeCategory": "small",
            },
            "skills": {"might": {"points": 4, "mod": 0}},
            "currency": {"gp": {"value": 12}},
            "proficiencies": {"languages": ["common", "deepSpeak"]},
            "details": {"notes": "<p>Fears geese.</p><p>Owes &amp; pays.</p>"},
            "levelUpHistory": [
                {"hpIncrease": 7, "grantedFeatureIds": ["own-howl"]},
                {"hpIncrease": 9, "grantedFeatureIds": []},
                {"hpIncrease": 4, "grantedFeatureIds": [], "skillIncreases": {"might": 1}},
            ],
        },
        "items": [
            held(of_class, classLevel=4, hpData=[7, 9, 4], abilityScoreData=raised),
            held(axe, equipped=True, quantity=2),
            held(rage, {"dicePools": {"fury": {"faces": [4, 2]}}}),
            *map(held, (scratch, howl, HARDY)),
            held(LUCK, {"chargePools": {"luck": {"current": 1}}}),
            held(MAIL, equipped=False, rules=[{"type": "armorClass", "formula": 3, "disabled": True}]),
            held(document("fox", "ancestry", "Foxfolk"), rules=[SAVE | {"selectedSave": "will"}]),
        ],
    }


def imported(t, file):
    report = t.import_file(t.player, "fvtt-Actor-orla.json", file)
    return report["imported"][0]["id"], report["warnings"]


def test_a_hero_comes_as_they_stood_even_without_the_packs(t):
    orla, warnings = imported(t, export())
    hero, sheet = t.creature(orla), t.sheet(orla)

    assert (warnings, hero["owner"], sheet["caption"]) == ([], t.player, "Level 4 Foxfolk Ravager")
    assert [hero[key] for key in ("hp", "max_hp", "temp_hp", "wounds", "armor", "speed")] == [
        17,
        42,
        3,
        2,
        2,
        7,
    ]
    assert [stat["value"] for stat in sheet["stats"]] == [3, 2, -1, 0]
    assert [save["advantage"] for save in sheet["saves"]] == [1, 0, -1, 1]
    assert {skill["id"]: skill["bonus"] for skill in sheet["skills"]}["might"] == 7
    assert (hero["hit_dice"]["left"], hero["counters"][0]["left"], hero["pools"][0]["faces"]) == (
        1,
        1,
        [4, 2],
    )
    assert "poisoned" in hero["conditions"]
    assert "prone" not in hero["conditions"]
    assert (sheet["languages"], sheet["coins"]["gp"]) == (["Common", "Deep Speak"], 12)
    assert sheet["notes"] == "Fears geese.\nOwes & pays."
    assert t.seen("features", t.feature(orla, "Notched Axe"))["summary"] == "1d10+3 slashing"

    t.do(t.player, "item.equip", feature=t.feature(orla, "Mail"))
    assert t.creature(orla)["armor"] == 5
    assert "Ravager is not in the compendium" in t.do(t.player, "hero.level_up", creature=orla)["warnings"][0]


@pytest.mark.parametrize("sources", [True, False])
def test_levels_go_on_and_back_without_giving_anything_twice(t, sources):
    t.import_file(t.gm, "pack.json", RAVAGER)
    file = export()
    file["items"] = [item | ({} if sources else {"_stats": None}) for item in file["items"]]
    orla, _ = imported(t, file)
    before = t.names(orla)

    assert t.do(t.player, "hero.level_up", creature=orla)["warnings"] == []
    assert (t.names(orla), t.seen("features", t.feature(orla, "Notched Axe"))["quantity"]) == (before, 2)
    for _ in range(4):
        t.do(t.player, "hero.level_down", creature=orla)
    assert (t.creature(orla)["max_hp"], t.sheet(orla)["stats"][0]["value"]) == (22, 2)
    assert set(before) - set(t.names(orla)) == {"Howl"}


@pytest.mark.parametrize(("bonus", "max_hp"), [(2, 42), (5, 47)])
def test_hp_that_an_older_foundry_stored_for_a_rule_count_once(t, bonus, max_hp):
    file = export()
    file["system"]["attributes"]["hp"]["bonus"] = bonus

    assert t.creature(imported(t, file)[0])["max_hp"] == max_hp


def test_what_has_no_place_here_is_reported(t):
    file = export()
    file["system"] |= {"inventory": {"bonusSlots": 2}, "savingThrows": {"dexterity": {"defaultRollMode": 2}}}
    file["items"].append({"name": "Kite", "type": "vehicle"})

    assert imported(t, file)[1] == [
        "Orla: Kite is of an unknown type.",
        "Orla: set by hand in Foundry, and left out: more slots.",
        "Orla: by the rules, these differ from Foundry's: the advantage on DEX saves.",
    ]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file["system"].pop("abilities"), "not a character of Foundry's Nimble system"),
        (
            lambda file: file["items"][0]["system"].update(classLevel=21),
            "classLevel: expected a level from 1",
        ),
        (lambda file: file["system"]["abilities"]["will"].update(baseValue="n/a"), "will.baseValue"),
        (lambda file: file["system"]["currency"].update(gp=-4), "coins"),
        (lambda file: file["items"].append(RAVAGER[0]), "more than one class"),
    ],
)
def test_a_bad_export_names_its_cause_and_changes_nothing(t, spoil, cause):
    spoil(file := export())
    events = len(t.events)
    with pytest.raises(Rejected) as refusal:
        imported(t, file)

    assert (refusal.value.code, len(t.events)) == ("bad_file", events)
    assert cause in refusal.value.message


def test_a_choice_that_a_pack_also_writes_as_a_grant_raises_no_warning(t):
    option = {"label": "Choose a Cry", "applyAtLevels": [2], "selectionGroups": ["war-cries"]}
    grant = {"type": "grantItem", "label": "Choose a Cry", "uuid": "Item.elsewhere"}
    place = {"class": "ravager", "group": "ravager-progression", "gainedAtLevels": [2]}
    t.import_file(
        t.gm,
        "pack.json",
        [*RAVAGER, document("cry", "feature", rules=[grant], levelUpOptions=[option], **place)],
    )
    hero = t.do(t.player, "hero.create", **{"class": "ravager"})["creature"]

    assert t.do(t.player, "hero.level_up", creature=hero)["warnings"] == []
    assert "Howl" in t.names(hero)

"""Monsters of our own writing, in the shapes of Nimble Nexus."""

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablehost.games.nimble.library.action_words import read_action
from tablehost.games.nimble.rules.content import Activation
from tablehost.games.nimble.rules.words import reach_text
from tablehost.kit import Rejected
from tests.games.nimble.table import Table

NIP = {
    "name": "Nip.",
    "damage": {"roll": "1d6+2"},
    "description": "1d6+2. (or Spit, Range 6) On hit: [[Prone]].",
}
WADERS = {
    "type": "families",
    "id": "w",
    "attributes": {"abilities": [{"name": "Wet", "description": "Resistant to fire and acid damage."}]},
}


def monster(name="Marsh Heron", links=None, **attributes):
    usual = {"name": name, "hp": 12, "level": "1/2", "size": "large", "armor": "medium", "actions": [NIP]}
    return {"type": "monsters", "attributes": usual | attributes, "relationships": links}


def spawned(t, file):
    report = t.import_file(t.gm, "monster.json", file)
    ids = [t.do(t.gm, "creature.spawn", entry=one["id"])["creatures"][0] for one in report["imported"]]
    return *ids, report["warnings"]


@pytest.mark.parametrize("links", [{"families": {"data": [{"id": "w"}]}}, {"family": {"data": {"id": "w"}}}])
def test_a_monster_comes_with_its_family_and_attacks_from_near_and_far(t, links):
    movement = [{"speed": 4}, {"mode": "fly", "speed": 9}]
    heron, warnings = spawned(
        t, {"data": monster(links=links, movement=movement, kind="Large Bird"), "included": [WADERS]}
    )

    assert (t.names(heron), warnings) == (["Wet", "Nip", "Spit"], [])
    sheet = t.sheet(heron)
    assert sheet["caption"] == "Level 1/2 · Large · Bird"
    assert (sheet["resistances"], sheet["movement"]) == (["fire", "acid"], {"walk": 4, "fly": 9})
    assert t.seen("features", t.feature(heron, "Spit"))["reach"] == "Range 6"
    victim = t.monster()
    t.apply(t.use(heron, t.feature(heron, "Nip"), victim, faces=[3]))
    assert (t.creature(victim)["hp"], t.creature(victim)["conditions"]) == (45, ["hampered", "prone"])


@pytest.mark.parametrize("wrapped", [str, lambda text: {"description": text}])
def test_a_legendary_monster_has_its_saves_bloodied_and_last_stand(t, wrapped):
    stand = wrapped("She is dying! 15 more damage and she dies.")
    queen = monster(
        hp=40, legendary=True, saves={"all": 1, "wil": -1}, bloodied=wrapped("Shrieks."), lastStand=stand
    )
    boss, warnings = spawned(t, {"data": [queen]})

    assert [save["advantage"] for save in t.sheet(boss)["saves"]] == [1, 1, 1, -1]
    assert warnings == ["Marsh Heron: apply some or all of “Bloodied”, “Last Stand” by hand."]
    t.do(t.gm, "creature.adjust", creatures=[boss], change=-40)
    assert (t.creature(boss)["kind"], t.creature(boss)["last_stand"]["left"]) == ("solo", 15)
    assert t.seen("features", t.feature(boss, "Last Stand"))["lit"]


def test_teams_hazards_namesakes_and_a_missing_family_are_reported(t):
    members = [{"name": "Left", "hp": 0, "hpPerHero": 10}, {"name": "Right", "hp": 7, "armor": "heavy"}]
    data = [
        monster("Twins", hp=0, legendary=True, members=members),
        monster("Pit", hp=None, hazard=True, actions=[{"name": "Drop", "damage": "2d6"}]),
        monster(links={"families": {"data": [{"id": "gone"}]}}),
        monster(minion=True),
    ]
    *ids, warnings = spawned(t, {"data": data})

    assert [t.creature(id)["max_hp"] for id in ids] == [40, 7, 1, 12, 1]
    assert warnings == [
        "Twins is a team, and comes as Left, Right.",
        "Left has 10 HP for each hero, and comes with those for four.",
        "Pit is a hazard without HP, and comes with 1.",
        "Marsh Heron: its family is not in the file, so the family's abilities are missing.",
    ]


@pytest.mark.parametrize(
    "file",
    [
        {
            "name": "Marsh Heron",
            "CR": "Lvl 1/2 Large Bird",
            "hp": "12",
            "armor": "M",
            "actions": [{"name": "", "actions": [{"name": "Nip", "desc": "1d6+2 On hit: Prone."}]}],
        },
        {
            "documents": [
                {"type": "nimblev2-monster", **monster(armor="Medium")["attributes"], "attacks": [NIP]}
            ]
        },
        {"monsters": [monster()["attributes"]]},
    ],
)
def test_the_other_shapes_give_the_same_monster(t, file):
    heron, _ = spawned(t, file)

    assert [t.creature(heron)[key] for key in ("max_hp", "armor", "size")] == [12, "medium", 2]
    assert t.sheet(heron)["level"] == "1/2"
    assert t.seen("features", t.feature(heron, "Nip"))["summary"] == "1d6+2 damage, Prone"


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"hp": "lots"}, 'Dud: At data[1].attributes.hp: expected a number, found "lots".'),
        ({"hp": 0}, "hp: expected at least 1"),
        ({"armor": "plate"}, "armor: expected none, medium, heavy"),
        ({"saves": {"cha": 1}}, "saves.cha: expected a save named"),
        ({"movement": [{"speed": -1}]}, "speed"),
    ],
)
def test_a_bad_monster_is_named_and_nothing_comes_in(t, fault, cause):
    events = len(t.events)
    with pytest.raises(Rejected) as refusal:
        t.import_file(t.gm, "list.json", {"data": [monster(), monster("Dud", **fault)]})

    assert (refusal.value.code, len(t.events)) == ("bad_file", events)
    assert cause in refusal.value.message


HIT = {"kind": "damage", "formula": "2d6"}
SURE = HIT | {"can_crit": False, "can_miss": False}
DODGE = {"kind": "save", "formula": "13", "stat": "dexterity"}
PRONE = {"kind": "condition", "condition": "prone"}


@pytest.mark.parametrize(
    ("roll", "text", "effects", "reach", "whole"),
    [
        ("2d6", "(Reach 3) Cold damage.", [HIT | {"damage_type": "cold"}], "Reach 3", True),
        ("2D6 cold", "", [HIT | {"damage_type": "cold"}], "", True),
        ("2d6", "Cold and fire damage.", [HIT], "", False),
        ("2d6", "It takes 3 fire damage itself.", [HIT], "", False),
        ("2d6", "Damage to all enemies within Reach 2.", [HIT], "Emanation 2", True),
        ("2d6", "Pushes a barrel within Reach 9.", [HIT], "", False),
        ("2d6", "Cone 4: DC 13 DEX save or damage.", [SURE | {"branch": "failed"}, DODGE], "Cone 4", True),
        ("2d6", "DC 13 DEX save. Half on save.", [SURE | {"half_on_pass": True}, DODGE], "", True),
        ("2d6", "DC 13 DEX save or Prone.", [HIT, DODGE, PRONE | {"branch": "failed"}], "", True),
        ("", "DC 13 DEX save or 2d6 damage.", [SURE | {"branch": "failed"}, DODGE], "", True),
        ("2d6", "On crit: Prone.", [HIT, PRONE | {"on": "crit"}], "", True),
        ("2d6", "On hit: Prone (escape DC 13 DEX save).", [HIT, PRONE | {"on": "hit"}], "", False),
        ("2d6", "On hit: Prone if it is Small.", [HIT], "", False),
        ("2d6", "On hit: Prone foes are eaten.", [HIT], "", False),
        ("2d6", "If it is wet: DC 13 DEX save or Prone.", [HIT], "", False),
        ("2d6", "Heal an ally.", [{"kind": "healing", "formula": "2d6"}], "", False),
        ("2d6x", "", [HIT | {"can_crit": False}], "", True),
        ("2d6v", "", [HIT], "", False),
        ("d66", "", [SURE | {"formula": "(1d6*10)+1d6"}], "", True),
        ("9", "(Reach 9)", [SURE | {"formula": "9"}], "Reach 9", True),
        ("", "2 allies move.", [], "", False),
        ("special", "", [], "", False),
    ],
)
def test_only_what_is_safe_is_read_from_the_words(roll, text, effects, reach, whole):
    read = read_action(roll, text, Activation())

    assert list(msgspec.to_builtins(read.activation.effects)) == effects
    assert (reach_text(read.activation), read.whole) == (reach, whole)


PHRASES = [
    *("On hit: ", "On crit: ", "DC 13 DEX save", " or ", "Prone", "+5 damage", "half on save", "fire damage"),
    *(
        "(Reach 2)",
        "Cone 3",
        "(1 use)",
        "(or Toss, Range 4)",
        "2d6",
        "1d0",
        ". ",
        ", ",
        "(",
        ")",
        "<b>",
        "**",
        "\\1",
    ),
]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(*[st.lists(st.sampled_from(PHRASES), max_size=8).map("".join)] * 2)
def test_any_mix_of_phrases_gives_an_action_that_can_be_used(roll, text):
    t = Table()
    heron, _ = spawned(t, {"data": monster(actions=[{"name": "Odd", "damage": roll, "description": text}])})

    assert t.card(t.use(heron, t.feature(heron, "Odd"), t.monster(), confirm=True))["creature"] == heron

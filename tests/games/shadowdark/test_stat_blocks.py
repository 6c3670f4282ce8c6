"""Attack lines, pasted text and monster JSON."""

import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablehost.games.shadowdark.formats import stat_block
from tablehost.games.shadowdark.formats.monsters import read_attacks
from tablehost.kit import Rejected

STATS = "MV near (swim), S +2, D +3, C +0, I −3, W +1, Ch –2, AL N"
ATTACKS = "2 bite +3 (1d6 + 1) and 1 lash (near) +2 (1d4 + sting) or 1 spell +4"
EEL = f"AC 14 (slime + scales), HP 21, ATK {ATTACKS}, {STATS}, LV 4"
TRAITS = (
    "Sting. DC 12 CON or numb. It wears off.\nJolt (WIS Spell). Self. DC 13. All in close take 2d6 damage."
)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (
            "2 spear (close/ near) +2 (1d6)",
            {"name": "spear", "quantity": 2, "range": "close/near", "bonus": 2, "damage": "1d6"},
        ),
        ("1 maul −1 (2d6 + 2)", {"bonus": -1, "damage": "2d6+2", "rider": ""}),
        ("1 fang +4 (1d8 + poison + grab)", {"damage": "1d8", "rider": "poison + grab"}),
        ("1 nip +0 (1 + itch)", {"damage": "1", "rider": "itch"}),
        ("1 tooth and claw +1 (1d4)", {"name": "tooth and claw"}),
        ("4 +3 keen blade +9 (1d10)", {"name": "+3 keen blade", "quantity": 4, "bonus": 9}),
        ("1 chill touch +3", {"mode": "attack", "damage": ""}),
        ("1 whirlwind", {"mode": "trait"}),
        ("2 spell +5", {"mode": "casting", "bonus": 5}),
        ("1d4 spark", {"name": "spark", "rolled_quantity": "1d4"}),
    ],
)
def test_an_attack_line_is_read(line, expected):
    (attack,) = read_attacks(line)

    assert {field: getattr(attack, field) for field in expected} == expected


def test_a_short_sentence_is_told_from_the_name_of_a_trait():
    traits = "Slick. Hard to hold. Amphibious.\nGulp. Swallowed whole.\nDrain. Touch. The target tires."
    (block,) = stat_block.read(f"MUD EEL\n{EEL}\n{traits}")

    assert [(trait.name, trait.description) for trait in block.monster.sheet.abilities] == [
        ("Slick", "Hard to hold. Amphibious."),
        ("Gulp", "Swallowed whole."),
        ("Drain", "Touch. The target tires."),
    ]


@pytest.mark.parametrize(("effect", "dice"), [("2d6 cold damage", "2d6"), ("1d4 CON damage", "")])
def test_a_trait_shows_and_rolls_the_dice_that_cost_hit_points(t, effect, dice):
    text = f"WISP\nAC 10, HP 4, ATK 1 chill, {STATS}, LV 1\nChill. All in near take {effect}."
    (id,) = t.do(t.gm, "statblock.add", text=text, spawn=True)["creatures"]

    assert (t.creature(id)["actions"][0]["dice"], t.use(id, []).get("formula", "")) == (dice, dice)


def test_a_pasted_block_shows_which_attacks_go_together_and_casts_with_the_spell_bonus(t):
    (id,) = t.do(t.gm, "statblock.add", text=f"MUD EEL\nLong and\nrude.\n{EEL}\n{TRAITS}", spawn=True)[
        "creatures"
    ]
    eel = t.creature(id)

    assert (eel["name"], eel["hp"], eel["armor"], eel["description"]) == ("Mud Eel", 21, 14, "Long and rude.")
    assert eel["routine"] == [["2 bite", "1 lash"], ["1 spell"]]
    assert [action["name"] for action in eel["actions"]] == ["bite", "lash", "Jolt"]
    assert eel["abilities"] == [{"name": "Sting", "description": "DC 12 CON or numb. It wears off."}]
    assert [stat["modifier"] for stat in eel["stats"].values()] == [2, 3, 0, -3, 1, -2]
    card = t.use(id, [], 9, 3, 4, action="s0")
    assert (card["outcome"], card["check"], card["total"]) == ("success", 13, 7)


@given(st.randoms(use_true_random=False))
def test_lines_may_break_at_any_space(random):
    def broken(text):
        return re.sub(" ", lambda _: random.choice([" ", " ", "\n", " \r\n"]), text)

    clean = stat_block.read(f"MUD EEL\n{EEL}\n{TRAITS}\n" * 2)

    assert stat_block.read("".join(f"MUD EEL\n{broken(EEL)}\n{broken(TRAITS)}\n" for _ in range(2))) == clean


@given(
    st.integers(0, len(EEL) + 80), st.integers(0, 12), st.text("0123456789d/*+-(), .\nACHPLV٣é", max_size=8)
)
def test_damaged_text_is_read_or_refused_but_never_crashes(at, length, noise):
    text = f"Eel\n{EEL}\n{TRAITS}"
    with suppress(Rejected):
        assert all(
            block.monster.max_hp >= 1 for block in stat_block.read(text[:at] + noise + text[at + length :])
        )


def test_paired_numbers_make_a_lesser_and_a_greater_monster(t):
    text = f"Gust\nAC 12, HP 13/27, ATK 1 buffet (close/near) +3 (1d6/2d6), {STATS}, LV 3/6"
    found = t.query(t.gm, "statblock.preview", text=text)["monsters"]

    assert [
        (m["name"], m["max_hp"], m["level"], m["actions"][0]["damage"], m["actions"][0]["range"])
        for m in found
    ] == [
        ("Lesser Gust", 13, 3, "1d6", "close/near"),
        ("Greater Gust", 27, 6, "2d6", "close/near"),
    ]


def test_a_starred_number_is_asked_for(t):
    text = f"Many-Head\nAC 15, HP *, ATK 1 bite +6 (1d8), {STATS}, LV *"

    assert t.query(t.gm, "statblock.preview", text=text)["monsters"][0]["asks"] == ["hp", "level"]
    assert "HP and LV open" in t.refused(t.gm, "statblock.add", text=text).message
    (id,) = t.do(t.gm, "statblock.add", text=text, numbers={"Many-Head": {"hp": 44, "level": 8}}, spawn=True)[
        "creatures"
    ]
    assert (t.creature(id)["hp"], t.creature(id)["level"]) == (44, 8)


def test_a_block_that_is_cut_off_names_the_monster_and_the_place(t):
    refusal = t.refused(t.gm, "statblock.add", text=f"Eel\n{EEL[:-12]}")

    assert refusal.message == "Eel, line 2: Expected AL and its value, but the text ends."


def test_one_bad_monster_does_not_stop_the_rest_of_its_file(t):
    good = {
        "name": "Imp",
        "ac": "12",
        "hp": 5,
        "attack": "1 jab +2 (1d4)",
        "stats": {"dex": "+2"},
        "actions": None,
    }
    report = t.import_file(t.gm, "b.json", [good | {"name": "Bad", "hp": "many"}, good])
    (id,) = t.do(t.gm, "creature.spawn", entry=report["imported"][0]["id"])["creatures"]

    assert report["warnings"] == ['b.json: At [0].hp: expected a number, found "many".']
    assert (t.creature(id)["armor"], t.creature(id)["stats"]["dex"]["modifier"]) == (12, 2)


def test_twenty_monsters_ship_and_all_they_have_can_be_used(t):
    entries = [entry for entry in t.library(t.gm) if entry["kind"] == "monster"]
    assert (len(entries), [one for one in t.library(t.player) if one["kind"] == "monster"]) == (20, [])
    for entry in entries:
        (id,) = t.do(t.gm, "creature.spawn", entry=entry["id"])["creatures"]
        assert [
            t.use(id, [id], action=action["id"], all=True)["title"] for action in t.creature(id)["actions"]
        ]
        t.do(t.gm, "creature.remove", creatures=[id])


def test_a_template_is_edited_and_its_copies_are_numbered(t):
    entry = t.do(t.gm, "library.save", name="Rat", max_hp=2, sheet={})["entry"]
    t.do(t.gm, "library.save", entry=entry, name="Rat", max_hp=3, sheet={"armor": 11})
    t.do(t.gm, "creature.spawn", entry=entry, count=2)

    assert {name: (one["hp"], one["armor"]) for name, one in t.named().items()} == {
        "Rat": (3, 11),
        "Rat 2": (3, 11),
    }

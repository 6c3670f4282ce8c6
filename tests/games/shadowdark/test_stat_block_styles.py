"""One monster, written as books, PDFs, wikis and people write it."""

import json
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablehost.games.shadowdark.formats import stat_block

STATS = "MV near, S +0, D +1, C +0, I -1, W +0, Ch -2, AL N, LV 1"
HOUND = f"MIRE HOUND\nA wet dog.\nAC 12, HP 7, ATK 1 bite +2 (1d6), {STATS}\n"


def one(text):
    (block,) = stat_block.read(text)
    return block.monster


def test_traits_may_end_their_names_with_a_colon():
    traits = "Spark (INT Spell): DC 11. One target takes 1d6 damage.\nReek: DC 9 CON or retch."
    sheet = one(HOUND.replace("1 bite +2 (1d6)", "1 spell +2") + traits).sheet
    assert [(spell.name, spell.dc, spell.damage) for spell in sheet.spells] == [("Spark", 11, "1d6")]
    assert [trait.name for trait in sheet.abilities] == ["Reek"]


def test_underscores_go_around_a_word_and_stay_inside_one():
    (trait,) = one(HOUND + "Reek. It smells of __wet__ dog___hair.").sheet.abilities
    assert "of wet dog___hair." in str(trait)


def test_a_spell_that_heals_has_its_dice():
    (spell,) = one(HOUND + "Mend (WIS Spell). DC 11. Heal one ally in close for 1d4 HP.").sheet.spells
    assert (spell.damage, spell.healing) == ("1d4", True)


def test_an_attack_finds_its_dice_in_a_trait_in_lower_case():
    text = (
        HOUND.replace("1 bite +2 (1d6)", "1 fire breath")
        + "Wet. It drips. Fire breath. DC 12 DEX or 3d6 damage."
    )
    sheet = one(text).sheet
    assert sheet.damage_of(sheet.attacks[0]) == "3d6"


@pytest.mark.parametrize(
    ("line", "attacks"),
    [
        ("1 bas-\ntard sword +2 (1d8)", [("bastard sword", "1d8", "")]),
        ("1 two-\nhanded axe +2 (d6)", [("two-handed axe", "1d6", "")]),
        ("1 torch +2 (1d6 + 2, sets cloth alight)", [("torch", "1d6+2", "sets cloth alight")]),
        ("claw +1 (1d4) and bite +2 (1d6)", [("claw", "1d4", ""), ("bite", "1d6", "")]),
    ],
)
def test_attacks_as_people_write_them(line, attacks):
    sheet = one(HOUND.replace("1 bite +2 (1d6)", line)).sheet
    assert [(attack.name, attack.damage, attack.rider) for attack in sheet.attacks] == attacks


def test_a_name_may_break_and_a_trait_may_give_other_stats():
    pups = "Pups. Each pup is LV 1, AC 11, HP 3, and bites once.\n"
    blocks = stat_block.read(HOUND + pups + HOUND.replace("MIRE HOUND", "GREATER HOUND,\nBOG"))
    assert [(block.monster.name, len(block.monster.sheet.abilities)) for block in blocks] == [
        ("Mire Hound", 1),
        ("Greater Hound, Bog", 0),
    ]


@pytest.mark.parametrize(
    "text",
    [
        HOUND.replace("AC ", "AC: ").replace("S +0", "STR +0").replace("HP 7", "HP 7 (2d6)"),
        "---\nname: Mire Hound\n---\n" + HOUND.removeprefix("MIRE HOUND\n"),
        "---\nname: Mire Hound\ndescription: A wet dog.\nac: 12\nhp: 7\natk: 1 bite +2 (1d6)\nmv: near\n"
        "alignment: N\nlevel: 1\n---\n| S | D | C | I | W | Ch |\n|--|--|--|--|--|--|\n"
        "| +0 | +1 | +0 | -1 | +0 | -2 |",
    ],
)
def test_other_layouts_give_the_same_monster(text):
    assert one(text) == one(HOUND)


def test_json_in_other_words_and_in_a_fence_is_read(t):
    scores = {
        "strength": 0,
        "dexterity": 1,
        "constitution": 0,
        "intelligence": -1,
        "wisdom": 0,
        "charisma": -2,
    }
    monster = {"name": "Hound", "armor_class": 12, "hit_points": 7, "attacks": "1 bite +2 (1d6)", **scores}
    monster["traits"] = [{"name": "Reek", "description": "Retch."}]
    (entry,) = t.import_file(t.gm, "hound.md", f"My dog:\n\n```json\n{json.dumps(monster)}\n```\n")[
        "imported"
    ]
    hound = t.creature(t.do(t.gm, "creature.spawn", entry=entry["id"])["creatures"][0])
    assert (hound["armor"], hound["hp"], hound["stats"]["cha"]["modifier"]) == (12, 7, -2)
    assert (hound["actions"][0]["name"], hound["abilities"][0]["name"]) == ("bite", "Reek")


def test_what_cannot_be_placed_is_shown_and_reported(t):
    text = HOUND.replace("AC 12", "AC *").replace("(1d6)", "(1d6) or 1 maul +* (1d8)") + "it bites 2 ways"
    (shown,) = t.query(t.gm, "statblock.preview", text=text)["monsters"]
    assert len(shown["unplaced"]) == 3
    warnings = " ".join(t.import_file(t.gm, "hound.txt", text)["warnings"])
    assert [
        part for part in ("1 maul +* (1d8)", "it bites 2 ways", "AC is left open") if part not in warnings
    ] == []


@pytest.mark.parametrize("filler", [" ", "\n", "1", "(", "A ", "Ab. ", "**", "[[", "AC 1, HP 2, "])
def test_a_long_run_of_anything_is_dealt_with(filler):
    """A reader that backtracks would not finish these in a day."""
    problems = []
    stat_block.read(f"Wolf\nAC 1, HP 2, ATK{filler * 20_000}x", problems)
    stat_block.read(HOUND + filler * 20_000 + "x\n" + HOUND, problems)
    assert problems


NAMES = ["Mire Hound", "Hound, Bog", "Will-O'-Wisp", "The Ten-Eyed One", "Ælf (Young)"]
TRAITS = {
    "Reek": "DC 9 CON or retch. It wears off at dawn.",
    "Crown of Thorns": "Whoever strikes it takes 1d4 damage.",
    "Half-Seen": "Hard to hit in dim light (but not in the dark).",
    "Spark (INT Spell)": "Self. DC 11. One target takes 1d6 damage.",
}
monsters = st.tuples(
    st.sampled_from(NAMES),
    st.integers(1, 99),
    st.lists(st.integers(-4, 4), min_size=6, max_size=6),
    st.lists(st.sampled_from(sorted(TRAITS)), unique=True),
)


def written(monster, *, name="{}", label="{}", trait="{}.", between=", ", width=1000):
    title, hp, modifiers, traits = monster
    stats = zip(("S", "D", "C", "I", "W", "Ch"), (f"{number:+}" for number in modifiers), strict=True)
    fields = [
        ("AC", "13 (hide)"),
        ("HP", hp),
        ("ATK", "2 bite +3 (1d6 + reek) or 1 howl"),
        ("MV", "near (swim)"),
    ]
    line = between.join(
        f"{label.format(key)} {value}" for key, value in (*fields, *stats, ("AL", "C"), ("LV", 3))
    )
    lines = ["A wet and sorry beast.", line, *(f"{trait.format(key)} {TRAITS[key]}" for key in traits)]
    wrapped = (textwrap.fill(part, width, break_on_hyphens=False) for part in lines)
    return "\n".join((name.format(title) if name else title.upper(), *wrapped))


styles = st.one_of(
    st.fixed_dictionaries(
        {"name": st.just(""), "trait": st.sampled_from(["{}.", "{}:"]), "width": st.integers(24, 70)}
    ),
    st.fixed_dictionaries(
        {
            "name": st.sampled_from(["## {}", "**{}**", "{}"]),
            "label": st.sampled_from(["**{}**", "**{}:**", "{}:"]),
            "trait": st.sampled_from(["**{}.**", "**{}:**", "**{}**.", "- **{}.**"]),
            "between": st.sampled_from([", ", " ", " | "]),
        }
    ),
)


@given(st.lists(monsters, min_size=1, max_size=3), styles)
def test_random_monsters_come_back_from_every_style(some, style):
    blocks = stat_block.read("\n".join(written(monster, **style) for monster in some))
    for (name, hp, modifiers, traits), block in zip(some, blocks, strict=True):
        sheet = block.monster.sheet
        assert (block.monster.name, block.monster.max_hp, list(sheet.modifiers.values())) == (
            name,
            hp,
            modifiers,
        )
        assert {trait.name: trait.description for trait in sheet.abilities} == {
            key: TRAITS[key] for key in traits if "Spell" not in key
        }
        assert len(sheet.spells) == sum("Spell" in key for key in traits)
        assert ([attack.name for attack in sheet.attacks], sheet.description) == (
            ["bite", "howl"],
            "A wet and sorry beast.",
        )
        assert block.unplaced == ()

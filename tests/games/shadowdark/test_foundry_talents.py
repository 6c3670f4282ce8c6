"""Classes, talents and magic gear in the shapes that the packs give them, in this project's own words."""

import pytest

from tests.games.shadowdark.test_characters import action, carry, pick, refusal, use
from tests.games.shadowdark.test_foundry_packs import SLING, effect, item, link, result, zipped

ASKED = {"flags": {"shadowdark": {"situational": True}}}
SCORES = {"str": 10, "dex": 10, "con": 16, "int": 14, "wis": 10, "cha": 16}


def talent(id, name, text="", effects=()):
    return item(id, "Talent", name, effects, description=f"<p>{text}</p>")


def play(t, documents, talents=(), rolled=(), **system):
    """A PC of a class with these talents, whose talent roll is always a choice among `rolled`."""
    links = {"talents": [*map(link, talents)], "classTalentTable": "RollTable.table"}
    rows = [result(id, 2, 12, documentUuid=link(id)) for id in rolled]
    table = {"_key": "!tables!table", "name": "Talents", "formula": "2d6", "results": rolled}
    calling = item("class", "Class", "Drifter", hitPoints="d8", allWeapons=True, **links, **system)
    report = t.import_file(t.gm, "packs.zip", zipped([calling, *[table] * bool(rows), *rows, *documents]))
    assert report["warnings"] == []
    args = {"class": "foundry-class", "ancestry": "starter-goblin", "scores": SCORES, "owner": t.player}
    return t.do(t.gm, "hero.create", **args, shop=False, choose=True)["creature"]


def powers(t, pc):
    return {one["name"]: one["left"] for one in t.creature(pc)["character"]["powers"]}


def d20s(t, command, *faces, **args):
    card = t.card(t.do(t.player, command, **args, faces=faces)["card"])
    return [die["face"] for die in card["dice"]]


def test_a_ranger_brews_the_remedies_that_a_talent_links_to_and_masters_one(t):
    remedies = [
        item(name, "Class Ability", name, ability="int", dc=dc, loseOnFailure=True)
        for name, dc in (("Poultice", 11), ("Tonic", 15))
    ]
    documents = [
        *remedies,
        talent("herbs", "Herbalism", f"Brew @UUID[{link('Poultice')}]{{one}} or @UUID[{link('Tonic')}]."),
        talent("paths", "Pathwise", "You have advantage on checks to follow a trail."),
        talent("better", "Herbalism Check Advantage"),
        talent("die", "Heavy Hand", effects=[effect("roll.attack.upgrade-damage-die.REPLACEME", "5")]),
    ]
    casting = {"ability": "", "class": "__not_spellcaster__"}
    pc = play(t, documents, ["herbs", "paths"], ["better", "die"], spellcasting=casting)
    pick(t, pc, "Herbalism Check Advantage", "Tonic")

    assert d20s(t, "talent.use", 2, 13, creature=pc, name="Tonic") == [2, 13]
    assert d20s(t, "talent.use", 8, creature=pc, name="Poultice") == [8]
    assert powers(t, pc) == {"Poultice": 0, "Tonic": None}
    assert d20s(t, "check.roll", 3, 4, creature=pc, stat="wis", talents=["Pathwise"]) == [3, 4]
    assert d20s(t, "check.roll", 3, creature=pc, stat="wis") == [3]

    for _ in range(2):
        t.do(t.gm, "hero.level_up", creature=pc, choose=True)
    pick(t, pc, "Heavy Hand", "Dagger")
    carry(t, pc, "Dagger")
    assert action(t, pc, "Dagger")["dice"] == "1d12"


def test_a_witch_casts_with_cha_studies_no_scrolls_and_gains_a_daily_use_with_each_repeat(t):
    documents = [
        *(item(name, "Spell", name, tier=1, **{"class": [link("class")]}) for name in ("Sour", "Knot")),
        talent("hop", "Hop to the Cat", "1/day, be where your cat is."),
    ]
    known = {str(level): {"1": 1, "2": None} for level in range(1, 11)}
    pc = play(
        t, documents, rolled=["hop"], spellcasting={"ability": "cha", "class": "", "spellsknown": known}
    )
    pick(t, pc, "Sour")
    carry(t, pc, "Scroll of Knot")
    assert [action(t, pc, name)["bonus"] for name in ("Sour", "Scroll of Knot")] == [3, 3]
    assert refusal(t, t.player, "scroll.study", creature=pc, name="Scroll of Knot") == "not_allowed"
    assert use(t, pc, "Sour", 1)["fumble"] == "mishap"

    t.do(t.player, "talent.use", creature=pc, name="Hop to the Cat")
    assert refusal(t, t.player, "talent.use", creature=pc, name="Hop to the Cat") == "spent"
    for _ in range(2):
        t.do(t.gm, "hero.level_up", creature=pc)
    assert powers(t, pc) == {"Hop to the Cat": 1}


@pytest.mark.parametrize(
    ("name", "more", "uses"),
    [
        ("Omen", "Additional Omen Use", 2),
        ("Smoke Step", "Additional Use of Smoke Step", 2),
        ("Petrifying Gaze", "+1 use per day of Petrifying Gaze", 4),
    ],
)
def test_a_talent_adds_a_use_to_another(t, name, more, uses):
    ability = item("a", "Class Ability", name, limitedUses=True, uses={"max": 1})
    pc = play(t, [ability, talent("more", more)], rolled=["more"], classAbilities=[link("a")])

    assert powers(t, pc) == {name: uses}


def test_a_last_stand_rises_on_18(t):
    pc = play(t, [talent("stand", "Last stand")], ["stand"])
    t.hit(pc, -99, 4)
    t.do(t.gm, "crawl.start", faces=[5, 18])

    assert t.creature(pc)["hp"] == 1


def test_a_magic_weapon_doubles_its_whole_damage_when_it_is_in_hand_and_named(t):
    doubling = {"changes": [{"key": "system.roll.attack.damage.this", "mode": 1, "value": "2"}], **ASKED}
    sling = item("bane", "Weapon", "Wolfbane", [effect("roll.attack.damage.this", "1"), doubling], **SLING)
    pc = play(t, [sling])
    carry(t, pc, "Wolfbane")
    assert t.creature(pc)["character"]["situational"] == []

    t.do(t.player, "gear.wear", creature=pc, name="Wolfbane")
    assert t.creature(pc)["character"]["situational"] == ["Wolfbane"]
    assert use(t, pc, "Wolfbane", 10, 3)["total"] == 4
    assert use(t, pc, "Wolfbane", 10, 3, talents=["Wolfbane"])["total"] == 8
    assert use(t, pc, "Wolfbane", 20, 3, 2, talents=["Wolfbane"])["total"] == 12


def test_a_row_of_two_points_gives_both(t):
    words = result("words", 2, 12, description="Add +1 point to two stats")
    one = talent("one", "+1 to Wisdom", effects=[effect("abilities.wis.value", "1")])
    table = {"_key": "!tables!table", "name": "Talents", "formula": "2d6", "results": ["words", "one"]}
    pc = play(t, [table, words, result("one", 2, 12, documentUuid=link("one")), one])

    assert t.creature(pc)["character"]["picks"] == 2

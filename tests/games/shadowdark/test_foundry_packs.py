"""The Foundry system's packs and exports, in their shape and with things of this project's invention."""

import io
import json
import zipfile

import pytest

from tablehost.kit.content.library import entries
from tests.games.shadowdark.test_characters import action, refusal, use


def link(id):
    return f"Compendium.shadowdark.any.Item.{id}"


def item(id, kind, name, effects=(), **system):
    return {"_key": f"!items!{id}", "type": kind, "name": name, "system": system, "effects": list(effects)}


def effect(key, value, **more):
    return {"changes": [{"key": f"system.{key}", "mode": 2, "value": value}], **more}


def result(id, low, high, **more):
    return {"_key": f"!tables.results!table.{id}", "range": [low, high], **more}


MASTERY = [effect(f"roll.melee.{what}.REPLACEME", "1+floor(@level.value/2)") for what in ("bonus", "damage")]
SLING = {"type": "ranged", "range": "far", "damage": {"oneHanded": "d4"}, "cost": {"sp": 5}}
PACKS = [
    item(
        *("class", "Class", "Slinger"),
        hitPoints="1d6",
        weapons=[link("sling")],
        talents=[link("mastery"), link("omen")],
        classTalentTable="RollTable.table",
        titles=[{"from": 1, "lawful": "Shepherd", "neutral": "Shepherd", "chaotic": "Shepherd"}],
    ),
    item("sling", "Weapon", "Sling", **SLING),
    item("mastery", "Talent", "Weapon Mastery", ["a", "b"]),
    {"_key": "!items.effects!mastery.a", **MASTERY[0]},
    {"_key": "!items.effects!mastery.b", **MASTERY[1]},
    {"_key": "!items.effects!mastery.stale", **effect("attributes.ac.value", "9")},
    item("omen", "Talent", "Weather Eye", description="<p>You smell rain.</p>"),
    item("quick", "Talent", "+2 to Dexterity", ["a"]),
    {"_key": "!items.effects!quick.a", **effect("abilities.dex.value", "2")},
    {"_key": "!tables!table", "name": "Class Talents: Slinger", "formula": "2d6", "results": ["a"]},
    result("a", 2, 12, documentUuid=link("quick")),
    item("odd", "Spell", "Odd", tier="high"),
]
NPC = {
    "type": "NPC",
    "name": "Bog Hermit",
    "system": {
        "attributes": {"ac": {"value": 12}, "hp": {"max": 9}},
        "spellcasting": {"ability": "wis", "attacks": 1, "bonus": 3},
    },
    "items": [
        {
            "type": "NPC Attack",
            "name": "Stick",
            "system": {"bonuses": {"attackBonus": 1}, "damage": {"value": "1d4"}},
        },
        {"type": "Spell", "name": "Mire", "system": {"tier": 2, "description": "<p>[[/r 1d6]] damage.</p>"}},
    ],
}
PC = {
    "type": "Player",
    "name": "Hob",
    "system": {
        "abilities": {"dex": {"value": 14}},
        "attributes": {"ac": {"value": 99}, "hp": {"max": 6, "value": 5}},
        "class": link("hO7KrvqDRH6kvftJ"),
        "ancestry": link("80h0XXptGDZvGAIZ"),
        "level": {"value": 2, "xp": 4},
    },
    "items": [
        item("", "Talent", "Tough", [effect("attributes.hp.max", "2"), effect("abilities.dex.value", "2")]),
        item(
            "",
            "Weapon",
            "Knife",
            type="melee",
            damage={"oneHanded": "d4"},
            properties=[link("rqQwpoeWEqi0ZcYK")],
        ),
        item("", "Armor", "Jack", ac={"base": 11, "attribute": "dex"}, equipped=True),
        item("", "Armor", "Round Shield", ac={"base": None, "modifier": 2}, equipped=True),
    ],
}


def zipped(documents):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for number, document in enumerate(documents):
            archive.writestr(f"packs/any.db/{number}.json", json.dumps(document))
    return data.getvalue()


def test_a_class_that_only_the_packs_know_plays_and_the_report_names_the_rest(t):
    report = t.import_file(t.gm, "packs.zip", zipped(PACKS))
    assert report["warnings"] == [
        'Odd: At system.tier: expected a number, found "high".',
        "Text alone, to apply by hand: Weather Eye.",
    ]

    args = {"class": "foundry-class", "ancestry": "starter-goblin", "scores": {"dex": 12}, "owner": t.player}
    pc = t.do(t.gm, "hero.create", **args, shop=False)["creature"]
    t.do(t.player, "item.buy", creature=pc, entry="foundry-sling")
    assert (
        t.creature(pc)["armor"],
        action(t, pc, "Sling")["bonus"],
        use(t, pc, "Sling", 10, 2)["total"],
    ) == (12, 3, 3)
    assert "Slinger · Shepherd" in t.creature(pc)["caption"]


def test_a_document_whose_parts_are_missing_says_so(t):
    report = t.import_file(t.gm, "a.zip", zipped([item("sling", "Weapon", "Sling", ["gone"], **SLING)]))

    assert report["warnings"] == ["Sling: parts of it are in files that are missing."]


def test_an_exported_monster_has_its_attacks_and_spells(t):
    (entry,) = t.import_file(t.gm, "hermit.json", NPC)["imported"]
    (id,) = t.do(t.gm, "creature.spawn", entry=entry["id"])["creatures"]

    assert [(one["name"], one["bonus"], one["dice"], one.get("dc")) for one in t.creature(id)["actions"]] == [
        ("Stick", 1, "1d4", None),
        ("Mire", 3, "1d6", 12),
    ]


def test_an_exported_pc_is_derived_anew_without_the_packs_and_survives_a_file_of_ours(t):
    pc = t.import_file(t.player, "hob.json", PC)["imported"][0]["id"]
    sheet = t.creature(pc)
    assert (sheet["hp"], sheet["max_hp"], sheet["armor"], action(t, pc, "Knife")["bonus"]) == (5, 8, 16, 3)
    assert "Dwarf Fighter" in sheet["caption"]
    assert refusal(t, t.player, "hero.level_up", creature=pc) == "no_xp"

    again = t.import_file(t.player, "hob.sdparty", t.export(t.player, pc).data, namesake="keep")["imported"][
        0
    ]["id"]
    assert [t.creature(again)[key] for key in ("character", "actions")] == [
        sheet["character"],
        sheet["actions"],
    ]


def test_a_tables_monsters_can_be_placed(t):
    words = "[[/r 1d4]] @UUID[Compendium.shadowdark.monsters.hermit]{Hermits} wade by"
    table = {"_key": "!tables!table", "name": "Bog", "formula": "1d2", "results": ["a"]}
    hermit = NPC | {"_key": "!actors!hermit"}
    t.import_file(t.gm, "packs.zip", zipped([table, result("a", 1, 2, description=words), hermit]))

    card = t.card(t.do(t.gm, "table.roll", entry="foundry-table", faces=[1, 3])["card"])
    assert card["text"] == "3 Bog Hermit wade by"
    assert [(met["name"], met["count"]) for met in card["monsters"]] == [("Bog Hermit", 3)]


def spawned(t, name):
    entry = next(one for one in entries(t.act(t.gm), "monster") if one.name == name)
    return t.do(t.gm, "creature.spawn", entry=entry.id)["creatures"][0]


@pytest.mark.parametrize(
    ("note", "read"), [("Swim, fly", "double near (swim, fly)"), ("", "double near"), (None, "double near")]
)
def test_a_monster_keeps_how_it_moves(t, note, read):
    t.import_file(t.gm, "a.json", NPC | {"system": NPC["system"] | {"move": "doubleNear", "moveNote": note}})

    assert t.creature(spawned(t, "Bog Hermit"))["movement"] == read


def test_the_stat_block_in_a_monsters_notes_says_which_attacks_go_together(t):
    notes = "<p><strong>ATK</strong> 2 claws +1 (1d4) and 1 beak +1 (1d6) or 1 screech, <b>MV</b> near</p>"
    attacks = [
        {"type": "NPC Attack", "name": name, "system": {"attack": {"num": count}}}
        for name, count in (("Kick", 1), ("Screech", 1), ("Beak", 1), ("Claw", 2))
    ]
    t.import_file(t.gm, "a.json", NPC | {"system": NPC["system"] | {"notes": notes}, "items": attacks})

    routine = t.creature(spawned(t, "Bog Hermit"))["routine"]
    assert routine == [["2 Claw", "1 Beak"], ["1 Screech"], ["1 Kick"], ["1 spell"]]


@pytest.mark.parametrize(("newt_sees", "blind"), [(False, "Newt"), (True, "Peasant")])
def test_dark_adaptation_is_read_unless_every_monster_of_the_packs_has_it(t, newt_sees, blind):
    flags = {"Newt": newt_sees, "Peasant": True}
    monsters = [
        NPC | {"_key": f"!actors!{name}", "name": name, "system": NPC["system"] | {"darkAdapted": flag}}
        for name, flag in flags.items()
    ]
    t.import_file(t.gm, "packs.zip", zipped(monsters))
    wren, ids = t.pc(), {name: spawned(t, name) for name in flags}
    t.do(t.gm, "crawl.start")

    assert t.view(t.gm)["table"]["crawl"]["blind"] == [wren, ids[blind]]


def test_the_packs_gear_takes_the_starter_sets_place_keeps_its_sentences_apart_and_sells_no_magic(t):
    mace = item("mace", "Weapon", "Mace", **SLING, description="<p>Heavy.</p><p>Blunt.</p>")
    t.import_file(t.gm, "a.zip", zipped([mace, item("star", "Weapon", "Star Mace", **SLING, magicItem=True)]))

    maces = [one for one in entries(t.act(t.gm), "item") if "Mace" in one.name]
    assert [(one.name, one.caption) for one in maces] == [("Mace", "d4 · 5 sp"), ("Star Mace", "d4")]
    assert t.query(t.player, "entry.text", entry=maces[0].id)["text"] == "Heavy. Blunt."


def test_twins_come_in_once_and_only_what_has_a_price_is_for_sale(t):
    twins = [item(id, "Weapon", "Bolas", **SLING) for id in "ab"]
    t.import_file(t.gm, "a.zip", zipped([*twins, item("c", "Weapon", "Star Bolas", **SLING, magicItem=True)]))

    found = [one for one in entries(t.act(t.gm), "item") if "Bolas" in one.name]
    assert [(one.name, "for sale" in one.tags) for one in found] == [("Bolas", True), ("Star Bolas", False)]


def test_a_link_to_a_spells_effect_is_left_out_of_its_text(t):
    text = "<p>They doze.</p><p>@UUID[Compendium.shadowdark.spell-effects.x]{Spell Effect: Doze}</p>"
    t.import_file(t.gm, "a.zip", zipped([item("doze", "Spell", "Doze", description=text)]))

    assert t.query(t.player, "entry.text", entry="foundry-doze")["text"] == "They doze."

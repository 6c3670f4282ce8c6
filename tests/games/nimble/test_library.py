"""Pack files, homebrew and the starter compendium."""

import json
from collections import Counter

import pytest

from tablehost.kit import Rejected
from tests.games.nimble.packs import document
from tests.games.nimble.table import Table, damage


def action(name, *effects, **system):
    return document(name, "monsterFeature", name, subtype="action", activation={"effects": effects}, **system)


def monster(*items, type="npc", **attributes):
    return document("toad", type, attributes={"hp": {"max": 30}, **attributes}) | {"items": items}


BITE = {"type": "damage", "formula": "1D6+ 2", "damageType": "piercing", "canCrit": True, "canMiss": True}


def spawn(t, doc):
    t.import_file(t.gm, "toad.json", doc)
    (id,) = t.do(t.gm, "creature.spawn", entry="toad")["creatures"]
    return id


def test_a_monster_attacks_from_its_effect_tree(t):
    save = {
        "type": "savingThrow",
        "savingThrowType": "strength",
        "saveType": "will",
        "saveDC": "13",
        "on": {"failedSave": [{"type": "condition", "condition": "poisoned"}]},
    }
    tree = BITE | {
        "on": {
            "hit": [{"type": "damageOutcome", "outcome": "fullDamage"}, save],
            "miss": [{"type": "note", "text": "MISS"}],
        }
    }
    toad, hero = spawn(t, monster(action("Bite.", tree), armor="heavy", sizeCategory="large")), t.hero()
    (bite,) = t.creature(toad)["actions"]
    assert (bite["name"], t.creature(toad)["armor"], t.creature(toad)["size"]) == ("Bite", "heavy", 2)
    assert not {"notes", "save"} & t.card(t.use(toad, bite["id"], hero, faces=[1])).keys()

    card = t.use(toad, bite["id"], hero, faces=[4])
    t.do(t.gm, "card.apply", card=card, faces=[12])
    assert t.card(card)["save"]["label"] == "DC 13 WIL save"
    assert (t.creature(hero)["hp"], t.creature(hero)["conditions"]) == (14, ["poisoned"])


def test_a_shared_roll_is_halved_by_a_save_and_neither_misses_nor_crits(t):
    outcomes = {
        branch: [{"type": "damageOutcome", "outcome": outcome}]
        for branch, outcome in (("failedSave", "fullDamage"), ("passedSave", "halfDamage"))
    }
    breath = {
        "type": "savingThrow",
        "saveType": "dexterity",
        "sharedRolls": [{"type": "damage", "formula": "2d6", "on": outcomes}],
    }
    toad, hero = spawn(t, monster(action("Breath", breath))), t.hero()
    card = t.use(toad, t.feature(toad, "Breath"), hero, faces=[1, 6])
    t.do(t.player, "card.save", card=card, creatures=[hero], faces=[10])

    assert t.apply(card)[hero]["amount"] == 4


@pytest.mark.parametrize(
    ("text", "note", "taken"), [("Half on save.", "", 4), ("", "Half damage on save", 4), ("", "", 0)]
)
def test_half_damage_on_a_save_counts_where_only_words_say_so(t, text, note, taken):
    on = {"failedSave": [{"type": "damage", "formula": "7"}], "passedSave": [{"type": "note", "text": note}]}
    breath = action("Breath", {"type": "savingThrow", "saveType": "will", "on": on}, description=text)
    toad, nimble, slow = spawn(t, monster(breath)), t.hero(), t.hero("Slow")
    card = t.use(toad, t.feature(toad, "Breath"), nimble, slow)
    t.do(t.player, "card.save", card=card, creatures=[nimble, slow], faces=[20, 1])

    assert [row["amount"] for row in t.apply(card).values()] == [taken, 7]


def test_hampered_ends_with_the_grapple_that_brought_it(t):
    held = [{"type": "condition", "condition": name} for name in ("hampered", "grappled")]
    toad, hero = spawn(t, monster(action("Tongue", *held))), t.hero()
    t.apply(t.use(toad, t.feature(toad, "Tongue"), hero))
    assert t.creature(hero)["conditions"] == ["hampered", "grappled"]
    t.do(t.gm, "condition.remove", creatures=[hero], condition="grappled")
    assert t.creature(hero)["conditions"] == []


def test_a_summoning_spell_takes_its_minion_and_its_limit_from_the_text(t):
    text = "Summon a moth minion that bites for d8. You keep a max of INT or LVL, the lower of them."
    t.import_file(t.gm, "a.json", document("moths", "spell", description=text))
    hero = t.starter("arcanist", level=3)
    moths = t.add(hero, "moths")
    notes = [t.card(t.use(hero, moths))["notes"] for _ in range(3)]

    assert notes == [["Summoned 1 Moth Minion"]] * 2 + [["No more than 2 can be summoned at once"]]


def test_a_packs_private_spellings_do_not_reach_the_sheet(t):
    blast = {"effects": [{"type": "damage", "formula": "(1d6*10)+1d6", "damageType": "cold"}]}
    rules = [{"type": " SPEEDBONUS ", "value": 2}]
    t.import_file(
        t.gm,
        "a.json",
        document("gale", "boon", description="<p>+2 speed [A]</p>", activation=blast, rules=rules),
    )
    shown = t.seen("features", t.add(hero := t.hero(), "gale"))

    assert (shown["description"], shown["summary"]) == ("<p>+2 speed</p>", "d66 cold")
    assert t.creature(hero)["speed"] == 8


def test_own_files_survive_unknown_keys_nulls_and_numbers_as_text(t):
    def resaved(value, key=""):
        if isinstance(value, list):
            return [None, *(resaved(item, key) for item in value)]
        if isinstance(value, dict):
            more = {"remarks": "checked", "description": None} if "name" in value and key != "rules" else {}
            return more | {name: resaved(item, name) for name, item in value.items()}
        return str(value) if type(value) is int and key != "version" else value

    def read(saved):
        other = Table(verify=False)
        (found,) = other.import_file(other.gm, "a.json", saved)["imported"]
        if found["kind"] != "hero":
            return other.query(other.gm, "library.entry", entry=found["id"])["content"]
        return (
            other.names(found["id"]),
            other.sheet(found["id"])["skills"],
            other.creature(found["id"])["max_hp"],
        )

    for entity in (t.starter("ironblood", level=3), "starter-mudling-raider"):
        clean = json.loads(t.export(t.gm, entity).data)
        assert read(resaved(clean)) == read(clean)

    for hp in ("n/a", None):
        clean["entries"][0]["content"]["hp"] = hp
        with pytest.raises(Rejected, match=r"At entries\[0\].content.hp: expected"):
            read(clean)


def test_html_is_cleaned_and_inline_marks_become_buttons_and_links(t):
    text = (
        '<p onclick="x()">Roll [[/r 1d4]]<script>x()</script>, see @UUID[Compendium.a.b.Item.rope]{Rope}</p>'
    )
    t.import_file(
        t.gm, "a.json", document("charm", "object", description={"public": text, "secret": "Cursed"})
    )
    shown = t.query(t.player, "library.entry", entry="charm")

    assert (
        shown["description"]
        == '<p>Roll <span data-roll="1d4">1d4</span>, see <span data-entry="rope">Rope</span></p>'
    )
    assert "Cursed" not in str(shown)
    assert t.query(t.gm, "library.entry", entry="charm")["secret"] == "<p>Cursed</p>"


def test_monsters_and_secret_spells_are_the_gms_alone(t):
    t.import_file(
        t.gm, "a.json", [monster(), document("hush", "spell", properties={"selected": ["secretSpell"]})]
    )
    for entry in ("toad", "hush"):
        with pytest.raises(Rejected, match="not at this table"):
            t.query(t.player, "library.entry", entry=entry)


def test_what_is_not_automated_is_reported_and_stays_readable(t):
    rules = [{"type": "bendTime", "label": "Twice a day"}, {"type": "speedBonus", "value": 2}]
    report = t.import_file(t.gm, "a.json", document("knack", "boon", rules=rules))
    hero = t.hero()
    shown = t.seen("features", t.add(hero, "knack"))

    assert report["warnings"] == ["Knack: “Bend time” (bendTime) is not automated. It is shown as text."]
    assert shown["rules"][0] == {"title": "Bend time", "text": "Twice a day", "automated": False}
    assert t.creature(hero)["speed"] == 8


@pytest.mark.parametrize(
    ("doc", "said"),
    [
        (monster(hp={"max": "lots"}), "system.attributes.hp.max"),
        (monster(hp=None), "hp.max"),
        (monster(armor="titanium"), "none, medium or heavy"),
        (monster(hp={"max": 10**9}), "hp"),
        ({"name": "Thing", "type": "vehicle"}, "vehicle"),
        ([1, 2], "not Nimble content"),
        ({"format": "tablehost-nimble-hero", "version": 1}, "block"),
        ({"format": "tablehost-nimble-hero", "version": 9}, "newer"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(t, doc, said):
    with pytest.raises(Rejected, match=said):
        t.import_file(t.gm, "a.json", doc)


def test_importing_again_updates_but_spares_the_gms_edits(t):
    def hp():
        return t.query(t.gm, "library.entry", entry="toad")["max_hp"]

    for points in (30, "35"):
        t.import_file(t.gm, "a.json", monster(hp={"max": points}))
    assert (hp(), [entry["name"] for entry in t.library(t.gm, "toad", "monster")].count("Toad")) == (35, 1)

    content = t.query(t.gm, "library.entry", entry="toad")["content"]
    t.do(t.gm, "library.save", kind="monster", entry="toad", content=content | {"hp": 99})
    assert "edited" in t.import_file(t.gm, "a.json", monster())["warnings"][0]
    assert hp() == 99


def test_a_class_works_whatever_order_its_files_arrive_in(t):
    def feature(id, group, levels, **more):
        return document(id, "feature", group=group, gainedAtLevels=levels, **{"class": "bard"}, **more)

    option = {"label": "Pick songs", "applyAtLevels": [2], "selectionGroups": ["songs"], "selectionCount": 2}
    docs = [
        document(
            "bard",
            "class",
            hitDieSize=8,
            keyAbilityScores=["will"],
            rules=[{"type": "grantItem", "uuid": "Item.lute"}],
        ),
        document("elf", "ancestry", defaultBonus="Compendium.a.b.Item.lithe"),
        document("lithe", "ancestryBonus", rules=[{"type": "speedBonus", "value": "+1"}]),
        document("lute", "object"),
        document("sub", "subclass", "Rhyme & Reason", parentClass="bard"),
        feature("repertoire", "bard-progression", [1, 2], levelUpOptions=[option]),
        feature("couplet", "rhyme-and-reason", [3], subclass=True),
        *(feature(song, "song", [2]) for song in ("air", "ballad", "carol")),
    ]
    for doc in docs:
        t.import_file(t.gm, "a.json", doc)
    hero = t.do(t.player, "hero.create", name="Lark", ancestry="elf", **{"class": "bard"})["creature"]
    t.do(t.player, "hero.level_up", creature=hero, picks={"options:repertoire": ["carol"]})
    t.do(t.player, "hero.level_up", creature=hero)

    assert t.names(hero)[3:] == ["Lute", "Lithe", "Repertoire", "Carol", "Air", "Rhyme & Reason", "Couplet"]
    assert (t.creature(hero)["speed"], t.creature(hero)["max_hp"]) == (7, 13 + 5 + 5)


def test_a_table_without_a_formula_rolls_over_its_rows(t):
    results = [{"range": [1, 2], "name": "Rain"}, {"range": [3, 3], "name": "Frogs", "description": "Many."}]
    t.import_file(t.gm, "a.json", {"_id": "sky", "name": "Sky", "results": results})
    card = t.do(t.gm, "table.roll", entry="sky", secret=True, faces=[3])["card"]

    assert [t.card(card)[field] for field in ("formula", "text", "description")] == [
        "1d3",
        "Frogs",
        "<p>Many.</p>",
    ]
    assert t.card(card, t.player) is None


def test_homebrew_is_checked_and_moves_to_another_table(t):
    axe = {"name": "Frost Axe", "item": {"type": "weapon"}, "activation": {"effects": [damage("1d8+@str")]}}
    id = t.do(t.gm, "library.save", kind="item", content=axe)["entry"]
    t.do(t.gm, "library.save", creature=t.monster("Yeti", armor="medium"))
    for bad in (
        {"activation": {"effects": [damage("1d8+@might2")]}},
        {"rules": [{"type": "dicePool", "max": "2+"}]},
    ):
        assert "2" in t.refused(t.gm, "library.save", kind="item", content=axe | bad).message

    other = Table()
    report = other.import_file(other.gm, "a.json", t.export(t.gm, "homebrew").data)
    assert [(entry["kind"], entry["name"]) for entry in report["imported"]] == [
        ("item", "Frost Axe"),
        ("monster", "Yeti"),
    ]
    assert other.seen("features", other.add(other.starter("ironblood"), id))["summary"] == "1d8+2 damage"


def test_the_starter_compendium_is_enough_for_a_campaign_and_all_of_it_works():
    t = Table(verify=False)
    entries = t.library(t.gm)
    counts = Counter(entry["kind"] for entry in entries)
    assert [counts[kind] for kind in ("class", "ancestry", "background", "spell", "item", "monster")] == [
        4,
        4,
        4,
        20,
        30,
        25,
    ]
    assert len(entries) == len(list(t.game.content()))

    hero = t.hero()
    for entry in t.library(t.gm, kind="spell,item,feature"):
        if entry["name"] not in t.names(hero):
            t.add(hero, entry["id"])
    spawned = (
        t.do(t.gm, "creature.spawn", entry=e["id"])["creatures"][0] for e in t.library(t.gm, kind="monster")
    )
    for creature in (hero, *spawned):
        assert t.creature(creature)["actions"]
        for usable in t.creature(creature)["actions"]:
            assert t.card(t.use(creature, usable["id"], hero))["title"] == usable["name"]


def test_text_that_outgrows_its_limit_when_cleaned_is_refused_and_not_stored(t):
    content = {"name": "Scroll", "description": "&" * 90_000}

    assert t.refused(t.player, "feature.add", creature=t.hero(), content=content).code == "limit"
    assert t.refused(t.gm, "library.save", kind="item", content=content).code == "limit"


def test_a_rule_with_a_broken_formula_is_reported_and_spoils_no_attack(t):
    rules = [{"type": "damageBonus", "value": "2 +"}]
    (warning,) = t.import_file(t.gm, "a.json", document("knack", "boon", rules=rules))["warnings"]
    t.add(hero := t.hero(), "knack")

    assert "2 +" in warning
    assert t.card(t.use(hero, t.give(hero, damage("5"))))["total"] == 5


def test_a_player_cannot_grant_themselves_a_secret_spell(t):
    t.import_file(t.gm, "a.json", document("hush", "spell", properties={"selected": ["secretSpell"]}))
    content = {"name": "Trick", "rules": [{"type": "grantItem", "uuid": "hush"}]}
    t.do(t.player, "feature.add", creature=(hero := t.hero()), content=content)

    assert t.names(hero) == ["Trick"]


def test_features_that_are_text_alone_are_named_together(t):
    documents = [document(name, "feature") for name in ("sly", "bold")]
    report = t.import_file(t.gm, "a.json", [*documents, document("rope", "object")])

    assert report["warnings"] == ["Text alone, to apply by hand: Bold, Sly."]

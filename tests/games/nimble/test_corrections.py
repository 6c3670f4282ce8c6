"""Play off the straight path: corrections, files that come back, and things that change hands."""

import json

import pytest

from tablehost.games.nimble.rules.predicates import in_words
from tablehost.games.nimble.rules.words import formula_text, rule_text
from tests.games.nimble.packs import RAVAGER, document
from tests.games.nimble.table import Table, damage
from tests.support.checks import refusal

WAND = {
    "name": "Wand",
    "kind": "item",
    "item": {"type": "misc"},
    "rules": [{"type": "chargePool", "identifier": "wand", "max": "3"}],
}


def spell(id, tier):
    return document(id, "spell", school="ash", tier=tier)


def teaches(id, level, tier):
    rules = [{"type": "grantSpells", "schools": ["ash"], "tiers": [tier]}]
    place = {"class": "ravager", "group": "ravager-progression", "gainedAtLevels": [level]}
    return document(id, "feature", rules=rules, **place)


TEACHING = [*RAVAGER, teaches("sparks", 2, 1), teaches("embers", 3, 2)]
SPELLS = [spell("cinder", 1), spell("pyre", 2)]


def ravager(t, pack=RAVAGER):
    t.import_file(t.gm, "pack.json", pack)
    return t.do(t.player, "hero.create", name="Hrolf", **{"class": "ravager"})["creature"]


def moved(t, hero, to=None, **options):
    to = to or Table()
    report = to.import_file(to.player, "hero.json", t.export(t.player, hero).data, **options)
    return to, report["imported"][0]["id"]


def level(t, hero, *steps):
    for step in steps:
        t.do(t.player, f"hero.level_{step}", creature=hero)


def charges(t, hero):
    return [counter["left"] for counter in t.creature(hero).get("counters", ()) if counter["id"] == "wand"]


@pytest.mark.parametrize(("hp", "mana"), [(1, 0), (3, 1), (20, 5), (0, 0)])
def test_undoing_levels_and_taking_them_again_gives_no_hp_or_mana(t, hp, mana):
    hero = t.starter("arcanist", level=5)
    t.edit(hero, hp=hp, mana=mana)
    level(t, hero, "down", "down", "up", "up")
    assert (t.creature(hero)["hp"], t.creature(hero)["mana"]) == (hp, mana)


def test_a_safe_rest_forgives_what_an_undone_level_could_not_take(t):
    hero = t.starter("arcanist", level=3)
    t.edit(hero, mana=0)
    level(t, hero, "down")
    t.do(t.player, "rest.take", creature=hero, kind="safe")
    t.edit(hero, mana=0)
    level(t, hero, "up")
    assert t.creature(hero)["mana"] == 1


def test_a_gm_can_interpose_for_a_hero_whom_nobody_plays(t):
    mira, bram, _ = t.hero(), t.hero("Bram", owner=None), t.hero("Corpse")
    t.edit(_, wounds=6)
    card = t.strike(mira, "1d8", [5])
    (offer,) = (offer for offer in t.card(card)["offers"] if offer["name"] == "card.interpose")

    assert (offer["label"], offer["act_for"]) == ("Interpose with Bram", True)
    t.take(t.gm, offer)
    assert t.apply(card)[bram]["after"] == 15


def test_taking_off_whoever_stepped_in_gives_the_hit_back_to_the_ally(t):
    mira, bram, cy = t.hero(), t.hero("Bram"), t.hero("Cy")
    card = t.strike(mira, "1d8", [5])
    t.do(t.gm, "card.interpose", card=card, creature=bram, ally=mira)
    t.do(t.gm, "card.interpose", card=card, creature=cy, ally=bram)

    t.do(t.gm, "card.targets", card=card, remove=[cy])
    assert {id: row["instead_of"] for id, row in t.card(card)["targets"].items()} == {bram: "Mira"}
    t.do(t.gm, "card.targets", card=card, remove=[bram])
    t.do(t.gm, "card.targets", card=card, add=[cy])
    assert {id: "instead_of" in row for id, row in t.card(card)["targets"].items()} == {
        mira: False,
        cy: False,
    }
    assert t.apply(card)[mira]["after"] == 15


def test_swapping_whoever_stepped_in_leaves_the_one_whom_the_gm_chose(t):
    mira, bram, cy = t.hero(), t.hero("Bram"), t.hero("Cy")
    card = t.strike(mira, "1d8", [5])
    t.do(t.gm, "card.interpose", card=card, creature=bram, ally=mira)
    t.do(t.gm, "card.targets", card=card, remove=[bram], add=[cy])

    assert list(t.card(card)["targets"]) == [cy]


def test_an_ally_who_is_on_the_card_again_is_not_hit_twice(t):
    mira, bram = t.hero(), t.hero("Bram")
    card = t.strike(mira, "1d8", [5])
    t.do(t.gm, "card.interpose", card=card, creature=bram, ally=mira)
    t.do(t.gm, "card.targets", card=card, add=[mira])
    t.do(t.gm, "card.targets", card=card, remove=[bram])
    t.apply(card)

    assert (t.creature(mira)["hp"], t.creature(bram)["hp"]) == (15, 20)


def test_whoever_steps_into_an_ambush_gets_its_card(t):
    other = t.join()
    mira, bram, lurker = t.hero(), t.hero("Bram", owner=other), t.monster("Grue", hidden=True)
    card = t.use(lurker, t.give(lurker, damage("1d8")), mira, faces=[5])
    t.do(t.gm, "card.interpose", card=card, creature=bram, ally=mira)
    assert t.labels(card, other) == ["Defend", "Take It"]


def test_a_hero_who_defends_and_drops_has_dyings_one_action(t):
    hero = t.hero(max_hp=3)
    strike = t.give(hero, damage("1d4"))
    t.start(20)
    card = t.strike(hero, "1d8", [7])
    t.do(t.player, "card.defend", card=card, creature=hero, confirm=True)
    t.apply(card)
    assert t.creature(hero)["pips"]["left"] == 1

    t.use(hero, strike, faces=[2])
    assert t.creature(hero)["pips"]["left"] == 0
    t.edit(hero, hp=2)
    assert t.creature(hero)["pips"]["left"] == 1


def test_a_file_holds_conditions_toggles_and_pool_dice(t):
    hero = ravager(t)
    t.use(hero, t.feature(hero, "Rage"), faces=[3])
    t.do(t.gm, "condition.add", creatures=[hero], condition="Cursed by Crows", rounds=2)
    t.edit(hero, notes="Owes Pip a boat")
    there, twin = moved(t, hero)

    for table, id in ((t, hero), (there, twin)):
        seen = table.creature(id)
        assert [(badge["name"], badge["rounds"]) for badge in seen["badges"]] == [("Cursed by Crows", 2)]
        assert (seen["toggles"][0]["on"], seen["pools"][0]["faces"]) == (True, [3])
        assert table.sheet(id)["notes"] == "Owes Pip a boat"


@pytest.mark.parametrize("options", [{}, {"namesake": "replace"}], ids=["elsewhere", "replacing"])
def test_a_hero_in_a_beast_form_comes_back_in_it(t, options):
    hero = t.starter("wildcaller", level=3)
    t.do(t.player, "toggle.set", creature=hero, toggle=t.creature(hero)["toggles"][0]["id"], on=True)
    names = t.names(hero)
    there, twin = moved(t, hero, t if options else None, **options)
    assert "Wolf Bite" in names
    assert there.names(twin) == names


def test_a_heros_namesake_is_asked_about_and_then_replaced_or_kept(t):
    hero = t.starter("knave")
    saved, names = t.export(t.player, hero).data, t.names(hero)
    level(t, hero, "up")
    t.do(t.gm, "condition.add", creatures=[hero], condition="Prone")
    t.start(10)

    with refusal("namesake", "Ash is here already"):
        t.import_file(t.player, "ash.json", saved, namesake="ask")
    t.import_file(t.player, "ash.json", saved, namesake="replace")
    seen = t.creature(hero)
    assert (seen["level"], seen["conditions"], seen["owner"], t.names(hero)) == (1, [], t.player, names)
    assert "pips" in seen
    assert len(t.view(t.gm)["features"]) == len(names)

    (twin,) = t.import_file(t.player, "ash.json", saved, namesake="keep")["imported"]
    assert twin["id"] != hero
    assert twin["name"] != "Ash"


def test_nobody_replaces_another_players_hero(t):
    hero, other = t.starter("knave"), t.join()
    (twin,) = t.import_file(other, "ash.json", t.export(t.player, hero).data, namesake="replace")["imported"]
    assert twin["id"] != hero


@pytest.mark.parametrize(("choice", "prices"), [("replace", ["1 gp"]), ("keep", ["1 gp", "9 gp"])])
def test_homebrew_asks_about_namesakes_when_it_is_saved_and_imported(t, choice, prices):
    def lamp(price):
        return {"kind": "item", "content": {"name": "Odd Lamp", "item": {"price": price}}}

    def found(table):
        return sorted(
            entry["caption"].split(" · ")[-1]
            for entry in table.library(table.gm, "Odd Lamp")[:2]
            if entry["name"] == "Odd Lamp"
        )

    entry = t.do(t.gm, "library.save", **lamp("1 gp"))["entry"]
    saved = t.export(t.gm, "homebrew").data
    t.import_file(t.gm, "same.json", saved, namesake="ask")
    t.do(t.gm, "library.save", entry=entry, **lamp("9 gp"))
    with refusal("namesake"):
        t.import_file(t.gm, "old.json", saved, namesake="ask")
    with refusal("not_allowed"):
        t.import_file(t.player, "old.json", saved, namesake=choice)
    t.import_file(t.gm, "old.json", saved, namesake=choice)
    assert found(t) == prices

    other = Table()
    other.do(other.gm, "library.save", **lamp("9 gp"))
    assert other.refused(other.gm, "library.save", namesake="ask", **lamp("1 gp")).code == "namesake"
    other.do(other.gm, "library.save", namesake=choice, **lamp("1 gp"))
    assert found(other) == prices


def test_an_item_keeps_its_charges_when_it_changes_hands(t):
    mira, bram = t.hero(), t.hero("Bram")
    wand = t.do(t.gm, "feature.add", creature=mira, content=WAND)["feature"]
    t.do(t.player, "counter.set", creature=mira, counter="wand", value=1)

    wand = t.do(t.player, "item.give", feature=wand, to=bram)["feature"]
    assert (charges(t, mira), charges(t, bram)) == ([], [1])
    t.do(t.player, "counter.set", creature=bram, counter="wand", value=0)
    wand = t.do(t.player, "item.give", feature=wand, to=mira)["feature"]
    assert charges(t, mira) == [0]

    t.do(t.player, "feature.remove", feature=wand)
    for hero in (mira, bram):
        t.do(t.gm, "feature.add", creature=hero, content=WAND)
        assert charges(t, hero) == [3]


@pytest.mark.parametrize("how", ["hero.catch_up", "hero.level_up"])
def test_levels_taken_without_the_packs_lose_nothing(t, how):
    hero = ravager(t, TEACHING + SPELLS)
    there, twin = moved(t, hero)
    first = there.names(twin)
    assert (
        "wait until the GM imports it"
        in there.do(there.player, "hero.level_up", creature=twin)["warnings"][0]
    )
    level(there, twin, "up")
    assert there.sheet(twin)["missed_levels"] == [2, 3]
    assert there.refused(there.player, "hero.catch_up", creature=twin).code == "not_found"

    there.import_file(there.gm, "pack.json", TEACHING + SPELLS)
    (choice,) = there.query(there.player, "hero.catch_up_preview", creature=twin)["choices"]
    there.do(there.player, how, creature=twin, picks={choice["id"]: ["snarl"]})

    assert set(there.names(twin)) - set(first) == {"Sparks", "Cinder", "Snarl", "Embers", "Pyre"}
    assert there.sheet(twin)["missed_levels"] == []
    level(there, twin, *["down"] * (there.creature(twin)["level"] - 2))
    assert set(there.names(twin)) - set(first) == {"Sparks", "Cinder", "Snarl"}


def test_spells_that_the_library_lacked_come_with_the_next_level(t):
    hero = ravager(t, TEACHING)
    level(t, hero, "up")
    t.import_file(t.gm, "spells.json", SPELLS)
    level(t, hero, "up")
    assert {"Cinder", "Pyre"} <= set(t.names(hero))


def test_a_heros_notes_outlast_a_rewind_and_stay_off_the_timeline(t):
    hero = t.starter("knave")
    moment = t.seq
    level(t, hero, "up")
    t.do(t.player, "creature.edit", creature=hero, set={"notes": "The innkeeper lies"})
    assert not t.events[-1].summary

    t.rewind(moment)

    assert (t.sheet(hero)["level"], t.sheet(hero)["notes"]) == (1, "The innkeeper lies")
    assert json.loads(t.export(t.player, hero).data)["hero"]["notes"] == "The innkeeper lies"


def test_a_card_shows_last_stand_and_wounds_once_hp_are_gone(t):
    boss, hero = t.monster("Hag", 5, "solo"), t.hero(max_hp=5)
    t.edit(boss, last_stand_hp=30, hp=0)
    t.edit(hero, hp=0)
    card = t.strike(boss, "1d8", [7])
    assert t.apply(card)[boss]["also"] == "Last Stand 30 → 23"
    assert "also" not in t.card(card, t.player)["targets"][boss]

    card = t.do(t.gm, "creature.adjust", creatures=[boss, hero], change=-3)["card"]
    assert [row["also"] for row in t.card(card)["targets"].values()] == ["Last Stand 23 → 20", "Wounds 0 → 2"]
    t.apply(t.strike(hero, "1d8", [3]))
    assert t.events[-1].summary.endswith("Mira Wounds 2 → 4")


@pytest.mark.parametrize(
    ("formula", "printed"),
    [
        ("1d10 + floor(@level / 5) * 5", "1d10 (+5 every 5 levels)"),
        ("1d12+@key + (floor(@level / 5))d12", "1d12+KEY (+1d12 every 5 levels)"),
        ("9 + min(@dexterity,2)-@dexterity", "9 + DEX (at most 2)"),
        ("max(@will, 0)", "WIL (at least 0)"),
        ("min(@intelligence, @level)", "the lower of INT and LVL"),
        ("2*@key", "2 × KEY"),
        ("@attributes.hp.max", "max HP"),
    ],
)
def test_the_compendium_prints_formulas_as_a_book_would(formula, printed):
    assert formula_text(formula, None) == printed
    assert rule_text({"type": "armorClass", "formula": formula})["printed"] == printed


def test_a_rules_condition_is_put_in_words():
    test = {"self": "fullHp", "self:war-cryChargePool": {"min": 1}}
    assert in_words(test) == "at full HP and war cry is at least 1"


def test_names_from_a_pack_read_well(t):
    t.import_file(
        t.gm,
        "pack.json",
        [document("cheat", "class", "The Che\x07at", hitDieSize=6), document("elf", "ancestry")],
    )
    t.import_file(t.gm, "pack.json", [document("sneak", "class", "The Sneak", hitDieSize=6)])
    hero = t.do(t.player, "hero.create", name="Ash", ancestry="elf", **{"class": "sneak"})["creature"]
    assert t.creature(hero)["caption"] == "Level 1 Elf Sneak"
    assert t.query(t.gm, "library.entry", entry="cheat")["name"] == "The Che at"

import json

import pytest

from tablehost.kit import Rejected
from tests.games.nimble.table import Table

STATS = {"strength": 3, "dexterity": 1, "intelligence": -1, "will": -1}


def by_id(rows, field):
    return {row["id"]: row[field] for row in rows}


def test_defaults_put_the_first_array_on_the_key_stats(t):
    hero = t.starter("ironblood")

    assert by_id(t.sheet(hero)["stats"], "value") == {
        "strength": 2,
        "dexterity": 2,
        "intelligence": -1,
        "will": 0,
    }
    assert sum(by_id(t.sheet(hero)["skills"], "points").values()) == 4
    assert [t.creature(hero)[field] for field in ("hp", "armor", "speed", "owner")] == [20, 7, 6, t.player]


def test_the_sheet_has_every_choice(t):
    hero = t.starter("ironblood", stats=STATS, skills={"might": 3, "lore": 1}, equipment="gold")

    skills = by_id(t.sheet(hero)["skills"], "bonus")
    assert (skills["might"], skills["lore"], skills["influence"]) == (6, 0, 0)
    assert (t.sheet(hero)["coins"]["gp"], t.sheet(hero)["slots"]) == (50, {"used": 0, "max": 13})


def test_an_ancestry_that_changes_a_save_shows_on_the_finished_sheet(t):
    args = {"ancestry": "starter-duskkin", "class": "starter-ironblood"}
    (choice,) = t.query(t.player, "hero.preview", **args)["choices"]
    assert [option["id"] for option in choice["options"]] == ["dexterity", "will"]
    hero = t.starter("ironblood", ancestry="starter-duskkin", picks={choice["id"]: ["will"]})

    assert by_id(t.sheet(hero)["saves"], "advantage") == {
        "strength": 1,
        "dexterity": 0,
        "intelligence": -1,
        "will": 1,
    }
    card = t.do(t.player, "check.roll", creature=hero, save="will", faces=[4, 17])["card"]
    assert t.card(card)["check"] == 17


@pytest.mark.parametrize(
    ("bad", "said"),
    [
        ({"stats": STATS | {"will": 3}}, "four stats"),
        ({"skills": {"might": 5}}, "exactly 4"),
        ({"skills": {"cooking": 4}}, "no skill"),
        ({"ancestry": "starter-chalk"}, "ancestry"),
        ({"picks": {"languages": ["Klingon"]}}, "Languages"),
    ],
)
def test_a_bad_choice_is_named_and_makes_no_hero(t, bad, said):
    assert said in t.refused(t.player, "hero.create", name="Ash", **bad).message
    assert t.view(t.gm)["creatures"] == {}


@pytest.mark.parametrize("of_class", ["ironblood", "knave", "arcanist", "wildcaller"])
def test_every_starter_class_reaches_level_20_and_comes_back_down(of_class):
    t = Table(verify=False)
    hero = t.starter(of_class)
    first = t.sheet(hero), t.creature(hero)["max_hp"]
    for _ in range(19):
        t.do(t.player, "hero.level_up", creature=hero)
    assert sum(by_id(t.sheet(hero)["stats"], "value").values()) == 3 + 10
    assert t.refused(t.player, "hero.level_up", creature=hero).code == "max_level"
    for action in t.creature(hero)["actions"]:
        assert t.card(t.use(hero, action["id"]))["title"] == action["name"]

    for _ in range(19):
        t.do(t.player, "hero.level_down", creature=hero)
    assert (t.sheet(hero)["stats"], t.sheet(hero)["skills"]) == (first[0]["stats"], first[0]["skills"])
    assert (t.sheet(hero)["subclass"], t.creature(hero)["max_hp"]) == ("", first[1])
    assert set(t.sheet(hero)["features"]) <= set(first[0]["features"])


def test_hp_are_rolled_once_with_advantage_even_across_an_undo(t):
    hero = t.starter("ironblood")
    assert t.do(t.player, "hero.roll_hp", creature=hero, faces=[2, 9]) == {"hp": 9}
    assert t.do(t.player, "hero.roll_hp", creature=hero, faces=[12, 12]) == {"hp": 9}
    for command in ("hero.level_up", "hero.level_down", "hero.level_up"):
        t.do(t.player, command, creature=hero, **({"hp": "roll"} if command.endswith("up") else {}))
    assert t.creature(hero)["hp"] == 29

    t.do(t.player, "hero.level_up", creature=hero, hp="average")
    assert t.creature(hero)["max_hp"] == 36


def test_a_poor_hp_roll_stands(t):
    hero = t.starter("ironblood")
    t.do(t.player, "hero.roll_hp", creature=hero, faces=[1, 1])
    t.do(t.player, "hero.level_up", creature=hero, hp="average")

    assert t.creature(hero)["max_hp"] == 21


def test_a_double_tap_gains_one_level(t):
    hero = t.starter("knave")
    (offer,) = t.seen("sheets", hero, t.player)["offers"]
    t.take(t.player, offer)

    assert t.refused(t.player, offer["name"], **offer["args"]).code == "stale"


def test_the_level_dialog_offers_the_subclass_and_one_skill_point_may_move(t):
    hero = t.starter("ironblood", skills={"lore": 4})
    t.do(t.player, "hero.level_up", creature=hero, skills={"might": 2, "lore": -1})
    (choice,) = t.query(t.player, "hero.level_preview", creature=hero)["choices"]
    assert (
        t.refused(t.player, "hero.level_up", creature=hero, skills={"might": 3, "lore": -2}).code
        == "bad_request"
    )
    t.do(t.player, "hero.level_up", creature=hero, picks={"subclass": [choice["options"][1]["id"]]})

    assert t.sheet(hero)["subclass"] == "Way of the Hammer"
    assert ("Finishing Blow" in t.names(hero), "Tempered" in t.names(hero)) == (True, False)


def test_a_locked_sheet_takes_play_but_no_edits(t):
    hero = t.starter("knave")
    t.do(t.player, "sheet.lock", creature=hero, locked=True)
    t.do(t.player, "creature.edit", creature=hero, set={"hp": 3, "coins": {"gp": 7}})
    assert t.refused(t.player, "creature.edit", creature=hero, set={"stats": {"will": 9}}).code == "locked"

    t.do(t.player, "sheet.lock", creature=hero, locked=False)
    t.do(t.player, "creature.edit", creature=hero, set={"stats": {"dexterity": 4}, "max_hp": 30})
    assert [t.creature(hero)[field] for field in ("hp", "max_hp", "armor")] == [3, 30, 7]


def test_slots_count_stacks_small_items_and_coins(t):
    hero = t.hero()
    t.add(hero, "starter-quarry-maul")
    for _ in range(3):
        t.add(hero, "starter-healing-draught")
    for small in ("chalk", "lockpicks"):
        t.add(hero, f"starter-{small}")
    t.edit(hero, coins={"gp": 700, "sp": 299})

    assert t.sheet(hero)["slots"] == {"used": 2 + 2 + 1 + 1, "max": 10}


def test_armor_counts_while_worn_and_replaces_the_armor_before(t):
    hero = t.starter("knave")
    plate = t.add(hero, "starter-foundry-plate")
    seen = [t.creature(hero)["armor"]]
    for equipped in (True, False):
        t.do(t.player, "item.equip", feature=plate, equipped=equipped)
        seen.append(t.creature(hero)["armor"])

    assert seen == [5, 11, 2]


def test_loot_changes_hands_and_order(t):
    giver, taker = t.hero(), t.hero("Taker", owner=None)
    chalk, draughts = t.add(giver, "starter-chalk"), t.add(giver, "starter-healing-draught", quantity=3)
    t.edit(giver, coins={"gp": 10})
    t.do(t.player, "item.give", feature=draughts, to=taker, quantity=2)
    t.do(t.player, "coins.give", creature=giver, to=taker, coins={"gp": 4})
    t.do(t.player, "feature.move", feature=draughts, to=0)

    theirs = t.feature(taker, "Healing Draught")
    assert (t.seen("features", theirs)["quantity"], t.sheet(taker)["coins"]["gp"]) == (2, 4)
    assert t.sheet(giver)["features"] == [draughts, chalk]
    assert "only 6 gp" in t.refused(t.player, "coins.give", creature=giver, to=taker, coins={"gp": 7}).message
    assert t.refused(t.player, "item.give", feature=theirs, to=giver).code == "not_allowed"
    t.use(giver, draughts, by=t.player)
    assert t.names(giver) == ["Chalk"]


def test_a_field_rest_spends_hit_dice_and_a_safe_rest_brings_all_back(t):
    hero = t.starter("ironblood", level=3)
    t.edit(hero, hp=1, wounds=2, temp_hp=3)
    t.do(t.player, "rest.take", creature=hero, kind="field", hit_dice=2, faces=[3, 4])
    assert t.creature(hero)["hp"] == 1 + 5 + 6
    t.do(t.player, "rest.take", creature=hero, kind="field", camp=True)
    assert t.refused(t.player, "rest.take", creature=hero, kind="field", hit_dice=1).code == "no_hit_dice"

    card = t.do(t.player, "rest.take", creature=hero, kind="safe")["card"]
    assert t.card(card)["text"] == "HP 26 → 34 · Temporary HP 3 → 0 · Hit dice 0 → 3 · Wounds 2 → 1"


def test_a_hero_moves_to_another_table_without_the_gms_secrets(t):
    hero = t.starter("wildcaller", level=4)
    t.add(hero, "starter-ring-of-the-last-ember")
    t.edit(hero, hp=7, wounds=1)
    data = t.export(t.player, hero).data
    assert b"still alive" not in data
    assert "still alive" not in json.dumps(t.view(t.player))
    with pytest.raises(Rejected):
        t.export(t.join("player"), hero)

    other = Table()
    copy = other.import_file(other.player, "ash.json", data)["imported"][0]["id"]
    fields = ("hp", "max_hp", "mana", "wounds", "armor", "caption")
    assert [other.creature(copy)[f] for f in fields] == [t.creature(hero)[f] for f in fields]
    assert (other.names(copy), other.creature(copy)["owner"]) == (t.names(hero), other.player)
    other.do(other.player, "hero.level_down", creature=copy)
    assert "Oakhide" not in other.names(copy)


def test_the_demo_has_four_heroes_to_pick_from_on_a_shown_map():
    t = Table("demo")
    view = t.view(t.player)

    assert [offer["name"] for offer in t.offers(t.player)] == ["creature.claim"] * 4
    assert len(view["tokens"]) == len(view["creatures"]) == 11
    assert {sheet["kind"] for sheet in view["sheets"].values()} == {"hero"}

from pathlib import Path

import pytest

from tablehost.games import generic
from tablehost.testing import Sim
from tablehost.testing.messages import messages_in


class Table(Sim):
    def __init__(self):
        super().__init__("generic")
        self.mira = self.join("player", "Mira")

    def create(self, name, by=None, **sheet):
        return self.do(by or self.gm, "creature.create", **{"name": name, "max_hp": 10, **sheet})["creature"]

    def hero(self, **sheet):
        return self.create("Wren", self.mira, kind="hero", **sheet)

    def seen(self, creature, by=None):
        return self.view(by or self.gm)["creatures"][creature]

    def press(self, creature, *faces, by=None, **more):
        self.script(*faces)
        action = self.seen(creature)["actions"][0]["id"]
        card = self.do(by or self.gm, "action.use", creature=creature, action=action, **more)["card"]
        return self.view(self.gm)["cards"][card]

    def counters(self, creature):
        return {counter["name"]: counter["value"] for counter in self.seen(creature)["counters"]}

    def acting(self):
        table = self.view(self.gm)["table"]
        return table["order"]["turns"][table["combat"]["active"]]["creatures"][0]


@pytest.fixture
def t():
    return Table()


def roll(formula, **more):
    return [{"name": "Roll", "formula": formula, **more}]


def test_the_game_stays_small_and_says_everything_as_keys():
    folder = Path(generic.__file__).parent
    assert sum(len(path.read_text().splitlines()) for path in folder.rglob("*.py")) < 300
    assert [found.place for found in messages_in(folder) if found.key is None] == []


def test_the_demo_has_heroes_to_pick_a_hidden_monster_and_saved_ones():
    sim = Sim("generic", "demo")
    player = sim.join("player")
    assert [offer["name"] for offer in sim.offers(player)].count("creature.claim") == 3
    assert len(sim.view(sim.gm)["tokens"]) - len(sim.view(player)["tokens"]) == 1
    assert [entry["name"] for entry in sim.library(sim.gm)] == ["Loader", "Sentry Drone", "Stowaway"]
    assert sim.library(player) == []


@pytest.mark.parametrize(
    ("action", "more", "faces", "total"),
    [
        (roll("1d8+2"), {}, [1], 3),  # A 1 is no miss,
        (roll("1d8+2"), {}, [8], 10),  # and an 8 no crit.
        (roll("2d6", bonus=-1, damage_type="fire"), {}, [3, 4], 6),
        (roll("1d8"), {"modifier": 2, "confirm": True}, [4], 6),
        (roll("1d8"), {"modifier": "1d4"}, [4, 3], 7),
        (roll("1d8"), {"modifier": " -1"}, [4], 3),
        (roll("1d20"), {"advantage": 1}, [4, 15], 15),
        (roll("1d20"), {"advantage": -1}, [4, 15], 4),
    ],
)
def test_a_card_has_the_formulas_total(t, action, more, faces, total):
    assert t.press(t.hero(actions=action), *faces, **more)["total"] == total
    assert t.unrolled == []


def test_damage_is_the_gms_to_apply_and_no_armor_softens_it(t):
    wren, ogre = t.hero(actions=roll("1d8")), t.create("Ogre", armor="heavy")
    card = t.press(wren, 7, by=t.mira, targets=[ogre])["id"]

    assert t.refused(t.mira, "card.apply", card=card).code == "not_allowed"
    t.do(t.gm, "card.apply", card=card)
    assert t.seen(ogre)["hp"] == 3
    t.do(t.gm, "card.undo", card=card)
    assert t.seen(ogre)["hp"] == 10


def test_a_player_applies_their_own_healing_up_to_the_maximum(t):
    wren = t.hero(actions=roll("1d8", effect="healing"))
    t.do(t.mira, "creature.adjust", creatures=[wren], change=-3)
    t.do(t.mira, "card.apply", card=t.press(wren, 8, by=t.mira, targets=[wren])["id"])
    assert t.seen(wren)["hp"] == 10


@pytest.mark.parametrize("action", [roll("1d8", effect="none"), roll("1d8-5")])
def test_a_plain_roll_and_damage_below_zero_have_nothing_to_apply(t, action):
    wren = t.hero(actions=action)
    assert (
        t.refused(t.gm, "card.apply", card=t.press(wren, 2, targets=[wren])["id"]).code == "nothing_to_apply"
    )


@pytest.mark.parametrize(
    ("sheet", "code"),
    [
        ({"actions": roll("a sword")}, "bad_formula"),
        ({"actions": roll(" ")}, "bad_request"),
        ({"initiative_formula": "1d20+"}, "bad_formula"),
        ({"counters": [{"name": "Luck"}, {"name": " Luck "}]}, "bad_request"),
        ({"notes": "x" * 4001}, "limit"),
    ],
)
def test_a_bad_sheet_is_refused_when_it_is_written(t, sheet, code):
    assert t.refused(t.gm, "creature.create", name="Ogre", **sheet).code == code
    assert t.refused(t.gm, "creature.edit", creature=t.hero(), set=sheet).code == code
    assert t.refused(t.gm, "monster.save", set={"name": "Ogre", **sheet}).code == code


def test_a_player_makes_and_plays_only_their_own_heroes(t):
    ogre = t.create("Ogre", actions=roll("1d8"), counters=[{"name": "Rage"}])
    action = t.seen(ogre)["actions"][0]["id"]
    for command, args in [
        ("creature.create", {"name": "Pet"}),
        ("creature.create", {"name": "Spy", "kind": "hero", "hidden": True}),
        ("action.use", {"creature": ogre, "action": action}),
        ("counter.adjust", {"creature": ogre, "counter": "Rage", "change": 1}),
        ("monster.save", {"creature": ogre}),
    ]:
        assert t.refused(t.mira, command, **args).code == "not_allowed"


def test_a_monsters_sheet_is_the_gms_and_a_heros_notes_are_its_players(t):
    sheet = {"actions": roll("1d8"), "counters": [{"name": "Luck"}], "notes": "Secret"}
    wren, ogre, other = t.hero(**sheet), t.create("Ogre", **sheet), t.join("player")
    assert sheet.keys() & t.seen(ogre, t.mira).keys() == set()
    assert sheet.keys() & t.seen(wren, other).keys() == {"actions", "counters"}
    assert t.seen(wren, t.mira)["notes"] == "Secret"


def test_a_counter_starts_full_and_stays_within_its_bounds(t):
    wren = t.hero(counters=[{"name": "Ammo", "max": 6}, {"name": "Gold"}])
    assert t.counters(wren) == {"Ammo": 6, "Gold": 0}
    for counter, change, value in [("Ammo", -2, 4), ("Ammo", 9, 6), ("Gold", 250, 250), ("Gold", -999, 0)]:
        t.do(t.mira, "counter.adjust", creature=wren, counter=counter, change=change)
        assert t.counters(wren)[counter] == value
    assert t.refused(t.mira, "counter.adjust", creature=wren, counter="Mana", change=1).code == "not_found"


def test_editing_the_counters_keeps_what_was_spent(t):
    wren = t.hero(counters=[{"name": "Ammo", "value": 2, "max": 6}, {"name": "Luck", "max": 3}])
    counters = [{"name": "Ammo", "max": 8}, {"name": "Luck", "max": 1}, {"name": "Grit", "max": 4}]
    t.do(t.mira, "creature.edit", creature=wren, set={"counters": counters})
    assert t.counters(wren) == {"Ammo": 2, "Luck": 1, "Grit": 4}


def test_a_button_that_was_removed_does_not_roll_its_successor(t):
    wren = t.hero(actions=roll("1d8"))
    old = t.seen(wren)["actions"][0]["id"]
    t.do(t.gm, "creature.edit", creature=wren, set={"actions": [{"name": "Axe", "formula": "1d12"}]})
    assert t.refused(t.mira, "action.use", creature=wren, action=old).code == "not_found"


def test_the_highest_initiative_acts_first_and_is_rolled_anew_for_each_fight(t):
    wren, ogre = t.hero(initiative_formula="2d6"), t.create("Ogre", initiative_formula="1d4+10")
    t.script((6, 6), (6, 4), (4, 1))
    t.do(t.mira, "initiative.roll", creature=wren)
    t.do(t.gm, "combat.start")
    assert (t.seen(wren)["initiative"], t.seen(ogre)["initiative"], t.acting()) == (10, 11, ogre)
    t.do(t.gm, "combat.end")
    assert "initiative" not in t.seen(wren)


def test_a_hero_at_0_keeps_their_turn_and_a_monster_does_not(t):
    first = t.create("First", initiative_formula="9")
    ogre, wren = t.create("Ogre", initiative_formula="5"), t.hero(initiative_formula="1")
    t.do(t.gm, "combat.start")
    t.do(t.gm, "creature.adjust", creatures=[ogre, wren], change=-10)
    assert t.acting() == first
    t.do(t.gm, "combat.next")
    assert t.acting() == wren


def test_a_saved_monster_comes_back_unhurt_and_numbered(t):
    ogre = t.create("Ogre", actions=roll("2d6"), counters=[{"name": "Rage", "value": 1}], notes="Slow")
    t.do(t.gm, "creature.adjust", creatures=[ogre], change=-4)
    t.do(t.gm, "condition.add", creatures=[ogre], condition="Prone")
    entry = t.do(t.gm, "monster.save", creature=ogre)["entry"]
    t.do(t.gm, "creature.remove", creatures=[ogre])

    copies = [t.seen(id) for id in t.do(t.gm, "creature.spawn", entry=entry, count=2)["creatures"]]

    assert [(one["name"], one["hp"], one["conditions"], one["notes"]) for one in copies] == [
        ("Ogre", 10, [], "Slow"),
        ("Ogre 2", 10, [], "Slow"),
    ]
    assert (t.press(copies[1]["id"], 2, 3)["total"], t.counters(copies[1]["id"])) == (5, {"Rage": 1})


def test_saving_a_namesake_asks_and_then_replaces_or_keeps_both(t):
    first = t.do(t.gm, "monster.save", set={"name": "Ogre", "max_hp": 10})["entry"]
    stronger = {"name": "Ogre", "max_hp": 30}
    assert t.refused(t.gm, "monster.save", set=stronger, namesake="ask").code == "namesake"
    assert t.do(t.gm, "monster.save", set=stronger, namesake="replace")["entry"] == first
    assert t.do(t.gm, "monster.save", set=stronger, namesake="keep")["entry"] != first
    assert [entry["caption"] for entry in t.library(t.gm)] == ["30 HP", "30 HP"]


def test_editing_a_saved_monster_changes_only_what_is_named(t):
    entry = t.do(t.gm, "monster.save", set={"name": "Ogre", "max_hp": 10, "notes": "Slow"})["entry"]
    t.do(t.gm, "monster.save", entry=entry, set={"max_hp": 12})
    read = t.query(t.gm, "monster.read", entry=entry)
    assert (read["name"], read["hp"], read["notes"]) == ("Ogre", 12, "Slow")
    assert t.refused(t.gm, "monster.save", entry=entry, set={"hidden": True}).code == "bad_request"

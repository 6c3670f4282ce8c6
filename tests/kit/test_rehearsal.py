"""Who takes part in a rehearsal, and how they play."""

import copy

import pytest

from tablehost.testing import Sim
from tablehost_protocol import Rejected


class Stage(Sim):
    def __init__(self, game, template="demo"):
        super().__init__(game, template, verify=False)

    def id(self, name):
        return next(id for id, one in self.view(self.gm)["creatures"].items() if one["name"] == name)

    def monsters(self):
        return [id for id, one in self.view(self.gm)["creatures"].items() if one["kind"] != "hero"]

    def create(self, name, kind, hp, *formulas, **more):
        actions = [{"name": attack, "formula": formula} for attack, formula in formulas]
        return self.do(self.gm, "creature.create", name=name, kind=kind, max_hp=hp, actions=actions, **more)[
            "creature"
        ]

    def rehearse(self, **args):
        return self.query(self.gm, "fight.rehearse", **{"runs": 10, "seed": 1} | args)

    def cards(self, runs=1, **args):
        return [card for run in range(1, runs + 1) for card in self.rehearse(run=run, **args)["cards"]]

    def deeds(self, name, **args):
        return [card["title"] for card in self.cards(**args) if card.get("creature_name") == name]


def starter(name, count=1):
    return {"entries": [{"entry": f"starter-{name}", "count": count}]}


@pytest.fixture
def nimble():
    return Stage("nimble")


@pytest.fixture
def shadowdark():
    return Stage("shadowdark")


@pytest.fixture(params=["nimble", "shadowdark"])
def stage(request):
    return Stage(request.param)


def test_it_changes_nothing_even_in_the_middle_of_a_fight(stage):
    calm = stage.rehearse(creatures=stage.monsters())
    stage.do(stage.gm, "combat.start")
    stage.do(stage.gm, "combat.next")
    stage.do(stage.gm, "creature.edit", creature=stage.monsters()[0], set={"hidden": True})
    rows = copy.deepcopy(stage.state.rows)

    assert stage.rehearse(creatures=stage.monsters()) == calm
    assert stage.state.rows == rows


@pytest.mark.parametrize("query", ["fight.rehearse", "fight.lineup"])
def test_it_is_for_a_gm(stage, query):
    with pytest.raises(Rejected, match="Only a GM"):
        stage.query(stage.join(), query, creatures=["nobody"])


def test_a_run_that_is_read_is_the_run_that_was_counted(stage):
    args = {"creatures": stage.monsters()} | starter(
        "grey-wolf" if stage.game.name == "nimble" else "salt-crab", 3
    )
    figures = stage.rehearse(**args)
    runs = [stage.rehearse(run=run, **args) for run in range(1, 11)]

    assert sum(run["rounds"] for run in runs) / 10 == figures["rounds"]
    assert sum(run["ending"] == "won" for run in runs) / 10 == figures["party_wins"]
    assert not any(card["offers"] for run in runs for card in run["cards"])


def test_the_party_comes_as_it_stands(nimble):
    fresh = nimble.rehearse(**starter("bridge-ogre", 2))
    nimble.do(nimble.gm, "creature.adjust", creatures=[nimble.id("Brannock")], change=-20)
    nimble.do(nimble.gm, "creature.edit", creature=nimble.id("Isaura"), set={"mana": 0})
    worn = nimble.rehearse(**starter("bridge-ogre", 2))

    assert [fresh["costs"][name]["of"] - worn["costs"][name]["of"] for name in ("hp", "mana")] == [20, 5]
    unused = {one["name"]: one["abilities"] for one in worn["unused"]}
    assert "Branding Lance" in unused["Isaura"] and "Cinder Flick" not in unused["Isaura"]


def test_naming_heroes_leaves_the_others_out(nimble):
    found = nimble.rehearse(creatures=[nimble.id("Pip")], **starter("mudling-raider", 3))

    assert [hero["name"] for hero in found["heroes"]] == ["Pip"]
    assert found["levels"] == {"party": 1, "foes": 1.5, "unrated": 0}


def test_a_room_brings_the_monsters_that_its_page_names():
    mill = Stage("nimble", "adventure")
    note = next(id for id, page in mill.view(mill.gm)["notes"].items() if page["title"] == "2. Sack hall")
    names = [one["name"] for one in mill.query(mill.gm, "fight.lineup", note=note)["monsters"]]
    assert mill.rehearse(note=note)["party_wins"] == 1

    met = mill.do(mill.gm, "room.fight", note=note)["creatures"]
    assert sorted(names) == sorted(mill.state.rows["creatures"][id].stem for id in met)


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ({}, "at least one living monster"),
        ({"creatures": ["gone"]}, "not at this table"),
        (starter("cave-bear", 57), "at most 60 creatures"),
        (starter("cave-bear") | {"runs": 2001}, "the limit is 2,000"),
    ],
)
def test_a_refusal_names_its_cause(nimble, args, cause):
    with pytest.raises(Rejected, match=cause):
        nimble.rehearse(**args)


def test_a_fight_that_nobody_can_win_ends():
    sim = Stage("shadowdark", "blank")
    sim.create("Ada", "hero", 5)

    found = sim.rehearse(creatures=[sim.create("Statue", "npc", 5)], runs=2)

    assert (found["undecided"], found["party_wins"], found["rounds"]) == (1, 0, 50)


def test_a_boss_acts_after_every_hero_and_through_its_last_stand():
    sim = Stage("nimble", "blank")
    for name in ("Ada", "Bo", "Cy"):
        sim.create(name, "hero", 500, ("Poke", "3d4"))

    cards = sim.cards(**starter("old-mother-silt"))

    assert sum(card["round"] == 1 and card.get("creature_name") == "Old Mother Silt" for card in cards) == 3
    assert "Last Stand" in str(cards[-1]["targets"])


def test_a_healer_heals_whoever_is_low(stage):
    healer, hurt = ("Tamsin", "Brannock") if stage.game.name == "nimble" else ("Sister Maud", "Hedda")
    stage.do(stage.gm, "creature.edit", creature=stage.id(hurt), set={"hp": 1})

    cards = stage.cards(creatures=[stage.create("Post", "npc", 200)])
    first = next(card for card in cards if card.get("creature_name") == healer)

    assert first["healing"] and [row["name"] for row in first["targets"].values()] == [hurt]


def test_nobody_spends_mana_on_one_minion(nimble):
    assert nimble.rehearse(**starter("cellar-rat"))["costs"]["mana"]["mean"] == 0


def test_a_monster_goes_by_the_wording_of_its_actions():
    sim = Stage("nimble", "blank")
    sim.create("Ada", "hero", 500, ("Poke", "20"))
    attacks = ("Claw (2×)", "3"), ("Bite", "5"), ("Breath (1/encounter)", "20"), ("Devour (Prone only)", "99")

    deeds = sim.deeds("Drake", creatures=[sim.create("Drake", "npc", 200, *attacks)])

    assert deeds[:3] == ["Breath (1/encounter)", "Claw (2×)", "Claw (2×)"] and len(set(deeds)) == 2


def test_a_shadowdark_monster_makes_all_of_its_attacks(shadowdark):
    cards = shadowdark.cards(**starter("toll-ogre", 2))

    own = [
        card["title"] for card in cards if card["round"] == 1 and card.get("creature_name") == "Toll Ogre 2"
    ]
    assert own == ["gatepost", "gatepost"]


def test_a_lost_spell_is_not_cast_again(shadowdark):
    post = shadowdark.create("Post", "npc", 300)
    cards = [card for card in shadowdark.cards(creatures=[post]) if card.get("creature_name") == "Ilvane"]
    lost = next(at for at, card in enumerate(cards) if card.get("lost"))

    assert [card["title"] for card in cards] == ["Ember Dart"] * (lost + 1) + ["Staff"] * (
        len(cards) - lost - 1
    )


def test_monsters_flee_only_when_asked_to(shadowdark):
    stay, flee = (
        shadowdark.rehearse(**starter("bone-picker", 6), morale=morale, runs=30) for morale in (False, True)
    )

    assert flee["rounds"] < stay["rounds"]
    assert "never flee" in str(stay["assumptions"]) and "never flee" not in str(flee["assumptions"])


def test_the_dying_are_tended_after_a_victory(shadowdark):
    party = [shadowdark.id(name) for name in ("Hedda", "Corvin")]
    shadowdark.do(shadowdark.gm, "creature.edit", creature=party[1], set={"hp": 0})

    found = shadowdark.rehearse(creatures=[*party, shadowdark.create("Post", "npc", 1, armor=1)], runs=40)

    assert (found["party_wins"], found["hero_drops"]) == (1, 0) and 0 < found["hero_dies"] < 1


@pytest.mark.parametrize(("hurt", "hp"), [("Hedda", 1), ("Corvin", 0)])
def test_a_healing_potion_goes_to_its_holder_or_to_the_dying(shadowdark, hurt, hp):
    party = [shadowdark.id(name) for name in ("Hedda", "Corvin")]
    shadowdark.do(shadowdark.gm, "gear.change", creature=party[0], name="Potion of Healing")
    shadowdark.do(shadowdark.gm, "creature.edit", creature=shadowdark.id(hurt), set={"hp": hp})
    fight = [*party, shadowdark.create("Post", "npc", 60)]

    (drunk,) = (card for card in shadowdark.cards(creatures=fight) if card["title"] == "Potion of Healing")

    assert drunk["applied"] and [row["name"] for row in drunk["targets"].values()] == [hurt]
    assert shadowdark.rehearse(creatures=fight)["costs"]["potions"]["of"] == 1


def test_an_ally_fights_for_the_party(shadowdark):
    ally = shadowdark.create("Lamp Boy", "npc", 3, sheet={"allegiance": "ally", "level": 1})

    assert shadowdark.rehearse(creatures=[ally], **starter("salt-crab"))["levels"] == {
        "party": 9,
        "foes": 2,
        "unrated": 0,
    }

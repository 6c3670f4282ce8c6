"""What every hero can do, and what the map suggests."""

import pytest

from tests.games.nimble.table import damage


@pytest.fixture
def yard(t):
    scene = t.do(t.gm, "scene.create", name="Yard")["scene"]
    t.do(t.gm, "scene.show", scene=scene)
    hero, ogre = t.hero(at=[3, 3]), t.monster(at=[4, 3])
    t.start(20)
    return hero, ogre


def test_an_unarmed_strike_crits_only_with_proficiency(t):
    hero = t.starter("ironblood")
    card = t.card(t.play(hero, "Unarmed Strike", faces=[4]))
    assert (card["outcome"], card["total"]) == ("hit", 4 + 2)


def test_assessing_well_gives_one_of_three_things(t, yard):
    hero, ogre = yard
    assert t.labels(t.play(hero, "Assess", skill="lore", faces=[11]), t.player) == []
    card = t.play(hero, "Assess", skill="lore", faces=[12])
    assert t.labels(card, t.player) == ["Ask a question", "Spot an opening", "See it coming"]
    t.accept(card, "Spot an opening", targets=[ogre])
    assert t.labels(card, t.player) == []
    outcomes = [
        t.card(t.play(hero, "Unarmed Strike", ogre, faces=[1], confirm=True))["outcome"] for _ in "12"
    ]
    assert outcomes == ["hit", "miss"]


def test_each_further_attack_in_a_turn_suggests_more_disadvantage(t, yard):
    hero, ogre = yard
    suggested = []
    for step in (lambda: t.play(hero, "Unarmed Strike", ogre),) * 2 + (lambda: t.next(2),):
        step()
        suggested.append(t.preview(hero, "Unarmed Strike", ogre)["suggested"]["advantage"])
    assert suggested == [-1, -2, 0]


def test_the_map_hints_at_reach_walls_allies_and_crowding_and_forbids_nothing(t, yard):
    hero, ogre = yard
    t.give(hero, damage("1d6"), name="Sling", activation={"ranged": True, "distance": 6})
    assert t.preview(hero, "Sling", ogre)["suggested"]["advantage"] == -1

    t.hero("Pip", at=[7, 3])
    t.put(ogre, 6, 3)
    scene = next(iter(t.view(t.gm)["scenes"]))
    t.do(t.gm, "wall.add", scene=scene, points=[[5, 0], [5, 9]])
    assert t.preview(hero, "Unarmed Strike", ogre)["hints"] == [
        "Ogre is 3 spaces away, beyond its reach of 1.",
        "A wall or a closed door is between Mira and Ogre.",
        "Ogre is next to Pip, and so is Distracted.",
    ]
    assert t.card(t.play(hero, "Unarmed Strike", ogre, faces=[2]))["outcome"] == "hit"


def test_leaving_a_heros_reach_offers_one_opportunity_attack_a_round(t, yard):
    hero, ogre = yard
    t.next()
    t.put(ogre, 4, 4)
    assert t.card(t.latest())["kind"] != "moment"
    t.put(ogre, 8, 8)
    prompt = t.latest()
    card = t.card(t.accept(prompt, "Opportunity attack: Unarmed Strike", faces=[4, 2]))
    assert (card["total"], list(card["targets"]), t.creature(hero)["pips"]["left"]) == (2, [ogre], 2)
    t.put(ogre, 4, 4)
    t.put(ogre, 8, 8)
    assert (t.latest(), t.labels(prompt, t.player)) == (card["id"], [])


def test_a_hidden_foe_leaves_unnoticed(t, yard):
    _, ogre = yard
    t.edit(ogre, hidden=True)
    latest = t.latest()
    t.put(ogre, 8, 8)
    assert t.latest() == latest

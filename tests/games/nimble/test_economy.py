"""Actions, reactions and mana."""

import pytest

from tests.games.nimble.table import damage


def pips(t, creature):
    return t.creature(creature)["pips"]["left"]


@pytest.mark.parametrize(("roll", "actions"), [(9, 1), (10, 2), (19, 2), (20, 3)])
def test_initiative_sets_the_first_turns_actions(t, roll, actions):
    hero = t.hero()
    t.start(roll)
    assert pips(t, hero) == actions
    t.next()
    assert pips(t, hero) == 3


def test_a_player_may_replace_the_automatic_initiative_once(t):
    first, second = t.hero("First"), t.hero("Second")
    t.start(12, 3)
    t.do(t.player, "initiative.roll", creature=second, faces=[20])

    assert [turn["creatures"] for turn in t.seen("table", "order")["turns"]] == [[second], [first]]
    assert (t.seen("table", "combat")["active"], pips(t, second)) == (0, 3)
    assert t.refused(t.player, "initiative.roll", creature=second).code == "already_rolled"


def test_defend_takes_armor_off_and_an_action_from_the_next_turn(t):
    hero, _ = t.hero(armor=4), t.monster()
    t.start(15)
    t.next()
    card = t.strike(hero, "2d6+4", [3, 4])
    assert t.card(card, t.player)["targets"][hero]["defend"] == {"incoming": 11, "armor": 4, "after": 7}
    assert t.creature(hero)["reaction_cost"] == "Costs 1 action: you'll have 2 actions next turn"
    assert (t.labels(card, t.player), t.labels(card, t.gm)) == (["Defend", "Take It"], ["Apply Damage"])

    t.do(t.player, "card.defend", card=card, creature=hero)
    assert t.apply(card)[hero]["why"] == "11 → 7: Defend −4"
    assert t.labels(again := t.strike(hero, "5"), t.player) == ["Take It"]
    t.next()
    assert (pips(t, hero), t.labels(again, t.player)) == (2, ["Defend", "Take It"])


def test_armor_does_nothing_for_a_hero_who_takes_it(t):
    hero = t.hero(armor=4)
    t.start(20)
    t.do(t.player, "card.take", card=(card := t.strike(hero, "6")), creature=hero)

    assert (t.apply(card)[hero]["amount"], pips(t, hero)) == (6, 3)


def test_interpose_needs_two_spaces_and_combines_with_defend(t):
    scene = t.do(t.gm, "scene.create", name="Hall")["scene"]
    t.do(t.gm, "scene.show", scene=scene)
    guard, ally = t.hero("Guard", armor=5, at=[0, 0]), t.hero("Ally", owner=None, at=[3, 0])
    t.start(20, 1)
    card = t.strike(ally, "8")
    step_in = {"card": card, "creature": guard, "ally": ally}
    assert t.refused(t.player, "card.interpose", **step_in).code == "too_far"

    t.do(t.player, "token.move", moves=[{"token": f"{scene}.{guard}", "to": [1, 2]}])
    assert t.labels(card, t.player) == ["Interpose with Guard"]
    t.do(t.player, "card.interpose", **step_in)
    t.do(t.player, "card.defend", card=card, creature=guard)
    t.apply(card)
    assert (t.creature(guard)["hp"], t.creature(ally)["hp"], pips(t, guard)) == (17, 20, 1)


def test_an_opportunity_attack_has_disadvantage_and_comes_once_a_round(t):
    hero, _ = t.hero(), t.monster()
    action = t.give(hero, damage("1d6"))
    t.start(20)
    t.next()
    card = t.use(hero, action, by=t.player, opportunity=True, faces=[6, 2])

    assert (t.card(card)["total"], pips(t, hero)) == (2, 2)
    assert t.refused(t.player, "action.use", creature=hero, action=action, opportunity=True).code == "confirm"


def test_help_gives_advantage_on_one_check(t):
    helper, ally = t.hero(), t.hero("Ally")
    t.do(t.player, "reaction.help", creature=helper, ally=ally)
    cards = [
        t.do(t.player, "check.roll", creature=ally, skill="might", dc=10, faces=[3, 15])["card"]
        for _ in range(2)
    ]

    assert [t.card(card)["outcome"] for card in cards] == ["success", "failure"]
    assert [t.card(card)["text"] for card in cards] == ["DC 10 · Advantage 1 · With an ally's Help", "DC 10"]


def test_an_initiative_card_says_why_it_has_more_than_one_die(t):
    hero = t.hero()
    t.do(t.gm, "combat.start")
    card = t.do(t.player, "initiative.roll", creature=hero, advantage=-1, faces=[20, 1])["card"]
    assert t.card(card)["text"] == "Disadvantage 1 · 1 action on the first turn."


def test_a_player_confirms_a_cost_they_cannot_pay_unless_the_table_is_strict(t):
    hero = t.hero()
    use = {"creature": hero, "action": (action := t.give(hero, damage("3")))}
    t.start(1)
    t.do(t.player, "action.use", **use)
    refusal = t.refused(t.player, "action.use", **use)
    assert (refusal.code, refusal.message) == (
        "confirm",
        "This takes 1 action, and Mira has 0. Confirm to go on.",
    )
    t.do(t.player, "action.use", **use, confirm=True)

    t.do(t.gm, "settings.change", set={"strict_costs": True})
    assert t.refused(t.player, "action.use", **use, confirm=True).code == "not_allowed"
    assert t.seen("features", action, t.player)["offers"] == []
    assert t.do(t.gm, "action.use", **use)["card"]


def test_a_table_can_require_targets_in_a_fight(t):
    hero = t.hero()
    action = t.give(hero, damage("3"))
    t.do(t.gm, "settings.change", set={"require_targets": True})
    t.use(hero, action, by=t.player)
    t.start(20)

    assert t.refused(t.player, "action.use", creature=hero, action=action).code == "no_targets"


def test_dying_and_dazed_heroes_have_fewer_actions_but_keep_their_turn(t):
    dying, dazed, ogre = t.hero(), t.hero("Dazed"), t.monster()
    t.start(20, 20)
    t.edit(dying, hp=0)
    t.edit(ogre, hp=0)
    t.do(t.gm, "condition.add", creatures=[dazed], condition="Dazed")
    t.next(2)

    assert (pips(t, dying), pips(t, dazed)) == (1, 2)
    assert [t.seen("table", "combat")[field] for field in ("round", "active")] == [2, 0]


def test_a_spell_costs_its_tier_and_upcasts_up_to_the_highest_known(t):
    mage = t.starter("arcanist", level=4)
    lance, mana = t.feature(mage, "Branding Lance"), t.creature(mage)["mana"]
    plain, upcast = (t.card(t.use(mage, lance, mana=paid, faces=[2, 2]))["total"] for paid in (1, 2))

    assert (upcast - plain, t.creature(mage)["mana"]) == (4, mana - 3)
    assert "from 1 to 2" in t.refused(t.player, "action.use", creature=mage, action=lance, mana=3).message
    t.edit(mage, mana=0)
    assert [t.seen("features", id)["castable"] for id in (lance, t.feature(mage, "Cinder Flick"))] == [
        False,
        True,
    ]


def test_a_blow_resends_neither_the_sheet_nor_older_cards(t):
    hero = t.starter("ironblood")
    t.strike(hero, "2")
    card = t.strike(hero, "15")
    t.apply(card)

    changes = t.frames(t.player, "update")[-1]["changes"]
    assert {name: list(entities) for name, entities in changes.items()} == {
        "cards": [card],
        "creatures": [hero],
    }


def test_the_gm_is_reminded_of_an_allys_aura_while_it_stands(t):
    spawn = [t.do(t.gm, "creature.spawn", entry=f"starter-mudling-{name}") for name in ("drummer", "raider")]
    drummer, raider = (result["creatures"][0] for result in spawn)
    assert [reminder["name"] for reminder in t.creature(raider)["synergies"]] == ["War Beat"]
    assert "synergies" not in t.creature(raider, t.player)

    t.edit(drummer, hp=0)
    assert "synergies" not in t.creature(raider)

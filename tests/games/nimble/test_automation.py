import jsonschema
import pytest

from tablehost.games.nimble.rules.predicates import Facts, holds
from tests.games.nimble.table import damage


def faces(t, hero):
    return t.creature(hero)["pools"][0]["faces"]


def test_a_surge_fills_its_pool_adds_to_melee_and_ends_with_the_fight(t):
    hero, ogre = t.starter("ironblood", level=2), t.monster(armor="medium")
    t.start(20, 20)
    t.use(hero, t.feature(hero, "Battle Surge"), faces=[3])
    t.next()
    t.do(t.gm, "combat.next", faces=[4])
    assert faces(t, hero) == [3, 4]

    card = t.use(hero, t.feature(hero, "Woodsman's Axe"), ogre, faces=[5])
    assert (t.card(card)["total"], t.apply(card)[ogre]["amount"], faces(t, hero)) == (14, 12, [3, 4])
    assert t.card(t.use(hero, t.add(hero, "starter-hunting-bow"), faces=[5]))["total"] == 7
    t.do(t.gm, "combat.end")
    assert (faces(t, hero), t.creature(hero)["toggles"][0]["on"]) == ([], False)


def test_pool_dice_reduce_a_hit_and_add_to_a_crit(t):
    hero = t.starter("ironblood", level=2)
    t.do(t.player, "hero.level_up", creature=hero, picks={"subclass": ["starter-way-of-the-hammer"]})
    for face in (2, 4):
        t.use(hero, t.feature(hero, "Battle Surge"), faces=[face])
    against = t.strike(hero, "10")
    t.do(
        t.player, "card.spend", card=against, creature=hero, action=t.feature(hero, "Shrug It Off"), spend=[1]
    )
    assert (t.apply(against)[hero]["amount"], faces(t, hero)) == (4, [2])

    crit = t.use(hero, t.feature(hero, "Woodsman's Axe"), faces=[10])
    (offer,) = (offer for offer in t.card(crit, t.player)["offers"] if offer["name"] == "card.spend")
    t.take(t.player, offer)
    assert (t.card(crit)["total"], faces(t, hero)) == (10 + 2 + 2 + 4, [])


def test_falling_ends_a_toggle_and_a_rewind_brings_it_back(t):
    hero = t.starter("ironblood")
    t.use(hero, t.feature(hero, "Battle Surge"), faces=[3])
    moment = t.seq
    t.apply(t.strike(hero, "99"))
    assert (t.creature(hero)["toggles"][0]["on"], faces(t, hero)) == (False, [])
    t.rewind(moment)
    assert (t.creature(hero)["toggles"][0]["on"], faces(t, hero)) == (True, [3])


def test_a_pool_is_edited_by_hand_within_its_size(t):
    hero = t.starter("ironblood")
    pool = {"creature": hero, "pool": "surge"}
    seen = []
    for op, more in (
        ("add", {}),
        ("add", {}),
        ("maximize", {"die": 1}),
        ("set", {"face": 2}),
        ("reroll", {}),
    ):
        t.do(t.player, "pool.edit", **pool, op=op, faces=[1], **more)
        seen.append(faces(t, hero))
    assert seen == [[1], [1, 1], [1, 4], [2, 4], [1, 4]]
    assert t.refused(t.player, "pool.edit", **pool, op="add").code == "pool_full"
    t.do(t.player, "pool.edit", **pool, op="remove")
    assert faces(t, hero) == [4]


def test_a_counter_warns_at_zero_and_comes_back_on_its_rest(t):
    hero = t.starter("knave", background="starter-hedge-healer")
    action = t.feature(hero, "Hedge Healer")
    t.use(hero, action, by=t.player)
    t.do(t.player, "rest.take", creature=hero, kind="field")
    assert "0 uses left" in t.refused(t.player, "action.use", creature=hero, action=action).message
    t.do(t.player, "rest.take", creature=hero, kind="safe")
    assert t.creature(hero)["counters"][0]["left"] == 1


def test_a_shapeshift_swaps_token_size_and_attacks_and_swaps_them_back(t):
    hero, picture = t.starter("wildcaller"), t.picture(t.player)
    form = {
        "type": "shapeshift",
        "token": picture,
        "size": "large",
        "attacks": [{"name": "Claw", "formula": "2d6"}],
    }
    t.give(
        hero, name="Bear", rules=[form, {"type": "armorClass", "formula": 3, "predicate": {"self": "bear"}}]
    )
    before = t.creature(hero)
    t.do(t.player, "toggle.set", creature=hero, toggle="bear", on=True)

    bear = t.creature(hero)
    assert [action["name"] for action in bear["actions"]] == ["Healing Draught", "Bear", "Claw"]
    assert (bear["token"], bear["size"], bear["armor"]) == (f"/pictures/{picture}", 2, before["armor"] + 3)
    t.do(t.player, "toggle.set", creature=hero, toggle="bear", on=False)
    assert t.creature(hero) == before


def test_a_summons_joins_the_fight_under_its_players_control_up_to_its_limit(t):
    hero = t.hero()
    call = t.give(hero, rules=[{"type": "summon", "name": "Imp", "count": 2, "max": 3, "dieSize": "d8"}])
    t.start(20)
    notes = [t.card(t.use(hero, call, by=t.player))["notes"] for _ in range(3)]
    assert notes == [["Summoned 2 Imps"], ["Summoned 1 Imp"], ["No more than 3 can be summoned at once"]]

    imps = t.seen("table", "order")["turns"][1]["creatures"]
    t.do(t.player, "combat.next")
    assert t.card(t.do(t.player, "action.batch", creatures=imps, faces=[8, 2, 3])["card"])["total"] == 13


def test_a_timed_condition_runs_out_and_immunity_refuses_it(t):
    hero, ogre, brave = t.hero(), t.monster(), t.monster("Brave")
    t.give(brave, rules=[{"type": "conditionImmunity", "conditions": ["frightened"]}])
    roar = t.give(hero, rules=[{"type": "applyCondition", "condition": "frightened", "rounds": 1}])
    t.start(20)
    t.apply(t.use(hero, roar, ogre, brave))
    assert (t.creature(ogre)["conditions"], t.creature(brave)["conditions"]) == (["frightened"], [])
    t.next(2)
    assert t.creature(ogre)["conditions"] == []


def test_an_optional_bonus_is_suggested_against_a_fitting_target(t):
    hero, ogre = t.starter("knave"), t.monster()
    blade = t.feature(hero, "Needle Blade")
    t.do(t.gm, "condition.add", creatures=[ogre], condition="slowed")
    (bonus,) = t.query(t.player, "action.preview", creature=hero, action=blade, targets=[ogre])["bonuses"]

    assert bonus["suggested"]
    assert t.card(t.use(hero, blade, ogre, bonuses=[bonus["id"]], faces=[3, 5]))["total"] == 10


def test_a_bonus_counts_only_while_its_condition_holds(t):
    hero = t.hero()
    t.do(t.player, "item.equip", feature=t.add(hero, "starter-ring-of-the-last-ember"))
    action = t.give(hero, damage("5"))
    healthy = t.card(t.use(hero, action))["total"]
    t.edit(hero, hp=10)

    assert (healthy, t.card(t.use(hero, action))["total"]) == (5, 8)


def test_combat_mana_comes_with_initiative_and_goes_with_the_fight(t):
    hero = t.hero()
    t.give(hero, rules=[{"type": "combatMana", "formula": "3"}])
    t.start(20)
    assert t.creature(hero)["mana"] == 3
    t.do(t.gm, "combat.end")
    assert t.creature(hero)["mana"] == 0


@pytest.mark.parametrize(
    ("predicate", "expected"),
    [
        ({}, True),
        ({"self": "raging", "level": {"min": 5}}, True),
        ({"self": "raging", "level": {"max": 4}}, False),
        ({"self": ["dying", "Raging"]}, True),
        ({"level": 5}, True),
        ({"$and": ["self:raging", "self:dying"]}, False),
        ({"$or": ["self:dying", {"level": {"min": 2}}]}, True),
        ({"level": {"min": "many"}}, False),
    ],
)
def test_all_keys_of_a_predicate_must_hold(predicate, expected):
    assert holds(predicate, Facts(frozenset({"self:raging"}), {"level": 5})) is expected


def test_every_block_in_the_menu_works_once_it_names_what_it_applies_to(t):
    hero = t.hero()
    named = {name: ["all"] for name in ("abilities", "skills", "savingThrows", "damageTypes", "conditions")}
    named |= {"steps": [{}], "feature": "Another"}
    for block in t.query(t.player, "library.forms")["blocks"]:
        fields = block["schema"]["properties"]
        rule = {name: field["default"] for name, field in fields.items() if "default" in field} | {
            "type": block["type"]
        }
        rule |= {name: value for name, value in named.items() if name in fields}
        jsonschema.validate(rule, block["schema"])
        assert all(field["title"] for field in fields.values())

        feature = t.give(hero, damage("1d4"), name=block["title"], rules=[rule])
        assert t.seen("features", feature)["rules"][0]["automated"] == (block["type"] != "byHand")
        t.use(hero, feature)
        t.do(t.gm, "feature.remove", feature=feature)


def test_a_toggle_ends_after_a_turn_without_an_attack(t):
    hero = t.hero()
    stance = t.give(hero, name="Stance", rules=[{"type": "toggleEffect", "endAfterInactiveRounds": 1}])
    strike, seen = t.give(hero, damage("1")), []
    t.start(20)
    for action in (stance, strike, None):
        if action:
            t.use(hero, action)
        t.next()
        seen.append(t.creature(hero)["toggles"][0]["on"])

    assert seen == [True, True, False]


def test_being_attacked_fills_an_empty_pool_whose_dice_the_next_attack_spends(t):
    hero, refill = t.hero(), {"trigger": "onAttacked", "mode": "setIfEmpty", "value": "@poolMax"}
    t.give(hero, rules=[{"type": "dicePool", "identifier": "wrath", "max": 2, "refills": [refill]}])
    t.strike(hero, "1", [3, 5])
    t.strike(hero, "1", [1, 1])
    card = t.use(hero, t.give(hero, damage("2")), spend={"wrath": [1]})

    assert (t.card(card)["total"], faces(t, hero)) == (7, [3])


def test_a_counter_of_dice_adds_one_to_an_attack_and_can_be_set_by_hand(t):
    hero = t.hero()
    t.give(hero, rules=[{"type": "chargePool", "identifier": "tactics", "max": 3, "dieSize": "d8"}])
    t.do(t.player, "counter.set", creature=hero, counter="tactics", value=2)
    card = t.use(hero, t.give(hero, damage("1d6")), spend={"tactics": [0]}, faces=[2, 8])

    assert (t.card(card)["total"], t.creature(hero)["counters"][0]["left"]) == (10, 1)
    assert "up to 3" in t.refused(t.player, "counter.set", creature=hero, counter="tactics", value=4).message


@pytest.mark.parametrize(("timing", "now", "later"), [("now", 3, 3), ("nextTurn", 2, 4)])
def test_an_extra_action_comes_now_or_next_turn(t, timing, now, later):
    hero = t.hero()
    action = t.give(hero, rules=[{"type": "actionDelta", "timing": timing}])
    t.start(20)
    t.use(hero, action)
    assert t.creature(hero)["pips"]["left"] == now
    t.next()
    assert t.creature(hero)["pips"]["left"] == later

from itertools import product

import pytest

from tablehost.games.nimble.rules import attack, odds
from tablehost.games.nimble.rules.content import Effect
from tablehost.kit.dice.rolling import Dice
from tablehost.kit.engine.limits import DEFAULT_LIMITS
from tests.games.nimble.table import damage

VICIOUS = {"kind": "item", "item": {"type": "weapon", "properties": ["vicious"]}}


@pytest.mark.parametrize(
    ("formula", "advantage", "faces", "again", "outcome", "total"),
    [
        ("2d6+4", 0, [1, 6], [], "miss", 0),
        ("2d6+4", 0, [3, 6], [], "hit", 13),
        ("2d6+4", 0, [6, 1], [[6], [2]], "crit", 19),
        ("2d6", 0, [6, 1], [[1]], "crit", 8),
        ("2d6", 1, [1, 2, 6], [], "hit", 8),
        ("2d6", 1, [1, 6, 1], [[3]], "crit", 10),
        ("2d6", -1, [6, 1, 6], [], "miss", 0),
        ("1d8v+2", 0, [8], [[8, 3], [2, 8]], "crit", 31),
        ("3d4c", 0, [2, 4, 4], [[4], [1], [2]], "crit", 17),
        ("2d4cv", 0, [2, 4], [[1, 4]], "crit", 11),
        ("1d6n", 0, [1], [], "hit", 1),
        ("1d6n", 0, [6], [], "hit", 6),
        ("1d4x+1d4x", 0, [4, 2, 3], [], "crit", 9),
        ("d66", 0, [1, 6], [], "hit", 16),
        ("d66", 0, [6, 1], [], "hit", 61),
        ("50", 0, [], [], "hit", 50),
    ],
)
def test_the_primary_die_decides_and_the_chain_adds(t, formula, advantage, faces, again, outcome, total):
    hero = t.hero()
    card = t.use(hero, t.give(hero, damage(formula)), t.monster(), advantage=advantage, faces=faces)
    for more in again:
        t.do(t.player, "card.roll_again", card=card, faces=more)

    assert (t.card(card)["outcome"], t.card(card)["total"]) == (outcome, total)
    assert t.refused(t.player, "card.roll_again", card=card).code == "no_chain"


def test_a_vicious_weapon_rolls_two_dice_and_only_the_left_continues(t):
    hero = t.hero()
    card = t.use(hero, t.give(hero, damage("1d8+2"), **VICIOUS), faces=[8])
    t.do(t.player, "card.roll_again", card=card, faces=[8, 3])
    t.do(t.player, "card.roll_again", card=card, faces=[2, 8])

    assert (t.card(card)["total"], t.labels(card, t.player)) == (31, [])


def test_apply_and_defend_wait_for_the_chain(t):
    hero = t.hero()
    card = t.strike(hero, "1d6", [6])

    assert t.refused(t.gm, "card.apply", card=card).code == "chain_open"
    assert t.refused(t.player, "card.defend", card=card, creature=hero).code == "chain_open"
    assert t.refused(t.player, "card.roll_again", card=card).code == "not_allowed"


def test_a_double_tap_rolls_again_once(t):
    hero = t.hero()
    card = t.use(hero, t.give(hero, damage("1d6")), faces=[6])
    (offer,) = t.card(card, t.player)["offers"]
    t.take(t.player, offer, faces=[6])

    assert t.refused(t.player, offer["name"], **offer["args"]).code == "stale"


def test_minions_flunkies_and_the_unskilled_never_crit(t):
    minion, flunky, mage = t.monster("Rat", kind="minion"), t.monster("Thug"), t.starter("arcanist")
    t.edit(flunky, flunky=True)
    uses = [(who, t.give(who, damage("1d6"))) for who in (minion, flunky)]
    uses.append((mage, t.add(mage, "starter-hunting-bow")))

    assert [t.card(t.use(who, action, faces=[6]))["outcome"] for who, action in uses] == ["hit"] * 3


def test_a_brutal_monster_uses_its_highest_die(t):
    boar = t.monster()
    t.edit(boar, brutal=True)
    card = t.card(t.use(boar, t.give(boar, damage("2d6")), faces=[1, 6]))

    assert (card["outcome"], [die["primary"] for die in card["dice"]]) == ("crit", [False, True])


@pytest.mark.parametrize("face", [1, 6])
def test_an_area_neither_misses_nor_crits(t, face):
    hero = t.hero()
    card = t.use(hero, t.give(hero, damage("1d6"), activation={"area": "cone"}), faces=[face])

    assert (t.card(card)["outcome"], t.card(card)["total"]) == ("hit", face)


def test_a_miss_has_nothing_to_apply_unless_it_deals_half_or_backfires(t):
    hero = t.hero()
    assert t.labels(t.strike(hero, "2d6", [1, 4]), t.gm) == []
    assert t.apply(t.strike(hero, "2d6", [1, 4], on_miss="half"))[hero]["amount"] == 3

    card = t.strike(hero, "2d6", [1, 4], on_miss="self")
    rows = t.apply(card)
    assert (rows[hero]["amount"], rows[t.card(card)["creature"]]["amount"]) == (0, 5)


def test_the_dialog_can_swap_dice_add_a_modifier_and_shift_the_primary_die(t):
    hero = t.hero()
    action = t.give(hero, damage("1d6+2"))
    card = t.card(t.use(hero, action, dice=[8, 8], modifier="1d4+1", primary_modifier=2, faces=[7, 2, 3]))

    assert (card["outcome"], card["total"]) == ("crit", 8 + 1 + 2 + 3 + 3)
    assert card["edits"] == ["Before the roll: 1d6+2 → 2d8+2", "Primary die +2"]
    assert t.refused(t.gm, "action.use", creature=hero, action=action, modifier="@luck").code == "bad_formula"


@pytest.mark.parametrize(
    ("edit", "outcome", "total"),
    [
        ({"op": "maximize", "die": 0}, "crit", 13),
        ({"op": "minimize", "die": 0}, "miss", 0),
        ({"op": "minimize", "die": 1}, "hit", 5),
        ({"op": "reroll", "die": 1, "faces": [2]}, "hit", 6),
        ({"op": "resize", "die": 0, "sides": 12, "faces": [11]}, "hit", 18),
        ({"op": "move", "die": 1, "to": 0}, "crit", 10),
        ({"op": "add", "sides": 8, "faces": [8]}, "hit", 18),
        ({"op": "remove", "die": 0}, "crit", 7),
    ],
)
def test_editing_a_die_judges_the_roll_again_and_shows_on_the_card(t, edit, outcome, total):
    hero = t.hero()
    card = t.use(hero, t.give(hero, damage("2d6+1")), faces=[3, 6])
    t.do(t.player, "card.edit_dice", card=card, **edit)

    shown = t.card(card, t.player)
    assert (shown["outcome"], shown["total"], len(shown["edits"])) == (outcome, total, 1)


def test_an_edit_that_takes_the_crit_away_takes_its_chain_too(t):
    card = t.strike(t.hero(), "1d6", [6])
    t.do(t.gm, "card.roll_again", card=card, faces=[4])
    t.do(t.gm, "card.edit_dice", card=card, op="reroll", faces=[3])

    assert (t.card(card)["outcome"], t.card(card)["total"]) == ("hit", 3)


def test_an_applied_card_must_be_undone_before_its_dice_change(t):
    t.apply(card := t.strike(t.hero(), "1d6", [3]))

    assert t.refused(t.gm, "card.edit_dice", card=card, op="maximize").code == "already_applied"


@pytest.mark.parametrize("brutal", [False, True])
@pytest.mark.parametrize(("count", "advantage"), [(1, 0), (1, 2), (2, 1), (2, -1), (3, 2), (2, -3)])
def test_the_odds_match_every_possible_roll(count, advantage, brutal):
    part = attack.Part(Effect("damage", formula=f"{count}d4+1"), decides=True, brutal=brutal)
    rolls = [
        attack.roll(part, Dice(None, DEFAULT_LIMITS, faces), advantage)
        for faces in product(range(1, 5), repeat=count + abs(advantage))
    ]
    outcomes = [roll.outcome for roll in rolls]

    expected = (1 - outcomes.count("miss") / len(rolls), outcomes.count("crit") / len(rolls))
    assert odds.chances(part, advantage) == pytest.approx(expected)
    mean = sum(roll.total for roll in rolls) / len(rolls)
    assert odds.average(part.effect.formula, advantage) == pytest.approx(mean, abs=0.06)


def test_the_preview_suggests_advantage_and_says_why(t):
    hero, ogre = t.hero(), t.monster()
    t.do(t.gm, "condition.add", creatures=[ogre], condition="prone")
    melee, ranged = (t.give(hero, damage("1d6"), activation={"ranged": far}) for far in (False, True))

    def suggested(action):
        return t.query(t.player, "action.preview", creature=hero, action=action, targets=[ogre])["suggested"]

    assert suggested(melee) == {"advantage": 1, "reasons": [{"advantage": 1, "text": "Ogre is Prone"}]}
    assert suggested(ranged)["advantage"] == -1


def test_minions_attack_as_one_blow_without_their_misses(t):
    hero = t.hero(armor=3)
    runts = t.do(t.gm, "creature.spawn", entry="starter-mudling-runt", count=3)["creatures"]
    card = t.do(t.gm, "action.batch", creatures=runts, targets=[hero], faces=[6, 1, 4])["card"]
    t.do(t.player, "card.defend", card=card, creature=hero)

    assert (t.card(card)["total"], t.card(card)["notes"]) == (10, ["2 of 3 hit"])
    assert t.apply(card)[hero]["amount"] == 7


def test_using_an_action_calls_the_hook_unless_its_user_is_hidden(t):
    bot = t.join("spectator", hooks=["useItem"])
    for hidden in (True, False):
        ogre = t.monster(hidden=hidden)
        card = t.use(ogre, t.give(ogre, damage("1d6")))

    assert [frame["data"]["card"]["id"] for frame in t.frames(bot, "hook")] == [card]

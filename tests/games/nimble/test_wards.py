"""Features that answer another creature's action: wards against attacks, and attacks that an ally gives."""

from tests.games.nimble.packs import RAVAGER
from tests.games.nimble.table import Table, damage


def ward(t, creature, *more, name="Ward", **rule):
    rules = [{"type": "modifyIncomingAttack", **rule}, *more]
    return t.give(creature, name=name, activation={"actions": 0}, rules=rules)


def offer(t, card, name, member):
    return next((offer for offer in t.card(card, member)["offers"] if offer["name"] == name), None)


def test_a_ward_rerolls_a_crit_by_itself_while_its_condition_holds(t):
    hero = t.hero()
    ward(
        t,
        hero,
        modifier="forceReroll",
        automatic=True,
        rerollTrigger="criticalHit",
        predicate={"self": "dying"},
    )
    assert t.card(t.strike(hero, "1d6+1", [6]))["outcome"] == "crit"
    t.edit(hero, hp=0)

    assert "edits" not in t.card(t.strike(hero, "1d6+1", [5]))
    card = t.card(t.strike(hero, "1d6+1", [6, 2]), t.player)
    assert (card["outcome"], card["total"], card["edits"]) == ("hit", 3, ["Ward: rerolled a crit for 7"])
    again = t.strike(hero, "1d6+1", [6, 6])
    assert (t.card(again)["outcome"], offer(t, again, "card.force_reroll", t.player)) == ("crit", None)


def test_a_target_pays_to_force_one_reroll_even_after_defending(t):
    hero, friend = t.hero(armor=2), t.hero("Friend")
    uses = (
        {"type": "chargePool", "identifier": "sand", "max": 2},
        {"type": "chargeConsumer", "poolIdentifier": "sand"},
    )
    sand = ward(t, hero, *uses, modifier="forceReroll", rerollWithDisadvantage=True)
    card = t.strike(hero, "1d8", [7])
    t.do(t.player, "card.defend", card=card, creature=hero)
    t.take(t.player, offer(t, card, "card.force_reroll", t.player), faces=[8, 4])

    assert (t.card(card)["targets"][hero]["amount"], t.creature(hero)["counters"][0]["left"]) == (2, 1)
    assert offer(t, card, "card.force_reroll", t.player) is None
    shared = t.strike(hero, "1d8", [7])
    t.do(t.gm, "card.targets", card=shared, add=[friend])
    assert (
        t.refused(t.player, "card.force_reroll", card=shared, creature=hero, action=sand).code
        == "not_targeted"
    )


def test_a_monsters_wards_spoil_attacks_without_giving_their_names_away(t):
    hero, wisp, ghost = t.hero(), t.monster("Wisp"), t.monster("Ghost")
    ward(t, wisp, name="Flicker", modifier="disadvantage")
    ward(t, wisp, name="Flicker", modifier="raiseMissThreshold", missThreshold=3)
    ward(t, ghost, name="Flicker", modifier="autoMiss")
    strike = t.give(hero, damage("1d6"))
    preview = t.query(t.player, "action.preview", creature=hero, action=strike, targets=[wisp])
    assert preview["suggested"]["reasons"] == [{"advantage": -1, "text": "Wisp is hard to hit"}]

    def outcome(target, face, **more):
        return t.card(t.use(hero, strike, target, faces=[face], **more), t.player)["outcome"]

    assert [outcome(wisp, 3), outcome(wisp, 4), outcome(ghost, 6)] == ["miss", "hit", "miss"]
    t.edit(ghost, hidden=True)
    assert outcome(ghost, 5) == "hit"
    assert "Flicker" not in str(t.frames(t.player))


def test_an_aura_lets_its_hero_interpose_from_further_away():
    t = Table("demo")
    guard, ally = t.hero(at=[0, 0]), t.hero("Ally", owner=None, at=[4, 0])
    step_in = {"card": t.strike(ally, "5"), "creature": guard, "ally": ally}
    assert t.refused(t.player, "card.interpose", **step_in).code == "too_far"
    ward(t, guard, modifier="redirectToSelf", range=4)
    t.take(t.player, offer(t, step_in["card"], "card.interpose", t.player))

    assert list(t.card(step_in["card"])["targets"]) == [guard]


def test_an_order_gives_an_ally_one_free_attack_out_of_turn(t):
    captain, ally, ogre = t.hero("Captain", owner=None), t.starter("ironblood"), t.monster()
    rules = [{"type": "grantActivation"}, {"type": "actionDelta", "target": "targeted"}]
    order = t.give(captain, name="Now!", rules=rules)
    assert t.query(t.gm, "action.preview", creature=captain, action=order)["aim"] == "allies"
    t.do(t.gm, "settings.change", set={"strict_costs": True})
    t.start(20, 1, 1)
    before, card = t.creature(ally)["pips"]["left"], t.use(captain, order, ally)
    attack = offer(t, card, "action.use", t.player)
    assert (attack["label"], t.labels(card, t.gm)) == ("Attack with Woodsman's Axe", [])
    t.take(t.player, attack, targets=[ogre], faces=[5])

    assert (t.creature(ally)["pips"]["left"], t.labels(card, t.player)) == (before, [])
    assert t.refused(t.player, attack["name"], **attack["args"]).code == "not_allowed"


def test_fury_dice_are_offered_after_defend_and_not_for_a_bow(t):
    t.import_file(t.gm, "ravager.json", RAVAGER)
    hero = t.do(t.player, "hero.create", name="Hrolf", **{"class": "ravager"})["creature"]
    rage = t.feature(hero, "Rage")
    assert t.query(t.player, "action.preview", creature=hero, action=rage)["aim"] is None
    t.use(hero, rage, faces=[3])
    bow = t.query(t.player, "action.preview", creature=hero, action=t.add(hero, "starter-hunting-bow"))
    assert (bow["aim"], bow["pools"]) == ("foes", [])

    card = t.strike(hero, "10")
    t.do(t.player, "card.defend", card=card, creature=hero)
    t.take(t.player, offer(t, card, "card.spend", t.player))
    assert t.apply(card)[hero]["amount"] == 10 - t.creature(hero)["armor"] - 3

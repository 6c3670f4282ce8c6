"""A secret attacker's victim gets a card that does not name it."""

from tests.games.nimble.table import Table as Nimble
from tests.games.nimble.table import damage
from tests.games.shadowdark.table import Table as Shadowdark


def test_the_victim_may_defend_and_learns_the_name_once_it_is_revealed():
    sim = Nimble()
    other, hero, lurker = sim.join(), sim.hero(armor=2), sim.monster("Grue", hidden=True)
    card = sim.use(lurker, sim.give(lurker, damage("1d8"), name="Gnash"), hero, faces=[5])

    seen = sim.card(card, sim.player)
    assert (seen["creature_name"], seen["total"]) == ("Something unseen", 5)
    assert sim.labels(card, sim.player) == ["Defend", "Take It"]
    sim.take(sim.player, seen["offers"][0])
    assert sim.apply(card)[hero]["after"] == 17
    assert not [secret for secret in ("Grue", "Gnash", lurker) if secret in str(sim.frames(sim.player))]
    assert sim.card(card, other) is None

    sim.edit(lurker, hidden=False)
    assert sim.card(card, sim.player)["creature_name"] == "Grue"


def test_a_hero_who_is_made_the_target_afterwards_gets_the_card_too():
    sim = Shadowdark()
    wren, lurker = sim.pc(), sim.foe("Grue", hidden=True)
    card = sim.use(lurker, [], 15, 3)["id"]
    assert card not in sim.view(sim.player)["cards"]

    sim.do(sim.gm, "card.targets", card=card, add=[wren])

    assert sim.card(card, sim.player)["creature_name"] == "Something unseen"
    assert not [secret for secret in ("Grue", "club", lurker) if secret in str(sim.frames(sim.player))]

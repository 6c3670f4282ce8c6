"""Loot, the stash, buying, rests and XP, in each game that has heroes."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablehost.kit.campaign.belongings import belongings
from tablehost.kit.campaign.loot import copper_in
from tablehost.kit.campaign.markup import nodes_in
from tablehost.kit.common.cards import WINDOW
from tablehost.kit.creatures.gear import WORTH, after_paying, worth
from tablehost.tables.catalog import game_named
from tablehost.testing import Sim


class Party(Sim):
    """Mira plays Ada, and Tom plays Bo."""

    def __init__(self, game):
        super().__init__(game_named(game))
        self.title = game
        self.mira, self.tom = self.join("player", "Mira"), self.join("player", "Tom")
        self.ada, self.bo = self.hero("Ada", self.mira), self.hero("Bo", self.tom)

    def hero(self, name, owner=None):
        return self.do(self.gm, "creature.create", name=name, kind="hero", max_hp=10, owner=owner)["creature"]

    def coins(self, hero):
        act = self.act(self.gm)
        return {coin: n for coin, n in belongings(act).purse(act, hero).items() if n}

    def items(self, hero):
        view = self.view(self.gm)
        held = {
            "generic": lambda: view["bags"].get(hero, {}).get("items", []),
            "shadowdark": lambda: view["creatures"][hero]["gear"],
            "nimble": lambda: [one for one in view["features"].values() if one["creature"] == hero],
        }[self.title]()
        return {one["name"]: one["quantity"] for one in held}

    def loot(self, text):
        return self.do(self.gm, "loot.give", text=text)["card"]

    def stash(self):
        view = self.view(self.mira)
        coins = {coin: n for coin, n in view["table"]["stash"]["coins"].items() if n}
        return coins | {one["name"]: one["quantity"] for one in view["stash"].values()}

    def offer(self, member):
        ((offer,),) = [one["offers"] for one in self.view(member)["stash"].values()]
        return offer

    def refusal(self, member, offer):
        return self.refused(member, offer["name"], **offer["args"]).code

    def page(self, text):
        return self.do(self.gm, "note.save", title="Vault", text=text)["note"]

    def finds(self, note):
        body = self.query(self.gm, "note.read", note=note)["body"]
        hoards = [node["data"]["finds"] for node in nodes_in(body) if node["tag"] == "loot"]
        return [
            "; ".join(f"{one['amount']} {one['name'] or one['what']}" for one in finds) for finds in hoards
        ]


@pytest.fixture(params=["nimble", "shadowdark", "generic"])
def party(request):
    return Party(request.param)


def test_coins_are_split_evenly_and_the_rest_is_stashed(party):
    card = party.loot("7 gp and 4 sp, 2 torch")

    assert party.coins(party.ada) == party.coins(party.bo) == {"gp": 3, "sp": 2}
    assert party.stash() == {"gp": 1, "Torch": 2}
    assert party.view(party.tom)["cards"][card]["text"] == "3 gp, 2 sp each for Ada, Bo. 1 gp for the stash."


def test_of_two_who_tap_one_item_the_first_gets_it(party):
    card = party.loot("idol")
    hers, his = party.offer(party.mira), party.offer(party.tom)
    party.take(party.mira, hers)

    assert party.refusal(party.tom, his) == "taken"
    assert (party.items(party.ada), party.items(party.bo), party.stash()) == ({"Idol": 1}, {}, {})
    assert party.view(party.tom)["cards"][card]["items"][0]["takers"] == [{"name": "Ada", "quantity": 1}]


def test_what_one_hero_puts_into_the_stash_another_takes_out(party):
    party.loot("10 gp, 2 idol")
    for _ in range(2):
        party.take(party.mira, party.offer(party.mira))
    (idol,) = party.query(party.mira, "stash.carried", creature=party.ada)["items"]
    put = {"creature": party.ada, "item": idol["id"]}

    assert party.refused(party.tom, "stash.put", **put).code == "not_allowed"
    assert "only 2" in party.refused(party.mira, "stash.put", **put, quantity=3).message
    assert "only 5" in party.refused(party.mira, "stash.put", **put, coins={"gp": 6}).message
    party.do(party.mira, "stash.put", **put, coins={"gp": 4})
    party.do(party.mira, "stash.put", **put)
    assert (party.stash(), party.items(party.ada), party.coins(party.ada)) == (
        {"gp": 4, "Idol": 2},
        {},
        {"gp": 1},
    )
    party.take(party.tom, party.offer(party.tom))
    assert party.items(party.bo) == {"Idol": 1}


@pytest.mark.parametrize("game", ["nimble", "shadowdark"])
def test_gear_comes_out_of_the_stash_as_it_went_in(game):
    sim = Sim(game_named(game), template="demo")
    if game == "shadowdark":
        sim.do(sim.gm, "hero.create")

    def gear(hero):
        act = sim.act(sim.gm)
        return sorted(belongings(act).carried(act, hero).values(), key=lambda item: item.name)

    for hero in [id for id, one in sim.view(sim.gm)["creatures"].items() if one["kind"] == "hero"]:
        before = gear(hero)
        for one in sim.query(sim.gm, "stash.carried", creature=hero)["items"]:
            sim.do(sim.gm, "stash.put", creature=hero, item=one["id"], quantity=one["quantity"])
        assert before and not gear(hero)
        for one in list(sim.view(sim.gm)["stash"].values()):
            sim.do(sim.gm, "stash.take", creature=hero, item=one["id"], quantity=one["quantity"])
        assert gear(hero) == before


def test_a_double_tap_on_a_stack_takes_one_and_hinders_nobody(party):
    party.loot("3 candle")
    hers, his = party.offer(party.mira), party.offer(party.tom)
    party.take(party.mira, hers)

    assert party.refusal(party.mira, hers) == "stale"
    party.take(party.tom, his)
    party.take(party.mira, party.offer(party.mira))
    assert (party.items(party.ada), party.items(party.bo), party.stash()) == (
        {"Candle": 2},
        {"Candle": 1},
        {},
    )


def test_nobody_takes_for_another_or_for_a_removed_hero(party):
    party.loot("idol")
    hers = party.offer(party.mira)
    watcher = party.join("spectator")

    assert party.refusal(party.tom, hers) == party.refusal(watcher, hers) == "not_allowed"
    party.do(party.gm, "creature.remove", creatures=[party.ada])
    assert party.refusal(party.mira, hers) == "not_found"
    assert party.stash() == {"Idol": 1}


def test_the_dead_get_no_share_and_take_nothing():
    party = Party("shadowdark")
    party.loot("idol")
    hers = party.offer(party.mira)
    party.do(party.gm, "creature.edit", creature=party.ada, set={"hp": 0, "death_timer": 1})
    party.do(party.gm, "creature.edit", creature=party.ada, set={"initiative": 30})
    party.do(party.gm, "creature.edit", creature=party.bo, set={"initiative": 1})
    party.script(2)
    party.do(party.gm, "combat.start")
    party.loot("9 gp, 2 xp")

    assert party.refusal(party.mira, hers) == "not_allowed"
    assert (party.coins(party.ada), party.coins(party.bo)) == ({}, {"gp": 9})
    assert [party.view(party.gm)["creatures"][id]["xp"] for id in (party.ada, party.bo)] == [0, 2]


def test_without_heroes_all_of_it_waits_in_the_stash(party):
    party.do(party.gm, "creature.remove", creatures=[party.ada, party.bo])
    party.loot("9 gp")
    cy, di = party.hero("Cy", party.mira), party.hero("Di")
    party.do(party.mira, "stash.split")

    assert (party.coins(di), party.stash()) == ({"gp": 4}, {"gp": 1})
    assert party.refused(party.mira, "stash.split").code == "bad_request"
    assert party.refused(party.mira, "stash.withdraw", creature=cy, coins={"gp": 2}).code == "taken"
    party.do(party.mira, "stash.withdraw", creature=cy, coins={"gp": 1})
    assert (party.coins(cy), party.stash()) == ({"gp": 5}, {})


def test_a_rewind_puts_back_both_ends(party):
    note, before = party.page("**Loot:** 5 gp and an [idol]."), party.seq
    party.do(party.gm, "note.loot", note=note, loot=0)
    handed_out = party.seq
    party.take(party.mira, party.offer(party.mira))

    party.rewind(handed_out)
    assert (party.items(party.ada), party.stash()) == ({}, {"gp": 1, "Idol": 1})
    assert party.refused(party.gm, "note.loot", note=note, loot=0).code == "already_given"
    party.rewind(before)
    assert (party.coins(party.ada), party.stash()) == ({}, {})
    party.do(party.gm, "note.loot", note=note, loot=0)
    party.do(party.gm, "note.loot", note=note, loot=0, again=True)
    assert party.coins(party.ada) == {"gp": 4}


def test_loot_outlasts_its_card():
    party = Party("generic")
    card = party.loot("idol")
    for _ in range(WINDOW):
        party.do(party.gm, "dice.roll", formula="1d4")
    party.take(party.mira, party.offer(party.mira))

    cards = party.view(party.tom)["cards"]
    assert card not in cards
    assert max(cards.values(), key=lambda card: card["seq"])["text"] == "Ada took Idol."
    assert (party.items(party.ada), party.stash()) == ({"Idol": 1}, {})


def test_an_item_whose_entry_was_deleted_can_still_be_taken():
    party = Party("nimble")
    entry = party.do(party.gm, "library.save", kind="item", content={"name": "Idol"})["entry"]
    party.do(party.gm, "loot.give", entry=entry)
    party.do(party.gm, "library.delete", entry=entry)
    party.take(party.mira, party.offer(party.mira))

    assert party.items(party.ada) == {"Idol": 1}


def test_a_hidden_hero_gets_a_share_and_is_not_named(party):
    party.do(party.gm, "creature.edit", creature=party.ada, set={"hidden": True})
    party.loot("4 gp, idol")
    party.take(party.mira, party.offer(party.mira))

    assert party.coins(party.ada) == {"gp": 2}
    assert "Ada" not in str(party.view(party.tom)["cards"])


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("18 gp and a @Healing Draught.", "18 gp; 1 Healing Draught"),
        ("2d6 x 10 gp, 1,200 sp and 1d4 @Healing Draughts", "2d6 * 10 gp; 1200 sp; 1d4 Healing Draught"),
        ("14 gp in the box, and a snuffer worth 10 gp.", "14 gp"),
        ("a ring worth about 10 gp and 5 sp, a cup (20 gp), a rug that sells for 5 gp", ""),
        ("a 50 gp gem, three pearls, 10 gp each, 2 silver spoons, 10 gp worth of salt", ""),
        ("40 gp stashed in a boot, 5 sp wrapped up in cloth, a 9 gp jeweled cup", "40 gp; 5 sp"),
        ("Two @Healing Draughts and 2-4 @Fire Flasks", "2 Healing Draught; 1d3+1 Fire Flask"),
        ("1-6x10 @Healing Draughts, 2d6 x 10 @Fire Flasks", "(1d6)*10 Healing Draught; 2d6 * 10 Fire Flask"),
        ("two to four @Healing Draughts, ein bis drei [Fackel]", "1d3 Fackel; 1d3+1 Healing Draught"),
        ("2.5 gp", ""),
        ("10-20 gp, 10 to 20 sp, 1 bis 6 KM, 2–3 [torch]", "1d11+9 gp; 1d11+9 sp; 1d6 cp; 1d2+1 Torch"),
        ("10 - 20 gp, 10 sp to 20 sp, between 10 and 20 cp", "1d11+9 gp; 1d11+9 sp; 1d11+9 cp"),
        ("1-6 x 10 gp, 2d6 - 1 sp, 2 – 3 [torch]", "(1d6)*10 gp; 2d6 - 1 sp; 1d2+1 Torch"),
        ("a gem worth 10 - 20 gp, a ring worth between 10 and 20 gp, chest 12 - 5 sp", "5 sp"),
        ("1,000-6,000 gp and a crown worth 10 to 20 gp", "1d501*10+990 gp"),
        ("1.000 GM sowie 20 SM im Beutel, zwei @Healing Draughts", "1000 gp; 20 sp; 2 Healing Draught"),
        ("three [torches], a reward for Odile of 25 gp, a hat bought for about 2 gp", "25 gp; 3 Torches"),
        ("30 GM, 5 Silbermünzen und 8 KM, nach 3 km", "30 gp; 5 sp; 8 cp"),
        ("a bell worth 120 gp and 30 gp of offerings", "30 gp"),
        ("20 gold pieces and 3 [torch] on the @Grey Wolf, see [[Den]]", "20 gp; 3 Torch"),
        ("a [snuffer worth 10 gp] and the @Moon Key %%and 5 gp%%", "1 Snuffer worth 10 gp; 1 Moon Key"),
        ("\n\n- 5 gp\n- a [key]", "5 gp; 1 Key"),
    ],
)
def test_what_a_loot_paragraph_holds(written, read):
    party = Party("nimble")

    assert party.finds(party.page(f"They carry 3 gp.\n\n**Loot:** {written}")) == [read]


@pytest.mark.parametrize(
    ("game", "hoards"),
    [
        ("nimble", ["18 gp; 1 Healing Draught", "9 gp; 1 Fire Flask", "40 gp; 1 Heron Boots"]),
        (
            "shadowdark",
            ["14 gp; 1 Silver snuffer worth 10 gp", "22 gp; 60 sp", "30 gp; 1 Bell (120 gp, 4 slots); 3 xp"],
        ),
    ],
)
def test_the_shipped_adventures_loot_is_read(game, hoards):
    sim = Sim(game_named(game), template="adventure")
    found = [hoard for note in sim.view(sim.gm)["notes"] for hoard in Party.finds(sim, note)]

    assert sorted(found) == sorted(hoards)


def test_dice_in_loot_are_rolled(party):
    party.do(party.gm, "loot.give", text="2d6 x 10 gp", faces=[3, 4])

    assert party.coins(party.ada) == {"gp": 35}


def test_buying_pays_with_change_and_tells_the_table():
    party = Party("nimble")
    rope = {"name": "Twine", "item": {"price": "3 sp"}}
    entry = party.do(party.gm, "library.save", kind="item", content=rope)["entry"]
    party.loot("2 gp")
    party.do(party.mira, "item.buy", creature=party.ada, entry=entry, quantity=2)

    refusal = party.refused(party.mira, "item.buy", creature=party.ada, entry=entry, quantity=2)
    assert str(refusal.words) == "That costs 6 sp, and Ada is 2 sp short."
    assert (party.coins(party.ada), party.items(party.ada)) == ({"sp": 4}, {"Twine": 2})
    assert "Ada bought Twine ×2 for 6 sp." in str(party.view(party.tom)["cards"])


def test_only_coins_are_a_price():
    prices = ("1,200 gp", "0.5 gp", "1 gp 5 sp", "5 gp a day", "")
    assert list(map(copper_in, prices)) == [120_000, 50, 150, 0, 0]


@given(st.fixed_dictionaries(dict.fromkeys(WORTH, st.integers(0, 30))), st.integers(0, 3330))
def test_change_is_exact(purse, price):
    price = min(price, worth(purse))
    left = after_paying(purse, price)

    assert worth(left) == worth(purse) - price
    assert min(left.values()) >= 0


def test_everyone_rests_at_once(party):
    party.do(party.gm, "creature.adjust", creatures=[party.ada, party.bo], change=-4)

    assert party.refused(party.mira, "party.rest").code == "not_allowed"
    party.do(party.gm, "party.rest")
    assert [one["hp"] for one in party.view(party.gm)["creatures"].values()] == [10, 10]


def test_a_bag_is_spent_from_and_leaves_with_its_hero():
    party = Party("generic")
    party.do(party.gm, "party.xp", amount=3)
    party.loot("4 gp")
    party.do(party.mira, "bag.change", creature=party.ada, what="gp", by=-2)

    assert party.refused(party.mira, "bag.change", creature=party.ada, what="gp", by=-1).code == "bad_request"
    party.do(party.gm, "creature.remove", creatures=[party.ada])
    assert [(id, bag["xp"]) for id, bag in party.view(party.tom)["bags"].items()] == [(party.bo, 3)]


@pytest.mark.parametrize("text", ["10-20 sp", "10 – 20 sp", "10 sp to 20 sp", "between 10 and 20 sp"])
@pytest.mark.parametrize(("faces", "each"), [([1], 5), ([11], 10)])
def test_a_typed_range_of_coins_is_rolled_from_its_one_end_to_the_other(party, text, faces, each):
    party.do(party.gm, "loot.give", text=text, faces=faces)

    assert (party.coins(party.ada), party.stash()) == ({"sp": each}, {})


def test_a_page_shows_a_range_as_its_two_ends_and_dice_as_dice():
    party = Party("nimble")
    note = party.page("Loot: 10 to 20 sp, 1d6-1 gp, 2-4 @Fire Flasks, 1 bis 3 [torch], two [ropes]")
    body = party.query(party.gm, "note.read", note=note)["body"]
    (finds,) = [node["data"]["finds"] for node in nodes_in(body) if node["tag"] == "loot"]

    assert [one["span"] or one["amount"] for one in finds] == ["10–20", "1d6-1", "1–3", "2", "2–4"]


def test_loot_whose_dice_give_nothing_counts_as_handed_out(party):
    note = party.page("Loot: 0-1 [torch]")
    card = party.do(party.gm, "note.loot", note=note, loot=0, faces=[1])["card"]

    assert (party.view(party.tom)["cards"][card]["text"], party.stash()) == ("The dice gave nothing.", {})
    assert party.refused(party.gm, "note.loot", note=note, loot=0).code == "already_given"
    assert party.refused(party.gm, "loot.give", text="0 gp").code == "bad_request"


def test_a_dash_between_two_kinds_of_coin_is_no_range():
    party = Party("generic")
    party.loot("4 gp - 10 sp")

    assert (party.coins(party.ada), party.stash()) == ({"gp": 2, "sp": 5}, {})

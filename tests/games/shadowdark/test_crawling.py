"""Crawling rounds, wandering monsters, light, camps and treasure."""

import pytest

from tablehost.kit.common.cards import CARDS, as_posted
from tests.games.shadowdark.table import Table
from tests.support.checks import texts

PACK = [{"name": "Torch", "quantity": 2, "slots": 2}, {"name": "Rations", "quantity": 3}]
LANTERN = [{"name": "Lantern"}, {"name": "Oil, Flask"}]


def crawl(t, member=None):
    return t.view(member or t.gm)["table"]["crawl"]


def gear(t, pc):
    return {item["name"]: item["quantity"] for item in t.creature(pc)["gear"]}


def shining(t):
    return {id: one["light"] for id, one in t.view(t.gm)["senses"].items() if one["light"]}


def checks(t):
    cards = t.view(t.gm)["cards"].values()
    return sum(card["kind"] == "wandering" or "Encounter check" in card.get("text", "") for card in cards)


def dark_scene(t):
    scene = t.do(t.gm, "scene.create", name="Crypt", cols=40, rows=20)["scene"]
    t.do(t.gm, "scene.show", scene=scene)
    t.do(t.gm, "crawl.set", dark=True)
    return scene


def move(t, scene, creature, *to):
    t.do(t.gm, "token.move", moves=[{"token": f"{scene}.{creature}", "to": to}])


@pytest.mark.parametrize(
    ("danger", "rounds"),
    [("safe", []), ("unsafe", [3, 6]), ("risky", [2, 4, 6]), ("deadly", [1, 2, 3, 4, 5, 6])],
)
def test_checks_come_on_time_and_only_the_gm_sees_them(t, danger, rounds):
    t.pc()
    t.do(t.gm, "crawl.start", danger=danger, dark=False)
    checked = []
    for number in range(1, 7):
        before = checks(t)
        t.do(t.player, "crawl.next")
        t.advance(0)
        checked += [number] * (checks(t) - before)

    assert checked == rounds
    assert texts(t.view(t.player)) == ["The crawl begins."]
    assert not crawl(t, t.player).keys() & {"danger", "place", "met"}


def test_turns_go_in_the_rolled_order_and_a_double_tap_ends_one(t):
    wren, tam = t.pc(), t.pc("Tam")
    stranger = t.join("player")
    t.do(t.gm, "crawl.start", faces=[3, 17])
    late = t.pc("Late")
    assert crawl(t)["order"] == [tam, wren, late]
    assert t.refused(stranger, "crawl.next").code == "not_your_turn"

    (offer,) = crawl(t, t.player)["offers"]
    t.take(t.player, offer)
    assert t.refused(t.player, offer["name"], **offer["args"]).code == "stale"
    t.do(t.gm, "creature.remove", creatures=[wren])
    assert crawl(t)["turn"] == late
    t.do(t.gm, "combat.start")
    assert t.refused(t.gm, "crawl.next").code == "in_combat"


def test_a_death_timer_runs_down_in_crawling_rounds(t):
    wren, tam = t.pc(), t.pc("Tam")
    t.do(t.gm, "crawl.start", danger="safe", dark=False, faces=[17, 3])
    t.hit(tam, -99, 1)
    assert t.refused(t.gm, "crawl.skip").code == "dying"
    t.do(t.gm, "crawl.round", faces=[5])

    assert t.creature(tam)["conditions"] == ["dead"]
    assert (crawl(t)["round"], crawl(t)["order"]) == (2, [wren])


def test_a_hit_rolls_the_scenes_table_and_one_command_places_the_monsters_and_starts_the_fight(t):
    scene = dark_scene(t)
    wren = t.pc(gear=PACK, scores={"cha": 16})
    move(t, scene, wren, 10, 10)
    t.do(t.player, "light.kindle", creature=wren)
    entry = t.do(t.gm, "table.save", name="Crypt", text="Dust\n1d4 @Gloom Moths")["entry"]
    t.do(t.gm, "crawl.start", danger="deadly", table=entry)
    t.script(1, 3, 6, 6, 3, 3, 2, 2, 3)
    t.do(t.player, "crawl.next")
    t.advance(0)

    card = t.card(crawl(t)["met"])
    assert [card[part]["result"] for part in ("distance", "activity", "reaction")] == [
        "near",
        "sleeping",
        "hostile",
    ]
    assert (card["text"], card["treasure"]) == ("3 Gloom Moths", True)
    t.do(t.gm, "crawl.talk", card=card["id"], creature=wren)
    assert t.card(card["id"])["reaction"] == {"roll": 9, "result": "neutral"}

    moths = t.take(t.gm, card["offers"][0])["creatures"]
    assert len(t.order()) == 4
    x, y = t.view(t.player)["tokens"][f"{scene}.{moths[0]}"]["at"]
    assert max(abs(x - 10), abs(y - 10)) == 5
    assert t.refused(t.gm, "crawl.meet", card=card["id"]).code == "stale"


def test_a_table_in_a_page_serves_and_a_deleted_one_does_not_stop_the_crawl():
    t = Table("adventure")
    (table,) = (one for one in t.query(t.gm, "crawl.tables")["tables"] if "In the dark" in one["name"])
    t.do(t.gm, "crawl.start", table=table["id"])
    t.script(1, 1, 1, 1, 1, 1, 1, 6)
    assert t.card(t.do(t.gm, "crawl.check")["card"])["monsters"][0]["name"] == "Salt Crab"

    t.do(t.gm, "note.delete", note=table["id"].partition("/")[0])
    assert "cannot be rolled" in t.card(t.do(t.gm, "crawl.check", chance=6)["card"])["text"]


@pytest.mark.parametrize("row", range(1, 7))
def test_each_row_of_the_starter_table_names_a_monster(t, row):
    t.script(1, 1, 1, 1, 1, 1, 1, row)
    assert t.card(t.do(t.gm, "crawl.check")["card"])["monsters"]


def test_skipped_minutes_end_short_conditions_and_find_something_on_a_three(t):
    wren = t.pc()
    t.do(t.gm, "crawl.start")
    t.do(t.gm, "condition.add", creatures=[wren], condition="stunned", rounds=5)
    t.script(3)
    t.do(t.gm, "crawl.skip")

    assert crawl(t)["met"]
    assert t.creature(wren)["conditions"] == []


def test_lights_use_up_gear_share_one_hour_and_leave_the_party_in_deadly_dark(t):
    dark_scene(t)
    wren, tam = t.pc(gear=PACK), t.pc("Tam", gear=LANTERN)
    toad = t.do(t.gm, "creature.spawn", entry="starter-cellar-toad")["creatures"][0]
    thug = t.do(t.gm, "creature.spawn", entry="starter-tunnel-cutthroat")["creatures"][0]
    t.do(t.player, "light.kindle", creature=wren)
    t.advance(600)
    t.do(t.player, "light.kindle", creature=tam, kind="lantern")
    assert (gear(t, wren)["Torch"], gear(t, tam)) == (1, {"Lantern": 1})
    assert shining(t) == {wren: 6, tam: 12}
    assert t.refused(t.player, "light.kindle", creature=tam, kind="lantern").message == "Tam has no oil."
    assert (crawl(t)["dark"], crawl(t)["danger"]) == (False, "unsafe")

    lit = t.seq
    t.advance(3000)
    assert (shining(t), crawl(t)["danger"]) == ({}, "deadly")
    assert (crawl(t)["blind"], crawl(t, t.player)["blind"]) == ([wren, tam, thug], [wren, tam])
    assert t.view(t.gm)["senses"][toad]["dark_vision"]
    t.do(t.gm, "creature.edit", creature=thug, set={"in_sheet": {"dark_adapted": True}})
    assert crawl(t)["blind"] == [wren, tam]
    t.rewind(lit)
    assert shining(t) == {wren: 6, tam: 12}


def test_each_stands_in_the_dark_alone_and_a_wall_stops_the_light(t):
    scene = dark_scene(t)
    wren, tam = t.pc(gear=PACK), t.pc("Tam")
    move(t, scene, wren, 10, 5), move(t, scene, tam, 13, 5)
    light = t.do(t.player, "light.kindle", creature=wren)["light"]
    assert crawl(t)["blind"] == []

    t.do(t.gm, "map.edit", scene=scene, walls=[{"points": [[12, 0], [12, 20]]}])
    assert (crawl(t, t.player)["blind"], crawl(t)["danger"]) == ([tam], "unsafe")
    t.do(t.player, "light.drop", light=light)
    move(t, scene, wren, 12, 5)
    assert (crawl(t, t.player)["blind"], crawl(t)["danger"]) == ([wren, tam], "deadly")


def test_tables_that_name_monsters_are_offered_first(t):
    t.do(t.gm, "table.save", name="Ales", text="Brown\nPale")
    t.do(t.gm, "table.save", name="Vault", text="Dust\n1d4 @Gloom Moths")

    assert [(one["name"], one["monsters"]) for one in t.query(t.gm, "crawl.tables")["tables"]][:3] == [
        ("Starter monsters", True),
        ("Vault", True),
        ("Ales", False),
    ]


def test_a_scene_uses_the_table_named_after_it_until_the_gm_chooses(t):
    scene = dark_scene(t)
    name = t.view(t.gm)["scenes"][scene]["name"]
    t.do(t.gm, "table.save", name=f"{name}: Random Encounters", text="Dust\nDust")
    t.do(t.gm, "crawl.set", danger="risky")
    assert t.card(t.do(t.gm, "crawl.check", chance=6)["card"])["text"] == "Dust"

    t.do(t.gm, "crawl.set", table="")
    assert t.card(t.do(t.gm, "crawl.check", chance=6)["card"])["monsters"]


def test_replacing_the_only_light_begins_a_new_hour(t):
    wren = t.pc(gear=PACK)
    t.do(t.player, "light.kindle", creature=wren)
    t.advance(3500)
    t.do(t.player, "light.kindle", creature=wren)

    assert t.view(t.player)["table"]["torch"]["ends"] == t.now + 3600
    assert len(t.view(t.player)["flames"]) == 1


def test_a_light_is_handed_over_dropped_left_behind_and_picked_up(t):
    scene = dark_scene(t)
    wren, tam = t.pc(gear=LANTERN), t.pc("Tam")
    light = t.do(t.player, "light.kindle", creature=wren, kind="lantern")["light"]
    assert t.refused(t.join("player"), "light.drop", light=light).code == "not_allowed"
    t.do(t.player, "light.pass", light=light, to=tam)
    assert (shining(t), gear(t, wren), gear(t, tam)) == ({tam: 12}, {}, {"Lantern": 1})

    t.do(t.player, "light.drop", light=light)
    assert (shining(t), t.view(t.gm)["lights"][light]["radius"], crawl(t)["dark"]) == ({}, 12, False)
    move(t, scene, wren, 38, 1), move(t, scene, tam, 38, 2)
    assert crawl(t)["dark"]
    assert t.refused(t.player, "light.pass", light=light, to=wren).code == "too_far"
    t.do(t.gm, "light.pass", light=light, to=wren)
    assert (shining(t), t.view(t.gm)["lights"], gear(t, wren)) == ({wren: 12}, {}, {"Lantern": 1})
    t.do(t.player, "light.snuff", light=light)
    assert not t.view(t.player)["table"]["torch"]["lit"]


def test_a_bearer_who_is_gone_leaves_the_light_and_it_goes_with_its_scene(t):
    scene = dark_scene(t)
    wren = t.pc(gear=PACK)
    light = t.do(t.player, "light.kindle", creature=wren)["light"]
    t.do(t.gm, "creature.remove", creatures=[wren])
    assert light in t.view(t.gm)["lights"]

    t.do(t.gm, "scene.delete", scene=scene)
    assert (t.view(t.gm)["flames"], t.view(t.gm)["table"]["torch"]["lit"]) == ({}, False)


def test_the_light_spell_shines_when_it_is_cast_and_shows_what_is_near(t):
    scene = dark_scene(t)
    wren, foe = t.pc(spells=[{"name": "Light"}]), t.foe()
    move(t, scene, foe, 20, 5), move(t, scene, wren, 17, 5)
    t.do(t.gm, "creature.edit", creature=wren, set={"luck": 1})
    card = t.use(wren, [], 2, action="s0")
    assert f"{scene}.{foe}" not in t.view(t.player)["tokens"]

    t.do(t.gm, "luck.spend", card=card["id"], faces=[15])
    assert f"{scene}.{foe}" in t.view(t.player)["tokens"]
    assert t.view(t.player)["table"]["torch"]["ends"] == t.now + 3600


def test_a_players_own_light_comes_from_their_gear(t):
    wren, tam = t.pc(gear=PACK), t.pc("Tam")
    assert t.refused(t.player, "senses.set", creatures=[tam], light=6).message == "Tam has no torch."
    t.do(t.player, "senses.set", creatures=[tam, wren], light=12)
    assert (shining(t), gear(t, wren)["Torch"]) == ({wren: 6}, 1)
    t.do(t.player, "senses.set", creatures=[wren], light=0)
    assert not t.view(t.player)["table"]["torch"]["lit"]


def test_a_camp_shares_rations_and_whoever_has_none_regains_nothing(t):
    wren, tam, bo = t.pc(), t.pc("Tam", gear=[{"name": "Rations", "quantity": 2}]), t.pc("Bo")
    for pc in (wren, tam, bo):
        t.hit(pc, -5)
    t.do(t.gm, "rest.begin")
    t.do(t.gm, "rest.continue")

    assert [t.creature(pc)["hp"] for pc in (wren, tam, bo)] == [8, 8, 3]
    assert t.refused(t.gm, "rest.begin").message == "Nobody in the party has a ration."
    t.do(t.gm, "rest.take")
    assert t.creature(bo)["hp"] == 8


def test_rolled_pcs_pool_their_torches_and_their_last_ration(t):
    pcs = [t.do(t.gm, "hero.create")["creature"] for _ in range(2)]
    for pc, rations in zip(pcs, (1, 0), strict=True):
        for name, wanted in (("Torch", 2), ("Rations", rations)):
            if by := wanted - gear(t, pc).get(name, 0):
                t.do(t.gm, "gear.change", creature=pc, name=name, by=by)
    t.do(t.gm, "rest.begin", fire=True)

    assert sorted(gear(t, pc).get("Torch", 0) for pc in pcs) == [0, 1]
    assert t.view(t.gm)["table"]["camp"]["sleepers"] == pcs[:1]


def test_a_gm_reads_a_nights_secret_checks_before_its_rest_and_a_player_cannot_count_them(t):
    t.pc(gear=PACK)
    t.do(t.gm, "crawl.start", danger="deadly", dark=False)
    t.do(t.gm, "rest.begin")
    t.do(t.gm, "rest.continue", faces=[6] * 8)

    def parts(member):
        cards = t.view(member)["cards"].values()
        return sorted((card.get("part", 0), "secret" in card) for card in cards if card["seq"] == t.seq)

    assert parts(t.gm) == [*((hour, True) for hour in range(8)), (8, False)]
    assert parts(t.player) == [(0, False)]
    assert [card.kind for card in sorted(t.state.all(CARDS), key=as_posted)[-9:]] == [*["notice"] * 8, "rest"]


def test_a_fight_in_the_camp_spoils_the_rest_of_whoever_fails_con_unless_luck_helps(t):
    wren, tam, bo = (t.pc(name, gear=PACK) for name in ("Wren", "Tam", "Bo"))
    for pc in (wren, tam, bo):
        t.hit(pc, -5)
    t.do(t.gm, "creature.edit", creature=bo, set={"luck": 1})
    t.do(t.gm, "crawl.start")
    t.do(t.gm, "rest.begin", fire=True)
    t.script(1)
    assert t.do(t.gm, "rest.continue")["encounter"]
    assert t.view(t.gm)["table"]["camp"]["hour"] == 3

    t.do(t.gm, "combat.start", faces=[10, 10, 10, 12, 11, 2])
    (luck,) = (offer for offer in t.offers(t.gm) if offer["name"] == "luck.spend")
    t.take(t.gm, luck, faces=[19])
    t.do(t.gm, "combat.end")
    t.script(6)
    t.do(t.gm, "rest.continue")

    assert [t.creature(pc)["hp"] for pc in (wren, tam, bo)] == [8, 3, 8]
    assert gear(t, tam) == {"Torch": 1, "Rations": 2}


@pytest.mark.parametrize(("quality", "xp"), [("poor", 0), ("normal", 1), ("fabulous", 3), ("legendary", 10)])
def test_treasure_gives_every_pc_its_whole_xp(t, quality, xp):
    party = t.pc(), t.pc("Tam")
    t.do(t.gm, "treasure.find", quality=quality, text="20 gp")

    assert [(t.creature(pc)["xp"], t.creature(pc)["coins"]["gp"]) for pc in party] == [(xp, 10)] * 2


def test_wanderers_on_a_map_fight_without_the_foes_that_stayed_behind(t):
    t.pc(), t.foe("Sexton")
    dark_scene(t)
    t.script(1, 1, 1, 1, 1, 1, 1, 6)
    t.do(t.gm, "crawl.meet", card=t.do(t.gm, "crawl.check")["card"])
    assert sorted(t.order()) == ["Salt Crab", "Wren"]


def test_a_death_is_the_timelines_line_and_its_undo_gives_the_torch_back(t):
    dark_scene(t)
    wren, _ = t.pc(gear=PACK), t.pc("Tam")
    t.do(t.player, "light.kindle", creature=wren)
    t.do(t.gm, "combat.start")
    blow = t.hit(wren, -20, 1)
    while "dead" not in t.creature(wren)["conditions"]:
        t.script(2)
        t.do(t.gm, "combat.next")
    assert (t.events[-1].summary, shining(t)) == ("Wren has died.", {})
    t.do(t.gm, "card.undo", card=blow)
    assert (shining(t), t.view(t.gm)["lights"]) == ({wren: 6}, {})


def test_the_dead_do_not_come_along_to_the_next_map(t):
    wren, tam = t.pc(), t.pc("Tam")
    t.do(t.gm, "combat.start")
    t.hit(wren, -20, 1)
    while "dead" not in t.creature(wren)["conditions"]:
        t.script(2)
        t.do(t.gm, "combat.next")
    dark_scene(t)
    assert [token["creature"] for token in t.view(t.gm)["tokens"].values()] == [tam]


def test_looted_torches_are_torches_and_xp_for_all_says_so(t):
    t.pc()
    t.do(t.gm, "party.xp", amount=10)
    assert t.events[-1].summary == "10 XP for each hero"
    t.do(t.gm, "loot.give", text="3 torches")
    assert [(one["name"], one["quantity"]) for one in t.view(t.gm)["stash"].values()] == [("Torch", 3)]


def test_a_pages_check_has_disadvantage_in_the_dark(t):
    dark_scene(t)
    wren = t.pc(gear=PACK)

    def dice():
        card = t.do(t.gm, "check.ask", test="DEX", dc=12)["card"]
        t.do(t.player, "check.answer", card=card, creatures=[wren])
        return len(t.card(card)["rolls"][0]["dice"])

    assert dice() == 2
    t.do(t.player, "light.kindle", creature=wren)
    assert dice() == 1


def test_hidden_wanderers_are_placed_hidden_and_those_never_met_do_not_waver(t):
    t.pc()
    entry = t.do(t.gm, "table.save", name="Crypt", text="Two hidden @Salt Crabs")["entry"]
    t.do(t.gm, "crawl.set", table=entry)
    crabs = t.do(t.gm, "crawl.meet", card=t.do(t.gm, "crawl.check", chance=6)["card"], fight=False)[
        "creatures"
    ]
    for name in ("One", "Two"):
        t.hit(t.foe(name), -99)
    assert [t.creature(id)["hidden"] for id in crabs] == [True, True]
    assert "morale.check" not in [offer["name"] for offer in t.offers(t.gm)]


def test_the_adventure_has_its_own_wandering_monsters():
    t = Table("adventure")
    (table,) = (one for one in t.query(t.gm, "crawl.tables")["tables"] if "In the dark" in one["name"])
    assert crawl(t)["place"]["table"] == table["id"]


def test_the_table_hears_when_a_hero_changes_hands(t):
    t.do(t.gm, "creature.edit", creature=t.pc(), set={"owner": t.join("player", "Bram")})
    assert texts(t.view(t.player))[-1] == "Bram now plays Wren."

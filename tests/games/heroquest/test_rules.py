import pytest

from tablehost.games.heroquest.data import CLASSES

STARTS = {
    "Barbar": (3, 2, 8, 2),
    "Barde": (2, 2, 5, 4),
    "Berserker": (3, 2, 7, 2),
    "Druide": (1, 2, 6, 4),
    "Elf": (2, 2, 6, 4),
    "Ritter": (2, 3, 7, 2),
    "Zwerg": (2, 2, 7, 3),
    "Zauberer": (1, 2, 4, 6),
}
CASTERS = {"Druide", "Zauberer"}
WEARERS = {
    "breitschwert": {"Barbar", "Berserker"},
    "dolch": set(STARTS) - {"Zauberer"},
    "helm": set(STARTS),
    **{item: {"Barbar"} for item in ("plattenruestung", "amulett-der-weisheit")},
    **dict.fromkeys(
        ("stab-der-magie", "ring-der-magie", "stab-des-zauberers", "telekinese-stab", "mantel-des-zauberers"),
        CASTERS,
    ),
}


def test_eight_classes_start_with_their_own_numbers(new):
    assert {name: new(name).numbers for name in CLASSES} == STARTS


@pytest.mark.parametrize("hero_class", STARTS)
def test_gear_is_refused_to_other_classes(new, hero_class):
    hero = new(hero_class)
    for item, wearers in WEARERS.items():
        if hero_class in wearers:
            hero.do("hero.equip", item=item)
            assert hero.refused("hero.equip", item=item) == "already_held"
        else:
            assert hero.refused("hero.equip", item=item) == "restricted"


def test_bonuses_add_up_to_six_dice_and_leave_the_base_alone(new):
    hero = new("Barbar", "breitschwert", "streitaxt", "helm", "amulett-der-weisheit", "ring-der-staerke")
    assert hero.numbers == (6, 3, 8, 3)
    hero.do("hero.unequip", item="streitaxt")
    assert (hero["attack_dice"], hero.file["attackDice"]) == (5, 3)


def test_a_stepper_moves_the_shown_dice_between_one_and_six(new):
    hero = new("Barbar", "breitschwert", "streitaxt")
    hero.do("hero.adjust", stat="attack", change=-1)
    hero.do("hero.adjust", stat="defense", change=-9)
    assert hero.numbers[:2] == (5, 1)


@pytest.mark.parametrize(
    ("item", "wounds", "body"),
    [
        ("heiltrank", 7, 5),
        ("heiltrank", 1, 8),
        ("gegengift", 7, 3),
        ("elixier-des-lebens", 7, 8),
        ("wiederherstellungstrank", 7, 2),
    ],
)
def test_a_remedy_heals_no_further_than_the_start(new, item, wounds, body):
    hero = new("Barbar", item, item)
    hero.do("hero.body", change=-wounds)
    hero.do("hero.use", item=item)
    assert (hero.numbers[2:], hero["items"][0]["quantity"]) == ((body, 2), 1)


@pytest.mark.parametrize(
    ("hero_class", "gear", "steps"),
    [
        ("Barbar", ("breitschwert", "streitaxt"), 1),
        ("Barbar", ("breitschwert", "streitaxt"), 5),
        ("Barbar", ("breitschwert",), 4),
    ],
)
def test_steps_down_and_up_again_change_nothing_and_save_no_base_below_one(new, hero_class, gear, steps):
    hero = new(hero_class, *gear)
    before, shown = hero.file, hero["attack_dice"]
    for change in [-1] * steps + [1] * steps:
        hero.do("hero.adjust", stat="attack", change=change)
        shown += change
        assert hero["attack_dice"] == shown and hero.file["attackDice"] >= 1
    assert hero.file == before


def test_a_die_lost_at_the_cap_is_one_die_once_the_weapons_are_gone(new):
    hero = new("Barbar", "breitschwert", "streitaxt")
    hero.do("hero.adjust", stat="attack", change=-1)
    for weapon in ("breitschwert", "streitaxt"):
        hero.do("hero.unequip", item=weapon)
    assert hero["attack_dice"] == 2
    hero.do("hero.reset")
    assert hero["attack_dice"] == 3


def test_a_point_raises_the_fallen_only_when_it_says_so(new):
    hero = new("Elf")
    hero.do("hero.body", change=-6)
    assert hero.refused("hero.body", change=1) == hero.refused("hero.body", change=-1, revive=True) == "dead"
    hero.do("hero.body", change=1, revive=True)
    assert (hero["dead"], hero["body"]) == (False, 1)


def test_the_small_restorative_brings_back_intelligence(new):
    hero = new("Elf", "wiederherstellungstrank")
    hero.do("hero.adjust", stat="intelligence", change=-2)
    hero.do("hero.use", item="wiederherstellungstrank")
    assert hero["intelligence"] == 3


def test_the_rolled_potion_heals_its_die_and_is_gone(sim, new):
    hero = new("Barbar", "heiltrank-gewuerfelt")
    hero.do("hero.body", change=-7)
    sim.script((6, 5))
    hero.do("hero.use", item="heiltrank-gewuerfelt")
    assert (hero["body"], hero.refused("hero.use", item="heiltrank-gewuerfelt")) == (6, "not_held")


def test_a_boost_lasts_until_its_roll_or_dismissal(new):
    hero = new("Elf", "staerketrank", "verteidigungstrank")
    hero.do("hero.use", item="staerketrank")
    hero.do("hero.use", item="verteidigungstrank")
    assert len(hero.roll("attack")["dice"]) == 4
    assert hero.numbers[:2] == (2, 4)
    hero.do("hero.dismiss", item="verteidigungstrank")
    assert hero.numbers[:2] == (2, 2)


@pytest.mark.parametrize("item", ["kampfestrank", "fluch-der-orks", "staerkungstrank-dual"])
def test_an_extra_attack_rolls_twice_once(sim, new, item):
    hero = new("Elf", item)
    hero.do("hero.use", item=item)
    hero.roll("attack", 1, 2, 3, 4)
    hero.roll("attack", 5, 6)
    assert sorted(card["total"] for card in sim.view(sim.gm)["cards"].values() if "dice" in card) == [0, 1, 2]


def test_the_movement_potion_adds_five_squares_once(new):
    hero = new("Elf", "geschicklichkeitstrank")
    hero.do("hero.use", item="geschicklichkeitstrank")
    assert [hero.roll("movement", 3, 4)["total"] for _ in range(2)] == [12, 7]


@pytest.mark.parametrize(
    ("item", "uses"),
    [("ring-des-feuers", 2), ("ring-der-magie", 2), ("stab-der-magie", 1), ("ring-der-rueckkehr", 1)],
)
def test_charges_run_out_and_return_with_the_next_game(new, item, uses):
    hero = new("Zauberer", item)
    for _ in range(uses):
        hero.do("hero.use", item=item)
    assert hero.refused("hero.use", item=item) == "used_up"
    hero.do("hero.reset")
    assert hero["items"][0]["charges_left"] == uses


def test_heroes_defend_with_white_shields_and_monsters_with_black(sim, new):
    hero, faces = new("Barbar", "phantomklinge", "borins-ruestung", "helm"), range(1, 7)
    monster = sim.do(sim.gm, "monster.roll", kind="defense", dice=6, faces=list(faces))["card"]
    cards = [hero.roll("attack", *faces), hero.roll("defense", *faces), sim.view(sim.gm)["cards"][monster]]
    assert [card["total"] for card in cards] == [3, 2, 1]


def test_a_fallen_hero_may_drink_and_then_chooses_the_points_to_return_with(new):
    hero = new("Barbar", "heiltrank", "staerketrank")
    assert hero.refused("hero.revive", body=3) == "alive"
    hero.do("hero.body", change=-20)
    assert (hero["dead"], hero["body"], hero.refused("hero.use", item="staerketrank")) == (True, 0, "dead")
    hero.do("hero.use", item="heiltrank")
    assert [hero.refused("hero.revive", body=body) for body in (0, 9)] == ["bad_request"] * 2
    hero.do("hero.revive", body=3)
    assert (hero["dead"], hero["reviving"], hero["body"]) == (False, False, 3)


def test_the_end_of_a_game_restores_numbers_and_keeps_belongings(sim, new):
    hero = new("Druide", "stab", "heiltrank")
    hero.do("kill.add")
    hero.do("hero.shapeshift")
    hero.do("hero.adjust", stat="intelligence", change=-2)
    sim.do(sim.gm, "party.reset")
    assert (hero.numbers, hero["total_kills"], hero["items"][0]["quantity"]) == ((3, 2, 6, 4), 1, 1)


def test_a_tap_from_a_game_that_has_ended_counts_only_if_the_end_is_undone(sim, new):
    hero = new("Druide")
    late = {"change": -1, "game": hero["game"]}
    sim.do(sim.gm, "party.reset")
    assert hero.refused("hero.body", **late) == "stale"
    hero.do("hero.undo")
    hero.do("hero.body", **late)
    hero.do("hero.body", change=-1, game=late["game"] + 1)
    assert hero["body"] == 4


def test_a_game_is_over_for_waiting_taps_if_the_gm_ends_it_and_a_file_does_not_change_that(sim, new):
    hero = new("Elf")
    late = {"change": -1, "game": hero["game"]}
    hero.do("hero.reset")
    hero.do("hero.body", **late)
    sim.do(sim.gm, "hero.reset", hero=hero["id"])
    sim.import_file(sim.gm, "held.json", hero.file, namesake="replace")
    assert hero.refused("hero.body", **late) == "stale"


def test_only_an_unhurt_druid_shifts_and_a_wound_ends_it(new):
    assert new("Elf").refused("hero.shapeshift") == "restricted"
    hero = new("Druide")
    hero.do("hero.shapeshift")
    assert hero.numbers[:2] == (2, 3)
    hero.do("hero.body", change=-1)
    assert (hero.numbers[:2], hero.refused("hero.shapeshift")) == ((1, 2), "wounded")


def test_kills_group_by_the_players_day_and_show_the_last_five(new):
    hero = new("Elf")
    for day in (3, 1, 7, 7, 2, 5, 4):
        hero.do("kill.add", day=f"2026-08-0{day}")
    days = [(day["day"][-1], len(day["kills"])) for day in hero["match_days"]]
    assert (hero["total_kills"], days) == (7, [("7", 2), ("5", 1), ("4", 1), ("3", 1), ("2", 1)])
    assert hero.refused("kill.add", day="2026-02-30") == "bad_request"


def test_kills_can_be_removed_and_cleared_and_brought_back(new):
    hero = new("Elf")
    kills = [hero.do("kill.add")["kill"] for _ in range(3)]
    hero.do("kill.remove", kill=kills[1])
    assert [kill["id"] for kill in hero.file["kills"]] == [kills[0], kills[2]]
    hero.do("kill.clear")
    assert hero["total_kills"] == 0
    hero.do("hero.undo")
    hero.do("hero.undo")
    assert [kill["id"] for kill in hero.file["kills"]] == kills


def test_a_double_tap_on_undo_takes_back_one_step(new):
    hero = new("Elf", "dolch", "helm")
    (offer,) = (offer for offer in hero["offers"] if offer["name"] == "hero.undo")
    hero.sim.take(hero.owner, offer)
    assert (hero.refused("hero.undo", expect=offer["args"]["expect"]), hero.numbers[:2]) == ("stale", (3, 2))


def test_a_gift_keeps_its_charges_and_respects_the_class(new):
    giver, taker = new("Barbar", "breitschwert", "ring-des-feuers"), new("Zauberer")
    assert giver.refused("hero.give", item="breitschwert", to=taker.id) == "restricted"
    giver.do("hero.use", item="ring-des-feuers")
    giver.do("hero.give", item="ring-des-feuers", to=taker.id)
    assert (giver["items"], taker["items"][0]["charges_left"]) == ([], 1)


def test_undoing_a_gift_never_doubles_it(new):
    giver, taker = new("Elf", "heiltrank"), new("Zwerg")
    giver.do("hero.give", item="heiltrank", to=taker.id)
    taker.do("hero.use", item="heiltrank")
    assert giver.refused("hero.undo") == "stale"
    taker.do("hero.undo")
    giver.do("hero.undo")
    assert (giver["items"][0]["quantity"], taker["items"]) == (1, [])


def test_only_the_owner_and_the_gm_change_a_pass(sim, new):
    hero, other = new("Elf"), sim.join()
    assert sim.refused(other, "kill.add", hero=hero.id).code == "not_allowed"
    assert sim.refused(other, "hero.claim", hero=hero.id).code == "not_allowed"
    sim.do(sim.gm, "hero.release", hero=hero.id)
    sim.do(other, "hero.claim", hero=hero.id)
    assert hero.refused("kill.add") == "not_allowed"


def test_a_change_of_class_is_no_way_around_a_restriction(new):
    hero = new("Barbar", "breitschwert")
    assert hero.refused("hero.edit", **{"class": "Zauberer"}) == "restricted"
    hero.do("hero.edit", **{"class": "Berserker"})
    assert hero.numbers == (5, 2, 7, 2)

import pytest

from tests.kit.field import Field


@pytest.fixture
def f():
    field = Field()
    for name, initiative in (("a", 20), ("b", 15), ("c", 10)):
        field.make(name, "hero", initiative=initiative, owner=field.player if name == "a" else None)
    return field


def now(f, member=None):
    """The round and who acts, such as `1a`."""
    table = f.view(member or f.gm)["table"]
    combat = table["combat"]
    acting = (
        "" if combat["active"] is None else "+".join(table["order"]["turns"][combat["active"]]["creatures"])
    )
    return f"{combat['round']}{acting}"


def play(f, turns):
    seen = []
    for _ in range(turns):
        f.as_gm("combat.next")
        seen.append(now(f))
    return " ".join(seen)


def test_a_double_tap_passes_one_turn(f):
    f.as_gm("combat.start")
    offer = f.view(f.gm)["table"]["combat"]["offers"][0]
    f.take(f.gm, offer)

    assert (f.refused(f.gm, offer["name"], **offer["args"]).code, now(f)) == ("stale", "1b")


def test_a_player_ends_only_their_own_turn(f):
    f.as_gm("combat.start")
    f.do(f.player, "combat.next")

    assert f.refused(f.player, "combat.next").code == "not_your_turn"


def test_a_boss_acts_after_every_hero_and_minions_of_a_kind_share_a_turn(f):
    f.make("X", "solo")
    for name in "mn":
        f.make(name, "minion", stem="Rat")
    f.as_gm("combat.start")

    assert play(f, 7) == "1X 1b 1X 1c 1X 1m+n 2a"


def test_removing_the_last_creature_in_its_turn_begins_the_next_round(f):
    f.as_gm("combat.start")
    play(f, 2)
    f.as_gm("creature.remove", creatures=["c"])

    assert (now(f), play(f, 2)) == ("2a", "2b 3a")


def test_a_reinforcement_whose_place_has_passed_waits_a_round(f):
    f.as_gm("combat.start")
    play(f, 1)
    f.as_gm("combat.add", creatures=[f.make("early", initiative=30), f.make("late")])

    assert play(f, 4) == "1c 1late 2early 2a"


@pytest.mark.parametrize(
    ("creature", "to", "turns"), [("a", 2, "1c 2b 2c 2a"), ("c", 0, "1c 2c 2a 2b"), ("b", 2, "1c 1b 2a 2c")]
)
def test_reordering_neither_skips_nor_repeats_a_turn(f, creature, to, turns):
    f.as_gm("combat.start")
    play(f, 1)
    f.as_gm("combat.move", creature=creature, to=to)

    assert (now(f), play(f, 4)) == ("1b", turns)


def test_a_split_group_acts_as_two(f):
    for name in "mnop":
        f.make(name, "minion", stem="Rat")
    f.as_gm("combat.start")
    f.as_gm("combat.group", creatures=["o", "p"])

    assert play(f, 5) == "1b 1c 1m+n 1o+p 2a"


def test_the_players_marker_stays_put_during_a_hidden_turn(f):
    f.make("lurker", hidden=True, initiative=18)
    f.as_gm("combat.start")
    play(f, 1)

    assert (now(f), now(f, f.player)) == ("1lurker", "1a")
    assert "lurker" not in str(f.frames(f.player))


def test_going_back_over_a_round_counts_no_condition_down_twice(f):
    f.as_gm("condition.add", creatures=["c"], condition="Hexed", rounds=2)
    f.as_gm("combat.start")
    play(f, 4)
    for _ in range(2):
        f.as_gm("combat.previous")
    assert (now(f), play(f, 3)) == ("1c", "2a 2b 2c")
    assert f.creature("c")["badges"][0]["rounds"] == 1
    play(f, 1)
    assert f.creature("c")["conditions"] == []


def test_the_fallen_are_skipped_and_the_end_clears_the_order(f):
    f.as_gm("combat.start")
    f.as_gm("creature.edit", creature="b", set={"hp": 0})
    assert play(f, 2) == "1c 2a"
    f.as_gm("combat.end")
    assert (now(f), f.view(f.gm)["table"]["order"]) == ("0", {"turns": []})


def test_a_turn_that_is_moved_later_is_delayed_and_the_boss_follows_each_hero(f):
    f.make("X", "solo")
    f.as_gm("combat.start")
    f.as_gm("combat.move", creature="a", to=1)

    assert play(f, 7) == "1b 1X 1a 1X 1c 1X 2b"


def test_a_boss_follows_the_hero_who_acted_though_another_was_moved_ahead(f):
    f.make("X", "solo")
    f.as_gm("combat.start")
    f.as_gm("combat.move", creature="c", to=0)

    assert play(f, 6) == "1X 1c 1X 1b 1X 2c"


def test_a_boss_acts_once_a_round_when_every_hero_is_down(f):
    f.make("X", "solo")
    f.as_gm("combat.start", creatures=["a", "X"])
    f.as_gm("creature.edit", creature="a", set={"hp": 0})

    assert play(f, 3) == "1X 2X 3X"


@pytest.mark.parametrize(("turns", "expected"), [(2, "2a"), (0, "1b")])
def test_leaving_the_fight_and_coming_back_changes_nobody_s_turns(f, turns, expected):
    f.as_gm("combat.start")
    play(f, turns)
    f.as_gm("combat.remove", creatures=["b"])
    f.as_gm("creature.edit", creature="b", set={"initiative": 30 if turns == 0 else 1})
    f.as_gm("combat.add", creatures=["b"])

    assert play(f, 1) == expected


def test_a_group_that_is_split_in_its_turn_has_had_it(f):
    for name in "mnop":
        f.make(name, "minion", stem="Rat")
    f.as_gm("combat.start")
    play(f, 3)
    f.as_gm("combat.group", creatures=["o", "p"])

    assert play(f, 5) == "2a 2b 2c 2m+n 2o+p"


def test_someone_who_is_brought_back_gets_the_turn_that_they_missed(f):
    f.as_gm("combat.start")
    card = f.as_gm("creature.adjust", creatures=["b"], change=-10)["card"]
    play(f, 1)
    f.as_gm("card.undo", card=card)

    assert play(f, 2) == "1b 2a"


def test_whoever_comes_into_sight_joins_the_fight(f):
    f.as_gm("combat.start")
    f.make("wolf")
    f.make("lurker", hidden=True)
    f.make("corpse", hp=0)
    assert play(f, 4) == "1b 1c 1wolf 2a"

    f.as_gm("creature.edit", creature="lurker", set={"hidden": False})
    f.as_gm("combat.add", creatures=["wolf", "lurker"])
    assert play(f, 5) == "2b 2c 2wolf 2lurker 3a"


def test_whoever_was_taken_out_of_the_fight_stays_out_when_seen_again(f):
    f.make("wolf")
    f.as_gm("combat.start")
    f.as_gm("combat.remove", creatures=["wolf"])
    for hidden in (True, False):
        f.as_gm("creature.edit", creature="wolf", set={"hidden": hidden})

    assert play(f, 3) == "1b 1c 2a"


def test_the_button_starts_a_fight_with_the_party_and_the_living_foes_that_it_sees(f):
    scene, other = (f.as_gm("scene.create", name=name)["scene"] for name in ("Hall", "Crypt"))
    f.as_gm("scene.show", scene=scene)
    f.as_gm("fog.paint", scene=scene, cover=True, cells=[[20, 1]])
    f.make("near", at=[2, 2])
    f.make("corpse", at=[3, 3], hp=0)
    f.make("far", at=[20, 1])
    f.make("elsewhere", scene=other)

    (button,) = f.view(f.gm)["table"]["combat"]["offers"]
    assert button["args"] == {"creatures": ["a", "b", "c", "near"]}
    f.as_gm("combat.start")
    assert len(f.view(f.gm)["table"]["order"]["turns"]) == 6


def test_the_players_highlight_moves_on_past_a_hidden_turn(f):
    f.make("lurker", "solo", hidden=True)
    f.as_gm("combat.start")
    f.do(f.player, "combat.next")

    combat = f.view(f.player)["table"]["combat"]
    assert (combat["marker"], combat["offers"]) == (1, [])


def test_a_new_order_reaches_a_spectator(f):
    watcher = f.join("spectator")
    f.as_gm("combat.start")
    f.as_gm("combat.move", creature="c", to=0)

    *_, last = f.replay(watcher)
    assert last["changes"]["table"]["combat"]["active"] == 1


def test_going_back_restores_a_condition_that_ran_out_and_keeps_what_was_done_since(f):
    f.as_gm("condition.add", creatures=["a"], condition="Hexed", rounds=1)
    f.as_gm("combat.start")
    play(f, 1)
    f.as_gm("condition.add", creatures=["a"], condition="Prone")
    f.as_gm("creature.adjust", creatures=["a"], change=-3)

    f.as_gm("combat.previous")

    assert (sorted(f.creature("a")["conditions"]), f.creature("a")["hp"]) == (["hexed", "prone"], 7)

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
    ("creature", "to", "turns"), [("a", 2, "1c 2b 2c 2a"), ("c", 0, "1c 2c 2a 2b"), ("b", 2, "1c 2a 2c 2b")]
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

"""Journeys, the GM's edits and the world's file."""

import json
from itertools import combinations
from math import dist

import pytest

from tablehost.games.travel.seed import BURNED_ROAD, SOUTH_GATE
from tablehost.testing import Sim
from tests.support.checks import refusal, texts

GATE, ROAD = SOUTH_GATE.id, BURNED_ROAD.id


@pytest.fixture
def sim():
    sim = Sim("travel", "demo")
    sim.player = sim.join("player", "Mira")
    return sim


def mira(sim, member=None):
    return next(one for one in sim.view(member or sim.player)["characters"].values() if one["name"] == "Mira")


def test_a_journey_takes_its_roads_time_and_ends_once_for_all_to_see(sim):
    watcher = sim.join("spectator")
    started = sim.do(sim.player, "travel.start", target=ROAD)
    assert (started["startedAt"], started["arrivesAt"]) == (
        "2027-01-15T08:00:00.000Z",
        "2027-01-15T08:00:10.000Z",
    )
    sim.advance(9.99)
    assert (mira(sim, watcher)["location"], mira(sim, watcher)["travel"]) == (GATE, started)
    sim.advance(60)

    assert (mira(sim, watcher)["location"], mira(sim, watcher)["travel"]) == (ROAD, None)
    assert texts(sim.view(watcher)) == ["Mira ist angekommen: Verbrannte Straße"]
    assert [sim.do(sim.player, "travel.report")["status"] for _ in range(2)] == ["COMPLETED", "IDLE"]


def test_each_way_of_going_wrong_has_its_own_error(sim):
    island = sim.do(sim.gm, "place.save", set={"name": "Insel"})["place"]
    closed = sim.do(sim.gm, "place.save", set={"name": "Pass"})["place"]
    sim.do(sim.gm, "road.save", origin=GATE, target=closed, seconds=5, enabled=False)
    targets = ("nonsense", ROAD[:-1] + "9", island, GATE, closed)

    assert [sim.refused(sim.player, "travel.start", target=id).code for id in targets] == [
        "bad_request",
        "not_found",
        "no_connection",
        "no_connection",
        "connection_disabled",
    ]
    sim.do(sim.player, "travel.start", target=ROAD)
    assert sim.refused(sim.player, "travel.start", target=ROAD).code == "already_travelling"
    assert sim.refused(sim.gm, "travel.arrive", character=mira(sim)["id"]).code == "not_allowed"


@pytest.mark.parametrize(
    ("chance", "danger"), [(0, "LOW"), (0.1, "LOW"), (0.1001, "MEDIUM"), (0.3, "MEDIUM"), (0.31, "HIGH")]
)
def test_players_get_the_danger_and_never_the_chance(sim, chance, danger):
    sim.do(sim.gm, "road.save", origin=GATE, target=ROAD, seconds=10, ambush_chance=chance)

    assert sim.view(sim.player)["roads"][f"{GATE}>{ROAD}"]["danger"] == danger
    assert "ambush" not in str(sim.frames(sim.player))


def test_a_rewind_gives_a_journey_back_its_time_and_costs_nobody_their_character(sim):
    sim.do(sim.player, "travel.start", target=ROAD)
    setting_out = sim.seq
    sim.advance(100)
    sim.join("player", "Late")
    sim.rewind(setting_out)
    sim.advance(9)
    assert (mira(sim)["location"], len(sim.view(sim.gm)["characters"])) == (GATE, 3)
    sim.advance(1)
    assert mira(sim)["location"] == ROAD


def test_deleting_a_place_calls_off_journeys_there_and_spares_the_start(sim):
    sim.do(sim.gm, "travel.start", target=ROAD)
    sim.advance(10)
    sim.do(sim.player, "travel.start", target=ROAD)
    sim.do(sim.gm, "place.delete", place=ROAD)
    sim.advance(60)

    assert [(one["location"], one["travel"]) for one in sim.view(sim.gm)["characters"].values()] == [
        (GATE, None)
    ] * 2
    assert (sim.view(sim.gm)["roads"], sim.refused(sim.gm, "place.delete", place=GATE).code) == (
        {},
        "is_start",
    )


def test_a_removed_member_takes_their_character_and_its_timer(sim):
    sim.do(sim.player, "travel.start", target=ROAD)
    sim.do(sim.gm, "member.remove", member=sim.player)
    sim.advance(60)

    assert [one["name"] for one in sim.view(sim.gm)["characters"].values()] == ["GM"]


def test_a_world_moves_to_another_table_and_names_the_art_it_lacks(sim):
    sim.do(sim.gm, "place.save", place=ROAD, set={"picture": sim.picture(sim.gm)})
    sim.do(sim.gm, "road.save", origin=ROAD, target=GATE, seconds=77, ambush_chance=0.4, enabled=False)
    file, other = sim.export(sim.gm, "world").data, Sim("travel")
    report = other.import_file(other.gm, "welt.json", file)

    assert report["warnings"] == [
        "Das Bild für „Verbrannte Straße“ ist nicht an diesem Tisch. Lade es erneut hoch."
    ]
    assert other.view(other.gm)["roads"] == sim.view(sim.gm)["roads"]
    assert [one["location"] for one in other.view(other.gm)["characters"].values()] == [GATE]
    sim.import_file(sim.gm, "welt.json", file)
    assert sim.export(sim.gm, "world").data == file
    with refusal("not_allowed"):
        sim.export(sim.player, "world")
    with refusal("not_allowed"):
        sim.import_file(sim.player, "welt.json", file)


def test_places_without_a_position_are_laid_out_apart(sim):
    sim.import_file(
        sim.gm, "welt.json", {"locations": [*({"name": n} for n in "ABCD"), {"name": "E", "y": 7}]}
    )

    assert {place["name"]: place["at"] for place in sim.view(sim.gm)["places"].values()} == {
        "A": [10, 10],
        "B": [50, 10],
        "C": [90, 10],
        "D": [10, 90],
        "E": [50, 7],
    }


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"locations": []}, "not a world"),
        ({"locations": [{"name": "A"}, {"name": "B", "key": "A"}]}, "locations[1]"),
        ({"connections": [{"from": "a", "to": "c", "travelDurationSeconds": 5}]}, "connections[0].to"),
        (
            {"connections": [{"from": "a", "to": "b", "travelDurationSeconds": "5", "ambushChance": 7}]},
            "ambushChance",
        ),
    ],
)
def test_a_bad_world_names_the_place_and_changes_nothing(sim, change, said):
    before = sim.seq
    with refusal("bad_file", said):
        sim.import_file(
            sim.gm, "welt.json", json.dumps({"locations": [{"name": "A"}, {"name": "B"}]} | change)
        )
    assert sim.seq == before


@pytest.mark.parametrize(
    ("change", "args", "arrives", "news"),
    [
        (
            "place.delete",
            {"place": ROAD},
            GATE,
            "„Verbrannte Straße“ gibt es nicht mehr. Die Reise von Mira ist abgebrochen.",
        ),
        (
            "road.delete",
            {"origin": GATE, "target": ROAD},
            ROAD,
            "Der Weg ist fort, aber Mira reist noch bis zum Ziel.",
        ),
    ],
)
def test_a_traveller_is_told_once_when_the_goal_or_the_road_goes(sim, change, args, arrives, news):
    sim.do(sim.player, "travel.start", target=ROAD)
    sim.do(sim.gm, change, **args)
    sim.do(sim.gm, "place.save", set={"name": "Insel"})
    assert (mira(sim)["news"], texts(sim.view(sim.player))) == (news, [news])
    sim.advance(10)
    assert mira(sim)["location"] == arrives


def test_replacing_the_world_asks_and_tells_whom_it_moves_until_they_set_out(sim):
    road = {"from": "a", "to": "b", "travelDurationSeconds": 5}
    world = {"locations": [{"name": "A"}, {"name": "B"}], "connections": [road]}
    with refusal(
        "namesake", "A world of 2 places is here already. Replace it, or keep both? Replacing it moves"
    ):
        sim.import_file(sim.gm, "welt.json", world, namesake="ask")
    sim.import_file(sim.gm, "welt.json", world, namesake="replace")
    assert mira(sim)["news"] == "„Südtor von Graufurt“ gibt es nicht mehr. Mira ist zurück am Startort."
    sim.take(sim.player, mira(sim)["offers"][0])
    assert mira(sim)["news"] is None
    blank = Sim("travel")
    assert blank.import_file(blank.gm, "welt.json", world, namesake="ask")["imported"]


def test_keeping_both_worlds_changes_nothing_of_the_first(sim):
    before = sim.view(sim.gm)
    sim.import_file(sim.gm, "welt.json", sim.export(sim.gm, "world").data, namesake="keep")
    after = sim.view(sim.gm)
    for part in ("places", "roads"):
        assert len(after[part]) == 4 and all(after[part][id] == one for id, one in before[part].items())
    assert after["characters"] == before["characters"]
    assert [len({place[field] for place in after["places"].values()}) for field in ("key", "name")] == [4, 4]
    assert min(dist(*pair) for pair in combinations((one["at"] for one in after["places"].values()), 2)) >= 20


def test_new_places_lie_apart(sim):
    for number in range(9):
        sim.do(sim.gm, "place.save", set={"name": f"Ort {number}"})
    spots = [place["at"] for place in sim.view(sim.gm)["places"].values()]
    assert min(dist(*pair) for pair in combinations(spots, 2)) >= 20


@pytest.mark.parametrize(
    ("command", "args", "said"),
    [
        ("place.save", {"set": {"name": "A", "levels": [1, 1001]}}, "„Stufen“ darf höchstens 1.000 sein."),
        ("place.save", {"set": {"name": "A", "description": "x" * 4001}}, "„Beschreibung“"),
        ("road.save", {"origin": GATE, "target": ROAD, "seconds": 0}, "„Sekunden“"),
    ],
)
def test_a_value_past_its_limit_is_refused_in_plain_german(sim, command, args, said):
    assert sim.game.translate(sim.refused(sim.gm, command, **args)).startswith(said)


def test_a_traveller_turns_back_once_and_never_arrives(sim):
    sim.do(sim.player, "travel.start", target=ROAD)
    sim.do(sim.player, "travel.turn_back")
    assert sim.refused(sim.player, "travel.turn_back").code == "not_travelling"
    sim.advance(60)
    assert (mira(sim)["location"], mira(sim)["travel"]) == (GATE, None)
    assert texts(sim.view(sim.gm)) == ["Mira ist umgekehrt: Südtor von Graufurt"]
    assert sim.do(sim.player, "travel.report") == {"status": "IDLE"}


def test_only_a_gm_moves_a_character_and_that_ends_its_journey(sim):
    island = sim.do(sim.gm, "place.save", set={"name": "Insel"})["place"]
    move = {"character": mira(sim)["id"], "place": island}
    sim.do(sim.player, "travel.start", target=ROAD)
    assert sim.refused(sim.player, "character.move", **move).code == "not_allowed"
    sim.do(sim.gm, "character.move", **move)
    sim.advance(60)
    assert (mira(sim)["location"], mira(sim)["news"]) == (island, "Die Spielleitung hat Mira versetzt: Insel")

"""Checking, keeping, importing and exporting scenarios."""

import json
import unicodedata

import pytest

from tablehost.games.skirmish.catalog import ARCHETYPES
from tablehost.testing import Sim
from tests.games.skirmish.field import DUEL, ground
from tests.support.checks import refusal, zipped


@pytest.fixture
def sim():
    return Sim("skirmish")


def first_unit(**fields):
    return {"units": [{**DUEL["units"][0], **fields}, *DUEL["units"][1:]]}


def recent(sim):
    return sim.query(sim.gm, "scenario.list")["recent"]


def test_the_archetypes_have_their_ranges_and_abilities():
    assert {name: (*one.stats.values(), one.abilities) for name, one in ARCHETYPES.items()} == {
        "defender": ((10, 14), (2, 4), (3, 5), (1, 3), ("buff",)),
        "striker": ((6, 10), (4, 6), (1, 2), (2, 4), ("area_damage",)),
        "support": ((5, 9), (1, 3), (1, 3), (2, 4), ("heal", "buff")),
        "scout": ((4, 7), (2, 4), (0, 2), (4, 6), ()),
    }


def test_every_table_has_three_bundled_scenarios_that_can_start(sim):
    assert len(sim.library(sim.join(), kind="scenario")) == 3
    assert [entry["ready"] for entry in sim.query(sim.gm, "scenario.list")["bundled"]] == [True] * 3


HOLD = {"goal": "hold_objective", "objective": [4, 7]}
MOAT = ground({(3, 7): "W", (5, 7): "W", (4, 6): "W"})


@pytest.mark.parametrize(
    ("changes", "field", "words", "tiles"),
    [
        (first_unit(health=15), "units.0.health", "from 10 to 14", []),
        (first_unit(speed=1.5), "units.0.speed", "speed is a whole number", []),
        (first_unit(attack=None), "units.0.attack", "from 2 to 4", []),
        (first_unit(name=" "), "units.0.name", "needs a name", []),
        (first_unit(abilities=["heal"]), "units.0.abilities", "cannot have Heal", []),
        ({"units": DUEL["units"][2:]}, "alpha", "3 to 6 units, and has 2", []),
        (
            {"terrain": ground({(0, 3): "W"})},
            "battlefield",
            "alpha includes impassable terrain at (0,3)",
            [[0, 3]],
        ),
        ({"zones": {**DUEL["zones"], "alpha": [[0, 0]] * 4}}, "battlefield", "needs 4 tiles", []),
        ({"zones": dict.fromkeys(DUEL["zones"], DUEL["zones"]["alpha"])}, "battlefield", "overlap", None),
        ({"terrain": ["...#...."] * 8}, "battlefield", "alpha cannot reach zone bravo", None),
        ({"goal": "hold_objective"}, "battlefield", "Place the objective", []),
        ({**HOLD, "objective": [8, 0]}, "battlefield", "outside the grid at (8,0)", [[8, 0]]),
        ({**HOLD, "terrain": ground({(4, 7): "#"})}, "battlefield", "impassable wall at (4,7)", [[4, 7]]),
        ({**HOLD, "terrain": MOAT}, "battlefield", "cannot reach the objective", [[4, 7]]),
        ({**HOLD, "rounds": 0}, "rounds", "from 1 to 10", []),
    ],
)
def test_an_unfinished_scenario_is_saved_but_cannot_start(sim, changes, field, words, tiles):
    saved = sim.do(sim.gm, "scenario.save", content={**DUEL, **changes})
    problem = saved["problems"][0]
    assert (problem["field"], problem["tiles"]) == (field, DUEL["zones"]["alpha"] if tiles is None else tiles)
    with refusal("invalid_scenario", words):
        sim.do(sim.gm, "match.start", scenario=saved["scenario"])


def test_recent_scenarios_come_newest_first(sim):
    first = sim.do(sim.gm, "scenario.save", content=DUEL)["scenario"]
    sim.advance(1)
    sim.do(sim.gm, "scenario.duplicate", scenario=first)
    assert [entry["name"] for entry in recent(sim)] == ["Duel (copy)", "Duel"]
    sim.advance(1)
    sim.do(sim.gm, "scenario.save", scenario=first, content={})
    assert [entry["name"] for entry in recent(sim)] == ["Untitled scenario", "Duel (copy)"]


def test_a_player_changes_only_their_own_scenarios(sim):
    author, other = sim.join(), sim.join()
    id = sim.do(author, "scenario.save", content=DUEL)["scenario"]
    assert sim.refused(other, "scenario.save", scenario=id, content={}).code == "not_allowed"
    assert sim.refused(other, "scenario.delete", scenario=id).code == "not_allowed"
    sim.do(author, "scenario.delete", scenario=id)
    assert recent(sim) == []


def test_an_export_imports_as_the_same_scenario_and_names_art_that_stayed_behind(sim):
    id = sim.do(sim.gm, "scenario.save", content={**DUEL, **first_unit(art=sim.picture(sim.gm))})["scenario"]
    file = sim.export(sim.gm, id)
    assert sim.import_file(sim.gm, file.filename, file.data)["imported"][0]["id"] == id
    elsewhere = Sim("skirmish")
    (warning,) = elsewhere.import_file(elsewhere.gm, file.filename, file.data)["warnings"]
    assert "alpha defender" in warning
    expected = recent(sim)[0]["content"]
    expected["units"][0]["art"] = None
    assert recent(elsewhere)[0]["content"] == expected


CLEAN = {**DUEL, "name": "Brücke"}
TEXT = json.dumps(CLEAN, ensure_ascii=False, indent=1)


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r\n").encode("cp1252"),
        unicodedata.normalize("NFD", TEXT),
        json.loads(TEXT, parse_int=str),
        {**CLEAN, "goal": None, "rounds": None, "made_with": "a text editor"},
        {**CLEAN, **first_unit(archetype="Defender", team="ALPHA", health=12.0)},
        zipped({"pack/a.JSON": TEXT, "__MACOSX/pack/._a.JSON": "x", "pack/bad.json": "{"}),
    ],
    ids=["bom", "utf-16", "windows", "decomposed", "strings", "nulls", "capitals", "zip"],
)
def test_a_file_as_people_save_it_reads_like_the_clean_one(sim, data):
    clean = sim.import_file(sim.gm, "clean.json", CLEAN)["imported"]
    assert sim.import_file(sim.gm, "saved.TXT", data)["imported"] == clean


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (TEXT[:200], "cut off"),
        ({"name": "Goblin", "type": "npc"}, "not a skirmish scenario"),
        ({**DUEL, **first_unit(archetype="wizard")}, "units[0].archetype: expected one of defender"),
        ({**DUEL, "terrain": ground({(2, 1): "?"})}, "at (2,1)"),
        ({**DUEL, "terrain": ["..."]}, "8 to 16 rows"),
        ({**DUEL, "description": "x" * 501}, "“description” is too long: the limit is 500."),
        ({**DUEL, "objective": [1]}, "objective: expected a tile"),
    ],
)
def test_a_bad_file_is_named_with_its_place_and_cause(sim, data, words):
    with refusal("bad_file", words) as caught:
        sim.import_file(sim.gm, "mine.json", data)
    assert caught.value.message.startswith("mine.json: ")
    assert recent(sim) == []


def test_a_save_from_an_older_version_is_refused_and_loses_nothing(sim):
    first = sim.do(sim.gm, "scenario.save", content=DUEL)
    began = {"scenario": first["scenario"], "expect": first["version"]}
    second = sim.do(sim.gm, "scenario.save", content={**DUEL, "name": "Theirs"}, **began)
    assert sim.refused(sim.gm, "scenario.save", content={**DUEL, "name": "Mine"}, **began).code == "stale"
    now = sim.query(sim.gm, "scenario.get", scenario=first["scenario"])
    assert (now["content"]["name"], now["version"]) == ("Theirs", second["version"])


def test_a_scenario_saved_twice_under_a_chosen_id_is_one_and_stays_its_authors(sim):
    mine = {"content": DUEL, "scenario": "s0123456789", "create": True}
    for _ in range(2):
        sim.do(sim.gm, "scenario.save", **mine)
    assert len(recent(sim)) == 1
    assert sim.refused(sim.join(), "scenario.save", **mine).code == "not_allowed"
    for bundled in sim.game.builtin:
        assert sim.refused(sim.gm, "scenario.save", **mine | {"scenario": bundled}).code == "bad_request"


def test_a_namesake_that_differs_is_asked_about_and_anothers_is_never_replaced(sim):
    sim.do(sim.gm, "scenario.save", content=DUEL)

    def load(member, description, choice):
        sim.import_file(member, "duel.json", {**DUEL, "description": description}, namesake=choice)
        return {one["name"]: one["content"]["description"] for one in recent(sim)}

    assert load(sim.gm, "", "ask") == {"Duel": ""}
    with refusal("namesake", "Duel"):
        load(sim.gm, "a", "ask")
    assert load(sim.gm, "a", "replace") == {"Duel": "a"}
    assert load(sim.gm, "b", "keep") == {"Duel": "a", "Duel 2": "b"}
    assert load(sim.join(), "c", "replace") == {"Duel": "a", "Duel 2": "b", "Duel 3": "c"}

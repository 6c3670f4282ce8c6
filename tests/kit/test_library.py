import json

import pytest

from tablehost.testing import Sim
from tests.support.checks import refusal, zipped
from tests.support.plain import PLAIN

PACK = {
    "fireball.json": json.dumps({"name": "Fireball", "text": "Boom."}),
    "wall.json": json.dumps({"name": "Wall of Fire"}),
    "goblin.json": json.dumps({"name": "Goblin", "kind": "monster"}),
}


@pytest.fixture
def sim():
    sim = Sim(PLAIN)
    sim.mira = sim.join()
    sim.import_file(sim.gm, "pack.zip", zipped(PACK))
    return sim


def found(sim, member, *args):
    return [entry["name"] for entry in sim.library(member, *args)]


@pytest.mark.parametrize(
    ("query", "names"),
    [("fire", ["Fireball", "Wall of Fire"]), ("FIREBALL", ["Fireball"]), ("gobln", ["Goblin"]), ("zzz", [])],
)
def test_search_ranks_by_name_and_forgives_a_typo(sim, query, names):
    assert found(sim, sim.gm, query)[: len(names) or None] == names


def test_monsters_are_the_gms_alone(sim):
    assert found(sim, sim.gm, "", "monster") == ["Goblin"]
    assert found(sim, sim.mira) == ["Fireball", "Light", "Wall of Fire"]
    secret, missing = (sim.refused(sim.mira, "entry.recite", entry=id) for id in ("goblin", "nothing"))
    assert (secret.code, secret.message) == (missing.code, missing.message)


def test_importing_again_changes_only_what_differs(sim):
    sim.import_file(
        sim.gm, "pack.zip", zipped(PACK | {"wall.json": '{"name": "Wall of Fire", "text": "Hot."}'})
    )
    assert [change.id for change in sim.events[-1].changes] == ["wall of fire"]
    assert sim.do(sim.mira, "entry.recite", entry="wall of fire") == {"text": "Hot."}


def test_one_bad_file_does_not_stop_the_rest(sim):
    report = sim.import_file(sim.gm, "more.zip", zipped({"a.json": '{"name": "Ice"}', "b.json": '{"na'}))
    assert [entry["name"] for entry in report["imported"]] == ["Ice"]
    assert [(s["file"], "cut off" in s["reason"]) for s in report["skipped"]] == [("b.json", True)]


def test_a_file_for_another_game_names_the_file_and_the_place(sim):
    with refusal("bad_file", "hero.json: At name: expected text"):
        sim.import_file(sim.gm, "hero.json", {"class": "Bard"})


def test_a_player_cannot_fill_the_library(sim):
    with refusal("not_allowed"):
        sim.import_file(sim.mira, "a.json", {"name": "Wish"})


def test_deleting_a_tables_copy_brings_back_the_games_own(sim):
    sim.import_file(sim.gm, "a.json", {"name": "Light", "text": "It blinds."})
    assert sim.do(sim.mira, "entry.recite", entry="light") == {"text": "It blinds."}
    sim.do(sim.gm, "library.delete", entry="light")
    assert sim.do(sim.mira, "entry.recite", entry="light") == {"text": "It glows."}


def test_the_view_says_when_the_library_has_changed_but_not_for_secret_entries():
    sim = Sim(PLAIN)
    player = sim.join()
    sim.import_file(sim.gm, "goblin.json", PACK["goblin.json"])
    assert sim.view(player)["table"]["library"] == {"entries": 0, "time": 0}

    sim.import_file(sim.gm, "wall.json", PACK["wall.json"])
    assert sim.view(player)["table"]["library"] == {"entries": 1, "time": sim.now}


def test_a_readme_among_the_files_is_not_called_broken_json():
    sim = Sim(PLAIN)
    report = sim.import_file(sim.gm, "pack", zipped({**PACK, "README.md": "# My pack"}))
    assert report["skipped"] == [{"file": "README.md", "reason": "This is plain text, and not a JSON file."}]


@pytest.mark.parametrize("folder", ["", "unpacked/"])
def test_a_tables_archive_points_to_restore(folder):
    sim = Sim(PLAIN)
    archive = zipped({folder + name: "{}" for name in ("tablehost.json", "log.jsonl", "blobs/0a1b")})
    with refusal("bad_file", "Friday.zip holds a whole table. Open it with “Restore a table”"):
        sim.import_file(sim.gm, "Friday.zip", archive)

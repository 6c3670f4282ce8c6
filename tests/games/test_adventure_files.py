"""An adventure goes from one table to another."""

import json
from collections import Counter
from pathlib import Path

import pytest

from tablehost.kit.campaign import markup
from tablehost.tables.catalog import game_named
from tablehost.testing import Sim
from tests.support.checks import refusal

every_game = pytest.mark.parametrize("game", ["nimble", "shadowdark", "generic"])


def prepared(game):
    sim = Sim(game_named(game), "demo")
    do = lambda name, /, **args: sim.do(sim.gm, name, **args)  # noqa: E731
    scene = do("scene.create", name="Mill", cols=20, rows=12)["scene"]
    door = do("wall.add", scene=scene, points=[[3, 3], [3, 4]], kind="door")["wall"]
    do("door.set", wall=door, open=True)
    do("light.add", scene=scene, at=[2.5, 2.5], radius=4)
    do("table.save", name="Mood", text="angry")
    do("table.save", name="Noises", text="A rat, @Mood")
    do("table.save", name="Unused", text="Nothing")
    vat = do("note.save", title="Tank", text="@Noises and 2 @Gribble", folder="Mill/Deep")["note"]
    do("note.save", title="Gate", text="On to the [[Tank]].", folder="Mill")
    do("note.edit", note=vat, title="Vat")
    do("note.save", title="Campaign plot", text="The duke did it")
    sim.do(sim.join("player", "Mira"), "note.save", title="Our theory", share="party", folder="Mill")
    do("pin.place", note=vat, scene=scene, at=[9, 9], number=7)
    do("pin.place", note=vat, scene=scene, at=[1, 1], also=True)
    miller = do("creature.create", name="Miller", max_hp=33, scene=scene, at=[8, 8], hidden=True)["creature"]
    do("creature.adjust", creatures=[miller], change=-5)
    return sim.export(
        sim.gm, "", "adventure", name="Old Mill", folders='["Mill"]', scenes=json.dumps([scene])
    ).data


@every_game
def test_it_imports_beside_what_is_there_any_number_of_times(game):
    data, sim = prepared(game), Sim(game_named(game), "demo")
    for unwanted in (b"duke", b"theory", b"Mira", b"Unused"):
        assert unwanted not in data
    mira = sim.join("player", "Mira")
    before = sim.view(mira)
    for folder, scene_name in (("Old Mill", "Mill"), ("Old Mill 2", "Mill 2")):
        report = sim.import_file(sim.gm, "mill.json", data)
        assert ([one["name"] for one in report["imported"]], report["warnings"]) == (
            [folder],
            ["Not in the library: Gribble."],
        )
        view = sim.view(sim.gm)
        (scene,) = (id for id, one in view["scenes"].items() if one["name"] == scene_name)
        notes = {one["folder"]: id for id, one in view["notes"].items()}
        link = sim.query(sim.gm, "note.read", note=notes[folder])["body"][0]["children"][1]
        assert (link["children"], link["data"]["note"]) == (["Vat"], notes[f"{folder}/Deep"])
        assert view["pins"][link["data"]["note"]] == {
            "id": link["data"]["note"],
            "scene": scene,
            "at": [9, 9],
            "number": 7,
            "also": [[1, 1]],
        }
        (token,) = (one for one in view["tokens"].values() if one["scene"] == scene)
        miller = view["creatures"][token["creature"]]
        assert (token["at"], miller["name"][:6], miller["hp"], miller["hidden"]) == (
            [8, 8],
            "Miller",
            33,
            True,
        )
        assert [one["open"] for one in view["walls"].values() if one["scene"] == scene] == [False]
    added = {entry.name for entry in sim.state.rows["library"].values()}
    assert ({"Mood", "Noises"} <= added, "Miller" in added) == (True, False)
    assert {name: rows for name, rows in sim.view(mira).items() if name != "table"} == {
        name: rows for name, rows in before.items() if name != "table"
    }


def test_another_game_gets_the_pages_and_scenes_and_is_told_of_the_monsters():
    sim = Sim(game_named("generic"))
    report = sim.import_file(sim.gm, "mill.json", prepared("nimble"))
    assert report["warnings"] == ["Not in the library: Gribble, Miller."]
    assert (len(sim.view(sim.gm)["notes"]), len(sim.view(sim.gm)["scenes"])) == (2, 1)


@every_game
@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (("version",), 2, "newer"),
        (("scenes", 0, "pins", 0, "page"), 9, "names a page"),
        (("scenes", 0, "cols"), 9000, "cols"),
        (("blocks", 0), {"name": []}, r"blocks\[0\]"),
        (("entries", 0, "kind"), "planet", "planet"),
    ],
)
def test_a_broken_file_is_refused_by_its_cause_and_changes_nothing(game, path, value, cause):
    part = whole = json.loads(prepared(game))
    for step in path[:-1]:
        part = part[step]
    part[path[-1]] = value
    sim = Sim(game_named(game))
    seq = sim.state.seq
    with pytest.raises(Exception, match=cause) as caught:
        sim.import_file(sim.gm, "mill.json", whole)
    assert (caught.value.code, sim.state.seq) == ("bad_file", seq)


def test_only_a_gm_moves_adventures():
    sim = Sim(game_named("generic"), "demo")
    mira = sim.join("player", "Mira")
    with refusal("not_allowed"):
        sim.export(mira, "", "adventure")
    with refusal("not_allowed"):
        sim.import_file(mira, "mill.json", prepared("generic"))


@pytest.mark.parametrize("game", ["nimble", "shadowdark"])
def test_in_a_shipped_adventure_every_link_name_and_check_leads_somewhere(game):
    sim = Sim(game_named(game), "adventure")
    view = sim.view(sim.gm)
    assert sorted(pin["number"] for pin in view["pins"].values()) == list(range(1, 8))
    for id, note in view["notes"].items():
        parts = list(markup.nodes_in(sim.query(sim.gm, "note.read", note=id)["body"]))
        tags = Counter(part["tag"] for part in parts if "title" not in part.get("data", {}))
        written = {"page": "[[", "entry": "@", "check": "DC ", "passage": "\n> "}
        assert {tag: tags[tag] for tag in written} == {
            tag: f"\n{note['text']}".count(mark) for tag, mark in written.items()
        }, note["title"]


def test_the_manuals_example_imports():
    manual = (Path(__file__).parents[2] / "docs/developers/adventure-format.md").read_text()
    sim = Sim(game_named("nimble"))
    assert sim.import_file(sim.gm, "den.json", manual.split("```json")[1].split("```")[0])["warnings"] == []
    assert [token["at"] for token in sim.view(sim.gm)["tokens"].values()] == [[5, 4]]


@every_game
def test_an_entry_that_a_page_knows_by_an_old_name_is_found_at_the_other_table(game):
    here, there = Sim(game_named(game)), Sim(game_named(game))
    table = here.do(here.gm, "table.save", name="Noises", text="A rat")["entry"]
    here.do(here.gm, "note.save", title="Hall", text="Roll on @Noises.")
    here.do(here.gm, "table.save", entry=table, name="Echoes", text="A rat")
    assert (
        there.import_file(there.gm, "hall.json", here.export(here.gm, "", "adventure").data)["warnings"] == []
    )
    (hall,) = there.view(there.gm)["notes"]
    body = there.query(there.gm, "note.read", note=hall)["body"]
    assert [one["data"]["name"] for one in markup.nodes_in(body) if one["tag"] == "entry"] == ["Echoes"]


def test_a_starter_monster_that_was_renamed_does_not_turn_back_at_the_other_table():
    here, there = Sim(game_named("nimble")), Sim(game_named("nimble"))
    here.do(here.gm, "table.save", name="Met", text="1d4 @Cellar Rats")
    hall = here.do(here.gm, "note.save", title="Hall", text="3 **@Cellar Rats**, @Grey Wolves, @Met")
    mention = next(
        one for one in markup.nodes_in(here.query(here.gm, "note.read", **hall)["body"]) if "data" in one
    )
    rat = here.query(here.gm, "library.entry", entry=mention["data"]["entry"])
    here.do(here.gm, "library.save", entry=rat["id"], content=rat["content"] | {"name": "Mill Vermin"})
    there.import_file(there.gm, "hall.json", data := here.export(here.gm, "", "adventure").data)
    assert [one["text"] for one in there.view(there.gm)["notes"].values()] == [
        "3 **@Mill Vermin**, @Grey Wolves, @Met"
    ]
    assert b"1d4 @Mill Vermin" in data

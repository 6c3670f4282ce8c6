"""A library monster's picture, and the silhouette of one that has none."""

import io
import re
import zipfile
from pathlib import Path

import pytest

import tablehost_web
from tablehost.kit import Rejected
from tablehost.kit.creatures import silhouettes
from tablehost.tables.catalog import game_named
from tablehost.testing import Sim
from tests.support.pictures import picture


def entry_of(sim, name):
    return sim.library(sim.gm, name, "monster")[0]["id"]


def spawn(sim, name):
    (id,) = sim.do(sim.gm, "creature.spawn", entry=entry_of(sim, name))["creatures"]
    return id


def shown(sim, id, field):
    return sim.view(sim.gm)["creatures"][id].get(field)


def folder(*names):
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        for index, name in enumerate(names):
            archive.writestr(name, picture(size=(8 + index, 8)))
    return out.getvalue()


@pytest.mark.parametrize("game", ["nimble", "shadowdark", "generic"])
def test_every_copy_gets_the_picture_unless_it_has_its_own(game):
    sim = Sim(game_named(game))
    if game == "generic":
        sim.do(sim.gm, "monster.save", set={"name": "Soot Wyrm"})
    mira, art, own = sim.join("player", "Mira"), sim.picture(sim.gm), sim.picture(sim.gm, 9, 9)
    early, special = spawn(sim, "Soot Wyrm"), spawn(sim, "Soot Wyrm")
    sim.do(sim.gm, "creature.edit", creature=special, set={"portrait": own})
    sim.do(sim.gm, "library.picture", entry=entry_of(sim, "Soot Wyrm"), picture=art)

    portraits = [shown(sim, id, "portrait") for id in (early, special, spawn(sim, "Soot Wyrm"))]
    assert portraits == [f"/pictures/{id}" for id in (art, own, art)]
    assert sim.view(mira)["monster_pictures"] == {}
    sim.do(sim.gm, "library.picture", entry=entry_of(sim, "Soot Wyrm"), picture=None)
    assert shown(sim, early, "silhouette") == "dragon"


def test_a_folder_of_pictures_is_matched_by_name():
    sim = Sim(game_named("nimble"))
    files = folder("art/grey_wolf.png", "art/Cave-Bear token 2.PNG", "art/wolf.png")
    report = sim.import_file(sim.gm, "art", files)

    assert sorted(one["name"] for one in report["imported"]) == ["Cave Bear", "Grey Wolf"]
    assert report["warnings"] == ["No monster in the library is named like wolf.png."]
    assert shown(sim, spawn(sim, "Grey Wolf"), "portrait")
    with pytest.raises(Rejected, match="No monster"):
        sim.import_file(sim.gm, "wolf.png", picture())
    with pytest.raises(Rejected, match="Only a GM"):
        sim.import_file(sim.join("player", "Mira"), "art", files)


@pytest.mark.parametrize(
    ("game", "name", "kind"),
    [
        ("nimble", "Grey Wolf", "beast"),
        ("nimble", "Loft Spider", "vermin"),
        ("nimble", "Barrow Guard", "undead"),
        ("nimble", "Toll Bandit", "humanoid"),
        ("shadowdark", "Rattle Guard", "undead"),
        ("shadowdark", "Lamp Boy", "stranger"),
    ],
)
def test_a_monster_without_a_picture_has_the_silhouette_of_its_kind(game, name, kind):
    sim = Sim(game_named(game))

    assert shown(sim, spawn(sim, name), "silhouette") == kind


def test_every_kind_is_drawn():
    script = (Path(tablehost_web.__file__).parent / "ui/silhouettes.js").read_text()
    drawn = set(re.findall(r"^  (\w+):\s+[`\"]M", script, re.MULTILINE))

    assert drawn == {*silhouettes._WORDS, *silhouettes._WEAK_WORDS, "stranger"}

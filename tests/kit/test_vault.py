"""Markdown files become pages."""

import io
import zipfile

import pytest

from tablehost.tables.catalog import game_named
from tablehost.testing import Sim
from tests.support.checks import refusal
from tests.support.pictures import picture


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def pages(sim):
    return {
        f"{note.get('folder', '')}/{note['title']}": note["text"]
        for note in sim.view(sim.gm)["notes"].values()
    }


@pytest.mark.parametrize("game", ["nimble", "generic", "skirmish"])
def test_a_vault_imports_with_its_folders_links_and_pictures(game):
    sim = Sim(game_named(game), "demo")
    mira = sim.join("player", "Mira")
    files = {
        "Mill/1 Gate.md": "---\r\ntags: [a]\r\n---\r\n"
        "![[Plan.png|300]] [on](Deep/2%20Vat.md) ![](gone.png) ![[2 Vat]]",
        "Mill/Deep/2 Vat.MD": "![vat](../art/plan.png) Größe".encode("utf-16"),
        "Mill/Empty.md": "",
        "Mill/Long.md": "x" * 50_001,
        "Mill/art/plan.png": picture(),
        "Mill/.obsidian/app.json": "{}",
    }
    report = sim.import_file(sim.gm, "Mill.zip", zipped(files))
    address = pages(sim)["Mill/Deep/2 Vat"][7:49]
    assert address.removeprefix("/pictures/") in sim.state.rows["pictures"]
    assert pages(sim) == {
        "Mill/1 Gate": f"![]({address}) [[2 Vat|on]] gone.png [[2 Vat]]",
        "Mill/Deep/2 Vat": f"![vat]({address}) Größe",
        "Mill/Empty": "",
    }
    assert {one["kind"] for one in report["imported"]} == {"note"}
    assert [one["file"] for one in report["skipped"]] == ["Mill/Long.md"]
    assert report["warnings"] == ["Mill/1 Gate.md: the picture gone.png was not among the files."]
    assert sim.view(mira)["notes"] == {}
    with refusal("not_allowed"):
        sim.import_file(mira, "Mine.md", "Hello")


def test_a_page_that_comes_again_is_kept_replaced_or_doubled_as_asked():
    sim = Sim(game_named("generic"))
    for _ in range(2):
        sim.import_file(sim.gm, "Inn.md", "Old", namesake="ask")
    with refusal("namesake"):
        sim.import_file(sim.gm, "Inn.md", "New", namesake="ask")
    sim.import_file(sim.gm, "Inn.md", "New", namesake="replace")
    sim.import_file(sim.gm, "Inn.md", "Newer", namesake="keep")
    assert pages(sim) == {"/Inn": "New", "/Inn 2": "Newer"}


def test_a_stat_block_in_markdown_is_still_a_monster():
    sim = Sim(game_named("shadowdark"))
    block = "Rat\nAC 10, HP 1, ATK 1 bite +0 (1), MV near, S -3, D +0, C +1, I -3, W +1, Ch -3, AL N, LV 0"
    assert [one["kind"] for one in sim.import_file(sim.gm, "rat.md", block)["imported"]] == ["monster"]

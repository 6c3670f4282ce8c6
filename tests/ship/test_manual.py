"""The manual matches the product."""

import dataclasses
import re
from pathlib import Path

from tablehost.kit import Game, Module

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    links = [
        (page, *link)
        for page in PAGES
        for link in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text())
    ]
    assert len(links) > 30
    for page, path, anchor in links:
        target = page.parent / path if path else page
        assert target.exists(), (page.name, path)
        assert not anchor or anchor in anchors(target), (page.name, path, anchor)


def test_every_field_of_a_game_and_a_module_is_listed():
    text = (ROOT / "docs/developers/writing-a-game.md").read_text()
    listed = {
        name for cell in re.findall(r"^\| (.*?) \|", text, re.MULTILINE) for name in re.findall(r"\w+", cell)
    }
    assert {field.name for kind in (Game, Module) for field in dataclasses.fields(kind)} <= listed

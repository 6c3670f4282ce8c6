"""The manual names only things that exist."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_named_tests_exist(page):
    text = page.read_text()
    tests = {
        name
        for path in ROOT.glob("tests/**/*.py")
        for name in re.findall(r"def (test_\w+)", path.read_text())
    }
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", text)

    assert [name for name in re.findall(r"`(test_\w+)`", text) if name not in tests] == []
    assert [link for link in links if not (page.parent / link).exists()] == []

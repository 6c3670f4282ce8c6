"""Damaged input is read or refused. `bench.fuzz` tries more, and times it."""

import pytest

from bench.fuzz import TARGETS, Target, as_file, faults
from tests.games.nimble.packs import RAVAGER
from tests.games.shadowdark.test_foundry_packs import NPC, PC

PACKS = [
    *(Target(f"Nimble {one['name']}", "nimble", as_file, one) for one in RAVAGER[:3]),
    Target("Shadowdark monster", "shadowdark", as_file, NPC),
    Target("Shadowdark PC", "shadowdark", as_file, PC),
]


@pytest.mark.parametrize("target", [*TARGETS, *PACKS], ids=lambda target: target.name)
def test_a_parser_reads_or_refuses(target):
    assert list(faults(target, tries=40)) == []


def test_a_parser_that_crashes_is_found():
    (fault,) = faults(Target("numbers", "generic", lambda _, text: int(text), "x"), tries=1)
    assert "ValueError" in fault

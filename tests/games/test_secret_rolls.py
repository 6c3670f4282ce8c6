"""Every command that can roll in secret, in every game."""

import pytest

from tablehost.testing import Sim

TABLE = {"_id": "omens", "name": "Omens", "formula": "1d2", "results": [{"range": [1, 2], "name": "Crows"}]}


@pytest.mark.parametrize(
    ("game", "command", "args"),
    [
        ("nimble", "chat.say", {"text": "/gr 1d20"}),
        ("nimble", "dice.roll", {"formula": "1d20", "secret": True}),
        ("nimble", "table.roll", {"entry": "omens", "secret": True}),
        ("nimble", "check.roll", {"skill": "stealth", "secret": True}),
        ("shadowdark", "check.roll", {"stat": "dex", "secret": True}),
    ],
)
def test_a_secret_roll_reaches_only_its_roller_and_the_gm(game, command, args):
    sim = Sim(game)
    roller, others = sim.join(), [sim.join(), sim.join("spectator")]
    hero = sim.do(roller, "creature.create", name="Wren", kind="hero", max_hp=9)["creature"]
    if command == "table.roll":
        sim.import_file(sim.gm, "omens.json", TABLE)
    before = [len(sim.frames(member)) for member in others]
    card = sim.do(roller, command, **args, **({"creature": hero} if command == "check.roll" else {}))["card"]

    assert [card in sim.view(member)["cards"] for member in (roller, sim.gm)] == [True, True]
    assert [len(sim.frames(member)) for member in others] == before

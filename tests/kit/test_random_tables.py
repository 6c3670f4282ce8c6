"""Rolling on a table, in a game that only lists `TABLETOP`."""

import pytest

from tablehost.kit import Game
from tablehost.kit.campaign.random_tables import RollTable, Row
from tablehost.kit.content.library import new_entry
from tablehost.kit.modules import TABLETOP
from tablehost.testing import Sim

WEATHER = RollTable("Weather", "1d6", (Row(1, 3, "Rain"), Row(3, 5, "Wind")))
GAME = Game(
    name="plain",
    title="Plain",
    blurb="",
    templates={"demo": lambda act: None},
    modules=(TABLETOP,),
    content=lambda: [new_entry("weather", "table", "Weather", WEATHER)],
)


def test_a_roll_shows_every_row_that_holds_it():
    sim = Sim(GAME)
    cards = [sim.do(sim.gm, "table.roll", entry="weather", faces=[face])["card"] for face in (1, 3, 6)]

    texts = [sim.view(sim.gm)["cards"][card]["text"] for card in cards]
    assert texts == ["Rain", "Rain · Wind", "The table has no row for this result."]


def test_a_secret_roll_stays_with_the_gm():
    sim = Sim(GAME)
    mira = sim.join("player", "Mira")
    card = sim.do(sim.gm, "table.roll", entry="weather", secret=True)["card"]

    assert (card in sim.view(sim.gm)["cards"], card in sim.view(mira)["cards"]) == (True, False)


@pytest.mark.parametrize(
    ("text", "faces", "formula", "result"),
    [
        ("Rats\n\n3 ghouls\nA draft", [2], "1d3", "3 ghouls"),
        ("1–2. Rats\n3 - 6: A draft", [4], "1d6", "A draft"),
        ("2-6 Rats\n7-12 A draft", [3, 4], "2d6", "A draft"),
        ("01-99 Rats\n00 A dragon", [100], "1d100", "A dragon"),
        ("1-65 Rats\n66 A draft", [33, 2], "1d33 + 33 * (1d2 - 1)+0", "A draft"),
        ("5 Rats\n6-8 A draft", [1], "1d4+4", "Rats"),
    ],
)
def test_a_typed_table_gets_the_dice_that_fit_and_survives_an_edit(text, faces, formula, result):
    sim = Sim(GAME)
    entry = sim.do(sim.gm, "table.save", name="Wandering", text=text)["entry"]
    sim.do(sim.gm, "table.save", entry=entry, **sim.query(sim.gm, "table.source", entry=entry))
    rolled = sim.do(sim.gm, "table.roll", entry=entry, faces=faces)["card"]

    card = sim.view(sim.gm)["cards"][rolled]
    assert (card["formula"], card["text"]) == (formula, result)
    assert sim.refused(sim.join(), "table.roll", entry=entry).code == "not_found"


@pytest.mark.parametrize(
    "args",
    [
        {"text": " \n"},
        {"text": "3 ghouls\n2 rats"},
        {"text": "1 Rats\nand more\n2 Bats"},
        {"text": "6-1 Rats"},
        {"text": "Rats", "formula": "d"},
    ],
)
def test_a_table_that_cannot_be_rolled_is_refused(args):
    sim = Sim(GAME)
    assert sim.refused(sim.gm, "table.save", name="Wandering", **args).code in ("bad_request", "bad_formula")

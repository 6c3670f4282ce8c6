"""Rolling on a table, in a game that only lists `TABLETOP`."""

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

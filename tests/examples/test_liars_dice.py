from pathlib import Path

import tablehost_liars
from tests.support.checks import texts
from tests.support.plain import seated


def test_the_example_stays_small():
    assert len(Path(tablehost_liars.__file__).read_text().splitlines()) < 150


def test_a_cup_is_secret_even_from_the_gm():
    sim = seated()
    assert [member for member in sim.screens if "faces" in sim.view(member)["cups"][sim.mira]] == [sim.mira]


async def test_the_installed_example_plays_a_round(liars_server, new_party):
    party = await new_party(liars_server, "liars", players=1)
    gm, mira = await party.connect(party.gm), await party.connect(party.player)
    faces = [*gm.view["cups"][party.gm.id]["faces"], *mira.view["cups"][party.player.id]["faces"]]
    face = faces[0]
    await gm.do("liars.bid", count=faces.count(face), face=face)
    await mira.do("liars.call")
    assert texts(mira.view)[0].endswith(f"the cups held {faces.count(face)}. Mira loses.")
    await mira.do("liars.bid", count=11, face=1)
    await gm.do("liars.call")
    assert {cup["name"]: cup["losses"] for cup in gm.view["cups"].values()} == {"GM": 0, "Mira": 2}

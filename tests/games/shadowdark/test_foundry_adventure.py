"""An adventure as the Foundry system's packs hold one."""

import pytest

from tablehost.games.shadowdark import GAME
from tablehost.games.shadowdark.formats.foundry_text import markdown
from tablehost.testing import Sim
from tests.support.checks import refusal

HALL = (
    "<blockquote><p>It is <em>cold</em>.</p></blockquote>"
    "<ul><li><p><strong>@UUID[Actor.gnash]{Gnash} </strong>"
    "sleeps. [[request 12 dex]] or [[/r 1d4]] damage.</p><ul><li><p>See @UUID[.intro]{pg. 1}</p></li></ul>"
    "</li></ul><table><caption>Noises</caption><tr><td><p>d2</p></td><td>What</td></tr><tr><td>1-2</td>"
    "<td><strong>[[/r 1d4]]</strong> "
    "<strong>@UUID[Compendium.x.monsters.gnash]{gnashers}</strong></td></tr></table>"
    "<script>alert(1)</script>"
)
BITE = {"attack": {"num": 2}, "bonuses": {"attackBonus": 3, "damageBonus": 1}, "damage": {"value": "1d6"}}


def adventure(**scene):
    npc = {"attributes": {"ac": {"value": 13}, "hp": {"max": 9}}, "abilities": {"str": {"mod": 2}}}
    return {
        "name": "The Den",
        "journal": [
            {
                "pages": [
                    {"_id": "hall", "name": "Room 4: Hall", "sort": 2, "text": {"content": HALL}},
                    {"_id": "intro", "name": "Overview", "sort": 1, "text": {"content": "<p>Go in.</p>"}},
                ]
            }
        ],
        "actors": [
            {
                "_id": "gnash",
                "name": "Gnash",
                "type": "NPC",
                "system": npc,
                "items": [{"name": "Bite", "type": "NPC Attack", "system": BITE}],
            }
        ],
        "tables": [
            {
                "_id": "t",
                "name": "Moods",
                "formula": "1d2",
                "results": [{"range": [1, 2], "description": "<b>Grim</b>"}],
            }
        ],
        "scenes": [
            {
                "name": "Den",
                "width": 1000,
                "height": 600,
                "padding": 0.25,
                "grid": {"size": 100, "distance": 5},
                "walls": [
                    {"c": [400, 300, 400, 500], "sight": 10},
                    {"c": [400, 500, 500, 500], "door": 2, "ds": 2},
                ],
                "lights": [
                    {"x": 550, "y": 350, "config": {"dim": 30}},
                    {"x": 0, "y": 0, "config": {"dim": 9}, "hidden": True},
                ],
                "notes": [{"pageId": "hall", "x": 660, "y": 440}],
                "tokens": [{"actorId": "gnash", "x": 800, "y": 400, "hidden": True}],
                **scene,
            }
        ],
    }


def test_it_waits_in_the_library_and_opens_ready_to_play():
    sim = Sim(GAME)
    (entry,) = sim.import_file(sim.gm, "den.json", adventure())["imported"]
    assert (entry["kind"], sim.view(sim.gm)["notes"]) == ("adventure", {})
    assert sim.do(sim.gm, "adventure.open", entry=entry["id"]) == {"folder": "The Den", "warnings": []}

    view = sim.view(sim.gm)
    (scene,), (pin,), (token,), (gnash,) = (
        view[name].values() for name in ("scenes", "pins", "tokens", "creatures")
    )
    assert (scene["cols"], scene["rows"], pin["at"], pin["number"], token["at"]) == (10, 6, [3, 2], 4, [5, 2])
    assert sorted((wall["points"], wall["kind"], wall.get("locked")) for wall in view["walls"].values()) == [
        ([[1, 1], [1, 3]], "wall", None),
        ([[1, 3], [2, 3]], "secret", True),
    ]
    assert [(light["at"], light["radius"]) for light in view["lights"].values()] == [([2.5, 1.5], 6)]
    assert (gnash["hp"], gnash["armor"], gnash["hidden"]) == (9, 13, True)
    assert view["notes"][pin["id"]]["text"].split("\n") == [
        *("> It is *cold*.", ">", ""),
        *("- **Gnash** sleeps. DC 12 DEX or 1d4 damage.", "  - See [[Overview]]", ""),
        *("### Noises", "", "| d2 | What |", "| --- | --- |", "| 1-2 | 1d4 @Gnash |"),
    ]
    assert sim.do(sim.gm, "room.fight", note=pin["id"])["creatures"] == [gnash["id"]]


@pytest.mark.parametrize("broken", [{"walls": [{"c": [1, 2]}]}, {"width": 9e9}, {"grid": {}}])
def test_a_broken_one_is_refused(broken):
    sim = Sim(GAME)
    with refusal("bad_file"):
        sim.import_file(sim.gm, "den.json", adventure(**broken))


def test_a_star_in_the_text_stays_a_star():
    assert markdown("<p>2 * 3<br>x</p>", lambda *_: "") == "2 \\* 3\n\nx"

"""The limit on all of a table's things together."""

import json

import pytest

from tablehost.kit import Rejected
from tablehost.kit.engine.limits import Limits
from tablehost.testing import Sim
from tests.support.checks import zipped

FULL = "at least {} walls, tokens and other things, and the limit is 100"


def walls(count):
    return [{"points": [[0, y / 10], [1, y / 10]]} for y in range(count)]


def map_file(count):
    lines = [[{"x": x, "y": y} for x, y in wall["points"]] for wall in walls(count)]
    size = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 20, "y": 20}}
    return json.dumps({"resolution": size, "line_of_sight": lines}).encode()


def adventure(count):
    scenes = [{"name": "Crypt", "walls": walls(count)}]
    head = {"format": "tablehost-adventure", "version": 1, "game": "generic", "name": "Tomb"}
    return json.dumps(head | {"scenes": scenes}).encode()


@pytest.fixture
def sim():
    sim = Sim("generic", limits=Limits(max_table_things=100))
    sim.scene = sim.do(sim.gm, "scene.create", name="Crypt")["scene"]
    return sim


def things(sim):
    return sum(map(len, sim.state.rows.values()))


def test_a_table_fills_up_to_its_limit_and_no_further(sim):
    room = 100 - things(sim) - 1  # The scene's walls come with their sum.

    with pytest.raises(Rejected, match=FULL.format(101)):
        sim.do(sim.gm, "map.edit", scene=sim.scene, walls=walls(room + 1))
    sim.do(sim.gm, "map.edit", scene=sim.scene, walls=walls(room))

    assert things(sim) == 100


def test_a_full_table_can_be_played_redrawn_cleared_and_rewound(sim):
    ids = sim.do(sim.gm, "map.edit", scene=sim.scene, walls=walls(99 - things(sim)))["ids"]

    sim.do(sim.join(), "dice.roll", formula="d20")
    sim.do(sim.gm, "map.edit", scene=sim.scene, walls=walls(50), remove=ids[:50])
    full, seq = things(sim), sim.seq
    sim.do(sim.gm, "scene.delete", scene=sim.scene)
    sim.do(sim.gm, "table.rewind", to=seq)

    assert things(sim) == full > 100


@pytest.mark.parametrize(("name", "make"), [("a.uvtt", map_file), ("a.json", adventure)])
def test_an_upload_with_too_many_is_refused_while_it_is_read(sim, name, make):
    def read(files):
        data = zipped({f"{number}{name}": make(40) for number in range(files)})
        return sim.game.read_upload(data, {"filename": "maps.zip"}, Limits(max_table_things=100))

    assert len(read(2).found.things) == 2
    with pytest.raises(Rejected, match=FULL.format(120)):
        read(4)

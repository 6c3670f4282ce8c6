"""Walls, lights and drawings, as a GM or an importer puts them on a scene."""

import pytest

from tablehost.kit import Rejected
from tablehost.kit.engine.limits import Limits
from tablehost.kit.map.building import add_scene
from tablehost.kit.map.lights import Light
from tablehost.kit.map.walls import LAYOUTS, WALLS_BY_SCENE, Wall
from tablehost.testing import Sim


@pytest.fixture
def sim():
    sim = Sim("generic", limits=Limits(max_wall_pieces=5))
    sim.scene = sim.do(sim.gm, "scene.create", name="Crypt")["scene"]
    sim.player = sim.join()
    sim.do(sim.gm, "scene.show", scene=sim.scene)
    return sim


def test_a_wall_of_too_many_pieces_is_cut_up_from_a_file_and_refused_in_a_command():
    sim, points = Sim("generic", limits=Limits(max_pieces_a_wall=2)), tuple((x, 0) for x in range(6))

    scene = add_scene(act := sim.act(sim.gm), "Cave", walls=[Wall(points=points)])

    lines = sorted(wall.points for wall in act.find(WALLS_BY_SCENE, scene.id))
    assert lines == [points[:3], points[2:5], points[4:]]
    with pytest.raises(Rejected, match="pieces in one wall: the limit is 2"):
        sim.do(sim.gm, "wall.add", points=points[:4], **sim.do(sim.gm, "scene.create", name="Crypt"))


def test_an_importer_adds_a_whole_scene(sim):
    walls = [Wall(points=((0, 0), (0, 0), (3, 0))), Wall(points=((1, 1), (1, 1)))]
    parts = {"walls": walls, "lights": [Light(at=(1, 1), radius=3)], "entrance": (2, 2)}

    scene = add_scene(act := sim.act(sim.gm), "Tomb", **parts)

    assert (scene.sight, scene.entrance) == (True, (2, 2))
    assert [wall.points for wall in act.find(WALLS_BY_SCENE, scene.id)] == [((0, 0), (3, 0))]
    with pytest.raises(Rejected, match="Only a GM"):
        add_scene(sim.act(sim.player), "Tomb", **parts)


def test_an_edit_is_taken_back_by_its_undo(sim):
    wall = sim.do(sim.gm, "wall.add", scene=sim.scene, points=[[0, 0], [3, 0]], kind="door")["wall"]
    light = sim.do(sim.gm, "light.add", scene=sim.scene, at=[1, 1], radius=4)["light"]
    before = sim.view(sim.gm), sim.state.get(LAYOUTS, sim.scene)
    walls = [{"id": wall, "points": [[5, 5], [6, 6]]}, {"points": [[1, 1], [2, 2]]}]

    undo = sim.do(sim.gm, "map.edit", scene=sim.scene, walls=walls, remove=[light])["undo"]
    assert (len(sim.view(sim.gm)["walls"]), sim.view(sim.gm)["lights"]) == (2, {})
    sim.do(sim.gm, "map.edit", **undo)

    assert (sim.view(sim.gm), sim.state.get(LAYOUTS, sim.scene)) == before
    assert not any(id in str(sim.frames(sim.player)) for id in (wall, light))


@pytest.mark.parametrize(
    ("points", "cause"),
    [
        ([[1, 1], [1, 1]], "two different points"),
        ([[x, 0] for x in range(7)], "wall pieces on a scene: the limit is 5"),
        ([[0, 0], [21, 0]], "at most 20 squares long"),
    ],
)
def test_a_bad_wall_is_refused(sim, points, cause):
    assert cause in sim.refused(sim.gm, "wall.add", scene=sim.scene, points=points).message


def test_a_deleted_scene_leaves_nothing(sim):
    sim.do(sim.gm, "wall.add", scene=sim.scene, points=[[0, 0], [3, 0]])
    sim.do(sim.gm, "light.add", scene=sim.scene, at=[1, 1], radius=4)
    sim.do(sim.gm, "scene.delete", scene=sim.scene)

    assert sim.scene not in str(sim.state.rows)

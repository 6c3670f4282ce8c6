"""Universal VTT and One Page Dungeon files."""

import json
from base64 import b64encode

import pytest

from tablehost.kit import Rejected
from tablehost.kit.engine.limits import Limits
from tests.sight.dungeon import Dungeon
from tests.support.pictures import opened, picture


def at(x, y):
    return {"x": x, "y": y}


UVTT = {
    "format": 0.3,
    "resolution": {"map_origin": at(10, 20), "map_size": at(8, 4), "pixels_per_grid": 999},
    "line_of_sight": [[at(14, 20), at(14, 21), at(14, 21)], [at(50, 50), at(60, 50)]],
    "objects_line_of_sight": [[at(14, 22), at(14, 90)]],
    "portals": [
        {"position": at(0, 0), "bounds": [at(14, 21), at(14, 22)], "closed": True},
        {"bounds": [at(16, 20), at(16, 21)], "closed": False},
    ],
    "lights": [{"position": at(11.5, 21.5), "range": 5}],
    "environment": {"ambient_light": "ff202020"},
    "image": b64encode(picture((404, 202))).decode(),
}
DUNGEON = {
    "title": "Crypt of Ash",
    "story": "It burned.",
    "rects": [
        at(-4, -1) | {"w": 3, "h": 3},
        at(0, -2) | {"w": 5, "h": 5, "rotunda": True},
        at(-4, 3) | {"w": 3, "h": 2},
    ],
    "doors": [
        at(-5, 0) | {"dir": at(1, 0), "type": 3},
        at(-1, 0) | {"dir": at(1, 0), "type": 1},
        at(-3, 2) | {"dir": at(0, 1), "type": 6},
    ],
    "notes": [{"text": "A false floor.", "ref": "7", "pos": at(2.5, 0.5)}],
    "columns": [at(2, 0)],
    "water": [at(-3, 4)],
}


def imported(data, name="map.json", **options):
    sim = Dungeon(**options)
    report = sim.import_file(sim.gm, name, data)
    (one,) = report["imported"]
    assert one["kind"] == "scene" and sim.view(sim.player)["scenes"] == {}
    sim.scene = one["id"]
    return sim, sim.view(sim.gm), report["warnings"]


def test_a_universal_vtt_file_is_ready_to_play():
    _, view, warnings = imported(UVTT, "old_mill.dd2vtt")

    (scene,) = (scene for scene in view["scenes"].values() if scene["name"] == "Old mill")
    assert [scene[key] for key in ("cols", "rows", "cell", "sight", "dark")] == [8, 4, 50.5, True, True]
    assert sorted((wall["points"], wall["kind"], wall.get("open")) for wall in view["walls"].values()) == [
        ([[4, 0], [4, 1]], "wall", None),
        ([[4, 1], [4, 2]], "door", False),
        ([[4, 2], [4, 5]], "wall", None),
        ([[6, 0], [6, 1]], "door", True),
    ]
    assert [(light["at"], light["radius"]) for light in view["lights"].values()] == [([1.5, 1.5], 5)]
    assert warnings == ["1 wall lay outside the picture."]


def test_without_lights_or_a_picture_it_is_a_lit_plain_grid():
    sim, view, warnings = imported(UVTT | {"lights": None, "image": "map.png"})

    assert not view["scenes"][sim.scene]["dark"] and "plain grid" in warnings[-1]


def test_twenty_thousand_pieces_are_taken():
    cave = [
        [at(10 + x / 50, 20 + y / 25), at(10 + (x + 1) / 50, 20 + y / 25)]
        for x in range(400)
        for y in range(50)
    ]
    _, view, _ = imported(UVTT | {"line_of_sight": cave, "objects_line_of_sight": [], "portals": []})

    assert sum(len(wall["points"]) - 1 for wall in view["walls"].values()) == 20_000


def test_a_one_page_dungeon_is_painted_walled_and_annotated():
    sim, view, _ = imported(DUNGEON)
    scene = view["scenes"][sim.scene]
    pip = sim.hero(None)
    sim.show()

    assert (scene["name"], scene["cols"], scene["rows"], sim.tokens()[pip]) == ("Crypt of Ash", 12, 9, (1, 3))
    assert sim.in_view() == {(1, 3), *((x, y) for x in (2, 3, 4) for y in (2, 3, 4))} - {(2, 2), (2, 4)}
    assert [(pin["at"], pin["number"]) for pin in view["pins"].values()] == [([8, 3], 7)]
    assert sorted(note["text"] for note in view["notes"].values()) == ["A false floor.", "It burned."]
    assert not any(secret in str(sim.frames(sim.player)) for secret in ("false floor", "burned"))
    assert len(sim.view(sim.player)["doors"]) == 1

    art = opened(sim.blobs[f"picture-{scene['picture']['url'][-32:]}"]).convert("L")
    floor, secret_door = (art.getpixel((3.5 * scene["cell"], y * scene["cell"])) for y in (3.5, 5.5))
    assert floor > 120 > 70 > secret_door

    (secret,) = (id for id, wall in view["walls"].items() if wall["kind"] == "secret")
    sim.move(pip, (3, 4))
    sim.as_gm("door.set", wall=secret, open=True)
    sim.move(pip, (3, 7))


def test_a_monster_without_a_place_is_not_put_into_solid_rock():
    rooms = [at(0, 0) | {"w": 3, "h": 3}, at(0, 4) | {"w": 3, "h": 9}, at(3, 11) | {"w": 14, "h": 2}]
    door = at(1, 3) | {"dir": at(0, 1), "type": 1}
    sim, _, _ = imported({"title": "Ell", "rects": rooms, "doors": [door]})
    floor = {
        (1 + x, 1 + y)
        for r in rooms
        for x in range(r["x"], r["x"] + r["w"])
        for y in range(r["y"], r["y"] + r["h"])
    }

    ghouls = [sim.monster(None) for _ in range(5)]

    assert len({sim.tokens(sim.gm)[ghoul] for ghoul in ghouls} & floor) == 5


@pytest.mark.parametrize(("data", "name"), [(DUNGEON, "Crypt of Ash"), (UVTT, "Map")])
def test_a_map_that_is_imported_again_gets_a_number(data, name):
    sim, _, _ = imported(data)

    (again,) = sim.import_file(sim.gm, "map.json", data)["imported"]

    assert again["name"] == f"{name} 2"
    folders = {note["folder"] for note in sim.view(sim.gm)["notes"].values()}
    assert folders == ({name, f"{name} 2"} if data is DUNGEON else set())


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.uvtt", json.dumps(UVTT)[:-50], "cut off"),
        ("a.uvtt", {}, "At resolution.map_size.x: expected a number"),
        ("a.uvtt", UVTT | {"resolution": {"map_size": at(201, 5)}}, "201 by 5 squares"),
        ("a.uvtt", UVTT | {"line_of_sight": [[at(1, "north"), at(2, 2)]]}, "At line_of_sight[0][0].y"),
        ("a.uvtt", UVTT | {"portals": [{"bounds": []}]}, "a door's two ends"),
        ("a.uvtt", UVTT | {"image": "A" * 400}, "not a whole"),
        ("a.uvtt", UVTT | {"line_of_sight": [[at(10 + x / 20, 21) for x in range(99)]]}, "the limit is 90"),
        ("a.json", DUNGEON | {"rects": []}, "no rooms"),
        ("a.json", DUNGEON | {"rects": [at(0, 0) | {"w": 10**9, "h": 1}]}, "from 1 to 200"),
        ("a.json", DUNGEON | {"doors": [at(0, 0) | {"dir": at(1, 1)}]}, "one of the four directions"),
    ],
    ids=range(10),
)
def test_a_bad_file_is_refused_with_its_cause_and_leaves_nothing(name, data, cause):
    sim = Dungeon(limits=Limits(max_wall_pieces=90))
    seq = sim.seq

    with pytest.raises(Rejected) as refused:
        sim.import_file(sim.gm, name, data)

    assert cause in refused.value.message and sim.seq == seq

"""Putting walls, lights and drawings on a scene: one by one, or a whole map at once."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from tablehost.kit.content.importing import name_apart
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.command import Command
from tablehost.kit.engine.module import Module
from tablehost.kit.engine.state import Collection, replace
from tablehost.kit.map import scenes
from tablehost.kit.map.drawings import DRAWINGS, DRAWINGS_BY_SCENE, Drawing, show_drawing
from tablehost.kit.map.geometry import MAX_CELLS, Point
from tablehost.kit.map.ground_views import show_layout
from tablehost.kit.map.lights import LIGHTS, LIGHTS_BY_SCENE, Light, Radius, show_light
from tablehost.kit.map.model import SCENES, Scene
from tablehost.kit.map.scenes import AboutScene, save_scene
from tablehost.kit.map.walls import LAYOUTS, WALLS, WALLS_BY_SCENE, Wall, WallKind, change_walls, show_wall
from tablehost_protocol import Json, Rejected, msg

Ids = Annotated[tuple[str, ...], Meta(max_length=20_000)]
_PARTS: tuple[Collection[Any], ...] = (WALLS, LIGHTS, DRAWINGS)


def add_scene(
    act: Act,
    name: str,
    *,
    picture: str | None = None,
    cell: float = 70,
    offset: tuple[float, float] = (0, 0),
    cols: int = 24,
    rows: int = 16,
    grid: bool = True,
    sight: bool = True,
    dark: bool = False,
    entrance: Point | None = None,
    walls: Iterable[Wall] = (),
    lights: Iterable[Light] = (),
    drawings: Iterable[Drawing] = (),
) -> Scene:
    """For importers: a new scene, not shown yet, with all that is on it. Only a GM may add one.

    `picture` is at the table already, and then decides `cols` and `rows`. Places are in squares from the
    grid's corner. The parts get their `id` and `scene` here, and walls without a length are left out.
    """
    act.who.require_gm()
    scene = Scene(act.new_id("s"), act.name(name), cols, rows, act.seq, picture, cell, offset, grid)
    scene = save_scene(act, replace(scene, sight=sight, dark=dark, entrance=entrance and _placed(entrance)))
    short = (part for wall in walls for part in _cut_up(wall, act.limits.max_pieces_a_wall))
    _put(
        act,
        scene.id,
        [replace(wall, id="") for wall in short if len(set(map(_placed, wall.points))) > 1],
        [replace(light, id="") for light in lights],
        [replace(drawing, id="") for drawing in drawings],
    )
    return scene


def own_name(act: Act, name: str) -> str:
    """For an imported scene: with a number, if another has that name."""
    return name_apart(act, act.name(name), (scene.name for scene in act.all(SCENES)))


def _cut_up(wall: Wall, pieces: int) -> Iterable[Wall]:
    """A door or a room's outline must stay whole."""
    if wall.is_door or wall.floor:
        return [wall]
    starts = range(0, len(wall.points) - 1, pieces)
    return (replace(wall, points=wall.points[start : start + pieces + 1]) for start in starts)


def _placed(point: Point) -> Point:
    """Rounded, so that two walls which nearly meet do."""
    if not all(-MAX_CELLS <= along <= 2 * MAX_CELLS for along in point):
        raise Rejected(
            "bad_request", msg("The place {x:g}, {y:g} is far off the map.", x=point[0], y=point[1])
        )
    return round(float(point[0]), 3), round(float(point[1]), 3)


def _put(
    act: Act,
    scene: str,
    walls: Sequence[Wall] = (),
    lights: Sequence[Light] = (),
    drawn: Sequence[Drawing] = (),
) -> list[str]:
    """Adds the parts, or replaces those whose id is given. Returns their ids."""
    walls = [_tidied(replace(wall, id=wall.id or act.new_id("w"), scene=scene)) for wall in walls]
    # One call encodes a whole wall, and meanwhile no other table gets on.
    longest = max((len(wall.points) - 1 for wall in walls), default=0)
    act.limits.enforce("max_pieces_a_wall", longest, "pieces in one wall")
    change_walls(act, scene, walls)
    ids = [wall.id for wall in walls]
    for light in lights:
        light = replace(light, id=light.id or act.new_id("l"), scene=scene, at=_placed(light.at))
        ids.append(act.put(LIGHTS, light).id)
    for one in drawn:
        if one.shape == "label" and not one.text.strip():
            raise Rejected("bad_request", "A label needs a text.")
        if one.shape in ("box", "circle") and len(one.points) != 2:
            raise Rejected("bad_request", "A box or a circle takes two points.")
        one = replace(one, id=one.id or act.new_id("d"), scene=scene, points=tuple(map(_placed, one.points)))
        ids.append(act.put(DRAWINGS, one).id)
    if lights:
        act.limits.enforce("max_lights", len(act.find(LIGHTS_BY_SCENE, scene)), "lights on a scene")
    if drawn:
        act.limits.enforce("max_drawings", len(act.find(DRAWINGS_BY_SCENE, scene)), "drawings on a scene")
    return ids


def _tidied(wall: Wall) -> Wall:
    points = tuple(point for point, _ in groupby(map(_placed, wall.points)))
    if len(points) < 2:
        raise Rejected("bad_request", "A wall needs at least two different points.")
    is_open = wall.open and wall.is_door
    return replace(
        wall,
        points=points,
        open=is_open,
        revealed=wall.kind == "secret" and (wall.revealed or is_open),
        floor=wall.floor and len(points) > 3 and points[0] == points[-1],
    )


class AddWall(AboutScene, frozen=True):
    command = "wall.add"
    points: tuple[Point, ...]
    kind: WallKind = "wall"

    def run(self, act: Act) -> Json:
        _log(act, self.scene)
        return {"wall": _put(act, self.scene, [Wall(points=self.points, kind=self.kind)])[0]}


class RemoveWalls(Command, frozen=True):
    command = "wall.remove"
    gm_only = True
    repairs = True
    walls: Ids

    def run(self, act: Act) -> None:
        walls = [act.need(WALLS, id, "wall") for id in self.walls]
        for scene in dict.fromkeys(wall.scene for wall in walls):
            change_walls(act, scene, drop=[wall.id for wall in walls if wall.scene == scene])
            _log(act, scene)


class AddLight(AboutScene, frozen=True):
    command = "light.add"
    at: Point
    radius: Radius

    def run(self, act: Act) -> Json:
        _log(act, self.scene)
        return {"light": _put(act, self.scene, lights=[Light(at=self.at, radius=self.radius)])[0]}


class EditMap(AboutScene, frozen=True):
    """Adds, replaces and removes any parts in one step. The result's `undo` takes it back."""

    command = "map.edit"
    walls: tuple[Wall, ...] = ()
    lights: tuple[Light, ...] = ()
    drawings: tuple[Drawing, ...] = ()
    remove: Ids = ()

    def run(self, act: Act) -> Json:
        old: Json = {}
        for collection, parts in zip(_PARTS, (self.walls, self.lights, self.drawings), strict=True):
            if any(len(part.id) > 40 for part in parts):
                raise Rejected("bad_request", "An id has at most 40 characters.")
            ids = dict.fromkeys((*self.remove, *(part.id for part in parts)))
            old[collection.name] = [found for id in ids if (found := act.get(collection, id))]
            if any(part.scene != self.scene for part in old[collection.name]):
                raise Rejected("bad_request", "That belongs to another scene.")
        _remove(act, self.scene, self.remove)
        put = _put(act, self.scene, self.walls, self.lights, self.drawings)
        _log(act, self.scene)
        return {"ids": put, "undo": {"scene": self.scene, "remove": put, **msgspec.to_builtins(old)}}


def _remove(act: Act, scene: str, ids: Sequence[str]) -> None:
    change_walls(act, scene, drop=[id for id in ids if act.get(WALLS, id)])
    for collection in _PARTS[1:]:
        for id in ids:
            if act.get(collection, id):
                act.drop(collection, id)


def _log(act: Act, scene: str) -> None:
    act.log(msg("Drew on {scene}", scene=act.need(SCENES, scene, "scene").name))


def _clear(act: Act, scene: Scene) -> None:
    indexes: tuple[Any, ...] = (WALLS_BY_SCENE, LIGHTS_BY_SCENE, DRAWINGS_BY_SCENE)
    _remove(act, scene.id, [part.id for index in indexes for part in act.find(index, scene.id)])


MODULE = Module(
    "building",
    needs=(scenes.MODULE,),
    collections=(
        WALLS.shown_by(show_wall),
        LAYOUTS.shown_by(show_layout),
        LIGHTS.shown_by(show_light),
        DRAWINGS.shown_by(show_drawing),
    ),
    commands=(AddWall, RemoveWalls, AddLight, EditMap),
    listeners=(scenes.SCENE_DELETED.calls(_clear),),
)

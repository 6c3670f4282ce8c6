"""The doors that the party has seen, and opening, closing and locking any."""

import math
from collections.abc import Iterable
from itertools import pairwise
from typing import TypedDict

from tablehost.kit.creatures.model import CREATURES_BY_PARTY, TOKENS, token_id
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.command import Command
from tablehost.kit.engine.state import Collection, Entity, Index, State, not_found, replace
from tablehost.kit.engine.viewer import Viewer
from tablehost.kit.map.geometry import Point
from tablehost.kit.map.model import SCENES, STAGE, Scene
from tablehost.kit.map.walls import WALLS, Wall, change_walls
from tablehost_protocol import Rejected


class Door(Entity, frozen=True):
    """A door as the party last saw it. Its id is the wall's."""

    scene: str
    points: tuple[Point, ...]
    open: bool


DOORS = Collection("doors", Door)
DOORS_BY_SCENE = Index(DOORS, "scene")


def remember_doors(act: Act, ids: Iterable[str]) -> None:
    for id in sorted(ids):
        wall = act.need(WALLS, id, "door")
        if (door := Door(id, wall.scene, wall.points, wall.open)) != act.get(DOORS, id):
            act.put(DOORS, door)


def forget_altered_doors(act: Act) -> None:
    """A door that the GM has moved, removed or made secret again leaves the players' map."""
    for id, _, wall in act.changed(WALLS):
        door = act.get(DOORS, id)
        if door and not (wall and wall.looks_like_a_door and wall.points == door.points):
            act.drop(DOORS, id)


def middle(points: tuple[Point, ...]) -> Point:
    (ax, ay), (bx, by) = points[(len(points) - 1) // 2 :][:2] if len(points) > 2 else points
    return (ax + bx) / 2, (ay + by) / 2


class DoorView(TypedDict):
    id: str
    scene: str
    points: tuple[Point, ...]
    open: bool


def show_door(state: State, viewer: Viewer, door: Door) -> DoorView | None:
    """A GM has the walls themselves."""
    scene = state.get(SCENES, door.scene)
    if viewer.is_gm or scene is None or not scene.sight or state.one(STAGE).scene != scene.id:
        return None
    x, y = middle(door.points)
    beside = [(math.floor(x + dx), math.floor(y + dy)) for dx in (-0.1, 0.1) for dy in (-0.1, 0.1)]
    if scene.fog and all(square in scene.fogged or square not in scene.cells for square in beside):
        return None
    return DoorView(id=door.id, scene=door.scene, points=door.points, open=door.open)


class SetDoor(Command, frozen=True):
    """A player opens or closes a door beside their token. Opening a secret door reveals it."""

    command = "door.set"
    wall: str
    open: bool | None = None
    locked: bool | None = None
    revealed: bool | None = None

    def check(self, state: State, who: Viewer) -> None:
        if who.is_gm:
            if not state.need(WALLS, self.wall, "door").is_door:
                raise Rejected("bad_request", "That is not a door.")
            return
        seen = state.get(DOORS, self.wall)
        if seen is None or show_door(state, who, seen) is None:
            raise not_found("door")
        if self.locked is not None or self.revealed is not None:
            who.require_gm()
        door = state.need(WALLS, self.wall, "door")
        if not _within_reach(state, who, state.need(SCENES, door.scene, "scene"), door):
            raise Rejected("too_far", "That door is out of reach. Walk up to it first.")
        if door.locked and self.open not in (None, door.open):
            raise Rejected("locked", "The door is locked.")

    def run(self, act: Act) -> None:
        before = act.need(WALLS, self.wall, "door")
        given = {"open": self.open, "locked": self.locked, "revealed": self.revealed}
        door = replace(before, **{name: value for name, value in given.items() if value is not None})
        door = replace(door, revealed=door.kind == "secret" and (door.revealed or door.open))
        change_walls(act, door.scene, [door])
        if not act.who.is_gm:  # They feel it, even in the dark.
            remember_doors(act, [door.id])
        if door.open != before.open:
            act.log("A door was opened" if door.open else "A door was closed")
        if door.locked != before.locked:
            act.log("A door was locked" if door.locked else "A door was unlocked")
        if door.revealed != before.revealed:
            act.log("A secret door was revealed" if door.revealed else "A secret door was hidden again")


def _within_reach(state: State, who: Viewer, scene: Scene, door: Wall) -> bool:
    """No more than a square lies between one of their tokens and the door, and no wall."""
    import shapely

    from tablehost.kit.map.survey import site_of
    from tablehost.kit.sight.vision import centre, eye_square

    line, site = shapely.LineString(door.points), site_of(state, scene)
    handles = [
        (a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share)
        for a, b in pairwise(door.points)
        for share in (0.15, 0.5, 0.85)
    ]
    for creature in state.find(CREATURES_BY_PARTY, True):
        token = state.get(TOKENS, token_id(scene.id, creature.id))
        if token is None or not who.is_(creature.owner):
            continue
        (left, top), size = token.at, creature.size
        if line.distance(shapely.box(left, top, left + size, top + size)) <= 1:
            x, y = centre(eye_square(scene, token.at, size))
            short_of = ((x + (hx - x) * 0.99, y + (hy - y) * 0.99) for hx, hy in handles)
            if line.distance(shapely.Point(x, y)) < 0.01 or any(site.is_clear((x, y), at) for at in short_of):
                return True
    return False

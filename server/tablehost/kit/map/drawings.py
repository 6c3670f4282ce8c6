"""What a GM draws and writes on a scene. It stops nothing."""

import math
from typing import Annotated, Literal, TypedDict

from msgspec import Meta

from tablehost.kit.engine.state import Collection, Entity, Index, State, derived
from tablehost.kit.engine.viewer import Viewer
from tablehost.kit.map.cells import Cells
from tablehost.kit.map.geometry import Point
from tablehost.kit.map.ground import on_their_map
from tablehost.kit.map.model import SCENES, STAGE

Figure = Literal["pen", "box", "circle", "label"]


class Drawing(Entity, frozen=True, kw_only=True):
    id: str = ""
    scene: str = ""
    shape: Figure
    points: Annotated[tuple[Point, ...], Meta(min_length=1, max_length=2000)]
    """A pen's line, a box's opposite corners, a circle's centre and a point on it, or a label's place."""
    text: Annotated[str, Meta(max_length=200)] = ""
    colour: Annotated[str, Meta(pattern="^#[0-9a-fA-F]{6}$")] = "#ffd166"
    shared: bool = False
    """The players get it too, once some of the ground under it is on their map."""


DRAWINGS = Collection("drawings", Drawing)
DRAWINGS_BY_SCENE = Index(DRAWINGS, "scene")


class DrawingView(TypedDict):
    id: str
    scene: str
    shape: Figure
    points: tuple[Point, ...]
    text: str
    colour: str
    shared: bool


@derived
def _is_uncovered(state: State, id: str) -> bool:
    drawing = state.need(DRAWINGS, id, "drawing")
    scene = state.get(SCENES, drawing.scene)
    if scene is None or state.one(STAGE).scene != scene.id:
        return False
    if not (scene.sight or scene.fog):
        return True
    xs, ys = ([math.floor(point[axis]) for point in drawing.points] for axis in (0, 1))
    under = Cells.box(min(xs), min(ys), max(xs) + 1, max(ys) + 1)
    return bool(under & on_their_map(state, scene))


def show_drawing(state: State, viewer: Viewer, drawing: Drawing) -> DrawingView | None:
    if not viewer.is_gm and not (drawing.shared and _is_uncovered(state, drawing.id)):
        return None
    return DrawingView(
        id=drawing.id,
        scene=drawing.scene,
        shape=drawing.shape,
        points=drawing.points,
        text=drawing.text,
        colour=drawing.colour,
        shared=drawing.shared,
    )

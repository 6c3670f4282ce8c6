"""Lights that stay in their place."""

from typing import Annotated, TypedDict

from msgspec import Meta

from tablehost.kit.engine.state import Collection, Entity, Index, State
from tablehost.kit.engine.viewer import Viewer
from tablehost.kit.map.geometry import MAX_CELLS, Point

Radius = Annotated[float, Meta(gt=0, le=2 * MAX_CELLS)]


class Light(Entity, frozen=True, kw_only=True):
    id: str = ""
    scene: str = ""
    at: Point
    radius: Radius


LIGHTS = Collection("lights", Light)
LIGHTS_BY_SCENE = Index(LIGHTS, "scene")


class LightView(TypedDict):
    id: str
    scene: str
    at: Point
    radius: float


def show_light(state: State, viewer: Viewer, light: Light) -> LightView | None:
    if not viewer.is_gm:
        return None
    return LightView(id=light.id, scene=light.scene, at=light.at, radius=light.radius)

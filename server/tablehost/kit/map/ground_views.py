"""What each viewer gets of the ground: tickets for a picture's tiles, or the rooms of a plain grid."""

from typing import NotRequired, TypedDict

from tablehost.kit.engine.state import State
from tablehost.kit.engine.viewer import Viewer
from tablehost.kit.map.geometry import Artwork, Outline, Rings, rings_of
from tablehost.kit.map.ground import Patch
from tablehost.kit.map.model import SCENES, STAGE, Scene
from tablehost.kit.map.tiles import ticket
from tablehost.kit.map.walls import Layout


class PatchView(TypedDict):
    id: str
    scene: str
    x: int
    y: int
    outline: NotRequired[Rings]
    ticket: NotRequired[str]
    art: NotRequired[Artwork]


def _shown(state: State) -> Scene | None:
    return state.get(SCENES, state.one(STAGE).scene or "")


def shown_outline(scene: Scene, patch: Patch) -> Outline:
    if not scene.fog:
        return patch.outline
    from tablehost.kit.map.exploring import outside_the_fog

    return outside_the_fog(patch.outline, scene.fogged)


def show_patch(state: State, viewer: Viewer, patch: Patch) -> PatchView | None:
    scene = state.get(SCENES, patch.scene) if viewer.is_gm else _shown(state)
    if scene is None or scene.id != patch.scene or not scene.sight:
        return None
    shown = PatchView(id=patch.id, scene=patch.scene, x=patch.x, y=patch.y)
    if viewer.is_gm:
        return shown | {"outline": rings_of(patch.outline)}
    if not (outline := shown_outline(scene, patch)):
        return None
    if scene.picture:
        return shown | {"ticket": ticket(scene, patch.x, patch.y, outline)}
    from tablehost.kit.map.artwork import artwork_within

    return shown | {"outline": rings_of(outline), "art": artwork_within(state, scene, outline)}


class LayoutView(TypedDict):
    id: str
    art: Artwork


def show_layout(state: State, viewer: Viewer, layout: Layout) -> LayoutView | None:
    """The rooms of a plain grid without sight, as far as the fog is lifted."""
    scene = None if viewer.is_gm or not layout.rooms else _shown(state)
    if scene is None or scene.id != layout.id or scene.sight or scene.picture:
        return None
    from tablehost.kit.map.artwork import artwork_outside_the_fog

    return LayoutView(id=layout.id, art=artwork_outside_the_fog(state, scene))

"""The ground that the party has explored."""

from tablehost.kit.engine.state import Collection, Entity, Index, State
from tablehost.kit.map.cells import Cells
from tablehost.kit.map.geometry import Outline
from tablehost.kit.map.model import Scene
from tablehost.kit.map.tiles import Tiling, signature


class Explored(Entity, frozen=True):
    """Its id is the scene's."""

    cells: bytes
    """What the rules go by."""
    tiling: Tiling
    """How the patches are cut."""
    stamp: str = ""
    """Names the patches as they are: the `seq` of their last change, then a digest."""


class Patch(Entity, frozen=True):
    """What shows of one tile. It follows the walls, and reaches a little past them."""

    scene: str
    x: int
    y: int
    outline: Outline


EXPLORED = Collection("explored", Explored)
PATCHES = Collection("ground", Patch)
PATCHES_BY_SCENE = Index(PATCHES, "scene")
NO_STAMP = "0" * 32


def explored_cells(state: State, scene: Scene) -> Cells:
    explored = state.get(EXPLORED, scene.id)
    return Cells.unpacked(explored.cells if explored else b"")


def on_their_map(state: State, scene: Scene) -> Cells:
    """The squares that the players' map shows."""
    return (explored_cells(state, scene) if scene.sight else scene.cells) - scene.fogged


def picture_as_explored(state: State, scene: Scene) -> str:
    """The name of the whole picture as players get it on a scene with sight."""
    explored = state.get(EXPLORED, scene.id)
    stamp = (explored and explored.stamp) or NO_STAMP
    return f"{scene.veil}{stamp}{signature(scene, scene.veil, stamp)}"

"""Scenes, measured in grid cells."""

from tablehost.kit.engine.state import Collection, Entity, Single, State, Value, not_found
from tablehost.kit.engine.viewer import Viewer
from tablehost.kit.map.cells import Cells
from tablehost.kit.map.geometry import Point, footprint


class Scene(Entity, frozen=True):
    name: str
    cols: int
    rows: int
    seq: int
    picture: str | None = None
    cell: float = 70
    """The side of a cell, in the picture's pixels."""
    offset: tuple[float, float] = (0, 0)
    """Where the grid begins, in the picture's pixels."""
    grid: bool = True
    fog: tuple[str, ...] = ()
    """A hexadecimal number for each row, whose bit x covers cell x. Empty without any fog."""
    veil: str | None = None
    """The picture as players get it: with the covered parts blanked."""
    sight: bool = False
    """Players get only what the party sees, or has seen."""
    dark: bool = False
    entrance: Point | None = None
    """Where the party arrives."""

    @property
    def cells(self) -> Cells:
        return Cells.box(0, 0, self.cols, self.rows)

    @property
    def fogged(self) -> Cells:
        return Cells.from_rows(self.fog)

    def covered(self, x: int, y: int) -> bool:
        return (x, y) in self.fogged

    def covers(self, at: tuple[int, int], size: int) -> bool:
        """Whether fog hides all of a token."""
        if not self.fog:
            return False
        fog = self.fogged
        return all((x, y) in fog for x, y in footprint(at, size) if x < self.cols and y < self.rows)


class Veil(Value, frozen=True, tag="veil"):
    """Stored in place of a picture's bytes: how to draw it from the original."""

    scene: Scene


class Stage(Value, frozen=True):
    scene: str | None = None
    """The scene that the players are shown."""


SCENES = Collection("scenes", Scene)
STAGE = Single("stage", Stage)


def clamp(scene: Scene, at: tuple[int, int], size: int) -> tuple[int, int]:
    return max(0, min(at[0], scene.cols - size)), max(0, min(at[1], scene.rows - size))


def find_scene(state: State, who: Viewer, id: str) -> Scene:
    if not who.is_gm and state.one(STAGE).scene != id:
        raise not_found("scene")
    return state.need(SCENES, id, "scene")

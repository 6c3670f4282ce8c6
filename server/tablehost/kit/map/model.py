"""Scenes and tokens, measured in grid cells."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from tablehost.kit.state import Collection, Entity, Single, Value

MAX_CELLS = 200
Coordinate = Annotated[int, Meta(ge=0, lt=MAX_CELLS)]
Cell = tuple[Coordinate, Coordinate]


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

    def covered(self, x: int, y: int) -> bool:
        return 0 <= y < len(self.fog) and bool(int(self.fog[y], 16) >> x & 1)

    def covers(self, at: tuple[int, int], size: int) -> bool:
        """Whether fog hides all of a token."""
        inside = [(x, y) for x, y in footprint(at, size) if x < self.cols and y < self.rows]
        return bool(self.fog) and all(self.covered(x, y) for x, y in inside)


class Veil(Value, frozen=True, tag="veil"):
    """Stored in place of a picture's bytes: how to draw it from the original."""

    scene: Scene


class Stage(Value, frozen=True):
    scene: str | None = None
    """The scene that the players are shown."""


class Token(Entity, frozen=True):
    scene: str
    creature: str
    at: tuple[int, int]
    seq: int
    """When it was last put down. Later tokens lie on top."""


SCENES = Collection("scenes", Scene)
STAGE = Single("stage", Stage)
TOKENS = Collection("tokens", Token)


def token_id(scene: str, creature: str) -> str:
    return f"{scene}.{creature}"


def footprint(at: tuple[int, int], size: int) -> Iterator[tuple[int, int]]:
    return ((at[0] + dx, at[1] + dy) for dy in range(size) for dx in range(size))

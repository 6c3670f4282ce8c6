"""What the party sees of the shown scene. `kit.sight` keeps all of it true, on scenes with `sight` only."""

from tablehost.kit.common.settings import SETTINGS
from tablehost.kit.creatures.model import Vitals
from tablehost.kit.engine.state import Collection, Entity, Index, State
from tablehost.kit.engine.viewer import Viewer
from tablehost.kit.map.cells import Cells, Square
from tablehost.kit.map.geometry import Outline


class Eye(Entity, frozen=True):
    """What one of the party's tokens sees. Its id is the token's."""

    scene: str
    creature: str
    owner: str | None
    cells: bytes
    outline: Outline


class Glimpse(Entity, frozen=True):
    """A token outside the party is in view. Its id is the token's.

    It is stored so that a step shows again only the tokens that came into view or left it.
    """

    by: tuple[str | None, ...]
    """The owners of the eyes that see it."""


class LastSeen(Entity, frozen=True):
    """A known creature is out of view, and players go on seeing it as it was. Its id is the creature's."""

    vitals: Vitals


EYES = Collection("eyes", Eye)
GLIMPSES = Collection("glimpses", Glimpse)
LAST_SEEN = Collection("last_seen", LastSeen)
EYES_BY_SCENE = Index(EYES, "scene")


def last_seen(state: State, creature: str) -> LastSeen | None:
    return state.get(LAST_SEEN, creature) if LAST_SEEN.name in state.rows else None


def shares_sight(state: State) -> bool:
    return getattr(state.one(SETTINGS), "shared_sight", True)


def looks_through(state: State, viewer: Viewer, owner: str | None) -> bool:
    """Whether the viewer gets what the eyes of that owner see."""
    return shares_sight(state) or not viewer.plays or viewer.controls(owner)


def in_view(state: State, scene: str, at: Square, size: int = 1, viewer: Viewer | None = None) -> bool:
    """Whether the party sees one of these squares, or with `viewer`, whether they do."""
    return any(
        Cells.unpacked(eye.cells).touches(at, size)
        for eye in state.find(EYES_BY_SCENE, scene)
        if viewer is None or looks_through(state, viewer, eye.owner)
    )

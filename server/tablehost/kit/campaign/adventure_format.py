"""What an adventure file holds. docs/developers/adventure-format.md describes it."""

from typing import Annotated, Any

from msgspec import Meta

from tablehost.kit.campaign.notes import Text
from tablehost.kit.engine.command import Name
from tablehost.kit.engine.state import Value
from tablehost.kit.map.drawings import Drawing
from tablehost.kit.map.geometry import MAX_CELLS, Cell, Point
from tablehost.kit.map.lights import Light
from tablehost.kit.map.walls import Wall

FORMAT = "tablehost-adventure"
VERSION = 1

Index = Annotated[int, Meta(ge=0, le=1_000_000)]
Side = Annotated[int, Meta(ge=1, le=MAX_CELLS)]


class Page(Value, frozen=True):
    title: Name
    text: Text = ""
    folder: str = ""
    picture: str | None = None


class PagePin(Value, frozen=True):
    page: Index
    at: Cell
    number: Annotated[int, Meta(ge=0, le=9999)] | None = None


class Monster(Value, frozen=True):
    name: Name
    at: Cell
    block: Index | None = None
    """Which of `blocks` it is. Without one, the library's monster of that name."""
    hidden: bool = False
    portrait: str | None = None
    token: str | None = None


class Place(Value, frozen=True):
    name: Name
    cols: Side = 24
    rows: Side = 16
    picture: str | None = None
    cell: Annotated[float, Meta(ge=1, le=10_000)] = 70
    offset: Point = (0, 0)
    grid: bool = True
    sight: bool = False
    dark: bool = False
    fogged: bool = False
    entrance: Point | None = None
    walls: tuple[Wall, ...] = ()
    lights: tuple[Light, ...] = ()
    drawings: tuple[Drawing, ...] = ()
    pins: tuple[PagePin, ...] = ()
    monsters: tuple[Monster, ...] = ()


class Needed(Value, frozen=True):
    """A library entry that a page or a table names."""

    kind: Name
    name: Name
    content: dict[str, Any]


class Likeness(Value, frozen=True):
    """The picture of the library's monster of this name."""

    name: Name
    picture: str


class Adventure(Value, frozen=True):
    format: str
    version: int
    game: str
    name: Name
    pages: tuple[Page, ...] = ()
    scenes: tuple[Place, ...] = ()
    entries: tuple[Needed, ...] = ()
    blocks: tuple[dict[str, Any], ...] = ()
    """The placed monsters' statistics, each as the game stores a library monster."""
    monster_pictures: tuple[Likeness, ...] = ()

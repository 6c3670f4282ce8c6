"""What a GM has put on the room's TV. The TV itself is a spectator."""

from typing import Annotated, Any, NotRequired, TypedDict

from msgspec import Meta

from tablehost.kit.content.pictures import picture_url
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.command import Command
from tablehost.kit.engine.module import Module
from tablehost.kit.engine.state import Single, State, Value, replace
from tablehost.kit.engine.viewer import Viewer

Squares = Annotated[float, Meta(ge=-1000, le=10_000)]


class Handout(Value, frozen=True):
    title: str
    body: list[Any]
    """A tree, as `note.read` gives one."""
    picture: str | None = None


class Camera(Value, frozen=True):
    at: tuple[Squares, Squares]
    span: Annotated[float, Meta(gt=0, le=10_000)]
    """How many squares fit from top to bottom."""


class Playing(Value, frozen=True):
    """The story of a stretch of the log."""

    first: int
    last: int
    since: float


class Screen(Value, frozen=True):
    handout: Handout | None = None
    camera: Camera | None = None
    """Without one, it follows the action."""
    story: Playing | None = None


SCREEN = Single("screen", Screen, rewinds=False)


class Look(Command, frozen=True):
    command = "screen.look"
    gm_only = True
    camera: Camera | None = None

    def run(self, act: Act) -> None:
        act.set(SCREEN, replace(act.one(SCREEN), camera=self.camera))


class Clear(Command, frozen=True):
    command = "screen.clear"
    gm_only = True

    def run(self, act: Act) -> None:
        act.set(SCREEN, replace(act.one(SCREEN), handout=None, story=None))


class HandoutView(TypedDict):
    title: str
    body: list[Any]
    picture: str | None


class ScreenView(TypedDict):
    handout: HandoutView | None
    camera: Camera | None
    story: NotRequired[Playing]


def show_screen(state: State, viewer: Viewer, screen: Screen) -> ScreenView:
    shown = None
    if handout := screen.handout:
        shown = HandoutView(title=handout.title, body=handout.body, picture=picture_url(handout.picture))
    view = ScreenView(handout=shown, camera=screen.camera)
    return view | {"story": screen.story} if screen.story else view


MODULE = Module("screen", collections=(SCREEN.shown_by(show_screen),), commands=(Look, Clear))

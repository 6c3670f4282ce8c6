"""Uploaded pictures. Each has a random URL, which only a `show` gives out."""

from tablehost.kit.engine.act import Act
from tablehost.kit.engine.command import Command
from tablehost.kit.engine.module import Module
from tablehost.kit.engine.state import Collection, Entity, State
from tablehost_protocol import Json


class Picture(Entity, frozen=True):
    width: int
    height: int


PICTURES = Collection("pictures", Picture, rewinds=False)


def picture_blob(picture: str) -> str:
    return f"picture-{picture}"


def picture_url(picture: str | None) -> str | None:
    return f"/pictures/{picture}" if picture else None


def require_picture(state: State, picture: str | None) -> None:
    """Knowing a picture's id is what entitles a member to use it."""
    if picture is not None:
        state.need(PICTURES, picture, "picture")


class AddPicture(Command, frozen=True):
    """Sent by the server once an upload is re-encoded."""

    command = "picture.add"
    picture: Picture
    data: bytes

    def run(self, act: Act) -> Json:
        picture = act.put(PICTURES, self.picture)
        act.new_blobs[picture_blob(picture.id)] = self.data
        return {
            "picture": picture.id,
            "url": picture_url(picture.id),
            "width": picture.width,
            "height": picture.height,
        }


MODULE = Module("pictures", collections=(PICTURES.unshown(),))

"""Uploaded pictures. Each has a random URL, which only a `show` gives out."""

from hashlib import sha256

from tablehost.kit.content import images
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.command import Command
from tablehost.kit.engine.limits import Limits
from tablehost.kit.engine.module import Module, capped
from tablehost.kit.engine.state import Collection, Entity, State
from tablehost_protocol import Json, msg


class Picture(Entity, frozen=True):
    width: int
    height: int
    scale: float = 1
    """Its size, as a share of the size that it was uploaded in."""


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
        } | ({} if picture.scale == 1 else {"scale": picture.scale})


def picture_from(data: bytes, limits: Limits) -> AddPicture:
    """For a picture inside an import. It takes a while, so call it off the event loop."""
    limits.enforce("max_image_bytes", len(data), "bytes in a picture")
    data, width, height = images.reencoding(data, limits).result()
    # The id comes from the content: a second import adds nothing, and a file cannot claim another's id.
    return AddPicture(Picture(sha256(data).hexdigest()[:32], width, height), data)


MODULE = Module(
    "pictures",
    collections=(PICTURES.unshown(),),
    after=(capped(PICTURES, "max_pictures", msg("pictures at this table")),),
)

"""Drawing a scene's picture as players get it, with the fogged parts gone."""

import asyncio
import io
import math

import msgspec
from PIL import Image, ImageDraw

from tablehost.kit.content.images import WORKER, as_webp
from tablehost.kit.content.pictures import picture_blob
from tablehost.kit.map.model import Scene, Veil
from tablehost.store.contract import Store

FOG_COLOUR = "#12141a"
KEPT = 16


class Pictures:
    """Serves pictures. The latest veils are kept, because every player asks for the same one at once."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._drawn: dict[str, asyncio.Future[bytes]] = {}

    async def get(self, picture: str) -> bytes | None:
        data = await self._stored(picture)
        if data is None or not await self._in_use(picture):
            return None
        if not data.startswith(b"{"):
            return data
        if picture not in self._drawn:
            scene = msgspec.json.decode(data, type=Veil).scene
            original = await self._stored(scene.picture or "")
            if original is None:
                return None
            if picture not in self._drawn:
                self._drawn[picture] = asyncio.wrap_future(WORKER.submit(_draw, original, scene))
        drawing = self._drawn[picture]
        if len(self._drawn) > KEPT:
            del self._drawn[next(iter(self._drawn))]
        return await asyncio.shield(drawing)

    async def _in_use(self, picture: str) -> bool:
        """A deleted table keeps its pictures until it is purged, and serves none."""
        for table in await self._store.blob_users(picture_blob(picture)):
            if (record := await self._store.table(table)) and not record.deleted:
                return True
        return False

    async def _stored(self, picture: str) -> bytes | None:
        key = picture_blob(picture)
        return (await self._store.blobs([key])).get(key)


def _draw(original: bytes, scene: Scene) -> bytes:
    image = Image.open(io.BytesIO(original), formats=("WEBP",)).convert("RGB")
    draw = ImageDraw.Draw(image)

    def edge(index: int, axis: int, cells: int) -> float:
        """The outermost cells reach to the picture's border, so no strip outside the grid stays visible."""
        return (
            0
            if index == 0
            else image.size[axis]
            if index == cells
            else scene.offset[axis] + index * scene.cell
        )

    for y in range(scene.rows):
        top, bottom = math.floor(edge(y, 1, scene.rows)), math.ceil(edge(y + 1, 1, scene.rows))
        for x in range(scene.cols):
            if scene.covered(x, y):
                left, right = math.floor(edge(x, 0, scene.cols)), math.ceil(edge(x + 1, 0, scene.cols))
                draw.rectangle((left, top, max(left, right - 1), max(top, bottom - 1)), FOG_COLOUR)
    return as_webp(image)

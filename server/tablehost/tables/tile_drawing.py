"""Cutting a picture into tiles, and blanking what players may not see of each."""

import io
import math
import weakref
from collections.abc import Mapping
from tempfile import TemporaryFile
from threading import Lock

from PIL import Image, ImageDraw, ImageFilter
from PIL.WebPImagePlugin import WebPImageFile

from tablehost.kit.map.geometry import FINE, Outline
from tablehost.kit.map.model import Scene
from tablehost.kit.map.tiles import TILE, Mask, Tiling

FOG_COLOUR = "#12141a"
_SOFT_EDGE = 0.05
"""In squares. It fades inwards, so it shows nothing more."""


class _Still(WebPImageFile):
    def load_prepare(self) -> None:
        # Pillow keeps the decoder for further frames, and with it two more copies of the picture.
        vars(self).pop("_decoder", None)
        super().load_prepare()


class Cut:
    """A decoded picture. It lies in a temporary file, since a large one would take 200 MB of memory."""

    def __init__(self, data: bytes) -> None:
        self._file, self._reading = TemporaryFile(), Lock()  # noqa: SIM115 - it lives as long as this does
        weakref.finalize(self, self._file.close)
        self._places: dict[tuple[int, int], tuple[int, tuple[int, int]]] = {}
        with _Still(io.BytesIO(data)) as image:
            self.width, self.height = image.size
            for y in range(0, self.height, TILE):
                for x in range(0, self.width, TILE):
                    tile = image.crop((x, y, min(x + TILE, self.width), min(y + TILE, self.height)))
                    self._places[x // TILE, y // TILE] = self._file.tell(), tile.size
                    self._file.write(_opaque(tile).tobytes())
        self.size = self._file.tell()

    def tile(self, x: int, y: int) -> Image.Image:
        start, (width, height) = self._places[x, y]
        with self._reading:
            self._file.seek(start)
            return Image.frombytes("RGB", (width, height), self._file.read(3 * width * height))

    def tiling(self, scene: Scene) -> Tiling:
        return Tiling(scene.cell, scene.offset, self.width, self.height)


def _opaque(tile: Image.Image) -> Image.Image:
    if tile.mode == "RGB":
        return tile
    return Image.alpha_composite(Image.new("RGBA", tile.size, FOG_COLOUR), tile.convert("RGBA")).convert(
        "RGB"
    )


def draw_tile(cut: Cut, scene: Scene, x: int, y: int, mask: Mask, level: int) -> bytes:
    # Blanking comes before shrinking, or covered pixels would blend into the others.
    return _encoded(_masked(cut, scene, x, y, mask).reduce(1 << level), quality=80)


def draw_whole(cut: Cut, scene: Scene, masks: Mapping[tuple[int, int], Mask]) -> bytes:
    whole = Image.new("RGB", (cut.width, cut.height), FOG_COLOUR)
    for (x, y), mask in masks.items():
        whole.paste(_masked(cut, scene, x, y, mask), (x * TILE, y * TILE))
    return _encoded(whole, quality=85)


def _encoded(image: Image.Image, quality: int) -> bytes:
    image.save(out := io.BytesIO(), "WEBP", quality=quality, method=1 if image.width <= TILE else 0)
    return out.getvalue()


def _masked(cut: Cut, scene: Scene, x: int, y: int, mask: Mask) -> Image.Image:
    tile = cut.tile(x, y)
    if not isinstance(mask, str):
        return Image.composite(
            tile, Image.new("RGB", tile.size, FOG_COLOUR), _stencil(scene, x, y, mask, tile.size)
        )
    if mask:
        _paint_fog(tile, cut.tiling(scene), scene, (x, y), [int(row, 16) for row in mask.split(".")])
    return tile


def _stencil(scene: Scene, x: int, y: int, outline: Outline, size: tuple[int, int]) -> Image.Image:
    scale, left, top = scene.cell / FINE, scene.offset[0] - x * TILE, scene.offset[1] - y * TILE
    stencil = Image.new("L", size)
    for polygon in outline:
        # Each on a sheet of its own, since one may be an island in another's hole.
        draw = ImageDraw.Draw(sheet := Image.new("L", size))
        for index, ring in enumerate(polygon):
            corners = [
                (left + a * scale, top + b * scale) for a, b in zip(ring[::2], ring[1::2], strict=True)
            ]
            draw.polygon(corners, fill=0 if index else 255)
        stencil.paste(255, mask=sheet)
    if stencil.getextrema() == (255, 255):
        return stencil
    blurred = stencil.filter(ImageFilter.BoxBlur(max(1, _SOFT_EDGE * scene.cell))).point(_INNER_HALF)
    return Image.composite(blurred, stencil, stencil)


_INNER_HALF = [max(0, 2 * value - 255) for value in range(256)]


def _paint_fog(tile: Image.Image, tiling: Tiling, scene: Scene, at: tuple[int, int], fog: list[int]) -> None:
    def edges(index: int, axis: int, count: int) -> tuple[int, int]:
        """The outermost squares reach to the picture's border, so no strip outside the grid stays visible."""
        start = scene.offset[axis] + index * scene.cell - at[axis] * TILE
        return 0 if index == 0 else math.floor(start), TILE if index == count - 1 else math.ceil(
            start + scene.cell
        )

    columns = [edges(column, 0, scene.cols) for column in tiling.squares(at[0], 0, scene.cols)]
    for row, covered in zip(tiling.squares(at[1], 1, scene.rows), fog, strict=True):
        top, bottom = edges(row, 1, scene.rows)
        for bit, (left, right) in enumerate(columns):
            if covered >> bit & 1:
                tile.paste(FOG_COLOUR, (left, top, right, bottom))

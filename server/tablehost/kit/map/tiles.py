"""A scene's picture in tiles, and the tickets that entitle to them.

A ticket says which part of a tile shows, and is signed with the picture's id, which a player never learns
while any of the picture is covered. So any node can draw a tile from its address alone, for the present and
for a replay, and a step stores nothing for the tiles' sake.
"""

from __future__ import annotations

import math
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterator
from functools import lru_cache
from hashlib import blake2b
from hmac import compare_digest
from typing import NamedTuple

import msgspec

from tablehost.kit.content.pictures import PICTURES
from tablehost.kit.engine.state import State
from tablehost.kit.map.geometry import Outline
from tablehost.kit.map.model import Scene

TILE = 512
"""A tile's side, in the picture's pixels."""
LEVELS = 4
"""A tile comes in that many sizes, each half the last."""
_PLAIN_CELL = 64
Box = tuple[float, float, float, float]
Mask = Outline | str
"""The part that shows: an outline in squares, or the tile's rows of fog, as in `Scene.fog`, between dots."""


class Tiling(NamedTuple):
    cell: float
    offset: tuple[float, float]
    width: int
    height: int

    def box(self, x: int, y: int, margin: float = 0) -> Box:
        """A tile's edges, in squares."""
        left, top = (x * TILE - self.offset[0]) / self.cell, (y * TILE - self.offset[1]) / self.cell
        return left - margin, top - margin, left + TILE / self.cell + margin, top + TILE / self.cell + margin

    def tiles(self, box: Box = (-1e6, -1e6, 1e6, 1e6)) -> Iterator[tuple[int, int]]:
        """Those that a box in squares meets."""
        xs, ys = (
            range(
                max(0, math.floor((box[axis] * self.cell + self.offset[axis]) / TILE)),
                math.ceil(min(length, box[axis + 2] * self.cell + self.offset[axis]) / TILE),
            )
            for axis, length in enumerate((self.width, self.height))
        )
        return ((x, y) for y in ys for x in xs)

    def squares(self, index: int, axis: int, count: int) -> range:
        """The columns or rows under a tile. The outermost reach to the picture's border."""
        first = math.floor((index * TILE - self.offset[axis]) / self.cell)
        last = math.ceil(((index + 1) * TILE - self.offset[axis]) / self.cell) - 1
        return range(min(max(first, 0), count - 1), min(max(last, 0), count - 1) + 1)


def tiling_of(state: State, scene: Scene) -> Tiling:
    if picture := state.get(PICTURES, scene.picture or ""):
        return Tiling(scene.cell, scene.offset, picture.width, picture.height)
    return Tiling(_PLAIN_CELL, (0, 0), scene.cols * _PLAIN_CELL, scene.rows * _PLAIN_CELL)


def fog_tickets(scene: Scene, tiling: Tiling) -> list[str]:
    """For each tile that fog does not cover whole."""
    ground, fog = (
        Scene("", "", scene.cols, scene.rows, 0, scene.picture, scene.cell, scene.offset),
        scene.fogged,
    )
    return [
        one
        for y in range(math.ceil(tiling.height / TILE))
        for one in _row_of_tickets(ground, tiling, y, tuple(map(fog.row, tiling.squares(y, 1, scene.rows))))
    ]


@lru_cache(256)
def _row_of_tickets(scene: Scene, tiling: Tiling, y: int, fog: tuple[int, ...]) -> list[str]:
    """A stroke leaves most rows of tiles as they were."""
    tickets = []
    for x in range(math.ceil(tiling.width / TILE)):
        columns = tiling.squares(x, 0, scene.cols)
        whole = (1 << len(columns)) - 1
        rows = [row >> columns.start & whole for row in fog]
        # The first goes out even if it is blank, so that the picture is decoded before any fog is lifted.
        if min(rows) < whole or x == y == 0:
            tickets.append(ticket(scene, x, y, ".".join([f"{row:x}" for row in rows]) if any(rows) else ""))
    return tickets


def signature(scene: Scene, *words: object) -> str:
    signed = msgspec.json.encode((float(scene.cell), *map(float, scene.offset), *words))
    return blake2b(signed, digest_size=16, key=(scene.picture or "").encode()[:64]).hexdigest()


def ticket(scene: Scene, x: int, y: int, mask: Mask) -> str:
    if isinstance(mask, str):
        text = f"f{mask}"
    else:
        text = "o" + urlsafe_b64encode(zlib.compress(msgspec.msgpack.encode(mask))).decode().rstrip("=")
    return f"{x}/{y}/{text}/{signature(scene, x, y, text)}"


def mask_on(scene: Scene, x: int, y: int, text: str, signed: str) -> Mask | None:
    """What a ticket entitles to. None for one that the server did not issue."""
    if not compare_digest(signed.encode(), signature(scene, x, y, text).encode()):
        return None
    if text[0] == "f":
        return text[1:]
    mask: Outline = msgspec.msgpack.decode(zlib.decompress(urlsafe_b64decode(text[1:] + "==")), type=Outline)
    return mask

"""Serving pictures. Players get a scene's with the fogged and the unexplored parts gone."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from hmac import compare_digest

import msgspec

from tablehost.kit.content.images import WORKER
from tablehost.kit.content.pictures import picture_blob
from tablehost.kit.engine.limits import MIB
from tablehost.kit.map.ground import EXPLORED, NO_STAMP, PATCHES_BY_SCENE
from tablehost.kit.map.ground_views import shown_outline
from tablehost.kit.map.model import Scene, Veil
from tablehost.kit.map.tiles import LEVELS, Mask, fog_tickets, mask_on, signature
from tablehost.store.contract import Store
from tablehost.tables import log
from tablehost.tables.shared_work import SharedWork
from tablehost.tables.table import Table
from tablehost.tables.tile_drawing import FOG_COLOUR, Cut, draw_tile, draw_whole

__all__ = ["FOG_COLOUR", "KEPT", "Pictures"]

KEPT = 16
"""Megabytes of tiles, and of whole pictures, because every player asks for the same ones at once."""
_ID = 32
_TILE_WORKER = ThreadPoolExecutor(1, thread_name_prefix="tiles")


class Pictures:
    def __init__(self, store: Store, table: Callable[[str], Awaitable[Table]] | None = None) -> None:
        self._store, self._table = store, table
        self._cuts = SharedWork[Cut](WORKER, 1024 * MIB, lambda cut: max(cut.size, 8 * MIB))
        self._wholes = SharedWork[bytes](WORKER, KEPT * MIB, len)
        self._tiles = SharedWork[bytes](_TILE_WORKER, KEPT * MIB, lambda tile: len(tile) + 500)
        self._fetching = asyncio.Lock()

    async def get(self, picture: str) -> bytes | None:
        """By its id. On a scene with sight, the explored ground's stamp and a signature follow that."""
        id, stamp, signed = picture[:_ID], picture[_ID : 2 * _ID], picture[2 * _ID :]
        data = await self._stored(id)
        if data is None or not (tables := await self._users(id)):
            return None
        if not data.startswith(b"{"):
            return None if stamp else data
        scene = msgspec.json.decode(data, type=Veil).scene
        if scene.sight and not compare_digest(signed.encode(), signature(scene, id, stamp).encode()):
            return None
        key = id, stamp if scene.sight else ""
        if kept := self._wholes.kept(key):
            return kept
        if (cut := await self._cut(scene)) is None:
            return None
        masks = await self._explored(tables, scene, stamp) if scene.sight else _outside_the_fog(scene, cut)
        return (
            None if masks is None else await self._wholes.result(key, partial(draw_whole, cut, scene, masks))
        )

    async def tile(self, veil: str, level: int, x: int, y: int, text: str, signed: str) -> bytes | None:
        data = await self._stored(veil)
        if data is None or not data.startswith(b"{") or level >= LEVELS or not await self._users(veil):
            return None
        scene = msgspec.json.decode(data, type=Veil).scene
        if (mask := mask_on(scene, x, y, text, signed)) is None or (cut := await self._cut(scene)) is None:
            return None
        return await self._tiles.result((signed, level), partial(draw_tile, cut, scene, x, y, mask, level))

    async def _cut(self, scene: Scene) -> Cut | None:
        if cut := self._cuts.kept(scene.picture):
            return cut
        async with self._fetching:  # Or each of a hundred tiles would hold its own copy of the picture.
            if cut := self._cuts.kept(scene.picture):
                return cut
            data = await self._stored(scene.picture or "")
            return None if data is None else await self._cuts.result(scene.picture, partial(Cut, data))

    async def _explored(
        self, tables: list[str], scene: Scene, stamp: str
    ) -> dict[tuple[int, int], Mask] | None:
        """A table and its restored copies share their pictures, so the stamp says which of them is meant."""
        if stamp == NO_STAMP or self._table is None:
            return {}
        for table in [await self._table(id) for id in tables]:
            await table.catch_up()
            state = table.state
            if getattr(state.get(EXPLORED, scene.id), "stamp", "") != stamp:
                state = (await log.load(self._store, table.game, table.id, int(stamp[:16], 16))).state
            if getattr(state.get(EXPLORED, scene.id), "stamp", "") == stamp:
                return {
                    (one.x, one.y): shown_outline(scene, one)
                    for one in state.find(PATCHES_BY_SCENE, scene.id)
                }
        return None

    async def _users(self, picture: str) -> list[str]:
        """A deleted table keeps its pictures until it is purged, and serves none."""
        tables = await self._store.blob_users(picture_blob(picture))
        return [id for id in tables if (record := await self._store.table(id)) and not record.deleted]

    async def _stored(self, picture: str) -> bytes | None:
        key = picture_blob(picture)
        return (await self._store.blobs([key])).get(key)


def _outside_the_fog(scene: Scene, cut: Cut) -> dict[tuple[int, int], Mask]:
    tickets = (one.split("/") for one in fog_tickets(scene, cut.tiling(scene)))
    return {(int(x), int(y)): text[1:] for x, y, text, _ in tickets}

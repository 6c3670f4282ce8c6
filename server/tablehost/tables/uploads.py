"""Reading what someone uploaded, in a worker process."""

import asyncio
import pickle
from functools import partial

from tablehost.kit.content import images
from tablehost.kit.content.importing import Import
from tablehost.kit.content.pictures import PICTURES
from tablehost.kit.engine.limits import Limits
from tablehost.tables import packed_art
from tablehost.tables.catalog import game_named
from tablehost.tables.table import Table
from tablehost.tables.workers import Workers


async def read_file(workers: Workers, table: Table, data: bytes, options: dict[str, str]) -> Import:
    job = table.game.name, data, options, table.limits, frozenset(table.state.rows[PICTURES.name])
    found = await workers.run(table.id, _read_to_send, *job)
    return await asyncio.to_thread(_read, *job) if found is None else found


async def read_picture(workers: Workers, table: Table, data: bytes) -> images.Encoded:
    return await workers.run(table.id, images.encoded, data, table.limits)


def _read(
    game: str, data: bytes, options: dict[str, str], limits: Limits, pictures: frozenset[str]
) -> Import:
    with_art = partial(packed_art.unpacking, at_table=pictures, limits=limits)
    return game_named(game).read_upload(data, options, limits, with_art)


def _read_to_send(*job: object) -> Import | None:
    """None for a game whose reader gives closures. The file has proved harmless, so a thread reads it."""
    found = _read(*job)  # type: ignore[arg-type]
    try:
        pickle.dumps(found.found.things)
    except (pickle.PicklingError, AttributeError, TypeError):
        return None
    return found

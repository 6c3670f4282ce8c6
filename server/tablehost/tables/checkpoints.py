"""Which checkpoints a table keeps: its newest, and so few others that they weigh a fraction of its log."""

import asyncio

from tablehost.kit import Game
from tablehost.store.contract import Store
from tablehost.tables import log

LOG_PER_CHECKPOINT = 4
"""Between two that are kept, the log grows by at least this many times the size of one."""


def spacing(position: log.Position, size: int) -> int:
    """In commits. It only ever doubles, so that what a wider spacing keeps was kept by a narrower one."""
    commits = log.CHECKPOINT_EVERY
    while commits * position.log_bytes < LOG_PER_CHECKPOINT * size * position.state.seq:
        commits *= 2
    return commits


async def save(store: Store, game: Game, table: str, position: log.Position) -> int:
    """Save one, and thin out the older ones. Returns their spacing."""
    data, seq = await asyncio.to_thread(log.pack, game, position), position.state.seq
    await store.save_checkpoint(table, seq, data)
    every = spacing(position, len(data))
    # The one before stays too, for a rewind to a few minutes ago.
    older = [one for one in await store.checkpoint_seqs(table) if one < seq - log.CHECKPOINT_EVERY]
    if spare := [one for one in older if one % every]:
        await store.drop_checkpoints(table, spare)
    return every

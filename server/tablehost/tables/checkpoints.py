"""Which checkpoints a table keeps: its newest, and so few others that they weigh a fraction of its log."""

import asyncio

from tablehost.kit import Game
from tablehost.store.contract import Store
from tablehost.tables import log

LOG_PER_CHECKPOINT = 4
"""Between two that are kept, the log grows by at least this many times the size of one."""
RECENT = 5000
"""Commits that are left unpacked, since the last few nights are read again and again."""


def spacing(position: log.Position, size: int) -> int:
    """In commits. It only ever doubles, so that what a wider spacing keeps was kept by a narrower one."""
    commits = log.CHECKPOINT_EVERY
    while commits * position.log_bytes < LOG_PER_CHECKPOINT * size * position.state.seq:
        commits *= 2
    return commits


def _is_kept(seq: int, newest: int, every: int) -> bool:
    """The recent past is visited most, so the gaps widen with age until they reach `every`."""
    gap = log.CHECKPOINT_EVERY
    while gap < every and 2 * gap <= newest - seq:
        gap *= 2
    return newest - seq <= log.CHECKPOINT_EVERY or seq % gap == 0


async def save(store: Store, game: Game, table: str, position: log.Position) -> int:
    """Save one, and thin out the older ones. Returns their spacing."""
    data, seq = await asyncio.to_thread(log.pack, game, position), position.state.seq
    await store.save_checkpoint(table, seq, data)
    every = spacing(position, len(data))
    if spare := [one for one in await store.checkpoint_seqs(table) if not _is_kept(one, seq, every)]:
        await store.drop_checkpoints(table, spare)
    await store.compact(table, seq - RECENT)
    return every

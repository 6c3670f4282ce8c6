"""Keeps the garbage collector's pauses short.

Python collects young objects when their net number has grown. A busy table frees an old object for each new
one, so the young pile up uncounted, and walking them at last stops every table for a fifth of a second.
Collecting by the clock keeps each pause to a few milliseconds.
"""

import gc
import sys
from itertools import count

from tablehost.tables.tasks import Tasks

YOUNG_SECONDS = 0.2
FULL_SECONDS = 3600
"""A full collection walks every open table, and is needed only for what closed sockets leave behind."""


def collect_by_the_clock(tasks: Tasks) -> None:
    ticks = count(1)

    async def collect() -> None:
        gc.collect(1 if next(ticks) % round(FULL_SECONDS / YOUNG_SECONDS) else 2)

    gc.freeze()
    # While a large table's work runs in a thread, the loop waits this long after each of its system calls.
    sys.setswitchinterval(0.001)
    gc.set_threshold(50_000, 20, 2**30)
    tasks.every(YOUNG_SECONDS, collect)

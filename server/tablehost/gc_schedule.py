"""Keeps the garbage collector's pauses short.

Python collects young objects when their net number has grown. A busy table frees an old object for each new
one, so the young pile up uncounted, and walking them at last stops every table for a fifth of a second.
Collecting by the clock keeps each pause to a few milliseconds.
"""

import gc
import sys
from collections.abc import Callable, Iterator

from tablehost.tables.leftovers import keep_long_values_off_the_heap
from tablehost.tables.tasks import Tasks

YOUNG_SECONDS = 0.2
FULL_SECONDS, QUIET_SECONDS, LATEST_SECONDS = 3600, 10, 24 * 3600


def generations(commands: Callable[[], int]) -> Iterator[int]:
    """What to collect at each tick.

    A full collection walks every open table, and finds little: tables and sockets leave few cycles behind.
    So it waits for a moment when nobody plays.
    """
    waited = quiet = seen = 0
    while True:
        before, seen = seen, commands()
        waited, quiet = waited + 1, quiet + 1 if seen == before else 0
        due = FULL_SECONDS if quiet * YOUNG_SECONDS >= QUIET_SECONDS else LATEST_SECONDS
        if waited * YOUNG_SECONDS >= due:
            waited = 0
        yield 1 if waited else 2


def collect_by_the_clock(tasks: Tasks, commands: Callable[[], int] = lambda: 0) -> None:
    """`commands` tells how many there have been so far."""
    ticks = generations(commands)

    async def collect() -> None:
        gc.collect(next(ticks))

    gc.freeze()
    keep_long_values_off_the_heap()
    # While a table's work runs in a thread, another's command waits this long about twenty times.
    sys.setswitchinterval(0.0002)
    # A large import makes objects faster than the clock collects them.
    gc.set_threshold(10_000, 0, 2**30)
    tasks.every(YOUNG_SECONDS, collect)

"""Playing a rehearsal in a worker process, a slice at a time.

Between slices the figures so far go out, a cancelled rehearsal stops without ending the process, and other
tables' work gets its turn.
"""

import asyncio
import time
from collections.abc import AsyncGenerator
from weakref import WeakValueDictionary

from tablehost.kit import Json, msg
from tablehost.kit.engine.limits import over_limit
from tablehost.kit.engine.pickling import pickled
from tablehost.kit.rehearsal.figures import Tally
from tablehost.kit.rehearsal.playing import Script
from tablehost.tables import rehearsing
from tablehost.tables.table import Table
from tablehost.tables.workers import Workers

FIRST_SLICE_SECONDS = 0.1
SLICE_SECONDS = 0.3
MAX_WAITING = 4


class _Stage:
    def __init__(self) -> None:
        self.lock = asyncio.Lock()
        self.wanted_by = 0


class Rehearsals:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._stages: WeakValueDictionary[str, _Stage] = WeakValueDictionary()

    async def figures(self, table: Table, script: Script, runs: int) -> AsyncGenerator[Json]:
        """Those so far, again and again. When its time is up, the last has fewer `runs` than asked for."""
        stage, limit = self._stages.setdefault(table.id, _Stage()), table.limits.max_rehearsal_seconds
        if stage.wanted_by > MAX_WAITING:
            words = msg(
                "Too many rehearsals are waiting at this table. Each may take {limit:g} seconds.", limit=limit
            )
            raise over_limit("limit", words, "max_rehearsal_seconds")
        stage.wanted_by += 1
        try:
            async with stage.lock:
                deadline, seconds = time.monotonic() + limit, FIRST_SLICE_SECONDS
                packed, tally = await asyncio.to_thread(lambda: (pickled(script), Tally(table.game, script)))
                while True:
                    numbers = range(len(tally.outcomes) + 1, runs + 1)
                    job = self._workers.run(
                        table.id, rehearsing.play, table.game.name, packed, numbers, seconds
                    )
                    tally.outcomes += await asyncio.shield(job)
                    done = len(tally.outcomes) == runs or time.monotonic() >= deadline or table.gone
                    yield await asyncio.to_thread(tally.figures) | {"done": done}
                    if done:
                        return
                    seconds = SLICE_SECONDS
        finally:
            stage.wanted_by -= 1

    async def cards(self, table: Table, script: Script, run: int) -> Json:
        packed = await asyncio.to_thread(pickled, script)
        return await self._workers.run(table.id, rehearsing.read, table.game.name, packed, run)

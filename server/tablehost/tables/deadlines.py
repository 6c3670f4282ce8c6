"""When tables must wake. A node knows of those that it has open, and seldom asks the store about the rest."""

import asyncio
import time
from collections.abc import Awaitable, Callable

from tablehost.kit import Rejected
from tablehost.store.contract import Store
from tablehost.tables.table import Table
from tablehost.tables.tasks import Tasks
from tablehost.tables.timers import fire_due

TICK_SECONDS = 0.1
ASK_SECONDS = 30
"""Hosted Redis bills by the call."""


class Deadlines:
    def __init__(self, store: Store, tasks: Tasks, table: Callable[[str], Awaitable[Table]]) -> None:
        self._store = store
        self._tasks = tasks
        self._table = table
        self._next: dict[str, float] = {}
        self._waking: set[str] = set()

    def start(self) -> None:
        self._tasks.every(ASK_SECONDS, self._ask)
        self._tasks.every(TICK_SECONDS, self._tick)

    def note(self, table: str, deadline: float) -> None:
        """0 for none."""
        if deadline:
            self._next[table] = deadline
        else:
            self._next.pop(table, None)

    async def _ask(self) -> None:
        """Opening a table tells its deadline exactly."""
        for id in await self._store.due(time.time() + ASK_SECONDS):
            self._next[id] = time.time()

    async def _tick(self) -> None:
        now = time.time()
        for id in {id for id, deadline in self._next.items() if deadline <= now} - self._waking:
            self._waking.add(id)
            self._tasks.start(self._wake(id))

    async def _wake(self, id: str) -> None:
        try:
            await fire_due(table := await self._table(id))
            table.tell_deadline()
        except Rejected as refusal:
            if refusal.code == "not_found":
                self.note(id, 0)
            await asyncio.sleep(1)
        finally:
            self._waking.discard(id)

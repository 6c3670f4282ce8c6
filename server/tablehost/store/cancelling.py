"""Ending tasks for certain."""

import asyncio
from collections.abc import Collection
from typing import Any

RETRY_SECONDS = 0.05


async def cancel_all(tasks: Collection[asyncio.Task[Any]]) -> None:
    """Cancel until every task has ended, also those that join `tasks` meanwhile.

    One request is not enough. On Python 3.11 `asyncio.wait_for`, which redis-py calls, swallows a
    cancellation that arrives together with its result, and the task carries on.
    """
    while running := [task for task in tasks if not task.done()]:
        for task in running:
            task.cancel()
        await asyncio.wait(running, timeout=RETRY_SECONDS)

"""Background work that is kept alive, logged when it fails, and ended on shutdown."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

import structlog

from tablehost_protocol import Rejected

logger = structlog.get_logger()


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()

    def start(self, work: Coroutine[Any, Any, object]) -> None:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._ended)

    def every(self, seconds: float, work: Callable[[], Awaitable[object]]) -> None:
        async def repeat() -> None:
            while True:
                try:
                    await work()
                except Exception as error:
                    _report(error)
                await asyncio.sleep(seconds)

        self.start(repeat())

    async def stop(self) -> None:
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

    def _ended(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            _report(error)


def _report(error: BaseException) -> None:
    # A refusal means the store is down or the table is gone. The next round of the same work tries again.
    if not isinstance(error, Rejected):
        logger.error("background work failed", exc_info=error)

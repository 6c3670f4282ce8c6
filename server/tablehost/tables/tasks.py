"""Background work that is kept alive, logged when it fails, and ended on shutdown."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, TypeVar

import structlog

from tablehost.store.cancelling import cancel_all
from tablehost_protocol import Rejected

T = TypeVar("T")
logger = structlog.get_logger()


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()
        self._stopped = False

    def start(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        """Work that is started after `stop` never runs."""
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._ended)
        if self._stopped:
            task.cancel()
        return task

    def every(self, seconds: float, work: Callable[[], Awaitable[object]]) -> None:
        async def repeat() -> None:
            while not self._stopped:
                try:
                    await work()
                except Exception as error:
                    _report(error)
                await asyncio.sleep(seconds)

        self.start(repeat())

    async def stop(self) -> None:
        self._stopped = True
        await cancel_all(self._running)

    def _ended(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            _report(error)


def _report(error: BaseException) -> None:
    # A refusal means the store is down or the table is gone. The next round of the same work tries again.
    if not isinstance(error, Rejected):
        logger.error("background work failed", exc_info=error)

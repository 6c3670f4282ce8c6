"""Slow work in a thread, done once for all who want it, and not at all if they have left."""

import asyncio
from collections.abc import Callable, Hashable
from concurrent.futures import Executor
from dataclasses import dataclass, field
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass(slots=True)
class _Job(Generic[T]):
    work: Callable[[], T]
    done: asyncio.Future[T] = field(default_factory=asyncio.Future)
    waiting: int = 0


class SharedWork(Generic[T]):
    """The newest job goes first, and the executor gets one at a time, so its other users wait for no more."""

    def __init__(self, executor: Executor, budget: int, size: Callable[[T], int]) -> None:
        """Results are kept until their sizes pass `budget`. The latest is kept whatever its size."""
        self._executor, self._budget, self._size = executor, budget, size
        self._kept: dict[Hashable, T] = {}
        self._used = 0
        self._jobs: dict[Hashable, _Job[T]] = {}
        self._running: Hashable | None = None

    def kept(self, key: Hashable) -> T | None:
        if key in self._kept:
            self._kept[key] = self._kept.pop(key)
        return self._kept.get(key)

    async def result(self, key: Hashable, work: Callable[[], T]) -> T:
        if (kept := self.kept(key)) is not None:
            return kept
        job = self._jobs.get(key) or self._jobs.setdefault(key, _Job(work))
        job.waiting += 1
        self._start_next()
        try:
            return await asyncio.shield(job.done)
        finally:
            job.waiting -= 1
            if not job.waiting and key != self._running and self._jobs.get(key) is job:
                del self._jobs[key]

    def _start_next(self) -> None:
        if self._running is None and self._jobs:
            self._running, job = next(reversed(self._jobs.items()))
            asyncio.wrap_future(self._executor.submit(job.work)).add_done_callback(self._finished)

    def _finished(self, outcome: asyncio.Future[T]) -> None:
        key, self._running = self._running, None
        job = self._jobs.pop(key)
        if error := outcome.exception():
            job.done.set_exception(error)
        else:
            job.done.set_result(result := outcome.result())
            self._kept[key] = result
            self._used += self._size(result)
            while self._used > self._budget and len(self._kept) > 1:
                self._used -= self._size(self._kept.pop(next(iter(self._kept))))
        self._start_next()

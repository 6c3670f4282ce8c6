"""Heavy work in other processes, which are ended when they take too long or too much memory.

A thread would not do: `re` and parsers hold the interpreter's lock, and nothing can stop them.
"""

import asyncio
import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

import psutil

from tablehost.kit.engine.limits import MIB, Limits, over_limit
from tablehost.kit.engine.pickling import pickle_into
from tablehost.tables import worker
from tablehost_protocol import Rejected, msg

T = TypeVar("T")
WATCH_SECONDS = 0.05
IDLE_SECONDS = 60


class _Worker:
    def __init__(self) -> None:
        # Not `multiprocessing`, which would run the main script of a program that embeds the server again.
        self._process = psutil.Popen(
            [sys.executable, "-P", "-m", worker.__name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
        self.rested_since = 0.0

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def send(self, job: object) -> None:
        assert self._process.stdin
        pickle_into(self._process.stdin, job)
        self._process.stdin.flush()

    def receive(self) -> tuple[worker.Kind, Any]:
        assert self._process.stdout
        return cast(tuple[worker.Kind, Any], pickle.load(self._process.stdout))

    def memory(self) -> int:
        with suppress(psutil.Error):
            return sum(one.memory_info().rss for one in self._family())
        return 0

    def end(self) -> None:
        with suppress(psutil.Error):
            for one in self._family():
                one.kill()

    def bury(self) -> None:
        with suppress(OSError), self._process:  # Closes the pipes, and waits.
            pass

    def _family(self) -> list[psutil.Process]:
        # On Windows, a virtual environment's python.exe only starts the real one.
        return [*self._process.children(), self._process] if os.name == "nt" else [self._process]


class Workers:
    """Processes start when they are needed. Each owner, such as a table, has one at a time."""

    def __init__(self, limits: Limits, count: int = 2) -> None:
        self._limits = limits
        self._free = asyncio.Semaphore(count)
        self._turns: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        self._resting: list[_Worker] = []

    async def run(
        self,
        owner: Hashable,
        work: Callable[..., T],
        *args: object,
        progress: Callable[[Any], object] = lambda _: None,
    ) -> T:
        """`work` is a module's function. It may `worker.report` its progress, and cancelling this ends it."""
        async with self._turns.setdefault(owner, asyncio.Lock()), self._free:
            one = self._resting.pop() if self._resting and self._resting[-1].alive else _Worker()
            try:
                kind, value = await self._watched(one, self._exchange(one, (work, args), progress))
            except BaseException:
                await _dismiss(one)
                raise
            if one.memory() > self._limits.max_work_bytes // 4:
                await _dismiss(one)
            else:
                one.rested_since = time.monotonic()
                self._resting.append(one)
        if kind == "failed":
            raise value
        return cast(T, value)

    async def release(self, idle_seconds: float = IDLE_SECONDS) -> None:
        """End the processes that have had nothing to do for so long."""
        while self._resting and time.monotonic() - self._resting[0].rested_since >= idle_seconds:
            await _dismiss(self._resting.pop(0))

    async def _exchange(
        self, one: _Worker, job: object, progress: Callable[[Any], object]
    ) -> tuple[worker.Kind, Any]:
        try:
            await asyncio.to_thread(one.send, job)
            while (answer := await asyncio.to_thread(one.receive))[0] == "progress":
                progress(answer[1])
        except (EOFError, OSError, pickle.UnpicklingError):
            words = msg("The server's work on that broke off. It may have run out of memory.")
            raise Rejected("too_large", words) from None
        return answer

    async def _watched(self, one: _Worker, exchange: Any) -> tuple[worker.Kind, Any]:
        """Looking at the process works on every system. macOS ignores `RLIMIT_AS`, and Windows has none."""
        limits, started = self._limits, time.monotonic()
        task: asyncio.Task[tuple[worker.Kind, Any]] = asyncio.create_task(exchange)
        try:
            while not (await asyncio.wait([task], timeout=WATCH_SECONDS))[0]:
                if one.memory() > limits.max_work_bytes:
                    words = msg(
                        "That needs more than the {limit:,} MB of memory that the server allows.",
                        limit=limits.max_work_bytes // MIB,
                    )
                    raise over_limit("too_large", words, "max_work_bytes")
                if time.monotonic() - started > limits.max_work_seconds:
                    words = msg(
                        "That takes longer than the {limit:g} seconds that the server allows.",
                        limit=limits.max_work_seconds,
                    )
                    raise over_limit("limit", words, "max_work_seconds")
            return task.result()
        finally:
            task.cancel()


async def _dismiss(one: _Worker) -> None:
    one.end()
    await asyncio.to_thread(one.bury)

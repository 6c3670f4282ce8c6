"""Group commit: appends that arrive while one batch is being written go out together in the next."""

import asyncio
from collections.abc import Awaitable, Callable

from tablehost.store.contract import Appended, Commit

Append = tuple[str, str, Commit]
GATHER_SECONDS = 0.002


class Batcher:
    def __init__(self, write: Callable[[list[Append]], Awaitable[list[Appended]]]) -> None:
        self._write = write
        self._waiting: list[tuple[Append, asyncio.Future[Appended]]] = []
        self._writer: asyncio.Task[None] | None = None
        self._last_size = 0

    def submit(self, append: Append) -> asyncio.Future[Appended]:
        loop = asyncio.get_running_loop()
        answer: asyncio.Future[Appended] = loop.create_future()
        self._waiting.append((append, answer))
        if self._writer is None:
            self._writer = loop.create_task(self._run())
        return answer

    async def drain(self) -> None:
        if self._writer:
            await self._writer

    async def _run(self) -> None:
        while self._waiting:
            if self._last_size > 1:
                # Several tables are at it. A commit costs about as much for ten of them as for one.
                await asyncio.sleep(GATHER_SECONDS)
            batch, self._waiting = self._waiting, []
            self._last_size = len(batch)
            try:
                outcomes = await self._write([append for append, _ in batch])
            except Exception as error:
                for _, answer in batch:
                    if not answer.done():
                        answer.set_exception(error)
                continue
            for (_, answer), outcome in zip(batch, outcomes, strict=True):
                if not answer.done():
                    answer.set_result(outcome)
        self._writer = None

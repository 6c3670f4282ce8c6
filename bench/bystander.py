"""A second table, which tells how long another table's work holds it up."""

import asyncio
import os
import time
from collections.abc import Awaitable
from contextlib import AsyncExitStack
from itertools import count
from multiprocessing import get_context
from multiprocessing.sharedctypes import Synchronized
from multiprocessing.synchronize import Event
from pathlib import Path
from tempfile import TemporaryFile
from typing import Self, TypeVar

from bench.processes import Server
from tablehost_client import Member, Rejected, join
from tablehost_protocol import Json

T = TypeVar("T")
PAUSE = 0.01
_SPAWN = get_context("spawn")


async def new_gm(server: Server, game: str, template: str | None = None) -> Member:
    async with server.host() as host:
        table = await host.create_table(game, "Stalls", template)
    return await join(server.url, table["id"], table["invites"]["gm"], "GM")


def _stand_by(url: str, table: Json, longest: "Synchronized[float]", playing: Event) -> None:
    async def play() -> None:
        async with await join(url, table["id"], table["invites"]["gm"], "GM") as gm, gm.connect() as live:
            for rolls in count():
                started = time.monotonic()
                await live.do("dice.roll", formula="d20")
                with longest.get_lock():
                    longest.value = max(longest.value, time.monotonic() - started)
                if rolls == 10:
                    playing.set()
                await asyncio.sleep(PAUSE)

    asyncio.run(play())


def _sync_a_file(folder: Path, longest: "Synchronized[float]") -> None:
    """What the machine alone does to a durable write."""
    with TemporaryFile(dir=folder, buffering=0) as file:
        while True:
            started = time.monotonic()
            file.seek(0)
            file.write(bytes(4096))
            os.fsync(file.fileno())
            time.sleep(PAUSE)
            with longest.get_lock():
                longest.value = max(longest.value, time.monotonic() - started - PAUSE)


class Bystander(AsyncExitStack):
    """A second table, played from a process of its own so that the input's sender cannot delay its clock."""

    def __init__(self, server: Server) -> None:
        super().__init__()
        self.worst_ms = 0.0
        self._server = server
        self._longest, self._longest_sync = _SPAWN.Value("d"), _SPAWN.Value("d")

    async def __aenter__(self) -> Self:
        async with self._server.host() as host:
            table, playing = await host.create_table("nimble", "Bystander"), _SPAWN.Event()
        for process in (
            _SPAWN.Process(target=_stand_by, args=(self._server.url, table, self._longest, playing)),
            _SPAWN.Process(target=_sync_a_file, args=(self._server.folder, self._longest_sync)),
        ):
            process.start()
            self.callback(process.join)
            self.callback(process.kill)
        if not await asyncio.to_thread(playing.wait, 60):
            await self.aclose()
            raise RuntimeError("The second table did not start to play.")
        return self

    async def during(self, name: str, work: Awaitable[T]) -> T | None:
        """None if it was refused."""
        self._longest.value = self._longest_sync.value = 0
        started, outcome, result = time.monotonic(), "done", None
        try:
            result = await work
        except Rejected as refusal:
            outcome = f"refused: {refusal.message[:70]}"
        seconds = time.monotonic() - started
        await asyncio.sleep(0.3)
        stall = 1000 * (self._longest.value or time.monotonic() - started)
        self.worst_ms = max(self.worst_ms, stall)
        bare = f"a bare fsync {1000 * self._longest_sync.value:3.0f} ms"
        print(f"{stall:5.0f} ms, {bare}  {name} ({seconds:.1f} s, {outcome})", flush=True)
        return result

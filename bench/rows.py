"""The benchmark's rows. Each starts its own processes, and compares two things measured side by side."""

import asyncio
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, mkdtemp

from bench import relay
from bench.measure import Load, in_turns
from bench.processes import Process, Redis, Server
from bench.report import Report
from bench.workload import Fight, RelayRoom

TABLES, CREATURES = 20, 24


@dataclass(frozen=True)
class Size:
    commands: int
    rounds: int
    events: int
    spectators: int
    crowd: int


FULL = Size(commands=12_000, rounds=5, events=100_000, spectators=1000, crowd=500)
QUICK = Size(commands=4000, rounds=1, events=5000, spectators=200, crowd=50)


class Relay(Process):
    def command(self) -> list[str]:
        self.env["PORT"] = str(self.port)
        return [sys.executable, "-P", relay.__file__]


class Rig:
    """Starts servers and tables, and takes them down afterwards."""

    def __init__(self, stack: AsyncExitStack) -> None:
        self._stack = stack
        self._root = stack.enter_context(TemporaryDirectory(prefix="tablehost-bench-"))

    def _folder(self) -> Path:
        return Path(mkdtemp(dir=self._root))

    async def relay(self, rooms: int, spectators: int = 1) -> Load:
        process = self._stack.enter_context(Relay(self._folder()))
        return self._load([await RelayRoom().open(process, spectators) for _ in range(rooms)], [process])

    async def fights(
        self,
        tables: int,
        *,
        creatures: int = CREATURES,
        spectators: int = 1,
        redis: bool = False,
        rate: int = 0,
        env: Mapping[str, object] | None = None,
    ) -> Load:
        stores = [self._stack.enter_context(Redis(self._folder()))] if redis else []
        server = self._stack.enter_context(
            Server(self._folder(), redis=stores[0] if redis else None, env=env)
        )
        host = await self._stack.enter_async_context(server.host())
        model = await Fight.new(server, host, creatures)
        archive = await model.archive()
        model.close()
        fights = [await Fight.restored(server, host, archive, spectators) for _ in range(tables)]
        return self._load(fights, [server, *stores], rate)

    def _load(self, tables: list[Fight] | list[RelayRoom], processes: list[Process], rate: int = 0) -> Load:
        for table in tables:
            self._stack.callback(table.close)
        return Load(tables, processes, rate)


@asynccontextmanager
async def new_rig() -> AsyncIterator[Rig]:
    async with AsyncExitStack() as stack:
        yield Rig(stack)


async def sqlite(rig: Rig, size: Size, report: Report) -> None:
    pair = await in_turns([await rig.fights(TABLES), await rig.relay(TABLES)], size.commands, size.rounds)
    report.compare("Server CPU per command on SQLite, against the relay", 5, ("SQLite", "Relay"), pair)


async def redis(rig: Rig, size: Size, report: Report) -> None:
    loads = [await rig.fights(TABLES, redis=True), await rig.relay(TABLES)]
    pair = await in_turns(loads, size.commands, size.rounds)
    report.compare("The same on Redis, its CPU included", 4.5, ("Redis", "Relay"), pair)


async def creatures(rig: Rig, size: Size, report: Report) -> None:
    loads = [await rig.fights(TABLES, creatures=10 * CREATURES), await rig.fights(TABLES)]
    pair = await in_turns(loads, size.commands, size.rounds)
    report.compare(
        "Cost per command with 240 creatures, against 24", 1.5, ("240 creatures", "24 creatures"), pair
    )


async def _grown(rig: Rig, events: int) -> Load:
    load = await rig.fights(1)
    (fight,) = load.tables
    assert isinstance(fight, Fight)
    while fight.seq < events:
        await fight.step()
    return load


async def _cold_open_ms(load: Load) -> float:
    """From connecting to the snapshot, on a server that has just started."""
    (fight,), (server,) = load.tables, load.processes
    assert isinstance(fight, Fight)
    await asyncio.to_thread(server.restart)
    started = time.perf_counter()
    (await fight.enter()).close()
    return (time.perf_counter() - started) * 1e3


async def history(rig: Rig, size: Size, report: Report) -> None:
    loads = [await _grown(rig, size.events), await _grown(rig, 1000)]
    # Both logs grow by the same amount while they are measured, so both end as far from a checkpoint.
    pair = await in_turns(loads, 750, size.rounds)
    names = (f"One table, {size.events:,} events", "One table, 1,000 events")
    report.compare(f"Cost per command at {size.events:,} events, against 1,000", 1.2, names, pair)
    opened = [[await _cold_open_ms(load) for load in loads] for _ in range(size.rounds)]
    long, short = map(median, zip(*opened, strict=True))
    report.ratio(f"Opening a cold table of {size.events:,} events, against 1,000", long, short, 2, "ms")


async def spectators(rig: Rig, size: Size, report: Report) -> None:
    loads = [await rig.fights(1, spectators=size.spectators), await rig.relay(1, size.spectators)]
    pair = await in_turns(loads, size.commands // 40, size.rounds)
    name = f"{size.spectators:,} spectators"
    report.compare(f"{name} on one table, against the relay's fan-out", 1.3, (name, f"Relay, {name}"), pair)


async def crowd(rig: Rig, size: Size, report: Report) -> None:
    tables = size.crowd
    reading = await (await rig.fights(tables, rate=tables)).run(tables * 8 * size.rounds)
    report.readings.append([f"{tables} tables", *reading.cells()])
    report.verdict(
        f"{tables} tables, {6 * tables:,} sockets, {tables} commands a second, one process",
        "p99 under 40 ms, under 600 MB",
        f"p99 {reading.p99_ms:.1f} ms, {reading.megabytes:,.0f} MB",
        reading.p99_ms < 40 and reading.megabytes < 600,
    )


async def memory(rig: Rig, size: Size, report: Report) -> None:
    """Each round opens tables, plays a little at each, and waits until they have all left memory."""
    load = await rig.fights(size.crowd * 2 // 5, env={"TABLEHOST_IDLE_SECONDS": 1})
    (server,), megabytes = load.processes, []
    assert isinstance(server, Server)
    fights = [table for table in load.tables if isinstance(table, Fight)]
    for fight in fights:
        fight.close()
    await asyncio.to_thread(server.restart)
    async with server.host() as host:
        for _ in range(3):
            for fight in fights:
                await fight.reopen()
            await load.run(8 * len(fights))
            for fight in fights:
                fight.close()
            while "tablehost_open_tables 0" not in (await host.request("GET", "/metrics")).text:
                await asyncio.sleep(0.5)
            await asyncio.sleep(3)
            megabytes.append(server.megabytes)
    measure = f"Memory after three rounds of {len(fights)} closed tables, against one round"
    report.ratio(measure, megabytes[-1], megabytes[0], 1.1, "MB")


ROWS: dict[str, Callable[[Rig, Size, Report], Awaitable[None]]] = {
    row.__name__: row for row in (sqlite, redis, history, creatures, spectators, crowd, memory)
}

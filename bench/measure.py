"""Driving tables for a while, and what that cost the processes behind them."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from bench.processes import Process
from bench.workload import Table

SETTLE_SECONDS = 0.3


@dataclass(frozen=True)
class Reading:
    cpu_us: float
    per_second: float
    p50_ms: float
    p99_ms: float
    update_bytes: float
    megabytes: float

    HEADER = ("CPU per command", "Commands a second", "p50", "p99", "Bytes per update", "Memory")

    def cells(self) -> list[str]:
        return [
            *(
                f"{self.cpu_us:,.0f} µs",
                f"{self.per_second:,.0f}",
                f"{self.p50_ms:.1f} ms",
                f"{self.p99_ms:.1f} ms",
            ),
            *(f"{self.update_bytes:,.0f}", f"{self.megabytes:,.0f} MB"),
        ]


@dataclass(frozen=True)
class Load:
    """Tables, and the processes that serve them. `rate` is commands a second in all; 0 is flat out."""

    tables: Sequence[Table]
    processes: Sequence[Process]
    rate: float = 0

    async def run(self, commands: int) -> Reading:
        """Each table waits for an answer before it sends its next command."""
        steps = max(commands // len(self.tables), 1)
        for table in self.tables:
            table.sent.clear()
            table.arrivals.frames = table.arrivals.bytes = 0
            table.arrivals.last.clear()
        cpu, started = self._cpu(), time.perf_counter()
        await asyncio.gather(*(self._drive(index, steps, started) for index in range(len(self.tables))))
        seconds = time.perf_counter() - started
        await self._settle()
        delays = sorted(t.arrivals.last[seq] - at for t in self.tables for seq, at in t.sent.items())
        return Reading(
            (self._cpu() - cpu) / len(delays) * 1e6,
            len(delays) / seconds,
            median(delays) * 1e3,
            delays[int(len(delays) * 0.99)] * 1e3,
            sum(table.arrivals.bytes for table in self.tables) / self._frames(),
            sum(process.megabytes for process in self.processes),
        )

    async def _drive(self, index: int, steps: int, started: float) -> None:
        table = self.tables[index]
        for step in range(steps):
            if not self.rate:
                await table.step()
                continue
            due = started + (step * len(self.tables) + index) / self.rate
            await asyncio.sleep(max(due - time.perf_counter(), 0))
            await table.step()
            # Timed from when it was due, so that a stall is not hidden by the commands it held back.
            seq = next(reversed(table.sent))
            table.sent[seq] = min(table.sent[seq], due)

    async def _settle(self) -> None:
        frames = -1
        while frames != (frames := self._frames()):
            await asyncio.sleep(SETTLE_SECONDS)

    def _frames(self) -> int:
        return sum(table.arrivals.frames for table in self.tables)

    def _cpu(self) -> float:
        return sum(process.cpu_seconds for process in self.processes)


async def in_turns(loads: Sequence[Load], commands: int, rounds: int) -> list[Reading]:
    """Each load's median round by CPU. They take turns, so that a noisy minute hits them all alike."""
    readings = [[await load.run(commands) for load in loads] for _ in range(rounds)]
    return [sorted(own, key=lambda r: r.cpu_us)[rounds // 2] for own in zip(*readings, strict=True)]

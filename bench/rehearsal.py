"""200 runs of four heroes against six monsters: `python -m bench.rehearsal`."""

import asyncio
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import httpx
import msgspec
import psutil

from bench.bystander import Bystander, new_gm
from bench.processes import Server
from bench.report import Report
from tablehost_client import Member

RUNS = 200
ROUNDS = 5
FOES = {
    "nimble": {"mudling-raider": 3, "mudling-drummer": 1, "grey-wolf": 1, "bristleback-boar": 1},
    "shadowdark": {"bone-picker": 3, "rattle-guard": 2, "drowned-sexton": 1},
}


def _cpu_seconds(server: Server) -> float:
    """With its workers'."""
    workers = (one.cpu_times() for one in psutil.Process(server.process.pid).children())
    return server.cpu_seconds + sum(float(times.user + times.system) for times in workers)


async def _rehearse(server: Server, gm: Member, game: str, readings: list[tuple[float, ...]]) -> None:
    """A reading has the seconds to the first figures and to the last, each by the clock and of CPU."""
    entries = [{"entry": f"starter-{name}", "count": count} for name, count in FOES[game].items()]
    address, headers = f"{gm.url}{gm.path}/queries/fight.rehearse", {"authorization": f"Bearer {gm.token}"}
    async with httpx.AsyncClient(
        timeout=120, headers=headers, params={"progress": 1}, verify=False
    ) as client:
        start, cpu, marks = time.monotonic(), _cpu_seconds(server), []
        async with client.stream("POST", address, json={"entries": entries, "runs": RUNS}) as response:
            async for line in response.aiter_lines():
                figures = msgspec.json.decode(line)
                marks.append((time.monotonic() - start, _cpu_seconds(server) - cpu))
    assert figures["runs"] == RUNS, figures
    readings.append((*marks[0], *marks[-1]))


async def measure(server: Server, game: str, report: Report) -> None:
    readings: list[tuple[float, ...]] = []
    async with await new_gm(server, game, "demo") as gm:
        for _ in range(1 + ROUNDS):
            await _rehearse(server, gm, game, readings)
        async with Bystander(server) as bystander:
            await bystander.during(game, _rehearse(server, gm, game, []))
    for how, reading in (
        ("a new worker", readings[0]),
        ("again", tuple(map(median, zip(*readings[1:], strict=True)))),
    ):
        for what, target, (seconds, cpu) in (
            ("First figures", 1, reading[:2]),
            (f"{RUNS} runs", 5, reading[2:]),
        ):
            result = f"{seconds:.2f} s, {cpu:.2f} s of CPU"
            report.verdict(f"{what}, {game}, {how}", f"{target} s", result, seconds <= target)
    worst = bystander.worst_ms
    report.verdict(f"Longest wait of another table, {game}", "100 ms", f"{worst:.0f} ms", worst <= 100)


if __name__ == "__main__":
    with Report() as results:
        for name in FOES:
            with TemporaryDirectory() as folder, Server(Path(folder)) as running:
                asyncio.run(measure(running, name, results))

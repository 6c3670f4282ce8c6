"""How long one table's worst inputs hold up another table: `python -m bench.stalls`."""

import asyncio
import io
import time
import zipfile
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from itertools import count
from multiprocessing import get_context
from multiprocessing.sharedctypes import Synchronized
from multiprocessing.synchronize import Event
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Self

import msgspec
import typer

from bench.dungeon import painting
from bench.notebook import vault
from bench.processes import Server
from bench.report import Report
from tablehost_client import Member, Rejected, join
from tablehost_protocol import Json

encode = msgspec.json.encode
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
                await asyncio.sleep(0.01)

    asyncio.run(play())


class Bystander(AsyncExitStack):
    """A second table, played from a process of its own so that the input's sender cannot delay its clock."""

    def __init__(self, server: Server) -> None:
        super().__init__()
        self.worst_ms = 0.0
        self._server = server
        self._longest = _SPAWN.Value("d")

    async def __aenter__(self) -> Self:
        async with self._server.host() as host:
            table, playing = await host.create_table("nimble", "Bystander"), _SPAWN.Event()
        process = _SPAWN.Process(target=_stand_by, args=(self._server.url, table, self._longest, playing))
        process.start()
        self.callback(process.join)
        self.callback(process.kill)
        if not await asyncio.to_thread(playing.wait, 60):
            await self.aclose()
            raise RuntimeError("The second table did not start to play.")
        return self

    async def during(self, name: str, work: Awaitable[object]) -> None:
        self._longest.value = 0
        started, outcome = time.monotonic(), "done"
        try:
            await work
        except Rejected as refusal:
            outcome = f"refused: {refusal.message[:70]}"
        seconds = time.monotonic() - started
        await asyncio.sleep(0.3)
        stall = 1000 * (self._longest.value or time.monotonic() - started)
        self.worst_ms = max(self.worst_ms, stall)
        print(f"{stall:5.0f} ms  {name} ({seconds:.1f} s, {outcome})", flush=True)


def _zipped(data: bytes) -> bytes:
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("file.json", data)
    return out.getvalue()


def _item(description: str) -> bytes:
    return encode(
        {"_id": "a" * 16, "name": "Axe", "type": "object", "system": {"description": {"public": description}}}
    )


def _walls(pieces: int) -> bytes:
    random = Random(0)
    starts = ((random.uniform(0, 198), random.uniform(0, 198)) for _ in range(pieces))
    lines = [[{"x": x, "y": y}, {"x": x + random.random(), "y": y + random.random()}] for x, y in starts]
    size = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 200, "y": 200}, "pixels_per_grid": 40}
    return encode({"resolution": size, "line_of_sight": lines})


async def _files(server: Server, bystander: Bystander) -> None:
    files: list[tuple[str, str, str, Callable[[], bytes]]] = [
        (
            "A stat block with a million spaces",
            "shadowdark",
            "a.txt",
            lambda: b"Wolf\nAC 1, HP 2, ATK" + b" " * 10**6 + b"x",
        ),
        ("A description of 40,000 spaces", "nimble", "a.json", lambda: _item("a" + " " * 40_000 + "b")),
        ("A description of 20,000 nested tags", "nimble", "a.json", lambda: _item("<div>" * 20_000)),
        (
            "24 MB of empty lists in a zip",
            "nimble",
            "a.zip",
            lambda: _zipped(b"[" + b"[]," * 8_000_000 + b"[]]"),
        ),
        ("60 MB of text", "shadowdark", "a.txt", lambda: b"word " * 12_000_000),
        ("5,000 pages", "generic", "a.zip", lambda: vault(5000)),
    ]
    for name, game, filename, make in files:
        async with await new_gm(server, game) as gm, gm.connect():
            await bystander.during(name, gm.import_file(filename, make()))
    async with await new_gm(server, "generic") as gm:
        await bystander.during("A picture of 8,000 by 8,000 pixels", gm.upload_picture(painting(8000, 8000)))


async def _commands(server: Server, bystander: Bystander) -> None:
    async with await new_gm(server, "nimble", "demo") as gm, gm.connect():
        big = {"name": "Big", "formula": "5d1000"}
        ogre = (await gm.do("creature.create", name="Ogre", kind="npc", max_hp=9, actions=[big]))["creature"]
        action = (await gm.view())["creatures"][ogre]["actions"][0]["id"]
        preview = gm.query("action.preview", creature=ogre, action=action, advantage=5)
        await bystander.during("The odds of 5d1000 with advantage 5", preview)
        nested = {"name": "Axe", "description": "<div>" * 20_000}
        await bystander.during(
            "Saving 20,000 nested tags", gm.do("library.save", kind="item", content=nested)
        )
        await bystander.during("A page of 50,000 brackets", gm.do("note.save", title="A", text="[" * 50_000))
        await bystander.during("A page of 16,000 stars", gm.do("note.save", title="B", text="*a " * 16_000))
        await bystander.during("A formula of 80 dice", gm.do("dice.roll", formula="+".join(["d1000"] * 80)))
        scene = (await gm.do("scene.create", name="Vast", cols=200, rows=200))["scene"]
        await gm.do("fog.paint", scene=scene, cover=True)
        await bystander.during("Showing a fogged scene of 200 by 200", gm.do("scene.show", scene=scene))
        (monster, *_) = (await gm.get("library", kind="monster"))["entries"]
        await bystander.during(
            "Placing 20 monsters there", gm.do("creature.spawn", entry=monster["id"], count=20)
        )


async def _maps(server: Server, bystander: Bystander) -> None:
    async with await new_gm(server, "nimble", "demo") as gm, gm.connect():
        before = (await gm.view())["scenes"]
        await bystander.during("A map of 49,000 walls", gm.import_file("a.uvtt", _walls(49_000)))
        (scene,) = (await gm.view())["scenes"].keys() - before.keys()
        await bystander.during("Showing it", gm.do("scene.show", scene=scene))
        wall: Json = {"points": [(1, 1), (2, 2)]}
        await bystander.during("One more wall", gm.do("map.edit", scene=scene, walls=[wall]))
        await bystander.during("Deleting it", gm.do("scene.delete", scene=scene))


async def measure(server: Server, report: Report) -> None:
    async with server.host() as host:  # A game's code loads once.
        for game in ("nimble", "shadowdark", "generic"):
            await host.create_table(game, "Warm", "demo")
    async with Bystander(server) as bystander:
        for inputs in (_commands, _maps, _files):
            await inputs(server, bystander)
    worst = bystander.worst_ms
    report.verdict("Worst stall of a second table", "100 ms", f"{worst:.0f} ms", worst <= 100)


def main() -> None:
    with TemporaryDirectory() as folder, Server(Path(folder)) as server, Report() as report:
        asyncio.run(measure(server, report))


if __name__ == "__main__":
    typer.run(main)

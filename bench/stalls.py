"""How long one table's worst inputs hold up another table: `python -m bench.stalls`."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
import typer

from bench.archives import zipped
from bench.bystander import Bystander, new_gm
from bench.dungeon import painting
from bench.extremes import ALL, IDLE_SECONDS, item, walls
from bench.processes import Server
from bench.report import Report
from tablehost_protocol import Json

encode = msgspec.json.encode


async def _files(server: Server, bystander: Bystander) -> None:
    files: list[tuple[str, str, str, Callable[[], bytes]]] = [
        (
            "A stat block with a million spaces",
            "shadowdark",
            "a.txt",
            lambda: b"Wolf\nAC 1, HP 2, ATK" + b" " * 10**6 + b"x",
        ),
        (
            "A description of 40,000 spaces",
            "nimble",
            "a.json",
            lambda: encode(item(1, "a" + " " * 40_000 + "b")),
        ),
        (
            "A description of 20,000 nested tags",
            "nimble",
            "a.json",
            lambda: encode(item(1, "<div>" * 20_000)),
        ),
        (
            "24 MB of empty lists in a zip",
            "nimble",
            "a.zip",
            lambda: zipped([("file.json", b"[" + b"[]," * 8_000_000 + b"[]]")]),
        ),
        ("60 MB of text", "shadowdark", "a.txt", lambda: b"word " * 12_000_000),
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
        for name, text in (
            ("50,000 brackets", "[" * 50_000),
            ("16,000 stars", "*a " * 16_000),
            ("12,000 dice", "1d6 " * 12_000),
        ):
            saved = await bystander.during(f"A page of {name}", gm.do("note.save", title=name, text=text))
            await bystander.during("  Reading it", gm.query("note.read", **saved or {}))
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
        await bystander.during("A map of 49,000 walls", gm.import_file("a.uvtt", walls(49_000)))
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
        for inputs in (_commands, _maps, _files, *ALL):
            await inputs(server, bystander)
    worst = bystander.worst_ms
    report.verdict("Worst stall of a second table", "100 ms", f"{worst:.0f} ms", worst <= 100)


def main() -> None:
    with (
        TemporaryDirectory() as folder,
        Server(Path(folder), env={"TABLEHOST_IDLE_SECONDS": IDLE_SECONDS}) as server,
        Report() as report,
    ):
        asyncio.run(measure(server, report))


if __name__ == "__main__":
    typer.run(main)

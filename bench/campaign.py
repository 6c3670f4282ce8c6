"""What a years-long campaign costs, against one a tenth of its size: `python -m bench.campaign`."""

import asyncio
import io
import shutil
import time
import zipfile
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
from playwright.async_api import async_playwright

from bench.bystander import Bystander
from bench.chromium import HOST, launch
from bench.dungeon import painting
from bench.loading import SHOWN, SlowLink
from bench.notebook import vault
from bench.processes import Server
from bench.report import Report
from bench.workload import Fight
from tablehost.store.sqlite import FILENAME

CREATURES, HEROES, SCENES, NOTES, COMMANDS = 500, 20, 60, 2000, 100_000
ROUNDS = 3


async def played(server: Server, share: float, packs: bytes | None) -> Fight:
    async with server.host() as host:
        fight = await Fight.new(server, host, round((CREATURES - HEROES) * share))
    async with fight.member() as gm:
        if packs:
            await gm.import_file("packs.zip", packs)
        await gm.import_file("vault.zip", vault(round(NOTES * share), words=260))
        art = painting(2048, 1536)
        for number in range(round(SCENES * share)):
            await gm.do(
                "scene.create", name=f"Map {number}", picture=(await gm.upload_picture(art))["picture"]
            )
        menus = await gm.query("hero.options")
        for number in range(round(HEROES * share)):
            picks = {
                kind: menus[kind][number % len(menus[kind])]["id"]
                for kind in ("class", "ancestry", "background")
            }
            hero = (await gm.do("hero.create", name=f"Veteran {number}", **picks))["creature"]
            for _ in range(19):
                await gm.do("hero.level_up", creature=hero)
    while fight.seq < COMMANDS * share:
        await fight.step()
    fight.close()
    return fight


async def restore_seconds(folder: Path, archive: bytes) -> float:
    with Server(folder) as server:
        async with server.host() as host:
            await host.create_table("nimble", "So that the game is loaded")
            started = time.monotonic()
            await host.restore(archive)
            return time.monotonic() - started


async def page_seconds(server: Server, fight: Fight) -> float:
    """A returning GM: the client's files are in the browser, and the table is not in the server's memory."""
    link = SlowLink(server.port, bits_a_second=2e6)
    async with await asyncio.start_server(link.serve, "127.0.0.1") as relay, async_playwright() as playwright:
        page = await (await launch(playwright)).new_page()
        address = f"http://{HOST}:{relay.sockets[0].getsockname()[1]}/t/{fight.id}"
        await page.goto(f"{address}#{fight.invites['gm']}")
        await page.get_by_label("Your name").fill("Returning GM")
        await page.keyboard.press("Enter")
        await page.evaluate(SHOWN, ".table-main")
        seconds = []
        for _ in range(ROUNDS):
            await asyncio.sleep(3)
            await page.goto("about:blank")
            await asyncio.to_thread(server.restart)
            started, link.bytes_down = time.monotonic(), 0
            await page.goto(address, wait_until="commit")
            await page.evaluate(SHOWN, ".table-main")
            seconds.append(time.monotonic() - started)
        print(f"The GM's page took {link.bytes_down / 1000:,.0f} kB.")
        return median(seconds)


async def worst_stall(server: Server, fight: Fight, archive: bytes) -> float:
    await asyncio.to_thread(server.restart)
    async with Bystander(server) as bystander, fight.member() as gm, server.host() as host:
        await bystander.during("Opening it", gm.request("GET", f"{gm.path}/view"))
        await bystander.during("A view of the past", gm.request("GET", f"{gm.path}/view?at={fight.seq // 2}"))
        async with gm.connect():
            await bystander.during("A member's rename", gm.do("member.rename", member=gm.id, name="Other"))
            await bystander.during("Rewinding by half", gm.do("table.rewind", to=fight.seq // 2))
        await bystander.during("Its export", gm.export())
        await bystander.during("Its restore", host.restore(archive))
        return bystander.worst_ms


async def measure(folder: Path, packs: bytes | None, report: Report) -> None:
    with Server(folder / "usual") as small, Server(folder / "large") as server:
        usual, large = await played(small, 0.1, packs), await played(server, 1, packs)
        archives = [await large.archive(), await usual.archive()]
        server.stop()
        with zipfile.ZipFile(io.BytesIO(archives[0])) as archive:
            held = sum(info.file_size for info in archive.infolist())
        stored = (server.data / FILENAME).stat().st_size
        report.ratio("Its store, against its log and pictures", stored / 1e6, held / 1e6, 1.3, "MB")
        rounds = [
            [await restore_seconds(folder / f"restored-{n}-{len(one)}", one) for one in archives]
            for n in range(ROUNDS)
        ]
        long, short = (1000 * median(own) for own in zip(*rounds, strict=True))
        report.ratio("Its restore, against the usual campaign's", long, short, 11, "ms")
        await asyncio.to_thread(server.start)
        seconds = await page_seconds(server, large)
        report.verdict("Its GM's page at 2 Mbit/s", "4 s", f"{seconds:.1f} s", seconds <= 4)
        stall = await worst_stall(server, large, archives[0])
        report.verdict("Worst stall that it gives a second table", "100 ms", f"{stall:.0f} ms", stall <= 100)


def main(
    packs: Annotated[
        Path | None, typer.Option(help="A Nimble packs folder, in place of the starter set.")
    ] = None,
) -> None:
    with TemporaryDirectory() as folder, Report() as report:
        zipped = Path(shutil.make_archive(f"{folder}/packs", "zip", packs)).read_bytes() if packs else None
        asyncio.run(measure(Path(folder), zipped, report))


if __name__ == "__main__":
    typer.run(main)

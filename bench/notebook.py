"""What 2,000 pages cost: `python -m bench.notebook`."""

import asyncio
import random
import statistics
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.archives import zipped
from bench.processes import Server
from tablehost_client import Member, join

PAGES, WORDS_A_PAGE = 2000, 450
ROUNDS, COMMANDS = 5, 1000


def vault(pages: int = PAGES, words: int = WORDS_A_PAGE) -> bytes:
    chance = random.Random(0)
    known = ["".join(chance.choices("aeioulnrstmdk", k=chance.randint(2, 9))) for _ in range(20_000)]
    texts = (" ".join(chance.choices(known, k=words)).encode() for _ in range(pages))
    return zipped((f"Part {page // 50}/Room {page}.md", text) for page, text in enumerate(texts))


async def microseconds_a_command(server: Server, gm: Member) -> float:
    async with gm.connect() as live:
        start = server.cpu_seconds
        for _ in range(COMMANDS):
            await live.do("dice.roll", formula="2d6")
        return (server.cpu_seconds - start) / COMMANDS * 1e6


async def measure(server: Server) -> None:
    async with server.host() as host:
        tables = [await host.create_table("nimble", name, "demo") for name in ("Bare", "Full")]
    bare, full = [await join(server.url, table["id"], table["invites"]["gm"], "GM") for table in tables]
    async with bare, full:
        start = time.monotonic()
        await full.import_file("vault.zip", vault())
        print(f"Importing {PAGES:,} pages: {time.monotonic() - start:.1f} s")
        rounds = [[await microseconds_a_command(server, gm) for gm in (bare, full)] for _ in range(ROUNDS)]
        without, with_pages = map(statistics.median, zip(*rounds, strict=True))
        print(f"CPU per command: {with_pages:.0f} µs, against {without:.0f} µs without them")
        searches = []
        for words in ("a", "room 19", "stone", "no such words here") * ROUNDS:
            start = time.monotonic()
            await full.query("note.search", q=words)
            searches.append(1000 * (time.monotonic() - start))
        print(f"A search: {statistics.median(searches):.0f} ms, at most {max(searches):.0f} ms")


if __name__ == "__main__":
    with TemporaryDirectory() as folder, Server(Path(folder)) as running:
        asyncio.run(measure(running))

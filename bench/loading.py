"""How long a page takes over a slow link: `python -m bench.loading`.

Chromium reaches the server through a relay on loopback that has one line of 5 Mbit/s each way, and adds
100 ms to each round trip and to opening each connection. The relay counts the requests that cross it.
"""

import asyncio
import re
import statistics
import time
from collections.abc import Awaitable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.async_api import async_playwright

from bench.chromium import HOST, launch
from bench.processes import Server

ROUNDS = 5
DOOR, TABLE, RELOAD = "From a first click on the invite to the door", "From there to the table", "A reload"
SELECTORS = {DOOR: ".small-page input", TABLE: ".table-main", RELOAD: ".table-main"}
SHOWN = """async (selector) => {
    while (!document.querySelector(selector)) await new Promise(requestAnimationFrame);
}"""
REQUEST_LINE = re.compile(rb"^(?:GET|POST) (\S+) HTTP/1\.1\r$", re.MULTILINE)


class SlowLink:
    def __init__(self, port: int, bits_a_second: float = 5e6, round_trip: float = 0.1) -> None:
        self.requests: list[str] = []
        self.bytes_down = 0
        self._port, self._rate, self._round_trip = port, bits_a_second / 8, round_trip
        self._free_at = {"up": 0.0, "down": 0.0}

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(ConnectionError, asyncio.CancelledError):
            await asyncio.sleep(self._round_trip)
            answers, questions = await asyncio.open_connection("127.0.0.1", self._port)
            await asyncio.gather(self._carry(reader, questions, "up"), self._carry(answers, writer, "down"))

    async def _carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, way: str) -> None:
        loop = asyncio.get_running_loop()
        while data := await reader.read(8192):
            if way == "up":
                self.requests += map(bytes.decode, REQUEST_LINE.findall(data))
            else:
                self.bytes_down += len(data)
            self._free_at[way] = max(self._free_at[way], loop.time()) + len(data) / self._rate
            loop.call_at(self._free_at[way] + self._round_trip / 2, writer.write, data)
        loop.call_at(max(self._free_at[way], loop.time()) + self._round_trip, writer.close)


async def measure(server: Server) -> None:
    async with server.host() as host:
        table = await host.create_table("nimble", "Demo", "demo")
    link = SlowLink(server.port)
    results: dict[str, list[tuple[float, int, int]]] = {}

    async def timed(name: str, step: Awaitable[object], *, settle: float = 0) -> None:
        start, link.requests, link.bytes_down = time.monotonic(), [], 0
        await step
        await asyncio.wait_for(page.evaluate(SHOWN, SELECTORS[name]), 30)
        seconds = time.monotonic() - start
        await asyncio.sleep(settle)
        results.setdefault(name, []).append((seconds, len(link.requests), link.bytes_down))

    async with await asyncio.start_server(link.serve, "127.0.0.1") as relay, async_playwright() as playwright:
        address = f"http://{HOST}:{relay.sockets[0].getsockname()[1]}/t/{table['id']}"
        browser = await launch(playwright)
        for number in range(ROUNDS):
            page = await browser.new_page()
            await timed(DOOR, page.goto(f"{address}#{table['invites']['player']}", wait_until="commit"))
            await page.get_by_label("Your name").fill(f"Guest {number}")
            await timed(TABLE, page.keyboard.press("Enter"))
            await asyncio.sleep(3)
            await timed(RELOAD, page.reload(wait_until="commit"), settle=1)
            await page.close()
    print("| Step | Seconds | Requests | kB |\n| --- | --- | --- | --- |")
    for name, rounds in results.items():
        seconds, requests, size = map(statistics.median, zip(*rounds, strict=True))
        print(f"| {name} | {seconds:.2f} | {requests} | {size / 1000:.0f} |")


if __name__ == "__main__":
    with TemporaryDirectory() as folder, Server(Path(folder)) as running:
        asyncio.run(measure(running))

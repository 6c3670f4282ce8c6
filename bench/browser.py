"""How the pages feel with 60 creatures: `python -m bench.browser`.

A GM clicks Next turn, and a player's page reports when the frame that shows it has been drawn. Then the
GM's creature list is scrolled, a step every frame. Both pages, the server and Chromium share this machine.
"""

import asyncio
import statistics
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.async_api import Browser, Page, async_playwright

from bench.chromium import launch
from bench.processes import Server
from tablehost_client import join

CREATURES = 60
CLICKS = 60
FRAMES = 300

NOTE_CLICKS = """() => {
    addEventListener("click", () => (window.clicked = performance.timeOrigin + performance.now()), true);
}"""
AWAIT_TURN = """() => {
    window.shown = new Promise((resolve) => {
        const watcher = new MutationObserver(() => {
            watcher.disconnect();
            // The page patches itself in an animation frame, so a task queued now runs after the paint.
            setTimeout(() => resolve(performance.timeOrigin + performance.now()));
        });
        watcher.observe(document.body, { subtree: true, attributeFilter: ["aria-current"] });
    });
}"""
SCROLL = """async (frames) => {
    const list = document.querySelector(".list-scroll");
    const times = [];
    while (times.length < frames) {
        times.push(await new Promise(requestAnimationFrame));
        list.scrollTop = (list.scrollHeight - list.clientHeight) * Math.abs(((times.length / 60) % 2) - 1);
    }
    return times;
}"""


async def enter(browser: Browser, link: str) -> Page:
    page = await browser.new_page(viewport={"width": 1440, "height": 900})
    await page.goto(link)
    await page.get_by_label("Your name").fill("Someone")
    await page.keyboard.press("Enter")
    await page.locator(".carousel").wait_for()
    return page


async def set_table(server: Server) -> dict[str, str]:
    """A running fight on the demo map. Returns the invite links."""
    async with server.host() as host:
        table = await host.create_table("nimble", "Horde", "demo")
    async with await join(server.url, table["id"], table["invites"]["gm"], "GM") as gm:
        (entry, *_) = (await gm.get("library", kind="monster", tag="npc"))["entries"]
        await gm.do(
            "creature.spawn", entry=entry["id"], count=CREATURES - len((await gm.view())["creatures"])
        )
        await gm.do("combat.start")
    return {role: f"{server.url}/t/{table['id']}#{invite}" for role, invite in table["invites"].items()}


async def measure(server: Server) -> None:
    links = await set_table(server)
    async with async_playwright() as playwright:
        browser = await launch(playwright)
        gm, player = await enter(browser, links["gm"]), await enter(browser, links["player"])
        await gm.evaluate(NOTE_CLICKS)
        delays = []
        for _ in range(CLICKS):
            await asyncio.sleep(0.6)  # The carousel glides for a moment, as it does between real turns.
            await player.evaluate(AWAIT_TURN)
            await gm.get_by_role("button", name="Next turn").click()
            delays.append(await player.evaluate("window.shown") - await gm.evaluate("window.clicked"))
        gaps = [later - earlier for earlier, later in pairwise(await gm.evaluate(SCROLL, FRAMES))]
        print(f"Chromium {browser.version}, headless, without a GPU\n")
    p95 = statistics.quantiles(delays, n=20)[-1]
    print("| Measure | Target | Result |\n| --- | --- | --- |")
    median, rate = statistics.median(delays), 1000 / statistics.mean(gaps)
    print(f"| Click to another member's screen | median under 100 ms | {median:.0f} ms, p95 {p95:.0f} ms |")
    late = sum(gap > 25 for gap in gaps)
    print(f"| Scrolling the list | 60 frames a second | {rate:.1f}, {late} of {len(gaps)} late |")


if __name__ == "__main__":
    with TemporaryDirectory() as folder, Server(Path(folder)) as running:
        asyncio.run(measure(running))

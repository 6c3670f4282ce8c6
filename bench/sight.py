"""What walls, light and tiles cost: `python -m bench.sight [steps] [screens] [fog]`."""

import asyncio
import statistics
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.async_api import Browser, Page, async_playwright

from bench.chromium import launch
from bench.dungeon import PIECES, PIXELS, Dungeon, new_dungeon, new_table, painting
from bench.processes import Server

ROUNDS, STEPS_A_ROUND = 9, 10
LEADERS = (2, 3)
SCREEN_STEPS, STROKES, FRAMES = 40, 50, 240

# The tiles that the view entitles to and the screen has room for are all asked for in one drawing.
WATCH_TILES = """() => {
    const source = Object.getOwnPropertyDescriptor(HTMLImageElement.prototype, "src");
    const state = (window.tiles = { coming: new Set(), shownAt: 0 });
    Object.defineProperty(HTMLImageElement.prototype, "src", {
        set(url) {
            state.coming.add(this);
            this.addEventListener("load", () => requestAnimationFrame(() => setTimeout(() => {
                state.coming.delete(this);
                state.shownAt = performance.timeOrigin + performance.now();
            })));
            source.set.call(this, url);
        },
    });
}"""
SETTLED = """async () => {
    const waiting = () => [...tiles.coming].some((image) => image.hasAttribute("src"));
    do await new Promise((done) => setTimeout(done, 300));
    while (waiting());
    const bytes = performance.getEntriesByType("resource").reduce((sum, one) => sum + one.transferSize, 0);
    performance.clearResourceTimings();
    return [tiles.shownAt, bytes];
}"""
CIRCLE = """async (frames) => {
    const frame = document.querySelector(".map-frame");
    const times = [];
    while (times.length < frames) {
        times.push(await new Promise(requestAnimationFrame));
        const turn = times.length / 20;
        const clientX = start.clientX + 150 * Math.sin(turn);
        const clientY = start.clientY + 90 * (1 - Math.cos(turn));
        const { pointerId } = start;
        frame.dispatchEvent(new PointerEvent("pointermove", { pointerId, clientX, clientY }));
    }
    return times;
}"""


def report(measure: str, target: str, result: str) -> None:
    print(f"| {measure} | {target} | {result} |", flush=True)


async def cpu_of_a_walk(server: Server, dungeon: Dungeon) -> tuple[Callable[[int], Awaitable[float]], ...]:
    """Two ways to spend a round, each of which returns the server's CPU for one command, in milliseconds."""
    sockets = [await STACK.enter_async_context(one.connect()) for one in (*dungeon.players, dungeon.gm)]
    view = await dungeon.gm.view()

    async def walk(round: int) -> float:
        began = server.cpu_seconds
        for x in range(round * STEPS_A_ROUND, (round + 1) * STEPS_A_ROUND):
            for hero in LEADERS:
                await sockets[hero].send("token.move", dungeon.step(hero, (x + 3, 4 + hero % 2)))
        return (server.cpu_seconds - began) / STEPS_A_ROUND / len(LEADERS) * 1e3

    async def attack(_: int) -> float:
        hero, began, count = dungeon.heroes[0], server.cpu_seconds, 16 * STEPS_A_ROUND
        action = view["creatures"][hero]["actions"][0]["id"]
        for _ in range(count):
            await sockets[0].do("action.use", creature=hero, action=action, targets=dungeon.heroes[1:2])
        return (server.cpu_seconds - began) / count * 1e3

    return walk, attack


async def steps(server: Server) -> None:
    """Every step is onto a square that nobody has stood on, so nothing of it is worked out already."""
    picture = painting(PIXELS, PIXELS)
    walk, attack = await cpu_of_a_walk(server, await new_dungeon(server, picture))
    among_more, _ = await cpu_of_a_walk(server, await new_dungeon(server, picture, 9 * PIECES))
    rounds = [[await spend(round) for spend in (walk, attack, among_more)] for round in range(ROUNDS)]
    step, blow, crowded = map(statistics.median, zip(*rounds, strict=True))
    report(
        "Server CPU for a hero's step, without tiles",
        "at most 10× an attack's",
        f"{step / blow:.1f}× ({step:.1f} against {blow:.2f} ms)",
    )
    report("The same with ten times the walls elsewhere", "at most 1.5×", f"{crowded / step:.2f}×")


async def enter(browser: Browser, link: str) -> Page:
    page = await browser.new_page(viewport={"width": 1440, "height": 900})
    await page.add_init_script(f"({WATCH_TILES})()")
    await page.goto(link)
    await page.get_by_label("Your name").fill(f"Guest {link[-4:]}")
    await page.keyboard.press("Enter")
    await page.locator(".map-frame").wait_for()
    await page.evaluate(SETTLED)
    return page


async def frame_rate(page: Page, x: float, y: float) -> float:
    await page.evaluate("addEventListener('pointerdown', (event) => (window.start = event), true)")
    await page.mouse.move(x, y)
    await page.mouse.down()
    gaps = [later - earlier for earlier, later in pairwise(await page.evaluate(CIRCLE, FRAMES))]
    await page.mouse.up()
    return 1000 / float(statistics.mean(gaps))


async def screens(server: Server) -> None:
    dungeon = await new_dungeon(server, painting(PIXELS, PIXELS))
    walker = await STACK.enter_async_context(dungeon.players[0].connect())
    async with async_playwright() as playwright, await launch(playwright) as browser:
        page, delays, sizes = await enter(browser, dungeon.links["player"]), [], []
        received: list[int] = []
        session = await page.context.new_cdp_session(page)
        await session.send("Network.enable")
        session.on(
            "Network.webSocketFrameReceived", lambda e: received.append(len(e["response"]["payloadData"]))
        )
        for x in range(3, 3 + SCREEN_STEPS):
            received.clear()
            sent = time.time() * 1e3
            await walker.send("token.move", dungeon.step(0, (x, 4)))
            shown, size = await page.evaluate(SETTLED)
            if shown > sent:
                delays.append(shown - sent)
                sizes.append(size + sum(received))
        report(
            "From a step to new ground on another player's screen",
            "150 ms median, 100 KB",
            f"{statistics.median(delays):.0f} ms, {statistics.median(sizes) / 1e3:.0f} KB",
        )
        rates = [await frame_rate(page, 700, 200)]
        await page.close()
        gm = await enter(browser, dungeon.links["gm"])
        rates.append(await frame_rate(gm, 700, 75))
        await gm.get_by_role("button", name="Fit the map").click()
        box = await gm.locator(".token[data-kind=hero]").last.bounding_box()
        assert box
        rates.append(await frame_rate(gm, box["x"] + box["width"] / 2, box["y"] + box["height"] / 2))
        result = "{:.0f} panning as a player, {:.0f} as a GM, {:.0f} dragging as a GM".format(*rates)
        report("Panning and dragging in Chromium", "60 frames a second", result)


async def fog(server: Server) -> None:
    dungeon = await new_table(server, painting(6000, 4000), 100)
    gm = await STACK.enter_async_context(dungeon.gm.connect())
    await gm.do("fog.paint", scene=dungeon.scene, cover=True)
    await gm.do("scene.show", scene=dungeon.scene)
    async with async_playwright() as playwright, await launch(playwright) as browser:
        page = await enter(browser, dungeon.links["player"])
        for stroke in range(STROKES):
            cells = [(stroke + dx, y) for dx in range(3) for y in range(stroke % 4 * 9, stroke % 4 * 9 + 12)]
            sent = time.time() * 1e3
            await gm.do("fog.paint", scene=dungeon.scene, cover=False, cells=cells)
        shown, _ = await page.evaluate(SETTLED)
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    peak = int(status.partition("VmHWM:")[2].split()[0]) / 1e3
    report(
        f"After {STROKES} quick fog strokes on 6000×4000, the last one shows in",
        "1 s, under 500 MB",
        f"{(shown - sent) / 1e3:.2f} s, {peak:.0f} MB at the peak",
    )


STACK = AsyncExitStack()
PARTS = {"steps": steps, "screens": screens, "fog": fog}


async def main(names: list[str]) -> None:
    print("| Measure | Target | Result |\n| --- | --- | --- |")
    for name in names or PARTS:
        roomy = {"TABLEHOST_MAX_WALL_PIECES": 10 * PIECES}
        with TemporaryDirectory() as folder, Server(Path(folder), env=roomy) as server:
            async with STACK:
                await PARTS[name](server)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))

"""Chromium, as people at a table use it.

Pages load from a made-up host name over plain HTTP, like a phone on a home network, so a test fails if
the client leans on what browsers withhold there. Set SCREENSHOTS to a folder to keep a picture of every
screen that a test inspects.
"""

import os
import re
from pathlib import Path

from playwright.async_api import expect

from bench.chromium import HOST

DESKTOP = {"width": 1440, "height": 900}
PHONE = {"width": 390, "height": 844}
AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
# A finding has the impact of its rule, so the lesser rules need not run at all.
RUN_AXE = """async () => {
    const lesser = axe._audit.rules.filter((rule) => ["minor", "moderate"].includes(rule.impact));
    const rules = Object.fromEntries(lesser.map((rule) => [rule.id, { enabled: false }]));
    const found = await axe.run({ rules, resultTypes: ["violations"], preload: false });
    return found.violations;
}"""
# Chromium itself logs every refused request and lost socket, which tests cause on purpose.
NETWORK_NOISE = ("Failed to load resource: net::", "status of 4", "status of 503", "WebSocket connection to")

expect.set_options(timeout=15_000)


def home_network(url):
    return url.replace("127.0.0.1", HOST)


class Browsers:
    """Opens pages, each in a browser profile of its own, and collects their errors."""

    def __init__(self, browser):
        self.browser = browser
        self.errors = []
        self.locale = "en-US"

    async def open(self, url, *, phone=False, dark=True, secure=False, **options):
        """`secure` keeps the loopback address, which browsers treat like HTTPS.

        `page.frames_received` lists what the page's sockets got.
        """
        device = {"viewport": PHONE, "has_touch": True, "is_mobile": True} if phone else {"viewport": DESKTOP}
        scheme = "dark" if dark else "light"
        context = await self.browser.new_context(
            **{"locale": self.locale, "color_scheme": scheme, "reduced_motion": "reduce", **device, **options}
        )
        context.set_default_timeout(15_000)
        page = await context.new_page()
        page.frames_received = []
        page.on(
            "websocket",
            lambda socket: socket.on("framereceived", lambda text: page.frames_received.append(text)),
        )
        page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        page.on("console", self._console)
        await page.goto(url if secure else home_network(url))
        return page

    async def join(self, link, name, **options):
        """Opens an invite, and joins by the form as a newcomer, even if the name is taken."""
        page = await self.open(link, **options)
        await page.locator(".small-page input").fill(name)
        await page.keyboard.press("Enter")
        namesake = page.locator(".answers button").nth(1)
        await expect(page.locator(".table-main").or_(namesake)).to_be_visible()
        if await namesake.is_visible():
            await namesake.click()
        await expect(page.locator(".table-main")).to_be_visible()
        return page

    async def seat(self, member, **options):
        """Opens the table as a member who has joined already, by their personal link."""
        invite = (await member.json("POST", f"{member.path}/members/{member.id}/link", json={}))["invite"]
        page = await self.open(f"{member.url}/t/{member.table}#{invite}", **options)
        await page.locator(".small-page button.primary").click()
        await expect(page.locator(".table-main")).to_be_visible()
        return page

    def _console(self, message):
        missing_file = (
            re.search("/static/|/v/", message.location.get("url", "")) and "status of 404" in message.text
        )
        if message.type == "error" and (
            missing_file or not any(noise in message.text for noise in NETWORK_NOISE)
        ):
            self.errors.append(f"{message.text} ({message.location.get('url')})")


def button(scope, name, **options):
    return scope.get_by_role("button", name=name, **{"exact": isinstance(name, str), **options})


def dialog(page):
    """The dialog on top."""
    return page.locator("dialog[open]").last


async def choose(page, menu, item):
    """Opens a menu by its button's label, and picks an item."""
    await button(page, menu).click()
    await page.get_by_role("menuitem", name=item).click()


async def tab(page, name):
    await page.get_by_role("tab", name=name).click()


async def upload(page, clickable, name, data):
    """Clicks something that opens the file chooser, and picks a file with these bytes."""
    async with page.expect_file_chooser() as chooser:
        await clickable.click()
    await (await chooser.value).set_files(
        {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    )


async def drop_files(page, files):
    """Drops files, given as {name: text}, on the page."""
    await page.evaluate(
        """(files) => {
            const dataTransfer = new DataTransfer();
            for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        files,
    )


async def lose_signal(page):
    await page.context.set_offline(True)
    await expect(page.locator(".banner.warning")).to_be_visible()


async def drawn(page):
    """Waits for the drawing that is due."""
    await page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


async def resize(page, width, height):
    """Styles follow a new size at once, but columns become tabs only with the next drawing."""
    await page.set_viewport_size({"width": width, "height": height})
    await page.wait_for_function("(width) => matchMedia(`(width: ${width}px)`).matches", arg=width)
    await drawn(page)


async def inspect(page, name):
    """Fails on a serious accessibility finding, sideways scrolling, or text that nobody should see."""
    await drawn(page)
    if folder := os.environ.get("SCREENSHOTS"):
        await page.screenshot(path=Path(folder, f"{name}.png"))
    if not await page.evaluate("'axe' in window"):
        assert AXE.exists(), "Browser tests need axe: run `npm ci`."
        await page.evaluate(AXE.read_text())
    found = await page.evaluate(RUN_AXE)
    serious = [
        f"{finding['id']}: {node['html'][:160]} {node['failureSummary'][:300]}"
        for finding in found
        if finding["impact"] in ("serious", "critical")
        for node in finding["nodes"][:3]
    ]
    assert not serious, f"{name}: {serious}"
    assert await page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], (
        f"{name} scrolls sideways"
    )
    text = await page.locator("body").inner_text()
    assert not [word for word in ("undefined", "[object", "NaN", '{"') if word in text], f"{name}: {text}"

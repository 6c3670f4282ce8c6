"""Renders the layered drawings here to the pictures that ship: `python -m art.render [GAME]`."""

import asyncio
import io
import sys
from pathlib import Path

from PIL import Image
from playwright.async_api import async_playwright

from bench.chromium import launch

HERE = Path(__file__).parent
TRAVEL = HERE.parent / "client/tablehost_web/games/travel/assets"
FOLDERS = {
    "travel/south-gate.svg": TRAVEL / "locations",
    "travel/burned-road.svg": TRAVEL / "locations",
    "travel/aric-portrait.svg": TRAVEL / "characters",
    "nimble/*.svg": HERE.parent / "server/tablehost/games/nimble/starter/portraits",
    "generic/*.svg": HERE.parent / "server/tablehost/games/generic",
}


async def render(game: str = "") -> None:
    drawings = {
        d: folder for name, folder in FOLDERS.items() if name.startswith(game) for d in HERE.glob(name)
    }
    async with async_playwright() as playwright:
        page = await (await launch(playwright)).new_page(viewport={"width": 1920, "height": 1080})
        for drawing, folder in drawings.items():
            await page.goto(drawing.as_uri())
            box = await page.evaluate("document.documentElement.getBoundingClientRect().toJSON()")
            picture = Image.open(io.BytesIO(await page.screenshot(clip=box, timeout=120_000)))
            folder.mkdir(parents=True, exist_ok=True)
            picture.convert("RGB").save(folder / f"{drawing.stem}.webp", quality=84)


if __name__ == "__main__":
    asyncio.run(render(*sys.argv[1:]))

"""Renders the layered drawings here to the pictures that ship: `python -m art.render`."""

import asyncio
import io
from pathlib import Path

from PIL import Image
from playwright.async_api import async_playwright

from bench.chromium import launch

HERE = Path(__file__).parent
ASSETS = HERE.parent / "client/tablehost_web/games/travel/assets"
FOLDERS = {"south-gate": "locations", "burned-road": "locations", "aric-portrait": "characters"}


async def render() -> None:
    async with async_playwright() as playwright:
        page = await (await launch(playwright)).new_page(viewport={"width": 1920, "height": 1080})
        for name, folder in FOLDERS.items():
            await page.goto((HERE / "travel" / f"{name}.svg").as_uri())
            box = await page.evaluate("document.documentElement.getBoundingClientRect().toJSON()")
            picture = Image.open(io.BytesIO(await page.screenshot(clip=box, timeout=120_000)))
            (ASSETS / folder).mkdir(parents=True, exist_ok=True)
            picture.convert("RGB").save(ASSETS / folder / f"{name}.webp", quality=84)


if __name__ == "__main__":
    asyncio.run(render())

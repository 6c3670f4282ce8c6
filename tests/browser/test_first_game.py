"""The steps of docs/first-game.md. `scripts/manual-pictures` keeps their pictures."""

import io
import os
from pathlib import Path

from PIL import Image
from playwright.async_api import expect

from tests.support.browser import button, dialog, tab
from tests.support.tunnel import Surroundings, address

INSTALLER = "https://github.com/cloudflare/cloudflared/releases/latest/download/cloudflared-windows-amd64.msi"


async def picture(part, name, width, **options):
    if folder := os.environ.get("MANUAL_PICTURES"):
        image = Image.open(io.BytesIO(await part.screenshot(**options)))
        image.thumbnail((width, 2000))
        image.save(Path(folder, f"{name}.webp"), quality=80)


async def test_from_the_host_s_page_to_a_friend_s_first_roll(browsers, start_server, tmp_path):
    around = Surroundings(tmp_path)
    server = start_server(**around.options())
    gm = await browsers.open(f"{server.url}/#host={server.host_key}", secure=True)
    demo = button(gm.locator("[data-game=nimble]"), "Play the demo")
    await expect(demo).to_be_visible()
    await gm.wait_for_load_state("networkidle")
    await picture(gm, "games", 720, clip={"x": 160, "y": 0, "width": 1120, "height": 830})
    await demo.click()

    async def as_on_windows(route):
        await route.fulfill(json=await (await route.fetch()).json() | {"system": "Windows"})

    await gm.route("**/api/reach", as_on_windows)
    await button(gm, "Invite").click()
    await button(dialog(gm), "Online").click()
    download = dialog(gm).get_by_role("link", name="Download cloudflared")
    await expect(download).to_have_attribute("href", INSTALLER)
    await picture(dialog(gm), "install", 400)
    await gm.unroute_all(behavior="wait")
    around.install()
    await expect(dialog(gm).locator(".qr img")).to_be_visible()
    await expect(dialog(gm).get_by_role("status")).to_have_count(0)
    await picture(dialog(gm), "invite", 400)
    link = await dialog(gm).get_by_label("Link", exact=True).input_value()
    assert link.startswith(address(1))
    await gm.keyboard.press("Escape")

    # The stand-in carries no traffic, so the friend takes the link's path straight to the server.
    friend = await browsers.open(link.replace(address(1), server.url), phone=True)
    await friend.locator(".small-page input").fill("Mira")
    await picture(friend, "join", 240)
    await friend.keyboard.press("Enter")
    await tab(friend, "Rolls")
    await button(friend, "Roll dice").click()
    await button(dialog(friend), "d20").click()
    await button(dialog(friend), "Roll").click()
    for page in (gm, friend):
        await expect(page.locator(".card").last).to_contain_text("Mira")
        await expect(page.locator(".card").last).to_contain_text("d20")
    await picture(friend, "roll", 240)

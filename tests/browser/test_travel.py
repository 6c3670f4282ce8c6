"""Ashen Realms in the browser."""

import re
import signal

import pytest
from playwright.async_api import expect

from tests.support.browser import button, choose, dialog, drop_files, inspect, resize, upload
from tests.support.pictures import picture

pytestmark = pytest.mark.usefixtures("german")


def node(page, name):
    return page.locator(".ar-node", has_text=name)


async def test_the_demo_character_travels_there_and_back_by_the_servers_clock(browsers, start_server):
    server = start_server(args=["--demo"])
    page = await browsers.open(f"{server.url}/world")
    await page.add_init_script("{ const now = Date.now; Date.now = () => now() + 3_600_000; }")
    await page.reload()
    panel, countdown = page.locator(".ar-travel"), page.locator(".ar-countdown")
    await expect(page.locator(".ar-character")).to_have_text(
        re.compile("Aric Duskwalker.*Stufe 1.*100 / 100")
    )
    await expect(page.locator("nav button:disabled")).to_have_text(
        ["Jagd", "Quests", "Inventar", "Charakter"]
    )
    await expect(page.locator("nav [aria-current]:enabled")).to_have_text("Karte")
    await expect(panel).to_contain_text("Wähle auf der Karte")
    await node(page, "Verbrannte Straße").click()
    await expect(panel.locator("dd")).to_have_text(["Verbrannte Straße", "10 Sekunden", "Niedrig"])
    for width, height in ((1920, 1080), (1440, 900), (1366, 768)):
        await resize(page, width, height)
        for part in await page.locator(".ar-top, .ar-node, .ar-travel, .ar-context dl, .ar-footer").all():
            await expect(part).to_be_in_viewport(ratio=0.99)
        await inspect(page, f"travel-{width}")

    async with page.expect_request("**/api/travel") as sent:
        await button(page, "Reise beginnen").click()
    assert (await sent.value).post_data_json == {"targetLocationId": "20000000-0000-4000-8000-000000000002"}
    await expect(countdown).to_have_text(re.compile("0:0[1-9]"))
    server.process.send_signal(signal.SIGSTOP)
    await expect(button(panel, "Unterwegs …")).to_be_disabled()
    await inspect(page, "travel-underway")
    await expect(countdown).to_have_text("0:00")
    await expect(page.locator(".ar-heading h2")).to_have_text("Südtor von Graufurt")
    server.process.send_signal(signal.SIGCONT)
    await expect(page.locator(".ar-heading h2")).to_have_text("Verbrannte Straße")

    await node(page, "Südtor").click()
    server.kill()
    await button(page, "Reise beginnen").click()
    await expect(page.locator(".ar-scene").get_by_role("alert")).to_contain_text("Server antwortet nicht")
    await inspect(page, "travel-error")
    await button(page, "Erneut versuchen").click()
    await expect(panel).to_contain_text("Die Reise beginnt, sobald")
    server.start()
    await expect(countdown).to_be_visible()
    await expect(page.locator(".ar-trouble")).to_have_count(0)
    await expect(page.locator(".ar-heading h2")).to_have_text("Südtor von Graufurt", timeout=30_000)


async def test_the_world_page_says_when_the_demo_is_off(browsers, server):
    page = await browsers.open(f"{server.url}/world")
    await expect(page.get_by_role("alert")).to_contain_text("--demo")


async def test_the_gm_builds_a_place_that_a_phone_travels_to_while_others_watch(browsers, server, new_party):
    party = await new_party(server, "travel", "demo", players=1)
    gm, phone = await browsers.seat(party.gm), await browsers.seat(party.player, phone=True)
    await button(gm, "Welt bearbeiten").click()
    await gm.locator(".ar-field").click(position={"x": 400, "y": 40})
    await gm.get_by_label("Name", exact=True).fill("Aschenturm")
    await upload(gm, button(gm, "Bild hochladen"), "turm.png", picture((320, 180), colour="#345"))
    await expect(gm.locator(".ar-thumbnail")).to_be_visible()
    await button(gm, "Speichern").click()
    await expect(node(phone, "Aschenturm")).to_contain_text("Kein direkter Weg")
    before = await node(phone, "Aschenturm").get_attribute("style")
    await node(gm, "Aschenturm").drag_to(gm.locator(".ar-field"), target_position={"x": 600, "y": 60})
    await expect(node(phone, "Aschenturm")).not_to_have_attribute("style", before)
    await expect(gm.locator("dialog")).to_have_count(0)

    await node(gm, "Südtor").click()
    await button(gm, "Neuer Weg").click()
    await gm.get_by_label("Reisezeit in Sekunden").fill("3725")
    await gm.get_by_label("Hinterhalt in Prozent").fill("45")
    await button(dialog(gm), "Speichern").click()
    await gm.get_by_text("1 Stunde 2 Minuten · Gefahr").click()
    await gm.get_by_label("Reisezeit in Sekunden").fill("5")
    await button(dialog(gm), "Speichern").click()
    await expect(gm.locator("dialog")).to_have_count(1)
    await inspect(gm, "travel-editor")
    await gm.keyboard.press("Escape")
    await node(phone, "Aschenturm").tap()
    await expect(phone.locator(".ar-travel dd")).to_have_text(["Aschenturm", "5 Sekunden", "Hoch"])
    await inspect(phone, "travel-phone")
    await button(phone, "Reise beginnen").tap()
    await expect(gm.locator(".ar-traveller")).to_have_text("Mira")
    await expect(gm.locator(".ar-footer")).to_contain_text("Mira ist angekommen: Aschenturm")
    await expect(phone.locator(".ar-scene")).to_have_attribute("style", re.compile("/pictures/"))

    await button(gm, "Tischmenü").press("Enter")
    await expect(gm.get_by_role("menu")).not_to_contain_text("Design")
    await gm.keyboard.press("Escape")
    await expect(gm.locator(".tooltip")).to_have_text("Tischmenü")
    async with gm.expect_download() as saved:
        await choose(gm, "Tischmenü", "Welt exportieren")
    other = await browsers.seat((await new_party(server, "travel")).gm)
    await inspect(other, "travel-blank")
    await drop_files(other, {"welt.json": (await (await saved.value).path()).read_text()})
    await expect(other.locator(".ar-node")).to_have_count(3)
    await expect(dialog(other)).not_to_contain_text("erneut hoch")
    await button(other, "Fertig").click()
    await node(other, "Aschenturm").click()
    art = other.locator(".ar-context > img")
    await expect(art).to_have_js_property("naturalWidth", 320)
    await button(other, "Welt bearbeiten").click()
    await node(other, "Aschenturm").click()
    await button(other, "Bild entfernen").click()
    await button(other, "Speichern").click()
    await expect(art).to_have_attribute("src", "/assets/locations/burned-road.webp")

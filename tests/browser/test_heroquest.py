"""The pass on a phone, online and off."""

import json
import re
from datetime import UTC, datetime
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.support.browser import button, choose, dialog, inspect, tab, upload
from tests.support.server import HOST_KEY

pytestmark = pytest.mark.usefixtures("german")

KILL = re.compile("Kill hinzufügen")


async def equip(page, noun, item):
    await page.get_by_label(f"{noun} wählen").select_option(item)
    await button(page, f"{noun} hinzufügen").click()


def shown(page, stat):
    return page.locator(f"[data-stat={stat}] strong")


async def pick(page, name):
    await page.locator(".hq-class:visible", has_text=name).first.click()
    await expect(page.locator(".hq-head h2")).to_have_text(name)


async def test_a_barbarian_falls_returns_and_scores_a_kill_offline(browsers, server, new_party):
    party = await new_party(server, "heroquest", players=0)
    gm = await browsers.join(party.link("gm"), "Ada", dark=False)
    phone = await browsers.join(party.link("player"), "Mira", phone=True)
    await pick(phone, "Zauberer")
    await equip(phone, "Waffe", "breitschwert")
    await expect(phone.get_by_role("alert")).to_contain_text("nichts für die Klasse Zauberer")
    await tab(phone, "Gruppe")
    await button(phone, "Neuer Held").click()
    await pick(phone, "Barbar")
    await equip(phone, "Waffe", "breitschwert")
    await expect(shown(phone, "attack")).to_have_text("5")
    await equip(phone, "Gegenstand", "heiltrank")
    await expect(phone.locator(".hq-count")).to_have_text("× 1")

    for _ in range(8):
        await button(phone, "Körperkraft −1").click()
    await expect(dialog(phone)).to_contain_text("Barbar ist gefallen")
    await inspect(phone, "heroquest-death")
    await button(phone, "Heiltrank trinken (1)").click()
    await expect(button(dialog(phone), "4")).to_have_attribute("aria-pressed", "true")
    await button(dialog(phone), "Wiederbeleben").click()
    await expect(gm.locator(".hq-member", has_text="Barbar")).to_contain_text("4/8")

    await phone.context.set_offline(True)
    await button(phone, KILL).click()
    await expect(phone.locator(".banner.waiting")).to_contain_text("Wartet auf Verbindung: 1")
    await inspect(phone, "heroquest-waiting")
    total = gm.locator(".hq-board tfoot td").last
    await expect(total).to_have_text("0")
    await phone.context.set_offline(False)
    await expect(phone.locator(".banner")).to_have_count(0)
    await phone.reload()
    await expect(phone.locator(".hq-badge")).to_have_text("1")
    await expect(total).to_have_text("1")


async def test_the_app_opens_without_its_server_and_sends_each_tap_once(browsers, start_server, new_party):
    server = start_server()
    party = await new_party(server, "heroquest", players=0)
    phone = await browsers.join(party.link("player"), "Mira", phone=True, secure=True)
    await pick(phone, "Elf")
    await phone.evaluate("navigator.serviceWorker.ready.then(() => {})")
    manifest = await (await phone.context.new_cdp_session(phone)).send("Page.getAppManifest")
    assert (manifest["errors"], json.loads(manifest["data"])["start_url"]) == ([], f"/t/{party.id}")

    server.kill()
    await button(phone, KILL).click()
    await phone.reload()
    await expect(phone.locator(".hq-head h2")).to_have_text("Elf")
    await button(phone, KILL).click()
    await expect(button(phone, KILL)).to_contain_text("+2 wartet")
    owed = await phone.evaluate("Object.entries(localStorage).find(([key]) => key.includes('.taps.'))")
    server.start()
    await expect(phone.locator(".hq-badge")).to_have_text("2")
    await expect(phone.locator(".banner")).to_have_count(0)

    # As if the page had closed before the answers came.
    await phone.evaluate("(owed) => localStorage.setItem(...owed)", owed)
    await phone.reload()
    await button(phone, "Körperkraft −1").click()
    await expect(phone.locator(".hq-body strong")).to_have_text("5")
    await expect(phone.locator(".hq-badge")).to_have_text("2")


async def test_a_new_version_prompts_for_a_reload(browsers, server, new_party):
    party = await new_party(server, "heroquest", "demo", players=0)
    page = await browsers.join(party.link("player"), "Mira", phone=True)
    await page.add_init_script(
        """document.addEventListener("readystatechange", () => {
            const about = document.querySelector("#about");
            if (!sessionStorage.aged) about.text = about.text.replace('"build":"', '"build":"older');
            sessionStorage.aged = true;
        })"""
    )
    await page.reload()
    await button(page, "Neu laden").click()
    await pick(page, "Ragna")
    await expect(page.locator(".banner")).to_have_count(0)


async def test_two_taps_lead_from_the_home_page_to_a_pass_that_saves_and_loads(browsers, server):
    page = await browsers.open(f"{server.url}/#host={HOST_KEY}", phone=True, dark=False)
    await button(page, "Mein Pass").click()
    await expect(page.locator(".hq-class")).to_have_count(8)
    await inspect(page, "heroquest-classes")
    await pick(page, "Druide")
    await button(page, "Gestalt wandeln").click()
    await expect(shown(page, "defense")).to_have_text("3")
    await inspect(page, "heroquest-druid")
    async with page.expect_download() as saving:
        await button(page, "Pass speichern").click()
    saved = json.loads(Path(await (await saving.value).path()).read_text())
    await tab(page, "Gruppe")
    await button(page, "Neuer Held").click()
    changed = json.dumps({**saved, "name": "Eibe", "equippedArmor": ["eisschild"]})
    await upload(page, button(page, "Pass aus Datei laden"), "eibe.json", changed.encode())
    await expect(dialog(page)).to_contain_text("„eisschild“ ist unbekannt")
    await button(page, "Fertig").click()
    await expect(page.locator(".hq-head")).to_contain_text("Druide in Tiergestalt")


async def test_a_kill_takes_the_local_day_and_plays_five_animations(browsers, server, new_party):
    party = await new_party(server, "heroquest", "demo", players=0)
    page = await browsers.join(
        party.link("player"), "Mira", phone=True, timezone_id="Europe/Berlin", reduced_motion="no-preference"
    )
    await page.clock.set_fixed_time(datetime(2026, 8, 4, 22, 30, tzinfo=UTC))
    await pick(page, "Ragna")
    await button(page, "Kill-Liste: 0").click()
    await page.evaluate(
        "seen = new Set(); addEventListener('animationstart', (e) => seen.add(e.animationName))"
    )
    await button(dialog(page), KILL).click()
    await expect(page.locator(".hq-day li")).to_contain_text("00:30 Uhr")
    await expect(page.locator(".fresh")).to_have_count(0)
    played = {name for name in await page.evaluate("[...seen]") if name.startswith("hq-")}
    assert played == {"hq-pulse", "hq-bounce", "hq-glow", "hq-slide", "hq-highlight"}
    heroes = (await party.gm.json("GET", f"{party.gm.path}/view"))["view"]["heroes"].values()
    assert [day["day"] for hero in heroes for day in hero["match_days"]] == ["2026-08-05"]

    await page.emulate_media(reduced_motion="reduce")
    await page.evaluate("seen.clear()")
    await button(dialog(page), KILL).click()
    await expect(page.locator(".hq-total")).to_have_text("2")
    await inspect(page, "heroquest-kills")
    assert await page.evaluate("seen.size") == 0


async def test_the_party_sees_rolls_gifts_and_undo(browsers, server, new_party):
    party = await new_party(server, "heroquest", "demo", players=0)
    gm = await browsers.join(party.link("gm"), "Ada")
    spectator = await browsers.join(party.link("spectator"), "Sam", dark=False)
    phone = await browsers.join(party.link("player"), "Mira", phone=True, dark=False)
    await pick(phone, "Torvin")
    await gm.locator(".hq-member", has_text="Torvin").click()
    await button(phone, "Körperkraft −1").click()
    await button(phone, "Körperkraft −1").click()
    await button(phone, "Heiltrank (gewürfelt): Trinken").click()
    await phone.get_by_label("Echte Würfel").fill("1")
    await button(phone, "Würfeln und trinken").click()
    await expect(gm.locator(".hq-body strong")).to_have_text("6")
    await choose(phone, "Mehr zu Schild", "An Quirin geben")
    await expect(shown(spectator, "defense")).to_have_text("3")
    await inspect(phone, "heroquest-gear")
    await button(phone, "Rückgängig: Schild an Quirin gegeben").click()
    await expect(shown(spectator, "defense")).to_have_text("2")
    await button(phone, "Angriff").click()
    await expect(phone.locator(".hq-last .hq-die")).to_have_count(4)
    await button(phone, KILL).click()
    await button(gm, "Monster: Abwehr").click()
    await expect(spectator.locator(".card .hq-die")).to_have_count(6)
    await expect(button(spectator, KILL)).to_have_count(0)
    await phone.locator(".hq-head").scroll_into_view_if_needed()
    for page, name in ((gm, "gm"), (spectator, "spectator"), (phone, "pass")):
        await inspect(page, f"heroquest-{name}")
    await choose(gm, "Tischmenü", "Verlauf und Wiederholung")
    await button(dialog(gm), "Zurückspulen").click()
    await expect(dialog(gm)).to_contain_text("Mira ist beigetreten")

"""The pass when people tap twice, correct themselves, or lose their signal."""

import json
import re

import pytest
from playwright.async_api import expect

from tests.browser.test_heroquest import KILL, pick
from tests.browser.test_taps import TOAST, Hand, assert_covers_no_control, middle, settled
from tests.support.browser import button, choose, dialog, drop_files, inspect, lose_signal, resize
from tests.support.checks import texts
from tests.support.server import HOST_KEY

pytestmark = pytest.mark.usefixtures("german")


async def elf(browsers, party, *gear):
    hero = (await party.player.do("hero.create", name="Elf", **{"class": "Elf"}))["hero"]
    for item in gear:
        await party.player.do("hero.equip", hero=hero, item=item)
    return hero, await browsers.seat(party.player, phone=True)


async def test_a_double_tap_drinks_one_potion_and_the_healed_are_not_fallen(browsers, server, new_party):
    party = await new_party(server, "heroquest", players=1)
    hero, page = await elf(browsers, party, *["heiltrank"] * 4)
    await party.player.do("hero.body", hero=hero, change=-5)
    hand = Hand(page, await middle(button(page, "Heiltrank: Trinken")), finger=True)
    await hand.tap()
    await expect(page.locator(".hq-count")).to_have_text("× 3")
    assert await hand.control() == "Heiltrank: Trinken"
    await hand.tap(0.3)
    await settled(page)
    assert await page.locator(".hq-count").inner_text() == "× 3"

    await resize(page, 360, 640)
    for left in (3, 2):
        await party.gm.do("hero.body", hero=hero, change=-9)
        await button(page, "Zum Pass").click()
        await inspect(page, "heroquest-fallen")
        await button(page, "Wiederbeleben").click()
        await page.evaluate(TOAST)
        await assert_covers_no_control(page, ".toast")
        await inspect(page, "heroquest-death-toast")
        await button(page, f"Heiltrank trinken ({left})").click()
        await expect(dialog(page)).to_contain_text("schlägt die Augen auf")
        await button(page, "Zum Pass").click()
        await expect(button(page, "Rückgängig: Wiederbelebt mit 4 Körperkraft")).to_be_attached()
        assert "gefallen" not in (await page.locator("main").inner_text()).lower()


async def test_the_death_screen_takes_no_tap_in_its_first_moment(browsers, server, new_party):
    party = await new_party(server, "heroquest", players=1)
    hero, page = await elf(browsers, party, "heiltrank")
    await page.clock.install(time=0)
    await page.clock.pause_at(60)
    await party.gm.do("hero.body", hero=hero, change=-9)
    while not await page.locator(".hq-death").count():
        await page.clock.run_for(20)
    box = await button(page, "Heiltrank trinken (1)").bounding_box()
    place = {"x": box["x"] + 20, "y": box["y"] + 20}
    assert await page.evaluate("({ x, y }) => document.elementFromPoint(x, y).localName", place) == "dialog"
    await page.clock.run_for(600)
    assert await Hand(page, place).control() == "Heiltrank trinken (1)"


async def test_a_potion_drunk_offline_at_deaths_door_gives_what_it_heals(browsers, server, new_party):
    party = await new_party(server, "heroquest", players=1)
    hero, page = await elf(browsers, party, "heiltrank", "heiltrank")
    await button(page, "Heiltrank: Trinken").click()
    await expect(dialog(page)).to_contain_text("Elf ist unverletzt")
    await button(dialog(page), "Abbrechen").click()
    await party.gm.do("hero.body", hero=hero, change=-9)
    await expect(page.locator(".hq-death")).to_be_visible()
    await page.context.set_offline(True)
    await expect(page.locator(".banner.warning")).to_be_attached()
    await button(page, "Heiltrank trinken (2)").click()
    await expect(dialog(page)).to_contain_text("sobald die Verbindung zurück ist")
    await expect(button(dialog(page), "Wiederbeleben")).to_be_disabled()
    await inspect(page, "heroquest-death-offline")
    await page.context.set_offline(False)
    await button(dialog(page), "Wiederbeleben").click()
    await expect(page.locator(".hq-death")).to_have_count(0)
    assert (await party.gm.view())["heroes"][hero]["body"] == 4

    await party.gm.do("hero.remove", hero=hero)
    await expect(page.locator(".hq-class").first).to_be_visible()
    assert "Elf verlässt" in texts(await party.player.view())[-1]


async def wounded_offline(browsers, party):
    hero, page = await elf(browsers, party)
    await expect(page.locator(".hq-head")).to_be_visible()
    await lose_signal(page)
    await button(page, "Körperkraft −1").click()
    return hero, page


async def test_a_wound_tapped_offline_stays_in_its_game_and_a_kill_counts(browsers, server, new_party):
    party = await new_party(server, "heroquest", players=1)
    hero, page = await wounded_offline(browsers, party)
    await button(page, "Angriff").click()
    await button(page, KILL).click()
    await party.gm.do("party.reset")
    await page.context.set_offline(False)
    await expect(page.locator(".banner.warning")).to_contain_text("Nicht übernommen: 2")
    await button(page, "Lesen").click()
    await expect(dialog(page)).to_contain_text("Körperkraft −1 – Die Spielleitung hat dieses Spiel")
    await button(dialog(page), "Schließen").click()
    await expect(page.locator(".banner")).to_have_count(0)
    now = (await party.gm.view())["heroes"][hero]
    assert (now["body"], now["total_kills"]) == (6, 1)

    await button(page, "Körperkraft −1").click()
    await expect(page.locator(".hq-body strong")).to_have_text("5")


async def test_a_third_banner_waits_for_room(browsers, server, new_party):
    party = await new_party(server, "heroquest", players=1)
    _, page = await wounded_offline(browsers, party)
    await party.gm.do("party.reset")
    await page.context.set_offline(False)
    await expect(button(page, "Lesen")).to_be_visible()

    await page.context.set_offline(True)
    await button(page, KILL).click()
    await expect(page.locator(".banner")).to_have_text([re.compile("Verbindung"), re.compile("Wartet")])
    await page.context.set_offline(False)
    await expect(page.locator(".banner")).to_contain_text(["Nicht übernommen: 1"])


async def test_every_refused_tap_can_be_read_after_an_outage(browsers, server, new_party):
    party = await new_party(server, "heroquest", players=1)
    hero, page = await elf(browsers, party, "staerketrank")
    await lose_signal(page)
    for name in ("Angriff", "Bewegung", "Körperkraft −1", "Stärketrank: Trinken"):
        await button(page, name).click()
    await expect(button(page, "Stärketrank: Trinken")).to_be_disabled()
    await party.gm.do("hero.body", hero=hero, change=-9)
    await page.context.set_offline(False)
    await button(page, "Zum Pass").click()
    await expect(page.locator(".banner")).to_contain_text("Nicht übernommen: 4")
    await inspect(page, "heroquest-refused-banner")
    await page.reload()
    await button(page, "Zum Pass").click()
    await button(page, "Lesen").click()
    await expect(dialog(page).locator("strong")).to_have_text(
        ["Angriff", "Bewegung", "Körperkraft −1", "Stärketrank: Trinken"]
    )
    await expect(page.locator(".banner")).to_have_count(0)
    await inspect(page, "heroquest-refused")


async def test_a_form_leaves_alone_what_another_changed_and_a_file_makes_no_twin(browsers, server, new_party):
    party = await new_party(server, "heroquest", players=1)
    hero, page = await elf(browsers, party)
    await page.locator(".hq-name").click()
    await party.gm.do("hero.edit", hero=hero, **{"class": "Zwerg"})
    await page.get_by_label("Name", exact=True).fill("x" * 101)
    await button(page, "Speichern").click()
    await expect(page.get_by_role("alert")).to_contain_text("100")
    assert "TABLEHOST" not in await page.get_by_role("alert").inner_text()
    await page.get_by_label("Name", exact=True).fill("Torvin")
    await button(page, "Speichern").click()
    await expect(page.locator(".hq-head")).to_contain_text("TorvinZwerg")

    await drop_files(
        page, {"t.json": json.dumps({"name": "Torvin", "character": "Zwerg", "bodyStrength": 3})}
    )
    await expect(dialog(page)).to_contain_text("Torvin gibt es hier schon")
    await inspect(page, "heroquest-namesake")
    await button(page, "Ersetzen").click()
    await expect(page.locator(".hq-body strong")).to_have_text("3")
    assert list((await party.gm.view())["heroes"]) == [hero]


async def test_mein_pass_is_the_same_pass_until_its_table_is_deleted(browsers, server):
    page = await browsers.open(f"{server.url}/#host={HOST_KEY}", phone=True)
    await button(page, "Mein Pass").click()
    await pick(page, "Druide")
    first = page.url
    await choose(page, "Tischmenü", "Startseite")
    await button(page, "Mein Pass").click()
    await expect(page.locator(".hq-head h2")).to_have_text("Druide")

    await choose(page, "Tischmenü", "Startseite")
    async with server.host() as host:
        await host.json("DELETE", f"/api/tables/{first.rpartition('/')[2]}")
    await button(page, "Mein Pass").click()
    await expect(page.locator(".hq-class")).to_have_count(8)
    assert page.url != first


async def test_a_monsters_roll_reaches_a_phone_that_shows_the_pass(browsers, server, new_party):
    party = await new_party(server, "heroquest", players=1)
    _, page = await elf(browsers, party)
    gm = await browsers.seat(party.gm)
    await expect(gm.locator(".hq-seat")).to_contain_text("Gespielt von")
    await expect(page.locator(".hq-seat")).to_have_count(0)
    await party.gm.do("settings.change", set={"entered_dice": "gm"})
    for name in ("Würfel", "Pass"):  # A pane that was opened stays in the page.
        await page.get_by_role("tab", name=name).click()
        await expect(page.get_by_role("tab", selected=True)).to_have_text(name)

    await party.gm.do("monster.roll", dice=3, faces=[1, 2, 6])

    await expect(page.locator(".toast")).to_have_text("Monster: Angriff · 2 Schädel")
    await inspect(page, "heroquest-monster-roll")
    await expect(gm.locator(".hq-die")).to_have_count(3)
    await expect(gm.locator(".toast")).to_have_count(0)


async def test_the_second_tap_on_a_class_opens_nothing_on_the_new_pass(browsers, server, new_party):
    party = await new_party(server, "heroquest", players=1)
    page = await browsers.seat(party.player, phone=True)
    hand = Hand(page, await middle(page.locator(".hq-class").first), finger=True)
    await hand.tap()
    field = page.locator(".hq-pass select").first
    await field.evaluate(
        "(it, { x, y }) => (it.style = `position: fixed; z-index: 9; left: ${x - 20}px; top: ${y - 20}px`)",
        hand.place,
    )

    await hand.tap(0.3)
    await settled(page)
    await expect(field).not_to_be_focused()
    await hand.tap(1.5)
    await expect(field).to_be_focused()


async def test_deleting_a_hero_offline_is_listed_as_waiting(browsers, server, new_party):
    party = await new_party(server, "heroquest", players=1)
    _, page = await elf(browsers, party)
    await expect(page.locator(".hq-head")).to_be_visible()
    await page.context.set_offline(True)
    await page.locator(".hq-pass [aria-haspopup]").first.click()
    await page.get_by_role("menuitem", name="löschen").click()
    await button(dialog(page), "Löschen").click()
    await expect(page.locator(".banner", has_text="löschen")).to_be_visible()
    await page.context.set_offline(False)
    await expect(page.locator(".hq-choice")).to_be_visible()

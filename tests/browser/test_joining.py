"""Getting back in without one's old browser storage, and how little a page fetches."""

import asyncio
import re

from playwright.async_api import expect

from bench.chromium import HOST
from bench.loading import SlowLink
from tablehost_client import Member
from tests.support.browser import button, choose, dialog, home_network, inspect


async def test_a_gm_lets_a_player_back_in_with_one_tap(browsers, party):
    gm = await browsers.seat(party.gm, phone=True)
    mira = await browsers.open(party.link("player"), phone=True)
    await inspect(mira, "door")
    await button(mira, "I have played here before").click()
    await inspect(mira, "door-names")
    await button(mira, "Bram").click()
    await button(gm, "Turn away").click()
    await expect(mira.get_by_role("alert")).to_contain_text("not let in")

    await button(mira, "Bram").click()
    await expect(gm.locator(".banner")).to_contain_text("Bram is back")
    await button(mira, "Back").click()
    await expect(gm.locator(".banner")).to_have_count(0)

    await button(mira, "I have played here before").click()
    await button(mira, "Mira").click()
    await expect(mira.locator(".knock-code")).to_be_visible()
    await mira.reload()
    code = (await mira.locator(".knock-code").inner_text())[-3:]
    await expect(gm.locator(".banner")).to_contain_text(f"Mira is back (number {code})")
    await inspect(gm, "knock-gm")
    await inspect(mira, "knock-waiting")
    assert mira.frames_received == []
    await button(gm, "Let in").click()
    await expect(mira.locator(".table-main")).to_be_visible()
    assert f'"member":"{party.players[0].id}"' in mira.frames_received[0]


async def test_every_dead_end_takes_a_link(browsers, party):
    url = party.gm.url
    for address in (f"{url}/t/{party.id}", f"{url}/t/{party.id}#spent", f"{url}/t/gone", url):
        page = await browsers.open(address, phone=True)
        await page.get_by_label("Paste a link").fill("javascript:alert(1)")
        await button(page, "Open").click()
        await expect(page.locator(".refusal")).to_contain_text("not a link to a table")
        await inspect(page, "dead-end")
        await page.get_by_label("Paste a link").fill(
            f"Come in: {home_network(party.link('player'))}. See you!"
        )
        await button(page, "Open").click()
        await expect(button(page, "Join the table")).to_be_visible()


async def test_a_reload_asks_only_for_the_page_and_its_socket(browsers, server, new_party):
    party, link = await new_party(server, "nimble", "demo", players=0), SlowLink(server.port, 1e10, 0)
    async with await asyncio.start_server(link.serve, "127.0.0.1") as relay:
        port = relay.sockets[0].getsockname()[1]
        page = await browsers.join(party.link("player").replace(server.url, f"http://{HOST}:{port}"), "Pip")
        await page.wait_for_load_state("networkidle")
        link.requests.clear()
        await page.reload()
        await expect(page.locator(".table-main")).to_be_visible()
        assert link.requests == [f"/t/{party.id}", f"/ws/tables/{party.id}"]
        await page.context.close()


async def test_typing_the_name_of_a_seat_leads_back_to_it(browsers, party):
    gm = await browsers.seat(party.gm)
    members = len((await party.gm.view())["members"])
    mira = await browsers.open(party.link("player"), phone=True)
    await mira.get_by_label("Your name").fill("mira ")
    await mira.keyboard.press("Enter")
    await expect(button(mira, "That is me")).to_be_visible()
    answers = [await one.bounding_box() for one in await mira.locator(".answers button").all()]
    assert len({(box["x"], box["width"]) for box in answers}) == 1
    await inspect(mira, "door-namesake")
    await button(mira, "Cancel").click()
    await button(mira, "Join the table").click()
    await button(mira, "That is me").click()
    await button(gm, "Let in").click()
    await expect(mira.locator(".table-main")).to_be_visible()
    assert f'"member":"{party.player.id}"' in mira.frames_received[0]
    assert len((await party.gm.view())["members"]) == members


async def test_a_table_that_is_brought_back_has_the_same_gm_and_its_invites_stay_current(browsers, server):
    gm = await browsers.open(f"{server.url}/#host={server.host_key}")
    await button(gm.locator("[data-game=nimble]"), "Play the demo").click()
    await expect(button(gm, "Invite")).to_be_visible()
    await gm.goto(gm.url.partition("/t/")[0])
    await choose(gm, "More for Nimble demo", "Delete table")
    await button(dialog(gm), "Delete").click()
    await button(gm.locator(".table-list li", has_text="Nimble demo"), "Bring back").click()
    await button(gm, "Invite").click()
    (seat,) = await gm.evaluate("JSON.parse(localStorage['tablehost.seats'])")
    link = gm.get_by_label("Link", exact=True)
    old = await link.input_value()
    async with Member(server.url, seat["token"]) as same:
        await same.do("invites.renew")
    await expect(link).not_to_have_value(old)


async def test_a_gm_who_deleted_the_table_has_their_seat_when_the_host_brings_it_back(
    browsers, server, new_party
):
    party = await new_party(server, "generic")
    gm = await browsers.seat(party.gm)
    await expect(button(gm, "Invite")).to_be_visible()
    await gm.goto(gm.url.partition("/t/")[0])
    await choose(gm, "More for Test table", "Delete table")
    await button(dialog(gm), "Delete").click()
    await expect(gm.locator(".table-row")).to_contain_text("deleted")
    await inspect(gm, "home-deleted-seat")
    async with server.host() as host:
        await host.json("POST", f"{party.gm.path}/undelete", json={})
    await gm.locator(".table-row button.plain").click()
    await expect(gm.locator(".table-main")).to_be_visible()


async def test_a_host_who_stepped_down_comes_back_to_that_seat(browsers, server):
    host = await browsers.open(f"{server.url}/#host={server.host_key}")
    await button(host.locator("[data-game=generic]"), "New table").click()
    await host.get_by_label("Table name").fill("Handed on")
    await host.get_by_label("Your name").fill("Odile")
    await button(host, "Create table").click()
    await expect(button(host, "Invite")).to_be_visible()
    (seat,) = await host.evaluate("JSON.parse(localStorage['tablehost.seats'])")
    async with Member(server.url, seat["token"]) as odile:
        invite = (await odile.view())["table"]["invites"]["gm"]
        await odile.json("POST", f"{odile.path}/join", json={"invite": invite, "name": "Mira"})
    await button(host, re.compile("^People")).click()
    await choose(host, "More for Odile", "Change to: Player")
    await button(host, "Step down").click()
    await expect(button(host, "Invite")).to_have_count(0)
    await host.goto(host.url.partition("/t/")[0])
    await choose(host, "More for Handed on", "Delete table")
    await button(dialog(host), "Delete").click()
    await button(host.locator(".table-list li", has_text="Handed on"), "Bring back").click()
    await expect(host.locator(".table-main")).to_be_visible()
    assert len(await host.evaluate("JSON.parse(localStorage['tablehost.seats'])")) == 1

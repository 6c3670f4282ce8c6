"""Ashen Realms when people edit at once, lose their signal, or fill the map."""

import json
from itertools import combinations

import pytest
from playwright.async_api import expect

from tablehost.games.travel.seed import BURNED_ROAD, SOUTH_GATE
from tests.browser.test_taps import Hand, carry, middle, settled
from tests.browser.test_travel import node
from tests.support.browser import button, choose, dialog, drop_files, inspect, resize

pytestmark = pytest.mark.usefixtures("german")

GATE, ROAD = SOUTH_GATE.id, BURNED_ROAD.id
NAMES = ["Südtor von Graufurt", "Moor", "Die versunkene Kathedrale der sieben Aschenkönige"]


async def overlapping(page, selector):
    boxes = await page.locator(selector).evaluate_all(
        "(all) => all.map((it) => it.getBoundingClientRect().toJSON())"
    )
    return [
        (a, b)
        for a, b in combinations(boxes, 2)
        if min(a["right"], b["right"]) > max(a["left"], b["left"]) + 0.5
        and min(a["bottom"], b["bottom"]) > max(a["top"], b["top"]) + 0.5
    ]


@pytest.mark.parametrize("phone", [True, False], ids=["phone", "desktop"])
async def test_no_place_and_no_traveller_lies_on_another(browsers, server, new_party, phone):
    party = await new_party(server, "travel", players=3)
    page = await browsers.seat(party.player, phone=phone)
    if not phone:
        await resize(page, 1366, 768)
    for count, at in ((200, {}), (30, {"x": 100, "y": 100}), (20, {}), (9, {})):
        places = [{"name": f"{n} {NAMES[n % 3]}", "key": f"p{n}", **at} for n in range(count)]
        roads = [{"from": f"p{n}", "to": f"p{n + 1}", "travelDurationSeconds": 600} for n in range(count - 1)]
        world = json.dumps({"locations": places, "connections": roads})
        await party.gm.json("POST", f"{party.gm.path}/import?filename=welt.json", content=world)
        await expect(page.locator(".ar-node")).to_have_count(count)
        assert await overlapping(page, ".ar-node, .ar-present:not(:empty)") == []
        await expect(page.locator(".ar-node.current")).to_be_in_viewport(ratio=0.99)
        if count < 200:
            await inspect(page, f"travel-{count}-{phone}")
    for place in await page.locator(".ar-node").all():
        await expect(place).to_be_in_viewport(ratio=0.99)

    before = await middle(node(page, "1 Moor"))
    await node(page, "1 Moor").click()
    await expect(button(page, "Reise beginnen")).to_be_visible()
    await settled(page)
    assert await middle(node(page, "1 Moor")) == before
    goal = next(id for id, place in (await party.gm.view())["places"].items() if place["key"] == "p1")
    for member in (party.gm, *party.players):
        await member.do("travel.start", target=goal)
    await expect(page.locator(".ar-traveller")).to_have_count(4)
    await inspect(page, f"travel-together-{phone}")
    assert await overlapping(page, ".ar-traveller") == []


async def test_a_journey_tapped_twice_offline_begins_after_a_reload_and_its_end_is_told(
    browsers, server, new_party
):
    party = await new_party(server, "travel", "demo", players=1)
    await party.gm.do("road.save", origin=GATE, target=ROAD, seconds=600)
    page, link = await browsers.seat(party.player, phone=True), {"up": False}
    await page.route_web_socket("**/ws/**", lambda socket: carry(socket, link))
    await page.route("**/api/travel", lambda route: route.abort())
    await page.reload()
    await button(page, "Tischmenü").click()
    await expect(page.get_by_role("menu")).to_contain_text("Porträt")
    await expect(page.get_by_role("menu")).not_to_contain_text("importieren")
    await page.keyboard.press("Escape")
    await node(page, "Verbrannte Straße").tap()
    hand = Hand(page, await middle(button(page, "Reise beginnen")), finger=True)
    await hand.tap()
    await hand.tap(0.2)
    await expect(page.locator(".ar-travel")).to_contain_text("Die Reise beginnt, sobald")
    await expect(page.locator(".ar-trouble")).to_be_visible()
    await inspect(page, "travel-waiting")

    link["up"] = True
    await page.reload()
    await expect(page.locator(".ar-countdown")).to_be_visible()
    await expect(page.locator(".ar-trouble, .banner")).to_have_count(0)
    await party.gm.do("place.delete", place=ROAD)
    await expect(page.locator(".ar-travel")).to_contain_text("Die Reise von Mira ist abgebrochen")
    await inspect(page, "travel-called-off")


async def test_the_editor_asks_before_anything_is_lost(browsers, server, new_party):
    party = await new_party(server, "travel", "demo", players=1)
    page = await browsers.seat(party.gm, phone=True)

    async def seconds():
        roads = (await party.gm.view())["roads"]
        return [roads.get(id, {}).get("seconds") for id in (f"{GATE}>{ROAD}", f"{ROAD}>{GATE}")]

    await party.gm.do("road.save", origin=GATE, target=ROAD, seconds=600)
    await party.player.do("travel.start", target=ROAD)
    await button(page, "Welt bearbeiten").dblclick()
    await node(page, "Südtor").click()
    for answer, left in (("Abbrechen", 600), ("Löschen", None)):
        await button(page, "Weg nach Verbrannte Straße löschen").click()
        await expect(dialog(page)).to_contain_text("unterwegs: Mira")
        await inspect(page, "travel-delete-road")
        await button(dialog(page), answer).click()
        await settled(page)
        assert await seconds() == [left, 10]

    await button(page, "Neuer Weg").click()
    await expect(page.get_by_label("Auch für den Rückweg")).not_to_be_checked()
    await page.get_by_label("Auch für den Rückweg").check()
    await page.get_by_label("Reisezeit in Sekunden").fill("+10")
    await button(dialog(page), "Speichern").click()
    await expect(dialog(page)).to_contain_text("Es gibt ihn schon: 10 Sekunden")
    await button(dialog(page), "Abbrechen").click()
    await page.get_by_label("Auch für den Rückweg").uncheck()
    await inspect(page, "travel-road")
    await button(dialog(page), "Speichern").click()
    await expect(page.locator("dialog")).to_have_count(1)
    assert await seconds() == [40, 10]

    await page.get_by_label("Name", exact=True).fill("Mein Tor")
    await page.get_by_label("Jagd möglich").check()
    await party.gm.do("place.save", place=GATE, set={"name": "Ihr Tor", "description": "Neu", "at": [5, 5]})
    await expect(page.locator(".ar-heading h2")).to_have_text("Ihr Tor")
    await button(page, "Speichern").click()
    await expect(dialog(page)).to_contain_text("Ihr Tor")
    await dialog(page).locator("button.primary").click()
    await expect(page.locator("dialog")).to_have_count(0)
    gate = (await party.gm.view())["places"][GATE]
    assert [gate[key] for key in ("name", "description", "at", "hunting")] == ["Ihr Tor", "Neu", [5, 5], True]

    await button(page, "Neuer Ort").click()
    await page.get_by_label("Name", exact=True).fill("Turm")
    await button(page, "Speichern").click()
    await expect(page.locator(".ar-node")).to_have_count(3)
    await drop_files(page, {"welt.json": json.dumps({"locations": [{"name": "Insel"}]})})
    await expect(dialog(page)).to_contain_text("Eine Welt mit 3 Orten gibt es hier schon")
    await button(page, "Beide behalten").click()
    await expect(page.locator(".ar-node")).to_have_count(4)


async def test_a_phone_shows_a_travellers_face_on_the_road_and_passes_on_chat(browsers, server, new_party):
    party = await new_party(server, "travel", "demo", players=1)
    await party.gm.do("road.save", origin=GATE, target=ROAD, seconds=600)
    page = await browsers.seat(party.player, phone=True)
    start = await middle(page.locator(".ar-node.current .ar-seal"))

    await party.player.do("travel.start", target=ROAD)
    assert await middle(page.locator(".ar-traveller .avatar")) == pytest.approx(start, abs=6)

    await party.gm.do("chat.say", text="Bleibt auf dem Weg")
    await expect(page.locator(".toast")).to_contain_text("Bleibt auf dem Weg")
    await inspect(page, "travel-chat-toast")
    await button(page.locator(".toast"), "Chat").click()
    await expect(dialog(page)).to_contain_text("Bleibt auf dem Weg")


async def test_a_one_way_road_is_marked_and_nobody_is_stuck_on_it(browsers, server, new_party):
    party = await new_party(server, "travel", "demo", players=1)
    await party.gm.do("road.save", origin=GATE, target=ROAD, seconds=600)
    await party.gm.do("road.save", origin=ROAD, target=GATE, seconds=600, enabled=False)
    gm, page = await browsers.seat(party.gm), await browsers.seat(party.player, phone=True)
    for reader in (gm, page):
        await expect(reader.locator(".one-way")).to_have_count(1)
    await node(page, "Verbrannte Straße").click()
    await expect(node(page, "Verbrannte Straße")).to_contain_text("Kein Rückweg")
    await inspect(page, "travel-one-way")
    await button(page, "Reise beginnen").click()
    await button(page, "Umkehren").click()
    await page.context.set_offline(True)
    await button(dialog(page), "Umkehren").click()
    await expect(page.locator(".ar-travel")).to_contain_text("Du kehrst um, sobald")
    await inspect(page, "travel-turn-back-waits")
    await page.context.set_offline(False)
    await expect(page.locator(".ar-travel")).to_contain_text("Mira ist umgekehrt")

    await party.player.do("travel.start", target=ROAD)
    await expect(button(page, "Umkehren")).to_be_visible()
    await inspect(page, "travel-turn-back")
    await button(page, "Umkehren").click()
    await expect(dialog(page)).to_contain_text("Umkehren?")
    await node(gm, "Verbrannte Straße").click()
    await inspect(gm, "travel-bring-here")
    await choose(gm, "Jemanden herholen", "Mira")
    await expect(page.locator("dialog[open]")).to_have_count(0)
    await expect(page.locator(".ar-node.current")).to_contain_text("Verbrannte Straße")


async def test_the_question_to_turn_back_does_not_pass_to_the_next_journey(browsers, server, new_party):
    party = await new_party(server, "travel", "demo", players=1)
    await party.gm.do("road.save", origin=GATE, target=ROAD, seconds=600)
    await party.player.do("travel.start", target=ROAD)
    page = await browsers.seat(party.player, phone=True)
    await button(page, "Umkehren").click()
    await expect(dialog(page)).to_contain_text("Umkehren?")
    await page.context.set_offline(True)
    await expect(page.locator(".banner.warning")).to_be_attached()
    await party.player.do("travel.turn_back")
    await party.player.do("travel.start", target=ROAD)
    await page.context.set_offline(False)

    await expect(page.locator("dialog[open]")).to_have_count(0)
    await expect(button(page, "Umkehren")).to_be_visible()

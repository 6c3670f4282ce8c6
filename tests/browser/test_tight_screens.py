"""A fight on a small phone and on a small laptop: nothing is cut off, and nothing needs a mouse."""

import pytest
from playwright.async_api import expect

from tests.browser.encounter import last_card, row, token
from tests.browser.test_travel_slips import overlapping
from tests.support.browser import button, inspect, resize, tab

SMALL_PHONE = {"width": 360, "height": 740}
LAPTOP = {"width": 1280, "height": 720}
OFF_SCREEN = """() => [...document.querySelectorAll(".top-bar button, .tabs button")]
    .filter((control) => control.getBoundingClientRect().right > innerWidth + 0.5)
    .map((control) => control.ariaLabel ?? control.innerText)"""
LINES = """(element) => {
    const range = document.createRange();
    range.selectNodeContents(element);
    return range.getClientRects().length;
}"""


@pytest.mark.parametrize("game", ["nimble", "shadowdark"])
async def test_a_phone_shows_who_will_fight_and_keeps_its_menu(browsers, german, server, new_party, game):
    party = await new_party(server, game, "demo", players=1)
    creatures = (await party.gm.view())["creatures"]
    hero, name = next((id, one["name"]) for id, one in creatures.items() if one["kind"] == "hero")
    await party.player.do("creature.claim", creature=hero)
    gm, player = [
        await browsers.seat(one, phone=True, viewport=SMALL_PHONE) for one in (party.gm, party.player)
    ]

    await expect(gm.locator(".starters .avatar").first).to_be_visible()
    await gm.locator(".starters").tap()
    await inspect(gm, f"tight-start-{game}")
    await expect(gm.locator(".tooltip")).to_contain_text(name)
    if game == "shadowdark":
        await party.gm.do("torch.light", seconds=7200)
        await party.gm.do("torch.hide", hidden=True)
        await expect(gm.locator(".torch .icon")).to_have_count(2)
    for width in (320, 730, 844, 970, SMALL_PHONE["width"]):
        await resize(gm, width, SMALL_PHONE["height"])
        assert await gm.evaluate(OFF_SCREEN) == [], width

    await party.gm.do("combat.start", creatures=[hero])
    await expect(player.locator(".toast")).to_contain_text(name)
    await inspect(player, f"tight-turn-{game}")
    assert await gm.evaluate(OFF_SCREEN) == await player.evaluate(OFF_SCREEN) == []
    await party.gm.do("combat.end")
    await expect(player.locator(".turn-controls.yours")).to_have_count(0)
    assert await player.locator(".toast").count() == 0


async def test_a_laptop_shows_names_whole(browsers, server, new_party):
    party = await new_party(server, "nimble", "demo", players=0)
    gm = await browsers.seat(party.gm, viewport=LAPTOP)
    await button(gm, "Start combat").click()
    await button(gm, "Next turn").dblclick(position={"x": 25, "y": 18})
    assert await gm.evaluate("String(getSelection())") == ""

    name = row(gm, "Mudling Raider 2").locator("strong")
    assert await name.evaluate("(name) => name.scrollWidth <= name.clientWidth")
    await gm.get_by_label("Damage or heal Brannock").fill("15")
    await gm.keyboard.press("Enter")
    await expect(last_card(gm)).to_contain_text("Bloodied")
    assert await last_card(gm).locator(".targets .grow").evaluate(LINES) == 1

    await gm.get_by_label("Damage or heal Mudling Drummer").fill("99")
    await gm.keyboard.press("Enter")
    corpse = token(gm, "Mudling Drummer")
    await expect(corpse.locator(".icon")).to_be_visible()
    await expect(corpse.locator(".marks > *")).to_have_count(0)
    await inspect(gm, "tight-laptop")


async def test_a_unit_s_health_lies_above_its_bar(browsers, server, new_party):
    party = await new_party(server, "skirmish", "demo", players=0)
    page = await browsers.seat(party.gm, phone=True)
    assert await page.locator(".piece .health", has_text="13").evaluate(
        """(health) => {
            for (const part of health.parentElement.children) part.style.pointerEvents = "auto";
            const { right, bottom } = health.getBoundingClientRect();
            return document.elementFromPoint(right - 5, bottom - 4) === health;
        }"""
    )


async def test_no_bar_of_the_map_covers_another_on_a_phone_on_its_side(browsers, server, new_party):
    party = await new_party(server, "nimble", "demo", players=0)
    await party.gm.do("combat.start")
    gm = await browsers.seat(party.gm, phone=True, viewport={"width": 844, "height": 390})
    await tab(gm, "Map")
    for tool in ("Fog", "Walls and light", "Draw and write"):
        await button(gm, tool).click()
        await expect(gm.locator(".map-options")).to_be_visible()
        await expect(gm.locator(".map-options button").first).to_be_in_viewport(ratio=1)
        await inspect(gm, f"sideways-{tool}")
        assert await overlapping(gm, ".map-tools, .map-options, .map-zoom, .scene-bar") == [], tool

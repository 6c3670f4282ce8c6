"""Each game's demo as each role, on both sizes and in both themes, with markup wherever a name is typed."""

import pytest
from playwright.async_api import expect

from tablehost.tables.catalog import installed_games
from tests.support.browser import inspect

MARKUP = "<img src=x onerror=alert(1)><u>Ann"


@pytest.mark.parametrize("game", installed_games())
@pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
async def test_every_role_gets_a_sound_page_on_which_text_stays_text(
    browsers, server, new_party, game, phone
):
    party = await new_party(server, game, "demo", players=0, name=MARKUP)
    for index, role in enumerate(("player", "gm", "spectator")):
        member = await party.join(role, MARKUP)
        if role != "spectator":
            await member.do("chat.say", text=MARKUP)
        page = await browsers.seat(member, phone=phone, dark=(index + phone) % 2 == 0)
        name = f"{game}-{role}-{'phone' if phone else 'desktop'}"
        await inspect(page, name)
        for number, tab in enumerate(await page.locator("[role=tab]:visible").all()):
            if await tab.get_attribute("aria-selected") == "false":
                await tab.click()
                await inspect(page, f"{name}-{number}")
        await expect(page).to_have_title(f"{MARKUP} · Tablehost")
        assert await page.locator('u, img[src="x"]').count() == 0
        await page.context.close()

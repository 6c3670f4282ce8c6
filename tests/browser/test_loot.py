"""Between fights: what a GM does most takes few clicks."""

import re
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import expect

from tests.browser.encounter import create, last_card
from tests.support.browser import button, choose, dialog, inspect, tab, upload
from tests.support.pictures import picture


@asynccontextmanager
async def at_most(page, clicks):
    await page.evaluate("window.clicks = 0; window.onpointerdown = () => void window.clicks++; 0")
    yield
    assert 0 < await page.evaluate("window.clicks") <= clicks


@pytest.mark.parametrize("game", ["nimble", "shadowdark", "generic"])
async def test_gold_a_rest_xp_and_a_random_table(browsers, server, new_party, game):
    party = await new_party(server, game, "blank", players=1)
    (player,) = party.players
    ada = await create(player, "Ada", "hero")
    await create(party.gm, "Bo", "hero")
    await party.gm.do("creature.adjust", creatures=[ada], change=-5)
    gm, mira = await browsers.seat(party.gm), await browsers.seat(player, phone=True)

    async with at_most(gm, 3):
        await button(gm, "Loot and rest").click()
        await dialog(gm).get_by_label("Loot", exact=True).click()
        await gm.keyboard.type("31 gp, 2 torch")
        await button(gm, "Hand out").click()
        await expect(last_card(gm)).to_contain_text("15 gp each for Ada, Bo. 1 gp for the stash.")
    async with at_most(gm, 2):
        await button(gm, "Loot and rest").click()
        await inspect(gm, f"party-{game}")
        await button(dialog(gm), "Safe Rest" if game == "nimble" else "Rest").click()
        await expect(gm.locator("dialog[open]")).to_have_count(0)
        assert (await party.gm.view())["creatures"][ada]["hp"] == 20
    if game != "nimble":
        async with at_most(gm, 2):
            await button(gm, "Loot and rest").click()
            await button(gm, "+3 XP").click()
            await expect(last_card(gm)).to_contain_text("3 XP each for Ada, Bo.")

    await button(mira, "Party stash").click()
    await button(dialog(mira), "Take Torch").dblclick()
    await expect(gm.locator(".loot-items")).to_contain_text("Taken by Ada")
    await inspect(mira, f"stash-{game}")
    await button(mira, "Take coins").click()
    await button(dialog(mira), "Take").click()
    await expect(last_card(gm)).to_contain_text("Ada took 1 gp.")
    await expect(dialog(mira).locator(".loot-items li")).to_have_text(["TorchTake"])
    await button(mira, "Close").click()
    if game == "generic":
        await expect(mira.get_by_label("Gold")).to_have_value("16")
        await inspect(mira, "bag")

    await inspect(await browsers.seat(party.gm, phone=True), f"gm-phone-{game}")

    await tab(gm, "Compendium" if game == "nimble" else "Library")
    await choose(
        gm, "Import and homebrew" if game == "nimble" else "More for the library", "New random table"
    )
    await dialog(gm).get_by_label("Name").fill("Omens")
    await dialog(gm).get_by_label("Results").fill("A crow\nA crow again")
    await button(dialog(gm), "Save").click()
    await expect(gm.locator("dialog[open]")).to_have_count(0)
    await party.gm.do("note.save", title="Road", text="Roll on @Omens.")
    await tab(gm, "Notes")
    await gm.locator(".page-row", has_text="Road").click()
    await button(gm.locator(".page-body"), "Omens").click()
    await expect(last_card(gm)).to_contain_text("A crow")


async def test_a_potion_is_given_and_bought_and_a_monster_gets_its_picture(browsers, server, new_party):
    party = await new_party(server, "nimble", "demo", players=1)
    (player,) = party.players
    ada = await create(player, "Ada", "hero")
    await party.gm.do("loot.give", text="500 gp")
    gm, mira = await browsers.seat(party.gm), await browsers.seat(player, phone=True)

    await tab(gm, "Compendium")
    await gm.get_by_label("Search the library").fill("Grey Wolf")
    for _ in range(2):
        await button(gm, "Add Grey Wolf").click(delay=600)
    await expect(gm.locator(".token:has([data-silhouette=beast]) .copy")).to_have_count(1)
    await inspect(gm, "silhouettes")
    await button(gm, "Picture of Grey Wolf").click()
    await upload(gm, gm.get_by_role("menuitem", name="Choose a picture"), "wolf.png", picture())
    await expect(gm.locator(".token", has_text="Grey Wolf").locator("img")).to_have_count(2)

    await gm.get_by_label("Search the library").fill("Draught")
    await button(gm, "Items").click()
    async with at_most(gm, 2):
        await choose(gm, "Hand out Healing Draught", "Give to Ada")
        await expect(last_card(gm)).to_contain_text("Ada got Healing Draught.")
    await inspect(gm, "hand-out")

    await tab(mira, "Compendium")
    await inspect(mira, "shop")
    await button(mira, "Buy Belt Knife for 2 gp").click()
    await expect(last_card(gm)).to_contain_text("Ada bought Belt Knife for 2 gp.")
    await expect(mira.get_by_text("Left in the purse: 98 gp.")).to_be_visible()
    await player.do("stash.put", creature=ada, coins={"gp": 96})
    await button(mira, "Buy Belt Knife for 2 gp").click(delay=600)
    await expect(mira.get_by_text("Left in the purse: 0 gp.")).to_be_visible()


async def test_a_phone_offers_a_pages_loot_as_it_was_written_and_says_what_came_of_it(
    browsers, server, new_party
):
    party = await new_party(server, "nimble", "blank", players=0)
    await party.gm.do(
        "note.save", title="Den", text="Loot: 10 to 20 sp and 2-4 @Healing Draughts, 1-6 x 10 [arrow]. 1d4"
    )
    gm = await browsers.seat(party.gm, phone=True)
    await choose(gm, "Table menu", "Notes and handouts")
    await button(gm, "Den").click()
    await expect(gm.locator(".page-loot small")).to_have_text(
        "10–20 sp · Arrow ×(1–6 × 10) · Healing Draught ×2–4"
    )
    await button(gm, "Hand out").click()
    await expect(gm.locator(".toast")).to_contain_text("sp for the stash.")
    await inspect(gm, "loot-range")
    await button(gm, "1d4").click()
    await expect(gm.locator(".toast").last).to_have_text(re.compile(r"\b[1-4]\s*Show$"))


async def test_a_monsters_picture_travels_in_an_adventure(browsers, server, new_party):
    home, away = [await new_party(server, "nimble", "blank", players=0) for _ in range(2)]
    await home.gm.do("note.save", title="Den", text="2 @Grey Wolves")
    gm = await browsers.seat(home.gm)
    await choose(gm, "Table menu", "Import files")
    await upload(gm, button(gm, "Choose files"), "grey-wolf.png", picture())
    await expect(gm.get_by_text("Imported")).to_be_visible()
    await button(gm, "Done").click()
    await tab(gm, "Notes")
    await choose(gm, "More for the notebook", "Save as an adventure")
    async with gm.expect_download() as saved:
        await button(gm, "Download").click()

    other = await browsers.seat(away.gm)
    await choose(other, "Table menu", "Import files")
    data = (await (await saved.value).path()).read_bytes()
    await upload(other, button(other, "Choose files"), "den.json", data)
    await expect(other.get_by_text("Imported")).to_be_visible()
    await button(other, "Done").click()
    await tab(other, "Compendium")
    await expect(button(other, "Picture of Grey Wolf").locator("img")).to_have_count(1)

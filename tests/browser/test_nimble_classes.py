"""A class's turn on a phone, and the same blocks in the homebrew form."""

from playwright.async_api import expect

from tests.browser.encounter import attack, create, last_card
from tests.games.nimble.classes import pack
from tests.support.browser import button, choose, dialog, inspect, tab


async def test_a_cheat_sneak_attacks_and_makes_up_a_trick_that_cards_offer(browsers, server, new_party):
    party = await new_party(server, "nimble")
    await create(party.gm, "Ogre", max_hp=99)
    await party.gm.json("POST", f"{party.gm.path}/import?filename=cheat.json", json=pack("the-cheat"))
    await party.player.do("hero.create", name="Ash", ancestry="folk", **{"class": "the-cheat"})
    page = await browsers.seat(party.player, phone=True)

    await button(page, "About").click()
    await button(page, "Make one up").click()
    await dialog(page).get_by_label("Name").fill("Spite")
    await button(page, "Automation").click()
    await button(page, "Add a building block").click()
    await button(page, "Change a roll").click()
    await dialog(page).get_by_role("combobox", name="Timing").select_option(label="The card that it answers")
    await button(page, "Save").click()
    await expect(page.get_by_role("alert")).to_contain_text("no card offers it")
    await button(page, "Add a building block").click()
    await inspect(page, "blocks-menu-phone")
    await button(page, "Offer on a card").click()
    await inspect(page, "blocks-form-phone")
    await button(page, "Save").click()
    await expect(page.locator("dialog[open]")).to_have_count(0)

    await button(page, "Actions").click()
    await attack(page, page, "Blade", "Ogre", "6")
    await tab(page, "Rolls")
    await button(last_card(page), "Spite").click()
    await expect(last_card(page)).to_contain_text("Spite: +1 damage")
    await button(last_card(page), "Sneak Attack").click()
    await expect(last_card(page)).to_contain_text("Sneak Attack: +1d6 damage")
    await expect(button(last_card(page), "Sneak Attack")).to_have_count(0)
    await inspect(page, "sneak-attack-phone")

    await tab(page, "Sheet")
    await choose(page, "Sheet menu", "Print")
    for action in ("Unarmed Strike", "Assess", "Interpose"):
        await expect(page.locator(".paper-entry strong", has_text=action)).to_have_count(1)

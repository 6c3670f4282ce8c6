"""Making a Shadowdark PC on a phone, and what becomes of them."""

from playwright.async_api import expect

from tests.browser.encounter import last_card
from tests.support.browser import button, choose, dialog, inspect, tab


async def pc_of(party):
    creatures = (await party.gm.get("view"))["view"]["creatures"].values()
    return next(one for one in creatures if one["hp"])


async def test_a_player_is_guided_to_a_thief_who_shops_backstabs_levels_dies_and_is_replaced(
    browsers, server, new_party
):
    party = await new_party(server, "shadowdark")
    gm, phone = await browsers.seat(party.gm), await browsers.seat(party.player, phone=True)
    await inspect(phone, "sd-newcomer")
    await button(phone, "Create a hero").click()
    await button(phone, "Roll the scores").click()
    await expect(dialog(phone).locator(".stat")).to_have_count(6)
    await phone.get_by_label("Ancestry").select_option(label="Elf")
    await phone.get_by_label("Class").select_option(label="Thief")
    await dialog(phone).get_by_label("Name").fill("Wisp")
    await inspect(phone, "sd-guide")
    await button(dialog(phone), "Create").click()
    await expect(phone.locator(".waiting h3")).to_have_text("Pick a talent")
    await inspect(phone, "sd-pick")
    await button(phone, "Roll the rest").click()
    await expect(phone.locator(".waiting")).to_have_count(0)

    wisp = (await pc_of(party))["id"]
    await party.gm.do("creature.edit", creature=wisp, set={"coins": {"gp": 9, "sp": 0, "cp": 0}})
    await button(phone, "Buy or add gear").click()
    await button(phone, "Buy Crowbar").click()
    await expect(dialog(phone)).to_contain_text("Wisp has 8 gp, 5 sp.")
    await inspect(phone, "sd-shop")
    await button(dialog(phone), "Close").click()
    await inspect(phone, "sd-gear")
    await button(phone, "Backstab").click()
    await phone.get_by_text("Modifier, DC and real dice").click()
    await phone.get_by_label("Real dice", exact=True).fill("15")
    await phone.locator(".feature button.plain").first.click()
    await expect(last_card(phone).locator(".die").nth(2)).to_be_visible()

    await party.gm.do("xp.award", amount=10)
    await tab(phone, "Combatant")
    await button(phone, "Go up to level 2").click()
    await expect(phone.locator(".combatant")).to_contain_text("Level 2 · Elf Thief")
    await gm.locator(".creature-row .plain", has_text="Wisp").click()
    await inspect(gm, "sd-character")
    await choose(gm, "Sheet menu", "Take back a level")
    await button(gm, "Take it back").click()
    await expect(button(phone, "Go up to level 2")).to_be_visible()

    await button(phone, "Buy or add gear").scroll_into_view_if_needed()
    await party.gm.do("creature.edit", creature=wisp, set={"hp": 0, "death_timer": 1})
    await party.gm.do("combat.start", faces=[2, 2, 2])
    await expect(phone.locator(".waiting h3")).to_have_text("Wisp is dead. Who comes next?")
    await expect(button(phone, "Roll a PC")).to_be_in_viewport()
    await inspect(phone, "sd-dead")
    await button(phone, "Roll a PC").click()
    await expect(phone.locator(".combatant h2")).not_to_contain_text("Wisp")
    await phone.reload()
    await expect(phone.locator(".combatant h2")).to_contain_text((await pc_of(party))["name"])

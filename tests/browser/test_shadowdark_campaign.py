"""A Shadowdark game night on four phones, from an empty table to a level."""

import re

from playwright.async_api import expect

from tests.support.browser import button, dialog, inspect, tab


async def pcs(party):
    creatures = (await party.gm.view())["creatures"].values()
    return {
        one["owner"]: one for one in creatures if one["kind"] == "hero" and "dead" not in one["conditions"]
    }


async def test_four_phones_roll_a_party_crawl_lose_a_pc_find_treasure_and_level(browsers, server, new_party):
    party = await new_party(server, "shadowdark", players=4)
    gm = await browsers.seat(party.gm)
    phones = [await browsers.seat(player, phone=True) for player in party.players]
    for phone in phones:
        await button(phone, "Roll a PC").click()
        await expect(phone.locator(".combatant")).to_contain_text("Level 1")
    assert len(await pcs(party)) == 4

    scene = (await party.gm.do("scene.create", name="Cellars", cols=24, rows=24))["scene"]
    await party.gm.do("scene.show", scene=scene)
    await tab(gm, "Crawl")
    await button(gm, "Dark without a light").click()
    await button(gm, "Start crawling").click()
    await expect(button(phones[1], "Disadvantage")).to_have_attribute("aria-pressed", "true")
    await tab(phones[0], "Crawl")
    await button(phones[0], re.compile("^Light a torch")).click()
    await expect(button(phones[1], "Normal")).to_have_attribute("aria-pressed", "true")
    await tab(phones[0], "Map")
    await expect(phones[0].locator(".token[data-kind=hero]")).to_have_count(4)
    await inspect(phones[0], "night-map")

    await party.gm.do("crawl.check", chance=6)
    await button(gm.locator(".crawl"), "Place them and fight").click()
    await expect(gm.get_by_role("tab", name="Initiative")).to_have_attribute("aria-selected", "true")
    await tab(gm, "Crawl")
    await expect(gm.locator(".crawl")).to_contain_text("The crawl waits until the fight is over.")
    doomed = (await pcs(party))[party.players[3].id]
    await party.gm.do("creature.edit", creature=doomed["id"], set={"hp": 0, "death_timer": 1})
    while party.players[3].id in await pcs(party):
        await party.gm.do("combat.next", faces=[2])
    await inspect(phones[3], "night-dead")
    await button(phones[3], "Roll a PC").click()
    await expect(phones[3].locator(".combatant h2")).not_to_have_text(doomed["name"])
    await party.gm.do("combat.end")

    await tab(gm, "Crawl")
    await button(gm, "Legendary, 10 XP").click()
    await button(dialog(gm), "Hand out").click()
    for phone in phones:
        await tab(phone, "Combatant")
        await button(phone, "Go up to level 2").click()
        await expect(phone.locator(".combatant")).to_contain_text("Level 2")
    await inspect(gm, "night-gm")
    assert [(pc["level"], pc["xp"]) for pc in (await pcs(party)).values()] == [(2, 0)] * 4

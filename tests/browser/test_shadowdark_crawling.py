"""Shadowdark's crawl in the browser."""

import re

from playwright.async_api import expect

from tests.support.browser import button, choose, dialog, inspect, resize, tab


async def test_a_crawl_by_torchlight_meets_a_monster_and_ends_in_a_camp(browsers, server, new_party):
    party = await new_party(server, "shadowdark", "adventure")
    await party.gm.do(
        "map.edit",
        scene=(view := await party.gm.view())["table"]["stage"]["scene"],
        remove=list(view["lights"]),
    )
    gm, player = await browsers.seat(party.gm), await browsers.seat(party.player, phone=True)
    await player.locator(".hero-choice", has_text="Hedda").click()
    await expect(button(player, "Disadvantage")).to_have_attribute("aria-pressed", "true")
    await inspect(player, "crawl-dark-sheet")

    await tab(player, "Map")
    await button(player, "Carry a light").click()
    await expect(gm.locator(".torch")).to_have_text(re.compile(r"59:\d\d"))
    await party.gm.do("crawl.start", faces=[20, 1, 1, 1])
    await tab(player, "Crawl")
    await expect(button(player, "Light a torch (1 left)")).to_be_visible()
    await inspect(player, "crawl-player")
    await button(player, "End turn").click()
    await choose(player, "Hand over", "Hand to Corvin")
    await tab(gm, "Crawl")
    await expect(gm.locator(".flames")).to_contain_text("Corvin")
    await button(gm, "Drop it").click()
    await button(player, "Pick up").click()
    await expect(gm.locator(".flames")).to_contain_text("Hedda")

    await button(gm, "Risky").click()
    await expect(gm.locator(".crawl")).to_contain_text("The next secret check is in 2 rounds.")
    await party.gm.do("crawl.set", table="")  # Every row of the starter table has a monster.
    await party.gm.do("crawl.check", chance=6)
    await tab(gm, "Map")
    await inspect(gm, "crawl-gm")
    await resize(gm, **player.viewport_size)
    await tab(gm, "Crawl")
    await inspect(gm, "crawl-gm-phone")
    await button(gm.locator(".crawl"), "Place them and fight").click()
    await expect(player.locator(".crawl")).to_contain_text("The crawl waits until the fight is over.")
    await tab(gm, "Initiative")
    await expect(gm.locator(".encounter-name")).to_have_text(next(iter(view["scenes"].values()))["name"])
    await party.gm.do("combat.end")

    await tab(gm, "Crawl")
    await button(gm, "Fabulous, 3 XP").click()
    await button(dialog(gm), "Hand out").click()
    await expect(gm.locator(".card[data-kind=loot]")).to_contain_text("3 XP")
    await tab(gm, "Crawl")
    await button(gm, "Safe").click()
    await button(gm, "Camp with a fire").click()
    await expect(player.locator(".crawl")).to_contain_text("0 of 8 hours have passed by the fire")
    await button(gm, "Sleep").click()
    await expect(gm.locator(".card[data-kind=rest]")).to_contain_text("Hedda")
    await expect(player.locator(".crawl")).to_contain_text("It is dark.")


async def test_a_fight_can_start_in_the_middle_of_a_crawl(browsers, server, new_party):
    party = await new_party(server, "shadowdark", "demo")
    await party.gm.do("crawl.start")
    gm = await browsers.seat(party.gm, phone=True)
    await inspect(gm, "crawl-start-combat")
    await button(gm, "Start combat").click()
    await expect(gm.locator(".round")).to_have_text("Round 1")

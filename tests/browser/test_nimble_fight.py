"""One fight from the import to a lost seat, with a GM, a player on a phone, and a spectator."""

import pytest
from playwright.async_api import expect

from tests.browser.encounter import attack, last_card, pack_monster, row, sides_in
from tests.support.browser import button, choose, dialog, drop_files, home_network, inspect, tab

PACK = {
    "goblin.json": pack_monster("Goblin", 40, "Stab", "1d6+2"),
    "bugbear.json": pack_monster("Bugbear", 30, "Cleave", "2d6+4", "medium"),
    "broken.json": '{"name": "Cut off',
}


@pytest.mark.parametrize("store", ["sqlite", "redis", "wheel"])
async def test_a_fight_survives_a_killed_server_and_a_cleared_browser(
    browsers, start_server, new_party, request, store
):
    redis = request.getfixturevalue("redis_server") if store == "redis" else None
    server = (
        start_server(launcher=request.getfixturevalue("wheel"))
        if store == "wheel"
        else start_server(redis=redis)
    )
    other = start_server(redis=redis) if redis else server
    party = await new_party(server, "nimble", "demo", players=0)
    gm = await browsers.join(party.link("gm"), "Ada")
    player = await browsers.join(party.link("player").replace(server.url, other.url), "Mira", phone=True)
    spectator = await browsers.join(party.link("spectator").replace(server.url, other.url), "Sam", dark=False)

    await drop_files(gm, PACK)
    await expect(dialog(gm)).to_contain_text("Imported: Bugbear, Goblin")
    await expect(dialog(gm)).to_contain_text("broken.json: Not valid JSON")
    await inspect(gm, "nimble-import")
    await button(gm, "Done").click()
    await button(gm, "Add monsters").click()
    await gm.get_by_label("Search the library").fill("gobiln")
    await button(gm, "Add Goblin").click()
    await gm.get_by_label("Search the library").fill("bugbear")
    await gm.locator(".library button.plain", has_text="Bugbear").click()
    await gm.get_by_label("Hidden from the players").check()
    await inspect(gm, "nimble-monster-entry")
    await button(gm, "Add to the table").click()
    await tab(gm, "GM Helper")
    await expect(row(gm, "Bugbear")).to_be_visible()

    await inspect(player, "nimble-pick-phone")
    await player.locator(".hero-choice").first.click()
    hero = await player.locator(".sheet h2").inner_text()
    await inspect(player, "nimble-sheet-phone")
    weapon = player.locator(".feature.usable").first
    sides = sides_in(await weapon.locator(".summary").inner_text())
    await attack(player, player, await weapon.locator("strong").inner_text(), "Goblin", str(sides))
    await expect(last_card(player).locator(".outcome")).to_have_text("Crit!")
    await expect(button(last_card(gm), "Apply Damage")).to_be_disabled()
    await inspect(player, "nimble-crit-phone")
    await button(player, "Type in real dice").click()
    await dialog(player).get_by_label("Real dice").fill("2")
    await button(dialog(player), "Roll").click()
    await expect(button(player, "Roll Again!")).to_have_count(0)
    await expect(button(player, "Apply Damage")).to_have_count(0)

    total = int(await last_card(player).locator(".total strong").inner_text())
    await button(last_card(gm), "Apply Damage").click()
    await expect(last_card(gm)).to_contain_text(f"40 → {40 - total}")
    await expect(last_card(spectator).locator(".targets.applied")).to_be_visible()
    await expect(last_card(spectator)).not_to_contain_text("→")
    await button(last_card(gm), "Undo").click()
    await expect(row(gm, "Goblin")).to_contain_text("40/40")

    await button(gm, "Start combat").click()
    await row(gm, "Goblin").locator("button.plain").first.click()
    await attack(gm, row(gm, "Goblin"), "Stab", hero, "5")
    await expect(last_card(player).locator(".defend")).to_contain_text("7 damage −")
    await expect(last_card(player).locator(".defend")).to_contain_text("Costs 1 action")
    await expect(button(gm, "Defend")).to_have_count(0)
    await expect(button(gm, "Act for…")).to_be_visible()
    after = await last_card(player).locator(".defend strong").inner_text()
    await inspect(player, "nimble-defend-phone")
    await button(player, "Defend").click()
    await expect(last_card(gm).locator(".targets b")).to_have_text(f"7 {after}")
    await inspect(gm, "nimble-gm")
    await inspect(spectator, "nimble-spectator")

    server.kill()
    await expect(gm.locator(".banner")).to_contain_text("Connection lost")
    server.start()
    await button(last_card(gm), "Apply Damage").click()
    for page in (gm, player, spectator):
        await expect(last_card(page).locator(".targets.applied")).to_contain_text("→")
        await expect(page.locator(".banner")).to_have_count(0)

    await player.evaluate("localStorage.clear(), sessionStorage.clear()")
    await player.reload()
    await expect(player.get_by_role("alert")).to_contain_text("no seat here")
    await choose(gm, "Table menu", "People")
    await choose(gm, "More for Mira", "Personal link")
    await player.goto(home_network(await gm.get_by_label("Link", exact=True).input_value()))
    await button(player, "Take my seat").click()
    await expect(player.locator(".sheet h2")).to_have_text(hero)
    assert "Bugbear" not in "".join([*player.frames_received, *spectator.frames_received])


async def test_five_clicks_lead_from_the_printed_link_to_a_first_attack(browsers, start_server):
    server = start_server()
    page = await browsers.open(f"{server.url}/#host={server.host_key}")
    await button(page.locator('[data-game="nimble"]'), "Play the demo").click()
    await page.locator(".creature-row button[aria-expanded]").first.click()
    await page.locator(".feature.usable button.plain").first.click()
    await page.locator(".target-picker button").first.click()
    await inspect(page, "nimble-activation")
    await button(dialog(page), "Roll").click()
    await expect(last_card(page).locator(".die.primary")).to_have_count(1)
    await expect(last_card(page).locator(".targets li")).to_have_count(1)


async def test_a_double_click_on_next_turn_passes_one_turn(browsers, server, new_party):
    party = await new_party(server, "nimble", "demo")
    await party.gm.do("combat.start")
    gm = await browsers.seat(party.gm)
    await button(gm, "Next turn").evaluate("(next) => { next.click(); next.click(); }")
    await expect(gm.locator(".carousel li").nth(1)).to_have_attribute("aria-current", "step")
    await party.gm.do("chat.say", text="settled")
    assert (await party.gm.view())["table"]["combat"]["active"] == 1


async def test_the_gm_makes_and_edits_a_monster_whose_save_a_player_rolls(browsers, server, new_party):
    party = await new_party(server, "nimble", "demo")
    hero = next(c for c in (await party.gm.view())["creatures"].values() if c["kind"] == "hero")
    await party.player.do("creature.claim", creature=hero["id"])
    gm, player = await browsers.seat(party.gm, dark=False), await browsers.seat(party.player)
    await choose(gm, "Helper options", "Create a monster")
    await gm.get_by_label("Name", exact=True).fill("Bog Hag")
    await button(gm, "Create").click()
    await button(gm, "Edit stats").click()
    await dialog(gm).get_by_label("Hit points").fill("33")
    await dialog(gm).get_by_label("Armor").select_option(label="Heavy: half the dice")
    await inspect(gm, "nimble-monster-form")
    await button(gm, "Save").click()
    await expect(gm.locator(".sheet")).to_contain_text("Heavy armor: takes half the dice")
    await expect(gm.locator(".sheet").get_by_label("Hit points", exact=True)).to_have_value("33")

    await button(gm, "New attack or feature").click()
    await gm.get_by_label("Name", exact=True).fill("Slimy")
    await dialog(gm).get_by_label("Kind").select_option(label="Passive feature")
    await button(gm, "Save").click()
    await expect(gm.locator(".sheet .feature:not(.usable)", has_text="Slimy")).to_be_visible()

    await button(gm, "New attack or feature").click()
    await gm.get_by_label("Name", exact=True).fill("Mire Breath")
    await button(gm, "When used").click()
    await dialog(gm).get_by_label("Formula").fill("8")
    await gm.get_by_label("A save halves it").check()
    for count, kind in enumerate(("Saving throw", "Condition"), 2):
        await button(gm, "Add an effect").click()
        await expect(gm.locator(".box")).to_have_count(count)
        await gm.locator(".box").last.get_by_label("Effect").select_option(label=kind)
    await gm.get_by_role("textbox", name="DC").fill("12")
    await gm.get_by_role("combobox", name="Condition").select_option(label="Poisoned")
    await gm.get_by_label("Rounds").fill("2")
    await gm.locator(".box").last.get_by_label("After a save").select_option(label="Only if failed")
    await inspect(gm, "nimble-feature-form")
    await button(gm, "Save").click()

    await gm.locator(".feature.usable button.plain", has_text="Mire Breath").click()
    await button(gm.locator(".target-picker"), hero["name"]).click()
    await dialog(gm).locator(".dialog-actions .primary").click()
    await expect(last_card(player).locator(".save")).to_contain_text("DC 12 STR save")
    await inspect(player, "nimble-save")
    await button(last_card(player), "Type in real dice").click()
    await dialog(player).get_by_label("Real dice").fill("1 1")
    await button(dialog(player), "Roll").click()
    await expect(last_card(gm)).to_contain_text("Failed")
    await button(last_card(gm), "Apply Damage").click()
    await expect(last_card(gm)).to_contain_text(f"{hero['hp']} → {hero['hp'] - 8}")
    await player.locator(".sheet .badge", has_text="Poisoned").hover()
    await expect(player.locator(".tooltip")).to_contain_text("2 rounds left")
    await inspect(gm, "nimble-monster-sheet")

import re

from playwright.async_api import expect

from tests.browser.encounter import last_card, row
from tests.support.browser import button, choose, dialog, inspect, tab


async def roll_at(page, scope, action, target, faces):
    await button(scope, f"Options for {action}").click()
    chip = button(dialog(page).locator(".target-picker"), target)
    if await chip.get_attribute("aria-pressed") == "false":
        await chip.click()
    await dialog(page).get_by_label("Real dice").fill(faces)
    await page.keyboard.press("Enter")
    await expect(page.locator("dialog[open]")).to_have_count(0)


async def write_sheet(page, name, hp, initiative, action, dice):
    form = dialog(page)
    for label, text in {"Name": name, "Hit points": hp, "Initiative": initiative}.items():
        await form.get_by_label(label, exact=True).fill(text)
    await button(form, "Add a roll button").click()
    await form.get_by_label("Button", exact=True).fill(action)
    await form.get_by_label("Dice").fill(dice)
    return form


async def test_a_whole_fight_from_an_empty_table(browsers, server, new_party):
    party = await new_party(server, "generic", None, players=1)
    gm, player = await browsers.seat(party.gm), await browsers.seat(party.player, phone=True, dark=False)
    watcher = await browsers.seat(await party.join("spectator", "Sam"))

    await button(player, "Create a hero").click()
    form = await write_sheet(player, "Wren", "12", "20", "Bow", "a bow")
    await button(form, "Add a counter").click()
    await form.get_by_label("Counter", exact=True).fill("Arrows")
    await form.get_by_label("At most").fill("5")
    await button(form, "Create").click()
    await expect(player.get_by_role("alert")).to_contain_text("Cannot use “a bow”")
    await form.get_by_label("Dice").fill("1d8+2")
    await inspect(player, "any-new-hero")
    await button(form, "Create").click()

    await button(gm, "Monster").click()
    form = await write_sheet(gm, "Ogre", "15", "5", "Club", "2d6")
    await inspect(gm, "any-new-monster")
    await button(form, "Create").click()
    await expect(row(watcher, "Ogre")).to_contain_text("Healthy")
    await button(gm, "Start combat").click()

    await expect(player.locator(".round")).to_have_text("Your turn")
    await roll_at(player, player, "Bow", "Ogre", "6")
    await button(player, "Arrows: less").click()
    await expect(player.get_by_role("textbox", name="Arrows")).to_have_value("4")
    await inspect(player, "any-sheet")
    await button(last_card(gm), "Apply Damage").click()
    await expect(row(gm, "Ogre")).to_contain_text("7/15")
    await expect(row(watcher, "Ogre")).to_contain_text("Bloodied")
    await expect(player.locator(".sheet")).to_contain_text(re.compile(r"Initiative \d+"))
    await button(player, "End turn").click()
    await expect(player.locator(".whose-turn b")).to_have_text("Ogre")
    await inspect(player, "any-waiting")
    await tab(player, "Creatures")
    await player.reload()
    await expect(player.get_by_role("tab", selected=True)).to_have_text("Creatures")
    await tab(player, "Sheet")

    await row(gm, "Ogre").locator("button.plain").first.click()
    await roll_at(gm, row(gm, "Ogre"), "Club", "Wren", "3 4")
    await button(last_card(gm), "Apply Damage").click()
    hit_points = player.get_by_label("Hit points")
    await expect(hit_points).to_have_value("5")
    await hit_points.fill("+3")
    await hit_points.press("Enter")
    await expect(row(gm, "Wren")).to_contain_text("8/12")
    await inspect(gm, "any-fight")
    await button(gm, "Next turn").click()

    # An edit that was open meanwhile does not give the arrow back.
    await row(gm, "Wren").locator("button.plain").first.click()
    await button(gm, "Edit Wren").click()
    await dialog(gm).get_by_label("At most").fill("9")
    await button(player, "Arrows: less").click()
    await expect(player.get_by_role("textbox", name="Arrows")).to_have_value("3")
    await button(dialog(gm), "Save").click()
    await expect(player.locator(".counter")).to_contain_text("of 9")
    await expect(player.get_by_role("textbox", name="Arrows")).to_have_value("3")

    await roll_at(player, player, "Bow", "Ogre", "8")
    await button(last_card(gm), "Apply Damage").click()
    await expect(row(watcher, "Ogre")).to_contain_text("Down")
    await inspect(watcher, "any-spectator")
    await button(gm, "End combat").click()
    await button(dialog(gm), "End combat").click()
    await expect(player.locator(".round")).to_have_count(0)

    await tab(gm, "Library")
    await choose(gm, "More for Ogre", "Edit")
    await dialog(gm).get_by_label("Hit points").fill("30")
    await button(dialog(gm), "Save").click()
    await expect(gm.locator(".library")).to_contain_text("30 HP · Club")
    await button(gm, "Add Ogre").click()
    await tab(gm, "Creatures")
    await expect(gm.locator(".creature-row", has_text="30/30")).to_be_visible()


async def test_a_counter_counts_every_tap_of_an_outage_and_a_monster_is_not_removed_unasked(
    browsers, start_server, new_party
):
    server = start_server()
    party = await new_party(server, "generic", "demo", players=0)
    gm = await browsers.seat(party.gm)
    await choose(gm, "More for Loader", "Remove")
    await button(dialog(gm), "Cancel").click()
    await expect(row(gm, "Loader")).to_be_visible()
    await choose(gm, "More for Loader", "Remove")
    await button(dialog(gm), "Remove").click()
    await expect(row(gm, "Loader")).to_have_count(0)

    await row(gm, "Captain Okoro").locator("button.plain").first.click()
    server.kill()
    await button(gm, "Ammo: less").click(click_count=3)
    await expect(gm.get_by_role("group", name="Ammo")).to_have_text("3")
    server.start()
    await expect(gm.get_by_role("textbox", name="Ammo")).to_have_value("3")


async def test_a_counter_that_is_renamed_keeps_what_happened_to_it_meanwhile(browsers, server, new_party):
    party = await new_party(server, "generic", None, players=1)
    sheet = {"name": "Wren", "kind": "hero", "counters": [{"name": "Ammo", "max": 6}]}
    hero = (await party.player.do("creature.create", **sheet))["creature"]
    player = await browsers.seat(party.player)
    await button(player, "Edit Wren").click()
    await dialog(player).get_by_label("Counter", exact=True).fill("Cells")
    await party.gm.do(
        "creature.edit", creature=hero, set={"counters": [{"name": "Ammo", "value": 4, "max": 6}]}
    )
    await expect(player.get_by_label("Ammo", exact=True).last).to_have_value("4")
    await button(dialog(player), "Save").click()
    await expect(player.get_by_role("textbox", name="Cells")).to_have_value("4")


async def test_open_dialogs_follow_a_target_that_goes_and_a_hero_that_is_handed_over(
    browsers, server, new_party
):
    party = await new_party(server, "generic", None, players=1)
    bow = {"name": "Bow", "formula": "1d8", "effect": "damage"}
    hero = await party.player.do(
        "creature.create", name="Wren", kind="hero", max_hp=9, actions=[bow], notes="Owes 5"
    )
    ogre, _ = [await party.gm.do("creature.create", name=name, max_hp=9) for name in ("Ogre", "Troll")]
    page = await browsers.seat(party.player, phone=True)
    await button(page, "Options for Bow").click()
    chips = dialog(page).locator(".target-picker")
    await button(chips, "Ogre").click()
    await party.gm.do("creature.edit", **ogre, set={"hidden": True})
    await expect(button(chips, "Ogre")).to_have_count(0)
    await button(chips, "Troll").click()
    await dialog(page).get_by_label("Real dice").press("Enter")
    await expect(page.locator("dialog[open]")).to_have_count(0)

    await button(page.locator(".sheet"), re.compile("^Edit")).click()
    await dialog(page).get_by_label("Notes").fill("Paid")
    await party.gm.do("creature.edit", **hero, set={"owner": party.gm.id})
    await expect(button(page, "Options for Bow")).to_have_count(0)
    await button(dialog(page), "Save").click()
    await expect(dialog(page).get_by_role("alert")).to_contain_text("You do not play Wren.")

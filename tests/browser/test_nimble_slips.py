"""Nimble as people really use it: leftover targets, Back, two people on one sheet, and typed amounts."""

import json
import re
import time

from playwright.async_api import expect

from tests.browser.encounter import create, last_card, row
from tests.browser.test_nimble_heroes import part, with_hero
from tests.browser.test_taps import assert_covers_no_control
from tests.games.nimble.test_corrections import SPELLS, TEACHING
from tests.support.browser import button, choose, dialog, drop_files, inspect, tab


async def add(party, creature, name, kind, **activation):
    content = {"name": name, "activation": {"effects": [{"kind": kind, "formula": "1d8"}], **activation}}
    return (await party.gm.do("feature.add", creature=creature, content=content))["feature"]


async def enter(field, text):
    await field.fill(text)
    await field.press("Enter")


async def test_an_actions_dialog_opens_with_the_targets_that_fit_it(browsers, server, new_party):
    party = await new_party(server, "nimble")
    scene = (await party.gm.do("scene.create", name="Yard"))["scene"]
    await party.gm.do("scene.show", scene=scene)
    wren = await create(party.gm, "Wren", "hero", owner=party.player.id, at=[2, 2])
    await create(party.gm, "Bram", "hero", at=[3, 2])
    ogre, corpse = await create(party.gm, "Ogre", at=[2, 3]), await create(party.gm, "Corpse", at=[3, 3])
    await party.gm.do("creature.adjust", creatures=[corpse], change=-99)
    await add(party, wren, "Mend", "healing")
    await add(party, wren, "Blast", "damage", area="circle", area_size=3)
    page = await browsers.seat(party.player)

    async def opens_with(action, *names):
        await page.locator(".feature.usable button.plain", has_text=re.compile(f"^{action}")).dblclick()
        await expect(page.locator("dialog[open]")).to_have_count(1)
        await expect(dialog(page).locator(".target-picker")).to_be_visible()
        chosen = dialog(page).locator(".target-picker [aria-pressed=true]")
        await expect(chosen).to_have_text([re.compile(f"{name}$") for name in names])
        await page.keyboard.press("Escape")

    await party.player.do("aim.set", creatures=[ogre])
    await expect(page.locator(".token.targeted")).to_have_count(1)
    await opens_with("Strike", "Ogre")
    await opens_with("Mend")
    await party.player.do("aim.set", area={"scene": scene, "shape": "circle", "at": [3, 3], "to": [6, 3]})
    await expect(page.locator(".token.targeted")).to_have_count(4)
    await opens_with("Blast", "Ogre", "Bram")
    await opens_with("Strike")

    await party.player.do("aim.set", creatures=[ogre])
    await expect(page.locator(".token.targeted")).to_have_count(1)
    await page.locator(".feature.usable button.plain", has_text=re.compile("^Strike")).click()
    await expect(dialog(page).locator(".target-picker [aria-pressed=true]")).to_have_count(1)
    await party.gm.do("creature.remove", creatures=[ogre])
    await button(dialog(page), "Corpse").click()
    await button(dialog(page), "Roll").click()
    await expect(last_card(page).locator(".targets li")).to_have_count(1)


async def test_a_second_hero_is_made_with_back_and_a_reload_on_the_way(browsers, server, new_party):
    party = await with_hero(server, new_party, "Ironblood")
    page = await browsers.seat(party.player, phone=True)
    step = page.locator(".steps [aria-current]")
    await choose(page, "Sheet menu", "Create another hero")
    await page.locator(".option", has_text="Thornling").click()
    await button(page, "Next").click()
    await expect(step).to_have_text("Background")
    await page.go_back()
    await expect(step).to_have_text("Ancestry")
    await page.go_back()
    await expect(page.locator("dialog[open]")).to_have_count(0)
    await page.reload()

    await choose(page, "Sheet menu", "Create another hero")
    for name in ("Ancestry", "Background", "Class", "Stats", "Equipment"):
        await expect(step).to_have_text(name)
        await button(page, "Next").click()
    await page.get_by_label("Name").fill("Briar")
    await button(page, "Create hero").click()
    await expect(page.locator(".sheet header")).to_contain_text(re.compile("Briar.*Thornling"))
    await page.wait_for_function("() => history.state === null")
    await button(page.locator(".sheet"), "Tam").click()
    await expect(page.locator(".sheet h2")).to_have_text("Tam")


async def test_a_sheet_takes_changes_keeps_notes_and_shows_a_clash(browsers, server, new_party):
    party = await with_hero(server, new_party, "Arcanist", level=3)
    await party.gm.do("creature.edit", creature=party.hero, set={"coins": {"gp": 25}, "hp": 9, "mana": 5})
    page = await browsers.seat(party.player)
    await part(page, "Gear").click()
    for label, typed, value in [("Gold", "+10", "35"), ("Mana", "-3", "2"), ("Hit points", "-30", "0")]:
        field = page.locator(".sheet").get_by_label(label, exact=True)
        await enter(field, typed)
        await expect(field).to_have_value(value)
    await expect(page.locator(".wounds")).to_contain_text("1 of 6")
    assert (await party.gm.view())["sheets"][party.hero]["coins"]["gp"] == 35

    await party.player.do("rest.take", creature=party.hero, kind="field", hit_dice=0)
    await expect(last_card(page)).to_contain_text("Nothing needed recovering")
    await expect(last_card(page).locator(".total")).to_have_count(0)

    await part(page, "About").click()
    await page.get_by_role("textbox", name="Notes").fill("The innkeeper lies")
    await expect(page.locator(".saved-text small")).to_have_text("Saved")
    assert (await party.gm.view())["sheets"][party.hero]["notes"] == "The innkeeper lies"

    speed = await page.locator(".tile", has_text="Speed").text_content()
    await choose(page, "Sheet menu", "Edit numbers")
    await dialog(page).get_by_label("STR", exact=True).fill("4")
    await dialog(page).get_by_label("Speed").fill("7")
    await party.gm.do("creature.edit", creature=party.hero, set={"stats": {"will": 5}, "speed": 9})
    await expect(page.locator(".tile", has_text="Speed")).not_to_have_text(speed)
    await button(dialog(page), "Save").click()
    await expect(dialog(page).locator("li")).to_have_text(["Speed: now 9, yours 7"])
    await button(dialog(page), "Keep theirs").click()
    await expect(page.locator("dialog[open]")).to_have_count(0)
    sheet = (await party.gm.view())["sheets"][party.hero]
    assert (sheet["stats"][0]["base"], sheet["stats"][3]["base"], sheet["speed"]) == (4, 5, 9)

    await tab(page, "Compendium")
    await page.get_by_label("Search the library").fill("zither")
    await expect(page.locator(".library")).to_contain_text("Nothing matches")
    await party.gm.do("library.save", kind="item", content={"name": "Zither"})
    await expect(page.locator(".library li")).to_contain_text("Zither")


async def test_the_gm_follows_the_turn_sees_last_stand_and_interposes(browsers, server, new_party):
    party = await new_party(server, "nimble")
    wren = await create(party.gm, "Wren", "hero", owner=party.player.id, armor=2)
    await create(party.gm, "Bram", "hero")
    for number in range(16):
        await create(party.gm, f"Rat {number}")
    hag, grue = await create(party.gm, "Hag", "solo"), await create(party.gm, "Grue", hidden=True)
    await party.gm.do("creature.edit", creature=hag, set={"last_stand_hp": 30, "hp": 0})
    gm, player = await browsers.seat(party.gm), await browsers.seat(party.player, phone=True)
    await expect(row(gm, "Hag")).not_to_be_in_viewport()
    await party.gm.do("combat.start")
    await party.gm.do("combat.next")
    await expect(row(gm, "Hag")).to_be_in_viewport()
    await enter(gm.get_by_label("Damage or heal Hag"), "-7")
    await expect(row(gm, "Hag").locator(".last-stand")).to_have_text("+23")
    await expect(last_card(gm).locator(".targets b")).to_have_text("Last Stand 30 → 23")
    await inspect(gm, "last-stand")
    await party.gm.do("combat.next")
    await expect(row(gm, "Bram")).to_be_in_viewport()

    gnash = await add(party, grue, "Gnash", "damage")
    await party.gm.do("action.use", creature=grue, action=gnash, targets=[wren], faces=[5])
    await expect(player.locator(".toast")).to_contain_text("Something unseen")
    await tab(player, "Rolls")
    await expect(last_card(player)).to_contain_text("5 damage − 2 Armor = 3 if you Defend")
    await expect(button(player, "Defend")).to_be_in_viewport()
    await assert_covers_no_control(player, ".toast")
    await inspect(player, "ambush-phone")

    await choose(gm, "Act for…", "Interpose with Bram")
    await expect(last_card(gm)).to_contain_text("Stepped in for Wren")

    omens = {"name": "Omens", "formula": "1", "rows": [{"low": 1, "high": 1, "description": "Crows."}]}
    await party.gm.do("library.save", kind="table", content=omens)
    await tab(gm, "Compendium")
    await button(gm, "Tables").click()
    await button(gm, "Roll in secret on Omens").click()
    await expect(last_card(gm)).to_contain_text(re.compile("Secret.*Crows"))

    entry = (await party.gm.do("library.save", kind="item", content={"name": "Zither"}))["entry"]
    await button(gm, "Items").click()
    await gm.get_by_label("Search the library").fill("zither")
    await gm.locator(".library li button.plain", has_text="Zither").click()
    await choose(gm, "More for this entry", "Edit")
    await dialog(gm).get_by_label("Name", exact=True).fill("Zither of Woe")
    meanwhile = {"name": "Zither", "item": {"price": "9 gp"}}
    await party.gm.do("library.save", kind="item", entry=entry, content=meanwhile)
    await button(dialog(gm), "Save").click()
    await expect(gm.locator(".library li").first).to_contain_text(re.compile("Zither of Woe.*9 gp"))


async def test_an_imported_hero_meets_a_namesake_and_catches_up(browsers, server, new_party):
    home, party = await new_party(server, "nimble"), await new_party(server, "nimble")
    await home.gm.json("POST", f"{home.gm.path}/import?filename=pack.json", json=TEACHING + SPELLS)
    hero = (await home.gm.do("hero.create", name="Hrolf", **{"class": "ravager"}))["creature"]
    saved = {"hrolf.json": json.dumps(await home.gm.get("export", entity=hero))}
    page = await browsers.seat(party.player, dark=False)
    await drop_files(page, saved)
    await button(page, "Done").click()
    await drop_files(page, saved)
    await button(page, "Replace").click()
    await button(page, "Done").click()
    assert len((await party.gm.view())["creatures"]) == 1

    await button(page, "Level up").click()
    await expect(dialog(page)).to_contain_text("Ravager is not in the compendium")
    await button(dialog(page), "Level up").click()
    await button(page, "Catch up").click()
    await expect(page.get_by_role("alert")).to_contain_text("Ask the GM to import it")
    await inspect(page, "missed-level")
    await party.gm.json("POST", f"{party.gm.path}/import?filename=pack.json", json=TEACHING + SPELLS)
    await button(page, "Catch up").click()
    await page.locator(".option", has_text="Snarl").click()
    await button(page, "Take them").click()
    await expect(last_card(page)).to_contain_text("Hrolf caught up: Sparks, Cinder, Snarl")
    await expect(button(page, "Catch up")).to_have_count(0)


async def test_a_phone_is_asked_to_interpose_until_the_hit_is_applied(browsers, server, new_party):
    party = await new_party(server, "nimble")
    wren = await create(party.gm, "Wren", "hero", owner=party.player.id, armor=2)
    bram, ogre = await create(party.gm, "Bram", "hero"), await create(party.gm, "Ogre")
    gnash = {"creature": ogre, "action": await add(party, ogre, "Gnash", "damage"), "faces": [5]}
    player = await browsers.seat(party.player, phone=True)
    await player.clock.install()
    await player.clock.pause_at(time.time() + 5)
    card = await party.gm.do("action.use", **gnash, targets=[bram])
    await expect(player.locator(".toast")).to_contain_text("Ogre hits an ally. You can Interpose.")
    await party.gm.do("card.apply", card=card["card"])
    await expect(player.locator(".toast")).to_have_count(0)
    await player.clock.resume()

    await party.gm.do("creature.edit", creature=wren, set={"hp": 0})
    await party.gm.do("action.use", **gnash, targets=[wren])
    await tab(player, "Rolls")
    await expect(last_card(player)).to_contain_text("Defend does not help here")
    await inspect(player, "defend-dying")


async def test_a_rest_that_costs_something_asks_and_new_cards_call_a_reader_back(browsers, server, new_party):
    party = await new_party(server, "nimble", "demo")
    await party.gm.do("combat.start")
    for number in range(20):
        await party.player.do("chat.say", text=f"Line {number}")
    gm = await browsers.seat(party.gm)
    await button(gm, "Loot and rest").click()
    await button(dialog(gm), "Catch Breath").click()
    await expect(dialog(gm)).to_contain_text("A fight is running. Each hurt hero spends hit dice.")
    await button(dialog(gm), "Cancel").click()
    await gm.keyboard.press("Escape")

    await gm.locator(".feed-scroll").evaluate(
        "(list) => new Promise((done) => (list.addEventListener('scroll', done), list.scrollTo(0, -600)))"
    )
    await party.player.do("chat.say", text="Over here")
    await expect(last_card(gm)).to_contain_text("Over here")
    await inspect(gm, "new-cards")
    await button(gm, "New cards below").click()
    await expect(last_card(gm)).to_be_in_viewport()
    await expect(button(gm, "New cards below")).to_have_count(0)


async def test_a_filter_of_the_compendium_leaves_the_others_to_choose(browsers, server, new_party):
    party = await new_party(server, "nimble")
    gm = await browsers.seat(party.gm)
    await tab(gm, "Compendium")
    await button(gm, "Monsters").click()
    await expect(gm.get_by_label("Filter").locator("option", has_text="Minion")).to_be_attached()
    await gm.get_by_label("Filter").select_option(label="Solo")
    await expect(gm.locator(".library li", has_text="Mudling Runt")).to_have_count(0)
    await gm.get_by_label("Filter").select_option(label="Minion")
    await expect(gm.locator(".library li", has_text="Mudling Runt")).to_be_visible()


async def test_saving_a_hero_that_was_handed_over_is_refused_and_no_clash(browsers, server, new_party):
    party = await with_hero(server, new_party, "")
    page = await browsers.seat(party.player)
    await choose(page, "Sheet menu", "Edit numbers")
    await dialog(page).get_by_label("Max HP").fill("33")
    await party.gm.do("creature.edit", creature=party.hero, set={"owner": party.gm.id})
    await expect(button(page, "Sheet menu")).to_have_count(0)
    await button(dialog(page), "Save").click()
    await expect(dialog(page).get_by_role("alert")).to_have_text("You do not play Tam.")

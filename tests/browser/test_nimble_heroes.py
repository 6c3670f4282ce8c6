"""A hero's life in the browser: creation, the sheet, automation, art, homebrew and the roller."""

import json
import re
from io import BytesIO

import httpx
from PIL import Image
from playwright.async_api import expect

from tests.browser.encounter import attack, create, last_card, row
from tests.games.nimble.packs import RAVAGER
from tests.support.browser import button, choose, dialog, drop_files, inspect, tab, upload
from tests.support.pictures import picture


def part(page, name):
    return button(page.get_by_role("group", name="Part of the sheet"), name)


async def with_hero(server, new_party, of_class, level=1):
    party = await new_party(server, "nimble", "demo")
    (entry, *_) = (await party.player.get("library", kind="class", q=of_class))["entries"]
    party.hero = (await party.player.do("hero.create", name="Tam", **{"class": entry["id"]}))["creature"]
    for _ in range(level - 1):
        await party.player.do("hero.level_up", creature=party.hero)
    return party


async def test_a_new_player_builds_a_hero_rages_spends_dice_rests_and_levels_up(browsers, server, new_party):
    party = await new_party(server, "nimble")
    await create(party.gm, "Dummy", max_hp=99)
    await party.gm.json("POST", f"{party.gm.path}/import?filename=ravager.json", json=RAVAGER)
    page = await browsers.seat(party.player, phone=True)
    await button(page, "Create a hero").click()
    await page.locator(".option").nth(1).click()
    await inspect(page, "creation-ancestry-phone")
    await button(page, "Next").click()
    await expect(page.get_by_text("What did you do before?")).to_be_visible()
    await button(page, "Next").click()
    await page.locator(".option", has_text="Ravager").click()
    await button(page, "Next").click()
    await button(page, "3, 1, −1, −1").click()
    await expect(page.get_by_label("STR", exact=True).locator("option:checked")).to_have_text("+3")
    await page.locator(".skill-points button[aria-label$=less]:enabled").first.click()
    await button(page, "Next").click()
    await expect(page.get_by_role("alert")).to_contain_text("Spend all your skill points")
    await button(page, "Lore: more").click()
    await inspect(page, "creation-stats-phone")
    await button(page, "Next").click()
    await expect(page.get_by_text("Start with")).to_be_visible()
    await button(page, "Next").click()
    await page.get_by_label("Name").fill("Hrolf")
    await inspect(page, "creation-finish-phone")
    await button(page, "Create hero").click()
    await expect(page.locator(".sheet h2")).to_have_text("Hrolf")

    await expect(page.get_by_role("switch")).to_have_count(0)
    await page.locator(".feature.usable button.plain", has_text="Rage").first.click()
    await expect(dialog(page)).to_contain_text("While the anger lasts")
    await expect(dialog(page).locator(".target-picker")).to_have_count(0)
    await button(dialog(page), "Use").click()
    await expect(last_card(page)).to_contain_text("Rage is on")
    await tab(page, "Sheet")
    await expect(page.get_by_role("switch")).to_be_checked()
    await page.locator(".pool .die").click()
    await page.get_by_role("menuitem", name="Maximize").click()
    await expect(page.locator(".pool .die")).to_have_text("4")
    await inspect(page, "rage-phone")
    await attack(page, page, "Notched Axe", "Dummy", "5")
    await expect(last_card(page).locator(".total strong")).to_have_text(str(5 + 3 + 4))
    await tab(page, "Sheet")
    creatures = {creature["name"]: creature for creature in (await party.gm.view())["creatures"].values()}
    strike = {"creature": creatures["Dummy"]["id"], "action": creatures["Dummy"]["actions"][0]["id"]}
    await party.gm.do("action.use", **strike, targets=[creatures["Hrolf"]["id"]], faces=[5])
    await button(page.locator(".toast"), "Show").click()
    await button(last_card(page), "Just a Scratch").click()
    await expect(dialog(page).locator(".die")).to_have_attribute("aria-pressed", "true")
    await button(page, "Spend").click()
    await expect(last_card(page).locator(".targets b")).to_have_text("6 2")
    await tab(page, "Sheet")
    await expect(page.locator(".pool .die")).to_have_count(0)

    await page.get_by_label("Damage or heal Hrolf").fill("-9")
    await page.keyboard.press("Enter")
    await button(page, "Rest").click()
    await button(page, "Safe Rest").click()
    await button(dialog(page), "Rest").click()
    await expect(last_card(page)).to_contain_text(re.compile(r"HP \d+ → \d+"))
    await tab(page, "Sheet")
    await button(page, "Level up").click()
    await button(page, "Roll for HP").click()
    rolled = await dialog(page).get_by_text(re.compile("^Rolled")).inner_text()
    await page.keyboard.press("Escape")
    await button(page, "Level up").click()
    await expect(dialog(page)).to_contain_text(rolled)
    await expect(dialog(page)).not_to_contain_text("verage")
    await page.locator(".option", has_text="Snarl").click()
    await inspect(page, "level-up-phone")
    await button(dialog(page), "Level up").click()
    await expect(page.locator(".sheet header")).to_contain_text("Level 2")
    await part(page, "About").click()
    await expect(page.locator(".features")).to_contain_text("Snarl")
    await choose(page, "Sheet menu", "Undo the last level")
    await button(page, "Undo level").click()
    await expect(page.locator(".sheet header")).to_contain_text("Level 1")


async def test_the_sheet_rolls_checks_holds_gear_and_locks(browsers, server, new_party):
    party = await with_hero(server, new_party, "Ironblood")
    page = await browsers.seat(party.player, dark=False)
    await part(page, "Skills").click()
    await button(page, re.compile("^Stealth")).click()
    await expect(last_card(page)).to_contain_text("Tam: Stealth")
    await button(page, "Wound 2").click()
    await expect(page.locator(".wounds")).to_contain_text("2 of 6")
    await inspect(page, "sheet-skills")

    await part(page, "Gear").click()
    armor = page.locator(".tile", has_text="Armor").locator("strong")
    before = await armor.inner_text()
    await button(page, "Add an item").click()
    await dialog(page).get_by_label("Filter").select_option(label="Shield")
    await expect(dialog(page).locator("li small").first).to_contain_text("Shield")
    shield = await dialog(page).locator("li strong").first.inner_text()
    await button(dialog(page), f"Add {shield}").click()
    await button(page, f"Equipped: {shield}").click()
    await expect(armor).not_to_have_text(before)
    await page.locator(".items li", has_text=shield).drag_to(page.locator(".items li").first)
    await expect(page.locator(".items li").first).to_contain_text(shield)
    await inspect(page, "sheet-gear")
    await choose(page, f"More for {shield}", "Give to…")
    await button(dialog(page), "Give").click()
    await expect(last_card(page)).to_contain_text("Tam gave")
    await expect(armor).to_have_text(before)

    await tab(page, "Compendium")
    item = page.locator(".library li").first
    name = await item.locator("strong").inner_text()
    await item.hover()
    await page.mouse.down()
    await page.get_by_role("tab", name="Sheet").hover()
    await page.get_by_role("tab", name="Sheet").hover(position={"x": 9, "y": 9})
    await page.locator(".sheet h2").hover()
    await page.locator(".sheet .tiles").hover()
    await page.mouse.up()
    await expect(page.locator(".items")).to_contain_text(name)

    await button(page, "Lock the sheet").click()
    await expect(button(page, "Locked: click to unlock")).to_be_visible()
    for name in ("Gear", "About"):
        await part(page, name).click()
        await expect(
            page.locator(".sheet :is(input, textarea):read-write, .sheet .items .chip")
        ).to_have_count(0)
    await expect(button(page, "Wound 1")).to_be_disabled()
    await page.locator(".sheet").get_by_label("Hit points", exact=True).click()
    await expect(page.get_by_text("This sheet is locked.")).to_be_visible()
    await inspect(page, "sheet-locked")
    await button(page, "Sheet menu").click()
    await expect(page.get_by_role("menuitem", name="Print")).to_be_visible()
    await expect(page.get_by_role("menuitem", name="Edit numbers")).to_have_count(0)
    await page.keyboard.press("Escape")
    await button(page, "Unlock").click()
    await expect(page.locator(".sheet textarea")).to_be_editable()


async def test_a_caster_upcasts_runs_out_of_mana_prints_and_moves_to_another_table(
    browsers, server, new_party
):
    party = await with_hero(server, new_party, "Arcanist", level=5)
    page = await browsers.seat(party.player)
    mana = page.locator(".sheet").get_by_label("Mana", exact=True)
    full = int(await mana.input_value())
    await part(page, "Spells").click()
    await page.locator(".feature.usable button.plain", has_text="1 mana").first.click()
    await button(page, "Mana: more").click()
    await expect(dialog(page).locator("p.muted").first).to_contain_text("2 mana")
    await inspect(page, "upcast")
    await dialog(page).locator(".dialog-actions .primary").click()
    await expect(mana).to_have_value(str(full - 2))
    await mana.fill("0")
    await page.keyboard.press("Enter")
    await page.locator(".feature button.plain", has_text="Not enough mana").first.click()
    await expect(dialog(page).locator(".notice")).to_contain_text("You can go ahead anyway")
    await page.keyboard.press("Escape")
    await inspect(page, "sheet-spells")

    upcasts = [{"deltas": [{"operation": "addDice", "value": "1d4"}]}]
    saga = {"name": "Saga", "kind": "spell", "spell": {"tier": 1, "upcasts": upcasts}}
    saga["description"] = "<p>The tale goes on, and on.</p>" * 250 + "<p>Here it ends.</p>"
    await party.player.do("feature.add", creature=party.hero, content=saga)
    await party.player.do("creature.edit", creature=party.hero, set={"notes": "Owes Pip a pie."})
    await part(page, "About").click()
    await expect(page.locator(".sheet textarea")).to_have_value("Owes Pip a pie.")
    await choose(page, "Sheet menu", "Print")
    for text in ("Save DC", "Here it ends.", "For each extra mana: +1d4.", "Owes Pip a pie."):
        await expect(page.locator(".paper")).to_contain_text(text)
    await inspect(page, "print")
    assert len(re.findall(rb"/Type /Page\b", await page.pdf(format="A4"))) >= 3
    await page.keyboard.press("Escape")
    async with page.expect_download() as saved:
        await choose(page, "Sheet menu", "Export")
    elsewhere = await browsers.seat((await new_party(server, "nimble")).player)
    await drop_files(elsewhere, {"tam.json": (await (await saved.value).path()).read_text()})
    await button(elsewhere, "Done").click()
    await expect(elsewhere.locator(".sheet header")).to_contain_text("Level 5")


async def test_dice_are_edited_before_and_after_the_roll(browsers, server, new_party):
    party = await new_party(server, "nimble")
    await create(party.gm, "Wren", "hero", owner=party.player.id)
    await create(party.gm, "Ogre")
    page = await browsers.seat(party.player)
    await page.locator(".feature.usable button.plain", has_text=re.compile("^Strike")).click()
    await expect(page.locator(".roll-preview")).to_contain_text("83% to hit")
    await choose(page, "Change die 1, a d6", "Make it a d10")
    await expect(page.locator(".roll-preview")).to_contain_text("90% to hit")
    await button(page, "Roll mode: more").click()
    await expect(page.locator(".roll-preview")).to_contain_text("99% to hit")
    await page.keyboard.press("Escape")

    await attack(page, page, "Strike", "Ogre", "1")
    await expect(last_card(page).locator(".outcome")).to_have_text("Miss")
    await inspect(page, "miss")
    await choose(page, "d6: 1, primary", "Add a die…")
    await page.get_by_role("menuitem", name="d8").click()
    await expect(last_card(page).locator(".die")).to_have_count(2)
    await choose(page, "d6: 1, primary", "Maximize")
    await expect(last_card(page).locator(".outcome")).to_have_text("Crit!")
    await expect(last_card(page).locator(".edit")).to_have_count(2)
    await expect(button(page, "Roll Again!")).to_be_visible()
    await inspect(page, "edited-dice")


async def test_a_token_is_cut_from_the_portrait_and_both_travel_in_the_heros_file(
    browsers, server, new_party
):
    party = await with_hero(server, new_party, "Ironblood")
    page = await browsers.seat(party.player)
    await choose(page, "Sheet menu", "Portrait and token")
    await upload(page, button(page, "Upload portrait"), "me.jpg", picture((300, 500), "JPEG", colour="#3a7"))
    await button(page, "Cut from portrait").click()
    await page.get_by_label("Zoom", exact=True).fill("2")
    await inspect(page, "token-cutter")
    await button(page, "Use this token").click()
    cut = page.locator(".token img.cutout")
    await expect(cut).to_be_visible()
    assert await cut.get_attribute("src") != await page.locator(".portrait").get_attribute("src")
    corner_and_centre = await cut.evaluate(
        """async (image) => {
            await image.decode();
            const pen = new OffscreenCanvas(400, 400).getContext("2d");
            pen.drawImage(image, 0, 0);
            return [2, 200].map((at) => pen.getImageData(at, at, 1, 1).data[3]);
        }"""
    )
    assert corner_and_centre == [0, 255]

    cut_url = await cut.get_attribute("src")
    ready_made = picture((400, 400), mode="RGBA", colour=(10, 20, 30, 40))
    await upload(page, button(page, "Upload token"), "token.png", ready_made)
    await expect(cut).not_to_have_attribute("src", cut_url)

    await page.keyboard.press("Escape")
    async with page.expect_download() as download:
        await choose(page, "Sheet menu", "Export")
    saved = json.loads((await (await download.value).path()).read_text())
    other = await new_party(server, "nimble")
    elsewhere = await browsers.seat(other.player)
    await drop_files(elsewhere, {"tam.json": json.dumps(saved)})
    await expect(dialog(elsewhere)).to_contain_text("Imported: Tam")
    await button(elsewhere, "Done").click()
    (hero,) = (await other.gm.view())["creatures"].values()
    async with httpx.AsyncClient(base_url=server.url) as http:
        art = [Image.open(BytesIO((await http.get(hero[slot])).content)) for slot in ("portrait", "token")]
    assert [(image.size, image.mode) for image in art] == [((300, 500), "RGB"), ((400, 400), "RGBA")]
    assert art[1].tobytes() == Image.open(BytesIO(ready_made)).tobytes()

    saved["pictures"][saved["token"]] = saved["pictures"][saved["token"]][:60]
    await drop_files(elsewhere, {"tam.json": json.dumps(saved)})
    await button(elsewhere, "Keep both").click()
    await expect(dialog(elsewhere)).to_contain_text("Tam 2: the token did not come along")


async def test_a_card_offers_an_ordered_attack_a_reroll_and_a_save_for_the_selected(
    browsers, server, new_party
):
    party = await with_hero(server, new_party, "Ironblood")
    captain = await create(party.gm, "Captain", "hero")

    async def use(creature, *targets, faces=(), **content):
        action = (await party.gm.do("feature.add", creature=creature, content=content))["feature"]
        await party.gm.do("action.use", creature=creature, action=action, targets=targets, faces=faces)

    gm, player = await browsers.seat(party.gm), await browsers.seat(party.player, phone=True, dark=False)
    await use(captain, party.hero, name="Now!", rules=[{"type": "grantActivation"}])
    await button(player.locator(".toast"), "Show").click()
    await inspect(player, "granted-phone")
    await button(player, "Attack with Woodsman's Axe").click()
    await button(dialog(player).locator(".target-picker"), "Mudling Drummer").click()
    await button(dialog(player), "Roll").click()
    await expect(last_card(gm)).to_contain_text("Mudling Drummer")
    await expect(button(player, "Attack with Woodsman's Axe")).to_have_count(0)

    sand = {"name": "Sand", "rules": [{"type": "modifyIncomingAttack", "modifier": "forceReroll"}]}
    await party.gm.do("feature.add", creature=party.hero, content=sand)
    bite = {"effects": [{"kind": "damage", "formula": "1d8"}]}
    await use(await create(party.gm, "Wolf"), party.hero, name="Bite", activation=bite, faces=[7])
    await inspect(player, "reroll-phone")
    await tab(player, "Sheet")
    await party.gm.do("creature.edit", creature=party.hero, set={"armor": 1})
    await expect(player.locator(".tile", has_text="Armor")).to_contain_text("1")
    assert await player.locator(".toast", has_text="Bite").count() == 0
    await tab(player, "Rolls")
    await button(player, "Sand: force a reroll").click()
    await expect(last_card(gm)).to_contain_text("Sand: rerolled a hit for 7")

    trip = {"effects": [{"kind": "save"}, {"kind": "condition", "condition": "prone", "branch": "failed"}]}
    await use(captain, name="Trip", activation=trip)
    await expect(last_card(player).locator("span.badge")).to_have_text("Prone")
    await button(gm, "Select Wolf").click()
    await inspect(gm, "save-for-selected")
    await button(gm, "Roll Save for the selected").click()
    await expect(last_card(gm).locator(".targets li")).to_contain_text(re.compile("Wolf.*(Passed|Failed)"))
    await button(last_card(gm), "Prone").click()
    await expect(row(gm, "Wolf")).to_contain_text("Prone")
    await row(gm, "Wolf").locator("button.plain").first.click()
    await expect(row(gm, "Wolf").locator(".feature").last).to_be_in_viewport(ratio=0.9)


async def test_a_player_rolls_on_a_table_and_sends_their_summons_in_as_one(browsers, server, new_party):
    party = await with_hero(server, new_party, "Arcanist")
    omens = {"name": "Omens", "formula": "1", "rows": [{"low": 1, "high": 1, "description": "Crows gather."}]}
    await party.gm.do("library.save", kind="table", content=omens)
    spell = {"name": "Swarm", "kind": "spell", "rules": [{"type": "summon", "name": "Moth", "count": 3}]}
    await party.gm.do("feature.add", creature=party.hero, content=spell)
    await party.gm.do("combat.start")
    page = await browsers.seat(party.player)
    await page.locator(".feature.usable button.plain", has_text="Swarm").click()
    await expect(dialog(page).locator("p.muted")).to_be_attached()
    await button(dialog(page), "Use").click()
    await tab(page, "Creatures")
    await button(page, "Attack as one").click()
    await button(dialog(page), "Roll").click()
    await expect(last_card(page)).to_contain_text("Moth ×3")

    await tab(page, "Compendium")
    await button(page, "Tables").click()
    await button(page, "Roll on Omens").click()
    await expect(last_card(page)).to_contain_text("Crows gather.")


async def test_a_homebrew_item_gets_blocks_from_the_menu_and_they_work(browsers, server, new_party):
    party = await with_hero(server, new_party, "Ironblood")
    gm, player = await browsers.seat(party.gm), await browsers.seat(party.player)
    await tab(gm, "Compendium")
    await choose(gm, "Import and homebrew", "New item")
    await gm.get_by_label("Name", exact=True).fill("Horn of Hounds")
    await gm.get_by_label("Description").fill("Blow it & they <come>.")
    await button(gm, "Automation").click()
    for block in ("Counter", "Use a counter", "Summon"):
        await button(gm, "Add a building block").click()
        await inspect(gm, "block-menu")
        await button(dialog(gm), block).click()
    await gm.get_by_role("group", name="Counter", exact=True).get_by_label("Max").fill("2")
    await gm.get_by_role("group", name="Summon").get_by_label("Name").fill("Hound")
    await inspect(gm, "blocks")
    await button(gm, "Save").click()
    async with gm.expect_download() as saved:
        await choose(gm, "Import and homebrew", "Export all homebrew")
    assert "Horn of Hounds" in json.dumps(json.loads((await (await saved.value).path()).read_text()))

    await tab(player, "Compendium")
    await player.get_by_label("Search the library").fill("horn of honds")
    await button(player, "Give Horn of Hounds to Tam").click()
    await tab(player, "Sheet")
    await part(player, "Gear").click()
    await button(player, "Equipped: Horn of Hounds").click()
    await expect(player.locator(".resources")).to_contain_text("2/2")
    await player.locator(".feature button.plain", has_text="Horn of Hounds").click()
    await expect(dialog(player)).to_contain_text("Blow it & they <come>.")
    await button(dialog(player), "Use").click()
    await expect(player.locator(".resources")).to_contain_text("1/2")
    await button(player.locator(".sheet"), "Hound").click()
    await expect(player.locator(".feature.usable", has_text="Strike")).to_be_visible()

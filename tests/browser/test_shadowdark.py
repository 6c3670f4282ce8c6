"""Shadowdark in the browser."""

import json
import re

from playwright.async_api import expect

from tests.browser.encounter import last_card, row
from tests.support.browser import button, choose, dialog, drop_files, inspect, tab

PASTED = """SUMP TROLL
It was here before the drains.
AC 12, HP 60, ATK 2 claw +4 (1d6 +
1) and 1 bite +4 (1d8 + filth) or 1 bellow, MV near, S +4, D
−1, C +3, I -2, W +0, Ch –2, AL C, LV 6
Filth. DC 12 CON or poisoned.
Bellow. All in near take 1d4 damage."""


async def roll(page, action, target, faces):
    if target:
        await button(page.locator(".target-picker"), target).click()
    await expect(page.locator(".combatant")).to_be_visible()
    if not await page.get_by_label("Real dice", exact=True).is_visible():
        await page.get_by_text("Modifier, DC and real dice").click()
    await page.get_by_label("Real dice", exact=True).fill(faces)
    await page.locator(".feature button.plain", has_text=action).click()
    await expect(last_card(page).locator(".die.primary")).to_have_text(faces.split()[0])


async def save_encounter(page):
    await choose(page, "Table menu", "Encounters")
    async with page.expect_download() as saved:
        await page.locator("dialog li", has_text="On the table now").locator(".icon-button").click()
        await page.get_by_role("menuitem", name="Save as a file").click()
    await button(page, "Close").click()
    return (await (await saved.value).path()).read_text()


async def test_a_party_fights_a_pasted_monster_and_the_encounter_opens_elsewhere_unchanged(
    browsers, server, new_party
):
    riders = await (await new_party(server, "shadowdark", "demo")).gm.export(entity="party", format="sdparty")
    party = await new_party(server, "shadowdark")
    gm, player = await browsers.seat(party.gm), await browsers.seat(party.player, phone=True)
    spectator = await browsers.seat(party.spectator, dark=False)
    await inspect(gm, "sd-empty")
    await drop_files(gm, {"riders.sdparty": riders.decode()})
    await button(gm, "Done").click()
    await tab(gm, "Library")
    await button(gm, "Parties").click()
    await button(gm, "Add Test table").click()
    await button(gm, "Paste").click()
    await gm.get_by_label("Stat blocks", exact=True).fill(PASTED)
    await expect(dialog(gm).locator(".together")).to_have_text(["2 claw and 1 bite", "1 bellow"])
    await inspect(gm, "sd-paste")
    await button(gm, "Add to the table too").click()
    await player.locator(".hero-choice", has_text="Ilvane").click()
    await expect(row(gm, "Sump Troll")).to_be_visible()

    order = ["Ilvane", "Sump Troll", "Hedda", "Corvin", "Sister Maud"]
    ids = {one["name"]: id for id, one in (await party.gm.view())["creatures"].items()}
    for place, name in enumerate(order):
        await party.gm.do("creature.edit", creature=ids[name], set={"initiative": 20 - place})
    await choose(gm, "No light", "Light a torch")
    await expect(player.locator(".torch")).to_have_text(re.compile(r"59:\d\d"))
    await tab(gm, "Combatant")
    await button(gm, "Start combat").click()
    await inspect(player, "sd-sheet-phone")
    await roll(player, "Ember Dart", "Sump Troll", "20 6 5")
    await expect(last_card(spectator).locator(".outcome")).to_have_text("Crit!")
    await button(gm, "Apply Damage").click()
    await expect(row(gm, "Sump Troll")).to_contain_text("49/60")
    await button(player, "End turn").click()

    await expect(gm.locator(".combatant h2")).to_have_text("Sump Troll")
    await roll(gm, "bite", "Hedda", "15 3")
    await expect(last_card(gm)).to_contain_text("Filth. DC 12 CON")
    await inspect(gm, "sd-gm")
    await button(gm, "Apply Damage").click()
    await expect(last_card(player)).to_contain_text("14 → 11")
    for name in [*order[2:], order[0]]:
        await button(gm, "Next turn").click()
        await expect(gm.locator(".combatant h2")).to_have_text(name)
    await tab(player, "Combatant")
    await roll(player, "Ember Dart", None, "3")
    await expect(last_card(player)).to_contain_text("The spell is lost")
    await inspect(player, "sd-rolls-phone")
    await tab(player, "Initiative")
    await expect(player.locator(".list-title h2")).to_have_text("Round 2")
    await expect(row(player, "Sump Troll")).not_to_contain_text("AC")
    await inspect(player, "sd-initiative-phone")
    for name in order[1:]:
        await button(gm, "Next turn").click()
        await expect(gm.locator(".combatant h2")).to_have_text(name)
    await inspect(spectator, "sd-spectator")

    file = await save_encounter(gm)
    other = await browsers.seat((await new_party(server, "shadowdark")).gm)
    await drop_files(other, {"fight.sdenc": file})
    await button(other, "Done").click()
    await expect(other.locator(".creature-row strong")).to_have_text(order)
    await expect(other.locator(".combatant h2")).to_have_text("Sister Maud")
    assert json.loads(await save_encounter(other)) == json.loads(file)


async def test_a_fight_is_run_from_the_keyboard(browsers, server, new_party):
    party = await new_party(server, "shadowdark")
    for name, initiative in (("Ogre", 20), ("Wren", 10)):
        made = await party.gm.do(
            "creature.create",
            name=name,
            kind="npc" if name == "Ogre" else "hero",
            max_hp=50,
            actions=[{"name": "Club", "formula": "7"}],
        )
        await party.gm.do("creature.edit", creature=made["creature"], set={"initiative": initiative})
    gm = await browsers.seat(party.gm)
    press = gm.keyboard.press
    await press("s")
    await expect(gm.locator(".combatant h2")).to_have_text("Ogre")
    await press("t")
    await press("a")
    await gm.get_by_text("Modifier, DC and real dice").press("Enter")
    await gm.get_by_label("Real dice", exact=True).fill("2 15")
    await press("Escape")
    await press("1")
    await expect(last_card(gm)).to_contain_text("advantage")
    await press("y")
    await expect(row(gm, "Wren")).to_contain_text("43/50")
    await press("u")
    await expect(row(gm, "Wren")).to_contain_text("50/50")
    await press("h")
    await gm.keyboard.type("-30\n")
    await expect(gm.get_by_text("Ogre wavers.")).to_be_visible()
    await press("Escape")
    await press("m")
    await expect(last_card(gm).locator(".outcome")).to_have_text(re.compile("Holds|Flees"))
    await press("n")
    await expect(gm.locator(".combatant h2")).to_have_text("Wren")
    await press("ArrowDown")
    await expect(gm.locator(".combatant h2")).to_have_text("Ogre")
    await press("Shift+E")
    await button(dialog(gm), "End combat").press("Enter")
    await expect(button(gm, "Start combat")).to_be_visible()
    await press("?")
    await inspect(gm, "sd-keys")


async def test_templates_are_edited_and_dragged_in_and_encounters_are_switched(browsers, server, new_party):
    party = await new_party(server, "shadowdark", "demo")
    gm = await browsers.seat(party.gm, dark=False)
    await tab(gm, "Library")
    await choose(gm, "More for the library", "New template")
    await gm.get_by_label("Name", exact=True).fill("Zealot")
    await button(gm, "Attacks").click()
    await button(gm, "Add an attack").click()
    await gm.locator(".box").get_by_label("Name").fill("flail")
    await inspect(gm, "sd-editor")
    await button(gm, "Save").click()
    await expect(dialog(gm)).to_have_count(0)
    await gm.get_by_label("Search the library").fill("zelot")
    await expect(gm.locator(".library li")).to_have_count(1)
    for _ in range(2):
        await gm.locator(".library li").drag_to(gm.locator(".list-scroll"))
    await row(gm, "Zealot 2").locator("button.plain").click()
    await expect(gm.locator(".combatant .feature")).to_contain_text("flail")

    await button(gm, "The flooded crypt").click()
    await button(gm, "Open The bell tower").click()
    await expect(dialog(gm)).to_contain_text("Zealot 2")
    await inspect(gm, "sd-encounters")
    await button(gm, "Close").click()
    await expect(gm.locator(".creature-row")).to_have_count(7)
    await gm.get_by_label("Damage or heal Hedda").fill("-20")
    await gm.keyboard.press("Enter")
    await row(gm, "Corvin").locator("button.plain").click()
    await gm.get_by_label("New item").fill("Crowbar")
    await gm.keyboard.press("Enter")
    await expect(gm.locator(".gear")).to_contain_text("Crowbar")
    await button(gm, "Stabilize Hedda").click()
    await expect(last_card(gm)).to_contain_text("DC 15")
    await inspect(gm, "sd-pc")


async def demo_with_a_player(browsers, server, new_party, name, **options):
    """The GM at 1280 px, and a player who has taken this PC."""
    party = await new_party(server, "shadowdark", "demo")
    ids = {one["name"]: id for id, one in (await party.gm.view())["creatures"].items()}
    await party.player.do("creature.claim", creature=ids[name])
    gm = await browsers.seat(party.gm, viewport={"width": 1280, "height": 720})
    return party, ids, gm, await browsers.seat(party.player, **options)


async def enter(page, label, text):
    await page.get_by_label(label, exact=True).fill(text)
    await page.keyboard.press("Enter")


async def test_two_people_work_on_one_pc_and_nothing_is_lost(browsers, start_server, new_party):
    server = start_server()
    party, ids, gm, player = await demo_with_a_player(browsers, server, new_party, "Hedda", phone=True)
    await row(gm, "Hedda").locator("button.plain").click()
    await choose(gm, "Sheet menu", "Edit")
    for label, text in (("AC", "17"), ("Level", "3"), ("STR", "18")):
        await dialog(gm).get_by_label(label, exact=True).fill(text)
    await button(gm, "Attacks").click()

    for label, typed, result in (("Gold", "+10", "22"), ("XP", "+4", "4"), ("XP", "-3", "1")):
        await enter(player, label, typed)
        await expect(gm.locator(".coins").get_by_label(label)).to_have_value(result)
    await enter(player, "Hit points", "-3")
    await enter(player, "New item", "Idol")
    await button(player, "Flint and steel: less").click()
    await button(player, "Drop it").click()
    await player.get_by_label("Notes, for").fill("The idol hums.")
    await expect(gm.get_by_label("Notes, for")).to_have_value("The idol hums.")
    await inspect(player, "sd-gear-phone")
    await choose(player, "Sheet menu", "Edit")
    for label, text in (("Level", "4"), ("DEX", "14")):
        await dialog(player).get_by_label(label, exact=True).fill(text)
    await button(player, "Save").click()
    await expect(player.locator(".combatant header")).to_contain_text("Level 4")

    await button(gm, "Save").click()
    await expect(dialog(gm).locator("li")).to_have_text(["Level: now 4, yours 3"])
    await inspect(gm, "sd-clash")
    await button(gm, "Keep theirs").click()
    await expect(gm.locator("dialog[open]")).to_have_count(0)
    pc = (await party.gm.view())["creatures"][ids["Hedda"]]
    assert (pc["armor"], pc["level"], pc["hp"], pc["coins"]["gp"], pc["xp"]) == (17, 4, 11, 22, 1)
    assert [pc["stats"][stat]["score"] for stat in ("str", "dex", "con")] == [18, 14, 14]
    assert [item["name"] for item in pc["gear"]][-2:] == ["Rations", "Idol"]

    await player.context.set_offline(True)
    server.restart()
    await expect(player.get_by_text("Connection lost")).to_be_visible()
    for _ in range(3):
        await button(player, "Rations: more").tap(force=True)
    await player.context.set_offline(False)
    await expect(gm.get_by_role("group", name="Rations")).to_have_text("6")

    await choose(gm, "No light", "Light a torch")
    await expect(gm.locator(".torch.lit")).to_be_visible()
    await party.gm.do("torch.pause")
    await player.locator(".torch.lit").click()
    await player.get_by_role("menuitem", name="Light a torch").click()
    await button(dialog(player), "Light a torch").click()
    await expect(gm.locator(".torch")).to_have_text("1:00:00")


async def test_a_first_attack_asks_for_its_target_once(browsers, server, new_party):
    _, _, _, player = await demo_with_a_player(browsers, server, new_party, "Sister Maud")
    mace = player.locator(".feature button.plain", has_text="Mace")
    await mace.click()
    await expect(dialog(player)).to_contain_text("Sister Maud has no target yet.")
    await button(dialog(player), "Roll without a target").click()
    await expect(player.locator(".card", has_text="Mace")).to_have_count(1)
    await mace.click()
    await expect(player.locator(".card", has_text="Mace")).to_have_count(2)


async def test_a_target_that_no_longer_fits_is_asked_for_again(browsers, server, new_party):
    party, ids, gm, player = await demo_with_a_player(browsers, server, new_party, "Sister Maud")
    await button(gm, "Start combat").click()
    await roll(player, "Mace", "Bone Picker", "15 1")
    await party.gm.do("creature.adjust", creatures=[ids["Bone Picker"], ids["Sister Maud"]], change=-9)
    await expect(row(player, "Bone Picker")).to_contain_text("Dead")

    for action, reason, target in (
        ("Mace", "Bone Picker is dead.", "Bone Picker 2"),
        ("Mending Touch", "Bone Picker 2 is on the other side.", "Hedda"),
        ("Mace", "Hedda was picked to be healed.", "Drowned Sexton"),
    ):
        await player.locator(".feature button.plain", has_text=action).dblclick()
        await expect(dialog(player)).to_contain_text(reason)
        await expect(button(dialog(player), "Bone Picker")).to_have_count(0)
        await inspect(player, "sd-new-target")
        await button(dialog(player), target).click()
        await expect(last_card(player)).to_contain_text(target)

    await party.gm.do("creature.adjust", creatures=[ids["Sister Maud"]], change=-9, faces=[4])
    await party.gm.do(
        "creature.edit", creature=ids["Hedda"], set={"name": "Hedda Ironbraid of the Low Halls"}
    )
    await expect(row(gm, "Sister Maud")).to_contain_text("Dying5")
    await expect(gm.locator(".creature-list").first).to_contain_text("Low Halls")
    await inspect(gm, "sd-dying-1280")
    cut = (
        "(parts) => parts.filter((part) => part.scrollWidth > part.clientWidth).map((part) => part.innerText)"
    )
    assert await gm.locator(".creature-row :is(strong, small, .row)").evaluate_all(cut) == []


async def test_a_gm_prepares_in_secret(browsers, server, new_party):
    party, _, gm, player = await demo_with_a_player(browsers, server, new_party, "Hedda")
    hall = (await party.gm.do("scene.create", name="Hall"))["scene"]
    await party.gm.do("scene.show", scene=hall)
    await party.gm.do("statblock.add", text=PASTED)
    crypt = (await party.gm.do("scene.create", name="Crypt"))["scene"]
    await tab(gm, "Map")
    await gm.get_by_label("Scene", exact=True).select_option(label="Crypt")

    await choose(gm, "More to add", "Paste a stat block")
    await gm.get_by_label("Stat blocks", exact=True).fill(PASTED.replace("HP 60", "HP 70"))
    await button(gm, "Add to the table too").click()
    await inspect(gm, "sd-namesake")
    await button(gm, "Keep both").click()
    await expect(row(gm, "Sump Troll")).to_contain_text("70/70")
    assert [one["scene"] for one in (await party.gm.view())["creatures"].values() if one["hp"] == 70] == [
        crypt
    ]

    await tab(gm, "Library")
    await choose(gm, "More for the library", "New random table")
    await gm.get_by_label("Name", exact=True).fill("Noises")
    await gm.get_by_label("Results").fill("1-3 A drip\n4-6 A drip, nearer")
    await button(gm, "Save").click()
    await button(gm, "Random tables").click()
    await button(gm, "Roll on Noises in secret").click()
    await expect(last_card(gm)).to_contain_text("A drip")
    await gm.locator(".library button.plain", has_text="Noises").click()
    await inspect(gm, "sd-random-table")
    await party.gm.do("chat.say", text="Ready")
    await expect(last_card(player)).to_contain_text("Ready")
    assert not [frame for frame in player.frames_received if "Troll" in frame or "drip" in frame]


async def test_a_potion_goes_to_an_ally_and_a_spell_without_dice_asks_for_whom(browsers, server, new_party):
    party, ids, _, player = await demo_with_a_player(browsers, server, new_party, "Sister Maud", phone=True)
    maud = ids["Sister Maud"]
    spells = [{"name": "Ward", "range": "close"}, {"name": "Glass Coat", "range": "self"}]
    await party.gm.do("creature.edit", creature=maud, set={"in_sheet": {"spells": spells}})
    await party.gm.do("gear.change", creature=maud, name="Potion of Healing")
    await party.gm.do("creature.adjust", creatures=[ids["Ilvane"]], change=-3)
    await party.gm.do("combat.start")
    while (await party.player.view())["table"]["combat"]["offers"]:
        await party.gm.do("combat.next")
    await party.gm.do("party.xp", amount=25)
    await expect(player.get_by_text("To level up here, choose")).to_be_attached()
    await expect(player.locator(".whose-turn")).to_be_in_viewport(ratio=0.99)
    await inspect(player, "sd-whose-turn")
    await roll(player, "Mace", "Bone Picker", "15 1")

    for spell, target in (("Glass Coat", "Sister Maud"), ("Ward", "Hedda")):
        await tab(player, "Combatant")
        await player.locator(".feature button.plain", has_text=spell).click()
        if spell == "Ward":
            await expect(dialog(player)).to_contain_text("Bone Picker was picked for something else.")
            await button(dialog(player), target).click()
        await expect(last_card(player)).to_contain_text(spell)
        await expect(last_card(player).locator(".targets")).to_contain_text(target)

    await tab(player, "Combatant")
    await choose(player, "Give Potion of Healing to drink", "Ilvane")
    await expect(last_card(player).locator(".targets")).to_contain_text("Ilvane")

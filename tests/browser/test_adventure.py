"""A game night with the shipped adventure: the notebook, the pins and the TV."""

import re

import pytest
from playwright.async_api import expect

from tablehost.tables.catalog import installed_games
from tests.browser.encounter import attack, cell, create, last_card, token
from tests.support.browser import button, choose, dialog, inspect, tab, upload

FULL_HD = {"width": 1920, "height": 1080}


def tv_link(link):
    return link.replace("#", "/tv#")


async def invite(gm, kind):
    await button(gm, "Invite").click()
    await button(dialog(gm), kind).click()
    await expect(gm.get_by_label("Link", exact=True)).to_have_value(
        re.compile("/tv#" if kind == "TV" else "#")
    )
    link = await gm.get_by_label("Link", exact=True).input_value()
    await button(gm, "Close").click()
    return link


async def test_an_adventure_is_played_from_the_entrance_to_the_loot(browsers, server):
    gm = await browsers.open(f"{server.url}/#host={server.host_key}")
    await button(gm.locator("[data-game=nimble]"), "Play an adventure").click()
    await expect(gm.get_by_role("heading", name="Start here")).to_be_visible()
    mira = await browsers.join(await invite(gm, "Player"), "Mira", phone=True)
    tv = await browsers.open(await invite(gm, "TV"), viewport=FULL_HD)
    await mira.locator("button", has_text="Pip").first.click()
    await inspect(gm, "adventure-start")

    await button(gm, re.compile("Room 1:")).click()
    await expect(gm.get_by_role("heading", name="1. Yard")).to_be_visible()
    await button(gm.locator(".passage"), "Show to all").click()
    await expect(tv.locator(".screen-handout")).to_contain_text("A cart stands in the walled yard")
    await button(mira, "Read").click()
    await expect(mira.locator(".page-body")).to_contain_text("The ground hums through your boots.")
    await inspect(mira, "adventure-passage")

    await button(gm, re.compile("Room 4:")).click()
    others = [await browsers.join(await invite(gm, "Player"), name) for name in ("Odo", "Pia")]
    await choose(gm, "Show it to…", "Show to several…")
    for name in ("Mira", "Odo"):
        await gm.get_by_role("checkbox", name=name).check()
    await button(gm.locator("dialog"), "Show it").click()
    await expect(last_card(others[0])).to_contain_text("A narrow gallery")
    await expect(last_card(others[1])).to_contain_text("A cart stands")
    await button(gm, "DC 12 DEX save").click()
    await tab(mira, "Rolls")
    await inspect(mira, "adventure-check")
    await button(last_card(mira), "Roll").click()
    await expect(last_card(gm).locator(".badge")).to_have_count(1)
    await button(gm, "Roll for the rest").click()
    await expect(tv.locator(".screen-roll .badge")).to_have_count(4)
    await button(gm, "2d6").click()
    await button(last_card(gm), "Show to all").click()
    await expect(last_card(mira)).to_contain_text("2d6")
    await inspect(gm, "adventure-trap")

    await button(gm, re.compile("Room 2:")).click()
    await button(gm, "Start the fight").click()
    await expect(gm.locator(".token[data-kind=npc], .token[data-kind=minion]")).to_have_count(4)
    await expect(tv.locator(".carousel")).to_be_visible()
    await inspect(gm, "adventure-fight")
    await inspect(tv, "adventure-tv")
    await button(gm, "Fit the map").click()
    await expect(gm.locator(".token .name:visible")).to_have_count(0)  # Not even the acting one's.
    await token(gm, "Pip").hover()
    await expect(gm.locator(".token .name:visible")).to_have_text(["Pip"])
    await gm.mouse.down()
    await gm.mouse.move(*await cell(gm, 9, 9), steps=4)
    await gm.mouse.up()
    await expect(tv.locator(".token:not([data-kind=hero]) img")).to_have_count(4)
    await tab(gm, "GM Helper")
    raider = gm.locator(".creature-row", has_text="Mudling Raider").first
    await raider.locator("button.plain").first.click()
    await attack(gm, raider, "", "Pip", "2")
    await button(last_card(mira), re.compile("^Take")).click()
    for field in await gm.get_by_label("Damage or heal Mudling").all():
        await expect(field).to_have_attribute("placeholder", "± HP")
        await field.fill("-50")
        await gm.keyboard.press("Enter")
    await expect(tv.locator(".token[data-health=down]")).to_have_count(4)
    await choose(gm, "Table menu", "End")
    await button(dialog(gm), re.compile("^End")).click()
    await expect(tv.locator(".carousel")).to_have_count(0)

    await button(gm, re.compile("Room 3:")).click()
    await button(gm, "Hand out").dblclick()
    await expect(last_card(mira)).to_contain_text(
        "4 gp each for Pip, Isaura, Tamsin, Brannock. 2 gp for the stash."
    )
    await expect(mira.locator(".card[data-kind=loot]")).to_have_count(1)
    await expect(button(gm, "Handed out")).to_be_visible()
    await inspect(mira, "adventure-loot-phone")
    await inspect(gm, "adventure-loot")
    await button(mira, "Take Healing Draught").click()
    await expect(last_card(gm)).to_contain_text("Taken by Pip")
    await button(gm.locator(".page-loot"), "Healing Draught").click()
    await gm.get_by_role("menuitem", name="Give to Tamsin").click()
    await expect(last_card(mira)).to_contain_text("Tamsin got Healing Draught.")
    for secret in ("DC 12 DEX", ", DC 1", "DC {dc}", '"dc"', "Odile", "turnip"):
        assert secret not in "".join(mira.frames_received + tv.frames_received)


async def test_a_traps_roll_hurts_those_who_failed_their_save(browsers, server, new_party):
    party = await new_party(server, "nimble")
    wren, bram = [await create(party.gm, name, "hero") for name in ("Wren", "Bram")]
    check = await party.gm.do("check.ask", test="DEX save", dc=12)
    for hero, face in ((wren, 2), (bram, 19)):
        await party.gm.do("check.answer", **check, creatures=[hero], faces=[face])
    await party.gm.do("dice.roll", formula="2d6", faces=[3, 4], secret=True)
    gm = await browsers.seat(party.gm)
    await button(gm, "Hurt those who failed").click()
    await dialog(gm).get_by_label("Those who passed take half").check()
    await inspect(gm, "trap-damage")
    await button(dialog(gm), "Deal damage").click()
    await expect(gm.locator("dialog[open]")).to_have_count(0)
    creatures = (await party.gm.view())["creatures"]
    assert [creatures[hero]["max_hp"] - creatures[hero]["hp"] for hero in (wren, bram)] == [7, 3]
    await gm.reload()
    await button(gm, "Hurt those who failed").click()
    await expect(dialog(gm).get_by_label("Wren, hurt already")).not_to_be_checked()
    await expect(dialog(gm)).to_contain_text("From your last roll, 2d6.")
    await button(dialog(gm), "Deal damage").click()
    await expect(gm.get_by_text("Tick at least one hero.").first).to_be_visible()
    await gm.keyboard.press("Escape")
    await button(gm, "Undo").first.click()
    await expect(button(gm, "Undo")).to_have_count(1)
    await button(gm, "Hurt those who failed").click()
    await expect(dialog(gm).get_by_label("Wren", exact=True)).to_be_checked()


async def test_a_roll_that_waits_is_asked_for_again_after_a_reload(browsers, server, new_party):
    party = await new_party(server, "nimble")
    await create(party.gm, "Wren", "hero", owner=party.player.id)
    await party.gm.do("check.ask", test="DEX save", dc=12)
    for _ in range(4):
        await party.gm.do("chat.say", text="Hurry! " * 60)
    phone = await browsers.seat(party.player, phone=True)
    await button(phone.locator(".toast"), "Show").click()
    await expect(button(phone.locator(".party-check"), "Roll")).to_be_in_viewport()


async def test_a_writer_keeps_their_text_when_the_page_is_deleted(browsers, server, new_party):
    party = await new_party(server, "nimble")
    note = await party.gm.do("note.save", title="Plans", text="%%Ask Odile%%", share="party")
    gm = await browsers.seat(party.gm)
    await tab(gm, "Notes")
    await button(gm, re.compile("Plans")).click()
    await expect(gm.locator(".page-body .comment")).to_have_text("%%Ask Odile%%")
    await button(gm.locator(".notebook-bar"), "Edit").click()
    await expect(gm.locator(".page-editor")).to_contain_text("so sees its comments")
    await gm.get_by_label("Text", exact=True).fill("Flood the mill")
    await party.gm.do("note.delete", **note)
    await button(gm.locator(".toast"), "Keep my text").click()
    await expect(gm.get_by_label("Text", exact=True)).to_have_value("Flood the mill")
    assert [one["text"] for one in (await party.gm.view())["notes"].values()] == ["Flood the mill"]


async def test_an_ambusher_is_placed_hidden(browsers, server, new_party):
    party = await new_party(server, "nimble", "adventure")
    gm = await browsers.seat(party.gm)
    await button(gm, re.compile("Room 6:")).click()
    await button(gm.locator(".page-body"), re.compile("hidden Loft Spider")).click()
    await expect(gm.locator(".toast")).to_contain_text("Placed 1")
    creatures = (await party.gm.view())["creatures"].values()
    assert [one["hidden"] for one in creatures if one["name"] == "Loft Spider"] == [True]


async def test_a_gm_writes_pins_finds_and_passes_on_a_page(browsers, server, new_party):
    party = await new_party(server, "nimble", "demo", players=0)
    gm = await browsers.seat(party.gm)
    await tab(gm, "Notes")
    await button(gm, "New page").click()
    await expect(gm.get_by_label("Title")).to_be_focused()
    await gm.keyboard.type("Den")
    await gm.get_by_label("Text", exact=True).click()
    await gm.keyboard.type("It reeks. 2 @grey w")
    await expect(gm.locator(".suggestions button").first).to_contain_text("Grey Wolf")
    await inspect(gm, "page-editor")
    await gm.keyboard.press("Tab")
    await gm.keyboard.type("guard the [[Hoard]].")
    await button(gm, "Done").click()
    await choose(gm, "More for this page", "Pin it to the map")
    await gm.mouse.click(*await cell(gm, 17, 9))
    await button(gm, "2 Grey Wolf").click()
    await expect(gm.locator(".token", has_text="Grey Wolf")).to_have_count(2)
    assert [pin["at"] for pin in (await party.gm.view())["pins"].values()] == [[17, 9]]

    await button(gm, "Back").click()
    await gm.get_by_label("Search the notebook").fill("REEKS")
    await expect(gm.locator(".page-row")).to_contain_text("It reeks. 2 Grey Wolf guard the Hoard.")
    await gm.get_by_label("Search the notebook").fill("")
    await choose(gm, "More for the notebook", "Save as an adventure")
    await inspect(gm, "adventure-export")
    async with gm.expect_download() as saved:
        await button(gm, "Download").click()
    await choose(gm, "More for the notebook", "Import files")
    await upload(gm, button(gm, "Choose files"), "den.json", (await (await saved.value).path()).read_bytes())
    await button(gm, "Done").click()
    await expect(gm.locator(".page-row")).to_have_text(["Test table", "1Den", "1Den"])
    pictures = [scene["picture"]["url"] for scene in (await party.gm.view())["scenes"].values()]
    assert (len(pictures), len(set(pictures))) == (4, 2)

    width = (await gm.locator(".map-frame").bounding_box())["width"]
    for pane in ("Notes", "Rolls"):
        await button(gm, f"Fold away {pane}").click()
    await inspect(gm, "folded")
    assert (await gm.locator(".map-frame").bounding_box())["width"] > max(width, 0.85 * 1440)
    await button(gm, re.compile("Room 1:")).click()
    await expect(gm.get_by_role("heading", name="Den")).to_be_visible()


async def test_the_tv_follows_the_gm_and_keeps_real_inches(browsers, server, new_party):
    party = await new_party(server, "generic", "demo", players=0)
    gm = await browsers.seat(party.gm)
    tv = await browsers.open(tv_link(party.link("spectator")), viewport=FULL_HD, screen=FULL_HD)
    await expect(tv.locator("video.awake")).to_have_js_property("paused", False)

    def zoom():
        return tv.locator(".world").evaluate("(world) => Number(world.style.getPropertyValue('--zoom'))")

    before = await tv.locator(".world").get_attribute("style")
    await choose(gm, "Table menu", "TV: follow my view")
    for _ in range(4):
        await button(gm, "Zoom in").click()
    await expect(tv.locator(".world")).not_to_have_attribute("style", before)
    await button(tv, "Real inches").click()
    await tv.get_by_label("diagonal").fill("40")
    await button(tv, "Save").click()
    await inspect(tv, "tv-inches")
    assert 64 * await zoom() == pytest.approx(55.07, abs=0.01)

    await tv.goto(tv.url.replace(party.invites["spectator"], party.invites["gm"]))
    await expect(tv.get_by_role("alert")).to_contain_text("link of its own")


@pytest.mark.parametrize("game", sorted(installed_games().keys() - {"nimble", "generic"}))
async def test_every_game_has_a_tv(browsers, server, new_party, game):
    party = await new_party(server, game, "demo", players=0)
    tv = await browsers.open(tv_link(party.link("spectator")), viewport=FULL_HD)
    note = (await party.gm.do("note.save", title="Letter", text="Come at **once**."))["note"]
    await party.gm.do("screen.show", note=note)
    await party.gm.do("dice.roll", formula="2d6", faces=[3, 4])
    await party.gm.do("dice.roll", formula="1d20", secret=True)
    await expect(tv.locator(".screen-roll .total")).to_have_text("7")
    await expect(tv.locator(".screen-handout")).to_have_text("LetterCome at once.")
    await expect(
        tv.locator(".screen-stage :is(.board, .hq-party, .ar-node, .creature-row)").first
    ).to_be_visible()
    await inspect(tv, f"tv-{game}")

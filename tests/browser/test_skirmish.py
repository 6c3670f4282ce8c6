"""Skirmish in Chromium: building a scenario, and the three ways to play it."""

import json
import re
from pathlib import Path

from playwright.async_api import expect

from tests.games.skirmish.field import DUEL
from tests.support.browser import button, choose, dialog, drop_files, inspect, tab, upload
from tests.support.pictures import picture
from tests.support.server import HOST_KEY


def tile(page, x, y):
    return page.locator(f'.board .square[data-at="{x},{y}"]')


def piece(page, unit):
    return page.locator(f'.piece[data-unit="{unit}"]')


async def centre(page, x, y):
    box = await tile(page, x, y).bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


async def drag(page, start, end):
    await page.mouse.move(**await centre(page, *start))
    await page.mouse.down()
    await page.mouse.move(**await centre(page, *end))
    await page.mouse.up()


async def order(page, unit_at, kind, at):
    """Picks a unit, and clicks a tile once the board marks it for that kind of order."""
    await tile(page, *unit_at).click()
    await expect(tile(page, *unit_at)).to_have_attribute("aria-pressed", "true")
    await expect(tile(page, *at)).to_have_attribute("data-order", kind)
    await tile(page, *at).click()
    await expect(tile(page, *at)).not_to_have_attribute("data-order", kind)


async def hand_over(page, team):
    await button(page, "End turn").click()
    await button(page, f"Start {team}'s turn").click()


async def test_a_scenario_built_from_nothing_survives_a_reload_and_is_won_hot_seat(
    browsers, server, new_party
):
    party = await new_party(server, "skirmish", players=0)
    page = await browsers.join(party.link("gm"), "Ada", dark=False)
    await expect(page.locator(".lobby")).to_contain_text("None yet")
    await inspect(page, "skirmish-lobby")
    await button(page, "New scenario").click()
    await page.get_by_label("Scenario name").fill("The <b>Gap</b>")
    for team in ("Alpha", "Bravo"):
        for archetype in ("scout", "striker", "support"):
            await button(page.get_by_label(f"Team {team}"), f"Add {archetype}").click()
    scout = page.get_by_role("group", name="Alpha scout")
    await scout.get_by_label("Health").fill("99")
    await upload(page, button(scout, "Upload art"), "wren.png", picture((64, 64), colour="teal"))
    await expect(scout.locator(".figure img")).to_have_js_property("naturalWidth", 64)
    await button(page, "Start match").click()
    await expect(page.get_by_role("alert")).to_contain_text("Fix 3 problems")
    await expect(scout).to_contain_text("health is a whole number from 4 to 7")
    await expect(scout.get_by_label("Health")).to_have_value("99")
    await inspect(page, "skirmish-teams")
    await scout.get_by_label("Health").fill("7")

    await button(page, re.compile("^Battlefield")).click()
    await button(page, "Forest").click()
    await drag(page, (0, 0), (7, 0))
    await expect(page.locator('.board [data-terrain="F"]')).to_have_count(8)
    await tile(page, 7, 0).click(modifiers=["Shift"])
    await button(page, "Eraser").click()
    await tile(page, 6, 0).click()
    await expect(page.locator('.board [data-terrain="F"]')).to_have_count(6)
    for team, x in (("Alpha", 1), ("Bravo", 6)):
        await button(page, f"{team} zone").click()
        await drag(page, (x, 3), (x, 5))
    await button(page, "Objective").click()
    await tile(page, 3, 4).click()
    await button(page, "Water").click()
    await tile(page, 1, 4).click()
    await expect(page.locator(".error")).to_have_text(
        ["Deployment zone alpha includes impassable terrain at (1,4)."]
    )
    await expect(page.locator(".square.faulty")).to_have_attribute("data-at", "1,4")
    await inspect(page, "skirmish-field")
    await button(page, "Undo").click()
    await expect(page.locator(".error")).to_have_count(0)

    await expect(page.locator(".editor-bar")).to_contain_text("Unsaved edits")
    await page.reload()
    await expect(page.locator('.board [data-terrain="F"]')).to_have_count(6)
    await button(page, "Save").click()
    await expect(page.locator(".editor-bar")).to_contain_text("Saved")
    await button(page, "Back to the scenarios").click()
    await page.reload()
    await button(page, "The <b>Gap</b>").click()
    await expect(scout.get_by_label("Health")).to_have_value("7")
    await button(page, "Start match").click()
    await inspect(page, "skirmish-start")
    await button(dialog(page), "Start match").click()

    await order(page, (1, 4), "move", (3, 4))
    await expect(piece(page, "bravo-1").locator(".preview")).to_have_text("−2")
    await tile(page, 6, 4).click()
    await expect(piece(page, "bravo-1").locator(".health")).to_have_text("3")
    await button(page, "Take back").click()
    await expect(piece(page, "bravo-1").locator(".health")).to_have_text("5")
    await button(page, "End turn").click()
    await expect(page.locator(".curtain")).to_contain_text("Over to Bravo")
    await inspect(page, "skirmish-hand-over")
    await button(page, "Start Bravo's turn").click()
    await hand_over(page, "Alpha")
    await button(page, "Scenarios").click()
    await expect(page.locator(".match-banner")).to_contain_text("Match in progress")
    await button(page, "Resume").click()
    await hand_over(page, "Bravo")
    await button(page, "End turn").click()
    await expect(page.locator(".curtain")).to_contain_text("Alpha held the objective")
    await inspect(page, "skirmish-victory")

    await button(page, "Replay").click()
    await expect(tile(page, 1, 4)).to_have_accessible_name(re.compile("Alpha scout"))
    await expect(page.locator("[data-order]")).to_have_count(0)
    await button(page, "Step forward").click()
    await expect(tile(page, 3, 4)).to_have_accessible_name(re.compile("Alpha scout"))
    await button(page, "Back to the table").click()
    await button(page.locator(".curtain"), "Rematch").click()
    await expect(page.locator(".headline")).to_contain_text("Round 1")


async def test_a_hot_seat_match_moves_online_and_a_spectator_watches(browsers, server, new_party):
    party = await new_party(server, "skirmish", players=0)
    gm = await browsers.join(party.link("gm"), "Ada")
    await button(gm, "Play Crossroads").click()
    await button(dialog(gm), "Start match").click()
    await order(gm, (1, 3), "move", (5, 3))
    await expect(piece(gm, "bravo-1").locator(".preview")).to_have_text("−3")
    await inspect(gm, "skirmish-battle")
    corner = await centre(gm, 0, 0)

    player = await browsers.join(party.link("player"), "Mira", phone=True, dark=False)
    spectator = await browsers.join(party.link("spectator"), "Sam", dark=False)
    await expect(player.locator(".battle")).to_contain_text("You are watching")
    assert await centre(gm, 0, 0) == corner
    await choose(gm, "Mira is here", "Hand over Bravo")
    await order(gm, (5, 3), "attack", (8, 3))
    await expect(player.locator(".latest-order")).to_contain_text(
        re.compile("Wren.*4 against defense 1.*Vex")
    )
    await inspect(player, "skirmish-waiting-phone")
    await button(gm, "End turn").click()
    await expect(gm.locator(".headline")).to_contain_text("Waiting for Mira")
    await expect(player.locator(".headline")).to_contain_text("Your move")
    for watcher in (gm, spectator):
        await expect(watcher.locator(".feed")).to_contain_text("Bravo's turn")
        await expect(watcher.locator("[data-order]")).to_have_count(0)
        await expect(button(watcher, "End turn")).to_have_count(0)

    health = int(await piece(player, "alpha-1").locator(".health").inner_text())
    await tile(player, 8, 2).tap()
    await button(player, "Area damage").tap()
    await tile(player, 6, 3).tap()
    await expect(piece(player, "alpha-1").locator(".preview")).to_have_text("−2")
    await expect(piece(spectator, "alpha-1").locator(".health")).to_have_text(str(health))
    await inspect(player, "skirmish-battle-phone")
    await tile(player, 6, 3).tap()
    for page in (gm, player, spectator):
        await expect(piece(page, "alpha-1").locator(".health")).to_have_text(str(health - 2))
    await inspect(spectator, "skirmish-spectator")

    await tab(player, "Teams")
    await inspect(player, "skirmish-teams-phone")
    await choose(player, "Table menu", "Concede as Bravo")
    await button(dialog(player), "Concede").click()
    await tab(player, "Battle")
    for page in (gm, player, spectator):
        await expect(page.locator(".curtain")).to_contain_text("Bravo conceded")
    await inspect(player, "skirmish-victory-phone")
    await expect(button(spectator, "Rematch")).to_have_count(0)
    await button(spectator, "Recap").click()
    await expect(dialog(spectator)).to_contain_text("Ragna")


async def test_hot_seat_is_one_click_from_home_and_plays_by_keyboard(browsers, server):
    page = await browsers.open(f"{server.url}/#host={HOST_KEY}", reduced_motion="no-preference")
    await expect(button(page, "Play hot-seat")).to_be_visible()
    await inspect(page, "skirmish-home")
    await button(page, "Play hot-seat").click()
    await expect(tile(page, 1, 3)).to_have_attribute("aria-pressed", "true")
    await tile(page, 0, 0).focus()
    for key in [*["ArrowRight"] * 5, *["ArrowDown"] * 3, "Enter"]:
        await page.keyboard.press(key)
    await expect(tile(page, 8, 3)).to_have_accessible_name(re.compile("Attack Vex, Vex −3"))
    await page.evaluate(
        "addEventListener('animationstart', (e) => (window.played ??= []).push(e.animationName))"
    )
    for key in [*["ArrowRight"] * 3, "Enter"]:
        await page.keyboard.press(key)
    await page.wait_for_function("() => window.played?.includes('rise')")
    await expect(page.locator(".effect")).to_have_count(0)
    await button(page, "End turn").press("Enter")
    await expect(button(page, "Start Bravo's turn")).to_be_focused()
    await page.keyboard.press("Enter")
    await expect(page.locator(".square:focus")).to_have_accessible_name(re.compile("bravo"))


async def test_the_computer_answers_in_the_demo(browsers, server):
    page = await browsers.open(f"{server.url}/#host={HOST_KEY}")
    await button(page.locator('.game-tile[data-game="skirmish"]'), "Demo").click()
    await button(page, "Redeploy").click()
    await tile(page, 0, 3).click()
    await expect(tile(page, 0, 3)).to_have_accessible_name(re.compile("Wren"))
    await button(page, "End turn").click()
    await expect(page.locator(".headline")).to_contain_text("Round 2")
    await expect(page.locator('.order[data-team="bravo"]').first).to_be_visible()
    await expect(page.locator(".headline")).to_contain_text("Your move")
    await inspect(page, "skirmish-demo")
    await choose(page, "Bravo's seat", "Take this seat")
    await hand_over(page, "Bravo")


async def test_scenarios_are_imported_painted_by_touch_copied_exported_and_deleted(
    browsers, server, new_party
):
    party = await new_party(server, "skirmish", players=0)
    page = await browsers.join(party.link("player"), "Mira", phone=True)
    await expect(button(page, "Play Crossroads")).to_be_visible()
    await drop_files(page, {"duel.json": json.dumps(DUEL)})
    await button(page, "Done").click()
    await choose(page, "More for Duel", "Duplicate")
    recent = page.locator(".scenarios").first.locator("h3")
    await expect(recent).to_have_text(["Duel (copy)", "Duel"])
    await inspect(page, "skirmish-lobby-phone")

    await button(page, "Duel").click()
    await inspect(page, "skirmish-editor-phone")
    await button(page, "Battlefield").click()
    await button(page, "Rough").tap()
    touch = await page.context.new_cdp_session(page)
    for kind, tiles in (("touchStart", [(3, 1)]), ("touchMove", [(3, 4)]), ("touchEnd", [])):
        points = [await centre(page, *at) for at in tiles]
        await touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    await expect(page.locator('.board [data-terrain="R"]')).to_have_count(4)
    await inspect(page, "skirmish-field-phone")
    await button(page, "Save").click()
    await button(page, "Back to the scenarios").click()
    await expect(recent).to_have_text(["Duel", "Duel (copy)"])

    async with page.expect_download() as download:
        await choose(page, "More for Duel", "Export")
    assert json.loads(Path(await (await download.value).path()).read_text())["terrain"][2] == "...R...."
    await choose(page, "More for Duel (copy)", "Delete")
    await button(dialog(page), "Delete").click()
    await expect(recent).to_have_text(["Duel"])


async def test_a_scenario_takes_its_art_to_another_table(browsers, server, new_party):
    here, there = [(await new_party(server, "skirmish", players=0)).gm for _ in range(2)]
    art = (await here.json("POST", f"{here.path}/pictures", content=picture((48, 48))))["picture"]
    await here.do("scenario.save", content={**DUEL, "units": [{**one, "art": art} for one in DUEL["units"]]})
    page = await browsers.seat(here)
    async with page.expect_download() as download:
        await choose(page, "More for Duel", "Export")
    file = Path(await (await download.value).path()).read_text()
    await drop_files(page, {"duel.json": file})
    await button(page, "Done").click()
    assert (await here.json("POST", f"{here.path}/queries/scenario.list", json={}))["total"] == 1

    page = await browsers.seat(there)
    await drop_files(page, {"damaged.json": file.replace("base64,", "base64,AAAA")})
    await expect(dialog(page)).to_contain_text("Upload it again")
    await button(page, "Done").click()
    await upload(page, button(page, "Import"), "duel.json", file.encode("utf-16"))
    await button(page, "Keep both").click()
    await button(page, "Done").click()
    await expect(page.locator(".scenarios").first.locator("h3")).to_have_count(2)
    await button(page, "Play Duel 2").click()
    await button(dialog(page), "Start match").click()
    await expect(piece(page, "alpha-1").locator("img")).to_have_js_property("naturalWidth", 48)

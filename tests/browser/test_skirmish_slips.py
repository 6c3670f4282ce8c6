"""Skirmish when two people edit at once, tap twice, lose their signal, or have only a phone."""

import re

from playwright.async_api import expect

from tests.browser.test_skirmish import centre, piece, tile
from tests.browser.test_taps import Hand, carry, middle, settled
from tests.games.skirmish.field import DUEL
from tests.support.browser import button, dialog, inspect, resize

LARGE = {
    **DUEL,
    "terrain": ["." * 16] * 16,
    "zones": {**DUEL["zones"], "alpha": [[15, y] for y in range(12, 16)]},
}


async def saved(party):
    listed = await party.gm.json("POST", f"{party.gm.path}/queries/scenario.list", json={})
    return [one["content"] for one in listed["recent"]]


async def save(page):
    await button(page, "Save").click()
    await expect(page.locator(".editor-actions small")).to_have_text("Saved")


async def test_two_people_save_one_scenario_and_only_a_clash_asks(browsers, server, new_party):
    party = await new_party(server, "skirmish", players=1)
    await party.player.do("scenario.save", content=DUEL)
    gm, mira = await browsers.seat(party.gm), await browsers.seat(party.player, phone=True)
    for page in (gm, mira):
        await button(page, "Edit").click()

    await button(gm, "Battlefield").click()
    for x in (3, 4):
        await tile(gm, x, 0).click()
    await resize(mira, 600, 844)  # Every unit's form is as tall as the next.
    hand = Hand(mira, await middle(button(mira, "Remove alpha defender")), finger=True)
    await hand.tap()
    await expect(mira.locator(".unit-form")).to_have_count(7)
    assert await hand.control() == "Remove alpha striker"
    await hand.tap(0.3)
    await button(mira.locator(".toast"), "Undo").click()
    await expect(mira.locator(".unit-form")).to_have_count(8)
    await mira.get_by_role("group", name="bravo scout").get_by_label("Health").fill("7")
    await save(mira)
    await button(gm, "Teams").click()
    await button(gm, "Battlefield").click()
    await button(gm, "Undo").click()
    await inspect(gm, "skirmish-field-desktop")
    await save(gm)
    (content,) = await saved(party)
    assert (content["terrain"][0], content["units"][-1]["health"]) == ("...F....", 7)

    await button(gm, "Teams").click()
    for answer, theirs, mine, kept in (("Keep theirs", "A", "B", "A"), ("Use mine", "C", "D", "D")):
        await gm.get_by_label("Scenario name").fill(theirs)
        await mira.get_by_label("Scenario name").fill(mine)
        await save(gm)
        await button(mira, "Save").click()
        await expect(dialog(mira)).to_contain_text(f"Name: now {theirs}, yours {mine}")
        await inspect(mira, "skirmish-clash")
        await button(mira, answer).click()
        await expect(mira.locator(".editor-actions small")).to_have_text("Saved")
        assert await saved(party) == [{**content, "name": kept}]
        for page in (gm, mira):
            await expect(page.get_by_label("Scenario name")).to_have_value(kept)


async def test_a_player_passes_on_their_invite_until_it_is_renewed(browsers, server, new_party):
    party = await new_party(server, "skirmish", players=0)
    page = await browsers.join(party.link("player"), "Mira", phone=True)
    await button(page, "Play Crossroads").click()
    await inspect(page, "skirmish-start-phone")
    await button(dialog(page), "Invite").click()
    link = await dialog(page).get_by_role("textbox").input_value()
    await page.keyboard.press("Escape")
    await browsers.join(link, "Bram")
    await button(page, "Online").click()
    await expect(dialog(page).get_by_label("Bravo").locator(":checked")).to_have_text("Bram")

    await party.gm.do("invites.renew")
    await button(dialog(page), "Invite").click()
    await expect(page.get_by_role("alert")).to_contain_text("Ask the GM")


async def test_the_start_dialog_says_only_what_holds_for_its_reader(browsers, server, new_party):
    party = await new_party(server, "skirmish", players=0)
    mira = await browsers.join(party.link("player"), "Mira")
    await button(mira, "Play Crossroads").click()
    await expect(dialog(mira)).to_contain_text("To play online, invite someone.")
    gm = await browsers.seat(party.gm)
    await expect(dialog(mira)).not_to_contain_text("To play online")

    await button(gm, "Play Crossroads").click()
    await button(dialog(gm), "Start match").click()
    await expect(dialog(mira)).to_contain_text("This ends the match in progress, unless someone else")


async def test_a_double_tap_that_opens_a_dialog_presses_nothing_in_it(browsers, server, new_party):
    party = await new_party(server, "skirmish", players=1)
    page = await browsers.seat(party.player, phone=True)
    play = button(page, "Play Island Shrine")
    await play.evaluate("(it) => it.scrollIntoView({ block: 'end' })")
    hand = Hand(page, await middle(play), finger=True)
    await hand.tap()
    await expect(dialog(page)).to_be_visible()
    await dialog(page).evaluate("(it) => it.addEventListener('click', () => (window.pressed = true))")
    await hand.tap(0.3)
    await settled(page)
    assert not await page.evaluate("window.pressed")
    await hand.tap(1.5)
    await page.wait_for_function("() => window.pressed")


async def test_a_save_waits_through_a_reload_and_a_match_calls_from_the_editor(browsers, server, new_party):
    party = await new_party(server, "skirmish", players=1)
    page, link = await browsers.seat(party.player, phone=True), {"up": False}
    await page.route_web_socket("**/ws/**", lambda socket: carry(socket, link))
    await page.reload()
    await button(page, "New scenario").click()
    await page.get_by_label("Scenario name").fill("Ford")
    await button(page, "Save").click()
    await expect(page.locator(".banner")).to_contain_text("Connection lost")
    link["up"] = True
    await page.reload()
    await expect(page.locator(".editor-actions small")).to_have_text("Saved")
    await page.get_by_label("Description").fill("Wet")
    await save(page)
    assert [(one["name"], one["description"]) for one in await saved(party)] == [("Ford", "Wet")]

    before = await middle(button(page, "Save"))
    await party.gm.do("match.start", scenario="crossroads", seats={"bravo": party.player.id})
    await expect(page.locator(".toast")).to_have_text("A match is waiting for you.")
    await expect(button(page, "To the match")).to_be_visible()
    await party.gm.do("turn.end")
    await inspect(page, "skirmish-called")
    assert await middle(button(page, "Save")) == before
    await button(page, "Your move").click()
    await expect(button(page, "End turn")).to_be_visible()


async def test_the_largest_board_zooms_on_a_phone_to_play_and_to_paint(browsers, server, new_party):
    party = await new_party(server, "skirmish", players=1)
    scenario = (await party.player.do("scenario.save", content=LARGE))["scenario"]
    await party.player.do("match.start", scenario=scenario)
    page = await browsers.seat(party.player, phone=True)
    await expect(piece(page, "alpha-1")).to_be_visible()
    await inspect(page, "skirmish-large")
    await button(page, "Zoom").tap()
    await expect(page.locator(".zoomed")).to_be_visible()
    assert (await tile(page, 0, 0).bounding_box())["width"] >= 44
    await expect(piece(page, "alpha-1")).to_be_in_viewport(ratio=0.99)
    await inspect(page, "skirmish-zoomed")
    await page.touchscreen.tap(**await centre(page, 14, 12))
    await expect(tile(page, 14, 12)).to_have_accessible_name(re.compile("alpha defender"))

    before = await centre(page, 14, 12)
    await browsers.seat(party.gm)
    await expect(button(page, "GM is here")).to_be_visible()
    await inspect(page, "skirmish-guest")
    assert await centre(page, 14, 12) == before
    await button(page, "End turn").tap()
    await button(page, "Start Bravo's turn").tap()
    await expect(piece(page, "bravo-1")).to_be_in_viewport(ratio=0.99)

    await button(page, "Scenarios").click()
    await button(page, "Edit").click()
    await button(page, "Battlefield").click()
    touch = await page.context.new_cdp_session(page)
    start = await centre(page, 6, 2)
    for kind, shift in (("touchStart", 0), ("touchMove", 60), ("touchMove", 130), ("touchMove", 131)):
        points = [{**start, "x": start["x"] - shift}]
        await touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        await settled(page)
    await touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    await expect(page.locator(".board-frame")).not_to_have_js_property("scrollLeft", 0)
    await tile(page, 9, 5).tap()
    await expect(page.locator('.board [data-terrain="F"]')).to_have_attribute("data-at", "9,5")
    await inspect(page, "skirmish-zoomed-editor")


async def face_to_face(browsers, party, **options):
    zones = {team: [[x, y] for y in range(2, 6)] for team, x in (("alpha", 4), ("bravo", 5))}
    scenario = await party.player.do("scenario.save", content={**DUEL, "zones": zones})
    await party.player.do("match.start", scenario=scenario["scenario"], seats={"bravo": party.gm.id})
    return await browsers.seat(party.player, **options)


async def test_a_walk_and_a_hit_play_on_their_own_tiles(browsers, server, new_party):
    party = await new_party(server, "skirmish", players=1)
    page = await face_to_face(browsers, party, reduced_motion="no-preference")
    await expect(piece(page, "alpha-1")).to_be_visible()
    await (await page.context.new_cdp_session(page)).send("Animation.setPlaybackRate", {"playbackRate": 0})

    async def tile_under(moving, part):
        """Once its animations have run for that part of their time."""
        return await moving.evaluate(
            """(it, part) => {
                for (const one of it.getAnimations()) {
                    const { delay, duration } = one.effect.getTiming();
                    one.currentTime = delay + part * duration;
                }
                const { x, y, width, height } = it.getBoundingClientRect();
                const under = document.elementsFromPoint(x + width / 2, y + height / 2);
                return under.find((one) => one.matches(".square"))?.dataset.at;
            }""",
            part,
        )

    at = {id: "{},{}".format(*unit["at"]) for id, unit in (await party.player.view())["units"].items()}
    await party.player.do("unit.attack", unit="alpha-2", target="bravo-2")
    for effect, part, unit in (
        ("missile", 0.01, "alpha-2"),
        ("burst", 0.5, "bravo-2"),
        ("number", 0.1, "bravo-2"),
    ):
        assert await tile_under(page.locator(f".effect.{effect}"), part) == at[unit]
    await party.player.do("unit.move", unit="alpha-4", to=[1, 5])
    await expect(tile(page, 1, 5)).to_have_attribute("aria-label", re.compile("alpha scout"))
    walked = [await tile_under(piece(page, "alpha-4"), part) for part in (0.01, 0.99)]
    assert walked == [at["alpha-4"], "1,5"]


async def test_taking_an_order_back_picks_its_unit_again(browsers, server, new_party):
    party = await new_party(server, "skirmish", players=1)
    page = await face_to_face(browsers, party)
    await party.player.do("unit.move", unit="alpha-4", to=[1, 5])
    await party.player.do("unit.attack", unit="alpha-2", target="bravo-2")
    await expect(tile(page, 1, 5)).to_have_attribute("aria-label", re.compile("alpha scout"))

    for unit in ("alpha-2", "alpha-4"):
        await button(page, "Take back").click()
        await expect(page.locator(".piece.picked")).to_have_attribute("data-unit", unit)


async def test_a_match_that_ends_again_says_so_and_a_replay_hears_of_the_next(browsers, server, new_party):
    party = await new_party(server, "skirmish", players=1)
    page = await browsers.seat(party.player)
    await button(page.locator(".scenario", has_text="Crossroads"), "Edit a copy").click()
    await save(page)
    assert [one["name"] for one in await saved(party)] == ["Crossroads (copy)"]
    listed = await party.gm.json("POST", f"{party.gm.path}/queries/scenario.list", json={})
    seats = {"alpha": party.gm.id, "bravo": party.player.id}
    started = await party.gm.send("match.start", {"scenario": listed["recent"][0]["id"], "seats": seats})
    await button(page, "To the match").click()
    await party.gm.do("match.concede")
    await button(page, "See the board").click()
    await party.gm.do("table.rewind", to=started["seq"])
    await expect(page.locator(".headline")).to_contain_text("Waiting for")
    await party.gm.do("match.concede")
    await button(page.locator(".curtain"), "Replay").click()
    await expect(button(page, "Back to the table")).to_be_visible()
    await expect(page.locator(".toast")).to_have_count(0, timeout=10_000)
    await party.gm.do("match.rematch")
    await expect(page.locator(".toast")).to_contain_text("A match is waiting for you.")

"""A GM's map edits without a signal: none is lost, doubled or overtaken."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.encounter import cell, drag, token
from tests.browser.test_map import staged
from tests.support.browser import button, choose, dialog, inspect, lose_signal
from tests.support.checks import eventually

HOLD_FRAMES = """() => {
    const [send, held] = [WebSocket.prototype.send, []];
    WebSocket.prototype.send = function (frame) {
        if (JSON.parse(frame).type === "command") held.push(() => send.call(this, frame));
        send.call(this, JSON.stringify({ type: "ping" }));
    };
    window.release = () => {
        WebSocket.prototype.send = send;
        for (const go of held) go();
    };
}"""
"""A slow link. The pings keep the page from giving it up."""


async def is_covered(party, *rows):
    fog = (await party.gm.view())["scenes"][party.scene]["fog"]
    return tuple(y for y, cells in enumerate(fog) if int(cells, 16)) == rows


async def take(gm, *tools):
    for name in tools:
        await button(gm.locator(".battle-map"), name).click()


async def click_at(gm, *places, **options):
    for place in places:
        await gm.mouse.click(*await cell(gm, *place), **options)


async def come_back_afresh(page):
    """The page is thrown away while it is offline, as a phone does, and loads again with a signal."""
    address = page.url
    await page.goto("about:blank")
    await page.context.set_offline(False)
    await page.goto(address)


@pytest.mark.parametrize("reloads", [False, True])
async def test_strokes_of_fog_without_a_signal_all_arrive_in_their_order(
    browsers, server, new_party, reloads
):
    party = await staged(server, new_party)
    gm = await browsers.seat(party.gm)
    await take(gm, "Fog", "1", "Cover")
    await lose_signal(gm)
    for tool, y in (("Cover", 4), ("Cover", 6), ("Cover", 8), ("Lift", 6)):
        await button(gm, tool).click()
        await drag(gm, (6, y), (9, y))
    await (come_back_afresh(gm) if reloads else gm.context.set_offline(False))
    await eventually(lambda: is_covered(party, 4, 8))

    if not reloads:
        await button(gm, "Undo").click()
        await eventually(lambda: is_covered(party, 4, 6, 8))


async def test_rooms_and_drawings_made_without_a_signal_outlive_a_reload(browsers, server, new_party):
    party = await staged(server, new_party)
    gm = await browsers.seat(party.gm)
    await lose_signal(gm)
    for tool in ("Walls and light", "Draw and write"):
        await button(gm, tool).click()
        for x in (4, 10):
            await drag(gm, (x, 4), (x + 3, 7))
    await come_back_afresh(gm)

    async def all_there():
        view = await party.gm.view()
        return len(view["walls"]) == len(view["drawings"]) == 2

    await eventually(all_there)


async def test_showing_a_scene_does_not_overtake_its_fog(browsers, server, new_party):
    party = await staged(server, new_party)
    await party.gm.do("scene.show", scene=None)
    gm, player = await browsers.seat(party.gm), await browsers.seat(party.player)
    await gm.get_by_label("Scene", exact=True).select_option(label="Yard")
    await take(gm, "Fog", "3", "Cover")
    await lose_signal(gm)
    for y in (10, 6, 2):
        await drag(gm, (7, y), (9, y))
    await button(gm, "Show to players").click()
    await gm.context.set_offline(False)

    await expect(token(player, "Wren")).to_be_visible()
    assert "Ogre" not in "".join(player.frames_received)


async def test_lifting_a_rooms_fog_does_not_overtake_its_walls(browsers, server, new_party):
    party = await staged(server, new_party)
    await party.gm.do("fog.paint", scene=party.scene, cover=True)
    await party.gm.do("map.edit", scene=party.scene, walls=[{"points": [[15, 9], [17, 9]]}])
    gm, player = await browsers.seat(party.gm), await browsers.seat(party.player)
    await lose_signal(gm)
    await take(gm, "Walls and light", "Wall")
    await click_at(gm, (2.6, 5.6), (6.6, 5.6), (6.6, 8.6), (2.6, 8.6), (2.6, 5.6))
    await take(gm, "Fog", "Room", "Lift")
    await click_at(gm, (4, 7))
    await gm.context.set_offline(False)

    async def lifted():
        fog = (await party.gm.view())["scenes"][party.scene]["fog"]
        return [y for y in range(12) if not fog or fog[y] != "fffff"]

    assert await eventually(lifted) == [6, 7, 8]
    assert "Ogre" not in "".join(player.frames_received)


async def test_what_waits_is_drawn_and_a_double_tap_or_a_light_in_the_same_place_counts_once(
    browsers, server, new_party
):
    party = await staged(server, new_party)
    gm = await browsers.seat(party.gm)
    await lose_signal(gm)
    await take(gm, "Walls and light")
    await drag(gm, (3.6, 3.6), (9.6, 7.6))
    await take(gm, "Door")
    await click_at(gm, (6, 3.5), click_count=2)
    await take(gm, "Light source")
    await click_at(gm, (5, 5), (14, 5), (5, 5), (14, 9))
    await expect(gm.locator(".on-its-way .light-source")).to_have_count(3)
    await inspect(gm, "map-edits-waiting")
    await gm.context.set_offline(False)
    await expect(gm.locator(".on-its-way .light-source")).to_have_count(0)

    view = await party.gm.view()
    assert ([wall["kind"] for wall in view["walls"].values()].count("door"), len(view["lights"])) == (1, 3)


async def test_an_undo_that_could_not_outlive_a_reload_is_refused(browsers, server, new_party):
    party = await staged(server, new_party)
    gm = await browsers.seat(party.gm)
    await take(gm, "Fog", "Cover all")
    await expect(button(gm, "Undo")).to_be_enabled()
    await lose_signal(gm)
    await drag(gm, (7, 2), (9, 2))
    await button(gm, "Undo").click()

    await expect(gm.get_by_text("Your last change has yet to arrive.").first).to_be_visible()


async def test_edits_and_undos_that_outrun_their_answers_keep_their_order(browsers, server, new_party):
    party = await staged(server, new_party)
    gm = await browsers.seat(party.gm)
    await take(gm, "Fog", "1", "Cover")
    await gm.evaluate(HOLD_FRAMES)
    for y in (4, 6):
        await drag(gm, (6, y), (9, y))
    await button(gm, "Cover").press("Control+z")
    await drag(gm, (6, 8), (9, 8))
    await gm.evaluate("release()")

    await eventually(lambda: is_covered(party, 4, 8))
    await button(gm, "Undo").click()
    await eventually(lambda: is_covered(party, 4))


async def covered_unseen(browsers, server, new_party):
    """The GM has just covered all of a scene that is not shown."""
    party = await staged(server, new_party)
    await party.gm.do("scene.show", scene=None)
    gm = await browsers.seat(party.gm)
    await gm.get_by_label("Scene", exact=True).select_option(label="Yard")
    await take(gm, "Fog", "Cover all")
    await expect(button(gm, "Undo")).to_be_enabled()
    return party, gm


async def test_an_undo_behind_other_edits_outlives_a_reload(browsers, server, new_party):
    party, gm = await covered_unseen(browsers, server, new_party)
    await drag(gm, (7, 2), (9, 2))
    await expect(gm.locator(".brush")).to_have_count(0)
    await lose_signal(gm)
    await take(gm, "Walls and light")
    for x in (4, 10):
        await drag(gm, (x, 5), (x + 3, 8))
    await take(gm, "Fog", "Undo", "Show to players")
    await come_back_afresh(gm)

    await expect(gm.locator(".scene-bar")).to_contain_text("Yard (showing)")
    assert party.ogre not in (await party.player.view())["creatures"]


async def test_nothing_is_sent_that_came_after_an_undo_lost_in_a_reload(browsers, server, new_party):
    party, gm = await covered_unseen(browsers, server, new_party)
    await gm.evaluate(HOLD_FRAMES)
    await drag(gm, (7, 2), (9, 2))
    await take(gm, "Undo", "Show to players")
    await gm.reload()

    await expect(gm.locator(".banner")).to_contain_text("Not applied")
    await button(gm, "Read").click()
    await expect(dialog(gm)).to_contain_text("An undo or redo was still waiting.")
    assert (await party.gm.view())["table"]["stage"]["scene"] is None


async def test_the_last_fog_asks_also_while_the_scene_waits_to_be_shown(browsers, server, new_party):
    _, gm = await covered_unseen(browsers, server, new_party)
    await lose_signal(gm)
    await take(gm, "Show to players", "Undo")

    await expect(dialog(gm)).to_contain_text("Show the players the whole map?")


async def test_one_no_stops_all_waiting_undos_also_during_a_replay(browsers, server, new_party):
    party, gm = await covered_unseen(browsers, server, new_party)
    await party.player.do("dice.roll", formula="1d6")
    await button(gm, "Show to players").click()
    await expect(gm.locator(".scene-bar")).to_contain_text("Yard (showing)")
    await gm.evaluate(HOLD_FRAMES)
    await drag(gm, (7, 9), (9, 9))
    for _ in range(4):
        await gm.locator(".map-frame").press("Control+z")
    await choose(gm, "Table menu", "History and replay")
    await button(gm, re.compile("^Replay: ")).first.click()
    await expect(gm.locator(".replay-bar")).to_be_visible()
    await gm.evaluate("release()")
    await expect(dialog(gm)).to_contain_text("Show the players the whole map?")
    await button(dialog(gm), "Cancel").click()

    await gm.wait_for_function("() => !Object.keys(sessionStorage).some((key) => key.includes('outbox'))")
    assert party.ogre not in (await party.player.view())["creatures"]

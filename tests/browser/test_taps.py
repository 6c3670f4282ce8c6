"""A tap does what was meant. These tests tap fixed places: a locator would follow a button that moved."""

import time

import pytest
from playwright.async_api import expect

from tests.browser.encounter import create, last_card, row
from tests.support.browser import button, dialog, inspect

GAMES = ["nimble", "shadowdark", "heroquest", "skirmish", "travel"]
CONTROLS = """() => [...document.querySelectorAll("a, button, input, select, textarea, summary")]
    .filter((control) => !control.closest(".banners, .toast, .ar-trouble") && control.checkVisibility())
    .filter((control) => !document.querySelector(":modal") || control.closest(":modal"))
    .map((control) => control.getBoundingClientRect().toJSON())"""
TOAST = """async () => (await import("/static/core/feedback.js"))
    .toast("Goblin 2: Rusty Shortsword needs your answer.", { label: "Show", run() {} })"""


async def middle(locator):
    await locator.scroll_into_view_if_needed()
    box = await locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


class Hand:
    """Taps one place. Each tap is stamped with its own time, so a slow machine changes nothing."""

    def __init__(self, page, place, *, finger=False):
        self.page, self.place, self.finger, self.start = page, place, finger, time.time()

    async def control(self):
        """The name of the button that is at the place now."""
        under = await self.page.evaluate_handle("({ x, y }) => document.elementFromPoint(x, y)", self.place)
        return await under.evaluate(
            "(it) => it.closest('button').ariaLabel ?? it.closest('button').innerText"
        )

    async def tap(self, seconds=0.0, count=1):
        devtools = await self.page.context.new_cdp_session(self.page)
        stamp = {"timestamp": self.start + seconds}
        if self.finger:
            for kind, points in (("touchStart", [self.place]), ("touchEnd", [])):
                await devtools.send(
                    "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, **stamp}
                )
        else:
            for kind in ("mousePressed", "mouseReleased"):
                press = {"type": kind, "button": "left", "clickCount": count}
                await devtools.send("Input.dispatchMouseEvent", {**press, **self.place, **stamp})


async def settled(page):
    """Waits until the page has drawn the answer to everything that it sent."""
    await page.evaluate("new Promise(requestAnimationFrame)")
    await expect(page.locator("[aria-busy]")).to_have_count(0)
    await page.evaluate("new Promise(requestAnimationFrame)")


async def assert_covers_no_control(page, selector):
    for notice in await page.locator(f"{selector}:visible").all():
        box = await notice.bounding_box()
        covered = [
            control
            for control in await page.evaluate(CONTROLS)
            if control["left"] < box["x"] + box["width"]
            and box["x"] < control["right"]
            and control["top"] < box["y"] + box["height"]
            and box["y"] < control["bottom"]
        ]
        assert covered == [], selector


async def with_pass(browsers, server, new_party):
    party = await new_party(server, "heroquest", players=1)
    await party.player.do("hero.create", name="Elf", **{"class": "Elf"})
    return await browsers.seat(party.player, phone=True, locale="de-DE")


@pytest.mark.parametrize("phone", [True, False], ids=["phone", "desktop"])
@pytest.mark.parametrize("game", GAMES)
async def test_notices_move_no_control_and_cover_none(browsers, start_server, new_party, game, phone):
    server = start_server()
    party = await new_party(server, game, "demo", players=0)
    if game in ("nimble", "shadowdark"):
        await party.gm.do("combat.start")
    page = await browsers.seat(party.gm, phone=phone)
    await expect(page.locator("main button").first).to_be_attached()
    await page.evaluate("import('/static/core/feedback.js').then(() => {})")
    await settled(page)
    before = await page.evaluate(CONTROLS)

    server.kill()
    await expect(page.locator(".banner.warning")).to_be_attached()
    await assert_covers_no_control(page, ":is(.banner, .ar-trouble)")
    await inspect(page, f"banner-{game}-{phone}")
    await page.evaluate(TOAST)
    await assert_covers_no_control(page, ".toast")
    await inspect(page, f"toast-{game}-{phone}")

    assert await page.evaluate(CONTROLS) == before


async def test_a_toast_keeps_clear_of_the_controls_of_a_dialog(browsers, party):
    page = await browsers.seat(party.gm, phone=True)
    await button(page, "Table menu").click()
    await page.get_by_role("menuitem", name="Settings").click()
    await expect(dialog(page)).to_be_visible()
    await page.evaluate(TOAST)
    await assert_covers_no_control(page, ".toast")
    await inspect(page, "toast-dialog")


async def test_four_taps_on_one_spot_are_four_kills_while_offline(browsers, start_server, new_party):
    server = start_server()
    page = await with_pass(browsers, server, new_party)
    hand = Hand(page, await middle(page.locator(".hq-kill")), finger=True)
    server.kill()
    for count in range(1, 5):
        await hand.tap(0.4 * count)
        await expect(page.locator(".banner.waiting")).to_contain_text(f"Verbindung: {count}")
    await inspect(page, "two-banners")
    server.start()
    await expect(page.locator(".hq-badge")).to_have_text("4")


@pytest.mark.parametrize("finger", [True, False], ids=["finger", "mouse"])
async def test_a_double_tap_passes_one_turn_though_the_answer_came_between(
    browsers, server, new_party, finger
):
    party = await new_party(server, "nimble", "demo")
    await party.gm.do("combat.start")
    page = await browsers.seat(party.gm, phone=finger)
    hand = Hand(page, await middle(button(page, "Next turn")), finger=finger)

    for seconds, count, active in ((0, 1, 1), (0.4, 2, 1), (1.5, 1, 2)):
        await hand.tap(seconds, count)
        await settled(page)
        assert (await party.gm.view())["table"]["combat"]["active"] == active


async def test_a_double_click_on_apply_does_not_undo(browsers, server, new_party):
    party = await new_party(server, "nimble")
    wolf, sheep = [await create(party.gm, name, armor="none") for name in ("Wolf", "Sheep")]
    bite = (await party.gm.view())["creatures"][wolf]["actions"][0]["id"]
    await party.gm.do("action.use", creature=wolf, action=bite, targets=[sheep], faces=[4])
    page = await browsers.seat(party.gm)
    apply = await button(last_card(page), "Apply Damage").bounding_box()
    hand = Hand(page, {"x": apply["x"] + 20, "y": apply["y"] + apply["height"] / 2})

    await hand.tap()
    await expect(button(last_card(page), "Undo")).to_be_visible()
    assert await hand.control() == "Undo"
    await hand.tap(0.2, count=2)
    await settled(page)

    assert (await party.gm.view())["creatures"][sheep]["hp"] == 15


async def test_a_double_tap_removes_one_kill(browsers, server, new_party):
    page = await with_pass(browsers, server, new_party)
    for _ in range(3):
        await page.locator(".hq-kill").click()
    await button(page, "Kill-Liste: 3").click()
    hand = Hand(page, await middle(button(page, "Kill 2 löschen")), finger=True)

    await hand.tap()
    await expect(page.locator(".hq-total")).to_have_text("2")
    assert "löschen" in await hand.control()
    await hand.tap(0.4)
    await settled(page)

    assert await page.locator(".hq-total").inner_text() == "2"


@pytest.mark.parametrize("game", ["nimble", "liars"])
async def test_a_waiting_command_is_sent_once_after_a_reload(browsers, liars_server, new_party, game):
    party = await new_party(liars_server, game)
    page = await browsers.seat(party.player)
    link = {"up": False}
    await page.route_web_socket("**/ws/**", lambda socket: carry(socket, link))
    await page.reload()
    await page.locator(".feed").get_by_role("textbox").fill("/r 1d6")
    await page.keyboard.press("Enter")
    await expect(page.locator(".banner")).to_contain_text("Connection lost")
    owed = await page.evaluate("Object.entries(sessionStorage).find(([key]) => key.includes('.outbox.'))")
    assert not (await party.gm.view())["cards"]

    link["up"] = True
    await page.reload()
    await expect(page.locator(".card")).to_have_count(1)

    # As if the page had been reloaded before the answer came.
    await page.evaluate("(owed) => sessionStorage.setItem(...owed)", owed)
    await page.reload()
    await page.wait_for_function("(key) => !sessionStorage.getItem(key)", arg=owed[0])
    assert len((await party.gm.view())["cards"]) == 1


def carry(socket, link):
    """While the link is not up, it breaks at the first command and stays silent."""
    if link.get("broken") and not link["up"]:
        return
    server = socket.connect_to_server()

    async def forward(message):
        if link["up"] or '"command"' not in message:
            server.send(message)
        else:
            link["broken"] = True
            await socket.close(code=4000)

    socket.on_message(forward)


async def test_two_classes_tapped_while_offline_make_one_hero(browsers, start_server, new_party):
    server = start_server()
    party = await new_party(server, "heroquest", players=1)
    page = await browsers.seat(party.player, phone=True)
    server.kill()
    for place in (0, 1):
        await page.locator(".hq-class").nth(place).click()
    server.start()
    await expect(page.locator(".hq-head h2")).to_be_visible()
    await page.locator(".hq-kill").click()
    await expect(page.locator(".hq-badge")).to_have_text("1")
    assert len((await party.player.view())["heroes"]) == 1


async def test_waiting_wounds_that_fell_a_hero_can_be_tapped_back(browsers, start_server, new_party):
    server = start_server()
    page = await with_pass(browsers, server, new_party)
    server.kill()
    minus, plus = [
        Hand(page, await middle(button(page, f"Körperkraft {step}")), finger=True) for step in ("−1", "+1")
    ]
    for hand, waiting in [*((minus, count) for count in (1, 2, 3, 4, 5, 6, 6)), (plus, 5), (plus, 4)]:
        await hand.tap(time.time() - hand.start)
        await expect(page.locator(".hq-body")).to_contain_text(f"−{waiting} wartet")
    server.start()
    await expect(page.locator(".hq-body strong")).to_have_text("2")
    await expect(page.locator("dialog, .banner")).to_have_count(0)


async def test_a_dialog_opened_during_an_outage_fills_in_afterwards(browsers, start_server, new_party):
    server = start_server()
    party = await new_party(server, "nimble", players=0)
    await create(party.gm, "Wolf", armor="none")
    await create(party.gm, "Sheep", armor="none")
    page = await browsers.seat(party.gm)
    await button(row(page, "Wolf"), "Wolf 20/20").click()
    action = page.locator(".feature.usable button.plain:visible").first
    await expect(action).to_be_visible()
    server.kill()
    await action.click()
    await expect(dialog(page).get_by_role("alert")).to_contain_text("does not answer")
    await button(dialog(page), "Roll").click()
    await settled(page)
    await expect(page.get_by_text("does not answer")).to_have_count(1)

    server.start()

    await expect(dialog(page).locator(".target-picker")).to_be_visible()
    await expect(dialog(page).locator(".notice.danger")).to_have_count(0)

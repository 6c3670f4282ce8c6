"""Building a dungeon, and walking it."""

import re

from playwright.async_api import expect

from tests.browser.encounter import cell, create, drag, token
from tests.support.browser import button, choose, dialog, inspect, tab, upload
from tests.support.pictures import opened, picture


async def click(page, x, y):
    """At a place in squares from the grid's corner."""
    await page.mouse.click(*await cell(page, x - 0.5, y - 0.5))


async def pull(page, start, end):
    await drag(page, *([along - 0.5 for along in place] for place in (start, end)))


async def swipe(page, start, end, *, release=True):
    """With a finger, from one square to another."""
    touch = await page.context.new_cdp_session(page)
    (ax, ay), (bx, by) = await cell(page, *start), await cell(page, *end)
    for kind, share in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
        points = [{"x": ax + (bx - ax) * share, "y": ay + (by - ay) * share}]
        await touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    async def lift():
        await touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    return await lift() if release else lift


async def brightness(page, x, y):
    left, top = await cell(page, x, y)
    shot = await page.screenshot(clip={"x": left - 3, "y": top - 3, "width": 6, "height": 6})
    return opened(shot).convert("L").resize((1, 1)).getpixel((0, 0))


async def test_a_gm_draws_rooms_on_a_plain_grid_and_a_player_gets_what_they_see(browsers, server, new_party):
    party = await new_party(server, "nimble")
    scene = (await party.gm.do("scene.create", name="Cellar", cols=20, rows=16))["scene"]
    await create(party.gm, "Wren", "hero", owner=party.player.id)
    await create(party.gm, "Ogre", scene=scene, at=[12, 3])
    gm, player = await browsers.seat(party.gm), await browsers.seat(party.player)
    await gm.get_by_label("Scene", exact=True).select_option(label="Cellar")

    async def walls():
        await gm.evaluate("new Promise(requestAnimationFrame)")
        await expect(gm.locator("[aria-busy=true]")).to_have_count(0)
        return sorted(
            (wall["kind"], wall["points"][:2]) for wall in (await party.gm.view())["walls"].values()
        )

    await button(gm, "Walls and light").click()
    await pull(gm, (2.2, 1.9), (8.1, 7.2))
    await pull(gm, (8, 2), (15, 9))
    await button(gm, "Wall").click()
    for corner in ((3, 7), (3, 10), (6, 10), (6, 7), (3, 7)):
        await click(gm, *corner)
    clicks = {"Door": (8, 3.4), "Window": (5.5, 2), "Secret door": (4.5, 7), "Light source": (12.5, 5.5)}
    for tool, place in (clicks | {"Entrance": (7.5, 3.5)}).items():
        await button(gm, tool).click()
        await click(gm, *place)
    await button(gm, "Line of sight").click()
    built = await walls()
    assert built[:2] == [("door", [[8, 3], [8, 4]]), ("secret", [[5, 7], [4, 7]])] and len(built) == 6

    await button(gm, "Select").click()
    await pull(gm, (8, 3.5), (8, 5.5))
    assert (await walls())[0] == ("door", [[8, 5], [8, 6]])
    await inspect(gm, "sight-building")
    await gm.keyboard.press("Delete")
    assert len(await walls()) == 5
    await gm.keyboard.press("Control+z")
    await button(gm, "Undo").click()
    assert await walls() == built

    await pull(gm, (2, 4.5), (2, 3.5))
    openings = {kind: points for kind, points in await walls() if kind != "wall"}
    assert openings == {"door": [[8, 3], [8, 4]], "secret": [[5, 7], [4, 7]], "window": [[5, 1], [6, 1]]}
    await button(gm, "Undo").click()
    assert await walls() == built

    await button(gm, "Draw and write").click()
    await pull(gm, (3, 3), (5, 4))
    await button(gm, "Everyone").click()
    await button(gm, "Label").click()
    await click(gm, 5, 5.5)
    await dialog(gm).get_by_label("Text").fill("<b>Guard room")
    await button(dialog(gm), "Save").click()
    await button(gm, "Show to players").click()
    await expect(player.locator(".written")).to_have_text("<b>Guard room")
    await expect(player.locator(".drawn, .token[data-kind=npc]")).to_have_count(0)
    await inspect(gm, "sight-writing")
    assert await brightness(player, 3, 4) > 100 > 40 > await brightness(player, 10, 3)

    await button(player, "Closed door").click()
    await expect(token(player, "Ogre")).to_be_visible()
    await inspect(player, "sight-plain-player")

    await button(gm, "Fog").click()
    await click(gm, 4.5, 8.5)
    await expect(player.locator(".open-ground")).to_have_count(4)
    await button(gm, "Move").click()
    await token(gm, "Ogre").click(button="right")
    await gm.get_by_role("menuitem", name="Look through its eyes").click()
    await expect(gm.get_by_text("Through the eyes of Ogre")).to_be_visible()
    await inspect(gm, "sight-through")


async def test_a_player_walks_the_demos_shrine_on_a_phone(browsers, server, new_party):
    party = await new_party(server, "nimble", "demo")
    view = await party.gm.view()
    (scene,) = (scene for scene in view["scenes"].values() if scene["sight"])
    heroes = {id: one["name"] for id, one in view["creatures"].items() if one["kind"] == "hero"}
    (hero,) = (id for id, name in heroes.items() if name == "Brannock")
    await party.player.do("creature.claim", creature=hero)
    await party.gm.do("scene.show", scene=scene["id"])
    places = zip(sorted(heroes, key=hero.__ne__), ([3, 8], [2, 7], [2, 9], [3, 9]), strict=False)
    await party.gm.do("token.move", moves=[{"token": f"{scene['id']}.{id}", "to": to} for id, to in places])
    await create(party.gm, "Lurker", at=[13, 8])
    phone = await browsers.seat(party.player, phone=True)
    await tab(phone, "Map")
    await expect(phone.locator(".tiles img").first).to_be_visible()
    await inspect(phone, "sight-phone-arrival")

    lift = await swipe(phone, (3, 8), (7, 8), release=False)
    await expect(phone.locator(".map-label")).to_have_text("No known way")
    await lift()
    await expect(phone.get_by_text("You know of no way there")).to_be_visible()
    lift = await swipe(phone, (3, 8), (5, 8), release=False)
    await expect(phone.locator(".map-label")).to_have_text("2 spaces")
    await lift()
    await expect(phone.locator(".token.held")).to_have_count(0)
    await phone.touchscreen.tap(*await cell(phone, 5.5, 8))
    await expect(button(phone, "Open door")).to_have_count(1)
    await expect(token(phone, "Lurker")).to_have_count(1)
    await inspect(phone, "sight-phone-door")

    await button(phone, "Carry a light").tap()
    await expect(button(phone, "Carry a light")).to_have_attribute("aria-pressed", "false")
    assert scene["picture"]["url"] not in str(phone.frames_received)
    await inspect(await browsers.seat(party.gm), "sight-gm")


async def test_a_square_size_is_typed_in_the_pixels_of_the_file(browsers, server, new_party):
    party = await new_party(server, "nimble")
    gm = await browsers.seat(party.gm)
    await party.gm.do("scene.create", name="First")
    await choose(gm, "Scenes", "New scene")
    form = dialog(gm)
    await form.get_by_label("Name").fill("Wide")
    await upload(gm, button(form, "Upload a picture"), "wide.png", picture((40 * 256, 256)))

    await form.get_by_label("Square size in pixels").fill("256")
    await expect(form.get_by_label("Squares across")).to_have_value("40")
    await form.get_by_label("Shift right").fill("240")
    await form.get_by_label("Squares across").fill("50")
    await expect(form.get_by_label("Square size in pixels")).to_have_value("200")
    await button(form, "Save").click()

    await expect(gm.locator(".ground")).to_have_attribute("style", re.compile(f"width: {50 * 64}px"))


async def test_a_token_beside_a_door_can_be_dragged_and_picked_from_far_out(browsers, server, new_party):
    party = await new_party(server, "nimble")
    scene = (await party.gm.do("scene.create", name="Hall", cols=24, rows=16))["scene"]
    await party.gm.do("map.edit", scene=scene, walls=[{"kind": "door", "points": [[8, 5], [8, 6]]}])
    await party.gm.do("scene.show", scene=scene)
    hero = await create(party.gm, "Wren", "hero", at=[7, 5])
    page = await browsers.seat(party.gm, phone=True)
    await tab(page, "Map")
    await button(page, "Fit the map").click()
    on_both = (7.15, 5)
    assert await page.evaluate(
        "([x, y]) => Boolean(document.elementFromPoint(x, y).closest('.door'))", await cell(page, *on_both)
    )

    await page.touchscreen.tap(*await cell(page, *on_both))
    await expect(token(page, "Wren")).to_have_class(re.compile("selected"))
    await page.touchscreen.tap(*await cell(page, 7.5, 5))
    await expect(button(page, "Open door")).to_be_visible()
    await swipe(page, on_both, (3.15, 5))
    await expect(token(page, "Wren")).to_have_attribute("style", re.compile(r"translate\(192px, 320px\)"))
    assert (await party.gm.view())["tokens"][f"{scene}.{hero}"]["at"] == [3, 5]

    block = [[3, 5], [4, 5], [4, 6], [3, 6], [3, 5]]
    await party.gm.do("map.edit", scene=scene, walls=[{"kind": "secret", "points": block}])
    await expect(button(page, "Secret door")).to_be_visible()
    await page.mouse.click(*await cell(page, 3, 5), button="right")
    await expect(page.get_by_role("menuitem", name="Target or untarget")).to_be_visible()

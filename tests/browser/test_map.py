"""The battle map, the tracker and the GM helper."""

import re

from playwright.async_api import expect

from tests.browser.encounter import cell, create, drag, last_card, row, token
from tests.support.browser import button, choose, dialog, drawn, inspect, resize, tab, upload
from tests.support.checks import eventually
from tests.support.pictures import opened, picture


async def staged(server, new_party):
    """A shown scene of 20 by 12 cells, with the first player's hero at (2, 2) and an Ogre at (8, 2)."""
    party = await new_party(server, "nimble")
    party.scene = (await party.gm.do("scene.create", name="Yard", cols=20, rows=12))["scene"]
    await party.gm.do("scene.show", scene=party.scene)
    party.hero = await create(party.gm, "Wren", "hero", owner=party.player.id, at=[2, 2])
    party.ogre = await create(party.gm, "Ogre", at=[8, 2])
    return party


async def place_of(party, creature):
    return (await party.gm.view())["tokens"][f"{party.scene}.{creature}"]["at"]


def at(x, y):
    return re.compile(rf"translate\({x * 64}px, {y * 64}px\)")


async def test_a_player_drags_their_own_token_and_others_watch_it_move(browsers, server, new_party):
    party = await staged(server, new_party)
    gm, player = await browsers.seat(party.gm), await browsers.seat(party.player)
    seq = (await party.gm.get("view"))["seq"]
    await drag(player, (2, 2), (5, 4), release=False)
    await expect(player.locator(".map-label")).to_have_text("3 spaces")
    await expect(token(gm, "Wren")).not_to_have_attribute("style", at(2, 2))
    assert (await party.gm.get("view"))["seq"] == seq
    await player.mouse.up()
    await expect(token(gm, "Wren")).to_have_attribute("style", at(5, 4))

    await token(player, "Wren").press("ArrowRight")
    await expect(token(gm, "Wren")).to_have_attribute("style", at(6, 4))
    await token(player, "Ogre").click()
    await expect(token(player, "Ogre")).to_have_class(re.compile("targeted"))
    await drag(player, (8, 2), (10, 6))
    assert await place_of(party, party.ogre) == [8, 2]


async def test_two_people_dragging_one_token_end_with_it_in_one_place(browsers, server, new_party):
    party = await staged(server, new_party)
    gm, player = await browsers.seat(party.gm), await browsers.seat(party.player)
    for page in (gm, player):
        await page.evaluate(
            """() => {
                const { send } = WebSocket.prototype;
                WebSocket.prototype.send = function (frame) {
                    setTimeout(() => send.call(this, frame), 200);
                };
            }"""
        )
    await gm.mouse.move(*await cell(gm, 2, 2))
    await gm.mouse.down()
    await drag(player, (2, 2), (5, 5), release=False)
    await gm.mouse.move(*await cell(gm, 9, 7), steps=3)
    await player.mouse.up()
    await gm.mouse.up()
    await expect(gm.locator(".token.held")).to_have_count(0)
    await expect(player.locator(".token.held")).to_have_count(0)
    place = await place_of(party, party.hero)
    assert place in ([5, 5], [9, 7])
    for page in (gm, player):
        await expect(token(page, "Wren")).to_have_attribute("style", at(*place))


async def test_stacked_tokens_keep_their_order_after_the_table_leaves_memory(
    browsers, start_server, new_party
):
    server = start_server()
    party = await staged(server, new_party)
    rat = await create(party.gm, "Rat")
    for creature in (party.ogre, rat, party.hero):
        await party.gm.do("token.move", moves=[{"token": f"{party.scene}.{creature}", "to": [4, 4]}])
    page = await browsers.seat(party.player)
    await expect(page.locator(".token .name")).to_have_text(["Ogre", "Rat", "Wren"])
    server.restart()
    await page.reload()
    await expect(page.locator(".token .name")).to_have_text(["Ogre", "Rat", "Wren"])


async def test_a_drag_a_ruler_and_a_ping_fade_when_their_sender_is_gone(browsers, server, new_party):
    party = await staged(server, new_party)
    gm, player, other = [await browsers.seat(member) for member in (party.gm, *party.players)]
    await button(other, "Ping").click()
    await other.mouse.click(*await cell(other, 6, 6))
    await expect(gm.locator(".ping")).to_have_text("Bram")
    await button(other, "Measure").click()
    await drag(other, (1, 8), (7, 8), release=False)
    await drag(player, (2, 2), (5, 4), release=False)
    await expect(gm.get_by_text("6 spaces")).to_be_visible()
    await expect(token(gm, "Wren")).not_to_have_attribute("style", at(2, 2))
    await player.context.close()
    await other.context.close()
    await expect(token(gm, "Wren")).to_have_attribute("style", at(2, 2))
    await expect(gm.locator(".ping, .ruler")).to_have_count(0)


async def test_two_fingers_zoom_and_one_pans(browsers, server, new_party):
    party = await staged(server, new_party)
    phone = await browsers.seat(party.player, phone=True)
    await tab(phone, "Map")
    await expect(token(phone, "Wren")).to_be_in_viewport()
    await inspect(phone, "map-phone")
    touch = await phone.context.new_cdp_session(phone)

    async def fingers(*steps):
        for kind, points in zip(("touchStart", "touchMove", "touchEnd"), (*steps, []), strict=True):
            await touch.send(
                "Input.dispatchTouchEvent",
                {"type": kind, "touchPoints": [{"x": x, "y": y} for x, y in points]},
            )
        await drawn(phone)
        return await phone.locator(".ground").bounding_box()

    before = await phone.locator(".ground").bounding_box()
    zoomed = await fingers([(170, 600), (230, 600)], [(140, 600), (260, 600)])
    assert round(zoomed["width"] / before["width"], 1) == 2
    panned = await fingers([(200, 650)], [(150, 650)])
    assert round(zoomed["x"] - panned["x"]) == 50


async def test_a_tall_scene_is_fitted_below_its_bar_and_leaves_its_pages(browsers, server, new_party):
    party = await new_party(server, "nimble")
    scene = await party.gm.do("scene.create", name="Shaft", cols=20, rows=60)
    await party.gm.do("scene.show", **scene)
    note = await party.gm.do("note.save", title="Ledge", text="Loose stones.")
    await party.gm.do("pin.place", **note, **scene, at=[3, 3])
    gm = await browsers.seat(party.gm)
    await button(gm, "Fit the map").click()
    bar, ground = [await gm.locator(part).bounding_box() for part in (".scene-bar", ".ground")]
    assert ground["y"] >= bar["y"] + bar["height"]
    await choose(gm, "Scenes", "Delete scene")
    await expect(dialog(gm)).to_contain_text("Its pages stay in the notebook.")
    await button(dialog(gm), "Delete").click()
    await expect(gm.locator(".ground")).to_have_count(0)
    assert note["note"] in (await party.gm.view())["notes"]


async def test_a_scene_is_prepared_unseen_and_fog_hides_what_it_covers(browsers, server, new_party):
    party = await staged(server, new_party)
    gm, player = await browsers.seat(party.gm), await browsers.seat(party.player)
    await choose(gm, "Scenes", "New scene")
    await gm.get_by_label("Name").fill("Crypt")
    await upload(gm, button(gm, "Upload a picture"), "crypt.png", picture((1000, 600), colour="#7a6a55"))
    await gm.get_by_label("Squares across").fill("20")
    await inspect(gm, "scene-form")
    await button(gm, "Save").click()
    await button(gm, "Add monsters").click()
    monster = gm.locator(".library li").first
    name = await monster.locator("strong").inner_text()
    await expect(gm.get_by_label("Map: Crypt")).to_be_visible()
    await monster.drag_to(gm.locator(".ground"))
    await expect(token(gm, name)).to_be_visible()
    await button(gm, "Fog").click()
    await button(gm, "Cover all").click()
    await button(gm, "Lift").click()
    await drag(gm, (1, 5), (5, 5))
    await expect(gm.locator(".brush")).to_have_count(0)
    assert "Crypt" not in "".join(player.frames_received)

    await button(gm, "Show to players").click()
    await expect(player.get_by_label("Map: Crypt")).to_be_visible()
    await expect(player.locator(".token")).to_have_count(1)
    assert await player.locator(".ground img").get_attribute("src") != await gm.locator(
        ".ground img"
    ).get_attribute("src")
    assert name not in "".join(player.frames_received)
    await inspect(gm, "fog-gm")
    await inspect(player, "fog-player")
    await drag(gm, (5, 5), (12, 6))
    await expect(token(player, name)).to_be_visible()


async def test_selections_and_area_templates_become_a_cards_targets(browsers, server, new_party):
    party = await staged(server, new_party)
    for name, place in (("Rat", [9, 3]), ("Bat", [15, 9])):
        await create(party.gm, name, at=place)
    action = (await party.gm.view())["creatures"][party.hero]["actions"][0]["id"]
    await party.player.do("action.use", creature=party.hero, action=action, targets=[], faces=[3])
    gm = await browsers.seat(party.gm)
    await expect(last_card(gm)).to_contain_text("No targets selected")
    await expect(button(gm, "Apply Damage")).to_be_disabled()
    await button(gm, "+ Selected").click()
    await expect(gm.get_by_role("alert")).to_contain_text("Select tokens")

    await choose(gm, "Area template", "Cone")
    await drag(gm, (5, 2), (10, 2))
    await expect(gm.locator(".token.targeted")).to_have_count(2)
    await button(gm, "◎ Targeted").click()
    await expect(gm.locator(".targets li")).to_have_count(2)
    await button(gm, "Select several").click()
    await drag(gm, (13, 7), (17, 11))
    await button(gm, "+ Selected").click()
    await gm.locator(".targets li", has_text="Bat").hover()
    await expect(token(gm, "Bat")).to_have_class(re.compile(r"\blit\b"))
    await inspect(gm, "targets")
    await button(gm, "Remove Rat").click()
    await expect(gm.locator(".targets li")).to_have_count(2)

    await token(gm, "Ogre").click(modifiers=["Shift"])
    await drag(gm, (8, 2), (7, 3))
    await expect(token(gm, "Bat")).to_have_attribute("style", at(14, 10))


async def test_a_boss_twelve_minions_and_four_heroes_fight_three_rounds_in_the_fog(
    browsers, server, new_party
):
    party = await staged(server, new_party)
    await party.gm.do("creature.remove", creatures=[party.ogre])
    heroes = [party.hero, *[await create(party.gm, name, "hero", at=[2, 5]) for name in ("Ash", "Bo", "Cy")]]
    for hero, face in zip(heroes, (19, 15, 10, 5), strict=True):
        await party.gm.do("initiative.roll", creature=hero, faces=[face])
    await create(party.gm, "Wyrm", "solo", max_hp=200, at=[8, 5])
    minion = (await party.gm.get("library", kind="monster", tag="minion"))["entries"][0]
    await party.gm.do("creature.spawn", entry=minion["id"], count=12, at=[8, 9])
    await party.gm.do(
        "fog.paint", scene=party.scene, cover=True, cells=[[x, y] for x in range(14, 20) for y in range(12)]
    )
    await create(party.gm, "Lurker", at=[17, 3], max_hp=7331)
    gm, player = await browsers.seat(party.gm), await browsers.seat(party.player)
    overlay = await browsers.open(party.link("spectator").replace("#", "/overlay#"))
    active = gm.locator(".carousel [aria-current] .name")

    async def play(*names):
        for name in names:
            await expect(active).to_have_text(name)
            await expect(button(gm, "Next turn")).not_to_have_attribute("aria-busy", "true")
            index = await gm.locator(".carousel li").evaluate_all(
                "(turns) => turns.findIndex((turn) => turn.ariaCurrent)"
            )
            await button(gm, "Next turn").click()
            await expect(gm.locator(".carousel li").nth(index)).not_to_have_attribute("aria-current", "step")

    heroes_and_boss = ["Wren", "Wyrm", "Ash", "Wyrm", "Bo", "Wyrm", "Cy", "Wyrm"]
    await expect(gm.locator(".starters")).to_contain_text("17 fighters")
    await button(gm, "Select Wyrm").click()
    await expect(gm.locator(".starters")).to_have_attribute("aria-label", "Fighting: Wren, Ash, Bo, Cy, Wyrm")
    await inspect(gm, "who-fights")
    await button(gm, "Select Wyrm").click()
    await button(gm, "Start combat").click()
    await button(gm, "Show 1 more, not in the fight").click()
    await choose(gm, "More for Lurker", "Add to the fight")
    await expect(player.locator(".toast")).to_have_text("Your turn, Wren.")
    await expect(gm.locator(".carousel li")).to_have_count(10)
    await expect(player.locator(".carousel li")).to_have_count(9)
    await button(player, "End turn").click()
    await play(*heroes_and_boss[1:])
    await button(gm, "Attack as one").click()
    await button(gm.locator(".target-picker"), "Ash").click()
    await button(dialog(gm), "Roll").click()
    await expect(last_card(player)).to_contain_text("of 12 hit")
    await expect(last_card(overlay)).to_contain_text("of 12 hit")
    await inspect(gm, "horde-gm")
    await inspect(overlay, "overlay")
    assert opened(await overlay.screenshot(omit_background=True)).convert("RGBA").getpixel((9, 400))[3] == 0
    await play(minion["name"])
    await expect(active).to_have_text("Lurker")
    await expect(player.locator(".carousel [aria-current] .name")).to_have_text("Wren")
    assert "Your turn" not in await player.title()
    await play("Lurker")

    await expect(player.locator(".round")).to_have_text("Your turn")
    await button(gm, "Split").click()
    await create(party.gm, "Latecomer", at=[5, 1])
    await gm.get_by_label("Damage or heal Wyrm").fill("-150")
    await gm.keyboard.press("Enter")
    await expect(row(gm, "Wyrm")).to_contain_text("50/200")
    await choose(gm, "Table menu", "History and replay")
    await button(gm, "Rewind").click()
    await button(gm.locator(".timeline li", has_text="Latecomer"), "Rewind to here").click()
    await button(gm.get_by_role("dialog").filter(has_not=gm.locator(".timeline")), "Rewind").click()
    await expect(row(gm, "Wyrm")).to_contain_text("200/200")
    for number, position in ((2, "left"), (3, "bottom")):
        await party.gm.do("settings.change", set={"tracker_position": position})
        await expect(player.locator(".stage")).to_have_attribute("data-tracker", position)
        await expect(gm.locator(".round")).to_have_text(f"Round {number}")
        await inspect(player, f"horde-player-{position}")
        await play(*heroes_and_boss, minion["name"], minion["name"], "Lurker", "Latecomer")
    await button(gm, "End combat").click()
    await button(dialog(gm), "End combat").click()

    await choose(player, "Table menu", "History and replay")
    async with player.expect_response(re.compile("/replay")) as replay:
        await button(player, "Replay: Fight 1").click()
    past = await (await replay.value).text()
    await expect(player.locator(".carousel li")).to_have_count(9)
    await player.get_by_label("Moment").fill("12")
    await expect(player.locator(".round")).to_have_text("Round 2")
    await inspect(player, "horde-replay")
    for text in (past, "".join(player.frames_received), "".join(overlay.frames_received)):
        assert "Wyrm" in text
        assert "Lurker" not in text
        assert not re.search(r'hp":(7331|200)\b', text)


async def test_the_helper_docks_floats_and_reminds_of_synergies(browsers, server, new_party):
    party = await staged(server, new_party)
    chief = await create(party.gm, "Chief", at=[9, 2])
    await party.gm.do(
        "feature.add",
        creature=chief,
        content={"name": "War Drum", "description": "Nearby allies have advantage."},
    )
    gm = await browsers.seat(party.gm)
    await choose(gm, "Helper options", "Float over the map")
    await gm.locator(".floating .reminder").hover()
    await expect(gm.locator(".tooltip")).to_have_text("War Drum (Chief): Nearby allies have advantage.")
    await inspect(gm, "helper-floating")
    await resize(gm, 1600, 900)
    await choose(gm, "Helper options", "Dock beside the rolls")
    await expect(gm.locator(".column")).to_have_count(4)
    for name in ("Ogre", "Chief"):
        await button(gm, f"Select {name}").click()
    await gm.get_by_label("Damage or heal the selected creatures").fill("-7")
    await gm.keyboard.press("Enter")
    await gm.get_by_label("Damage or heal Ogre").fill("+3")
    await gm.keyboard.press("Enter")
    await expect(row(gm, "Ogre")).to_contain_text("16/20")
    await expect(row(gm, "Chief")).to_contain_text("13/20")


async def test_a_spectator_who_follows_the_action_fits_the_map_with_one_click(browsers, server, new_party):
    party = await new_party(server, "shadowdark", "demo", players=0)
    scene = await party.gm.do("scene.create", name="Vast", cols=80, rows=60)
    await party.gm.do("scene.show", **scene)
    if not (await party.gm.view())["table"]["combat"]["round"]:
        await party.gm.do("combat.start")
    page = await browsers.seat(await party.join("spectator", "Sam"))
    await expect(page.locator(".token.active")).to_be_in_viewport()
    await expect(page.locator(".world")).to_have_attribute("style", re.compile(r"scale\(0\.7\)"))

    await button(page, "Fit the map").click()

    await expect(page.locator(".world")).to_have_attribute("style", re.compile(r"scale\(0\.1"))


async def test_a_double_click_puts_down_one_light(browsers, server, new_party):
    party = await staged(server, new_party)
    gm = await browsers.seat(party.gm)
    await button(gm, re.compile("^Walls")).click()
    await button(gm, "Light source").click()
    for x in (4, 12):
        await gm.mouse.dblclick(*await cell(gm, x, 6))
    await eventually(lambda: count_lights(party, at_least=2))
    assert sorted(one["at"][0] for one in (await party.gm.view())["lights"].values()) == [4.5, 12.5]


async def count_lights(party, at_least):
    return len((await party.gm.view())["lights"]) >= at_least


async def test_a_gm_is_warned_before_tokens_move_and_before_all_fog_lifts(browsers, server, new_party):
    party = await staged(server, new_party)
    await party.gm.do("fog.paint", scene=party.scene, cover=True)
    gm = await browsers.seat(party.gm)
    await choose(gm, "Scenes", "Edit scene and grid")
    await gm.get_by_label("Columns").fill("6")
    await expect(dialog(gm)).to_contain_text("1 token lies outside")
    await button(dialog(gm), "Cancel").click()
    await button(gm, "Fog").click()
    await button(gm, "Lift all").click()
    await expect(dialog(gm)).to_contain_text("Show the players the whole map?")
    assert party.ogre not in (await party.player.view())["creatures"]
    await button(dialog(gm), "Show").click()
    await expect(token(gm, "Ogre")).not_to_have_class(re.compile("unseen"))


async def test_a_slip_of_the_fog_brush_is_undone_and_redone(browsers, server, new_party):
    party = await staged(server, new_party)
    gm, player = await browsers.seat(party.gm, phone=True), await browsers.seat(party.player)
    await tab(gm, "Map")
    await button(gm, "Fog").click()
    await expect(button(gm, "Undo")).to_be_disabled()
    await button(gm, "Cover all").click()
    await expect(token(player, "Ogre")).to_have_count(0)
    await drag(gm, (6, 2), (9, 2))
    await expect(token(player, "Ogre")).to_be_visible()
    await inspect(gm, "fog-undo")

    await button(gm, "Undo").click()
    await expect(token(player, "Ogre")).to_have_count(0)
    await button(gm, "Redo").click()
    await expect(token(player, "Ogre")).to_be_visible()
    await button(gm, "Lift").press("Control+z")
    await expect(token(player, "Ogre")).to_have_count(0)
    for answer in ("Cancel", "Show"):
        await gm.locator(".map-frame").press("Control+z")
        await expect(dialog(gm)).to_contain_text("Show the players the whole map?")
        assert party.ogre not in (await party.player.view())["creatures"]
        await button(dialog(gm), answer).click()
    await expect(button(gm, "Undo")).to_be_disabled()
    assert (await party.gm.view())["scenes"][party.scene]["fog"] == []


async def test_the_undo_key_lifts_no_fog_while_rooms_are_explored(browsers, server, new_party):
    party = await staged(server, new_party)
    await party.gm.do("scene.edit", scene=party.scene, set={"sight": True})
    gm = await browsers.seat(party.gm)
    for name in ("Fog", "3", "Cover"):
        await button(gm.locator(".battle-map"), name).click()
    await drag(gm, (6, 2), (9, 2))
    await expect(button(gm, "Undo")).to_be_enabled()
    await button(gm, "Room").click()
    await button(gm, "Room").press("Control+z")
    await button(gm.locator(".battle-map"), "3").click()
    await drag(gm, (6, 8), (9, 8))
    await expect(gm.locator(".brush")).to_have_count(0)
    fog = (await party.gm.view())["scenes"][party.scene]["fog"]
    assert fog[2] == fog[8] != "0"


async def test_a_token_goes_dark_when_its_row_leaves_a_card_under_the_pointer(browsers, server, new_party):
    party = await staged(server, new_party)
    action = (await party.gm.view())["creatures"][party.ogre]["actions"][0]["id"]
    used = await party.gm.do(
        "action.use", creature=party.ogre, action=action, targets=[party.hero], faces=[3]
    )
    gm = await browsers.seat(party.gm)
    await last_card(gm).locator(".targets li").hover()
    await expect(token(gm, "Wren")).to_have_class(re.compile("lit"))
    await party.gm.do("card.targets", card=used["card"], remove=[party.hero])
    await expect(token(gm, "Wren")).not_to_have_class(re.compile("lit"))


async def test_only_the_dead_wear_a_skull(browsers, server, new_party):
    party = await staged(server, new_party)
    page = await browsers.seat(party.player)
    await party.gm.do("creature.adjust", creatures=[party.hero, party.ogre], change=-20)
    await expect(token(page, "Ogre").locator("> .icon")).to_be_visible()
    await expect(token(page, "Wren").locator("> .icon")).to_have_count(0)
    await party.gm.do("creature.edit", creature=party.hero, set={"wounds": 6})
    await expect(token(page, "Wren").locator("> .icon")).to_be_visible()


async def test_a_gm_is_told_that_walls_do_not_follow_a_new_grid(browsers, server, new_party):
    party = await staged(server, new_party)
    await party.gm.do("map.edit", scene=party.scene, walls=[{"points": [[1, 1], [1, 4]]}])
    gm = await browsers.seat(party.gm)
    await choose(gm, "Scenes", "Edit scene and grid")
    await upload(gm, button(gm, "Upload a picture"), "yard.png", picture((1000, 600)))
    await gm.get_by_label("Squares across").fill("20")
    await button(dialog(gm), "Save").click()
    await expect(gm.locator(".ground img").first).to_be_visible()
    await choose(gm, "Scenes", "Edit scene and grid")
    await expect(dialog(gm).locator(".notice")).to_have_count(0)
    await gm.get_by_label("Shift right").fill("10")
    await expect(dialog(gm).locator(".notice")).to_contain_text("Walls keep their squares")

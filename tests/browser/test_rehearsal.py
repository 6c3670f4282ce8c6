"""A GM rehearses a room, changes the fight, and reads a run."""

from playwright.async_api import expect

from tests.support.browser import button, choose, dialog, inspect

PATIENT = {"timeout": 130_000}


async def test_a_gm_rehearses_a_room_and_adds_a_monster(browsers, server, new_party):
    party = await new_party(server, "nimble", "adventure")
    gm = await browsers.seat(party.gm)
    await button(gm, "Room 2: 2. Sack hall").click()
    await button(gm, "Rehearse the fight").click()
    await expect(gm.locator(".levels")).to_contain_text("Monsters 1.5, party 4")
    await expect(gm.locator(".progress [role=status]")).to_have_text("200 runs", **PATIENT)

    await button(gm, "Add a monster").click()
    await dialog(gm).get_by_label("Search the library").fill("cellar")
    await dialog(gm).get_by_text("Cellar Rat").click()
    await button(gm, "Cellar Rat: more").click()
    await expect(gm.locator(".levels")).to_contain_text("Monsters 2, party 4")
    await expect(gm.locator(".figure .was").first).to_be_visible(**PATIENT)
    await expect(gm.locator(".progress [role=status]")).to_have_text("200 runs", **PATIENT)
    await expect(gm.locator(".unused")).to_contain_text("Pocket Sand", **PATIENT)
    await inspect(gm, "rehearsal")

    await button(gm, "Read one run").click()
    await expect(dialog(gm).locator(".card", has_text="Cellar Rat").first).to_be_visible(**PATIENT)
    await expect(dialog(gm).locator(".card .card-offers button")).to_have_count(0)
    await inspect(gm, "rehearsal-run")


async def test_a_rehearsal_on_a_phone_can_be_cancelled(browsers, server, new_party):
    party = await new_party(server, "shadowdark", "demo")
    gm = await browsers.seat(party.gm, phone=True)
    await choose(gm, "Table menu", "Rehearse the fight")
    await expect(gm.locator(".progress [role=status]")).to_have_text("200 runs", **PATIENT)
    await inspect(gm, "rehearsal-phone")
    await gm.locator(".chart").scroll_into_view_if_needed()
    await inspect(gm, "rehearsal-phone-2")
    await button(gm, "Read one run").click()
    await expect(dialog(gm).locator(".card", has_text="gaff").first).to_be_visible(**PATIENT)
    await inspect(gm, "rehearsal-phone-run")
    await button(dialog(gm), "Close").click()

    post = (await party.gm.do("creature.create", name="Post", kind="npc", max_hp=1))["creature"]
    await gm.route("**/fight.rehearse?*", lambda route: None)
    await button(gm, "Bone Picker: less").click()
    await button(gm, "Cancel").click()
    await expect(gm.locator(".progress [role=status]")).to_have_text("Stopped after 0 runs.")

    await button(gm, "Add a monster").click()
    await button(dialog(gm), "Post").click()
    await expect(button(gm, "Post: less")).to_be_visible()
    await party.gm.do("creature.remove", creatures=[post])
    await expect(button(gm, "Post: less")).to_have_count(0)

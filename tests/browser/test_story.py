"""The story so far: the greeting, the GM's edits, and the TV."""

import pytest
from playwright.async_api import expect

from tests.support.browser import button, choose, dialog, inspect
from tests.support.stories import DAY, Mill, restored


@pytest.fixture
async def week_later(server):
    mill = Mill()
    mill.play_a_night()
    gm, invites = await restored(server, mill, 7 * DAY)
    async with gm:
        yield mill, gm, invites


async def test_a_returning_player_is_greeted_with_the_story_that_the_gm_edited(browsers, week_later):
    mill, ada, _ = week_later
    gm = await browsers.seat(ada)
    await choose(gm, "Table menu", "The story so far")
    await choose(gm, "More for Night 1", "Name this night")
    await gm.get_by_label("Name", exact=True).fill("Into the mill")
    await button(dialog(gm), "Save").click()
    await expect(gm.locator("button.night")).to_contain_text("Into the mill")
    await inspect(gm, "story-nights")
    await gm.locator("button.night").click()
    await button(gm.locator("[data-kind=rest]:has(> p)"), "Edit this line").click()
    await gm.get_by_role("menuitem", name="Strike it").click()
    await expect(gm.locator(".story s")).to_have_text("The party rested.")
    await button(gm, "Add a line").click()
    await gm.get_by_label("What happened").fill("Pip kept the <b>cat</b>.")
    await button(dialog(gm), "Save").click()
    await expect(gm.locator(".story li").last).to_have_text("Pip kept the <b>cat</b>.")
    elsewhere = await ada.do("story.add", text="A second GM wrote this.", after=2)
    await expect(gm.locator(".story")).to_contain_text("A second GM wrote this.")
    await ada.do("story.strike", lines=[elsewhere["line"]])
    await gm.get_by_text("For the GM alone").click()
    await inspect(gm, "story-gm")

    link = await ada.json("POST", f"{ada.path}/members/{mill.mira}/link", json={})
    mira = await browsers.open(f"{ada.url}/t/{ada.table}#{link['invite']}", phone=True)
    await button(mira, "Take my seat").click()
    await expect(dialog(mira)).to_contain_text("Previously, at Test table")
    await expect(mira.locator(".story li").last).to_have_text("Pip kept the <b>cat</b>.")
    await expect(mira.locator(".story")).not_to_contain_text("rested")
    await inspect(mira, "story-greeting-phone")
    async with mira.expect_download() as saving:
        await button(mira, "Save as Markdown").click()
    assert "For Mira alone" in (await (await saving.value).path()).read_text()
    await button(mira, "Statistics").click()
    await expect(dialog(mira)).to_contain_text("Dealt")


async def test_the_tv_plays_the_story_along_the_partys_path(browsers, week_later):
    _, ada, invites = week_later
    size = {"width": 1920, "height": 1080}
    tv = await browsers.open(f"{ada.url}/t/{ada.table}/tv#{invites['spectator']}", viewport=size)
    await expect(tv.locator(".token").first).to_be_visible()
    await tv.clock.install()
    await tv.clock.pause_at(await tv.evaluate("Date.now() / 1000 + 60"))
    (night,) = (await ada.get("nights"))["nights"]
    await ada.do("story.play", first=night["from"], last=night["to"])

    async def run_until(text):
        while text not in "".join(await tv.locator(".screen-story").all_inner_texts()):
            await tv.clock.run_for(500)
        return "".join(
            await tv.locator("path.floor").evaluate_all("all => all.map(p => p.getAttribute('d'))")
        )

    at_first = await run_until("It began at")
    assert len(await run_until("The party found")) > len(at_first) > 0
    await expect(tv.locator(".screen-story")).not_to_contain_text("ledgers")
    assert "10.5,10.5" in await tv.locator(".story-trail").get_attribute("d")
    await tv.clock.resume()
    await inspect(tv, "story-tv")

    await ada.do("screen.clear")
    await expect(tv.locator(".screen-story")).to_have_count(0)

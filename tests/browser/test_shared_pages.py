"""What every game gets: the home page, joining, chat, notes, settings, history, and a link that heals."""

import re
import shutil
import signal
import time

from playwright.async_api import expect

from tests.support.browser import button, choose, dialog, home_network, inspect, tab, upload
from tests.support.checks import eventually
from tests.support.pictures import picture

MARKUP = "<img src=x onerror=alert(1)><b>hi</b>"
HOLD_DRAWING = """() => {
    const [real, held] = [requestAnimationFrame, []];
    window.requestAnimationFrame = (draw) => held.push(draw);
    window.drawAgain = () => held.forEach((draw) => (window.requestAnimationFrame = real)(draw));
}"""


async def say(page, text):
    await page.get_by_label("Message").fill(text)
    await page.keyboard.press("Enter")


async def test_a_host_makes_a_table_and_a_phone_joins_by_its_invite(browsers, start_server, example_env):
    server = start_server(env=example_env)
    host = await browsers.open(f"{server.url}/#host={server.host_key}", dark=False)
    await expect(host.get_by_role("heading", name="Start a game")).to_be_visible()
    assert server.host_key not in host.url
    await inspect(host, "home-light")
    await button(host.locator('[data-game="liars"]'), "New table").click()
    await host.get_by_label("Table name").fill("Friday")
    await host.get_by_label("Your name").fill("Ada")
    await button(host, "Create table").click()
    await button(host, "Invite").click()
    await expect(host.get_by_alt_text("QR code")).to_be_visible()
    await button(host, "Copy").click()
    await expect(host.locator(".toast")).to_have_text("Copied.")
    await inspect(host, "invite")
    link = await host.get_by_label("Link", exact=True).input_value()

    phone = await browsers.open(link, phone=True)
    await expect(phone.get_by_role("heading", name="Friday")).to_be_visible()
    await inspect(phone, "join-phone")
    await phone.get_by_label("Your name").fill("Mira")
    await button(phone, "Join the table").click()
    await expect(phone.locator(".cup")).to_have_count(2)
    assert "#" not in phone.url

    await phone.goto(home_network(server.url))
    await expect(phone.locator(".table-row")).to_contain_text("Mira, Player")
    await inspect(phone, "home-phone")
    await phone.goto(link)
    await expect(phone.locator(".cup")).to_have_count(2)


async def test_a_deleted_table_closes_its_pages_and_the_host_brings_it_back(
    browsers, start_server, example_env, new_party
):
    server = start_server(env=example_env)
    party = await new_party(server, "liars", "demo")
    player = await browsers.seat(party.player)
    host = await browsers.open(server.url)
    await button(host, "I am the host").click()
    await host.get_by_label("Host key").fill("wrong")
    await button(host, "Continue").click()
    await expect(host.get_by_role("alert")).to_contain_text("needs the host key")
    await host.get_by_label("Host key").fill(server.host_key)
    await button(host, "Continue").click()
    await choose(host, "More for Test table", "Delete table")
    await button(dialog(host), "Delete").click()
    await expect(player.get_by_role("alert")).to_contain_text("deleted")
    await button(host, "Bring back").click()
    await expect(host.locator(".cup").first).to_be_visible()
    await button(player, "Try again").click()
    await expect(player.locator(".cup").first).to_be_visible()


async def test_chat_stays_text_and_an_update_keeps_what_is_being_typed(browsers, party):
    mira, bram = await browsers.seat(party.player), await browsers.seat(party.players[1], phone=True)
    await mira.get_by_label("Message").press_sequentially("half a thou")
    await party.gm.do("member.rename", member=party.gm.id, name=MARKUP)
    await party.gm.do("chat.say", text=MARKUP)
    await expect(mira.locator(".card p")).to_have_text(MARKUP)
    await mira.keyboard.type("ght")
    await mira.keyboard.press("Enter")
    await tab(bram, "Rolls")
    await expect(bram.locator(".card").last).to_contain_text("half a thought")
    assert await bram.locator(".card img, .card b").count() == 0

    await say(mira, "/r 2d")
    await expect(mira.get_by_role("alert")).to_contain_text("expected a number")
    await expect(mira.get_by_label("Message")).to_have_value("/r 2d")
    await say(mira, "/gr 1d20 # sneaking")
    await say(mira, "/r 4d6kh3 + 1d8 + 1d4 + 1d10 + 1d12 + 1d20")
    await expect(bram.locator(".card .die")).to_have_count(9)
    await expect(mira.locator(".card.secret")).to_contain_text("sneaking")
    assert "sneaking" not in "".join(bram.frames_received)
    await inspect(mira, "chat")
    await inspect(bram, "chat-phone")


async def test_a_command_sent_while_the_server_is_down_lands_once(
    browsers, start_server, example_env, new_party
):
    server = start_server(env=example_env)
    party = await new_party(server, "liars", "demo")
    page = await browsers.seat(party.player)
    server.kill()
    await expect(page.locator(".banner")).to_contain_text("Connection lost")
    await say(page, "/r 1d6")
    await inspect(page, "connection-lost")
    server.start()
    await expect(page.locator(".banner")).to_have_count(0)
    await expect(page.locator(".die:visible").last).to_be_visible()
    await expect(page.locator(".card")).to_have_count(1)
    assert len((await party.gm.view())["cards"]) == 1


async def test_a_handout_reaches_only_the_chosen_player(browsers, party):
    gm, mira, bram = [await browsers.seat(member) for member in (party.gm, *party.players)]
    await button(gm, "Notes and handouts").click()
    await button(gm, "New page").click()
    await gm.get_by_label("Title").fill("The torn letter")
    await upload(gm, button(gm, "Add a picture"), "letter.png", picture())
    await expect(gm.get_by_label("Text", exact=True)).to_have_value(re.compile("/pictures/"))
    await button(gm, "Chosen players").click()
    await button(gm, "Mira").click()
    await inspect(gm, "note-form")
    await button(gm, "Done").click()
    await button(mira, "Read").click()
    await expect(mira.locator("img.handout")).to_be_visible()
    await party.gm.do("chat.say", text="done")
    await expect(bram.locator(".card")).to_have_count(1)
    assert "torn" not in "".join(bram.frames_received)

    await party.gm.do("member.remove", member=party.players[0].id)
    await expect(mira.get_by_text("no longer at this table")).to_be_visible()
    await expect(mira.locator("img.handout")).to_have_count(0)


async def test_a_note_saves_as_it_is_typed_and_a_clash_is_shown(browsers, party):
    page = await browsers.seat(party.players[0], phone=True)

    async def notes():
        return [(note["title"], note["text"]) for note in (await party.gm.view())["notes"].values()]

    async def edit():
        await expect(page.locator(".table-main")).to_be_visible()
        await choose(page, "Table menu", "Notes and handouts")
        await button(page, "Edit").click()

    await choose(page, "Table menu", "Notes and handouts")
    await button(page, "New page").click()
    await page.get_by_label("Title").fill("Old ")
    await expect(page.get_by_text("Saved", exact=True)).to_have_count(1)
    await page.keyboard.type("mill")
    await page.get_by_label("Text", exact=True).fill("Rats")
    await expect(page.get_by_text("Saved", exact=True)).to_have_count(2)
    assert await notes() == [("Old mill", "Rats")]

    # A key that comes after the table's answer, and before the page is drawn again, is no clash.
    await page.evaluate(HOLD_DRAWING)
    page.frames_received.clear()
    await page.keyboard.type(",")
    await eventually(lambda: any('"ack"' in frame for frame in page.frames_received))
    await page.keyboard.type(" man")
    await page.evaluate("drawAgain()")
    await page.evaluate("new Promise(requestAnimationFrame)")
    await expect(page.get_by_text("Saved", exact=True)).to_have_count(2)
    assert await notes() == [("Old mill", "Rats, man")]

    await page.keyboard.type("y")
    await page.reload()
    await edit()
    await expect(page.get_by_label("Text", exact=True)).to_have_value("Rats, many")

    await page.clock.install()
    await page.clock.pause_at(time.time() + 60)
    await page.get_by_label("Text", exact=True).fill("Rats, few")
    (note,) = (await party.gm.view())["notes"]
    await party.gm.do("note.edit", note=note, text="Bats")
    await page.clock.resume()
    await expect(dialog(page)).to_contain_text("Text: now Bats, yours Rats, few")
    await button(page, "Keep theirs").click()
    await expect(page.get_by_label("Text", exact=True)).to_have_value("Bats")
    assert await notes() == [("Old mill", "Bats")]


async def test_a_setting_takes_effect_on_another_page_at_once(browsers, party):
    gm, spectator = await browsers.seat(party.gm), await browsers.seat(party.spectator)
    await expect(spectator.get_by_label("Message")).to_have_count(0)
    await choose(gm, "Table menu", "Settings")
    await gm.get_by_label("Spectators may chat").click()
    await expect(spectator.get_by_label("Message")).to_be_visible()
    await inspect(gm, "settings")


async def test_a_removed_member_is_told_and_loses_the_seat(browsers, party):
    gm, mira = await browsers.seat(party.gm), await browsers.seat(party.player)
    await button(gm, re.compile("^People")).click()
    await expect(dialog(gm).locator(".dot.online")).to_have_count(2)
    await inspect(gm, "people")
    await choose(gm, "More for Mira", "Remove")
    await button(dialog(gm), "Remove").click()
    await expect(mira.get_by_role("alert")).to_contain_text("no longer at this table")


async def test_undoing_a_rewind_asks_once_play_has_gone_on(browsers, party):
    for text in ("/r 1d6", "/r 1d8"):
        await party.player.do("chat.say", text=text)
    gm = await browsers.seat(party.gm)
    await choose(gm, "Table menu", "History and replay")
    await button(gm, "Rewind").click()
    await button(gm.locator(".timeline li", has_text="1d6"), "Rewind to here").click()
    await expect(dialog(gm)).to_contain_text("This takes back")
    await button(dialog(gm), "Rewind").click()
    await expect(gm.locator(".card[data-kind=roll]")).to_have_count(1)
    await party.player.do("chat.say", text="/r 1d12")
    await button(gm.locator(".toast"), "Undo").click()
    await expect(dialog(gm).locator("li")).to_have_text([re.compile("1d12")])
    await button(dialog(gm), "Undo").click()
    await expect(gm.locator(".card[data-kind=roll]").last).to_contain_text("1d8")


async def test_the_gm_rewinds_and_undoes_it_and_a_player_replays(browsers, party):
    for text in ("/r 1d6 # first", "/r 1d8 # second", "/r 1d10 # third"):
        await party.player.do("chat.say", text=text)
    gm, mira = await browsers.seat(party.gm), await browsers.seat(party.player, phone=True)
    await choose(gm, "Table menu", "History and replay")
    await button(gm, "Rewind").click()
    newest = gm.locator(".timeline li", has_text="1d10")
    await expect(newest).to_be_visible()
    await expect(newest.get_by_role("button")).to_have_count(0)
    await button(gm.locator(".timeline li", has_text="1d6"), "Rewind to here").click()
    await expect(dialog(gm).locator("li")).to_have_count(2)
    await inspect(gm, "rewind")
    await button(dialog(gm), "Rewind").click()
    await expect(gm.locator(".card[data-kind=roll]")).to_have_count(1)
    await button(gm.locator(".toast"), "Undo").click()
    await expect(gm.locator(".card[data-kind=roll]")).to_have_count(3)

    await tab(mira, "Rolls")
    await choose(mira, "Table menu", "History and replay")
    await button(mira, "Recap: Tonight").click()
    await expect(dialog(mira).locator("tbody tr")).to_have_count(3)
    await inspect(mira, "recap-phone")
    await mira.keyboard.press("Escape")
    await button(mira, "Replay: Tonight").click()
    await expect(mira.locator(".card")).to_have_count(1)
    await button(mira, "Step forward").click()
    await expect(mira.locator(".card")).to_have_count(2)
    await inspect(mira, "replay-phone")
    await button(mira, "Back to the table").click()
    await expect(mira.locator(".card[data-kind=roll]")).to_have_count(3)


async def test_cards_that_left_the_view_can_be_paged_back_in(browsers, party):
    live = await party.connect(party.gm)
    for number in range(203):
        await live.do("chat.say", text=f"line {number}")
    page = await browsers.seat(party.player)
    await expect(page.locator(".card")).to_have_count(200)
    await expect(page.locator(".card").last).to_be_in_viewport()
    await button(page, "Earlier cards").click()
    await expect(page.locator(".card")).to_have_count(203)
    await expect(page.locator(".card").first).to_contain_text("line 0")


async def test_a_page_left_open_through_an_upgrade_offers_to_reload(
    browsers, start_server, example_env, new_party, tmp_path
):
    installed = shutil.copytree(example_env["PYTHONPATH"], tmp_path / "example")
    server = start_server(env={"PYTHONPATH": installed})
    page = await browsers.seat((await new_party(server, "liars", "demo")).player)
    (installed / "tablehost_liars/web/style.css").write_text(".cup { opacity: 0.9; }")
    server.restart()
    await button(page, "Reload").click()
    await expect(page.locator(".cup").first).to_have_css("opacity", "0.9")
    await expect(page.locator(".banner")).to_have_count(0)


async def test_an_exported_table_is_restored_from_the_home_page(browsers, party, start_server, example_env):
    await party.player.do("chat.say", text="Remember this")
    gm = await browsers.seat(party.gm)
    async with gm.expect_download() as saved:
        await choose(gm, "Table menu", "Export the whole table")
    elsewhere = start_server(env=example_env)
    host = await browsers.open(f"{elsewhere.url}/#host={elsewhere.host_key}")
    archive, name = (await (await saved.value).path()).read_bytes(), await gm.locator("h1").inner_text()
    for title in (name, f"{name} (restored)", f"{name} (restored 2)"):
        await upload(host, button(host, "Restore a table"), "table.zip", archive)
        await expect(host.locator(".card")).to_contain_text("Remember this")
        await expect(host.locator("h1")).to_have_text(title)
        await choose(host, "Table menu", "People")
        await expect(dialog(host).locator("li", has_text="GM ·")).to_have_count(1)
        await host.goto(home_network(elsewhere.url))


async def test_a_page_notices_a_silent_link_when_it_wakes(browsers, start_server, example_env, new_party):
    server = start_server(env=example_env)
    page = await browsers.seat((await new_party(server, "liars", "demo")).player)
    server.process.send_signal(signal.SIGSTOP)
    await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await expect(page.locator(".banner")).to_contain_text("Connection lost")
    server.process.send_signal(signal.SIGCONT)
    await expect(page.locator(".banner")).to_have_count(0)

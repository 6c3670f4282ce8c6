import psutil
from playwright.async_api import expect

from tests.support.browser import button, dialog, inspect
from tests.support.checks import eventually
from tests.support.tunnel import Surroundings, address


async def test_the_host_opens_the_server_up_and_an_open_invite_follows(browsers, start_server, tmp_path):
    around = Surroundings(tmp_path)
    server = start_server(**around.options())
    host = await browsers.open(f"{server.url}/#host={server.host_key}", secure=True)
    await expect(button(host, "This computer")).to_have_attribute("aria-pressed", "true")
    await button(host, "Home network").click()
    await host.get_by_label("Network", exact=True).select_option(label="Ethernet (127.0.0.3)")
    await expect(host.get_by_text(f"Invites lead to http://127.0.0.3:{server.port}")).to_be_visible()
    await inspect(host, "hosting-home")
    await button(host, "This computer").click()
    await button(host.locator("[data-game=generic]"), "Play the demo").click()

    await button(host, "Invite").click()
    link = dialog(host).get_by_label("Link", exact=True)
    await expect(dialog(host)).to_contain_text("on this computer only")
    path = (await link.input_value()).removeprefix(server.url)
    await button(dialog(host), "Online").click()
    await expect(dialog(host).get_by_role("link", name="Download cloudflared")).to_be_visible()
    await expect(link).to_have_count(0)
    await inspect(host, "hosting-missing")
    around.install()
    await expect(link).to_have_value(address(1) + path)
    code = await dialog(host).locator(".qr img").get_attribute("src")
    await inspect(host, "hosting-online")

    other = await browsers.open(f"{server.url}/#host={server.host_key}", phone=True, dark=False)
    await expect(other.get_by_text(f"Invites lead to {address(1)}")).to_be_visible()
    await inspect(other, "hosting-phone")
    await other.evaluate("localStorage.setItem('tablehost.host', '\"a key of before\"')")
    await button(other, "Invite to Any game demo").click()
    psutil.Process(around.runs[0][0]).kill()
    await expect(link).to_have_value(address(2) + path)
    await expect(dialog(host).locator(".qr img")).not_to_have_attribute("src", code)
    await expect(dialog(other).get_by_label("Link", exact=True)).to_have_value(address(2) + path)
    await expect(button(dialog(other), "Online")).to_have_count(0)


async def test_the_host_restores_a_table_from_today_s_backup(browsers, start_server, new_party):
    server = start_server()
    party = await new_party(server, "generic", name="Friday")
    await party.player.do("chat.say", text="Said before")
    server.restart()
    await eventually(lambda: list(server.data.glob("backups/*.zip")))
    await party.player.do("chat.say", text="Said after")
    host = await browsers.open(f"{server.url}/#host={server.host_key}", phone=True)
    await button(host, "Backups").click()
    await expect(button(host, "Restore Friday")).to_be_visible()
    await inspect(host, "hosting-backups")
    await button(host, "Restore Friday").dblclick()
    await expect(host.locator(".table-main")).to_be_visible()
    assert "Said before" in "".join(host.frames_received) and "Said after" not in "".join(
        host.frames_received
    )
    assert [table["name"] for table in await party.host.tables()] == ["Friday", "Friday (restored)"]

"""Pages written against release 0.1.0 keep working in a browser."""

import gzip
import json
import shutil

import pytest
from playwright.async_api import expect

from tests.support.browser import button
from tests.support.packages import ROOT, pip
from tests.support.server import Server

RELEASE = ROOT / "tests/compat/fixtures/0.1.0"
EXPORTS = json.loads(gzip.decompress((RELEASE / "surface.json.gz").read_bytes()))["browser"]
# Each released style sheet, and one of its rules.
STYLES = {
    "cards": ".card",
    "controls": ".chip",
    "creatures": ".creature-list",
    "layers": ".toast",
    "map": ".battle-map",
    "pages": ".small-page",
    "sheets": ".tile",
    "table": ".top-bar",
    "theme": ".stack",
}
MISSING_EXPORTS = """async (released) => {
    const missing = await Promise.all(Object.entries(released).map(([url, names]) => import(url).then(
        (module) => names.filter((name) => module[name] === undefined).map((name) => `${url}: ${name}`),
        (error) => `${url}: ${error.message}`,
    )));
    return missing.flat();
}"""
SELECTORS = """async (href) => {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
    await new Promise((onload, onerror) => document.head.append(Object.assign(link, { onload, onerror })));
    const within = (sheet) =>
        [...sheet.cssRules].flatMap((one) => (one.styleSheet ? within(one.styleSheet) : one.selectorText));
    return within(link.sheet);
}"""


@pytest.fixture(scope="module")
def released_server(tmp_path_factory):
    """A server whose `liars` is the example game as it was released."""
    folder = tmp_path_factory.mktemp("released")
    source = shutil.copytree(RELEASE / "liars-dice", folder / "source")
    pip("install", "--no-deps", "--no-build-isolation", "--target", folder / "site", source)
    with Server(tmp_path_factory.mktemp("server"), env={"PYTHONPATH": folder / "site"}) as running:
        yield running


async def test_every_released_url_still_has_what_it_had(browsers, server):
    page = await browsers.open(server.url)
    assert len(EXPORTS) > 100
    assert await page.evaluate(MISSING_EXPORTS, EXPORTS) == []
    for name, selector in STYLES.items():
        assert selector in await page.evaluate(SELECTORS, f"/static/styles/{name}.css"), name


async def test_the_ground_is_drawn_from_a_scene_alone_as_released(browsers, server, new_party):
    party = await new_party(server, "nimble", "demo", players=0)
    scene = next(one for one in (await party.gm.view())["scenes"].values() if one.get("picture"))
    page = await browsers.open(f"{server.url}/about")
    await page.evaluate(
        """async (scene) => {
            const { renderOnce } = await import("/static/core/dom.js");
            const { ground } = await import("/static/components/map/drawing.js");
            renderOnce(document.body, [ground(scene), ground({ ...scene, picture: null })]);
        }""",
        scene,
    )
    await expect(page.locator(".ground img")).to_have_attribute("src", scene["picture"]["url"])
    await expect(page.locator(".ground.plain")).to_have_count(1)


async def test_a_dialog_opened_by_a_released_url_is_drawn_by_the_page(browsers, server):
    """It would not be if that URL ran a second copy of the module, with its own list of dialogs."""
    page = await browsers.open(server.url)
    await page.evaluate("import('/static/components/layers.js').then((m) => m.openDialog('Old', () => 'Hi'))")
    await expect(page.get_by_role("dialog", name="Old")).to_contain_text("Hi")


async def test_an_installed_app_keeps_the_released_urls_for_offline_use(browsers, start_server, new_party):
    server = start_server()
    party = await new_party(server, "heroquest", players=1)
    page = await browsers.seat(party.player, secure=True)
    await page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    server.kill()
    await page.reload()
    await expect(page.locator(".table-main")).to_be_visible()
    needed = {url: names for url, names in EXPORTS.items() if "/games/" not in url or "/heroquest/" in url}
    assert await page.evaluate(MISSING_EXPORTS, needed) == []


async def test_the_released_example_game_plays_a_round(browsers, released_server, new_party):
    party = await new_party(released_server, "liars", players=1)
    gm, mira = await browsers.seat(party.gm), await browsers.seat(party.player)
    served = await gm.locator("script[src]").evaluate(
        "({ src }) => fetch(new URL('games/liars/index.js', src)).then((answer) => answer.text())"
    )
    assert served == (RELEASE / "liars-dice/tablehost_liars/web/index.js").read_text()
    await expect(mira.locator(".cup .die")).to_have_count(5)

    await button(gm, "1 × 2").click()
    await expect(mira.get_by_role("heading", name="The bid is 1 × 2")).to_be_visible()
    await button(mira, "Liar!").click()

    for page in (gm, mira):
        await expect(page.locator(".card", has_text="the cups held")).to_contain_text("loses.")
        await expect(page.locator(".cup", has_text="Lost: 1")).to_have_count(1)

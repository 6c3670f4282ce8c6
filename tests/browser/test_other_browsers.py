"""Firefox itself, and Safari 16 and Chrome 103 by MDN's data."""

import base64
import os
import subprocess
from pathlib import Path

from tablehost.tables.catalog import installed_games
from tests.support.firefox import firefox

ROOT = Path(__file__).parents[2]
ENTER = "\ue007"


async def test_every_game_opens_in_firefox(server, new_party, tmp_path):
    async with firefox(tmp_path) as browser:
        for game in installed_games():
            party = await new_party(server, game, "demo", players=0)
            await browser.goto(party.link("gm"))
            await browser.click(".small-page input")
            await browser.type(f"Fox{ENTER}")
            await browser.until("document.querySelectorAll('.table-main button').length > 0")
            await party.gm.do("table.rename", name=f"Renamed {game}")
            await browser.until(f"document.title.includes('Renamed {game}')")
            if folder := os.environ.get("SCREENSHOTS"):
                shot = await browser.call("browsingContext.captureScreenshot", context=browser.tab)
                Path(folder, f"firefox-{game}.png").write_bytes(base64.b64decode(shot["data"]))
            await browser.click(".table-buttons > :last-child")
            await browser.click(".menu button")
            assert await browser.until("!document.querySelector('.menu')")
            await browser.call("browsingContext.close", context=browser.tab)
        assert browser.errors == []


async def test_a_snapshot_that_comes_in_fragments_opens_in_both(server, new_party, browsers, tmp_path):
    party = await new_party(server, "generic", players=0)
    for number in range(150):
        await party.gm.do("chat.say", text=f"{'🎲é ' * 1330}end{number}")
    shown = "document.body.textContent.includes('🎲é end149')"

    page = await browsers.seat(party.gm)
    await page.get_by_text("🎲é end149").first.wait_for(state="attached")
    async with firefox(tmp_path) as browser:
        await browser.goto(party.link("player"))
        await browser.click(".small-page input")
        await browser.type(f"Fox{ENTER}")
        assert await browser.until(shown)


def test_the_check_against_mdn_finds_what_old_browsers_lack(tmp_path):
    (tmp_path / "a.js").write_text(
        "[1].at(0);\n[1].toSorted();\ndocument.body.showPopover();\n({ with: 1 }).with;\n"
        "(untyped) => untyped.toReversed();"
    )
    (tmp_path / "a.css").write_text(
        "a { height: 1vh; height: 1dvh; }\nb { color: light-dark(red, blue); }\ni { user-select: none; }"
    )
    command = ["node", "scripts/check-browsers.js", *sorted(tmp_path.iterdir())]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 1
    assert [line.rpartition("/")[2] for line in done.stdout.splitlines()] == [
        "a.js:2: javascript.builtins.Array.toSorted is missing in chrome 103",
        "a.js:3: api.HTMLElement.showPopover is missing in safari 16, safari_ios 16, chrome 103",
        "a.js:5: javascript.builtins.Array.toReversed is missing in chrome 103",
        "a.css:2: css.types.color.light-dark is missing in safari 16, safari_ios 16, chrome 103",
        "a.css:3: css.properties.user-select is missing in safari 16, safari_ios 16",
    ]

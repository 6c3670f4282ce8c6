import asyncio
import sys

from tests.support.checks import texts
from tests.support.packages import ROOT


async def test_the_bot_cheers_a_crit(server, new_party):
    party = await new_party(server, "nimble")
    gm = await party.connect(party.gm)
    bot = await asyncio.create_subprocess_exec(
        sys.executable, ROOT / "examples/hook_bot.py", party.link("player"), stdout=asyncio.subprocess.PIPE
    )
    try:
        assert await bot.stdout.readline() == b"Following Test table\n"
        bite = {"name": "Bite", "formula": "1d6"}
        made = await gm.do("creature.create", name="Wolf", kind="npc", max_hp=9, armor="none", actions=[bite])
        wolf = gm.view["creatures"][made["creature"]]
        await gm.do("combat.start")
        await gm.do(
            "action.use", creature=wolf["id"], action=wolf["actions"][0]["id"], targets=[], faces=[6, 2]
        )
        await gm.until(lambda view: any(text.startswith("The crowd roars") for text in texts(view)))
        assert "Steel is drawn." in texts(gm.view)
    finally:
        bot.kill()
        await bot.wait()

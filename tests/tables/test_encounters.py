"""What the server does for games with creatures and a map: veils, signals, hooks and recaps."""

import pytest

from tests.support.checks import eventually, refusal
from tests.support.pictures import opened, picture


@pytest.fixture
async def party(server, new_party):
    return await new_party(server, "nimble")


async def wolf(party, name="Wolf", **fields):
    """The arguments that make a new monster bite."""
    bite = {"name": "Bite", "formula": "1d6"}
    made = await party.gm.do(
        "creature.create", name=name, kind="npc", max_hp=40, armor="none", actions=[bite], **fields
    )
    creature = (await party.gm.view())["creatures"][made["creature"]]
    return {"creature": creature["id"], "action": creature["actions"][0]["id"], "targets": []}


async def test_fog_is_blanked_in_the_picture_that_players_get(party):
    uploaded = await party.gm.upload_picture(picture((140, 70)))
    scene = (await party.gm.do("scene.create", name="Cave", picture=uploaded["picture"]))["scene"]
    await party.gm.do("fog.paint", scene=scene, cover=True, cells=[[1, 0]])
    await party.gm.do("scene.show", scene=scene)
    view = await party.player.view()
    assert uploaded["picture"] not in str(view)
    image = opened((await party.player.request("GET", view["scenes"][scene]["picture"]["url"])).content)
    assert image.getpixel((35, 35)) == pytest.approx((255, 0, 0), abs=6)
    assert image.getpixel((105, 35)) == pytest.approx((0x12, 0x14, 0x1A), abs=6)


async def test_a_ping_crosses_nodes_unlogged_and_only_from_a_shown_scene(
    start_server, redis_server, new_party
):
    first, second = (start_server(redis=redis_server) for _ in range(2))
    party = await new_party(first, "nimble")
    secret, shown = [(await party.gm.do("scene.create", name=name))["scene"] for name in "ab"]
    seq = (await party.gm.send("scene.show", {"scene": shown}))["seq"]
    gm, mira = await party.connect(party.gm), await party.connect(party.player, server=second)
    await eventually(lambda: any(party.gm.id in frame.get("online", ()) for frame in mira.frames))
    for scene in (secret, shown):
        await gm.write({"type": "signal", "kind": "ping", "scene": scene, "at": [1, 2], "member": "forged"})
    signals = await eventually(lambda: [frame for frame in mira.frames if frame["type"] == "signal"])
    assert [(signal["scene"], signal["member"]) for signal in signals] == [(shown, party.gm.id)]
    assert (await party.gm.get("view"))["seq"] == seq


async def test_a_hook_about_a_hidden_creature_reaches_only_the_gm(party):
    gm, mira = [await party.connect(member, hooks=("useItem",)) for member in (party.gm, party.player)]
    for name, hidden in (("Lurker", True), ("Wolf", False)):
        await party.gm.do("action.use", **await wolf(party, name, hidden=hidden))
    assert [(await gm.hooks.get())["data"]["card"]["creature_name"] for _ in range(2)] == ["Lurker", "Wolf"]
    assert (await mira.hooks.get())["data"]["card"]["creature_name"] == "Wolf"


async def test_a_recap_sums_applied_damage_and_crits_without_secrets(party):
    bite, prey = await wolf(party), (await wolf(party, "Deer"))["creature"]
    lurk = await wolf(party, "Lurker", hidden=True)
    for attack, faces, undo in ((bite, [4], False), (bite, [5], True), (lurk, [3], False)):
        card = (await party.gm.do("action.use", **attack | {"targets": [prey]}, faces=faces))["card"]
        await party.gm.do("card.apply", card=card)
        if undo:
            await party.gm.do("card.undo", card=card)
    await party.gm.do("action.use", **bite, faces=[6, 2])
    whole, seen = [(await m.request("GET", f"{m.path}/recap")).text for m in (party.gm, party.player)]
    assert "| Wolf | 4 | 0 | 0 | 1 | 0 |" in whole and "| Deer | 0 | 7 |" in whole
    assert "| Deer | 0 | 4 |" in seen and "Lurker" not in seen
    for_people = (await party.gm.request("GET", f"{party.gm.path}/recap?language=en")).text
    assert "| Who | Dealt | Taken | Crits |\n" in for_people and "| Wolf | 4 | 0 | 1 |\n" in for_people


async def test_queries_and_the_library_answer_over_http(party):
    assert (await party.player.query("conditions"))["conditions"]
    with refusal("bad_request", "unknown field"):
        await party.player.query("conditions", colour="red")
    monsters = await party.gm.get("library", kind="monster", limit=2, offset=1)
    assert monsters["entries"] == (await party.gm.get("library", kind="monster"))["entries"][1:3] != []
    assert await party.player.get("library", kind="monster") == {"entries": [], "total": 0, "tags": {}}

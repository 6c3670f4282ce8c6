"""The log falls into nights, and a GM edits them and their stories."""

import pytest

from tablehost_client import join
from tablehost_protocol import Rejected
from tests.support.stories import DAY, Mill, restored


@pytest.fixture
async def table(server):
    """Two nights a week apart, and the GM's preparations between them."""
    mill = Mill()
    mill.play_a_night()
    mill.advance(3 * DAY)
    mill.do(mill.gm, "note.save", title="Plans")
    mill.do(mill.gm, "dice.roll", formula="d20", secret=True)
    mill.advance(4 * DAY)
    for amount in (7, 8):
        mill.do(mill.gm, "loot.give", text=f"{amount} gp")
        mill.advance(3 * 3600)
    gm, invites = await restored(server, mill, DAY)
    async with gm, await join(server.url, gm.table, invites["player"], "Late") as player:
        yield gm, player


async def nights(member):
    return (await member.get("nights"))["nights"]


async def story(member, **params):
    return (await member.request("GET", f"{member.path}/story", params=params)).text


async def test_long_pauses_part_nights_and_preparing_makes_none(table):
    gm, player = table
    first, second = await nights(player)

    assert (first["from"], second["from"]) == (1, first["to"] + 1)
    assert round(second["time"] - first["time"]) == 7 * DAY
    assert [first, second] == await nights(gm) and second["over"]
    assert "7 gp and 8 gp" in await story(player) and "18 gp" not in await story(player)
    assert (await story(player, **{"from": 1, "to": first["to"]})).startswith("# Test table: Night 1\n")

    await player.do("dice.roll", formula="d6")
    assert [night["over"] for night in await nights(player)] == [True, True, False]


async def test_a_gm_names_joins_and_splits_nights(table):
    gm, player = table
    first, second = await nights(gm)
    await gm.do("night.name", night=second["from"], name="Payday")
    assert (await story(player, language="de")).startswith("# Test table: Payday\n\nEs begann")

    await gm.do("night.join", night=second["from"])
    assert [(night["from"], night["to"]) for night in await nights(player)] == [(1, second["to"])]

    for at in (second["from"], second["to"]):
        await gm.do("night.split", at=at)
    assert [night["name"] for night in await nights(player)] == ["", "Payday", ""]
    assert "7 gp" not in await story(player) and (await nights(player))[0] == first
    with pytest.raises(Rejected, match="Only a GM"):
        await player.do("night.join", night=second["from"])


async def test_a_gm_adds_and_strikes_lines_for_everyone(table):
    gm, player = table
    loot = (await gm.get("story", format="json"))["lines"][-1]
    added = await gm.do("story.add", text="Odile wept.", after=loot["seq"] + 1)
    await gm.do("story.add", text="Odile laughed.", **added)
    await gm.do("story.strike", lines=loot["ids"])

    assert (await story(player)).endswith("Mill.\n\nOdile laughed.\n")
    assert "gp" not in str((await player.get("story", format="json"))["lines"])
    assert (await gm.get("story", format="json"))["lines"][1] == loot | {"struck": True}

    await gm.do("story.strike", lines=loot["ids"], struck=False)
    assert "7 gp and 8 gp" in await story(player)


async def test_a_gm_can_read_what_the_party_gets(table):
    gm, player = table
    span = {"from": 1, "party": 1}

    assert await story(gm, **span) == await story(player, **span) != await story(gm, **{"from": 1})


async def test_a_replay_can_pass_over_what_was_rewound(party):
    start = (await party.player.send("chat.say", {"text": "kept"}))["seq"]
    await party.player.do("chat.say", text="lost")
    await party.gm.do("table.rewind", to=start)
    await party.player.do("chat.say", text="after")

    frames = str(await party.player.get("replay", rewound=0, **{"from": start}))

    assert "after" in frames and "lost" not in frames

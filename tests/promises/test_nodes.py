"""Two nodes, one Redis, one table."""

import asyncio

import pytest

from tablehost_client import Member
from tests.support.checks import eventually, refusal, texts


@pytest.fixture
async def pair(start_server, example_env, redis_server, new_party):
    """A party made on one node, with `here` the GM's socket there and `there` a player's on the other."""
    first, second = (start_server(redis=redis_server, env=example_env) for _ in range(2))
    party = await new_party(first, "liars")
    party.other = second
    party.here, party.there = await party.connect(party.gm), await party.connect(party.player, server=second)
    return party


@pytest.mark.brief
async def test_commands_racing_on_two_nodes_all_land_in_one_order(pair):
    async def talk(live, name):
        for number in range(40):
            await live.do("chat.say", text=f"{name}{number}")

    await asyncio.gather(talk(pair.here, "a"), talk(pair.there, "b"))
    for live in (pair.here, pair.there):
        await live.until(lambda view: len(view["cards"]) == 80)
    assert texts(pair.here.view) == texts(pair.there.view)
    assert pair.there.view == await pair.player.view()


async def test_one_id_sent_to_both_nodes_rolls_once(pair):
    roll = ("dice.roll", {"formula": "d1000"})
    for id in "abcde":
        first, second = await asyncio.gather(pair.there.send(*roll, id=id), pair.player.send(*roll, id=id))
        assert first == second
    assert len((await pair.gm.view())["cards"]) == 5


async def test_a_node_without_pub_sub_still_knows_the_truth(pair, redis_server):
    redis_server.client.execute_command("ACL", "SETUSER", "default", "-subscribe")
    redis_server.client.client_kill_filter(_type="pubsub")
    late = await pair.join("player", "Late")
    async with Member(pair.other.url, late.token) as elsewhere:
        assert late.id in (await elsewhere.view())["members"]
    await pair.here.do("liars.bid", count=1, face=1)
    await pair.there.do("liars.call")
    await pair.here.until(lambda view: view["table"]["round"]["number"] == 2)

    redis_server.client.execute_command("ACL", "SETUSER", "default", "+subscribe")
    await eventually(lambda: len(redis_server.client.client_list("pubsub")) == 2)


async def test_a_redis_that_comes_back_with_less_resets_every_view(pair, redis_server):
    await pair.here.do("chat.say", text="kept")
    (journal,) = redis_server.folder.glob("appendonlydir/*.incr.aof")
    saved = journal.read_bytes()
    await pair.here.do("chat.say", text="lost")
    await pair.there.until(lambda view: texts(view) == ["kept", "lost"])
    redis_server.kill()
    journal.write_bytes(saved)
    redis_server.start()
    await pair.here.do("chat.say", text="after")
    for live in (pair.here, pair.there):
        await live.until(lambda view: texts(view) == ["kept", "after"])


async def test_a_timer_fires_once_across_nodes(pair):
    await pair.here.do("settings.change", set={"patience": 0.2})
    seq = (await pair.there.send("liars.bid", {"count": 30, "face": 6}))["seq"]
    for live in (pair.here, pair.there):
        await live.until(lambda view: view["cards"])
    assert (await pair.here.send("chat.say", {"text": "next"}))["seq"] == seq + 2


async def test_presence_and_removal_cross_nodes(pair):
    both = sorted([pair.gm.id, pair.player.id])
    for live in (pair.here, pair.there):
        await eventually(lambda live=live: any(frame.get("online") == both for frame in live.frames))
    await pair.here.do("member.remove", member=pair.player.id)
    with refusal("unauthorized"):
        await pair.there.until(lambda view: False)

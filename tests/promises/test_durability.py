"""Acknowledged means stored, and a retry never rolls twice."""

import asyncio
import resource

import httpx
import psutil
import pytest

from tests.support.checks import eventually, refusal, texts


async def test_kill_9_in_a_flood_loses_and_repeats_nothing(either_server, new_party):
    party = await new_party(either_server, "liars")
    lives = [await party.connect(member) for member in (party.gm, *party.players)]

    async def talk(live, name):
        for number in range(60):
            await live.do("chat.say", text=f"{name}{number}")

    talking = asyncio.gather(*map(talk, lives, "abc"))
    for cards in (30, 100):
        await lives[0].until(lambda view, cards=cards: len(view["cards"]) >= cards)
        either_server.restart()
    await talking
    said = texts(await party.gm.view())
    assert sorted(said, key=lambda text: text[0]) == [f"{name}{n}" for name in "abc" for n in range(60)]
    await lives[0].until(lambda view: texts(view) == said)


@pytest.mark.brief
async def test_a_repeated_id_gets_the_first_answer_after_a_rewind_and_a_restart(either_server, new_party):
    party = await new_party(either_server, "liars")

    def roll(member=party.player):
        return member.send("dice.roll", {"formula": "100d1000"}, id="same")

    first, *others = await asyncio.gather(roll(), roll(), roll())
    assert others == [first, first]
    await party.gm.do("table.rewind", to=first["seq"] - 1)
    either_server.restart()
    assert await roll() == first
    assert (await party.gm.view())["cards"] == {}
    assert (await roll(party.gm))["seq"] == first["seq"] + 2


async def test_a_retry_succeeds_even_though_the_rules_would_now_refuse_it(party):
    bid = ("liars.bid", {"count": 2, "face": 2})
    assert await party.player.send(*bid, id="bid") == await party.player.send(*bid, id="bid")


async def test_a_refusal_is_not_remembered(party):
    with refusal("no_bid"):
        await party.player.send("liars.call", id="call")
    await party.gm.do("liars.bid", count=1, face=1)
    assert "card" in (await party.player.send("liars.call", id="call"))["result"]


async def test_a_timer_survives_kill_9_and_fires_with_nobody_connected(either_server, new_party):
    party = await new_party(either_server, "liars")
    await party.gm.do("settings.change", set={"patience": 0.5})
    seq = (await party.player.send("liars.bid", {"count": 30, "face": 6}))["seq"]
    either_server.restart()

    async def woken():
        return "tablehost_open_tables 1.0" in (await party.host.request("GET", "/metrics")).text

    await eventually(woken)
    live = await party.connect(party.gm)
    await live.until(lambda view: view["table"]["round"]["number"] == 2)
    assert live.seq == seq + 1


async def check_outage(party, fail, recover, cause):
    """While the store fails, commands get a retryable error. Afterwards the waiting one lands once."""
    live, watcher = await party.connect(party.player), await party.connect(party.spectator)
    await live.do("chat.say", text="before")
    fail()
    with refusal("unavailable", cause):
        await party.gm.do("chat.say", text="refused")
    async with httpx.AsyncClient() as http:
        assert (await http.get(f"{party.server.url}/api/health")).status_code == 503
    waiting = asyncio.create_task(live.do("chat.say", text="during"))
    await eventually(lambda: any(frame.get("code") == "unavailable" for frame in live.frames))
    assert texts(watcher.view) == ["before"]
    recover()
    await waiting
    await watcher.until(lambda view: texts(view) == ["before", "during"])
    assert await party.gm.json("GET", "/api/health") == {"status": "ok"}
    party.server.restart()
    assert texts(await party.gm.view()) == ["before", "during"]


async def test_a_full_disk_gives_a_retryable_error(start_server, example_env, new_party):
    party = await new_party(start_server(env=example_env), "liars")
    process = psutil.Process(party.server.process.pid)
    usual = process.rlimit(resource.RLIMIT_FSIZE)
    # With no file allowed to grow, the server's writes fail as they do on a full disk.
    await check_outage(
        party,
        lambda: process.rlimit(resource.RLIMIT_FSIZE, (8192, usual[1])),
        lambda: process.rlimit(resource.RLIMIT_FSIZE, usual),
        "disk",
    )


async def test_a_dead_redis_gives_a_retryable_error(start_server, example_env, redis_server, new_party):
    party = await new_party(start_server(env=example_env, redis=redis_server), "liars")
    await check_outage(party, redis_server.kill, redis_server.start, "Redis does not answer")


async def test_a_full_redis_gives_a_retryable_error(start_server, example_env, redis_server, new_party):
    party = await new_party(start_server(env=example_env, redis=redis_server), "liars")
    limit = redis_server.client.config_set
    await check_outage(party, lambda: limit("maxmemory", 1), lambda: limit("maxmemory", 0), "Redis is full")

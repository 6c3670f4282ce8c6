"""Servers on a Redis that fails over, on a Redis Cluster, and with a bucket."""

import asyncio
from secrets import token_hex

import httpx
import obstore
import pytest

from tests.support.checks import eventually, refusal, texts
from tests.support.pictures import picture
from tests.support.server import Redis


@pytest.fixture
def in_bucket(s3):
    """The settings for a folder of its own in the bucket."""
    return s3.settings | {"TABLEHOST_BUCKET": f"s3://tables/{token_hex(4)}"}


def kept(s3, settings):
    """The kinds of things in that folder."""
    found = obstore.list(s3.bucket, settings["TABLEHOST_BUCKET"].rpartition("/")[2]).collect()
    return {one["path"].split("/")[1] for one in found} - {"tablehost.txt"}


async def upload(party):
    return await party.gm.json("POST", f"{party.gm.path}/pictures", content=picture((300, 200)))


async def test_two_nodes_play_on_through_a_slots_move_and_a_failover(
    cluster, start_server, example_env, new_party
):
    first, second = (start_server(redis=cluster, env=example_env) for _ in range(2))
    party = await new_party(first, "liars")
    here, there = await party.connect(party.gm), await party.connect(party.player, server=second)
    said = []

    async def talk():
        for live in (here, there):
            said.append(text := f"line {len(said)}")
            await live.do("chat.say", text=text)
        for live in (here, there):
            await live.until(lambda view: texts(view)[-2:] == said[-2:])

    def listeners():
        channel = f"th:{{{party.id}}}:news"
        return cluster.master_of(party.id).client.pubsub_shardnumsub(channel)[0][1]

    moving = asyncio.create_task(asyncio.to_thread(cluster.move_slot, party.id))
    while not moving.done():
        await talk()
    await moving
    await eventually(lambda: listeners() == 2)
    await asyncio.to_thread(cluster.fail_over, party.id)
    await talk()
    await eventually(lambda: listeners() == 2)
    assert texts(await party.gm.view()) == said[-200:]

    await here.do("settings.change", set={"patience": 0.2})
    await there.do("liars.bid", count=30, face=6)
    await here.until(lambda view: view["table"]["round"]["number"] == 2)
    assert '"error"' not in first.log + second.log


async def test_a_node_follows_an_address_to_the_new_master(tmp_path, start_server, example_env, new_party):
    """As with a hosted Redis, the address stays and leads new connections to whichever is the master."""
    quick = ("--repl-diskless-sync-delay", "0")
    with Redis(tmp_path / "old", quick) as old, Redis(tmp_path / "new", quick) as new:
        new.client.replicaof("127.0.0.1", old.port)
        master = old

        async def forward(reader, writer):
            async def pipe(source, sink):
                try:
                    while data := await source.read(65536):
                        sink.write(data)
                except OSError:
                    pass
                sink.close()

            back, onward = await asyncio.open_connection("127.0.0.1", master.port)
            await asyncio.gather(pipe(reader, onward), pipe(back, writer))

        address = await asyncio.start_server(forward, "127.0.0.1", 0)
        url = f"redis://127.0.0.1:{address.sockets[0].getsockname()[1]}"
        server = await asyncio.to_thread(start_server, env=example_env | {"REDIS_URL": url})
        party = await new_party(server, "liars")
        live = await party.connect(party.gm)
        await live.do("chat.say", text="before")
        await eventually(lambda: old.client.info("replication").get("slave0", {}).get("state") == "online")
        old.client.execute_command("FAILOVER")
        await eventually(lambda: old.client.info("replication")["master_failover_state"] == "no-failover")
        master = new
        await live.do("chat.say", text="after")
        assert texts(await party.player.view()) == ["before", "after"]
        assert "has become a replica" in server.log
        address.close()


async def test_a_table_that_nobody_watches_costs_no_calls(start_server, redis_server, example_env, new_party):
    await new_party(start_server(redis=redis_server, env=example_env), "liars")
    redis_server.client.config_resetstat()
    await asyncio.sleep(3)  # Longer than a node waits between two looks at a log that is watched.
    calls = redis_server.client.info("commandstats")
    assert sum(one["calls"] for name, one in calls.items() if "config" not in name) <= 2


async def test_while_the_bucket_is_down_only_pictures_wait(
    s3, in_bucket, start_server, redis_server, new_party
):
    server = start_server(redis=redis_server, env=in_bucket)
    party = await new_party(server, "generic")
    url = server.url + (await upload(party))["url"]
    for _ in range(50):
        await asyncio.gather(*(party.gm.do("chat.say", text="hi") for _ in range(10)))
    await eventually(lambda: kept(s3, in_bucket) == {"blobs", "checkpoints"})
    assert max(map(redis_server.client.strlen, redis_server.client.keys("th:blob:*:data"))) < 200

    before = await party.gm.view()
    s3.kill()
    try:
        await asyncio.to_thread(server.restart)
        assert "Cannot write to s3://" in server.log
        assert await party.gm.view() == before
        await party.gm.do("chat.say", text="still here")
        assert httpx.get(url).status_code == 503
        with refusal("unavailable", "bucket"):
            await upload(party)
    finally:
        await asyncio.to_thread(s3.start)
    assert httpx.get(url).content.startswith(b"RIFF")
    assert (await upload(party))["url"]


async def test_a_store_moves_to_the_bucket_by_command(s3, in_bucket, start_server, new_party):
    server = start_server()
    party = await new_party(server, "generic")
    url = server.url + (await upload(party))["url"]
    shown, without = httpx.get(url).content, server.env
    server.stop()
    assert "Set TABLEHOST_BUCKET" in server.cli("move", "--to", "bucket").stderr

    server.env = without | in_bucket
    assert f"Moved {len(shown):,} bytes." in server.cli("move", "--to", "bucket").stdout
    assert "Moved 0 bytes." in server.cli("move", "--to", "bucket").stdout
    assert kept(s3, in_bucket) == {"blobs"}
    await asyncio.to_thread(server.start)
    assert httpx.get(url).content == shown

    server.stop()
    server.env = without
    assert "keep their pictures in s3://" in server.cli("serve").stderr

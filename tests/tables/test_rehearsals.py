"""A rehearsal on a server: in another process, with progress, a way to stop, and a limit."""

import asyncio
import json
from contextlib import asynccontextmanager

import httpx

WOLVES = {"entries": [{"entry": "starter-grey-wolf", "count": 4}], "seed": 1}


@asynccontextmanager
async def following(gm, **args):
    address, headers = (
        f"{gm.url}{gm.path}/queries/fight.rehearse?progress=1",
        {"authorization": f"Bearer {gm.token}"},
    )
    async with (
        httpx.AsyncClient(timeout=None, verify=False) as client,
        client.stream("POST", address, json=WOLVES | args, headers=headers) as response,
    ):
        yield (json.loads(line) async for line in response.aiter_lines())


async def test_it_leaves_no_trace_at_the_table(server, new_party):
    party = await new_party(server, "nimble", "demo")
    before = await party.player.view()
    moments = await party.gm.get("timeline")

    first, second = await asyncio.gather(
        *(party.gm.query("fight.rehearse", runs=20, **WOLVES) for _ in range(2))
    )
    worst = await party.gm.query("fight.rehearse", run=first["examples"]["worst"], **WOLVES)

    assert first == second and first["runs"] == 20 and first["rounds"] >= 1
    assert "Drag Down" in [card["title"] for card in worst["cards"]]
    assert (await party.player.view(), await party.gm.get("timeline")) == (before, moments)


async def test_figures_come_as_it_goes_and_hanging_up_frees_the_table(start_server, new_party):
    server = start_server(
        env={"TABLEHOST_MAX_REHEARSAL_RUNS": 10**6, "TABLEHOST_MAX_REHEARSAL_SECONDS": 3600}
    )
    gm = (await new_party(server, "nimble", "demo")).gm

    async with following(gm, runs=10**6) as lines:
        first, second = await anext(lines), await anext(lines)
        waiting = asyncio.create_task(gm.query("fight.rehearse", runs=1, **WOLVES))
        for _ in range(3):
            await anext(lines)
        assert not waiting.done()

    assert 0 < first["runs"] < second["runs"] and not second["done"]
    assert (await waiting)["runs"] == 1


async def test_when_its_time_is_up_it_answers_with_the_runs_so_far(start_server, new_party):
    server = start_server(env={"TABLEHOST_MAX_REHEARSAL_SECONDS": 0.001})
    gm = (await new_party(server, "nimble", "demo")).gm

    found = await gm.query("fight.rehearse", runs=2000, **WOLVES)

    assert 0 < found["runs"] < 2000 and found["done"]

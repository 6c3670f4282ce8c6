"""Ashen Realms' own routes, on real servers."""

import asyncio
from datetime import datetime

import httpx
import pytest

from tablehost.games.travel.seed import BURNED_ROAD, SOUTH_GATE
from tests.support.checks import eventually

GATE = {"id": SOUTH_GATE.id, "key": "south-gate", "name": "Südtor von Graufurt"}
ROAD = {"id": BURNED_ROAD.id, "key": "burned-road", "name": "Verbrannte Straße"}


def get(server, path, **options):
    return httpx.get(server.url + path, **options)


def test_the_demo_answers_without_a_token_and_a_second_start_seeds_nothing(start_server):
    server = start_server(args=["--demo"])
    aric = {
        "id": "10000000-0000-4000-8000-000000000001",
        "name": "Aric Duskwalker",
        "level": 1,
        "experience": 0,
        "currentHp": 100,
        "maxHp": 100,
        "attack": 6,
    }
    here = get(server, "/api/world/current-location").json()
    assert get(server, "/api/characters/me").json() == aric | {"currentLocation": GATE}
    assert here["connections"] == [{"targetLocation": ROAD, "travelDurationSeconds": 10, "danger": "LOW"}]
    assert get(server, here["artworkPath"]).headers["content-type"] == "image/webp"
    assert get(server, "/api/travel/current").json() == {"status": "IDLE"}

    started = httpx.post(f"{server.url}/api/travel", json={"targetLocationId": ROAD["id"]}).json()
    guest = {"authorization": f"Bearer {get(server, '/api/about').json()['pages']['/world']['guest']}"}
    before = get(server, "/api/tables/demo-travel/view", headers=guest).json()["view"]
    server.restart()
    after = get(server, "/api/tables/demo-travel/view", headers=guest).json()["view"]
    times = [datetime.fromisoformat(started.pop(end)) for end in ("startedAt", "arrivesAt")]
    assert (started, (times[1] - times[0]).total_seconds()) == (
        {"status": "TRAVELLING", "originLocation": GATE, "targetLocation": ROAD},
        10,
    )
    assert [after[name] for name in ("places", "roads", "members")] == [
        before[name] for name in ("places", "roads", "members")
    ]
    (character,) = after["characters"].values()
    assert character["travel"] or character["location"] == ROAD["id"]


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({"targetLocationId": ROAD["id"], "arrivesAt": "2020-01-01T00:00:00Z"}, 400),
        ({"targetLocationId": ROAD["id"], "faces": None}, 400),
        ({"targetLocationId": "burned-road"}, 400),
        ({"targetLocationId": 7}, 400),
        ({}, 400),
        ([], 400),
        ({"targetLocationId": ROAD["id"][:-1] + "9"}, 404),
        ({"targetLocationId": GATE["id"]}, 409),
    ],
)
async def test_the_body_names_a_target_and_nothing_else(server, new_party, body, status):
    party = await new_party(server, "travel", "demo", players=1)
    headers = {"authorization": f"Bearer {party.player.token}"}

    assert httpx.post(f"{server.url}/api/travel", json=body, headers=headers).status_code == status
    assert get(server, "/api/travel/current", headers=headers).json() == {"status": "IDLE"}


async def test_without_the_demo_the_routes_need_a_players_token_of_this_game(server, new_party):
    travel, nimble = await new_party(server, "travel", "demo"), await new_party(server, "nimble")
    tokens = ("x", nimble.player.token, travel.spectator.token, travel.player.token)

    assert get(server, "/api/characters/me").status_code == 401
    assert [
        get(server, "/api/characters/me", headers={"authorization": f"Bearer {token}"}).status_code
        for token in tokens
    ] == [401, 401, 403, 200]


@pytest.mark.parametrize("nodes", [1, 2])
async def test_a_journey_begun_before_a_kill_ends_once_and_not_early(start_server, new_party, request, nodes):
    redis = request.getfixturevalue("redis_server") if nodes == 2 else None
    servers = [start_server(redis=redis, args=["--demo"]) for _ in range(nodes)]
    party = await new_party(servers[0], "travel", "demo", players=1)
    await party.gm.do("road.save", origin=GATE["id"], target=ROAD["id"], seconds=4)
    started = await party.player.json("POST", "/api/travel", json={"targetLocationId": ROAD["id"]})
    servers[0].restart()

    async def arrivals():
        return list((await party.gm.view())["cards"].values())

    (card,) = await eventually(arrivals)
    assert card["time"] >= datetime.fromisoformat(started["arrivesAt"]).timestamp()
    asked = (party.player.json("GET", f"{server.url}/api/travel/current") for server in servers * 3)
    answers = sorted(await asyncio.gather(*asked), key=lambda answer: answer["status"])
    assert answers == [
        {"status": "COMPLETED", "targetLocation": ROAD},
        *[{"status": "IDLE"}] * (3 * nodes - 1),
    ]
    assert await arrivals() == [card]
    assert (await party.player.json("GET", "/api/characters/me"))["currentLocation"] == ROAD

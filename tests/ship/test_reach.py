"""Who can join. No test meets Cloudflare: see tests/support/cloudflared.py."""

import asyncio
import socket

import httpx
import psutil
import pytest

from tablehost.adapters import Adapter, default_routes, ranked
from tests.support.checks import eventually, refusal
from tests.support.tunnel import Surroundings, address

ROUTES = {
    "linux": "Iface\tDestination\tGateway\tFlags\tRefCnt\tUse\tMetric\tMask\tMTU\n"
    "wlan0\t00000000\t0100000A\t0003\t0\t0\t600\t00000000\t0\n"
    "eth0\t00000000\t0100000A\t0003\t0\t0\t100\t00000000\t0\n"
    "docker0\t000011AC\t00000000\t0001\t0\t0\t0\t0000FFFF\t0\n",
    "win32": "   0.0.0.0   0.0.0.0   10.0.0.1   10.0.0.7   35\r\n"
    "   0.0.0.0   0.0.0.0   Auf Verbindung   10.8.0.2   5\r\n"
    "   192.168.56.0   255.255.255.0   On-link   192.168.56.1   281\r\n",
    "darwin": "default   link#22   UCSg   utun4\ndefault   10.0.0.1   UGScg   en0\n"
    "127   127.0.0.1   UCS   lo0\n",
}


def test_each_system_s_default_routes_are_read():
    found = [default_routes(table, system) for system, table in ROUTES.items()]
    assert found == [["eth0", "wlan0"], ["10.8.0.2", "10.0.0.7"], ["en0"]]


@pytest.mark.parametrize(
    ("other", "routes"),
    [
        (Adapter("Ethernet 2", "192.168.56.1"), ["10.0.0.7"]),
        (Adapter("VMware Network Adapter VMnet8", "192.168.80.1"), []),
        (Adapter("bridge100", "192.168.64.1"), []),
        (Adapter("Tailscale", "100.64.0.3"), ["100.64.0.3", "10.0.0.7"]),
    ],
)
def test_invites_prefer_the_way_to_the_router(other, routes):
    wifi = Adapter("WLAN", "10.0.0.7")
    assert ranked((other, wifi), routes) == [wifi, other]


@pytest.fixture
def around(tmp_path):
    return Surroundings(tmp_path)


async def ask(server, **choice):
    async with server.host() as host:
        return await host.json("POST" if choice else "GET", "/api/reach", json=choice or None)


async def tunnel(server, state):
    async def reached():
        found = (await ask(server))["tunnel"]
        return found["state"] == state and found

    return await eventually(reached)


def invite_url(server):
    return httpx.get(f"{server.url}/api/about").json()["invite_url"]


def listening(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    return sorted(found.laddr.ip for found in sockets if found.status == "LISTEN")


async def test_the_home_network_opens_follows_its_adapter_and_closes(start_server, around, new_party):
    server = start_server(**around.options())
    party = await new_party(server, "generic")
    with refusal("unauthorized"):
        await party.gm.json("POST", "/api/reach", json={"mode": "home"})
    with refusal("not_found", "no longer on that network"):
        await ask(server, mode="home", adapter="Token Ring")

    await asyncio.gather(ask(server, mode="home"), ask(server, mode="home"))
    assert invite_url(server) == f"http://127.0.0.2:{server.port}"
    await ask(server, mode="home", adapter="Ethernet")
    server.restart()
    assert listening(server) == ["127.0.0.1", "127.0.0.3"]

    around.connect({"Wi-Fi": "127.0.0.2", "Ethernet": "127.0.0.4"})
    await eventually(lambda: invite_url(server) == f"http://127.0.0.4:{server.port}")
    assert (await ask(server, mode="online"))["home_url"] == f"http://127.0.0.4:{server.port}"
    with socket.create_connection(("127.0.0.4", server.port), timeout=30) as phone:
        phone.sendall(b"GET /api/health HTTP/1.1\r\nHost: x\r\n\r\n")
        assert b"200" in phone.recv(4096)
        await ask(server, mode="computer")
        while phone.recv(4096):
            pass
    assert (listening(server), invite_url(server)) == (["127.0.0.1"], None)
    assert "Traceback" not in server.log


async def test_a_tunnel_that_is_missing_refuses_hangs_and_dies_comes_up_in_the_end(start_server, around):
    server = start_server(args=["--share"], **around.options(patience=4))
    await tunnel(server, "missing")
    around.install("refuse", "hang")
    assert (await tunnel(server, "failed"))["said"].startswith("failed to request quick Tunnel")
    assert invite_url(server) is None
    await tunnel(server, "silent")
    await tunnel(server, "up")
    assert invite_url(server) == address(3)

    psutil.Process(around.runs[2][0]).kill()
    await eventually(lambda: invite_url(server) is None)
    await eventually(lambda: invite_url(server) == address(4))
    await asyncio.to_thread(server.stop)
    assert {args for _, args in around.runs} == {f"tunnel --url {server.url}"}
    assert not any(psutil.pid_exists(pid) for pid, _ in around.runs)


async def test_online_is_remembered_and_its_tunnel_ends_with_a_killed_server(start_server, around):
    around.install()
    server = start_server(**around.options())
    await ask(server, mode="online")
    await tunnel(server, "up")
    assert listening(server) == ["127.0.0.1"]
    server.process.kill()
    await eventually(lambda: not psutil.pid_exists(around.runs[0][0]))

    server.start()
    assert (await tunnel(server, "up"))["url"] == address(2)
    await ask(server, mode="computer")
    assert not psutil.pid_exists(around.runs[1][0])


async def test_a_visitor_through_the_tunnel_is_a_stranger_at_their_own_address(
    start_server, around, new_party
):
    around.install()
    limits = {"TABLEHOST_COMMAND_RATE": 30, "TABLEHOST_JOINS_PER_MINUTE": 4, "TABLEHOST_TRUSTED_PROXIES": "*"}
    server = start_server(args=["--share"], **around.options(**limits))
    party = await new_party(server, "generic", players=0)
    with httpx.Client(base_url=server.url) as http:

        def limited(claimed, real):
            headers = {"x-forwarded-for": f"{claimed}, {real}", "cf-connecting-ip": claimed}
            answer = http.post(f"/api/tables/{party.id}/join", json={"invite": "x"}, headers=headers)
            return answer.status_code == 429

        assert [limited(f"192.0.2.{n}", "203.0.113.1") for n in range(5)] == [False] * 4 + [True]
        assert [limited("127.0.0.1", f"2001:db8::{n}") for n in range(5)] == [False] * 4 + [True]
        assert not limited("203.0.113.1", "203.0.113.2")
        for path in ("/api/reach", "/api/backups", "/api/tables", "/metrics"):
            assert http.get(path).status_code == 401


async def test_a_public_url_leaves_nothing_to_choose(start_server, around):
    server = start_server(args=["--public-url", "https://table.example"], **around.options())
    with refusal("not_allowed", "was started"):
        await ask(server, mode="online")
    assert "Leave out" in server.cli("serve", "--share", "--public-url", "https://table.example").stderr

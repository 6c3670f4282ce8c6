import httpx
import pytest

from tablehost_client import Host, Member, join
from tests.support.checks import eventually, refusal


@pytest.fixture
async def http(liars_server):
    async with httpx.AsyncClient(base_url=liars_server.url) as client:
        yield client


async def test_a_command_over_http_shows_in_the_view(party):
    ack = await party.player.send("dice.roll", {"formula": "2d6", "faces": [3, 4]}, id="one")
    seen = await party.spectator.get("view")
    assert (ack["type"], ack["id"], ack["seq"]) == ("ack", "one", seen["seq"])
    assert seen["you"] == {"member": party.spectator.id, "role": "spectator"}
    assert seen["view"]["cards"][ack["result"]["card"]]["total"] == 7


@pytest.mark.parametrize(
    ("who", "method", "path", "body", "status", "code"),
    [
        ("nobody", "POST", "/api/tables", b"{}", 401, "unauthorized"),
        ("gm", "GET", "/api/tables", None, 401, "unauthorized"),
        ("gm", "POST", "/api/tables/restore", b"", 401, "unauthorized"),
        ("gm", "GET", "/metrics", None, 401, "unauthorized"),
        ("gm", "POST", "~/undelete", None, 401, "unauthorized"),
        ("nobody", "GET", "~/view", None, 401, "unauthorized"),
        ("nobody", "POST", "~/join", b'{"invite": "guess", "name": "A"}', 403, "bad_invite"),
        ("player", "GET", "~/export", None, 403, "not_allowed"),
        ("player", "GET", "~/invites", None, 403, "not_allowed"),
        ("player", "GET", "~/timeline", None, 403, "not_allowed"),
        ("player", "DELETE", "~", None, 403, "not_allowed"),
        ("spectator", "POST", "~/pictures", b"x", 403, "not_allowed"),
        ("spectator", "POST", "~/import", b"x", 403, "not_allowed"),
        ("host", "POST", "/api/tables", b'{"game": "chess", "name": "A"}', 400, "bad_request"),
        (
            "host",
            "POST",
            "/api/tables",
            b'{"game": "liars", "name": "A", "template": "x"}',
            400,
            "bad_request",
        ),
        ("host", "POST", "/api/tables", b'{"game": "liars"}', 400, "bad_request"),
        ("gm", "POST", "~/commands", b"{", 400, "bad_request"),
        ("gm", "POST", "~/commands", b"\xff", 400, "bad_request"),
        ("gm", "POST", "~/commands", b'{"id": "\\ud800", "name": "chat.say"}', 400, "bad_request"),
        ("gm", "POST", "~/commands", b'{"id": "1", "name": "fly"}', 400, "unknown_command"),
        ("gm", "POST", "~/commands", b'{"id": "1", "name": "liars.call"}', 409, "no_bid"),
        ("gm", "POST", "~/import", b"{}", 400, "bad_request"),
        ("gm", "POST", "~/queries/none", b"{}", 404, "not_found"),
        ("gm", "GET", "~/view?at=-1", None, 400, "bad_request"),
        ("gm", "GET", "~/view?at=9999", None, 400, "bad_request"),
        ("gm", "GET", "~/cards?before=soon", None, 400, "bad_request"),
        ("gm", "GET", "~/commands", None, 405, "wrong_method"),
        ("gm", "GET", "/api/tables/%00}/view", None, 404, "not_found"),
        ("nobody", "GET", "/pictures/none", None, 404, "not_found"),
        ("nobody", "GET", "/static/none.js", None, 404, "not_found"),
    ],
)
async def test_every_failure_has_a_code_and_a_message(party, http, who, method, path, body, status, code):
    secret = {"nobody": "none", "host": party.server.host_key}.get(who) or getattr(party, who).token
    headers = {"authorization": f"Bearer {secret}"}
    response = await http.request(method, path.replace("~", party.gm.path), content=body, headers=headers)
    assert (response.status_code, response.json()["code"]) == (status, code)
    assert response.json()["message"].endswith(".")


async def test_a_token_opens_only_its_own_table(party, new_party):
    other = await new_party(party.server, "liars")
    with refusal("unauthorized"):
        await party.gm.json("GET", f"{other.gm.path}/view")


async def test_a_personal_link_signs_another_browser_in_once(party, http):
    invite = (await party.gm.json("POST", f"{party.gm.path}/members/{party.player.id}/link"))["invite"]
    door = (await http.post(f"{party.gm.path}/door", json={"invite": invite})).json()
    assert (door["returning"], door["role"]) == ("Mira", "player")
    async with await join(party.server.url, party.id, invite, "") as again:
        assert await again.view() == await party.player.view()
    with refusal("bad_invite"):
        await join(party.server.url, party.id, invite, "")


async def test_the_door_keeps_the_tables_name_from_strangers(party, http):
    assert (await http.post(f"{party.gm.path}/door", json={"invite": ""})).json() == {"game": "liars"}


async def test_a_deleted_table_closes_and_can_be_brought_back(either_server, new_party):
    party = await new_party(either_server, "liars")
    live = await party.connect(party.player)
    await party.gm.do("table.rename", name="Renamed")
    await party.gm.request("DELETE", party.gm.path)
    with refusal("not_found", "deleted"):
        await live.until(lambda view: False)
    with refusal("not_found"):
        await party.player.view()
    assert [(t["name"], bool(t["deleted"])) for t in await party.host.tables()] == [("Renamed", True)]
    assert (await party.host.json("POST", f"{party.gm.path}/undelete"))["invites"] == party.invites
    assert (await party.player.send("chat.say", {"text": "back"}))["seq"] == 7


async def test_an_idle_table_leaves_memory_and_returns_the_same(start_server, example_env, new_party):
    party = await new_party(start_server(env=example_env | {"TABLEHOST_IDLE_SECONDS": 0.1}), "liars")
    before = await party.player.view()

    async def released():
        return "tablehost_open_tables 0.0" in (await party.host.request("GET", "/metrics")).text

    await eventually(released)
    assert await party.player.view() == before


async def test_metrics_count_sockets_and_commands(start_server, example_env, new_party):
    party = await new_party(start_server(env=example_env), "liars")
    live = await party.connect(party.player)
    await live.do("chat.say", text="hi")
    with refusal("no_bid"):
        await live.do("liars.call")
    lines = (await party.host.request("GET", "/metrics")).text.splitlines()
    counted = {f'tablehost_commands_total{{outcome="{outcome}"}} 1.0' for outcome in ("ok", "no_bid")}
    assert {"tablehost_sockets 1.0", *counted} <= set(lines)


async def test_about_describes_each_games_settings(http):
    liars = next(game for game in (await http.get("/api/about")).json()["games"] if game["name"] == "liars")
    assert (liars["templates"], liars["settings"]["patience"]["default"]) == (["demo"], 60)


async def test_responses_carry_a_strict_content_security_policy(http):
    headers = (await http.get("/api/health")).headers
    assert "default-src 'self'" in headers["content-security-policy"]
    assert "unsafe" not in headers["content-security-policy"]


async def test_a_qr_code_is_made_for_the_longest_link(http):
    assert (await http.post("/api/qr", json={"text": "é" * 500})).json()["image"].startswith("data:image/svg")
    assert (await http.post("/api/qr", json={"text": "x" * 501})).status_code == 400


async def test_a_renewed_host_key_takes_effect_at_once(start_server):
    server = start_server(env={"TABLEHOST_HOST_KEY": None})
    old = server.cli("host-key").stdout.strip()
    async with Host(server.url, old) as before:
        assert await before.tables() == []
        async with Host(server.url, server.cli("host-key", "--renew").stdout.strip()) as after:
            assert await after.tables() == []
        with refusal("unauthorized"):
            await before.tables()
    assert old not in server.log


async def test_a_removed_members_token_stops_working(party):
    await party.gm.do("member.remove", member=party.player.id)
    async with Member(party.server.url, party.player.token) as removed:
        with refusal("unauthorized"):
            await removed.view()

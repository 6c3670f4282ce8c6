"""Each limit at its edge, and just past it. The kit's own are tested beside their rules."""

import asyncio
import json
import struct
import zlib
from contextlib import closing

import httpx
import pytest
from websockets.asyncio.client import connect

from tablehost.kit.engine.limits import DEFAULT_LIMITS, MIB
from tablehost_client import Host, Rejected
from tests.support.checks import refusal, zipped
from tests.support.pictures import picture
from tests.support.sockets import address, greeted, next_frame


@pytest.fixture
def limited(start_server, example_env):
    def start(*args, **settings):
        env = {f"TABLEHOST_{name.upper()}": value for name, value in settings.items()}
        return start_server(args=args, env=example_env | env)

    return start


def command(size=0, extra=None):
    sent = {"type": "command", "id": str(size), "name": "chat.say", "args": {"text": "hi"}, "extra": extra}
    return json.dumps(sent).ljust(size)


async def test_a_frame_may_be_256_kib(party):
    limit = DEFAULT_LIMITS.max_frame_bytes
    async with greeted(party, party.player) as socket:
        await socket.send(command(limit))
        assert (await next_frame(socket, "ack", "rejected"))["type"] == "ack"
        await socket.send(command(limit + 1))
        assert "262,144 (TABLEHOST_MAX_FRAME_BYTES)" in (await next_frame(socket, "rejected"))["message"]
        await socket.send(command(4 * limit + 1))
        await socket.wait_closed()
    assert socket.close_code in (1009, 1006)


async def test_a_body_is_limited_even_without_a_stated_length(party):
    async def stream():
        yield command(DEFAULT_LIMITS.max_frame_bytes + 1).encode()

    with refusal("too_large", "MAX_FRAME_BYTES"):
        await party.player.request("POST", f"{party.player.path}/commands", content=stream())


async def test_json_may_nest_32_deep(party):
    def nested(depth):
        body = command(extra=json.loads("[" * (depth - 1) + "]" * (depth - 1)))
        return party.player.json("POST", f"{party.player.path}/commands", content=body)

    assert (await nested(32))["type"] == "ack"
    with refusal("limit", "MAX_NESTING"):
        await nested(33)


async def test_a_burst_of_commands_is_limited_for_its_sender_alone(limited, new_party):
    party = await new_party(limited(command_rate=0.01, command_burst=5), "liars")
    for _ in range(5):
        await party.player.do("chat.say", text="hi")
    with refusal("rate_limited", "TABLEHOST_COMMAND_RATE"):
        await party.player.do("chat.say", text="hi")
    await party.gm.do("chat.say", text="hi")


@pytest.mark.parametrize(("proxies", "status"), [("127.0.0.1", 403), ("::1", 429)])
async def test_joins_are_limited_by_the_address_that_a_trusted_proxy_names(limited, proxies, status):
    server = limited(command_rate=30, joins_per_minute=2, trusted_proxies=proxies)
    async with server.host() as host, httpx.AsyncClient() as http:
        url = f"{server.url}/api/tables/{(await host.create_table('liars', 'A'))['id']}/join"
        found = [
            (await http.post(url, json={"invite": "x"}, headers={"x-forwarded-for": address})).status_code
            for address in ("127.0.0.2", "127.0.0.2", "127.0.0.2", "127.0.0.3")
        ]
    assert found == [403, 403, 429, status]


@pytest.mark.parametrize(
    ("setting", "code"), [("lobby_tables", "limit"), ("lobby_tables_per_hour", "rate_limited")]
)
async def test_an_open_lobby_limits_strangers_but_not_the_host(limited, setting, code):
    server = limited("--open-lobby", command_rate=30, **{setting: 2})
    async with Host(server.url) as stranger, server.host() as host:
        for _ in range(2):
            await stranger.create_table("liars", "A")
        with refusal(code, f"(TABLEHOST_{setting.upper()})"):
            await stranger.create_table("liars", "A")
        await host.create_table("liars", "A")


async def test_a_full_table_takes_no_commands_but_can_be_exported(limited, new_party):
    party = await new_party(limited(max_table_bytes=10_000), "liars")
    await party.gm.do("chat.say", text="x" * 4000)
    with refusal("too_large", "MAX_TABLE_BYTES"):
        await party.gm.do("chat.say", text="x" * 4000)
    assert (await party.gm.export()).startswith(b"PK")
    with refusal("too_large", "MAX_TABLE_BYTES"):
        await party.host.restore(zipped({"log.jsonl": b" " * 20_002}))


async def test_a_gm_can_put_a_full_table_in_order_and_restore_its_export(limited, new_party):
    party = await new_party(limited(max_table_bytes=10_000), "liars")
    note = (await party.gm.do("note.save", title="Plot", share="party"))["note"]
    with refusal("too_large", "MAX_TABLE_BYTES"):
        for _ in range(100):
            await party.gm.do("table.rename", name="A")
    with refusal("too_large", "MAX_TABLE_BYTES"):
        await party.player.request("POST", f"/api/tables/{party.id}/members/{party.player.id}/link")

    await party.gm.do("note.delete", note=note)
    await party.gm.do("invites.renew")
    await party.gm.do("member.remove", member=party.player.id)

    assert (await party.host.restore(await party.gm.export()))["id"] != party.id


async def test_a_picture_may_be_20_mib(party):
    assert (await party.gm.upload_picture(picture().ljust(20 * MIB, b"\0")))["width"] == 8
    with refusal("too_large", "MAX_IMAGE_BYTES"):
        await party.gm.upload_picture(picture().ljust(20 * MIB + 1, b"\0"))


async def test_a_picture_is_refused_one_row_past_the_pixel_limit(limited, new_party):
    party = await new_party(limited(max_image_pixels=100), "liars")
    assert (await party.gm.upload_picture(picture((10, 10))))["height"] == 10
    with refusal("limit", "MAX_IMAGE_PIXELS"):
        await party.gm.upload_picture(picture((10, 11)))


@pytest.mark.parametrize("size", [(16_000, 8001), (100_000, 100_000)])
async def test_an_image_bomb_is_refused_from_its_header(party, size):
    png = picture()
    header = b"IHDR" + struct.pack(">II", *size) + png[24:29]
    with refusal("limit", "128,000,000"):
        await party.gm.upload_picture(png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:])


@pytest.mark.parametrize(
    ("upload", "code", "setting"),
    [
        (lambda: bytes(64 * MIB + 1), "too_large", "MAX_IMPORT_BYTES"),
        (lambda: zipped({"a.json": bytes(256 * MIB + 1)}), "too_large", "MAX_UNPACKED_BYTES"),
        (lambda: zipped({f"{n}.json": "" for n in range(10_001)}), "limit", "MAX_IMPORT_FILES"),
    ],
)
async def test_an_import_past_a_limit_changes_nothing(server, new_party, upload, code, setting):
    party = await new_party(server, "nimble")
    before = await party.gm.get("view")
    with refusal(code, setting):
        await party.gm.import_file("pack.zip", upload())
    assert await party.gm.get("view") == before


async def test_what_one_player_or_table_can_pile_up_is_limited(limited, new_party):
    server = limited(
        max_player_creatures=1, max_player_notes=1, max_scenes=1, max_pictures=1, max_member_sockets=1
    )
    party = await new_party(server, "generic")
    player, other, gm = *party.players, party.gm

    async def socket(member):
        async with connect(address(party)) as second:
            await second.send(json.dumps({"type": "hello", "protocol": 1, "token": member.token}))
            if (frame := await next_frame(second, "snapshot", "rejected"))["type"] == "rejected":
                raise Rejected(frame["code"], frame["message"])

    ways = {
        "MAX_PLAYER_CREATURES": (
            player,
            lambda who: who.do("creature.create", name="Rat", kind="hero", max_hp=1),
        ),
        "MAX_PLAYER_NOTES": (player, lambda who: who.do("note.save", title="Loot", share="party")),
        "MAX_SCENES": (gm, lambda who: who.do("scene.create", name="Cave")),
        "MAX_PICTURES": (gm, lambda who: who.json("POST", f"{who.path}/pictures", content=picture())),
    }
    for setting, (who, add) in ways.items():
        await add(who)
        with refusal("limit", setting):
            await add(who)
        if who is player:
            await add(other)
    async with greeted(party, player):
        await socket(other)
        with refusal("limit", "MAX_MEMBER_SOCKETS"):
            await socket(player)


async def test_views_and_qr_codes_have_a_rate(limited, new_party):
    party = await new_party(limited(command_rate=30, view_rate=0.2), "liars")
    for ask in (party.player.view, lambda: party.gm.request("POST", "/api/qr", json={"text": "hi"})):
        await ask()
        with refusal("rate_limited", "VIEW_RATE"):
            for _ in range(20):
                await ask()
    assert await party.gm.view()


async def test_a_silent_connection_is_closed(limited, new_party):
    server = limited(silent_seconds=1)
    party = await new_party(server, "liars")
    body = f"POST {party.gm.path}/commands HTTP/1.1\r\nauthorization: Bearer {party.gm.token}\r\n"
    body += "host: x\r\ncontent-length: 9\r\n\r\n{"

    async def answer(sent):
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        writer.write(sent.encode())
        with closing(writer):
            return await reader.read()

    nothing, half, stalled = await asyncio.gather(*map(answer, ("", "GET / HTTP/1.1\r\nhost:", body)))
    assert (nothing, half, b"stopped halfway" in stalled) == (b"", b"", True)


@pytest.mark.parametrize(
    ("name", "content"),
    [("huge.dd2vtt", "{ cut off"), ("dungeon.json", '{"rects": 7}'), ("page.md", "# " + "x" * 60_000)],
)
async def test_a_player_is_refused_before_a_gms_file_is_read(server, new_party, name, content):
    party = await new_party(server, "generic")
    with refusal("bad_file"):
        await party.gm.request("POST", f"{party.gm.path}/import?filename={name}", content=content)
    with refusal("not_allowed", "Only a GM"):
        await party.player.request("POST", f"{party.gm.path}/import?filename={name}", content=content)

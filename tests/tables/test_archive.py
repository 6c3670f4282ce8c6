import json

import pytest

from tablehost.kit.common.roster import digest
from tablehost_client import join
from tests.support.checks import refusal, texts, unzipped, zipped
from tests.support.pictures import picture


async def returning(server, restored, member):
    """A member's way back after a restore: a GM joins afresh and makes them a personal link."""
    async with await join(server.url, restored["id"], restored["invites"]["gm"], "New GM") as gm:
        invite = (await gm.json("POST", f"{gm.path}/members/{member.id}/link"))["invite"]
    return await join(server.url, restored["id"], invite, "")


async def test_a_table_moves_to_another_server_and_store_whole(party, either_server):
    uploaded = await party.gm.upload_picture(picture())
    await party.gm.do("note.save", title="Map", picture=uploaded["picture"], share="party")
    live = await party.connect(party.player)
    first = await live.send("chat.say", {"text": "oldest"}, id="once")
    for _ in range(205):
        await live.do("dice.roll", formula="d6")
    before = await party.player.get("view")

    async with either_server.host() as host:
        restored = await host.restore(await party.gm.export())
    assert restored["id"] == party.id and restored["invites"] != party.invites
    async with await returning(either_server, restored, party.player) as mira:
        assert await mira.get("view", at=before["seq"]) == before
        assert await mira.send("chat.say", {"text": "again"}, id="once") == first
        assert (await mira.get("cards", before=first["seq"] + 1))["cards"][0]["text"] == "oldest"
        original = await party.gm.request("GET", uploaded["url"])
        assert (await mira.request("GET", uploaded["url"])).content == original.content


async def test_an_export_holds_no_token_or_invite(party):
    link = (await party.gm.json("POST", f"{party.gm.path}/members/{party.player.id}/link"))["invite"]
    everything = b"".join(unzipped(await party.gm.export()).values()).decode()
    secrets = [link, *party.invites.values(), party.gm.token, party.player.token]
    assert "Mira" in everything
    assert [secret for secret in secrets if secret in everything or digest(secret) in everything] == []


async def test_a_repacked_archive_restores_beside_its_original(party):
    await party.gm.do("chat.say", text="hi")
    files = {f"My table/{name}": data for name, data in unzipped(await party.gm.export()).items()}
    restored = await party.host.restore(zipped(files | {"__MACOSX/My table/._tablehost.json": b"\0"}))
    assert restored["id"] != party.id
    async with await returning(party.server, restored, party.player) as mira:
        assert texts(await mira.view()) == ["hi"]


def _without_line(files, index):
    lines = files["log.jsonl"].splitlines(keepends=True)
    return zipped(files | {"log.jsonl": b"".join(lines[:index] + lines[index + 1 :])})


def _newer(files):
    return zipped(
        files | {"tablehost.json": json.dumps(json.loads(files["tablehost.json"]) | {"format": 99})}
    )


@pytest.mark.parametrize(
    ("damage", "code", "cause"),
    [
        (lambda files: zipped(files)[:-40], "bad_file", "not a whole Tablehost archive"),
        (lambda files: zipped({"other.json": "{}"}), "bad_file", "it has no tablehost.json"),
        (lambda files: _without_line(files, 1), "bad_file", "event 2 is missing"),
        (lambda files: zipped(files | {"log.jsonl": files["log.jsonl"][:-9]}), "bad_file", "truncated"),
        (lambda files: zipped(files | {"log.jsonl": ""}), "bad_file", "log is empty"),
        (lambda files: zipped(files | {f"blobs/{'0' * 64}": "false"}), "bad_file", "is damaged"),
        (_newer, "newer_data", "Upgrade"),
    ],
)
async def test_a_damaged_archive_names_the_cause_and_leaves_nothing(party, damage, code, cause):
    before = await party.host.tables()
    with refusal(code, cause):
        await party.host.restore(damage(unzipped(await party.gm.export())))
    assert await party.host.tables() == before

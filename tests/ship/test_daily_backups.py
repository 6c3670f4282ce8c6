import asyncio
import sqlite3
from datetime import date, timedelta

from tablehost.store.sqlite import SqliteStore
from tablehost_client import join
from tests.support.checks import eventually, refusal, texts


async def test_seven_days_are_kept_and_a_table_comes_back_beside_itself(start_server, new_party):
    server = start_server()
    party, folder = await new_party(server, "generic", name="Friday"), server.data / "backups"
    await party.player.do("chat.say", text="before")
    folder.mkdir()
    days = [str(date.today() - timedelta(ago)) for ago in range(9)]
    for name in (*days[1:], "mine"):
        (folder / f"{name}.zip").write_text("cut off")
    server.restart()
    await eventually(lambda: {file.stem for file in folder.iterdir()} == {*days[:7], "mine"})
    await party.player.do("chat.say", text="after")
    server.restart()

    today, damaged, *_ = (await party.host.json("GET", "/api/backups"))["backups"]
    assert ([table["name"] for table in today["tables"]], damaged["tables"]) == (["Friday"], None)
    for day, table in ((days[1], party.id), ("../backups/" + days[0], party.id), (days[0], "other")):
        with refusal("not_found"):
            await party.host.json("POST", "/api/backups/restore", json={"day": day, "table": table})
    wanted = {"day": days[0], "table": party.id}
    with refusal("unauthorized"):
        await party.gm.json("POST", "/api/backups/restore", json=wanted)
    copy = await party.host.json("POST", "/api/backups/restore?as=gm", json=wanted)

    async with await join(server.url, copy["id"], copy["link"], "GM") as gm:
        assert (gm.id, texts(await gm.view())[-1]) == (party.gm.id, "before")
    assert texts(await party.gm.view())[-1] == "after"
    assert {table["name"] for table in await party.host.tables()} == {"Friday", "Friday (restored)"}


async def test_a_backup_that_cannot_be_written_is_reported(start_server, new_party):
    server = start_server()
    party = await new_party(server, "generic")
    (server.data / "backups").write_text("in the way")
    server.restart()
    await eventually(lambda: "daily backup failed" in server.log)
    assert (await party.host.json("GET", "/api/backups"))["failure"] == "File exists"


async def test_an_older_sqlite_writes_only_in_its_turn_and_commits_reach_the_drive(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 40, 1))
    store = SqliteStore(tmp_path, guest=True)
    await store.open()
    other = sqlite3.connect(tmp_path / "writing", isolation_level=None)
    other.execute("BEGIN EXCLUSIVE")
    writing = asyncio.create_task(store.setting("name", "value"))
    assert not (await asyncio.wait([writing], timeout=0.2))[0]
    other.close()
    assert await writing == "value"
    assert await store._call(lambda: store._db.execute("PRAGMA fullfsync").fetchall()) == [(1,)]
    await store.close()

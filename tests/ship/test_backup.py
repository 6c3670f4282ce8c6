import asyncio
import stat

from tablehost_client import Host, Member
from tests.support.checks import texts, unzipped, zipped
from tests.support.pictures import picture
from tests.support.server import Server


async def test_a_backup_taken_during_play_restores_with_everyone_signed_in(
    either_server, start_server, example_env, new_party, tmp_path
):
    party, deleted = await new_party(either_server, "liars"), await new_party(either_server, "liars")
    await deleted.gm.request("DELETE", deleted.gm.path)
    url = (await party.gm.upload_picture(picture()))["url"]
    live, file = await party.connect(party.player), tmp_path / "backup.zip"
    await live.do("chat.say", text="before")
    saving = asyncio.create_task(asyncio.to_thread(either_server.cli, "backup", file))
    while not saving.done():
        await live.do("dice.roll", formula="d6", secret=True)
        await asyncio.sleep(0.01)
    assert saving.result().stdout == f"Saved 2 tables to {file}.\n"
    assert stat.S_IMODE(file.stat().st_mode) == 0o600

    fresh = start_server(env=example_env)
    assert "Restored 2 of 2 tables." in fresh.cli("restore", file).stdout
    async with Member(fresh.url, party.player.token) as mira, fresh.host() as host:
        restored = await mira.get("view")
        assert restored == await party.player.get("view", at=restored["seq"])
        assert (await mira.request("GET", url)).is_success
        assert [bool(table["deleted"]) for table in await host.tables()] == [False, True]
        await mira.do("chat.say", text="after")
        again = fresh.cli("restore", file)
        assert (again.returncode, again.stdout.count("It is here already")) == (0, 2)
        assert texts(await mira.view())[-1] == "after"


async def test_one_damaged_table_does_not_stop_a_restore_but_fails_it(party, example_env, tmp_path):
    file = tmp_path / "backup.zip"
    party.server.cli("backup", file)
    parts = unzipped(file.read_bytes())
    table = f"tables/{party.id}.zip"
    file.write_bytes(zipped({"host-key": "key", "tables/cut.zip": parts[table][:50], table: parts[table]}))
    done = Server(tmp_path, env=example_env).cli("restore", file)
    assert done.returncode == 1
    assert "Skipped cut: This is not a whole" in done.stdout and f"Restored {party.id}" in done.stdout


async def test_a_gms_export_can_be_restored_from_the_command_line(party, example_env, tmp_path):
    (tmp_path / "table.zip").write_bytes(await party.gm.export())
    assert (
        f"Restored {party.id} (Test table)"
        in Server(tmp_path, env=example_env).cli("restore", "table.zip").stdout
    )


def test_a_mistyped_folder_or_file_is_refused(tmp_path):
    idle = Server(tmp_path)
    (tmp_path / "old.zip").write_text("an earlier backup")
    assert "There are no tables in" in idle.cli("backup", "old.zip").stderr
    assert (tmp_path / "old.zip").read_text() == "an earlier backup"
    assert "not a Tablehost backup" in idle.cli("restore", "old.zip").stderr
    assert "Cannot write" in idle.cli("backup", "missing/new.zip").stderr


async def test_all_tables_move_to_redis_and_back(
    start_server, example_env, redis_server, new_party, tmp_path
):
    env = example_env | {"TABLEHOST_HOST_KEY": None}
    first = start_server(env=env)
    first.host_key = first.cli("host-key").stdout.strip()
    party = await new_party(first, "liars")
    await party.player.do("chat.say", text="on SQLite")

    shared = Server(tmp_path / "shared", redis=redis_server, env=env)
    assert "Another Tablehost is using" in shared.cli("move", "--to", "redis", "--data", first.data).stderr
    first.stop()
    assert "Copied 1 of 1" in shared.cli("move", "--to", "redis", "--data", first.data).stdout
    with shared:
        async with Member(shared.url, party.player.token) as mira:
            await mira.do("chat.say", text="on Redis")

    last = Server(tmp_path / "last", env=env)
    assert "Copied 1 of 1" in shared.cli("move", "--to", "sqlite", "--data", last.data).stdout
    with last:
        async with Member(last.url, party.player.token) as mira, Host(last.url, first.host_key) as host:
            assert texts(await mira.view()) == ["on SQLite", "on Redis"]
            assert (await host.json("GET", f"{mira.path}/invites"))["invites"] == party.invites

"""Windows CPython under Wine, started by the file that a GM double-clicks. `scripts/wine` runs these."""

import asyncio
import os
import shutil
import socket
import struct
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest

from tablehost.tables.catalog import installed_games
from tablehost_client import Member
from tests.support.checks import eventually, texts
from tests.support.packages import ROOT
from tests.support.pictures import picture
from tests.support.server import Server
from tests.support.tunnel import STAND_IN

FOLDER = Path(os.environ["WINE_FOLDER"])
# numpy needs the C library that comes with Python, not Wine's. A crash must not wait for a debugger.
OVERRIDES = "ucrtbase=n,b;winedbg.exe,mscoree,mshtml="
WINE = {"WINEPREFIX": str(FOLDER / "prefix"), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": OVERRIDES}
DOWNLOAD = FOLDER / "prefix/drive_c/Jürgens Spiele (1)/tablehost"
DOUBLE_CLICK = ["wine", "cmd", "/c", "call", r"C:\Jürgens Spiele (1)\tablehost\Start Tablehost.cmd"]
PYTHON = DOWNLOAD / ".venv/Scripts/python.exe"


def on_windows(path):
    return "Z:" + str(path).replace("/", "\\")


class Windows(Server):
    def __init__(self, folder, *, python=True):
        pip = dict.fromkeys(name for name in os.environ if name.startswith(("PIP_", "PYTHON")))
        env = {"PIP_NO_INDEX": 1, "PIP_FIND_LINKS": on_windows(FOLDER / "wheels"), "LC_ALL": "C.UTF-8"}
        path = [folder, *((FOLDER / "python", FOLDER / "python/Library/bin") if python else ())]
        env |= {"WINEPATH": ";".join(map(on_windows, path)), "TABLEHOST_DATA": on_windows(folder / "data")}
        env |= {"BROWSER": "browser.cmd"}
        super().__init__(folder, env=pip | WINE | env, launcher=["wine", PYTHON, "-m", "tablehost"])
        (folder / "browser.cmd").write_text(f'@echo %* > "{on_windows(folder / "opened")}"\n')

    def command(self):
        """Through pipes, since Python under Wine cannot print into a file of Linux's."""
        return ["sh", "-c", 'echo | "$@" 2>&1 | cat', "-", *DOUBLE_CLICK]

    def run(self, *command):
        done = subprocess.run(
            command, env=self.env, input=b"\r\n", stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )
        return done.returncode, done.stdout.decode(errors="replace")

    def kill(self):
        """Everything in this Wine prefix, which is ours alone."""
        for flag in ("--kill", "--wait"):
            subprocess.run(["wineserver", flag], env=self.env)
        self.process.wait()


@pytest.fixture(scope="module")
def download():
    subprocess.run(["wine", "wineboot", "--init"], env=os.environ | WINE, check=True)
    subprocess.run(["wine", "winecfg", "-v", "win10"], env=os.environ | WINE, check=True)
    subprocess.run(["wineserver", "--wait"], env=os.environ | WINE)
    shutil.rmtree(DOWNLOAD, ignore_errors=True)
    listed = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listed, cwd=ROOT, text=True).split("\0")[:-1]:
        (DOWNLOAD / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, DOWNLOAD / name)


@pytest.fixture(scope="module")
def windows(download, tmp_path_factory):
    server = Windows(tmp_path_factory.mktemp("windows"))
    server.start_seconds = 600
    with server:
        yield server


def test_without_python_it_says_where_to_get_it(download, tmp_path):
    bare = Windows(tmp_path, python=False)
    status, said = bare.run(*DOUBLE_CLICK)
    assert (status, "https://www.python.org/downloads/" in said) == (1, True), said


async def test_a_double_click_shows_progress_and_opens_the_browser_each_time(windows):
    assert "2 of 2: downloading what it needs ." in windows.log
    opened = windows.folder / "opened"
    assert f"http://localhost:{windows.port}/#host={windows.host_key}" in opened.read_text()
    opened.unlink()
    status, said = windows.run(*DOUBLE_CLICK)
    assert (status, "running already" in said, "Setting" in said) == (0, True, False), said
    await eventually(opened.exists)


@pytest.mark.parametrize("game", installed_games())
async def test_a_game_plays(windows, new_party, game):
    party = await new_party(windows, game, "demo")
    gm, player = await party.connect(party.gm), await party.connect(party.player)
    await player.do("chat.say", text="Grüße")
    card = (await player.do("dice.roll", formula="2d6"))["card"]
    await gm.until(lambda view: card in view["cards"] and "Grüße" in texts(view))
    await party.gm.upload_picture(picture())
    script = await party.gm.request("GET", f"/static/games/{game}/index.js")
    assert script.headers["content-type"].startswith("text/javascript")


def test_it_outlives_a_hundred_reset_connections(windows):
    for _ in range(100):
        with socket.create_connection(("127.0.0.1", windows.port)) as connection:
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    assert windows.ready()
    assert "Traceback" not in windows.log


async def test_it_outlives_more_connections_than_windows_can_watch(windows):
    with ExitStack() as stack:
        crowd = [
            stack.enter_context(socket.create_connection(("127.0.0.1", windows.port))) for _ in range(600)
        ]
        crowd[-1].settimeout(60)
        assert crowd[-1].recv(1) == b""
    await asyncio.sleep(2)
    assert windows.ready()


def test_a_busy_port_is_named(windows, tmp_path):
    status, said = windows.run(*windows.launcher, "serve", "--data", on_windows(tmp_path))
    assert (status, "another program is using that port" in said) == (1, True), said


async def test_the_home_network_and_a_tunnel_come_and_go(windows):
    stand_in = windows.folder / "cloudflared.cmd"
    stand_in.write_text(f'@python "{on_windows(STAND_IN)}" "{on_windows(windows.folder)}" %*\n')
    async with windows.host() as host:

        async def is_up():
            return (await host.json("GET", "/api/reach"))["tunnel"]["state"] == "up"

        home = await host.json("POST", "/api/reach", json={"mode": "home"})
        assert httpx.get(f"{home['invite_url']}/api/health", trust_env=False).is_success
        await host.json("POST", "/api/reach", json={"mode": "online"})
        await eventually(is_up)
        assert (await host.json("POST", "/api/reach", json={"mode": "computer"}))["invite_url"] is None
    beat = windows.folder / "alive"
    time.sleep(0.5)
    beat.unlink()
    time.sleep(0.5)
    assert not beat.exists()


async def test_backups_restore_here_and_on_linux(windows, new_party, start_server, tmp_path):
    party, file = await new_party(windows, "nimble", "demo"), tmp_path / "backup.zip"
    await party.player.do("chat.say", text="kept")
    assert windows.run(*windows.launcher, "backup", on_windows(file))[0] == 0
    linux = start_server()
    assert linux.cli("restore", file).returncode == 0
    async with Member(linux.url, party.player.token) as mira:
        assert texts(await mira.view())[-1] == "kept"

    shutil.rmtree(windows.data / "backups", ignore_errors=True)
    windows.restart()
    async with windows.host() as host:
        day = (await eventually(lambda: list(windows.data.glob("backups/*.zip"))))[0].stem
        copy = await host.json("POST", "/api/backups/restore", json={"day": day, "table": party.id})
    assert copy["id"] != party.id
    assert "Traceback" not in windows.log


def test_the_test_command_runs_and_workers_keep_their_limits(windows):
    script = r"C:\Jürgens Spiele (1)\tablehost\scripts\test.cmd"
    tests = ("tests/games/heroquest", "tests/tables/test_workers.py")
    status, said = windows.run("wine", "cmd", "/c", "call", script, "-n0", *tests)
    assert status == 0, said

import asyncio
import json
import os
import pty
import signal
import socket
import subprocess
import sys

import httpx
import psutil
import pytest

from tests.support.checks import eventually, refusal, texts
from tests.support.packages import ROOT
from tests.support.server import Server
from tests.support.sockets import greeted


@pytest.mark.parametrize(
    ("args", "env", "cause"),
    [
        (["--workers", "2"], {}, "--workers needs Redis"),
        (["--public-url", "table.example"], {}, "must start with https://"),
        ([], {"TABLEHOST_MAX_DICE": "many"}, "TABLEHOST_MAX_DICE is not usable"),
        ([], {"TABLEHOST_LOG_LEVEL": "loud"}, "TABLEHOST_LOG_LEVEL is not usable"),
        ([], {"REDIS_URL": "redis.local"}, "REDIS_URL is not usable"),
    ],
)
def test_a_bad_setting_gets_one_plain_line(tmp_path, args, env, cause):
    done = Server(tmp_path, env=env).cli("serve", *args)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert cause in done.stderr


def test_a_second_server_is_told_what_is_taken(server, tmp_path):
    assert "Another Tablehost is using" in server.cli("serve").stderr
    assert "using that port. Try another --port" in server.cli("serve", "--data", tmp_path).stderr


def test_the_server_listens_on_loopback_only(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert [found.laddr.ip for found in sockets if found.status == "LISTEN"] == ["127.0.0.1"]


def test_a_terminal_gets_the_host_link(tmp_path):
    idle, (screen, terminal) = Server(tmp_path), pty.openpty()
    with (
        subprocess.Popen(idle.command(), env=idle.env, stdout=terminal) as process,
        os.fdopen(screen) as lines,
    ):
        os.close(terminal)
        link = next(line for line in lines if "#host=" in line)
        process.kill()
    assert link.strip() == f"http://localhost:{idle.port}/#host={idle.host_key}"


async def test_invites_use_the_public_url(start_server):
    async with start_server(args=["--public-url", "https://table.example/"]).host() as host:
        assert (await host.json("GET", "/api/about"))["invite_url"] == "https://table.example"


async def test_workers_share_a_table_and_stop_together(start_server, redis_server, example_env, new_party):
    server = start_server(redis=redis_server, args=["--workers", "2"], env=example_env)
    party = await new_party(server, "liars")
    lives = [await party.connect(party.player) for _ in range(8)]
    await asyncio.gather(*(live.do("chat.say", text="hi") for live in lives))
    for live in lives:
        await live.until(lambda view: texts(view) == ["hi"] * 8)
    children = psutil.Process(server.process.pid).children()
    workers = [child for child in children if "spawn_main" in " ".join(child.cmdline())]
    assert len(workers) == 2
    assert await asyncio.to_thread(server.stop) == 0
    assert not any(worker.is_running() for worker in workers)


async def test_shutdown_tells_sockets_to_come_back_and_closes_the_store(either_server, new_party):
    party = await new_party(either_server, "liars")
    async with greeted(party, party.player) as socket:
        assert await asyncio.to_thread(either_server.stop) in (0, -signal.SIGTERM)
        await socket.wait_closed()
    assert socket.close_code == 1012
    assert list(either_server.data.glob("*-wal")) == []
    assert "Traceback" not in either_server.log


async def test_logs_are_json_lines_without_secrets(start_server, example_env, new_party):
    server = start_server(env=example_env | {"TABLEHOST_LOG_LEVEL": "debug"})
    party = await new_party(server, "liars", name="forged\nline")
    live = await party.connect(party.player)
    await live.do("chat.say", text="whispered words", to=[party.gm.id])
    with refusal("bad_formula"):
        await live.do("dice.roll", formula="whispered words")
    await asyncio.to_thread(server.stop)
    secrets = [server.host_key, party.player.token, *party.invites.values(), "whispered", "forged"]
    assert [secret for secret in secrets if secret in server.log] == []
    events = [json.loads(line)["event"] for line in server.log.splitlines()[2:]]
    assert "table created" in events


async def test_the_app_also_serves_sockets_under_a_plain_uvicorn(start_server, new_party):
    plain = (
        "import os, uvicorn\n"
        "uvicorn.run('tablehost.app:create_app', factory=True, port=int(os.environ['PORT']))"
    )
    party = await new_party(start_server(launcher=[sys.executable, "-c", plain]), "nimble")
    live = await party.connect(party.player)

    card = (await live.do("chat.say", text="Hello"))["card"]

    assert live.view["cards"][card]["text"] == "Hello"
    for number in range(25):
        await live.do("note.save", title=str(number), text="é" * 50_000, share="party")
    assert (await party.connect(party.player)).view == live.view


async def test_a_double_click_passes_a_busy_port_and_a_second_one_finds_the_first(tmp_path):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" >> "{opened}"\n')
    browser.chmod(0o755)
    opened.touch()
    idle = Server(tmp_path, env={"BROWSER": browser})
    with (
        socket.create_server(("127.0.0.1", idle.port)),
        subprocess.Popen([ROOT / "Start Tablehost.command"], env=idle.env, cwd=tmp_path) as first,
    ):
        try:
            link = (await eventually(opened.read_text, 120)).strip()
            assert link.endswith(f"/#host={idle.host_key}") and f":{idle.port}/" not in link
            assert httpx.get(link, timeout=60).is_success
            assert "running already" in idle.cli("serve", "--open").stdout
            assert opened.read_text().split() == [link, link]
        finally:
            first.kill()

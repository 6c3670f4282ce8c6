"""The files in deploy/, with real processes in place of containers."""

import asyncio
import re
import shlex
import sys
from pathlib import Path

from tablehost.settings import ServerSettings
from tests.support.checks import texts
from tests.support.packages import ROOT
from tests.support.server import HOST_KEY, Process, Redis, Server, program

DEPLOY = ROOT / "deploy"


class Caddy(Process):
    """The shipped Caddyfile on loopback, over plain HTTP: a certificate would need the internet."""

    host_key = HOST_KEY
    host = Server.host

    def __init__(self, folder, nodes):
        super().__init__(folder)
        options = "{\nadmin off\nauto_https off\ndefault_bind 127.0.0.1\n}\n"
        (folder / "Caddyfile").write_text(options + (DEPLOY / "Caddyfile").read_text())
        self.env |= dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(folder))
        self.env |= {"DOMAIN": self.url, "NODES": " ".join(f"127.0.0.1:{node.port}" for node in nodes)}

    def command(self):
        return [program("caddy"), "run", "--config", "Caddyfile"]


async def test_play_goes_on_behind_caddy_when_either_node_dies(
    start_server, example_env, new_party, tmp_path
):
    redis_args = re.search(r"command: redis-server (.*)", (DEPLOY / "compose.yaml").read_text())[1].split()
    with Redis(tmp_path / "redis", ["--appendonly", "no", *redis_args]) as redis:
        nodes = [start_server(redis=redis, env=example_env) for _ in range(2)]
        assert "warning" not in nodes[0].log
        with Caddy(tmp_path / "caddy", nodes) as caddy:
            party = await new_party(caddy, "liars")
            gm, mira = await party.connect(party.gm), await party.connect(party.player)
            for node in nodes:
                async with node.host() as host:
                    assert "tablehost_sockets 1.0" in (await host.request("GET", "/metrics")).text
            for number, node in enumerate(nodes):
                node.kill()
                await mira.do("chat.say", text=str(number))
                await gm.until(lambda view, number=number: str(number) in texts(view))
                await asyncio.to_thread(node.start)
            assert texts(await party.spectator.view()) == ["0", "1"]


def test_the_procfile_and_the_unit_start_a_server(tmp_path):
    unit = re.search(r"ExecStart=(.*)", (DEPLOY / "tablehost.service").read_text())[1]
    for line in ((ROOT / "Procfile").read_text().removeprefix("web:"), unit):
        name, verb, *args = shlex.split(line)
        launcher = [Path(sys.executable).with_name(Path(name).name)]
        with Server(tmp_path, launcher=launcher, args=[*args, "--host", "127.0.0.1"]) as server:
            assert verb == "serve" and server.ready()


def test_deploy_files_and_the_manual_name_only_real_settings():
    known = {f"TABLEHOST_{name.upper()}" for name in (*ServerSettings.__struct_fields__, "token")}
    named = {
        path.name: set(re.findall(r"TABLEHOST_[A-Z_]+", path.read_text()))
        for path in (*DEPLOY.iterdir(), ROOT / "docs/hosting.md")
    }
    assert set().union(*named.values()) == named["hosting.md"] == known

"""Real processes on loopback: `tablehost serve`, redis-server, and a party of members at a table."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import AsyncExitStack, suppress
from pathlib import Path

import httpx
import psutil
import redis

from tablehost_client import Host, join

HOST_KEY = "host-key-for-tests"
TABLEHOST = (sys.executable, "-m", "tablehost")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def program(name):
    path = shutil.which(name)
    assert path, f"The tests need {name} on the PATH."
    return path


def clean_environment(**extra):
    """Without the settings of whoever runs the tests, so that their own server and Redis are left alone."""
    own = ("TABLEHOST_", "REDIS_URL", "PORT")
    env = {name: value for name, value in os.environ.items() if not name.startswith(own)} | extra
    return {name: str(value) for name, value in env.items() if value is not None}


class Process:
    """A program on a port of its own. It can be killed, and started again on the same port."""

    def __init__(self, folder):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.env = clean_environment()
        self.process = None
        self._log = self.folder / f"{self.port}.log"

    def command(self):
        raise NotImplementedError

    def ready(self):
        raise NotImplementedError

    @property
    def log(self):
        """Everything it has printed."""
        return self._log.read_text(errors="replace")

    def start(self):
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                self.command(),
                env=self.env,
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + 60
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError, httpx.TransportError, redis.RedisError):
                if self.ready():
                    return self
            time.sleep(0.03)
        self.kill()
        raise RuntimeError(f"{self.command()[0]} did not start:\n{self.log}")

    def kill(self):
        """kill -9, with any workers it started."""
        if self.process and self.process.poll() is None:
            for process in (*psutil.Process(self.process.pid).children(recursive=True), self.process):
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            self.process.wait()

    def stop(self):
        """Ask it to shut down. Returns its exit status."""
        self.process.send_signal(signal.SIGTERM)
        return self.process.wait(30)

    def restart(self):
        self.kill()
        return self.start()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()


class Redis(Process):
    """Durable unless `args` say otherwise."""

    def __init__(self, folder, args=()):
        super().__init__(folder)
        self.args = args
        self.url = f"redis://127.0.0.1:{self.port}"
        self.client = redis.Redis(port=self.port, host="127.0.0.1", retry=None, protocol=2)

    def command(self):
        durable = ("--appendonly", "yes", "--appendfsync", "always", "--save", "")
        return [
            program("redis-server"),
            "--bind",
            "127.0.0.1",
            "--port",
            str(self.port),
            *durable,
            *self.args,
        ]

    def ready(self):
        return self.client.ping()


class Server(Process):
    """`tablehost serve`, without rate limits. A value of None in `env` removes that variable."""

    def __init__(self, folder, *, redis=None, args=(), env=None, launcher=TABLEHOST):
        super().__init__(folder)
        self.url = f"http://127.0.0.1:{self.port}"
        self.data = self.folder / "data"
        self.host_key = HOST_KEY
        self.args = args
        self.launcher = launcher
        settings = {
            "TABLEHOST_HOST_KEY": HOST_KEY,
            "TABLEHOST_COMMAND_RATE": 0,
            "TABLEHOST_DATA": self.data,
            "PORT": self.port,
            "REDIS_URL": redis and redis.url,
        }
        self.env = clean_environment(**settings | (env or {}))

    def command(self):
        return [*self.launcher, "serve", *self.args]

    def ready(self):
        return httpx.get(f"{self.url}/api/health", verify=False).is_success

    def host(self):
        """The host's client, for `async with`."""
        return Host(self.url, self.host_key)

    def cli(self, *args):
        """Run another `tablehost` command with this server's settings."""
        command = [*self.launcher, *map(str, args)]
        return subprocess.run(
            command, env=self.env, cwd=self.folder, capture_output=True, text=True, timeout=120
        )


class Party:
    """A new table with `gm`, `players` and `spectator`, each a `tablehost_client.Member`.

    async with Party(server, "nimble", "demo") as party:
        live = await party.connect(party.player)
    """

    def __init__(self, server, game="nimble", template=None, *, players=2, name="Test table"):
        self.server = server
        self._new = (game, name, template)
        self._names = ["Mira", "Bram", "Cleo", "Dov", *(f"Player {n + 1}" for n in range(4, players))][
            :players
        ]
        self._stack = AsyncExitStack()

    async def __aenter__(self):
        self.host = await self._stack.enter_async_context(self.server.host())
        created = await self.host.create_table(*self._new)
        self.id, self.invites = created["id"], created["invites"]
        self.gm = await self.join("gm", "GM")
        self.players = [await self.join("player", name) for name in self._names]
        self.spectator = await self.join("spectator", "Watcher")
        return self

    async def __aexit__(self, *_):
        await self._stack.aclose()

    @property
    def player(self):
        return self.players[0]

    def link(self, role):
        """The invite link, as a person would open it."""
        return f"{self.server.url}/t/{self.id}#{self.invites[role]}"

    async def join(self, role, name):
        member = await join(self.server.url, self.id, self.invites[role], name)
        return await self._stack.enter_async_context(member)

    async def connect(self, member, *, server=None, hooks=()):
        """A live `Connection`, to another node if `server` is given. `frames` lists what it received."""
        connection = member.connect(hooks)
        connection.url = (server or self.server).url
        connection.frames = []
        connection.on_frame = connection.frames.append
        return await self._stack.enter_async_context(connection)

"""Real programs on loopback, each on a port of its own, to kill and start again."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from typing import Protocol, Self

import httpx
import psutil
import redis

from tablehost_client import Host

HOST_KEY = "host-key-for-tests"
TABLEHOST = (sys.executable, "-m", "tablehost")
PORT_BLOCK = 500


def _own_ports() -> Iterator[int]:
    """Below those that outgoing connections take. Holding a block's first port claims it for this process."""
    for first in range(12_000, 32_000, PORT_BLOCK):
        with suppress(OSError), socket.create_server(("127.0.0.1", first)):
            yield from cycle(range(first + 1, first + PORT_BLOCK))


_PORTS = _own_ports()


def free_port() -> int:
    """No other test takes it, not even while its server is down."""
    for port in islice(_PORTS, PORT_BLOCK):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise RuntimeError("No port is free.")


def program(name: str) -> str:
    path = shutil.which(name)
    if path is None:
        raise RuntimeError(f"This needs {name} on the PATH.")
    return path


def clean_environment(**extra: object) -> dict[str, str]:
    """Without the settings of whoever runs this, so that their own server and Redis are left alone."""
    own = ("TABLEHOST_", "REDIS_URL", "PORT", "AWS_")
    env = {name: value for name, value in os.environ.items() if not name.startswith(own)} | extra
    return {name: str(value) for name, value in env.items() if value is not None}


class Process:
    start_seconds = 60

    def __init__(self, folder: Path) -> None:
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = clean_environment()
        self.process: subprocess.Popen[bytes]
        self._log = self.folder / f"{self.port}.log"

    def command(self) -> list[str]:
        raise NotImplementedError

    def ready(self) -> bool:
        return httpx.get(f"{self.url}/api/health", verify=False).is_success

    @property
    def log(self) -> str:
        """Everything it has printed."""
        return self._log.read_text(errors="replace")

    @property
    def cpu_seconds(self) -> float:
        times = psutil.Process(self.process.pid).cpu_times()
        return times.user + times.system

    @property
    def megabytes(self) -> float:
        return float(psutil.Process(self.process.pid).memory_info().rss / 1e6)

    def start(self) -> Self:
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                self.command(),
                env=self.env,
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + self.start_seconds
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError, httpx.TransportError, redis.RedisError):
                # Far cheaper than making an HTTP client for each try.
                socket.create_connection(("127.0.0.1", self.port)).close()
                if self.ready():
                    return self
            time.sleep(0.03)
        self.kill()
        raise RuntimeError(f"{self.command()[0]} did not start:\n{self.log}")

    def kill(self) -> None:
        """kill -9, with any workers it started."""
        if self.process.poll() is None:
            workers = psutil.Process(self.process.pid).children(recursive=True)
            self.process.kill()
            for worker in workers:
                with suppress(psutil.NoSuchProcess):
                    worker.kill()
            self.process.wait()

    def stop(self) -> int:
        """Ask it to shut down. Returns its exit status."""
        self.process.send_signal(signal.SIGTERM)
        return self.process.wait(30)

    def restart(self) -> Self:
        self.kill()
        return self.start()

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.kill()


class Redis(Process):
    """Durable unless `args` say otherwise."""

    def __init__(self, folder: Path, args: Sequence[str] = ()) -> None:
        super().__init__(folder)
        self.args = args
        self.url = f"redis://127.0.0.1:{self.port}"
        self.client = redis.Redis.from_url(self.url, protocol=2)

    def command(self) -> list[str]:
        address = ("--bind", "127.0.0.1", "--port", str(self.port))
        durable = ("--appendonly", "yes", "--appendfsync", "always", "--save", "")
        return [program("redis-server"), *address, *durable, *self.args]

    def ready(self) -> bool:
        return bool(self.client.ping())


class Addressed(Protocol):
    url: str


class Server(Process):
    """`tablehost serve`, without rate limits. A value of None in `env` removes that variable."""

    def __init__(
        self,
        folder: Path,
        *,
        redis: Addressed | None = None,
        args: Sequence[str] = (),
        env: Mapping[str, object] | None = None,
        launcher: Sequence[str] = TABLEHOST,
    ) -> None:
        super().__init__(folder)
        self.data = self.folder / "data"
        self.host_key = HOST_KEY
        self.args = args
        self.launcher = launcher
        settings = {
            "TABLEHOST_HOST_KEY": HOST_KEY,
            "TABLEHOST_COMMAND_RATE": 0,
            "TABLEHOST_DATA": self.data,
            "PORT": self.port,
            "REDIS_URL": redis.url if redis else None,
        }
        self.env = clean_environment(**{**settings, **(env or {})})

    def command(self) -> list[str]:
        return [*self.launcher, "serve", *self.args]

    def host(self) -> Host:
        """The host's client, for `async with`."""
        return Host(self.url, self.host_key)

    def cli(self, *args: object) -> subprocess.CompletedProcess[str]:
        """Run another `tablehost` command with this server's settings."""
        command = [*self.launcher, *map(str, args)]
        return subprocess.run(
            command, env=self.env, cwd=self.folder, capture_output=True, text=True, timeout=120
        )

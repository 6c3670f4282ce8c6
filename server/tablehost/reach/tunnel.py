"""A quick tunnel from Cloudflare's `cloudflared`: started, read, and started again when it dies."""

import asyncio
import os
import re
import shutil
import sys
import time
from pathlib import Path
from subprocess import PIPE, STDOUT, Popen
from threading import Thread
from typing import IO, Literal

import structlog
from msgspec import Struct

ADDRESS_SECONDS = 30.0
"""`cloudflared` gives up its own request for an address after 15."""
LONGEST_PAUSE_SECONDS = 60
DOWNLOADS = "https://github.com/cloudflare/cloudflared/releases/latest"
# An error names api.trycloudflare.com, which is where it asks for an address.
_ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com(?![\w.-])")
_CONNECTED = re.compile(r"Registered tunnel connection|Connection \S+ registered")
_STAMP = re.compile(r"^\S+Z [A-Z]{3} ")

logger = structlog.get_logger()


class Status(Struct, frozen=True):
    state: Literal["starting", "connecting", "up", "missing", "silent", "failed"]
    """`connecting` has an address that may not answer yet. After the last three it is tried again."""
    url: str | None = None
    said: str = ""
    """The program's last line before it failed."""


def find_program() -> str | None:
    """Also where its installers put it, since a running server's PATH does not learn of that."""
    installed = {
        "win32": [f"{os.environ.get('PROGRAMFILES(X86)', 'C:/Program Files (x86)')}/cloudflared"],
        "darwin": ["/usr/local/bin", "/opt/homebrew/bin"],
    }
    folders = [*os.get_exec_path(), *installed.get(sys.platform, [])]
    return shutil.which("cloudflared", path=os.pathsep.join(folders))


class Tunnel:
    def __init__(self, target: str) -> None:
        self.status = Status("starting" if find_program() else "missing")
        self._target = target
        self._said = ""
        self._supervising = asyncio.create_task(self._supervise())

    async def close(self) -> None:
        self._supervising.cancel()
        await asyncio.wait([self._supervising])

    async def _supervise(self) -> None:
        pause = 1
        while True:
            program, began = await self._installed(), time.monotonic()
            try:
                self.status = await self._run(program)
            except OSError as error:
                self.status = Status("failed", said=str(error))
            if time.monotonic() - began > LONGEST_PAUSE_SECONDS:
                pause = 1
            logger.warning("the tunnel is down", said=self.status.said, next_try_in=pause)
            await asyncio.sleep(pause)
            pause = min(2 * pause, LONGEST_PAUSE_SECONDS)  # Cloudflare bars those who ask too often.

    async def _installed(self) -> str:
        if not find_program():
            self.status = Status("missing")
            logger.warning(f"Playing online needs the program cloudflared. Install it from {DOWNLOADS}")
        while not (program := find_program()):
            await asyncio.sleep(1)
        if self.status.state == "missing":
            self.status = Status("starting")
        return program

    async def _run(self, program: str) -> Status:
        """Until it dies or hangs. With a thread, because the loop that Windows needs starts no processes."""
        keeper = [sys.executable, "-P", str(Path(__file__).with_name("keeper.py"))]
        process = Popen(
            [*keeper, program, "tunnel", "--url", self._target],
            stdin=PIPE,
            stdout=PIPE,
            stderr=STDOUT,
            env=os.environ | {"NO_AUTOUPDATE": "true"},
        )
        assert process.stdin and process.stdout
        lines: list[str] = []
        reader = Thread(target=_read, args=(process.stdout, lines), daemon=True)
        reader.start()
        deadline, self._said = time.monotonic() + ADDRESS_SECONDS, ""
        try:
            while process.poll() is None:
                await asyncio.sleep(0.1)
                self._hear(lines)
                if not self.status.url and time.monotonic() > deadline:
                    return Status("silent")
            await asyncio.to_thread(reader.join, 1)
            self._hear(lines)
            return Status("failed", said=self._said)
        finally:
            process.stdin.close()
            await asyncio.to_thread(process.wait)

    def _hear(self, lines: list[str]) -> None:
        while lines:
            line = lines.pop(0)
            self._said = "" if " INF " in line else _STAMP.sub("", line)[:300]
            if not self.status.url and (found := _ADDRESS.search(line)):
                self.status = Status("connecting", found[0])
                logger.info("the tunnel has an address", url=found[0])
            elif self.status.url and _CONNECTED.search(line):
                self.status = Status("up", self.status.url)


def _read(output: IO[bytes], lines: list[str]) -> None:
    with output:
        for line in output:
            if text := line.decode(errors="replace").strip():
                lines.append(text)

"""A server's surroundings, made up: its network adapters, and the only `cloudflared` that it can find."""

import json
import sys
from pathlib import Path

STAND_IN = Path(__file__).with_name("cloudflared.py")
LAUNCHER = """
import json, pathlib, sys
from tablehost import adapters, cli
from tablehost.reach import tunnel
listed = pathlib.Path(sys.argv.pop(1))
adapters.adapters = lambda: [adapters.Adapter(*one) for one in json.loads(listed.read_text()).items()]
tunnel.ADDRESS_SECONDS = float(sys.argv.pop(1))
cli.main()
"""


def address(run):
    return f"https://made-up-words-{run}.trycloudflare.com"


class Surroundings:
    """The adapters are further loopback addresses, so nothing listens beyond this computer."""

    def __init__(self, folder):
        self.folder = folder
        self.connect({"Wi-Fi": "127.0.0.2", "Ethernet": "127.0.0.3"})

    def options(self, patience=30, **env):
        """For `start_server`."""
        launcher = [sys.executable, "-c", LAUNCHER, self.folder / "adapters", str(patience)]
        return {"launcher": launcher, "env": {"PATH": self.folder, **env}}

    def connect(self, adapters):
        (self.folder / "next").write_text(json.dumps(adapters))
        (self.folder / "next").replace(self.folder / "adapters")

    def install(self, *plan):
        """Each run does the next of `plan`: refuse, hang or work. After that they work."""
        (self.folder / "plan").write_text(" ".join(plan))
        script = self.folder / "next"
        script.write_text(f'#!/bin/sh\nexec "{sys.executable}" "{STAND_IN}" "{self.folder}" "$@"\n')
        script.chmod(0o755)
        script.replace(self.folder / "cloudflared")

    @property
    def runs(self):
        """The process id and the arguments of each."""
        lines = (self.folder / "runs").read_text().splitlines()
        return [(int(pid), args) for pid, args in (line.split(" ", 1) for line in lines)]

"""Stands in for `cloudflared`, and connects to nothing. Its first argument is a folder.

Each run takes the next line of `plan` there, and adds its process id and arguments to `runs`.
"""

import os
import signal
import sys
import time
from pathlib import Path

folder = Path(sys.argv[1])
with (folder / "runs").open("a+") as runs:
    runs.seek(0)
    number = len(runs.readlines())
    print(os.getpid(), *sys.argv[2:], file=runs)
plan = (folder / "plan").read_text().split() if (folder / "plan").exists() else []
act = plan[number] if number < len(plan) else "work"


def log(text):
    print(f"2026-01-01T20:00:00Z INF {text}", file=sys.stderr, flush=True)


log("Terms are at https://www.cloudflare.com/website-terms/")
if act == "refuse":
    sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": refused')
if act == "hang":
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
else:
    log(f"|  https://made-up-words-{number + 1}.trycloudflare.com  |")
    log("Registered tunnel connection connIndex=0")
while True:
    (folder / "alive").touch()
    time.sleep(0.1)

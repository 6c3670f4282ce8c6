"""Makes .venv with the pinned versions, unless it is up to date. The argument `dev` adds the test tools."""

import os
import subprocess
import sys
import time
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryFile

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def step(title: str, command: list[str | Path], advice: str) -> None:
    """Shows a dot a second, and what the command printed only if it fails."""
    print(title, end=" ", file=sys.stderr, flush=True)
    with TemporaryFile() as printed:
        process = subprocess.Popen(
            command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=printed, stderr=printed
        )
        while process.poll() is None:
            print(end=".", file=sys.stderr, flush=True)
            time.sleep(1)
        if process.returncode:
            printed.seek(0)
            sys.exit(f" failed.\n\n{printed.read().decode(errors='replace')[-3000:]}\n{advice}")
    print(" done.", file=sys.stderr)


def runs(*args: str) -> bool:
    """False once the Python that .venv was made from has been removed."""
    return PYTHON.exists() and subprocess.run([PYTHON, *args], capture_output=True).returncode == 0


def main(extra: str = "") -> None:
    pinned = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    wanted = sha256(pinned + os.fsencode(ROOT)).hexdigest()
    stamp = VENV / f"ready-{extra or 'run'}"
    if stamp.exists() and stamp.read_bytes() == wanted.encode() and runs("-c", ""):
        return
    print("Setting Tablehost up. This takes a minute or two, the first time only.", file=sys.stderr)
    if not runs("-m", "pip", "--version"):
        step(
            "1 of 2: making room in the folder .venv",
            [sys.executable, "-m", "venv", "--clear", VENV],
            "Move Tablehost's folder to a place where you may write, such as Documents, and start it again.",
        )
    install = ["install", "--disable-pip-version-check", "--constraint", "constraints.txt", "--editable"]
    step(
        "2 of 2: downloading what it needs",
        [PYTHON, "-m", "pip", *install, f".[{extra}]" if extra else "."],
        "The download did not finish. Check your internet connection, and start Tablehost again.",
    )
    stamp.write_text(wanted)


if __name__ == "__main__":
    main(*sys.argv[1:])

"""Installing packages as a user would."""

import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).parents[2]


def pip(*args, python=sys.executable):
    done = subprocess.run([python, "-m", "pip", *map(str, args)], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def install_example(folder):
    pip("install", "--no-deps", "--no-build-isolation", "--target", folder, ROOT / "examples/liars-dice")
    return folder


def install_wheel(folder):
    """Builds the wheel and installs it in a new environment. Returns that environment's `tablehost`."""
    pip("wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", folder, ROOT)
    venv.create(folder / "env")
    python = folder / "env/bin/python"
    pip("--python", python, "install", "--no-compile", "-c", ROOT / "constraints.txt", *folder.glob("*.whl"))
    where = [python, "-c", "import tablehost; print(tablehost.__file__)"]
    assert subprocess.check_output(where, cwd=folder, text=True).startswith(str(folder))
    return folder / "env/bin/tablehost"

"""Installing packages as a user would."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def pip(*args, python=sys.executable):
    done = subprocess.run([python, "-m", "pip", *map(str, args)], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def install_example(folder):
    pip("install", "--no-deps", "--no-build-isolation", "--target", folder, ROOT / "examples/liars-dice")
    return folder

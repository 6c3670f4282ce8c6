"""Runs a program until standard input closes, as it does however the server ends.

A tunnel that outlived a killed server would put the next one on the internet unasked.
"""

import os
import signal
import sys
from contextlib import suppress
from subprocess import DEVNULL
from threading import Thread

import psutil

GRACE_SECONDS = 2


def main() -> None:
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: None)
    try:
        program = psutil.Popen(sys.argv[1:], stdin=DEVNULL)
    except OSError as error:
        sys.exit(f"{sys.argv[1]}: {error.strerror}")

    def end_with_input() -> None:
        os.read(0, 1)
        with suppress(psutil.NoSuchProcess):
            for started in program.children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    started.kill()
            program.terminate()
            with suppress(psutil.TimeoutExpired):
                program.wait(GRACE_SECONDS)
            program.kill()

    Thread(target=end_with_input, daemon=True).start()
    program.wait()


if __name__ == "__main__":
    main()

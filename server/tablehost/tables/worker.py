"""The program that `Workers` starts. Jobs come on its standard input, and answers leave on its output."""

import pickle
import signal
import sys
import traceback
from contextlib import suppress
from typing import Any, BinaryIO, Literal

import psutil

from tablehost.kit.engine.pickling import pickled
from tablehost_protocol import Rejected

Kind = Literal["progress", "done", "failed"]


def report(progress: object) -> None:
    """For a job: pass something to the `progress` of whoever asked for it."""
    _answer("progress", progress)


def _answer(kind: Kind, value: Any) -> None:
    assert sys.__stdout__
    sys.__stdout__.buffer.write(pickled((kind, value)))
    sys.__stdout__.buffer.flush()


def _serve(jobs: BinaryIO) -> None:
    try:
        work, args = pickle.load(jobs)
        _answer("done", work(*args))
    except Rejected as refusal:
        _answer("failed", refusal)
    except Exception:
        _answer("failed", RuntimeError(f"In a worker process:\n{traceback.format_exc()}"))


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr
    psutil.Process().nice(
        getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", min(psutil.Process().nice() + 5, 19))
    )
    with suppress(BrokenPipeError):  # The server has gone.
        while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
            _serve(sys.stdin.buffer)

"""A worker's part in a rehearsal. It imports no store, so that a new worker starts sooner."""

import pickle
import time
from functools import lru_cache

from tablehost.kit import Json
from tablehost.kit.rehearsal.playing import Outcome, Rehearsal
from tablehost.tables.catalog import game_alone


@lru_cache(maxsize=4)
def _unpacked(game: str, script: bytes) -> Rehearsal:
    return Rehearsal(game_alone(game), pickle.loads(script))


def play(game: str, script: bytes, runs: range, seconds: float) -> list[Outcome]:
    """As many as fit into the time, and at least one."""
    rehearsal, outcomes = _unpacked(game, script), []
    end = time.monotonic() + seconds
    for run in runs:
        outcomes.append(rehearsal.play(run))
        if time.monotonic() >= end:
            break
    return outcomes


def read(game: str, script: bytes, run: int) -> Json:
    return _unpacked(game, script).read(run)

import sys
from pathlib import Path

import pytest

from bench import audit
from bench.faults import FAULTS, WIDER_FAULTS, fault_run
from tests.support.games import GAMES

BROKEN = (sys.executable, Path(__file__).with_name("broken_server.py"))


async def test_every_game_keeps_its_promises_under_faults(example_env):
    outcome = await fault_run(seed=1, rounds=2, env=example_env)
    assert outcome.problems == []
    assert (outcome.games, outcome.faults) == (sorted(GAMES), dict.fromkeys(FAULTS, 2))
    assert outcome.commands > 0 and outcome.resent > 0


@pytest.mark.bucket
async def test_the_same_on_a_cluster_with_a_bucket():
    outcome = await fault_run(seed=1, rounds=1, wide=True)
    assert (outcome.problems, outcome.faults) == ([], dict.fromkeys(WIDER_FAULTS, 1))
    assert {"door.set", "token.move"} <= outcome.played


@pytest.mark.parametrize(
    ("promise", "complaint"),
    [
        ("durability", "acknowledged and lost"),
        ("retries", "applied twice"),
        ("secrets", "a secret leaked"),
        ("convergence", "did not converge"),
    ],
)
async def test_the_audit_fails_when_a_promise_is_broken(example_env, monkeypatch, promise, complaint):
    monkeypatch.setattr(audit, "CONVERGE_SECONDS", 1)
    outcome = await fault_run(seed=1, rounds=0, env=example_env | {"BREAK": promise}, launcher=BROKEN)
    assert any(complaint in problem for problem in outcome.problems)

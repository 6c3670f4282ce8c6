"""Heavy work runs in other processes, within limits."""

import asyncio
import os
import re
import time

import psutil
import pytest

from tablehost.kit import Rejected
from tablehost.kit.engine.limits import DEFAULT_LIMITS, MIB, Limits
from tablehost.tables import worker
from tablehost.tables.workers import Workers


def backtrack():
    worker.report(os.getpid())
    return re.fullmatch(r"(a+)+b", "a" * 80)


def hoard():
    worker.report(os.getpid())
    kept = b"x" * (400 * MIB)
    time.sleep(60)
    return len(kept)


def chatty(number):
    print("This must not end up among the answers.")
    worker.report(number / 2)
    return number * 2


@pytest.fixture
async def pool():
    made = []
    yield lambda **limits: made.append(Workers(Limits(**limits))) or made[-1]
    for one in made:
        await one.release(0)


async def test_answers_progress_and_refusals_come_back_from_one_process(pool):
    workers, heard = pool(), []
    first = await workers.run("a", os.getpid)
    assert await workers.run("a", chatty, 8, progress=heard.append) == 16 and heard == [4]
    with pytest.raises(Rejected, match="Too many dice") as refused:
        await workers.run("a", DEFAULT_LIMITS.enforce, "max_dice", 201, "dice")
    assert (refused.value.code, refused.value.values["limit"]) == ("limit", 200)
    assert "TABLEHOST_MAX_DICE" in refused.value.message
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        await workers.run("a", divmod, 1, 0)
    assert await workers.run("b", os.getpid) == first != os.getpid()
    await workers.release(0)
    assert not psutil.pid_exists(first)


@pytest.mark.parametrize(
    ("work", "limit"), [(backtrack, {"max_work_seconds": 1}), (hoard, {"max_work_bytes": 300 * MIB})]
)
async def test_work_past_a_limit_is_ended_and_refused_by_name(pool, work, limit):
    pids = []
    with pytest.raises(Rejected) as refused:
        await pool(**limit).run("a", work, progress=pids.append)
    assert [refused.value.values["setting"]] == list(limit)
    assert not any(map(psutil.pid_exists, pids))


async def test_a_table_has_one_process_and_cancelling_ends_it(pool):
    workers, pids = pool(), asyncio.Queue()
    stuck = [asyncio.create_task(workers.run("a", backtrack, progress=pids.put_nowait)) for _ in range(2)]
    pid = await pids.get()
    assert await workers.run("b", max, 1, 2) == 2 and pids.empty()
    for task in stuck:
        task.cancel()
    await asyncio.wait(stuck)
    assert not psutil.pid_exists(pid)


async def test_a_process_that_dies_is_a_refusal_and_the_next_job_gets_another(pool):
    workers = pool()
    with pytest.raises(Rejected, match="broke off"):
        await workers.run("a", os._exit, 1)
    assert await workers.run("a", max, 1, 2) == 2

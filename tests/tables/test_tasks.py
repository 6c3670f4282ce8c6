"""Background work ends on shutdown, even when a library swallows its cancellation."""

import asyncio
from contextlib import suppress

import pytest

from tablehost.store.redis_news import News
from tablehost.tables.tasks import Tasks

# These tests count the tasks of their loop, so they cannot share it with Playwright.
pytestmark = pytest.mark.asyncio(loop_scope="function")


class Stubborn:
    """Waits for ever, and ignores the first two cancellations."""

    def __init__(self):
        self.waiting, self.swallowed = asyncio.Event(), 0

    async def __call__(self, *_, **__):
        self.waiting.set()
        while self.swallowed < 2:
            with suppress(asyncio.CancelledError):
                await asyncio.Event().wait()
            self.swallowed += 1
        await asyncio.Event().wait()


async def test_a_loop_that_swallows_its_cancellation_still_ends():
    tasks, work = Tasks(), Stubborn()
    tasks.every(0, work)
    await work.waiting.wait()

    await tasks.stop()

    assert work.swallowed == 2
    assert asyncio.all_tasks() == {asyncio.current_task()}


async def test_work_that_is_started_during_shutdown_never_runs():
    tasks, ran = Tasks(), []

    async def late():
        ran.append(True)

    async def leaving():
        try:
            await asyncio.Event().wait()
        finally:
            tasks.start(late())

    tasks.start(leaving())
    await asyncio.sleep(0)
    await tasks.stop()

    assert ran == []
    assert asyncio.all_tasks() == {asyncio.current_task()}


async def test_a_subscription_that_swallows_its_cancellation_still_ends(monkeypatch):
    news, listen = News(None, print), Stubborn()
    monkeypatch.setattr(news, "_run", listen)
    await news.follow("news")
    await listen.waiting.wait()

    await news.close()

    assert listen.swallowed == 2
    assert asyncio.all_tasks() == {asyncio.current_task()}

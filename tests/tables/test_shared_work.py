import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Event

from tablehost.tables.shared_work import SharedWork


async def test_work_is_done_once_newest_first_and_not_for_those_who_left():
    started, gate = [], Event()

    def draw(name):
        started.append(name)
        gate.wait()
        return name

    with ThreadPoolExecutor(1) as executor:
        shared = SharedWork(executor, 100, len)
        names = ["first", "left", "old", "new", "new"]
        asked = [asyncio.ensure_future(shared.result(name, partial(draw, name))) for name in names]
        await asyncio.sleep(0)
        asked.pop(1).cancel()
        await asyncio.wait(asked, timeout=0.01)
        gate.set()

        assert await asyncio.gather(*asked) == ["first", "old", "new", "new"]
        assert await shared.result("old", partial(draw, "again")) == "old"
    assert started == ["first", "new", "old"]

"""Freeing many objects one at a time. All at once, it would stop every table for tenths of a second.

The objects are only held a little longer, so whoever else has them is not disturbed.
"""

import ctypes
import gc
import platform
import time
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache, partial
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar
from weakref import finalize

from tablehost.tables.rests import with_rests

T = TypeVar("T")
MANY = 1000
"""Python takes what is freed off its count of young objects. So that they do not pile up, they are
collected after so many."""
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_GRACE_SECONDS = 0.5
"""For the last holder of the containers to let go."""
_WAITING = SimpleQueue[tuple[float, Callable[[], object]]]()
"""Its `put` is safe in a finalizer."""


@cache
def _glibc() -> ctypes.CDLL | None:
    return ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def keep_long_values_off_the_heap() -> None:
    """glibc learns to put values of up to 32 MB on its heap. One `free` may then give a gigabyte back."""
    if libc := _glibc():
        libc.mallopt(_M_MMAP_THRESHOLD, 900_000)
        libc.mallopt(_M_TRIM_THRESHOLD, 2_000_000)  # The first call stops this one adapting, too.


def give_memory_back() -> None:
    """Once what is waiting has been freed. It locks the heaps, so it is for when no table is open.

    glibc has a heap for each thread, and keeps the gaps in it for that thread alone.
    """
    if libc := _glibc():
        _start()
        _after_the_grace(partial(libc.malloc_trim, 0))


def free_gently(*containers: Collection[Any]) -> None:
    """Call it just before letting go of these lists or dicts."""
    _start()
    _hold(containers)


def free_gently_after(owner: object, containers: Iterable[Collection[Any]]) -> None:
    """The same once `owner` is gone. Nothing in the containers may refer to it."""
    _start()
    finalize(owner, _hold, containers).atexit = False


def one_by_one(items: Iterable[T]) -> Iterator[T]:
    """Lets go of each when the next is asked for, and gently of those that nobody asks for."""
    waiting = list(items)[::-1]
    taking = (waiting.pop() for _ in range(len(waiting)))
    free_gently_after(taking, (waiting,))
    return taking


def _hold(containers: Iterable[Collection[Any]]) -> None:
    """Even a short one, since a single entity can have thousands of parts."""
    _after_the_grace(partial(_free, list(containers)))


def _after_the_grace(job: Callable[[], object]) -> None:
    _WAITING.put((time.monotonic() + _GRACE_SECONDS, job))


@cache
def _start() -> None:
    Thread(target=_work, name="leftovers", daemon=True).start()


def _work() -> None:
    while True:
        due, job = _WAITING.get()
        time.sleep(max(due - time.monotonic(), 0))
        job()


def _free(containers: list[Collection[Any]]) -> None:
    while containers:
        objects = _contents(containers.pop())
        for left in with_rests(reversed(range(len(objects)))):
            objects.pop()
            if left % MANY == MANY - 1:
                gc.collect(1)


def _contents(container: Collection[Any]) -> list[object]:
    return [*container, *container.values()] if isinstance(container, dict) else list(container)

"""Pauses in a thread's long work, in which other tables' commands get through.

A command needs the interpreter's lock about twenty times. Each time it would wait for a whole step of that
work, such as decoding one wall of 10,000 points.
"""

from collections.abc import Iterable, Iterator
from threading import current_thread, main_thread
from time import sleep, thread_time
from typing import TypeVar

T = TypeVar("T")
LONG_STEP_SECONDS = REST_SECONDS = 0.002


def with_rests(items: Iterable[T]) -> Iterator[T]:
    """Rests after each item that took long to make and use, but never on the event loop's thread."""
    return iter(items) if current_thread() is main_thread() else _resting(items)


def _resting(items: Iterable[T]) -> Iterator[T]:
    """By the thread's own CPU time: waiting for the lock is no long step, nor is a nested loop's rest."""
    now = thread_time()
    for item in items:
        yield item
        started, now = now, thread_time()
        if now - started > LONG_STEP_SECONDS:
            sleep(REST_SECONDS)

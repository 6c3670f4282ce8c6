"""Pauses in a thread's long work, in which other tables' commands get through.

A command needs the interpreter's lock about twenty times. Each time it would wait for a whole step of that
work, such as decoding one wall of 10,000 points.
"""

from collections.abc import Iterable, Iterator
from threading import current_thread, local, main_thread
from time import perf_counter, sleep
from typing import TypeVar

T = TypeVar("T")
LONG_STEP_SECONDS = REST_SECONDS = 0.002
_THREAD = local()
"""When it last rested. Otherwise nested loops would take each other's rests for long steps, without end."""


def with_rests(items: Iterable[T]) -> Iterator[T]:
    """Rests after each item that took long to make and use, but never on the event loop's thread."""
    return iter(items) if current_thread() is main_thread() else _resting(items)


def _resting(items: Iterable[T]) -> Iterator[T]:
    now = perf_counter()
    for item in items:
        yield item
        started, now = now, perf_counter()
        if (
            now - started > LONG_STEP_SECONDS
            and now - getattr(_THREAD, "rested", started) > LONG_STEP_SECONDS
        ):
            sleep(REST_SECONDS)
            _THREAD.rested = now = perf_counter()

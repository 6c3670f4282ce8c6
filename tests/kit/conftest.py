import tracemalloc
from contextlib import contextmanager
from types import SimpleNamespace

import pytest


@pytest.fixture
def memory_peak():
    @contextmanager
    def measure():
        peak = SimpleNamespace(bytes=0)
        tracemalloc.start()
        try:
            yield peak
        finally:
            peak.bytes = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()

    return measure

from itertools import chain, count, islice, repeat

import pytest

from tablehost.gc_schedule import YOUNG_SECONDS, generations

HOUR = round(3600 / YOUNG_SECONDS)


@pytest.mark.parametrize(("hours_of_play", "first_full"), [(0, 3600), (2, 7210), (25, 24 * 3600)])
def test_a_full_collection_waits_for_a_quiet_moment_but_not_for_ever(hours_of_play, first_full):
    commands = chain(islice(count(1), hours_of_play * HOUR), repeat(hours_of_play * HOUR))
    ticks = next(n for n, generation in enumerate(generations(commands.__next__), 1) if generation == 2)
    assert ticks * YOUNG_SECONDS == pytest.approx(first_full)

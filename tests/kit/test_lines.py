"""Lines of sight between cells."""

from itertools import product

import pytest

from tablehost.kit.sight.lines import line_is_clear


def clear(start, end, *walls):
    return line_is_clear(start, end, lambda x, y: (x, y) in walls)


@pytest.mark.parametrize(
    ("end", "walls", "expected"),
    [
        ((3, 0), [(2, 0)], False),
        ((3, 0), [(2, 1)], True),
        ((3, 0), [(3, 0)], False),
        ((1, 1), [(1, 0)], True),
        ((1, 1), [(1, 0), (0, 1)], False),
        ((-2, -1), [(-1, -1)], False),
    ],
)
def test_a_wall_on_the_line_stops_it_and_a_corner_takes_two(end, walls, expected):
    assert clear((0, 0), end, *walls) == expected


def test_whoever_is_seen_sees_back():
    walls = [(1, 1), (2, 3), (3, 2), (4, 0)]
    cells = [cell for cell in product(range(5), repeat=2) if cell not in walls]
    assert [(a, b) for a, b in product(cells, repeat=2) if clear(a, b, *walls) != clear(b, a, *walls)] == []

"""Lines of sight between the centres of cells."""

from collections.abc import Callable


def line_is_clear(start: tuple[int, int], end: tuple[int, int], blocks: Callable[[int, int], bool]) -> bool:
    """Whether the line enters no cell that `blocks`, the one at its end included.

    A line through the very corner of two cells is stopped only if both block. `blocks` is asked only about
    cells in the rectangle that `start` and `end` span.
    """
    (x, y), (wide, high) = start, (abs(end[0] - start[0]), abs(end[1] - start[1]))
    dx, dy = (1 if end[0] > x else -1), (1 if end[1] > y else -1)
    while (x, y) != end:
        lead = (2 * abs(x - start[0]) + 1) * high - (2 * abs(y - start[1]) + 1) * wide
        if lead == 0 and blocks(x + dx, y) and blocks(x, y + dy):
            return False
        x, y = x + dx * (lead <= 0), y + dy * (lead >= 0)
        if blocks(x, y):
            return False
    return True

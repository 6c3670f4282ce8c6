"""Which of a table's work would hold up the other tables, and so leaves the event loop for a thread."""

from tablehost.kit.engine.act import Context
from tablehost.tables.log import Position

LARGE = 3000
"""With so many entities, one command or view can take long enough for other tables to notice."""
HEAVY_BYTES = 4_000_000
"""The same, for a library of this size. In a state of this size, for a command that lists over `FEW`."""
FEW = 10
MANY = 300
"""The same, for the changes of one command."""
_RECOUNT_EVERY = 20


class Pacing:
    def __init__(self, position: Position) -> None:
        self._loaded_bytes = 0
        self._count(position)

    @property
    def large(self) -> bool:
        """Whether every command is decided and shown in a thread."""
        return self._entities > LARGE or self._loaded_bytes > HEAVY_BYTES

    def loaded(self, size: int) -> None:
        """More of the library is in memory."""
        self._loaded_bytes += size

    def moved(self, position: Position, changes: int) -> None:
        if changes > _RECOUNT_EVERY or position.state.seq % _RECOUNT_EVERY == 0:
            self._count(position)

    def _count(self, position: Position) -> None:
        self._entities = sum(map(len, position.state.rows.values()))


def bound(context: Context, position: Position, *, aside: bool) -> None:
    """On the event loop, a command stops with `NeedsTime` once it proves long."""
    context.most_writes = None if aside else MANY
    context.most_listed = FEW if not aside and position.weight > HEAVY_BYTES else None


def slow_to_encode(position: Position, changes: int) -> bool:
    return changes > FEW and (changes > MANY or position.weight > HEAVY_BYTES)


def slow_to_apply(changes: int) -> bool:
    return changes > LARGE

"""What a store must do. It handles bytes, and knows nothing about games."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import Enum
from typing import Protocol, TypeVar

from msgspec import Struct

from tablehost_protocol import Message, Rejected, msg

T = TypeVar("T")


class StoreDown(Rejected):
    """The store did not answer. A write may or may not have happened, so it is retried under its id."""

    def __init__(self, cause: str) -> None:
        super().__init__(
            "unavailable",
            msg("The server cannot reach its storage right now ({cause}). Try again.", cause=Message(cause)),
        )


class CannotOpen(Exception):
    """The store is in use, too new or unreachable. The message tells the host what to do."""


class InUse(CannotOpen):
    """Another server has the data folder."""


class TableRecord(Struct, frozen=True):
    id: str
    game: str
    name: str
    created: float
    deleted: float | None = None


class Commit(Struct):
    """One event in a table's log."""

    seq: int
    id: str
    """Random. Comparing `seq` alone would miss a store that came back with less than it had."""
    body: bytes
    key: str = ""
    """The member and their command's id. No two commits of a table share one."""
    shelved: Sequence[tuple[int, bytes]] = ()
    """Cards that leave the view with this commit, each under the `seq` it was posted at."""
    wake: float | None = None
    """The table's next deadline: 0 for none, None if it is unchanged."""


BUCKET_SETTING = "bucket"
_POINTER = re.compile(rb"\0bucket (\S+) (\d+)")
PIECES_NOTE = re.compile(rb"\0pieces (.+) (\d+)", re.DOTALL)
"""What a store holds in place of a long value: its pieces' name, and its size. See `pieces.py`."""


class Pointer(Struct, frozen=True):
    """What a store holds in place of a blob or checkpoint that is in a bucket."""

    name: str
    size: int

    @staticmethod
    def of(kept: bytes) -> "Pointer | None":
        found = _POINTER.fullmatch(kept)
        return Pointer(found[1].decode(), int(found[2])) if found else None

    def __bytes__(self) -> bytes:
        return f"\0bucket {self.name} {self.size}".encode()


def size_of(kept: bytes) -> int:
    """Of the blob itself, wherever that is kept."""
    elsewhere = _POINTER.fullmatch(kept) or PIECES_NOTE.fullmatch(kept)
    return int(elsewhere[2]) if elsewhere else len(kept)


BULK_BYTES = 1_000_000
"""Writing more than this at once holds up other tables' commits."""


def in_portions(items: Iterable[T], size: Callable[[T], int]) -> Iterator[list[T]]:
    """A megabyte or one item at a time, so that other tables' commits get in between."""
    portion: list[T] = []
    total = 0
    for item in items:
        if (total := total + (own := size(item))) > BULK_BYTES and portion:
            yield portion
            portion, total = [], own
        portion.append(item)
    if portion:
        yield portion


def slices(data: bytes) -> Iterator[bytes]:
    return (data[start : start + BULK_BYTES] for start in range(0, len(data), BULK_BYTES))


def portions(blobs: Mapping[str, bytes]) -> Iterator[dict[str, bytes]]:
    return map(dict, in_portions(blobs.items(), lambda item: len(item[1])))


class Appended(Enum):
    OK = 0
    DUPLICATE = 1
    CONFLICT = 2


class Listener(Protocol):
    """Hears from other nodes. Any of it may be lost, so the log stays the truth."""

    def log_grew(self, table: str) -> None: ...

    def heard(self, table: str, note: bytes) -> None: ...


class Store(ABC):
    shared = False
    """Whether other nodes may be writing too."""
    listener: Listener | None = None

    @abstractmethod
    async def open(self) -> None: ...

    @abstractmethod
    async def close(self) -> None: ...

    @abstractmethod
    async def ping(self) -> None:
        """Raise `StoreDown` unless a command could be stored now."""

    async def warnings(self) -> list[str]:
        """Ways in which this store is set up to lose data."""
        return []

    @abstractmethod
    async def setting(self, name: str, value: str, *, replace: bool = False) -> str:
        """A store-wide value. It becomes `value` if there is none yet, or with `replace`."""

    async def stored_setting(self, name: str) -> str | None:
        return None

    @abstractmethod
    async def save_table(self, record: TableRecord) -> None: ...

    @abstractmethod
    async def table(self, table: str) -> TableRecord | None: ...

    @abstractmethod
    async def tables(self) -> list[TableRecord]: ...

    @abstractmethod
    async def purge(self, table: str) -> None:
        """Erase a table for good, with the blobs that no other table uses."""

    @abstractmethod
    async def append(self, table: str, after: str, commit: Commit) -> Appended:
        """Durably add `commit`, if its key is new and `after` is the id of the newest commit."""

    @abstractmethod
    async def load(self, table: str, commits: Sequence[Commit]) -> None:
        """Add commits in bulk to a table that is not open yet."""

    @abstractmethod
    async def read(self, table: str, first: int, count: int) -> list[Commit]:
        """Up to `count` commits from `seq` `first` on, with their `seq`, `id` and `body`."""

    @abstractmethod
    async def heads(self, tables: Sequence[str]) -> list[str | None]:
        """The id of each table's newest commit; None if the table is deleted or missing."""

    @abstractmethod
    async def receipt(self, table: str, key: str) -> int | None:
        """The `seq` of the commit with this key."""

    @abstractmethod
    async def save_checkpoint(self, table: str, seq: int, data: bytes) -> None: ...

    @abstractmethod
    async def checkpoint(self, table: str, at_most: int) -> bytes | None:
        """The newest checkpoint at or before a `seq`."""

    async def compact(self, table: str, before: int) -> None:  # noqa: B027
        """The commits up to this `seq` will seldom be read again."""

    async def checkpoint_seqs(self, table: str) -> list[int]:
        """A store that lists none keeps them all."""
        return []

    async def drop_checkpoints(self, table: str, seqs: Sequence[int]) -> None: ...  # noqa: B027

    @abstractmethod
    async def shelf(self, table: str, before: int, count: int) -> list[tuple[int, bytes]]:
        """Shelved cards posted before a `seq`, newest first, each with the `seq` that shelved it.

        Cards that share a `seq` are never split, so there may be more than `count`.
        """

    @abstractmethod
    async def put_blobs(self, table: str, blobs: Mapping[str, bytes]) -> None:
        """Keep blobs for a table. A key that exists keeps its first content."""

    async def replace_blob(self, key: str, data: bytes) -> None:
        """For moving a blob that exists into a bucket."""
        raise NotImplementedError

    @abstractmethod
    async def blobs(self, keys: Sequence[str]) -> dict[str, bytes]: ...

    @abstractmethod
    async def blob_sizes(self, table: str) -> dict[str, int]: ...

    async def blob_users(self, key: str) -> list[str]:
        """The tables that keep this blob."""
        return [record.id for record in await self.tables() if key in await self.blob_sizes(record.id)]

    @abstractmethod
    async def due(self, now: float) -> list[str]:
        """The tables whose next deadline has passed."""

    async def watch(self, table: str) -> None:  # noqa: B027
        """Start telling the listener about a table. A store with one node has nothing to tell."""

    async def unwatch(self, table: str) -> None: ...  # noqa: B027

    async def tell(self, table: str, note: bytes) -> None:  # noqa: B027
        """Pass a note to the other nodes that watch a table, without storing it."""

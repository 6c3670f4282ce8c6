"""Keeps each call into a database short, since all tables' commits queue behind it.

A long commit, checkpoint or blob is stored as blobs of a megabyte each, and then a note of them in its own
place. So a failure can leave litter until the table is purged, but never a note of nothing.
"""

import asyncio
from abc import abstractmethod
from collections.abc import Awaitable, Mapping, Sequence
from hashlib import sha256

from msgspec.structs import replace

from tablehost.store.contract import (
    BULK_BYTES,
    PIECES_NOTE,
    Appended,
    Commit,
    Store,
    StoreDown,
    in_portions,
    portions,
)

LONGEST_WHOLE = 128 * 1024
AT_ONCE = 50
"""Values that one call reads or erases."""
PIECE = "piece:"
"""What a piece's key starts with. Then comes its owner in braces, so that on a cluster they share a slot."""
PIECE_BYTES = 1_000_000
"""It is part of the format."""
_MARK = b"\0pieces "


def _is_long(data: bytes) -> bool:
    """What would pass for a note goes into a piece too."""
    return len(data) > LONGEST_WHOLE or data.startswith(_MARK)


def _keys_in(kept: bytes | None) -> list[str]:
    if not (note := PIECES_NOTE.fullmatch(kept or b"")):
        return []
    return [f"{note[1].decode()}:{start // PIECE_BYTES}" for start in range(0, int(note[2]), PIECE_BYTES)]


def _name(owner: str, place: str, data: bytes) -> str:
    """By content, so that a retry, or a table that shares the blob, comes to the same pieces."""
    return f"{PIECE}{{{owner}}}:{place}:{sha256(data).hexdigest()[:32]}"


class PiecedStore(Store):
    """A database does what the methods with an underscore say, on short values and few at a time."""

    async def append(self, table: str, after: str, commit: Commit) -> Appended:
        if not _is_long(commit.body):
            return await self._append(table, after, commit)
        commit = await self._shortened(table, commit)
        outcome = await self._append(table, after, commit)
        if outcome is Appended.CONFLICT:  # A duplicate may be this very commit, sent twice.
            await self._release_pieces(table, commit.body)
        return outcome

    async def load(self, table: str, commits: Sequence[Commit]) -> None:
        short = [await self._shortened(table, one) if _is_long(one.body) else one for one in commits]
        runs = (short[start : start + AT_ONCE] for start in range(0, len(short), AT_ONCE))
        for portion in in_portions(runs, lambda run: sum(len(commit.body) for commit in run)):
            await self._load(table, [commit for run in portion for commit in run])

    async def read(self, table: str, first: int, count: int) -> list[Commit]:
        commits: list[Commit] = []
        while wanted := min(count - len(commits), AT_ONCE - (first - 1) % AT_ONCE):
            commits += (found := await self._read(table, first, wanted))
            if len(found) < wanted:
                break
            first = found[-1].seq + 1
        for commit in commits:
            if commit.body.startswith(_MARK):
                if (body := await self._whole(commit.body)) is None:
                    raise StoreDown("the table changed while it was being loaded")
                commit.body = body
        return commits

    async def save_checkpoint(self, table: str, seq: int, data: bytes) -> None:
        earlier = await self._checkpoint_at(table, seq)
        kept = await self._kept(table, table, str(seq), data)
        await self._save_checkpoint(table, seq, kept)
        if earlier != kept:
            await self._release_pieces(table, earlier)

    async def checkpoint(self, table: str, at_most: int) -> bytes | None:
        kept = await self._checkpoint(table, at_most)
        return kept and await self._whole(kept)

    async def drop_checkpoints(self, table: str, seqs: Sequence[int]) -> None:
        for seq in seqs:
            kept = await self._checkpoint_at(table, seq)
            await self._drop_checkpoint(table, seq)
            await self._release_pieces(table, kept)

    async def put_blobs(self, table: str, blobs: Mapping[str, bytes]) -> None:
        for portion in portions(blobs):
            kept = await self._as_kept(list(portion))
            for key, data in portion.items():
                # Another table's pieces are stored again, which makes them this table's too.
                if key not in kept or _keys_in(kept[key]):
                    whole = await self._whole(kept.get(key, b"")) or data
                    kept[key] = await self._kept(table, key, "", whole)
            await self._put_blobs(table, kept)

    async def replace_blob(self, key: str, data: bytes) -> None:
        earlier = (await self._blobs([key])).get(key)
        await self._replace_blob(key, data)
        for table in await self.blob_users(key):
            await self._release_pieces(table, earlier)

    async def blobs(self, keys: Sequence[str]) -> dict[str, bytes]:
        found = {key: await self._whole(kept) for key, kept in (await self._as_kept(keys)).items()}
        return {key: data for key, data in found.items() if data is not None}

    async def blob_sizes(self, table: str) -> dict[str, int]:
        sizes = await self._blob_sizes(table)
        return {key: size for key, size in sizes.items() if not key.startswith(PIECE)}

    async def purge(self, table: str) -> None:
        """The record goes last, so a purge that is cut short is done again."""
        await self.drop_checkpoints(table, await self.checkpoint_seqs(table))
        sizes = await self._blob_sizes(table)
        for keys in in_portions(sizes, lambda key: max(sizes[key], BULK_BYTES // AT_ONCE)):
            await self._release_blobs(table, keys)
        await self._erase(table)

    async def _as_kept(self, keys: Sequence[str]) -> dict[str, bytes]:
        found: dict[str, bytes] = {}
        for start in range(0, len(keys), AT_ONCE):
            found |= await self._blobs(keys[start : start + AT_ONCE])
        return found

    async def _shortened(self, table: str, commit: Commit) -> Commit:
        return replace(commit, body=await self._kept(table, table, commit.id, commit.body))

    async def _kept(self, table: str, owner: str, place: str, data: bytes) -> bytes:
        """The value itself, or the note of its pieces once they are stored."""
        if not _is_long(data):
            return data
        name = await asyncio.to_thread(_name, owner, place, data)
        note = _MARK + f"{name} {len(data)}".encode()
        for number, key in enumerate(_keys_in(note)):
            await self._put_blobs(table, {key: data[number * PIECE_BYTES : (number + 1) * PIECE_BYTES]})
        return note

    async def _whole(self, kept: bytes) -> bytes | None:
        """None if it was erased meanwhile."""
        pieces = []
        for key in _keys_in(kept):
            if (piece := (await self._blobs([key])).get(key)) is None:
                return None
            pieces.append(piece)
        if len(pieces) > 1:
            return await asyncio.to_thread(b"".join, pieces)
        return pieces[0] if pieces else kept

    async def _release_pieces(self, table: str, kept: bytes | None) -> None:
        for key in _keys_in(kept):
            await self._release_blobs(table, [key])

    @abstractmethod
    def _append(self, table: str, after: str, commit: Commit) -> Awaitable[Appended]: ...

    @abstractmethod
    async def _load(self, table: str, commits: Sequence[Commit]) -> None: ...

    @abstractmethod
    async def _read(self, table: str, first: int, count: int) -> list[Commit]: ...

    @abstractmethod
    async def _save_checkpoint(self, table: str, seq: int, data: bytes) -> None: ...

    @abstractmethod
    async def _checkpoint(self, table: str, at_most: int) -> bytes | None: ...

    @abstractmethod
    async def _checkpoint_at(self, table: str, seq: int) -> bytes | None: ...

    @abstractmethod
    async def _drop_checkpoint(self, table: str, seq: int) -> None: ...

    @abstractmethod
    async def _put_blobs(self, table: str, blobs: Mapping[str, bytes]) -> None: ...

    @abstractmethod
    async def _replace_blob(self, key: str, data: bytes) -> None: ...

    @abstractmethod
    async def _blobs(self, keys: Sequence[str]) -> dict[str, bytes]: ...

    @abstractmethod
    async def _blob_sizes(self, table: str) -> dict[str, int]: ...

    @abstractmethod
    async def _release_blobs(self, table: str, keys: Sequence[str]) -> None:
        """The table no longer uses them. Those that no other table uses are erased."""

    @abstractmethod
    async def _erase(self, table: str) -> None:
        """All that is left of a table without blobs and checkpoints."""

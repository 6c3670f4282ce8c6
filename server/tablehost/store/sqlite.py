"""The default store: one SQLite file in WAL mode, owned by one process."""

import asyncio
import sqlite3
import zlib
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from filelock import FileLock, Timeout

from tablehost.store.batch import Append, Batcher
from tablehost.store.contract import (
    BULK_BYTES,
    Appended,
    CannotOpen,
    Commit,
    InUse,
    StoreDown,
    TableRecord,
    size_of,
)
from tablehost.store.pieces import PiecedStore

T = TypeVar("T")
FILENAME = "tablehost.sqlite3"
ROWS_PER_STATEMENT = 150
PACK = 50
"""Commits in a pack. It is part of the format. Small, since finding the nights reads single commits."""
PACKS_AT_ONCE = 10
MIGRATIONS = [
    """
    CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE tables (id TEXT PRIMARY KEY, game TEXT, name TEXT, created REAL, deleted REAL);
    CREATE TABLE commits (tbl TEXT, seq INTEGER, id TEXT, key TEXT, body BLOB);
    CREATE UNIQUE INDEX commits_by_seq ON commits (tbl, seq);
    CREATE UNIQUE INDEX commits_by_key ON commits (tbl, key);
    CREATE TABLE checkpoints (tbl TEXT, seq INTEGER, data BLOB, PRIMARY KEY (tbl, seq));
    CREATE TABLE shelf (tbl TEXT, seq INTEGER, shelved_at INTEGER, card BLOB);
    CREATE INDEX shelf_by_seq ON shelf (tbl, seq);
    CREATE TABLE blobs (key TEXT PRIMARY KEY, data BLOB);
    CREATE TABLE blob_uses (tbl TEXT, key TEXT, size INTEGER, PRIMARY KEY (tbl, key));
    CREATE INDEX blob_uses_by_key ON blob_uses (key);
    CREATE TABLE timers (tbl TEXT PRIMARY KEY, due REAL);
    """,
    "CREATE TABLE packs (tbl TEXT, number INTEGER, bodies BLOB, PRIMARY KEY (tbl, number))",
    "SELECT 'From here on, long values are in pieces, which an older program cannot read.'",
]
"""The script at index n takes the file from format n to n + 1."""


def _packed(commits: Sequence[Commit]) -> list[bytes]:
    bodies = [commit.body for commit in commits]
    starts = range(0, len(bodies) - PACK + 1, PACK)
    return [zlib.compress(msgspec.msgpack.encode(bodies[start : start + PACK]), 1) for start in starts]


def _fill(commits: list[Commit], packs: list[tuple[int, bytes]]) -> None:
    bodies = {number: msgspec.msgpack.decode(zlib.decompress(data)) for number, data in packs}
    for commit in commits:
        number, place = divmod(commit.seq - 1, PACK)
        if number not in bodies:
            raise StoreDown("the table changed while it was being loaded")
        commit.body = bodies[number][place]


class SqliteStore(PiecedStore):
    """With `guest`, it opens beside a running server, for a backup or the host key."""

    def __init__(self, folder: Path, *, guest: bool = False) -> None:
        self._folder = folder
        self._guest = guest
        self._lock = FileLock(folder / "lock", thread_local=False)
        self._turns: sqlite3.Connection | None = None
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="sqlite")
        # Each row that is read waits for the interpreter's lock, and commits must not wait behind that.
        self._reading_thread = ThreadPoolExecutor(1, thread_name_prefix="sqlite-reader")
        self._reader: sqlite3.Connection
        self._batcher = Batcher(lambda batch: self._write(self._append_all, batch))
        self._db: sqlite3.Connection
        self._heads: dict[str, str] = {}
        self._failure: str | None = None

    async def open(self) -> None:
        try:
            self._folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            if not self._guest:
                self._lock.acquire(blocking=False)
            await asyncio.wrap_future(self._thread.submit(self._connect))
            opening = self._reading_thread.submit(sqlite3.connect, self._folder / FILENAME)
            self._reader = await asyncio.wrap_future(opening)
        except Timeout:
            if self._guest:
                raise InUse(
                    f"An older Tablehost is running on {self._folder}. Stop it first, or use its own command."
                ) from None
            raise InUse(
                f"Another Tablehost is using {self._folder}. Stop it, or choose another folder with --data."
            ) from None
        except (OSError, sqlite3.Error) as error:
            raise CannotOpen(f"Cannot open the data folder {self._folder}: {error}.") from None

    def _connect(self) -> None:
        db = self._db = sqlite3.connect(self._folder / FILENAME, isolation_level=None)
        if sqlite3.sqlite_version_info < (3, 51, 3):
            self._turns = sqlite3.connect(self._folder / "writing", timeout=30, isolation_level=None)
            self._turns.execute("PRAGMA journal_mode = OFF")
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version > len(MIGRATIONS):
            raise CannotOpen(f"A newer Tablehost wrote {self._folder}. Upgrade this one to open it.")
        # On macOS, only `fullfsync` gets a commit past the drive's cache.
        db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")
        # Keys come in no order, so the same pages of their index are read again and again.
        db.execute("PRAGMA cache_size = -16000")
        if 0 < version < len(MIGRATIONS):
            if self._guest:  # The format must not change under an older server.
                self._lock.acquire(blocking=False)
            backup = self._folder / f"before-format-{version + 1}.sqlite3"
            backup.unlink(missing_ok=True)
            db.execute("VACUUM INTO ?", (str(backup),))
        for step in range(version, len(MIGRATIONS)):
            db.executescript(f"BEGIN; {MIGRATIONS[step]}; PRAGMA user_version = {step + 1}; COMMIT")

    async def close(self) -> None:
        await self._batcher.drain()
        if hasattr(self, "_reader"):
            await self._call(self._reader.close, self._reading_thread)
        if hasattr(self, "_db"):
            await self._call(self._db.close)
        if self._turns:
            await self._call(self._turns.close)
        self._reading_thread.shutdown()
        self._thread.shutdown()
        self._lock.release()

    async def ping(self) -> None:
        if self._failure:
            await self.setting("recovered_from", self._failure, replace=True)
        await self._rows("SELECT 1 FROM settings LIMIT 1")

    async def setting(self, name: str, value: str, *, replace: bool = False) -> str:
        if not replace and (found := await self.stored_setting(name)) is not None:
            return found
        await self._write(self._db.execute, "REPLACE INTO settings VALUES (?, ?)", (name, value))
        return value

    async def stored_setting(self, name: str) -> str | None:
        found = await self._rows("SELECT value FROM settings WHERE name = ?", name)
        return str(found[0][0]) if found else None

    async def save_table(self, record: TableRecord) -> None:
        row = msgspec.structs.astuple(record)
        await self._write(self._db.execute, "REPLACE INTO tables VALUES (?, ?, ?, ?, ?)", row)

    async def table(self, table: str) -> TableRecord | None:
        return next(
            (TableRecord(*r) for r in await self._rows("SELECT * FROM tables WHERE id = ?", table)), None
        )

    async def tables(self) -> list[TableRecord]:
        return [TableRecord(*row) for row in await self._rows("SELECT * FROM tables ORDER BY created")]

    async def _erase(self, table: str) -> None:
        """From the newest commit back, since an id is taken for as long as it has a first one."""

        def erase_after(seq: int) -> None:
            self._db.execute("DELETE FROM commits WHERE tbl = ? AND seq > ?", (table, seq))
            self._db.execute("DELETE FROM shelf WHERE tbl = ? AND seq > ?", (table, seq))
            self._db.execute("DELETE FROM packs WHERE tbl = ? AND number >= ?", (table, seq // PACK))
            self._heads.pop(table, None)
            if seq == 0:
                for name in ("shelf", "timers"):
                    self._db.execute(f"DELETE FROM {name} WHERE tbl = ?", (table,))
                self._db.execute("DELETE FROM tables WHERE id = ?", (table,))

        ((newest,),) = await self._rows("SELECT coalesce(max(seq), 0) FROM commits WHERE tbl = ?", table)
        for seq in reversed(range(0, newest + 1, PACK)):
            await self._write(erase_after, seq)

    def _append(self, table: str, after: str, commit: Commit) -> Awaitable[Appended]:
        return self._batcher.submit((table, after, commit))

    def _append_all(self, batch: list[Append]) -> list[Appended]:
        # Every statement hands the interpreter lock to and fro, so the usual batch is a single insert.
        distinct = len({table for table, _, _ in batch}) == len(batch) <= ROWS_PER_STATEMENT
        if distinct and all(self._head(table) == after for table, after, _ in batch):
            try:
                self._insert([(table, commit) for table, _, commit in batch])
                return [Appended.OK] * len(batch)
            except sqlite3.IntegrityError:
                pass
        return [self._append_one(*append) for append in batch]

    def _append_one(self, table: str, after: str, commit: Commit) -> Appended:
        if self._db.execute(
            "SELECT 1 FROM commits WHERE tbl = ? AND key = ?", (table, commit.key)
        ).fetchone():
            return Appended.DUPLICATE
        if self._head(table) != after:
            return Appended.CONFLICT
        self._insert([(table, commit)])
        return Appended.OK

    def _insert(self, commits: list[tuple[str, Commit]]) -> None:
        self._insert_rows("commits", [(table, c.seq, c.id, c.key, c.body) for table, c in commits])
        self._insert_rows(
            "shelf", [(table, seq, c.seq, card) for table, c in commits for seq, card in c.shelved]
        )
        for table, commit in commits:
            self._heads[table] = commit.id
            if commit.wake:
                self._db.execute("REPLACE INTO timers VALUES (?, ?)", (table, commit.wake))
            elif commit.wake == 0:
                self._db.execute("DELETE FROM timers WHERE tbl = ?", (table,))

    def _insert_rows(self, name: str, rows: Sequence[tuple[Any, ...]], verb: str = "INSERT") -> None:
        for start in range(0, len(rows), ROWS_PER_STATEMENT):
            chunk = rows[start : start + ROWS_PER_STATEMENT]
            places = ",".join([f"({','.join('?' * len(chunk[0]))})"] * len(chunk))
            self._db.execute(f"{verb} INTO {name} VALUES {places}", list(chain.from_iterable(chunk)))

    def _head(self, table: str) -> str:
        if table not in self._heads:
            newest = "SELECT id FROM commits WHERE tbl = ? ORDER BY seq DESC LIMIT 1"
            self._heads[table] = (self._db.execute(newest, (table,)).fetchone() or [""])[0]
        return self._heads[table]

    async def _load(self, table: str, commits: Sequence[Commit]) -> None:
        """A log that comes in bulk is old, so it goes straight into packs."""
        first, into_a_pack = divmod(commits[0].seq - 1, PACK) if commits else (0, 0)
        packs = [] if into_a_pack else await asyncio.to_thread(_packed, commits)
        emptied = [msgspec.structs.replace(commit, body=None) for commit in commits[: len(packs) * PACK]]

        def insert() -> None:
            self._insert([(table, commit) for commit in (*emptied, *commits[len(emptied) :])])
            self._insert_rows("packs", [(table, number, data) for number, data in enumerate(packs, first)])

        await self._write(insert)

    async def _read(self, table: str, first: int, count: int) -> list[Commit]:
        def read() -> list[Commit]:
            query = "SELECT seq, id, body FROM commits WHERE tbl = ? AND seq >= ? ORDER BY seq LIMIT ?"
            commits = [Commit(*row) for row in self._reader.execute(query, (table, first, count))]
            if packed := [commit for commit in commits if commit.body is None]:
                query = "SELECT number, bodies FROM packs WHERE tbl = ? AND number BETWEEN ? AND ?"
                numbers = (packed[0].seq - 1) // PACK, (packed[-1].seq - 1) // PACK
                _fill(packed, self._reader.execute(query, (table, *numbers)).fetchall())
            return commits

        return await self._call(read, self._reading_thread)

    async def compact(self, table: str, before: int) -> None:
        """Bodies move into packs, at a fraction of their size. Each commit keeps its row."""
        ((done,),) = await self._rows("SELECT coalesce(max(number) + 1, 0) FROM packs WHERE tbl = ?", table)
        commits: list[Commit] = []
        for number in range(done, end := before // PACK):
            commits += (found := await self._read(table, number * PACK + 1, PACK))
            last = number + 1 == end or len(found) < PACK
            enough = len(commits) >= PACKS_AT_ONCE * PACK or sum(len(c.body) for c in commits) > BULK_BYTES
            if (last or enough) and (packs := await asyncio.to_thread(_packed, commits)):
                await self._write(self._keep_packs, table, (commits[0].seq - 1) // PACK, packs)
                commits = []
            if last:
                return

    def _keep_packs(self, table: str, first: int, packs: list[bytes]) -> None:
        # An UPDATE would leave the pages nearly empty, and none of them free.
        emptied = """
            REPLACE INTO commits SELECT tbl, seq, id, key, NULL FROM commits
            WHERE tbl = ? AND seq BETWEEN ? AND ?
        """
        if self._db.execute(emptied, (table, first * PACK + 1, (first + len(packs)) * PACK)).rowcount:
            rows = [(table, number, data) for number, data in enumerate(packs, first)]
            self._insert_rows("packs", rows, "REPLACE")

    async def heads(self, tables: Sequence[str]) -> list[str | None]:
        live = "SELECT 1 FROM tables WHERE id = ? AND deleted IS NULL"
        return await self._call(
            lambda: [self._head(t) if self._db.execute(live, (t,)).fetchone() else None for t in tables]
        )

    async def receipt(self, table: str, key: str) -> int | None:
        found = await self._rows("SELECT seq FROM commits WHERE tbl = ? AND key = ?", table, key)
        return found[0][0] if found else None

    async def _save_checkpoint(self, table: str, seq: int, data: bytes) -> None:
        await self._write(self._db.execute, "REPLACE INTO checkpoints VALUES (?, ?, ?)", (table, seq, data))

    async def _checkpoint(self, table: str, at_most: int) -> bytes | None:
        query = "SELECT data FROM checkpoints WHERE tbl = ? AND seq <= ? ORDER BY seq DESC LIMIT 1"
        found = await self._rows(query, table, at_most)
        return found[0][0] if found else None

    async def _checkpoint_at(self, table: str, seq: int) -> bytes | None:
        found = await self._rows("SELECT data FROM checkpoints WHERE tbl = ? AND seq = ?", table, seq)
        return found[0][0] if found else None

    async def checkpoint_seqs(self, table: str) -> list[int]:
        return [seq for (seq,) in await self._rows("SELECT seq FROM checkpoints WHERE tbl = ?", table)]

    async def _drop_checkpoint(self, table: str, seq: int) -> None:
        await self._write(self._db.execute, "DELETE FROM checkpoints WHERE tbl = ? AND seq = ?", (table, seq))

    async def shelf(self, table: str, before: int, count: int) -> list[tuple[int, bytes]]:
        query = """
            SELECT shelved_at, card FROM shelf WHERE tbl = ?1 AND seq < ?2 AND seq >= (
                SELECT min(seq) FROM (
                    SELECT seq FROM shelf WHERE tbl = ?1 AND seq < ?2 ORDER BY seq DESC LIMIT ?3
                )
            ) ORDER BY seq DESC
        """
        return await self._rows(query, table, before, count)

    async def _put_blobs(self, table: str, blobs: Mapping[str, bytes]) -> None:
        def insert() -> None:
            self._insert_rows("blobs", list(blobs.items()), "INSERT OR IGNORE")
            uses = [(table, key, size_of(data)) for key, data in blobs.items()]
            self._insert_rows("blob_uses", uses, "INSERT OR IGNORE")

        await self._write(insert)

    async def _release_blobs(self, table: str, keys: Sequence[str]) -> None:
        def release() -> None:
            listed, among = msgspec.json.encode(keys).decode(), "key IN (SELECT value FROM json_each(?))"
            self._db.execute(f"DELETE FROM blob_uses WHERE {among} AND tbl = ?", (listed, table))
            unused = "NOT EXISTS (SELECT 1 FROM blob_uses WHERE key = blobs.key)"
            self._db.execute(f"DELETE FROM blobs WHERE {among} AND {unused}", (listed,))

        await self._write(release)

    async def _replace_blob(self, key: str, data: bytes) -> None:
        await self._write(self._db.execute, "UPDATE blobs SET data = ? WHERE key = ?", (data, key))

    async def _blobs(self, keys: Sequence[str]) -> dict[str, bytes]:
        query = "SELECT key, data FROM blobs WHERE key IN (SELECT value FROM json_each(?))"
        return dict(await self._rows(query, msgspec.json.encode(keys).decode()))

    async def blob_users(self, key: str) -> list[str]:
        return [table for (table,) in await self._rows("SELECT tbl FROM blob_uses WHERE key = ?", key)]

    async def _blob_sizes(self, table: str) -> dict[str, int]:
        return dict(await self._rows("SELECT key, size FROM blob_uses WHERE tbl = ?", table))

    async def due(self, now: float) -> list[str]:
        query = "SELECT tbl FROM timers JOIN tables ON id = tbl WHERE due <= ? AND deleted IS NULL"
        return [table for (table,) in await self._rows(query, now)]

    async def _rows(self, query: str, *values: object) -> list[Any]:
        return await self._call(lambda: self._reader.execute(query, values).fetchall(), self._reading_thread)

    async def _write(self, work: Callable[..., T], *args: Any) -> T:
        def transaction() -> T:
            try:
                with self._turn_to_write():
                    self._db.execute("BEGIN IMMEDIATE")
                    result = work(*args)
                    self._db.commit()
            except BaseException as error:
                self._heads.clear()
                self._failure = str(error)
                self._db.rollback()
                raise
            self._failure = None
            return result

        return await self._call(transaction)

    @contextmanager
    def _turn_to_write(self) -> Iterator[None]:
        """Before SQLite 3.51.3, a commit during another process's checkpoint could corrupt the file.

        A checkpoint runs inside `commit`, after SQLite has let go of its own lock, so this one spans both.
        It is an empty database, which costs less than a `FileLock`.
        """
        if self._turns:
            self._turns.execute("BEGIN EXCLUSIVE")
        try:
            yield
        finally:
            if self._turns:
                self._turns.rollback()

    async def _call(self, work: Callable[[], T], thread: ThreadPoolExecutor | None = None) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(thread or self._thread, work)
        except sqlite3.OperationalError as error:
            raise StoreDown(str(error)) from error

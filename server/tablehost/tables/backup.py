"""Every table of a store at once: a backup, restoring one, and copying between stores.

A backup is a zip of table archives. Unlike a GM's export it keeps everyone signed in.
"""

import asyncio
import os
import shutil
import zipfile
from collections.abc import AsyncIterator
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

import msgspec

from tablehost.kit import Rejected
from tablehost.kit.content.loose import bad_file
from tablehost.kit.engine.limits import Limits
from tablehost.store.contract import Store, TableRecord
from tablehost.tables.archive import DAMAGE, read_archive, write_archive

HOST_KEY, CONTENTS, TABLES = "host-key", "contents.json", "tables/"
# The host's own data comes back whole, even if it outgrew today's limits.
_UNLIMITED = Limits(max_table_bytes=2**62, max_unpacked_bytes=2**31 - 1)

Outcome = tuple[str, TableRecord | Rejected]
"""A table's id, with its record if it arrived, or why it did not."""


async def write_backup(
    store: Store, host_key: str, out: IO[bytes], records: list[TableRecord] | None = None
) -> int:
    """Safe while the server runs: each table is saved as it stood at one moment. Returns their number."""
    records = records or await store.tables()
    with zipfile.ZipFile(out, "w") as backup:
        backup.writestr(HOST_KEY, host_key)
        backup.writestr(CONTENTS, msgspec.json.encode(records))
        for record in records:
            with TemporaryFile() as archive:
                await write_archive(store, record, archive, credentials=True)
                archive.seek(0)
                with backup.open(f"{TABLES}{record.id}.zip", "w", force_zip64=True) as member:
                    await asyncio.to_thread(shutil.copyfileobj, archive, member)
    return len(records)


async def save_backup(
    store: Store, host_key: str, path: Path, records: list[TableRecord] | None = None
) -> int:
    """An earlier backup at `path` is replaced only by a whole one."""
    partial = path.with_name(f"{path.name}.partial")
    try:
        with open(partial, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as out:
            count = await write_backup(store, host_key, out, records)
            out.flush()
            await asyncio.to_thread(os.fsync, out.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
    return count


async def read_backup(store: Store, source: IO[bytes]) -> AsyncIterator[Outcome]:
    """Restore a backup, or one table's export. Nothing in the store is overwritten."""
    try:
        backup = zipfile.ZipFile(source)
        host_key = backup.read(HOST_KEY).decode() if HOST_KEY in backup.namelist() else None
    except DAMAGE:
        raise bad_file("This is not a Tablehost backup, or it was cut off.") from None
    if host_key is None:
        record = await read_archive(store, source, _UNLIMITED)
        yield record.id, record
        return
    await store.setting("host_key", host_key)
    for name in backup.namelist():
        if name.startswith(TABLES):
            id = name.removeprefix(TABLES).removesuffix(".zip")
            try:
                yield id, await _restore(store, id, backup)
            except Rejected as refusal:
                yield id, refusal


async def _restore(store: Store, id: str, backup: zipfile.ZipFile) -> TableRecord:
    if await store.table(id):
        raise Rejected("exists", "It is here already, and was left as it is.")
    await store.purge(id)  # What an interrupted restore left would make the id look taken.
    return await read_table(store, backup, id)


async def read_table(store: Store, backup: zipfile.ZipFile, id: str) -> TableRecord:
    """As a copy, if the table is here already."""
    with TemporaryFile() as archive:
        try:
            with backup.open(f"{TABLES}{id}.zip") as member:
                await asyncio.to_thread(shutil.copyfileobj, member, archive)
        except DAMAGE:
            raise bad_file("It is damaged inside the backup.") from None
        return await read_archive(store, archive, _UNLIMITED)

"""A backup for each day on which the server runs, and the way back from one."""

import asyncio
import zipfile
from collections.abc import Awaitable, Callable
from datetime import date
from pathlib import Path

import msgspec
import structlog

from tablehost.kit import Json, Rejected, msg
from tablehost.kit.content.loose import bad_file
from tablehost.store.contract import TableRecord
from tablehost.tables.archive import DAMAGE
from tablehost.tables.backup import CONTENTS, read_table, save_backup
from tablehost.tables.registry import Registry

KEEP = 7
CHECK_SECONDS = 600
logger = structlog.get_logger()


class DailyBackups:
    def __init__(self, folder: Path, registry: Registry, host_key: Callable[[], Awaitable[str]]) -> None:
        self.folder = folder
        self.failure: str | None = None
        """Why today's could not be written."""
        self._registry = registry
        self._host_key = host_key

    def _files(self) -> list[Path]:
        """The newest first. Whatever else the host keeps in the folder is left alone."""
        return sorted(self.folder.glob("[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9].zip"), reverse=True)

    async def take(self, day: date | None = None) -> None:
        """Unless the day has one, or there is nothing to save."""
        path = self.folder / f"{day or date.today()}.zip"
        if path.exists() or not (records := await self._registry.records()):
            return
        try:
            self.folder.mkdir(exist_ok=True, mode=0o700)
            for cut_off in self.folder.glob("*.zip.partial"):
                cut_off.unlink()
            await save_backup(self._registry.store, await self._host_key(), path, records)
            # Today's stays even if a wrong clock once dated others after it.
            for old in [file for file in self._files() if file != path][KEEP - 1 :]:
                old.unlink()
            self.failure = None
        except OSError as error:
            self.failure = error.strerror or str(error)
            logger.error("the daily backup failed", cause=self.failure)

    async def listed(self) -> list[Json]:
        return [
            {"day": file.stem, "tables": await asyncio.to_thread(_contents, file)} for file in self._files()
        ]

    async def restore(self, day: str, table: str) -> TableRecord:
        """Beside the table as it is now, under a new id if need be."""
        file = next((file for file in self._files() if file.stem == day), None)
        if file is None or table not in (record.id for record in _contents(file) or ()):
            raise Rejected("not_found", msg("That backup is gone, or does not hold this table."))
        try:
            with zipfile.ZipFile(file) as backup:
                return await read_table(self._registry.store, backup, table)
        except DAMAGE:
            raise bad_file("It is damaged inside the backup.") from None


def _contents(file: Path) -> list[TableRecord] | None:
    """None if the file is damaged."""
    try:
        with zipfile.ZipFile(file) as backup:
            return msgspec.json.decode(backup.read(CONTENTS), type=list[TableRecord])
    except (*DAMAGE, OSError, msgspec.DecodeError):
        return None

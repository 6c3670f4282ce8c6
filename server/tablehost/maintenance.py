"""What the command line does to a store directly, with or without a running server."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import TYPE_CHECKING, cast

from tablehost.kit import replace
from tablehost.settings import BadSetting, ServerSettings
from tablehost.store import open_store
from tablehost.store.contract import CannotOpen, Store, StoreDown
from tablehost.store.sqlite import FILENAME
from tablehost.tables.backup import Outcome, read_backup, save_backup, write_backup
from tablehost.web.site import stored_host_key

if TYPE_CHECKING:
    from tablehost.store.bucket import Bucketed


@asynccontextmanager
async def _opened(
    settings: ServerSettings, *, existing: bool = False, alone: bool = False
) -> AsyncIterator[Store]:
    if existing and not settings.redis_url and not (settings.folder / FILENAME).exists():
        raise CannotOpen(f"There are no tables in {settings.folder}. Name the data folder with --data.")
    store = await open_store(settings.folder, settings.redis_url, settings.bucket, guest=not alone)
    try:
        yield store
    finally:
        await store.close()


async def host_key(settings: ServerSettings, *, renew: bool = False) -> str:
    if settings.host_key:
        return settings.host_key
    async with _opened(settings) as store:
        return await stored_host_key(store, renew=renew)


async def back_up(settings: ServerSettings, path: Path) -> int:
    async with _opened(settings, existing=True) as store:
        try:
            return await save_backup(store, await stored_host_key(store), path)
        except OSError as error:
            raise BadSetting(f"Cannot write {path}: {error.strerror}.") from None


async def restore(settings: ServerSettings, path: Path) -> list[Outcome]:
    async with _opened(settings) as store:
        with path.open("rb") as source:
            return [outcome async for outcome in read_backup(store, source)]


async def move(settings: ServerSettings, *, to_redis: bool) -> list[Outcome]:
    """Copy every table from one store to the other. The source stays as it is."""
    if not settings.redis_url:
        raise BadSetting("Set REDIS_URL to the Redis to move to or from.")
    sqlite = replace(settings, redis_url=None)
    old, new = (sqlite, settings) if to_redis else (settings, sqlite)
    async with _opened(old, existing=True, alone=True) as source, _opened(new, alone=True) as target:
        with TemporaryFile() as backup:
            before = await _heads(source)
            await write_backup(source, await stored_host_key(source), backup)
            if await _heads(source) != before:
                raise CannotOpen("The tables changed while they were read. Stop every node, then try again.")
            return [outcome async for outcome in read_backup(target, backup)]


async def move_to_bucket(settings: ServerSettings) -> int:
    """Returns the bytes moved."""
    if not settings.bucket:
        raise BadSetting("Set TABLEHOST_BUCKET to the bucket to move to, such as s3://name/tablehost.")
    async with _opened(settings, existing=True, alone=True) as store:
        try:
            return sum([await cast("Bucketed", store).take_over(one.id) for one in await store.tables()])
        except StoreDown as down:
            raise CannotOpen(f"The move stopped, and can be run again: {down.__cause__}") from None


async def _heads(store: Store) -> list[str | None]:
    return await store.heads([record.id for record in await store.tables()])

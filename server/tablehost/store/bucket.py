"""Keeps a store's pictures, library blobs and checkpoints in an S3 bucket, and pointers in the store."""

import asyncio
from collections.abc import Awaitable, Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import timedelta
from secrets import token_hex
from typing import Any, TypeVar

import obstore
import structlog
from obstore.exceptions import BaseError
from obstore.store import S3Store

from tablehost.store.contract import BUCKET_SETTING, CannotOpen, Listener, Pointer, Store, StoreDown, portions

T = TypeVar("T")
AT_ONCE = 16
logger = structlog.get_logger()


class Bucketed:
    """A `Store`. All that it does not define is the inner store's.

    Every upload gets a name of its own, so deleting one can never take what another node has just put.
    """

    def __init__(self, inner: Store, url: str) -> None:
        self._inner = inner
        self._url = url
        self._marked = False
        self._turns = asyncio.Semaphore(AT_ONCE)
        try:
            self._bucket = S3Store.from_url(
                url, retry_config={"max_retries": 2, "retry_timeout": timedelta(seconds=10)}
            )
        except (BaseError, ValueError) as error:
            raise CannotOpen(f"TABLEHOST_BUCKET is not usable: {_first_line(error)}") from None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._inner, name)

    @property
    def listener(self) -> Listener | None:
        return self._inner.listener

    @listener.setter
    def listener(self, listener: Listener | None) -> None:
        self._inner.listener = listener

    async def warnings(self) -> list[str]:
        try:
            await obstore.put_async(self._bucket, "tablehost.txt", b"Tablehost keeps its pictures here.\n")
        except (BaseError, OSError) as error:
            return [*await self._inner.warnings(), f"Cannot write to {self._url}: {_first_line(error)}"]
        return await self._inner.warnings()

    async def put_blobs(self, table: str, blobs: Mapping[str, bytes]) -> None:
        for portion in portions(blobs):
            uploaded = await _all(self._upload(f"blobs/{key}", data) for key, data in portion.items())
            pointers = dict(zip(portion, uploaded, strict=True))
            await self._inner.put_blobs(table, pointers)
            kept = await self._inner.blobs(list(portion))
            await self._delete(pointer for key, pointer in pointers.items() if kept.get(key) != pointer)

    async def blobs(self, keys: Sequence[str]) -> dict[str, bytes]:
        kept = await self._inner.blobs(keys)
        found = await _all(map(self._download, kept.values()))
        return {key: data for key, data in zip(kept, found, strict=True) if data is not None}

    async def save_checkpoint(self, table: str, seq: int, data: bytes) -> None:
        await self._inner.save_checkpoint(table, seq, await self._upload(f"checkpoints/{table}/{seq}", data))

    async def checkpoint(self, table: str, at_most: int) -> bytes | None:
        """While the bucket is down, a table opens from its log alone."""
        kept = await self._inner.checkpoint(table, at_most)
        with suppress(StoreDown):
            return kept and await self._download(kept)
        return None

    async def drop_checkpoints(self, table: str, seqs: Sequence[int]) -> None:
        kept = [await self._inner.checkpoint(table, seq) or b"" for seq in seqs]
        await self._inner.drop_checkpoints(table, seqs)
        await self._delete(kept)

    async def purge(self, table: str) -> None:
        await self.drop_checkpoints(table, await self._inner.checkpoint_seqs(table))
        keys = list(await self._inner.blob_sizes(table))
        before = await self._inner.blobs(keys)
        await self._inner.purge(table)
        after = await self._inner.blobs(keys)
        await self._delete(pointer for key, pointer in before.items() if after.get(key) != pointer)

    async def take_over(self, table: str) -> int:
        """Move what the inner store still holds of a table. Returns the bytes moved. It can be run again."""
        moved = 0
        for key in await self._inner.blob_sizes(table):
            for data in (await self._inner.blobs([key])).values():
                if not Pointer.of(data):
                    await self._inner.replace_blob(key, await self._upload(f"blobs/{key}", data))
                    moved += len(data)
        for seq in await self._inner.checkpoint_seqs(table):
            if (saved := await self._inner.checkpoint(table, seq)) and not Pointer.of(saved):
                await self.save_checkpoint(table, seq, saved)
                moved += len(saved)
        return moved

    async def _upload(self, name: str, data: bytes) -> bytes:
        pointer = Pointer(f"{name}.{token_hex(6)}", len(data))
        if not self._marked:  # So that a server without the bucket refuses the store.
            self._marked = bool(await self._inner.setting(BUCKET_SETTING, self._url))
        async with self._turns:
            await _ask(obstore.put_async(self._bucket, pointer.name, data))
        return bytes(pointer)

    async def _download(self, kept: bytes) -> bytes | None:
        if (pointer := Pointer.of(kept)) is None:
            return kept
        async with self._turns:
            try:
                answer = await _ask(obstore.get_async(self._bucket, pointer.name))
            except FileNotFoundError:
                return None
            return bytes(await _ask(answer.bytes_async()))

    async def _delete(self, kept: Iterable[bytes]) -> None:
        if names := [pointer.name for one in kept if (pointer := Pointer.of(one))]:
            with suppress(StoreDown, FileNotFoundError):  # Litter in the bucket harms no table.
                await _ask(obstore.delete_async(self._bucket, names))


async def _ask(call: Awaitable[T]) -> T:
    try:
        return await call
    except BaseError as error:
        logger.warning("the bucket failed", cause=_first_line(error))
        raise StoreDown("the bucket does not answer") from error


async def _all(calls: Iterable[Awaitable[T]]) -> list[T]:
    """The first failure ends the rest."""
    tasks = [asyncio.ensure_future(call) for call in calls]
    try:
        return await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()


def _first_line(error: Exception) -> str:
    return str(error).partition("\n")[0]

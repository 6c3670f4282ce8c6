"""A whole table as one zip: its raw log, its library blobs and its pictures."""

import asyncio
import io
import re
import time
import zipfile
import zlib
from collections.abc import Iterator
from functools import partial
from hashlib import sha256
from itertools import chain, islice
from operator import attrgetter
from secrets import token_hex
from typing import IO

import msgspec
from msgspec import Raw, Struct

from tablehost.kit import Game, Rejected, msg
from tablehost.kit.common.cards import CARDS
from tablehost.kit.common.roster import INFO, INVITES, fresh_invites
from tablehost.kit.common.timers import TIMERS
from tablehost.kit.content.files import LOG, MANIFEST, require_bounded
from tablehost.kit.content.loose import bad_file
from tablehost.kit.engine.events import Change
from tablehost.kit.engine.limits import Limits
from tablehost.store.contract import BULK_BYTES, Commit, Store, TableRecord, in_portions, slices
from tablehost.tables import checkpoints, log
from tablehost.tables.catalog import game_named
from tablehost.tables.event_json import first_changes, with_changes
from tablehost.tables.rests import with_rests
from tablehost.tables.table import next_deadline

FORMAT = 1
HEADROOM = 2
"""A full table's archive is larger than the table: each line has a number, and repairs go past the limit."""
BLOBS = "blobs/"
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, LookupError, RuntimeError, TypeError, ValueError)


class Manifest(Struct):
    format: int
    table: TableRecord
    credentials: bool = False
    """True in a host's backup, which keeps everyone signed in."""


class Line(Struct):
    seq: int
    id: str
    event: Raw


async def write_archive(
    store: Store, record: TableRecord, out: IO[bytes], *, credentials: bool = False
) -> None:
    """Without `credentials`, no token, invite or personal link is in it."""
    # A backup needs no schema, so it also saves the tables of a game that is not installed now.
    schema = {} if credentials else game_named(record.game).schema
    secret = {name for name, collection in schema.items() if collection.credentials}

    quoted = list(map(msgspec.json.encode, secret))

    def line(commit: Commit) -> Iterator[bytes]:
        body = commit.body
        if quoted and (len(body) > BULK_BYTES or any(name in body for name in quoted)):
            event = log.decode_event(body)
            kept = [change for change in event.changes if change.collection not in secret]
            body = log.encode_gently(msgspec.structs.replace(event, changes=kept))
        opening = msgspec.json.encode(Line(commit.seq, commit.id, Raw(b"0")))[: -len(b"0}")]
        return slices(b"".join((opening, body, b"}\n")))

    def write_blob(archive: zipfile.ZipFile, key: str, data: bytes) -> None:
        with archive.open(BLOBS + key, "w") as file:
            file.writelines(slices(data))

    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(MANIFEST, msgspec.json.encode(Manifest(FORMAT, record, credentials)))
        with archive.open(LOG, "w", force_zip64=True) as file:
            async for page in log.pages(store, record.id, 1):
                await asyncio.to_thread(file.writelines, chain.from_iterable(map(line, page)))
        # Blobs are stored before the event that names them, so reading them last misses none.
        for key in await store.blob_sizes(record.id):
            for data in (await store.blobs([key])).values():
                await asyncio.to_thread(write_blob, archive, key, data)


async def read_archive(store: Store, source: IO[bytes], limits: Limits) -> TableRecord:
    """Restore a table under its own id, or a new one if that is taken. A failure leaves nothing behind."""
    id = None
    try:
        with zipfile.ZipFile(source) as archive:
            unpacked = sum(info.file_size for info in archive.infolist())
            limits.enforce("max_table_bytes", unpacked // HEADROOM, "bytes in the archive")
            for info in archive.infolist():
                require_bounded(info)
            prefix, manifest = _manifest(archive)
            old = manifest.table
            taken = not re.fullmatch(r"[\w-]{1,40}", old.id, re.ASCII) or await store.read(old.id, 1, 1)
            id = token_hex(6) if taken else old.id
            await _restore_blobs(store, id, archive, prefix + BLOBS, limits)
            restorer = _Restorer(game_named(old.game), manifest.credentials)
            with archive.open(prefix + LOG) as file:
                await _restore_log(store, id, restorer, _lines(file, limits))
        name = restorer.position.state.one(INFO).name
        if not name:
            raise ValueError("its log is empty")
        record = TableRecord(id, old.game, name, old.created or time.time(), old.deleted)
        await store.save_table(record)
    except BaseException as error:
        if id:
            await store.purge(id)
        if isinstance(error, (*DAMAGE, msgspec.DecodeError)):
            raise bad_file(msg("This is not a whole Tablehost archive: {error}.", error=str(error))) from None
        raise
    return record


def _manifest(archive: zipfile.ZipFile) -> tuple[str, Manifest]:
    """The manifest, and the folder it is in: unpacking and zipping again often adds one."""
    path = next((name for name in archive.namelist() if name.rsplit("/", 1)[-1] == MANIFEST), None)
    if path is None:
        raise ValueError(f"it has no {MANIFEST}")
    with archive.open(path) as file:
        manifest = msgspec.json.decode(file.read(100_000), type=Manifest)
    if manifest.format > FORMAT:
        raise Rejected("newer_data", "A newer Tablehost wrote this archive. Upgrade this one to open it.")
    return path.removesuffix(MANIFEST), manifest


async def _restore_blobs(
    store: Store, table: str, archive: zipfile.ZipFile, folder: str, limits: Limits
) -> None:
    def read(infos: list[zipfile.ZipInfo]) -> Iterator[tuple[str, bytes]]:
        for info in infos:
            limits.enforce("max_unpacked_bytes", info.file_size, "bytes in one file")
            with archive.open(info) as file:
                # By its stated size, which stops a member that lies about it.
                steps = range(0, info.file_size, BULK_BYTES)
                data = b"".join([file.read(BULK_BYTES) for _ in steps])
            # Library blobs are shared between tables by their hash, so a false one would reach other tables.
            key = info.filename.removeprefix(folder)
            if not key.startswith("picture-") and sha256(data).hexdigest() != key:
                raise ValueError(f"{info.filename} is damaged")
            yield key, data

    named = re.compile(rf"{re.escape(folder)}[\w-]+")
    infos = (info for info in archive.infolist() if named.fullmatch(info.filename))
    for portion in in_portions(infos, attrgetter("file_size")):
        await store.put_blobs(table, await asyncio.to_thread(dict, read(portion)))


async def _restore_log(store: Store, table: str, restorer: "_Restorer", lines: Iterator[bytes]) -> None:
    """The next commits are folded while the store takes the last."""
    every = log.CHECKPOINT_EVERY
    folding = asyncio.create_task(asyncio.to_thread(restorer.fold, lines))
    try:
        while commits := await folding:
            due = restorer.position.copy() if commits[-1].seq % every == 0 else None
            folding = asyncio.create_task(asyncio.to_thread(restorer.fold, lines))
            await store.load(table, commits)
            if due:
                every = await checkpoints.save(store, restorer.game, table, due)
    finally:
        folding.cancel()
    if restorer.position.state.seq % every:
        await checkpoints.save(store, restorer.game, table, restorer.position)


def _lines(file: IO[bytes], limits: Limits) -> Iterator[bytes]:
    """The longest event is an import, whose text grows by its escapes."""
    buffered = io.BufferedReader(file, 64 * 1024)  # type: ignore[type-var]
    return iter(partial(buffered.readline, HEADROOM * limits.max_unpacked_bytes), b"")


class _Restorer:
    """Folds an archive's log, which proves that it opens and rebuilds what the store derives from it."""

    def __init__(self, game: Game, has_credentials: bool) -> None:
        self.game = game
        self.position = log.Position(game.empty())
        self._has_credentials = has_credentials

    def fold(self, lines: Iterator[bytes]) -> list[Commit]:
        return [self._commit(line) for line in with_rests(islice(lines, log.CHECKPOINT_EVERY))]

    def _commit(self, text: bytes) -> Commit:
        changes, rest = first_changes(text)
        line = msgspec.json.decode(rest, type=Line)
        state, event = self.position.state, with_changes(log.decode_event(line.event), changes)
        if line.seq != state.seq + 1:
            raise ValueError(f"event {state.seq + 1} is missing")
        if line.seq == 1 and not self._has_credentials:
            event.changes.append(Change(INVITES.name, INVITES.id, msgspec.to_builtins(fresh_invites())))
        body = log.encode_gently(event) if changes else msgspec.json.encode(event)
        commit = Commit(line.seq, line.id, body, f"{event.member}:{event.command_id}")
        cards = [state.rows[CARDS.name][change.id] for change in event.changes if change.shelved]
        commit.shelved = [(card.seq, msgspec.json.encode(card)) for card in cards]
        self.game.evolve(state, event)
        if any(change.collection == TIMERS.name for change in event.changes):
            commit.wake = next_deadline(state)
        self.position.moved_to(commit)
        return commit

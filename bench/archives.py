"""Zips for a server to read: of files, or of events as a table with a past."""

import io
import zipfile
from collections.abc import Iterable

import msgspec

from tablehost.kit.content.files import LOG, MANIFEST
from tablehost.kit.engine.events import Event
from tablehost.store.contract import TableRecord
from tablehost.tables.archive import FORMAT, Line, Manifest


def zipped(files: Iterable[tuple[str, bytes]]) -> bytes:
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in files:
            archive.writestr(name, data)
    return out.getvalue()


def archive_of(game: str, events: Iterable[Event], earlier: float) -> bytes:
    """Each event happened so many seconds `earlier`."""
    encode = msgspec.json.encode
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr(MANIFEST, encode(Manifest(FORMAT, TableRecord("old", game, "Old", 0))))
        with archive.open(LOG, "w") as log:
            for seq, event in enumerate(events, 1):
                moved = msgspec.structs.replace(event, time=event.time - earlier, command_id=str(seq))
                log.write(encode(Line(seq, f"{seq:012x}", msgspec.Raw(encode(moved)))) + b"\n")
    return data.getvalue()

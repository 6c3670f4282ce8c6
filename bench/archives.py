"""A table with a past: events as the archive that a server restores."""

import io
import zipfile
from collections.abc import Iterable

import msgspec

from tablehost.kit.content.files import LOG, MANIFEST
from tablehost.kit.engine.events import Event
from tablehost.store.contract import TableRecord
from tablehost.tables.archive import FORMAT, Line, Manifest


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

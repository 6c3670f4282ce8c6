"""Importing: files are read off the event loop, then everything found lands in one event."""

import re
from collections.abc import Callable
from typing import Any

from msgspec import Struct

from tablehost.kit.act import Act
from tablehost.kit.command import Command
from tablehost.kit.files import File, bad_file, unpack
from tablehost.kit.library import LIBRARY, NewEntry, save_entry
from tablehost.kit.limits import Limits
from tablehost.kit.pictures import AddPicture
from tablehost.kit.state import State
from tablehost.kit.viewer import Viewer
from tablehost_protocol import Json, Rejected


class Imported(Struct):
    id: str
    kind: str
    name: str
    warnings: list[str] = []
    """What came up while it was put on the table."""


class Reading(Struct):
    """What a game found in one file."""

    entries: list[NewEntry] = []
    things: list[Callable[[Act], Imported]] = []
    """Each puts a hero or the like on the table, after checking that `act.who` may."""
    warnings: list[str] = []
    by_hand: list[str] = []
    """The names of entries that are text alone. The report lists them together."""
    pictures: list[AddPicture] = []
    """Art that came inside the file. It is at the table before the things are."""


Reader = Callable[[File, dict[str, str]], Reading]
"""Reads one file, given the request's query parameters, or raises `Rejected`."""


class Download(Struct):
    filename: str
    data: bytes
    media_type: str = "application/json"


def safe_filename(name: str, extension: str) -> str:
    """A typed name as a file name that every operating system takes."""
    stem = re.sub(r"[^\w\- ]+", "_", name).strip(" _")[:80]
    return f"{stem or 'export'}.{extension}"


def read_upload(
    read: Reader,
    explain: Callable[[Rejected], str],
    name: str,
    data: bytes,
    options: dict[str, str],
    limits: Limits,
) -> "Import":
    """One bad file is reported, and does not stop the rest."""
    found, skipped = Reading(), []
    for file in unpack(name, data, limits):
        try:
            reading = read(file, options)
        except Rejected as refusal:
            skipped.append({"file": file.name, "reason": explain(refusal)})
            continue
        found.entries += reading.entries
        found.things += reading.things
        found.warnings += reading.warnings
        found.by_hand += reading.by_hand
        found.pictures += reading.pictures
    if found.by_hand:
        found.warnings.append(f"Text alone, to apply by hand: {', '.join(sorted(set(found.by_hand)))}.")
    if not found.entries and not found.things:
        cause = (
            "; ".join(f"{s['file']}: {s['reason']}" for s in skipped[:3])
            or f"{name} holds nothing to import."
        )
        raise bad_file(cause, reason="nothing", skipped=skipped)
    return Import(found, skipped)


class Import(Command, frozen=True):
    """Sent by the server with what `read_upload` found."""

    command = "table.import"
    found: Any
    skipped: list[dict[str, str]]

    def check(self, state: State, who: Viewer) -> None:
        if self.found.entries and not who.is_gm:
            raise Rejected(
                "not_allowed", "Only a GM can import into the library. You can import your own hero."
            )

    def run(self, act: Act) -> Json:
        found: Reading = self.found
        imported, warnings = {}, list(found.warnings)
        for picture in found.pictures:
            picture.run(act)
        for new in found.entries:
            entry, old = new.entry, act.get(LIBRARY, new.entry.id)
            if old and old.edited and old.blob != entry.blob:
                warnings.append(
                    act.game.line(
                        f"{old.name} was edited at this table, so the file's version was not taken."
                    )
                )
            elif old is None or old.blob != entry.blob:
                save_entry(act, new, edited=False)
            imported[entry.id] = Imported(entry.id, entry.kind, entry.name)
        listed = [*imported.values(), *(add(act) for add in found.things)]
        act.log(
            act.game.line(
                f"Imported {listed[0].name}" + (f" and {len(listed) - 1} more" if listed[1:] else "")
            )
        )
        warnings += (warning for one in listed for warning in one.warnings)
        return {
            "imported": [{"id": one.id, "kind": one.kind, "name": one.name} for one in listed],
            "skipped": self.skipped,
            "warnings": list(dict.fromkeys(warnings)),
        }

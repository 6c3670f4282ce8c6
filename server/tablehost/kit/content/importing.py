"""Importing: files are read off the event loop, then everything found lands in one event."""

import re
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from itertools import chain, count
from typing import Any, cast

from msgspec import Struct, to_builtins

from tablehost.kit.content.files import File, unpack
from tablehost.kit.content.library import LIBRARY, NewEntry, save_entry
from tablehost.kit.content.loose import bad_file
from tablehost.kit.content.pictures import AddPicture
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.command import Command
from tablehost.kit.engine.limits import Limits
from tablehost.kit.engine.state import State
from tablehost.kit.engine.viewer import Viewer
from tablehost_protocol import Json, Message, Rejected, Words, joined, msg, plural
from tablehost_protocol.words import as_message


class Imported(Struct):
    id: str
    kind: str
    name: str
    warnings: Sequence[Words] = []
    """What came up while it was put on the table."""
    words: Message | None = None
    """The name as a key with values, where the game made it up."""

    @property
    def title(self) -> str | Message:
        return self.words or self.name


class Outcome(Struct):
    """For a thing that may have warnings although nothing came of it."""

    imported: list[Imported]
    warnings: list[Words]


class Reading(Struct):
    """What a game found in one file."""

    entries: list[NewEntry] = []
    things: list[Callable[[Act], Imported | list[Imported] | Outcome]] = []
    """Each puts a hero or the like on the table, after checking that `act.who` may."""
    warnings: list[Words] = []
    by_hand: list[str] = []
    """The names of entries that are text alone. The report lists them together."""
    pictures: list[AddPicture] = []
    """Art that came inside the file. It is at the table before the things are."""
    parts: list[object] = []
    """The walls, lights and drawings of its `things`, so that too many are refused before more is read."""


Reader = Callable[[File, dict[str, str]], Reading]
"""Reads one file, given the request's query parameters, or raises `Rejected`."""


Format = Callable[[File, dict[str, str], Limits], Reading | None]
"""Like a `Reader`, but gives None for a file of another kind."""


class Upload(Struct):
    files: list[File]
    unread: dict[File, Rejected]
    """Those that nothing has read so far, and why."""
    options: dict[str, str]
    limits: Limits


Gatherer = Callable[[Upload], Reading]
"""Reads files that belong together, and takes them out of `unread`."""


BY_A_PLAYER = "by_a_player"
"""An option that the server adds, so that a reader can refuse before it does the work."""


def for_gms_only(options: dict[str, str]) -> None:
    if BY_A_PLAYER in options:
        raise Rejected("not_allowed", "Only a GM can import into the library. You can import your own hero.")


class Download(Struct):
    filename: str
    data: bytes
    media_type: str = "application/json"


def safe_filename(name: str, extension: str) -> str:
    """A typed name as a file name that every operating system takes."""
    stem = re.sub(r"[^\w\- ]+", "_", name).strip(" _")[:80]
    return f"{stem or 'export'}.{extension}"


def ask_about_namesakes(
    choice: str | None, names: Sequence[str], words: Message | None = None, cost: Message | None = None
) -> None:
    """Call it before anything takes the place, or the name, of what is at the table already.

    `choice` is the sender's `namesake`: `replace`, `keep` for both, or `ask` to be refused and choose then.
    `words` stand in for names that the game made up, and `cost` says what else replacing would do.
    """
    if choice not in (None, "", "ask", "replace", "keep"):
        raise Rejected("bad_request", "`namesake` must be ask, replace or keep.")
    if choice == "ask" and names:
        unique = list(dict.fromkeys(names))
        question = plural(
            "{names} is here already. Replace it, or keep both?",
            "{count} of these are here already, such as {names}. Replace them, or keep both?",
            len(unique),
            names=words or tuple(unique[:4]),
        )
        raise Rejected("namesake", joined([question, cost]) if cost else question, names=unique)


def name_apart(act: Act, name: str, taken: Iterable[str]) -> str:
    """For keeping both: the name, with a number if it is taken."""
    known = {other.casefold() for other in taken}
    numbered = (f"{name[: act.limits.max_name_chars - len(str(n)) - 1]} {n}" for n in count(2))
    return next(one for one in chain([name], numbered) if one.casefold() not in known)


def read_upload(
    read: Reader,
    explain: Callable[[Rejected], str],
    name: str,
    data: bytes,
    options: dict[str, str],
    limits: Limits,
    gatherers: Sequence[Gatherer] = (),
) -> "Import":
    """One bad file is reported, and does not stop the rest."""
    upload, readings = Upload(list(unpack(name, data, limits)), {}, options, limits), []
    parts = 0
    for file in upload.files:
        try:
            # A copy, so that what is parsed from each file is not kept for the whole upload.
            readings.append(read(copy(file), options))
            if readings[-1].entries:
                for_gms_only(options)
        except Rejected as refusal:
            if refusal.code == "not_allowed":
                raise
            upload.unread[file] = refusal.with_traceback(None)
        else:
            limits.require_room_for(parts := parts + len(readings[-1].parts))
    readings += (gather(upload) for gather in gatherers)
    skipped = [{"file": file.name, "reason": explain(refusal)} for file, refusal in upload.unread.items()]
    causes = [
        msg("{file}: {reason}", file=file.name, reason=why.words) for file, why in upload.unread.items()
    ]
    found = Reading()
    for reading in readings:
        found.entries += reading.entries
        found.things += reading.things
        found.warnings += reading.warnings
        found.by_hand += reading.by_hand
        found.pictures += reading.pictures
        found.parts += reading.parts
    if found.by_hand:
        found.warnings.append(
            msg("Text alone, to apply by hand: {names}.", names=tuple(sorted(set(found.by_hand))))
        )
    if not found.entries and not found.things:
        cause = joined(causes[:3], "; ") if causes else msg("{file} holds nothing to import.", file=name)
        raise bad_file(cause, reason="nothing", skipped=skipped)
    return Import(found, skipped, tuple(causes))


class Import(Command, frozen=True):
    """Sent by the server with what `read_upload` found."""

    command = "table.import"
    heavy = True
    found: Any
    skipped: list[dict[str, str]]
    causes: tuple[Message, ...] = ()
    """`skipped` as keys with values."""

    def check(self, state: State, who: Viewer) -> None:
        if self.found.entries and not who.is_gm:
            for_gms_only({BY_A_PLAYER: "yes"})

    def run(self, act: Act) -> Json:
        found: Reading = self.found
        imported, warnings = {}, list(found.warnings)
        for picture in found.pictures:
            picture.run(act)
        for new in found.entries:
            entry, old = new.entry, act.get(LIBRARY, new.entry.id)
            if old and old.edited and old.blob != entry.blob:
                warnings.append(
                    msg(
                        "{name} was edited at this table, so the file's version was not taken.", name=old.name
                    )
                )
            elif old is None or old.blob != entry.blob:
                save_entry(act, new, edited=False)
            imported[entry.id] = Imported(entry.id, entry.kind, entry.name)
        listed, namesakes = list(imported.values()), list[str]()
        for add in found.things:
            try:
                added = add(act)
                if isinstance(added, Outcome):
                    warnings += added.warnings
                    added = added.imported
                listed += added if isinstance(added, list) else [added]
            except Rejected as refusal:
                if refusal.code != "namesake" or len(found.things) == 1:
                    raise
                namesakes += cast(list[str], refusal.values["names"])
        ask_about_namesakes("ask", namesakes)
        if not listed:
            raise bad_file(joined([*warnings, *self.causes][:3]), reason="nothing", skipped=self.skipped)
        if others := len(listed) - 1:
            act.log(msg("Imported {name} and {count} more", name=listed[0].title, count=others))
        act.log(msg("Imported {name}", name=listed[0].title))
        warnings += (warning for one in listed for warning in one.warnings)
        distinct = {act.game.line(warning): as_message(warning) for warning in warnings}
        words = {
            "imported": [msg("{name}", name=one.title) for one in listed],
            "skipped": list(self.causes),
            "warnings": list(distinct.values()),
        }
        return {
            "imported": [{"id": one.id, "kind": one.kind, "name": one.name} for one in listed],
            "skipped": self.skipped,
            "warnings": list(distinct),
            "words": to_builtins(words),
        }

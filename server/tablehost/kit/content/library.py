"""A table's library: stable entry ids that point at immutable blobs."""

from hashlib import sha256
from typing import TypedDict, TypeVar

import msgspec
from msgspec import Struct
from rapidfuzz import fuzz
from rapidfuzz.utils import default_process

from tablehost.kit.engine.act import Act, NeedsBlobs
from tablehost.kit.engine.command import Command
from tablehost.kit.engine.module import Module
from tablehost.kit.engine.state import Collection, Entity, Single, State, Value, not_found, replace
from tablehost.kit.engine.viewer import Viewer
from tablehost_protocol import Json

T = TypeVar("T")
TYPO_TOLERANCE = 75
FORMER_NAMES = 10


class Entry(Entity, frozen=True):
    kind: str
    name: str
    blob: str
    secret: bool = False
    """Only a GM finds it."""
    caption: str = ""
    tags: tuple[str, ...] = ()
    edited: bool = False
    """Made or changed at this table, so an import leaves it alone."""
    time: float = 0
    formerly: tuple[str, ...] = ()
    """Its last few names, which pages and random tables may still use."""

    def shown(self) -> Json:
        fields = ("id", "kind", "name", "caption", "tags", "secret", "edited", "time")
        return {field: getattr(self, field) for field in fields}


class NewEntry(Struct, frozen=True):
    entry: Entry
    data: bytes


LIBRARY = Collection("library", Entry, rewinds=False)


def new_entry(
    id: str,
    kind: str,
    name: str,
    content: object,
    *,
    secret: bool = False,
    caption: str = "",
    tags: tuple[str, ...] = (),
) -> NewEntry:
    """Pack `content` as an entry. Monsters are always the GM's alone."""
    data = msgspec.json.encode(content)
    return NewEntry(
        Entry(id, kind, name, sha256(data).hexdigest(), secret or kind == "monster", caption, tags), data
    )


def save_entry(act: Act, new: NewEntry, *, edited: bool = True) -> None:
    act.new_blobs[new.entry.blob] = new.data
    old = lookup(act, new.entry.id)
    names = (*old.formerly, old.name) if old else ()
    formerly = tuple(name for name in names if name != new.entry.name)[-FORMER_NAMES:]
    act.put(LIBRARY, replace(new.entry, edited=edited, time=act.time, formerly=formerly))


def entries(act: Act, kind: str | None = None) -> list[Entry]:
    """The game's own entries and the table's, secret ones included. The table's win."""
    merged = {id: new.entry for id, new in act.game.builtin.items()} | {e.id: e for e in act.all(LIBRARY)}
    return [entry for entry in merged.values() if kind in (None, entry.kind)]


def lookup(act: Act, id: str) -> Entry | None:
    """An entry whoever is asking, for what a rule hands out."""
    builtin = act.game.builtin.get(id)
    return act.get(LIBRARY, id) or (builtin.entry if builtin else None)


def find_entry(act: Act, id: str, *kinds: str) -> Entry:
    """An entry that the sender named and may see."""
    entry = lookup(act, id)
    if entry is None or (kinds and entry.kind not in kinds) or (entry.secret and not act.who.is_gm):
        raise not_found(kinds[0] if len(kinds) == 1 else "library entry")
    return entry


def content(act: Act, entry: Entry, kind: type[T]) -> T:
    builtin = act.game.builtin.get(entry.id)
    if builtin and builtin.entry.blob == entry.blob:
        data: bytes | None = builtin.data
    else:
        data = act.new_blobs.get(entry.blob) or act.context.blobs.get(entry.blob)
    if data is None:
        raise NeedsBlobs
    return msgspec.json.decode(data, type=kind)


def search(act: Act, query: str, kinds: list[str], tags: list[str]) -> list[Entry]:
    """What the sender may see, best match first. A typo still finds its entry."""
    pool = [
        entry
        for entry in entries(act)
        if (act.who.is_gm or not entry.secret)
        and (not kinds or entry.kind in kinds)
        and set(tags) <= set(entry.tags)
    ]
    pool.sort(key=lambda entry: (entry.name.casefold(), entry.id in act.game.builtin, entry.id))
    wanted = default_process(query[:100])
    if not wanted:
        return pool
    scored = [(score, entry) for entry in pool if (score := _score(wanted, entry)) >= TYPO_TOLERANCE]
    return [entry for _, entry in sorted(scored, key=lambda pair: -pair[0])]


def _score(wanted: str, entry: Entry) -> float:
    name = default_process(entry.name)
    if wanted in name:
        return 100 + 100 * len(wanted) / len(name) + 10 * name.startswith(wanted)
    if wanted in default_process(entry.caption):
        return TYPO_TOLERANCE
    return max(fuzz.ratio(wanted, part) for part in (name, name[: len(wanted)], *name.split()))


class DeleteEntry(Command, frozen=True):
    """Deleting an edited copy of one of the game's own entries brings the original back."""

    command = "library.delete"
    repairs = True
    gm_only = True
    entry: str

    def check(self, state: State, who: Viewer) -> None:
        state.need(LIBRARY, self.entry, "library entry")

    def run(self, act: Act) -> None:
        act.drop(LIBRARY, self.entry)


class LibraryView(TypedDict):
    """Entries are searched for, and are not in the view. This changes when a new search is worth it."""

    entries: int
    time: float


def show_library(state: State, viewer: Viewer, _: Value) -> LibraryView:
    times = [entry.time for entry in state.all(LIBRARY) if not entry.secret or viewer.is_gm]
    return {"entries": len(times), "time": max(times, default=0)}


MODULE = Module(
    "library",
    collections=(LIBRARY.unshown(), Single("library", Value, rewinds=False).shown_by(show_library)),
    commands=(DeleteEntry,),
)

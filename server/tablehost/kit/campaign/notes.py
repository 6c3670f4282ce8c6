"""The notebook's pages, which are handouts too. A rewind leaves them alone."""

from itertools import takewhile
from operator import eq
from typing import Annotated, Literal, NotRequired, TypedDict

from msgspec import UNSET, Meta, UnsetType

from tablehost.kit.campaign.markup import LINK, without_comments
from tablehost.kit.common.roster import member_name, require_seated
from tablehost.kit.content.pictures import picture_url, require_picture
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.command import Command, Name, given
from tablehost.kit.engine.module import Module
from tablehost.kit.engine.state import Collection, Entity, Index, State, not_found, replace
from tablehost.kit.engine.viewer import SERVER, Viewer
from tablehost_protocol import Json, Rejected, msg

Share = Literal["gm", "chosen", "party"]
MAX_TEXT = 50_000
MAX_DEPTH = 8
Text = Annotated[str, Meta(max_length=MAX_TEXT)]


class Note(Entity, frozen=True):
    title: str
    text: str
    picture: str | None
    share: Share
    to: tuple[str, ...]
    author: str
    seq: int
    folder: str = ""
    """Folders within folders are parted by `/`."""
    links: dict[str, str] = {}  # noqa: RUF012
    """Links that no longer go by title: each as it is written, in lower case, and its page."""
    titled: int = 0
    """The `seq` at which it got its title. Of two with one title, a link means the first."""
    by_a_player: bool = False
    writer: str = ""
    """Who changed it last."""
    source: str = ""
    """For a passage that was shown, its page."""

    @property
    def link_name(self) -> str:
        return self.title.casefold()

    def readable(self, viewer: Viewer) -> bool:
        if viewer.is_gm or self.share == "gm":
            return viewer.is_gm
        return viewer.plays if self.share == "party" else any(viewer.is_(member) for member in self.to)

    def writable(self, viewer: Viewer) -> bool:
        return viewer.is_gm or (self.share == "party" and viewer.plays and not self.source)

    def text_for(self, viewer: Viewer) -> str:
        """Comments are for those who write the page."""
        return self.text if self.writable(viewer) else without_comments(self.text)


NOTES = Collection("notes", Note, rewinds=False)


_BY_LINK_NAME = Index(NOTES, "link_name")
_BY_AUTHOR = Index(NOTES, "author")


def linked(state: State, note: Note, written: str, who: Viewer = SERVER) -> Note | None:
    """The page that `[[written]]` in `note` means to `who`: by its title, and of several, the nearest."""
    name = written.casefold()
    if (kept := state.get(NOTES, note.links.get(name, ""))) and kept.readable(who):
        return kept
    folder, _, title = name.rpartition("/")

    titled = [one for key in (name, title) for one in state.find(_BY_LINK_NAME, key) if one.readable(who)]

    def distance(other: Note) -> tuple[bool, bool, int, int]:
        shared = sum(takewhile(bool, map(eq, note.folder.split("/"), other.folder.split("/"))))
        return (
            other.share != note.share != "gm",
            not other.folder.casefold().endswith(folder),
            -shared,
            other.titled,
        )

    return min(titled, key=distance, default=None)


def tie_links(act: Act, note: Note, only_to: str | None = None) -> None:
    """Make a page's links go by id, so that they mean the same pages whatever those are called later."""
    names = {link[1].rstrip("\\").partition("#")[0].strip().casefold() for link in LINK.finditer(note.text)}
    found = {name: linked(act, note, name) for name in sorted(names)}
    links = {name: to.id for name, to in found.items() if to and only_to in (None, to.id)}
    if links:
        act.put(NOTES, replace(note, links=note.links | links))


def folder_named(act: Act, path: str) -> str:
    parts = [act.name(part) for part in path.split("/") if part.strip()]
    if len(parts) > MAX_DEPTH:
        raise Rejected("limit", msg("Folders go at most {limit} deep.", limit=MAX_DEPTH))
    return "/".join(parts)


def add_page(act: Act, title: str, text: str, folder: str, picture: str | None = None) -> Note:
    """For importers, which check `max_notes` once for all of their pages."""
    page = Note(act.new_id("n"), act.name(title), text, picture, "gm", (), act.who.id, act.seq)
    return act.put(NOTES, replace(page, folder=folder_named(act, folder), titled=act.seq))


def readable_note(state: State, who: Viewer, id: str) -> Note:
    note = state.get(NOTES, id)
    if note is None or not note.readable(who):
        raise not_found("note")
    return note


def _writable_note(state: State, who: Viewer, id: str) -> Note:
    note = readable_note(state, who, id)
    if not note.writable(who):
        raise Rejected("not_allowed", "Only a GM can change a handout.")
    return note


class SaveNote(Command, frozen=True):
    """Send the note's `seq` as `expect`, so that two writers cannot overwrite each other unawares."""

    command = "note.save"
    title: Name
    text: Text = ""
    picture: str | None = None
    share: Share = "gm"
    to: tuple[str, ...] = ()
    note: str | None = None
    folder: str | None = None

    def step(self, state: State, who: Viewer) -> int | None:
        return _writable_note(state, who, self.note).seq if self.note else None

    def check(self, state: State, who: Viewer) -> None:
        self.step(state, who)
        if self.share != "party" and not who.is_gm:
            raise Rejected("not_allowed", "A player's note is shared with the party.")

    def run(self, act: Act) -> Json:
        require_picture(act, self.picture)
        old = act.get(NOTES, self.note or "")
        left = {member for member in (old.to if old else ()) if member_name(act, member) is None}
        to = tuple(member for member in self.to if member not in left) if self.share == "chosen" else ()
        for member in to:
            require_seated(act, member)
        if old is None:
            act.limits.enforce("max_notes", act.count(NOTES) + 1, "pages in the notebook")
            if not act.who.is_gm:
                own = len(act.find(_BY_AUTHOR, act.who.id))
                act.limits.enforce("max_player_notes", own + 1, "pages by one player")
        note = old or Note(
            act.new_id("n"), "", "", None, "gm", (), act.who.id, 0, by_a_player=not act.who.is_gm
        )
        if (title := act.name(self.title)) != note.title:
            for other in act.all(NOTES) if old else ():
                if note.link_name in other.text.casefold():
                    tie_links(act, other, only_to=note.id)
            note = replace(act.get(NOTES, note.id) or note, title=title, titled=act.seq)
        folder = note.folder if self.folder is None else folder_named(act, self.folder)
        fields = {"text": self.text, "picture": self.picture, "share": self.share, "to": to, "folder": folder}
        return {"note": act.put(NOTES, replace(note, seq=act.seq, writer=act.who.id, **fields)).id}


class EditNote(Command, frozen=True):
    """Changes only the fields that it names."""

    command = "note.edit"
    note: str
    title: Name | UnsetType = UNSET
    text: Text | UnsetType = UNSET
    picture: str | UnsetType | None = UNSET
    share: Share | UnsetType = UNSET
    to: tuple[str, ...] | UnsetType = UNSET
    folder: str | UnsetType = UNSET
    since: int | None = None
    """The `seq` that the sender knows. It is `stale` if someone else has changed the note after that."""

    def as_save(self, state: State, who: Viewer) -> SaveNote:
        old = _writable_note(state, who, self.note)
        kept = SaveNote(old.title, old.text, old.picture, old.share, old.to)
        if self.since is not None and old.seq > self.since and not who.is_(old.writer):
            raise Rejected("stale", "Someone else has changed this note.")
        return replace(kept, **{name: value for name, value in given(self).items() if name != "since"})

    def check(self, state: State, who: Viewer) -> None:
        self.as_save(state, who).check(state, who)

    def run(self, act: Act) -> None:
        self.as_save(act, act.who).run(act)


class DeleteNote(Command, frozen=True):
    command = "note.delete"
    repairs = True
    note: str

    def check(self, state: State, who: Viewer) -> None:
        if not who.controls(_writable_note(state, who, self.note).author):
            raise Rejected("not_allowed", "Only its author or a GM can delete a note.")

    def run(self, act: Act) -> None:
        act.drop(NOTES, self.note)


class AboutPage(Command, frozen=True):
    """Send the page's `seq` as `expect`: after an edit, the same number may mean another passage."""

    gm_only = True
    note: str

    def step(self, state: State, who: Viewer) -> int:
        return state.need(NOTES, self.note, "note").seq


class ChangeFolder(Command, frozen=True):
    """Moves a folder with all that is in it `to` another place or name. With null, deletes it."""

    command = "note.folder"
    gm_only = True
    repairs = True
    folder: Annotated[str, Meta(min_length=1)]
    to: str | None

    def run(self, act: Act) -> None:
        for note in act.all(NOTES):
            if f"{note.folder}/".startswith(f"{self.folder}/"):
                if self.to is None:
                    act.drop(NOTES, note.id)
                else:
                    moved = folder_named(act, self.to + note.folder.removeprefix(self.folder))
                    act.put(NOTES, replace(note, folder=moved))


class NoteView(TypedDict):
    id: str
    title: str
    text: NotRequired[str]
    """Left out for a client that asked for a `brief` view."""
    share: Share
    author: str
    seq: int
    picture: str | None
    writable: bool
    to: NotRequired[tuple[str, ...]]
    folder: NotRequired[str]
    """A handout does not tell its readers where the GM keeps it."""
    shown: NotRequired[bool]
    """It is a passage that was shown."""


def show_note(state: State, viewer: Viewer, note: Note) -> NoteView | None:
    if not note.readable(viewer):
        return None
    shown = NoteView(
        id=note.id,
        title=note.title,
        share=note.share,
        author=note.author,
        seq=note.seq,
        picture=picture_url(note.picture),
        writable=note.writable(viewer),
    )
    if viewer.is_gm:
        shown["to"] = note.to
    if not viewer.brief:
        shown["text"] = note.text_for(viewer)
    if note.source:
        shown["shown"] = True
    elif note.folder and (viewer.is_gm or note.by_a_player):
        shown["folder"] = note.folder
    return shown


MODULE = Module(
    "notes", collections=(NOTES.shown_by(show_note),), commands=(SaveNote, EditNote, DeleteNote, ChangeFolder)
)

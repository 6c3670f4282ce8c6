"""Notes and handouts. A rewind leaves them alone."""

from typing import Annotated, Literal, NotRequired, TypedDict

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import asdict

from tablehost.kit.common.roster import member_name, require_seated
from tablehost.kit.content.pictures import picture_url, require_picture
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.command import Command, Name
from tablehost.kit.engine.module import Module
from tablehost.kit.engine.state import Collection, Entity, State, not_found, replace
from tablehost.kit.engine.viewer import Viewer
from tablehost_protocol import Json, Rejected

Share = Literal["gm", "chosen", "party"]
Text = Annotated[str, Meta(max_length=50_000)]


class Note(Entity, frozen=True):
    title: str
    text: str
    picture: str | None
    share: Share
    to: tuple[str, ...]
    author: str
    seq: int

    def readable(self, viewer: Viewer) -> bool:
        if viewer.is_gm or self.share == "gm":
            return viewer.is_gm
        return viewer.plays if self.share == "party" else any(viewer.is_(member) for member in self.to)

    def writable(self, viewer: Viewer) -> bool:
        return viewer.is_gm or (self.share == "party" and viewer.plays)


NOTES = Collection("notes", Note, rewinds=False)


def _writable_note(state: State, who: Viewer, id: str) -> Note:
    note = state.get(NOTES, id)
    if note is None or not note.readable(who):
        raise not_found("note")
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
        id, author = (old.id, old.author) if old else (act.new_id("n"), act.who.id)
        act.put(
            NOTES, Note(id, act.name(self.title), self.text, self.picture, self.share, to, author, act.seq)
        )
        return {"note": id}


class EditNote(Command, frozen=True):
    """Changes only the fields that it names."""

    command = "note.edit"
    note: str
    title: Name | UnsetType = UNSET
    text: Text | UnsetType = UNSET
    picture: str | UnsetType | None = UNSET
    share: Share | UnsetType = UNSET
    to: tuple[str, ...] | UnsetType = UNSET

    def as_save(self, state: State, who: Viewer) -> SaveNote:
        old = _writable_note(state, who, self.note)
        kept = SaveNote(old.title, old.text, old.picture, old.share, old.to)
        return replace(kept, **{name: value for name, value in asdict(self).items() if value is not UNSET})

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


class NoteView(TypedDict):
    id: str
    title: str
    text: str
    share: Share
    author: str
    seq: int
    picture: str | None
    writable: bool
    to: NotRequired[tuple[str, ...]]


def show_note(state: State, viewer: Viewer, note: Note) -> NoteView | None:
    if not note.readable(viewer):
        return None
    shown = NoteView(
        id=note.id,
        title=note.title,
        text=note.text,
        share=note.share,
        author=note.author,
        seq=note.seq,
        picture=picture_url(note.picture),
        writable=note.writable(viewer),
    )
    if viewer.is_gm:
        shown["to"] = note.to
    return shown


MODULE = Module("notes", collections=(NOTES.shown_by(show_note),), commands=(SaveNote, EditNote, DeleteNote))

"""What a GM changes about game nights and their stories. The nights themselves are found in the log."""

from typing import Annotated, TypedDict
from zlib import crc32

import msgspec
from msgspec import Meta

from tablehost.kit.common.screen import SCREEN, Playing
from tablehost.kit.engine.act import Act, one_line
from tablehost.kit.engine.command import Command
from tablehost.kit.engine.module import Module
from tablehost.kit.engine.state import Collection, Entity, Single, State, Value, replace
from tablehost.kit.engine.viewer import Viewer
from tablehost_protocol import Json, Rejected, msg

MAX_EDITS = 5000
Seq = Annotated[int, Meta(ge=1)]
Sentence = Annotated[str, Meta(max_length=1000)]


class Mark(Entity, frozen=True):
    """Its id is a `seq`, at which a night begins or would."""

    name: str = ""
    begins: bool | None = None
    """Overrules the pauses."""


class Addition(Entity, frozen=True):
    after: int
    text: str
    seq: int


MARKS = Collection("night_marks", Mark, rewinds=False)
ADDITIONS = Collection("story_additions", Addition, rewinds=False)
STRUCK = Collection("story_struck", Entity, rewinds=False)


def _require_logged(state: State, seq: int) -> None:
    if seq > state.seq:
        words = msg("The log runs from 1 to {last}; {seq} is outside it.", last=state.seq, seq=seq)
        raise Rejected("bad_request", words)


def _require_room(act: Act) -> None:
    if act.count(MARKS) + act.count(ADDITIONS) + act.count(STRUCK) > MAX_EDITS:
        raise Rejected("limit", msg("A table keeps at most {limit:,} edits of its story.", limit=MAX_EDITS))


def _mark(act: Act, seq: int, **fields: object) -> None:
    _require_logged(act.before, seq)
    act.put(MARKS, replace(act.get(MARKS, str(seq)) or Mark(str(seq)), **fields))
    _require_room(act)


class NameNight(Command, frozen=True):
    """`night` is its `from`. An empty name brings its number back."""

    command = "night.name"
    gm_only = True
    night: Seq
    name: str

    def run(self, act: Act) -> None:
        _mark(act, self.night, name=one_line(self.name) and act.name(self.name))


class JoinNight(Command, frozen=True):
    """With the one before it."""

    command = "night.join"
    gm_only = True
    night: Seq

    def run(self, act: Act) -> None:
        _mark(act, self.night, begins=False)


class SplitNight(Command, frozen=True):
    """A new one begins with the command `at`."""

    command = "night.split"
    gm_only = True
    at: Seq

    def run(self, act: Act) -> None:
        _mark(act, self.at, begins=True)


class AddLine(Command, frozen=True):
    """Every member reads it, after the lines up to the `seq` `after`. With `line`, it rewrites that one."""

    command = "story.add"
    gm_only = True
    text: Sentence
    after: Seq | None = None
    line: str | None = None

    def run(self, act: Act) -> Json:
        if not (text := one_line(self.text)):
            raise Rejected("bad_request", "The line is empty. Type at least one character.", field="text")
        if self.line:
            return {"line": act.put(ADDITIONS, replace(act.need(ADDITIONS, self.line, "line"), text=text)).id}
        _require_logged(act.before, after := self.after or act.before.seq)
        added = act.put(ADDITIONS, Addition(act.new_id("s"), after, text, act.seq))
        _require_room(act)
        return {"line": added.id}


class StrikeLines(Command, frozen=True):
    """`lines` are the `ids` of a story's line. Without `struck`, they come back."""

    command = "story.strike"
    gm_only = True
    lines: Annotated[tuple[Annotated[str, Meta(max_length=200)], ...], Meta(max_length=MAX_EDITS)]
    struck: bool = True

    def run(self, act: Act) -> None:
        for id in self.lines:
            if self.struck:
                act.put(STRUCK, Entity(id))
            else:
                act.drop(STRUCK, id)
        _require_room(act)


class PlayStory(Command, frozen=True):
    """On the TV, which asks for it as a spectator. `screen.clear` stops it."""

    command = "story.play"
    gm_only = True
    first: Seq
    last: Seq

    def check(self, state: State, who: Viewer) -> None:
        _require_logged(state, max(self.first, self.last))

    def run(self, act: Act) -> None:
        act.set(SCREEN, replace(act.one(SCREEN), story=Playing(self.first, self.last, act.time)))


class StoryView(TypedDict):
    """Nights and stories are asked for, and are not in the view. This changes with every edit of them."""

    edition: int


def show_story(state: State, viewer: Viewer, _: Value) -> StoryView | None:
    """A struck line may be a secret one, so only GMs hear of edits."""
    if not viewer.is_gm:
        return None
    edits = (*state.all(MARKS), *state.all(ADDITIONS), *state.all(STRUCK))
    return {"edition": sum(crc32(msgspec.json.encode(edit)) for edit in edits)}


MODULE = Module(
    "nights",
    collections=(
        MARKS.unshown(),
        ADDITIONS.unshown(),
        STRUCK.unshown(),
        Single("story", Value, rewinds=False).shown_by(show_story),
    ),
    commands=(NameNight, JoinNight, SplitNight, AddLine, StrikeLines, PlayStory),
)

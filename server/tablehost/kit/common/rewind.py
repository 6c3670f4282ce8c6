"""Rewinding the game to an earlier moment, and the chapters that history is browsed by."""

from collections.abc import Mapping
from typing import Annotated, Any, TypedDict

from msgspec import Meta

from tablehost.kit.common.cards import announce
from tablehost.kit.common.timers import TIMERS
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.command import Command
from tablehost.kit.engine.events import Event
from tablehost.kit.engine.module import Module
from tablehost.kit.engine.state import Collection, Entity, Single, State, Value, replace
from tablehost.kit.engine.viewer import Viewer
from tablehost_protocol import Json, Message, Rejected, Words, msg
from tablehost_protocol.words import as_message


class Rewinds(Value, frozen=True):
    jumps: tuple[tuple[int, int], ...] = ()
    """The `seq` of each rewind, and the `seq` it returned to."""

    def undone(self, seq: int) -> bool:
        """Whether the event at `seq` lies on a branch that was rewound and not brought back."""
        reach = float("inf")
        for at, to in reversed(self.jumps):
            if at <= reach:
                if to < seq < at:
                    return True
                reach = to
        return False


class Chapter(Entity, frozen=True):
    """A fight or a match: a stretch of the log to replay or recap."""

    title: str
    seq: int
    time: float
    end: int | None = None
    words: Message | None = None


REWINDS = Single("rewinds", Rewinds, rewinds=False)
CHAPTERS = Collection("chapters", Chapter)


def open_chapter(act: Act, title: Words) -> None:
    close_chapter(act)
    act.put(
        CHAPTERS, Chapter(act.new_id("h"), act.game.line(title), act.seq, act.time, words=as_message(title))
    )


def close_chapter(act: Act) -> None:
    for chapter in act.all(CHAPTERS):
        if chapter.end is None:
            act.edit(CHAPTERS, chapter.id, end=act.seq)


def is_rewinding(act: Act) -> bool:
    """A rewind puts back entities that were in line already, so no rule should react to them."""
    return REWINDS.name in act.written and bool(act.changed(REWINDS))


def is_rewindable(schema: Mapping[str, Collection[Any]], event: Event) -> bool:
    """A hero's hand-over is not, since a rewind takes back only its notice."""
    changes = [(schema[change.collection], change.patch) for change in event.changes]
    stays = [patch and patch.keys() <= set(one.keeps) for one, patch in changes if one.keeps]
    return any(collection.rewinds for collection, _ in changes) and not (stays and all(stays))


class ChapterView(TypedDict):
    id: str
    title: str
    seq: int
    time: float
    end: dict[str, int] | None
    words: dict[str, Message]


def show_chapter(state: State, viewer: Viewer, chapter: Chapter) -> ChapterView:
    end = None if chapter.end is None else {"seq": chapter.end}
    words = {"title": chapter.words} if chapter.words else {}
    return ChapterView(
        id=chapter.id, title=chapter.title, seq=chapter.seq, time=chapter.time, end=end, words=words
    )


class Rewind(Command, frozen=True):
    """Rewinding to the `seq` just before a rewind undoes that rewind."""

    command = "table.rewind"
    gm_only = True
    heavy = True
    to: Annotated[int, Meta(ge=1)]
    announce: bool = False
    """Tell the table with a card."""

    def run(self, act: Act) -> Json:
        if self.to > act.before.seq:
            raise Rejected(
                "bad_request", msg("The log ends at {seq}; choose an earlier moment.", seq=act.before.seq)
            )
        past = act.past(self.to)
        for name, collection in act.game.schema.items():
            if not collection.rewinds:
                continue
            now, then = act.rows[name], past.rows[name]
            for id in now:
                if id not in then:
                    act.drop(collection, id)
            for id, entity in then.items():
                kept = {field: getattr(now[id], field) for field in collection.keeps if id in now}
                act.writes[name, id] = replace(entity, **kept) if kept else entity
        for timer in past.all(TIMERS):
            act.put(TIMERS, replace(timer, due=act.time + timer.due - past.time, nonce=act.new_id("t")))
        act.set(REWINDS, Rewinds((*act.one(REWINDS).jumps, (act.seq, self.to))))
        act.log("The table was rewound")
        if self.announce:
            announce(act, "The GM rewound the table to an earlier moment.")
        return {"undo": act.before.seq}


MODULE = Module(
    "rewind", collections=(REWINDS.unshown(), CHAPTERS.shown_by(show_chapter)), commands=(Rewind,)
)

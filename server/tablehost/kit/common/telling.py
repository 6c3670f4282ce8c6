"""How a module tells its part of a story: a `Teller` watches the log go by, and writes lines."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, ClassVar, NamedTuple, TypeVar

from tablehost.kit.engine.act import Changed, one_line
from tablehost.kit.engine.state import Collection, Key, State
from tablehost.kit.engine.viewer import Viewer
from tablehost_protocol import Json, Message, Words, msg

T = TypeVar("T")
MOST_LISTED = 6


class Weight(IntEnum):
    """A long story keeps its heaviest lines."""

    SLIGHT = 1
    USUAL = 2
    GREAT = 3
    WRITTEN = 4


@dataclass(eq=False)
class Line:
    seq: int
    kind: str
    words: Message
    weight: Weight = Weight.USUAL
    items: Sequence[Words] = ()
    """They fill the gap `{what}`. Neighbours that differ in nothing else become one line."""
    about: str = ""
    """Tells the lines of one `seq` and `kind` apart."""

    @property
    def id(self) -> str:
        """The same for every reader, so that the GM can strike it for all."""
        return f"{self.seq}:{self.kind}:{self.about}"


class Moment(NamedTuple):
    """One command. It holds secrets, so it only says where to look."""

    seq: int
    command: str
    changes: dict[str, list[Changed[Any]]]

    def changed(self, collection: Collection[T]) -> list[Changed[T]]:
        return self.changes.get(collection.name, [])


@dataclass
class Story:
    """What one reader's tellers share. `state` moves on with the log."""

    state: State
    viewer: Viewer
    show: Callable[[State, Viewer, Key], Any]
    lines: list[Line] = field(default_factory=list)
    untold: list[Message] = field(default_factory=list)
    """For a GM: what was prepared, and did not come up."""

    def seen(self, collection: Collection[Any], id: str) -> Json | None:
        """An entity as the reader sees it at this moment. A line's words must come from here."""
        shown: Json | None = self.show(self.state, self.viewer, (collection.name, id))
        return shown

    def tell(self, line: Line) -> Line:
        self.lines.append(line)
        return line

    def take_back(self, line: Line | None) -> None:
        if line in self.lines:
            self.lines.remove(line)


class Teller:
    """One is made for each reading, at the state before its first command. It sees none that was rewound."""

    reads: ClassVar[Sequence[Collection[Any]]] = ()
    """It follows the commands that change one of these."""
    shows_play: ClassVar[Sequence[Collection[Any]]] = ()
    """Everyone sees a change to one of these, and it makes a game night, as a public roll does."""

    def __init__(self, story: Story) -> None:
        self.story = story

    def follow(self, moment: Moment) -> None: ...

    def finish(self) -> None:
        """After the last command."""


def listed(items: Iterable[Words]) -> Words:
    """Such as `Pip, Tamsin and Isaura`. A plain string is a name here, and never translated."""
    names = list(items)
    if len(names) > MOST_LISTED:
        names[MOST_LISTED - 1 :] = [msg("{count} more", count=len(names) - MOST_LISTED + 1)]
    return names[0] if len(names) == 1 else msg("{most} and {last}", most=tuple(names[:-1]), last=names[-1])


def opening(text: str, most: int) -> str:
    """The sentences that fit into so many characters, or else the words."""
    if len(text := one_line(text)) <= most:
        return text
    end = max(text.rfind(stop, 0, most) for stop in (". ", "! ", "? "))
    return text[: end + 1] if end > most // 3 else (text[:most].rpartition(" ")[0] or text[:most]) + "…"

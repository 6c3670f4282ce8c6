"""Keeps every audience's view of a state current, showing again only what a command affected.

Each `show` runs against a state and a viewer that take notes: see `reads.py` and `forms.py`.

The forms' text would be most of a table's memory, so a hash stands in for it. Only the text of a
snapshot's shared forms is kept, until `shed`, because people tend to arrive together.
"""

from collections.abc import Iterable
from typing import TypeVar

import msgspec

from tablehost.kit import Game, State, Viewer
from tablehost.kit.engine.state import Key
from tablehost.tables.forms import Crowd, Form
from tablehost.tables.reads import Node, NotedState

__all__ = ["Node", "Projection"]

T = TypeVar("T")
_Part = tuple[int, str, str]
"""A group of the crowd, a collection's name on the wire, and one of its entities as `"id":{…}`."""
_encode = msgspec.json.Encoder().encode


class Projection:
    def __init__(self, game: Game, state: State) -> None:
        self.state = state
        self._shows = {name: (s.collection.wire, s.show) for name, s in game.shown.items() if s.show}
        self._forms: dict[Key, list[Form]] = {}
        self._noted = NotedState(state)
        self._crowd = Crowd([])
        self._holds_text = False

    def view(self, viewer: Viewer) -> str:
        """The whole view as JSON. A viewer must have had it before being passed to `advance`."""
        collections: dict[str, list[str]] = {}
        noted, is_theirs = self._noted, Crowd([viewer]).seeing
        for name, (wire, _) in self._shows.items():
            texts = collections.setdefault(wire, [])
            for id in self.state.rows[name]:
                forms = self._forms.setdefault(key := (name, id), [])
                form = next(filter(is_theirs, forms), None)
                if form is None:
                    noted.reads = set(noted.read_by(key))
                    forms.append(form := self._show(key, viewer))
                    noted.depend(key, noted.reads)
                elif form.text is None and form.digest is not None:
                    noted.reads = set()
                    form.text = self._show(key, viewer).text
                if form.text:
                    texts.append(form.text)
                    if not form.shared:
                        form.text = None
        self._holds_text = True
        return _as_json(collections)

    def shed(self) -> None:
        """Forget the text that was kept for snapshots."""
        if self._holds_text:
            self._holds_text = False
            for forms in self._forms.values():
                for form in forms:
                    form.text = None

    def advance(self, changed: Iterable[Key], viewers: list[Viewer]) -> list[str | None]:
        """After the state changed: each viewer's `changes` as JSON, or None if they see no difference."""
        if viewers != self._crowd.viewers:
            self._crowd = Crowd(list(viewers))
        changed = list(changed)
        stale = self._noted.affected(changed)
        for key in changed:
            if key[0] in self._shows:
                stale.add(key)
        parts: list[_Part] = []
        for key in sorted(stale, key="\0".join):  # Strings compare far faster than pairs.
            self._show_again(key, parts)
        return _updates(parts, len(viewers))

    def _show_again(self, key: Key, parts: list[_Part]) -> None:
        crowd, wire = self._crowd, self._shows[key[0]][0]
        had = 0
        by_digest: dict[int | None, int] = {}
        for form in self._forms.pop(key, ()):
            if form.digest is not None:
                had |= (group := crowd.seeing(form))
                by_digest[form.digest] = by_digest.get(form.digest, 0) | group
        self._noted.reads = set()
        left = crowd.everyone if key[1] in self.state.rows[key[0]] else 0
        if left:
            self._forms[key] = forms = []
        while left:
            forms.append(form := self._show(key, crowd.viewers[left.bit_length() - 1]))
            left -= (group := crowd.seeing(form) & left)
            if form.text:
                had &= ~group
                if news := group & ~by_digest.get(form.digest, 0):
                    parts.append((news, wire, form.text))
                form.text = None
        if had:
            parts.append((had, wire, f"{_encode(key[1]).decode()}:null"))
        self._noted.depend(key, self._noted.reads)

    def _show(self, key: Key, viewer: Viewer) -> Form:
        name, id = key
        form = Form(viewer)
        shown = self._shows[name][1](self._noted, form, self.state.rows[name][id])
        if shown is not None:
            form.text = _encode({id: shown})[1:-1].decode()
            form.digest = hash(form.text)
        return form


def _updates(parts: list[_Part], viewers: int) -> list[str | None]:
    """Those who get the same parts get the very same text."""
    updates: list[str | None] = [None] * viewers
    left = (1 << viewers) - 1
    while left:
        first, alike = left & -left, left
        collections: dict[str, list[str]] = {}
        for group, wire, text in parts:
            if group & first:
                alike &= group
                collections.setdefault(wire, []).append(text)
            else:
                alike &= ~group
        left -= alike
        update = _as_json(collections) if collections else None
        while alike:
            updates[place := alike.bit_length() - 1] = update
            alike -= 1 << place
    return updates


def _as_json(collections: dict[str, list[str]]) -> str:
    inner = [f'"{wire}":{{{",".join(texts)}}}' for wire, texts in collections.items()]
    return f"{{{','.join(inner)}}}"

"""Keeps every audience's view of a state current, showing again only what a command affected.

Each `show` runs against a state and a viewer that take notes: see `reads.py` and `forms.py`.

The forms' text would be most of a table's memory, so a hash stands in for it. Only the text of a
snapshot's shared forms is kept, until `shed`, because people tend to arrive together.
"""

import msgspec

from tablehost.kit import Game, State, Viewer
from tablehost.kit.engine.gentle import RUN, with_commas
from tablehost.kit.engine.state import Key
from tablehost.tables.forms import Crowd, Form
from tablehost.tables.leftovers import free_gently, free_gently_after
from tablehost.tables.reads import NotedState
from tablehost.tables.rests import with_rests

_Part = tuple[int, bytes, bytes]
"""A group of the crowd, a collection as `"name":{`, and one of its entities as `"id":{…}`."""
_MOST_SORTED = 10_000
"""Sorting holds the interpreter's lock."""
_encode = msgspec.json.Encoder().encode


class Projection:
    def __init__(self, game: Game, state: State) -> None:
        self.state = state
        self._shows = {
            name: (_encode(s.collection.wire) + b":{", s.show) for name, s in game.shown.items() if s.show
        }
        self._forms: dict[Key, list[Form]] = {}
        self._noted = NotedState(state)
        self._stale: set[Key] = set()
        self._crowd = Crowd([])
        self._with_text: list[Form] = []
        free_gently_after(self, (self._forms,))

    def view(self, viewer: Viewer) -> str:
        return b"".join(self.view_pieces(viewer)).decode()

    def view_pieces(self, viewer: Viewer) -> list[bytes]:
        """The whole view as JSON. A viewer must have had it before being passed to `differences`."""
        collections: dict[bytes, list[bytes]] = {}
        noted, is_theirs = self._noted, Crowd([viewer]).seeing
        for name, (wire, _) in self._shows.items():
            texts = collections.setdefault(wire, [])
            for id in with_rests(self.state.rows[name]):
                forms = self._forms.setdefault(key := (name, id), [])
                form = next(filter(is_theirs, forms), None)
                kept = form and form.text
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
                    elif not kept:
                        self._with_text.append(form)
        return _pieces(collections)

    def shed(self) -> None:
        """Forget the text that was kept for snapshots."""
        while self._with_text:
            self._with_text.pop().text = None

    def note(self, changed: list[Key]) -> int:
        """After the state changed: how many entities the next `differences` has to show."""
        self._stale |= self._noted.affected(changed)
        for key in changed:
            if key[0] in self._shows:
                self._stale.add(key)
        return len(self._stale)

    def differences(
        self, changed: list[Key], viewers: list[Viewer], before: bytes = b"", after: bytes = b""
    ) -> list[bytes | None]:
        """Each viewer's `changes` as JSON between `before` and `after`, or None if they see no difference."""
        if viewers != self._crowd.viewers:
            self._crowd = Crowd(list(viewers))
        if changed:
            self.note(changed)
        stale, self._stale = self._stale, set()
        parts: list[_Part] = []
        # In order, so that an update depends on nothing hidden. Strings compare far faster than pairs.
        for key in with_rests(sorted(stale, key="\0".join) if len(stale) <= _MOST_SORTED else stale):
            self._show_again(key, parts)
        return _updates(parts, len(viewers), before, after)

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
            parts.append((had, wire, _encode(key[1]) + b":null"))
        self._noted.depend(key, self._noted.reads)

    def _show(self, key: Key, viewer: Viewer) -> Form:
        name, id = key
        form = Form(viewer)
        shown = self._shows[name][1](self._noted, form, self.state.rows[name][id])
        if shown is not None:
            form.text = _encode({id: shown})[1:-1]
            form.digest = hash(form.text)
        return form


def _updates(parts: list[_Part], viewers: int, before: bytes, after: bytes) -> list[bytes | None]:
    """Those who get the same parts get the very same text."""
    updates: list[bytes | None] = [None] * viewers
    left = (1 << viewers) - 1
    while left:
        first, alike = left & -left, left
        collections: dict[bytes, list[bytes]] = {}
        for group, wire, text in parts:
            if group & first:
                alike &= group
                collections.setdefault(wire, []).append(text)
            else:
                alike &= ~group
        left -= alike
        update = b"".join([before, *_pieces(collections), after]) if collections else None
        while alike:
            updates[place := alike.bit_length() - 1] = update
            alike -= 1 << place
    return updates


def _pieces(collections: dict[bytes, list[bytes]]) -> list[bytes]:
    """Of one JSON object."""
    pieces = [b"{"]
    for opening, texts in collections.items():
        if len(texts) <= RUN:
            pieces += opening, b",".join(texts), b"},"
        else:
            pieces += opening, *with_commas(texts), b"},"
            free_gently(texts)
    pieces[-1] = b"}}" if collections else b"{}"
    return pieces

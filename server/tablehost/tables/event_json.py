"""Events to and from JSON. An import's can be hundreds of megabytes, so a long one goes in steps.

That takes no less time, but leaves the interpreter's lock to other threads in between.
"""

from collections.abc import Iterator
from contextlib import suppress

import msgspec
from msgspec import Raw

from tablehost.kit.engine.events import Change, Event
from tablehost.kit.engine.gentle import encode_in_steps
from tablehost.store.contract import BULK_BYTES
from tablehost.tables.leftovers import free_gently
from tablehost.tables.rests import with_rests

_STEP_BYTES = 50_000
_WHOLE_BYTES = 2 * _STEP_BYTES
"""Up to this, an event is decoded in one call."""
_CHANGES, _NEXT_CHANGE = b'"changes":[', b'},{"collection":'
_decode_event = msgspec.json.Decoder(Event).decode
_decode_changes = msgspec.json.Decoder(list[Change]).decode


class _ManyChanges(list[Change]):
    """Whoever goes through them rests in between, and they are freed gently."""

    def __iter__(self) -> Iterator[Change]:
        return with_rests(super().__iter__())

    def __del__(self) -> None:
        free_gently(self)


def encode_gently(event: Event) -> bytes:
    return encode_in_steps(event, "changes", pace=with_rests)


def decode_event(body: bytes | Raw) -> Event:
    if len(body) <= _WHOLE_BYTES:
        return _decode_event(body)
    changes, rest = first_changes(bytes(body))
    return with_changes(_decode_event(rest), changes)


def first_changes(json: bytes) -> tuple[list[Change], bytes]:
    """All but the last few of a long event's changes, and the JSON without them."""
    changes: list[Change] = []
    if len(json) <= _WHOLE_BYTES:
        return changes, json
    opening = start = json.find(_CHANGES, 0, BULK_BYTES) + len(_CHANGES)
    # What looks like the next change may lie inside an entity. Then the stretch before it is no whole list.
    with suppress(msgspec.DecodeError):
        for end in with_rests(_ends_of_steps(json, start)):
            changes += _decode_changes(b"[%b}]" % json[start:end])
            start = end + len(b"},")
    return changes, json[:opening] + json[start:]


def _ends_of_steps(json: bytes, at: int) -> Iterator[int]:
    while (at := json.find(_NEXT_CHANGE, at + _STEP_BYTES)) > 0:
        yield at


def with_changes(event: Event, first: list[Change]) -> Event:
    """Puts back what `first_changes` took out."""
    if first:
        event.changes = _ManyChanges(first + event.changes)
    return event

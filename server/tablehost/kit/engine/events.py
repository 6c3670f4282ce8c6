"""What the log stores, and how it folds into state.

An event records outcomes as changes to entities. So one `evolve` serves every game, and it has no
way to roll, refuse or consult a rule.
"""

from collections.abc import Mapping
from functools import cache
from itertools import compress, count
from operator import is_not
from typing import Any

import msgspec
from msgspec import Struct

from tablehost.kit.engine.shapes import shape_of, unbounded
from tablehost.kit.engine.state import Collection, Key, State, replace
from tablehost_protocol import Json, Message


class Change(Struct, omit_defaults=True):
    """Puts an entity, patches some of its fields, or with neither drops it."""

    collection: str
    id: str
    put: Any = None
    patch: Json | None = None
    shelved: bool = False
    """A dropped card that stays readable through paging."""


class HookCall(Struct, array_like=True):
    """A hook's name, and the entities that its data shows, by field."""

    name: str
    subjects: dict[str, Key]


class Event(Struct, omit_defaults=True):
    """Everything that one command did."""

    version: int
    name: str
    member: str
    command_id: str
    time: float
    changes: list[Change]
    result: Json = {}
    summary: str = ""
    """A line for the GM's timeline."""
    hooks: list[HookCall] = []
    words: Message | None = None
    """The summary as a key with values, unless it is its own key."""


def change_between(key: Key, old: Any, new: Any) -> Change | None:
    """The smallest record that turns `old` into `new`; either may be None."""
    if new is None:
        return None if old is None else Change(*key)
    if type(old) is not type(new):
        return Change(*key, put=new)
    fields, was, now = new.__struct_fields__, _values(old), _values(new)
    replaced = compress(count(), map(is_not, was, now))
    patch = {fields[at]: now[at] for at in replaced if was[at] != now[at]}
    return Change(*key, patch=patch) if patch else None


def evolve(state: State, collections: Mapping[str, Collection[Any]], event: Event) -> None:
    """Apply an event that was read from the log."""
    for change in event.changes:
        entity = None
        if change.put is not None:
            entity = _from_json(change.put, collections[change.collection].kind)
        elif change.patch is not None:
            types = _field_types(type(old := state.rows[change.collection][change.id]))  # type: ignore[arg-type]
            entity = replace(
                old, **{name: _from_json(item, types[name]) for name, item in change.patch.items()}
            )
        state.store(change.collection, change.id, entity)
    state.seq += 1
    state.time = event.time


_values = msgspec.structs.astuple


def _from_json(value: Any, kind: Any) -> Any:
    try:
        return msgspec.convert(value, kind, str_keys=True)  # JSON turns a dict's number keys into text.
    except msgspec.ValidationError:
        return unbounded(value, shape_of(kind))


@cache
def _field_types(kind: type[Struct]) -> dict[str, Any]:
    return {field.name: field.type for field in msgspec.structs.fields(kind)}


def unchanged(event: Event) -> Event:
    """The upgrade to a version that only adds. Its number alone makes an older program refuse the table."""
    return event

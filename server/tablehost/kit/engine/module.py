"""A feature as one value, and how several become one."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from tablehost.kit.engine.act import Act, Listener
from tablehost.kit.engine.command import Command, Query
from tablehost.kit.engine.state import Collection, Shown, State
from tablehost.kit.engine.viewer import Viewer
from tablehost_protocol import Words
from tablehost_protocol.messages import Signal

T = TypeVar("T")
SignalRule = Callable[[State, Viewer, Signal, bool], bool]
"""Whether a viewer may send (True) or receive (False) a gesture that is not logged."""


class BadModules(Exception):
    """A game's modules do not fit together. It is raised when the game is defined."""


@dataclass(frozen=True, eq=False)
class Module:
    """A feature: what it stores and shows, what can be sent to it, and what it does by itself."""

    name: str
    needs: Sequence[Module] = ()
    """They join the game too, ahead of this one."""
    collections: Sequence[Shown] = ()
    commands: Sequence[type[Command]] = ()
    queries: Sequence[type[Query]] = ()
    cards: Sequence[type[Struct]] = ()
    settings: type[Struct] | None = None
    signals: SignalRule | None = None
    listeners: Sequence[Listener] = ()
    after: Sequence[Callable[[Act], None]] = ()
    """Run after every command, in the same event, to keep facts that span collections true.

    Later modules go first, so that those which they build on see all that they wrote.
    """
    formats: Sequence[Callable[..., Any]] = ()
    """Kinds of file that it imports, each an `importing.Format`. They are asked before the game's reader."""
    gatherers: Sequence[Callable[..., Any]] = ()
    """What it imports from several files together, each an `importing.Gatherer`. They are asked last."""
    exports: Mapping[str, Callable[[Act, dict[str, str]], Any]] = field(default_factory=dict)
    """By `format`, what writes a `Download` from the request's parameters."""
    replaces: Sequence[type[Command] | type[Query] | Collection[Any]] = ()
    """What earlier modules have, and this one has its own of under the same name."""
    tellers: Sequence[type[Any]] = ()
    """What it tells of a game night, each a `telling.Teller`."""


Settle = Callable[[Act], None]


def when_written(*collections: Collection[Any]) -> Callable[[Settle], Settle]:
    """Marks one of a module's `after`, so that commands which write to none of these skip it."""

    def mark(settle: Settle) -> Settle:
        settle.__dict__["watches"] = frozenset(one.name for one in collections)
        return settle

    return mark


def capped(collection: Collection[Any], setting: str, what: Words) -> Settle:
    """For `after`: however a collection grows, the limit called `setting` holds."""

    @when_written(collection)
    def enforce(act: Act) -> None:
        if (count := act.count(collection)) > act.before.count(collection):
            act.limits.enforce(setting, count, what)

    return enforce


def in_order(modules: Iterable[Module]) -> list[Module]:
    """Each once, and after those that it needs."""
    return list(dict.fromkeys(one for module in modules for one in (*in_order(module.needs), module)))


def compose(modules: Iterable[Module]) -> Module:
    """One module that has all that these have."""
    parts = in_order(modules)
    rules = [part.signals for part in parts if part.signals]
    _by_name(parts, lambda part: part.cards)
    return Module(
        "+".join(part.name for part in parts),
        collections=_by_name(parts, lambda part: part.collections),
        commands=_by_name(parts, lambda part: part.commands),
        queries=_by_name(parts, lambda part: part.queries),
        cards=[card for part in parts for card in part.cards],
        settings=merged_settings([part.settings for part in parts if part.settings]),
        signals=(lambda *asked: any(rule(*asked) for rule in rules)) if rules else None,
        listeners=[listener for part in parts for listener in part.listeners],
        formats=[one for part in parts for one in part.formats],
        gatherers=[one for part in parts for one in part.gatherers],
        tellers=[one for part in parts for one in part.tellers],
        exports={name: write for part in parts for name, write in part.exports.items()},
        after=[settle for part in reversed(parts) for settle in part.after],
    )


def label(thing: Any) -> str:
    """What a part of a module goes by, such as `command card.apply`."""
    if isinstance(thing, Shown):
        return label(thing.collection)
    if isinstance(thing, Collection):
        return f"collection {thing.name}"
    if issubclass(thing, Command):
        return f"command {thing.command}"
    return f"query {thing.query}" if issubclass(thing, Query) else f"card {thing.__struct_config__.tag}"


def _by_name(modules: list[Module], parts_of: Callable[[Module], Sequence[T]]) -> list[T]:
    found: dict[str, tuple[Module, T]] = {}
    for module in modules:
        replaced = set(map(label, module.replaces))
        for part in parts_of(module):
            name = label(part)
            if name in found and name not in replaced:
                raise BadModules(
                    f"The modules {found[name][0].name!r} and {module.name!r} both have the {name}. "
                    "Rename one, or list the first in the second's `replaces`."
                )
            if name in replaced and name not in found:
                raise BadModules(f"The module {module.name!r} replaces the {name}, which no earlier one has.")
            found[name] = module, part
    return [part for _, part in found.values()]


def merged_settings(kinds: Sequence[type[Struct]]) -> type[Struct] | None:
    """A type that has every setting of every kind."""
    widest = [
        kind
        for kind in dict.fromkeys(kinds)
        if not any(other is not kind and issubclass(other, kind) for other in kinds)
    ]
    if len(widest) < 2:
        return next(iter(widest), None)
    fields = {one.name: (one.type, one.default) for one in msgspec.structs.fields(widest[0])}
    for kind in widest[1:]:
        for one in msgspec.structs.fields(kind):
            if fields.setdefault(one.name, (one.type, one.default)) != (one.type, one.default):
                raise BadModules(f"Two modules have a setting called {one.name}. Rename one.")
    listed = [(name, *rest) for name, rest in fields.items()]
    return msgspec.defstruct("TableSettings", listed, bases=(widest[0],), frozen=True)

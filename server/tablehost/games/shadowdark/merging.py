"""Bringing a newer file of a PC together with what has happened at the table since the last one."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from tablehost.games.shadowdark.sheet import Ability, Attack, Gear, Sheet, Spell
from tablehost.kit import replace

T = TypeVar("T")
Named = TypeVar("Named", Ability, Attack, Gear, Spell)

_EARNED = ("coins", "xp", "gear")
_LISTS = ("attacks", "spells", "abilities", "gear")


def merged(base: Sheet | None, table: Sheet, file: Sheet) -> Sheet:
    """`base` is the last file. Whichever side has changed a thing since then has its way.

    If both have, the table keeps its coins, XP and gear, and the file decides the rest. Amounts are never
    added up, because a player may have noted the same treasure in both places.
    """
    base = base or replace(table, coins={}, xp=0, gear=())
    fields: dict[str, Any] = {}
    for name in Sheet.__struct_fields__:
        was, here, there = (getattr(sheet, name) for sheet in (base, table, file))
        earned = name in _EARNED
        if name in _LISTS:
            fields[name] = tuple(_by_key(_keyed(was), _keyed(here), _keyed(there), earned).values())
        else:
            fields[name] = _pick(was, here, there, earned)
    return Sheet(**fields)


def _pick(was: T, here: T, there: T, earned: bool) -> T:
    return here if there == was or (earned and here != was) else there


def _by_key(
    was: Mapping[Any, T], here: Mapping[Any, T], there: Mapping[Any, T], earned: bool
) -> dict[Any, T]:
    picked = {key: _pick(was.get(key), here.get(key), there.get(key), earned) for key in {**there, **here}}
    return {key: part for key, part in picked.items() if part is not None}


def _keyed(parts: Sequence[Named]) -> dict[tuple[str, int], Named]:
    """By name, and for two of one name by which comes first."""
    names = [part.name.casefold() for part in parts]
    return {(name, names[:at].count(name)): parts[at] for at, name in enumerate(names)}

"""From a roll to the HP that one target loses."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from tablehost.games.nimble.rules.tables import Armor

PHYSICAL = ("bludgeoning", "piercing", "slashing")


class Defenses(NamedTuple):
    armor: Armor = "none"
    resistances: tuple[str, ...] = ()
    immunities: tuple[str, ...] = ()
    vulnerabilities: tuple[str, ...] = ()


class Blow(NamedTuple):
    """Damage of one type."""

    dice: int
    flat: int
    type: str = ""
    past_armor: bool = False
    halved_by: str = ""
    """Why it is halved, such as `saved`."""


def half(amount: int) -> int:
    return -(-amount // 2)


def damage(
    blows: Iterable[Blow], target: Defenses, reductions: Iterable[tuple[str, int]] = ()
) -> tuple[int, str]:
    """The amount, and the sum behind it, such as `11 → 7: medium armor`."""
    return _damage(tuple(blows), target, tuple(reductions))


@lru_cache(maxsize=4096)  # A card asks whenever it is shown, and again when it is applied.
def _damage(
    blows: tuple[Blow, ...], target: Defenses, reductions: tuple[tuple[str, int], ...]
) -> tuple[int, str]:
    merged: dict[tuple[str, bool, str], Blow] = {}
    for blow in blows:
        same = merged.get(blow[2:], Blow(0, 0))
        merged[blow[2:]] = blow._replace(dice=same.dice + blow.dice, flat=same.flat + blow.flat)
    reasons: list[str] = []
    rolled = sum(max(0, blow.dice + blow.flat) for blow in merged.values())
    amount = sum(_through(blow, target, reasons) for blow in merged.values())
    for name, reduction in reductions:
        amount = max(0, amount - reduction)
        reasons.append(f"{name} −{reduction}")
    return amount, f"{rolled} → {amount}: {', '.join(dict.fromkeys(reasons))}" if reasons else ""


def _through(blow: Blow, target: Defenses, reasons: list[str]) -> int:
    def listed(types: tuple[str, ...]) -> bool:
        return blow.type in types or "all" in types or ("physical" in types and blow.type in PHYSICAL)

    kind = blow.type or "this damage"
    amount, vulnerable = blow.dice + blow.flat, listed(target.vulnerabilities)
    if target.armor != "none":
        if blow.past_armor or vulnerable:
            reasons.append(f"{f'vulnerable to {kind}, so ' * vulnerable}{target.armor} armor is ignored")
        else:
            amount = (blow.dice if target.armor == "medium" else half(blow.dice)) + min(blow.flat, 0)
            reasons.append(f"{target.armor} armor")
    amount = max(amount, 0)
    if blow.halved_by:
        amount = half(amount)
        reasons.append(f"{blow.halved_by}, so half")
    if listed(target.immunities):
        reasons.append(f"immune to {kind}")
        return 0
    if listed(target.resistances):
        amount = half(amount)
        reasons.append(f"resists {kind}")
    if vulnerable and target.armor == "none":
        amount *= 2
        reasons.append(f"vulnerable to {kind}")
    return amount

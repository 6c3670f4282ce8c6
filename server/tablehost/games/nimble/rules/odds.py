"""The exact chances behind the activation dialog's preview."""

from fractions import Fraction
from math import comb
from typing import cast

from tablehost.games.nimble.rules.attack import Part
from tablehost.games.nimble.rules.formulas import dice_terms, shape
from tablehost.kit.dice.formula import Term, evaluate
from tablehost.kit.dice.rolling import TENS_AND_ONES

MAX_WORK = 5000
"""Dice times sides. Beyond it the preview goes without odds."""


def chances(part: Part, advantage: int) -> tuple[float, float] | None:
    """The chance to hit, crits included, and the chance that the primary die crits."""
    terms = dice_terms(part.effect.formula)
    if not terms or "n" in terms[0].suffixes or terms[0].sides in TENS_AND_ONES:
        return 1, 0
    count, sides = shape(terms[0])
    if terms[0].keep or not 0 < count * sides <= MAX_WORK or sides < 2:
        return None
    extra = abs(advantage)
    if part.brutal:
        rolled = count + extra
        lowest = _at_least(rolled if advantage >= 0 else count, rolled, 1 / sides)
        highest = _at_least(1 if advantage >= 0 else extra + 1, rolled, 1 / sides)
    else:
        faces = _primary_faces(count, sides, extra)
        lowest, highest = (faces[0], faces[-1]) if advantage >= 0 else (faces[-1], faces[0])
    return 1 - lowest * part.effect.can_miss, highest * part.effect.can_crit


def _exactly(wanted: int, dice: int, chance: float) -> float:
    return comb(dice, wanted) * chance**wanted * (1 - chance) ** (dice - wanted)


def _at_least(wanted: int, dice: int, chance: float) -> float:
    return sum(_exactly(number, dice, chance) for number in range(wanted, dice + 1))


def _primary_faces(count: int, sides: int, extra: int) -> list[float]:
    """The chance of each face on the leftmost die that is left when the `extra` lowest are dropped."""
    rolled, faces = count + extra, [0.0] * sides
    from_below = 0.0  # What the lower faces have passed on to each higher one.
    for lowest_kept in range(sides):
        above = sides - 1 - lowest_kept
        faces[lowest_kept] = from_below
        for lower in range(extra + 1):
            for equal in range(extra - lower + 1, rolled - lower + 1):
                higher = rolled - lower - equal
                ways = comb(rolled, lower) * comb(rolled - lower, equal) * lowest_kept**lower * above**higher
                # Ties are dropped from the left, so a kept tie leads only if that many ties come first.
                ties = extra - lower + 1
                leads = comb(equal, ties) / comb(equal + higher, ties)
                chance = ways / sides**rolled
                faces[lowest_kept] += chance * leads
                from_below += chance * (1 - leads) / above if above else 0
    return faces


def average(formula: str, advantage: int) -> float:
    """The mean of the roll as written, before misses, crits and explosions."""

    def mean(term: Term, count: int, sides: int) -> int:
        extra = advantage if term.index == 0 else 0
        for how, amount in term.keeps:
            dropped = min(count, max(0, amount if how[0] == "d" else count - amount))
            count, extra = count - dropped, extra + (-dropped if how in ("kl", "dh") else dropped)
        if small := TENS_AND_ONES.get(sides):
            value = count * 11 * (small + 1) / 2
        elif not extra or not 0 < (count + abs(extra)) * sides <= MAX_WORK:
            value = count * (sides + 1) / 2
        else:
            rolled = count + abs(extra)
            value = sum(
                _exactly(reach, rolled, (sides - face) / sides)
                * (min(reach, count) if extra > 0 else max(reach + extra, 0))
                for face in range(sides)
                for reach in range(rolled + 1)
            )
        return cast(int, Fraction(value))  # The evaluator is exact, and rounds only at the end.

    return round(evaluate(f"({formula or 0})*100", {}, mean) / 100, 1)

"""Formulas from content, with a creature's numbers filled in."""

from functools import lru_cache

from tablehost.kit import Rejected
from tablehost.kit.dice import formula
from tablehost.kit.dice.formula import Node, Operation, References, Term

SITUATIONAL = frozenset(
    ("scaled", "hp", "minions", "hitdie", "hitdice", "toptier", "mana", "extra", "actions", "range", "damage")
)
"""References that have a value only while an action is used."""
BY_ID = ("counter.", "pool.", "die.")
"""What a counter holds, the sum of a pool's dice, and the sides of either's die."""


class Forgiving(dict[str, int]):
    """References in which an unknown name counts as 0. The import report has named it already."""

    def __contains__(self, name: object) -> bool:
        return True

    def __missing__(self, name: str) -> int:
        return 0


def number(text: str, references: References) -> int:
    """A rule's value. One that cannot be worked out counts as 0, so that a sheet always opens."""
    try:
        return formula.constant(text, references)
    except Rejected:
        return 0


def plus(text: str, more: str) -> str:
    more = more.strip()
    if not more or not text:
        return text or more
    return text + more if more[0] in "+-−" else f"{text}+{more}"


def filled(text: str, references: References) -> str:
    """`1d12+@key+(floor(@level/5))d12` as a player would say it: `1d12+1d12+3`."""
    return _tidy(formula.substitute(text, references))


@lru_cache(maxsize=4096)
def dice_terms(text: str) -> tuple[Term, ...]:
    """The terms of a formula without references, by index, with numbers for count and sides."""
    found = []

    def note(term: Term, count: int, sides: int) -> int:
        found.append(Term(term.index, count, sides, term.keep, term.suffixes, term.then))
        return 1

    formula.evaluate(text, {}, note)
    return tuple(sorted(found, key=lambda term: term.index))


def shape(term: Term) -> tuple[int, int]:
    """The count and sides of a term from `dice_terms`."""
    assert isinstance(term.count, int)
    assert isinstance(term.sides, int)
    return max(term.count, 0), term.sides


@lru_cache(maxsize=4096)
def flat_part(text: str) -> int:
    return number(text, {})


def is_plain(text: str) -> bool:
    """Whether it only adds dice and numbers, so that its dice can be listed and swapped."""
    return _only_adds(formula.parse(text)) and not any(t.keep or t.suffixes for t in dice_terms(text))


def written(dice: list[str], flat: int) -> str:
    return "+".join(dice) + (f"{flat:+}" if flat else "") if dice else str(flat)


def _only_adds(node: Node) -> bool:
    if isinstance(node, Term):
        return len(list(formula.terms(node))) == 1
    if isinstance(node, Operation) and node.name == "+":
        return all(map(_only_adds, node.operands))
    return not any(formula.terms(node))


@lru_cache(maxsize=4096)
def _tidy(text: str) -> str:
    if not _only_adds(formula.parse(text)):
        return text
    dice = [
        f"{term.count}d{term.sides}{''.join(f'{how}{amount}' for how, amount in term.keeps)}"
        + "".join(sorted(term.suffixes, reverse=True))
        for term in dice_terms(text)
        if shape(term)[0]
    ]
    return written(dice, formula.constant(text, {}))

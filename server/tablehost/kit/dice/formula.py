"""Dice notation and formulas, such as `4d6kh3` or `1d12 + (floor(@level / 5))d12`. Never `eval`."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import cast

from msgspec import Struct

from tablehost_protocol import Message, Rejected, Words, msg
from tablehost_protocol.words import as_message

MAX_LENGTH = 1000
MAX_DEPTH = 32
MAX_VALUE = 10**12

Number = int | Fraction
References = Mapping[str, int]
FUNCTIONS: dict[str, Callable[..., Number]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda value: math.floor(value + Fraction(1, 2)),
    "abs": abs,
    "min": lambda *values: min(values),
    "max": lambda *values: max(values),
}


class Term(Struct, frozen=True):
    """Dice of one size. `index` counts the formula's terms from the left."""

    index: int
    count: Node
    sides: Node
    keep: tuple[str, int] | None = None
    """`kh`, `kl`, `dh` or `dl`, and how many dice."""
    suffixes: frozenset[str] = frozenset()
    """`x` explodes. A game gives `c`, `cv`, `v` and `n` their meaning."""
    then: tuple[tuple[str, int], ...] = ()
    """More of `keep`, each for the dice that are left."""

    @property
    def keeps(self) -> tuple[tuple[str, int], ...]:
        return (self.keep, *self.then) if self.keep else ()


class Reference(Struct, frozen=True):
    name: str


class Operation(Struct, frozen=True):
    """An operator or a function, with its operands."""

    name: str
    operands: tuple[Node, ...]


Node = Number | Term | Reference | Operation


def bad_formula(text: str, cause: Words) -> Rejected:
    return Rejected(
        "bad_formula",
        msg(
            "Cannot use “{text}”: {cause}. A roll looks like 2d6+3 or 4d6kh3.",
            text=text[:80],
            cause=as_message(cause),
        ),
        formula=text[:80],
    )


@lru_cache(maxsize=4096)
def parse(text: str) -> Node:
    """Parse a formula. The empty text is 0."""
    if len(text) > MAX_LENGTH:
        raise bad_formula(text, msg("a formula has at most {limit} characters", limit=MAX_LENGTH))
    return _Parser(text).formula() if text.strip() else 0


def evaluate(text: str, references: References, roll: Callable[[Term, int, int], int]) -> int:
    """The formula's value, rounded down. `roll` gets each term with its count and sides, from the left."""
    return math.floor(_value(parse(text), text, references, roll))


def _value(node: Node, text: str, references: References, roll: Callable[[Term, int, int], int]) -> Number:
    if isinstance(node, int):
        return node
    if isinstance(node, Term):
        count = math.floor(_value(node.count, text, references, roll))
        return roll(node, count, math.floor(_value(node.sides, text, references, roll)))
    if isinstance(node, Reference):
        if node.name not in references:
            for printed in _PRINTED.findall(text):
                if _SHORT_NAMES[printed.lower()] == node.name:
                    raise bad_formula(text, msg("{name} has no value here, so type its number", name=printed))
            raise bad_formula(text, msg("@{name} is not a known value here", name=node.name))
        return references[node.name]
    if not isinstance(node, Operation):
        return node
    operands = [_value(operand, text, references, roll) for operand in node.operands]
    if node.name == "/" and operands[1] == 0:
        raise bad_formula(text, "it divides by zero")
    result = _OPERATIONS[node.name](*operands)
    if not -MAX_VALUE <= result <= MAX_VALUE:
        raise bad_formula(text, "the result is too large")
    return result


def mean(text: str) -> float:
    """About what a formula without references rolls. Exploding and dropped dice count as plain ones."""
    return (
        evaluate(f"({text})*2", {}, lambda _, count, sides: cast(int, Fraction(count * (sides + 1), 2))) / 2
    )


def constant(text: str, references: References) -> int:
    """The value of a formula with every die counted as 0."""
    return evaluate(text, references, lambda term, count, sides: 0)


def terms(node: Node) -> Iterator[Term]:
    if isinstance(node, Term):
        yield from terms(node.count)
        yield from terms(node.sides)
        yield node
    elif isinstance(node, Operation):
        for operand in node.operands:
            yield from terms(operand)


def substitute(text: str, references: References) -> str:
    """The formula with numbers in place of references, for people to read and for a card to keep."""

    def number(found: re.Match[str]) -> str:
        value = constant(found[0], references)
        before_dice = text[found.end() :].lstrip().lower().startswith("d")
        return f"({value})" if value < 0 and before_dice else str(value)

    text = _spelled_out(text)
    if "@" not in text:
        return text.strip()
    filled = re.sub(r"\+\s*-", "-", _REFERENCE.sub(number, text))
    # Brackets around a lone number go, unless they belong to a function or a die.
    return re.sub(r"(^|[-+*/(,])(\s*)\((\d+)\)", r"\1\2\3", filled).strip()


def _add(*values: Number) -> Number:
    return sum(values)


_OPERATIONS: dict[str, Callable[..., Number]] = {
    **FUNCTIONS,
    "+": _add,
    "-": lambda value: -value,
    "*": lambda left, right: left * right,
    "/": lambda left, right: Fraction(left) / right,
}
_REFERENCE = re.compile(r"@[a-z_]\w*(?:\.\w+)*", re.IGNORECASE | re.ASCII)
_TOKEN = re.compile(
    rf"{_REFERENCE.pattern}|\d{{1,9}}(?:\.\d{{1,9}})?|{'|'.join(FUNCTIONS)}|k[hl]?|d[hl]?|cv|\S", re.ASCII
)
_WORD = re.compile(r"[^\W\d]+")


_SHORT_NAMES = {
    "str": "strength", "dex": "dexterity", "con": "constitution", "int": "intelligence", "wis": "wisdom",
    "wil": "will", "cha": "charisma", "key": "key", "lvl": "level",
}  # fmt: skip
_PRINTED = re.compile(rf"(?<![\w@.])(?:{'|'.join(_SHORT_NAMES)})\b", re.IGNORECASE | re.ASCII)
_AS_TYPED = (
    (re.compile(r"(?<![a-z@_.])w(?=[\d%])"), "d"),  # 2W6
    (re.compile(r"(d\d+)d(?=\d)"), r"\1dl"),  # 4d6d1
    (re.compile(r"(?<=[\d)]) ?x ?(?=[\d(@])"), "*"),  # 2d6x10
)
_LABEL = re.compile(
    r"(?<=[^-+*/(,\s−–×])\s+(?!(?:[dw][hl]?|k[hl]?|x)(?![^\W\d]))(?=[^\W\d]|[\"“„'])", re.IGNORECASE
)
_EDGE = re.compile(
    r"(?:(?:with|mit) )?(?:(?P<up>adv|advantage|vorteil)|dis|disadv|disadvantage|nachteil)"
    r"(?![^\s,.:+-])[,.:]?",
    re.IGNORECASE,
)
_ONE_D20 = re.compile(r"(?<![\w@.)])1?[dw]20(?![\w!])", re.IGNORECASE)


def _spelled_out(text: str) -> str:
    """A compendium prints `DEX` for `@dexterity`."""
    return _PRINTED.sub(lambda name: f"@{_SHORT_NAMES[name[0].lower()]}", text)


def labelled(text: str) -> tuple[str, str]:
    """A typed roll as its formula and its label: what follows a `#`, and words that follow the dice.

    A first word such as `adv` or `dis` also gives the d20 advantage or disadvantage.
    """
    typed, _, after = text.partition("#")
    formula, *words = _LABEL.split(" ".join(typed.split()), maxsplit=1)
    if words and (edge := _EDGE.match(words[0])):
        formula, d20s = _ONE_D20.subn("2d20kh1" if edge["up"] else "2d20kl1", formula)
        if d20s != 1 or words[0][edge.end() :].lstrip().startswith(("+", "-")):
            raise Rejected(
                "bad_request",
                msg(
                    "“{word}” goes after a formula with one d20, as in d20+3 adv. "
                    "For other dice, say what to keep, as in 3d6kh2.",
                    word=edge[0],
                ),
            )
    return formula, " ".join((*words, after.strip())).strip()


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        plain = " ".join(_spelled_out(text).lower().split()).translate(str.maketrans("−–×", "--*"))
        for typed, meant in _AS_TYPED:
            plain = typed.sub(meant, plain)
        self.plain = plain
        self.tokens: list[str] = _TOKEN.findall(plain)[::-1]
        self.terms = 0
        self.depth = 0

    def formula(self) -> Node:
        node = self.sum()
        if self.tokens:
            raise self.unexpected("an operator such as +")
        return node

    def sum(self) -> Node:
        operands = [self.product()]
        while self.peek() in ("+", "-"):
            operands.append(self.product())
        return operands[0] if len(operands) == 1 else Operation("+", tuple(operands))

    def product(self) -> Node:
        node, depth = self.signed(), self.depth
        while operator := self.take("*", "/"):
            self.descend()
            node = Operation(operator, (node, self.signed()))
        self.depth = depth
        return node

    def signed(self) -> Node:
        negative = False
        while sign := self.take("+", "-"):
            negative ^= sign == "-"
        node = self.dice()
        return Operation("-", (node,)) if negative else node

    def dice(self) -> Node:
        count = 1 if self.peek() == "d" else self.atom()
        if not self.take("d"):
            return count
        sides = 100 if self.take("%") else self.atom()
        keeps, suffixes = [], set()
        while suffix := self.take("k", "kh", "kl", "dh", "dl", "x", "!", "c", "cv", "v", "n"):
            if suffix[0] in "kd":
                amount = int(self.tokens.pop()) if self.at_number() and "." not in self.peek() else 1
                keeps.append(("kh" if suffix == "k" else suffix, amount))
            else:
                suffixes.add("x" if suffix == "!" else suffix)
        self.terms += 1
        return Term(
            self.terms - 1, count, sides, next(iter(keeps), None), frozenset(suffixes), tuple(keeps[1:])
        )

    def atom(self) -> Node:
        if self.at_number():
            token = self.tokens.pop()
            return Fraction(token) if "." in token else int(token)
        if self.peek().startswith("@") and len(self.peek()) > 1:
            return Reference(self.tokens.pop()[1:])
        function = self.take(*FUNCTIONS)
        if not self.take("("):
            raise self.unexpected("a number, or dice such as 2d6")
        self.descend()
        operands = [self.sum()]
        while function in ("min", "max") and self.take(","):
            operands.append(self.sum())
        if not self.take(")"):
            raise self.unexpected("a closing bracket")
        self.depth -= 1
        return Operation(function, tuple(operands)) if function else operands[0]

    def descend(self) -> None:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise bad_formula(self.text, msg("it nests more than {limit} deep", limit=MAX_DEPTH))

    def peek(self) -> str:
        return self.tokens[-1] if self.tokens else ""

    def at_number(self) -> bool:
        return "0" <= self.peek()[:1] <= "9"

    def take(self, *wanted: str) -> str | None:
        return self.tokens.pop() if self.peek() in wanted else None

    def next_as_typed(self) -> str:
        """The next token, or the whole word that it is a letter of."""
        at = list(_TOKEN.finditer(self.plain))[-len(self.tokens)].start()
        word = next((one[0] for one in _WORD.finditer(self.plain) if one.start() <= at < one.end()), None)
        typed = word and re.search(re.escape(word), self.text, re.IGNORECASE)
        return typed[0][:80] if typed else self.peek()

    def unexpected(self, expected: str) -> Rejected:
        found = msg("found “{text}”", text=self.next_as_typed()) if self.tokens else msg("it ends")
        return bad_formula(
            self.text, msg("expected {expected}, but {found}", expected=Message(expected), found=found)
        )

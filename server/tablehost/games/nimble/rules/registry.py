"""Every building block by its tag, and reading a stored rule as one."""

from collections.abc import Iterator

import msgspec
from msgspec import Struct

from tablehost.games.nimble.rules import traits  # noqa: F401  Its blocks register by being defined.
from tablehost.games.nimble.rules.blocks import FORMULA, Block, FormAttack, Refill, block_tag
from tablehost.games.nimble.rules.content import Rule
from tablehost.games.nimble.rules.deeds import LevelStep
from tablehost.kit import Rejected
from tablehost.kit.dice import formula


def _descendants(kind: type[Block]) -> list[type[Block]]:
    return [found for child in kind.__subclasses__() for found in (child, *_descendants(child))]


REGISTRY = {block_tag(kind.__name__): kind for kind in _descendants(Block) if kind.__name__[0] != "_"}
_STRUCTS: list[type[Struct]] = [*REGISTRY.values(), Refill, FormAttack, LevelStep]
_FIELDS = {kind: msgspec.structs.fields(kind) for kind in _STRUCTS}


_CASELESS = {
    "skills",
    "abilities",
    "savingThrows",
    "damageType",
    "damageTypes",
    "movementType",
    "schools",
    "only",
}


def _folded(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def formulas_in(struct: Block | Refill | FormAttack | LevelStep) -> Iterator[str]:
    for field in _FIELDS[type(struct)]:
        value = getattr(struct, field.name)
        if FORMULA in getattr(field.type, "__metadata__", ()):
            yield str(value)
        elif isinstance(value, tuple):
            yield from (
                text for item in value if not isinstance(item, str | int) for text in formulas_in(item)
            )


def read(rule: Rule) -> Block:
    """Raises `ValueError` with the reason if the rule cannot be automated."""
    kind = REGISTRY.get(str(rule.get("type")))
    if kind is None:
        raise ValueError("there is no such block")
    given = {name: value for name, value in rule.items() if value is not None and value != ""}
    for name, default in ((field.encode_name, field.default) for field in _FIELDS[kind]):
        value = given.get(name)
        if isinstance(default, str) and type(value) in (int, float):
            given[name] = f"{value:g}"
        elif isinstance(default, tuple) and isinstance(value, str):
            given[name] = [value]
    for name in _CASELESS & given.keys():
        value = given[name]
        given[name] = list(map(_folded, value)) if isinstance(value, list | tuple) else _folded(value)
    try:
        block = msgspec.convert(given, kind, strict=False)
        for text in formulas_in(block):
            formula.parse(text)
    except msgspec.ValidationError as error:
        raise ValueError(str(error).replace("$.", "")) from None
    except Rejected as refusal:
        raise ValueError(refusal.message.rstrip(".")) from None
    return block


def blocks_of(rules: tuple[Rule, ...]) -> list[Block]:
    """The rules that are switched on and can be automated."""
    found = []
    for rule in rules:
        try:
            found += [] if rule.get("disabled") in (True, "true") else [read(rule)]
        except ValueError:
            continue
    return found

"""Values in foreign JSON, as people and other programs save them."""

from __future__ import annotations

import math
from typing import Any, TypeVar

import msgspec
import orjson
from msgspec import inspect as types

from tablehost.kit.engine.shapes import Shape, rebuilt, shape_of
from tablehost.kit.engine.validation import located, misshapen, out_of_bounds
from tablehost_protocol import Message, Rejected, Words, msg

T = TypeVar("T")
_MAX_NUMBER = 10**15


def bad_file(cause: Words, **values: object) -> Rejected:
    return Rejected("bad_file", cause, **values)


class Loose:
    """A place in foreign JSON. Missing is null, numbers may be text, and a refusal names the path."""

    __slots__ = ("path", "value")

    def __init__(self, value: Any, path: str = "") -> None:
        self.value = value
        self.path = path

    def __getitem__(self, key: str) -> Loose:
        found = self.value.get(key) if isinstance(self.value, dict) else None
        return Loose(found, f"{self.path}.{key}" if self.path else key)

    def __bool__(self) -> bool:
        return self.value not in (None, "", [], {})

    def wrong(self, expected: Words) -> Rejected:
        found = "nothing" if self.value is None else orjson.dumps(self.value).decode()[:40]
        words = msg(
            "At {path}: expected {expected}, found {found}.",
            path=self.path or Message("the top"),
            expected=Message(expected) if isinstance(expected, str) else expected,
            found=Message("nothing") if self.value is None else found,
        )
        return bad_file(words, reason="value", path=self.path, found=found)

    def text(self, default: str | None = "") -> str:
        """With a default of None the value is required. The same holds for the numbers."""
        if isinstance(self.value, dict | list) or (not self and default is None):
            raise self.wrong("text")
        return str(self.value).strip() if self else default or ""

    def number(self, default: float | None = 0) -> float:
        value = self.value
        if isinstance(value, str):
            value = "".join(value.split()).translate(str.maketrans("−–", "--")) or None
        if value is None and default is not None:
            return default
        try:
            number = float(value)
        except (TypeError, ValueError):
            raise self.wrong("a number") from None
        if isinstance(value, bool) or not math.isfinite(number) or abs(number) > _MAX_NUMBER:
            raise self.wrong("a number")
        return number

    def integer(self, default: int | None = 0) -> int:
        number = self.number(default)
        if number != int(number):
            raise self.wrong("a whole number")
        return int(number)

    def flag(self, default: bool = False) -> bool:
        if not self:
            return default
        word = str(self.value).strip().lower()
        if word not in ("true", "yes", "1", "1.0", "false", "no", "0", "0.0"):
            raise self.wrong("true or false")
        return word in ("true", "yes", "1", "1.0")

    def items(self) -> list[Loose]:
        """A list without its nulls. A lone value counts as a list of one."""
        if not isinstance(self.value, list):
            return [self] if self else []
        return [
            Loose(item, f"{self.path}[{index}]") for index, item in enumerate(self.value) if item is not None
        ]

    def texts(self) -> tuple[str, ...]:
        return tuple(item.text() for item in self.items())

    def fields(self) -> dict[str, Loose]:
        if self and not isinstance(self.value, dict):
            raise self.wrong("an object")
        return {key: self[key] for key in self.value or {}}

    def typed(self, kind: type[T]) -> T:
        """Nulls count as missing, unknown keys are passed over, and numbers and text pass for each other."""
        try:
            return msgspec.convert(rebuilt(self.value, shape_of(kind), _tidied), kind, strict=False)
        except msgspec.ValidationError as error:
            fault, inner = located(error)
            path = f"{self.path}.{inner}".replace(".[", "[").strip(".")
            if bound := out_of_bounds(fault, path):
                raise bad_file(msg("At {path}: {cause}", path=path, cause=bound), reason="value") from None
            words = msg("At {path}: {cause}.", path=path or Message("the top"), cause=misshapen(fault, ""))
            raise bad_file(words, reason="value") from None


def _tidied(value: Any, shape: Shape) -> Any:
    if isinstance(value, dict):
        return {key: item for key, item in value.items() if item is not None}
    if isinstance(value, list) and not isinstance(shape, types.TupleType):
        return [item for item in value if item is not None]
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    return f"{value:.15g}" if is_number and isinstance(shape, types.StrType) else value

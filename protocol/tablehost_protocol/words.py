"""Text for people, kept as a key with values so that each reader can have it in their own language."""

from __future__ import annotations

from collections.abc import Iterable

from msgspec import Struct


class Message(Struct, frozen=True, omit_defaults=True):
    """The key is the sentence as its author wrote it, with a gap such as `{name}` for each value.

    `{count:,}` groups digits and `{bonus:+}` always has a sign. A list is joined with commas.
    A key without values is taken as it stands.
    """

    key: str
    values: dict[str, str | int | float | Message | tuple[str | Message, ...]] = {}
    plural: str = ""
    """The sentence to use in place of `key` when the value `count` is not 1."""

    def __str__(self) -> str:
        if not self.values:
            return self.key
        sentence = self.plural if self.plural and self.values["count"] != 1 else self.key
        values = self.values
        if tuple in map(type, values.values()):
            values = {name: _listed(value) for name, value in values.items()}
        return sentence.format_map(values)


Filling = str | int | float | Message | tuple[str | Message, ...]
Words = str | Message
"""Where words are asked for, a plain string is a key without values. So never put a value into one."""


def msg(key: str, /, **values: Filling) -> Message:
    return Message(key, values)


def plural(one: str, many: str, /, count: int, **values: Filling) -> Message:
    return Message(one, {"count": count, **values}, many)


def as_message(words: Words) -> Message:
    return Message(words) if isinstance(words, str) else words


def joined(parts: Iterable[Words], between: str = " ") -> Message:
    """Sentences or phrases in a row, each translated by itself."""
    values: dict[str, Filling] = {f"p{index}": as_message(part) for index, part in enumerate(parts)}
    return Message(between.join(f"{{{name}}}" for name in values), values)


def _listed(value: Filling) -> Filling:
    return ", ".join(map(str, value)) if isinstance(value, tuple) else value

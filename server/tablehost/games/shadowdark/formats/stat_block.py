"""Stat blocks as text, with lines broken anywhere, as a PDF gives them."""

import re
import unicodedata
from typing import NamedTuple

from tablehost.games.shadowdark.combatant import Combatant
from tablehost.games.shadowdark.formats.monsters import monster, one_line, read_attacks
from tablehost.games.shadowdark.sheet import STATS, Ability, Sheet
from tablehost.kit import Rejected, Words, joined, msg, replace
from tablehost.kit.content.loose import bad_file

_START = re.compile(r"\bAC\s*\d+\s*(?:\([^)]{0,100}\))?[\s,;]*HP\b")
_NUMBER = r"(\*|\d{1,6}(?:\s*/\s*\d{1,6})?)"
_MODIFIER = r"([-+−–‒‑]?\s*\d{1,2})\b"
_FIELDS = {
    "AC": r"(\d{1,3})\s*(?:\(([^)]{0,100})\))?",
    "HP": _NUMBER,
    "ATK": r"(.{0,600}?)(?=[\s,;]*\bMV\b)",
    "MV": r"(.{0,200}?)(?=[\s,;]*\bS\s*[-+−–‒‑]?\s*\d)",
    **dict.fromkeys(("S", "D", "C", "I", "W", "Ch"), _MODIFIER),
    "AL": r"(\w+)",
    "LV": _NUMBER,
}
_PATTERNS = {
    label: re.compile(rf"[\s,;]*(?i:{label})\s*{value}", re.DOTALL) for label, value in _FIELDS.items()
}
_PAIR = re.compile(r"(\d[\dd]*) ?/ ?\+?(\d[\dd]*)")
_CAPITALS = r"[^\W\d_a-zß-ÿа-я][^\W\d]*(?:['’-][^\W\d]+)*"
_NAME = rf"{_CAPITALS}(?:,? (?:{_CAPITALS}|of|the|and|in|to)){{0,4}}"
_TRAIT = re.compile(rf"(?:^|(?<=[.!?)] ))(?!(?:Self|Focus)\.)({_NAME}(?: \([^)]{{1,30}}\))?)\. ")
_EXAMPLE = "AC 13, HP 9, ATK 1 bite +2 (1d6), MV near, S +2, D +3, C +0, I -3, W +1, Ch -2, AL N, LV 2"


class Block(NamedTuple):
    monster: Combatant
    starred: tuple[str, ...] = ()
    """Which of `hp` and `level` the text leaves to the GM."""
    missing: tuple[str, ...] = ()

    def filled(self, hp: int | None, level: int | None) -> "Block":
        one = self.monster
        if "hp" in self.starred and hp:
            one = replace(one, hp=hp, max_hp=hp)
        if "level" in self.starred:
            one = replace(one, sheet=replace(one.sheet, level=level))
        given = {"hp": hp, "level": level}
        return Block(one, self.starred, tuple(name for name in self.starred if given[name] is None))

    def complete(self) -> Combatant:
        if self.missing:
            asked = joined(({"hp": "HP", "level": "LV"}[name] for name in self.missing), " and ")
            raise bad_file(
                msg(
                    "{name} leaves its {asked} open. Paste it to be asked for the number.",
                    name=self.monster.name,
                    asked=asked,
                )
            )
        return self.monster


def read(text: str, problems: list[Words] | None = None) -> list[Block]:
    """Every block in the text. With `problems`, one that cannot be read is only listed there."""
    text = unicodedata.normalize("NFC", text).replace("\r", "")
    starts = [found.start() for found in _START.finditer(text)]
    if not starts:
        raise bad_file(
            msg("No stat block found. Expected a name, then a line such as “{example}”.", example=_EXAMPLE)
        )
    blocks: list[Block] = []
    head = _split_head(text[: starts[0]], first=True)[1]
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        name, description = head
        body, head = _split_head(text[start:end], first=False) if end < len(text) else (text[start:], head)
        try:
            blocks += _blocks(name, description, body)
        except Rejected as refusal:
            line = text.count("\n", 0, start) + 1
            message = msg(
                "{name}, line {line}: {cause}",
                name=name or msg("The stat block"),
                line=line,
                cause=refusal.words,
            )
            if problems is None:
                raise bad_file(message) from None
            problems.append(message)
    return blocks


def _split_head(text: str, *, first: bool) -> tuple[str, tuple[str, str]]:
    """Parts what ends one block from the name and description that begin the next."""
    lines = [one_line(line) for line in text.split("\n")]

    def is_name(index: int) -> bool:
        follows_an_end = index == 0 or re.search(r"(^|[.!?)”\"]|\bLV ?[\d/* ]+|^[\d/*]+)$", lines[index - 1])
        shouts = lines[index].isupper() and len(lines[index]) > 3 and not lines[index - 1].isupper()
        return bool((follows_an_end or shouts) and re.fullmatch(_NAME, lines[index]))

    names = [index for index in range(len(lines)) if is_name(index)]
    written = [index for index, line in enumerate(lines) if line]
    loud = [index for index in names if lines[index].isupper()]
    if not (first or written[1:]) or not written:
        return text, ("", "")
    at = (loud or names)[-1] if names else written[0] if first else written[-1]
    end = at + 1
    while (
        end < len(lines) and lines[at].isupper() and lines[end].isupper() and re.fullmatch(_NAME, lines[end])
    ):
        end += 1  # A long name, broken over lines.
    name = " ".join(lines[at:end])
    name = re.sub(r"[^\s-]+", lambda word: word[0].capitalize(), name) if name.isupper() else name
    return "\n".join(lines[:at]), (name, _joined("\n".join(lines[end:])))


def _joined(text: str) -> str:
    return one_line(re.sub(r"(?<=[a-z])-\n(?=[a-z])", "-", text))


def _blocks(name: str, description: str, body: str) -> list[Block]:
    if not name:
        raise bad_file("Put the monster's name on a line above its stats.")
    fields, at = {}, 0
    for label, pattern in _PATTERNS.items():
        found = pattern.match(body, at)
        if found is None:
            seen = one_line(body[at : at + 40]).strip(",; ")
            raise bad_file(
                msg("Expected {label} and its value, but found “{seen}”.", label=label, seen=seen)
                if seen
                else msg("Expected {label} and its value, but the text ends.", label=label)
            )
        fields[label], at = one_line(found[1]), found.end()
        if label == "AC":
            fields["armor"] = one_line(found[2] or "")
    fields["traits"] = body[at:]
    if "/" not in fields["HP"]:
        return [_block(name, description, fields)]
    return [
        _block(f"{word} {name}", description, {key: _PAIR.sub(side, value) for key, value in fields.items()})
        for word, side in (("Lesser", r"\1"), ("Greater", r"\2"))
    ]


def _block(name: str, description: str, fields: dict[str, str]) -> Block:
    modifiers = (int(fields[label].replace(" ", "")) for label in ("S", "D", "C", "I", "W", "Ch"))
    loose, traits = _traits(fields["traits"])
    sheet = Sheet(
        armor=int(fields["AC"]),
        armor_note=fields["armor"],
        modifiers=dict(zip(STATS, modifiers, strict=True)),
        attacks=read_attacks(fields["ATK"]),
        movement=fields["MV"],
        level=None if fields["LV"] == "*" else int(fields["LV"].partition("/")[0]),
        alignment=fields["AL"],
        description=f"{description} {loose}".strip(),
    )
    starred = tuple(key for key, label in (("hp", "HP"), ("level", "LV")) if fields[label] == "*")
    return Block(monster(name, 1 if "hp" in starred else int(fields["HP"]), sheet, traits), starred, starred)


def _traits(text: str) -> tuple[str, list[Ability]]:
    """Any text before the first trait, and the traits."""
    loose, *parts = _TRAIT.split(_joined(text).lstrip(". "))
    traits: list[Ability] = []

    def starts_a_line(name: str) -> bool:
        return bool(re.search(r"^ *" + r"\s+".join(map(re.escape, name.split())) + r"\.", text, re.MULTILINE))

    def extend(sentences: str) -> None:
        traits[-1] = replace(traits[-1], description=f"{traits[-1].description} {sentences}".strip())

    for name, description in zip(parts[::2], parts[1::2], strict=True):
        # A short sentence looks like a name. Of two in a row, the name is the one that starts a line.
        if traits and not traits[-1].description:
            if not (traits[1:] and starts_a_line(name) and not starts_a_line(traits[-1].name)):
                extend(f"{name}. {description}")
                continue
            extend(f"{traits.pop().name}.")
        traits.append(Ability(name, description.strip()))
    return loose.strip(), traits

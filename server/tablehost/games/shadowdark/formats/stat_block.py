"""Stat blocks as text: from a PDF, with lines broken anywhere, or from Markdown."""

import re
from typing import NamedTuple

from tablehost.games.shadowdark.combatant import Combatant
from tablehost.games.shadowdark.formats import traits
from tablehost.games.shadowdark.formats.block_text import BOLD, HEADING, plain, unbroken
from tablehost.games.shadowdark.formats.monsters import monster, one_line, read_attacks
from tablehost.games.shadowdark.sheet import STATS, Sheet
from tablehost.kit import Rejected, Words, joined, msg, replace
from tablehost.kit.content.loose import bad_file

_GAP = r"[\s,;|]{0,9}"
_NOTE = r"(?:\s?\(([^()]{0,100})\))?"
_NUMBER = r"(\*|\d{1,6}(?:\s?/\s?\d{1,6})?)"
_MODIFIER = r"([-+−–‒‑]?\s?(?:\d{1,2}\b|\*))"
_FIELDS = {
    "AC": rf"(\*|\d{{1,3}}){_NOTE}",
    "HP": _NUMBER + _NOTE,
    "ATK": rf"(.{{0,600}}?)(?={_GAP}\bMV\b)",
    "MV": rf"(.{{0,200}}?)(?={_GAP}\b(?:S|STR|Str):?\s?[-+−–‒‑]?\s?[\d*])",
    **dict.fromkeys(("S", "D", "C", "I", "W", "Ch"), _MODIFIER),
    "AL": r"(\w{1,20}|\*)",
    "LV": _NUMBER,
}
_SPELLED = {"S": "tr", "D": "ex", "C": "on", "I": "nt", "W": "is", "Ch": "a"}
_PATTERNS = {
    label: re.compile(rf"{_GAP}(?i:{label}(?:{_SPELLED.get(label, '')})?):?\s{{0,2}}{value}", re.DOTALL)
    for label, value in _FIELDS.items()
}
_START = re.compile(rf"\bAC:?\s?(?:\*|\d{{1,3}}){_NOTE}{_GAP}HP\b")
_GOES_ON = re.compile(rf":?\s?{_NUMBER}{_NOTE}{_GAP}(?i:ATK|MV)\b")
_LEVEL = re.compile(rf"\bLV:?\s{{0,2}}{_NUMBER}")
_PAIR = re.compile(r"(\d[\dd]{0,9}) ?/ ?\+?(\d[\dd]{0,9})")
_NAME = re.compile(r"[^\W\d_](?:[^\W\d]|[ ,'’()/&-]|\.(?= ?\w)){0,79}(?: \d{1,2})?")
_ENDED = re.compile(r"(?:^|[.!?)”\"]|\bLV:? ?[\d/* ]{1,15}|^[\d/*]{1,15})$")
_ABBREVIATIONS = frozenset(
    ("AC", "HP", "DC", "LV", "AL", "MV", "ATK", "ADV", "DISADV", "XP", *map(str.upper, STATS))
)
_EXAMPLE = "AC 13, HP 9, ATK 1 bite +2 (1d6), MV near, S +2, D +3, C +0, I -3, W +1, Ch -2, AL N, LV 2"


class Block(NamedTuple):
    monster: Combatant
    starred: tuple[str, ...] = ()
    """Which of `hp` and `level` the text leaves to the GM."""
    missing: tuple[str, ...] = ()
    unplaced: tuple[Words, ...] = ()
    """What the reader made nothing of, for the GM to look at."""

    def filled(self, hp: int | None, level: int | None) -> "Block":
        one = self.monster
        if "hp" in self.starred and hp:
            one = replace(one, hp=hp, max_hp=hp)
        if "level" in self.starred:
            one = replace(one, sheet=replace(one.sheet, level=level))
        given = {"hp": hp, "level": level}
        return self._replace(monster=one, missing=tuple(name for name in self.starred if given[name] is None))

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


class _Head(NamedTuple):
    before: str
    """The end of the block before, or what stands above the first."""
    name: str
    description: str


def read(text: str, problems: list[Words] | None = None) -> list[Block]:
    """Every block in the text. With `problems`, one that cannot be read is only listed there."""
    text = plain(text)
    starts = _starts(text)
    if not starts:
        raise bad_file(
            msg("No stat block found. Expected a name, then a line such as “{example}”.", example=_EXAMPLE)
        )
    blocks: list[Block] = []
    head, line = _split_head(text[: starts[0]], first=True), text.count("\n", 0, starts[0]) + 1
    above = head.before
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        following = (
            _split_head(text[start:end], first=False) if end < len(text) else _Head(text[start:], "", "")
        )
        try:
            blocks += _blocks(head, following.before, above)
        except Rejected as refusal:
            name = head.name or msg("The stat block")
            message = msg("{name}, line {line}: {cause}", name=name, line=line, cause=refusal.words)
            if problems is None:
                raise bad_file(message) from None
            problems.append(message)
        head, above, line = following, "", line + text.count("\n", start, end)
    return blocks


def _starts(text: str) -> list[int]:
    """A trait may give something else's AC and HP. A block goes on with its attacks, or begins a line."""
    found = list(_START.finditer(text))
    sure = [
        one.start()
        for one in found
        if _GOES_ON.match(text, one.end())
        or (
            text[one.start() - 1 : one.start()] == "\n"
            and re.search(r"\bMV\b", text[one.end() : one.end() + 200])
        )
    ]
    return sure or [one.start() for one in found[:1]]


def _split_head(text: str, *, first: bool) -> _Head:
    """A name is a heading, or in capitals, or else the last line that follows an end and could be one."""
    lines = text.split("\n")
    written = [index for index, line in enumerate(lines) if line]
    level = None if first else _LEVEL.search(text)
    stats_end = -1 if first else text.count("\n", 0, level.end() if level else 0)
    candidates = [index for index in written if index > stats_end]
    if not candidates:
        return _Head(text, "", "")

    def shouts(index: int) -> bool:
        line = lines[index]
        return (
            line.isupper()
            and line.rstrip(",") not in _ABBREVIATIONS
            and bool(line[2:] and _NAME.fullmatch(line))
        )

    def could_be(index: int) -> bool:
        words = lines[index].split()
        in_capitals = words[0][0].isupper() and words[-1][0] == words[-1][0].upper()
        return bool(
            in_capitals
            and _NAME.fullmatch(lines[index])
            and (not index or _ENDED.search(lines[index - 1][-20:]))
        )

    headings = [index for index in candidates if lines[index].startswith(HEADING)]
    loud = [] if headings else list(filter(shouts, candidates))
    found = headings or loud or list(filter(could_be, candidates)) or [written[0] if first else written[-1]]
    start = end = found[-1]
    # A long name is broken over lines. Above the first block, a line in capitals may be a chapter's title.
    while start - 1 in loud[-3:] and (not first or lines[start - 1].endswith((",", "-", " THE", " OF"))):
        start -= 1
    name = " ".join(lines[start : end + 1]).strip(HEADING + BOLD).replace("- ", "-")
    name = re.sub(r"[^\s(/-]+", lambda word: word[0].capitalize(), name) if name.isupper() else name
    return _Head("\n".join(lines[:start]), name, _one_line("\n".join(lines[end + 1 :])))


def _one_line(text: str) -> str:
    return one_line(unbroken(text).replace(HEADING, "").replace(BOLD, ""))


def _blocks(head: _Head, body: str, above: str) -> list[Block]:
    if not head.name:
        raise bad_file("Put the monster's name on a line above its stats.")
    body, fields, at = unbroken(re.sub(r"\n+", "\n", body)), {"above": _one_line(above)}, 0
    for label, pattern in _PATTERNS.items():
        found = pattern.match(body, at)
        if found is None:
            seen = _one_line(body[at : at + 40]).strip(",; ")
            raise bad_file(
                msg("Expected {label} and its value, but found “{seen}”.", label=label, seen=seen)
                if seen
                else msg("Expected {label} and its value, but the text ends.", label=label)
            )
        fields[label], at = _one_line(found[1]), found.end()
        if label == "AC":
            fields["armor"] = one_line(found[2] or "")
    fields["traits"] = body[at:].replace(HEADING, "")
    if "/" not in fields["HP"]:
        return [_block(head.name, head.description, fields)]
    return [
        _block(
            f"{word} {head.name}",
            head.description,
            {key: _PAIR.sub(side, text) for key, text in fields.items()},
        )
        for word, side in (("Lesser", r"\1"), ("Greater", r"\2"))
    ]


def _block(name: str, description: str, fields: dict[str, str]) -> Block:
    unplaced: list[Words] = []

    def number(label: str, otherwise: int) -> int:
        if "*" not in fields[label]:
            return int(fields[label].replace(" ", ""))
        unplaced.append(msg("{label} is left open, and was taken as {value}.", label=label, value=otherwise))
        return otherwise

    attacks = read_attacks(fields["ATK"], unplaced)
    named = {part.strip().casefold() for one in attacks for part in (one.name, *one.rider.split("+"))}
    loose, found = traits.split(fields["traits"], named)
    if loose:
        unplaced.append(
            msg("“{text}” is under no trait's name, so it is in the description.", text=loose[:80])
        )
    if fields["above"]:
        unplaced.append(msg("“{text}” stands above its name, and was left out.", text=fields["above"][:80]))
    sheet = Sheet(
        armor=number("AC", 10),
        armor_note=fields["armor"],
        modifiers={stat: number(label, 0) for stat, label in zip(STATS, _SPELLED, strict=True)},
        attacks=attacks,
        movement=fields["MV"],
        level=None if fields["LV"] == "*" else int(fields["LV"].partition("/")[0]),
        alignment=fields["AL"].strip("*"),
        description=f"{description} {loose}".strip(),
    )
    starred = tuple(key for key, label in (("hp", "HP"), ("level", "LV")) if fields[label] == "*")
    one = monster(name, 1 if "hp" in starred else int(fields["HP"]), sheet, found)
    if any(attack.mode == "casting" for attack in attacks) and not one.sheet.spells:
        unplaced.append(msg("It casts, but no trait reads like “Spark (INT Spell). DC 11.”"))
    return Block(one, starred, starred, tuple(unplaced))

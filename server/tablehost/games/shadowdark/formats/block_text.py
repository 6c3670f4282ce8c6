"""Pasted text as plain lines. Markdown's marks go, once they have told which words are names."""

import re
import unicodedata
from itertools import pairwise

from tablehost.games.shadowdark.formats.monsters import one_line

HEADING, BOLD = "\x01", "\x02"
"""Put before a line that was a heading, and before a trait's name that was in bold."""

_FRONT_MATTER = re.compile(r"\A\s*---\n((?:.*\n)*?)---\n")
_LEADING_MARKS = re.compile(r"^(?:>|[-+•*] |\[!\w+\][-+]?| )+")
_OPEN = re.compile(
    r"\\\*|(?<=\b(?:AC|HP|LV) )\*(?![*\w])|(?<=\b(?:AC|HP|LV)\*\* )\*(?![*\w])|(?<=\+)\*(?![*\w])"
)
_BOLD_NAME = re.compile(
    r"(?:^|(?<=[.!?)] ))(?:\*\*\*?|__)([^*_]{1,80}?)(?:[.:](?:\*\*\*?|__)|(?:\*\*\*?|__) ?[.:]) ?"
)
_LABELS = re.compile(r"AC|HP|ATK|MV|AL|LV|S|D|C|I|W|Ch|STR|DEX|CON|INT|WIS|CHA", re.IGNORECASE)
_LINK = re.compile(
    r"!?\[\[(?:[^\[\]|]{0,200}\|)?([^\[\]|]{0,200})\]\]|!?\[([^\[\]]{0,200})\]\([^()]{0,300}\)"
)
_BROKEN_WORD = re.compile(r"\b([^\W\d]{1,30})[-\u00ad]\n([a-z]{1,30})")
_FIRST_HALVES = frozenset(
    ("two", "one", "half", "non", "self", "well", "dark", "three", "four", "six", "ten")
)
_SECOND_HALVES = frozenset(
    ("like", "sized", "shaped", "handed", "headed", "eyed", "legged", "winged", "adapted")
)


def plain(text: str) -> str:
    """Each line has single spaces, which is what keeps every later pattern linear."""
    text = unicodedata.normalize("NFC", text).replace(HEADING, "").replace(BOLD, "")
    text = "\n".join(map(one_line, text.splitlines())) + "\n"
    if front := _FRONT_MATTER.match(text):
        text = _from_front_matter(front[1], text[front.end() :])
    return "\n".join(map(_line, text.split("\n")))


def _line(line: str) -> str:
    if re.fullmatch(r"[-=*_|: ]{3,}|```.*", line):
        return ""
    line = _LINK.sub(lambda link: "" if link[0][0] == "!" else link[1] or link[2] or "", line)
    line = _OPEN.sub(
        "\x03", _LEADING_MARKS.sub("", line) if line[1:2] != "*" and not line.startswith("+ ") else line
    )
    line = _BOLD_NAME.sub(
        lambda name: f"{name[1]} " if _LABELS.fullmatch(name[1]) else f"{BOLD}{name[1]}. ", line
    )
    line = re.sub(r"\*+|(?<!\w)_+|(?<!_)_++(?!\w)|`", "", line).replace("\x03", "*") if line != "*" else line
    return re.sub(r"^#+ ?", HEADING, line).strip()


def _from_front_matter(front: str, body: str) -> str:
    """The name may be there alone, or every field, with the modifiers in a table below."""
    pairs = [
        (key.lower(), value.strip("\"' "))
        for key, value in re.findall(r"^(?:- )?(\w+): (.*)", front, re.MULTILINE)
    ]
    fields = dict(reversed(pairs))

    def field(*keys: str) -> str:
        return next((fields[key] for key in keys if key in fields), "")

    name = field("name", "title")
    if not (field("ac") and field("hp")) or re.search(r"\bATK\b", body):
        return f"# {name}\n{body}" if name and not body.lstrip().startswith("#") else body
    listed = ",".join(field(stat) for stat in ("str", "dex", "con", "int", "wis", "cha")) + field("stats")
    table = re.search(r"^\|(?: ?[+-]?\d+ ?\|){6}$", body, re.MULTILINE)
    numbers = re.findall(r"[+-]?\d+", table[0] if table else listed)
    stats = ", ".join(
        f"{label} {number}" for label, number in zip(("S", "D", "C", "I", "W", "Ch"), numbers, strict=False)
    )
    traits = (
        f"**{title}.** {text}"
        for (key, title), (after, text) in pairwise(pairs)
        if key == "name" and after == "desc"
    )
    prose = [line for line in body.split("\n") if not line.startswith(("|", "#"))]
    line = (
        f"AC {field('ac')}, HP {field('hp')}, ATK {field('atk', 'attack', 'attacks')}, "
        f"MV {field('mv', 'movement')}, {stats}, "
        f"AL {field('al', 'alignment')}, LV {field('lv', 'level')}"
    )
    return "\n".join((f"# {name}", field("description"), line, *traits, *prose))


def unbroken(text: str) -> str:
    """With the words that a line's end has split made whole. `two-handed` and its like keep their hyphen."""

    def whole(word: re.Match[str]) -> str:
        hyphenated = word[1].lower() in _FIRST_HALVES or word[2] in _SECOND_HALVES
        return f"{word[1]}{'-' * hyphenated}{word[2]}"

    return _BROKEN_WORD.sub(whole, text)

"""`3 @Goblin`, `hidden @Spider` and `@Healing Potion`: the library's entries, named in running text."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from tablehost.kit.campaign.markup import DICE
from tablehost.kit.content.library import Entry, entries
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.limits import DEFAULT_LIMITS

_ENGLISH = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_GERMAN = ("zwei", "drei", "vier", "fünf", "sechs", "sieben", "acht", "neun", "zehn")  # An elf is no number.
_NUMBERS = {word: number for words in (_ENGLISH, _GERMAN) for number, word in enumerate(words, 2)}
_LOW_ENDS = {"one": 1, "ein": 1, "eine": 1} | _NUMBERS
"""A range may begin with one."""
TO = "(?:[-–]| to | bis )"
_COUNT = (
    rf"(?:{DICE}|\d{{1,3}}{TO}\d{{1,3}})(?: ?[x×*] ?\d{{1,3}})?|\d{{1,3}}"
    rf"|(?<!-)(?i:(?:(?:{'|'.join(_LOW_ENDS)})(?: to | bis ))?(?:{'|'.join(_NUMBERS)}))(?= )"
)
MENTION = rf"(?:(?<!\w)(?P<count>{_COUNT}) ?[x×]? ?)?(?P<hidden>\b[hH]idden )?(?<![^\W\dx])@(?=\w)"
_MENTION, _LEAD = re.compile(MENTION), re.compile(rf"{MENTION}x\Z")
_WORD_END = re.compile(r"(?<=[\w)])(?!\w)")
_PLURALS = (("ves$", "f"), ("men$", "man"), ("ies$", "y"))
_LONGEST_NAME, LONGEST_LEAD = 100, 30


class Mention(NamedTuple):
    start: int
    end: int
    written: str
    """A number, a range or dice. Empty if none is written."""
    name: str
    entry: Entry | None

    @property
    def amount(self) -> str:
        """The same, ready to roll."""
        return as_dice(self.written)


def as_dice(amount: str) -> str:
    """`2-4` is a die that gives those. A range that is wider than any die goes in tens or hundreds."""
    amount = re.sub("[xX×]", "*", amount)
    first, _, times = (part.strip() for part in amount.partition("*"))
    if not (span := re.fullmatch(rf"(\d+){TO}(\d+)", first, re.IGNORECASE)):
        return amount
    (low, high), step = sorted(map(int, span.groups())), 1
    while (sides := (high - low) // step + 1) > DEFAULT_LIMITS.max_sides:
        step *= 10
    die = f"1d{sides}" if step == 1 else f"1d{sides}*{step}"
    dice = f"{die}{low - step:+}".removesuffix("+0") if low < high else str(low)
    return f"({dice})*{times}" if times else dice


def _written(found: re.Match[str]) -> str:
    return " ".join(str(_LOW_ENDS.get(word.casefold(), word)) for word in (found["count"] or "").split())


def _singulars(name: str) -> tuple[str, ...]:
    name = name.casefold()
    return name, name.removesuffix("s"), name.removesuffix("es"), *(re.sub(*end, name) for end in _PLURALS)


def lead_of(words: str) -> tuple[str, bool]:
    """The amount as written, and whether they are hidden, for a mention that follows these words."""
    found = _LEAD.search(f"{words[-LONGEST_LEAD:]}@x")
    return (_written(found), bool(found["hidden"])) if found else ("", False)


class Names:
    """The entries that `act.who` may see, by name or former name. The table's own come before the game's."""

    def __init__(self, act: Act) -> None:
        self._act = act

    @cached_property
    def _entries(self) -> dict[str, Entry]:
        seen = (entry for entry in entries(self._act) if self._act.who.is_gm or not entry.secret)
        by_rank = sorted(seen, key=lambda entry: (entry.kind == "monster", entry.time, entry.id))
        renamed = {name.casefold(): entry for entry in by_rank for name in entry.formerly}
        return renamed | {entry.name.casefold(): entry for entry in by_rank}

    def called(self, name: str) -> Entry | None:
        return self._entries.get(name.casefold())

    def one_of(self, name: str) -> Entry | None:
        """The same, but the name may have a plural's ending."""
        return next(filter(None, map(self._entries.get, _singulars(name))), None)

    def at(self, text: str, found: re.Match[str]) -> Mention:
        """The longest name after the `@` that `MENTION` found."""
        rest = text[found.end() : found.end() + _LONGEST_NAME]
        ends = [end.start() for end in _WORD_END.finditer(rest)]
        for end in reversed(ends):
            if entry := self.one_of(rest[:end]):
                return Mention(found.start(), found.end() + end, _written(found), rest[:end], entry)
        capitals = re.match(r"\w[\w'’-]*(?: [A-Z][\w'’-]*)*", rest)
        name = capitals[0] if capitals else ""
        return Mention(found.start(), found.end() + len(name), _written(found), name, None)

    def within(self, text: str) -> Iterator[Mention]:
        """Only the stretch before each `@` is searched, since `MENTION` is slow on a long text."""
        start = 0
        while (sign := text.find("@", start)) >= 0:
            if found := _MENTION.search(text, max(start, sign - LONGEST_LEAD), sign + 2):
                yield self.at(text, found)
            start = sign + 1

    def up_to_date(self, text: str) -> str:
        """With today's name in each mention of an entry that was renamed."""
        parts: list[str] = []
        at = 0
        for one in self.within(text):
            start = one.end - len(one.name)
            if one.entry and start >= at and one.entry.name.casefold() not in _singulars(one.name):
                parts += text[at:start], one.entry.name
                at = one.end
        return "".join(parts) + text[at:]

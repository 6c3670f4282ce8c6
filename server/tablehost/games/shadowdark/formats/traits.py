"""Telling a monster's traits apart in the text after its stats."""

import re
from collections.abc import Collection
from itertools import accumulate
from typing import NamedTuple

from tablehost.games.shadowdark.formats.block_text import BOLD
from tablehost.games.shadowdark.sheet import Ability

_WORD = r"[^\W\d][\w'’/-]{0,30}"
_HEAD = re.compile(rf"({_WORD}(?:,? (?:{_WORD}|&)){{0,4}}!?)((?: \([^()]{{1,30}}\))?)([.:]|(?<=!)) ")
_SENTENCE_START = re.compile(r"(?<=[.!?)”\"] )")
_BEFORE_A_DC = re.compile(r"[A-Z][a-z]{2,30}[.:] DC ")
"""It begins a trait even if the line before lacks its full stop."""
_SMALL_WORDS = frozenset(("of", "the", "and", "in", "to", "a", "or", "from", "on", "with", "for", "by", "&"))
_NO_NAMES = frozenset(("self", "focus", "close", "near", "far", "instant"))


class _Head(NamedTuple):
    start: int
    end: int
    name: str
    mark: str
    begins_a_line: bool


def split(text: str, attacks: Collection[str]) -> tuple[str, list[Ability]]:
    """Any text before the first trait, and the traits. `attacks` are names that are known to be traits'."""
    lines = [line for line in text.lstrip(". \n").split("\n") if line]
    whole = " ".join(lines)
    if BOLD in whole:
        loose, *marked = whole.split(BOLD)
        return loose.strip(), [
            Ability(name, words.strip()) for name, _, words in (one.partition(". ") for one in marked)
        ]
    line_starts = {0, *accumulate(len(line) + 1 for line in lines)}
    starts = [0, *(found.start() for found in _SENTENCE_START.finditer(whole))]
    starts = sorted({*starts, *(start for start in line_starts if _unpunctuated(whole, start))})
    heads = [head for start in starts if (head := _head(whole, start, start in line_starts, attacks))]
    # A book begins each trait on a line, and ends all their names with the same mark.
    if sum(head.begins_a_line for head in heads) > 1:
        heads = [head for head in heads if head.begins_a_line or head.name.endswith("Spell)")]
    heads = _without_short_sentences(
        [head for head in heads if head.begins_a_line or head.mark == heads[0].mark]
    )
    ends = [*(head.start for head in heads), len(whole)]
    traits = [
        Ability(head.name, whole[head.end : end].strip()) for head, end in zip(heads, ends[1:], strict=True)
    ]
    return whole[: ends[0]].strip(), traits


def _unpunctuated(text: str, start: int) -> bool:
    word_before = text[max(start - 30, 0) : start].split()[-1:]
    return bool(_BEFORE_A_DC.match(text, start)) and all(
        word.islower() and word not in _SMALL_WORDS for word in word_before
    )


def _head(text: str, start: int, begins_a_line: bool, attacks: Collection[str]) -> _Head | None:
    found = _HEAD.match(text, start)
    if not found or not found[1][0].isupper() or found[1].lower() in _NO_NAMES:
        return None
    words = found[1].split()
    in_capitals = (
        all(word[0].isupper() or word in _SMALL_WORDS for word in words) and words[-1] not in _SMALL_WORDS
    )
    expected = start == 0 or (begins_a_line and (found[3] == ":" or text.startswith("DC ", found.end())))
    if in_capitals or expected or found[1].casefold() in attacks or found[2].lower().endswith("spell)"):
        return _Head(start, found.end(), found[1] + found[2], found[3], begins_a_line)
    return None


def _without_short_sentences(heads: list[_Head]) -> list[_Head]:
    """A short sentence looks like a name. Of two in a row, the name is the one that begins a line."""
    kept: list[_Head] = []
    for head in heads:
        if not kept or head.start > kept[-1].end:
            kept.append(head)
        elif kept[1:] and head.begins_a_line and not kept[-1].begins_a_line:
            kept[-1] = head
    return kept

"""A recap of a fight or a night as Markdown, written from the cards as the reader sees them."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import partial

import msgspec

from tablehost.kit import Json, Message, Words, msg
from tablehost.kit.common.roster import INFO, Member
from tablehost.kit.engine.catalogs import in_language, number_in
from tablehost.tables.history import older_cards
from tablehost.tables.table import Table

Say = Callable[[Words], str]

MAX_CARDS = 5000
FAIR_WITHIN = 2
"""Standard errors. About 19 honest nights in 20 fall inside."""
_SUMS = {"dealt": "Dealt", "taken": "Taken", "healed": "Healing given", "crit": "Crits", "miss": "Misses"}


async def write_recap(
    table: Table, member: Member, first: int, last: int, title: str, language: str | None = None
) -> str:
    """Without a language it is in the game's, with the numbers and columns that programs expect."""
    cards: list[Json] = []
    before = last + 1
    while (
        before > first and len(cards) < MAX_CARDS and (page := await older_cards(table, member, before, 200))
    ):
        cards += [card for card in page if card["seq"] >= first]
        before = page[-1]["seq"]
    lines = [f"# {_plain(table.state.one(INFO).name)}: {_plain(title)}", ""]
    say = partial(in_language, language) if language else table.game.line
    if len(cards) >= MAX_CARDS:
        lines += [say(msg("This covers the newest {count:,} cards.", count=len(cards))), ""]
    damage = _damage(cards[::-1], say, every_column=not language)
    sections = [*damage, *_crits(cards[::-1], say), *_dice(cards, say, language or "en")]
    return "\n".join([*lines, *(sections or [say("No dice were rolled.")])]).rstrip() + "\n"


def _plain(text: str) -> str:
    """Typed text stays text, in any Markdown renderer."""
    return re.sub(r"([\\`*_\[\]()<>#|!~&:@$])", r"\\\1", " ".join(text.split()))


def _table(say: Say, title: str, header: list[str], rows: Iterable[list[object]]) -> list[str]:
    body = [f"| {' | '.join(map(str, row))} |" for row in rows]
    return (
        [
            f"## {say(title)}",
            "",
            f"| {' | '.join(map(say, header))} |",
            "| --- " * len(header) + "|",
            *body,
            "",
        ]
        if body
        else []
    )


def _damage(cards: list[Json], say: Say, *, every_column: bool) -> list[str]:
    """Where a target's numbers are secret, the rolled total stands in for what it took."""
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for card in cards:
        actor = card.get("creature_name")
        if actor and card.get("outcome") in ("crit", "miss"):
            totals[actor][card["outcome"]] += 1
        for target in card.get("targets", {}).values() if card.get("applied") else ():
            amount = target.get("amount", target.get("rolled", card.get("total", 0)))
            if actor:
                totals[actor]["healed" if card.get("healing") else "dealt"] += amount
            if not card.get("healing"):
                totals[target["name"]]["taken"] += amount
    ranked = sorted(totals.items(), key=lambda pair: (-pair[1]["dealt"], pair[0]))
    keys = [key for key in _SUMS if every_column or any(sums[key] for sums in totals.values())]
    return _table(
        say,
        "Damage",
        ["Who", *(_SUMS[key] for key in keys)],
        ([_plain(name), *(sums[key] for key in keys)] for name, sums in ranked),
    )


def _title(card: Json, say: Say) -> str:
    words = card.get("words", {}).get("title")
    return say(msgspec.convert(words, Message)) if words else str(card.get("title", ""))


def _crits(cards: list[Json], say: Say) -> list[str]:
    crits = [card for card in cards if card.get("outcome") == "crit"]
    return _table(
        say,
        "Crits",
        ["Who", "With", "Total"],
        (
            [
                _plain(c.get("creature_name") or c["author_name"]),
                _plain(_title(c, say)),
                c.get("total", ""),
            ]
            for c in crits
        ),
    )


def _dice(cards: list[Json], say: Say, language: str) -> list[str]:
    rolled: dict[tuple[str, int], list[int]] = defaultdict(list)
    for card in cards:
        for die in card.get("dice", ()):
            if die.get("mark") not in ("maximized", "minimized", "pool"):
                rolled[card["author_name"] or say("The table"), die["sides"]].append(die["face"])
    return _table(
        say,
        "Dice",
        ["Who", "Die", "Rolled", "Average", "Expected", "Luck"],
        (
            [
                _plain(name),
                in_language(language, msg("d{sides}", sides=sides)),
                *_spread(faces, sides, say, language),
            ]
            for (name, sides), faces in sorted(rolled.items())
        ),
    )


def _spread(faces: list[int], sides: int, say: Say, language: str) -> list[object]:
    mean, expected = sum(faces) / len(faces), (sides + 1) / 2
    margin = FAIR_WITHIN * math.sqrt((sides**2 - 1) / 12 / len(faces))
    luck = "hot" if mean > expected + margin else "cold" if mean < expected - margin else "as expected"
    tenths = [number_in(language, round(number, 1), "0.0") for number in (mean, expected, margin)]
    return [len(faces), tenths[0], f"{tenths[1]} ± {tenths[2]}", say(luck)]

"""Reading coins, items and XP out of a sentence such as `18 gp and a @Healing Draught`, or out of a list."""

import re
from typing import NamedTuple

from tablehost.kit.campaign.markup import DICE, PLAIN_ITEM
from tablehost.kit.campaign.mentions import LONGEST_LEAD, TO, Names, as_dice, lead_of
from tablehost.kit.creatures.gear import WORTH, Coin

_NUMBER = r"(?:[1-9]\d{0,2}(?:[,.]\d{3}){1,3}|\d{1,9})"
_AMOUNT = rf"(?:{DICE}|{_NUMBER}{TO}{_NUMBER})(?: ?[x×*] ?\d{{1,6}})?|{_NUMBER}"
_START = r"(?<![\w×*/–-])(?<!\d[.,])"
_COIN = (
    r"[gsc]p|(?:gold|silver|copper)(?: pieces?| coins?)?"
    r"|(?-i:[GSK]M)|(?:gold|silber|kupfer)(?:münzen?|stücke?)?"
)
_COINS = re.compile(rf"{_START}(?P<amount>{_AMOUNT}) ?(?P<coin>{_COIN})(?![\w-])", re.IGNORECASE)
_LOOSE_RANGE = re.compile(
    rf"{_START}(?P<between>(?:between|zwischen) )?(?P<low>{_NUMBER})(?: ?(?P<coin>{_COIN}))?"
    rf"(?(between) [au]nd |(?: ?[-–] ?| to | bis ))(?P<high>{_NUMBER})"
    r"(?= ?(?(coin)(?P=coin)|(?![dw]\d)[a-zäöü@\[×*]))",
    re.IGNORECASE,
)
_XP = re.compile(rf"{_START}(?P<amount>{_AMOUNT}) ?XP\b", re.IGNORECASE)
_COUNT = re.compile(rf"{_START}({_AMOUNT}) ?[x×]? ?\Z")
_VALUE_FOLLOWS = re.compile(
    r"(?:\b(?:worth|valued?|cost(?:s|ing)?|priced?|fetch(?:es)?|sells?|sold|wert)\b:?(?: [a-z]+){0,3} |\("
    r"|\bf[oü]r (?:(?:about|around|some|only|just|up to|at least|etwa) )?)"
    r"(?:\d+ or )?\Z",
    re.IGNORECASE,
)
_COINS_END = re.compile(
    r"\s*(?:$|[.,;:!?\n+&—–(]|\d|(?:and|or|plus|in|inside|of|on|at|under|beneath|behind|among|from|with|that"
    r"|which|is|are|lie|lies|hidden|loose|scattered|sewn|buried"
    r"|und|sowie|oder|im|auf|am|an|aus|mit|unter|hinter|liegen|versteckt)\b"
    r"|[a-z]+(?:ed|en|ing) (?:away |up )?(?:in|into|inside|on|at|under|beneath|behind|among|from|around)\b)",
    re.IGNORECASE,
)
"""What may come after coins. `50 gp gem`, `10 gp each` and `2 silver spoons` are none."""
_LIST_BREAK = re.compile(
    rf"[;\n]|,(?!\d{{3}}\b)|(?:(?<=\d[gsc]p)|(?<=\d [gsc]p)) and | and (?=(?:{_AMOUNT}) ?[gsc]p\b)",
    re.IGNORECASE,
)
_LISTED = re.compile(rf"(?:and )?(?:(?P<amount>{_AMOUNT})(?: ?[x×])? |an? )?@?(?P<name>.+)")
_BY_LETTER: dict[str, Coin] = {"g": "gp", "s": "sp", "c": "cp", "k": "cp"}


class Find(NamedTuple):
    """`amount` is a formula. `what` is `gp`, `sp`, `cp`, `xp` or `item`."""

    amount: str
    what: str
    name: str = ""
    entry: str | None = None
    span: str = ""
    """Such as `10–20`, if the amount was written as a range."""


def _formula(amount: str | None) -> str:
    return as_dice(re.sub("[,.]", "", amount or "1"))


def _find(amount: str | None, what: str, name: str = "", entry: str | None = None) -> Find:
    span = ""
    if amount and re.match(rf"{_NUMBER}{TO}", amount, re.IGNORECASE):
        span = re.sub(TO, "–", amount, flags=re.IGNORECASE)
    return Find(_formula(amount), what, name, entry, span)


def _with_plain_ranges(text: str) -> str:
    """`10 gp to 20 gp` and `between 10 and 20 gp` become `10-20 gp`. `Chest 12 - 5 gp` is no range."""

    def plain(found: re.Match[str]) -> str:
        low, high = (int(_formula(found[end])) for end in ("low", "high"))
        return f"{low}-{high}" if low < high else found[0]

    return _LOOSE_RANGE.sub(plain, text)


def _coin(found: re.Match[str]) -> Coin:
    return _BY_LETTER[found["coin"][0].casefold()]


def _coins(found: re.Match[str]) -> Find:
    return _find(found["amount"], _coin(found))


def in_sentence(text: str, names: Names) -> list[Find]:
    """Items are `@entries` and `[plain names]`. What something is worth is not among the coins."""
    items, text = [], _with_plain_ranges(text)
    for plain in PLAIN_ITEM.finditer(text):
        before = text[max(plain.start() - LONGEST_LEAD, 0) : plain.start()]
        count = _COUNT.search(before)
        items.append(_item(count[1] if count else lead_of(before)[0], plain[1].strip(), names))
    text = PLAIN_ITEM.sub("…", text)
    for one in names.within(text):
        if one.entry is None or one.entry.kind == "item":
            items.append(_item(one.written, one.entry.name if one.entry else one.name, names))
    xp = [_find(found["amount"], "xp") for found in _XP.finditer(text)]
    return [*_coins_in(text), *items, *xp]


def _coins_in(text: str) -> list[Find]:
    coins: list[Find] = []
    value: re.Match[str] | None = None
    for found in _COINS.finditer(text):
        goes_on = (
            value is not None
            and text[value.end() : found.start()] in (" ", " and ")
            and WORTH[_coin(found)] < WORTH[_coin(value)]
        )
        if goes_on or _VALUE_FOLLOWS.search(text[max(found.start() - 60, 0) : found.start()]):
            value = found
        elif _COINS_END.match(text, found.end()):
            coins.append(_coins(found))
    return coins


def in_list(text: str, names: Names) -> list[Find]:
    """Such as `30 gp, 2 torches`. A bare number is gold, and whatever is neither coins nor XP is an item."""
    finds: list[Find] = []
    for part in filter(
        None, (" ".join(part.split()) for part in _LIST_BREAK.split(_with_plain_ranges(text)))
    ):
        if re.fullmatch(_AMOUNT, part):
            finds.append(_find(part, "gp"))
        elif _COINS.sub("", part).strip(" +.-–") in ("", "and", "und"):
            finds += map(_coins, _COINS.finditer(part))
        elif xp := _XP.fullmatch(part):
            finds.append(_find(xp["amount"], "xp"))
        elif listed := _LISTED.fullmatch(part):
            finds.append(_item(listed["amount"], listed["name"].strip("[]") or part, names))
    return finds


def _item(amount: str | None, name: str, names: Names) -> Find:
    entry = names.one_of(name)
    if entry and entry.kind == "item":
        return _find(amount, "item", entry.name, entry.id)
    return _find(amount, "item", name[:1].upper() + name[1:])

"""A monster's action from its roll and its words.

Only set phrases count. Each is struck out as it is read, so what remains is what the table must do by hand.
"""

import re
from typing import Any, NamedTuple

from tablehost.games.nimble.rules.conditions import CATALOG
from tablehost.games.nimble.rules.content import Activation, Effect
from tablehost.games.nimble.rules.tables import DAMAGE_TYPES, stat_named
from tablehost.games.nimble.rules.validation import formula_problem
from tablehost.kit import replace

MAX_READ = 2000
"""A longer text is prose, and nothing is read from it."""

_DIE = r"\d{0,2}d[1-9]\d{0,2}(?:[abdvx]|m\d|\^\d){0,4}\b"
_TERM = rf"(?:{_DIE}|\d{{1,6}}\b)"
DICE = rf"\b{_DIE}(?: ?[-+] ?{_TERM}){{0,10}}"
_ROLL = re.compile(rf"{_TERM}(?: ?[-+] ?{_TERM}){{0,10}}", re.IGNORECASE)
_LETTERS = re.compile(r"(d\d+)((?:[abdvx]|m\d|\^\d)+)")
_TYPE = "|".join(DAMAGE_TYPES)
_SAVE = r"DC ?(\d{1,2}) (STR|DEX|INT|WIL)\w{0,9} save"
_FOES = r"(?:to |against )?all (?:other )?(?:enemies|creatures|heroes)"
_CONDITIONS = {info.name.lower(): id for id, info in CATALOG.items() if not info.good}
_CONDITION = "|".join(name for name in _CONDITIONS if name not in ("bloodied", "dead", "dying", "wounded"))
_ONE_CONDITION = (
    rf"(?:also |is |are |be |knocked |falls? ){{0,3}}({_CONDITION})(?= *(?:$|[,&]|(?:and|for|until|this)\b))"
)
_AND = r"(?:,? (?:and|&) |, )"
_HEDGED = re.compile(
    r"\b(?:if|unless|when|whenever|while|contested|may|instead|escapes?|each turn|(?:start|end) of)\b",
    re.IGNORECASE,
)
_FILLER = re.compile(r"\b(?:damage|and|then|to|follows minion rules)\b|\W", re.IGNORECASE)


class Read(NamedTuple):
    activation: Activation
    uses: int
    """How often it can be used, or 0."""
    other: tuple[str, int] | None
    """The name and range of the same attack from afar."""
    whole: bool
    """Whether all of its words were understood."""


class _Words:
    def __init__(self, text: str) -> None:
        self.left = text

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := re.search(pattern, self.left, re.IGNORECASE):
            self.left = self.left[: found.start()] + self.left[found.end() :]
        return found

    def number(self, pattern: str) -> int:
        return int(found[1]) if (found := self.take(pattern)) else 0

    def conditions(self, **when: Any) -> list[Effect]:
        """Those that it begins with."""
        found = []
        while named := self.take(rf"^(?:{_AND}| ?){_ONE_CONDITION}"):
            found.append(Effect("condition", condition=named[1].lower(), **when))
        return found


def read_action(roll: str, text: str, given: Activation) -> Read:
    """`given` has what the file states apart from the words, and counts before them."""
    roll, text = (" ".join(part.translate(str.maketrans("−–", "--")).split()) for part in (roll, text))
    formula, text = _split_roll(roll, text)
    damage, plain = _damage(formula)
    if len(text) > MAX_READ:
        return Read(replace(given, effects=(damage,) if damage else ()), 0, None, False)
    words = _Words(text)
    uses = words.number(r"\((\d{1,2}) (?:time )?uses?\)")
    other = words.take(r"\(or ([\w' -]{1,40}), Range (\d{1,3})\)") if damage else None
    activation = _with_reach(given, words)
    # What stands in brackets is an aside, such as how to escape.
    asides = re.findall(r"\([^()]*\)", words.left)
    sentences = [_Words(part.strip()) for part in re.split(r"[.;!]", re.sub(r"\([^()]*\)", "", words.left))]
    effects = _effects(damage, [one for one in sentences if not _HEDGED.search(one.left)])
    left = " ".join([*asides, *(one.left for one in sentences)])
    whole = plain and bool(effects) and not _FILLER.sub("", left)
    return Read(replace(activation, effects=effects), uses, other and (other[1], int(other[2])), whole)


def _split_roll(roll: str, text: str) -> tuple[str, str]:
    """The roll is free text on the site, and the description may repeat it or hold it alone."""
    if found := _ROLL.match(roll):
        rest = roll[found.end() :]
        # A flat number in the middle of the words may be anything.
        place = "^" if roll.isdecimal() else r"(?<![\w+])"
        if repeated := re.search(rf"{place}{re.escape(roll[:100])}(?![\w+])", text[:MAX_READ]):
            return found[0], text[: repeated.start()] + rest + text[repeated.end() :]
        return found[0], f"{rest}. {text}"
    start = text[:MAX_READ]
    first = re.match(rf"(?:\([^()]*\) ?)?({DICE})", start) or re.search(
        rf"save or ({DICE})(?= (?:damage|{_TYPE})\b)", start, re.IGNORECASE
    )
    if first and not roll:
        return first[1], text[: first.start(1)] + text[first.end(1) :]
    return "", f"{roll}. {text}"


def _damage(roll: str) -> tuple[Effect | None, bool]:
    """And whether the roll says no more than that. After a die, `x` means that it does not explode."""
    roll = roll.lower().replace(" ", "")
    letters = "".join(found[2] for found in _LETTERS.finditer(roll))
    formula = re.sub(r"\b1?d([468])\1\b", r"(1d\1*10)+1d\1", _LETTERS.sub(r"\1", roll))
    if not formula or formula_problem(formula):
        return None, not formula
    decides = "d" in formula and "*" not in formula
    effect = Effect("damage", formula=formula, can_crit=decides and "x" not in letters, can_miss=decides)
    return effect, not letters.strip("x")


def _with_reach(given: Activation, words: _Words) -> Activation:
    """Only a distance that opens a sentence or a bracket is the action's own."""
    opening = r"(?:^ ?|(?<=[(,.]) ?|(?<=then ))"
    if (found := words.take(rf"{opening}(Reach|Range):? (\d{{1,3}})\b")) and not given.distance:
        given = replace(given, ranged=found[1].lower() == "range", distance=int(found[2]))
    if found := words.take(rf"{opening}(Cone|Line) (\d{{1,3}})\b:?"):
        given = replace(given, area=found[1].lower(), area_size=int(found[2]))
    elif found := words.take(rf"\b{_FOES} (?:with)?in Reach(?: (\d{{1,3}}))?"):
        given = replace(given, area="emanation", area_size=int(found[1] or given.distance or 1), distance=0)
    elif found := re.search(r"(?i)\bcreatures in an? (\d{1,2}) ?[x×] ?(\d{1,2}) area\b", words.left):
        width, length = sorted(map(int, found.groups()))
        given = replace(given, area="square" if width == length else "line", area_size=length)
    elif re.search(rf"(?i)\bdamage {_FOES}\b", words.left):
        given = replace(given, area=given.area or "emanation")
    return replace(
        given, targets=words.number(r"\bup to (\d{1,2}) targets(?: within reach)?") or given.targets
    )


def _effects(damage: Effect | None, sentences: list[_Words]) -> tuple[Effect, ...]:
    found: list[Effect] = []
    own: list[_Words] = []
    for words in sentences:
        trigger = words.take(r"^On (hit|damage|crit):? ") if damage else None
        if not trigger:
            own += [words] * (not re.match(r"(?i)on \w+:", words.left))
            continue
        on: Any = "crit" if trigger[1].lower() == "crit" else "hit"
        if more := words.take(rf"^\+({_TERM}) (?:({_TYPE}) )?damage"):
            extra = _damage(more[1])[0]
            found += [replace(extra, on=on, damage_type=(more[2] or "").lower())] if extra else []
        if not any(one.kind == "save" for one in found) and (save := words.take(rf"^{_SAVE} or ")):
            found += [_save(save, on=on), *words.conditions(on=on, branch="failed")]
        else:
            found += words.conditions(on=on)
    if damage:
        damage = _typed(damage, own)
    if not any(one.kind == "save" for one in found):
        damage, saved = _saved(damage, own)
        found = saved + found
    if damage and any(re.match(r"(?i)heals?\b", words.left) for words in own):
        return (Effect("healing", formula=damage.formula), *found)
    return (damage, *found) if damage else tuple(found)


def _typed(damage: Effect, sentences: list[_Words]) -> Effect:
    """Only where one type is named, and not for some other amount."""
    if any(words.take(r"\bignores? armor\b") for words in sentences):
        damage = replace(damage, ignore_armor=True)
    named = [kind.lower() for words in sentences for kind in re.findall(rf"(?i)\b(?:{_TYPE})\b", words.left)]
    typed = rf"(?:^|(?<=, )|(?<=save or )|(?<=deals )|(?<=deal )) ?({_TYPE})(?= damage|,|$| \()"
    if len(named) == 1 and any(words.take(typed) for words in sentences):
        return replace(damage, damage_type=named[0])
    return damage


def _save(found: re.Match[str], **when: Any) -> Effect:
    return Effect("save", stat=stat_named(found[2]) or "strength", formula=found[1], **when)


def _saved(damage: Effect | None, sentences: list[_Words]) -> tuple[Effect | None, list[Effect]]:
    """The save that the action calls for, with what failing it does."""
    for words in sentences:
        if not (found := words.take(rf"(half (?:damage )?on an? |on a failed )?{_SAVE}")):
            continue
        save = _save(re.search(_SAVE, found[0], re.IGNORECASE) or found)
        before, after = (found[1] or "").lower(), _Words(words.left[found.start() :].lstrip())
        halves = before.startswith("half") or any(
            one.take(r"\bhalf (?:damage )?on (?:a )?(?:successful )?(?:save|success)\b")
            for one in (after, *(other for other in sentences if other is not words))
        )
        avoids, given = bool(before), []
        if after.take(r"^or\b"):
            avoids |= bool(after.take(r"^ +(?:takes? |suffers? )?(?:full )? ?damage\b|^ *(?=,|$)"))
            given = after.conditions(branch="failed")
        words.left = words.left[: found.start()] + " " + after.left
        if damage and (halves or avoids):
            damage = replace(damage, can_crit=False, can_miss=False)
            damage = replace(damage, half_on_pass=True) if halves else replace(damage, branch="failed")
        return damage, [save, *given]
    return damage, []

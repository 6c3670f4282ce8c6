"""The checks that content passes on its way in."""

import re
from typing import TypeVar

from tablehost.games.nimble.rules import registry
from tablehost.games.nimble.rules.content import (
    Feature,
    Rule,
    StatBlock,
)
from tablehost.games.nimble.rules.formulas import BY_ID, SITUATIONAL, Forgiving, filled
from tablehost.games.nimble.rules.futile import never_applies
from tablehost.games.nimble.rules.profile import Profile, Status
from tablehost.games.nimble.rules.sheet import Sheet
from tablehost.games.nimble.rules.tables import SKILLS
from tablehost.kit import Message, Rejected, Words, msg, replace
from tablehost.kit.campaign.random_tables import RollTable
from tablehost.kit.content import richtext
from tablehost.kit.dice import formula
from tablehost_protocol.words import as_message

C = TypeVar("C", Feature, StatBlock, RollTable)
_PLAIN = Profile(Sheet("", StatBlock("Anyone")), [], [], Status()).references
KNOWN_REFERENCES = frozenset(
    {*_PLAIN, *SKILLS, "n", "sum", "poolmax", "poolcurrent"}
    | SITUATIONAL
    # The packs' name for what `poolMaxBonus` adds by itself.
    | {"combatdicebonus"}
    | {f"attributes.movement.{mode}" for mode in ("fly", "climb", "swim", "burrow")}
)


class _Ones(Forgiving):
    def __missing__(self, name: str) -> int:
        return int(name.startswith(BY_ID))


_ONES = _Ones(dict.fromkeys(KNOWN_REFERENCES, 1))


def formula_problem(text: str) -> Words | None:
    try:
        filled(text, _ONES)
    except Rejected as refusal:
        return refusal.words
    return None


def unknown_references(text: str) -> list[str]:
    return [
        f"@{name}"
        for name in re.findall(r"@([a-z_][\w.]*)", text, re.I)
        if name.lower() not in KNOWN_REFERENCES and not name.lower().startswith(BY_ID)
    ]


def rule_problem(rule: Rule) -> Words | None:
    """Why a rule cannot be automated."""
    try:
        block = registry.read(rule)
    except ValueError as error:
        return str(error)
    for text in registry.formulas_in(block):
        if unknown := unknown_references(text):
            return msg("{name} is not a known value", name=unknown[0])
        if problem := formula_problem(text):
            return _as_clause(as_message(problem))
    return None


def _as_clause(sentence: Message) -> Message:
    return replace(sentence, key=sentence.key.rstrip("."))


def _upcast_formulas(feature: Feature) -> list[str]:
    upcasts = feature.spell.upcasts if feature.spell else ()
    return [delta.value for upcast in upcasts for delta in upcast.deltas]


def checked(thing: C, *, strict: bool = True) -> C:
    """Content from a form or a file, with its HTML cleaned. Raises `Rejected` for what could not be rolled.

    Without `strict`, unknown references and unreadable rules pass, as they do in an imported pack.
    """
    if isinstance(thing, RollTable):
        formula.constant(thing.formula, {})
        rows = tuple(replace(row, description=richtext.clean(row.description)) for row in thing.rows)
        return replace(thing, rows=rows, description=richtext.clean(thing.description))
    if isinstance(thing, StatBlock):
        features = tuple(checked(feature, strict=strict) for feature in thing.features)
        return replace(thing, features=features, description=richtext.clean(thing.description))
    return _checked_feature(thing, strict)


def _checked_feature(thing: Feature, strict: bool) -> Feature:
    for text in (
        *(effect.formula for effect in thing.activation.effects),
        *_upcast_formulas(thing),
    ):
        filled(text, dict(_ONES) if strict and unknown_references(text) else _ONES)
    blocks = registry.blocks_of(thing.rules)
    for rule in thing.rules if strict else ():
        kind = registry.REGISTRY.get(str(rule.get("type")))
        if kind and (problem := rule_problem(rule) or never_applies(registry.read(rule), blocks)):
            raise Rejected(
                "bad_request",
                msg(
                    "{name}, block “{title}”: {problem}.", name=thing.name, title=kind.title, problem=problem
                ),
            )
    if any(
        effect.kind == "condition" and not effect.condition.strip() for effect in thing.activation.effects
    ):
        raise Rejected("bad_request", msg("{name} gives a condition without a name.", name=thing.name))
    return replace(
        thing.completed(), description=richtext.clean(thing.description), secret=richtext.clean(thing.secret)
    )

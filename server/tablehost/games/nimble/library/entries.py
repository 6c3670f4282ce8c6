"""Content as library entries, and the checks that it passes on its way in."""

import re
from typing import TypeVar, get_args

import msgspec

from tablehost.games.nimble.rules import registry, words
from tablehost.games.nimble.rules.content import (
    Content,
    Feature,
    FeatureKind,
    RollTable,
    Rule,
    StatBlock,
    require_storable,
)
from tablehost.games.nimble.rules.formulas import Forgiving, filled
from tablehost.games.nimble.rules.profile import Profile, Status
from tablehost.games.nimble.rules.sheet import Sheet
from tablehost.games.nimble.rules.tables import SKILLS
from tablehost.kit import Act, Rejected, replace
from tablehost.kit.content import richtext
from tablehost.kit.content.library import Entry, NewEntry, content, new_entry
from tablehost.kit.dice import formula

C = TypeVar("C", Feature, StatBlock, RollTable)
KINDS: dict[str, type[Content]] = {
    **dict.fromkeys(get_args(FeatureKind), Feature),
    "monster": StatBlock,
    "table": RollTable,
}
_PLAIN = Profile(Sheet("", StatBlock("Anyone")), [], [], Status()).references
KNOWN_REFERENCES = frozenset(
    {*_PLAIN, *SKILLS, "n", "sum", "poolmax", "poolcurrent"}
    # The packs' name for what `poolMaxBonus` adds by itself.
    | {"combatdicebonus"}
    | {f"attributes.movement.{mode}" for mode in ("fly", "climb", "swim", "burrow")}
)
_ONES = Forgiving(dict.fromkeys(KNOWN_REFERENCES, 1))


def entry_for(id: str, thing: Content) -> NewEntry:
    require_storable(thing, thing.name)
    if isinstance(thing, StatBlock):
        tags = (thing.kind, f"level:{thing.level}")
        return new_entry(id, "monster", thing.name, thing, caption=words.monster_caption(thing), tags=tags)
    if isinstance(thing, RollTable):
        caption = words.line(thing.formula, f"{len(thing.rows)} results")
        return new_entry(id, "table", thing.name, thing, caption=caption)
    found = [*thing.tags, *([thing.item.type] if thing.item else [])]
    if spell := thing.spell:
        found += [f"school:{spell.school}", f"tier:{spell.tier}"]
    if place := thing.progression:
        found.append(f"class:{place.of_class}")
    secret = bool(thing.spell and thing.spell.secret)
    caption = words.feature_caption(thing)
    return new_entry(id, thing.kind, thing.name, thing, secret=secret, caption=caption, tags=tuple(found))


def read_entry(act: Act, entry: Entry) -> Content:
    return content(act, entry, KINDS[entry.kind])


def in_full(value: object) -> object:
    """Content with its defaults written out, for a form to fill in."""
    if isinstance(value, msgspec.Struct):
        return {name: in_full(field) for name, field in msgspec.structs.asdict(value).items()}
    return [in_full(item) for item in value] if isinstance(value, tuple) else value


def reference_id(reference: str) -> str:
    """`Compendium.nimble.nimble-items.Item.abc` names the entry `abc`."""
    return reference.rpartition(".")[2]


def formula_problem(text: str) -> str | None:
    try:
        filled(text, _ONES)
    except Rejected as refusal:
        return refusal.message
    return None


def unknown_references(text: str) -> list[str]:
    return [
        f"@{name}"
        for name in re.findall(r"@([a-z_][\w.]*)", text, re.I)
        if name.lower() not in KNOWN_REFERENCES
    ]


def rule_problem(rule: Rule) -> str | None:
    """Why a rule cannot be automated."""
    try:
        block = registry.read(rule)
    except ValueError as error:
        return str(error)
    for text in registry.formulas_in(block):
        if unknown := unknown_references(text):
            return f"{unknown[0]} is not a known value"
        if problem := formula_problem(text):
            return problem.rstrip(".")
    return None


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
        filled(text, dict(_ONES) if strict else _ONES)
    for rule in thing.rules if strict else ():
        kind = registry.REGISTRY.get(str(rule.get("type")))
        if kind and (problem := rule_problem(rule)):
            raise Rejected("bad_request", f"{thing.name}, block “{kind.title}”: {problem}.")
    if any(
        effect.kind == "condition" and not effect.condition.strip() for effect in thing.activation.effects
    ):
        raise Rejected("bad_request", f"{thing.name} gives a condition without a name.")
    return replace(
        thing.completed(), description=richtext.clean(thing.description), secret=richtext.clean(thing.secret)
    )

"""Content in a few words, ready to show."""

import re

from tablehost.games.nimble.rules import registry
from tablehost.games.nimble.rules.conditions import CATALOG
from tablehost.games.nimble.rules.content import Activation, Effect, Feature, Rule, StatBlock
from tablehost.games.nimble.rules.formulas import filled
from tablehost.games.nimble.rules.predicates import in_words
from tablehost.games.nimble.rules.tables import SHORT, count, stat_named
from tablehost.kit import Json, Rejected
from tablehost.kit.creatures.model import slug
from tablehost.kit.dice.formula import References

_TENS_AND_ONES = re.compile(r"\(1d([468])\*10\)\+1d\1\b")
_TENS_WITH_ADVANTAGE = re.compile(r"max\(\(1d([468])\*10\),\(1d\1\*10\)\)\+1d\1\b")
_EVERY = r"floor\( ?LVL ?/ ?(\d+) ?\)"
_AS_PRINTED = [
    (re.compile(written), printed)
    for written, printed in (
        (rf" ?\+ ?{_EVERY} ?\* ?(\w+)", r" (+\2 every \1 levels)"),
        (rf" ?\+ ?\({_EVERY}\) ?d(\d+)", r" (+1d\2 every \1 levels)"),
        (rf" ?\+ ?{_EVERY}(?! ?[*/d])", r" (+1 every \1 levels)"),
        (r"floor\( ?(\w+) ?/ ?(\d+) ?\)", r"\1/\2"),
        (r"ceil\( ?(\w+) ?/ ?(\d+) ?\)", r"\1/\2 (rounded up)"),
        # Armor is stored as what it adds to DEX, and printed as what it makes.
        (r"min\(DEX, ?(\d+)\) ?- ?DEX", r"DEX (at most \1)"),
        (r"min\((\w+), ?(\d+)\)", r"\1 (at most \2)"),
        (r"min\((\w+), ?(\w+)\)", r"the lower of \1 and \2"),
        (r"max\((\w+), ?(\d+)\)", r"\1 (at least \2)"),
        (r" ?\*(?!10\)) ?", " × "),
    )
]


def dotted(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)


def spaced(name: str) -> str:
    """`twoHanded` or `savage-arsenal` as words."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[-_]", " ", name).capitalize()


def formula_text(formula: str, references: References | None) -> str:
    """With a creature's numbers, or without one as a rulebook writes it: `1d8+STR`."""
    if references is not None:
        try:
            return filled(formula, references)
        except Rejected:
            return formula
    text = _in_letters(formula.replace("@attributes.hp.max", "max HP"))
    for written, printed in _AS_PRINTED:
        text = written.sub(printed, text)
    return text


def _in_letters(formula: str) -> str:
    def word(found: re.Match[str]) -> str:
        stat = stat_named(found[1])
        return SHORT[stat] if stat else {"level": "LVL", "key": "KEY"}.get(found[1], spaced(found[1]))

    return re.sub(r"@([\w.]+)", word, formula)


def condition_name(name: str) -> str:
    known = CATALOG.get(slug(name))
    return known.name if known else name[:1].upper() + name[1:]


def effect_text(effect: Effect, references: References | None = None) -> str:
    amount = formula_text(effect.formula, references) if effect.formula else ""
    if "*10" in amount:  # The packs spell d66 out.
        amount = _TENS_AND_ONES.sub(r"d\1\1", _TENS_WITH_ADVANTAGE.sub(r"d\1\1 (advantage)", amount))
    match effect.kind:
        case "damage":
            return f"{amount or 0} {effect.damage_type or 'damage'}"
        case "healing":
            return f"heals {amount}"
        case "temp_hp":
            return f"{amount} temporary HP"
        case "condition":
            rounds = f" for {count(effect.rounds, 'round')}" if effect.rounds else ""
            return condition_name(effect.condition) + rounds
        case "save":
            return f"{f'DC {amount} ' if amount else ''}{SHORT[effect.stat]} save"
    return ""


def effects_text(feature: Feature, references: References | None = None) -> str:
    texts = (effect_text(e, references) for e in feature.activation.effects if e.on in ("always", "hit"))
    return ", ".join(dict.fromkeys(filter(None, texts)))


def cost_text(activation: Activation, mana: int = 0) -> str:
    actions = count(activation.actions, "action") if activation.actions else activation.time
    return dotted("Reaction" * activation.reaction, actions, f"{mana} mana" * bool(mana))


def reach_text(activation: Activation) -> str:
    reach = f"{'Range' if activation.ranged else 'Reach'} {activation.distance}" * bool(activation.distance)
    area = f"{activation.area.capitalize()} {activation.area_size or ''}".strip()
    return dotted(reach, area, f"{activation.targets} targets" * (activation.targets > 1))


def feature_caption(feature: Feature) -> str:
    if item := feature.item:
        return dotted(spaced(item.type), *map(spaced, item.properties), item.price)
    if spell := feature.spell:
        tier = f"Tier {spell.tier}" if spell.tier else "Cantrip"
        return dotted(
            spaced(spell.school), tier, "Utility" * spell.utility, "Concentration" * spell.concentration
        )
    if own := feature.hero_class:
        keys = " and ".join(SHORT[stat] for stat in own.key_stats)
        return dotted(f"d{own.hit_die} hit die", keys, "Spellcaster" * bool(own.mana))
    if place := feature.progression:
        group = "" if place.group.endswith("-progression") else spaced(place.group)
        return dotted(spaced(place.of_class), group, place.levels and f"Level {min(place.levels)}")
    return dotted(*map(spaced, feature.tags))


def monster_caption(block: StatBlock) -> str:
    kind = {"minion": "Minion", "solo": "Boss"}.get(block.kind, "Flunky" * block.flunky)
    return dotted(block.level and f"Level {block.level}", kind, block.size.capitalize(), block.creature_type)


def rule_text(rule: Rule) -> Json:
    """A rule for the sheet. One that is not automated stays readable."""
    try:
        block = registry.read(rule)
    except ValueError:
        said = (rule.get(key) for key in ("label", "title", "text", "description"))
        text = dotted(*(part for part in said if isinstance(part, str)))
        return {"title": spaced(str(rule.get("type") or "rule")), "text": text, "automated": False}
    amount = next(
        (str(found) for key in ("value", "formula", "max") if (found := getattr(block, key, ""))), ""
    )
    when = block.predicate and f"while {in_words(block.predicate)}"
    text, printed = (
        dotted(block.label, written, when, "switched off" * bool(rule.get("disabled")))
        for written in (_in_letters(amount), formula_text(amount, None))
    )
    shown = {"title": block.title, "text": text, "automated": True}
    return shown if printed == text else shown | {"printed": printed}

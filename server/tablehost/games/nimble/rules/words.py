"""Content in a few words, ready to show."""

import re

from tablehost.games.nimble.rules import deeds, registry, traits
from tablehost.games.nimble.rules.conditions import BOOSTS, CATALOG
from tablehost.games.nimble.rules.content import Activation, Effect, Feature, Rule, StatBlock
from tablehost.games.nimble.rules.formulas import BY_ID, SITUATIONAL, filled
from tablehost.games.nimble.rules.moments import WORDING, circumstances_text
from tablehost.games.nimble.rules.predicates import in_words
from tablehost.games.nimble.rules.tables import SHORT, count, stat_named
from tablehost.kit import Json, Rejected
from tablehost.kit.creatures.model import slug
from tablehost.kit.dice.formula import References

_TENS_AND_ONES = re.compile(r"\(1d([468])\*10\)\+1d\1\b")
_TENS_WITH_ADVANTAGE = re.compile(r"max\(\(1d([468])\*10\),\(1d\1\*10\)\)\+1d\1\b")
_SITUATIONAL = re.compile(rf"@({'|'.join(('n', *SITUATIONAL))})\b|@({'|'.join(BY_ID[1:])})")
_SUBJECTS = ("skills", "abilities", "saving_throws", "conditions", "damage_types")
_NAMES = {
    "@attributes.hp.max": "max HP",
    "@attributes.armor.value": "Armor",
    "@attributes.movement.walk": "speed",
    "@n": "the amount",
    "@extra": "extra mana",
    "@toptier": "highest tier",
    "@scaled": "its level's value",
    "@hitdice": "hit dice",
    "@hitdie": "hit die",
    r"@(?:counter|pool|die)\.(\w+)": r"@\1",
}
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
    return " · ".join(map(str, filter(None, parts)))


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
    for reference, said in _NAMES.items():
        formula = re.sub(rf"{reference}\b", said, formula)
    text = _in_letters(formula)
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
            does = f" ({BOOSTS[effect.boost].format(n=amount or 1)})" if effect.boost != "none" else ""
            return condition_name(effect.condition) + rounds + does
        case "save":
            return f"{f'DC {amount} ' if amount else ''}{SHORT[effect.stat]} save"
    return ""


def effects_text(feature: Feature, references: References | None = None) -> str:
    usual = (effect for effect in feature.activation.effects if effect.on in ("always", "hit"))
    texts = (effect_text(e, references) for e in usual if not _SITUATIONAL.search(e.formula))
    return ", ".join(dict.fromkeys(filter(None, texts)))


def cost_text(activation: Activation, mana: int = 0) -> str:
    actions = count(activation.actions, "action") if activation.actions else activation.time
    return dotted("Reaction" * activation.reaction, actions, f"{mana} mana" * bool(mana))


def reach_text(activation: Activation) -> str:
    reach = f"{'Range' if activation.ranged else 'Reach'} {activation.distance}" * bool(activation.distance)
    area = f"{activation.area.capitalize()} {activation.area_size or ''}".strip()
    targets = "any number of targets" if activation.targets >= 20 else f"{activation.targets} targets"
    return dotted(reach, area, targets * (activation.targets > 1))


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


_CHANGES = {
    "advantage": "advantage {signed}",
    "noRush": "no disadvantage for a further attack",
    "noDisadvantage": "no disadvantage",
    "actions": "{signed} to the actions it takes",
    "mana": "{signed} to the mana it takes",
    "castHigher": "cast as with {value} more mana",
    "overdraw": "{value} damage in place of mana that is lacking",
    "range": "{signed} range",
    "targets": "{signed} to its targets",
    "dice": "rolls {value}",
    "doubleDice": "twice the dice",
    "add": "{signed} {kind}",
    "addPool": "spends the pool's dice as damage",
    "damageType": "deals {kind}",
    "multiply": "× {value}",
    "cannotMiss": "cannot miss",
    "vicious": "vicious",
    "critRange": "crits {value} lower",
    "highestIsPrimary": "the highest die is primary",
    "asTempHp": "temporary HP in place of healing",
    "ignoreArmor": "ignores armor",
    "ignoreMediumArmor": "ignores medium armor",
    "ignoreHeavyArmor": "ignores heavy armor",
    "lowerArmor": "armor counts {value} lower",
    "slay": "kills a target with fewer than {value} maximum HP",
    "crit": "the primary die shows its best",
    "raisePrimary": "{signed} on the primary die",
    "raiseDie": "{signed} on the dice",
    "reroll": "rolled again",
    "rerollDie": "rerolls {value} of the dice, keeping the better",
    "maximize": "every die shows its best",
    "maximizeDie": "{value} of the dice at their best",
    "repeat": "deals {value} again",
    "miss": "it misses",
    "defend": "Defend at no further cost",
    "interpose": "Interpose at no further cost",
    "halve": "half damage",
    "halveInstead": "half damage in place of Armor",
    "negate": "no damage",
    "passSave": "the save is passed",
    "addToSave": "{signed} to the save",
}


def change_text(rule: deeds.ChangeRoll, value: str) -> str:
    signed = value if value.startswith("-") else f"+{value}"
    wording = _CHANGES[rule.change]
    if rule.change in ("actions", "mana") and value.lstrip("-").isdecimal():
        amount = abs(int(value))
        what = count(amount, "action") if rule.change == "actions" else f"{amount} mana"
        free = rule.change == "mana" and int(value) <= -20
        return "takes no mana" if free else f"takes {what} {'less' if value[0] == '-' else 'more'}"
    if rule.change == "targets" and value == "20":
        return "any number of targets"
    if rule.change == "rerollDie" and value == "1":
        return "rerolls a die, keeping the better"
    if rule.change == "defend" and value not in ("0", "X"):
        wording += ", with {signed} Armor"
    return wording.format(value=value, signed=signed, kind=rule.damage_type or "damage")


_GAINS = {
    "hp": "heals {value}",
    "tempHp": "{value} temporary HP",
    "setHp": "HP become {value}",
    "setTempHp": "temporary HP become {value}",
    "damage": "{value} damage",
    "wounds": "{signed} to Wounds",
    "mana": "{signed} mana",
    "hitDice": "{signed} to hit dice",
    "actions": "{signed} to actions",
    "nextActions": "{signed} to the next turn's actions",
    "counter": "{signed} {name}",
    "setCounter": "{name} becomes {value}",
    "poolDice": "{signed} to {name} dice",
    "fillPool": "rolls the {name} dice",
    "maxPoolDice": "{value} of the {name} dice at their best",
    "condition": "{name}",
    "endCondition": "ends {name}",
    "toggleOn": "turns {name} on",
    "toggleOff": "turns {name} off",
    "tableRoll": "rolls on the {name}",
}


def gain_text(rule: deeds.Gain, references: References | None) -> str:
    value = formula_text(rule.amount, references)
    if rule.what == "reminder":
        return rule.identifier.replace("{value}", value)
    signed, name = (
        value if value.startswith("-") else f"+{value}",
        spaced(rule.identifier or "every harmful condition"),
    )
    does = f" ({BOOSTS[rule.boost].format(n=value)})" if rule.boost not in ("none", "inEffect") else ""
    return _GAINS[rule.what].format(value=value, signed=signed, name=name) + does


def deed_text(block: object) -> str:
    """One of the blocks for play in a few words, or nothing for any other."""
    match block:
        case deeds.Limit():
            return f"{formula_text(block.uses, None)} per {spaced(block.per).lower()}"
        case deeds.Cost():
            what = spaced(block.identifier or block.resource).lower()
            return f"all {what} dice" if block.identifier else f"{formula_text(block.amount, None)} {what}"
        case deeds.OfferOnCard():
            return dotted(WORDING[block.trigger], circumstances_text(block.only))
        case deeds.ChangeRoll():
            when = {"optional": "if ticked", "first": "while its uses last"}.get(block.timing)
            asked = circumstances_text(term for term in block.only if term != "attack")
            return dotted(change_text(block, formula_text(block.value, None)), when, asked)
        case deeds.Gain():
            whom = block.to != "self" and f"for {spaced(block.to).lower()}"
            return dotted(
                gain_text(block, None), whom, WORDING[block.trigger], circumstances_text(block.only)
            )
        case deeds.ExtraAction():
            return dotted(block.name, formula_text(block.formula, None))
        case deeds.FreeUse() | deeds.OnlyIf():
            return circumstances_text(block.only)
        case deeds.SkillCheck():
            return dotted(spaced(block.skill), block.advantage and f"advantage {block.advantage:+}")
        case traits.Requires() | traits.Replaces():
            return block.feature
        case traits.Alternative():
            return block.answer
        case deeds.ByLevel():
            return ", ".join(f"{formula_text(s.value, None)} from level {s.level}" for s in block.steps)
    return ""


def rule_text(rule: Rule) -> Json:
    """A rule for the sheet. One that is not automated stays readable."""
    try:
        block = registry.read(rule)
    except ValueError:
        said = (rule.get(key) for key in ("label", "title", "text", "description"))
        text = dotted(*(part for part in said if isinstance(part, str)))
        return {"title": spaced(str(rule.get("type") or "rule")), "text": text, "automated": False}
    if isinstance(block, deeds.ByHand):
        return {"title": block.title, "text": block.text, "automated": False}
    if said_in_play := deed_text(block):
        when = block.predicate and f"while {in_words(block.predicate)}"
        return {"title": block.title, "text": dotted(said_in_play, when), "automated": True}
    amount = next(
        (str(found) for key in ("value", "formula", "max") if (found := getattr(block, key, ""))), ""
    )
    when = block.predicate and f"while {in_words(block.predicate)}"
    about = ", ".join(spaced(name) for key in _SUBJECTS for name in getattr(block, key, ()))
    sign = "+" * bool(about and amount[:1] not in ("", "-") and getattr(block, "mode", "") != "set")
    text, printed = (
        dotted(block.label, written, when, "switched off" * bool(rule.get("disabled")))
        for written in (_in_letters(amount), f"{sign}{formula_text(amount, None)} {about}".strip())
    )
    shown = {"title": block.title, "text": text, "automated": True}
    return shown if printed == text else shown | {"printed": printed}

"""More mana, more effect."""

import re

from tablehost.games.nimble.rules.content import Activation, Delta, Feature, Upcast
from tablehost.games.nimble.rules.formulas import number
from tablehost.kit import replace

_AMOUNTS = ("damage", "healing", "temp_hp")
_EFFECTS = {"addFlatDamage": _AMOUNTS, "addDice": _AMOUNTS, "addDC": ("save",)}
_FIELDS = {
    "addTargets": "targets",
    "addRange": "distance",
    "addReach": "distance",
    "addAreaSize": "area_size",
}
OPERATIONS = (*_EFFECTS, *_FIELDS)
_NOUNS = {
    "addDC": " DC",
    "addTargets": " target",
    "addRange": " range",
    "addReach": " reach",
    "addAreaSize": " area",
}


def upcast(activation: Activation, deltas: tuple[Delta, ...], steps: int) -> Activation:
    """Apply a spell's scaling once for each extra mana."""
    for delta in deltas * steps:
        if field := _FIELDS.get(delta.operation):
            activation = replace(activation, **{field: getattr(activation, field) + number(delta.value, {})})
        effects = list(activation.effects)
        fitting = [i for i, effect in enumerate(effects) if effect.kind in _EFFECTS.get(delta.operation, ())]
        if fitting and delta.value:
            index = next((i for i in fitting if effects[i].id == delta.effect), fitting[0])
            effects[index] = replace(effects[index], formula=f"{effects[index].formula}+{delta.value}")
            activation = replace(activation, effects=tuple(effects))
    return activation


def by_hand(feature: Feature, choice: Upcast) -> str:
    """What more mana buys and no rule sees to."""
    in_blocks = re.search(r"@(extra|mana)\b", f"{feature.rules}{feature.activation.effects}".lower())
    return choice.by_hand or (
        "" if choice.deltas or in_blocks else choice.label or "what the spell's text says"
    )


def deltas_text(deltas: tuple[Delta, ...]) -> str:
    return ", ".join(f"+{delta.value}{_NOUNS.get(delta.operation, '')}" for delta in deltas)

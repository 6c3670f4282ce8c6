"""Mechanics for what the official packs leave to their text, by class and identifier.

It is laid over a feature whenever that is read, so stored tables and heroes have it as they are.
"""

from tablehost.games.nimble.rules.content import Feature, Upcast
from tablehost.games.nimble.rules.supplement import (
    berserker,
    cheat,
    commander,
    hunter,
    mage,
    oathsworn,
    shadowmancer,
    shepherd,
    songweaver,
    spells,
    stormshifter,
    zephyr,
)
from tablehost.games.nimble.rules.supplement.notation import Addition, add, level, rule
from tablehost.games.nimble.rules.tables import identifier
from tablehost.kit import replace

_CASTERS = ("mage", "oathsworn", "shadowmancer", "shepherd", "songweaver", "stormshifter")
SUPPLEMENT: dict[str, dict[str, Addition]] = {
    "berserker": berserker.FEATURES,
    "commander": commander.FEATURES,
    "hunter": hunter.FEATURES,
    "mage": mage.FEATURES,
    "oathsworn": oathsworn.FEATURES,
    "shadowmancer": shadowmancer.FEATURES,
    "shepherd": shepherd.FEATURES,
    "songweaver": songweaver.FEATURES,
    "stormshifter": stormshifter.FEATURES,
    "the-cheat": cheat.FEATURES,
    "zephyr": zephyr.FEATURES,
    "spells": spells.SPELLS,
    "classes": dict.fromkeys(_CASTERS, add(rule("maxMana", value="0", mode="set") | level(most=1))),
}
_OWN_ENTRIES = ("homebrew-", "starter-")


def addition_for(feature: Feature, entry: str = "") -> Addition | None:
    """None where the feature has rules or rolls that the supplement was not written to go with."""
    if feature.settled or entry.startswith(_OWN_ENTRIES):
        return None
    if feature.hero_class:
        shelf, name = "classes", feature.hero_class.id
    elif feature.spell or (feature.progression and feature.kind == "feature"):
        shelf = feature.progression.of_class if feature.progression and not feature.spell else "spells"
        name = identifier(feature.name)
    else:
        return None
    found = SUPPLEMENT.get(shelf, {}).get(name)
    if found is None:
        return None
    unrelated = {"note", "grantItem", "grantSpells"} - {added["type"] for added in found.rules}
    if {str(own.get("type")) for own in feature.rules} - {*found.beside, *found.drops, *unrelated}:
        return None
    scales = feature.spell and any(choice.deltas for choice in feature.spell.upcasts)
    if scales and found.upcast and found.upcast.label:  # Its blocks would scale a second time.
        return None
    rolls = {e.formula.replace(" ", "") for e in feature.activation.effects if e.kind in _ROLLED}
    return None if found.effects is not None and rolls - {*found.over} else found


_ROLLED = ("damage", "healing", "temp_hp")


def supplemented(feature: Feature, entry: str = "") -> Feature:
    found = addition_for(feature, entry)
    if found is None or (found.why_text and not found.activation):
        return feature
    kept = (
        own | found.amends.get(own["type"], {}) for own in feature.rules if own["type"] not in found.drops
    )
    activation = replace(feature.activation, **found.activation)
    if found.effects is not None:
        activation = replace(activation, effects=found.effects)
    spell = feature.spell
    if spell and found.upcast:
        spell = replace(spell, upcasts=_upcasts(spell.upcasts, found.upcast))
    return replace(feature, rules=(*kept, *found.rules), activation=activation, spell=spell, settled=True)


def _upcasts(own: tuple[Upcast, ...], added: Upcast) -> tuple[Upcast, ...]:
    """The pack's scaling stands, and learns only what it leaves to the table."""
    if not any(choice.deltas for choice in own):
        return (added,)
    return tuple(replace(choice, by_hand=added.by_hand) for choice in own)

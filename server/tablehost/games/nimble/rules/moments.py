"""The moments of play at which a block can act, and the circumstances that it can ask for."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

Moment = Literal[
    "onUse",
    "onAction",
    "onTargetFails",
    "onTargetSaves",
    "onAttack",
    "onHit",
    "onCrit",
    "onMiss",
    "onKill",
    "onCast",
    "onHeal",
    "onAssessed",
    "onAttacked",
    "onCritReceived",
    "onDefend",
    "onInterpose",
    "onDodged",
    "onFailedSave",
    "onHealed",
    "onWound",
    "onBloodied",
    "onActorDying",
    "onTempHpLost",
    "onShift",
    "onUnshift",
    "onAllyAttacks",
    "onAllyAttacked",
    "onAllyCritReceived",
    "onAllyDefends",
    "onAllyFailedSave",
    "onAllyWound",
    "onAllyDying",
    "onFoeMisses",
    "onFoeNears",
    "onFoeDies",
    "onMinionAttacks",
    "onMinionCrit",
    "onMinionDies",
    "onInitiativeRolled",
    "onTurnStart",
    "onTurnEnd",
    "encounterEnd",
    "safeRest",
    "fieldRest",
]

WORDING: dict[str, str] = {
    "onUse": "when used",
    "onAction": "when you use any action",
    "onTargetFails": "when a target fails its save",
    "onTargetSaves": "when a target passes its save",
    "onAttack": "when you attack",
    "onHit": "when you hit",
    "onCrit": "when you crit",
    "onMiss": "when you miss",
    "onKill": "when you kill",
    "onCast": "when you cast a spell",
    "onHeal": "when you heal",
    "onAssessed": "when you Assess well",
    "onAttacked": "when you are attacked",
    "onCritReceived": "when you take a crit",
    "onDefend": "when you Defend",
    "onInterpose": "when you Interpose",
    "onDodged": "when an attack does you no harm",
    "onFailedSave": "when you fail a save",
    "onHealed": "when you are healed",
    "onWound": "when you gain a Wound",
    "onBloodied": "when you become Bloodied",
    "onActorDying": "when you drop to 0 HP",
    "onTempHpLost": "when your temporary HP are gone",
    "onShift": "when you take a form",
    "onUnshift": "when you leave a form",
    "onAllyAttacks": "when an ally attacks",
    "onAllyAttacked": "when an ally is attacked",
    "onAllyCritReceived": "when an ally takes a crit",
    "onAllyDefends": "when an ally Defends",
    "onAllyFailedSave": "when an ally fails a save",
    "onAllyWound": "when an ally gains a Wound",
    "onAllyDying": "when an ally drops to 0 HP",
    "onFoeMisses": "when a foe misses",
    "onFoeNears": "when a foe comes next to the party",
    "onFoeDies": "when a foe dies",
    "onMinionAttacks": "when your minions attack",
    "onMinionCrit": "when your minion rolls its highest face",
    "onMinionDies": "when your minion dies",
    "onInitiativeRolled": "on initiative",
    "onTurnStart": "as your turn starts",
    "onTurnEnd": "as your turn ends",
    "encounterEnd": "when the fight ends",
    "safeRest": "on a Safe Rest",
    "fieldRest": "on a Field Rest",
}

CIRCUMSTANCES = (
    *("attack", "melee", "ranged", "weapon", "unarmed", "spell", "tiered", "cantrip", "healing"),
    *(
        "first",
        "opportunity",
        "single",
        "thrown",
        "check",
        "lethal",
        "unanswered",
        "interposed",
        "mana>=2",
        "school:fire",
    ),
    *("damage:piercing", "self:bloodied", "self:dying"),
    *("target:bloodied", "target:distracted", "target:hampered", "target:dying", "target:quarry"),
    *("foe:unarmored", "foe:undead", "foe:small", "roll:hit", "roll:crit", "roll:max", "roll:primary>=7"),
)
"""Examples of what `only` takes. `with:` names the action, and `via:` the feature that gave it."""

_FAMILIES = ("self:", "target:", "foe:", "roll:", "school:", "damage:", "with:", "via:", "mana>=")
_LATE = re.compile(r"\b(roll|foe):")


class Situation(NamedTuple):
    """What is true of one use of an action."""

    tags: frozenset[str] = frozenset()
    numbers: tuple[tuple[str, int], ...] = ()

    def fits(self, only: Iterable[str], *, unknown: tuple[str, ...] = ()) -> bool:
        """Each entry must hold. `a|b` is either and `!a` the opposite. An `unknown` prefix always holds."""
        return all(
            any(
                term.lstrip("!").startswith(unknown) or self._holds(term) for term in entry.lower().split("|")
            )
            for entry in only
        )

    def _holds(self, term: str) -> bool:
        if term.startswith("!"):
            return not self._holds(term.lstrip("!"))
        name, _, least = term.partition(">=")
        if least.isdecimal() and len(least) < 10:
            return dict(self.numbers).get(name, 0) >= int(least)
        return term in self.tags

    def plus(self, tags: Iterable[str] = (), numbers: Iterable[tuple[str, int]] = ()) -> "Situation":
        return Situation(self.tags.union(tags), (*self.numbers, *numbers))


def is_known(term: str) -> bool:
    return term.lstrip("!") in CIRCUMSTANCES or term.lstrip("!").startswith(_FAMILIES)


def is_late(only: Iterable[str]) -> bool:
    """Whether it asks about the dice, or about a monster's secrets, which no preview may give away."""
    return any(map(_LATE.search, only))


def circumstances_text(only: Iterable[str]) -> str:
    def term(text: str) -> str:
        said = re.sub(r"^(school|damage|roll):", "", text.lstrip("!"))
        said = re.sub(r"^(target|foe):", "target is ", said).replace(">=", " at least ")
        return "not " * text.startswith("!") + re.sub("[-:]", " ", said)

    return ", ".join(" or ".join(map(term, entry.split("|"))) for entry in only)

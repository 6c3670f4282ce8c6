"""Conditions are reminders. Where one implies advantage, the dialog suggests it and says why."""

from collections.abc import Collection

from tablehost.games.nimble.rules.content import Effect
from tablehost.kit.creatures.model import ConditionInfo, slug

_HELPLESS = "Takes no actions. Attackers have advantage, and melee hits are crits."
_HELD = "Cannot move. Attackers have advantage."
_BAD = {
    "Blinded": "Attacks with disadvantage. Attackers have advantage.",
    "Bloodied": "At or below half HP.",
    "Charmed": "Treats the charmer as a friend.",
    "Confused": "Someone else decides its next action.",
    "Dazed": "Has one action fewer.",
    "Dead": "Out of the story, short of a miracle.",
    "Despair": "Its next attack has disadvantage.",
    "Distracted": "Its attention is elsewhere, which some abilities exploit.",
    "Dying": "At 0 HP, with 1 action a turn. Damage gives 2 Wounds, a crit 3. Healing ends it.",
    "Frightened": "Rolls with disadvantage while near what it fears.",
    "Grappled": _HELD,
    "Hampered": "Its actions or movement are reduced, which some abilities exploit.",
    "Incapacitated": _HELPLESS,
    "Last Stand": "At 0 HP and still fighting. A little more damage ends it.",
    "Marked": "Singled out by someone's ability.",
    "Paralyzed": _HELPLESS,
    "Petrified": "Turned to stone, and takes no actions.",
    "Poisoned": "Rolls with disadvantage.",
    "Prone": "Attacks with disadvantage and moves at double cost. "
    "Melee attackers have advantage, ranged ones disadvantage.",
    "Restrained": _HELD,
    "Silenced": "Cannot cast spells.",
    "Slowed": "Moves at half speed.",
    "Smoldering": "Singed, which some fire abilities exploit.",
    "Stunned": _HELPLESS,
    "Taunted": "Attacks with disadvantage, except against the taunter.",
    "Unconscious": _HELPLESS,
    "Wounded": "Has at least one Wound.",
}
_GOOD = {
    "Charged": "Holds a charge that some lightning abilities spend.",
    "Concentration": "Keeps one effect going. Taking a crit calls for a DC 10 STR save.",
    "Helped": "An ally's Help gives advantage on the next roll.",
    "Invisible": "Attacks with advantage. Attackers have disadvantage.",
    "Riding": "Moves with its mount.",
}
CATALOG = {
    slug(name): ConditionInfo(name, text, name in _GOOD) for name, text in sorted((_BAD | _GOOD).items())
}

HELPLESS = ("incapacitated", "paralyzed", "stunned", "unconscious")
HAMPERING = frozenset({"dazed", "grappled", "prone", "restrained", "slowed"})
_OWN = {"invisible": 1, "helped": 1} | dict.fromkeys(
    ("blinded", "prone", "poisoned", "frightened", "taunted", "despair"), -1
)
_AGAINST = {"invisible": -1} | dict.fromkeys(("blinded", "grappled", "restrained", *HELPLESS), 1)
_UNLESS = {"frightened": ", if near the source", "taunted": ", unless this is the taunter"}

BOOSTS = {
    "inEffect": "a feature is in effect",
    "damage": "+{n} damage",
    "armor": "+{n} Armor",
    "speed": "+{n} speed",
    "fly": "flies at speed {n}",
    "actions": "+{n} to actions",
    "advantage": "advantage {n} on its next attack",
    "nextDamage": "+{n} damage on its next attack",
    "exposed": "advantage {n} on the next attack against it",
    "glowing": "advantage {n} on attacks against it",
    "opening": "+{n} on the primary die of the next attack against it",
    "evasive": "disadvantage {n} on attacks against it",
    "evasiveAtRange": "disadvantage {n} on ranged attacks against it",
    "wary": "−{n} on primary dice against it",
    "halved": "takes half damage",
    "sundered": "melee attacks ignore its armor",
}
HARMFUL_BOOSTS = ("exposed", "glowing", "opening", "sundered")


def is_good(name: str) -> bool:
    known = CATALOG.get(slug(name))
    return bool(known and known.good)


def is_welcome(effect: Effect) -> bool:
    """Whether a condition that an action gives is one for friends."""
    return is_good(effect.condition) if effect.boost == "none" else effect.boost not in HARMFUL_BOOSTS


def boost_text(boost: str, amount: object) -> str:
    text = BOOSTS.get(boost, "").format(n=amount)
    return text and f"{text[0].upper()}{text[1:]}."


def own_advantage(name: str, conditions: Collection[str]) -> list[tuple[int, str]]:
    """What an attacker's own conditions suggest, each with its reason."""
    return [
        (_OWN[id], f"{name} is {CATALOG[id].name}{_UNLESS.get(id, '')}") for id in conditions if id in _OWN
    ]


def advantage_against(name: str, conditions: Collection[str], *, melee: bool) -> list[tuple[int, str]]:
    steps = _AGAINST | {"prone": 1 if melee else -1}
    return [
        (steps[id], f"{name} is {CATALOG[id].name}" + ": a melee hit is a crit" * (melee and id in HELPLESS))
        for id in conditions
        if id in steps
    ]

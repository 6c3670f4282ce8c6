"""The fixed numbers and names of the game."""

import re
from functools import lru_cache
from typing import Literal, get_args

Stat = Literal["strength", "dexterity", "intelligence", "will"]
Armor = Literal["none", "medium", "heavy"]
Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]

ARMORS: tuple[Armor, ...] = get_args(Armor)
STATS: tuple[Stat, ...] = get_args(Stat)
SHORT = {"strength": "STR", "dexterity": "DEX", "intelligence": "INT", "will": "WIL"}
SKILLS: dict[str, Stat] = {
    "arcana": "intelligence",
    "examination": "intelligence",
    "finesse": "dexterity",
    "influence": "will",
    "insight": "will",
    "lore": "intelligence",
    "might": "strength",
    "naturecraft": "will",
    "perception": "will",
    "stealth": "dexterity",
}
ARRAYS = {"Standard": (2, 2, 0, -1), "Balanced": (2, 1, 1, 0), "Min-max": (3, 1, -1, -1)}
FIRST_HP = {4: 7, 6: 10, 8: 13, 10: 17, 12: 20}
HIT_DICE = (4, 6, 8, 10, 12, 20)
CELLS: dict[Size, int] = {"tiny": 1, "small": 1, "medium": 1, "large": 2, "huge": 3, "gargantuan": 4}
LANGUAGES = ("Dwarvish", "Elvish", "Goblin", "Draconic", "Celestial", "Infernal", "Primordial", "Deep Speak")
DAMAGE_TYPES = (
    *("acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic"),
    *("piercing", "poison", "psychic", "radiant", "slashing", "thunder"),
)
ARMOR_TEXT = {
    "none": "No armor: takes all the damage.",
    "medium": "Medium armor: only the dice count, unless it is a crit.",
    "heavy": "Heavy armor: takes half the dice, unless it is a crit.",
}

HERO_ACTIONS = 3
MAX_WOUNDS = 6
MAX_LEVEL = 20
MAX_SKILL = 12
FIRST_SKILL_POINTS = 4
STARTING_GOLD = 50
COINS_PER_SLOT = 500
SUBCLASS_LEVEL = 3
EPIC_BOON_LEVEL = 19
KEY_STAT_LEVELS = (4, 8, 12, 16)
OTHER_STAT_LEVELS = (5, 9, 13, 17)


def stat_named(name: str) -> Stat | None:
    """The stat behind `STR`, `str`, `Strength` or `willpower`."""
    return next((stat for stat in STATS if name[:3].lower() == stat[:3]), None)


@lru_cache(maxsize=4096)
def identifier(name: str) -> str:
    """What the packs know a thing by: its name in lower case, with dashes."""
    return re.sub(r"\W+", "-", re.sub("['’]", "", name.replace("&", "and")).casefold()).strip("-")


def first_actions(initiative: int) -> int:
    return 1 if initiative < 10 else 2 if initiative < 20 else 3


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"

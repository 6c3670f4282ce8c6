"""Which silhouette stands for a monster that has no picture. The client's ui/silhouettes.js draws them."""

import re
from functools import lru_cache

_WORDS = {
    "ghost": "ghost spirit specter spectre wraith shade shadow phantom banshee wisp haunt poltergeist",
    "undead": "undead skeleton skeletal zombie ghoul ghast wight mummy lich vampire revenant bones corpse "
    "drowned skull",
    "dragon": "dragon drake wyrm wyvern wyrmling hydra dragonling",
    "ooze": "ooze slime jelly pudding blob gelatinous mold sludge",
    "construct": "construct golem automaton robot drone android sentinel statue animated clockwork turret",
    "fiend": "fiend demon devil imp hellhound succubus gargoyle minotaur",
    "elemental": "elemental flame mote djinni efreeti mephit salamander",
    "plant": "plant tree treant vine root fungus mushroom shambler shambling dryad briar myconid",
    "aberration": "aberration aboleth tentacle octopus kraken squid mimic alien eye",
    "vermin": "spider insect beetle centipede scorpion ant wasp crab moth crawler mantis tick scarab swarm",
    "serpent": "snake serpent cobra viper python eel worm naga lizard crocodile basilisk leech",
    "flier": "bat bird raven crow owl hawk eagle vulture harpy griffon stirge roc",
    "giant": "ogre troll cyclops ettin brute yeti ape gorilla",
    "goblinoid": "goblin goblinoid hobgoblin bugbear kobold orc gnoll gremlin mudling",
    "beast": "beast animal wolf wolves worg hound dog bear boar rat cat lion tiger panther horse toad frog "
    "badger fox werewolf",
}
"""Where a name has words of two kinds, the earlier kind wins: a skeleton wolf is undead."""
_WEAK_WORDS = {
    "giant": "giant",
    "humanoid": "humanoid human elf dwarf halfling gnome bandit guard knight soldier captain archer thug "
    "cutthroat warrior pirate mercenary gladiator berserker veteran marine raider",
}
"""They count last: a giant rat is a beast, and a guard may be made of bones."""
_OPENING_WORDS = 4


def _kind_among(words: list[str], kinds: dict[str, str]) -> str | None:
    forms = {*words, *(word.removesuffix("s") for word in words)}
    return next((kind for kind, known in kinds.items() if forms.intersection(known.split())), None)


@lru_cache(maxsize=1024)
def silhouette_for(name: str, description: str = "") -> str:
    """By its name and type, or else by how its description opens. `stranger` if nothing tells."""
    named, described = (re.findall(r"[^\W\d_]+", text.casefold()) for text in (name, description[:100]))
    return (
        _kind_among(named, _WORDS)
        or _kind_among(described[:_OPENING_WORDS], _WORDS)
        or _kind_among(named, _WEAK_WORDS)
        or "stranger"
    )

"""Foundry's active effects, as this game's."""

import re
from typing import Literal

from tablehost.games.shadowdark.characters.content import SUBJECT, Effect
from tablehost.games.shadowdark.sheet import STAT_NAMES
from tablehost.kit import Rejected
from tablehost.kit.content.loose import Loose
from tablehost.kit.creatures.model import slug
from tablehost.kit.dice.formula import constant

_MODES: dict[int, Literal["add", "times", "set", "cap"]] = {1: "times", 2: "add", 3: "cap", 5: "set"}
_WEAPON = "bonus|damage|advantage|extra-damage-die|upgrade-damage-die|critical-success|critical-multiplier"
_KEYS = (
    (r"abilities\.(str|dex|con|int|wis|cha)\.(?:value|base)", r"score.\1"),
    (r"attributes\.ac\.value|bonuses\.acBonus", "ac"),
    (r"attributes\.ac\.(?!all$)(.+)", r"ac.\1"),
    (r"attributes\.hp\.max", "hp"),
    (r"slots|bonuses\.gearSlots", "slots"),
    ("languages", "language"),
    (rf"roll\.((?:attack|melee|ranged)\.(?:{_WEAPON})\..+)", r"\1"),
    (r"roll\.((?:spell\.(?:bonus|advantage|damage)|stat\.(?:bonus|advantage))\..+)", r"\1"),
    (r"roll\.((?:hp|initiative)\.advantage)", r"\1"),
    (r"roll\.(str|dex|con|int|wis|cha)\.advantage", r"stat.advantage.\1"),
    (r"spellcasting\.classes", "spell.list"),
    (r"spellcasting\.allowAllItems", "spell.any-item"),
    (r"spellcasting\.itemAbility", "spell.item-stat"),
    (r"(bonus\.\w+)", r"\1"),
    (r"bonuses\.attackBonus", "attack.bonus.this"),
    (r"bonuses\.damageBonus", "attack.damage.this"),
    (r"bonuses\.(melee|ranged)AttackBonus", r"\1.bonus.all"),
    (r"bonuses\.(melee|ranged)DamageBonus", r"\1.damage.all"),
    (r"bonuses\.spellcastingCheckBonus", "spell.bonus.all"),
)


def formula_of(text: str) -> str:
    text = re.sub(r"@abilities\.(str|dex|con|int|wis|cha)\.mod", lambda found: found[1].upper(), text)
    return text.replace("@level.value", "LVL")


def can_be_rolled(formula: str) -> bool:
    try:
        constant(formula, dict.fromkeys(("level", *STAT_NAMES.values()), 1))
    except Rejected:
        return False
    return True


def effect_of(change: Loose, names: dict[str, str]) -> Effect | None:
    """None for what has no meaning here. `names` are the documents', by id."""
    theirs, value = change["key"].text().removeprefix("system."), change["value"].text()[:300]
    key = next((found.expand(ours) for form, ours in _KEYS if (found := re.fullmatch(form, theirs))), None)
    if key is None or (mode := _MODES.get(change["mode"].integer(2))) is None:
        return None
    key = key.replace("REPLACEME", SUBJECT)[:300]
    if mode == "times":
        key = re.sub(r"^(attack|melee|ranged)\.damage\.", r"\1.damage-multiplier.", key)
    if key == "language":
        return Effect(key, name) if (name := names.get(value.rpartition(".")[2])) else None
    if key in ("spell.list", "spell.item-stat"):
        return Effect(key, slug(value))
    value = "1" if value.lower() == "true" else formula_of(value)
    plain = re.sub(r"@bonus\.\w+", "0", value)
    return Effect(key, value, mode) if can_be_rolled(plain) and not re.search(r"\bd\d|\dd\d", plain) else None

"""Talents that the packs leave to the reader, or in which they disagree with the rules."""

import re

from tablehost.games.shadowdark.characters.content import SUBJECT, Effect, Talent
from tablehost.games.shadowdark.sheet import STAT_NAMES
from tablehost.kit import replace
from tablehost.kit.creatures.model import slug

PLAYED_ELSEWHERE = re.compile(r"Deity|Learning Spells|Turn Undead|Learn Spell \(.*")
"""They only describe what the sheet does anyway."""

_DAILY = re.compile(r"(\d)/day\b")
_ONE_MORE = re.compile(r"(?:Additional Use of|\+1 use per day of) (.+)|Additional (.+) Use")
_ADVANTAGE = re.compile(r"\bYou have (?:advantage|ADV) on (?:(\w+) )?checks\b")


def _always(*effects: Effect) -> dict[str, object]:
    return {"effects": effects}


def _when_asked(*effects: Effect) -> dict[str, object]:
    return {"effects": effects, "situational": True}


_BY_NAME: dict[str, dict[str, object]] = {
    "Ambitious": {"grants": "talent"},
    "Charge": _when_asked(Effect("melee.damage-multiplier.all", "2", "times")),
    "Demonic Possession": _when_asked(Effect("attack.damage.all", "1+floor(LVL/2)+@bonus.possession")),
    "Demonic Possession Bonus": _always(Effect("bonus.possession")),
    "Farsight (Spell)": _always(Effect("spell.bonus.all")),
    "Herbalism Check Advantage": _always(Effect(f"talent.advantage.{SUBJECT}")),
    "Improved Presence DC": _always(
        *(Effect(f"talent.dc.{it}", "9", "cap") for it in ("inspire", "fascinate"))
    ),
    "Last stand": _always(Effect("death.rise", "18", "cap")),
    "Petrifying Gaze": _always(Effect("talent.uses.petrifying-gaze", "max(CON,1)-1")),
    "Stealthy": {"uses": 1},
    "Thievery": {"situational": True},
    "Trained Assassin": _when_asked(
        Effect("stat.advantage.dex"), Effect("attack.damage-multiplier.all", "2", "times")
    ),
}


def corrected(talent: Talent) -> Talent:
    name = talent.name
    if name in _BY_NAME:
        return replace(talent, **_BY_NAME[name])
    if name.startswith("Weapon Mastery"):
        own = (one for one in talent.effects if "ranged." not in one.key)
        return replace(
            talent, effects=tuple(replace(one, key=re.sub(r"^melee\.", "attack.", one.key)) for one in own)
        )
    if re.fullmatch(r"Learn (?:Extra|Wizard|Seer|Witch) Spell", name):
        return replace(talent, grants="spell")
    return talent if talent.effects else _from_its_words(talent)


def _from_its_words(talent: Talent) -> Talent:
    if more := _ONE_MORE.fullmatch(talent.name):
        return replace(talent, effects=(Effect(f"talent.uses.{slug(more[1] or more[2])}"),))
    if daily := _DAILY.match(talent.text):
        return replace(talent, uses=int(daily[1]))
    if checks := _ADVANTAGE.search(talent.text):
        word = (checks[1] or "").lower()
        stat = next((stat for stat, full in STAT_NAMES.items() if word in (stat, full)), "all")
        return replace(talent, effects=(Effect(f"stat.advantage.{stat}"),), situational=True)
    return talent

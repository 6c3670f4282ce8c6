"""Potions that heal."""

import re
from functools import lru_cache

from tablehost.games.shadowdark.combatant import Combatant, combatant
from tablehost.games.shadowdark.editing import ChangeGear
from tablehost.games.shadowdark.rolls import RollCard, roll
from tablehost.kit import Act, Json, Name, Rejected, State, Viewer, msg
from tablehost.kit.creatures.commands import AboutCreature
from tablehost.kit.creatures.effects import targets_for
from tablehost.kit.creatures.visibility import require_seen, sight_of

Doses = tuple[tuple[int, str], ...]
"""Each the lowest level of those whom it heals by these dice."""
USUAL: Doses = ((0, "1d6"), (4, "2d8"), (7, "3d10"), (10, "4d12"))
_NAMES = ("potion of healing", "healing potion")
_DICE = r"(\d{1,2}d[1-9]\d?(?: ?\+ ?\d{1,3})?|\d{1,3})"
_BY_LEVEL = re.compile(
    rf"\bLV (\d\d?)(?:[-–]\d\d?|\+)[*:\s]{{1,6}}{_DICE} (?:HP|hit points)\b", re.IGNORECASE
)
_FIXED = re.compile(rf"\b(?:heals?|regains?|restores?) {_DICE} (?:HP|hit points?)\b", re.IGNORECASE)


@lru_cache(maxsize=256)
def doses_in(text: str) -> Doses:
    if "regain" in text and (by_level := _BY_LEVEL.findall(text)):
        return tuple(sorted((int(level), dice) for level, dice in by_level))
    return ((0, fixed[1]),) if (fixed := _FIXED.search(text)) else ()


def healing_potions(holder: Combatant, level: int | None) -> dict[str, str]:
    """By name, the dice of each for a drinker of this level. Its text says them, or else its name."""
    texts = {one.item.name: one.item.text for one in holder.pack if one.item.kind == "potion"}
    found = {}
    for gear in holder.sheet.gear:
        doses = doses_in(texts.get(gear.name, "")) or USUAL * (gear.name.casefold() in _NAMES)
        if doses and gear.quantity:
            found[gear.name] = max((one for one in doses if one[0] <= (level or 0)), default=doses[0])[1]
    return found


class Drink(AboutCreature, frozen=True):
    """Uses up a healing potion. Its card heals the holder, or the `target` to whom they give it."""

    command = "potion.drink"
    name: Name
    target: str | None = None
    confirm: bool = False

    def check(self, state: State, who: Viewer) -> None:
        super().check(state, who)
        holder = combatant(state, self.creature)
        if self.target:
            require_seen(state, who, self.target)
        if self.name not in healing_potions(holder, 0):
            raise Rejected("not_found", msg("{name} has no {item}.", name=holder.name, item=self.name))
        if holder.hp <= 0 and not (who.is_gm or self.confirm):
            raise Rejected("confirm", msg("{name} is down, and cannot act.", name=holder.name))

    def run(self, act: Act) -> Json:
        holder, drinker = combatant(act, self.creature), combatant(act, self.target or self.creature)
        card = RollCard(
            kind="trait",
            title=self.name,
            creature=holder.id,
            creature_name=holder.name,
            audience=sight_of(act, holder.id).audience,
            damage=healing_potions(holder, (drinker if drinker.in_party else holder).sheet.level)[self.name],
            healing=True,
            targets=targets_for(act, act.who, (drinker.id,)),
        )
        ChangeGear(holder.id, self.name, -1).run(act)
        return {"card": roll(act, card)}

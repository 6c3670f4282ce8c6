"""What crawling uses up, by the names that sheets have for it."""

import re

from tablehost.games.shadowdark.combatant import Combatant, combatant
from tablehost.games.shadowdark.editing import ChangeGear
from tablehost.games.shadowdark.sheet import Gear
from tablehost.kit import Act

_NAMES = {
    "torch": "torch(es)?",
    "lantern": "lanterns?",
    "oil": r"oil|oil,? \(?flasks?\)?|flasks? of oil",
    "ration": "rations?",
}


def _stacks(one: Combatant, what: str) -> list[Gear]:
    named = (item for item in one.sheet.gear if re.fullmatch(_NAMES[what], item.name, re.IGNORECASE))
    return [item for item in named if item.quantity]


def count(one: Combatant, what: str) -> int:
    return sum(item.quantity for item in _stacks(one, what))


def use_up(act: Act, creature: str, what: str) -> None:
    ChangeGear(creature, _stacks(combatant(act, creature), what)[0].name, -1).run(act)


def hand_over(act: Act, giver: str, taker: str, what: str) -> None:
    for item in _stacks(combatant(act, giver), what)[:1]:
        use_up(act, giver, what)
        ChangeGear(taker, item.name).run(act)

"""Loot, XP and rests for the whole party, as Shadowdark's sheets hold them."""

import re

from tablehost.games.shadowdark.checks import Rest
from tablehost.games.shadowdark.combatant import COMBATANTS, combatant
from tablehost.games.shadowdark.editing import ChangeAmount, ChangeGear
from tablehost.kit import Act, replace
from tablehost.kit.campaign.belongings import Belongings, Item
from tablehost.kit.creatures.gear import Coins
from tablehost.kit.creatures.model import Creature

_SLOTS = re.compile(r"\b(\d{1,3}) (?:gear )?slots?\b")


class ShadowdarkBelongings(Belongings):
    def purse(self, act: Act, hero: str) -> Coins:
        return combatant(act, hero).sheet.coins

    def set_purse(self, act: Act, hero: str, coins: Coins) -> None:
        act.edit(COMBATANTS, hero, sheet=replace(combatant(act, hero).sheet, coins=coins))

    def give(self, act: Act, hero: str, item: Item) -> None:
        """It fills a slot, unless its name says otherwise, as `Bell (4 slots)` does."""
        slots = _SLOTS.search(item.name)
        ChangeGear(hero, item.name, item.quantity, int(slots[1]) if slots else 1).run(act)

    def give_xp(self, act: Act, hero: str, amount: int) -> None:
        ChangeAmount(hero, "xp", amount).run(act)

    def rest(self, act: Act, heroes: list[Creature], kind: str) -> None:
        Rest().run(act)

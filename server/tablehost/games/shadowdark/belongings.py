"""Loot, XP and rests for the whole party, as Shadowdark's sheets hold them."""

import re

import msgspec

from tablehost.games.shadowdark.characters import packing, shelf
from tablehost.games.shadowdark.characters.content import Item as Gear
from tablehost.games.shadowdark.checks import Rest
from tablehost.games.shadowdark.combatant import COMBATANTS, combatant
from tablehost.games.shadowdark.editing import ChangeAmount, ChangeGear
from tablehost.kit import Act, replace
from tablehost.kit.campaign.belongings import Belongings, Item
from tablehost.kit.content.library import Entry, content, lookup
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
        if item.own:
            self._give_back(act, hero, msgspec.json.decode(item.own, type=Gear), item.quantity)
            return
        slots, entry = _SLOTS.search(item.name), lookup(act, item.entry or "")
        known = content(act, entry, Gear) if entry and entry.kind == "item" else None
        each = int(slots[1]) if slots else known.slots if known else 1
        ChangeGear(hero, item.name, item.quantity, each).run(act)

    def _give_back(self, act: Act, hero: str, gear: Gear, quantity: int) -> None:
        holder = combatant(act, hero)
        if holder.made:
            act.edit(COMBATANTS, hero, pack=packing.packed(holder.pack, gear, quantity))
        else:
            ChangeGear(hero, gear.name, quantity, gear.slots if gear.per_slot == 1 else 0).run(act)

    def carried(self, act: Act, hero: str) -> dict[str, Item]:
        holder = combatant(act, hero)
        if holder.made:
            held = [(one.item, one.quantity) for one in holder.pack]
        else:
            listed = (one for one in holder.sheet.gear if one.quantity)
            held = [(_as_gear(act, one.name, one.slots // one.quantity), one.quantity) for one in listed]
        return {
            gear.name: Item(gear.name, count, own=msgspec.json.encode(gear).decode()) for gear, count in held
        }

    def take(self, act: Act, hero: str, key: str, quantity: int) -> None:
        ChangeGear(hero, key, -quantity).run(act)

    def bundle(self, act: Act, hero: str, entry: Entry) -> int:
        """A typed-in sheet has no fractions of a slot, so there a bundle is one thing."""
        return content(act, entry, Gear).per_slot if combatant(act, hero).made else 1

    def price(self, act: Act, entry: Entry) -> str:
        return shelf.price(content(act, entry, Gear))

    def give_xp(self, act: Act, hero: str, amount: int) -> None:
        ChangeAmount(hero, "xp", amount).run(act)

    def rest(self, act: Act, heroes: list[Creature], kind: str) -> None:
        Rest().run(act)


def _as_gear(act: Act, name: str, slots: int) -> Gear:
    """A typed-in sheet holds only names and slots."""
    return replace(shelf.item_called(act, name) or Gear(name, slots=slots), name=name)

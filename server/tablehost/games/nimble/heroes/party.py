"""Loot, prices and rests for the whole party, as Nimble's sheets hold them."""

from tablehost.games.nimble.heroes.belongings import AddFeature
from tablehost.games.nimble.heroes.rest import Rest
from tablehost.games.nimble.play.sheets import edit_hero, hero_of
from tablehost.games.nimble.rules import content as things
from tablehost.kit import Act
from tablehost.kit.campaign.belongings import Belongings, Item
from tablehost.kit.content.library import Entry, content, lookup
from tablehost.kit.creatures.gear import Coins
from tablehost.kit.creatures.model import Creature


class NimbleBelongings(Belongings):
    counts_xp = False
    rests = ("safe", "camp", "breath")

    def purse(self, act: Act, hero: str) -> Coins:
        return hero_of(act, hero).coins

    def set_purse(self, act: Act, hero: str, coins: Coins) -> None:
        edit_hero(act, hero, coins=coins)

    def give(self, act: Act, hero: str, item: Item) -> None:
        if item.entry and lookup(act, item.entry):
            AddFeature(hero, item.entry, quantity=item.quantity).run(act)
        else:
            plain = things.Feature(item.name, "item", item=things.Item(bulk="small"))
            AddFeature(hero, content=plain, quantity=item.quantity).run(act)

    def price(self, act: Act, entry: Entry) -> str:
        item = content(act, entry, things.Feature).item
        return item.price if item else ""

    def rest(self, act: Act, heroes: list[Creature], kind: str) -> None:
        for hero in heroes:
            Rest(hero.id, "safe" if kind == "safe" else "field", camp=kind == "camp").run(act)

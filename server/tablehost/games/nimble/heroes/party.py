"""Loot, prices and rests for the whole party, as Nimble's sheets hold them."""

import msgspec

from tablehost.games.nimble.heroes.belongings import AddFeature
from tablehost.games.nimble.heroes.growth import Growth
from tablehost.games.nimble.heroes.rest import Rest
from tablehost.games.nimble.play.creature import fighter
from tablehost.games.nimble.play.sheets import FEATURES, edit_hero, hero_of, take_some
from tablehost.games.nimble.rules import content as things
from tablehost.kit import Act, Rejected, msg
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
        if item.own:
            Growth(act, hero, {}).give(
                msgspec.json.decode(item.own, type=things.Feature), item.entry or "", item.quantity
            )
        elif item.entry and lookup(act, item.entry):
            AddFeature(hero, item.entry, quantity=item.quantity).run(act)
        else:
            plain = things.Feature(item.name, "item", item=things.Item(bulk="small"))
            AddFeature(hero, content=plain, quantity=item.quantity).run(act)

    def carried(self, act: Act, hero: str) -> dict[str, Item]:
        return {
            own.id: Item(
                own.feature.name, own.quantity, own.entry or None, msgspec.json.encode(own.feature).decode()
            )
            for own in fighter(act, hero).profile(act).owned
            if own.feature.item
        }

    def take(self, act: Act, hero: str, key: str, quantity: int) -> None:
        own, resources = act.need(FEATURES, key, "item"), fighter(act, hero).profile(act).resources
        if key in [one.feature for one in resources.counters.values()] + [
            one.feature for one in resources.pools.values()
        ]:
            words = msg(
                "The stash cannot keep the charges of {name}. Give it to a hero.", name=own.feature.name
            )
            raise Rejected("bad_request", words)
        take_some(act, own, quantity)

    def price(self, act: Act, entry: Entry) -> str:
        item = content(act, entry, things.Feature).item
        return item.price if item else ""

    def rest(self, act: Act, heroes: list[Creature], kind: str) -> None:
        for hero in heroes:
            Rest(hero.id, "safe" if kind == "safe" else "field", camp=kind == "camp").run(act)

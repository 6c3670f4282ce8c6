"""How a game's heroes hold coins, items and XP, and how they rest. By default, in a bag of the kit's."""

from typing import Annotated, ClassVar, Literal, TypedDict

from msgspec import Meta

from tablehost.kit.common.cards import announce
from tablehost.kit.content.library import Entry
from tablehost.kit.creatures.commands import CREATURES_LEAVING, AboutCreature
from tablehost.kit.creatures.gear import MAX_COINS, Coins, PurseView, show_purse
from tablehost.kit.creatures.model import CREATURES, CREATURES_BY_PARTY, Creature, by_arrival
from tablehost.kit.creatures.visibility import sees_numbers, sight_of
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.command import Name, Signed
from tablehost.kit.engine.module import Module
from tablehost.kit.engine.state import Collection, Entity, State, Value, derived, replace
from tablehost.kit.engine.viewer import Viewer
from tablehost_protocol import Rejected, msg

MAX_KINDS = 300


class Item(Value, frozen=True):
    """Without `entry`, or once that is deleted, it is a name and no more."""

    name: str
    quantity: int = 1
    entry: str | None = None
    own: str = ""
    """What a hero's sheet held of it, as JSON, so that it comes out of the stash as it went in."""


class Bag(Entity, frozen=True):
    """Its id is its hero's."""

    coins: Coins = {}  # noqa: RUF012
    items: tuple[Item, ...] = ()
    xp: int = 0


BAGS = Collection("bags", Bag)


def _bag(state: State, hero: str) -> Bag:
    return state.get(BAGS, hero) or Bag(hero)


class Belongings:
    """A game whose sheets hold these things overrides what it has, and gives that as `Game.belongings`."""

    counts_xp: ClassVar[bool] = True
    rests: ClassVar[tuple[str, ...]] = ("rest",)
    """The kinds of rest. The first is the usual one."""

    def purse(self, act: Act, hero: str) -> Coins:
        return _bag(act, hero).coins

    def set_purse(self, act: Act, hero: str, coins: Coins) -> None:
        act.put(BAGS, replace(_bag(act, hero), coins=coins))

    def give(self, act: Act, hero: str, item: Item) -> None:
        _recount(act, hero, item.name, item.quantity)

    def carried(self, act: Act, hero: str) -> dict[str, Item]:
        """What the hero could put into the stash, by a key for `take`."""
        return {item.name: item for item in _bag(act, hero).items}

    def take(self, act: Act, hero: str, key: str, quantity: int) -> None:
        _recount(act, hero, key, -quantity)

    def give_xp(self, act: Act, hero: str, amount: int) -> None:
        bag = _bag(act, hero)
        act.put(BAGS, replace(bag, xp=min(bag.xp + amount, MAX_COINS)))

    def bundle(self, act: Act, hero: str, entry: Entry) -> int:
        """How many the price buys."""
        return 1

    def price(self, act: Act, entry: Entry) -> str:
        """Such as `12 gp`. Empty for what is not for sale."""
        return ""

    def rest(self, act: Act, heroes: list[Creature], kind: str) -> None:
        """It tells the table what came back."""
        for hero in heroes:
            act.put(CREATURES, hero.healed(hero.max_hp))
        announce(act, "The party has rested, and has all its hit points back.")


def belongings(act: Act) -> Belongings:
    return act.game.belongings or Belongings()


def living_heroes(state: State) -> list[Creature]:
    party = sorted(state.find(CREATURES_BY_PARTY, True), key=by_arrival)
    return [one for one in party if one.kind == "hero" and not one.dead]


@derived
def living_hero_ids(state: State) -> tuple[str, ...]:
    return tuple(hero.id for hero in living_heroes(state))


def require_living_hero(state: State, id: str) -> None:
    if id in living_hero_ids(state):
        return
    one = state.need(CREATURES, id, "creature")
    if one.kind != "hero" or not one.in_party:
        raise Rejected("not_allowed", msg("{name} is not a hero.", name=one.name))
    raise Rejected("not_allowed", msg("{name} is dead.", name=one.name))


def _recount(act: Act, hero: str, name: str, by: int) -> None:
    bag = _bag(act, hero)
    items = {item.name.casefold(): item for item in bag.items}
    old = items.get(name.casefold(), Item(name, 0))
    if old.quantity + by < 0:
        raise Rejected("not_found", msg("{name} has no {item}.", name=sight_of(act, hero).name, item=name))
    items[name.casefold()] = replace(old, quantity=old.quantity + by)
    kept = tuple(item for item in items.values() if item.quantity)
    if len(kept) > MAX_KINDS:
        raise Rejected("limit", msg("A bag holds at most {limit} kinds of things.", limit=MAX_KINDS))
    act.put(BAGS, replace(bag, items=kept))


class ChangeBag(AboutCreature, frozen=True):
    """Adds to the coins, the XP or the item called `name`, or takes from them."""

    command = "bag.change"
    what: Literal["gp", "sp", "cp", "xp", "item"]
    by: Signed = 1
    name: Annotated[Name, Meta(max_length=300)] | None = None

    def run(self, act: Act) -> None:
        if act.game.belongings:
            raise Rejected("bad_request", "In this game, belongings are on the hero's sheet.")
        bag, holder = _bag(act, self.creature), sight_of(act, self.creature).name
        if self.what == "item":
            _recount(act, bag.id, unit := act.name(self.name or ""), self.by)
        else:
            held, unit = (bag.xp, "XP") if self.what == "xp" else (bag.coins.get(self.what, 0), self.what)
            if (now := min(held + self.by, MAX_COINS)) < 0:
                words = msg("{name} has only {held} {coin}.", name=holder, held=held, coin=unit)
                raise Rejected("bad_request", words)
            changed = {"xp": now} if self.what == "xp" else {"coins": bag.coins | {self.what: now}}
            act.put(BAGS, replace(bag, **changed))
        act.log(msg("{name}: {item} {by:+}", name=holder, item=unit, by=self.by))


class CarriedView(TypedDict):
    name: str
    quantity: int


class BagView(TypedDict):
    id: str
    coins: PurseView
    items: list[CarriedView]
    xp: int


def show_bag(state: State, viewer: Viewer, bag: Bag) -> BagView | None:
    if not sees_numbers(state, viewer, bag.id):
        return None
    items = [CarriedView(name=item.name, quantity=item.quantity) for item in bag.items]
    return BagView(id=bag.id, coins=show_purse(bag.coins), items=items, xp=bag.xp)


def _drop_bags(act: Act, creatures: list[str]) -> None:
    for id in creatures:
        if act.get(BAGS, id):
            act.drop(BAGS, id)


MODULE = Module(
    "bags",
    collections=(BAGS.shown_by(show_bag),),
    commands=(ChangeBag,),
    listeners=(CREATURES_LEAVING.calls(_drop_bags),),
)

"""The party's stash. Loot lies in it from the start, so a card may leave the feed and take nothing along."""

from typing import Annotated, TypedDict

from msgspec import Meta

from tablehost.kit.campaign.belongings import (
    Item,
    belongings,
    living_hero_ids,
    living_heroes,
    require_living_hero,
)
from tablehost.kit.common.cards import CARDS, Card, announce
from tablehost.kit.creatures.commands import AboutCreature
from tablehost.kit.creatures.gear import (
    Coins,
    PurseView,
    coins_text,
    show_purse,
    stack,
    with_coins,
    without_coins,
    worth,
)
from tablehost.kit.creatures.visibility import require_control, sight_of
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.command import Command, Offer, Query, offers
from tablehost.kit.engine.module import Module
from tablehost.kit.engine.state import Collection, Entity, Single, State, Value, not_found, replace
from tablehost.kit.engine.viewer import Viewer
from tablehost_protocol import Json, Message, Rejected, msg

MAX_STACKS = 500


class Stack(Entity, frozen=True):
    item: Item
    seq: int
    card: str
    taken: dict[str, int] = {}  # noqa: RUF012
    """By hero. It tells a second tap from a second helping."""


class Pot(Value, frozen=True):
    coins: Coins = {}  # noqa: RUF012


STASH = Collection("stash", Stack)
POT = Single("stash", Pot)


class Line(Value, frozen=True):
    """A stack as it was found, and the names of those who took from it."""

    stack: str
    item: Item
    takers: dict[str, int] = {}  # noqa: RUF012


class LootCard(Card, frozen=True, kw_only=True, tag="loot"):
    lines: tuple[Line, ...] = ()

    def details(self, state: State, viewer: Viewer) -> Json:
        return {
            "items": [
                {
                    "id": line.stack,
                    "name": line.item.name,
                    "entry": line.item.entry,
                    "found": line.item.quantity,
                    "quantity": left.item.quantity if (left := state.get(STASH, line.stack)) else 0,
                    "offers": _offers(state, viewer, line.stack),
                    "takers": [{"name": name, "quantity": count} for name, count in line.takers.items()],
                }
                for line in self.lines
            ]
        }


def stow(act: Act, item: Item, card: str) -> Line:
    if act.count(STASH) >= MAX_STACKS:
        words = msg("The stash holds at most {limit} things. Throw some away.", limit=MAX_STACKS)
        raise Rejected("limit", words)
    return Line(act.put(STASH, Stack(act.new_id("l"), item, act.seq, card)).id, item)


def share_out(act: Act, coins: Coins) -> tuple[Coins, Coins]:
    """Pays each living hero the same, and stashes what is over. It returns a share, and what was over."""
    heroes, holding = living_heroes(act), belongings(act)
    share: Coins = {coin: amount // len(heroes) for coin, amount in coins.items() if heroes}
    over: Coins = {coin: amount - share.get(coin, 0) * len(heroes) for coin, amount in coins.items()}
    for hero in heroes if worth(share) else ():
        holding.set_purse(act, hero.id, with_coins(holding.purse(act, hero.id), share))
    act.set(POT, Pot(with_coins(act.one(POT).coins, over)))
    return share, over


def to_each(act: Act, what: Message) -> Message:
    sights = (sight_of(act, hero.id) for hero in living_heroes(act))
    names = tuple(sight.name for sight in sights if sight.public)
    return msg("{what} each for {names}.", what=what, names=names or msg("the party"))


def _stack(state: State, id: str) -> Stack:
    if (found := state.get(STASH, id)) is None:
        raise Rejected("taken", "That is gone: someone was quicker.")
    return found


class TakeItem(AboutCreature, frozen=True):
    command = "stash.take"
    item: str
    quantity: Annotated[int, Meta(ge=1, le=1_000_000)] = 1

    def step(self, state: State, who: Viewer) -> int:
        return _stack(state, self.item).taken.get(self.creature, 0)

    def check(self, state: State, who: Viewer) -> None:
        super().check(state, who)
        require_living_hero(state, self.creature)
        if (left := _stack(state, self.item).item.quantity) < self.quantity:
            raise Rejected("taken", msg("The stash has only {count} of those.", count=left))

    def run(self, act: Act) -> None:
        there, hero = _stack(act, self.item), sight_of(act, self.creature)
        words = msg("{name} took {what}.", name=hero.name, what=stack(there.item.name, self.quantity))
        act.log(words)
        belongings(act).give(act, hero.id, replace(there.item, quantity=self.quantity))
        if left := there.item.quantity - self.quantity:
            taken = there.taken | {hero.id: there.taken.get(hero.id, 0) + self.quantity}
            act.edit(STASH, there.id, item=replace(there.item, quantity=left), taken=taken)
        else:
            act.drop(STASH, there.id)
        card = act.get(CARDS, there.card)
        if isinstance(card, LootCard) and hero.public:
            act.put(CARDS, replace(card, lines=tuple(self._noted(line, hero.name) for line in card.lines)))
        else:
            announce(act, words, hero.audience)

    def _noted(self, line: Line, name: str) -> Line:
        takers = line.takers | {name: line.takers.get(name, 0) + self.quantity}
        return replace(line, takers=takers) if line.stack == self.item else line


class TakeCoins(AboutCreature, frozen=True):
    command = "stash.withdraw"
    coins: Coins

    def check(self, state: State, who: Viewer) -> None:
        super().check(state, who)
        require_living_hero(state, self.creature)
        if not worth(self.coins):
            raise Rejected("bad_request", "Say how many coins to take.")
        if any(amount > state.one(POT).coins.get(coin, 0) for coin, amount in self.coins.items()):
            raise Rejected("taken", "The stash does not hold that many coins.")

    def run(self, act: Act) -> None:
        hero, holding = sight_of(act, self.creature), belongings(act)
        act.set(POT, Pot({coin: held - self.coins.get(coin, 0) for coin, held in act.one(POT).coins.items()}))
        holding.set_purse(act, hero.id, with_coins(holding.purse(act, hero.id), self.coins))
        announce(act, msg("{name} took {what}.", name=hero.name, what=coins_text(self.coins)), hero.audience)


class PutIn(AboutCreature, frozen=True):
    """Coins, or an `item` by its id in `stash.carried`, or both."""

    command = "stash.put"
    item: str | None = None
    quantity: Annotated[int, Meta(ge=1, le=1_000_000)] = 1
    coins: Coins = {}  # noqa: RUF012

    def check(self, state: State, who: Viewer) -> None:
        super().check(state, who)
        require_living_hero(state, self.creature)
        if self.item is None and not worth(self.coins):
            raise Rejected("bad_request", "Choose an item, or say how many coins.")

    def run(self, act: Act) -> None:
        hero, holding = sight_of(act, self.creature), belongings(act)
        things = []
        if self.item is not None:
            if (item := holding.carried(act, hero.id).get(self.item)) is None:
                raise not_found("item")
            if item.quantity < self.quantity:
                words = msg(
                    "{name} has only {held} {coin}.", name=hero.name, held=item.quantity, coin=item.name
                )
                raise Rejected("bad_request", words)
            holding.take(act, hero.id, self.item, self.quantity)
            _add_to_its_like(act, replace(item, quantity=self.quantity))
            things.append(stack(item.name, self.quantity))
        if worth(self.coins):
            holding.set_purse(act, hero.id, without_coins(holding.purse(act, hero.id), self.coins, hero.name))
            act.set(POT, Pot(with_coins(act.one(POT).coins, self.coins)))
            things.append(coins_text(self.coins))
        announce(
            act, msg("{name} put {what} into the stash.", name=hero.name, what=tuple(things)), hero.audience
        )


def _add_to_its_like(act: Act, item: Item) -> None:
    """A stack of loot stays apart, since its card counts what is left of it."""
    for one in act.all(STASH):
        if not one.card and replace(one.item, quantity=item.quantity) == item:
            act.edit(STASH, one.id, item=replace(item, quantity=one.item.quantity + item.quantity))
            return
    stow(act, item, "")


class ThingView(TypedDict):
    id: str
    name: str
    quantity: int


class HoldingsView(TypedDict):
    items: list[ThingView]
    coins: PurseView


class Carried(Query, frozen=True):
    """What a hero could put into the stash."""

    query = "stash.carried"
    creature: str

    def answer(self, act: Act) -> HoldingsView:
        require_control(act, act.who, self.creature)
        require_living_hero(act, self.creature)
        holding = belongings(act)
        carried = holding.carried(act, self.creature).items()
        items = [ThingView(id=id, name=item.name, quantity=item.quantity) for id, item in carried]
        return HoldingsView(items=items, coins=show_purse(holding.purse(act, self.creature)))


class SplitCoins(Command, frozen=True):
    command = "stash.split"

    def run(self, act: Act) -> None:
        coins = act.one(POT).coins
        act.set(POT, Pot())
        share, _ = share_out(act, coins)
        if not worth(share):
            raise Rejected("bad_request", "The stash has too few coins for everyone to get one.")
        announce(act, to_each(act, coins_text(share)))


class Discard(Command, frozen=True):
    command = "stash.discard"
    gm_only = True
    repairs = True
    item: str

    def run(self, act: Act) -> None:
        item = _stack(act, self.item).item
        act.drop(STASH, self.item)
        announce(act, msg("{what} was left behind.", what=stack(item.name, item.quantity)))


class StackView(TypedDict):
    id: str
    name: str
    quantity: int
    entry: str | None
    seq: int
    offers: list[Offer]


def _offers(state: State, viewer: Viewer, item: str) -> list[Offer]:
    if state.get(STASH, item) is None:
        return []
    heroes = (sight_of(state, id) for id in living_hero_ids(state))
    takes = ((msg("For {name}", name=one.name), TakeItem(one.id, item)) for one in heroes)
    return offers(state, viewer, *takes)


def show_stack(state: State, viewer: Viewer, one: Stack) -> StackView:
    item, takes = one.item, _offers(state, viewer, one.id)
    return StackView(
        id=one.id, name=item.name, quantity=item.quantity, entry=item.entry, seq=one.seq, offers=takes
    )


class PotView(TypedDict):
    coins: PurseView


def show_pot(state: State, viewer: Viewer, pot: Pot) -> PotView:
    return PotView(coins=show_purse(pot.coins))


MODULE = Module(
    "stash",
    collections=(STASH.shown_by(show_stack), POT.shown_by(show_pot)),
    commands=(TakeItem, TakeCoins, PutIn, SplitCoins, Discard),
    queries=(Carried,),
    cards=(LootCard,),
)

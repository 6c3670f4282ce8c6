"""Between fights: handing out loot, buying, and a rest or XP for the whole party."""

import re
from decimal import Decimal
from typing import Annotated, TypedDict

from msgspec import Meta

from tablehost.kit.campaign import belongings as bags
from tablehost.kit.campaign import loot_text, stash
from tablehost.kit.campaign.belongings import Item, belongings, living_heroes, require_living_hero
from tablehost.kit.campaign.loot_text import Find
from tablehost.kit.campaign.mentions import Names
from tablehost.kit.campaign.notes import NOTES, AboutPage
from tablehost.kit.campaign.reading import loot_in
from tablehost.kit.common.cards import Audience, announce, post, worded
from tablehost.kit.content.library import find_entry
from tablehost.kit.creatures import gear
from tablehost.kit.creatures.commands import AboutCreature
from tablehost.kit.creatures.gear import Coins, coins_text, stack, worth
from tablehost.kit.creatures.visibility import sight_of
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.command import Command, Name
from tablehost.kit.engine.module import Module, when_written
from tablehost.kit.engine.state import Collection, Entity, State, not_found
from tablehost.kit.engine.viewer import Viewer
from tablehost_protocol import Json, Message, Rejected, Words, joined, msg

MOST = 1_000_000
Quantity = Annotated[int, Meta(ge=1, le=MOST)]
_PRICE = re.compile(r"\s{0,8}(\d{1,3}(?:,\d{3})+|\d{1,9}(?:\.\d\d?)?) ?([gsc]p)\b,?", re.IGNORECASE)


def _rolled(act: Act, amount: str) -> int:
    total = int(amount) if amount.isdecimal() else act.dice.roll(amount).total
    if total > MOST:
        raise Rejected("limit", msg("Hand out at most {limit:,} of a thing at once.", limit=MOST))
    return max(total, 0)


def hand_out(act: Act, finds: list[Find]) -> Json:
    """Coins and XP are given at once. Items go to the stash, and the card lets the heroes take them."""
    found = [(find, amount) for find in finds if (amount := _rolled(act, find.amount))]
    coins: Coins = {coin: sum(n for find, n in found if find.what == coin) for coin in gear.WORTH}
    items = [Item(act.name(find.name), n, find.entry) for find, n in found if find.what == "item"]
    xp = sum(n for find, n in found if find.what == "xp")
    if not found and all(find.amount.isdecimal() for find in finds):
        raise Rejected("bad_request", "There is nothing to hand out. Name coins, such as 20 gp, or an item.")
    listed = [*[coins_text(coins)] * bool(worth(coins)), *(stack(one.name, one.quantity) for one in items)]
    title = msg("Loot: {what}", what=coins_text(coins)) if worth(coins) else msg("Loot")
    said: list[Words] = []
    if not found:
        title, said = msg("No loot"), [msg("The dice gave nothing.")]
    act.log(msg("Loot: {what}", what=joined(listed[:5], ", ")) if listed else title)
    share, over = stash.share_out(act, coins)
    if worth(share):
        said.append(stash.to_each(act, coins_text(share)))
    if worth(over):
        said.append(msg("{what} for the stash.", what=coins_text(over)))
    if xp:
        said.append(_give_xp(act, xp))
    id = act.new_id("k")
    card = stash.LootCard(id=id, kind="loot", lines=tuple(stash.stow(act, item, id) for item in items))
    return {"card": post(act, worded(act, card, title=title, text=joined(said))).id}


class GiveLoot(Command, frozen=True):
    """`text` is a list such as `2d6 gp, 3 torches`. `entry` adds `count` of a library's item."""

    command = "loot.give"
    gm_only = True
    text: Annotated[str, Meta(max_length=2000)] = ""
    entry: str | None = None
    count: Name = "1"

    def run(self, act: Act) -> Json:
        finds = loot_text.in_list(self.text, Names(act))
        if self.entry:
            entry = find_entry(act, self.entry, "item")
            finds.append(Find(self.count, "item", entry.name, entry.id))
        return hand_out(act, finds)


class Looted(Entity, frozen=True):
    """The loot of a page, whose id it has, that was handed out."""

    keys: tuple[str, ...]


LOOTED = Collection("looted", Looted)


class GivePageLoot(AboutPage, frozen=True):
    """`loot` counts the page's paragraphs that begin with `Loot:`. A second time takes `again`."""

    command = "note.loot"
    loot: Annotated[int, Meta(ge=0)]
    again: bool = False

    def run(self, act: Act) -> Json:
        hoards = loot_in(act, act.need(NOTES, self.note, "note"))
        if self.loot >= len(hoards):
            raise not_found("passage")
        key, finds = hoards[self.loot]
        given = (act.get(LOOTED, self.note) or Looted(self.note, ())).keys
        if key not in given:
            act.put(LOOTED, Looted(self.note, (*given, key)))
        elif not self.again:
            raise Rejected("already_given", "This loot was handed out already.")
        return hand_out(act, finds)


class GiveEntry(AboutCreature, frozen=True):
    """Straight to one hero. `count` may be dice."""

    command = "item.grant"
    gm_only = True
    entry: str
    count: Name = "1"

    def run(self, act: Act) -> None:
        require_living_hero(act, self.creature)
        entry, hero = find_entry(act, self.entry), sight_of(act, self.creature)
        if entry.kind in ("monster", "table", "party"):
            raise not_found("library entry")
        item = Item(entry.name, max(_rolled(act, self.count), 1), entry.id)
        words = msg("{name} got {what}.", name=hero.name, what=stack(item.name, item.quantity))
        announce(act, words, Audience((hero.owner,) if hero.owner else ()) if entry.secret else hero.audience)
        belongings(act).give(act, hero.id, item)


def copper_in(price: str) -> int:
    """Of `1,200 gp`, `0.5 gp` or `1 gp 5 sp`. Anything else, such as `5 gp a day`, is no price: 0."""
    if _PRICE.sub("", price).strip():
        return 0
    amounts = ((Decimal(n.replace(",", "")), coin.lower()) for n, coin in _PRICE.findall(price))
    return int(sum(amount * gear.WORTH[coin] for amount, coin in amounts))


class Buy(AboutCreature, frozen=True):
    command = "item.buy"
    entry: str
    quantity: Quantity = 1

    def run(self, act: Act) -> Json:
        require_living_hero(act, self.creature)
        entry, hero = find_entry(act, self.entry, "item"), sight_of(act, self.creature)
        holding = belongings(act)
        cost, purse = copper_in(holding.price(act, entry)) * self.quantity, holding.purse(act, hero.id)
        if not cost:
            raise Rejected("no_price", msg("{name} has no price in coins. Ask the GM.", name=entry.name))
        price, what = coins_text(gear.fewest_coins(cost)), stack(entry.name, self.quantity)
        if short := max(cost - worth(purse), 0):
            lacking = coins_text(gear.fewest_coins(short))
            words = msg(
                "That costs {price}, and {name} is {short} short.", price=price, name=hero.name, short=lacking
            )
            raise Rejected("too_poor", words)
        bought = msg("{name} bought {what} for {price}.", name=hero.name, what=what, price=price)
        announce(act, bought, hero.audience)
        holding.set_purse(act, hero.id, gear.after_paying(purse, cost))
        count = self.quantity * holding.bundle(act, hero.id, entry)
        holding.give(act, hero.id, Item(entry.name, count, entry.id))
        return {"coins": gear.show_purse(holding.purse(act, hero.id))}


def _require_heroes(state: State) -> None:
    if not living_heroes(state):
        raise Rejected("no_targets", "There is no living hero at this table.")


def _give_xp(act: Act, amount: int) -> Message:
    holding = belongings(act)
    if not holding.counts_xp:
        raise Rejected("bad_request", "This game counts no XP.")
    _require_heroes(act)
    for hero in living_heroes(act):
        holding.give_xp(act, hero.id, amount)
    return stash.to_each(act, msg("{amount} XP", amount=amount))


class GiveXp(Command, frozen=True):
    """Each living hero gets all of `amount`."""

    command = "party.xp"
    gm_only = True
    amount: Quantity

    def run(self, act: Act) -> None:
        act.log(msg("{amount} XP for each hero", amount=self.amount))
        announce(act, _give_xp(act, self.amount))


class RestParty(Command, frozen=True):
    command = "party.rest"
    gm_only = True
    kind: str | None = None

    def run(self, act: Act) -> None:
        holding = belongings(act)
        if (kind := self.kind or holding.rests[0]) not in holding.rests:
            raise Rejected("bad_request", msg("`kind` must be one of: {kinds}.", kinds=holding.rests))
        _require_heroes(act)
        act.log("The party rested")
        holding.rest(act, living_heroes(act), kind)


class LootedView(TypedDict):
    id: str
    keys: tuple[str, ...]


def show_looted(state: State, viewer: Viewer, looted: Looted) -> LootedView | None:
    return LootedView(id=looted.id, keys=looted.keys) if viewer.is_gm else None


@when_written(NOTES)
def _forget_deleted_pages(act: Act) -> None:
    for id, _, now in act.changed(NOTES):
        if now is None:
            act.drop(LOOTED, id)


MODULE = Module(
    "loot",
    needs=(bags.MODULE, stash.MODULE),
    collections=(LOOTED.shown_by(show_looted),),
    commands=(GiveLoot, GivePageLoot, GiveEntry, Buy, GiveXp, RestParty),
    after=(_forget_deleted_pages,),
)

"""A sheet's features, spells and items: adding, editing, ordering, equipping and handing over."""

from typing import Annotated, ClassVar, get_args

from msgspec import Meta

from tablehost.games.nimble.heroes.growth import Growth, Picks
from tablehost.games.nimble.library.entries import in_full
from tablehost.games.nimble.play import sheets
from tablehost.games.nimble.play.creature import CREATURES, fighter
from tablehost.games.nimble.play.sheets import (
    FEATURES,
    edit_hero,
    hero_of,
    require_unlocked,
    save_feature,
    sheet_of,
)
from tablehost.games.nimble.rules.content import Feature, FeatureKind, Small
from tablehost.games.nimble.rules.sheet import Owned
from tablehost.games.nimble.rules.supplement import supplemented
from tablehost.games.nimble.rules.validation import checked
from tablehost.kit import (
    Act,
    Command,
    Json,
    Message,
    Query,
    Rejected,
    State,
    Viewer,
    Words,
    joined,
    msg,
    replace,
)
from tablehost.kit.common.cards import announce
from tablehost.kit.content.library import content, find_entry
from tablehost.kit.creatures.commands import AboutCreature
from tablehost.kit.creatures.gear import Coins, stack, with_coins, without_coins
from tablehost.kit.creatures.visibility import require_control, require_seen, sees_numbers, sight_of
from tablehost.kit.engine.state import not_found

Quantity = Annotated[int, Meta(ge=1, le=1_000_000)]


def controlled_feature(state: State, who: Viewer, id: str) -> Owned:
    own = state.get(FEATURES, id)
    if own is None or not sees_numbers(state, who, own.creature):
        raise not_found("feature")
    require_control(state, who, own.creature)
    return own


class AddFeature(AboutCreature, frozen=True):
    """From the library by `entry`, or written out as `content`."""

    command = "feature.add"
    entry: str | None = None
    content: Feature | None = None
    quantity: Quantity = 1
    picks: Picks = {}  # noqa: RUF012

    def run(self, act: Act) -> Json:
        if self.entry and not self.content:
            feature = content(act, find_entry(act, self.entry, *get_args(FeatureKind)), Feature)
        elif self.content and not self.entry:
            feature = checked(replace(self.content, name=act.name(self.content.name), settled=True))
        else:
            raise Rejected("bad_request", "Give either a library entry or the content to add.")
        if feature.kind in ("class", "subclass", "ancestry"):
            raise Rejected(
                "bad_request",
                msg(
                    "A hero's {kind} is chosen at creation or when levelling up.", kind=Message(feature.kind)
                ),
            )
        if not feature.item:
            require_unlocked(act, self.creature)
        growth = Growth(act, self.creature, self.picks)
        if self.entry and not feature.item and any(own.entry == self.entry for own in growth.profile.owned):
            raise Rejected(
                "already_there",
                msg(
                    "{name} already has {feature}.",
                    name=sight_of(act, self.creature).name,
                    feature=feature.name,
                ),
            )
        own = growth.give(feature, self.entry or "", self.quantity)
        growth.carry_out_grants()
        act.log(msg("{name} got {feature}", name=sight_of(act, self.creature).name, feature=feature.name))
        return {"feature": own.id, "warnings": list(map(str, growth.warnings))}


class _AboutFeature(Command, frozen=True):
    items_only: ClassVar[bool] = False
    feature: str

    def check(self, state: State, who: Viewer) -> None:
        own = controlled_feature(state, who, self.feature)
        if own.feature.item is None:
            if self.items_only:
                raise Rejected("bad_request", msg("{name} is not an item.", name=own.feature.name))
            require_unlocked(state, own.creature)

    def own(self, state: State) -> Owned:
        return state.need(FEATURES, self.feature, "feature")


class EditFeature(_AboutFeature, frozen=True):
    command = "feature.edit"
    content: Feature | None = None
    quantity: Quantity | None = None

    def run(self, act: Act) -> None:
        own = self.own(act)
        if new := self.content:
            require_unlocked(act, own.creature)
            secret = new.secret if act.who.is_gm else own.feature.secret
            feature = replace(new, name=act.name(new.name), secret=secret, settled=True)
            # What an imported feature could not automate before must not stand in the way of an edit.
            own = replace(
                own,
                feature=checked(
                    feature,
                    strict=feature.rules != supplemented(own.feature, own.entry).rules or not own.entry,
                ),
            )
        save_feature(act, replace(own, quantity=self.quantity or own.quantity))
        act.log(
            msg(
                "{name}'s {feature} was edited",
                name=sight_of(act, own.creature).name,
                feature=own.feature.name,
            )
        )


def _charges(act: Act, own: Owned) -> tuple[dict[str, int], dict[str, tuple[int, ...]]]:
    """What is left in an item's counters and dice pools, which are stored with whoever holds it."""
    holder = fighter(act, own.creature)
    resources = holder.profile(act).resources
    return (
        {id: holder.counters.get(id, 0) for id, one in resources.counters.items() if one.feature == own.id},
        {id: holder.pools.get(id, ()) for id, one in resources.pools.items() if one.feature == own.id},
    )


def _forget_charges(act: Act, own: Owned) -> None:
    """So that the next item of its kind does not arrive half spent."""
    holder, (counters, pools) = fighter(act, own.creature), _charges(act, own)
    act.edit(
        CREATURES,
        holder.id,
        counters={id: left for id, left in holder.counters.items() if id not in counters},
        pools={id: faces for id, faces in holder.pools.items() if id not in pools},
    )


class RemoveFeature(_AboutFeature, frozen=True):
    command = "feature.remove"

    def run(self, act: Act) -> None:
        own = self.own(act)
        if own.feature.item:
            _forget_charges(act, own)
        sheets.drop_features(act, own.creature, [own.id])
        act.log(msg("{name} lost {feature}", name=sight_of(act, own.creature).name, feature=own.feature.name))


class MoveFeature(_AboutFeature, frozen=True):
    """`to` is its new index in the sheet's `features`."""

    command = "feature.move"
    to: Small

    def run(self, act: Act) -> None:
        own = self.own(act)
        order = [id for id in sheet_of(act, own.creature).features if id != own.id]
        order.insert(self.to, own.id)
        sheets.edit_sheet(act, own.creature, features=tuple(order))


class Equip(_AboutFeature, frozen=True):
    """Putting on armor or a shield takes off the one before."""

    command = "item.equip"
    items_only = True
    equipped: bool = True

    def run(self, act: Act) -> None:
        own = self.own(act)
        growth, kind = Growth(act, own.creature, {}), own.feature.item and own.feature.item.type
        for other in growth.profile.owned if self.equipped and kind in ("armor", "shield") else ():
            if other.equipped and other.feature.item and other.feature.item.type == kind:
                save_feature(act, replace(other, equipped=False))
        save_feature(act, replace(own, equipped=self.equipped))
        growth.carry_out_grants()
        names = {"name": sight_of(act, own.creature).name, "item": own.feature.name}
        act.log(msg("{name} equipped {item}" if self.equipped else "{name} put away {item}", **names))


def _handed_over(act: Act, giver: str, taker: str, what: Words) -> None:
    one, other = sight_of(act, giver), require_seen(act, act.who, taker)
    if giver == taker:
        raise Rejected("bad_request", msg("{name} has that already. Choose someone else.", name=one.name))
    text = msg("{name} gave {taker} {what}.", name=one.name, taker=other.name, what=what)
    announce(act, text, one.audience or other.audience)


class GiveItem(_AboutFeature, frozen=True):
    command = "item.give"
    items_only = True
    to: str
    quantity: Quantity | None = None
    """By default all."""

    def run(self, act: Act) -> Json:
        own = self.own(act)
        quantity = self.quantity or own.quantity
        if quantity > own.quantity:
            raise Rejected("bad_request", msg("There are only {quantity} to give.", quantity=own.quantity))
        _handed_over(act, own.creature, self.to, stack(own.feature.name, quantity))
        counters, pools = _charges(act, own)
        if quantity == own.quantity:
            _forget_charges(act, own)
        sheets.take_some(act, own, quantity)
        taker = fighter(act, self.to)
        held = taker.profile(act).resources
        # Items of a kind share their charges, so whoever has one already keeps their own count.
        counters = {id: left for id, left in counters.items() if id not in held.counters}
        pools = {id: faces for id, faces in pools.items() if id not in held.pools}
        act.edit(CREATURES, taker.id, counters=taker.counters | counters, pools=taker.pools | pools)
        return {"feature": Growth(act, self.to, {}).give(own.feature, own.entry, quantity).id}


class GiveCoins(AboutCreature, frozen=True):
    command = "coins.give"
    to: str
    coins: Coins

    def run(self, act: Act) -> None:
        given = [msg("{amount} {coin}", amount=n, coin=coin) for coin, n in self.coins.items() if n]
        if not given:
            raise Rejected("bad_request", "Say how many coins to give.")
        _handed_over(act, self.creature, self.to, joined(given, ", "))
        giver = sight_of(act, self.creature)
        edit_hero(act, giver.id, coins=without_coins(hero_of(act, giver.id).coins, self.coins, giver.name))
        edit_hero(act, self.to, coins=with_coins(hero_of(act, self.to).coins, self.coins))


class FeatureSource(Query, frozen=True):
    """An owned feature's content, for its edit form."""

    query = "feature.source"
    feature: str

    def answer(self, act: Act) -> Json:
        own = controlled_feature(act, act.who, self.feature)
        feature = supplemented(own.feature, own.entry)
        return {"content": in_full(feature if act.who.is_gm else replace(feature, secret=""))}

"""A sheet's features, spells and items: adding, editing, ordering, equipping and handing over."""

from typing import Annotated, ClassVar, get_args

from msgspec import Meta

from tablehost.games.nimble.heroes.growth import Growth, Picks
from tablehost.games.nimble.library.entries import checked, in_full
from tablehost.games.nimble.play import sheets
from tablehost.games.nimble.play.sheets import (
    FEATURES,
    edit_hero,
    hero_of,
    require_unlocked,
    save_feature,
    sheet_of,
)
from tablehost.games.nimble.rules.content import Feature, FeatureKind, Small
from tablehost.games.nimble.rules.sheet import Coins, Owned
from tablehost.kit import Act, Command, Json, Query, Rejected, State, Viewer, replace
from tablehost.kit.common.cards import Card, post
from tablehost.kit.content.library import content, find_entry
from tablehost.kit.creatures.commands import AboutCreature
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
            feature = checked(replace(self.content, name=act.name(self.content.name)))
        else:
            raise Rejected("bad_request", "Give either a library entry or the content to add.")
        if feature.kind in ("class", "subclass", "ancestry"):
            raise Rejected(
                "bad_request", f"A hero's {feature.kind} is chosen at creation or when levelling up."
            )
        if not feature.item:
            require_unlocked(act, self.creature)
        growth = Growth(act, self.creature, self.picks)
        if self.entry and not feature.item and any(own.entry == self.entry for own in growth.profile.owned):
            raise Rejected(
                "already_there", f"{sight_of(act, self.creature).name} already has {feature.name}."
            )
        own = growth.give(feature, self.entry or "", self.quantity)
        growth.carry_out_grants()
        act.log(f"{sight_of(act, self.creature).name} got {feature.name}")
        return {"feature": own.id, "warnings": growth.warnings}


class _AboutFeature(Command, frozen=True):
    items_only: ClassVar[bool] = False
    feature: str

    def check(self, state: State, who: Viewer) -> None:
        own = controlled_feature(state, who, self.feature)
        if own.feature.item is None:
            if self.items_only:
                raise Rejected("bad_request", f"{own.feature.name} is not an item.")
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
            feature = replace(new, name=act.name(new.name), secret=secret)
            # What an imported feature could not automate before must not stand in the way of an edit.
            own = replace(
                own, feature=checked(feature, strict=feature.rules != own.feature.rules or not own.entry)
            )
        save_feature(act, replace(own, quantity=self.quantity or own.quantity))
        act.log(f"{sight_of(act, own.creature).name}'s {own.feature.name} was edited")


class RemoveFeature(_AboutFeature, frozen=True):
    command = "feature.remove"

    def run(self, act: Act) -> None:
        own = self.own(act)
        sheets.drop_features(act, own.creature, [own.id])
        act.log(f"{sight_of(act, own.creature).name} lost {own.feature.name}")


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
        act.log(
            f"{sight_of(act, own.creature).name} {'equipped' if self.equipped else 'put away'} "
            f"{own.feature.name}"
        )


def _handed_over(act: Act, giver: str, taker: str, what: str) -> None:
    one, other = sight_of(act, giver), require_seen(act, act.who, taker)
    if giver == taker:
        raise Rejected("bad_request", f"{one.name} has that already. Choose someone else.")
    act.log(text := f"{one.name} gave {other.name} {what}.")
    post(act, Card(kind="notice", text=text, audience=one.audience or other.audience))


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
            raise Rejected("bad_request", f"There are only {own.quantity} to give.")
        _handed_over(act, own.creature, self.to, own.feature.name + f" ×{quantity}" * (quantity > 1))
        sheets.take_some(act, own, quantity)
        return {"feature": Growth(act, self.to, {}).give(own.feature, own.entry, quantity).id}


class GiveCoins(AboutCreature, frozen=True):
    command = "coins.give"
    to: str
    coins: Coins

    def run(self, act: Act) -> None:
        what = ", ".join(f"{amount} {coin}" for coin, amount in self.coins.items() if amount)
        if not what:
            raise Rejected("bad_request", "Say how many coins to give.")
        _handed_over(act, self.creature, self.to, what)
        for id, sign in ((self.creature, -1), (self.to, 1)):
            purse = dict(hero_of(act, id).coins)
            for coin, amount in self.coins.items():
                if (held := purse.get(coin, 0)) + sign * amount < 0:
                    raise Rejected("bad_request", f"{sight_of(act, id).name} has only {held} {coin}.")
                purse[coin] = min(held + sign * amount, 10**9)
            edit_hero(act, id, coins=purse)


class FeatureSource(Query, frozen=True):
    """An owned feature's content, for its edit form."""

    query = "feature.source"
    feature: str

    def answer(self, act: Act) -> Json:
        feature = controlled_feature(act, act.who, self.feature).feature
        return {"content": in_full(feature if act.who.is_gm else replace(feature, secret=""))}

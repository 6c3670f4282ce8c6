"""The *Change a roll* blocks that bear on one use of an action."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from tablehost.games.nimble.play.creature import Fighter
from tablehost.games.nimble.play.prices import Bill
from tablehost.games.nimble.rules.deeds import ChangeRoll, ChooseAmount
from tablehost.games.nimble.rules.formulas import Forgiving, filled, number
from tablehost.games.nimble.rules.moments import Situation, is_late
from tablehost.games.nimble.rules.sheet import Owned
from tablehost.games.nimble.rules.words import change_text
from tablehost.kit import Rejected, State, Words, msg

_UNKNOWN_YET = ("roll:", "foe:")


class Rider(NamedTuple):
    own: Owned
    rule: ChangeRoll
    value: str
    """With its references filled in."""

    @property
    def name(self) -> str:
        return self.rule.label or self.own.feature.name

    @property
    def amount(self) -> int:
        return number(self.value, {})

    @property
    def note(self) -> Words:
        return msg("{name}: {what}", name=self.name, what=change_text(self.rule, self.value))


class Riders:
    def __init__(
        self,
        state: State,
        user: Fighter,
        action: Owned,
        situation: Situation,
        references: Forgiving,
        amounts: Mapping[str, int],
    ) -> None:
        self.state, self.user, self.profile = state, user, user.profile(state)
        self.references, self.amounts = references, amounts
        self.optional: dict[str, list[Rider]] = {}
        """By feature, what the player may tick."""
        self.paying: dict[str, Owned] = {}
        """The features that are used along with the action."""
        self.taken: list[Rider] = []
        for own, rule in self.profile.riders:
            mine = rule.timing != "card" and (rule.timing != "own" or own.id == action.id)
            if not mine or not situation.fits(rule.only, unknown=_UNKNOWN_YET):
                continue
            rider = Rider(own, rule, filled(rule.value, self.references_for(own)))
            if rule.timing == "optional":
                self.optional.setdefault(own.id, []).append(rider)
            elif rule.timing != "first":
                self.taken.append(rider)
            elif not self.bill_for(own).shortfalls():
                self.taken.append(rider)
                self.paying[own.id] = own

    def most(self, own: Owned) -> int:
        """The largest amount that the feature lets the player choose, or 0."""
        return max(
            [0, *(max(1, number(r.max, self.references)) for r in self.profile.each(ChooseAmount, own))]
        )

    def references_for(self, own: Owned) -> Forgiving:
        if not (most := self.most(own)):
            return self.references
        if not 1 <= (amount := self.amounts.get(own.id, 1)) <= most:
            text = "{name} takes an amount from 1 to {most}."
            raise Rejected("bad_request", msg(text, name=own.feature.name, most=most))
        return Forgiving(self.references, n=amount)

    def bill_for(self, own: Owned) -> Bill:
        return Bill(self.state, self.user).add(own, self.references_for(own))

    def tick(self, ids: Collection[str]) -> None:
        groups: dict[str, str] = {}
        for id in ids:
            first = self.optional[id][0]
            if (group := first.rule.group) and groups.setdefault(group, first.name) != first.name:
                text = "Choose {one} or {other}, not both."
                raise Rejected("bad_request", msg(text, one=groups[group], other=first.name))
            self.taken += self.optional[id]
            self.paying[id] = first.own

    def early(self, *changes: str) -> Iterator[Rider]:
        return (r for r in self.taken if r.rule.change in changes and not is_late(r.rule.only))

    def total(self, change: str) -> int:
        return sum(rider.amount for rider in self.early(change))

    def any(self, *changes: str) -> bool:
        return next(self.early(*changes), None) is not None

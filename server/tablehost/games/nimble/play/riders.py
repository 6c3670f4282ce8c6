"""The *Change a roll* blocks that bear on one use of an action."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from tablehost.games.nimble.play import circumstances
from tablehost.games.nimble.play.creature import Fighter
from tablehost.games.nimble.play.prices import Bill
from tablehost.games.nimble.rules import changes
from tablehost.games.nimble.rules.attack import POOL, Part
from tablehost.games.nimble.rules.content import Effect
from tablehost.games.nimble.rules.deeds import ChangeRoll, ChooseAmount
from tablehost.games.nimble.rules.formulas import Forgiving, filled, number
from tablehost.games.nimble.rules.moments import Situation, is_late
from tablehost.games.nimble.rules.sheet import Owned
from tablehost.games.nimble.rules.words import change_text
from tablehost.kit import Act, Rejected, State, Words, msg
from tablehost.kit.engine.rolls import Die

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
    def waits(self) -> bool:
        """For the dice, or for what only the roll may know of its target."""
        return is_late(self.rule.only) or self.rule.change in changes.OF_THE_DICE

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
        self.situation, self.references, self.amounts = situation, references, amounts
        self.notes: list[Words] = []
        """Why the roll is not the usual one."""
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
        most = 0
        for rule in self.profile.each(ChooseAmount, own):
            most = max(most, 1, number(rule.max, self.references))
        return most

    def references_for(self, own: Owned) -> Forgiving:
        if not (most := self.most(own)):
            return self.references
        if not 1 <= (amount := self.amounts.get(own.id, 1)) <= most:
            raise Rejected(
                "bad_request",
                msg("{name} takes an amount from 1 to {most}.", name=own.feature.name, most=most),
            )
        return Forgiving(self.references, n=amount)

    def bill_for(self, own: Owned) -> Bill:
        return Bill(self.state, self.user).add(own, self.references_for(own))

    def tick(self, ids: Collection[str]) -> None:
        groups: dict[str, str] = {}
        for id in ids:
            first = self.optional[id][0]
            if (group := first.rule.group) and groups.setdefault(group, first.name) != first.name:
                raise Rejected(
                    "bad_request",
                    msg("Choose {one} or {other}, not both.", one=groups[group], other=first.name),
                )
            self.taken += self.optional[id]
            self.paying[id] = first.own

    def early(self, *kinds: str) -> Iterator[Rider]:
        return (r for r in self.taken if r.rule.change in kinds and not is_late(r.rule.only))

    def total(self, change: str) -> int:
        return sum(rider.amount for rider in self.early(change)) if self.taken else 0

    def any(self, *kinds: str) -> bool:
        return bool(self.taken) and next(self.early(*kinds), None) is not None

    def with_dice_swapped(self, parts: list[Part]) -> list[Part]:
        for rider in self.early("dice", "doubleDice") if parts else ():
            parts = [Part(changes.with_other_dice(parts[0].effect, rider.rule, rider.value)), *parts[1:]]
        return parts

    def before_the_roll(self, planned: list[Part], bill: Bill) -> list[Part]:
        if not self.taken:
            return planned
        parts = tuple(planned)
        # What holds for the whole attack comes after all that adds to it.
        for rider in sorted(self.taken, key=lambda rider: rider.rule.change in ("multiply", "ignoreArmor")):
            rule = rider.rule
            if rule.change == "addPool":
                parts += self._pool_spent(rule, bill) if parts else ()
            elif not (rider.waits or rule.change == "overdraw" or rider.value == "0"):
                parts = changes.reshaped(parts, rule, rider.value, rider.name)
                self.notes += [rider.note] * (rule.timing != "own" and rule.change != "noRush")
        silent = (riders for riders in self.optional.values() if all(r.value == "0" for r in riders))
        self.notes += [riders[0].name for riders in silent if riders[0].own.id in self.paying]
        return list(parts)

    def _pool_spent(self, rule: ChangeRoll, bill: Bill) -> tuple[Part, ...]:
        pool, faces = self.profile.resources.pools.get(rule.identifier), self.user.pools.get(rule.identifier)
        if not (pool and faces):
            return ()
        bill.pools.append(pool.id)
        self.notes.append(msg("{name}: {what}", name=pool.name, what=f"+{sum(faces)}"))
        effect = Effect("damage", formula="0", damage_type=rule.damage_type, can_crit=False, can_miss=False)
        return (
            Part(effect, tuple(Die(pool.sides, face, POOL, mark="pool") for face in faces), label=pool.name),
        )

    def after_the_roll(
        self, act: Act, parts: tuple[Part, ...], targets: Collection[str], advantage: int
    ) -> tuple[tuple[Part, ...], list[Words]]:
        waiting, notes = [rider for rider in self.taken if rider.waits and rider.value != "0"], []
        if not (waiting and parts):
            return parts, []
        known = self.situation.plus(circumstances.of_targets(act, self.user, targets, secrets=True))
        for rider in waiting:
            if changes.as_rolled(known, parts).fits(rider.rule.only):
                parts = changes.after_the_roll(
                    parts, rider.rule, rider.value, rider.name, act.dice, advantage
                )
                notes.append(rider.note)
        return parts, notes

"""Cards that change creatures: their targets, Apply and Undo."""

from __future__ import annotations

from typing import Literal, Self, TypeVar, cast

from tablehost.kit.common.cards import CARDS, GM_ONLY, Audience, Card, as_posted, find_card, post, worded
from tablehost.kit.creatures.commands import AboutCreatures, Ids, named
from tablehost.kit.creatures.eyes import last_seen
from tablehost.kit.creatures.model import CREATURES, Creature, Vitals
from tablehost.kit.creatures.visibility import SIGHTS, require_seen, sees, sight_of
from tablehost.kit.creatures.vitals import carried, with_vitals
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.command import Command, Offer, Signed, offers
from tablehost.kit.engine.state import Index, State, Value, replace
from tablehost.kit.engine.viewer import Viewer
from tablehost_protocol import Json, Rejected, msg

_TELLS_NOTHING = frozenset(
    (
        *("id", "kind", "seq", "part", "time", "author", "author_name", "offers", "secret", "entered"),
        *("total", "check", "outcome", "targets", "applied", "apply_label", "undone", "healing"),
        *("save", "conditions", "damage_type", "chain_open"),
    )
)
"""The fields of a card that say what happens to its victim, and not who does it."""


class Applied(Value, frozen=True):
    """What a card did to one target."""

    amount: int
    before: Vitals
    after: Vitals
    why: str = ""
    """The sum behind the amount, such as `11 → 7: medium armor`."""
    became: str = ""
    """A threshold that was crossed, such as `bloodied`."""
    seq: int = 0
    """When it was applied."""
    also: str = ""
    """See `Creature.beyond_hp`."""


class Target(Value, frozen=True):
    creature: str
    name: str
    public: bool
    """Whether everyone could see the creature when it was targeted."""
    party: bool
    applied: Applied | None = None

    def visible(self, state: State, viewer: Viewer) -> bool:
        if viewer.is_gm:
            return True
        sight = state.get(SIGHTS, self.creature)
        if sight is None:
            return self.public
        return sight.seen_by(viewer) or (self.public and not sight.hidden)


def targets_for(state: State, who: Viewer, creatures: tuple[str, ...]) -> tuple[Target, ...]:
    sights = [require_seen(state, who, id) for id in dict.fromkeys(creatures)]
    return tuple(Target(sight.id, sight.name, sight.public, sight.party) for sight in sights)


class EffectCard(Card, frozen=True, kw_only=True, tag="effect"):
    """A game subclasses it with what was rolled, and overrides `effect_on` at least."""

    creature: str | None = None
    creature_name: str = ""
    targets: tuple[Target, ...] = ()
    healing: bool = False
    applied: bool = False
    undone: Literal["restored", "reversed"] | None = None
    step: int = 0
    """Goes up with every change that a second click must not repeat."""
    ambush: bool = False
    """Its creature was unseen. The players whom it targets get the card, without what would name it."""

    def effect_on(self, act: Act, creature: Creature) -> tuple[Creature, int, str]:
        """The creature afterwards, the amount, and the sum behind it."""
        amount = self.total or 0
        return creature.healed(amount) if self.healing else creature.hurt(act, amount), amount, ""

    def effect_again(self, act: Act, creature: Creature, amount: int) -> Creature:
        """What the card would have done to the creature as it is, for when an earlier card is undone.

        Override it if `effect_on` could come to another `amount` by now.
        """
        return self.effect_on(act, creature)[0]

    @property
    def has_effect(self) -> bool:
        """False for a miss, which has nothing to apply."""
        return True

    @property
    def in_effect(self) -> bool:
        return self.applied

    @property
    def apply_label(self) -> str:
        return "Apply Healing" if self.healing else "Apply Damage"

    def require_ready(self, state: State) -> None:
        """Raise `Rejected` while something must happen before the card is applied."""

    def target_details(self, state: State, viewer: Viewer, target: Target, numbers: bool) -> Json:
        """More for a target's row, such as the `amount` it is about to take."""
        return {}

    def more_offers(self, state: State, viewer: Viewer) -> list[Offer]:
        return []

    def without_targets(self, removed: tuple[str, ...], *, swapped: bool) -> Self:
        """With `swapped`, the GM puts others in their place."""
        return replace(self, targets=tuple(one for one in self.targets if one.creature not in removed))

    def require_applier(self, state: State, who: Viewer) -> None:
        """Damage is the GM's to apply. A player may apply their own healing to the party."""
        if who.is_gm:
            return
        if not (self.healing and self.played_by(state, who)):
            raise Rejected("not_allowed", "Only a GM can do that.")

    def played_by(self, state: State, who: Viewer) -> bool:
        if who.is_gm:
            return True
        sight = state.get(SIGHTS, self.creature or "")
        return who.is_(sight.owner if sight else None)

    def require_open(self) -> None:
        if self.applied:
            raise Rejected("already_applied", "This card is already applied. Undo it first.")

    def stamped(self, state: State) -> Self:
        sight = state.get(SIGHTS, self.creature or "")
        if sight is None or self.audience != sight.audience:
            return self
        if sight.public and not last_seen(state, sight.id):
            return self
        return replace(self, ambush=True).with_victims(state)

    def with_victims(self, state: State) -> Self:
        if not self.ambush:
            return self
        sights = (state.get(SIGHTS, id) for id in (self.creature or "", *(t.creature for t in self.targets)))
        owners = {sight.owner for sight in sights if sight and sight.owner}
        return replace(self, audience=Audience(tuple(sorted(owners))))

    def censored(self, state: State, viewer: Viewer, shown: Json) -> Json:
        if not self.ambush or viewer.is_gm or sees(state, viewer, self.creature or ""):
            return shown
        title, name = msg("Healing") if self.healing else msg("Attack"), msg("Something unseen")
        kept = {field: value for field, value in shown.items() if field in _TELLS_NOTHING}
        words = {"title": title, "creature_name": name}
        return kept | {"title": str(title), "creature": None, "creature_name": str(name), "words": words}

    def visible(self, state: State, viewer: Viewer) -> bool:
        if self.creature and not viewer.is_gm and not self.ambush:
            sight = state.get(SIGHTS, self.creature)
            if sight and sight.hidden and not viewer.is_(sight.owner):
                return False
        return super().visible(state, viewer)

    def details(self, state: State, viewer: Viewer) -> Json:
        rows = {}
        for target in self.targets:
            if target.visible(state, viewer):
                rows[target.creature] = self._row(state, viewer, target)
        shown: Json = {"creature": self.creature, "creature_name": self.creature_name, "targets": rows}
        if (
            viewer.is_gm
            and (user := state.get(SIGHTS, self.creature or ""))
            and user.name == self.creature_name
        ):
            shown["creature_name"] = user.name_for(viewer)
        found = self.more_offers(state, viewer)
        if self.applied:
            shown["applied"] = True
            if viewer.is_gm or self.healing:
                found += offers(state, viewer, ("Undo", Undo(self.id)))
        elif self.has_effect:
            shown["apply_label"] = self.apply_label
            if viewer.is_gm or self.healing:
                found += offers(state, viewer, (self.apply_label, Apply(self.id)))
        if self.undone:
            # How it was undone would tell a player that a monster's numbers had changed in between.
            open_book = viewer.is_gm or all(t.party for t in self.targets if t.creature in rows)
            shown["undone"] = self.undone if open_book else "undone"
        if self.healing:
            shown["healing"] = True
        shown["offers"] = found
        return shown

    def _row(self, state: State, viewer: Viewer, target: Target) -> Json:
        sight = state.get(SIGHTS, target.creature)
        numbers = sight.numbers_for(viewer) if sight else viewer.is_gm or target.party
        row: Json = {"name": sight.name_for(viewer) if sight and sight.seen_by(viewer) else target.name}
        if sight:
            row |= self.target_details(state, viewer, target, numbers)
        if done := target.applied:
            if done.became:
                row["became"] = done.became
            if numbers:
                row |= {
                    "amount": done.amount,
                    "before": done.before.hp,
                    "after": done.after.hp,
                    "why": done.why,
                }
                if done.also:
                    row["also"] = done.also
                if done.before.temp_hp != done.after.temp_hp:
                    row["temp_hp"] = (done.before.temp_hp, done.after.temp_hp)
        return row


E = TypeVar("E", bound=EffectCard)
_APPLIED_CARDS = Index(CARDS, "in_effect")


def update_card(act: Act, card: E, **fields: object) -> E:
    """Change a card and move its step on."""
    changed = replace(card, step=card.step + 1, **fields)
    act.put(CARDS, changed)
    return changed


def _between(before: Creature, after: Creature, amount: int, why: str, seq: int) -> Applied:
    became = after.milestone if after.milestone != before.milestone else ""
    return Applied(amount, before.vitals, after.vitals, why, became, seq, after.beyond_hp(before))


def apply_card(act: Act, card: EffectCard) -> None:
    targets, said = [], []
    for target in card.targets:
        if creature := act.get(CREATURES, target.creature):
            after, amount, why = card.effect_on(act, creature)
            act.put(CREATURES, after)
            target = replace(target, applied=_between(creature, after, amount, why, act.seq))
            also = after.beyond_hp(creature) if creature.hp == after.hp else ""
            said.append(f"{creature.name} {also or f'{creature.hp} → {after.hp}'}")
        targets.append(target)
    update_card(act, card, targets=tuple(targets), applied=True, undone=None)
    act.log(msg("{title}: {changes}", title=card.heading, changes=tuple(said[:4])))


class AboutCard(Command, frozen=True):
    card: str

    def step(self, state: State, who: Viewer) -> int:
        return find_card(state, who, self.card, EffectCard).step


class Apply(AboutCard, frozen=True):
    command = "card.apply"

    def check(self, state: State, who: Viewer) -> None:
        card = find_card(state, who, self.card, EffectCard)
        card.require_applier(state, who)
        card.require_open()
        if not card.has_effect:
            raise Rejected("nothing_to_apply", "This card has nothing to apply.")
        card.require_ready(state)
        seen = [one for t in card.targets if (one := state.get(SIGHTS, t.creature)) and one.seen_by(who)]
        if not seen:
            raise Rejected("no_targets", "No targets selected. Add one to the card first.")
        if not who.is_gm and not all(sight.party for sight in seen):
            raise Rejected("not_allowed", "Only a GM can apply this outside the party.")

    def run(self, act: Act) -> None:
        apply_card(act, find_card(act, act.who, self.card, EffectCard))


class Undo(AboutCard, frozen=True):
    """Leaves each target as if this card had never been applied. `snapshot` forgets what came later too."""

    command = "card.undo"
    mode: Literal["snapshot", "reverse"] | None = None

    def check(self, state: State, who: Viewer) -> None:
        card = find_card(state, who, self.card, EffectCard)
        card.require_applier(state, who)
        if self.mode == "snapshot":
            who.require_gm()
        if not card.applied:
            raise Rejected("not_applied", "This card is not applied, so there is nothing to undo.")

    def run(self, act: Act) -> Json:
        card = find_card(act, act.who, self.card, EffectCard)
        how = "restored"
        for target in card.targets:
            creature, done = act.get(CREATURES, target.creature), target.applied
            if creature is None or done is None:
                continue
            later = [] if self.mode == "snapshot" else _applied_after(act, card, target)
            if later or (creature.vitals != done.after and self.mode != "snapshot"):
                act.put(CREATURES, _folded_again(act, creature, done, later))
                how = "reversed" if target.public or card.audience else how
            else:
                act.put(CREATURES, with_vitals(creature, done.before))
        update_card(
            act,
            card,
            targets=tuple(replace(t, applied=None) for t in card.targets),
            applied=False,
            undone=how,
        )
        act.log(msg("Undid {title}", title=card.heading))
        return {"mode": how}


def _applied_after(act: Act, undone: EffectCard, hit: Target) -> list[tuple[str, Applied]]:
    """What other cards did to the same creature afterwards, in order."""

    def moment(card: Card, done: Applied | None) -> tuple[int, int, int]:
        return (done.seq if done else 0) or card.seq, *as_posted(card)

    found = sorted(
        (moment(card, target.applied), card.id, target.applied)
        for card in act.find(_APPLIED_CARDS, True)
        for target in cast(EffectCard, card).targets
        if target.creature == hit.creature and target.applied and card.id != undone.id
    )
    return [(id, done) for when, id, done in found if when > moment(undone, hit.applied)]


def _folded_again(act: Act, now: Creature, undone: Applied, later: list[tuple[str, Applied]]) -> Creature:
    """Start before the undone card, and play the later ones and whatever happened between them."""
    creature, stood = with_vitals(now, undone.before), undone.after
    for id, done in later:
        card = cast(EffectCard, act.get(CARDS, id))
        before = with_vitals(creature, carried(creature, stood, done.before))
        creature, stood = card.effect_again(act, before, done.amount), done.after
        rolled = (creature.marks.keys() - before.marks.keys()) & stood.marks.keys() & set(now.rolled_marks)
        creature = creature.marked(**{name: stood.marks[name] for name in rolled})
        again = _between(before, creature, done.amount, done.why, done.seq)
        targets = tuple(replace(t, applied=again) if t.creature == now.id else t for t in card.targets)
        act.put(CARDS, replace(card, targets=targets))
    return with_vitals(creature, carried(creature, stood, now.vitals))


class ChangeTargets(Command, frozen=True):
    command = "card.targets"
    gm_only = True
    card: str
    add: Ids = ()
    remove: Ids = ()

    def check(self, state: State, who: Viewer) -> None:
        find_card(state, who, self.card, EffectCard).require_open()

    def run(self, act: Act) -> None:
        card = find_card(act, act.who, self.card, EffectCard)
        card = card.without_targets(self.remove, swapped=bool(self.add))
        kept = {target.creature: target for target in card.targets}
        added = [target for target in targets_for(act, act.who, self.add) if target.creature not in kept]
        # The step stays: players see it in their offers, and a new target may be secret.
        act.put(CARDS, replace(card, targets=(*kept.values(), *added)).with_victims(act))


class Adjust(AboutCreatures, frozen=True):
    """Typed damage (negative) or healing, past any armor. It leaves a card, so it can be undone."""

    command = "creature.adjust"
    change: Signed

    def run(self, act: Act) -> Json:
        if self.change == 0:
            raise Rejected("bad_request", "Type damage such as -7, or healing such as +3.")
        # The amount would tell players about a monster's hit points.
        open_to_all = all((sight := sight_of(act, id)).public and sight.party for id in self.creatures)
        card = EffectCard(
            kind="adjust",
            total=abs(self.change),
            healing=self.change > 0,
            targets=targets_for(act, act.who, self.creatures),
            audience=None if open_to_all else GM_ONLY,
        )
        act.log(msg("{names}: {change:+}", names=named(act, self.creatures), change=self.change))
        card = post(act, worded(act, card, title=msg("Healing") if self.change > 0 else msg("Damage")))
        apply_card(act, card)
        return {"card": card.id}

"""Cards that change creatures: their targets, Apply and Undo."""

from __future__ import annotations

from typing import Literal, TypeVar

from tablehost.kit.common.cards import CARDS, GM_ONLY, Card, find_card, post, worded
from tablehost.kit.creatures.commands import AboutCreatures, Ids, named
from tablehost.kit.creatures.model import CREATURES, Creature, Vitals
from tablehost.kit.creatures.visibility import SIGHTS, require_seen, sight_of
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.command import Command, Offer, Signed, offers
from tablehost.kit.engine.state import State, Value, replace
from tablehost.kit.engine.viewer import Viewer
from tablehost_protocol import Json, Rejected, msg


class Applied(Value, frozen=True):
    """What a card did to one target."""

    amount: int
    before: Vitals
    after: Vitals
    why: str = ""
    """The sum behind the amount, such as `11 → 7: medium armor`."""
    became: str = ""
    """A threshold that was crossed, such as `bloodied`."""


class Target(Value, frozen=True):
    creature: str
    name: str
    public: bool
    """Whether everyone could see the creature when it was targeted."""
    party: bool
    applied: Applied | None = None

    def visible(self, state: State, viewer: Viewer) -> bool:
        sight = state.get(SIGHTS, self.creature)
        if sight is None:
            return self.public or viewer.is_gm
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

    def effect_on(self, act: Act, creature: Creature) -> tuple[Creature, int, str]:
        """The creature afterwards, the amount, and the sum behind it."""
        amount = self.total or 0
        return creature.healed(amount) if self.healing else creature.hurt(act, amount), amount, ""

    @property
    def has_effect(self) -> bool:
        """False for a miss, which has nothing to apply."""
        return True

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

    def require_applier(self, state: State, who: Viewer) -> None:
        """Damage is the GM's to apply. A player may apply their own healing to the party."""
        if who.is_gm:
            return
        if not (self.healing and self.played_by(state, who)):
            raise Rejected("not_allowed", "Only a GM can do that.")

    def played_by(self, state: State, who: Viewer) -> bool:
        sight = state.get(SIGHTS, self.creature or "")
        return who.controls(sight.owner if sight else None)

    def require_open(self) -> None:
        if self.applied:
            raise Rejected("already_applied", "This card is already applied. Undo it first.")

    def visible(self, state: State, viewer: Viewer) -> bool:
        if self.creature and not viewer.is_gm:
            sight = state.get(SIGHTS, self.creature)
            if sight and sight.hidden and not viewer.is_(sight.owner):
                return False
        return super().visible(state, viewer)

    def details(self, state: State, viewer: Viewer) -> Json:
        rows = {t.creature: self._row(state, viewer, t) for t in self.targets if t.visible(state, viewer)}
        shown: Json = {"creature": self.creature, "creature_name": self.creature_name, "targets": rows}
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
        row: Json = {"name": sight.name if sight and sight.seen_by(viewer) else target.name}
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
                if done.before.temp_hp != done.after.temp_hp:
                    row["temp_hp"] = (done.before.temp_hp, done.after.temp_hp)
        return row


E = TypeVar("E", bound=EffectCard)


def update_card(act: Act, card: E, **fields: object) -> E:
    """Change a card and move its step on."""
    changed = replace(card, step=card.step + 1, **fields)
    act.put(CARDS, changed)
    return changed


def apply_card(act: Act, card: EffectCard) -> None:
    targets, said = [], []
    for target in card.targets:
        if creature := act.get(CREATURES, target.creature):
            after, amount, why = card.effect_on(act, creature)
            act.put(CREATURES, after)
            became = after.milestone if after.milestone != creature.milestone else ""
            target = replace(target, applied=Applied(amount, creature.vitals, after.vitals, why, became))
            said.append(f"{creature.name} {creature.hp} → {after.hp}")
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
        sights = [sight for target in card.targets if (sight := state.get(SIGHTS, target.creature))]
        if not any(sight.seen_by(who) for sight in sights):
            raise Rejected("no_targets", "No targets selected. Add one to the card first.")
        if not who.is_gm and not all(sight.party for sight in sights if sight.seen_by(who)):
            raise Rejected("not_allowed", "Only a GM can apply this outside the party.")

    def run(self, act: Act) -> None:
        apply_card(act, find_card(act, act.who, self.card, EffectCard))


class Undo(AboutCard, frozen=True):
    """Restores each target. If one has changed since, only this card's part is reversed, unless forced."""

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
            vitals = done.before
            if creature.vitals != done.after and self.mode != "snapshot":
                vitals = _reversed(creature.vitals, done)
                how = "reversed" if target.public or card.audience else how
            restored = replace(
                creature, hp=vitals.hp, temp_hp=vitals.temp_hp, conditions=vitals.conditions, marks={}
            )
            act.put(CREATURES, restored.marked(**vitals.marks).settled())
        update_card(
            act,
            card,
            targets=tuple(replace(t, applied=None) for t in card.targets),
            applied=False,
            undone=how,
        )
        act.log(msg("Undid {title}", title=card.heading))
        return {"mode": how}


def _reversed(now: Vitals, done: Applied) -> Vitals:
    before, after = done.before, done.after
    kept = [
        held for held in now.conditions if held in before.conditions or held.id not in _ids(after, before)
    ]
    lost = [held for held in before.conditions if held not in after.conditions]
    marks = {
        name: now.marks.get(name, 0) + before.marks.get(name, 0) - after.marks.get(name, 0)
        for name in now.marks | before.marks
    }
    conditions = {held.id: held for held in (*lost, *kept)}
    hp, temp_hp = now.hp + before.hp - after.hp, now.temp_hp + before.temp_hp - after.temp_hp
    return Vitals(hp, temp_hp, tuple(conditions.values()), marks)


def _ids(vitals: Vitals, not_in: Vitals) -> set[str]:
    return {held.id for held in vitals.conditions if held not in not_in.conditions}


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
        kept = {target.creature: target for target in card.targets if target.creature not in self.remove}
        added = [target for target in targets_for(act, act.who, self.add) if target.creature not in kept]
        # The step stays: players see it in their offers, and a new target may be secret.
        act.put(CARDS, replace(card, targets=(*kept.values(), *added)))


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

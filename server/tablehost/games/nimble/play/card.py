"""The card of a used action: what was rolled, and what that does to each target."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import ClassVar, Self

from tablehost.games.nimble.play.creature import Fighter
from tablehost.games.nimble.play.facts import Guard, guard_of
from tablehost.games.nimble.rules.attack import CHAIN, Part
from tablehost.games.nimble.rules.conditions import CATALOG, boost_text, is_welcome
from tablehost.games.nimble.rules.content import Effect
from tablehost.games.nimble.rules.damage import Blow, damage, half
from tablehost.games.nimble.rules.formulas import number
from tablehost.games.nimble.rules.tables import ARMORS, SHORT
from tablehost.games.nimble.rules.words import condition_name, effect_text
from tablehost.kit import Act, Json, Offer, Rejected, State, Value, Viewer, Words, replace
from tablehost.kit.creatures.effects import EffectCard, Target, targets_for
from tablehost.kit.creatures.model import Creature, slug
from tablehost.kit.engine.rolls import Die


class Save(Value, frozen=True):
    total: int
    passed: bool
    dice: tuple[Die, ...]


class Response(Value, frozen=True):
    """How a target met the attack."""

    choice: str = ""
    """`defend` or `take`."""
    reductions: tuple[tuple[str, int], ...] = ()
    instead_of: str = ""
    rerolled_by: tuple[str, ...] = ()
    """The target's features that have forced a reroll. Each does so once."""
    halved_by: str = ""
    spared_by: str = ""
    shields: Target | None = None
    """Whose place it took by Interposing."""


class Chance(Value, frozen=True):
    """An action that a card offers a creature, because its moment has come."""

    creature: str
    action: str
    trigger: str
    beat: int
    foe: str = ""
    ally: str = ""
    aim: str = "foe"
    repeats: bool = False

    @property
    def key(self) -> str:
        return f"{self.creature}/{self.action}"


_KIND, _OWED = attrgetter("effect.kind"), attrgetter("owed")
_NO_RESPONSE = Response()


class ActionCard(EffectCard, frozen=True, kw_only=True, tag="action"):
    offered: ClassVar[list[Callable[[ActionCard, State, Viewer], list[Offer]]]] = []
    """Further offers, from other packages. Nimble's own are in `use.UsedAction`."""

    action: str = ""
    source: str = ""
    """The kind of feature that was used."""
    caption: str = ""
    description: str = ""
    advantage: int = 0
    parts: tuple[Part, ...] = ()
    effects: tuple[Effect, ...] = ()
    """Those that roll nothing: conditions, notes and the save."""
    notes: tuple[Words, ...] = ()
    edits: tuple[Words, ...] = ()
    saves: dict[str, Save] = {}  # noqa: RUF012
    responses: dict[str, Response] = {}  # noqa: RUF012
    granted: tuple[str, ...] = ()
    """The creatures that this card still offers a weapon attack."""
    from_party: bool = False
    user_added: bool = False
    """The user is a target only for what comes back on them: a backfire, or healing from an attack."""
    tags: tuple[str, ...] = ()
    """What blocks can ask about the action; see `circumstances.of_action`."""
    mana: int = 0
    passed: bool | None = None
    """How its skill check went."""
    free: tuple[str, ...] = ()
    """The user's actions, of which one may follow at no cost in actions."""
    chances: tuple[Chance, ...] = ()
    done: tuple[str, ...] = ()
    """The chances that were taken, and the gains that were given."""

    def happens(self, effect: Effect) -> bool:
        if self.outcome == "miss":
            return effect.on == "miss" or (effect.on == "always" and effect.kind == "note")
        return effect.on != "miss" and (effect.on != "crit" or self.outcome == "crit")

    def missed(self, part: Part) -> bool:
        return part.effect.on != "miss" and (part.outcome or self.outcome) == "miss"

    def counts(self, part: Part) -> bool:
        return part.effect.on_miss != "none" if self.missed(part) else self.happens(part.effect)

    def shows(self, part: Part) -> bool:
        return part.decides or self.counts(part)

    def comes_back(self, part: Part) -> bool:
        if part.effect.kind == "damage":
            return self.missed(part) and part.effect.on_miss == "self"
        return self.harms

    @property
    def harms(self) -> bool:
        return "damage" in map(_KIND, self.parts)

    @property
    def save(self) -> Effect | None:
        if not self.effects:
            return None
        return next((e for e in self.effects if e.kind == "save" and self.happens(e)), None)

    @property
    def chain_open(self) -> bool:
        return any(map(_OWED, self.parts))

    def response(self, creature: str) -> Response:
        return self.responses.get(creature, _NO_RESPONSE)

    def aimed_at(self, creature: str) -> bool:
        return not (self.user_added and creature == self.creature)

    def in_branch(self, effect: Effect, creature: str) -> bool:
        """Until a save is rolled, the card shows what failing it would do."""
        passed = creature in self.saves and self.saves[creature].passed
        return effect.branch is None or passed == (effect.branch == "passed")

    def parts_for(self, creature: str, kind: str) -> list[Part]:
        return [
            part
            for part in self.parts
            if part.effect.kind == kind and self.counts(part) and self.in_branch(part.effect, creature)
            if (creature == self.creature if self.comes_back(part) else self.aimed_at(creature))
        ]

    def conditions_for(self, creature: str) -> list[Effect]:
        return [
            effect
            for effect in self.effects
            if effect.kind == "condition" and effect.on != "miss" and self.happens(effect)
            if self.in_branch(effect, creature) and self.aimed_at(creature)
            if not self.response(creature).spared_by
        ]

    def damage_to(self, creature: str, guard: Guard) -> tuple[int, str]:
        passed = creature in self.saves and self.saves[creature].passed
        blows, response = [], self.response(creature)
        if response.spared_by:
            return 0, response.spared_by
        for part in self.parts_for(creature, "damage"):
            effect = part.effect
            grazed = self.missed(part) and effect.on_miss == "half"
            halved = "missed" if grazed else "saved" * (passed and effect.half_on_pass)
            past_armor = effect.ignore_armor or self.outcome == "crit"
            blows.append(Blow(part.total - part.flat, part.flat, effect.damage_type, past_armor, halved))
        if not blows:
            return 0, "saved" * (passed and self.harms)
        main = self.parts[0]
        if guard.max_hp < main.slays_below and self.aimed_at(creature):
            return max(guard.max_hp, self.total or 0), "slain outright"
        defenses = guard.defenses
        if main.armor_steps:
            defenses = defenses._replace(
                armor=ARMORS[max(0, ARMORS.index(defenses.armor) - main.armor_steps)]
            )
        if defenses.armor in main.ignores or (guard.sundered and "melee" in self.tags):
            blows = [blow._replace(past_armor=True) for blow in blows]
        if response.halved_by:
            blows = [blow._replace(halved_by=response.halved_by) for blow in blows]
        return damage(blows, defenses, response.reductions + guard.reductions)

    def amount_for(self, creature: str, guard: Guard) -> tuple[int, str]:
        if self.harms and (self.aimed_at(creature) or self.parts_for(creature, "damage")):
            return self.damage_to(creature, guard)
        healing = sum(part.total for part in self.parts_for(creature, "healing"))
        temporary = sum(part.total for part in self.parts_for(creature, "temp_hp"))
        return healing or temporary, "healed" * self.harms if healing or not temporary else "temporary HP"

    def effect_on(self, act: Act, creature: Creature) -> tuple[Creature, int, str]:
        assert isinstance(creature, Fighter)
        id, guard, crit = creature.id, guard_of(act, creature.id), self.outcome == "crit"
        amount, why = self.amount_for(id, guard)
        reasons = [why] if why else []
        if crit and amount and self.parts_for(id, "damage") and creature.has("concentration"):
            reasons.append("DC 10 STR save to keep Concentration")
        immune = (e for e in self.conditions_for(id) if slug(e.condition) in guard.immune_to)
        reasons += (f"cannot be {condition_name(effect.condition)}" for effect in immune)
        return self._affected(act, creature, amount, guard), amount, "; ".join(reasons)

    def effect_again(self, act: Act, creature: Creature, amount: int) -> Creature:
        """Its armor or resistances may have changed since, so the amount is not worked out again."""
        return self._affected(act, creature, amount, guard_of(act, creature.id))

    def _affected(self, act: Act, creature: Creature, amount: int, guard: Guard) -> Creature:
        assert isinstance(creature, Fighter)
        id = creature.id
        if self.parts_for(id, "damage"):
            creature = creature.hurt(act, amount, crit=self.outcome == "crit")
        if healing := sum(part.total for part in self.parts_for(id, "healing")):
            creature = creature.healed(healing)
        if temporary := sum(part.total for part in self.parts_for(id, "temp_hp")):
            creature = replace(creature, temp_hp=max(creature.temp_hp, temporary))
        for effect in self.conditions_for(id):
            if slug(effect.condition) not in guard.immune_to:
                size = number(effect.formula or "1", {})
                creature = creature.boosted(
                    condition_name(effect.condition), effect.rounds, effect.boost, size
                )
        return creature

    @property
    def has_effect(self) -> bool:
        for part in self.parts:
            if self.counts(part):
                return True
        return any(e.kind == "condition" and e.on != "miss" and self.happens(e) for e in self.effects)

    @property
    def apply_label(self) -> str:
        return "Apply Damage" if self.harms else "Apply Healing" if self.parts else "Apply Effects"

    def require_ready(self, state: State) -> None:
        if self.chain_open:
            raise Rejected("chain_open", "The crit is still rolling. Roll Again first.")

    def more_offers(self, state: State, viewer: Viewer) -> list[Offer]:
        if self.applied or not self.offered:
            return []
        return [offer for find in self.offered for offer in find(self, state, viewer)]

    def without_targets(self, removed: tuple[str, ...], *, swapped: bool) -> Self:
        """Whoever had stepped in gives the place back to the ally."""
        stepping_back = {id: ally for id in removed if (ally := self.response(id).shields)}
        rows = (row if swapped else stepping_back.get(row.creature, row) for row in self.targets)
        return replace(
            self,
            targets=tuple({row.creature: row for row in rows if row.creature not in removed}.values()),
            responses={id: one for id, one in self.responses.items() if id not in stepping_back},
        )

    def target_details(self, state: State, viewer: Viewer, target: Target, numbers: bool) -> Json:
        id = target.creature
        row: Json = {}
        response, save = self.response(id), self.saves.get(id)
        if response.choice:
            row["response"] = response.choice
        if response.instead_of:
            row["instead_of"] = response.instead_of
        if save and self.save:
            row["save"] = {"passed": save.passed} | (
                {
                    "check": save.total,
                    "dice": [die.shown() for die in save.dice],
                    "entered": any(die.entered for die in save.dice),
                }
                if numbers
                else {}
            )
        if not numbers or self.applied or not self.has_effect:
            return row
        guard = guard_of(state, id)
        amount, why = self.amount_for(id, guard)
        if self.parts:
            row |= {"amount": amount, "why": why}
        if response.reductions or response.halved_by or response.spared_by:
            row["incoming"] = replace(self, responses={}).damage_to(id, guard)[0]
        if guard.hero_armor is not None and amount and not response.choice and self.defendable(id):
            row["defend"] = {
                "incoming": amount,
                "armor": guard.hero_armor,
                "after": max(0, amount - guard.hero_armor),
            }
        return row

    def defendable(self, creature: str) -> bool:
        return creature != self.creature and not self.chain_open and bool(self.parts_for(creature, "damage"))

    def details(self, state: State, viewer: Viewer) -> Json:
        shown = super().details(state, viewer)
        if self.parts and not self.applied and self.played_by(state, viewer):
            shown["editable"] = True
        shown.update(self._roll_shown())
        return shown

    def _roll_shown(self) -> Json:
        """What was rolled looks the same to every audience, and after Apply and Undo."""
        last, shown = _ROLLS_SHOWN.get(self.id, (None, {}))
        if last is not self:
            if not last or _WITHOUT_APPLY(last) != _WITHOUT_APPLY(self):
                shown = self._show_roll()
            if len(_ROLLS_SHOWN) >= _ROLLS_KEPT:
                _ROLLS_SHOWN.clear()
            _ROLLS_SHOWN[self.id] = self, shown
        return shown

    def _show_roll(self) -> Json:
        live = [effect for effect in self.effects if self.happens(effect)]
        notes = (*self.notes, *(e.text for e in live if e.kind == "note" and not e.branch))
        lines = {name: words for name, words in (("notes", notes), ("edits", self.edits)) if words}
        extras = {
            "action": self.action,
            "source": self.source,
            "caption": self.caption,
            "description": self.description,
            "advantage": self.advantage,
            "damage_type": next((p.effect.damage_type for p in self.parts if p.effect.damage_type), ""),
            "parts": [self._show_part(part) for part in self.parts if self.shows(part)],
            "chain": sum(die.term == CHAIN for die in self.dice),
            "chain_open": self.chain_open,
            **{name: [str(line) for line in words] for name, words in lines.items()},
            "words": {**self.words, **lines},
            "conditions": [_pill(effect) for effect in live if effect.kind == "condition"],
            "save": self.save and self._show_save(self.save, live),
        }
        return {name: value for name, value in extras.items() if value}

    def _show_part(self, part: Part) -> Json:
        effect = part.effect
        kind = effect.damage_type or {"temp_hp": "temporary HP"}.get(effect.kind, effect.kind)
        shown = {
            "label": part.label or kind,
            "formula": "" if part.label and effect.formula == "0" else effect.formula,
            "total": part.total,
            "dice": len(part.dice),
        }
        return shown | {"missed": True} if self.missed(part) else shown

    def _show_save(self, save: Effect, live: list[Effect]) -> Json:
        branches: dict[str, list[str]] = {"failed": [], "passed": []}
        for part in filter(self.counts, self.parts):
            effect = part.effect
            if effect.half_on_pass or effect.branch:
                branches[effect.branch or "failed"].append(
                    effect_text(replace(effect, formula=str(part.total)))
                )
            if effect.half_on_pass:
                branches["passed"].append(effect_text(replace(effect, formula=str(half(part.total)))))
        for effect in live:
            if effect.branch:
                branches[effect.branch].append(effect.text or effect_text(effect))
        label = f"DC {save.formula} {SHORT[save.stat]} save"
        return {"stat": save.stat, "dc": int(save.formula), "label": label, **branches}


_ROLLS_SHOWN: dict[str, tuple[ActionCard, Json]] = {}
_ROLLS_KEPT = 1000
_WITHOUT_APPLY = partial(replace, targets=(), applied=False, undone=None, step=0)


def _pill(effect: Effect) -> Json:
    known = CATALOG.get(slug(effect.condition))
    return {
        "id": slug(effect.condition),
        "name": condition_name(effect.condition),
        "text": known.text if known else boost_text(effect.boost, effect.formula or "1"),
        "good": is_welcome(effect),
        "rounds": effect.rounds,
        "branch": effect.branch,
    }


def summed_up(act: Act, card: ActionCard, parts: tuple[Part, ...]) -> ActionCard:
    """The card with these parts, and the outcome, dice, total and targets that follow from them."""
    outcomes = {part.outcome for part in parts}
    card = replace(
        card, parts=parts, outcome=next((o for o in ("crit", "hit", "miss") if o in outcomes), None)
    )
    dice = tuple(die for part in parts if card.shows(part) for die in part.dice)
    counted = [part for part in parts if card.counts(part)]
    total = sum(
        half(part.total) if card.missed(part) and part.effect.on_miss == "half" else part.total
        for part in counted
        if (part.effect.kind == "damage") == card.harms and part.effect.branch != "passed"
    )
    targets = tuple(target for target in card.targets if card.aimed_at(target.creature))
    user = card.creature or ""
    added = any(map(card.comes_back, counted)) and all(target.creature != user for target in targets)
    return replace(
        card,
        dice=dice or (() if parts else card.dice),
        entered=card.entered or any(die.entered for die in dice),
        total=total if parts else card.total,
        targets=targets + (targets_for(act, act.who, (user,)) if added else ()),
        user_added=added,
    )

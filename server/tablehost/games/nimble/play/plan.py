"""What using an action would roll and cost. The preview and the roll itself share it."""

from collections.abc import Iterator
from itertools import groupby
from typing import Annotated, Literal

from msgspec import Meta, Struct

from tablehost.games.nimble.play import circumstances, facts
from tablehost.games.nimble.play.card import ActionCard
from tablehost.games.nimble.play.creature import Fighter, fighter
from tablehost.games.nimble.play.prices import Bill
from tablehost.games.nimble.play.riders import Riders
from tablehost.games.nimble.play.sheets import action_of
from tablehost.games.nimble.rules import attack, formulas
from tablehost.games.nimble.rules import blocks as b
from tablehost.games.nimble.rules.attack import POOL, Part
from tablehost.games.nimble.rules.conditions import CATALOG, HELPLESS
from tablehost.games.nimble.rules.content import Activation, Advantage, Effect, Small, Upcast
from tablehost.games.nimble.rules.deeds import Gain, OnlyIf, SkillCheck
from tablehost.games.nimble.rules.formulas import Forgiving, filled, number, plus
from tablehost.games.nimble.rules.moments import circumstances_text
from tablehost.games.nimble.rules.predicates import holds
from tablehost.games.nimble.rules.sheet import Owned
from tablehost.games.nimble.rules.tables import identifier
from tablehost.games.nimble.rules.upcasting import by_hand, upcast
from tablehost.games.nimble.rules.words import spaced
from tablehost.games.nimble.settings import heed, must_weigh
from tablehost.kit import Act, Message, Rejected, State, Viewer, Words, derived, msg, plural, replace
from tablehost.kit.combat.order import active_turn
from tablehost.kit.common.cards import CARDS
from tablehost.kit.creatures.commands import Ids
from tablehost.kit.creatures.visibility import sight_of
from tablehost.kit.engine.rolls import Die
from tablehost.kit.engine.state import not_found

Sides = Annotated[int, Meta(ge=2, le=1000)]
Places = Annotated[tuple[Small, ...], Meta(max_length=100)]
_ROLLED = ("damage", "healing", "temp_hp")
_ON: dict[str, Literal["hit", "crit", "miss"]] = {"onHit": "hit", "onCrit": "crit", "onMiss": "miss"}


class Setup(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The activation dialog's fields."""

    creature: str
    action: str
    targets: Ids = ()
    advantage: Advantage = 0
    modifier: str | int = ""
    primary_modifier: Annotated[int, Meta(ge=-100, le=100)] = 0
    dice: Annotated[tuple[Sides, ...], Meta(max_length=200)] | None = None
    """The sides of each die, in place of the action's own."""
    mana: Small | None = None
    upcast_choice: Small = 0
    bonuses: tuple[str, ...] = ()
    spend: dict[str, Places] = {}
    """By pool, the places of the dice to spend. For a counter only their number matters."""
    opportunity: bool = False
    granted_by: str | None = None
    """The card that offers this attack out of turn."""
    confirm: bool = False
    answers: str | None = None
    """The card that offers this action because its moment has come."""
    amounts: Annotated[dict[str, Small], Meta(max_length=100)] = {}
    """By the id of the action or of a bonus, the amount chosen for it."""
    skill: str = ""


def owned_by(state: State, creature: str, action: str) -> Owned:
    """The action as it plays."""
    if (own := action_of(state, creature, action)) is None:
        raise not_found("action")
    return own


def chosen_faces(creature: Fighter, pool: str, places: tuple[int, ...]) -> list[int]:
    faces = creature.pools.get(pool, ())
    if len(set(places)) < len(places) or any(place >= len(faces) for place in places):
        raise Rejected(
            "bad_request",
            plural(
                "That pool holds {count} die. Choose among them.",
                "That pool holds {count} dice. Choose among them.",
                len(faces),
            ),
        )
    return [faces[place] for place in places]


def cost_warnings(
    state: State, creature: Fighter, actions: int, reaction: str | None, *, any_turn: bool = False
) -> list[Words]:
    name, warnings = creature.name, list[Words]()
    if stopped := next(
        (id for id in creature.all_conditions if id in (*HELPLESS, "dead", "petrified")), None
    ):
        warnings.append(msg("{name} is {condition}.", name=name, condition=Message(CATALOG[stopped].name)))
    if not creature.fighting:
        return warnings
    if reaction in creature.reactions:
        warnings.append(msg("{name} has used that reaction in this round.", name=name))
    needs_turn = actions and not reaction and not any_turn
    if needs_turn and not ((turn := active_turn(state)) and creature.id in turn.creatures):
        warnings.append(msg("It is not {name}'s turn.", name=name))
    if actions > (left := creature.actions_left(creature.profile(state))):
        warnings.append(
            plural(
                "This takes {count} action, and {name} has {left}.",
                "This takes {count} actions, and {name} has {left}.",
                actions,
                name=name,
                left=left,
            )
        )
    return warnings


def require_reaction(
    state: State, who: Viewer, id: str, reaction: str, *, confirmed: bool, cost: int = 1
) -> None:
    if not who.is_gm and not facts.can_react(state, id, reaction):
        raise Rejected(
            "reaction_used",
            msg("{name} cannot use that reaction again in this round.", name=sight_of(state, id).name),
        )
    if must_weigh(state, who, confirmed=confirmed):
        heed(state, who, cost_warnings(state, fighter(state, id), cost, reaction), confirmed=confirmed)


class Plan:
    def __init__(self, state: State, setup: Setup) -> None:
        self.state, self.setup = state, setup
        self.creature = fighter(state, setup.creature)
        self.profile = profile = self.creature.profile(state)
        self.own = owned_by(state, setup.creature, setup.action)
        self.feature = feature = self.own.feature
        self.notes: list[Words] = []
        self.edits: list[Words] = []
        self.giver = _card(state, setup.granted_by)
        self.answered = _card(state, setup.answers)
        self.cast = self._mana_asked()
        self.tags = self._tags()
        asks = profile.asks_about_targets
        aimed = circumstances.of_targets(state, self.creature, setup.targets) if asks else ()
        user = circumstances.of_user(state, self.creature)
        self.situation = user.plus((*self.tags, *aimed), (("mana", self.cast),))
        self.references = self._references()
        self.riders = riders = Riders(
            state, self.creature, self.own, self.situation, self.references, setup.amounts
        )
        riders.tick([id for id in dict.fromkeys(setup.bonuses) if id in riders.optional])
        higher = max(0, riders.total("castHigher"))
        self.references = Forgiving(riders.references_for(self.own))
        self.references["mana"] += higher
        self.references["extra"] += higher
        self.activation = self._activation()
        base = setup.advantage - setup.opportunity
        base = max(base, 0) if riders.any("noDisadvantage") else base
        self.advantage = max(-7, min(base + riders.total("advantage"), 6))
        self.is_free = bool(
            self.giver and self.own.id in self.giver.free and self.giver.creature == setup.creature
        )
        usual = 1 if setup.opportunity else self.activation.actions
        self.actions = 0 if self.is_free else max(0, usual + riders.total("actions"))
        self.bill = self._bill()
        self.mana = self.bill.amounts["mana"]
        self.reaction = (
            "opportunity" if setup.opportunity else self.own.id if self.activation.reaction else None
        )
        self.delivery = "ranged" if self.activation.ranged and not setup.opportunity else "melee"
        self.consumer = next((r for r in profile.each(b.DiceConsumer, self.own) if r.mode == "manual"), None)
        self.spend = dict(setup.spend)

        effects = [effect for effect in self.activation.effects if holds(effect.predicate, profile.facts)]
        effects += self._block_effects() + self._conditions_given()
        self.pool_effects = [effect for effect in effects if effect.kind == "pool"]
        self.effects = [self._worked_out(e) for e in effects if e.kind not in (*_ROLLED, "pool")]
        rolled = sorted((e for e in effects if e.kind in _ROLLED), key=lambda effect: effect.kind != "damage")
        self.attacks = bool(rolled) and rolled[0].kind == "damage"
        self.parts = [Part(replace(e, formula=filled(e.formula, self.references))) for e in rolled]
        self.parts = riders.with_dice_swapped(self.parts)
        self.own_formula = self.parts[0].effect.formula if self.parts else ""
        if self.consumer and not self.attacks:
            held = len(self.creature.pools.get(self.consumer.pool_identifier, ()))
            wanted = max(1, profile.value(self.consumer.cost))
            self.spend.setdefault(self.consumer.pool_identifier, tuple(range(min(wanted, held))))
        if self.parts:
            self.parts[0] = self._main_part(self.parts[0].effect)
        self.parts = riders.before_the_roll(self.parts, self.bill)
        self.notes += riders.notes
        if setup.opportunity and (not self.attacks or (feature.activation.ranged and not self._thrown)):
            raise Rejected("bad_request", "An opportunity attack must be a melee attack.")

    @property
    def _thrown(self) -> bool:
        return bool(self.feature.item and "thrown" in self.feature.item.properties)

    def _tags(self) -> set[str]:
        tags = circumstances.of_action(self.profile, self.feature)
        tags |= {"first"} if not self.creature.attacks else set()
        tags |= {"opportunity"} if self.setup.opportunity else set()
        tags |= {"check"} if self.check else set()
        return tags | ({f"via:{identifier(self.giver.title)}"} if self.giver else set())

    @property
    def check(self) -> SkillCheck | None:
        return next(self.profile.each(SkillCheck, self.own), None)

    def _references(self) -> Forgiving:
        found, activation = circumstances.references(self.state, self.creature), self.feature.activation
        tier = self.feature.spell.tier if self.feature.spell else 0
        found.update(
            mana=self.cast, extra=self.cast - tier, actions=activation.actions, range=activation.distance
        )
        if card := self.answered:
            id = self.creature.id
            hit = id != card.creature and any(row.creature == id for row in card.targets)
            found["damage"] = (
                card.damage_to(id, facts.guard_of(self.state, id))[0] if hit else card.total or 0
            )
        return found

    def _mana_asked(self) -> int:
        spell, setup = self.feature.spell, self.setup
        tier = spell.tier if spell else 0
        mana = tier if setup.mana is None else setup.mana
        if mana == tier:
            return mana
        if spell is None or not tier or not tier < mana <= self.profile.top_tier:
            name, top = self.feature.name, self.profile.top_tier
            if not tier:
                raise Rejected("bad_request", msg("{name} takes no mana.", name=name))
            raise Rejected(
                "bad_request",
                msg("{name} takes from {least} to {most} mana.", name=name, least=tier, most=top),
            )
        return mana

    def _activation(self) -> Activation:
        activation, spell, extra = self.feature.activation, self.feature.spell, self.references["extra"]
        if spell and extra:
            if self.setup.upcast_choice >= max(len(spell.upcasts), 1):
                raise Rejected(
                    "bad_request", msg("{name} has no such way to be upcast.", name=self.feature.name)
                )
            choice = spell.upcasts[self.setup.upcast_choice] if spell.upcasts else Upcast()
            note = msg("Upcast with {mana} mana", mana=self.references["mana"])
            self.notes.append(_labelled(note, choice.label) if choice.label else note)
            if left := by_hand(self.feature, choice):
                self.notes.append(msg("By hand, for each extra mana: {what}", what=left))
            activation = upcast(activation, choice.deltas, min(extra, 20))
        if not self.riders.any("range", "targets"):
            return activation
        distance = max(1, max(activation.distance, 1) + self.riders.total("range"))
        return replace(
            activation, distance=distance, targets=activation.targets + self.riders.total("targets")
        )

    def _bill(self) -> Bill:
        bill = Bill(self.state, self.creature).add(self.own, self.references)
        bill.amounts["mana"] += max(0, self.cast + self.riders.total("mana"))
        for own in self.riders.paying.values():
            if own.id != self.own.id:
                bill.add(own, self.riders.references_for(own))
        overdrawn = next(self.riders.early("overdraw"), None)
        if overdrawn and bill.amounts["mana"] > self.creature.mana:
            bill.amounts["mana"] = self.creature.mana
            bill.amounts["hp"] += overdrawn.amount
        self.notes += bill.notes()
        return bill

    def rolled(self, act: Act) -> tuple[Part, ...]:
        """Its dice, with the riders that wait for them."""
        parts = tuple(attack.roll(p, act.dice, self.advantage * (i == 0)) for i, p in enumerate(self.parts))
        shift = self.setup.primary_modifier
        if self.attacks and len(self.setup.targets) == 1:
            target = fighter(act, self.setup.targets[0])
            shift += target.boost("opening") - target.boost("wary")
        if parts and shift:
            parts = (attack.shift_primary(parts[0], shift), *parts[1:])
            self.edits.append(msg("Primary die {change:+}", change=shift))
        parts, notes = self.riders.after_the_roll(act, parts, self.setup.targets, self.advantage)
        self.notes += notes
        return parts

    def gains(self) -> Iterator[tuple[Gain, Forgiving]]:
        """What using it gives, with the features that are used along with it."""
        for own in ({self.own.id: self.own} | self.riders.paying).values():
            references = self.references if own is self.own else self.riders.references_for(own)
            for rule in self.profile.each(Gain, own):
                if rule.trigger == "onUse" and self.situation.fits(rule.only):
                    yield rule, references

    def goes_on_card(self, rule: Gain) -> bool:
        """A condition for the target of an attack waits for the hit, and for Apply."""
        return "attack" in self.tags and rule.what == "condition" and rule.to == "targets"

    def _conditions_given(self) -> list[Effect]:
        standing = (
            (rule, self.references)
            for moment in ("onAttack", "onHit", "onCrit")
            for _, rule in self.profile.moments.get(moment, ())
            if isinstance(rule, Gain) and self.situation.fits(rule.only)
        )
        return [
            Effect(
                "condition",
                on="crit" if rule.trigger == "onCrit" else "hit",
                formula=str(number(rule.amount, references)) * (rule.boost != "none"),
                condition=rule.identifier,
                rounds=rule.rounds or None,
                boost=rule.boost,
            )
            for rule, references in (*self.gains(), *standing)
            if self.goes_on_card(rule)
        ]

    def _block_effects(self) -> list[Effect]:
        marks = self.profile.each(b.MarkTarget, self.own)
        return [Effect("condition", condition=rule.flag_key) for rule in marks] + [
            Effect(
                "condition", on=_ON.get(r.trigger, "always"), condition=r.condition, rounds=r.rounds or None
            )
            for r in self.profile.each(b.ApplyCondition, self.own)
            if r.target == "targets"
        ]

    def _worked_out(self, effect: Effect) -> Effect:
        if effect.boost != "none":
            return replace(effect, formula=str(number(effect.formula or "1", self.references)))
        if effect.kind != "save":
            return effect
        # A DC that begins with a sign was upcast, and goes on top of the usual one.
        base = self.profile.save_dc if effect.formula[:1] in ("", "+") else 0
        return replace(effect, formula=str(base + number(effect.formula, self.references)))

    def fits(self, rule: b.DamageBonus | b.ConditionalBonus) -> bool:
        source = "spell" if self.feature.spell else "weapon"
        return self.attacks and rule.delivery in ("any", self.delivery) and rule.source in ("any", source)

    def optional_bonuses(self) -> dict[str, tuple[str, b.ConditionalBonus]]:
        return {
            f"{own.id}.{index}": (rule.label or own.feature.name, rule)
            for index, (own, rule) in enumerate(self.profile.rules)
            if isinstance(rule, b.ConditionalBonus) and self.fits(rule)
        }

    def auto_pools(self) -> list[str]:
        """The pools whose dice add to this attack without being spent."""
        rules = self.profile.each(b.DiceConsumer) if self.attacks and not self.feature.spell else ()
        fitting = (
            r for r in rules if r.mode == "autoBonus" and r.bonus_on_attack_delivery in ("any", self.delivery)
        )
        return [
            id
            for id in dict.fromkeys(r.pool_identifier for r in fitting)
            if id in self.profile.resources.pools
        ]

    def _main_part(self, effect: Effect) -> Part:
        profile, item = self.profile, self.feature.item
        formula = self._edited(effect.formula)
        for label, bonus in self._bonuses(effect):
            formula = plus(formula, bonus := filled(bonus, profile.references))
            self.notes.append(_labelled(label, bonus if bonus[0] == "-" else "+" + bonus))
        if typed := str(self.setup.modifier).strip():
            # A typed reference must exist, unlike one in imported content.
            formula = plus(formula, typed := filled(typed, dict(profile.references)))
            self.notes.append(_labelled(msg("Modifier"), typed if typed[0] == "-" else "+" + typed))
        effect = replace(effect, formula=filled(formula, {}))
        if not self.attacks:
            return Part(effect)
        never = self.creature.kind == "minion" or profile.block.flunky
        if not never and not profile.proficient(self.feature):
            never = True
            self.notes.append("Not proficient, so it cannot crit")
        single = not self.activation.area
        effect = replace(
            effect, can_crit=effect.can_crit and single and not never, can_miss=effect.can_miss and single
        )
        vicious = bool(item and "vicious" in item.properties)
        return Part(effect, self._pool_dice(), decides=True, vicious=vicious, brutal=profile.block.brutal)

    def _edited(self, formula: str) -> str:
        if self.setup.dice is None:
            return formula
        if not formulas.is_plain(formula):
            raise Rejected(
                "bad_request",
                msg("The dice of {formula} cannot be swapped. Add a modifier instead.", formula=formula),
            )
        dice = [f"{len(list(run))}d{sides}" for sides, run in groupby(self.setup.dice)]
        edited = formulas.written(dice, formulas.flat_part(formula))
        if edited != formula:
            self.edits.append(msg("Before the roll: {old} → {new}", old=formula, new=edited))
        return edited

    def _bonuses(self, effect: Effect) -> list[tuple[str, str]]:
        profile, found = self.profile, []
        for own, rule in profile.rules:
            if (
                isinstance(rule, b.DamageBonus)
                and self.fits(rule)
                and rule.damage_type in ("", effect.damage_type)
            ):
                found.append((rule.label or own.feature.name, rule.value))
        optional = self.optional_bonuses() if self.setup.bonuses else {}
        if self.attacks and self.creature.marks:
            boosts = (boost for boost in self.creature.boosts if boost[1] in ("damage", "nextDamage"))
            found += [(spaced(id), str(amount)) for id, _, amount in boosts]
        for id in dict.fromkeys(self.setup.bonuses):
            if id in self.riders.optional:
                continue
            if id not in optional:
                raise not_found("bonus")
            label, chosen = optional[id]
            self.advantage = max(-6, min(self.advantage + chosen.advantage, 6))
            found += [(label, chosen.damage_bonus)] * bool(chosen.damage_bonus)
            if chosen.advantage:
                self.notes.append(msg("{name}: advantage {count:+}", name=label, count=chosen.advantage))
        for id, places in self.spend.items():
            if places and (counter := profile.resources.counters.get(id)) and counter.sides:
                self.bill.counters[id] += len(places)
                found.append((counter.name, f"{len(places)}d{counter.sides}"))
        potion = effect.kind == "healing" and self.feature.item and self.feature.item.type == "consumable"
        if (
            potion
            and (more := profile.total(b.HealingPotionBonus))
            and (terms := formulas.dice_terms(effect.formula))
        ):
            found.append(("Stronger potions", f"{more}d{terms[0].sides}"))
        return found

    def _pool_dice(self) -> tuple[Die, ...]:
        dice, auto = [], self.auto_pools()
        for id, pool in self.profile.resources.pools.items():
            held = self.creature.pools.get(id, ())
            if faces := held if id in auto else chosen_faces(self.creature, id, self.spend.get(id, ())):
                dice += [Die(pool.sides, face, POOL, mark="pool") for face in faces]
                self.notes.append(_labelled(pool.name, f"+{sum(faces)}"))
        return tuple(dice)

    @property
    def rushes(self) -> bool:
        """Whether it is one of a hero's attacks in their own turn, each of which is harder than the last."""
        if not (self.attacks and self.creature.fighting and self.creature.kind == "hero") or self.reaction:
            return False
        turn, effect = active_turn(self.state), self.parts[0].effect
        return bool(turn and self.creature.id in turn.creatures) and (effect.can_miss or effect.can_crit)

    def warnings(self) -> list[Words]:
        creature, resources = self.creature, self.profile.resources
        granted = self.setup.granted_by is not None or self.setup.answers is not None
        warnings = cost_warnings(self.state, creature, self.actions, self.reaction, any_turn=granted)
        warnings += self.bill.shortfalls()
        if self.feature.spell and creature.has("silenced"):
            warnings.append(msg("{name} is Silenced.", name=creature.name))
        if self.profile.set_aside(self.feature):
            warnings.append(msg("{name} cannot use this in the present form.", name=creature.name))
        if self.own.id not in self.profile.extras and self.own.id not in self.profile.sheet.features:
            warnings.append(msg("{name} does not have this action now.", name=creature.name))
        for rule in self.profile.each(OnlyIf, self.own):
            if not self.situation.fits(rule.only, unknown=("target:",) * (not self.setup.targets)):
                warnings.append(msg("This calls for: {what}.", what=circumstances_text(rule.only)))
        pool = self.consumer and not self.attacks and resources.pools.get(self.consumer.pool_identifier)
        if pool and not self.spend.get(pool.id):
            warnings.append(msg("This spends {name}, and none are at hand.", name=pool.name))
        return warnings

    def paid(self) -> Fighter:
        """The creature once it has paid."""
        creature = self.bill.settled(self.creature.paying(self.actions, self.reaction))
        if self.attacks and creature.conditions:
            creature = creature.without_condition("despair").without_condition("helped")
            creature = creature.without_boosts("advantage", "nextDamage")
        if self.rushes:
            creature = replace(creature, attacks=creature.attacks + 1)
        return replace(creature, idle=-1) if self.attacks and creature.toggles else creature


@derived
def affordable(state: State, creature: str, action: str, opportunity: bool) -> bool:
    """Whether a card should offer it. Lacking actions is only a warning, and does not count."""
    try:
        plan = Plan(state, Setup(creature, action, opportunity=opportunity))
    except Rejected:
        return False
    ready = action in plan.profile.at_hand and not plan.creature.dead
    return ready and plan.reaction not in plan.creature.reactions and not plan.bill.shortfalls()


def _card(state: State, id: str | None) -> ActionCard | None:
    card = state.get(CARDS, id) if id else None
    return card if isinstance(card, ActionCard) else None


def _labelled(name: Words, what: str) -> Message:
    return msg("{name}: {what}", name=name, what=what)

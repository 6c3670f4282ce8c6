"""What using an action would roll and cost. The preview and the roll itself share it."""

from itertools import groupby
from typing import Annotated, Literal

from msgspec import Meta, Struct

from tablehost.games.nimble.play import facts
from tablehost.games.nimble.play.creature import Fighter, fighter
from tablehost.games.nimble.play.sheets import FEATURES
from tablehost.games.nimble.rules import blocks as b
from tablehost.games.nimble.rules import formulas
from tablehost.games.nimble.rules.attack import POOL, Part
from tablehost.games.nimble.rules.conditions import CATALOG, HELPLESS
from tablehost.games.nimble.rules.content import Activation, Advantage, Effect, Small
from tablehost.games.nimble.rules.formulas import filled, plus
from tablehost.games.nimble.rules.predicates import holds
from tablehost.games.nimble.rules.sheet import Owned
from tablehost.games.nimble.rules.upcasting import upcast
from tablehost.games.nimble.settings import heed, must_weigh
from tablehost.kit import Message, Rejected, State, Viewer, Words, msg, plural, replace
from tablehost.kit.combat.order import active_turn
from tablehost.kit.creatures.commands import Ids
from tablehost.kit.creatures.model import slug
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


def owned_by(state: State, creature: str, action: str) -> Owned:
    own = state.get(FEATURES, action)
    if own is None or own.creature != creature:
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
        self.advantage = setup.advantage - setup.opportunity
        self.mana, self.activation = self._cast()
        self.actions = 1 if setup.opportunity else self.activation.actions
        self.reaction = (
            "opportunity" if setup.opportunity else self.own.id if self.activation.reaction else None
        )
        self.delivery = "ranged" if self.activation.ranged and not setup.opportunity else "melee"
        self.counters = {
            rule.pool_identifier or slug(feature.name): profile.value(rule.cost)
            for rule in profile.each(b.ChargeConsumer, self.own)
        }
        self.consumer = next((r for r in profile.each(b.DiceConsumer, self.own) if r.mode == "manual"), None)
        self.spend = dict(setup.spend)

        effects = [effect for effect in self.activation.effects if holds(effect.predicate, profile.facts)]
        effects += self._block_effects()
        self.pool_effects = [effect for effect in effects if effect.kind == "pool"]
        self.effects = [self._with_dc(e) for e in effects if e.kind not in (*_ROLLED, "pool")]
        rolled = sorted((e for e in effects if e.kind in _ROLLED), key=lambda effect: effect.kind != "damage")
        self.attacks = bool(rolled) and rolled[0].kind == "damage"
        self.parts = [Part(replace(e, formula=filled(e.formula, profile.references))) for e in rolled]
        self.own_formula = self.parts[0].effect.formula if self.parts else ""
        if self.consumer and not self.attacks:
            held = len(self.creature.pools.get(self.consumer.pool_identifier, ()))
            wanted = max(1, profile.value(self.consumer.cost))
            self.spend.setdefault(self.consumer.pool_identifier, tuple(range(min(wanted, held))))
        if self.parts:
            self.parts[0] = self._main_part(self.parts[0].effect)
        if setup.opportunity and (not self.attacks or (feature.activation.ranged and not self._thrown)):
            raise Rejected("bad_request", "An opportunity attack must be a melee attack.")

    @property
    def _thrown(self) -> bool:
        return bool(self.feature.item and "thrown" in self.feature.item.properties)

    def _cast(self) -> tuple[int, Activation]:
        spell, setup = self.feature.spell, self.setup
        tier = spell.tier if spell else 0
        mana = tier if setup.mana is None else setup.mana
        if mana == tier:
            return mana, self.feature.activation
        if spell is None or not tier or not tier < mana <= self.profile.top_tier:
            name, top = self.feature.name, self.profile.top_tier
            if not tier:
                raise Rejected("bad_request", msg("{name} takes no mana.", name=name))
            raise Rejected(
                "bad_request",
                msg("{name} takes from {least} to {most} mana.", name=name, least=tier, most=top),
            )
        if setup.upcast_choice >= max(len(spell.upcasts), 1):
            raise Rejected("bad_request", msg("{name} has no such way to be upcast.", name=self.feature.name))
        choice = spell.upcasts[setup.upcast_choice] if spell.upcasts else None
        note = msg("Upcast with {mana} mana", mana=mana)
        self.notes.append(_labelled(note, choice.label) if choice and choice.label else note)
        return mana, upcast(self.feature.activation, choice.deltas if choice else (), mana - tier)

    def _block_effects(self) -> list[Effect]:
        marks = self.profile.each(b.MarkTarget, self.own)
        return [Effect("condition", condition=rule.flag_key) for rule in marks] + [
            Effect(
                "condition", on=_ON.get(r.trigger, "always"), condition=r.condition, rounds=r.rounds or None
            )
            for r in self.profile.each(b.ApplyCondition, self.own)
            if r.target == "targets"
        ]

    def _with_dc(self, effect: Effect) -> Effect:
        if effect.kind != "save":
            return effect
        # A DC that begins with a sign was upcast, and goes on top of the usual one.
        base = self.profile.save_dc if effect.formula[:1] in ("", "+") else 0
        return replace(effect, formula=str(base + self.profile.value(effect.formula)))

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
        for id in dict.fromkeys(self.setup.bonuses):
            if id not in optional:
                raise not_found("bonus")
            label, chosen = optional[id]
            self.advantage = max(-6, min(self.advantage + chosen.advantage, 6))
            found += [(label, chosen.damage_bonus)] * bool(chosen.damage_bonus)
            if chosen.advantage:
                self.notes.append(msg("{name}: advantage {count:+}", name=label, count=chosen.advantage))
        for id, places in self.spend.items():
            if places and (counter := profile.resources.counters.get(id)) and counter.sides:
                self.counters[id] = self.counters.get(id, 0) + len(places)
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

    def warnings(self) -> list[Words]:
        creature, resources = self.creature, self.profile.resources
        granted = self.setup.granted_by is not None
        warnings = cost_warnings(self.state, creature, self.actions, self.reaction, any_turn=granted)
        if self.mana > creature.mana and creature.kind == "hero":
            warnings.append(
                msg(
                    "This takes {mana} mana, and {name} has {left}.",
                    mana=self.mana,
                    name=creature.name,
                    left=creature.mana,
                )
            )
        if self.feature.spell and creature.has("silenced"):
            warnings.append(msg("{name} is Silenced.", name=creature.name))
        if self.profile.set_aside(self.feature):
            warnings.append(msg("{name} cannot use this in the present form.", name=creature.name))
        for id, cost in self.counters.items():
            if id in resources.counters and cost > (held := creature.counters.get(id, 0)):
                warnings.append(
                    plural(
                        "{name} has {count} use left.",
                        "{name} has {count} uses left.",
                        held,
                        name=resources.counters[id].name,
                    )
                )
        pool = self.consumer and not self.attacks and resources.pools.get(self.consumer.pool_identifier)
        if pool and not self.spend.get(pool.id):
            warnings.append(msg("This spends {name}, and none are at hand.", name=pool.name))
        return warnings

    def paid(self) -> Fighter:
        """The creature once it has paid."""
        creature = self.creature.paying(self.actions, self.reaction)
        if self.mana or self.counters:
            counters = {id: max(0, held - self.counters.get(id, 0)) for id, held in creature.counters.items()}
            creature = replace(creature, mana=max(0, creature.mana - self.mana), counters=counters)
        if self.attacks and creature.conditions:
            creature = creature.without_condition("despair").without_condition("helped")
        return replace(creature, idle=-1) if self.attacks and creature.toggles else creature


def _labelled(name: Words, what: str) -> Message:
    return msg("{name}: {what}", name=name, what=what)

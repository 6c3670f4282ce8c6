"""Everything that the activation dialog shows before the roll."""

from tablehost.games.nimble.play.creature import Fighter, fighter
from tablehost.games.nimble.play.plan import Plan, Setup
from tablehost.games.nimble.rules import formulas, odds
from tablehost.games.nimble.rules.blocks import (
    ActionDelta,
    Block,
    ChargeConsumer,
    ConditionalBonus,
    DiceConsumer,
    GrantActivation,
)
from tablehost.games.nimble.rules.conditions import advantage_against, is_good, own_advantage
from tablehost.games.nimble.rules.predicates import Facts, holds, in_words
from tablehost.games.nimble.rules.upcasting import deltas_text
from tablehost.games.nimble.rules.words import cost_text, dotted, effect_text, formula_text, reach_text
from tablehost.games.nimble.settings import SETTINGS
from tablehost.kit import Act, Json, Query, replace
from tablehost.kit.creatures.visibility import require_control, require_seen, sees_numbers


class Preview(Query, Setup, frozen=True):
    query = "action.preview"

    def answer(self, act: Act) -> Json:
        require_control(act, act.who, self.creature)
        targets = [fighter(act, require_seen(act, act.who, id).id) for id in self.targets]
        plan, settings = Plan(act, self), act.one(SETTINGS)
        reasons = _reasons(act, plan, targets)
        warnings, area = plan.warnings(), plan.activation.area
        paid = replace(plan.activation, actions=plan.actions, reaction=bool(plan.reaction))
        needs_target = (
            plan.attacks and plan.creature.fighting and settings.require_targets and not act.who.is_gm
        )
        return {
            "name": plan.feature.name,
            "description": plan.feature.description,
            "kind": "attack" if plan.attacks else "healing" if plan.parts else "feature",
            "cost": cost_text(paid, plan.mana),
            "reach": reach_text(plan.activation),
            "area": {"shape": area, "size": plan.activation.area_size} if area else None,
            "aim": _aim(plan),
            "max_targets": None if plan.activation.area else plan.activation.targets,
            "effects": [
                text for e in (*(p.effect for p in plan.parts), *plan.effects) if (text := effect_text(e))
            ],
            "notes": [str(note) for note in plan.notes],
            "roll": _roll(act, plan) if plan.parts else None,
            "suggested": {
                "advantage": max(-6, min(sum(step for step, _ in reasons), 6)),
                "reasons": [{"advantage": step, "text": text} for step, text in reasons],
            },
            "warnings": list(map(str, warnings)),
            "refused": bool(warnings) and settings.strict_costs and not act.who.is_gm,
            "needs_target": needs_target,
            "can_opportunity": plan.attacks and plan.creature.fighting and not plan.activation.ranged,
            "upcast": _upcast(plan),
            "bonuses": [
                _bonus(plan, id, name, rule, targets) for id, (name, rule) in plan.optional_bonuses().items()
            ],
            "pools": _pools(plan),
        }


def _roll(act: Act, plan: Plan) -> Json:
    main = plan.parts[0]
    formula = main.effect.formula
    act.dice.roll(formula or "0", advantage=plan.advantage)  # Refuses now what the real roll would refuse.
    chances = odds.chances(main, plan.advantage) if main.decides and not plan.setup.primary_modifier else None
    own = [
        sides
        for t in formulas.dice_terms(plan.own_formula)
        for n, sides in [formulas.shape(t)]
        for _ in range(n)
    ]
    return {
        "formula": formula,
        "damage_type": main.effect.damage_type,
        "advantage": plan.advantage,
        "dice": own if plan.setup.dice is None else plan.setup.dice,
        "dice_editable": formulas.is_plain(plan.own_formula),
        "average": odds.average(formula, plan.advantage) + sum(die.face for die in main.dice),
        "hit": chances and round(chances[0], 4),
        "crit": chances and round(chances[1], 4),
        "vicious": main.vicious,
    }


def _aim(plan: Plan) -> str | None:
    """Whom the dialog lists first as targets. None if the action bears on its user alone."""
    if plan.attacks:
        return "foes"
    if conditions := [effect for effect in plan.effects if effect.kind == "condition"]:
        return "allies" if all(is_good(effect.condition) for effect in conditions) else "foes"
    own = [rule for rule in plan.profile.each(Block, plan.own) if rule.on_use]
    shared = any(
        isinstance(rule, GrantActivation) or (isinstance(rule, ActionDelta) and rule.target == "targeted")
        for rule in own
    )
    if plan.parts or shared:
        return "allies"
    inward = plan.pool_effects or any(not isinstance(rule, ChargeConsumer) for rule in own)
    return None if inward and all(effect.kind != "save" for effect in plan.effects) else "foes"


def _reasons(act: Act, plan: Plan, targets: list[Fighter]) -> list[tuple[int, str]]:
    if not plan.attacks:
        return []
    reasons = own_advantage(plan.creature.name, plan.creature.all_conditions)
    if len(targets) == 1:
        (target,) = targets
        reasons += advantage_against(target.name, target.all_conditions, melee=plan.delivery == "melee")
        named = sees_numbers(act, act.who, target.id)
        reasons += [
            (-1, f"{target.name} has {ward.name}" if named else f"{target.name} is hard to hit")
            for ward in target.profile(act).wards
            if ward.rule.modifier == "disadvantage"
        ]
    return reasons


def _upcast(plan: Plan) -> Json | None:
    spell = plan.feature.spell
    if spell is None or not 0 < spell.tier < plan.profile.top_tier:
        return None
    choices = [choice.label or formula_text(deltas_text(choice.deltas), None) for choice in spell.upcasts]
    return {"min": spell.tier, "max": plan.profile.top_tier, "mana": plan.mana, "choices": choices}


def _bonus(plan: Plan, id: str, name: str, rule: ConditionalBonus, targets: list[Fighter]) -> Json:
    test = rule.target_condition
    if isinstance(test, str):
        test = {"target": test.removeprefix("target:")} if test else {}
    tags = [frozenset(f"target:{tag}" for tag in (*t.all_conditions, t.health)) for t in targets]
    damage = rule.damage_bonus and f"+{formula_text(rule.damage_bonus, plan.profile.references)} damage"
    return {
        "id": id,
        "name": name,
        "text": dotted(
            rule.advantage and f"advantage {rule.advantage:+}", damage, test and f"if {in_words(test)}"
        ),
        "suggested": bool(test and tags) and all(holds(test, Facts(held, {})) for held in tags),
    }


def _pools(plan: Plan) -> list[Json]:
    """The dice that this use may spend."""
    resources, creature = plan.profile.resources, plan.creature
    # Dice that add themselves to some attacks are not for spending on the others.
    consumers = (rule for _, rule in plan.profile.all_rules if isinstance(rule, DiceConsumer))
    auto = {rule.pool_identifier for rule in consumers if rule.mode == "autoBonus"}
    own = plan.consumer.pool_identifier if plan.consumer else None
    pools = [
        {"id": id, "name": pool.name, "sides": pool.sides, "faces": faces, "chosen": plan.spend.get(id, ())}
        for id, pool in resources.pools.items()
        if (faces := creature.pools.get(id)) and (id not in auto if plan.attacks else id == own)
    ]
    counters = [
        {
            "id": id,
            "name": pool.name,
            "sides": pool.sides,
            "faces": [None] * held,
            "chosen": plan.spend.get(id, ()),
        }
        for id, pool in resources.counters.items()
        if plan.attacks and pool.sides and (held := min(creature.counters.get(id, 0), 100))
    ]
    return [*pools, *counters]

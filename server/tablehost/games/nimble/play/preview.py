"""Everything that the activation dialog shows before the roll."""

from tablehost.games.nimble.play import surroundings
from tablehost.games.nimble.play.answers import changes_cards
from tablehost.games.nimble.play.card import ActionCard
from tablehost.games.nimble.play.checks import skill_for
from tablehost.games.nimble.play.creature import Fighter, fighter
from tablehost.games.nimble.play.plan import Plan, Setup
from tablehost.games.nimble.play.riders import Rider
from tablehost.games.nimble.rules import formulas, odds
from tablehost.games.nimble.rules.attack import Part
from tablehost.games.nimble.rules.blocks import (
    ActionDelta,
    Block,
    ChargeConsumer,
    ConditionalBonus,
    DiceConsumer,
    GrantActivation,
)
from tablehost.games.nimble.rules.conditions import advantage_against, is_welcome, own_advantage
from tablehost.games.nimble.rules.content import Effect, Upcast
from tablehost.games.nimble.rules.deeds import ByHand, ChooseAmount, Gain, OfferOnCard
from tablehost.games.nimble.rules.moments import WORDING, is_late
from tablehost.games.nimble.rules.predicates import Facts, holds, in_words
from tablehost.games.nimble.rules.sheet import Owned
from tablehost.games.nimble.rules.tables import count
from tablehost.games.nimble.rules.upcasting import by_hand, deltas_text
from tablehost.games.nimble.rules.words import (
    change_text,
    cost_text,
    dotted,
    effect_text,
    formula_text,
    gain_text,
    reach_text,
    spaced,
)
from tablehost.games.nimble.settings import SETTINGS
from tablehost.kit import Act, Json, Query, replace
from tablehost.kit.common.cards import find_card
from tablehost.kit.creatures.visibility import require_control, require_seen, sees_numbers


class Preview(Query, Setup, frozen=True):
    query = "action.preview"

    def answer(self, act: Act) -> Json:
        require_control(act, act.who, self.creature)
        targets = [fighter(act, require_seen(act, act.who, id).id) for id in self.targets]
        for card in filter(None, (self.granted_by, self.answers)):
            find_card(act, act.who, card, ActionCard)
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
                *(
                    text
                    for e in (*(p.effect for p in plan.parts if not p.label), *plan.effects)
                    if (text := effect_text(e))
                ),
                *(
                    gain_text(rule, plan.references)
                    for rule in plan.profile.each(Gain, plan.own)
                    if _is_told(plan, rule)
                ),
            ],
            "notes": [str(note) for note in plan.notes if not str(note).startswith("By hand")],
            "roll": _roll(act, plan) if plan.parts else None,
            "suggested": {
                "advantage": max(-6, min(sum(step for step, _ in reasons), 6)),
                "reasons": [{"advantage": step, "text": text} for step, text in reasons],
            },
            "hints": [*surroundings.hints(act, plan, targets), *_by_hand(plan)],
            "amount": _amount(plan, plan.own),
            "check": _check(plan),
            "warnings": list(map(str, warnings)),
            "refused": bool(warnings) and settings.strict_costs and not act.who.is_gm,
            "needs_target": needs_target,
            "can_opportunity": plan.attacks and plan.creature.fighting and not plan.activation.ranged,
            "upcast": _upcast(plan),
            "bonuses": [
                *(
                    _bonus(plan, id, name, rule, targets)
                    for id, (name, rule) in plan.optional_bonuses().items()
                ),
                *(_option(plan, riders) for riders in plan.riders.optional.values()),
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
    bonuses = [part for part in plan.parts[1:] if part.label and part.effect.kind == main.effect.kind]
    return {
        "formula": formula,
        "damage_type": main.effect.damage_type,
        "advantage": plan.advantage,
        "dice": own if plan.setup.dice is None else plan.setup.dice,
        "dice_editable": formulas.is_plain(plan.own_formula),
        "average": _average(main, plan.advantage) + sum(_average(part, 0) for part in bonuses),
        "hit": chances and round(chances[0], 4),
        "crit": chances and round(chances[1], 4),
        "vicious": main.vicious,
    }


def _average(part: Part, advantage: int) -> float:
    return (odds.average(part.effect.formula, advantage) + sum(die.face for die in part.dice)) * part.times


def _aim(plan: Plan) -> str | None:
    """Whom the dialog lists first as targets. None if the action bears on its user alone."""
    if plan.attacks:
        return "foes"
    if conditions := [effect for effect in plan.effects if effect.kind == "condition"]:
        return "allies" if all(map(is_welcome, conditions)) else "foes"
    own = [rule for rule in plan.profile.each(Block, plan.own) if rule.acts]
    if given := [rule for rule in own if isinstance(rule, Gain) and rule.to == "targets"]:
        effects = (
            Effect("condition", condition=r.identifier, boost=r.boost) for r in given if r.what == "condition"
        )
        return "allies" if all(map(is_welcome, effects)) else "foes"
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
    user = plan.creature
    reasons += [(n, f"{user.name} has {spaced(id)}") for id, boost, n in user.boosts if boost == "advantage"]
    reasons += surroundings.crowding(act, plan)
    if plan.rushes and user.attacks and not plan.riders.any("noRush"):
        reasons.append((-user.attacks, f"{user.name} has made {count(user.attacks, 'attack')} this turn"))
    if len(targets) == 1:
        (target,) = targets
        signs = {"exposed": 1, "glowing": 1, "evasive": -1, "evasiveAtRange": -("ranged" in plan.tags)}
        boosts = ((id, signs.get(boost, 0) * n) for id, boost, n in target.boosts)
        reasons += [(step, f"{target.name} has {spaced(id)}") for id, step in boosts if step]
        reasons += advantage_against(target.name, target.all_conditions, melee=plan.delivery == "melee")
        named = sees_numbers(act, act.who, target.id)
        reasons += [
            (-1, f"{target.name} has {ward.name}" if named else f"{target.name} is hard to hit")
            for ward in target.profile(act).wards
            if ward.rule.modifier == "disadvantage"
        ]
    return [reason for reason in reasons if reason[0] > 0 or not plan.riders.any("noDisadvantage")]


def _is_told(plan: Plan, rule: Gain) -> bool:
    """Bookkeeping is left out, and so is what the card's own effects list."""
    plain = rule.what in ("hp", "tempHp", "setHp", "wounds", "mana", "actions", "reminder")
    boon = rule.what == "condition" and rule.boost != "inEffect" and not plan.goes_on_card(rule)
    return rule.trigger == "onUse" and (plain or boon) and plan.situation.fits(rule.only)


def _by_hand(plan: Plan) -> list[str]:
    found = [f"By hand: {rule.text}" for rule in plan.profile.each(ByHand, plan.own)]
    if not plan.answered and changes_cards(plan.state, plan.creature.id, plan.own.id):
        when = " or ".join(
            dict.fromkeys(WORDING[r.trigger] for r in plan.profile.each(OfferOnCard, plan.own))
        )
        found.append(f"A card offers this {when}. Used from here, it changes no card.")
    return found


def _amount(plan: Plan, own: Owned) -> Json | None:
    most = plan.riders.most(own)
    name = next((rule.label for rule in plan.profile.each(ChooseAmount, own)), "") or "Amount"
    return {"name": name, "max": most, "value": plan.setup.amounts.get(own.id, 1)} if most else None


def _check(plan: Plan) -> Json | None:
    if plan.check is None:
        return None
    skills = [(id, f"{id.capitalize()} {test.bonus:+}") for id, test in plan.profile.skills.items()]
    return {"skill": skill_for(plan)[0].lower(), "skills": skills * (plan.check.skill == "any")}


def _option(plan: Plan, riders: list[Rider]) -> Json:
    own, bill = riders[0].own, plan.riders.bill_for(riders[0].own)
    does = (change_text(r.rule, r.value) for r in riders if r.value != "0" and not is_late(r.rule.only))
    gives = (
        spaced(rule.identifier) if rule.what == "condition" else gain_text(rule, plan.references)
        for rule in plan.profile.each(Gain, own)
        if rule.trigger == "onUse"
    )
    return {
        "id": own.id,
        "name": riders[0].name,
        "text": dotted(*does, *gives, bill.text),
        "suggested": False,
        "group": riders[0].rule.group,
        "amount": _amount(plan, own),
        "lacking": bool(bill.shortfalls()),
    }


def _upcast(plan: Plan) -> Json | None:
    spell = plan.feature.spell
    if spell is None or not 0 < spell.tier < plan.profile.top_tier:
        return None
    choices = [c.label or formula_text(deltas_text(c.deltas), None) for c in spell.upcasts]
    chosen = (spell.upcasts[plan.setup.upcast_choice :] or (Upcast(),))[0]
    # A caster whose spells rise by themselves has no mana to choose.
    fixed = any("@toptier" in rider.rule.value.lower() for rider in plan.riders.early("castHigher"))
    return {
        "min": spell.tier,
        "max": spell.tier if fixed else plan.profile.top_tier,
        "mana": plan.cast,
        "choices": choices,
        "by_hand": by_hand(plan.feature, chosen),
    }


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
    auto |= {rule.identifier for _, rule in plan.profile.riders if rule.change == "addPool"}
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
        if plan.attacks and pool.sides and (held := min(creature.held(pool), 100))
    ]
    return [*pools, *counters]

"""Short ways to write the supplement. `only` takes circumstances with spaces between them."""

from typing import Any, NamedTuple

from tablehost.games.nimble.rules.content import Delta, Effect, Rule, Upcast
from tablehost.games.nimble.rules.tables import Stat

ARMOR = "@attributes.armor.value"
SPEED = "@attributes.movement.walk"
HALF_SPEED = f"floor({SPEED}/2)"
MAX_HP = "@attributes.hp.max"
UNCAPPED = "99"
"""The size of a counter that the rules give none."""


class Addition(NamedTuple):
    rules: tuple[Rule, ...]
    beside: tuple[str, ...]
    """The kinds of rule that the pack has for the feature, and that stay."""
    drops: tuple[str, ...]
    """Those that stand in for a mechanic which `rules` has in full."""
    amends: dict[str, Rule]
    effects: tuple[Effect, ...] | None
    over: tuple[str, ...]
    """The pack's formulas, without spaces, that `effects` take the place of."""
    upcast: Upcast | None
    activation: dict[str, Any]
    why_text: str


def add(
    *rules: Rule,
    beside: str = "",
    drops: str = "",
    amends: dict[str, Rule] | None = None,
    effects: tuple[Effect, ...] | None = None,
    over: str = "",
    upcast: Upcast | None = None,
    **activation: Any,
) -> Addition:
    kinds = tuple(beside.split()), tuple(drops.split())
    return Addition(rules, *kinds, amends or {}, effects, tuple(over.split()), upcast, activation, "")


def passive(*rules: Rule, **more: Any) -> Addition:
    """For a feature that the pack gives a cost in actions, although it takes none."""
    return add(*rules, **{"actions": 0, "reaction": False, "effects": (), **more})


def text(why: str) -> Addition:
    return add()._replace(why_text=why)


STORY = text("story")


def part_of(name: str, itself: Addition | None = None) -> Addition:
    return (itself or add())._replace(why_text=f"counts in {name}")


def rule(type: str, **fields: Any) -> Rule:
    return {"type": type, **fields}


def level(least: int = 1, most: int = 20) -> Rule:
    return {"predicate": {"level": {"min": least, "max": most}}}


def being(tag: str) -> Rule:
    return {"predicate": {"self": tag}}


def having(feature: str) -> Rule:
    return {"predicate": {"has": feature}}


def lacking(feature: str) -> Rule:
    return {"predicate": {"$not": {"has": feature}}}


def holding(counter: str, least: int = 1, most: int = 1000) -> Rule:
    return {"predicate": {f"self:{counter}ChargePool": {"min": least, "max": most}}}


def once(per: str, uses: object = 1, id: str = "", **more: Any) -> Rule:
    return rule("limit", uses=str(uses), per=per, identifier=id, **more)


def cost(resource: str, amount: object = 1, pool: str = "") -> Rule:
    return rule("cost", resource=resource, amount=str(amount), identifier=pool)


def spend(counter: str, amount: object = 1) -> Rule:
    return rule("chargeConsumer", poolIdentifier=counter, cost=str(amount))


def counter(id: str, label: str, most: str, *refills: tuple[str, str], **more: Any) -> Rule:
    recoveries = [{"trigger": trigger, "mode": mode} for trigger, mode in refills]
    return rule("chargePool", identifier=id, label=label, max=most, recoveries=recoveries, **more)


def larger(pool: str, by: object = 1) -> Rule:
    return rule("modifyPool", poolIdentifier=pool, maxDelta=str(by))


def amount(label: str, most: str) -> Rule:
    return rule("chooseAmount", label=label, max=most)


def calls_for(only: str) -> Rule:
    return rule("onlyIf", only=only.split())


def offer(trigger: str, only: str = "", aim: str = "foe", within: object = "", **more: Any) -> Rule:
    return rule("offerOnCard", trigger=trigger, only=only.split(), aim=aim, within=str(within), **more)


def _change(timing: str, change: str, value: object, only: str, more: dict[str, Any]) -> Rule:
    return rule("changeRoll", change=change, value=str(value), timing=timing, only=only.split(), **more)


def always(change: str, value: object = 1, only: str = "attack", **more: Any) -> Rule:
    return _change("always", change, value, only, more)


def option(change: str, value: object = 1, only: str = "attack", **more: Any) -> Rule:
    return _change("optional", change, value, only, more)


def first(change: str, value: object = 1, only: str = "attack", **more: Any) -> Rule:
    return _change("first", change, value, only, more)


def own(change: str, value: object = 1, only: str = "", **more: Any) -> Rule:
    return _change("own", change, value, only, more)


def card(change: str, value: object = 1, only: str = "", **more: Any) -> Rule:
    return _change("card", change, value, only, more)


def gain(what: str, value: object = 1, id: str = "", on: str = "onUse", only: str = "", **more: Any) -> Rule:
    return rule("gain", what=what, amount=str(value), identifier=id, trigger=on, only=only.split(), **more)


def gives(
    name: str, rounds: int = 0, boost: str = "none", by: object = 1, to: str = "targets", **more: Any
) -> Rule:
    return gain("condition", by, name, rounds=rounds, boost=boost, to=to, **more)


def state(name: str, rounds: int = 0, **more: Any) -> Rule:
    """A condition on the user that other blocks ask for."""
    return gives(name, rounds, "inEffect", to="self", **more)


def replaces(*features: str) -> tuple[Rule, ...]:
    return tuple(rule("replaces", feature=name) for name in features)


def says(words: str, value: object = 1, **more: Any) -> Rule:
    return gain("reminder", value, words, **more)


def moves(spaces: object, **more: Any) -> Rule:
    return says("May move {value} spaces at no cost", spaces, **more)


def by_hand(words: str) -> Rule:
    return rule("byHand", text=words)


def action(name: str, **fields: Any) -> Rule:
    return rule("extraAction", name=name, **fields)


def strike(name: str, formula: str, kind: str = "", **fields: Any) -> Rule:
    return action(name, effect="damage", formula=formula, damageType=kind, **fields)


def choice(name: str, **fields: Any) -> Rule:
    """A further action that only a card or a dialog lists."""
    return action(name, **{"actions": 0, "listed": False, **fields})


def free(only: str) -> Rule:
    return rule("freeUse", only=only.split())


def check(skill: str = "any", advantage: int = 1, **more: Any) -> Rule:
    return rule("skillCheck", skill=skill, advantage=advantage, **more)


def grows(steps: dict[int, object]) -> Rule:
    return rule("byLevel", steps=[{"level": at, "value": str(value)} for at, value in steps.items()])


def bonus(type: str, value: object = 1, **more: Any) -> Rule:
    return rule(type, value=str(value), **more)


def teaches(schools: str, *tiers: int, utility: bool = False, mode: str = "selectSpell") -> Rule:
    return rule(
        "grantSpells", mode=mode, schools=schools.split(), tiers=list(tiers or (0,)), utilityOnly=utility
    )


def hit(formula: str, kind: str = "", **more: Any) -> Effect:
    return Effect("damage", formula=formula, damage_type=kind, **more)


def sure(formula: str, kind: str = "", **more: Any) -> Effect:
    return hit(formula, kind, can_crit=False, can_miss=False, **more)


def heals(formula: str) -> Effect:
    return Effect("healing", formula=formula)


def save(stat: Stat, dc: str = "") -> Effect:
    return Effect("save", stat=stat, formula=dc)


def inflicts(condition: str, rounds: int | None = None, **more: Any) -> Effect:
    return Effect("condition", condition=condition, rounds=rounds, **more)


def per_mana(label: str = "", by_hand: str = "", **deltas: str) -> Upcast:
    return Upcast(label, tuple(Delta(operation, value) for operation, value in deltas.items()), by_hand)


FREE_DEFEND = (offer("onAttacked", "unanswered"), card("defend", 0))
SAVED_FROM_FALLING = gain("wounds", -1)
"""A feature for *would drop to 0 HP* is offered just after the drop, and takes back its Wound."""

"""The dice pools, counters and toggles that a creature's rules define."""

from dataclasses import dataclass, field

from tablehost.games.nimble.rules import blocks as b
from tablehost.games.nimble.rules.deeds import Limit
from tablehost.games.nimble.rules.formulas import Forgiving, number
from tablehost.games.nimble.rules.predicates import Facts, holds
from tablehost.games.nimble.rules.sheet import Owned
from tablehost.kit.creatures.model import slug

MAX_POOL_DICE = 50
_FIGHT = ("encounterStart", "encounterEnd")
_RENEWALS = {
    "turn": ("onAnyTurn", "onTurnStart", "onTurnEnd", *_FIGHT),
    "round": ("onRoundEnd", *_FIGHT),
    "encounter": _FIGHT,
    "day": ("safeRest",),
    "safeRest": ("safeRest",),
}


@dataclass(slots=True)
class Pool:
    """Rolled dice that are kept, or for a counter just a number."""

    id: str
    name: str
    feature: str
    max: int
    sides: int
    starts_full: bool
    refills: list[b.Refill]
    hidden: bool = False
    min_face: int = 1
    advantage: int = 0


@dataclass(slots=True)
class Toggle:
    id: str
    name: str
    feature: str
    block: b.ToggleEffect
    off_at: set[str]
    on_at: set[str] = field(default_factory=set)
    keeps_spells: bool = False


def limit_id(source: Owned, rule: Limit) -> str:
    return rule.identifier or slug(source.feature.name)


class Resources:
    def __init__(self, rules: list[tuple[Owned, b.Block]], references: Forgiving, facts: Facts) -> None:
        self.pools: dict[str, Pool] = {}
        self.counters: dict[str, Pool] = {}
        self.toggles: dict[str, Toggle] = {}
        for source, rule in rules:
            if isinstance(rule, b.DicePool | b.ChargePool | b.ToggleEffect):
                self._define(source, rule, references)
            elif isinstance(rule, Limit):
                self._limit(source, rule, references)
        for _, rule in rules:
            self._modify(rule, references)
        for pool in (*self.pools.values(), *self.counters.values()):
            pool.max = max(0, min(pool.max, MAX_POOL_DICE) if pool.id in self.pools else pool.max)
            pool.refills = [refill for refill in pool.refills if holds(refill.predicate, facts)]

    def __bool__(self) -> bool:
        return bool(self.pools or self.counters or self.toggles)

    def _define(
        self, source: Owned, rule: b.DicePool | b.ChargePool | b.ToggleEffect, refs: Forgiving
    ) -> None:
        id, name = rule.identifier or slug(source.feature.name), rule.label or source.feature.name
        if isinstance(rule, b.ToggleEffect):
            self.toggles[id] = Toggle(id, name, source.id, rule, set(map(b.moment, rule.turn_off)))
            return
        pool = Pool(
            id, name, source.id, number(rule.max, refs), b.sides_of(rule.die_size), rule.initial == "max", []
        )
        if isinstance(rule, b.DicePool):
            pool.refills += rule.refills
            self.pools[id] = pool
        else:
            pool.refills += rule.recoveries
            pool.hidden = rule.hidden
            self.counters[id] = pool

    def _limit(self, source: Owned, rule: Limit, references: Forgiving) -> None:
        id, name = limit_id(source, rule), rule.label or source.feature.name
        refills = [b.Refill(trigger) for trigger in _RENEWALS[rule.per]]
        brief = rule.per in ("turn", "round")
        self.counters[id] = Pool(id, name, source.id, number(rule.uses, references), 0, True, refills, brief)

    def _modify(self, rule: b.Block, references: Forgiving) -> None:
        if isinstance(rule, b.ModifyToggle) and (toggle := self.toggles.get(rule.toggle_identifier)):
            toggle.off_at -= set(map(b.moment, rule.suppress_turn_off))
            toggle.on_at |= set(map(b.moment, rule.turn_on))
            toggle.keeps_spells |= rule.keeps_spells
        if not isinstance(rule, b.ModifyPool | b.PoolMaxBonus):
            return
        pool = self.pools.get(rule.pool_identifier) or self.counters.get(rule.pool_identifier)
        if pool and isinstance(rule, b.PoolMaxBonus):
            pool.max += number(rule.amount, references)
        elif pool and isinstance(rule, b.ModifyPool):
            pool.sides = max(pool.sides, b.sides_of(rule.die_size))
            pool.max += number(rule.max_delta, references)
            pool.min_face = max(pool.min_face, rule.min_face)
            pool.advantage += rule.advantage
            kept = [refill for refill in pool.refills if refill.trigger not in rule.suppress_refills]
            pool.refills = [*kept, *rule.add_refills]

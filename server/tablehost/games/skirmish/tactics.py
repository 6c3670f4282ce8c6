"""The computer's play. It looks one unit's move and action ahead, and is told nothing but its view.

Everything is valued in points of health.
"""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import msgspec

from tablehost.games.skirmish import grid, rules
from tablehost.games.skirmish.catalog import ABILITIES, AbilityName
from tablehost.games.skirmish.grid import Ground, Tile
from tablehost.games.skirmish.model import Unit
from tablehost.games.skirmish.orders import Attack, EndTurn, Move, UseAbility
from tablehost.kit import Command, Json, replace
from tablehost_protocol import View

KILL = 4.0
FINISHING = 2.0
"""For the share of a unit's remaining health that a hit takes, which concentrates fire."""
OBJECTIVE = 6.0
APPROACH = 0.35
CAUTION = 0.3
BOLD_BY_ROUND = 12
"""Caution fades, or two careful teams would stare at each other until the last round."""
WHIM = 0.5
"""The most that chance adds to a plan, so that no two matches are the same."""


class Plan(NamedTuple):
    value: float
    order: Command


def choose(view: View) -> tuple[str, Json]:
    match = view["table"]["match"]
    random = Random(f"{match['seed']}:{match['step']}")
    plans = Position(view).plans()
    best = max(plans, key=lambda plan: plan.value + WHIM * random.random(), default=Plan(0, EndTurn()))
    return best.order.command, msgspec.to_builtins(best.order)


class Position:
    def __init__(self, view: View) -> None:
        match, field = view["table"]["match"], view["table"]["battlefield"]
        self.ground: Ground = tuple(field["terrain"])
        self.objective: Tile | None = (
            msgspec.convert(field["objective"], Tile) if field["objective"] else None
        )
        self.units = [msgspec.convert(unit, Unit) for _, unit in sorted(view["units"].items())]
        self.friends = [unit for unit in self.units if unit.team == match["active_team"]]
        self.enemies = [unit for unit in self.units if unit.team != match["active_team"]]
        self.caution: float = CAUTION * max(0.0, 1 - match["round"] / BOLD_BY_ROUND)
        self.to_enemy = grid.costs_to(self.ground, (enemy.at for enemy in self.enemies))
        self.to_objective = grid.costs_to(self.ground, [self.objective] if self.objective else [])
        self.threats = [(enemy, self._threatened_by(enemy)) for enemy in self.enemies]

    def plans(self) -> Iterator[Plan]:
        """The first order of each plan that would improve things."""
        for unit in self.friends:
            acting_here = self._best_action(unit)
            if acting_here:
                yield acting_here
            if unit.moved:
                continue
            staying = self._standing(unit)
            for tile in rules.moves(self.ground, self.units, unit):
                there = replace(unit, at=tile)
                gain, acting = self._standing(there) - staying, self._best_action(there)
                moving = gain + (acting.value if acting else 0)
                if acting_here and acting_here.value + gain >= moving:
                    yield Plan(acting_here.value + gain, acting_here.order)  # Strike first, then walk away.
                elif moving > (acting_here.value if acting_here else 0):
                    yield Plan(moving, Move(unit.id, tile))

    def _threatened_by(self, enemy: Unit) -> set[Tile]:
        reach = rules.attack_range(enemy)
        stands = [enemy.at, *rules.moves(self.ground, self.units, enemy)]
        return {tile for stand in stands for tile in grid.around(self.ground, stand, reach)}

    def _danger(self, unit: Unit) -> int:
        return sum(
            rules.damage(self.ground, enemy, unit) for enemy, tiles in self.threats if unit.at in tiles
        )

    def _standing(self, unit: Unit) -> float:
        """How good a tile is to end the turn on."""
        danger = self._danger(unit)
        value = -self.caution * (min(danger, unit.health) + KILL * (danger >= unit.health))
        if self.objective:
            return (
                value - APPROACH * self.to_objective.get(unit.at, 0) + OBJECTIVE * (unit.at == self.objective)
            )
        return value - APPROACH * max(self.to_enemy.get(unit.at, 0), rules.attack_range(unit))

    def _harm(self, target: Unit, damage: int) -> float:
        dealt = min(damage, target.health)
        value = dealt + FINISHING * dealt / target.health + KILL * (dealt == target.health)
        return value * (2 if target.at == self.objective else 1)

    def _best_action(self, unit: Unit) -> Plan | None:
        useful = () if unit.acted else (plan for plan in self._actions(unit) if plan.value > 0)
        return max(useful, key=lambda plan: plan.value, default=None)

    def _actions(self, unit: Unit) -> Iterator[Plan]:
        for enemy in self.enemies:
            if rules.reaches(self.ground, unit.at, enemy.at, rules.attack_range(unit)):
                yield Plan(
                    self._harm(enemy, rules.damage(self.ground, unit, enemy)), Attack(unit.id, enemy.id)
                )
        units = {one.id: one for one in self.units} | {unit.id: unit}
        for ability in unit.abilities:
            if ability == unit.resting or (ability == "area_damage" and not self._could_blast(unit)):
                continue
            for tile in rules.ability_tiles(self.ground, units.values(), unit, ability):
                effects = rules.ability_effects(units.values(), ability, tile)
                value = sum(self._worth(unit, ability, units[id], change) for id, change in effects.items())
                yield Plan(value, UseAbility(unit.id, ability, tile))

    def _could_blast(self, unit: Unit) -> bool:
        reach = ABILITIES["area_damage"].range + 1
        return any(grid.distance(unit.at, enemy.at) <= reach for enemy in self.enemies)

    def _worth(self, unit: Unit, ability: AbilityName, target: Unit, change: int) -> float:
        if ability == "area_damage":
            return self._harm(target, -change) * (-1 if target.team == unit.team else 1)
        if ability == "heal":
            return change * (1.5 if target.at == self.objective else 1)
        if target.buffed:
            return 0
        return (self._danger(target) - self._danger(replace(target, buffed=True))) * 0.7

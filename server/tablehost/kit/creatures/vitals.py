"""Carrying a change of hit points, conditions and marks over to a creature that stood elsewhere."""

from typing import TypeVar

from tablehost.kit.creatures.model import Condition, Creature, Vitals
from tablehost.kit.engine.state import replace

C = TypeVar("C", bound=Creature)


def with_vitals(creature: C, vitals: Vitals) -> C:
    changed = replace(creature, hp=vitals.hp, temp_hp=vitals.temp_hp, conditions=vitals.conditions, marks={})
    return changed.marked(**vitals.marks).settled()


def carried(creature: Creature, was: Vitals, became: Vitals) -> Vitals:
    """The creature's vitals after the same change. Rest fills up, and temporary hit points never stack."""
    own = creature.vitals
    if own == was:
        return became
    rested = was.hp < became.hp >= creature.max_hp
    hp = became.hp if rested else own.hp + became.hp - was.hp
    temp_hp = became.temp_hp if became.temp_hp > was.temp_hp else own.temp_hp + became.temp_hp - was.temp_hp
    marks = {
        name: own.marks.get(name, 0) + became.marks.get(name, 0) - was.marks.get(name, 0)
        for name in own.marks | became.marks
    }
    return Vitals(hp, temp_hp, _conditions(own.conditions, was.conditions, became.conditions), marks)


def _conditions(*lists: tuple[Condition, ...]) -> tuple[Condition, ...]:
    own, was, became = ({held.id: held for held in conditions} for conditions in lists)
    for id in was.keys() - became.keys():
        own.pop(id, None)
    for id, held in became.items():
        old, mine = was.get(id), own.get(id)
        if old and old.rounds and held.rounds and held.rounds < old.rounds:
            if mine and mine.rounds:
                own[id] = replace(mine, rounds=max(0, mine.rounds - old.rounds + held.rounds))
        elif held != old:
            own[id] = held
    return tuple(held for held in own.values() if held.rounds != 0)

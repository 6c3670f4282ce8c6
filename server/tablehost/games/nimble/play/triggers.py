"""What happens by itself at a moment such as a turn's start: pools refill and toggles flip."""

from typing import TypeVar

from tablehost.games.nimble.play.character import Character
from tablehost.games.nimble.rules.blocks import Refill, Shapeshift, moment
from tablehost.games.nimble.rules.formulas import Forgiving, number
from tablehost.games.nimble.rules.profile import Profile
from tablehost.games.nimble.rules.resources import Pool, Toggle
from tablehost.kit import Act, replace
from tablehost.kit.creatures.model import slug

C = TypeVar("C", bound=Character)


def fire(act: Act, creature: C, *triggers: str) -> C:
    resources = creature.profile(act).resources
    if not resources:
        return creature
    now = set(map(moment, triggers))
    for toggle in resources.toggles.values():
        if now & (toggle.on_at | toggle.off_at):
            creature = switch(act, creature, toggle, on=not now & toggle.off_at)
    profile = creature.profile(act)
    for pool in (*profile.resources.pools.values(), *profile.resources.counters.values()):
        for refill in pool.refills:
            if moment(refill.trigger) in now:
                creature = refilled(act, creature, profile, pool, refill)
    return creature


def refilled(act: Act, creature: C, profile: Profile, pool: Pool, refill: Refill) -> C:
    of_dice = profile.resources.pools.get(pool.id) is pool
    faces = creature.pools.get(pool.id, ())
    held = len(faces) if of_dice else creature.held(pool)
    value = number(str(refill.value), Forgiving(profile.references, poolmax=pool.max, poolcurrent=held))
    wanted = {"refresh": pool.max, "add": held + value, "set": value, "setIfEmpty": held or value, "clear": 0}
    amount = max(0, min(wanted[refill.mode], pool.max))
    if not of_dice:
        return replace(creature, counters=creature.counters | {pool.id: amount})
    kept = () if refill.mode == "set" else faces[:amount]
    return creature.with_pool(pool.id, (*kept, *(pool_die(act, pool) for _ in range(amount - len(kept)))))


def pool_die(act: Act, pool: Pool) -> int:
    face = max(act.dice.die(pool.sides).face for _ in range(1 + pool.advantage))
    return min(max(face, pool.min_face), pool.sides)


def switch(act: Act, creature: C, toggle: Toggle, *, on: bool) -> C:
    if on == (toggle.id in creature.toggles):
        return creature
    block, profile = toggle.block, creature.profile(act)
    if not on:
        for name in block.conditions:
            creature = creature.without_condition(slug(name))
        for pool in block.clear_pools_on_end:
            creature = creature.with_pool(pool, ())
        creature = (
            replace(creature, temp_hp=0) if isinstance(block, Shapeshift) and block.ends_temp_hp else creature
        )
        return replace(creature, toggles=tuple(id for id in creature.toggles if id != toggle.id))
    if isinstance(block, Shapeshift):
        for other in profile.resources.toggles.values():
            if isinstance(other.block, Shapeshift):
                creature = switch(act, creature, other, on=False)
        creature = replace(creature, temp_hp=max(creature.temp_hp, profile.value(block.temp_hp)))
    for name in block.conditions:
        creature = creature.with_condition(name)
    return replace(creature, toggles=(*creature.toggles, toggle.id), idle=-1)

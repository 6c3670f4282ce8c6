"""After every command: keep each creature in line with its sheet."""

from tablehost.games.nimble.play import triggers
from tablehost.games.nimble.play.creature import CREATURES, Fighter
from tablehost.games.nimble.play.sheets import (
    FEATURES,
    SHEETS,
    drop_features,
    edit_hero,
    save_feature,
    sheet_of,
)
from tablehost.games.nimble.rules.content import Activation, Effect, Feature, require_storable
from tablehost.games.nimble.rules.profile import Profile
from tablehost.games.nimble.rules.sheet import Owned
from tablehost.games.nimble.rules.tables import CELLS
from tablehost.kit import Act, replace, when_written
from tablehost.kit.common.rewind import is_rewinding

_FALLS = {"dying": "onActorDying", "dead": "onActorKilled"}


@when_written(CREATURES, SHEETS, FEATURES)
def keep_numbers(act: Act) -> None:
    if is_rewinding(act):
        _keep_notes(act)
        return
    for id in dict.fromkeys((*act.touched(CREATURES), *act.touched(SHEETS))):
        written, before = act.get(CREATURES, id), act.before.get(CREATURES, id)
        if written is None:
            continue
        creature = written
        if before and creature.peril != before.peril and creature.peril in _FALLS:
            creature = triggers.fire(act, creature, _FALLS[creature.peril])
        if before and before.temp_hp and not creature.temp_hp:
            creature = triggers.fire(act, creature, "onTempHpLost")
        creature = synced(act, _without_stale_boosts(creature) if creature.marks else creature)
        if before is None or before.toggles != creature.toggles:
            creature = change_form(act, creature)
        if creature is not written:
            act.put(CREATURES, creature)


@when_written(SHEETS, FEATURES)
def keep_storable(act: Act) -> None:
    for _, _, entity in (*act.changed(SHEETS), *act.changed(FEATURES)):
        if entity and not is_rewinding(act):
            require_storable(entity, "The sheet")


def _without_stale_boosts(creature: Fighter) -> Fighter:
    stale = [name for name in creature.marks if "/" in name and not creature.has(name.rpartition("/")[0])]
    return creature.marked(**dict.fromkeys(stale, 0)) if stale else creature


def _keep_notes(act: Act) -> None:
    """A rewind takes back play, and not what people wrote."""
    for id, latest, rewound in act.changed(SHEETS):
        if latest and latest.hero and rewound and rewound.hero and latest.hero.notes != rewound.hero.notes:
            edit_hero(act, id, notes=latest.hero.notes)


def synced(act: Act, creature: Fighter) -> Fighter:
    profile = creature.profile(act)
    max_mana = profile.max_mana + profile.combat_mana * creature.fighting
    limits = (profile.max_hp, max_mana, profile.max_wounds, profile.block.last_stand_hp)
    if limits != (creature.max_hp, creature.max_mana, creature.max_wounds, creature.last_stand_hp):
        creature = replace(
            creature, max_hp=limits[0], max_mana=max_mana, max_wounds=limits[2], last_stand_hp=limits[3]
        ).settled()
    if creature.more_actions != profile.more_actions:
        creature = replace(creature, more_actions=profile.more_actions)
    if creature.mana > max_mana:
        creature = replace(creature, mana=max_mana)
    if profile.resources or creature.toggles:
        creature = _with_resources(act, creature, profile)
    return creature


def _with_resources(act: Act, creature: Fighter, profile: Profile) -> Fighter:
    """Amounts outlive their rule, so that one which lapses for a moment does not come back full."""
    resources, counters, pools = profile.resources, dict(creature.counters), dict(creature.pools)
    for id, counter in resources.counters.items():
        counters[id] = min(counters.get(id, counter.max * counter.starts_full), counter.max)
    for id, pool in resources.pools.items():
        if id not in pools:
            pools[id] = tuple(triggers.pool_die(act, pool) for _ in range(pool.max * pool.starts_full))
        pools[id] = pools[id][: pool.max]
    toggles = tuple(id for id in creature.toggles if id in resources.toggles)
    if (counters, pools, toggles) == (creature.counters, creature.pools, creature.toggles):
        return creature
    return replace(creature, counters=counters, pools=pools, toggles=toggles)


def change_form(act: Act, creature: Fighter) -> Fighter:
    """Lend the attacks of the present form, and take back those of any other."""
    profile = creature.profile(act)
    toggles = profile.resources.toggles.values()
    form = next((toggle.id for toggle in toggles if toggle.block is profile.form), "")
    lent = [own for own in profile.owned if own.form]
    if stale := [own.id for own in lent if own.form != form]:
        drop_features(act, creature.id, stale)
    if profile.form and len(stale) == len(lent):
        for attack in profile.form.attacks:
            effect = Effect("damage", formula=attack.formula, damage_type=attack.damage_type)
            feature = Feature(attack.name, activation=Activation(actions=1, effects=(effect,)), role="action")
            save_feature(act, Owned("", creature.id, feature, form=form))
    before = act.before.get(CREATURES, creature.id)
    if profile.form or (before and before.profile(act.before).form):
        return replace(creature, size=CELLS[(profile.form or sheet_of(act, creature.id).block).size])
    return creature

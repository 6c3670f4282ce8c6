"""Deciding which creatures the players know of, and by what names."""

import re
from collections.abc import Iterator
from itertools import count, product
from string import ascii_uppercase

from tablehost.kit.creatures.eyes import GLIMPSES, in_view
from tablehost.kit.creatures.model import (
    CREATURES,
    CREATURES_BY_SCENE,
    TOKENS,
    Creature,
    by_arrival,
    token_id,
)
from tablehost.kit.creatures.module import MODULE as WITH_CREATURES
from tablehost.kit.creatures.visibility import CREATURE_ADDED, SIGHTS, Sight
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.module import Module, when_written
from tablehost.kit.engine.state import State, replace
from tablehost.kit.map.model import SCENES, STAGE

_BESIDES_CREATURES = frozenset(one.name for one in (SIGHTS, TOKENS, GLIMPSES, SCENES, STAGE))


def is_public(state: State, creature: Creature) -> bool:
    if creature.hidden or creature.in_party or creature.scene is None:
        return not creature.hidden
    scene = state.get(SCENES, creature.scene)
    if scene is None or state.one(STAGE).scene != scene.id:
        return False
    token = state.get(TOKENS, token_id(scene.id, creature.id))
    if token is None or scene.covers(token.at, creature.size):
        return token is None
    if not scene.sight:
        return True
    known = state.get(SIGHTS, creature.id)
    return bool(known and known.public) or in_view(state, scene.id, token.at, creature.size)


@when_written(CREATURES, SIGHTS, TOKENS, GLIMPSES, SCENES, STAGE)
def keep_sights(act: Act) -> None:
    """After every command: bring the sights in line with the creatures, their tokens and the fog."""
    for id in in_question(act):
        _look(act, id)


def in_question(act: Act) -> list[str]:
    """The creatures that this command may have brought into sight, or out of it."""
    if _BESIDES_CREATURES.isdisjoint(act.written):
        return list(act.touched(CREATURES))
    ids = [*act.touched(CREATURES), *act.touched(SIGHTS)]
    ids += (token.creature for _, before, after in act.changed(TOKENS) if (token := after or before))
    if GLIMPSES.name in act.written:
        seen = (act.get(TOKENS, id) for id, before, _ in act.changed(GLIMPSES) if before is None)
        met = (act.get(CREATURES, token.creature) for token in seen if token)
        ids += (one.id for one in sorted(filter(None, met), key=by_arrival))
    scenes = [changed.id for changed in act.changed(SCENES)]
    scenes += (stage.scene for _, *both in act.changed(STAGE) for stage in both if stage and stage.scene)
    for scene in scenes:
        ids += (one.id for one in sorted(act.find(CREATURES_BY_SCENE, scene), key=by_arrival))
    return list(dict.fromkeys(ids))


def _look(act: Act, id: str) -> None:
    creature = act.get(CREATURES, id)
    if creature is None:
        act.drop(SIGHTS, id)
        return
    public, before = is_public(act, creature), act.get(SIGHTS, creature.id)
    # Secret copies go by letters, and get the next number only once seen: "Goblin 4" never hints at a third.
    if creature.stem and (before is None or (public and not before.public)):
        others = [other for other in act.all(SIGHTS) if other.id != creature.id]
        taken = {other.name for other in others if other.public or not public}
        taken |= {other.gm_name for other in others}
        suffix = r"\d+" if public else r"\d+|[A-Z]+"
        numbered = re.fullmatch(rf"{re.escape(creature.stem)}( ({suffix}))?", creature.name)
        if not numbered or creature.name in taken:
            name = next(name for name in _names(creature.stem, public) if name not in taken)
            lettered = (
                public and before and re.fullmatch(rf"{re.escape(creature.stem)} [A-Z]+", creature.name)
            )
            gm_name = creature.name if lettered else creature.gm_name
            act.put(CREATURES, creature := replace(creature, name=name, gm_name=gm_name))
    sight = Sight(
        creature.id,
        creature.name,
        public,
        creature.hidden,
        creature.in_party,
        creature.owner,
        creature.gm_name,
    )
    if sight != before:
        act.put(SIGHTS, sight)


def _names(stem: str, public: bool) -> Iterator[str]:
    yield stem
    if public:
        yield from (f"{stem} {number}" for number in count(2))
    for length in count(1):
        yield from (f"{stem} {''.join(letters)}" for letters in product(ascii_uppercase, repeat=length))


MODULE = Module(
    "sight",
    needs=(WITH_CREATURES,),
    collections=(SIGHTS.unshown(),),
    listeners=(CREATURE_ADDED.calls(_look),),
    after=(keep_sights,),
)

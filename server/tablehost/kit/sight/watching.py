"""Noticing when the party must look again. A scene without sight gets no further than this."""

from typing import Any, TypedDict

from tablehost.kit.common.rewind import is_rewinding
from tablehost.kit.common.settings import SETTINGS
from tablehost.kit.creatures.eyes import EYES, EYES_BY_SCENE, GLIMPSES, LAST_SEEN, Eye, looks_through
from tablehost.kit.creatures.model import (
    CREATURES,
    CREATURES_BY_SCENE,
    TOKENS,
    TOKENS_BY_SCENE,
    Creature,
    Token,
)
from tablehost.kit.creatures.visibility import SIGHTS, sees
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.module import when_written
from tablehost.kit.engine.state import State
from tablehost.kit.engine.viewer import Viewer
from tablehost.kit.map.geometry import Rings, rings_of
from tablehost.kit.map.ground import EXPLORED, PATCHES, PATCHES_BY_SCENE
from tablehost.kit.map.lights import LIGHTS
from tablehost.kit.map.model import SCENES, STAGE, Scene
from tablehost.kit.map.tiles import tiling_of
from tablehost.kit.map.walls import WALLS
from tablehost.kit.sight.doors import DOORS, DOORS_BY_SCENE, forget_altered_doors
from tablehost.kit.sight.senses import SENSES, can_see

_STAGING = frozenset((SCENES.name, STAGE.name, WALLS.name))
_MOVING = frozenset((TOKENS.name, LIGHTS.name, SENSES.name, SETTINGS.name))


def keep_watch(act: Act, _: object = None) -> None:
    """As soon as a command has run, because a fight takes in whoever has just come into view."""
    written = act.written
    afresh = not _STAGING.isdisjoint(written)
    if afresh:
        _follow_the_scenes(act)
    elif _MOVING.isdisjoint(written):
        return
    if scene := _watched(act):
        for _, token, now in act.changed(TOKENS):
            if token and not now:
                _lose_track(act, token)
        look_around(act, scene, afresh=afresh)


@when_written(CREATURES)
def watch_the_creatures(act: Act) -> None:
    """Once the game's own rules have had their say on who is dead or blinded."""
    scene = _watched(act) if act.rows[SCENES.name] else None
    if scene and any(_as_seer(before) != _as_seer(after) for _, before, after in act.changed(CREATURES)):
        look_around(act, scene, afresh=False)


def look_around(act: Act, scene: Scene, *, afresh: bool) -> None:
    from tablehost.kit.sight import looking

    looking.look_around(act, scene, afresh=afresh)


def _watched(state: State) -> Scene | None:
    scene = state.get(SCENES, state.one(STAGE).scene or "")
    return scene if scene and scene.sight else None


def _as_seer(creature: Creature | None) -> tuple[Any, ...] | None:
    if creature is None:
        return None
    party = creature.in_party
    return party, party and can_see(creature), creature.owner, creature.size, creature.hidden


def _follow_the_scenes(act: Act) -> None:
    was, now = _watched(act.before), _watched(act)
    if was and (now is None or now.id != was.id):
        for eye in act.find(EYES_BY_SCENE, was.id):
            act.drop(EYES, eye.id)
        for token in act.before.find(TOKENS_BY_SCENE, was.id):
            _lose_track(act, token)
    if now and (was is None or now.id != was.id) and not is_rewinding(act):
        # Nobody is known yet, even if the scene was open to view until now.
        for creature in act.find(CREATURES_BY_SCENE, now.id):
            if not creature.in_party and (sight := act.get(SIGHTS, creature.id)) and sight.public:
                act.edit(SIGHTS, creature.id, public=False)
    for id, _, scene in act.changed(SCENES):
        explored = act.get(EXPLORED, id)
        if explored and scene is None:
            forget_everything(act, id)
        elif explored and scene and explored.tiling != tiling_of(act, scene):
            from tablehost.kit.map.exploring import fit_to_tiles

            fit_to_tiles(act, scene)
    forget_altered_doors(act)


def _lose_track(act: Act, token: Token) -> None:
    if act.get(GLIMPSES, token.id):
        act.drop(GLIMPSES, token.id)
    if act.get(LAST_SEEN, token.creature):
        act.drop(LAST_SEEN, token.creature)


def forget_everything(act: Act, scene: str) -> None:
    act.drop(EXPLORED, scene)
    for patch in act.find(PATCHES_BY_SCENE, scene):
        act.drop(PATCHES, patch.id)
    for door in act.find(DOORS_BY_SCENE, scene):
        act.drop(DOORS, door.id)


class EyeView(TypedDict):
    id: str
    scene: str
    outline: Rings


def show_eye(state: State, viewer: Viewer, eye: Eye) -> EyeView | None:
    if not (looks_through(state, viewer, eye.owner) and sees(state, viewer, eye.creature)):
        return None
    return EyeView(id=eye.id, scene=eye.scene, outline=rings_of(eye.outline))

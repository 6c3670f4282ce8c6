"""Tokens: putting them down, moving them, and who sees them."""

from typing import Annotated, TypedDict, TypeVar

from msgspec import Meta

from tablehost.kit.creatures.commands import AboutCreatures, remove_creatures
from tablehost.kit.creatures.model import (
    CREATURES,
    CREATURES_BY_PARTY,
    CREATURES_BY_SCENE,
    TOKENS,
    TOKENS_BY_SCENE,
    Creature,
    Token,
    token_id,
)
from tablehost.kit.creatures.visibility import SIGHTS, add_creature, require_control, sight_of
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.command import Command
from tablehost.kit.engine.state import State, Value, derived, not_found, replace
from tablehost.kit.engine.viewer import Viewer
from tablehost.kit.map.geometry import Cell, footprint, ring
from tablehost.kit.map.model import SCENES, STAGE, Scene, clamp, find_scene
from tablehost_protocol import msg, plural
from tablehost_protocol.messages import Signal

C = TypeVar("C", bound=Creature)


def put_down(act: Act, scene: Scene, creature: Creature, near: tuple[int, int] | None) -> None:
    """Give a creature a token on the nearest free spot. Without `near`, on its side and out of the fog."""
    taken: set[tuple[int, int]] = set()
    for token in act.find(TOKENS_BY_SCENE, scene.id):
        sight = act.get(SIGHTS, token.creature)
        # Stepping around a hidden token would show where it stands.
        if sight and token.creature != creature.id and (creature.hidden or not sight.hidden):
            taken.update(footprint(token.at, size_of(act, token.creature)))
    x0, y0 = near or (scene.cols * (1 if creature.in_party else 2) // 3, scene.rows // 2)
    in_fog = near is not None and scene.covers(clamp(scene, near, creature.size), creature.size)
    spots = (
        clamp(scene, (x, y), creature.size)
        for radius in range(max(scene.cols, scene.rows))
        for x, y in sorted(ring(x0, y0, radius), key=lambda cell: abs(cell[0] - x0) + abs(cell[1] - y0))
    )
    free = (at for at in spots if taken.isdisjoint(footprint(at, creature.size)))
    at = next(
        (at for at in free if scene.covers(at, creature.size) == in_fog),
        clamp(scene, (x0, y0), creature.size),
    )
    act.put(TOKENS, Token(token_id(scene.id, creature.id), scene.id, creature.id, at, act.seq))


def enter_scene(act: Act, creature: C, scene: str | None = None, at: tuple[int, int] | None = None) -> C:
    """Add a new creature to the table, with a token on the given scene or else the shown one."""
    creature = replace(creature, id=creature.id or act.new_id("c"))
    if scene := scene or act.one(STAGE).scene:
        creature = replace(creature, scene=None if creature.kind == "hero" else scene)
        put_down(act, find_scene(act, act.who, scene), creature, at)
    return add_creature(act, creature)


def bring_party(act: Act, scene: Scene) -> None:
    for creature in sorted(act.find(CREATURES_BY_PARTY, True), key=lambda creature: creature.seq):
        if act.get(TOKENS, token_id(scene.id, creature.id)) is None:
            put_down(act, scene, creature, None)


def keep_inside(act: Act, scene: Scene) -> None:
    for token in act.find(TOKENS_BY_SCENE, scene.id):
        act.edit(TOKENS, token.id, at=clamp(scene, token.at, 1))


def clear_scene(act: Act, scene: Scene) -> None:
    """Its monsters go too: without a scene they would be in plain sight."""
    remove_creatures(act, [one.id for one in act.find(CREATURES_BY_SCENE, scene.id) if not one.in_party])
    for token in act.find(TOKENS_BY_SCENE, scene.id):
        act.drop(TOKENS, token.id)


@derived
def size_of(state: State, creature: str) -> int:
    found = state.get(CREATURES, creature)
    return found.size if found else 1


def position(state: State, creature: str) -> tuple[int, int] | None:
    """Where a creature stands on the shown scene."""
    token = state.get(TOKENS, token_id(state.one(STAGE).scene or "", creature))
    return token.at if token else None


def distance(state: State, one: str, other: str) -> int | None:
    """Spaces between two creatures on the map, or None. Touching is 1, and so is a diagonal."""
    a, b = position(state, one), position(state, other)
    if a is None or b is None:
        return None
    a_size, b_size = size_of(state, one), size_of(state, other)
    return max(0, *(max(b[axis] - a[axis] - a_size, a[axis] - b[axis] - b_size) + 1 for axis in (0, 1)))


def token_visible(state: State, viewer: Viewer, token: Token) -> bool:
    if viewer.is_gm:
        return True
    sight = sight_of(state, token.creature)
    if state.one(STAGE).scene != token.scene or not sight.seen_by(viewer):
        return False
    scene = state.need(SCENES, token.scene, "scene")
    return not scene.covers(token.at, size_of(state, token.creature)) or viewer.is_(sight.owner)


class TokenView(TypedDict):
    id: str
    scene: str
    creature: str
    at: tuple[int, int]
    seq: int


def show_token(state: State, viewer: Viewer, token: Token) -> TokenView | None:
    if not token_visible(state, viewer, token):
        return None
    return {
        "id": token.id,
        "scene": token.scene,
        "creature": token.creature,
        "at": token.at,
        "seq": token.seq,
    }


def allows_signal(state: State, viewer: Viewer, signal: Signal, sending: bool) -> bool:
    """A drag is passed on only to those who would see the token where it is being held."""
    scene = state.get(SCENES, signal.scene)
    if scene is None or not (viewer.is_gm or state.one(STAGE).scene == scene.id):
        return False
    if signal.token is None:
        return signal.kind != "drag"
    token = state.get(TOKENS, signal.token)
    if token is None or token.scene != scene.id or not token_visible(state, viewer, token):
        return False
    if sending:
        return viewer.controls(sight_of(state, token.creature).owner)
    held_at = clamp(scene, (round(signal.at[0]), round(signal.at[1])), 1)
    return signal.kind == "clear" or token_visible(state, viewer, replace(token, at=held_at))


class Step(Value, frozen=True):
    token: str
    to: Cell


class MoveTokens(Command, frozen=True):
    command = "token.move"
    moves: Annotated[tuple[Step, ...], Meta(min_length=1, max_length=1000)]

    def check(self, state: State, who: Viewer) -> None:
        for move in self.moves:
            token = state.get(TOKENS, move.token)
            if token is None or not token_visible(state, who, token):
                raise not_found("token")
            require_control(state, who, token.creature)

    def run(self, act: Act) -> None:
        for move in self.moves:
            token = act.need(TOKENS, move.token, "token")
            at = clamp(act.need(SCENES, token.scene, "scene"), move.to, size_of(act, token.creature))
            act.put(TOKENS, replace(token, at=at, seq=act.seq))
            name = sight_of(act, token.creature).name
            act.log(plural("{name} moved", "{name} and others moved", len(self.moves), name=name))


class PlaceTokens(AboutCreatures, frozen=True):
    """Puts creatures on a scene. A monster leaves the scene it was on."""

    command = "token.place"
    scene: str
    at: Cell | None = None

    def run(self, act: Act) -> None:
        scene = find_scene(act, act.who, self.scene)
        for creature in self.each(act):
            if creature.kind != "hero":
                act.drop(TOKENS, token_id(creature.scene or "", creature.id))
                act.edit(CREATURES, creature.id, scene=scene.id)
            put_down(act, scene, creature, self.at)
            act.log(msg("{name} was put on {scene}", name=creature.name, scene=scene.name))

"""Tokens: putting them down, moving them, and who sees them."""

from itertools import islice
from math import floor
from typing import Annotated, TypedDict, TypeVar

from msgspec import Meta

from tablehost.kit.common.roster import MEMBERS
from tablehost.kit.creatures.commands import AboutCreatures, remove_creatures
from tablehost.kit.creatures.eyes import GLIMPSES, in_view, last_seen, looks_through
from tablehost.kit.creatures.model import (
    CREATURES,
    CREATURES_BY_PARTY,
    CREATURES_BY_SCENE,
    TOKENS,
    TOKENS_BY_SCENE,
    Creature,
    Token,
    by_arrival,
    token_id,
)
from tablehost.kit.creatures.visibility import SIGHTS, add_creature, require_control, sight_of
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.command import Command
from tablehost.kit.engine.state import State, Value, derived, not_found, replace
from tablehost.kit.engine.viewer import Viewer
from tablehost.kit.map.cells import Cells, Square
from tablehost.kit.map.geometry import Cell, Point, footprint
from tablehost.kit.map.model import SCENES, STAGE, Scene, clamp, find_scene
from tablehost.kit.map.walls import WALLS_BY_SCENE, has_walls
from tablehost_protocol import Json, Rejected, msg, plural
from tablehost_protocol.messages import Signal

C = TypeVar("C", bound=Creature)


def put_down(act: Act, scene: Scene, creature: Creature, near: tuple[int, int] | None) -> None:
    """Give a creature a token on the nearest free spot. Without `near`, at the entrance or on its side."""
    taken: set[tuple[int, int]] = set()
    for token in act.find(TOKENS_BY_SCENE, scene.id):
        sight = act.get(SIGHTS, token.creature)
        # Stepping around a hidden token would show where it stands.
        secret = sight and (sight.hidden or (scene.sight and not act.who.is_gm and not sight.public))
        if sight and token.creature != creature.id and (creature.hidden or not secret):
            taken.update(footprint(token.at, size_of(act, token.creature)))
    size, free = creature.size, (scene.cells - Cells.of(taken)).corners(creature.size)
    if near and scene.sight and not act.who.is_gm and not in_view(act, scene.id, near):
        near = None  # A player could otherwise put down eyes anywhere.
    entrance = _entrance(act, scene) if creature.in_party else None
    start = clamp(scene, near or entrance or _side(act, scene, creature), size)
    if scene.fog:
        covered = scene.fogged.corners(size)
        free = free & covered if (near or entrance) and start in covered else free - covered
    if start not in free and has_walls(act, scene.id):
        free = _on_foot(act, scene, start, free)
    at = free.nearest(start) or start
    act.put(TOKENS, Token(token_id(scene.id, creature.id), scene.id, creature.id, at, act.seq))


def _entrance(state: State, scene: Scene) -> tuple[int, int] | None:
    at = scene.entrance or _first_room(state, scene)
    return at and (floor(at[0]), floor(at[1]))


def _side(state: State, scene: Scene, creature: Creature) -> tuple[int, int]:
    """A third of the way in from its side of the map, or the nearest ground that the party can get to."""
    side = scene.cols * (1 if creature.in_party else 2) // 3, scene.rows // 2
    if not (has_walls(state, scene.id) and (entrance := _entrance(state, scene))):
        return side
    from tablehost.kit.map.survey import survey_of

    return survey_of(state, scene).ground_from(clamp(scene, entrance, 1)).nearest(side) or side


def _first_room(state: State, scene: Scene) -> Point | None:
    """A place in the drawn room farthest to the left. The middle of such a map may well be solid rock."""
    if not has_walls(state, scene.id):
        return None
    rooms = [wall.points for wall in state.find(WALLS_BY_SCENE, scene.id) if wall.floor]
    if not rooms:
        return None
    import shapely

    inside = shapely.Polygon(min(rooms, key=min)).point_on_surface()
    return inside.x, inside.y


def _on_foot(state: State, scene: Scene, start: tuple[int, int], free: Cells) -> Cells:
    """Those of the free squares that take the fewest steps to reach. None lies behind a wall."""
    from tablehost.kit.map.survey import site_of

    passages, here = site_of(state, scene).passages, Cells.of([start])
    return next((found for ring in passages.rings(here, scene.cells) if (found := ring & free)), Cells())


def enter_scene(act: Act, creature: C, scene: str | None = None, at: tuple[int, int] | None = None) -> C:
    """Add a new creature to the table, with a token on the given scene or else the shown one."""
    creature = replace(creature, id=creature.id or act.new_id("c"))
    if scene := scene or act.one(STAGE).scene:
        creature = replace(creature, scene=None if creature.kind == "hero" else scene)
        put_down(act, find_scene(act, act.who, scene), creature, at)
    creature = add_creature(act, creature)
    if scene and act.who.is_gm and not (creature.hidden or creature.in_party):
        _move_the_hidden_from_under(act, act.need(SCENES, scene, "scene"), creature)
    return creature


def _move_the_hidden_from_under(act: Act, scene: Scene, creature: Creature) -> None:
    """It is they who step aside, since nobody sees that."""
    squares = set(footprint(act.need(TOKENS, token_id(scene.id, creature.id), "token").at, creature.size))
    for one in act.find(CREATURES_BY_SCENE, scene.id):
        token = act.get(TOKENS, token_id(scene.id, one.id)) if one.hidden and not one.in_party else None
        if token and not squares.isdisjoint(footprint(token.at, one.size)):
            put_down(act, scene, one, token.at)


def bring_party(act: Act, scene: Scene) -> None:
    for creature in sorted(act.find(CREATURES_BY_PARTY, True), key=lambda creature: creature.seq):
        if not creature.dead and act.get(TOKENS, token_id(scene.id, creature.id)) is None:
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


def steps_from_party(state: State, steps: int) -> Square | None:
    """A square so many steps from the living heroes, or as far as walls and closed doors allow."""
    scene = state.get(SCENES, state.one(STAGE).scene or "")
    heroes = (one for one in state.find(CREATURES_BY_PARTY, True) if one.kind == "hero" and not one.dead)
    party = [at for one in sorted(heroes, key=by_arrival) if (at := position(state, one.id))]
    if scene is None or not party:
        return None
    from tablehost.kit.map.survey import site_of

    *_, ring = islice(site_of(state, scene).passages.rings(Cells.of(party), scene.cells), steps + 1)
    return ring.nearest(party[0])


def distance(state: State, one: str, other: str) -> int | None:
    """Spaces between two creatures in view on the map, or None. Touching is 1, and so is a diagonal."""
    a, b = position(state, one), position(state, other)
    if a is None or b is None or last_seen(state, one) or last_seen(state, other):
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
    if scene.sight and not sight.party:
        glimpse = state.get(GLIMPSES, token.id)
        return glimpse is not None and any(looks_through(state, viewer, owner) for owner in glimpse.by)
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
        return signal.kind != "drag" and (sending or _may_follow(state, viewer, scene, signal))
    token = state.get(TOKENS, signal.token)
    if token is None or token.scene != scene.id or not token_visible(state, viewer, token):
        return False
    if sending:
        return viewer.controls(sight_of(state, token.creature).owner)
    held_at = clamp(scene, (round(signal.at[0]), round(signal.at[1])), 1)
    if scene.sight and not viewer.is_gm and not sight_of(state, token.creature).party:
        return in_view(state, scene.id, held_at, size_of(state, token.creature), viewer)
    return signal.kind == "clear" or token_visible(state, viewer, replace(token, at=held_at))


def _may_follow(state: State, viewer: Viewer, scene: Scene, signal: Signal) -> bool:
    """A GM's ruler would show where something stands in the dark. A ping is meant to."""
    if not scene.sight or viewer.is_gm or signal.kind == "ping":
        return True
    sender = state.get(MEMBERS, signal.member)
    if sender and sender.role == "player":
        return True
    ends = (signal.at, signal.start) if signal.start else (signal.at,) if any(signal.at) else ()
    return all(in_view(state, scene.id, (floor(x), floor(y)), 1, viewer) for x, y in ends)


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

    def run(self, act: Act) -> Json | None:
        for move in self.moves:
            token = act.need(TOKENS, move.token, "token")
            at = clamp(act.need(SCENES, token.scene, "scene"), move.to, size_of(act, token.creature))
            act.put(TOKENS, replace(token, at=at, seq=act.seq))
            self.log(act, token)
        return None

    def log(self, act: Act, token: Token) -> None:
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
            if scene.sight and not act.who.is_gm and position(act, creature.id):
                raise Rejected(
                    "not_allowed", msg("{name} is on the map already, and has to walk.", name=creature.name)
                )
            if creature.kind != "hero":
                act.drop(TOKENS, token_id(creature.scene or "", creature.id))
                act.edit(CREATURES, creature.id, scene=scene.id)
            put_down(act, scene, creature, self.at)
            act.log(msg("{name} was put on {scene}", name=creature.name, scene=scene.name))

"""Who may know of a creature. It is stored apart, so that what depends on it ignores every lost hit point."""

import re
from collections.abc import Iterator
from itertools import count, product
from string import ascii_uppercase
from typing import TypeVar

from tablehost.kit.act import Act
from tablehost.kit.cards import Audience
from tablehost.kit.creatures.model import CREATURES, Creature
from tablehost.kit.map.model import SCENES, STAGE, TOKENS, token_id
from tablehost.kit.state import Collection, Entity, State, not_found, replace
from tablehost.kit.viewer import Viewer
from tablehost_protocol import Rejected

C = TypeVar("C", bound=Creature)


class Sight(Entity, frozen=True):
    name: str
    public: bool
    hidden: bool
    party: bool
    owner: str | None

    def seen_by(self, viewer: Viewer) -> bool:
        return self.public or viewer.controls(self.owner)

    def numbers_for(self, viewer: Viewer) -> bool:
        return (self.public and self.party) or viewer.controls(self.owner)

    @property
    def audience(self) -> Audience | None:
        """Who sees a card about this creature."""
        return None if self.public else Audience((self.owner,) if self.owner else ())


SIGHTS = Collection("sights", Sight)


def is_public(state: State, creature: Creature) -> bool:
    if creature.hidden or creature.in_party or creature.scene is None:
        return not creature.hidden
    scene = state.get(SCENES, creature.scene)
    if scene is None or state.one(STAGE).scene != scene.id:
        return False
    token = state.get(TOKENS, token_id(scene.id, creature.id))
    return token is None or not scene.covers(token.at, creature.size)


def sight_of(state: State, creature: str) -> Sight:
    return state.need(SIGHTS, creature, "creature")


def sees(state: State, viewer: Viewer, creature: str) -> bool:
    sight = state.get(SIGHTS, creature)
    return sight is not None and sight.seen_by(viewer)


def sees_numbers(state: State, viewer: Viewer, creature: str) -> bool:
    sight = state.get(SIGHTS, creature)
    return sight is not None and sight.numbers_for(viewer)


def require_seen(state: State, who: Viewer, creature: str) -> Sight:
    sight = sight_of(state, creature)
    if not sight.seen_by(who):
        raise not_found("creature")
    return sight


def require_control(state: State, who: Viewer, creature: str) -> Sight:
    sight = require_seen(state, who, creature)
    if not who.controls(sight.owner):
        raise Rejected("not_allowed", f"You do not play {sight.name}.")
    return sight


def add_creature(act: Act, creature: C) -> C:
    """Put a new creature on the table. One with a `stem` gets a number that gives no secret away."""
    act.limits.enforce("max_creatures", len(act.all(CREATURES)) + 1, "creatures at this table")
    creature = replace(creature, id=creature.id or act.new_id("c"), seq=act.seq)
    act.put(CREATURES, creature)
    return _look(act, creature)


def keep_sights(act: Act) -> None:
    """After every command: bring the sights in line with the creatures, their tokens and the fog."""
    ids: dict[str, None] = {}
    for (collection, id), entity in act.writes.items():
        if collection == CREATURES.name:
            ids[id] = None
        elif collection == TOKENS.name and entity:
            ids[entity.creature] = None
        elif collection in (SCENES.name, STAGE.name):
            ids |= dict.fromkeys(act.rows[CREATURES.name])
    for id in ids:
        if creature := act.get(CREATURES, id):
            _look(act, creature)
        else:
            act.drop(SIGHTS, id)


def _look(act: Act, creature: C) -> C:
    public, before = is_public(act, creature), act.get(SIGHTS, creature.id)
    # Secret copies go by letters, and get the next number only once seen: "Goblin 4" never hints at a third.
    if creature.stem and (before is None or (public and not before.public)):
        taken = {s.name for s in act.all(SIGHTS) if s.id != creature.id and (s.public or not public)}
        suffix = r"\d+" if public else r"\d+|[A-Z]+"
        numbered = re.fullmatch(rf"{re.escape(creature.stem)}( ({suffix}))?", creature.name)
        if not numbered or creature.name in taken:
            name = next(name for name in _names(creature.stem, public) if name not in taken)
            act.put(CREATURES, creature := replace(creature, name=name))
    sight = Sight(creature.id, creature.name, public, creature.hidden, creature.in_party, creature.owner)
    if sight != before:
        act.put(SIGHTS, sight)
    return creature


def _names(stem: str, public: bool) -> Iterator[str]:
    yield stem
    if public:
        yield from (f"{stem} {number}" for number in count(2))
    for length in count(1):
        yield from (f"{stem} {''.join(letters)}" for letters in product(ascii_uppercase, repeat=length))

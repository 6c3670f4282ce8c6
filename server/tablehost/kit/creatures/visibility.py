"""Who may know of a creature. It is stored apart, so that what depends on it ignores every lost hit point."""

from typing import TypeVar, cast

from tablehost.kit.common.cards import GM_ONLY, Audience
from tablehost.kit.creatures.eyes import last_seen
from tablehost.kit.creatures.model import CREATURES, Creature
from tablehost.kit.engine.act import Act, Occasion
from tablehost.kit.engine.state import Collection, Entity, State, not_found, replace
from tablehost.kit.engine.viewer import Viewer
from tablehost_protocol import Rejected, msg

C = TypeVar("C", bound=Creature)


class Sight(Entity, frozen=True):
    name: str
    public: bool
    hidden: bool
    party: bool
    owner: str | None
    gm_name: str = ""

    def name_for(self, viewer: Viewer) -> str:
        return (viewer.is_gm and self.gm_name) or self.name

    def seen_by(self, viewer: Viewer) -> bool:
        return self.public or viewer.controls(self.owner)

    def numbers_for(self, viewer: Viewer) -> bool:
        return (self.public and self.party) or viewer.controls(self.owner)

    @property
    def audience(self) -> Audience | None:
        """Who sees a card about this creature."""
        return None if self.public else Audience((self.owner,) if self.owner else ())


SIGHTS = Collection("sights", Sight)
"""`kit.sight` keeps them true."""
CREATURE_ADDED = Occasion[str]("a creature is new at the table")


def sight_of(state: State, creature: str) -> Sight:
    return state.need(SIGHTS, creature, "creature")


def audience_of(state: State, creature: str) -> Audience | None:
    """Who sees a card about what a creature does now. What it does out of view is the GM's secret."""
    return GM_ONLY if last_seen(state, creature) else sight_of(state, creature).audience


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
        raise Rejected("not_allowed", msg("You do not play {name}.", name=sight.name))
    return sight


def add_creature(act: Act, creature: C) -> C:
    """Put a new creature on the table. One with a `stem` gets a number that gives no secret away."""
    act.limits.enforce("max_creatures", act.count(CREATURES) + 1, "creatures at this table")
    if not act.who.is_gm:
        own = sum(one.owner == act.who.id for one in act.all(CREATURES))
        act.limits.enforce("max_player_creatures", own + 1, "creatures of one player")
    creature = replace(creature, id=creature.id or act.new_id("c"), seq=act.seq)
    act.put(CREATURES, creature)
    act.tell(CREATURE_ADDED, creature.id)
    return cast(C, act.get(CREATURES, creature.id))

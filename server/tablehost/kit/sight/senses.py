"""The light that a creature carries, and how far it sees in the dark."""

from typing import Annotated, TypedDict

from msgspec import Meta

from tablehost.kit.creatures.commands import AboutCreatures, named
from tablehost.kit.creatures.model import Creature
from tablehost.kit.creatures.visibility import sight_of
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.state import Collection, Entity, State, replace
from tablehost.kit.engine.viewer import Viewer
from tablehost.kit.map.geometry import MAX_CELLS
from tablehost_protocol import Rejected, msg

Squares = Annotated[float, Meta(ge=0, le=MAX_CELLS)]
BRIGHTEST_FOR_PLAYERS = 12


class Senses(Entity, frozen=True):
    """In squares. Its id is the creature's, so it holds on every scene."""

    light: float = 0
    dark_vision: float = 0


SENSES = Collection("senses", Senses)


def can_see(creature: Creature) -> bool:
    return not (creature.dead or creature.has("blinded") or "blinded" in creature.implied_conditions())


def set_senses(act: Act, creature: str, **squares: float) -> None:
    senses = replace(act.get(SENSES, creature) or Senses(creature), **squares)
    if senses.light or senses.dark_vision:
        act.put(SENSES, senses)
    else:
        act.drop(SENSES, creature)


def drop_senses(act: Act, creatures: list[str]) -> None:
    for creature in creatures:
        if act.get(SENSES, creature):
            act.drop(SENSES, creature)


class SetSenses(AboutCreatures, frozen=True):
    """A player lights and puts out their own light. Dark vision is the GM's to give."""

    command = "senses.set"
    light: Squares | None = None
    dark_vision: Squares | None = None

    def check(self, state: State, who: Viewer) -> None:
        super().check(state, who)
        if self.dark_vision is not None:
            who.require_gm()
        if (self.light or 0) > BRIGHTEST_FOR_PLAYERS and not who.is_gm:
            words = msg(
                "Only a GM can give a light of more than {limit} squares.", limit=BRIGHTEST_FOR_PLAYERS
            )
            raise Rejected("not_allowed", words)

    def run(self, act: Act) -> None:
        given = {"light": self.light, "dark_vision": self.dark_vision}
        for creature in self.each(act):
            set_senses(act, creature.id, **{name: far for name, far in given.items() if far is not None})
        act.log(msg("{names}: light and vision changed", names=named(act, self.creatures)))


class SensesView(TypedDict):
    id: str
    light: float
    dark_vision: float


def show_senses(state: State, viewer: Viewer, senses: Senses) -> SensesView | None:
    if not sight_of(state, senses.id).numbers_for(viewer):
        return None
    return SensesView(id=senses.id, light=senses.light, dark_vision=senses.dark_vision)

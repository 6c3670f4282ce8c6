"""The tracker's commands."""

from typing import Annotated

from msgspec import Meta

from tablehost.kit.combat import turns
from tablehost.kit.combat.advancing import end_turn
from tablehost.kit.combat.going_back import can_go_back, go_back
from tablehost.kit.combat.order import COMBAT, ORDER, Combat, Order, active_turn, is_fighting
from tablehost.kit.combat.record import PROGRESS
from tablehost.kit.common import screen
from tablehost.kit.common.rewind import CHAPTERS, close_chapter, open_chapter
from tablehost.kit.creatures.commands import AboutCreatures, Ids, named
from tablehost.kit.creatures.model import CREATURES, TOKENS_BY_SCENE
from tablehost.kit.creatures.visibility import sight_of
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.command import Command
from tablehost.kit.engine.state import State, not_found
from tablehost.kit.engine.viewer import Viewer
from tablehost.kit.map.model import STAGE
from tablehost_protocol import Rejected, msg


def require_combat(state: State) -> Combat:
    combat = state.one(COMBAT)
    if not combat.round:
        raise Rejected("no_combat", "No fight is running. The GM can start one.")
    return combat


class Start(Command, frozen=True):
    command = "combat.start"
    gm_only = True
    creatures: Ids | None = None

    def check(self, state: State, who: Viewer) -> None:
        if state.one(COMBAT).round:
            raise Rejected("in_combat", "A fight is already running. End it first.")
        for id in self.creatures or ():
            sight_of(state, id)

    def run(self, act: Act) -> None:
        ids = self.creatures
        if ids is None:
            scene = act.one(STAGE).scene
            placed = {token.creature for token in act.find(TOKENS_BY_SCENE, scene)}
            everyone = sorted(act.all(CREATURES), key=lambda creature: creature.seq)
            ids = tuple(creature.id for creature in everyone if scene is None or creature.id in placed)
        act.log("The fight began")
        screen.Clear().run(act)  # A passage on the TV would cover the fight.
        open_chapter(act, msg("Fight {number}", number=act.count(CHAPTERS) + 1))
        act.set(COMBAT, Combat(round=1, began=act.seq))
        act.hook("combatStart", combat=(COMBAT.name, COMBAT.id), order=(ORDER.name, ORDER.id))
        turns.join(act, ids)


class _Advance(Command, frozen=True):
    def step(self, state: State, who: Viewer) -> str:
        """The round and the turn's random id. A count of turns would tell of secret ones."""
        combat = state.one(COMBAT)
        return f"{combat.round}:{combat.turn}"


class Next(_Advance, frozen=True):
    """A player may end their own turn."""

    command = "combat.next"

    def check(self, state: State, who: Viewer) -> None:
        require_combat(state)
        if who.is_gm:
            return
        turn = active_turn(state)
        if not (turn and any(who.controls(sight_of(state, id).owner) for id in turn.creatures)):
            raise Rejected("not_your_turn", "It is not your turn. Wait, or ask the GM to advance the turn.")

    def run(self, act: Act) -> None:
        end_turn(act)


class Previous(_Advance, frozen=True):
    """Gives back what the turn's end changed. What people did since stays; a rewind takes that back too."""

    command = "combat.previous"
    gm_only = True

    def check(self, state: State, who: Viewer) -> None:
        require_combat(state)
        if not can_go_back(state):
            raise Rejected("no_earlier_turn", "There is no earlier turn to go back to.")

    def run(self, act: Act) -> None:
        go_back(act)


class End(Command, frozen=True):
    command = "combat.end"
    gm_only = True

    def check(self, state: State, who: Viewer) -> None:
        require_combat(state)

    def run(self, act: Act) -> None:
        fighters = act.one(ORDER).creatures
        act.log("The fight ended")
        close_chapter(act)
        act.set(COMBAT, Combat())
        act.set(ORDER, Order())
        for done in act.all(PROGRESS):
            act.drop(PROGRESS, done.id)
        turns.release(act, fighters)
        act.hook("combatEnd", combat=(COMBAT.name, COMBAT.id))


class _AboutFighters(AboutCreatures, frozen=True):
    gm_only = True

    def check(self, state: State, who: Viewer) -> None:
        require_combat(state)
        super().check(state, who)


class Add(_AboutFighters, frozen=True):
    command = "combat.add"

    def run(self, act: Act) -> None:
        act.log(msg("{names} joined the fight", names=named(act, self.creatures)))
        turns.join(act, self.creatures)


class Withdraw(_AboutFighters, frozen=True):
    command = "combat.remove"

    def run(self, act: Act) -> None:
        act.log(msg("{names} left the fight", names=named(act, self.creatures)))
        turns.leave(act, list(self.creatures))


class Group(_AboutFighters, frozen=True):
    """These creatures get one turn of their own: it splits a group, or merges several."""

    command = "combat.group"

    def run(self, act: Act) -> None:
        if any(c.kind in ("hero", "solo") or not is_fighting(act, c.id) for c in self.each(act)):
            raise Rejected(
                "bad_request", "Only minions and ordinary monsters in this fight can share a turn."
            )
        chosen = tuple(dict.fromkeys(self.creatures))
        act.log(msg("{names} share a turn", names=named(act, chosen)))
        turns.regroup(act, chosen)


class Move(Command, frozen=True):
    """Moves a creature's turn to an index among the turns that are not a boss's."""

    command = "combat.move"
    gm_only = True
    creature: str
    to: Annotated[int, Meta(ge=0, le=100_000)]

    def run(self, act: Act) -> None:
        turn = next((turn for turn in act.one(ORDER).own_turns if self.creature in turn.creatures), None)
        if turn is None:
            raise not_found("turn")
        act.log(msg("{names} moved in the order", names=named(act, turn.creatures)))
        turns.move(act, turn, self.to)

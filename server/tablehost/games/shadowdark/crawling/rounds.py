"""Crawling rounds. They wait while a fight runs or the party rests."""

from typing import Annotated, NotRequired, TypedDict

from msgspec import Meta

from tablehost.games.shadowdark.combatant import COMBATANTS, Combatant, combatant, in_order
from tablehost.games.shadowdark.crawling import darkness, wandering
from tablehost.games.shadowdark.crawling.lights import kindling
from tablehost.games.shadowdark.crawling.model import (
    CAMP,
    CHECK_EVERY,
    CRAWL,
    PLACES,
    Crawl,
    Danger,
    living_pcs,
    place_of,
    shown_scene,
    table_here,
)
from tablehost.kit import Act, Command, Offer, Rejected, State, Viewer, derived, msg, offers, replace
from tablehost.kit.combat.advancing import count_down
from tablehost.kit.combat.order import in_combat
from tablehost.kit.common.cards import announce
from tablehost.kit.common.timers import set_timer
from tablehost.kit.creatures.visibility import sees, sight_of
from tablehost.kit.map.model import SCENES
from tablehost.kit.map.scenes import save_scene


@derived
def marching_order(state: State) -> tuple[str, ...]:
    """A PC who has joined since the crawl began goes last."""
    living = [one.id for one in living_pcs(state)]
    return tuple(id for id in dict.fromkeys((*state.one(CRAWL).order, *living)) if id in living)


def whose_turn(state: State) -> str | None:
    crawl = state.one(CRAWL)
    return next((id for id in marching_order(state) if crawl.round and id not in crawl.acted), None)


def require_peace(state: State) -> None:
    if in_combat(state):
        raise Rejected("in_combat", "A fight is running. End it first.")


def _require_crawl(state: State) -> None:
    if not state.one(CRAWL).round:
        raise Rejected("no_crawl", "The party is not crawling. The GM can start a crawl.")


class Describe(Command, frozen=True):
    """Changes what is named, for the shown scene or for play without one."""

    command = "crawl.set"
    gm_only = True
    danger: Danger | None = None
    table: Annotated[str, Meta(max_length=300)] | None = None
    dark: bool | None = None
    """Whether the party needs a light here. A dark scene shows only what the party sees."""

    def run(self, act: Act) -> None:
        if self.table:
            wandering.table_called(act, self.table)
        named = {"danger": self.danger, "table": self.table, "dark": self.dark}
        act.put(PLACES, replace(place_of(act), **{k: v for k, v in named.items() if v is not None}))
        if (scene := shown_scene(act)) and self.dark not in (None, scene.dark):
            save_scene(act, replace(scene, dark=bool(self.dark), sight=scene.sight or bool(self.dark)))
        act.log("The crawl's place was changed")


class Start(Describe, frozen=True):
    """The PCs roll for their order."""

    command = "crawl.start"

    def check(self, state: State, who: Viewer) -> None:
        require_peace(state)
        if state.one(CRAWL).round:
            raise Rejected("stale", "The party is crawling already.")
        if not living_pcs(state):
            raise Rejected("no_targets", "There is no living PC at this table.")

    def run(self, act: Act) -> None:
        def rolled(one: Combatant) -> int:
            return -one.roll_initiative(act).total

        announce(act, "The crawl begins.")
        super().run(act)
        act.set(CRAWL, Crawl(1, tuple(one.id for one in sorted(living_pcs(act), key=rolled))))
        _begin_turn(act)


class End(Command, frozen=True):
    command = "crawl.end"
    gm_only = True

    def check(self, state: State, who: Viewer) -> None:
        _require_crawl(state)

    def run(self, act: Act) -> None:
        act.set(CRAWL, Crawl())
        announce(act, "The crawl is over.")


def _begin_turn(act: Act) -> None:
    """Whoever dies as their turn begins passes it on."""
    while id := whose_turn(act):
        combatant(act, id).turn_began(act)
        if whose_turn(act) == id:
            return


def _end_turn(act: Act) -> None:
    if id := whose_turn(act):
        count_down(act, [id])
        crawl = act.one(CRAWL)
        act.set(CRAWL, replace(crawl, acted=(*crawl.acted, id)))
        _begin_turn(act)


def _begin_round(act: Act) -> None:
    crawl = act.one(CRAWL)
    act.set(CRAWL, replace(crawl, round=crawl.round + 1, acted=()))
    act.log(msg("Crawling round {number}", number=crawl.round + 1))
    _begin_turn(act)


def _end_round(act: Act) -> None:
    _begin_round(act)
    if not wandering.check_is_due(act):
        return
    if act.who.is_gm:
        wandering.Check().run(act)
    else:
        # The server sends it, because a player may neither read the GM's tables nor type in these dice.
        set_timer(act, act.new_id("check-"), 0, wandering.Check())


class _Advance(Command, frozen=True):
    def check(self, state: State, who: Viewer) -> None:
        _require_crawl(state)
        require_peace(state)
        if state.one(CAMP).hour is not None:
            raise Rejected("resting", "The party is resting. Finish the rest first.")

    def step(self, state: State, who: Viewer) -> str:
        turn = whose_turn(state)
        return f"{state.one(CRAWL).round}:{turn if turn and sees(state, who, turn) else ''}"


class Next(_Advance, frozen=True):
    """A player may end their own turn."""

    command = "crawl.next"

    def check(self, state: State, who: Viewer) -> None:
        super().check(state, who)
        turn = whose_turn(state)
        if not who.controls(sight_of(state, turn).owner if turn else None):
            raise Rejected("not_your_turn", "It is not your turn. Wait, or ask the GM to advance the turn.")

    def run(self, act: Act) -> None:
        _end_turn(act)
        if turn := whose_turn(act):
            act.log(msg("Crawling: {name}'s turn", name=sight_of(act, turn).name))
        else:
            _end_round(act)


class NextRound(_Advance, frozen=True):
    """The turns that are left pass too, so death timers and conditions count down."""

    command = "crawl.round"
    gm_only = True

    def run(self, act: Act) -> None:
        while whose_turn(act):
            _end_turn(act)
        _end_round(act)


class PassTime(_Advance, frozen=True):
    """Some minutes pass: what lasts for rounds ends, and one check finds something on 1 to 3."""

    command = "crawl.skip"
    gm_only = True

    def check(self, state: State, who: Viewer) -> None:
        super().check(state, who)
        if dying := [one.name for one in living_pcs(state) if one.dying]:
            raise Rejected("dying", msg("{name} is dying, so every round counts.", name=dying[0]))

    def run(self, act: Act) -> None:
        announce(act, "Some minutes pass.")
        for one in in_order(act):
            if any(held.rounds for held in one.conditions):
                act.edit(COMBATANTS, one.id, conditions=tuple(c for c in one.conditions if not c.rounds))
        _begin_round(act)
        if darkness.danger_now(act) != "safe":
            wandering.Check(3).run(act)


def forget_deleted_scenes(act: Act) -> None:
    for id, _, scene in act.changed(SCENES):
        if scene is None:
            act.drop(PLACES, id)


class PlaceView(TypedDict):
    danger: Danger
    table: str
    dark: bool
    next_check: int | None


class CrawlView(TypedDict):
    round: int
    order: list[str]
    turn: str | None
    dark: bool
    unlit: list[str]
    blind: list[str]
    offers: list[Offer]
    danger: NotRequired[Danger]
    place: NotRequired[PlaceView]
    met: NotRequired[str]


def show_crawl(state: State, viewer: Viewer, crawl: Crawl) -> CrawlView:
    """Of the viewer's creatures, the `unlit` stand in the dark, which hinders the `blind`."""
    order = [id for id in marching_order(state) if sees(state, viewer, id)] if crawl.round else []
    turn, dark = whose_turn(state), darkness.in_the_dark(state)
    unlit = darkness.unlit(state)
    own = [
        one for one in (in_order(state) if unlit else ()) if one.id in unlit and viewer.controls(one.owner)
    ]
    shown: CrawlView = {
        "round": crawl.round,
        "order": order,
        "turn": turn if turn in order else None,
        "dark": dark,
        "unlit": [one.id for one in own],
        "blind": [one.id for one in own if not darkness.sees_in_the_dark(state, one)],
        "offers": kindling(state, viewer)
        + offers(
            state,
            viewer,
            ("Start crawling", Start()),
            ("Next turn" if viewer.is_gm else "End my turn", Next()),
            ("Next round", NextRound()),
            ("Minutes pass", PassTime()),
            ("End the crawl", End()),
        ),
    }
    if viewer.is_gm:
        place, danger = place_of(state), darkness.danger_now(state)
        every = CHECK_EVERY.get(danger)
        shown["danger"], shown["met"] = danger, crawl.met
        shown["place"] = {
            "danger": place.danger,
            "table": table_here(state),
            "dark": darkness.needs_light(state),
            "next_check": every and max(1, every - crawl.unchecked),
        }
    return shown

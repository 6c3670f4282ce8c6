"""Setting out and arriving. The sender names a target, and the server decides all the rest."""

from datetime import UTC, datetime

from tablehost.games.travel.characters import (
    CHARACTERS,
    Character,
    Journey,
    character_of,
    keep_characters,
    put_down,
)
from tablehost.games.travel.seed import title_of
from tablehost.games.travel.world import PLACES, ROADS, Road, find_place, road_id
from tablehost.kit import (
    Act,
    Command,
    Json,
    Module,
    Rejected,
    State,
    Viewer,
    msg,
)
from tablehost.kit.common.cards import announce
from tablehost.kit.common.timers import TIMERS, set_timer


def _iso(milliseconds: int) -> str:
    moment = datetime.fromtimestamp(milliseconds // 1000, UTC)
    return f"{moment:%Y-%m-%dT%H:%M:%S}.{milliseconds % 1000:03}Z"


def status_of(state: State, character: Character) -> Json:
    here = state.need(PLACES, character.location, "place").summary
    if character.journey is None:
        return {"status": "COMPLETED", "targetLocation": here} if character.unreported else {"status": "IDLE"}
    arrives = int(state.need(TIMERS, character.id, "timer").due * 1000)
    return {
        "status": "TRAVELLING",
        "originLocation": here,
        "targetLocation": state.need(PLACES, character.journey.target, "place").summary,
        "startedAt": _iso(arrives - 1000 * character.journey.seconds),
        "arrivesAt": _iso(arrives),
    }


class Start(Command, frozen=True):
    command = "travel.start"
    target: str

    def road(self, state: State, who: Viewer) -> Road:
        character, target = character_of(state, who), find_place(state, self.target)
        if character.journey:
            raise Rejected(
                "already_travelling",
                msg("{name} is already on the road. Wait for the arrival.", name=character.name),
            )
        road = state.get(ROADS, road_id(character.location, target.id))
        if road is None:
            raise Rejected(
                "no_connection", msg("No road leads from here to “{name}”.", name=title_of(target))
            )
        if not road.enabled:
            raise Rejected(
                "connection_disabled", msg("The road to “{name}” is closed.", name=title_of(target))
            )
        return road

    def check(self, state: State, who: Viewer) -> None:
        self.road(state, who)

    def run(self, act: Act) -> Json:
        road, id = self.road(act, act.who), character_of(act, act.who).id
        character = act.edit(
            CHARACTERS, id, journey=Journey(road.target, road.seconds), unreported=False, news=None
        )
        set_timer(act, id, road.seconds, Arrive(id))
        act.log(
            msg("{name} sets out: {place}", name=character.name, place=title_of(find_place(act, road.target)))
        )
        return status_of(act, character)


class Arrive(Command, frozen=True):
    command = "travel.arrive"
    character: str

    def check(self, state: State, who: Viewer) -> None:
        who.require_server()

    def run(self, act: Act) -> None:
        character = act.need(CHARACTERS, self.character, "character")
        assert character.journey
        act.edit(
            CHARACTERS,
            character.id,
            location=character.journey.target,
            journey=None,
            unreported=True,
            news=None,
        )
        announce(
            act,
            msg(
                "{name} has arrived: {place}",
                name=character.name,
                place=title_of(find_place(act, character.journey.target)),
            ),
        )


class TurnBack(Command, frozen=True):
    """The character is at once where it set out from."""

    command = "travel.turn_back"

    def check(self, state: State, who: Viewer) -> None:
        if (character := character_of(state, who)).journey is None:
            raise Rejected("not_travelling", msg("{name} is not on the road.", name=character.name))

    def run(self, act: Act) -> None:
        character = character_of(act, act.who)
        origin = title_of(find_place(act, character.location))
        words = msg("{name} has turned back: {place}", name=character.name, place=origin)
        put_down(act, character, character.location, words)


class Move(Command, frozen=True):
    """A GM puts a character anywhere, which calls its journey off."""

    command = "character.move"
    gm_only = True
    character: str
    place: str

    def run(self, act: Act) -> None:
        character, place = act.need(CHARACTERS, self.character, "character"), find_place(act, self.place)
        words = msg("The GM has moved {name}: {place}", name=character.name, place=title_of(place))
        put_down(act, character, place.id, words)


class Report(Command, frozen=True):
    """Says where the journey stands. An arrival is told once."""

    command = "travel.report"

    def run(self, act: Act) -> Json:
        character = character_of(act, act.who)
        act.edit(CHARACTERS, character.id, unreported=False)
        return status_of(act, character)


COMMANDS = (Start, Arrive, TurnBack, Move, Report)
MODULE = Module("journeys", commands=COMMANDS, after=(keep_characters,))

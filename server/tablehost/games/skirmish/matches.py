"""Starting and conceding matches, and who sits where."""

from tablehost.games.skirmish import bundled, turns
from tablehost.games.skirmish.catalog import STATS, TEAMS, Team, other
from tablehost.games.skirmish.model import (
    BATTLEFIELD,
    HISTORY,
    HOUSE_RULES,
    MATCH,
    UNITS,
    History,
    Match,
    SkirmishSettings,
    Unit,
)
from tablehost.games.skirmish.rules import starting_tiles
from tablehost.games.skirmish.scenario import Scenario, problems
from tablehost.games.skirmish.shelf import load
from tablehost.kit import (
    Act,
    Command,
    Message,
    Module,
    Rejected,
    State,
    Viewer,
    joined,
    msg,
    replace,
)
from tablehost.kit.common.cards import announce
from tablehost.kit.common.computer import COMPUTER_TIMER, wake_computer
from tablehost.kit.common.rewind import open_chapter
from tablehost.kit.common.roster import MEMBER_JOINED, Member, member_name, require_seated
from tablehost.kit.common.timers import cancel_timer
from tablehost.kit.engine.viewer import COMPUTER

Seats = dict[Team, str | None]


def begin(act: Act, scenario: Scenario, seats: Seats, *, from_template: bool = False) -> None:
    if found := problems(scenario):
        listed = joined(problem.words or problem.message for problem in found[:3])
        raise Rejected("invalid_scenario", msg("This scenario cannot start yet. {problems}", problems=listed))
    if scenario.goal == "eliminate":
        act.set(BATTLEFIELD, replace(scenario, objective=None, rounds=None))
    else:
        act.set(BATTLEFIELD, replace(scenario, rounds=int(scenario.rounds or 0)))
    for unit in act.all(UNITS):
        act.drop(UNITS, unit.id)
    for team in TEAMS:
        _muster(act, scenario, team)
    match = Match(
        number=act.one(MATCH).number + 1,
        seq=act.seq,
        seats=seats,
        round=1,
        scores=dict.fromkeys(TEAMS, 0),
        seed=act.context.roll(1_000_000),
        from_template=from_template,
    )
    act.set(MATCH, match)
    act.set(HISTORY, History())
    open_chapter(act, msg("Match {number}: {name}", number=match.number, name=scenario.name))
    announce(act, msg("{name} begins. Alpha moves first.", name=scenario.name))


def _muster(act: Act, scenario: Scenario, team: Team) -> None:
    recruits = [recruit for recruit in scenario.units if recruit.team == team]
    for number, (recruit, tile) in enumerate(zip(recruits, starting_tiles(scenario, team), strict=False), 1):
        health, attack, defense, speed = (int(getattr(recruit, stat)) for stat in STATS)
        unit = Unit(
            f"{team}-{number}",
            name=recruit.name,
            team=team,
            archetype=recruit.archetype,
            at=tile,
            health=health,
            max_health=health,
            attack=attack,
            defense=defense,
            speed=speed,
            abilities=tuple(dict.fromkeys(recruit.abilities)),
            art=recruit.art,
        )
        act.put(UNITS, unit)


def _require_sitter(state: State, seat: str) -> None:
    if seat != COMPUTER.id:
        require_seated(state, seat)


def _has_it_to_themselves(state: State, who: Viewer) -> bool:
    """Whether no other person holds a seat. A GM always counts."""
    seats = (turns.holder(state, team) for team in TEAMS)
    return all(seat in (None, COMPUTER.id) or who.controls(seat) for seat in seats)


class Start(Command, frozen=True):
    """It replaces a running match, unless that would end someone else's game."""

    command = "match.start"
    scenario: str
    seats: Seats | None = None

    def check(self, state: State, who: Viewer) -> None:
        match = state.one(MATCH)
        in_play = match.running and not (match.from_template and match.step == 0)
        if in_play and not _has_it_to_themselves(state, who):
            raise Rejected("match_running", "A match is in progress. Wait for its end, or ask the GM.")
        for seat in filter(None, (self.seats or {}).values()):
            _require_sitter(state, seat)

    def run(self, act: Act) -> None:
        seats: Seats = {team: (self.seats or {}).get(team) or act.who.id for team in TEAMS}
        begin(act, load(act, self.scenario), seats)


class Rematch(Command, frozen=True):
    command = "match.rematch"
    swap: bool = False

    def step(self, state: State, who: Viewer) -> int:
        return state.one(MATCH).number

    def check(self, state: State, who: Viewer) -> None:
        if state.one(MATCH).winner is None:
            raise Rejected("no_match", "There is no finished match to play again.")
        seated = any(who.controls(turns.holder(state, team)) for team in TEAMS)
        if not (seated or _has_it_to_themselves(state, who)):
            raise Rejected("not_allowed", "Only its players or a GM can start a rematch.")

    def run(self, act: Act) -> None:
        seats = {team: turns.holder(act, other(team) if self.swap else team) for team in TEAMS}
        begin(act, act.one(BATTLEFIELD), seats)


class Concede(Command, frozen=True):
    """Without a team: the sender's own, or the active one if the sender holds both or neither."""

    command = "match.concede"
    team: Team | None = None

    def step(self, state: State, who: Viewer) -> int:
        return state.one(MATCH).number

    def loser(self, state: State, who: Viewer) -> Team:
        own = [team for team in TEAMS if who.is_(turns.holder(state, team))]
        return self.team or (own[0] if len(own) == 1 else state.one(MATCH).active_team)

    def check(self, state: State, who: Viewer) -> None:
        turns.require_running(state)
        turns.require_seat(state, who, self.loser(state, who))

    def run(self, act: Act) -> None:
        loser = self.loser(act, act.who)
        turns.finish(act, other(loser), msg("{team} conceded.", team=loser.title()))


class HandOver(Command, frozen=True):
    """Give a seat to a member or the computer. Any player may take a free one.

    The computer's seat is its opponent's to give.
    """

    command = "match.seat"
    team: Team
    member: str

    def check(self, state: State, who: Viewer) -> None:
        turns.require_running(state)
        seat = turns.holder(state, self.team)
        if not (_has_it_to_themselves(state, who) if seat == COMPUTER.id else not seat or who.controls(seat)):
            raise Rejected(
                "not_allowed", msg("Only its holder or a GM can hand over {team}.", team=self.team.title())
            )
        _require_sitter(state, self.member)

    def run(self, act: Act) -> None:
        match = act.one(MATCH)
        act.set(MATCH, replace(match, seats={**match.seats, self.team: self.member}))
        name = member_name(act, self.member) or Message("The computer")
        announce(act, msg("{name} now plays {team}.", name=name, team=self.team.title()))


def pace_computer(act: Act) -> None:
    match = act.one(MATCH)
    if match == act.before.one(MATCH):
        return
    if match.running and match.seats[match.active_team] == COMPUTER.id:
        wake_computer(act, act.one(HOUSE_RULES).computer_pause)
    else:
        cancel_timer(act, COMPUTER_TIMER)


def seat_first_gm(act: Act, member: Member) -> None:
    """A template's match begins before anyone has joined."""
    match = act.one(MATCH)
    if member.role == "gm" and match.from_template:
        act.set(MATCH, replace(match, seats={team: seat or member.id for team, seat in match.seats.items()}))


def hot_seat(act: Act) -> None:
    begin(act, bundled.CROSSROADS, {"alpha": None, "bravo": None}, from_template=True)


def demo(act: Act) -> None:
    begin(act, bundled.CROSSROADS, {"alpha": None, "bravo": COMPUTER.id}, from_template=True)


MODULE = Module(
    "matches",
    commands=(Start, Rematch, Concede, HandOver),
    settings=SkirmishSettings,
    listeners=(MEMBER_JOINED.calls(seat_first_gm),),
    after=(pace_computer,),
)

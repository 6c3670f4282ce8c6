"""Whose turn it is, who may play it, and how a match ends."""

from fractions import Fraction

from tablehost.games.skirmish.catalog import LAST_ROUND, TEAMS, Team, other
from tablehost.games.skirmish.model import BATTLEFIELD, HISTORY, MATCH, UNITS, History, Match, Winner
from tablehost.games.skirmish.rules import unit_at
from tablehost.kit import Act, Rejected, State, Viewer, replace
from tablehost.kit.common.cards import announce
from tablehost.kit.common.rewind import close_chapter
from tablehost.kit.common.roster import member_name
from tablehost.kit.engine.viewer import COMPUTER


def holder(state: State, team: Team) -> str | None:
    """None if the seat is free, as it is once its holder has left the table."""
    seat = state.one(MATCH).seats.get(team)
    return seat if seat == COMPUTER.id or member_name(state, seat) else None


def plays_for(state: State, who: Viewer, team: Team) -> bool:
    """A GM may act for any person, but must take the computer's seat to move its units."""
    seat = holder(state, team)
    return who.is_(seat) if seat == COMPUTER.id else who.controls(seat)


def require_running(state: State) -> Match:
    match = state.one(MATCH)
    if not match.number:
        raise Rejected("no_match", "No match has started. Pick a scenario and start one.")
    if match.winner:
        raise Rejected("match_over", "The match is over. Start a rematch, or another scenario.")
    return match


def require_seat(state: State, who: Viewer, team: Team) -> None:
    if not plays_for(state, who, team):
        raise Rejected("not_allowed", f"You do not hold {team.title()}'s seat.")


def count_step(act: Act) -> None:
    match = act.one(MATCH)
    act.set(MATCH, replace(match, step=match.step + 1))


def finish(act: Act, winner: Winner, reason: str) -> None:
    act.set(MATCH, replace(act.one(MATCH), winner=winner, reason=reason))
    act.set(HISTORY, History())
    announce(act, f"{'A draw' if winner == 'draw' else f'{winner.title()} wins'}. {reason}")
    close_chapter(act)


def finish_if_wiped_out(act: Act) -> None:
    standing = [team for team in TEAMS if any(unit.team == team for unit in act.all(UNITS))]
    if not standing:
        finish(act, "draw", "Both teams fell together.")
    elif len(standing) == 1:
        finish(act, standing[0], f"{other(standing[0]).title()} has no units left.")


def pass_turn(act: Act) -> None:
    match = act.one(MATCH)
    team = other(match.active_team)
    if team == "alpha" and match.round == LAST_ROUND:
        _finish_on_health(act)
        return
    for unit in act.all(UNITS):
        if unit.team == team:
            act.put(UNITS, replace(unit, buffed=False))
        else:
            act.put(UNITS, replace(unit, moved=False, acted=False, used=None, resting=unit.used))
    act.set(HISTORY, History())
    match = act.set(MATCH, replace(match, active_team=team, round=match.round + (team == "alpha")))
    announce(act, f"Round {match.round}: {team.title()}'s turn.")
    _score(act, team)


def _score(act: Act, team: Team) -> None:
    match, field = act.one(MATCH), act.one(BATTLEFIELD)
    if field.objective is None:
        return
    unit = unit_at(act.all(UNITS), field.objective)
    score = match.scores[team] + 1 if unit and unit.team == team else 0
    act.set(MATCH, replace(match, scores={**match.scores, team: score}))
    if score == field.rounds:
        finish(act, team, f"{team.title()} held the objective.")
    elif score:
        announce(act, f"{team.title()} holds the objective: {score} of {field.rounds}.")


def _finish_on_health(act: Act) -> None:
    alpha, bravo = (
        Fraction(
            sum(unit.health for unit in act.all(UNITS) if unit.team == team),
            sum(int(unit.health or 0) for unit in act.one(BATTLEFIELD).units if unit.team == team),
        )
        for team in TEAMS
    )
    shares = f"Alpha has {float(alpha):.1%} of its health and Bravo {float(bravo):.1%}"
    winner: Winner = "draw" if alpha == bravo else "alpha" if alpha > bravo else "bravo"
    finish(act, winner, f"After round {LAST_ROUND}, {shares}.")

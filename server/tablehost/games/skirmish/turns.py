"""Whose turn it is, who may play it, and how a match ends."""

from fractions import Fraction

from tablehost.games.skirmish.catalog import LAST_ROUND, TEAMS, Team, other
from tablehost.games.skirmish.model import (
    BATTLEFIELD,
    HISTORY,
    MATCH,
    UNITS,
    UNITS_BY_TEAM,
    History,
    Match,
    Winner,
)
from tablehost.games.skirmish.rules import unit_at
from tablehost.kit import (
    Act,
    Rejected,
    State,
    Viewer,
    Words,
    joined,
    msg,
    replace,
)
from tablehost.kit.common.cards import announce
from tablehost.kit.common.rewind import close_chapter
from tablehost.kit.common.roster import member_name
from tablehost.kit.engine.viewer import COMPUTER
from tablehost_protocol.words import as_message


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
        raise Rejected("not_allowed", msg("You do not hold {team}'s seat.", team=team.title()))


def count_step(act: Act) -> None:
    match = act.one(MATCH)
    act.set(MATCH, replace(match, step=match.step + 1))


def finish(act: Act, winner: Winner, reason: Words) -> None:
    act.set(
        MATCH,
        replace(act.one(MATCH), winner=winner, reason=str(reason), words={"reason": as_message(reason)}),
    )
    act.set(HISTORY, History())
    result = "A draw." if winner == "draw" else msg("{team} wins.", team=winner.title())
    announce(act, joined((result, reason)))
    close_chapter(act)


def finish_if_wiped_out(act: Act) -> None:
    standing = [team for team in TEAMS if act.find(UNITS_BY_TEAM, team)]
    if not standing:
        finish(act, "draw", "Both teams fell together.")
    elif len(standing) == 1:
        finish(act, standing[0], msg("{team} has no units left.", team=other(standing[0]).title()))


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
    announce(act, msg("Round {round}: {team}'s turn.", round=match.round, team=team.title()))
    _score(act, team)


def _score(act: Act, team: Team) -> None:
    match, field = act.one(MATCH), act.one(BATTLEFIELD)
    if field.objective is None:
        return
    unit = unit_at(act.all(UNITS), field.objective)
    score = match.scores[team] + 1 if unit and unit.team == team else 0
    act.set(MATCH, replace(match, scores={**match.scores, team: score}))
    if score == field.rounds:
        finish(act, team, msg("{team} held the objective.", team=team.title()))
    elif score:
        announce(
            act,
            msg(
                "{team} holds the objective: {score} of {rounds}.",
                team=team.title(),
                score=score,
                rounds=field.rounds or 0,
            ),
        )


def _finish_on_health(act: Act) -> None:
    alpha, bravo = (
        Fraction(
            sum(unit.health for unit in act.find(UNITS_BY_TEAM, team)),
            sum(int(unit.health or 0) for unit in act.one(BATTLEFIELD).units if unit.team == team),
        )
        for team in TEAMS
    )
    reason = msg(
        "After round {round}, Alpha has {alpha}% of its health and Bravo {bravo}%.",
        round=LAST_ROUND,
        alpha=f"{float(alpha) * 100:.1f}",
        bravo=f"{float(bravo) * 100:.1f}",
    )
    winner: Winner = "draw" if alpha == bravo else "alpha" if alpha > bravo else "bravo"
    finish(act, winner, reason)

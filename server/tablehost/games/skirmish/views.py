"""What viewers get. The board has no secrets; only the offers differ."""

from collections.abc import Iterator

import msgspec

from tablehost.games.skirmish import rules, turns
from tablehost.games.skirmish.catalog import ABILITIES, TEAMS, Team
from tablehost.games.skirmish.grid import label
from tablehost.games.skirmish.matches import Concede, Rematch
from tablehost.games.skirmish.model import BATTLEFIELD, MATCH, UNITS, Match, Unit
from tablehost.games.skirmish.orders import (
    Action,
    Attack,
    Deploy,
    EndTurn,
    Move,
    TakeBack,
    UseAbility,
    may_deploy,
)
from tablehost.games.skirmish.scenario import Scenario
from tablehost.kit import Command, Json, Offer, State, Viewer, offers
from tablehost.kit.content.library import Entry
from tablehost.kit.content.pictures import picture_url


class ActionOffer(Offer):
    effects: rules.Effects = {}  # noqa: RUF012


def _for_another(state: State, viewer: Viewer, team: Team) -> bool:
    seat = turns.holder(state, team)
    return seat is not None and not viewer.is_(seat)


def show_match(state: State, viewer: Viewer, match: Match) -> Json | None:
    if not match.number:
        return None
    in_turn = (("End turn", EndTurn()), ("Take back", TakeBack()))
    buttons = offers(state, viewer, *in_turn, act_for=_for_another(state, viewer, match.active_team))
    for team in TEAMS:
        concede = (f"Concede as {team.title()}", Concede(team))
        buttons += offers(state, viewer, concede, act_for=_for_another(state, viewer, team))
    buttons += offers(state, viewer, ("Rematch", Rematch()), ("Swap sides", Rematch(swap=True)))
    fields = ("number", "seq", "round", "active_team", "scores", "winner", "reason", "step", "seed", "turn")
    return {
        **{field: getattr(match, field) for field in fields},
        "seats": {team: turns.holder(state, team) for team in TEAMS},
        "offers": buttons,
    }


def show_battlefield(state: State, viewer: Viewer, scenario: Scenario) -> Json | None:
    if not scenario.units:
        return None
    fields = ("name", "description", "terrain", "zones", "goal", "objective", "rounds")
    return {field: getattr(scenario, field) for field in fields}


def show_unit(state: State, viewer: Viewer, unit: Unit) -> Json:
    ground = state.one(BATTLEFIELD).terrain
    fields = ("id", "name", "team", "archetype", "at", "health", "max_health", "attack", "defense", "speed")
    return {
        **{f: getattr(unit, f) for f in (*fields, "abilities", "moved", "acted", "buffed", "resting")},
        "art": picture_url(unit.art),
        "range": rules.attack_range(unit),
        "attack_now": rules.attack_of(unit),
        "defense_now": rules.defense_of(ground, unit),
        "offers": list(_unit_offers(state, viewer, unit)),
    }


def _unit_offers(state: State, viewer: Viewer, unit: Unit) -> Iterator[Offer]:
    if unit.team != state.one(MATCH).active_team or not turns.plays_for(state, viewer, unit.team):
        return
    act_for = _for_another(state, viewer, unit.team)
    for text, order in _candidates(state, unit):
        for offer in offers(state, viewer, (text, order), act_for=act_for):
            if isinstance(order, Action):
                yield ActionOffer(**msgspec.structs.asdict(offer), effects=order.effects(state))
            else:
                yield offer


def _candidates(state: State, unit: Unit) -> Iterator[tuple[str, Command]]:
    """In a fixed order, since the state lists its units in none."""
    field, units = state.one(BATTLEFIELD), sorted(state.all(UNITS), key=lambda one: one.id)
    if not unit.moved:
        for tile in rules.moves(field.terrain, units, unit):
            yield f"Move to {label(tile)}", Move(unit.id, tile)
    if not unit.acted:
        for enemy in (one for one in units if one.team != unit.team):
            yield f"Attack {enemy.name}", Attack(unit.id, enemy.id)
        for ability in unit.abilities:
            for tile in rules.ability_tiles(field.terrain, units, unit, ability):
                yield f"{ABILITIES[ability].name} at {label(tile)}", UseAbility(unit.id, ability, tile)
    if may_deploy(state):
        for tile in field.zones.of(unit.team):
            yield f"Deploy at {label(tile)}", Deploy(unit.id, tile)


def show_entry(state: State, viewer: Viewer, entry: Entry) -> Json:
    """Enough for a page to notice that its list of scenarios is out of date."""
    return {"id": entry.id, "name": entry.name, "time": entry.time}

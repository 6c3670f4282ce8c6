"""What viewers get. The board has no secrets; only the offers differ."""

from collections.abc import Iterator
from typing import TypedDict

import msgspec

from tablehost.games.skirmish import rules, turns
from tablehost.games.skirmish.catalog import ABILITIES, TEAMS, AbilityName, ArchetypeName, Goal, Team
from tablehost.games.skirmish.grid import Ground, Tile, label
from tablehost.games.skirmish.matches import Concede, Rematch
from tablehost.games.skirmish.model import BATTLEFIELD, MATCH, UNITS, Match, Unit, Winner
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
from tablehost.games.skirmish.scenario import Scenario, Typed, Zones
from tablehost.kit import (
    Command,
    Message,
    Module,
    Offer,
    State,
    Viewer,
    msg,
    offers,
)
from tablehost.kit.content.library import LIBRARY, Entry
from tablehost.kit.content.pictures import picture_url


class ActionOffer(Offer):
    effects: rules.Effects = {}  # noqa: RUF012


def _for_another(state: State, viewer: Viewer, team: Team) -> bool:
    seat = turns.holder(state, team)
    return seat is not None and not viewer.is_(seat)


class MatchView(TypedDict):
    number: int
    seq: int
    round: int
    active_team: Team
    scores: dict[Team, int]
    winner: Winner | None
    reason: str
    words: dict[str, Message]
    step: int
    seed: int
    turn: str
    seats: dict[Team, str | None]
    offers: list[Offer]


def show_match(state: State, viewer: Viewer, match: Match) -> MatchView | None:
    if not match.number:
        return None
    in_turn = (("End turn", EndTurn()), ("Take back", TakeBack()))
    buttons = offers(state, viewer, *in_turn, act_for=_for_another(state, viewer, match.active_team))
    for team in TEAMS:
        concede = (msg("Concede as {team}", team=team.title()), Concede(team))
        buttons += offers(state, viewer, concede, act_for=_for_another(state, viewer, team))
    buttons += offers(state, viewer, ("Rematch", Rematch()), ("Swap sides", Rematch(swap=True)))
    return MatchView(
        number=match.number,
        seq=match.seq,
        round=match.round,
        active_team=match.active_team,
        scores=match.scores,
        winner=match.winner,
        reason=match.reason,
        words=match.words,
        step=match.step,
        seed=match.seed,
        turn=match.turn,
        seats={team: turns.holder(state, team) for team in TEAMS},
        offers=buttons,
    )


class BattlefieldView(TypedDict):
    name: str
    description: str
    terrain: Ground
    zones: Zones
    goal: Goal
    objective: Tile | None
    rounds: Typed


def show_battlefield(state: State, viewer: Viewer, scenario: Scenario) -> BattlefieldView | None:
    if not scenario.units:
        return None
    return BattlefieldView(
        name=scenario.name,
        description=scenario.description,
        terrain=scenario.terrain,
        zones=scenario.zones,
        goal=scenario.goal,
        objective=scenario.objective,
        rounds=scenario.rounds,
    )


class UnitView(TypedDict):
    id: str
    name: str
    team: Team
    archetype: ArchetypeName
    at: Tile
    health: int
    max_health: int
    attack: int
    defense: int
    speed: int
    abilities: tuple[AbilityName, ...]
    moved: bool
    acted: bool
    buffed: bool
    resting: AbilityName | None
    art: str | None
    range: int
    attack_now: int
    defense_now: int
    offers: list[Offer]
    """Those of an attack or an ability also have `effects`."""


def show_unit(state: State, viewer: Viewer, unit: Unit) -> UnitView:
    return UnitView(
        id=unit.id,
        name=unit.name,
        team=unit.team,
        archetype=unit.archetype,
        at=unit.at,
        health=unit.health,
        max_health=unit.max_health,
        attack=unit.attack,
        defense=unit.defense,
        speed=unit.speed,
        abilities=unit.abilities,
        moved=unit.moved,
        acted=unit.acted,
        buffed=unit.buffed,
        resting=unit.resting,
        art=picture_url(unit.art),
        range=rules.attack_range(unit),
        attack_now=rules.attack_of(unit),
        defense_now=rules.defense_of(state.one(BATTLEFIELD).terrain, unit),
        offers=list(_unit_offers(state, viewer, unit)),
    )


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


def _candidates(state: State, unit: Unit) -> Iterator[tuple[Message, Command]]:
    """In a fixed order, since the state lists its units in none."""
    field, units = state.one(BATTLEFIELD), sorted(state.all(UNITS), key=lambda one: one.id)
    if not unit.moved:
        for tile in rules.moves(field.terrain, units, unit):
            yield msg("Move to {tile}", tile=label(tile)), Move(unit.id, tile)
    if not unit.acted:
        for enemy in (one for one in units if one.team != unit.team):
            yield msg("Attack {name}", name=enemy.name), Attack(unit.id, enemy.id)
        for ability in unit.abilities:
            for tile in rules.ability_tiles(field.terrain, units, unit, ability):
                text = msg("{ability} at {tile}", ability=Message(ABILITIES[ability].name), tile=label(tile))
                yield text, UseAbility(unit.id, ability, tile)
    if may_deploy(state):
        for tile in field.zones.of(unit.team):
            yield msg("Deploy at {tile}", tile=label(tile)), Deploy(unit.id, tile)


class EntryView(TypedDict):
    id: str
    name: str
    time: float


def show_entry(state: State, viewer: Viewer, entry: Entry) -> EntryView:
    """Enough for a page to notice that its list of scenarios is out of date."""
    return {"id": entry.id, "name": entry.name, "time": entry.time}


MODULE = Module(
    "board",
    collections=(
        MATCH.shown_by(show_match),
        BATTLEFIELD.shown_by(show_battlefield),
        UNITS.shown_by(show_unit),
        LIBRARY.shown_by(show_entry),
    ),
    replaces=(LIBRARY,),
)

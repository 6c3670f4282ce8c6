"""A scenario, finished or not, and what keeps it from starting."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import Meta, Struct

from tablehost.games.skirmish import catalog
from tablehost.games.skirmish.catalog import ARCHETYPES, STATS, TEAMS, AbilityName, ArchetypeName, Goal, Team
from tablehost.games.skirmish.grid import Ground, Tile, costs_to, inside, label, passable, terrain_at
from tablehost.kit import Message, Value, Words, msg
from tablehost_protocol.words import as_message

MAX_DESCRIPTION = 500
MAX_DRAFT_UNITS = 4 * catalog.MAX_UNITS
Typed = int | float | None
"""A number as it was typed. An unfinished scenario keeps it, right or wrong."""
Zone = Annotated[tuple[Tile, ...], Meta(max_length=catalog.MAX_SIDE**2)]


class Recruit(Value, frozen=True, omit_defaults=False):
    team: Team
    archetype: ArchetypeName
    name: str = ""
    health: Typed = None
    attack: Typed = None
    defense: Typed = None
    speed: Typed = None
    abilities: Annotated[tuple[AbilityName, ...], Meta(max_length=len(catalog.ABILITIES))] = ()
    art: str | None = None


class Zones(Value, frozen=True, omit_defaults=False):
    alpha: Zone = ()
    bravo: Zone = ()

    def of(self, team: Team) -> tuple[Tile, ...]:
        return tuple(sorted(set(self.alpha if team == "alpha" else self.bravo)))


class Scenario(Value, frozen=True, omit_defaults=False):
    name: str = ""
    description: Annotated[str, Meta(max_length=MAX_DESCRIPTION)] = ""
    terrain: Ground = (catalog.OPEN * catalog.MIN_SIDE,) * catalog.MIN_SIDE
    zones: Zones = Zones()
    units: Annotated[tuple[Recruit, ...], Meta(max_length=MAX_DRAFT_UNITS)] = ()
    goal: Goal = "eliminate"
    objective: Tile | None = None
    rounds: Typed = 2

    def __post_init__(self) -> None:
        """Even an unfinished scenario has a grid that can be drawn."""
        sides = range(catalog.MIN_SIDE, catalog.MAX_SIDE + 1)
        if len(self.terrain) not in sides or len(self.terrain[0]) not in sides:
            raise ValueError(f"the terrain needs {sides[0]} to {sides[-1]} rows and columns")
        for y, row in enumerate(self.terrain):
            if len(row) != len(self.terrain[0]):
                raise ValueError(
                    f"terrain row {y} has {len(row)} tiles, and row 0 has {len(self.terrain[0])}"
                )
            for x, letter in enumerate(row):
                if letter not in catalog.TERRAIN:
                    known = " ".join(catalog.TERRAIN)
                    raise ValueError(f"the terrain at {label((x, y))} is {letter!r}, not one of {known}")


class Problem(Struct):
    field: str
    """`name`, `alpha`, `bravo`, `units.<index>.<field>`, `rounds` or `battlefield`."""
    message: str
    tiles: list[Tile] = []
    words: Message | None = None


def _problem(field: str, words: Words, tiles: Sequence[Tile] = ()) -> Problem:
    return Problem(field, str(words), list(tiles), as_message(words))


def problems(scenario: Scenario) -> list[Problem]:
    """Empty for a scenario that can start."""
    unnamed = [] if scenario.name.strip() else [_problem("name", "Give the scenario a name.")]
    return [*unnamed, *_teams(scenario), *_zones(scenario), *_objective(scenario), *_routes(scenario)]


def _within(value: Typed, low: int, high: int) -> bool:
    return value in range(low, high + 1)


def _size(scenario: Scenario, team: Team) -> int:
    return sum(unit.team == team for unit in scenario.units)


def _teams(scenario: Scenario) -> Iterator[Problem]:
    low, high = catalog.MIN_UNITS, catalog.MAX_UNITS
    for team in TEAMS:
        if not low <= (size := _size(scenario, team)) <= high:
            yield _problem(
                team,
                msg(
                    "Team {team} needs {low} to {high} units, and has {size}.",
                    team=team,
                    low=low,
                    high=high,
                    size=size,
                ),
            )
    for index, unit in enumerate(scenario.units):
        archetype, name = ARCHETYPES[unit.archetype], unit.name.strip()
        kind = Message(unit.archetype)
        who = name or msg("An unnamed {kind}", kind=kind)
        if not name:
            yield _problem(
                f"units.{index}.name", msg("A {kind} of team {team} needs a name.", kind=kind, team=unit.team)
            )
        for stat in STATS:
            low, high = archetype.stats[stat]
            if not _within(getattr(unit, stat), low, high):
                rule = msg(
                    "{name}: a {kind}'s {stat} is a whole number from {low} to {high}.",
                    name=who,
                    kind=kind,
                    stat=Message(stat),
                    low=low,
                    high=high,
                )
                yield _problem(f"units.{index}.{stat}", rule)
        for ability in unit.abilities:
            if ability not in archetype.abilities:
                lacking = Message(catalog.ABILITIES[ability].name)
                yield _problem(
                    f"units.{index}.abilities",
                    msg("{name}: a {kind} cannot have {ability}.", name=who, kind=kind, ability=lacking),
                )


def _at(what: Words, tiles: list[Tile]) -> Iterator[Problem]:
    if tiles:
        first, more = tuple(map(label, tiles[:4])), len(tiles[4:])
        words = msg(
            "{what} at {tiles} and {more} more." if more else "{what} at {tiles}.",
            what=as_message(what),
            tiles=first,
            more=more,
        )
        yield _problem("battlefield", words, tiles)


def _zones(scenario: Scenario) -> Iterator[Problem]:
    ground, zones = scenario.terrain, scenario.zones
    for team in TEAMS:
        zone = zones.of(team)
        if len(zone) < (needed := max(_size(scenario, team), catalog.MIN_UNITS)):
            yield _problem(
                "battlefield",
                msg(
                    "Deployment zone {team} needs {needed} tiles, one per unit, and has {size}.",
                    team=team,
                    needed=needed,
                    size=len(zone),
                ),
            )
        outside = [tile for tile in zone if not inside(ground, tile)]
        yield from _at(msg("Deployment zone {team} lies outside the grid", team=team), outside)
        blocked = [tile for tile in zone if inside(ground, tile) and not passable(ground, tile)]
        yield from _at(msg("Deployment zone {team} includes impassable terrain", team=team), blocked)
    yield from _at("The deployment zones overlap", sorted(set(zones.alpha) & set(zones.bravo)))


def _objective(scenario: Scenario) -> Iterator[Problem]:
    if scenario.goal != "hold_objective":
        return
    ground, tile = scenario.terrain, scenario.objective
    if tile is None:
        yield _problem("battlefield", "Place the objective, or change the goal.")
    elif not inside(ground, tile):
        yield from _at("The objective lies outside the grid", [tile])
    elif not passable(ground, tile):
        terrain = Message(terrain_at(ground, tile).name)
        yield from _at(msg("The objective is on impassable {terrain}", terrain=terrain), [tile])
    if not _within(scenario.rounds, 1, catalog.MAX_HOLD):
        yield _problem(
            "rounds",
            msg("Hold the objective for a whole number of rounds from 1 to {limit}.", limit=catalog.MAX_HOLD),
        )


def _routes(scenario: Scenario) -> Iterator[Problem]:
    """Every tile of a zone counts, since a unit may start on any of them."""
    ground, zones = scenario.terrain, scenario.zones
    objective = [scenario.objective] if scenario.goal == "hold_objective" and scenario.objective else []
    for team in TEAMS:
        zone, enemy = [tile for tile in zones.of(team) if passable(ground, tile)], catalog.other(team)
        if connected := costs_to(ground, zones.of(enemy)):
            stranded = [tile for tile in zone if tile not in connected]
            yield from _at(
                msg(
                    "Deployment zone {team} cannot reach zone {enemy} from its tiles", team=team, enemy=enemy
                ),
                stranded,
            )
        if zone and (connected := costs_to(ground, objective)) and connected.keys().isdisjoint(zone):
            yield from _at(msg("Deployment zone {team} cannot reach the objective", team=team), objective)

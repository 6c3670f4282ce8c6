"""What units can do to each other. The commands, the previews and the computer all ask here."""

from collections.abc import Iterable

from tablehost.games.skirmish import grid
from tablehost.games.skirmish.catalog import (
    ABILITIES,
    ARCHETYPES,
    BLAST,
    BUFF,
    HEALING,
    AbilityName,
    Team,
    other,
)
from tablehost.games.skirmish.grid import Ground, Tile
from tablehost.games.skirmish.model import Unit
from tablehost.games.skirmish.scenario import Scenario

Effects = dict[str, int]
"""The change in health of each unit that an action touches."""


def starting_tiles(scenario: Scenario, team: Team) -> list[Tile]:
    """The team's zone, nearest the enemy first."""
    enemy = scenario.zones.of(other(team))

    def remoteness(tile: Tile) -> tuple[int, int]:
        distances = [grid.distance(tile, theirs) for theirs in enemy]
        return min(distances), sum(distances)

    return sorted(scenario.zones.of(team), key=remoteness)


def unit_at(units: Iterable[Unit], tile: Tile) -> Unit | None:
    return next((unit for unit in units if unit.at == tile), None)


def moves(ground: Ground, units: Iterable[Unit], unit: Unit) -> dict[Tile, tuple[Tile, ...]]:
    """The path to each free tile that the unit can end a move on. It passes friends, never enemies."""
    teams = {one.at: one.team for one in units}
    enemies = frozenset(tile for tile, team in teams.items() if team != unit.team)
    paths = grid.routes(ground, unit.at, unit.speed, enemies)
    return {tile: path for tile, path in paths.items() if tile not in teams}


def attack_range(unit: Unit) -> int:
    return ARCHETYPES[unit.archetype].range


def attack_of(unit: Unit) -> int:
    return unit.attack + BUFF * unit.buffed


def defense_of(ground: Ground, unit: Unit) -> int:
    return unit.defense + BUFF * unit.buffed + grid.terrain_at(ground, unit.at).cover


def damage(ground: Ground, attacker: Unit, target: Unit) -> int:
    return max(1, attack_of(attacker) - defense_of(ground, target))


def reaches(ground: Ground, start: Tile, target: Tile, reach: int) -> bool:
    return grid.distance(start, target) <= reach and grid.in_sight(ground, start, target)


def ability_tiles(ground: Ground, units: Iterable[Unit], unit: Unit, ability: AbilityName) -> list[Tile]:
    reach = ABILITIES[ability].range
    if ability == "area_damage":
        tiles = grid.around(ground, unit.at, reach)
    else:
        tiles = [friend.at for friend in units if friend.team == unit.team]
    return [tile for tile in tiles if reaches(ground, unit.at, tile, reach)]


def ability_effects(units: Iterable[Unit], ability: AbilityName, at: Tile) -> Effects:
    if ability == "area_damage":
        return {unit.id: -BLAST for unit in units if grid.distance(unit.at, at) <= 1}
    healing = HEALING if ability == "heal" else 0
    return {unit.id: min(healing, unit.max_health - unit.health) for unit in units if unit.at == at}

"""The game's numbers. The editor, the checks and the rules all read them from here."""

from typing import Literal

from tablehost.kit import Value

Team = Literal["alpha", "bravo"]
ArchetypeName = Literal["defender", "striker", "support", "scout"]
AbilityName = Literal["heal", "buff", "area_damage"]
Goal = Literal["eliminate", "hold_objective"]

TEAMS: tuple[Team, Team] = ("alpha", "bravo")
STATS = ("health", "attack", "defense", "speed")
MIN_SIDE, MAX_SIDE = 8, 16
MIN_UNITS, MAX_UNITS = 3, 6
MAX_HOLD = 10
LAST_ROUND = 30
HEALING, BUFF, BLAST = 3, 1, 2


class Archetype(Value, frozen=True):
    role: str
    stats: dict[str, tuple[int, int]]
    """The lowest and highest value of each stat."""
    range: int
    abilities: tuple[AbilityName, ...]


class Ability(Value, frozen=True):
    name: str
    range: int
    text: str


class Terrain(Value, frozen=True):
    name: str
    cost: int | None
    """None if it is impassable."""
    cover: int
    text: str


def _stats(*ranges: tuple[int, int]) -> dict[str, tuple[int, int]]:
    return dict(zip(STATS, ranges, strict=True))


ARCHETYPES: dict[ArchetypeName, Archetype] = {
    "defender": Archetype("Slow and hard to hurt", _stats((10, 14), (2, 4), (3, 5), (1, 3)), 1, ("buff",)),
    "striker": Archetype("Hits hardest", _stats((6, 10), (4, 6), (1, 2), (2, 4)), 1, ("area_damage",)),
    "support": Archetype(
        "Keeps friends standing", _stats((5, 9), (1, 3), (1, 3), (2, 4)), 2, ("heal", "buff")
    ),
    "scout": Archetype("Fast, and shoots far", _stats((4, 7), (2, 4), (0, 2), (4, 6)), 3, ()),
}
ABILITIES: dict[AbilityName, Ability] = {
    "heal": Ability("Heal", 2, f"A friend or itself regains {HEALING} health."),
    "buff": Ability("Buff", 2, f"A friend or itself has +{BUFF} attack and defense until its next turn."),
    "area_damage": Ability(
        "Area damage", 3, f"{BLAST} damage, ignoring defense, on a tile and its four neighbours. Friends too."
    ),
}
OPEN, WALL = ".", "#"
TERRAIN = {
    OPEN: Terrain("open", 1, 0, "Costs 1 to enter."),
    "F": Terrain("forest", 2, 1, "Costs 2 to enter, and gives +1 defense."),
    "R": Terrain("rough", 2, 0, "Costs 2 to enter."),
    "W": Terrain("water", None, 0, "Impassable, but can be shot across."),
    WALL: Terrain("wall", None, 0, "Impassable, and blocks shots and abilities."),
}


def other(team: Team) -> Team:
    return "bravo" if team == "alpha" else "alpha"

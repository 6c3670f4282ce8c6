"""The scenarios that every table has. `python -m bench.skirmish` shows how even they are."""

from tablehost.games.skirmish.catalog import ARCHETYPES, ArchetypeName, Team
from tablehost.games.skirmish.grid import Tile
from tablehost.games.skirmish.scenario import Recruit, Scenario, Zones
from tablehost.games.skirmish.shelf import as_entry
from tablehost.kit.content.library import NewEntry


def _team(team: Team, *units: tuple[str, ArchetypeName, int, int, int, int]) -> tuple[Recruit, ...]:
    """Each unit is a name, an archetype, and health, attack, defense and speed."""
    return tuple(
        Recruit(team, archetype, name, health, attack, defense, speed, ARCHETYPES[archetype].abilities)
        for name, archetype, health, attack, defense, speed in units
    )


def _block(columns: range, rows: range) -> tuple[Tile, ...]:
    return tuple((x, y) for x in columns for y in rows)


CROSSROADS = Scenario(
    name="Crossroads",
    description="One of each archetype on open ground. Blows fall from the first turn.",
    terrain=(
        "FF...R..FF",
        "F...##...F",
        "..........",
        "...F..R...",
        "...R..F...",
        "..........",
        "F...WW...F",
        "FF..WWR.FF",
    ),
    zones=Zones(_block(range(2), range(2, 6)), _block(range(8, 10), range(2, 6))),
    units=(
        *_team(
            "alpha",
            ("Wren", "scout", 5, 4, 1, 5),
            ("Halvard", "defender", 13, 4, 3, 3),
            ("Ysolde", "striker", 9, 5, 2, 3),
            ("Tamsin", "support", 6, 3, 1, 3),
        ),
        *_team(
            "bravo",
            ("Vex", "scout", 6, 4, 1, 5),
            ("Gorm", "defender", 12, 4, 3, 3),
            ("Ragna", "striker", 8, 5, 1, 3),
            ("Osk", "support", 8, 2, 1, 3),
        ),
    ),
)

ISLAND_SHRINE = Scenario(
    name="Island Shrine",
    description="Narrow fords lead to the shrine. Hold it for three rounds while shots cross the water.",
    terrain=(
        "F..FWWWF..F",
        "....R.R....",
        "...WW.WW...",
        "..FW...WF..",
        "...R...R...",
        "..FW...WF..",
        "...WW.WW...",
        "....R.R....",
        "F..FWWWF..F",
    ),
    zones=Zones(_block(range(2), range(2, 7)), _block(range(9, 11), range(2, 7))),
    goal="hold_objective",
    objective=(5, 4),
    rounds=3,
    units=(
        *_team(
            "alpha",
            ("Aldous", "defender", 11, 3, 3, 2),
            ("Briar", "striker", 7, 6, 1, 3),
            ("Finch", "scout", 5, 4, 1, 4),
            ("Linnet", "scout", 5, 4, 1, 4),
            ("Maud", "support", 6, 2, 1, 3),
        ),
        *_team(
            "bravo",
            ("Krag", "defender", 11, 3, 3, 2),
            ("Sable", "striker", 8, 6, 1, 3),
            ("Nix", "scout", 5, 4, 1, 4),
            ("Rook", "scout", 5, 4, 1, 4),
            ("Ulla", "support", 6, 2, 1, 3),
        ),
    ),
)

BROKEN_KEEP = Scenario(
    name="Broken Keep",
    description="Six light raiders storm four veterans behind walls. The breaches decide it.",
    terrain=(
        "FF...R.....",
        "F....###.##",
        "..F..#.....",
        ".....R.....",
        "...R.#..#..",
        ".....#..#..",
        "..F..R.....",
        ".....#.....",
        "F..F.###.##",
        "FF.....R...",
    ),
    zones=Zones(_block(range(2), range(2, 8)), _block(range(9, 11), range(3, 7))),
    units=(
        *_team(
            "alpha",
            ("Cutter", "striker", 8, 6, 2, 3),
            ("Brand", "striker", 7, 5, 1, 3),
            ("Jay", "scout", 4, 3, 0, 5),
            ("Pike", "scout", 7, 4, 0, 5),
            ("Moth", "scout", 4, 3, 0, 5),
            ("Hedda", "support", 5, 2, 1, 3),
        ),
        *_team(
            "bravo",
            ("Castellan", "defender", 14, 4, 4, 3),
            ("Warden", "defender", 14, 4, 3, 3),
            ("Champion", "striker", 10, 6, 2, 3),
            ("Chaplain", "support", 9, 3, 2, 3),
        ),
    ),
)

SCENARIOS = {"crossroads": CROSSROADS, "island-shrine": ISLAND_SHRINE, "broken-keep": BROKEN_KEEP}


def content() -> list[NewEntry]:
    return [as_entry(id, scenario) for id, scenario in SCENARIOS.items()]

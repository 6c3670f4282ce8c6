"""What a table stores about its match."""

from typing import Annotated, Literal

from msgspec import Meta

from tablehost.games.skirmish.catalog import AbilityName, ArchetypeName, Team
from tablehost.games.skirmish.grid import Tile
from tablehost.games.skirmish.scenario import Scenario
from tablehost.kit import (
    Collection,
    Entity,
    Index,
    Message,
    Single,
    Value,
)
from tablehost.kit.common.settings import SETTINGS, Settings

Winner = Literal["alpha", "bravo", "draw"]


class SkirmishSettings(Settings, frozen=True):
    computer_pause: Annotated[
        float,
        Meta(ge=0, le=10, title="The computer's pace", description="Seconds before each of its actions."),
    ] = 0.4


class Unit(Entity, frozen=True, kw_only=True):
    name: str
    team: Team
    archetype: ArchetypeName
    at: Tile
    health: int
    max_health: int
    attack: int
    defense: int
    speed: int
    abilities: tuple[AbilityName, ...] = ()
    art: str | None = None
    moved: bool = False
    acted: bool = False
    buffed: bool = False
    used: AbilityName | None = None
    """The ability that it used in its team's latest turn."""
    resting: AbilityName | None = None
    """The ability that it used in the turn before that."""


class Match(Value, frozen=True):
    number: int = 0
    """Counts the table's matches. 0 until the first."""
    seq: int = 0
    seats: dict[Team, str | None] = {}  # noqa: RUF012
    round: int = 0
    active_team: Team = "alpha"
    scores: dict[Team, int] = {}  # noqa: RUF012
    winner: Winner | None = None
    reason: str = ""
    step: int = 0
    """Counts everything done in the match, take-backs too."""
    seed: int = 0
    """Varies the computer's choice between moves that are about as good."""
    from_template: bool = False
    words: dict[str, Message] = {}  # noqa: RUF012
    """The `reason` as a key with values."""

    @property
    def running(self) -> bool:
        return self.number > 0 and self.winner is None

    @property
    def turn(self) -> str:
        return f"{self.number}:{self.round}:{self.active_team}"


class Done(Value, frozen=True):
    """An order that can be taken back: its card, and the units that it changed as they were before."""

    card: str
    units: tuple[Unit, ...]


class History(Value, frozen=True):
    this_turn: tuple[Done, ...] = ()


MATCH = Single("match", Match)
BATTLEFIELD = Single("battlefield", Scenario)
"""The match's own copy of its scenario, which later edits leave alone."""
HISTORY = Single("history", History)
UNITS = Collection("units", Unit)
UNITS_BY_TEAM = Index(UNITS, "team")
HOUSE_RULES = Single(SETTINGS.id, SkirmishSettings)

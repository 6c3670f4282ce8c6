"""The match's log."""

import msgspec

from tablehost.games.skirmish.catalog import Team
from tablehost.games.skirmish.grid import Tile
from tablehost.kit import Json, State, Value, Viewer
from tablehost.kit.common.cards import Card


class Hit(Value, frozen=True):
    name: str
    at: Tile
    amount: int
    before: int
    after: int


class OrderCard(Card, frozen=True, kw_only=True, tag="order"):
    """Its `kind` is `move`, `attack` or an ability's name."""

    unit: str
    unit_name: str
    team: Team
    path: tuple[Tile, ...]
    """The tiles walked, or the unit's tile and the one that it aimed at."""
    targets: dict[str, Hit] = {}  # noqa: RUF012
    taken_back: bool = False

    def details(self, state: State, viewer: Viewer) -> Json:
        return {
            "unit": self.unit,
            "creature_name": self.unit_name,
            "team": self.team,
            "path": self.path,
            "targets": msgspec.to_builtins(self.targets),
            "healing": self.kind == "heal",
            "applied": not self.taken_back,
        }

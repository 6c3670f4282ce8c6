"""What games share. The names here are the core of the game contract; see docs/writing-a-game.md."""

from tablehost.kit.act import Act
from tablehost.kit.command import Command, Name, Offer, offers
from tablehost.kit.game import Game, Query
from tablehost.kit.state import Collection, Entity, Single, State, Value, derived, replace
from tablehost.kit.viewer import Viewer
from tablehost_protocol import Json, Rejected

__all__ = [
    "Act", "Collection", "Command", "Entity", "Game", "Json", "Name", "Offer", "Query", "Rejected",
    "Single", "State", "Value", "Viewer", "derived", "offers", "replace",
]  # fmt: skip

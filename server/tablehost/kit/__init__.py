"""What games share. These names are the core of the contract; see docs/developers/writing-a-game.md."""

from tablehost.kit.engine.act import Act
from tablehost.kit.engine.command import Command, Name, Offer, Query, offers
from tablehost.kit.engine.events import unchanged
from tablehost.kit.engine.module import Module, when_written
from tablehost.kit.engine.state import Collection, Entity, Index, Single, State, Value, derived, replace
from tablehost.kit.engine.viewer import Viewer
from tablehost.kit.game import Game
from tablehost_protocol import Json, Message, Rejected, Words, joined, msg, plural

__all__ = [
    "Act", "Collection", "Command", "Entity", "Game", "Index", "Json", "Message", "Module", "Name", "Offer",
    "Query", "Rejected", "Single", "State", "Value", "Viewer", "Words", "derived", "joined", "msg", "offers",
    "plural", "replace", "unchanged", "when_written",
]  # fmt: skip

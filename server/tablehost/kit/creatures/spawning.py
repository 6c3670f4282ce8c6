"""Bringing copies of a library's monster to the table."""

from collections.abc import Callable
from typing import Annotated

from msgspec import Meta

from tablehost.kit.content.library import Entry, find_entry
from tablehost.kit.creatures.model import CREATURES, Creature
from tablehost.kit.creatures.monster_pictures import picture_of
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.command import Command
from tablehost.kit.map.geometry import Cell
from tablehost_protocol import Json, plural


class Spawn(Command, frozen=True):
    """A game overrides `monster`."""

    command = "creature.spawn"
    gm_only = True
    entry: str
    count: Annotated[int, Meta(ge=1)] = 1
    hidden: bool = False
    scene: str | None = None
    at: Cell | None = None

    def monster(self, act: Act, entry: Entry) -> tuple[str, Callable[[], Creature]]:
        """Its name, and how to put one copy on the table."""
        raise NotImplementedError

    def run(self, act: Act) -> Json:
        name, bring = self.monster(act, find_entry(act, self.entry, "monster"))
        act.limits.enforce("max_creatures", act.count(CREATURES) + self.count, "creatures at this table")
        act.log(plural("Spawned {name}", "Spawned {name} ×{count}", self.count, name=name))
        copies = [bring().id for _ in range(self.count)]
        if picture := picture_of(act, self.entry):
            for id in copies:
                act.edit(CREATURES, id, portrait=picture)
        return {"creatures": copies}

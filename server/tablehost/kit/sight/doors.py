"""Opening, closing and locking doors."""

from tablehost.kit.engine.act import Act
from tablehost.kit.engine.command import Command
from tablehost.kit.engine.state import replace
from tablehost.kit.map.walls import WALLS, change_walls
from tablehost_protocol import Rejected


class SetDoor(Command, frozen=True):
    command = "door.set"
    gm_only = True
    wall: str
    open: bool | None = None
    locked: bool | None = None

    def run(self, act: Act) -> None:
        door = act.need(WALLS, self.wall, "door")
        if not door.is_door:
            raise Rejected("bad_request", "That is not a door.")
        door = replace(door, open=door.open if self.open is None else self.open)
        door = replace(door, locked=door.locked if self.locked is None else self.locked)
        change_walls(
            act, door.scene, [replace(door, revealed=door.kind == "secret" and (door.revealed or door.open))]
        )

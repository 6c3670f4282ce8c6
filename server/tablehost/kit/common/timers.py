"""Stored deadlines. One fires exactly once, with nobody connected, across restarts and nodes."""

import msgspec

from tablehost.kit.engine.act import Act
from tablehost.kit.engine.command import Command
from tablehost.kit.engine.module import Module
from tablehost.kit.engine.state import Collection, Entity
from tablehost_protocol import Json


class Timer(Entity, frozen=True):
    """A `show` that needs a deadline reads `due` from here, because a rewind moves it."""

    due: float
    command: str
    args: Json
    nonce: str
    """Becomes the id of the command that fires, so two nodes cannot both fire it."""


TIMERS = Collection("timers", Timer)


def set_timer(act: Act, id: str, seconds: float, command: Command) -> Timer:
    """Have the server send `command` after `seconds`, replacing any timer with this id.

    The command must be one of the game's. `require_server` in its `check` keeps members from sending it.
    """
    args = msgspec.json.decode(msgspec.json.encode(command))
    return act.put(TIMERS, Timer(id, act.time + seconds, command.command, args, act.new_id("t")))


def cancel_timer(act: Act, id: str) -> None:
    act.drop(TIMERS, id)


class Fire(Command, frozen=True):
    """Sent by the server when a timer is due. With `discard`, it drops one whose command was refused."""

    command = "timer.fire"
    timer: str
    nonce: str
    discard: bool = False

    def run(self, act: Act) -> Json | None:
        timer = act.get(TIMERS, self.timer)
        if timer is None or timer.nonce != self.nonce:
            return None
        act.drop(TIMERS, timer.id)
        if self.discard:
            return None
        command: Command = act.game.parse(timer.command, timer.args).command
        command.authorize(act, act.who)
        return command.run(act)


MODULE = Module("timers", collections=(TIMERS.unshown(),))

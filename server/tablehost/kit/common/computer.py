"""A seat that the computer holds. It sees what a player would, and sends what a player would.

A stored timer says that it is the computer's move, so the move is made once, on any node, after a restart.
"""

from collections.abc import Callable
from dataclasses import dataclass

from tablehost.kit.common.timers import TIMERS, set_timer
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.command import Command
from tablehost_protocol import Json, View

COMPUTER_TIMER = "computer"


@dataclass(frozen=True)
class Computer:
    choose: Callable[[View], tuple[str, Json]]
    """From the computer's view to a command and its arguments. It runs in a thread."""
    reads: tuple[str, ...]
    """The collections of the view that `choose` needs."""


class Play(Command, frozen=True):
    """Sent by the server in the computer's name, with what it chose for the timer that has this nonce."""

    command = "computer.play"
    nonce: str = ""
    name: str = ""
    args: Json = {}  # noqa: RUF012

    def run(self, act: Act) -> Json | None:
        timer = act.get(TIMERS, COMPUTER_TIMER)
        if timer is None or timer.nonce != self.nonce:
            return None  # The table moved on while the computer thought.
        act.drop(TIMERS, timer.id)
        request = act.game.parse(self.name, self.args)
        request.command.authorize(act, act.who, request.expect)
        result: Json | None = request.command.run(act)
        return result


def wake_computer(act: Act, seconds: float) -> None:
    """Have the computer send one command after a pause, forgetting any that it is thinking about."""
    set_timer(act, COMPUTER_TIMER, seconds, Play())

"""Addresses that a game has outside `/api/tables`, for programs written against a shape of their own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from tablehost.kit.engine.act import Act
from tablehost.kit.engine.command import Command
from tablehost_protocol import Json


@dataclass(frozen=True)
class Endpoint:
    """The member token names the table. `answer` returns the reply, or a command to run for it."""

    method: Literal["GET", "POST"]
    path: str
    answer: Callable[[Act, Json], Json | Command]
    status: int = 200


@dataclass(frozen=True, kw_only=True)
class Routes:
    """Under `--demo` there is one table made from `template`, with a player called `guest`.

    Anyone plays as that guest at `page`, and the endpoints act for them when a request has no token.
    """

    endpoints: Sequence[Endpoint]
    page: str
    template: str
    guest: str
    assets: str
    """A folder among the game's browser files that is also served at the site's root."""

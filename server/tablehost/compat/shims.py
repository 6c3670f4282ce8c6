"""Released functions whose successors take or return something else."""

from typing import TypeVar

from tablehost.kit import State
from tablehost.kit.content.loose import Loose
from tablehost.kit.creatures.commands import named
from tablehost.tables.registry import Registry
from tablehost.web import game_routes

T = TypeVar("T")


def names(state: State, creatures: tuple[str, ...]) -> str:
    return str(named(state, creatures))


def typed(source: Loose, kind: type[T]) -> T:
    return source.typed(kind)


async def open_demos(hall: Registry) -> dict[str, str]:
    return await game_routes.open_demos(hall)

"""Released functions whose successors take or return something else."""

from pathlib import Path
from typing import TypeVar

from tablehost.kit import State
from tablehost.kit.content.loose import Loose
from tablehost.kit.creatures.commands import named
from tablehost.tables.catalog import game_named
from tablehost.tables.registry import Registry
from tablehost.web import game_routes
from tablehost.web.assets import client_files
from tablehost.web.installing import offline_worker

T = TypeVar("T")
OFFLINE_SUFFIXES = (".js", ".css", ".svg", ".png")


def names(state: State, creatures: tuple[str, ...]) -> str:
    return str(named(state, creatures))


def typed(source: Loose, kind: type[T]) -> T:
    return source.typed(kind)


def worker_source(root: Path, game: str, folder: Path, build: str) -> bytes:
    return offline_worker(client_files(), game_named(game))


async def open_demos(hall: Registry) -> dict[str, str]:
    return await game_routes.open_demos(hall)

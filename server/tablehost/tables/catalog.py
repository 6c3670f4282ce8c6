"""The installed games."""

from collections.abc import Iterator
from functools import cache
from importlib.metadata import entry_points

from tablehost.kit import Game, Rejected, msg


@cache
def installed_games() -> dict[str, Game]:
    games: list[Game] = [point.load() for point in entry_points(group="tablehost.games")]
    return {game.name: game for game in games}


def game_named(name: str) -> Game:
    games = installed_games()
    if name not in games:
        raise Rejected(
            "bad_request",
            msg("There is no game “{name}” here. Choose from: {games}.", name=name[:60], games=tuple(games)),
        )
    return games[name]


def game_alone(name: str) -> Game:
    """For a worker, which starts sooner without the others. Most entry points have their game's name."""
    games: Iterator[Game] = (point.load() for point in entry_points(group="tablehost.games", name=name))
    return next((game for game in games if game.name == name), None) or game_named(name)

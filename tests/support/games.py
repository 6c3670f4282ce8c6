"""Every installed game and the example, for the tests that are written once for all of them."""

from importlib import import_module

import pytest

from tablehost.tables.catalog import installed_games
from tablehost_liars import GAME as LIARS

GAMES = {LIARS.name: LIARS, **installed_games()}
every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def contribution(game, name):
    """A function from the game's optional `tests/games/<name>/shared.py`.

    `moves(sim, member, random)` returns more public (command, args) pairs to try.
    `secrets(sim, random)` does things that `sim.player` and spectators must not notice.
    `DRAWS_SECRET_IDS` names commands that twin tables leave out, because their ids would drift apart.
    """
    module = f"tests.games.{game.name}.shared"
    try:
        return getattr(import_module(module), name, None)
    except ModuleNotFoundError as error:
        if not module.startswith(error.name):
            raise
        return None

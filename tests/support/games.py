"""Every installed game and the example, for the tests that are written once for all of them."""

from importlib import import_module

import pytest

from tablehost.tables.catalog import installed_games
from tablehost_liars import GAME as LIARS

GAMES = {LIARS.name: LIARS, **installed_games()}
every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def contributed(game, *names):
    """Those of these arguments for the promise checks that `tests/games/<name>/shared.py` defines."""
    module = f"tests.games.{game.name}.shared"
    try:
        shared = vars(import_module(module))
    except ModuleNotFoundError as error:
        if not module.startswith(error.name):
            raise
        return {}
    return {name: shared[name] for name in names if name in shared}


def rearrangements(game):
    """The commands for tokens, fog and the turn order that this game has."""
    return {"token.move", "fog.paint", "combat.move", "combat.add", "combat.remove"} & game.by_name.keys()

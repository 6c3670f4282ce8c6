"""Snapshot plus updates equals a fresh view. `Sim` checks that for every member after every command."""

import pytest

from tablehost.testing import check_convergence
from tests.support.games import contributed, every_game, rearrangements


@every_game
@pytest.mark.parametrize("seed", range(3))
def test_random_play_keeps_every_view_true_and_every_offer_good(game, seed):
    run = check_convergence(game, seed=seed, **contributed(game, "moves"))

    assert rearrangements(game) <= run.done.keys()

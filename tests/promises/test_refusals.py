"""Whatever a member sends is done or refused. It crashes no rule, and leaves a table that can be shown."""

import pytest

from tablehost.testing import check_odd_arguments
from tests.support.games import contributed, every_game


@every_game
@pytest.mark.parametrize("seed", range(2))
def test_odd_arguments_are_done_or_refused(game, seed):
    run = check_odd_arguments(game, seed=seed, **contributed(game, "moves"))

    assert len(run.done) >= 4

"""Two tables that differ only in secrets send a player and a spectator the same."""

import pytest

from tablehost.kit.common import cards
from tablehost.testing import check_secrets
from tests.support.games import LIARS, contributed, every_game, rearrangements


@every_game
def test_twin_tables_look_the_same(game):
    own = contributed(game, "moves", "secrets", "exports", "leave_out")
    runs = [check_secrets(game, seed=seed, **own) for seed in range(3)]

    assert rearrangements(game) <= {name for run in runs for name in run.done}
    assert all(run.answered.total() for run in runs) or not game.queries


def test_the_twins_notice_a_leak(monkeypatch):
    monkeypatch.setattr(cards.Card, "visible", lambda card, state, viewer: True)
    with pytest.raises(AssertionError, match="A secret shows in the view"):
        check_secrets(LIARS)

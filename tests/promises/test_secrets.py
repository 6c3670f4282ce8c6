"""Two tables that differ only in secrets send a player and a spectator the same."""

import pytest

from tablehost.kit.common import cards
from tablehost.testing import check_secrets
from tests.support.games import LIARS, contributed, every_game, rearrangements


@every_game
@pytest.mark.parametrize("seed", range(3))
def test_twin_tables_look_the_same(game, seed):
    run = check_secrets(game, seed=seed, **contributed(game, "moves", "secrets", "exports", "leave_out"))

    assert rearrangements(game) <= run.done.keys()
    assert run.answered.total() or not game.queries


def test_the_twins_notice_a_leak(monkeypatch):
    monkeypatch.setattr(cards.Card, "visible", lambda card, state, viewer: True)
    with pytest.raises(AssertionError, match="A secret shows in the view"):
        check_secrets(LIARS)

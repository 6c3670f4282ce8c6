"""HeroQuest, the skirmish and travel say everything as keys with values."""

import re
from pathlib import Path

import pytest

from tablehost import games
from tablehost.tables.catalog import game_named
from tablehost.testing import check_odd_arguments
from tablehost.testing.messages import messages_in

each_game = pytest.mark.parametrize("name", ["heroquest", "skirmish", "travel"])


@each_game
def test_no_sentence_is_put_together_by_hand(name):
    found = list(messages_in(Path(games.__file__).parent / name))
    assert len(found) > 20
    assert [one.place for one in found if one.key is None] == []


@each_game
def test_cards_and_offers_in_play_keep_their_numbers_out_of_their_keys(name):
    """Finds sentences that reach a card or an offer through a variable, which the search above does not."""
    sim = check_odd_arguments(game_named(name), steps=100).sim
    keys = [
        offer.get("words", {"key": offer["label"]})["key"] for m in sim.screens for offer in sim.offers(m)
    ]
    for card in sim.view(sim.gm)["cards"].values():
        if card["kind"] in ("notice", "move", "attack", "defense", "movement", "heal", "buff", "area_damage"):
            keys += [card["words"][field]["key"] for field in ("title", "text") if field in card]
    assert keys
    assert [key for key in keys if re.search(r"\d", re.sub(r"\{\w+\}|at least 1", "", key))] == []

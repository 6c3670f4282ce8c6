import re
from functools import cache

from hypothesis import given
from hypothesis import strategies as st

from tablehost.kit import Act
from tablehost.kit.campaign.mentions import MENTION, Names
from tablehost.kit.engine.act import Context
from tablehost.kit.engine.viewer import SERVER
from tablehost.tables.catalog import game_named

WORDS = ["@", "@Goblin", " ", "x", "×", "3", "12", "d", "999d9999 + 9999", " x ", "a", "-", "\n"]


@cache
def names():
    game = game_named("nimble")
    return Names(Act(game, game.empty(), SERVER, Context(0)))


@given(st.lists(st.sampled_from(WORDS), max_size=12).map("".join))
def test_looking_before_each_at_sign_finds_what_a_search_of_the_whole_text_does(text):
    text = f"a 999d9999 + 9999 x @Goblin {text}"
    assert list(names().within(text)) == [names().at(text, found) for found in re.finditer(MENTION, text)]

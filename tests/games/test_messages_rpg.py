"""Nimble and Shadowdark speak in keys with values."""

import ast
from pathlib import Path

import pytest

from tablehost import games
from tablehost.kit import msg
from tablehost.testing.messages import messages_in
from tests.games.shadowdark.table import Table

FOLDERS = [Path(games.__file__).parent / name for name in ("nimble", "shadowdark")]
each_game = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


@each_game
def test_no_sentence_is_put_together_by_hand(folder):
    found = list(messages_in(folder))
    assert len(found) > 80
    assert [one.place for one in found if one.key is None] == []


def titles_texts_and_warnings(call):
    if ast.unparse(call.func).endswith(("warnings.append", "notes.append", "edits.append")):
        return call.args
    return [keyword.value for keyword in call.keywords if keyword.arg in ("title", "text")]


@each_game
def test_nor_is_a_line_of_a_card_or_a_warning(folder):
    by_hand = [
        f"{path}:{words.lineno}"
        for path in folder.rglob("*.py")
        for call in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(call, ast.Call) and ast.unparse(call.func) != "replace"
        for words in titles_texts_and_warnings(call)
        if isinstance(words, ast.JoinedStr)
    ]
    assert by_hand == []


def test_a_card_and_its_line_carry_their_words_beside_the_english():
    t = Table()
    card = t.card(t.do(t.player, "check.roll", creature=t.pc(), stat="dex", dc=10, faces=[12])["card"])

    assert (card["title"], card["words"]["title"]["key"]) == ("DEX check", "{stat} check")
    assert t.events[-1].summary == "Wren: DEX check · success · 12"
    assert t.events[-1].words.values["outcome"] == msg("success")

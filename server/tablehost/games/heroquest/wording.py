"""The game's language. Its code is written in English, and the wire and the log have the catalog's German."""

from tablehost.kit import Rejected, Words
from tablehost.kit.engine.catalogs import in_language
from tablehost.kit.engine.state import not_found

LANGUAGE = "de"


def german(words: Words) -> str:
    return in_language(LANGUAGE, words)


def missing(noun: Words) -> Rejected:
    """Programs are told the noun in the game's language."""
    return Rejected("not_found", not_found(str(noun)).words, noun=german(noun))

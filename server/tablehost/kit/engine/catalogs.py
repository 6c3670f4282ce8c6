"""Putting a message into a language, from the catalogs that the browser reads too."""

import io
from collections.abc import Callable
from functools import cache, partial
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_decimal

from tablehost_protocol import Message, Rejected, Words
from tablehost_protocol.words import Filling, as_message

CATALOGS = files("tablehost_web") / "languages"


@cache
def languages() -> dict[str, str]:
    """Each language's own name for itself, by its tag. English is the keys, and any other is a catalog."""
    tags = sorted(file.name.removesuffix(".po") for file in CATALOGS.iterdir() if file.name.endswith(".po"))
    return {tag: _own_name(tag) for tag in ("en", *tags)}


def _locale(language: str) -> Locale | None:
    try:
        return Locale.parse(language, sep="-")
    except (UnknownLocaleError, ValueError):
        return None


def _own_name(language: str) -> str:
    name = (locale := _locale(language)) and locale.display_name
    return name[0].upper() + name[1:] if name else language


def number_in(language: str, number: float, pattern: str | None = None) -> str:
    return format_decimal(number, pattern, locale=_locale(language) or "en")


@cache
def catalog(language: str) -> Catalog | None:
    path = CATALOGS / f"{language}.po"
    return read_po(io.BytesIO(path.read_bytes()), abort_invalid=True) if path.is_file() else None


@cache
def _translations(language: str) -> NullTranslations | None:
    if (found := catalog(language)) is None:
        return None
    write_mo(compiled := io.BytesIO(), found)
    return GNUTranslations(io.BytesIO(compiled.getvalue()))


def in_language(language: str, words: Words) -> str:
    """A key that the catalog lacks is used as it is, so a game may write its own in its own language."""
    translations, message = _translations(language), as_message(words)
    if translations is None or not message.key:
        return str(message)
    if isinstance(count := message.values.get("count"), int) and message.plural:
        sentence = translations.ngettext(message.key, message.plural, count)
    else:
        sentence = translations.gettext(message.key)
    gaps = {name: _Gap(language, value) for name, value in message.values.items()}
    return sentence.format_map(gaps) if gaps else sentence


class Translator:
    """A game's `translate`, unless it brings its own."""

    def __init__(self, language: str) -> None:
        self.say: Callable[[Words], str] = partial(in_language, language) if catalog(language) else str

    def __call__(self, refusal: Rejected) -> str:
        return refusal.message if self.say is str else self.say(refusal.words)


class _Gap:
    def __init__(self, language: str, value: Filling) -> None:
        self._language = language
        self._value = value

    def __format__(self, spec: str) -> str:
        language, value = self._language, self._value
        if isinstance(value, tuple):
            return ", ".join(format(_Gap(language, item)) for item in value)
        if isinstance(value, Message):
            return in_language(language, value)
        return number_in(language, float(value)) if spec == "," else format(value, spec)

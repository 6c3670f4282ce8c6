"""German from the catalog, under the names that it had as a module."""

from tablehost.kit.engine.catalogs import Translator, catalog
from tablehost_protocol import Rejected

_GERMAN = Translator("de")
REFUSALS = PARTS = LINES = {entry.id: entry.string for entry in catalog("de") or () if entry.id}


def translate(refusal: Rejected) -> str:
    return _GERMAN(refusal)

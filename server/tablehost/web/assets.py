"""The browser client's files, under addresses that change with them, so that a browser keeps them for good.

`/v/<build>/core/dom.js` is the file. `/static/core/dom.js` forwards to it: a browser runs a module once for
each address, so serving it twice would give a page two copies of its state.
"""

import gzip
import mimetypes
import posixpath
import re
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from pathlib import Path

import orjson
from starlette.requests import Request
from starlette.responses import Response

import tablehost_web
from tablehost.kit.engine.catalogs import catalog, languages
from tablehost.tables.catalog import installed_games

ROOT = Path(tablehost_web.__file__).parent
TEXT_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".html": "text/html"}
FOR_GOOD = "public, max-age=31536000, immutable"
EVERY_MODULE = "+modules.js"
"""In a game's folder, a module that imports all of the game's, so that they load side by side."""

_IMPORT = re.compile(rb'^(?:import|export)\s(?:[^;"]*\sfrom\s+)?"([^"]+)";', re.MULTILINE)
_STYLE_IMPORT = re.compile(rb'^@import "([\w./-]+)";', re.MULTILINE)
_RELATIVE_URL = re.compile(rb'url\("(?!/|\w+:|#)')

# On Windows, Python would take these from the registry, which may call a script plain text.
for _suffix, _type in (TEXT_TYPES | {".png": "image/png", ".webp": "image/webp"}).items():
    mimetypes.add_type(_type, _suffix)


def game_folders() -> dict[str, Path]:
    return {name: game.web or ROOT / "games" / name for name, game in installed_games().items()}


class Assets:
    """Reads every file once. Making it takes a moment, so do that off the event loop."""

    def __init__(self) -> None:
        folders = {"": ROOT} | {f"games/{name}/": folder for name, folder in game_folders().items()}
        digest = sha256()
        self.files: dict[str, bytes] = {}
        self.others: list[str] = []
        """Pictures and the like, which stay on the disk."""
        for prefix, folder in folders.items():
            for path in sorted(folder.rglob("*")):
                name = path.relative_to(folder).as_posix()
                if path.is_file() and not name.startswith(("games/", "__")):
                    digest.update(name.encode() + (data := path.read_bytes()))
                    if path.suffix in TEXT_TYPES:
                        self.files[prefix + name] = data
                    elif path.suffix == ".png":
                        self.others.append(prefix + name)
        self.build = digest.hexdigest()[:12]
        """Changes whenever the client does. A page that sees it change offers to reload."""
        self.base = f"/v/{self.build}/"
        self._made = {f"languages/{language}.js" for language in languages() if catalog(language)}
        self._made |= {f"games/{name}/{EVERY_MODULE}" for name in installed_games()}
        self.source = cache(self._source)
        self._packed = cache(lambda name: gzip.compress(self.source(name)))

    def __contains__(self, name: str) -> bool:
        return name in self.files or name in self._made

    def names(self) -> list[str]:
        return sorted({*self.files, *self._made, *self.others})

    def modules(self, *entries: str) -> list[str]:
        """These modules, and all that they import."""
        found = list(entries)
        for name in found:
            found += [other for other in dict.fromkeys(self._imports(name)) if other not in found]
        return found

    def versioned(self, request: Request, name: str) -> Response:
        headers = {"vary": "accept-encoding"}
        if zipped := "gzip" in request.headers.get("accept-encoding", ""):
            headers["content-encoding"] = "gzip"
        body = self._packed(name) if zipped else self.source(name)
        return Response(body, headers=headers, media_type=TEXT_TYPES[Path(name).suffix])

    def forwarder(self, name: str) -> bytes:
        address = orjson.dumps(self.base + name)
        has_default = re.search(rb"^export default\b|\bas default\b", self.source(name), re.MULTILINE)
        return b"export * from %b;\n" % address + (b"export { default } from %b;\n" % address) * bool(
            has_default
        )

    def _imports(self, name: str) -> Iterator[str]:
        for address in map(bytes.decode, _IMPORT.findall(self.files.get(name, b""))):
            other = _beside(name, address).removeprefix("/static/")
            if other in self.files:
                yield other

    def _source(self, name: str) -> bytes:
        if name.endswith(EVERY_MODULE):
            wanted = self.modules("pages/table.js", name.replace(EVERY_MODULE, "index.js"))
            return b"".join(b"import %b;\n" % orjson.dumps(self.base + module) for module in wanted)
        if name in self._made:
            return _catalog_source(Path(name).stem)
        return self._with_imports(name) if name.endswith(".css") else self.files[name]

    def _with_imports(self, name: str) -> bytes:
        """A style sheet with those that it imports in their place, which saves a round trip for each."""

        def inlined(statement: re.Match[bytes]) -> bytes:
            other = _beside(name, statement[1].decode())
            if other not in self.files:
                return statement[0]
            folder = posixpath.relpath(posixpath.dirname(other) or ".", posixpath.dirname(name) or ".")
            return _RELATIVE_URL.sub(lambda url: url[0] + f"{folder}/".encode(), self.source(other))

        return _STYLE_IMPORT.sub(inlined, self.files[name])


@cache
def client_files() -> Assets:
    return Assets()


def build_id() -> str:
    return client_files().build


def _beside(name: str, address: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), address))


def _catalog_source(language: str) -> bytes:
    """A language's catalog as a module. Like gettext, it leaves out what is untranslated or unsure."""
    sentences, plurals = {}, {}
    for entry in catalog(language) or ():
        if not entry.id or not entry.string or entry.fuzzy:
            continue
        if isinstance(entry.id, str):
            sentences[entry.id] = entry.string
        elif all(entry.string):
            sentences[entry.id[0]], plurals[entry.id[0]] = entry.string[0], entry.string
    return b"export default %b;\nexport const plurals = %b;\n" % (
        orjson.dumps(sentences),
        orjson.dumps(plurals),
    )

"""The browser client's files."""

from collections.abc import Sequence
from functools import cache, partial
from hashlib import sha256
from pathlib import Path

import orjson
import segno
from msgspec import Struct
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

import tablehost_web
from tablehost.kit import Rejected, msg
from tablehost.kit.engine.catalogs import catalog
from tablehost.tables.catalog import game_named, installed_games
from tablehost.web.bodies import read_json, reply
from tablehost.web.installing import manifest, worker_source
from tablehost.web.site import site_of

ROOT = Path(tablehost_web.__file__).parent
MAX_QR_CHARS = 500
HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'self'; img-src 'self' blob: data:; object-src 'none'; base-uri 'none'; "
        b"form-action 'self'; frame-ancestors 'self'",
    ),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
]


class SecurityHeaders:
    """Also has browsers check their copy of each file, so that a reload after an upgrade gets the new one."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = [*message.get("headers", ()), *HEADERS]
                cached = any(name == b"cache-control" for name, _ in headers)
                message["headers"] = headers if cached else [*headers, (b"cache-control", b"no-cache")]
            await send(message)

        await self._app(scope, receive, with_headers if scope["type"] == "http" else send)


def game_folders() -> dict[str, Path]:
    return {name: game.web or ROOT / "games" / name for name, game in installed_games().items()}


def build_id() -> str:
    """Changes whenever the browser client does. A page that sees it change offers to reload."""
    digest = sha256()
    for folder in (ROOT, *(game.web for game in installed_games().values() if game.web)):
        for path in sorted(folder.rglob("*")):
            if path.suffix in (".js", ".css", ".html", ".po"):
                digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


async def page(request: Request) -> Response:
    return FileResponse(ROOT / "index.html")


def catalog_urls() -> dict[str, str]:
    """Where the browser finds each language."""
    return {path.stem: f"/static/languages/{path.stem}.js" for path in sorted(ROOT.glob("languages/*.po"))}


@cache
def catalog_source(language: str) -> bytes:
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


def catalog_module(request: Request, language: str) -> Response:
    """Not a coroutine, so that reading the catalog stays off the event loop."""
    return Response(catalog_source(language), media_type="text/javascript")


def service_worker(request: Request, also_offline: Sequence[str] = ()) -> Response:
    """Not a coroutine, so that reading the files stays off the event loop."""
    game = game_named(request.query_params.get("game", "")).name
    more = (*also_offline, *catalog_urls().values())
    source = worker_source(ROOT, game, game_folders()[game], site_of(request).build, more)
    return Response(source, media_type="text/javascript")


class QrText(Struct):
    text: str


async def qr_code(request: Request) -> Response:
    """A POST, because an invite must stay out of query strings."""
    text = (await read_json(request, QrText)).text
    if not 0 < len(text) <= MAX_QR_CHARS:
        raise Rejected("bad_request", msg("A QR code takes 1 to {limit} characters.", limit=MAX_QR_CHARS))
    return reply({"image": segno.make_qr(text).svg_data_uri(light="#fff", border=2, omitsize=True)})


def routes(also_offline: Sequence[str] = ()) -> list[BaseRoute]:
    """`also_offline` are URLs below /static that other routes serve, for an installed app to keep too."""
    return [
        *(Route(path, page) for path in ("/", "/about", "/t/{table}", "/t/{table}/overlay")),
        Route("/t/{table}/manifest", manifest),
        Route("/service-worker.js", partial(service_worker, also_offline=also_offline)),
        *(Route(url, partial(catalog_module, language=language)) for language, url in catalog_urls().items()),
        Route("/api/qr", qr_code, methods=["POST"]),
        *(
            Mount(f"/static/games/{name}", StaticFiles(directory=folder, check_dir=False))
            for name, folder in game_folders().items()
        ),
        Mount("/static", StaticFiles(directory=ROOT)),
    ]

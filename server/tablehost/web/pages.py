"""The pages, and the routes to the browser client's files."""

import asyncio
import re
from collections.abc import Sequence
from functools import partial

import orjson
import segno
from msgspec import Struct
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tablehost.kit import Rejected, msg
from tablehost.tables.catalog import game_named
from tablehost.web.assets import FOR_GOOD, ROOT, client_files, game_folders
from tablehost.web.bodies import read_json, reply
from tablehost.web.hosting import described
from tablehost.web.installing import manifest, offline_worker
from tablehost.web.site import address, site_of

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
    """Also has browsers check their copy of whatever does not say how long it may be kept."""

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


async def page(request: Request) -> Response:
    """It names the modules that its address needs and holds `/api/about`, which saves their round trips."""
    site = site_of(request)
    assets = client_files()
    first = "pages/home.js" if request.url.path in ("/", "/about") else "pages/join.js"
    # A guess at the catalog. The page decides, since only it knows of a choice made in the switch.
    likely = re.split("[-,;]", request.headers.get("accept-language", ""))[0]
    needed = [name for name in assets.modules("main.js", first, f"languages/{likely}.js") if name in assets]
    ahead = [f'<link rel="modulepreload" href="{assets.base}{name}">' for name in needed]
    about = orjson.dumps(described(site)).decode().replace("<", "\\u003c")
    ahead.append(f'<script type="application/json" id="about">{about}</script>')
    html = assets.source("index.html").decode().replace("/static/", assets.base)
    return HTMLResponse(re.sub("<!--.*?-->", lambda _: "".join(ahead), html, count=1))


def service_worker(request: Request, also_offline: Sequence[str] = ()) -> Response:
    game = game_named(request.query_params.get("game", ""))
    return Response(offline_worker(client_files(), game, also_offline), media_type="text/javascript")


class ClientFiles:
    """Below `/static` and `/v/<build>`. Text comes from memory, and anything else from the disk."""

    def __init__(self) -> None:
        self._shared = StaticFiles(directory=ROOT)
        self._games = {
            name: StaticFiles(directory=folder, check_dir=False) for name, folder in game_folders().items()
        }

    async def answer(self, request: Request) -> Response:
        assets, name = client_files(), request.path_params["name"]
        build = request.path_params.get("build")
        if name not in assets:
            response = await self._from_disk(request, name)
        elif build is None and name.endswith(".js"):
            source = await asyncio.to_thread(assets.forwarder, name)
            response = Response(source, media_type="text/javascript")
        else:
            response = await asyncio.to_thread(assets.versioned, request, name)
        # A page that was open through an upgrade gets today's file, but must not keep it under the old name.
        if build == assets.build:
            response.headers["cache-control"] = FOR_GOOD
        return response

    async def _from_disk(self, request: Request, name: str) -> Response:
        top, game, rest = (*name.split("/", 2), "", "")[:3]
        files, path = (
            (self._games[game], rest) if top == "games" and game in self._games else (self._shared, name)
        )
        return await files.get_response(path, request.scope)


class QrText(Struct):
    text: str


async def qr_code(request: Request) -> Response:
    """A POST, because an invite must stay out of query strings."""
    site_of(request).rates.view(address(request))
    text = (await read_json(request, QrText)).text
    if not 0 < len(text) <= MAX_QR_CHARS:
        raise Rejected("bad_request", msg("A QR code takes 1 to {limit} characters.", limit=MAX_QR_CHARS))
    return reply({"image": segno.make_qr(text).svg_data_uri(light="#fff", border=2, omitsize=True)})


def routes(also_offline: Sequence[str] = ()) -> list[BaseRoute]:
    """`also_offline` are URLs below /static that other routes serve, for an installed app to keep too."""
    files = ClientFiles()
    return [
        *(
            Route(path, page, middleware=[Middleware(GZipMiddleware)])
            for path in ("/", "/about", "/t/{table}", "/t/{table}/overlay", "/t/{table}/tv")
        ),
        Route("/t/{table}/manifest", manifest),
        Route("/service-worker.js", partial(service_worker, also_offline=also_offline)),
        Route("/api/qr", qr_code, methods=["POST"]),
        Route("/static/{name:path}", files.answer),
        Route("/v/{build}/{name:path}", files.answer),
    ]

"""What makes a table an installable app: its manifest, and the service worker with its list of files."""

from collections.abc import Sequence

import orjson
from starlette.requests import Request
from starlette.responses import Response

from tablehost.kit import Game
from tablehost.kit.engine.catalogs import in_language
from tablehost.tables.catalog import game_named
from tablehost.web.assets import Assets
from tablehost.web.bodies import language_of


async def manifest(request: Request) -> Response:
    game, address = game_named(request.query_params.get("game", "")), f"/t/{request.path_params['table']}"
    language = language_of(request) or game.language
    app = {
        "id": address,
        "start_url": address,
        "scope": "/",
        "name": f"{game.title} · Tablehost",
        "short_name": game.title,
        "description": in_language(language, game.blurb),
        "lang": language,
        "display": "standalone",
        "background_color": "#12141a",
        "theme_color": "#12141a",
        "icons": [
            {"src": f"/static/icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png"}
            for size in (192, 512)
        ],
    }
    return Response(orjson.dumps(app), media_type="application/manifest+json")


def offline_worker(assets: Assets, game: Game, moved: Sequence[str] = ()) -> bytes:
    """The build is part of the text, so a browser sees a new worker whenever the client changes."""

    def needed(path: str) -> bool:
        return "/games/" not in path or f"/games/{game.name}/" in path

    # A game from another package imports by the addresses without a build.
    files = [*(base + name for base in (assets.base, "/static/") for name in assets.names()), *moved]
    app = orjson.dumps({"game": game.name, "build": assets.build, "files": list(filter(needed, files))})
    return b"self.APP = " + app + b";\n" + assets.source("service-worker.js")

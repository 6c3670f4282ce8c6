"""What makes a table an installable app: its manifest, and the service worker with its list of files."""

from collections.abc import Sequence
from pathlib import Path

import orjson
from starlette.requests import Request
from starlette.responses import Response

from tablehost.tables.catalog import game_named

OFFLINE_SUFFIXES = (".js", ".css", ".svg", ".png")


async def manifest(request: Request) -> Response:
    game, address = game_named(request.query_params.get("game", "")), f"/t/{request.path_params['table']}"
    app = {
        "id": address,
        "start_url": address,
        "scope": "/",
        "name": f"{game.title} · Tablehost",
        "short_name": game.title,
        "description": game.blurb,
        "lang": game.language,
        "display": "standalone",
        "background_color": "#12141a",
        "theme_color": "#12141a",
        "icons": [
            {"src": f"/static/icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png"}
            for size in (192, 512)
        ],
    }
    return Response(orjson.dumps(app), media_type="application/manifest+json")


def worker_source(root: Path, game: str, folder: Path, build: str, more: Sequence[str] = ()) -> bytes:
    """The build is part of the text, so a browser sees a new worker whenever the client changes."""
    shared = [name for name in _files(root) if not name.startswith("games/")]
    files = [
        *(f"/static/{name}" for name in shared),
        *(f"/static/games/{game}/{name}" for name in _files(folder)),
        *(url for url in more if url.startswith(f"/static/games/{game}/") or "/games/" not in url),
    ]
    app = orjson.dumps({"game": game, "build": build, "files": files})
    return b"self.APP = " + app + b";\n" + (root / "service-worker.js").read_bytes()


def _files(folder: Path) -> list[str]:
    return sorted(
        path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.suffix in OFFLINE_SUFFIXES
    )

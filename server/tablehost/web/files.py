"""Routes that move files: imports, exports and pictures."""

from collections.abc import Callable, Iterator
from functools import partial
from secrets import token_hex
from tempfile import TemporaryFile
from typing import IO
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import BaseRoute, Route

from tablehost.kit import Act, Game, Rejected, Viewer, msg
from tablehost.kit.common.roster import INFO, Member
from tablehost.kit.content.importing import BY_A_PLAYER, Download, safe_filename
from tablehost.kit.content.pictures import PICTURES, AddPicture, Picture
from tablehost.kit.engine import command
from tablehost.kit.engine.viewer import SERVER
from tablehost.store.contract import TableRecord
from tablehost.tables import packed_art, uploads
from tablehost.tables.archive import write_archive
from tablehost.tables.leftovers import free_gently
from tablehost.web import pictures
from tablehost.web.bodies import read_bytes, reply, response_with
from tablehost.web.site import is_host, site_of, table_of, worker_of


def _require_player(member: Member) -> None:
    if member.role == "spectator":
        raise Rejected("not_allowed", "Spectators cannot upload files.")


def attachment(filename: str) -> dict[str, str]:
    return {
        "content-disposition": f"attachment; filename*=UTF-8''{quote(filename)}",
        "cache-control": "no-store",
    }


async def import_file(request: Request) -> Response:
    options = dict(request.query_params)
    if await is_host(request):  # `tablehost import` has the host key, and no seat at the table.
        table, sender = await table_of(request), SERVER.id
    else:
        table, member = await worker_of(request)
        _require_player(member)
        sender = member.id
        if member.role != "gm":
            options[BY_A_PLAYER] = "yes"
    data = await read_bytes(request, "max_import_bytes")
    found = await uploads.read_file(site_of(request).registry.workers, table, data, options)
    try:
        _, report = await table.execute(sender, command.Request(found))
    finally:
        free_gently(found.found.parts)
    return reply(report)


def _writer(game: Game, options: dict[str, str]) -> Callable[[Act], Download] | None:
    """None for the whole table."""
    entity, kind, write = options.get("entity"), options.get("format", ""), game.export
    if not entity:
        return (lambda act: game.whole.exports[kind](act, options)) if kind in game.whole.exports else None
    if write is None:
        raise Rejected("bad_request", msg("{game} exports only whole tables.", game=game.title))
    return lambda act: write(act, entity, kind)


async def export(request: Request) -> Response:
    table, member = await worker_of(request)
    site = site_of(request)
    if write := _writer(table.game, dict(request.query_params)):
        download = await table.ask(member, write)
        download = await packed_art.packed(
            download,
            table.state.rows[PICTURES.name],
            site.pictures,
            partial(site.registry.workers.run, table.id),
        )
        return response_with([download.data], download.media_type, attachment(download.filename))

    Viewer(member.id, member.role).require_gm()
    name = table.state.one(INFO).name
    file = TemporaryFile()  # noqa: SIM115 - the response closes it
    async with site.annals_of(table).reading:
        await write_archive(table.store, TableRecord(table.id, table.game.name, name, 0), file)
    headers = attachment(safe_filename(name, "tablehost.zip"))
    return StreamingResponse(_drain(file), headers=headers, media_type="application/zip")


def _drain(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while chunk := file.read(1 << 20):
            yield chunk


async def upload_picture(request: Request) -> Response:
    table, member = await worker_of(request)
    _require_player(member)
    upload = await read_bytes(request, "max_image_bytes")
    new = await uploads.read_picture(site_of(request).registry.workers, table, upload)
    picture = AddPicture(Picture(token_hex(16), new.width, new.height, new.scale), new.data)
    _, result = await table.execute(member.id, command.Request(picture))
    return reply(result)


def routes() -> list[BaseRoute]:
    return [
        Route("/api/tables/{table}/import", import_file, methods=["POST"]),
        Route("/api/tables/{table}/export", export),
        Route("/api/tables/{table}/pictures", upload_picture, methods=["POST"]),
        *pictures.routes(),
    ]

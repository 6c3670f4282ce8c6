"""The host's routes: the server's health, and creating, listing, deleting and restoring tables."""

from functools import cache
from itertools import count
from tempfile import TemporaryFile

import msgspec
import structlog
from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from tablehost.kit import Game, Json
from tablehost.kit.common.roster import INFO, INVITES, MEMBERS, RenameTable
from tablehost.kit.engine.catalogs import in_language, languages
from tablehost.kit.engine.command import Request as TableRequest
from tablehost.store.contract import TableRecord
from tablehost.tables.archive import HEADROOM, read_archive
from tablehost.tables.catalog import installed_games
from tablehost.tables.registry import Registry
from tablehost.tables.table import Table
from tablehost.web.bodies import chunks, read_json, reply
from tablehost.web.site import Site, address, gm_of, is_host, require_host, site_of, table_of

logger = structlog.get_logger()


class NewTable(Struct):
    game: str
    name: str
    template: str | None = None


async def health(request: Request) -> Response:
    await site_of(request).registry.store.ping()
    return reply({"status": "ok"})


async def about(request: Request) -> Response:
    return reply(described(site_of(request)))


def described(site: Site) -> Json:
    return {
        "games": [_described(game) for game in installed_games().values()],
        "languages": languages(),
        "open_lobby": site.settings.open_lobby,
        "invite_url": site.reach.invite_url,
        "build": site.build,
        "pages": {
            game.routes.page: {"game": name, "guest": site.guests.get(name)}
            for name, game in installed_games().items()
            if game.routes
        },
    }


@cache
def _described(game: Game) -> Json:
    _, definitions = msgspec.json.schema_components([game.settings])
    quick = game.quick_start
    return {
        **{field: getattr(game, field) for field in ("name", "title", "language", "notice")},
        "blurb": in_language(game.language, game.blurb),
        "quick_start": quick and (in_language(game.language, quick[0]), quick[1]),
        "words": {"blurb": {"key": game.blurb}, "quick_start": quick and {"key": quick[0]}},
        "templates": list(game.templates),
        "settings": definitions[game.settings.__name__]["properties"],
    }


async def create_table(request: Request) -> Response:
    site = site_of(request)
    if not site.settings.open_lobby:
        await require_host(request)
    elif not await is_host(request):
        site.rates.new_table(address(request))
        site.settings.enforce(
            "lobby_tables", len(await site.registry.store.tables()) + 1, "tables on this server"
        )
    new = await read_json(request, NewTable)
    created = await site.registry.create(new.game, new.name, new.template)
    logger.info("table created", table=created["id"], game=new.game)
    return reply(created)


async def list_tables(request: Request) -> Response:
    await require_host(request)
    return reply({"tables": await site_of(request).registry.records()})


async def invites(request: Request) -> Response:
    table = await table_of(request) if await is_host(request) else (await gm_of(request))[0]
    await table.catch_up()
    return reply({"id": table.id, "invites": table.state.one(INVITES).codes})


async def delete_table(request: Request) -> Response:
    if not await is_host(request):
        await gm_of(request)
    await site_of(request).registry.set_deleted(request.path_params["table"], True)
    logger.info("table deleted", table=request.path_params["table"])
    return reply({})


async def undelete_table(request: Request) -> Response:
    await require_host(request)
    await site_of(request).registry.set_deleted(request.path_params["table"], False)
    return await invites(request)


async def restore_table(request: Request) -> Response:
    await require_host(request)
    site = site_of(request)
    with TemporaryFile() as file:
        async for chunk in chunks(request, "max_table_bytes", HEADROOM):
            file.write(chunk)
        record = await read_archive(site.registry.store, file, site.settings)
    return await restored(request, record)


async def restored(request: Request, record: TableRecord) -> Response:
    site = site_of(request)
    logger.info("table restored", table=record.id, game=record.game)
    await site.registry.set_deleted(record.id, False)
    table = await site.registry.table(record.id)
    answer: Json = {"id": table.id, "invites": table.state.one(INVITES).codes, "game": record.game}
    if request.query_params.get("as") == "gm":
        answer["link"] = await _take_over(site.registry, table, request.query_params.get("mark", ""))
    return reply(answer)


async def _take_over(registry: Registry, table: Table, mark: str) -> str | None:
    """A personal link to the first GM's seat. A table that has a namesake here gets another name."""
    gms = [member for member in table.state.all(MEMBERS) if member.role == "gm"]
    if not gms:
        return None
    gm, name = min(gms, key=lambda member: member.seq).id, table.state.one(INFO).name
    taken = {one.name for one in await registry.records() if one.id != table.id and not one.deleted}
    if name in taken:
        mark = " ".join(mark.split())[:24] or "restored"
        stem = name[: table.limits.max_name_chars - len(f" ({mark} 99)")]
        names = (f"{stem} ({mark}{f' {number}' if number > 1 else ''})" for number in count(1))
        await table.execute(gm, TableRequest(RenameTable(next(one for one in names if one not in taken))))
    return await registry.personal_link(table, gm, gm)


def routes() -> list[BaseRoute]:
    return [
        Route("/api/health", health),
        Route("/api/about", about),
        Route("/api/tables", create_table, methods=["POST"]),
        Route("/api/tables", list_tables),
        Route("/api/tables/restore", restore_table, methods=["POST"]),
        Route("/api/tables/{table}", delete_table, methods=["DELETE"]),
        Route("/api/tables/{table}/undelete", undelete_table, methods=["POST"]),
        Route("/api/tables/{table}/invites", invites),
    ]

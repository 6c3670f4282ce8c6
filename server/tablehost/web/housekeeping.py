"""The host's routes for the server itself: who can join, and the daily backups."""

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from tablehost.kit import Rejected, msg
from tablehost.reach.choice import Mode
from tablehost.web.bodies import read_json, reply
from tablehost.web.hosting import restored
from tablehost.web.site import require_host, site_of


class NewReach(Struct):
    mode: Mode
    adapter: str | None = None


class BackedUpTable(Struct):
    day: str
    table: str


async def reach(request: Request) -> Response:
    await require_host(request)
    site = site_of(request)
    if request.method == "POST":
        new = await read_json(request, NewReach)
        await site.reach.choose(new.mode, new.adapter)
    return reply(site.reach.described())


async def list_backups(request: Request) -> Response:
    await require_host(request)
    daily = site_of(request).backups
    if daily is None:
        return reply({"folder": None, "failure": None, "backups": []})
    return reply({"folder": str(daily.folder), "failure": daily.failure, "backups": await daily.listed()})


async def restore_backup(request: Request) -> Response:
    await require_host(request)
    daily, wanted = site_of(request).backups, await read_json(request, BackedUpTable)
    if daily is None:
        raise Rejected("not_found", msg("A server on Redis makes no daily backups."))
    return await restored(request, await daily.restore(wanted.day, wanted.table))


def routes() -> list[BaseRoute]:
    return [
        Route("/api/reach", reach, methods=["GET", "POST"]),
        Route("/api/backups", list_backups),
        Route("/api/backups/restore", restore_backup, methods=["POST"]),
    ]

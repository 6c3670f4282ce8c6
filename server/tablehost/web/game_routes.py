"""Serves the addresses that games bring, and the table that `--demo` opens to everyone."""

from collections.abc import Awaitable, Callable
from secrets import token_urlsafe

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from tablehost.kit import Command, Game, Json
from tablehost.kit.common.roster import INVITES, Join, digest, member_for
from tablehost.kit.common.routes import Endpoint, Routes
from tablehost.kit.engine import command
from tablehost.kit.engine.viewer import SERVER
from tablehost.tables.catalog import installed_games
from tablehost.tables.registry import Registry
from tablehost.tables.table import unauthorized
from tablehost.tables.timers import fire_due
from tablehost.web import pages
from tablehost.web.assets import game_folders
from tablehost.web.bodies import read_json, reply
from tablehost.web.site import bearer, site_of
from tablehost_protocol import Rejected


def _with_routes() -> list[tuple[Game, Routes]]:
    return [(one, one.routes) for one in installed_games().values() if one.routes]


async def open_demos(registry: Registry) -> dict[str, str]:
    """Each game's guest token. What exists already is left as it is, also when two nodes start together."""
    tokens = {}
    for one, own in _with_routes():
        id = f"demo-{one.name}"
        record = await registry.store.table(id)
        if record is None:
            await registry.create(one.name, one.title, own.template, id)
        elif record.deleted:
            await registry.set_deleted(id, False)
        table = await registry.table(id)
        token = tokens[one.name] = await registry.store.setting(f"guest of {id}", f"{id}.{token_urlsafe(24)}")
        await table.catch_up()
        if member_for(table.state, token) is None:
            join = Join(table.state.one(INVITES).codes["player"], own.guest, digest(token))
            await table.execute(SERVER.id, command.Request(join), f"guest-{table.state.seq}")
    return tokens


def _handler(one: Game, endpoint: Endpoint) -> Callable[[Request], Awaitable[Response]]:
    async def handle(request: Request) -> Response:
        site, request.state.game = site_of(request), one
        token = bearer(request) or site.guests.get(one.name, "")
        try:
            table = await site.registry.table(token.partition(".")[0])
        except Rejected as refusal:
            raise unauthorized() if refusal.code == "not_found" else refusal from None
        if table.game is not one:
            raise unauthorized()
        member = await table.authenticate(token)
        site.rates.command(member.id)
        body = await read_json(request, Json) if endpoint.method == "POST" else {}
        await fire_due(table)  # An answer must not lag behind a deadline by a poll.
        answer = await table.ask(member, lambda act: endpoint.answer(act, body))
        if isinstance(answer, Command):
            _, answer = await table.execute(member.id, command.Request(answer))
        return reply(answer, endpoint.status)

    return handle


def routes() -> list[BaseRoute]:
    found: list[BaseRoute] = []
    for one, own in _with_routes():
        found += [Route(e.path, _handler(one, e), methods=[e.method]) for e in own.endpoints]
        files = StaticFiles(directory=game_folders()[one.name] / own.assets)
        found += [Route(own.page, pages.page), Mount(f"/{own.assets}", files)]
    return found

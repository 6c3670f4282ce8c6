"""A member's routes: joining, the view, commands, queries and the library."""

import time
from collections import Counter

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from tablehost.kit import Json, Rejected, msg
from tablehost.kit.common.knocks import KNOCKS, seats_for
from tablehost.kit.common.roster import INFO, LINKS, MEMBERS, bad_invite, digest, invited_role, member_for
from tablehost.kit.content import library
from tablehost.kit.engine.validation import parse
from tablehost.kit.rehearsal.queries import Rehearse
from tablehost.tables import history
from tablehost.web.bodies import long_reply, number, read_json, reply
from tablehost.web.commands import run_command
from tablehost.web.rehearsals import rehearse
from tablehost.web.site import address, bearer, member_of, site_of, table_of, worker_of
from tablehost_protocol.messages import CommandFrame


class Joining(Struct):
    invite: str
    name: str = ""


class Knocking(Struct):
    invite: str
    member: str


async def door(request: Request) -> Response:
    """What the join page shows. Without an invite it tells only the game, for the page's language."""
    table = await table_of(request)
    invite = (await read_json(request, Joining)).invite
    if not invite:
        return reply({"game": table.game.name})
    site_of(request).rates.join(address(request))
    await table.catch_up()
    link = table.state.get(LINKS, digest(invite))
    member = table.state.get(MEMBERS, link.member) if link and (link.expires or 0) >= time.time() else None
    role = member.role if member else invited_role(table.state, invite)
    if role is None:
        raise bad_invite()
    name = table.state.one(INFO).name
    seats = [] if member else seats_for(table.state, role)
    return reply(
        {
            "game": table.game.name,
            "name": name,
            "role": role,
            "returning": member and member.name,
            "seats": [{"id": seat.id, "name": seat.name, "role": seat.role} for seat in seats],
        }
    )


async def knock(request: Request) -> Response:
    site, table = site_of(request), await table_of(request)
    site.rates.join(address(request))
    knocking = await read_json(request, Knocking)
    return reply(await site.registry.knock(table, knocking.invite, knocking.member))


async def knock_state(request: Request) -> Response:
    table, token = await table_of(request), bearer(request)
    await table.catch_up()
    waiting = table.state.get(KNOCKS, digest(token))
    if waiting and waiting.expires >= time.time():
        return reply({"state": "waiting"})
    return reply({"state": "admitted" if member_for(table.state, token) else "refused"})


async def withdraw_knock(request: Request) -> Response:
    table = await table_of(request)
    await site_of(request).registry.withdraw_knock(table, bearer(request))
    return reply({})


async def join(request: Request) -> Response:
    site, table = site_of(request), await table_of(request)
    site.rates.join(address(request))
    joining = await read_json(request, Joining)
    return reply(await site.registry.join(table, joining.invite, joining.name))


async def personal_link(request: Request) -> Response:
    table, member = await worker_of(request)
    return reply(
        {
            "invite": await site_of(request).registry.personal_link(
                table, member.id, request.path_params["member"]
            )
        }
    )


async def view(request: Request) -> Response:
    if not request.query_params.get("at"):
        table, member = await member_of(request)
        site_of(request).rates.view(member.id)
        return long_reply([b"{", *await table.view_pieces(member), b"}"])
    table, member = await worker_of(request)
    async with site_of(request).annals_of(table).reading:
        return long_reply([b"{", *await history.past_view(table, member, number(request, "at", 0)), b"}"])


async def command(request: Request) -> Response:
    table, member = await member_of(request)
    return reply(
        await run_command(site_of(request), table, member.id, await read_json(request, CommandFrame))
    )


async def query(request: Request) -> Response:
    table, member = await worker_of(request)
    name = request.path_params["name"]
    kind = next((kind for kind in table.game.queries if kind.query == name), None)
    if kind is None:
        raise Rejected(
            "not_found", msg("{game} has no query called “{name}”.", game=table.game.title, name=name[:60])
        )
    asked = parse(await read_json(request, Json), kind, msg("arguments for {name}", name=name))
    if isinstance(asked, Rehearse):
        return await rehearse(request, table, member, asked)
    return reply(await table.ask(member, asked.answer))


async def search_library(request: Request) -> Response:
    table, member = await worker_of(request)
    params = request.query_params
    kinds = [kind for kind in params.get("kind", "").split(",") if kind]
    found = await table.ask(
        member, lambda act: library.search(act, params.get("q", ""), kinds, params.getlist("tag"))
    )
    page = found[number(request, "offset", 0) :][: number(request, "limit", 50)]
    tags = Counter(tag for entry in found for tag in entry.tags)
    return reply({"entries": [entry.shown() for entry in page], "total": len(found), "tags": tags})


def routes() -> list[BaseRoute]:
    return [
        Route("/api/tables/{table}/door", door, methods=["POST"]),
        Route("/api/tables/{table}/join", join, methods=["POST"]),
        Route("/api/tables/{table}/knock", knock, methods=["POST"]),
        Route("/api/tables/{table}/knock", knock_state),
        Route("/api/tables/{table}/knock", withdraw_knock, methods=["DELETE"]),
        Route("/api/tables/{table}/members/{member}/link", personal_link, methods=["POST"]),
        Route("/api/tables/{table}/view", view),
        Route("/api/tables/{table}/commands", command, methods=["POST"]),
        Route("/api/tables/{table}/queries/{name}", query, methods=["POST"]),
        Route("/api/tables/{table}/library", search_library),
    ]

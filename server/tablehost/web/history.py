"""Routes that look back."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from tablehost.tables import history
from tablehost.tables.log import NEWEST
from tablehost.tables.recap import write_recap
from tablehost.web.bodies import language_of, number, raw_reply, reply
from tablehost.web.site import gm_of, worker_of

TIMELINE_PAGE = 300


async def cards(request: Request) -> Response:
    table, member = await worker_of(request)
    return reply({"cards": await history.older_cards(table, member, number(request, "before", NEWEST))})


async def timeline(request: Request) -> Response:
    table, _ = await gm_of(request)
    last = min(number(request, "before", NEWEST) - 1, table.state.seq)
    first = max(last - TIMELINE_PAGE + 1, 1)
    return reply(
        {"moments": await history.timeline(table, first, last), "next": first if first > 1 else None}
    )


async def replay(request: Request) -> Response:
    table, member = await worker_of(request)
    return raw_reply(
        await history.replay(table, member, number(request, "from", 1), number(request, "to", NEWEST))
    )


async def recap(request: Request) -> Response:
    table, member = await worker_of(request)
    title = request.query_params.get("title", "Recap")[: table.limits.max_name_chars]
    first, last = number(request, "from", 1), number(request, "to", NEWEST)
    text = await write_recap(table, member, first, last, title, language_of(request))
    return Response(text, headers={"cache-control": "no-store"}, media_type="text/markdown")


def routes() -> list[BaseRoute]:
    return [
        Route("/api/tables/{table}/cards", cards),
        Route("/api/tables/{table}/timeline", timeline),
        Route("/api/tables/{table}/replay", replay),
        Route("/api/tables/{table}/recap", recap),
    ]

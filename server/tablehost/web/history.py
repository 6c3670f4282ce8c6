"""Routes that look back."""

from functools import partial

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from tablehost.kit import msg
from tablehost.kit.common.roster import INFO
from tablehost.kit.engine.catalogs import in_language
from tablehost.tables import history
from tablehost.tables.log import NEWEST
from tablehost.tables.recap import write_recap
from tablehost.tables.story import any_player, read_story
from tablehost.tables.story_text import as_markdown
from tablehost.web.bodies import language_of, long_reply, number, reply
from tablehost.web.site import gm_of, member_of, site_of, worker_of

TIMELINE_PAGE = 300


async def cards(request: Request) -> Response:
    table, member = await worker_of(request)
    return reply({"cards": await history.older_cards(table, member, number(request, "before", NEWEST))})


async def timeline(request: Request) -> Response:
    table, _ = await gm_of(request)
    last = min(number(request, "before", NEWEST) - 1, table.state.seq)
    first = max(last - TIMELINE_PAGE + 1, 1)
    async with site_of(request).annals_of(table).reading:
        moments = await history.timeline(table, first, last)
    return reply({"moments": moments, "next": first if first > 1 else None})


async def replay(request: Request) -> Response:
    table, member = await worker_of(request)
    first, last = number(request, "from", 1), number(request, "to", NEWEST)
    rewound = number(request, "rewound", 1) > 0
    async with site_of(request).annals_of(table).reading:
        return long_reply(await history.replay_pieces(table, member, first, last, rewound=rewound))


async def recap(request: Request) -> Response:
    table, member = await worker_of(request)
    title = request.query_params.get("title", "Recap")[: table.limits.max_name_chars]
    first, last = number(request, "from", 1), number(request, "to", NEWEST)
    text = await write_recap(table, member, first, last, title, language_of(request))
    return Response(text, headers={"cache-control": "no-store"}, media_type="text/markdown")


async def nights(request: Request) -> Response:
    table, _ = await member_of(request)
    return reply({"nights": await site_of(request).annals_of(table).nights(table)})


async def story(request: Request) -> Response:
    """Without `from` and `to`, the latest night's."""
    table, member = await worker_of(request)
    annals, asked = site_of(request).annals_of(table), request.query_params
    language, known = language_of(request), await annals.nights(table)
    first, last = number(request, "from", 1), number(request, "to", NEWEST)
    if known and not (asked.get("from") or asked.get("to")):
        first = known[-1].first
    night = next(
        (one for one in known if one.first == first and min(last, table.state.seq) <= one.reach), None
    )
    if member.role == "gm" and number(request, "party", 0):
        member = any_player(member)
    async with annals.reading:
        told = await read_story(table, member, first, last, whole=number(request, "whole", 0) > 0)
    if asked.get("format") == "json":
        return reply({"night": night, **msgspec.structs.asdict(told)})
    say = partial(in_language, language) if language else table.game.line
    text = as_markdown(
        told, table.state.one(INFO).name, night.title if night else msg("The story so far"), say
    )
    return Response(text, headers={"cache-control": "no-store"}, media_type="text/markdown")


def routes() -> list[BaseRoute]:
    return [
        Route("/api/tables/{table}/cards", cards),
        Route("/api/tables/{table}/timeline", timeline),
        Route("/api/tables/{table}/replay", replay),
        Route("/api/tables/{table}/recap", recap),
        Route("/api/tables/{table}/nights", nights),
        Route("/api/tables/{table}/story", story),
    ]

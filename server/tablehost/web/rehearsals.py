"""The query `fight.rehearse`, which takes seconds. Dropping the request cancels it."""

from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing

import msgspec
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from tablehost.kit import Json, Rejected
from tablehost.kit.common.roster import Member
from tablehost.kit.rehearsal.queries import Rehearse
from tablehost.tables.table import Table
from tablehost.web.bodies import number, reply
from tablehost.web.errors import explained
from tablehost.web.site import site_of


async def rehearse(request: Request, table: Table, member: Member, asked: Rehearse) -> Response:
    streams, rehearsals = number(request, "progress", 0) > 0, site_of(request).rehearsals
    script = await table.ask(member, asked.script)
    if asked.run:
        return reply(await rehearsals.cards(table, script, asked.run))
    steps = rehearsals.figures(table, script, asked.runs)
    if streams:
        headers = {"cache-control": "no-store", "x-accel-buffering": "no"}
        return StreamingResponse(_lines(table, steps), headers=headers, media_type="application/x-ndjson")
    async with aclosing(steps):
        async for figures in steps:
            if figures["done"] or await request.is_disconnected():
                break
    return reply(figures)


async def _lines(table: Table, steps: AsyncGenerator[Json]) -> AsyncIterator[bytes]:
    try:
        async with aclosing(steps):
            async for figures in steps:
                yield msgspec.json.encode(figures) + b"\n"
    except Rejected as refusal:
        yield msgspec.json.encode(explained(refusal, table.game)) + b"\n"

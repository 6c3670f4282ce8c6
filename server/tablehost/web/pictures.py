"""Routes that hand out pictures and their tiles."""

import asyncio
from collections.abc import Awaitable

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from tablehost.kit import Rejected
from tablehost.web.bodies import response_with
from tablehost.web.site import site_of

_CLIENT_LEFT = 499


async def picture(request: Request) -> Response:
    return await _served(request, site_of(request).pictures.get(request.path_params["picture"]))


async def tile(request: Request) -> Response:
    return await _served(request, site_of(request).pictures.tile(**request.path_params))


async def _served(request: Request, drawing: Awaitable[bytes | None]) -> Response:
    """A page drops the request for a picture that is out of date, and then nobody draws it."""
    work, leaving = asyncio.ensure_future(drawing), asyncio.ensure_future(_left(request))
    try:
        done, _ = await asyncio.wait((work, leaving), return_when=asyncio.FIRST_COMPLETED)
    finally:
        work.cancel()
        leaving.cancel()
    if work not in done:
        return Response(status_code=_CLIENT_LEFT)
    if (data := work.result()) is None:
        raise Rejected("not_found", "There is no such picture.")
    return response_with([data], "image/webp", {"cache-control": "private, max-age=31536000, immutable"})


async def _left(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


def routes() -> list[BaseRoute]:
    return [
        Route("/pictures/{picture}", picture),
        Route("/pictures/{veil}/{level:int}/{x:int}/{y:int}/{text}/{signed}", tile),
    ]

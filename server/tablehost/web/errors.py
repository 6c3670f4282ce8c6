"""Every failure leaves as a code and a message."""

from collections.abc import Callable
from typing import Any

import structlog
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from tablehost.kit import Game, Json, Rejected
from tablehost.web.bodies import reply

logger = structlog.get_logger()


def as_refusal(error: Exception) -> Rejected:
    if isinstance(error, Rejected):
        return error
    if isinstance(error, HTTPException):
        if error.status_code == 405:
            return Rejected("wrong_method", "This address does not take that method.")
        return Rejected("not_found", "There is nothing at this address.")
    if isinstance(error, ClientDisconnect):
        return Rejected("bad_request", "The upload broke off.")
    logger.error("unexpected failure", exc_info=error)
    return Rejected("internal", "The server hit a bug and changed nothing. Its log has the details.")


def explained(refusal: Rejected, game: Game | None) -> Json:
    message = game.translate(refusal) if game else refusal.message
    return {"code": refusal.code, "message": message, "values": refusal.values, "words": refusal.words}


async def _respond(request: Request, error: Exception) -> Response:
    refusal = as_refusal(error)
    return reply(explained(refusal, getattr(request.state, "game", None)), refusal.status)


HANDLERS: dict[Any, Callable[..., Any]] = dict.fromkeys(
    (Rejected, HTTPException, ClientDisconnect, Exception), _respond
)

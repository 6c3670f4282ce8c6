"""Refusals, and the codes that programs can rely on."""

from enum import IntEnum

HTTP_STATUS = {
    "bad_request": 400,
    "bad_file": 400,
    "bad_formula": 400,
    "bad_faces": 400,
    "unknown_command": 400,
    "unauthorized": 401,
    "not_allowed": 403,
    "bad_invite": 403,
    "not_found": 404,
    "wrong_method": 405,
    "stale": 409,
    "too_large": 413,
    "limit": 422,
    "rate_limited": 429,
    "internal": 503,
    "unavailable": 503,
}
"""Any other code is a game's rule saying no, which is a 409."""

RETRYABLE = frozenset({"unavailable", "rate_limited"})
"""After one of these, send the same command again under the same id."""


class Rejected(Exception):
    """A refusal: a stable code for programs, a sentence for people, and the values in that sentence."""

    def __init__(self, code: str, message: str, **values: object) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.values = values

    @property
    def status(self) -> int:
        return HTTP_STATUS.get(self.code, 409)


class CloseCode(IntEnum):
    """Why the server closed a socket."""

    BAD_HELLO = 4400
    UNAUTHORIZED = 4401
    GONE = 4404
    TOO_SLOW = 4408
    TRY_AGAIN = 4503

    @classmethod
    def is_final(cls, code: int | None) -> bool:
        """Whether reconnecting with the same token is pointless."""
        return code in (cls.BAD_HELLO, cls.UNAUTHORIZED, cls.GONE)

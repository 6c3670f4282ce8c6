"""Refusals, and the codes that programs can rely on."""

from enum import IntEnum
from functools import cached_property

from tablehost_protocol.words import Message, Words, as_message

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
    """A refusal: a stable code for programs, and words for people.

    Most are raised while offers are worked out and never read, so the sentence is made only when asked for.
    """

    def __init__(self, code: str, message: Words, **values: object) -> None:
        super().__init__(message)
        self.code = code
        self._message = message
        self._values = values

    def __reduce__(self) -> tuple[object, ...]:
        return Exception.__new__, (type(self), *self.args), self.__dict__

    @property
    def words(self) -> Message:
        return as_message(self._message)

    @cached_property
    def message(self) -> str:
        return str(self._message)

    @cached_property
    def values(self) -> dict[str, object]:
        """The values in the sentence, and any that were added for programs."""
        said = self.words.values.items()
        return {name: value for name, value in said if isinstance(value, str | int | float)} | self._values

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

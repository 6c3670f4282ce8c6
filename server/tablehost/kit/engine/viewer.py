"""Who is looking, or acting."""

from tablehost_protocol import Rejected, Role


class Viewer:
    """A member as the rules see them.

    Prefer `is_` and `controls` to comparing `id`: what `show` returns is shared between all viewers
    who would answer its questions the same way, and reading `id` makes it personal.
    """

    __slots__ = ("_brief", "_id", "_role", "is_gm")

    def __init__(self, id: str, role: Role, *, brief: bool = False) -> None:
        self._brief = brief
        self._id = id
        self._role: Role = role
        self.is_gm = role == "gm"

    @property
    def id(self) -> str:
        return self._id

    @property
    def plays(self) -> bool:
        """False for a spectator."""
        return self._role != "spectator"

    @property
    def brief(self) -> bool:
        """Whether their client asks for long texts when it needs them, so that a view may leave them out."""
        return self._brief

    def briefed(self) -> "Viewer":
        return Viewer(self._id, self._role, brief=True)

    def is_(self, member: str | None) -> bool:
        return member == self._id

    def controls(self, owner: str | None) -> bool:
        """Whether this viewer may act for a seat that `owner` holds."""
        return self.is_gm or self.is_(owner)

    def require_gm(self) -> None:
        if not self.is_gm:
            raise Rejected("not_allowed", "Only a GM can do that.")

    def require_server(self) -> None:
        if not self.is_(SERVER.id):
            raise Rejected("not_allowed", "Only the server's own clock does that.")


SERVER = Viewer("server", "gm")
"""Sends the commands that nobody clicked: a table's creation, a join, a timer."""

COMPUTER = Viewer("computer", "player")
"""Holds the seats that a game gives to the computer; see `kit/common/computer.py`."""

SPECTATOR = Viewer("", "spectator")
"""All spectators see the same."""

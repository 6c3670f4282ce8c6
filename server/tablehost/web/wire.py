"""uvicorn's socket, with a way to write several frames at once."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from starlette.types import Scope
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode
from websockets.protocol import State

WriteNow = Callable[[Iterable[str]], bool]
_EXTENSION = "tablehost.write_now"


class Wire(WebSocketsSansIOProtocol):
    """Needs socket compression off: only then are a frame's bytes the same for every reader."""

    async def run_asgi(self) -> None:
        self.scope["extensions"][_EXTENSION] = {"write": self._write_now}
        await super().run_asgi()

    def _write_now(self, texts: Iterable[str]) -> bool:
        if not self.writable.is_set() or self.conn.state is not State.OPEN or self.transport.is_closing():
            return False
        self.transport.write(b"".join(map(_framed, texts)))
        return True


def write_now(scope: Scope) -> WriteNow:
    """Writes text frames, or returns False: the reader is behind or gone, or the server is not a `Wire`."""
    write: WriteNow = scope.get("extensions", {}).get(_EXTENSION, {}).get("write", lambda texts: False)
    return write


@lru_cache(maxsize=8)
def _framed(text: str) -> bytes:
    return Frame(Opcode.TEXT, text.encode()).serialize(mask=False)

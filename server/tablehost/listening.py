"""Listening sockets, and what Windows needs to keep them open."""

import asyncio
import errno
import os
import socket
import sys
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any, ClassVar
from weakref import WeakSet

import uvicorn

from tablehost.settings import BadSetting

LOOP = "asyncio:SelectorEventLoop" if sys.platform == "win32" else "auto"
"""Under Windows' default loop, one connection that is reset early closes the listener for good."""
# On Windows these are Winsock's codes, for which `os.strerror` has no words.
_CAUSES = {
    errno.EADDRINUSE: "another program is using that port",
    errno.EADDRNOTAVAIL: "this computer does not have that address",
    errno.EACCES: "the system keeps that port for itself",
}

Close = Callable[[], Awaitable[None]]


class CappedListener(socket.socket):
    """Turns connections away before Windows' `select` has more than 512, which would end the process."""

    LIMIT = 480
    _accepted: ClassVar[WeakSet[socket.socket]] = WeakSet()

    def accept(self) -> tuple[socket.socket, Any]:
        try:
            connection, peer = super().accept()
        except OSError as error:
            if error.errno in (errno.ECONNRESET, errno.ENOTCONN):
                raise ConnectionAbortedError from None  # Which asyncio passes over, without a traceback.
            raise
        if sum(one.fileno() != -1 for one in self._accepted) >= self.LIMIT:
            connection.close()
            raise ConnectionAbortedError
        self._accepted.add(connection)
        return connection, peer


def listen(address: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        listener = socket.create_server((address, port), family=family, backlog=2048)
    except OSError as error:
        code = errno.EACCES if error.errno == 10013 else error.errno or 0  # WSAEACCES
        cause = _CAUSES.get(code) or (os.strerror(code) if 0 < code < 10000 else error)
        raise BadSetting(f"Cannot listen on {address}:{port}: {cause}. Try another --port.") from None
    return CappedListener(fileno=listener.detach()) if sys.platform == "win32" else listener


class _SideServer(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """They are the main server's."""
        yield


class SideListeners:
    """More addresses for an app that is running already."""

    def __init__(self) -> None:
        self._serving: set[asyncio.Task[None]] = set()

    async def open(self, config: uvicorn.Config, address: str) -> Close:
        """Returns the way to stop listening there, which also ends the connections that came that way."""
        server = _SideServer(config)
        task = asyncio.create_task(server.serve([listen(address, config.port)]))
        self._serving.add(task)
        task.add_done_callback(self._serving.discard)
        while not (server.started or task.done()):
            await asyncio.sleep(0.01)

        async def close() -> None:
            # This does not wait for the connections, since the request to close may be one of them.
            server.should_exit = True
            while not task.done() and any(one.is_serving() for one in server.servers):
                await asyncio.sleep(0.01)

        return close

    async def drained(self) -> None:
        await asyncio.gather(*self._serving)

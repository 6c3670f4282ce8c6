"""Real servers for tests, and a party of members at a table."""

from contextlib import AsyncExitStack

from bench.processes import HOST_KEY, Process, Redis, Server, free_port, program
from tablehost_client import join

__all__ = ["HOST_KEY", "Party", "Process", "Redis", "Server", "free_port", "program"]


class Party:
    """A new table with `gm`, `players` and `spectator`, each a `tablehost_client.Member`.

    async with Party(server, "nimble", "demo") as party:
        live = await party.connect(party.player)
    """

    def __init__(self, server, game="nimble", template=None, *, players=2, name="Test table"):
        self.server = server
        self._new = (game, name, template)
        self._names = ["Mira", "Bram", "Cleo", "Dov", *(f"Player {n + 1}" for n in range(4, players))][
            :players
        ]
        self._stack = AsyncExitStack()

    async def __aenter__(self):
        self.host = await self._stack.enter_async_context(self.server.host())
        created = await self.host.create_table(*self._new)
        self.id, self.invites = created["id"], created["invites"]
        self.gm = await self.join("gm", "GM")
        self.players = [await self.join("player", name) for name in self._names]
        self.spectator = await self.join("spectator", "Watcher")
        return self

    async def __aexit__(self, *_):
        await self._stack.aclose()

    @property
    def player(self):
        return self.players[0]

    def link(self, role):
        """The invite link, as a person would open it."""
        return f"{self.server.url}/t/{self.id}#{self.invites[role]}"

    async def join(self, role, name):
        member = await join(self.server.url, self.id, self.invites[role], name)
        return await self._stack.enter_async_context(member)

    async def connect(self, member, *, server=None, hooks=()):
        """A live `Connection`, to another node if `server` is given. `frames` lists what it received."""
        connection = member.connect(hooks)
        connection.url = (server or self.server).url
        connection.frames = []
        connection.on_frame = connection.frames.append
        return await self._stack.enter_async_context(connection)

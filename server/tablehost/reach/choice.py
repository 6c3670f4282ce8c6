"""The host's choice of who can join, and keeping the listeners and the tunnel true to it."""

import asyncio
import platform
from collections.abc import Awaitable, Callable
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tablehost import adapters
from tablehost.adapters import Adapter
from tablehost.kit import Json, Rejected, msg
from tablehost.listening import Close
from tablehost.reach.tunnel import Tunnel
from tablehost.settings import BadSetting, ServerSettings
from tablehost.store.contract import Store

Mode = Literal["computer", "home", "online"]
FOLLOW_SECONDS = 3
SETTING = "reach"


class Choice(Struct, frozen=True):
    mode: Mode = "computer"
    adapter: str | None = None
    """By name, which outlasts its address. None, or one that is gone, means the likeliest."""
    home: bool = False
    """Whether the home network is let in. Going online from there throws nobody out."""


class Reach:
    """Without `open_listener`, as under another ASGI server, only the settings count."""

    def __init__(
        self, settings: ServerSettings, open_listener: Callable[[str], Awaitable[Close]] | None = None
    ) -> None:
        self._settings = settings
        self._open_listener = open_listener
        self._choice = Choice("home" if settings.lan else "computer", home=settings.lan)
        self._adapters: list[Adapter] = []
        self._listener: tuple[str, Close] | None = None
        self._changing = asyncio.Lock()
        self._store: Store
        self.tunnel: Tunnel | None = None

    @property
    def modes(self) -> list[Mode]:
        """What the host's page may choose. Whoever set up an address or Redis has chosen already."""
        given = self._settings
        if not self._open_listener or given.public_url or given.redis_url or given.host != "127.0.0.1":
            return []
        return ["home", "online"] if given.lan else ["computer", "home", "online"]

    @property
    def invite_url(self) -> str | None:
        if self._settings.public_url:
            return self._settings.invite_url
        if self.tunnel:
            return self.tunnel.status.url
        return self._home_url

    @property
    def _adapter(self) -> Adapter | None:
        return min(self._adapters, key=lambda one: one.name != self._choice.adapter, default=None)

    @property
    def _home_url(self) -> str | None:
        listening = self._listener or self._settings.lan
        return (
            f"http://{self._adapter.address}:{self._settings.port}" if listening and self._adapter else None
        )

    def described(self) -> Json:
        return {
            "mode": self._choice.mode,
            "modes": self.modes,
            "invite_url": self.invite_url,
            "home_url": self._home_url,
            "adapter": self._adapter,
            "adapters": self._adapters,
            "tunnel": self.tunnel and self.tunnel.status,
            "system": platform.system(),
            "machine": platform.machine(),
        }

    async def start(self, store: Store) -> None:
        """A flag beats what was remembered, for this run alone."""
        self._store = store
        if self.modes:
            kept = msgspec.json.decode(await store.setting(SETTING, "{}"), type=Choice)
            flagged = self._settings.lan or self._settings.share
            self._choice = replace(self._choice, adapter=kept.adapter) if flagged else kept
        if self._settings.share:
            self._choice = replace(self._choice, mode="online")
        await self.follow()

    async def stop(self) -> None:
        async with self._changing:
            self._choice, self._open_listener = Choice(), None
            await self._apply()

    async def choose(self, mode: Mode, adapter: str | None) -> None:
        async with self._changing:
            if mode not in self.modes:
                raise Rejected("not_allowed", msg("The way this server was started decides who can join."))
            self._adapters = await asyncio.to_thread(adapters.adapters)
            if adapter and adapter not in (one.name for one in self._adapters):
                raise Rejected("not_found", msg("This computer is no longer on that network."))
            home = mode == "home" or (mode == "online" and self._choice.home)
            choice = Choice(mode, adapter or self._choice.adapter, home)
            await self._store.setting(SETTING, msgspec.json.encode(choice).decode(), replace=True)
            self._choice = choice
            await self._apply()

    async def follow(self) -> None:
        """A laptop changes networks, and gets a new address on the same one."""
        async with self._changing:
            if self._choice.home:
                self._adapters = await asyncio.to_thread(adapters.adapters)
            await self._apply()

    async def _apply(self) -> None:
        if self._choice.mode == "online":
            self.tunnel = self.tunnel or Tunnel(self._settings.own_url)
        elif self.tunnel:
            await self.tunnel.close()
            self.tunnel = None
        # `--lan` listens on every adapter from the start.
        wanted = self._adapter if self._choice.home and not self._settings.lan else None
        if self._listener and self._listener[0] != (wanted and wanted.address):
            await self._listener[1]()
            self._listener = None
        if wanted and self._open_listener and not self._listener:
            try:
                self._listener = wanted.address, await self._open_listener(wanted.address)
            except BadSetting:
                return  # The page shows a choice without an address, and `follow` tries again.

"""The server's settings: flags first, then `TABLEHOST_<NAME>` from the environment, then defaults."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Literal

import msgspec
from platformdirs import user_data_dir

from tablehost.adapters import adapters
from tablehost.kit.engine.limits import MIB, Limits


class BadSetting(Exception):
    pass


class ServerSettings(Limits, frozen=True, kw_only=True):
    host: str = "127.0.0.1"
    port: int = 8000
    data: str = user_data_dir("tablehost", appauthor=False)
    lan: bool = False
    share: bool = False
    public_url: str | None = None
    open_lobby: bool = False
    demo: bool = False
    workers: int = 1
    redis_url: str | None = None
    bucket: str | None = None
    host_key: str | None = None
    trusted_proxies: str = "127.0.0.1,::1"
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    idle_seconds: float = 300
    silent_seconds: float = 130
    """Longer than a proxy reuses a connection (Caddy: 120 s), or it sends a request into a closing one."""
    socket_queue_bytes: int = 4 * MIB

    command_rate: float = 30
    """Commands a second for each member. 0 lifts every rate limit."""
    command_burst: int = 100
    view_rate: float = 10
    joins_per_minute: int = 60
    lobby_tables: int = 1000
    lobby_tables_per_hour: int = 10

    @property
    def folder(self) -> Path:
        return Path(self.data).expanduser()

    @property
    def bind(self) -> str:
        return "0.0.0.0" if self.lan and self.host == "127.0.0.1" else self.host

    @property
    def own_address(self) -> str:
        """Where a program on this computer finds the server."""
        return {"0.0.0.0": "127.0.0.1", "localhost": "127.0.0.1", "::": "::1"}.get(self.bind, self.bind)

    @property
    def own_url(self) -> str:
        address = self.own_address
        return f"http://{f'[{address}]' if ':' in address else address}:{self.port}"

    @property
    def invite_url(self) -> str | None:
        """The address for invites, if it is known to differ from the one in the host's own browser."""
        if self.public_url:
            return self.public_url.rstrip("/")
        return f"http://{address}:{self.port}" if self.lan and (address := lan_address()) else None


def read_settings(flags: Mapping[str, object] | None = None) -> ServerSettings:
    values: dict[str, object] = {}
    for name in ServerSettings.__struct_fields__:
        short = os.environ.get(name.upper()) if name in ("port", "redis_url") else None
        if value := os.environ.get(f"TABLEHOST_{name.upper()}") or short:
            values[name] = value
    values |= {
        name: value for name, value in (flags or {}).items() if value is not None and value is not False
    }
    try:
        settings = msgspec.convert(values, ServerSettings, strict=False)
    except msgspec.ValidationError as error:
        cause, _, name = str(error).partition(" - at `$.")
        raise BadSetting(f"TABLEHOST_{name.rstrip('`').upper()} is not usable. {cause}.") from None
    if settings.public_url and not settings.public_url.startswith(("http://", "https://")):
        raise BadSetting("--public-url must start with https:// or http://.")
    if not 0 <= settings.port <= 65535:
        raise BadSetting("The port must be a number from 0 to 65535.")
    return settings


def lan_address() -> str | None:
    """This computer's address on its home network."""
    return next((adapter.address for adapter in adapters()), None)

"""Running the server under uvicorn, and telling the host where to find it."""

import asyncio
import os
import socket
import sys
from typing import Any

import structlog
import uvicorn
from rich.console import Console

from tablehost.app import create_app
from tablehost.logs import configure_logs
from tablehost.settings import BadSetting, ServerSettings
from tablehost.store import open_store
from tablehost.web.site import stored_host_key
from tablehost.web.wire import Wire

logger = structlog.get_logger()


def serve(settings: ServerSettings) -> None:
    if settings.workers > 1 and not settings.redis_url:
        raise BadSetting(
            "--workers needs Redis, because one process owns a SQLite data folder. Set REDIS_URL."
        )
    configure_logs(settings.log_level)
    key = asyncio.run(_check_store(settings))
    listener = _listen(settings)
    _announce(settings, listener.getsockname()[1], key)
    options: dict[str, Any] = {
        "ws": Wire,
        # A frame a little over the limit gets a refusal that names it; a far larger one ends the socket.
        "ws_max_size": 4 * settings.max_frame_bytes,
        "ws_per_message_deflate": False,
        "ws_ping_interval": 20,
        "ws_ping_timeout": 20,
        "forwarded_allow_ips": settings.trusted_proxies,
        "timeout_graceful_shutdown": 5,
        "access_log": False,
        "server_header": False,
        "log_config": None,
    }
    if settings.workers == 1:
        uvicorn.Server(uvicorn.Config(_tuned_app(settings), **options)).run([listener])
        return
    for name in settings.__struct_fields__:
        if (value := getattr(settings, name)) is not None:
            os.environ[f"TABLEHOST_{name.upper()}"] = str(value)
    port = listener.getsockname()[1]
    listener.close()
    uvicorn.run(
        f"{__name__}:_tuned_app",
        factory=True,
        host=settings.bind,
        port=port,
        workers=settings.workers,
        **options,
    )


def _tuned_app(settings: ServerSettings | None = None) -> Any:
    return create_app(settings, owns_process=True)


async def _check_store(settings: ServerSettings) -> str:
    """Fails with a plain sentence before uvicorn starts. Returns the host key."""
    store = await open_store(settings.folder, settings.redis_url)
    try:
        for warning in await store.warnings():
            logger.warning(warning)
        return settings.host_key or await stored_host_key(store)
    finally:
        await store.close()


def _listen(settings: ServerSettings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.bind else socket.AF_INET
    try:
        return socket.create_server((settings.bind, settings.port), family=family, backlog=2048)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error
        raise BadSetting(
            f"Cannot listen on {settings.bind}:{settings.port}: {cause}. Try another --port."
        ) from None


def _announce(settings: ServerSettings, port: int, key: str) -> None:
    host = "localhost" if settings.bind in ("0.0.0.0", "::", "127.0.0.1") else settings.bind
    url = (settings.public_url or f"http://{f'[{host}]' if ':' in host else host}:{port}").rstrip("/")
    say = Console(soft_wrap=True, highlight=False).print
    if sys.stdout.isatty():
        say("\n[bold]Tablehost is running.[/] Open this link, and keep it to yourself:\n")
        say(f"  {url}/#host={key}\n", markup=False)
    else:
        # Output that is not a terminal ends up in a log, where the key does not belong.
        say(f"Tablehost is running at {url}/ (`tablehost host-key` prints the key that creates tables).")
    if settings.invite_url:
        say(f"Invites use {settings.invite_url}")
    elif settings.bind == "127.0.0.1":
        say("Only this computer can connect. Add --lan to let phones on your network in.")

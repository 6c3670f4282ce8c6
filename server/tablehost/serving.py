"""Running the server under uvicorn, and telling the host where to find it."""

import asyncio
import os
import socket
import sys
import webbrowser
from contextlib import suppress
from threading import Thread
from typing import Any

import structlog
import uvicorn
from msgspec.structs import replace
from rich.console import Console
from starlette.types import Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from tablehost import maintenance
from tablehost.app import create_app
from tablehost.listening import LOOP, Close, SideListeners, listen
from tablehost.logs import configure_logs
from tablehost.reach.choice import Reach
from tablehost.settings import BadSetting, ServerSettings
from tablehost.store import open_store
from tablehost.store.contract import InUse
from tablehost.web.site import stored_host_key
from tablehost.web.wire import PatientHttp, Wire

ADDRESS_FILE = "address"
SPARE_PORTS = 9
logger = structlog.get_logger()
say = Console(soft_wrap=True, highlight=False, markup=False).print


def serve(settings: ServerSettings, *, open_browser: bool = False) -> None:
    """`open_browser` is for a double click, which can be done twice and cannot name another port."""
    if settings.workers > 1 and not settings.redis_url:
        raise BadSetting(
            "--workers needs Redis, because one process owns a SQLite data folder. Set REDIS_URL."
        )
    if settings.share and (settings.workers > 1 or settings.public_url):
        raise BadSetting("--share gets an address for one process. Leave out --workers and --public-url.")
    configure_logs(settings.log_level)
    try:
        key = asyncio.run(_check_store(settings))
    except InUse:
        if not open_browser or not (settings.folder / ADDRESS_FILE).exists():
            raise
        _show_running(settings)
        return
    listener = _listen(settings, spare=open_browser)
    settings = replace(settings, port=listener.getsockname()[1])
    url = _host_url(settings)
    _announce(settings, url, key)
    if not settings.redis_url:
        with suppress(OSError):  # A full disk must not keep the tables from being read.
            (settings.folder / ADDRESS_FILE).write_text(url)
    if open_browser:
        Thread(target=webbrowser.open, args=(f"{url}/#host={key}",), daemon=True).start()
    if settings.workers == 1:
        _Node(settings).run([listener])
    else:
        listener.close()
        _run_workers(settings)


def _options(settings: ServerSettings) -> dict[str, Any]:
    return {
        "port": settings.port,
        "loop": LOOP,
        "http": PatientHttp,
        "ws": Wire,
        # A frame a little over the limit gets a refusal that names it; a far larger one ends the socket.
        "ws_max_size": 4 * settings.max_frame_bytes,
        "ws_ping_interval": 20,
        "ws_ping_timeout": 20,
        "timeout_keep_alive": settings.silent_seconds,
        "timeout_graceful_shutdown": 5,
        "access_log": False,
        "server_header": False,
        "log_config": None,
    }


class _Node(uvicorn.Server):
    """A single process, whose host can let more people in while it runs."""

    def __init__(self, settings: ServerSettings) -> None:
        self._options = {**_options(settings), "proxy_headers": False, "interface": "asgi3"}
        self._sides = SideListeners()
        self._reach = Reach(settings, self._listen_also)
        app: Any = create_app(settings, owns_process=True, reach=self._reach)
        self._proxied: Any = ProxyHeadersMiddleware(app, settings.trusted_proxies)
        # Cloudflare appends the visitor's address to whatever they claim, so only the last one counts.
        self._tunnelled: Any = ProxyHeadersMiddleware(app, settings.own_address)
        super().__init__(uvicorn.Config(self._answer, **self._options))

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (self._tunnelled if self._reach.tunnel else self._proxied)(scope, receive, send)

    async def _listen_also(self, address: str) -> Close:
        return await self._sides.open(uvicorn.Config(self._answer, lifespan="off", **self._options), address)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await self._reach.stop()
        await self._sides.drained()
        await super().shutdown(sockets)


def _run_workers(settings: ServerSettings) -> None:
    for name in settings.__struct_fields__:
        if (value := getattr(settings, name)) is not None:
            os.environ[f"TABLEHOST_{name.upper()}"] = str(value)
    uvicorn.run(
        f"{__name__}:_tuned_app",
        factory=True,
        host=settings.bind,
        workers=settings.workers,
        forwarded_allow_ips=settings.trusted_proxies,
        **_options(settings),
    )


def _tuned_app(settings: ServerSettings | None = None) -> Any:
    return create_app(settings, owns_process=True)


async def _check_store(settings: ServerSettings) -> str:
    """Fails with a plain sentence before uvicorn starts. Returns the host key."""
    store = await open_store(settings.folder, settings.redis_url, settings.bucket)
    try:
        for warning in await store.warnings():
            logger.warning(warning)
        return settings.host_key or await stored_host_key(store)
    finally:
        await store.close()


def _listen(settings: ServerSettings, *, spare: bool) -> socket.socket:
    for port in range(settings.port, min(settings.port + SPARE_PORTS, 65535) + 1) if spare else ():
        with suppress(BadSetting):
            return listen(settings.bind, port)
    return listen(settings.bind, settings.port)


def _show_running(settings: ServerSettings) -> None:
    url = (settings.folder / ADDRESS_FILE).read_text()
    say(f"Tablehost is running already, at {url}/")
    webbrowser.open(f"{url}/#host={asyncio.run(maintenance.host_key(settings))}")


def _host_url(settings: ServerSettings) -> str:
    local = settings.bind in ("0.0.0.0", "::", "127.0.0.1")
    own = f"http://localhost:{settings.port}" if local else settings.own_url
    return (settings.public_url or own).rstrip("/")


def _announce(settings: ServerSettings, url: str, key: str) -> None:
    if sys.stdout.isatty():
        say("\n[bold]Tablehost is running.[/] Open this link, and keep it to yourself:\n", markup=True)
        say(f"  {url}/#host={key}\n")
        say("Leave this window open while you play. Closing it, or Ctrl+C, stops Tablehost.")
    else:
        # Output that is not a terminal ends up in a log, where the key does not belong.
        say(f"Tablehost is running at {url}/ (`tablehost host-key` prints the key that creates tables).")
    if settings.share:
        say("Invites use a tunnel. Its address changes each time, and all traffic passes through Cloudflare.")
    elif settings.invite_url:
        say(f"Invites use {settings.invite_url}")
    elif settings.bind == "127.0.0.1" and settings.redis_url:
        say("Only this computer can connect. Add --lan to let phones on your network in.")
    elif settings.bind == "127.0.0.1":
        say("On that page, choose who can join: this computer, your home network, or friends online.")

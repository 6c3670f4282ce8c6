"""Puts the server together."""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.middleware import Middleware

from tablehost.compat import browser as moved_files
from tablehost.gc_schedule import collect_by_the_clock
from tablehost.logs import configure_logs
from tablehost.reach.choice import FOLLOW_SECONDS, Reach
from tablehost.settings import ServerSettings, read_settings
from tablehost.store import open_store
from tablehost.tables.daily import CHECK_SECONDS
from tablehost.tables.registry import Registry
from tablehost.web import (
    errors,
    files,
    game_routes,
    history,
    hosting,
    housekeeping,
    members,
    metrics,
    pages,
    socket,
)
from tablehost.web.assets import build_id
from tablehost.web.site import Site

THREADS = 32
"""Far more than there are cores, so that short work finds one free while a few tables do long work."""


def create_app(
    settings: ServerSettings | None = None, *, owns_process: bool = False, reach: Reach | None = None
) -> Starlette:
    """The ASGI application. Without `settings` it reads them from the environment.

    With `owns_process` it also takes charge of the garbage collector and the threads. `reach` comes from
    a server that can listen on more addresses while it runs.
    """
    chosen = settings or read_settings()
    configure_logs(chosen.log_level)
    reach = reach or Reach(chosen)

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        if owns_process:
            asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(THREADS))
        store = await open_store(chosen.folder, chosen.redis_url, chosen.bucket)
        registry = Registry(store, chosen, chosen.idle_seconds)
        try:
            site = app.state.site = Site(chosen, registry, await asyncio.to_thread(build_id), reach)
            if chosen.demo:
                site.guests = await game_routes.open_demos(registry)
            registry.start()
            await reach.start(store)
            registry.tasks.every(FOLLOW_SECONDS, reach.follow)
            if site.backups:
                registry.tasks.every(CHECK_SECONDS, site.backups.take)
            if owns_process:
                collect_by_the_clock(registry.tasks, metrics.TALLY.total)
            yield
        finally:
            await reach.stop()
            await registry.stop()
            await store.close()

    modules = (socket, hosting, housekeeping, members, files, history, metrics, game_routes)
    return Starlette(
        routes=[
            *(route for module in modules for route in module.routes()),
            *moved_files.routes(),
            *pages.routes(also_offline=moved_files.urls()),
        ],
        middleware=[Middleware(pages.SecurityHeaders)],
        exception_handlers=errors.HANDLERS,
        lifespan=lifespan,
    )

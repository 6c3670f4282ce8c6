"""Puts the server together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.middleware import Middleware

from tablehost.compat import browser as moved_files
from tablehost.logs import configure_logs
from tablehost.pauses import collect_by_the_clock
from tablehost.settings import Settings, read_settings
from tablehost.store import open_store
from tablehost.tables.hall import Hall
from tablehost.web import errors, files, frontage, history, hosting, members, metrics, pages, socket
from tablehost.web.site import Site


def create_app(settings: Settings | None = None, *, owns_process: bool = False) -> Starlette:
    """The ASGI application. Without `settings` it reads them from the environment.

    With `owns_process` it also takes charge of the garbage collector.
    """
    chosen = settings or read_settings()
    configure_logs(chosen.log_level)

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        store = await open_store(chosen.folder, chosen.redis_url)
        hall = Hall(store, chosen, chosen.idle_seconds)
        try:
            app.state.site = Site(chosen, hall, await asyncio.to_thread(pages.build_id))
            if chosen.demo:
                app.state.site.guests = await frontage.open_demos(hall)
            hall.start()
            if owns_process:
                collect_by_the_clock(hall.tasks)
            yield
        finally:
            await hall.stop()
            await store.close()

    modules = (socket, hosting, members, files, history, metrics, frontage)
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

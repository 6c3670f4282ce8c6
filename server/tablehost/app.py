"""Puts the server together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.middleware import Middleware

from tablehost.logs import configure_logs
from tablehost.settings import Settings, read_settings
from tablehost.store import open_store
from tablehost.tables.hall import Hall
from tablehost.web import errors, files, frontage, history, hosting, members, metrics, pages, socket
from tablehost.web.site import Site


def create_app(settings: Settings | None = None) -> Starlette:
    """The ASGI application. Without arguments it reads its settings from the environment."""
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
            yield
        finally:
            await hall.stop()
            await store.close()

    modules = (socket, hosting, members, files, history, metrics, frontage, pages)
    return Starlette(
        routes=[route for module in modules for route in module.routes()],
        middleware=[Middleware(pages.SecurityHeaders)],
        exception_handlers=errors.HANDLERS,
        lifespan=lifespan,
    )

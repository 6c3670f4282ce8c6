"""What every handler needs: the settings, the tables, and who is asking."""

from hmac import compare_digest
from secrets import token_urlsafe
from weakref import WeakKeyDictionary

from starlette.requests import HTTPConnection

from tablehost.kit import Rejected, Viewer
from tablehost.kit.common.roster import Member, digest
from tablehost.reach.choice import Reach
from tablehost.settings import ServerSettings
from tablehost.store.contract import Store
from tablehost.tables.daily import DailyBackups
from tablehost.tables.fogged_pictures import Pictures
from tablehost.tables.nights import Annals
from tablehost.tables.registry import Registry
from tablehost.tables.rehearsals import Rehearsals
from tablehost.tables.table import Table
from tablehost.web.rates import Rates


async def stored_host_key(store: Store, *, renew: bool = False) -> str:
    return await store.setting("host_key", token_urlsafe(24), replace=renew)


class Site:
    def __init__(
        self, settings: ServerSettings, registry: Registry, build: str, reach: Reach | None = None
    ) -> None:
        self.settings = settings
        self.registry = registry
        self.build = build
        self.reach = reach or Reach(settings)
        folder = settings.folder / "backups"
        self.backups = None if settings.redis_url else DailyBackups(folder, registry, self.host_key)
        self.rates = Rates(settings)
        self.pictures = Pictures(registry.store, registry.table)
        self.rehearsals = Rehearsals(registry.workers)
        self.guests: dict[str, str] = {}
        """Under `--demo`, by game: the token that anyone may use."""
        self._annals: WeakKeyDictionary[Table, Annals] = WeakKeyDictionary()

    def annals_of(self, table: Table) -> Annals:
        return self._annals.get(table) or self._annals.setdefault(table, Annals())

    async def host_key(self) -> str:
        """Read each time, so that renewing it takes effect without a restart."""
        return self.settings.host_key or await stored_host_key(self.registry.store)


def site_of(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site


def bearer(request: HTTPConnection) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def address(request: HTTPConnection) -> str:
    return request.client.host if request.client else ""


async def is_host(request: HTTPConnection) -> bool:
    return compare_digest(digest(bearer(request)), digest(await site_of(request).host_key()))


async def require_host(request: HTTPConnection) -> None:
    if not await is_host(request):
        raise Rejected("unauthorized", "This needs the host key. `tablehost host-key` prints it.")


async def table_of(request: HTTPConnection) -> Table:
    table = await site_of(request).registry.table(request.path_params["table"])
    request.state.game = table.game  # So that a refusal comes in the game's language.
    return table


async def member_of(request: HTTPConnection) -> tuple[Table, Member]:
    table = await table_of(request)
    return table, await table.authenticate(bearer(request))


async def worker_of(request: HTTPConnection) -> tuple[Table, Member]:
    """Like `member_of`, for a request that costs enough to count against the member's rate."""
    table, member = await member_of(request)
    site_of(request).rates.command(member.id)
    return table, member


async def gm_of(request: HTTPConnection) -> tuple[Table, Member]:
    table, member = await worker_of(request)
    Viewer(member.id, member.role).require_gm()
    return table, member

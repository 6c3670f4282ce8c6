"""Rate limits, as token buckets on each node."""

import time
from ipaddress import AddressValueError, IPv6Address, IPv6Network

from tablehost.kit import Message, Rejected, msg
from tablehost.kit.engine.limits import over_limit
from tablehost.settings import ServerSettings

SIGNALS_PER_SECOND = 40


class Buckets:
    def __init__(self, per_second: float, burst: float) -> None:
        self._per_second = per_second
        self._burst = burst
        self._levels: dict[str, tuple[float, float]] = {}
        self._sweep_at = 10_000

    def take(self, key: str) -> bool:
        if not self._per_second:
            return True
        now = time.monotonic()
        level, then = self._levels.get(key, (self._burst, now))
        level = min(self._burst, level + (now - then) * self._per_second)
        if level < 1:
            return False
        self._levels[key] = (level - 1, now)
        if len(self._levels) > self._sweep_at:
            refilled = now - self._burst / self._per_second
            self._levels = {key: entry for key, entry in self._levels.items() if entry[1] > refilled}
            self._sweep_at = 10_000 + 2 * len(self._levels)
        return True


def _household(address: str) -> str:
    """One IPv6 connection has a whole /64 of addresses to choose from."""
    try:
        parsed = IPv6Address(address)
    except AddressValueError:
        return address
    return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))


class Rates:
    def __init__(self, settings: ServerSettings) -> None:
        on = bool(settings.command_rate)
        self._settings = settings
        self._commands = Buckets(settings.command_rate, settings.command_burst)
        self._joins = Buckets(on * settings.joins_per_minute / 60, settings.joins_per_minute)
        self._tables = Buckets(on * settings.lobby_tables_per_hour / 3600, settings.lobby_tables_per_hour)
        self._views = Buckets(on * settings.view_rate, 10 * settings.view_rate)
        self.signals = Buckets(on * SIGNALS_PER_SECOND, SIGNALS_PER_SECOND)

    def command(self, member: str) -> None:
        if not self._commands.take(member):
            raise self._too_fast("command_rate", "commands a second")

    def view(self, asker: str) -> None:
        """For a member's snapshots and views, and for the QR codes of an address."""
        if not self._views.take(_household(asker)):
            raise self._too_fast("view_rate", "views a second")

    def join(self, address: str) -> None:
        if not self._joins.take(_household(address)):
            raise self._too_fast("joins_per_minute", "joins a minute from one address")

    def new_table(self, address: str) -> None:
        if not self._tables.take(_household(address)):
            raise self._too_fast("lobby_tables_per_hour", "new tables an hour from one address")

    def _too_fast(self, setting: str, what: str) -> Rejected:
        limit = getattr(self._settings, setting)
        words = msg(
            "Too fast. Wait a moment: the limit is {limit:g} {what}.", limit=limit, what=Message(what)
        )
        return over_limit("rate_limited", words, setting)

"""This computer's network adapters, read from the system without sending anything."""

import re
import socket
import subprocess
import sys
from functools import lru_cache
from pathlib import Path

import psutil
from msgspec import Struct

_VPN = re.compile(r"^(u?tun|tap|wg|zt|ppp|ipsec)|tailscale|zerotier|wireguard|hamachi|vpn|nordlynx", re.I)
_VIRTUAL = re.compile(r"^(docker|br-|bridge|veth|virbr|vmnet|vboxnet)|virtualbox|vmware", re.I)
_DEFAULT_ROUTE = {
    "linux": r"^(\S+)\s+0{8}\s+(?:\S+\s+){4}(\d+)\s+0{8}\s",
    "win32": r"^\s*0\.0\.0\.0\s+0\.0\.0\.0\s.*\s([\d.]+)\s+(\d+)\s*$",
    "darwin": r"^default\s+[\d.]+\s+\S+\s+(\S+)()",
}
"""A default route in each system's table: its adapter's name or address, and its cost."""


class Adapter(Struct, frozen=True):
    name: str
    address: str


def adapters() -> list[Adapter]:
    """Those that are connected, the likeliest way to a phone in the same home first."""
    down = {name for name, stats in psutil.net_if_stats().items() if not stats.isup}
    found = tuple(
        Adapter(name, one.address)
        for name, addresses in psutil.net_if_addrs().items()
        for one in addresses
        if one.family == socket.AF_INET
        and name not in down
        and not one.address.startswith(("127.", "169.254."))
    )
    return ranked(found, _routes_with(found))


def ranked(found: tuple[Adapter, ...], routes: list[str]) -> list[Adapter]:
    def rank(one: Adapter) -> tuple[bool, int, bool, bool]:
        route = next((n for n, way in enumerate(routes) if way in (one.name, one.address)), len(routes))
        # A VPN takes the default route over, and still leads to no phone in the house.
        vpn, virtual = bool(_VPN.search(one.name)), bool(_VIRTUAL.search(one.name))
        return vpn, route, virtual, not one.address.startswith("192.168.")

    return sorted(found, key=rank)


def default_routes(table: str, platform: str) -> list[str]:
    """The names or addresses of the adapters that lead to a router, the cheapest first."""
    rows = re.findall(_DEFAULT_ROUTE[platform], table, re.MULTILINE)
    return [way for way, _ in sorted(rows, key=lambda row: int(row[1] or 0))]


@lru_cache(maxsize=1)
def _routes_with(_: tuple[Adapter, ...]) -> list[str]:
    """Read again only when the adapters change, since it takes a process."""
    command = {"win32": ["route", "print", "-4"], "darwin": ["netstat", "-rn", "-f", "inet"]}
    try:
        if sys.platform not in command:
            return default_routes(Path("/proc/net/route").read_text(), "linux")
        printed = subprocess.run(command[sys.platform], capture_output=True, timeout=5).stdout
        return default_routes(printed.decode("ascii", "replace"), sys.platform)
    except (OSError, subprocess.TimeoutExpired):
        return []

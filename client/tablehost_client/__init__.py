"""An async client for Tablehost, for bots, tests and benchmarks."""

from tablehost_client.connection import Connection
from tablehost_client.http import Host, Member, join
from tablehost_protocol import Rejected

__all__ = ["Connection", "Host", "Member", "Rejected", "join"]

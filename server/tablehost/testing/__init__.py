"""Tools for testing a game without a server. They need no test framework."""

from tablehost.testing.sim import Sim

__all__ = ["Sim"]

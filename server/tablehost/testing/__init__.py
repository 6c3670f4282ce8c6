"""Tools for testing a game without a server. They need no test framework: a failure is an exception."""

from tablehost.testing.convergence import check_convergence
from tablehost.testing.refusals import check_odd_arguments
from tablehost.testing.secrecy import check_secrets
from tablehost.testing.sim import Sim

__all__ = ["Sim", "check_convergence", "check_odd_arguments", "check_secrets"]

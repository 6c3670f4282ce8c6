"""Tablehost: a self-hosted, realtime server for tabletop games."""

from tablehost.compat import forwarding

forwarding.install()

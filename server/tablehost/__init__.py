"""Tablehost: a self-hosted, realtime server for tabletop games."""

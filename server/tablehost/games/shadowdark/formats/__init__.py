"""Shadowdark's files and pasted text."""

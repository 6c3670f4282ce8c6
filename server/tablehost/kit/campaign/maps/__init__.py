"""Importing maps that other programs made."""

"""Walls, light and lines of sight, as a module."""

from tablehost.kit.engine.module import Module
from tablehost.kit.map import building
from tablehost.kit.sight import doors, keeping

MODULE = Module("lines of sight", needs=(keeping.MODULE, building.MODULE), commands=(doors.SetDoor,))

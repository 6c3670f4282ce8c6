"""The kit's modules, for a game to list. Each brings along those that it needs."""

from tablehost.kit.campaign import notes, random_tables
from tablehost.kit.combat import module as combat
from tablehost.kit.common import cards, chat, knocks, rewind, roster, settings, timers
from tablehost.kit.content import library, pictures
from tablehost.kit.engine.module import Module
from tablehost.kit.map import scenes
from tablehost.kit.sight import keeping
from tablehost.kit.sight import module as sight

COMMON = Module(
    "common",
    needs=[
        part.MODULE
        for part in (roster, knocks, settings, cards, chat, timers, library, pictures, rewind, notes)
    ],
)
"""Every game has it, unlisted."""

MAP = scenes.MODULE
"""Scenes and fog."""

CREATURES = keeping.MODULE
"""Creatures with hit points and conditions, their tokens on the map, and who sees them."""

SIGHT = sight.MODULE
"""Walls, doors, light and lines of sight. List it ahead of `TURNS`."""

TURNS = combat.MODULE
"""Fights in rounds and turns."""

RANDOM_TABLES = random_tables.MODULE
"""Rolling on the tables in the library."""

TABLETOP = Module("tabletop", needs=(MAP, CREATURES, SIGHT, TURNS, RANDOM_TABLES))
"""All that the kit has for a role-playing game on a map. A game that lists it gains what is added to it."""

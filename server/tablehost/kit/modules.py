"""The kit's modules, for a game to list. Each brings along those that it needs."""

from tablehost.kit.campaign import (
    adventures,
    loot,
    notes,
    party_checks,
    passages,
    random_tables,
    reading,
    rooms,
    vault,
)
from tablehost.kit.campaign.maps import module as map_files
from tablehost.kit.campaign.story import fights, gains, pages, places
from tablehost.kit.combat import module as combat
from tablehost.kit.common import cards, chat, knocks, nights, rewind, roster, screen, settings, timers
from tablehost.kit.content import library, pictures
from tablehost.kit.creatures import monster_pictures
from tablehost.kit.engine.module import Module
from tablehost.kit.map import scenes
from tablehost.kit.sight import keeping
from tablehost.kit.sight import module as sight

NOTEBOOK = Module(
    "notebook", needs=[part.MODULE for part in (notes, reading, screen, passages, random_tables, vault)]
)
"""Pages, the passages and tables in them, and the TV that shows them."""

COMMON = Module(
    "common",
    needs=[
        *(part.MODULE for part in (roster, knocks, settings, cards, chat, timers, library, pictures, rewind)),
        NOTEBOOK,
        nights.MODULE,
    ],
    tellers=(pages.Pages,),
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

MONSTER_PICTURES = Module("pictured monsters", needs=(CREATURES, monster_pictures.MODULE))
"""A picture for each of the library's monsters, which its copies get."""

ADVENTURES = Module(
    "adventures", needs=(TURNS, SIGHT, MONSTER_PICTURES, rooms.MODULE, party_checks.MODULE, adventures.MODULE)
)
"""Pages pinned to rooms, and what they set off."""

MAP_FILES = map_files.MODULE
"""Importing Universal VTT and One Page Dungeon files."""

LOOT = Module("between fights", needs=(CREATURES, loot.MODULE))
"""Loot cards, the party's stash, buying, and a rest or XP for everyone."""

STORY = Module(
    "story",
    needs=(ADVENTURES, LOOT),
    tellers=(places.Scenes, places.Rooms, fights.Fights, fights.Falls, gains.Gains),
)
"""A night's places, fights, loot, rests and levels, in its story."""

TABLETOP = Module(
    "tabletop", needs=(MAP, CREATURES, SIGHT, TURNS, RANDOM_TABLES, ADVENTURES, MAP_FILES, LOOT, STORY)
)
"""All that the kit has for a role-playing game on a map. A game that lists it gains what is added to it."""

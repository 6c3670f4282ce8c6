"""The starter compendium, written for Tablehost: enough for a first campaign without any import."""

from collections.abc import Iterator

from tablehost.games.nimble.library.entries import entry_for
from tablehost.games.nimble.rules.validation import checked
from tablehost.games.nimble.starter import classes, items, monsters, origins, spells
from tablehost.games.nimble.starter.shorthand import starter_id
from tablehost.kit.content.library import NewEntry


def content() -> Iterator[NewEntry]:
    for feature in (*classes.ALL, *origins.ALL, *spells.ALL, *items.ALL):
        yield entry_for(starter_id(feature.name), checked(feature))
    for monster in monsters.ALL:
        yield entry_for(starter_id(monster.name), checked(monster))
    for table in monsters.TABLES:
        yield entry_for(starter_id(table.name), checked(table))

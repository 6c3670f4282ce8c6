"""How a game's library entries go into an adventure file, and come out of one."""

from typing import TypeVar

from tablehost.kit.campaign.random_tables import RollTable
from tablehost.kit.content import richtext
from tablehost.kit.content.library import NewEntry, new_entry
from tablehost.kit.content.loose import Loose, bad_file
from tablehost.kit.creatures.model import CREATURES, Creature
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.state import replace
from tablehost_protocol import msg

LARGEST = 20
C = TypeVar("C", bound=Creature)


class EntryKinds:
    """For a game whose library monsters are creatures as they are stored. Any other overrides both."""

    def of_creature(self, act: Act, creature: Creature) -> object:
        """The content of a library monster like this one."""
        return as_new(creature)

    def from_file(self, act: Act, id: str, kind: str, source: Loose) -> NewEntry:
        """Anyone may have written the file, so this checks the content and cleans its HTML."""
        if kind == "monster":
            monster = as_new(source.typed(act.game.schema[CREATURES.name].kind))
            return new_entry(id, kind, act.name(monster.name), monster, caption=f"{monster.max_hp} HP")
        if kind != "table":
            raise bad_file(msg("This game has no entries of the kind “{kind}”.", kind=kind[:40]))
        table = source.typed(RollTable)
        rows = tuple(replace(row, description=richtext.clean(row.description)) for row in table.rows)
        table = replace(table, rows=rows, description=richtext.clean(table.description))
        return new_entry(id, kind, act.name(table.name), table, secret=True, caption=table.formula)


def as_new(creature: C) -> C:
    """Without what happened to it at a table."""
    hp = max(creature.max_hp, 1)
    return replace(
        creature,
        name=creature.stem or creature.name,
        kind="npc" if creature.kind == "hero" else creature.kind,
        size=min(max(creature.size, 1), LARGEST),
        hp=hp,
        max_hp=hp,
        temp_hp=0,
        conditions=(),
        marks={},
        initiative=None,
        id="",
        owner=None,
        scene=None,
        hidden=False,
        seq=0,
        stem="",
        gm_name="",
    )


def entry_kinds(act: Act) -> EntryKinds:
    return act.game.entry_kinds or EntryKinds()

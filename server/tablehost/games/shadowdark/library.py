"""Monster templates and saved parties, and pasting stat blocks."""

from collections.abc import Iterator
from importlib.resources import files
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from tablehost.games.shadowdark.arrivals import bring
from tablehost.games.shadowdark.combatant import (
    Combatant,
    at_table,
    combatant,
    in_order,
    is_buried,
    party_of,
    uuid_for,
)
from tablehost.games.shadowdark.formats import stat_block
from tablehost.games.shadowdark.formats.saved import Party, Template, as_saved, rollable
from tablehost.games.shadowdark.sheet import HitPoints, Sheet
from tablehost.games.shadowdark.views import caption, describe
from tablehost.kit import Act, Command, Json, Name, Query, Rejected, msg, replace
from tablehost.kit.combat import turns
from tablehost.kit.combat.order import in_combat
from tablehost.kit.content.importing import ask_about_namesakes, name_apart
from tablehost.kit.content.library import Entry, NewEntry, content, entries, find_entry, new_entry, save_entry
from tablehost.kit.creatures.model import slug
from tablehost.kit.creatures.visibility import require_control


def template_entry(id: str, template: Template) -> NewEntry:
    one = template.combatant
    line = " · ".join(filter(None, [caption(one.sheet), f"AC {one.sheet.armor}", f"{one.max_hp} HP"]))
    tags = (one.sheet.role, *[f"level {one.sheet.level}"] * (one.sheet.level is not None))
    return new_entry(id, "monster", template.name, template, caption=line, tags=tags)


def monster_entry(one: Combatant, prefix: str = "monster") -> NewEntry:
    """A monster without an id of its own is known by its name."""
    id = f"{prefix}-{slug(one.name) or uuid_for(one.name)}"
    return template_entry(id, Template(uuid_for(id), one.name, replace(one, uuid=uuid_for(f"{id} itself"))))


def party_entry(party: Party) -> NewEntry:
    names = ", ".join(member.name for member in party.members)
    return new_entry(party.uuid, "party", party.name, party, secret=True, caption=names)


def starter_monsters() -> Iterator[NewEntry]:
    for block in stat_block.read(files(__package__).joinpath("monsters.txt").read_text(encoding="utf-8")):
        yield monster_entry(block.monster, "starter")


def party_at_table(act: Act, name: str) -> Party:
    members = tuple(as_saved(replace(one, initiative=None)) for one in party_of(act) if one.adventures)
    if not members:
        raise Rejected("bad_request", "There are no PCs at this table to save.")
    return Party(uuid_for(f"party {name}"), name, members)


def _namesake(act: Act, kind: str, name: str) -> Entry | None:
    """The table's own before one of the game's."""
    found = [entry for entry in entries(act, kind) if entry.name.casefold() == name.casefold()]
    return max(found, key=lambda entry: entry.time, default=None)


class SaveParty(Command, frozen=True):
    """Saves the PCs at the table. Unless `namesake` says otherwise, a party of the same name is replaced."""

    command = "party.save"
    gm_only = True
    name: Name
    namesake: str | None = None

    def run(self, act: Act) -> Json:
        name = act.name(self.name)
        old = _namesake(act, "party", name)
        ask_about_namesakes(self.namesake, [old.name] if old else [])
        if self.namesake == "keep":
            name = name_apart(act, name, (entry.name for entry in entries(act, "party")))
        party = party_at_table(act, name)
        if old and self.namesake == "replace":
            party = replace(party, uuid=old.id)
        save_entry(act, party_entry(party))
        return {"entry": party.uuid, "name": name}


class LoadParty(Command, frozen=True):
    """Members who are at the table already stay as they are. Those who died here come only with `revive`."""

    command = "party.load"
    gm_only = True
    entry: str
    revive: bool = False

    def run(self, act: Act) -> Json:
        party = content(act, find_entry(act, self.entry, "party"), Party)
        here = {*at_table(act, party.members), *(one.uuid for one in in_order(act))}
        absent = [one for one in party.members if one.uuid not in here]
        dead = [] if self.revive else [one for one in absent if is_buried(act, one)]
        ids = [bring(act, replace(one, initiative=None)).id for one in absent if one not in dead]
        act.log(msg("{name} arrived", name=party.name))
        if in_combat(act):
            turns.join(act, ids)
        return {"creatures": ids, "dead": [one.name for one in dead]}


class SaveTemplate(Command, frozen=True):
    """Makes a template, or with `entry` changes one."""

    command = "library.save"
    gm_only = True
    name: Name
    max_hp: HitPoints
    sheet: Sheet
    entry: str | None = None
    namesake: str | None = None

    def run(self, act: Act) -> Json:
        id, name = self.entry or act.new_id("homebrew-"), act.name(self.name)
        twin = None if self.entry else _namesake(act, "monster", name)
        ask_about_namesakes(self.namesake, [twin.name] if twin else [])
        if twin and self.namesake == "replace":
            id = twin.id
        taken = [entry.name for entry in entries(act, "monster")] if self.namesake == "keep" else []
        blank = Template(
            uuid_for(id),
            name_apart(act, name, taken),
            Combatant(name=name, kind="npc", hp=1, max_hp=1, uuid=uuid_for(f"{id} itself")),
        )
        old = content(act, find_entry(act, id, "monster"), Template) if self.entry else blank
        one = replace(
            old.combatant, name=name, hp=self.max_hp, max_hp=self.max_hp, sheet=rollable(self.sheet)
        )
        title = old.name if name == old.combatant.name else name
        save_entry(act, template_entry(id, replace(old, name=title, combatant=one)))
        act.log(msg("{name} was saved to the library", name=name))
        return {"entry": id}


class Source(Query, frozen=True):
    """A combatant or a template, to read and to edit."""

    query = "combatant.source"
    creature: str = ""
    entry: str = ""

    def answer(self, act: Act) -> Json:
        if self.entry:
            one = content(act, find_entry(act, self.entry, "monster"), Template).combatant
        else:
            one = combatant(act, require_control(act, act.who, self.creature).id)
        return {
            "name": one.name,
            "max_hp": one.max_hp,
            "sheet": msgspec.to_builtins(one.sheet),
            **describe(one),
        }


class Numbers(Struct, frozen=True, forbid_unknown_fields=True):
    hp: HitPoints | None = None
    level: Annotated[int, Meta(ge=0, le=1000)] | None = None


class _Pasted(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    text: Annotated[str, Meta(max_length=100_000)]
    numbers: dict[str, Numbers] = {}
    """For `HP *` and `LV *`, by the monster's name."""

    def blocks(self) -> list[stat_block.Block]:
        given = (
            (block, self.numbers.get(block.monster.name, Numbers())) for block in stat_block.read(self.text)
        )
        return [block.filled(numbers.hp, numbers.level) for block, numbers in given]


class PreviewPaste(Query, _Pasted, frozen=True):
    query = "statblock.preview"

    def answer(self, act: Act) -> Json:
        act.who.require_gm()
        return {
            "monsters": [
                {"name": one.name, "max_hp": one.max_hp, "asks": asks, "unplaced": unplaced, **describe(one)}
                for one, asks, _, unplaced in self.blocks()
            ]
        }


class Paste(Command, _Pasted, frozen=True):
    """Adds the monsters to the library, and with `spawn` one of each to the table."""

    command = "statblock.add"
    gm_only = True
    spawn: bool = False
    hidden: bool = False
    scene: str | None = None
    namesake: str | None = None

    def run(self, act: Act) -> Json:
        saved, creatures, namesakes = [], [], list[str]()
        for block in self.blocks():
            one = block.complete()
            one = replace(one, name=act.name(one.name))
            new, old = monster_entry(one), _namesake(act, "monster", one.name)
            if old and self.namesake:
                differs = _differs(content(act, old, Template).combatant, one)
                namesakes += [old.name] * differs
                new = _entry_for(act, one, None if differs and self.namesake == "keep" else old)
            save_entry(act, new)
            saved.append(new.entry.id)
            act.log(msg("Pasted {name}", name=one.name))
            if self.spawn:
                creatures.append(bring(act, replace(one, stem=one.name, hidden=self.hidden), self.scene).id)
        ask_about_namesakes(self.namesake, namesakes)
        return {"entries": saved, "creatures": creatures}


def _differs(one: Combatant, other: Combatant) -> bool:
    return (one.sheet, one.max_hp) != (other.sheet, other.max_hp)


def _entry_for(act: Act, one: Combatant, replacing: Entry | None) -> NewEntry:
    """Only a second entry gets a number. At the table, one would tell the players that there are more."""
    id = replacing.id if replacing else act.new_id("homebrew-")
    title = (
        one.name
        if replacing
        else name_apart(act, one.name, (entry.name for entry in entries(act, "monster")))
    )
    return template_entry(id, Template(uuid_for(id), title, replace(one, uuid=uuid_for(f"{id} itself"))))


COMMANDS = (SaveParty, LoadParty, SaveTemplate, Paste)
QUERIES = (Source, PreviewPaste)

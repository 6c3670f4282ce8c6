"""The Foundry system's packs folder, a file for each document, and its exports of an actor."""

from collections import Counter
from collections.abc import Iterator
from copy import copy
from typing import TypeVar

import msgspec

from tablehost.games.shadowdark import library
from tablehost.games.shadowdark.characters import shelf, starter
from tablehost.games.shadowdark.characters.content import Ancestry, Calling, Item, Magic
from tablehost.games.shadowdark.combatant import Combatant, uuid_for
from tablehost.games.shadowdark.formats.foundry_actors import read_npc, read_pc
from tablehost.games.shadowdark.formats.foundry_items import GEAR, WELL_KNOWN, Documents, id_in, plain
from tablehost.games.shadowdark.formats.saved import Party, typed
from tablehost.kit import Act, Json, Rejected, Words, msg, replace
from tablehost.kit.campaign.random_tables import RollTable, Row
from tablehost.kit.content.importing import Reading, Upload, for_gms_only
from tablehost.kit.content.library import LIBRARY, NewEntry, content, new_entry
from tablehost.kit.content.loose import Loose
from tablehost.kit.dice.formula import constant

T = TypeVar("T", Ancestry, Calling)
_CHILDREN = ("items", "effects", "results")
_PARTS = ("Talent", "Class Ability", "Property", "Language")
"""They come in as parts of the classes, ancestries and gear that have them."""


def read_packs(upload: Upload) -> Reading:
    """Each document that cannot be read is reported, and does not stop the rest."""
    by_key, reading = dict[str, Json](), Reading()
    for file, refusal in list(upload.unread.items()):
        if refusal.values.get("reason") == "pack":
            for_gms_only(upload.options)
            source = copy(file).json
            by_key[source["_key"].text()] = source.value
            del upload.unread[file]
    tops = (key.split("!") for key in by_key if key.count("!") == 2)
    found = {
        id: (kind, id) for _, kind, id in tops if kind in ("items", "actors", "tables", "journal", "macros")
    }
    documents = Documents({id: Loose(_joined(by_key, *at, reading.warnings)) for id, at in found.items()})
    pcs, left_out = list[Combatant](), Counter[str]()
    for id, source in documents.by_id.items():
        pack = found[id][0]
        try:
            kind = source["type"].text() if pack in ("items", "actors") else pack
            if kind == "Player":
                pcs.append(replace(_pc(source, documents), uuid=uuid_for(id)))
            elif new := list(_entries(f"foundry-{id[:40]}", kind, source, documents)):
                reading.entries += new
            elif kind not in (*_PARTS, "Class"):
                left_out[kind[:40].lower()] += 1
        except Rejected as refusal:
            reading.warnings.append(msg("{name}: {cause}", name=documents.names[id], cause=refusal.words))
    if pcs:
        pcs.sort(key=lambda pc: pc.name)
        reading.entries.append(library.party_entry(Party(uuid_for("ready-made"), "Ready-made PCs", (*pcs,))))
    if left_out:
        kinds = tuple(f"{kind} × {count}" for kind, count in sorted(left_out.items()))
        reading.warnings.append(msg("Left out, since nothing here plays them: {kinds}.", kinds=kinds))
    reading.entries[:] = _in_place_of_starters(reading.entries)
    reading.by_hand += documents.by_hand
    return reading


def _in_place_of_starters(found: list[NewEntry]) -> Iterator[NewEntry]:
    """A pack's Mace takes the id of the starter set's, and twins count once, so that one is listed."""
    ids = {(new.entry.kind, new.entry.name.casefold()): new.entry.id for new in starter.entries()}
    for new in {
        new.entry.blob + new.entry.name: new for new in sorted(found, key=lambda new: new.entry.id)
    }.values():
        id = ids.pop((new.entry.kind, new.entry.name.casefold()), new.entry.id)
        yield replace(new, entry=replace(new.entry, id=id))


def _joined(by_key: dict[str, Json], kind: str, path: str, warnings: list[Words]) -> Json:
    """With its children inline. Only those that it lists count: the packs hold stale files too."""
    document = dict(by_key[f"!{kind}!{path}"])
    for part in _CHILDREN if kind.count(".") < 2 else ():
        ids = document.get(part)
        if isinstance(ids, list) and all(isinstance(id, str) for id in ids):
            here = [id for id in dict.fromkeys(ids) if f"!{kind}.{part}!{path}.{id}" in by_key]
            if len(here) < len(set(ids)):
                name = str(document.get("name"))[:100]
                warnings.append(msg("{name}: parts of it are in files that are missing.", name=name))
            document[part] = [_joined(by_key, f"{kind}.{part}", f"{path}.{id}", warnings) for id in here]
    return document


def _entries(id: str, kind: str, source: Loose, documents: Documents) -> Iterator[NewEntry]:
    name, system = source["name"].text(None), source["system"]
    thing: shelf.Thing | None = None
    if kind in GEAR:
        thing = typed(msgspec.to_builtins(documents.gear(source)), Item, name)
    elif kind == "Spell":
        thing = typed(msgspec.to_builtins(documents.spell(source)), Magic, name)
    elif kind == "Ancestry":
        thing = typed(msgspec.to_builtins(documents.ancestry(source)), Ancestry, name)
    elif kind == "Class" and name != "Level 0":
        thing = typed(msgspec.to_builtins(documents.calling(source)), Calling, name)
    elif kind in ("Background", "Deity"):
        text, tags = plain(system["description"]), system["alignment"].texts()
        yield new_entry(id, kind.lower(), name[:200], {"text": text}, caption=text[:120], tags=tags)
    elif kind == "NPC":
        yield library.monster_entry(read_npc(source, flagged=documents.tells_who_needs_light))
    elif kind == "tables":
        table = _table(source, documents)
        yield new_entry(id, "table", table.name, table, secret=True, caption=table.formula)
    if thing:
        yield shelf.entry_for(id, thing)


def _table(source: Loose, documents: Documents) -> RollTable:
    def refer(uuid: str, label: str, counted: bool) -> str:
        """A monster is written so that the table can place it."""
        found = documents.found(Loose(uuid))
        return f"@{found[0]['name'].text()}" if found and found[0]["type"].text() == "NPC" else label

    rows = []
    for result in source["results"].items():
        low, high = result["range"].typed(tuple[int, int])
        words = plain(result["description"], refer) or result["name"].text()
        for linked in documents.found(result["documentUuid"]):
            words = "@" * bool(linked["results"]) + linked["name"].text()
        rows.append(Row(low, high, words))
    constant(formula := source["formula"].text(None), {})
    table = RollTable(source["name"].text(None), formula, tuple(sorted(rows, key=lambda row: row.low)))
    return typed(msgspec.to_builtins(table), RollTable, table.name)


def _pc(actor: Loose, documents: Documents) -> Combatant:
    system = actor["system"]
    ancestry = next(map(documents.ancestry, documents.found(system["ancestry"])), Ancestry(""))
    classes = (one for one in documents.found(system["class"]) if one["name"].text() != "Level 0")
    return read_pc(actor, documents, ancestry, next(map(documents.calling, classes), None))


def exported_pc(act: Act, actor: Loose) -> tuple[Combatant, list[Words]]:
    """An export names its class and ancestry by id. They come from the packs or the starter set."""
    documents, system = Documents({}), actor["system"]
    for uuid in (system["background"], system["deity"]):
        if entry := act.get(LIBRARY, f"foundry-{id_in(uuid)}"):
            documents.names[id_in(uuid)] = entry.name
    calling = _from_library(act, Calling, id_in(system["class"]))
    ancestry = _from_library(act, Ancestry, id_in(system["ancestry"]))
    one = read_pc(actor, documents, ancestry or Ancestry(""), calling)
    warnings: list[Words] = []
    if ancestry is None or (calling is None and one.sheet.level):
        warnings.append(
            msg("{name}: the class or ancestry is not in the library. Import the packs first.", name=one.name)
        )
    if len(documents.named(system["languages"])) < len(system["languages"].items()):
        warnings.append(
            msg("{name}: the file names languages only by number, so they are left out.", name=one.name)
        )
    if documents.by_hand:
        warnings.append(msg("Text alone, to apply by hand: {names}.", names=tuple(sorted(documents.by_hand))))
    return one, warnings


def _from_library(act: Act, kind: type[T], id: str) -> T | None:
    entry = act.get(LIBRARY, f"foundry-{id}")
    if entry and entry.kind == shelf.KINDS[kind]:
        return content(act, entry, kind)
    return shelf.named(act, kind, WELL_KNOWN[id]) if id in WELL_KNOWN else None

"""Files in and out: pack documents, other tools' exports, and Tablehost's own files."""

from functools import partial
from pathlib import PureWindowsPath
from typing import Any

import msgspec

from tablehost.games.nimble.library import nexus_downloads, packs
from tablehost.games.nimble.library.entries import KINDS, entry_for, read_entry
from tablehost.games.nimble.library.foundry_arrival import Arrival
from tablehost.games.nimble.library.hero_file import HeroFile, add_hero, file_of
from tablehost.games.nimble.play.creature import fighter
from tablehost.games.nimble.rules.content import Content, Feature, StatBlock, Word
from tablehost.games.nimble.rules.supplement import supplemented
from tablehost.games.nimble.rules.validation import checked
from tablehost.kit import Act, joined, replace
from tablehost.kit.campaign.entry_kinds import EntryKinds
from tablehost.kit.content.files import File
from tablehost.kit.content.importing import Download, Imported, Reading, ask_about_namesakes, safe_filename
from tablehost.kit.content.library import LIBRARY, Entry, NewEntry, entries, find_entry, lookup, save_entry
from tablehost.kit.content.loose import Loose, bad_file
from tablehost.kit.creatures.model import Creature, slug
from tablehost.kit.creatures.visibility import require_control

HERO_FORMAT = "tablehost-nimble-hero"
LIBRARY_FORMAT = "tablehost-nimble-library"
VERSION = 1


def read_file(file: File, options: dict[str, str]) -> Reading:
    top, reading = file.json, Reading()
    if top["format"].text() in (HERO_FORMAT, LIBRARY_FORMAT) and top["version"].integer(VERSION) > VERSION:
        raise bad_file("A newer Tablehost wrote this file. Upgrade this one to read it.")
    if top["format"].text() == HERO_FORMAT:
        reading.things.append(partial(add_hero, top.typed(HeroFile).cleaned(), options.get("namesake")))
    elif top["format"].text() == LIBRARY_FORMAT:
        found = list(map(_own_entry, top["entries"].items()))
        if namesake := options.get("namesake"):
            shelf = _Shelf(namesake)
            reading.things += (partial(shelf.add, new) for new in found)
        else:
            reading.entries += found
    elif monsters := nexus_downloads.read_any(top):
        return monsters
    elif PureWindowsPath(file.name).name.lower() != "ids.json":
        for document in top.items() or [top]:
            if document["type"].text().lower() == "character":
                reading.things.append(Arrival(document, options.get("namesake"), reading.warnings))
                continue
            thing = packs.read_document(document, reading.warnings)
            id = document["_id"].text() or slug(f"{document['type'].text()} {thing.name}")
            reading.entries.append(entry_for(Loose(id, "_id").typed(Word), thing))
            if _only_text(supplemented(thing) if isinstance(thing, Feature) else thing):
                reading.by_hand.append(thing.name)
    return reading


def _only_text(thing: object) -> bool:
    """Whether it grants something that the pack puts only in words."""
    kinds = ("feature", "boon", "background", "spell")
    return (
        isinstance(thing, Feature) and thing.kind in kinds and not (thing.rules or thing.activation.effects)
    )


def _own_entry(source: Loose) -> NewEntry:
    kind = KINDS.get(source["kind"].text())
    if kind is None:
        raise source["kind"].wrong(joined(KINDS, ", "))
    thing: Any = source["content"].typed(kind)
    if isinstance(thing, StatBlock) and thing.kind != "minion" and "hp" in source["content"].value:
        source["content"]["hp"].integer(None)  # A null here must not make a monster of 1 HP.
    return entry_for(
        Loose(source["id"].text(None), source["id"].path).typed(Word), checked(thing, strict=False)
    )


class NimbleEntries(EntryKinds):
    def of_creature(self, act: Act, creature: Creature) -> object:
        return stat_block_of(act, creature.id)

    def from_file(self, act: Act, id: str, kind: str, source: Loose) -> NewEntry:
        if kind in KINDS and kind != "table":
            thing: Any = source.typed(KINDS[kind])
            return entry_for(id, checked(thing, strict=False))
        return super().from_file(act, id, kind, source)


class _Shelf:
    """Puts the entries of one homebrew file in the library, minding those that have their names."""

    def __init__(self, namesake: str) -> None:
        self.namesake = namesake
        self._act: Act | None = None
        self._by_name: dict[tuple[str, str], list[Entry]] = {}

    def add(self, new: NewEntry, act: Act) -> Imported:
        act.who.require_gm()
        if act is not self._act:
            self._act, self._by_name = act, {}
            for one in entries(act):
                self._by_name.setdefault((one.kind, one.name.casefold()), []).append(one)
        entry = new.entry
        alike = self._by_name.get((entry.kind, entry.name.casefold()), [])
        if same := next((one for one in alike if one.blob == entry.blob), None):
            return Imported(same.id, same.kind, same.name)
        ask_about_namesakes(self.namesake, [one.name for one in alike])
        if alike and self.namesake == "replace":
            entry = replace(entry, id=max(alike, key=lambda one: (one.id == entry.id, one.time)).id)
        elif lookup(act, entry.id):
            entry = replace(entry, id=act.new_id("homebrew-"))
        save_entry(act, replace(new, entry=entry), edited=False)
        return Imported(entry.id, entry.kind, entry.name)


def export(act: Act, entity: str, format: str) -> Download:
    """`entity` is a creature, a library entry, or `homebrew` for all that the table made or changed."""
    if entity == "homebrew":
        act.who.require_gm()
        made = sorted((entry for entry in act.all(LIBRARY) if entry.edited), key=lambda entry: entry.name)
        return _library_file("homebrew", [(entry.id, entry.kind, read_entry(act, entry)) for entry in made])
    if lookup(act, entity) and act.who.is_gm:
        entry = find_entry(act, entity)
        return _library_file(entry.name, [(entry.id, entry.kind, read_entry(act, entry))])

    require_control(act, act.who, entity)
    creature = fighter(act, entity)
    profile = creature.profile(act)
    owned = [replace(own, feature=_readable(act, own.feature)) for own in profile.owned if not own.form]
    if profile.sheet.hero is None:
        block = stat_block_of(act, entity)
        return _library_file(block.name, [(f"homebrew-{slug(block.name)}", "monster", block)])
    return _download(creature.name, file_of(act, creature, owned, HERO_FORMAT, VERSION))


def stat_block_of(act: Act, id: str) -> StatBlock:
    creature = fighter(act, id)
    profile = creature.profile(act)
    features = tuple(_readable(act, own.feature) for own in profile.owned if not own.form)
    return replace(profile.block, name=creature.stem or creature.name, features=features)


def _readable(act: Act, feature: Feature) -> Feature:
    return feature if act.who.is_gm else replace(feature, secret="")


def _library_file(name: str, things: list[tuple[str, str, Content]]) -> Download:
    listed = [{"id": id, "kind": kind, "content": thing} for id, kind, thing in things]
    return _download(name, {"format": LIBRARY_FORMAT, "version": VERSION, "entries": listed})


def _download(name: str, data: object) -> Download:
    return Download(safe_filename(name, "json"), msgspec.json.format(msgspec.json.encode(data)) + b"\n")

"""Files in and out: pack documents, and Tablehost's own files for heroes and homebrew."""

from functools import partial
from pathlib import PureWindowsPath
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from tablehost.games.nimble.library import packs
from tablehost.games.nimble.library.entries import KINDS, entry_for, read_entry
from tablehost.games.nimble.play.creature import CREATURES, fighter
from tablehost.games.nimble.play.monsters import bring
from tablehost.games.nimble.play.sheets import MAX_FEATURES, edit_hero, edit_sheet, save_feature
from tablehost.games.nimble.play.syncing import synced
from tablehost.games.nimble.rules.content import Content, Feature, Small, StatBlock, Word
from tablehost.games.nimble.rules.sheet import Hero, Owned
from tablehost.games.nimble.rules.validation import checked
from tablehost.kit import Act, Message, Value, Words, joined, msg, replace
from tablehost.kit.content.files import File
from tablehost.kit.content.importing import Download, Imported, Reading, safe_filename
from tablehost.kit.content.library import LIBRARY, NewEntry, find_entry, lookup
from tablehost.kit.content.loose import Loose, bad_file
from tablehost.kit.content.pictures import PICTURES
from tablehost.kit.creatures.commands import owner_for
from tablehost.kit.creatures.model import slug
from tablehost.kit.creatures.visibility import require_control
from tablehost.kit.engine.command import Amount

HERO_FORMAT = "tablehost-nimble-hero"
LIBRARY_FORMAT = "tablehost-nimble-library"
VERSION = 1


class HeroFile(Value, frozen=True):
    format: str
    version: int
    block: StatBlock
    hero: Hero
    features: Annotated[tuple[Owned, ...], Meta(max_length=MAX_FEATURES)] = ()
    hp: Amount | None = None
    temp_hp: Amount = 0
    mana: Amount = 0
    wounds: Small = 0
    hit_dice_spent: Small = 0
    counters: dict[str, Amount] = {}  # noqa: RUF012
    locked: bool = False
    portrait: str | None = None
    token: str | None = None
    """Picture ids. The server packs the pictures themselves into the file."""


def read_file(file: File, options: dict[str, str]) -> Reading:
    top, reading = file.json, Reading()
    if top["format"].text() in (HERO_FORMAT, LIBRARY_FORMAT) and top["version"].integer(VERSION) > VERSION:
        raise bad_file("A newer Tablehost wrote this file. Upgrade this one to read it.")
    if top["format"].text() == HERO_FORMAT:
        saved = top.typed(HeroFile)
        features = tuple(replace(own, feature=checked(own.feature, strict=False)) for own in saved.features)
        block = checked(replace(saved.block, kind="hero", features=()), strict=False)
        reading.things.append(partial(_add_hero, replace(saved, block=block, features=features)))
    elif top["format"].text() == LIBRARY_FORMAT:
        reading.entries += map(_own_entry, top["entries"].items())
    elif PureWindowsPath(file.name).name.lower() != "ids.json":
        for document in top.items() or [top]:
            thing = packs.read_document(document, reading.warnings)
            id = document["_id"].text() or slug(f"{document['type'].text()} {thing.name}")
            reading.entries.append(entry_for(Loose(id, "_id").typed(Word), thing))
            if _only_text(thing):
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


def _add_hero(saved: HeroFile, act: Act) -> Imported:
    block = replace(saved.block, name=act.name(saved.block.name))
    id = bring(act, block, hero=saved.hero, owner=owner_for(act, None)).id
    ids = {own.id: save_feature(act, replace(own, id="", creature=id, form="")).id for own in saved.features}

    def renamed(key: str) -> str:
        source, colon, place = key.rpartition(":")
        return ids.get(source, source) + colon + place

    gains = tuple(
        replace(
            gain,
            features=tuple(ids[old] for old in gain.features if old in ids),
            grants=tuple(map(renamed, gain.grants)),
        )
        for gain in saved.hero.gains
    )
    edit_hero(act, id, gains=gains, grants=tuple(map(renamed, saved.hero.grants)))
    edit_sheet(act, id, locked=saved.locked)
    hero = synced(act, replace(fighter(act, id), counters=saved.counters, mana=saved.mana))
    hp = hero.max_hp if saved.hp is None else saved.hp
    hero = replace(hero, hp=hp, temp_hp=saved.temp_hp, hit_dice_spent=saved.hit_dice_spent)
    warnings: list[Words] = []
    for slot, picture in (("portrait", saved.portrait), ("token", saved.token)):
        if picture and act.get(PICTURES, picture):
            hero = replace(hero, **{slot: picture})
        elif picture:
            warnings.append(
                msg(
                    "{name}: the {slot} did not come along. Upload it under Portrait and token.",
                    name=hero.name,
                    slot=Message(slot),
                )
            )
    act.put(CREATURES, hero.marked(wounds=min(saved.wounds, hero.max_wounds)).settled())
    return Imported(id, "hero", hero.name, warnings)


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
    saved = HeroFile(
        *(HERO_FORMAT, VERSION, replace(profile.block, name=creature.name), profile.hero, tuple(owned)),
        *(creature.hp, creature.temp_hp, creature.mana, creature.wounds, creature.hit_dice_spent),
        counters=creature.counters,
        locked=profile.sheet.locked,
        portrait=creature.portrait,
        token=creature.token,
    )
    return _download(creature.name, saved)


def stat_block_of(act: Act, id: str) -> StatBlock:
    creature = fighter(act, id)
    profile = creature.profile(act)
    features = tuple(_readable(act, own.feature) for own in profile.owned if not own.form)
    return replace(profile.block, name=creature.stem or creature.name, features=features)


def _readable(act: Act, feature: Feature) -> Feature:
    return feature if act.who.is_gm else replace(feature, secret="")


def _library_file(name: str, things: list[tuple[str, str, Content]]) -> Download:
    entries = [{"id": id, "kind": kind, "content": thing} for id, kind, thing in things]
    return _download(name, {"format": LIBRARY_FORMAT, "version": VERSION, "entries": entries})


def _download(name: str, data: object) -> Download:
    return Download(safe_filename(name, "json"), msgspec.json.format(msgspec.json.encode(data)) + b"\n")

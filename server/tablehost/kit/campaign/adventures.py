"""Bringing an adventure into a running campaign, beside what is there."""

from functools import partial
from importlib.resources.abc import Traversable

import msgspec

from tablehost.kit.campaign import adventure_export, rooms
from tablehost.kit.campaign.adventure_format import FORMAT, VERSION, Adventure, Monster, Page, Place
from tablehost.kit.campaign.entry_kinds import entry_kinds
from tablehost.kit.campaign.mentions import Names
from tablehost.kit.campaign.notes import NOTES, add_page
from tablehost.kit.content.files import File
from tablehost.kit.content.importing import Imported, Reading, for_gms_only, name_apart
from tablehost.kit.content.library import (
    LIBRARY,
    NewEntry,
    content,
    entries,
    find_entry,
    new_entry,
    save_entry,
)
from tablehost.kit.content.loose import Loose, bad_file
from tablehost.kit.content.pictures import PICTURES
from tablehost.kit.creatures.model import CREATURES, slug
from tablehost.kit.creatures.monster_pictures import picture_of, set_picture
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.command import Command
from tablehost.kit.engine.limits import Limits
from tablehost.kit.engine.module import Module
from tablehost.kit.map import building
from tablehost.kit.map.model import SCENES
from tablehost.kit.map.scenes import PaintFog, ShowScene
from tablehost_protocol import Json, Words, msg
from tablehost_protocol.words import as_message


def read_adventure(file: File, options: dict[str, str], limits: Limits) -> Reading | None:
    if not file.mentions(FORMAT) or not file.looks_like_json or file.json["format"].text() != FORMAT:
        return None
    for_gms_only(options)
    if file.json["version"].integer(None) > VERSION:
        raise bad_file("A newer Tablehost wrote this file. Upgrade this one to read it.")
    adventure = file.json.typed(Adventure)
    for scene in adventure.scenes:
        pages, blocks = (
            [pin.page for pin in scene.pins],
            [one.block for one in scene.monsters if one.block is not None],
        )
        if max(pages, default=-1) >= len(adventure.pages) or max(blocks, default=-1) >= len(adventure.blocks):
            raise bad_file(
                msg("The scene {name} names a page or a monster that the file lacks.", name=scene.name)
            )
    parts: list[object] = [
        part for scene in adventure.scenes for part in (*scene.walls, *scene.lights, *scene.drawings)
    ]
    return Reading(things=[partial(unpack, adventure)], parts=parts)


def unpack(adventure: Adventure, act: Act) -> Imported:
    """Its pages get a folder of their own, which is the result's `id`. Its scenes are not shown."""
    act.who.require_gm()
    return _Unpacking(act, adventure).run()


def adventure_entry(adventure: Adventure) -> NewEntry:
    """For one that comes inside a pack, and waits in the library."""
    return new_entry(f"adventure-{slug(adventure.name)}", "adventure", adventure.name, adventure, secret=True)


class OpenAdventure(Command, frozen=True):
    command = "adventure.open"
    gm_only = True
    entry: str

    def run(self, act: Act) -> Json:
        opened = unpack(content(act, find_entry(act, self.entry, "adventure"), Adventure), act)
        return {"folder": opened.id, "warnings": [as_message(words) for words in opened.warnings]}


def begin_shipped(act: Act, folder: Traversable) -> None:
    """Unpack and show a game's own: `scene.json`, and `pages.md` with a page for each `#` heading."""
    place = msgspec.json.decode(folder.joinpath("scene.json").read_bytes(), type=Place)
    parts = f"\n{folder.joinpath('pages.md').read_text(encoding='utf-8')}".split("\n# ")[1:]
    pages = tuple(Page(title, text.strip()) for title, _, text in (part.partition("\n") for part in parts))
    unpack(Adventure(FORMAT, VERSION, act.game.name, place.name, pages, (place,)), act)
    ShowScene(next(scene.id for scene in act.all(SCENES) if scene.name == place.name)).run(act)


class _Unpacking:
    def __init__(self, act: Act, adventure: Adventure) -> None:
        self.act, self.adventure = act, adventure
        self.same_game = adventure.game == act.game.name
        self.names = Names(act)
        self.warnings: list[Words] = []
        self.missing: list[str] = []

    def run(self) -> Imported:
        act, adventure = self.act, self.adventure
        act.log(msg("Imported {name}", name=adventure.name[: act.limits.max_name_chars]))
        act.limits.enforce("max_notes", act.count(NOTES) + len(adventure.pages), "pages in the notebook")
        tops = {note.folder.partition("/")[0] for note in act.all(NOTES)}
        folder = name_apart(act, act.name(adventure.name.replace("/", "∕")), tops)
        self._add_entries()
        self._add_monster_pictures()
        notes = [
            add_page(act, page.title, page.text, f"{folder}/{page.folder}", self._picture(page.picture)).id
            for page in adventure.pages
        ]
        for place in adventure.scenes:
            self._add_scene(place, notes)
        for page in adventure.pages:
            self.missing += (one.name for one in self.names.within(page.text) if one.entry is None)
        if self.missing:
            self.warnings.append(msg("Not in the library: {names}.", names=tuple(sorted(set(self.missing)))))
        return Imported(folder, "adventure", folder, self.warnings)

    def _picture(self, id: str | None) -> str | None:
        return id if id and self.act.get(PICTURES, id) else None

    def _add_entries(self) -> None:
        act = self.act
        kept = []
        there = {(entry.kind, entry.name.casefold()): entry for entry in entries(act)}
        for index, needed in enumerate(self.adventure.entries):
            if self.same_game or needed.kind == "table":
                source = Loose(needed.content, f"entries[{index}].content")
                new = entry_kinds(act).from_file(act, act.new_id("e"), needed.kind, source)
                if (old := there.get((needed.kind, new.entry.name.casefold()))) is None:
                    save_entry(act, new)
                elif old.blob != new.entry.blob:
                    kept.append(old.name)
        if kept:
            self.warnings.append(
                msg("The library has these already, and keeps its own: {names}.", names=tuple(kept))
            )

    def _add_monster_pictures(self) -> None:
        """A monster that has a picture here keeps it."""
        for likeness in self.adventure.monster_pictures:
            entry, picture = self.names.called(likeness.name), self._picture(likeness.picture)
            if entry and entry.kind == "monster" and picture and not picture_of(self.act, entry.id):
                set_picture(self.act, entry, picture)

    def _add_scene(self, place: Place, notes: list[str]) -> None:
        act = self.act
        copied = (
            "cols",
            "rows",
            "cell",
            "offset",
            "grid",
            "sight",
            "dark",
            "entrance",
            "walls",
            "lights",
            "drawings",
        )
        scene = building.add_scene(
            act,
            building.own_name(act, place.name),
            picture=self._picture(place.picture),
            **{field: getattr(place, field) for field in copied},
        )
        for pin in place.pins:
            rooms.PlacePin(notes[pin.page], scene.id, pin.at, pin.number, also=True).run(act)
        for monster in place.monsters:
            self._add_monster(monster, scene.id)
        if place.fogged:
            PaintFog(scene.id, cover=True).run(act)

    def _add_monster(self, monster: Monster, scene: str) -> None:
        """One that has a block of its own is in the library only while it is put down."""
        act, borrowed = self.act, None
        if monster.block is not None and self.same_game:
            source = Loose(self.adventure.blocks[monster.block], f"blocks[{monster.block}]")
            save_entry(act, new := entry_kinds(act).from_file(act, act.new_id("e"), "monster", source))
            borrowed = new.entry
        entry = borrowed or self.names.called(monster.name)
        if entry is None or entry.kind != "monster":
            self.missing.append(monster.name)
            return
        (creature,) = rooms.spawn(act, entry.id, 1, scene=scene, at=monster.at, hidden=monster.hidden)
        if art := {
            kind: id for kind in ("portrait", "token") if (id := self._picture(getattr(monster, kind)))
        }:
            act.edit(CREATURES, creature, **art)
        if borrowed:
            act.drop(LIBRARY, borrowed.id)


MODULE = Module(
    "adventure files",
    commands=(OpenAdventure,),
    formats=(read_adventure,),
    exports={"adventure": adventure_export.export},
)

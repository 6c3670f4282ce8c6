"""Writing what a GM has prepared as an adventure file."""

import re
from collections.abc import Iterable
from typing import Any, TypeVar

import msgspec

from tablehost.kit.campaign import adventure_format as file
from tablehost.kit.campaign.entry_kinds import entry_kinds
from tablehost.kit.campaign.markup import LINK
from tablehost.kit.campaign.mentions import Names
from tablehost.kit.campaign.notes import NOTES, Note, linked
from tablehost.kit.campaign.random_tables import RollTable
from tablehost.kit.campaign.rooms import PINS_BY_SCENE
from tablehost.kit.common.roster import INFO
from tablehost.kit.content.importing import Download, safe_filename
from tablehost.kit.content.library import LIBRARY, Entry, content
from tablehost.kit.creatures.model import CREATURES, TOKENS_BY_SCENE, by_arrival
from tablehost.kit.creatures.monster_pictures import picture_of
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.gentle import encode_in_steps
from tablehost.kit.engine.state import replace
from tablehost.kit.map.drawings import DRAWINGS_BY_SCENE, Drawing
from tablehost.kit.map.lights import LIGHTS_BY_SCENE, Light
from tablehost.kit.map.model import SCENES, Scene
from tablehost.kit.map.walls import WALLS_BY_SCENE, Wall
from tablehost_protocol import Json, Rejected, msg

Part = TypeVar("Part", Wall, Light, Drawing)


def export(act: Act, options: dict[str, str]) -> Download:
    """`folders` and `scenes` narrow it, each as a JSON list. The party's own notes are never in it."""
    act.who.require_gm()
    folders, scene_ids = _listed(options, "folders"), _listed(options, "scenes")
    notes = [
        note
        for note in sorted(act.all(NOTES), key=lambda note: (note.folder, note.title, note.titled))
        if not note.source and not note.by_a_player
        if folders is None or any(f"{note.folder}/".startswith(f"{folder}/") for folder in folders)
    ]
    scenes = sorted(act.all(SCENES), key=lambda scene: (scene.seq, scene.name))
    scenes = [scene for scene in scenes if scene_ids is None or scene.id in scene_ids]
    if not notes and not scenes:
        raise Rejected("bad_request", "Choose at least one page or scene.")
    name = act.name(options.get("name") or act.one(INFO).name)
    top = f"{folders[0]}/" if folders and len(folders) == 1 else ""
    names = Names(act)
    pages = [
        file.Page(
            note.title,
            names.up_to_date(_with_todays_titles(act, note)),
            f"{note.folder}/".removeprefix(top)[:-1],
            note.picture,
        )
        for note in notes
    ]
    numbers, blocks = {note.id: index for index, note in enumerate(notes)}, dict[bytes, int]()
    places: Any = tuple(
        msgspec.Raw(encode_in_steps(_place(act, scene, numbers, blocks), "walls", "drawings"))
        for scene in scenes
    )
    everything = folders is None and scene_ids is None
    own_tables = [
        entry for entry in act.all(LIBRARY) if everything and entry.kind == "table" and entry.edited
    ]
    named = _named(act, names, [page.text for page in pages], own_tables)
    own = (entry for entry in named if act.get(LIBRARY, entry.id) is not None)
    entries = tuple(file.Needed(entry.kind, entry.name, _content(act, names, entry)) for entry in own)
    art = tuple(file.Likeness(entry.name, id) for entry in named if (id := picture_of(act, entry.id)))
    stats = tuple(map(msgspec.json.decode, blocks))
    whole = file.Adventure(
        file.FORMAT, file.VERSION, act.game.name, name, tuple(pages), places, entries, stats, art
    )
    data = encode_in_steps(whole, "pages", "scenes", "entries", "blocks")
    return Download(safe_filename(name, "adventure.json"), data)


def _listed(options: dict[str, str], name: str) -> list[str] | None:
    try:
        return msgspec.json.decode(options.get(name, "null"), type=list[str] | None)
    except msgspec.DecodeError:
        raise Rejected("bad_request", msg("`{name}` must be a JSON list of texts.", name=name)) from None


def _with_todays_titles(act: Act, note: Note) -> str:
    def current(link: re.Match[str]) -> str:
        written = link[1].rstrip("\\").partition("#")[0].strip()
        target = linked(act, note, written) if written.casefold() in note.links else None
        return link[0].replace(written, target.title, 1) if target else link[0]

    return LINK.sub(current, note.text)


def _content(act: Act, names: Names, entry: Entry) -> Json:
    found = content(act, entry, Json)
    for row in found["rows"] if entry.kind == "table" else ():
        if "name" in row:
            row["name"] = names.up_to_date(row["name"])
    return found


def _unplaced(parts: Iterable[Part]) -> tuple[Part, ...]:
    return tuple(replace(part, id="", scene="") for part in parts)


def _place(act: Act, scene: Scene, pages: dict[str, int], blocks: dict[bytes, int]) -> file.Place:
    """As it was before anyone came: doors shut, monsters whole, and any fog over all of it."""
    spots = {token.creature: token.at for token in act.find(TOKENS_BY_SCENE, scene.id)}
    monsters = []
    for one in sorted((act.need(CREATURES, id, "creature") for id in spots), key=by_arrival):
        if not one.in_party:
            block = blocks.setdefault(
                msgspec.json.encode(entry_kinds(act).of_creature(act, one)), len(blocks)
            )
            monsters.append(
                file.Monster(one.stem or one.name, spots[one.id], block, one.hidden, one.portrait, one.token)
            )
    pins = (pin for pin in act.find(PINS_BY_SCENE, scene.id) if pin.id in pages)
    copied = ("name", "cols", "rows", "picture", "cell", "offset", "grid", "sight", "dark", "entrance")
    return file.Place(
        **{field: getattr(scene, field) for field in copied},
        fogged=bool(scene.fog),
        walls=_unplaced(
            replace(wall, open=False, revealed=False) for wall in act.find(WALLS_BY_SCENE, scene.id)
        ),
        lights=_unplaced(act.find(LIGHTS_BY_SCENE, scene.id)),
        drawings=_unplaced(act.find(DRAWINGS_BY_SCENE, scene.id)),
        pins=tuple(file.PagePin(pages[pin.id], at, pin.number) for pin in pins for at in (pin.at, *pin.also)),
        monsters=tuple(monsters),
    )


def _named(act: Act, names: Names, texts: list[str], also: list[Entry]) -> list[Entry]:
    """The entries that these texts name, or that a table which they name does."""
    found: dict[str, Entry] = {}
    waiting = [*also, *(one.entry for text in texts for one in names.within(text) if one.entry)]
    while waiting:
        entry = waiting.pop()
        if entry.id not in found:
            found[entry.id] = entry
            for row in content(act, entry, RollTable).rows if entry.kind == "table" else ():
                waiting += (one.entry for one in names.within(row.name) if one.entry)
    return sorted(found.values(), key=lambda entry: (entry.kind, entry.name))

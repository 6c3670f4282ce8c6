"""A library monster's picture. It is kept beside the entry, so an edit or a new import leaves it alone."""

import re
from functools import partial
from pathlib import PurePosixPath
from typing import TypedDict

from tablehost.kit.content.importing import BY_A_PLAYER, Imported, Outcome, Reading, Upload
from tablehost.kit.content.library import LIBRARY, Entry, entries, find_entry, lookup
from tablehost.kit.content.pictures import AddPicture, picture_from, picture_url, require_picture
from tablehost.kit.creatures.model import CREATURES
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.command import Command
from tablehost.kit.engine.module import Module, when_written
from tablehost.kit.engine.state import Collection, Entity, State
from tablehost.kit.engine.viewer import Viewer
from tablehost_protocol import Rejected, msg

_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif")
_AFTER_THE_NAME = re.compile(r"(?:token|portrait|\d){1,20}$")


class MonsterPicture(Entity, frozen=True):
    """Its id is its entry's."""

    picture: str


MONSTER_PICTURES = Collection("monster_pictures", MonsterPicture, rewinds=False)


def picture_of(act: Act, entry: str) -> str | None:
    found = act.get(MONSTER_PICTURES, entry) if MONSTER_PICTURES.name in act.game.schema else None
    return found.picture if found else None


def set_picture(act: Act, entry: Entry, picture: str | None) -> None:
    """The copies at the table get it too, unless they have art of their own."""
    old = picture_of(act, entry.id)
    if picture:
        act.put(MONSTER_PICTURES, MonsterPicture(entry.id, picture))
    else:
        act.drop(MONSTER_PICTURES, entry.id)
    for one in act.all(CREATURES):
        if one.kind != "hero" and (one.stem or one.name) == entry.name and one.portrait in (None, old):
            act.edit(CREATURES, one.id, portrait=picture)


class SetPicture(Command, frozen=True):
    command = "library.picture"
    gm_only = True
    entry: str
    picture: str | None

    def run(self, act: Act) -> None:
        entry = find_entry(act, self.entry, "monster")
        require_picture(act, self.picture)
        set_picture(act, entry, self.picture)
        act.log(msg("{name} was edited", name=entry.name))


def read_pictures(upload: Upload) -> Reading:
    """The pictures that nothing else has taken."""
    pictures = {}
    for file in list(upload.unread):
        path = PurePosixPath(file.name.replace("\\", "/"))
        if path.suffix.lower() in _SUFFIXES and BY_A_PLAYER not in upload.options:
            try:
                pictures[path] = picture_from(file.data, upload.limits)
                del upload.unread[file]
            except Rejected as refusal:
                upload.unread[file] = refusal
    return Reading(things=[partial(_match, pictures)] if pictures else [])


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


def _match(pictures: dict[PurePosixPath, AddPicture], act: Act) -> Outcome:
    """`grey_wolf.png` and `Grey Wolf token 2.webp` are the Grey Wolf's. Only what matches is stored."""
    if not act.who.is_gm:
        return Outcome([], [msg("Only a GM can give the library's monsters pictures.")])
    by_name: dict[str, list[Entry]] = {}
    for entry in entries(act, "monster"):
        by_name.setdefault(_letters(entry.name), []).append(entry)
    imported, unmatched = dict[str, Imported](), list[str]()
    for path in sorted(pictures, key=lambda path: (len(path.stem), path)):
        name = _letters(path.stem)
        monsters = by_name.get(name) or by_name.get(_AFTER_THE_NAME.sub("", name), [])
        unmatched += [path.name] * (not monsters)
        for entry in monsters:
            if entry.id not in imported:
                set_picture(act, entry, pictures[path].run(act)["picture"])
                imported[entry.id] = Imported(entry.id, "picture", entry.name)
    missed = msg("No monster in the library is named like {names}.", names=tuple(sorted(unmatched)[:20]))
    return Outcome(list(imported.values()), [missed] if unmatched else [])


@when_written(LIBRARY)
def _forget_deleted_entries(act: Act) -> None:
    for id, _, now in act.changed(LIBRARY):
        if now is None and lookup(act, id) is None:
            act.drop(MONSTER_PICTURES, id)


class MonsterPictureView(TypedDict):
    id: str
    url: str | None


def show_picture(state: State, viewer: Viewer, one: MonsterPicture) -> MonsterPictureView | None:
    return MonsterPictureView(id=one.id, url=picture_url(one.picture)) if viewer.is_gm else None


MODULE = Module(
    "monster pictures",
    collections=(MONSTER_PICTURES.shown_by(show_picture),),
    commands=(SetPicture,),
    gatherers=(read_pictures,),
    after=(_forget_deleted_entries,),
)

"""Making and editing creatures, and the monsters in the library."""

from collections.abc import Callable
from typing import Annotated

from msgspec import UNSET, Meta, UnsetType

from tablehost.games.generic.figure import FIGURES, Action, Counter, Figure
from tablehost.kit import Act, Command, Json, Name, Query, Rejected, msg, replace
from tablehost.kit.content import library
from tablehost.kit.content.importing import ask_about_namesakes
from tablehost.kit.creatures import commands, spawning
from tablehost.kit.creatures.model import Kind, slug
from tablehost.kit.creatures.tokens import enter_scene
from tablehost.kit.dice.formula import constant
from tablehost.kit.engine.command import given
from tablehost.kit.map.geometry import Cell

Actions = Annotated[tuple[Action, ...], Meta(max_length=100)]
Counters = Annotated[tuple[Counter, ...], Meta(max_length=20)]
BLANK = Figure(name="", kind="npc", hp=1, max_hp=1)
WRITTEN = ("name", "max_hp", "actions", "counters", "initiative_formula", "notes")


class Sheet(commands.CreatureEdit, frozen=True):
    actions: Actions | UnsetType = UNSET
    counters: Counters | UnsetType = UNSET
    initiative_formula: Name | UnsetType = UNSET
    notes: str | UnsetType = UNSET


def revised(act: Act, before: Figure, fields: Json) -> Figure:
    one = replace(before, **fields)
    act.limits.enforce("max_chat_chars", len(one.notes), "characters in the notes")
    actions = [replace(a, name=act.name(a.name), id=f"{n}-{slug(a.name)}") for n, a in enumerate(one.actions)]
    for formula in (one.initiative_formula, *(action.formula for action in actions)):
        constant(formula, {})
    held, counters = {counter.name: counter.value for counter in before.counters}, {}
    for counter in one.counters:
        if (name := act.name(counter.name)) in counters:
            raise Rejected("bad_request", msg("Two counters are called {name}. Rename one.", name=name))
        value = (held.get(name, counter.max) if counter.value is None else counter.value) or 0
        counters[name] = Counter(name, min(value, counter.max or value), counter.max)
    return replace(one, name=act.name(one.name), actions=tuple(actions), counters=tuple(counters.values()))


class Create(Command, frozen=True):
    """A player may make a hero of their own. `armor` means nothing here."""

    command = "creature.create"
    name: Name
    kind: Kind = "npc"
    max_hp: Annotated[int, Meta(ge=1, le=1_000_000)] = 1
    armor: int | str = 0
    owner: str | None = None
    hidden: bool = False
    actions: Actions = ()
    counters: Counters = ()
    initiative_formula: Name = "1d20"
    notes: str = ""
    scene: str | None = None
    at: Cell | None = None

    def run(self, act: Act) -> Json:
        if self.kind != "hero" or self.hidden:
            act.who.require_gm()
        fields = {name: value for name, value in given(self).items() if name not in ("armor", "scene", "at")}
        one = revised(act, BLANK, fields | {"hp": self.max_hp, "owner": commands.owner_for(act, self.owner)})
        act.log(msg("{name} was created", name=one.name))
        return {"creature": enter_scene(act, one, self.scene, self.at).id}


class Edit(commands.Edit, frozen=True):
    set: Sheet

    def edited(self, act: Act, creature: Figure, fields: Json) -> Figure:
        return revised(act, creature, fields)


class SaveMonster(Command, frozen=True):
    """Saves a copy of a `creature`, changes an `entry`, or with neither makes a monster from `set`."""

    command = "monster.save"
    gm_only = True
    creature: str | None = None
    entry: str | None = None
    set: Sheet = Sheet()
    namesake: str = "keep"

    def run(self, act: Act) -> Json:
        if odd := given(self.set).keys() - set(WRITTEN):
            raise Rejected("bad_request", msg("A saved monster has no “{field}” to set.", field=min(odd)))
        source = saved(act, self.entry) if self.entry else BLANK
        source = act.need(FIGURES, self.creature, "creature") if self.creature else source
        fields = {name: getattr(source, name) for name in (*WRITTEN, "size", "portrait", "token")}
        one = revised(act, replace(BLANK, **fields), {"name": source.stem or source.name} | given(self.set))
        same = [] if self.entry else [e for e in library.entries(act, "monster") if e.name == one.name]
        ask_about_namesakes(self.namesake, [entry.name for entry in same])
        id = self.entry or (same[0].id if same and self.namesake == "replace" else act.new_id("e"))
        one = replace(one, hp=one.max_hp, kind="npc" if source.kind == "hero" else source.kind)
        caption = " · ".join([f"{one.max_hp} HP", *(action.name for action in one.actions[:3])])
        library.save_entry(act, library.new_entry(id, "monster", one.name, one, caption=caption))
        return {"entry": id}


def saved(act: Act, entry: str) -> Figure:
    return library.content(act, library.find_entry(act, entry, "monster"), Figure)


class ReadMonster(Query, frozen=True):
    query = "monster.read"
    entry: str

    def answer(self, act: Act) -> Figure:
        return saved(act, self.entry)


class Spawn(spawning.Spawn, frozen=True):
    def monster(self, act: Act, entry: library.Entry) -> tuple[str, Callable[[], Figure]]:
        one = replace(saved(act, entry.id), stem=entry.name, hidden=self.hidden)
        return one.name, lambda: enter_scene(act, one, self.scene, self.at)

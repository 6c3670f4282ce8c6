"""The table's scenarios, kept in its library."""

import re
from typing import Annotated

from msgspec import Meta

from tablehost.games.skirmish import catalog
from tablehost.games.skirmish.scenario import MAX_DESCRIPTION, Scenario, problems
from tablehost.kit import (
    Act,
    Collection,
    Command,
    Entity,
    Json,
    Module,
    Query,
    Rejected,
    State,
    Viewer,
    msg,
    replace,
)
from tablehost.kit.content import library
from tablehost.kit.content.library import LIBRARY, NewEntry
from tablehost.kit.content.pictures import require_picture

KIND = "scenario"
UNTITLED = "Untitled scenario"


class Author(Entity, frozen=True):
    """Its id is its scenario's."""

    member: str


AUTHORS = Collection("scenario_authors", Author, rewinds=False)


def as_entry(id: str, scenario: Scenario) -> NewEntry:
    goal = "hold the objective" if scenario.goal == "hold_objective" else "eliminate"
    sizes = " against ".join(str(sum(u.team == team for u in scenario.units)) for team in catalog.TEAMS)
    caption = f"{len(scenario.terrain[0])}×{len(scenario.terrain)} · {sizes} · {goal}"
    return library.new_entry(id, KIND, scenario.name, scenario, caption=caption)


def load(act: Act, id: str) -> Scenario:
    return library.content(act, library.find_entry(act, id, KIND), Scenario)


def store(act: Act, id: str, scenario: Scenario) -> Scenario:
    units = tuple(replace(unit, name=unit.name.strip() and act.name(unit.name)) for unit in scenario.units)
    for unit in units:
        require_picture(act, unit.art)
    scenario = replace(scenario, name=act.name(scenario.name.strip() or UNTITLED), units=units)
    library.save_entry(act, as_entry(id, scenario))
    if act.get(AUTHORS, id) is None:
        act.put(AUTHORS, Author(id, act.who.id))
    return scenario


def version(state: State, id: str) -> str | None:
    entry = state.get(LIBRARY, id)
    return entry.blob if entry else None


def may_change(state: State, who: Viewer, id: str) -> bool:
    """Bundled scenarios have no author, and stay as they are."""
    author = state.get(AUTHORS, id)
    return bool(author and state.get(LIBRARY, id) and who.controls(author.member))


def _require_own(state: State, who: Viewer, id: str) -> None:
    state.need(LIBRARY, id, "saved scenario")
    if not may_change(state, who, id):
        raise Rejected(
            "not_allowed", "Only its author or a GM can change this scenario. Duplicate it instead."
        )


class Save(Command, frozen=True):
    """An unfinished scenario is saved too. The result lists what keeps it from starting.

    Send the `version` that the edits began from as `expect`, so that nobody's save is overwritten unawares.
    """

    command = "scenario.save"
    content: Scenario
    scenario: str | None = None
    create: bool = False
    """If no scenario has that id, make one with it."""

    def step(self, state: State, who: Viewer) -> str | None:
        return version(state, self.scenario or "")

    def check(self, state: State, who: Viewer) -> None:
        if not self.scenario:
            return
        if not self.create or version(state, self.scenario):
            _require_own(state, who, self.scenario)
        elif not re.fullmatch(r"s[0-9a-z]{8,40}", self.scenario):
            raise Rejected("bad_request", "A new scenario's id is an s and 8 to 40 small letters or digits.")

    def run(self, act: Act) -> Json:
        id = self.scenario or act.new_id("s")
        saved = store(act, id, self.content)
        act.log(msg("Saved the scenario {name}", name=saved.name))
        return {"scenario": id, "version": version(act, id), "problems": problems(saved)}


class Duplicate(Command, frozen=True):
    command = "scenario.duplicate"
    scenario: str

    def run(self, act: Act) -> Json:
        id, original, suffix = act.new_id("s"), load(act, self.scenario), " (copy)"
        name = original.name[: act.limits.max_name_chars - len(suffix)] + suffix
        store(act, id, replace(original, name=name))
        return {"scenario": id}


class Delete(Command, frozen=True):
    command = "scenario.delete"
    scenario: str

    def check(self, state: State, who: Viewer) -> None:
        _require_own(state, who, self.scenario)

    def run(self, act: Act) -> None:
        act.drop(LIBRARY, self.scenario)
        act.drop(AUTHORS, self.scenario)


class Rules(Query, frozen=True):
    query = "skirmish.rules"

    def answer(self, act: Act) -> Json:
        return {
            "archetypes": catalog.ARCHETYPES,
            "abilities": catalog.ABILITIES,
            "terrain": catalog.TERRAIN,
            "sides": (catalog.MIN_SIDE, catalog.MAX_SIDE),
            "units": (catalog.MIN_UNITS, catalog.MAX_UNITS),
            "last_round": catalog.LAST_ROUND,
            "max_name": act.limits.max_name_chars,
            "max_description": MAX_DESCRIPTION,
            "blank": Scenario(),
        }


class Recent(Query, frozen=True):
    """The table's newest scenarios, and the bundled ones."""

    query = "scenario.list"
    limit: Annotated[int, Meta(ge=1, le=1000)] = 24

    def answer(self, act: Act) -> Json:
        def listed(entry: library.Entry) -> Json:
            scenario = library.content(act, entry, Scenario)
            editable = may_change(act, act.who, entry.id)
            return {
                **entry.shown(),
                "content": scenario,
                "ready": not problems(scenario),
                "editable": editable,
            }

        saved = sorted(act.all(LIBRARY), key=lambda entry: -entry.time)
        return {
            "recent": [listed(entry) for entry in saved[: self.limit]],
            "total": len(saved),
            "bundled": [listed(new.entry) for new in act.game.builtin.values()],
        }


class Get(Query, frozen=True):
    query = "scenario.get"
    scenario: str

    def answer(self, act: Act) -> Json:
        return {"content": load(act, self.scenario), "version": version(act, self.scenario)}


class Check(Query, frozen=True):
    query = "scenario.check"
    content: Scenario

    def answer(self, act: Act) -> Json:
        return {"problems": problems(self.content)}


MODULE = Module(
    "scenarios",
    collections=(AUTHORS.unshown(),),
    commands=(Save, Duplicate, Delete),
    queries=(Rules, Recent, Get, Check),
)

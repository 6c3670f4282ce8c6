"""Saved encounters. One is open: its combatants and its round are those on the table.

The PCs belong to the campaign, so opening another encounter swaps only the monsters and the fight.
"""

from typing import TypedDict

from tablehost.games.shadowdark.arrivals import bring
from tablehost.games.shadowdark.combatant import (
    COMBATANTS,
    at_table,
    in_order,
    is_buried,
    party_of,
    uuid_for,
)
from tablehost.games.shadowdark.formats.saved import Encounter, as_saved
from tablehost.games.shadowdark.formats.tracker import log_card, log_entry
from tablehost.kit import (
    Act,
    Collection,
    Command,
    Json,
    Message,
    Name,
    Offer,
    Rejected,
    Single,
    State,
    Value,
    Viewer,
    msg,
    offers,
    replace,
)
from tablehost.kit.campaign.encounters import bring_back, clear_for, layout_of, resume_fight
from tablehost.kit.combat import turns
from tablehost.kit.combat.order import ORDER, in_combat
from tablehost.kit.common.cards import CARDS, as_posted, post
from tablehost.kit.content.importing import Imported, ask_about_namesakes, name_apart
from tablehost.kit.map.model import STAGE

LOG_SHOWN = 30


class Open(Value, frozen=True):
    encounter: str = ""
    since: int = 0
    """The `seq` that opened it. Later rolls are not in its saved log yet."""
    bystanders: tuple[str, ...] = ()
    """PCs who were at the table but not in it. They are saved with it only once they join its fight."""
    scene: str | None = None
    """The one that was shown when it was opened or named."""


ENCOUNTERS = Collection("encounters", Encounter)
OPEN = Single("encounter", Open)


def new_encounter(act: Act, name: str) -> Encounter:
    id = act.new_id("e")
    return act.put(ENCOUNTERS, Encounter(id, uuid_for(id), act.name(name), act.time, act.time))


def as_it_stands(act: Act, id: str) -> Encounter:
    """For the open encounter, what is on the table now."""
    saved, now = act.need(ENCOUNTERS, id, "encounter"), act.one(OPEN)
    if id != now.encounter:
        return saved
    fighting = act.one(ORDER).creatures
    present = [one for one in in_order(act) if one.id not in now.bystanders or one.id in fighting]
    layout = layout_of(act, {one.id: one.uuid for one in present})
    rolls = sorted((c for c in act.all(CARDS) if c.seq > now.since and c.dice), key=as_posted)
    current = replace(
        saved,
        combatants=tuple(map(as_saved, present)),
        round=layout.round or (0 if saved.active else saved.round),
        active=layout.active,
        order=layout.order,
        log=(*saved.log, *map(log_entry, rolls)),
    )
    return replace(
        current,
        modified=saved.modified if current == saved else act.time,
        scene=layout.scene,
        places=layout.places,
        elsewhere=layout.elsewhere,
        secret=layout.secret,
    )


def open_encounter(act: Act, id: str, *, again: bool = False) -> list[Message]:
    """Put the open one away, and lay this one out. Returns what became of its PCs.

    A file brings its own PCs, but not the dead. One that is opened `again` is for the party as it is now.
    """
    if act.get(ENCOUNTERS, before := act.one(OPEN).encounter):
        act.put(ENCOUNTERS, as_it_stands(act, before))
    saved = act.need(ENCOUNTERS, id, "encounter")
    clear_for(act, layout := saved.layout)

    party, known, ids, notes = party_of(act), at_table(act, saved.combatants), {}, []
    for one in saved.combatants:
        if here := known.get(one.uuid):
            ids[one.uuid] = act.edit(COMBATANTS, here.id, initiative=one.initiative).id
            notes.append(
                msg("{name} is at this table already, and keeps the sheet they have here.", name=here.name)
            )
        elif is_buried(act, one):
            notes.append(msg("{name} died at this table, and was left out.", name=one.name))
        elif not (again and one.adventures):
            ids[one.uuid] = bring_back(act, layout, one.uuid, one, bring).id
    others = [one for one in party if one.id not in ids.values()]
    stand_by = not again and any(one.adventures for one in saved.combatants)
    act.set(OPEN, Open(id, act.seq, tuple(one.id for one in others if stand_by), act.one(STAGE).scene))
    resume_fight(act, layout, ids)
    if again and in_combat(act) and (newcomers := [one.id for one in others if not one.dead]):
        turns.join(act, newcomers)
    return notes


def open_file(found: Encounter, act: Act, *, namesake: str | None) -> Imported:
    act.who.require_gm()
    others = act.all(ENCOUNTERS)
    named = (as_it_stands(act, one.id) for one in others if one.name == found.name)
    stocked = (one for one in named if not all(member.adventures for member in one.combatants))
    old = next((one for one in others if one.uuid == found.uuid), None) or next(stocked, None)
    ask_about_namesakes(namesake, [old.name] if old else [])
    new = replace(found, id=act.new_id("e"))
    if old and namesake == "keep":
        new = replace(
            new, uuid=uuid_for(new.id), name=name_apart(act, new.name, (one.name for one in others))
        )
    notes = open_encounter(act, act.put(ENCOUNTERS, new).id)
    if old and namesake == "replace":
        act.drop(ENCOUNTERS, old.id)
    show_log(act, new)
    return Imported(new.id, "encounter", new.name, notes)


def show_log(act: Act, encounter: Encounter) -> None:
    """The end of a file's roll log, as cards."""
    for entry in encounter.log[-LOG_SHOWN:]:
        post(act, log_card(entry))


class Create(Command, frozen=True):
    """Starts an empty encounter and opens it. With `copy`, it only saves a copy of the open one."""

    command = "encounter.create"
    gm_only = True
    name: Name
    copy: bool = False

    def run(self, act: Act) -> Json:
        new = new_encounter(act, self.name)
        act.log(msg("New encounter: {name}", name=new.name))
        if self.copy:
            act.put(
                ENCOUNTERS,
                replace(as_it_stands(act, act.one(OPEN).encounter), id=new.id, uuid=new.uuid, name=new.name),
            )
        else:
            open_encounter(act, new.id)
        return {"encounter": new.id}


class _AboutEncounter(Command, frozen=True):
    gm_only = True
    encounter: str

    def check(self, state: State, who: Viewer) -> None:
        name = state.need(ENCOUNTERS, self.encounter, "encounter").name
        if state.one(OPEN).encounter == self.encounter:
            raise Rejected("is_open", msg("{name} is the open encounter.", name=name))


class OpenEncounter(_AboutEncounter, frozen=True):
    command = "encounter.open"

    def run(self, act: Act) -> None:
        act.log(msg("Opened {name}", name=act.need(ENCOUNTERS, self.encounter, "encounter").name))
        open_encounter(act, self.encounter, again=True)


class Delete(_AboutEncounter, frozen=True):
    command = "encounter.delete"

    def run(self, act: Act) -> None:
        act.log(
            msg("Deleted the encounter {name}", name=act.need(ENCOUNTERS, self.encounter, "encounter").name)
        )
        act.drop(ENCOUNTERS, self.encounter)


class Rename(Command, frozen=True):
    command = "encounter.rename"
    gm_only = True
    encounter: str
    name: Name

    def run(self, act: Act) -> None:
        act.put(
            ENCOUNTERS, replace(act.need(ENCOUNTERS, self.encounter, "encounter"), name=act.name(self.name))
        )
        if (now := act.one(OPEN)).encounter == self.encounter:
            act.set(OPEN, replace(now, scene=act.one(STAGE).scene))


class EncounterView(TypedDict):
    id: str
    name: str
    modified: float
    foes: list[str]
    round: int
    offers: list[Offer]


def show_encounter(state: State, viewer: Viewer, encounter: Encounter) -> EncounterView | None:
    if not viewer.is_gm:
        return None
    return {
        "id": encounter.id,
        "name": encounter.name,
        "modified": encounter.modified,
        "foes": [one.name for one in encounter.combatants if not one.adventures],
        "round": encounter.round if encounter.active else 0,
        "offers": offers(state, viewer, ("Open", OpenEncounter(encounter.id))),
    }


class OpenView(TypedDict):
    id: str
    scene: str | None


def show_open(state: State, viewer: Viewer, now: Open) -> OpenView | None:
    return {"id": now.encounter, "scene": now.scene} if viewer.is_gm else None


COLLECTIONS = (ENCOUNTERS.shown_by(show_encounter), OPEN.shown_by(show_open))
COMMANDS = (Create, OpenEncounter, Delete, Rename)

"""Saved encounters. One is open: its combatants and its round are those on the table.

The PCs belong to the campaign, so opening another encounter swaps only the monsters and the fight.
"""

from typing import TypedDict

from tablehost.games.shadowdark.arrivals import bring
from tablehost.games.shadowdark.combatant import COMBATANTS, Combatant, in_order, party_of, uuid_for
from tablehost.games.shadowdark.formats.saved import Encounter, as_saved
from tablehost.games.shadowdark.formats.tracker import log_card, log_entry
from tablehost.kit import (
    Act,
    Collection,
    Command,
    Json,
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
from tablehost.kit.common.cards import CARDS, post

LOG_SHOWN = 30


class Open(Value, frozen=True):
    encounter: str = ""
    since: int = 0
    """The `seq` that opened it. Later rolls are not in its saved log yet."""
    bystanders: tuple[str, ...] = ()
    """PCs who were at the table but not in it. They are saved with it only once they join its fight."""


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
    rolls = sorted((c for c in act.all(CARDS) if c.seq > now.since and c.dice), key=lambda c: (c.seq, c.part))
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
    )


def _at_table(saved: Encounter, party: list[Combatant]) -> dict[str, Combatant]:
    """The encounter's combatants who are in the party, by their saved ids. Other files know a PC by name."""
    uuids = {one.uuid for one in saved.combatants}
    found = {one.uuid: one for one in party if one.uuid in uuids}
    by_name = {one.name.casefold(): one for one in party if one.adventures and one.uuid not in uuids}
    for one in saved.combatants:
        if one.adventures and one.uuid not in found and one.name.casefold() in by_name:
            found[one.uuid] = by_name.pop(one.name.casefold())
    return found


def open_encounter(act: Act, id: str, *, again: bool = False) -> list[str]:
    """Put the open one away, and lay this one out. Returns the PCs who kept the sheet that they have here.

    A file brings its own PCs. One that is opened `again` is played by the party as it is now.
    """
    if act.get(ENCOUNTERS, before := act.one(OPEN).encounter):
        act.put(ENCOUNTERS, as_it_stands(act, before))
    saved = act.need(ENCOUNTERS, id, "encounter")
    clear_for(act, layout := saved.layout)

    party, ids, kept = party_of(act), {}, []
    known = _at_table(saved, party)
    for one in saved.combatants:
        if here := known.get(one.uuid):
            kept.append(act.edit(COMBATANTS, here.id, initiative=one.initiative).name)
            ids[one.uuid] = here.id
        elif not (again and one.adventures):
            ids[one.uuid] = bring_back(act, layout, one.uuid, one, bring).id
    others = [one for one in party if one.id not in ids.values()]
    stand_by = not again and any(one.adventures for one in saved.combatants)
    act.set(OPEN, Open(id, act.seq, tuple(one.id for one in others if stand_by)))
    resume_fight(act, layout, ids)
    if again and in_combat(act) and (newcomers := [one.id for one in others if not one.dead]):
        turns.join(act, newcomers)
    return kept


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


def show_open(state: State, viewer: Viewer, now: Open) -> OpenView | None:
    return {"id": now.encounter} if viewer.is_gm else None


COLLECTIONS = (ENCOUNTERS.shown_by(show_encounter), OPEN.shown_by(show_open))
COMMANDS = (Create, OpenEncounter, Delete, Rename)

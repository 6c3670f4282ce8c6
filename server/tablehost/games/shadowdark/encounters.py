"""Saved encounters. One is open: its combatants and its round are those on the table.

The PCs belong to the campaign, so opening another encounter swaps only the monsters and the fight.
"""

from tablehost.games.shadowdark.arrivals import bring
from tablehost.games.shadowdark.combatant import COMBATANTS, in_order, uuid_for
from tablehost.games.shadowdark.formats.saved import Encounter, as_saved
from tablehost.games.shadowdark.formats.tracker import log_card, log_entry
from tablehost.kit import (
    Act,
    Collection,
    Command,
    Json,
    Name,
    Rejected,
    Single,
    State,
    Value,
    Viewer,
    offers,
    replace,
)
from tablehost.kit.combat import commands as combat
from tablehost.kit.combat import turns
from tablehost.kit.combat.order import COMBAT, ORDER, active_turn
from tablehost.kit.common.cards import CARDS, post
from tablehost.kit.common.rewind import open_chapter
from tablehost.kit.creatures.commands import remove_creatures
from tablehost.kit.creatures.tokens import position
from tablehost.kit.map.model import SCENES, STAGE
from tablehost.kit.map.scenes import ShowScene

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
    fighting, turn = act.one(ORDER).creatures, active_turn(act)
    present = [one for one in in_order(act) if one.id not in now.bystanders or one.id in fighting]
    uuids = {one.id: one.uuid for one in present}
    rolls = sorted((c for c in act.all(CARDS) if c.seq > now.since and c.dice), key=lambda c: (c.seq, c.part))
    current = replace(
        saved,
        combatants=tuple(map(as_saved, present)),
        round=act.one(COMBAT).round or (0 if saved.active else saved.round),
        active=uuids[turn.creatures[0]] if turn else None,
        order=tuple(uuids[fighter] for fighter in fighting),
        log=(*saved.log, *map(log_entry, rolls)),
    )
    places = {one.uuid: at for one in present if (at := position(act, one.id))}
    return replace(
        current,
        modified=saved.modified if current == saved else act.time,
        scene=act.one(STAGE).scene,
        places=places,
    )


def open_encounter(act: Act, id: str) -> list[str]:
    """Put the open one away, and lay this one out. Returns the PCs who kept the sheet that they have here."""
    if act.get(ENCOUNTERS, before := act.one(OPEN).encounter):
        act.put(ENCOUNTERS, as_it_stands(act, before))
    saved = act.need(ENCOUNTERS, id, "encounter")
    if act.one(COMBAT).round:
        combat.End().run(act)
    remove_creatures(act, [one.id for one in in_order(act) if not one.in_party])
    if saved.scene and act.get(SCENES, saved.scene):
        ShowScene(saved.scene).run(act)

    party, ids, kept = {one.uuid: one for one in in_order(act)}, {}, []
    for one in saved.combatants:
        if here := party.pop(one.uuid, None):
            kept.append(act.edit(COMBATANTS, here.id, initiative=one.initiative).name)
        ids[one.uuid] = (here or bring(act, one, at=saved.places.get(one.uuid))).id
    has_party = any(one.adventures for one in saved.combatants)
    act.set(OPEN, Open(id, act.seq, tuple(one.id for one in party.values() if has_party)))
    if saved.active in ids:
        open_chapter(act, f"Fight, resumed in round {saved.round}")
        turns.resume(act, [ids[uuid] for uuid in saved.order], max(saved.round, 1), ids[saved.active])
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
        act.log(f"New encounter: {new.name}")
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
            raise Rejected("is_open", f"{name} is the open encounter.")


class OpenEncounter(_AboutEncounter, frozen=True):
    command = "encounter.open"

    def run(self, act: Act) -> None:
        act.log(f"Opened {act.need(ENCOUNTERS, self.encounter, 'encounter').name}")
        open_encounter(act, self.encounter)


class Delete(_AboutEncounter, frozen=True):
    command = "encounter.delete"

    def run(self, act: Act) -> None:
        act.log(f"Deleted the encounter {act.need(ENCOUNTERS, self.encounter, 'encounter').name}")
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


def show_encounter(state: State, viewer: Viewer, encounter: Encounter) -> Json | None:
    if not viewer.is_gm:
        return None
    return {
        **{field: getattr(encounter, field) for field in ("id", "name", "modified")},
        "foes": [one.name for one in encounter.combatants if not one.adventures],
        "round": encounter.round if encounter.active else 0,
        "offers": offers(state, viewer, ("Open", OpenEncounter(encounter.id))),
    }


def show_open(state: State, viewer: Viewer, now: Open) -> Json | None:
    return {"id": now.encounter} if viewer.is_gm else None


COLLECTIONS = (ENCOUNTERS.shown_by(show_encounter), OPEN.shown_by(show_open))
COMMANDS = (Create, OpenEncounter, Delete, Rename)

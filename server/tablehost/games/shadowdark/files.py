"""Telling Shadowdark's files apart by their content, and writing them."""

import re
from collections.abc import Callable
from functools import partial

import msgspec

from tablehost.games.shadowdark import encounters, library, packs
from tablehost.games.shadowdark.characters import shelf
from tablehost.games.shadowdark.combatant import COMBATANTS, Combatant, combatant, uuid_for
from tablehost.games.shadowdark.formats import (
    foundry_actors,
    foundry_adventure,
    monsters,
    shadowdarklings,
    stat_block,
    tracker,
)
from tablehost.games.shadowdark.formats.saved import Party, Template, as_saved
from tablehost.games.shadowdark.updates import add_pc
from tablehost.games.shadowdark.views import sees_death_timers
from tablehost.kit import Act, Json, Rejected, Words, msg, replace
from tablehost.kit.campaign.adventures import adventure_entry
from tablehost.kit.campaign.entry_kinds import EntryKinds, as_new
from tablehost.kit.common.roster import INFO
from tablehost.kit.content.files import File
from tablehost.kit.content.importing import Download, Import, Imported, Reading, safe_filename
from tablehost.kit.content.library import NewEntry, content, find_entry
from tablehost.kit.content.loose import Loose, bad_file
from tablehost.kit.creatures.model import Creature
from tablehost.kit.creatures.visibility import require_control

_FENCED_JSON = re.compile(r"^```(?:json)?\n((?=[\[{]).*)", re.MULTILINE | re.DOTALL | re.IGNORECASE)


def read_file(file: File, options: dict[str, str]) -> Reading:
    """One monster that cannot be read is reported, and does not stop the rest of its file."""
    reading, problems = Reading(), list[Words]()
    if fenced := _FENCED_JSON.search(file.text):
        file = File(file.name, fenced[1].partition("```")[0].encode())
    if file.looks_like_json or file.text.lstrip().startswith("//"):
        if file.json["_key"] and not file.json["scenes"]:
            raise bad_file("It is one file of Foundry's packs.", reason="pack")
        readers = [partial(_read_object, source, options, reading) for source in file.json.items()]
    else:
        readers = [partial(_read_block, block, reading) for block in stat_block.read(file.text, problems)]
    for read in readers:
        try:
            read()
        except Rejected as refusal:
            problems.append(refusal.words)
    if not reading.entries and not reading.things:
        raise bad_file(problems[0] if problems else "It holds no monster, character, party or encounter.")
    reading.warnings += (msg("{file}: {reason}", file=file.name, reason=problem) for problem in problems)
    return reading


def _read_block(block: stat_block.Block, reading: Reading) -> None:
    reading.entries.append(library.monster_entry(block.complete()))
    reading.warnings += (msg("{name}: {what}", name=block.monster.name, what=what) for what in block.unplaced)


def _read_object(source: Loose, options: dict[str, str], reading: Reading) -> None:
    keys, namesake = source.fields().keys(), options.get("namesake")
    updating, converting = (Loose(options.get(name)).flag() for name in ("update", "convert"))
    add = partial(add_pc, namesake=namesake, updating=updating)
    if {"journal", "scenes"} <= keys:
        reading.entries.append(adventure_entry(foundry_adventure.read(source, reading.warnings)))
    elif "system" in keys and source["type"].text() == "NPC":
        reading.entries.append(library.monster_entry(foundry_actors.read_npc(source)))
    elif "system" in keys and source["type"].text() == "Player":
        reading.things.append(partial(_add_exported, source, partial(add, whole=True)))
    elif "combatants" in keys:
        reading.things.append(
            partial(encounters.open_file, tracker.read_encounter(source), namesake=namesake)
        )
    elif "members" in keys:
        party = tracker.read_party(source)
        if [one.kind for one in party.members] == ["hero"]:
            reading.things.append(partial(_add_party_of_one, party, partial(add, whole=True)))
        else:
            reading.entries.append(library.party_entry(party))
    elif "combatant" in keys:
        template = tracker.read_template(source)
        reading.entries.append(library.template_entry(template.uuid, template))
    elif keys & {"maxHitPoints", "armorClass"}:
        pc = shadowdarklings.read(source, reading.warnings)
        reading.things.append(partial(add, pc, whole=False, converting=converting))
    elif keys & {"ac", "attack", "armor_class"}:
        reading.entries.append(library.monster_entry(monsters.read_json(source)))
    else:
        raise bad_file(
            msg(
                "At {path}: this is not a Shadowdark monster, character, party or encounter.",
                path=source.path or msg("the top"),
            )
        )


def _add_exported(actor: Loose, add: Callable[[Combatant, Act], Imported], act: Act) -> Imported:
    pc, warnings = packs.exported_pc(act, actor)
    added = add(pc, act)
    return Imported(added.id, added.kind, added.name, [*added.warnings, *warnings])


def _add_party_of_one(party: Party, add: Callable[[Combatant, Act], Imported], act: Act) -> Imported:
    """This is how a PC is exported. A player gets the PC, and a GM a party like any other."""
    if not act.who.is_gm:
        return add(replace(party.members[0], uuid="", hidden=False, initiative=None), act)
    report = Import(Reading(entries=[library.party_entry(party)]), []).run(act)
    return Imported(**report["imported"][0], warnings=report["warnings"])


class ShadowdarkEntries(EntryKinds):
    def of_creature(self, act: Act, creature: Creature) -> object:
        one = as_new(replace(combatant(act, creature.id), uuid=""))
        return Template(uuid_for(one.name), one.name, one)

    def from_file(self, act: Act, id: str, kind: str, source: Loose) -> NewEntry:
        if kind in shelf.TYPES:
            return shelf.entry_for(id, source.typed(shelf.TYPES[kind]))
        if kind != "monster":
            return super().from_file(act, id, kind, source)
        template = source.typed(Template)
        return library.template_entry(id, replace(template, combatant=as_new(template.combatant)))


def export(act: Act, entity: str, format: str) -> Download:
    """An encounter, a library entry or a combatant. `encounter` and `party` mean those on the table."""
    kind, name, data = _exported(act, entity, format)
    if format not in ("", kind):
        raise Rejected(
            "bad_request",
            msg("{name} is saved as {kind}, not as {format}.", name=name, kind=kind, format=format[:20]),
        )
    return Download(safe_filename(name, kind), msgspec.json.format(msgspec.json.encode(data)))


def _exported(act: Act, entity: str, format: str) -> tuple[str, str, Json]:
    if not act.who.is_gm or act.get(COMBATANTS, entity) is not None:
        one = as_saved(combatant(act, require_control(act, act.who, entity).id))
        if not sees_death_timers(act, act.who):
            one = one.marked(timer=0)
        if format == "sdparty" or (one.kind == "hero" and not format):
            return (
                "sdparty",
                one.name,
                tracker.write_party(Party(uuid_for(f"party {entity}"), one.name, (one,))),
            )
        return (
            "sdtemplate",
            one.name,
            tracker.write_template(Template(uuid_for(f"template {entity}"), one.name, one)),
        )
    entity = act.one(encounters.OPEN).encounter if entity == "encounter" else entity
    if act.get(encounters.ENCOUNTERS, entity):
        encounter = encounters.as_it_stands(act, entity)
        return "sdenc", encounter.name, tracker.write_encounter(encounter)
    if entity == "party":
        party = library.party_at_table(act, act.one(INFO).name)
    elif (entry := find_entry(act, entity)).kind == "party":
        party = content(act, entry, Party)
    elif entry.kind != "monster":
        raise Rejected("bad_request", "Of the library, only a monster or a party is saved as a file.")
    else:
        return "sdtemplate", entry.name, tracker.write_template(content(act, entry, Template))
    return "sdparty", party.name, tracker.write_party(party)

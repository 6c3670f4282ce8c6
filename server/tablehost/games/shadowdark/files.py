"""Telling Shadowdark's files apart by their content, and writing them."""

from functools import partial

import msgspec

from tablehost.games.shadowdark import encounters, library
from tablehost.games.shadowdark.arrivals import UpdateCard, bring, update
from tablehost.games.shadowdark.combatant import COMBATANTS, Combatant, combatant, in_order, uuid_for
from tablehost.games.shadowdark.formats import monsters, shadowdarklings, stat_block, tracker
from tablehost.games.shadowdark.formats.saved import Encounter, Party, Template, as_saved
from tablehost.games.shadowdark.views import sees_death_timers
from tablehost.kit import Act, Json, Rejected, Words, joined, msg, replace
from tablehost.kit.common.cards import post, secret_to, worded
from tablehost.kit.common.roster import INFO
from tablehost.kit.content.files import File
from tablehost.kit.content.importing import Download, Import, Imported, Reading, safe_filename
from tablehost.kit.content.library import content, find_entry
from tablehost.kit.content.loose import Loose, bad_file
from tablehost.kit.creatures.commands import owner_for
from tablehost.kit.creatures.visibility import require_control


def read_file(file: File, options: dict[str, str]) -> Reading:
    """One monster that cannot be read is reported, and does not stop the rest of its file."""
    reading, problems = Reading(), list[Words]()
    if file.looks_like_json:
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


def _read_object(source: Loose, options: dict[str, str], reading: Reading) -> None:
    keys, replacing = source.fields().keys(), Loose(options.get("update")).flag()
    if "combatants" in keys:
        reading.things.append(partial(_open, tracker.read_encounter(source)))
    elif "members" in keys:
        party = tracker.read_party(source)
        if [one.kind for one in party.members] == ["hero"]:
            reading.things.append(partial(_add_party_of_one, party, replacing=replacing))
        else:
            reading.entries.append(library.party_entry(party))
    elif "combatant" in keys:
        template = tracker.read_template(source)
        reading.entries.append(library.template_entry(template.uuid, template))
    elif keys & {"maxHitPoints", "armorClass"}:
        pc = shadowdarklings.read(source, reading.warnings)
        reading.things.append(partial(_add_pc, pc, replacing=replacing))
    elif keys & {"ac", "attack"}:
        reading.entries.append(library.monster_entry(monsters.read_json(source)))
    else:
        raise bad_file(
            msg(
                "At {path}: this is not a Shadowdark monster, character, party or encounter.",
                path=source.path or msg("the top"),
            )
        )


def _open(encounter: Encounter, act: Act) -> Imported:
    act.who.require_gm()
    encounter = act.put(encounters.ENCOUNTERS, replace(encounter, id=act.new_id("e")))
    kept = encounters.open_encounter(act, encounter.id)
    encounters.show_log(act, encounter)
    notes = [
        msg("{name} is at this table already, and keeps the sheet they have here.", name=name)
        for name in kept
    ]
    return Imported(encounter.id, "encounter", encounter.name, notes)


def _add_party_of_one(party: Party, act: Act, *, replacing: bool) -> Imported:
    """This is how a PC is exported. A player gets the PC, and a GM a party like any other."""
    if not act.who.is_gm:
        pc = replace(party.members[0], uuid="", hidden=False, initiative=None, size=1)
        return _add_pc(pc, act, replacing=replacing)
    report = Import(Reading(entries=[library.party_entry(party)]), []).run(act)
    return Imported(**report["imported"][0], warnings=report["warnings"])


def _add_pc(pc: Combatant, act: Act, *, replacing: bool) -> Imported:
    namesakes = (
        one for one in in_order(act) if one.kind == "hero" and one.name.casefold() == pc.name.casefold()
    )
    here = next((one for one in namesakes if act.who.controls(one.owner)), None)
    if here is None:
        return Imported(bring(act, replace(pc, owner=owner_for(act, None))).id, "hero", pc.name)
    if replacing:
        update(act, here.id, pc)
        return Imported(here.id, "hero", pc.name)
    text = msg(
        "{name} is at the table already. The file has level {level} and {hp} HP.",
        name=pc.name,
        level=str(pc.sheet.level),
        hp=pc.max_hp,
    )
    card = UpdateCard(kind="update", creature=here.id, found=pc, audience=secret_to(act))
    post(act, worded(act, card, title=msg("Update this PC?"), text=text))
    choose = msg("Choose in the roll log whether to update the sheet.")
    return Imported(here.id, "hero", pc.name, [joined([text, choose])])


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
    else:
        return "sdtemplate", entry.name, tracker.write_template(content(act, entry, Template))
    return "sdparty", party.name, tracker.write_party(party)

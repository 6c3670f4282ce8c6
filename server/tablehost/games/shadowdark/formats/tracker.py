"""`.sdenc`, `.sdparty` and `.sdtemplate`: JSON as Swift's Codable writes it.

Whatever this table adds to an object goes under its one key `tablehost`. Keys that mean nothing here are
kept and written back.
"""

from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, TypeVar

import msgspec

from tablehost.games.shadowdark.combatant import Combatant, uuid_for
from tablehost.games.shadowdark.formats.saved import Encounter, Party, Template, checked, typed
from tablehost.games.shadowdark.sheet import STAT_NAMES, STATS, Ability, Attack, Part, Sheet, Spell, Stat
from tablehost.kit import Json, Rejected, joined, msg, replace
from tablehost.kit.campaign.encounters import Layout
from tablehost.kit.common.cards import GM_ONLY, Card
from tablehost.kit.content.loose import Loose, bad_file
from tablehost.kit.engine.act import one_line

P = TypeVar("P", bound=Part)
OURS = "tablehost"
SWIFT_EPOCH = datetime(2001, 1, 1, tzinfo=UTC).timestamp()

_PARTS: dict[type[Part], dict[str, Any]] = {
    Attack: {"name": None, "bonus": 0, "damage": "", "quantity": 1},
    Spell: {"name": None, "dc": 11, "damage": "", "range": "", "description": ""},
    Ability: {"name": None, "description": ""},
}
"""Each part's own keys in a file, with their defaults."""
_COMBATANT = (
    "id",
    "name",
    "kind",
    "allegiance",
    "ac",
    "maxHP",
    "currentHP",
    "initiative",
    "conditions",
    "dexModifier",
)
_COMBATANT_LISTS = ("attacks", "spells", "specialAbilities", "movement", "level", "alignment")
_SHEET_EXTRAS = (
    "armor_note",
    "modifiers",
    "spell_bonus",
    "description",
    "ancestry",
    "calling",
    "gear",
    "gear_slots",
    "coins",
    "xp",
    "title",
    "edges",
    "check_bonus",
    "dark_adapted",
)
_STATE_EXTRAS = (
    "temp_hp",
    "marks",
    "hidden",
    "size",
    "stem",
    "lost",
    "luck",
    "morale",
    "fallen",
    "gm_name",
    "notes",
    "portrait",
    "token",
    "imported",
    "made",
    "pack",
    "barred",
    "focus",
)
_LAYOUT = ("scene", "elsewhere", "places", "secret")
_ENCOUNTER = (
    "id",
    "name",
    "combatants",
    "currentRound",
    "activeCombatantID",
    "rollLog",
    "createdAt",
    "modifiedAt",
)


def _unknown(source: Loose, *known: str) -> Json:
    return {
        key: found.value
        for key, found in source.fields().items()
        if key not in (*known, OURS) and found.value is not None
    }


def _ours(source: Loose, *names: str) -> Json:
    return {name: found.value for name, found in source[OURS].fields().items() if name in names and found}


def _written(foreign: Json, own: Json, ours: Json | None = None) -> Json:
    return {
        **foreign,
        **{key: value for key, value in own.items() if value is not None},
        **({OURS: ours} if ours else {}),
    }


def _choice(source: Loose, default: str, *choices: str) -> str:
    if (word := source.text(default).lower()) not in choices:
        raise source.wrong(joined(choices, " or "))
    return word


def _read_part(source: Loose, kind: type[P]) -> P:
    own = {
        key: source[key].integer(d) if isinstance(d, int) else source[key].text(d)
        for key, d in _PARTS[kind].items()
    }
    return typed(
        {**_ours(source, *kind.__struct_fields__), **own, "foreign": _unknown(source, *own)},
        kind,
        source.path,
    )


def _write_part(part: Part) -> Json:
    own = {key: getattr(part, key) for key in _PARTS[type(part)]}
    if isinstance(part, Spell):
        own |= {"damage": part.damage or None, "range": part.range or None}
    ours = {key: value for key, value in msgspec.to_builtins(part).items() if key not in (*own, "foreign")}
    return _written(part.foreign, own, ours)


def _scores(source: Loose) -> dict[Stat, int]:
    found = {key[:3].lower(): value for key, value in source.fields().items() if value}
    return {stat: found[stat].integer() for stat in STATS if stat in found}


def read_combatant(source: Loose) -> Combatant:
    name, max_hp = source["name"].text(None), source["maxHP"].integer(None)
    role = _choice(source["kind"], "monster", "pc", "monster", "npc")
    scores = _scores(source["abilityScores"])
    sheet = replace(
        typed(_ours(source, *_SHEET_EXTRAS), Sheet, source.path),
        role=role,
        allegiance=_choice(
            source["allegiance"], "ally" if role == "pc" else "enemy", "ally", "enemy", "neutral"
        ),
        armor=source["ac"].integer(None),
        scores=scores,
        attacks=tuple(_read_part(one, Attack) for one in source["attacks"].items()),
        spells=tuple(_read_part(one, Spell) for one in source["spells"].items()),
        abilities=tuple(_read_part(one, Ability) for one in source["specialAbilities"].items()),
        movement=source["movement"].text(),
        level=source["level"].integer() if source["level"] else None,
        alignment=source["alignment"].text(),
        # The format does not fix how scores are spelled, so another spelling is kept to write back.
        foreign=_unknown(
            source, *_COMBATANT, *_COMBATANT_LISTS, *["abilityScores"] * _usual(source["abilityScores"])
        ),
    )
    if (dex := source["dexModifier"].integer(sheet.modifier("dex"))) != sheet.modifier("dex"):
        sheet = replace(sheet, modifiers=sheet.modifiers | {"dex": dex})
    one = replace(
        typed(
            {**_ours(source, *_STATE_EXTRAS), "name": name, "kind": "npc", "hp": 0, "max_hp": max_hp},
            Combatant,
            source.path,
        ),
        kind="hero" if role == "pc" else _choice(source[OURS]["kind"], "npc", "npc", "minion", "solo"),
        hp=max(0, min(source["currentHP"].integer(max_hp), max_hp)),
        uuid=source["id"].text(uuid_for(f"{source.path} {name}")).upper(),
        initiative=source["initiative"].integer() if source["initiative"] else None,
        sheet=sheet,
    )
    for condition in source["conditions"].texts():
        one = one.with_condition(condition, source[OURS]["rounds"][condition].integer() or None)
    return checked(replace(one, size=max(1, min(one.size, 10))).settled())


def _usual(scores: Loose) -> bool:
    return scores.fields().keys() <= set(STAT_NAMES.values())


def write_combatant(one: Combatant) -> Json:
    sheet = one.sheet
    conditions = {held.id if held.id in one.catalog else held.name: held.rounds for held in one.conditions}
    respelled = (
        "abilityScores" in sheet.foreign and _scores(Loose(sheet.foreign["abilityScores"])) == sheet.scores
    )
    own = {
        "id": one.uuid,
        "name": one.name,
        "kind": sheet.role,
        "allegiance": sheet.allegiance,
        "ac": sheet.armor,
        "maxHP": one.max_hp,
        "currentHP": one.hp,
        "initiative": one.initiative,
        "conditions": list(conditions),
        "dexModifier": sheet.modifier("dex"),
        "abilityScores": None
        if respelled
        else {STAT_NAMES[stat]: score for stat, score in sheet.scores.items()} or None,
        "attacks": [_write_part(part) for part in sheet.attacks],
        "spells": [_write_part(part) for part in sheet.spells],
        "specialAbilities": [_write_part(part) for part in sheet.abilities],
        "movement": sheet.movement or None,
        "level": sheet.level,
        "alignment": sheet.alignment or None,
    }
    stored = msgspec.to_builtins(one)
    ours = {
        **{key: value for key, value in stored.get("sheet", {}).items() if key in _SHEET_EXTRAS},
        **{key: value for key, value in stored.items() if key in _STATE_EXTRAS},
        "kind": one.kind in ("minion", "solo") and one.kind,
        "rounds": {name: rounds for name, rounds in conditions.items() if rounds},
    }
    if sheet.modifiers.keys() == {"dex"}:
        del ours["modifiers"]
    return _written(sheet.foreign, own, {key: value for key, value in ours.items() if value})


def _combatants(source: Loose) -> tuple[Combatant, ...]:
    """Two with one id would pass for the same combatant, so the second gets its own."""
    found: dict[str, Combatant] = {}
    for one in map(read_combatant, source.items()):
        uuid = uuid_for(f"{one.uuid} {len(found)}") if one.uuid in found else one.uuid
        found[uuid] = replace(one, uuid=uuid)
    return tuple(found.values())


def _identity(source: Loose, otherwise: str) -> tuple[str, str]:
    name = one_line(source["name"].text(otherwise))
    if len(name) > 100:
        raise source["name"].wrong("a name of at most 100 characters")
    return source["id"].text(uuid_for(name)).upper()[:100], name


def read_template(source: Loose) -> Template:
    one = read_combatant(source["combatant"])
    return Template(*_identity(source, one.name), one, foreign=_unknown(source, "id", "name", "combatant"))


def write_template(template: Template) -> Json:
    return _written(
        template.foreign,
        {"id": template.uuid, "name": template.name, "combatant": write_combatant(template.combatant)},
    )


def read_party(source: Loose) -> Party:
    return Party(
        *_identity(source, "Party"),
        _combatants(source["members"]),
        foreign=_unknown(source, "id", "name", "members"),
    )


def write_party(party: Party) -> Json:
    return _written(
        party.foreign,
        {"id": party.uuid, "name": party.name, "members": [write_combatant(one) for one in party.members]},
    )


def _read_date(source: Loose) -> float:
    """ISO 8601, or seconds since 2001 as Swift writes by default."""
    try:
        with suppress(Rejected):
            return datetime.fromtimestamp(SWIFT_EPOCH + source.number(), UTC).timestamp()
        date = datetime.fromisoformat(source.text().upper())
        return date.replace(tzinfo=date.tzinfo or UTC).astimezone(UTC).timestamp()
    except (ValueError, OverflowError, OSError):
        raise source.wrong("a date, as ISO 8601 or as seconds since 2001") from None


def _write_date(seconds: float) -> str:
    """Whole seconds, because Swift's ISO 8601 reader takes no fraction."""
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds").replace("+00:00", "Z")


def read_encounter(source: Loose) -> Encounter:
    combatants = _combatants(source["combatants"])
    uuids = [
        one.uuid for one in sorted(combatants, key=lambda one: (-(one.initiative or 0), one.kind != "hero"))
    ]
    active = source["activeCombatantID"].text().upper() or None
    if active and active not in uuids:
        raise bad_file(msg("At activeCombatantID: no combatant has the id {active}.", active=active[:40]))
    order = [uuid for uuid in source[OURS]["order"].texts() if uuid in uuids]
    log = [{key: found.value for key, found in entry.fields().items()} for entry in source["rollLog"].items()]
    for entry in log:
        entry |= {
            key: _write_date(_read_date(Loose(entry[key], f"rollLog.{key}")))
            for key in ("timestamp", "date")
            if entry.get(key)
        }
    layout = typed(_ours(source, *_LAYOUT), Layout, OURS)
    return Encounter(
        "",
        *_identity(source, "Encounter"),
        _read_date(source["createdAt"]),
        _read_date(source["modifiedAt"]),
        combatants,
        max(0, source["currentRound"].integer()),
        active,
        tuple(dict.fromkeys(order if active in order else uuids)) if active else (),
        tuple(log),
        foreign=_unknown(source, *_ENCOUNTER),
        **{field: getattr(layout, field) for field in _LAYOUT},
    )


def write_encounter(encounter: Encounter) -> Json:
    own = (
        *(encounter.uuid, encounter.name, [write_combatant(one) for one in encounter.combatants]),
        *(encounter.round, encounter.active, encounter.log),
        *(_write_date(encounter.created), _write_date(encounter.modified)),
    )
    ours = {field: value for field in ("order", *_LAYOUT) if (value := getattr(encounter, field))}
    return _written(encounter.foreign, dict(zip(_ENCOUNTER, own, strict=True)), ours)


def log_entry(card: Card) -> Json:
    return _written(
        {},
        {
            "id": uuid_for(card.id),
            "timestamp": _write_date(card.time),
            "combatantName": getattr(card, "creature_name", "") or card.author_name,
            "description": card.title or card.formula,
            "rolls": [die.face for die in card.dice],
            "check": card.check,
            "total": card.total,
            "outcome": card.outcome,
        },
        {"public": True} if card.audience is None else None,
    )


def log_card(entry: Json) -> Card:
    """Another program's entry may give numbers away, so it is the GM's unless known to be public."""
    said = (entry.get(key) for key in ("combatantName", "description", "outcome", "total"))
    public = isinstance(ours := entry.get(OURS), dict) and ours.get("public") is True
    text = " · ".join(str(part)[:200] for part in said if isinstance(part, str | int)) or "A roll"
    return Card(kind="notice", text=text, audience=None if public else GM_ONLY)

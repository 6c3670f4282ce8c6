"""The original app's JSON, in and out."""

import re
from functools import partial

import orjson

from tablehost.games.heroquest.changes import change, find_hero
from tablehost.games.heroquest.data import CLASS_TITLES, GEAR, HEALING, PLAYS_AS, Slot
from tablehost.games.heroquest.model import (
    HEROES,
    KILLS,
    MAX_KILLS,
    MAX_POINTS,
    MAX_QUANTITY,
    STATS,
    Hero,
    Kill,
    blank_hero,
    class_named,
    kills_of,
    new_hero,
)
from tablehost.kit import Act, Json, Message, Rejected, Words, msg, replace
from tablehost.kit.common.roster import member_name
from tablehost.kit.content.files import File
from tablehost.kit.content.importing import (
    Download,
    Imported,
    Reading,
    ask_about_namesakes,
    name_apart,
    safe_filename,
)
from tablehost.kit.content.loose import Loose, bad_file
from tablehost_protocol.words import as_message

MAX_FILE_BYTES = 2_000_000
MAX_IDS = 200
SLOT_KEYS: dict[Slot, str] = {
    "weapons": "equippedWeapon",
    "armor": "equippedArmor",
    "items": "equippedSpecialItems",
}
SLOT_NAMES = {"weapons": "Weapons", "armor": "Armor", "items": "Items"}
NUMBER_KEYS = {
    "attack": "attackDice",
    "defense": "defenseDice",
    "body": "bodyStrength",
    "intelligence": "intelligence",
}
OWN_KEY = "tablehost"
"""Holds what the original app has no place for."""
KNOWN_KEYS = {
    OWN_KEY,
    *(
        "name",
        "character",
        "usedSpecialItems",
        "itemQuantities",
        "itemChargesUsed",
        "druideShapeShifted",
        "kills",
    ),
    *SLOT_KEYS.values(),
    *NUMBER_KEYS.values(),
}


def read_file(file: File, options: dict[str, str]) -> Reading:
    if len(file.data) > MAX_FILE_BYTES:
        raise bad_file("The file is larger than 2 MB, so it is not a character sheet.")
    data = file.json
    if not data["character"]:
        raise bad_file("That is not a character sheet: “character” names no class.")
    hero_class = class_named(data["character"].text())
    warnings: list[Words] = []
    fields: Json = {
        **{
            # A base below 1 is what the original saves after lowering dice that carry a bonus.
            stat: _within(
                data[key],
                getattr(PLAYS_AS[hero_class], stat),
                0 if stat == "body" else -MAX_POINTS,
                MAX_POINTS,
            )
            for stat, key in NUMBER_KEYS.items()
        },
        **_slots(data, warnings),
        "used": _ids(data["usedSpecialItems"]),
        "quantities": _counts(data["itemQuantities"]),
        "charges_used": _counts(data["itemChargesUsed"]),
        "shifted": data["druideShapeShifted"].flag() and hero_class == "Druide",
        **_own(data[OWN_KEY]),
        "foreign": {key: value for key, value in data.value.items() if key not in KNOWN_KEYS},
    }
    kills = [_kill(kill) for kill in data["kills"].items()]
    if len(kills) > MAX_KILLS:
        raise bad_file(msg("At kills: a sheet holds {limit} kills at most.", limit=MAX_KILLS))
    days = {str(kill.get("matchDay") or "") for kill in kills}
    if odd := sorted(day for day in days if not re.fullmatch(r"\d{4}-\d\d-\d\d", day)):
        warnings.append(
            msg("The match day “{day}” is not a date like 2026-08-04, and stays as it is.", day=odd[0][:40])
        )
    name = data["name"].text()
    if not name:
        name = hero_class
        warnings.append("The file gives no name. Tap the name on the sheet to change it.")
    return Reading(things=[partial(_add, name, hero_class, fields, kills, warnings, options.get("namesake"))])


def _own(data: Loose) -> Json:
    for place in data["activePotions"].items():
        gear = GEAR.get(place.text())
        if gear is None or not gear.potion or gear.kind in HEALING:
            raise _wrong(place, msg("a potion that waits for a roll"))
    lowered = {stat: _within(data["lowered"][stat], 0, 0, MAX_POINTS) for stat in STATS}
    return {
        "active": _ids(data["activePotions"]),
        "lowered": {stat: amount for stat, amount in lowered.items() if amount},
        "reviving": data["reviving"].flag(),
    }


def _wrong(place: Loose, expected: Message) -> Rejected:
    refusal = place.wrong(str(expected))
    return bad_file(msg(refusal.words.key, **refusal.words.values | {"expected": expected}), **refusal.values)


def _within(place: Loose, default: int, low: int, high: int) -> int:
    number = place.integer(default)
    if not low <= number <= high:
        raise _wrong(place, msg("a number from {low} to {high}", low=low, high=high))
    return number


def _ids(place: Loose) -> tuple[str, ...]:
    ids = tuple(dict.fromkeys(filter(None, place.texts())))
    if len(ids) > MAX_IDS:
        raise _wrong(place, msg("a list of {limit} entries at most", limit=MAX_IDS))
    return ids


def _counts(place: Loose) -> dict[str, int]:
    return {id: _within(count, 0, 0, MAX_QUANTITY) for id, count in place.fields().items() if count}


def _slots(data: Loose, warnings: list[Words]) -> dict[str, tuple[str, ...]]:
    slots: dict[str, list[str]] = {slot: [] for slot in SLOT_KEYS}
    for listed, key in SLOT_KEYS.items():
        for id in _ids(data[key]):
            slot = GEAR[id].slot if id in GEAR else listed
            if slot != listed:
                warnings.append(
                    msg(
                        "“{id}” was under {was} and is now under {now}.",
                        id=id,
                        was=Message(SLOT_NAMES[listed]),
                        now=Message(SLOT_NAMES[slot]),
                    )
                )
            slots[slot].append(id)
    return {slot: tuple(dict.fromkeys(ids)) for slot, ids in slots.items()}


def _kill(place: Loose) -> Json:
    saved = {key: value.value for key, value in place.fields().items()}
    place["matchDay"].text()  # Refuses a list or an object.
    if place["timestamp"]:
        number = place["timestamp"].number()
        saved["timestamp"] = int(number) if number.is_integer() else number
    return saved


def _add(
    name: str,
    hero_class: str,
    fields: Json,
    saved: list[Json],
    warnings: list[Words],
    choice: str | None,
    act: Act,
) -> Imported:
    name = act.name(name)
    old = _namesake(act, name)
    ask_about_namesakes(choice, [old.name] if old else [])

    def kills(hero: Hero) -> tuple[Kill, ...]:
        return tuple(Kill(act.new_id("x"), hero.id, order, one) for order, one in enumerate(saved))

    if old and choice == "replace":
        owner = old.owner if member_name(act, old.owner) else act.who.id
        hero = replace(
            blank_hero(act, name, hero_class), **fields, id=old.id, seq=old.seq, owner=owner, game=old.game
        )
        change(act, hero, "Sheet loaded from a file", added=kills(hero), removed=kills_of(act, old.id))
    else:
        name = name_apart(act, name, (other.name for other in act.all(HEROES))) if choice else name
        hero = act.put(HEROES, replace(new_hero(act, name, hero_class), **fields))
        for kill in kills(hero):
            act.put(KILLS, kill)
    return Imported(
        hero.id,
        "hero",
        hero.name,
        [
            msg("{name}: {warning}", name=hero.name, warning=as_message(line))
            for line in (*warnings, *_oddities(hero))
        ],
    )


def _namesake(act: Act, name: str) -> Hero | None:
    """The hero of that name whom the sender may replace: their own before any other."""
    found = [
        hero
        for hero in act.all(HEROES)
        if hero.name.casefold() == name.casefold()
        and (act.who.controls(hero.owner) or not member_name(act, hero.owner))
    ]
    return max(found, key=lambda hero: (act.who.is_(hero.owner), hero.seq), default=None)


def _oddities(hero: Hero) -> list[Message]:
    named = dict.fromkeys(
        (*hero.weapons, *hero.armor, *hero.items, *hero.used, *hero.quantities, *hero.charges_used)
    )
    return [
        *(
            msg("“{id}” is unknown, has no effect here, and is kept for the export.", id=id)
            for id in named
            if id not in GEAR
        ),
        *(
            msg(
                "{gear} (“{id}”) is not for the {hero_class} class, but stays on the sheet.",
                gear=gear.title,
                id=gear.id,
                hero_class=CLASS_TITLES[hero.hero_class],
            )
            for gear in hero.barred()
        ),
    ]


def export(act: Act, id: str, format: str) -> Download:
    if format not in ("", "heroquest"):
        raise Rejected("bad_request", "A hero can be exported only in the format “heroquest”.")
    hero = find_hero(act, id)
    data = {
        "name": hero.name,
        "character": hero.hero_class,
        **{key: getattr(hero, stat) for stat, key in NUMBER_KEYS.items()},
        **{key: getattr(hero, slot) for slot, key in SLOT_KEYS.items()},
        "usedSpecialItems": hero.used,
        "itemQuantities": hero.quantities,
        "itemChargesUsed": hero.charges_used,
        "druideShapeShifted": hero.shifted,
        "kills": [kill.saved for kill in kills_of(act, hero.id)],
        **hero.foreign,
    }
    own = {"activePotions": hero.active, "lowered": hero.lowered, "reviving": hero.reviving}
    if any(own.values()):
        data[OWN_KEY] = {key: value for key, value in own.items() if value}
    return Download(
        safe_filename(f"{hero.name}_{hero.hero_class}", "json"),
        orjson.dumps(data, option=orjson.OPT_INDENT_2),
    )

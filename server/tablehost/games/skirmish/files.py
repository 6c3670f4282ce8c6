"""A scenario as a file."""

from collections.abc import Iterable
from functools import partial

import msgspec

from tablehost.games.skirmish import shelf
from tablehost.games.skirmish.catalog import ABILITIES, ARCHETYPES, STATS, TEAMS
from tablehost.games.skirmish.grid import Tile
from tablehost.games.skirmish.scenario import Scenario, problems
from tablehost.kit import Act, Json, Message, Rejected, msg, replace
from tablehost.kit.content.files import File
from tablehost.kit.content.importing import (
    Download,
    Imported,
    Reading,
    ask_about_namesakes,
    name_apart,
    safe_filename,
)
from tablehost.kit.content.library import LIBRARY
from tablehost.kit.content.loose import Loose, bad_file
from tablehost.kit.content.pictures import PICTURES
from tablehost.kit.engine.limits import DEFAULT_LIMITS
from tablehost.kit.engine.validation import located, out_of_bounds

FORMAT = "tablehost-skirmish"


def export(act: Act, id: str, format: str) -> Download:
    if format not in ("", "json", "scenario", "skirmish", FORMAT):
        raise Rejected("bad_request", "A scenario is exported in one format, `skirmish`.")
    scenario = shelf.load(act, id)
    data = msgspec.json.encode({"format": FORMAT, **msgspec.to_builtins(scenario)})
    return Download(safe_filename(scenario.name, "skirmish.json"), msgspec.json.format(data) + b"\n")


def read_file(file: File, options: dict[str, str]) -> Reading:
    found = file.json.items()
    if not found or not all(one["terrain"] and one["format"].text(FORMAT) == FORMAT for one in found):
        raise bad_file("This is not a skirmish scenario. One has `terrain`, `zones` and `units` at the top.")
    return Reading(things=[partial(_shelve, _scenario(one), options.get("namesake")) for one in found])


def _scenario(data: Loose) -> Scenario:
    objective = _tile(data["objective"]) if data["objective"] else None
    implied = "hold_objective" if objective else "eliminate"
    fields = {
        "name": _name(data["name"]) or shelf.UNTITLED,
        "description": data["description"].text(),
        "terrain": [row.text().upper() for row in data["terrain"].items()],
        "zones": {team: [_tile(tile) for tile in data["zones"][team].items()] for team in TEAMS},
        "units": [_recruit(unit) for unit in data["units"].items()],
        "goal": _choice(data["goal"], ("eliminate", "hold_objective")) if data["goal"] else implied,
        "objective": objective,
        "rounds": _typed(data["rounds"], 2),
    }
    try:
        return msgspec.convert(fields, Scenario)
    except msgspec.ValidationError as error:
        fault, path = located(error)
        if cause := out_of_bounds(fault, path):
            raise bad_file(cause) from None
        raise bad_file(msg("Not a usable scenario: {cause}.", cause=fault)) from None


def _recruit(data: Loose) -> Json:
    """A missing stat stays missing, and is reported: a guess would change the scenario unnoticed."""
    return {
        "team": _choice(data["team"], TEAMS),
        "archetype": _choice(data["archetype"], ARCHETYPES),
        "name": _name(data["name"]),
        "abilities": list(dict.fromkeys(_choice(one, ABILITIES) for one in data["abilities"].items())),
        "art": data["art"].text() or None,
        **{stat: _typed(data[stat], None) for stat in STATS},
    }


def _wrong(place: Loose, expected: Message) -> Rejected:
    refusal = place.wrong(str(expected))
    return bad_file(msg(refusal.words.key, **refusal.words.values | {"expected": expected}), **refusal.values)


def _name(data: Loose) -> str:
    if len(data.text()) > DEFAULT_LIMITS.max_name_chars:
        raise _wrong(data, msg("a name of at most {limit} characters", limit=DEFAULT_LIMITS.max_name_chars))
    return data.text()


def _typed(data: Loose, default: int | None) -> float | None:
    if not data:
        return default
    number = data.number(None)
    return int(number) if number == int(number) else number


def _choice(data: Loose, choices: Iterable[str]) -> str:
    word = data.text().lower().replace(" ", "_")
    if word not in choices:
        raise _wrong(data, msg("one of {choices}", choices=tuple(choices)))
    return word


def _tile(data: Loose) -> Tile:
    parts = data.items()
    if len(parts) != 2:
        raise data.wrong("a tile as [x, y]")
    return parts[0].integer(None), parts[1].integer(None)


def _room_for(act: Act, name: str, choice: str | None) -> tuple[str, str]:
    """The id and the name to store a scenario under."""
    entries = sorted(act.all(LIBRARY), key=lambda entry: -entry.time)
    namesakes = [entry for entry in entries if entry.name.casefold() == name.casefold()]
    own = [entry for entry in namesakes if shelf.may_change(act, act.who, entry.id)]
    ask_about_namesakes(choice, [entry.name for entry in own])
    if own and choice == "replace":
        return own[0].id, name
    return act.new_id("s"), name_apart(act, name, (entry.name for entry in entries)) if choice else name


def _shelve(scenario: Scenario, choice: str | None, act: Act) -> Imported:
    """Importing the same file twice gives one scenario. One that differs is replaced only on request."""
    lost = [unit for unit in scenario.units if unit.art and not act.get(PICTURES, unit.art)]
    scenario = replace(
        scenario, units=tuple(replace(u, art=None) if u in lost else u for u in scenario.units)
    )
    blob = shelf.as_entry("", scenario).entry.blob
    id = next((entry.id for entry in act.all(LIBRARY) if entry.blob == blob), None)
    if id is None:
        id, name = _room_for(act, act.name(scenario.name), choice)
        scenario = shelf.store(act, id, replace(scenario, name=name))
    warnings = [
        msg("{name} is unfinished. {problem}", name=scenario.name, problem=problem.words or problem.message)
        for problem in problems(scenario)
    ]
    if lost:
        names = tuple(unit.name for unit in lost)
        warnings.append(
            msg(
                "{name}: the art of {units} did not come along. Upload it again.",
                name=scenario.name,
                units=names,
            )
        )
    return Imported(id, shelf.KIND, scenario.name, warnings)

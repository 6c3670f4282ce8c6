"""What `tablehost schema` prints: the frames, and every installed game's commands, queries and views."""

from collections.abc import Mapping
from typing import Any, get_args, get_type_hints

import msgspec

from tablehost.kit import Game, Json, Single
from tablehost.kit.common.settings import SETTINGS
from tablehost.kit.engine.state import Shown
from tablehost.tables.catalog import installed_games
from tablehost_protocol.schema import frame_schema

EVERY_COMMAND_TAKES: Json = {
    "faces": {"type": "array", "items": {"type": "integer"}, "description": "The faces of real dice."},
    "expect": {"description": "As an offer carries it. The command is refused once that has moved on."},
}


def full_schema() -> Json:
    games = {name: game_schema(game, f"#/games/{name}") for name, game in installed_games().items()}
    return frame_schema() | {"games": games}


def game_schema(game: Game, place: str = "#") -> Json:
    """`place` is where it will stand in its document, for references.

    A view is listed under its collection, and a single value as `table.<id>`.
    """
    views = {name: _view_of(game, shown) for name, shown in game.shown.items() if shown.show}
    sections: dict[str, Mapping[str, Any]] = {
        "commands": game.by_name,
        "queries": {kind.query: kind for kind in game.queries},
        "views": views,
    }
    kinds = [kind for section in sections.values() for kind in section.values()]
    schemas, definitions = msgspec.json.schema_components(kinds, ref_template=place + "/$defs/{name}")
    in_turn = iter(schemas)
    found = {title: {name: next(in_turn) for name in section} for title, section in sections.items()}
    for reference in found["commands"].values():
        definitions[reference["$ref"].rpartition("/")[2]]["properties"] |= EVERY_COMMAND_TAKES
    return {"title": game.title, **found, "$defs": definitions}


def _view_of(game: Game, shown: Shown) -> Any:
    """What its `show` is declared to return."""
    if isinstance(shown.collection, Single) and shown.collection.id == SETTINGS.id:
        return game.settings
    returned = get_type_hints(shown.show, include_extras=True).get("return", Any)
    choices = get_args(returned)
    return choices[0] if len(choices) == 2 and choices[1] is type(None) else returned

"""`tablehost schema` describes every command and view, and the games keep to it."""

import json

from jsonschema import Draft202012Validator
from typer.testing import CliRunner

from tablehost.cli import app
from tablehost.schema import game_schema
from tablehost.tables.catalog import installed_games
from tablehost.testing import check_odd_arguments
from tests.support.games import every_game


def faults(document, reference, value):
    return [error.message for error in Draft202012Validator(document | reference).iter_errors(value)]


def test_it_prints_every_command_and_view():
    printed = json.loads(CliRunner().invoke(app, ["schema"]).output)

    assert "ServerFrame" in printed["$defs"]
    for name, game in installed_games().items():
        assert printed["games"][name]["commands"].keys() == game.by_name.keys()
    nimble = printed["games"]["nimble"]
    assert faults(printed, nimble["commands"]["dice.roll"], {"formula": "d6", "faces": [3]}) == []
    assert faults(printed, nimble["commands"]["dice.roll"], {}) == ["'formula' is a required property"]
    assert "'at' is a required property" in faults(printed, nimble["views"]["tokens"], {})


@every_game
def test_views_and_offers_fit_their_schemas(game):
    schema, sim = game_schema(game), check_odd_arguments(game, steps=150).sim
    for member, screen in sim.screens.items():
        for collection, entities in screen.view.items():
            for id, shown in entities.items():
                name = f"table.{id}" if collection == "table" else collection
                assert faults(schema, schema["views"][name], shown) == [], name
        for offer in sim.offers(member):
            assert faults(schema, schema["commands"][offer["name"]], offer["args"]) == []

"""What earlier releases stored and promised still holds. `scripts/freeze` adds a release's fixtures."""

import dataclasses
import json
import zipfile

import pytest
from jsonschema import Draft202012Validator

from tablehost.store.sqlite import FILENAME
from tablehost.tables.catalog import game_named
from tablehost.testing import Sim
from tablehost_client import Member
from tablehost_protocol.schema import frame_schema
from tests.compat.freeze import FIXTURES, freeze
from tests.support.checks import eventually, refusal
from tests.support.server import Server

# Offers follow today's rules.
FREE_TO_CHANGE = ("offers",)


def named(pattern):
    """The kept fixtures, and None for one that is made on the spot, which proves the freezing itself."""
    paths = [None, *sorted(FIXTURES.glob(pattern))]
    return pytest.mark.parametrize("path", paths, ids=lambda p: f"{p.parent.name}-{p.stem}" if p else "fresh")


def missing(old, new, path=""):
    """Where `new` no longer holds what `old` did. It may hold more fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        keys = [key for key in old if key not in FREE_TO_CHANGE]
        return [lost for key in keys for lost in missing(old[key], new.get(key, ...), f"{path}/{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [lost for pair in zip(old, new, strict=True) for lost in missing(*pair, f"{path}[]")]
    return [] if old == new else [path]


def test_a_view_may_gain_fields_but_not_lose_or_change_them():
    old = {"a": [{"hp": 1, "offers": [1]}], "b": None, "c": 1}
    assert missing(old, {"a": [{"hp": 2, "offers": [], "new": 0}], "c": 1}) == ["/a[]/hp", "/b"]


@named("*/*.zip")
async def test_a_stored_table_opens_as_its_members_left_it(path, tmp_path, example_env):
    if path is None:
        await freeze(tmp_path, ["liars"], example_env)
        path = tmp_path / "liars.zip"
    server = Server(tmp_path, env=example_env)
    with zipfile.ZipFile(path) as fixture:
        fixture.extract(FILENAME, server.data)
        expected, export = json.loads(fixture.read("expected.json")), fixture.read("export.zip")
    ack = expected["ack"]
    with server:
        for seat in expected["members"]:
            async with Member(server.url, seat["token"]) as member:
                view = await member.view(at=ack["seq"])
            assert missing(seat["view"], view) == []
            assert all(
                view[name].keys() == seen.keys() for name, seen in seat["view"].items() if name != "table"
            )
        async with Member(server.url, expected["members"][0]["token"]) as gm, server.host() as host:
            assert await gm.send("dice.roll", {"formula": "d20"}, id="frozen") == ack
            assert (await gm.send("table.rewind", {"to": ack["seq"] // 2}))["seq"] > ack["seq"]
            assert (await host.restore(export))["id"] != gm.table


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("0.1.0/*.zip")), ids=lambda path: path.stem)
def test_0_1_0_would_refuse_what_is_written_now(path):
    game = game_named(path.stem)
    released = dataclasses.replace(game, version=1, upgrades={})
    with refusal("newer_data"):
        released.evolve(released.empty(), Sim(game, "demo").events[0])


@named("*/protocol.schema")
async def test_the_protocol_still_fits_an_earlier_schema(path, party):
    old, new = (json.loads(path.read_text()) if path else frame_schema())["$defs"], frame_schema()["$defs"]
    for name, frame in old.items():
        assert frame.get("properties", {}).keys() <= new[name].get("properties", {}).keys()
    for choice in old["ClientFrame"]["anyOf"]:
        name = choice["$ref"].rpartition("/")[2]
        assert set(new[name]["required"]) <= set(old[name]["required"])

    live = await party.connect(party.player, hooks=("called",))
    await party.gm.do("liars.bid", count=1, face=1)
    await live.do("liars.call")
    with refusal("no_bid"):
        await live.do("liars.call")
    await live.write({"type": "ping"})
    kinds = {"snapshot", "update", "ack", "rejected", "hook", "presence", "pong"}
    await eventually(lambda: {frame["type"] for frame in live.frames} >= kinds)
    validator = Draft202012Validator({"$defs": old, "$ref": "#/$defs/ServerFrame"})
    assert [error.message for frame in live.frames for error in validator.iter_errors(frame)] == []

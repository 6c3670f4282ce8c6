"""Everything that a release offered to programs is still there."""

import gzip
import inspect
import json
import runpy
import subprocess
import sys
from contextlib import suppress
from enum import EnumType
from importlib import import_module
from random import Random

import msgspec
import pytest

from tablehost.kit import Rejected
from tablehost.tables.catalog import game_named
from tablehost.tables.log import decode_event
from tablehost.testing import Sim
from tablehost.testing.moves import improvised, offered, pick
from tests.compat import surface
from tests.compat.freeze import FIXTURES

RELEASES = sorted(FIXTURES.iterdir())
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def frozen(path):
    return json.loads(gzip.decompress(path.read_bytes()))


def offered_by(release, part):
    return frozen(release / "surface.json.gz")[part]


def broken_calls(old, function):
    """The ways to call it that were good, and no longer are."""
    new = surface.parameters(function)
    bare = [name.strip(":=") for name in new]
    placed = [name.rstrip("=") for name in old if name[0] not in ":*"]
    renamed = {"hall": "registry", "frontage": "routes"} if inspect.isclass(function) else {}
    was = {renamed.get(name.strip(":="), name.strip(":=")): name for name in old}
    now_placed = [name.rstrip("=") for name in new if name[0] not in ":*"]
    if now_placed[: len(placed)] != [renamed.get(name, name) for name in placed]:
        yield "has its arguments in another order"
    yield from (f"lost {name}" for name in was if name not in bare)
    for name, listed in zip(bare, new, strict=True):
        if listed[-1] != "=" and name[0] != "*" and was.get(name, "=")[-1] == "=":
            yield f"needs {name}"


def losses(name, old, thing):
    # An enum's signature is Python's own, and differs between its versions.
    if "parameters" in old and not isinstance(thing, EnumType):
        yield from (f"{name} {fault}" for fault in broken_calls(old["parameters"], thing))
    for member, inner in old.get("members", {}).items():
        if hasattr(thing, member):
            yield from losses(f"{name}.{member}", inner, getattr(thing, member))
        else:
            yield f"{name}.{member} is gone"


def test_a_changed_signature_is_noticed():
    assert list(broken_calls(["a", "b="], lambda a, b=1, c=2: 0)) == []
    assert list(broken_calls(["a", "b="], lambda b, a, c: 0)) == [
        "has its arguments in another order",
        "needs b",
        "needs c",
    ]
    assert list(broken_calls(["a", ":b="], lambda a: 0)) == ["lost b"]


@each_release
def test_every_module_has_its_names(release):
    lost = [
        loss
        for module, names in offered_by(release, "python").items()
        for loss in losses(module, {"members": names}, import_module(module))
    ]
    assert not lost, "\n".join(lost)


@pytest.mark.parametrize(
    "program",
    [
        "import tablehost.kit; tablehost.kit.cards.post",
        "from tablehost.kit import dice, library; dice.Dice, dice.Die, library.new_entry",
        "from tablehost.kit.roster import *; assert TOKENS.name == 'member_tokens' and MEMBERS",
        "from tablehost.kit.dice import *; Dice, total_of",
        "from tablehost.kit.map import tokens; tokens.clamp, tokens.enter_scene",
        "from tablehost import upkeep; from tablehost.settings import Settings; Settings(port=1)",
        "from tablehost.kit import Game; from tablehost.games.travel import GAME; own = GAME.frontage; "
        "assert Game(name='', title='', blurb='', templates={}, frontage=own).routes is own is not None",
    ],
)
def test_a_released_import_works_as_a_program_s_first(program):
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@each_release
def test_every_route_and_flag_stays(release):
    now = surface.routes()
    # A mounted folder may have become a route that takes any path below it.
    below = tuple(
        route.removesuffix("{name:path}").replace("GET", "ANY") for route in now if ":path}" in route
    )
    assert [
        old for old in offered_by(release, "routes") if old not in now and not f"{old}/".startswith(below)
    ] == []
    assert set(offered_by(release, "flags")) <= set(surface.flags())


def narrowed(old, new):
    wider = {
        "enum": lambda was, now: set(was) <= set(now),
        "required": lambda was, now: set(now) <= set(was or ()),
        "min": lambda was, now: now <= was,
        "max": lambda was, now: now >= was,
    }
    for bound, now in new.items():
        was = old.get(bound)
        if (was is None and bound != "required") or not wider.get(bound, wider.get(bound[:3]))(was, now):
            yield bound


@each_release
def test_every_command_takes_what_it_took(release):
    faults = []
    for game, commands in offered_by(release, "arguments").items():
        today = surface.arguments(game_named(game))
        for name, places in commands.items():
            for place, bounds in places.items():
                now = today.get(name, {}).get(place)
                faults += [
                    (game, name, place, what) for what in (["gone"] if now is None else narrowed(bounds, now))
                ]
    assert faults == []


@pytest.mark.parametrize(
    "path", sorted(FIXTURES.glob("*/*.played.json.gz")), ids=lambda path: f"{path.parent.name}-{path.name}"
)
def test_a_long_game_shows_every_field_that_it_did_and_plays_on(path):
    game, played = game_named(path.name.partition(".")[0]), frozen(path)
    events = [decode_event(msgspec.json.encode(event)) for event in played["events"]]
    state, lost = game.empty(), []
    for event in events:
        game.evolve(state, event)
        if due := {field for field, seq in played["fields"].items() if seq == state.seq}:
            lost += due.difference(surface.view_fields(game, state))
    assert lost == []

    sim, random = Sim(game, events=events), Random(0)
    for _ in range(40):
        view = sim.screens[sim.gm].view
        name, args = pick(random, [*offered(view), *improvised(random, view, sim.gm)])
        with suppress(Rejected):
            sim.do(sim.gm, name, **args)
    assert sim.seq > len(events) + 10


@each_release
def test_the_released_example_plays_unchanged(release):
    sim = Sim(runpy.run_path(release / "liars-dice/tablehost_liars/__init__.py")["GAME"], "demo")
    mira = sim.join("player", "Mira")
    sim.do(mira, "liars.bid", count=16, face=6)
    assert sim.refused(sim.gm, "liars.bid", count=1, face=1).message == "Bid more than 16 × 6."

    sim.advance(60)

    assert sim.view(mira)["cups"][mira]["losses"] == 1


def test_a_game_that_splices_the_first_release_s_tuples_still_fights():
    field = runpy.run_path(FIXTURES / "0.1.0/field.py")["Field"]()
    hero = field.make("hero", "hero", initiative=5)
    scene = field.as_gm("scene.create", name="Cave")["scene"]
    goblin = field.make("goblin", scene=scene, initiative=1)
    assert field.creature(goblin, field.player) is None

    field.as_gm("scene.show", scene=scene)
    field.as_gm("combat.start")
    field.as_gm("creature.edit", creature=goblin, set={"initiative": 9})
    assert field.view(field.player)["table"]["order"]["turns"] == [
        {"creatures": [goblin]},
        {"creatures": [hero]},
    ]

    field.as_gm("scene.delete", scene=scene)
    assert field.view(field.player)["table"]["order"]["turns"] == [{"creatures": [hero]}]

"""Modules compose into a game, and look things up without scanning."""

from dataclasses import replace as remade

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablehost.kit import Collection, Command, Entity, Game, Index, Module, Single, Value
from tablehost.kit.common.chat import Say
from tablehost.kit.common.settings import Settings
from tablehost.kit.engine.act import Occasion
from tablehost.kit.engine.module import BadModules
from tablehost.kit.modules import TURNS
from tablehost.testing import Sim


class Sheep(Entity, frozen=True):
    pen: int


class Shepherd(Value, frozen=True):
    pass


SHEEP, SHEPHERD = Collection("sheep", Sheep), Single("shepherd", Shepherd)
BY_PEN = Index(SHEEP, "pen")
HERDED = Occasion[int]("sheep were herded")


class Herd(Command, frozen=True):
    """A pen of None sells the sheep."""

    command = "herd"
    moves: tuple[tuple[str, int | None], ...]

    def run(self, act):
        for id, pen in self.moves:
            act.drop(SHEEP, id) if pen is None else act.put(SHEEP, Sheep(id, pen))
            act.find(BY_PEN, 0)
        act.tell(HERDED, len(self.moves))
        changed = [(id, old and old.pen, new and new.pen) for id, old, new in act.changed(SHEEP)]
        return {
            "first": [one.id for one in act.find(BY_PEN, 0)],
            "count": act.count(SHEEP),
            "changed": changed,
        }


def game_of(*modules, **more):
    return Game(name="farm", title="Farm", blurb="", templates={}, modules=modules, **more)


def farm(shown=lambda: None):
    def show_shepherd(state, viewer, shepherd):
        shown()
        return {"first": [one.id for one in state.find(BY_PEN, 0)]}

    return Module("farm", collections=(SHEEP.unshown(), SHEPHERD.shown_by(show_shepherd)), commands=(Herd,))


def test_a_module_brings_those_that_it_needs():
    assert {"combat.next", "token.move", "scene.show", "chat.say"} <= game_of(TURNS).by_name.keys()
    assert "scene.show" not in game_of().by_name


class Shout(Say, frozen=True):
    pass


@pytest.mark.parametrize(
    ("module", "cause"),
    [
        (Module("loud", commands=(Shout,)), "'chat' and 'loud' both have the command chat.say"),
        (Module("twin", collections=(Collection("notes", Sheep).unshown(),)), "the collection notes"),
        (Module("lost", commands=(Herd,), replaces=(Herd,)), "which no earlier one has"),
    ],
)
def test_two_things_of_one_name_are_an_error(module, cause):
    with pytest.raises(BadModules, match=cause):
        game_of(module)


def test_a_module_may_say_that_it_replaces_something():
    assert game_of(Module("loud", commands=(Shout,), replaces=(Say,))).by_name["chat.say"] is Shout


def test_settings_of_unrelated_modules_are_merged():
    class Weather(Settings, frozen=True):
        rain: bool = False

    class Storm(Settings, frozen=True):
        rain: int = 3

    sim = Sim(game_of(TURNS, Module("weather", settings=Weather)))
    sim.do(sim.gm, "settings.change", set={"rain": True, "tracker_position": "left"})

    shown = sim.view(sim.gm)["table"]["settings"]
    assert (shown["rain"], shown["tracker_position"], shown["spectator_chat"]) == (True, "left", False)
    with pytest.raises(BadModules, match="rain"):
        game_of(Module("weather", settings=Weather), Module("storm", settings=Storm))


def test_listeners_run_at_once_and_later_modules_settle_first():
    calls = []

    def noting(name, *needs):
        listener = HERDED.calls(lambda act, count: calls.append(f"{name} heard {count}"))
        return Module(name, needs=needs, listeners=(listener,), after=(lambda act: calls.append(name),))

    # A copy of a game has each of them once too.
    sim = Sim(remade(game_of(noting("wolves", noting("dogs", farm()))), title="Copy"))
    calls.clear()
    sim.do(sim.gm, "herd", moves=[("a", 0)])
    assert calls == ["dogs heard 1", "wolves heard 1", "wolves", "dogs"]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.lists(st.tuples(st.sampled_from("abcd"), st.sampled_from([None, 0, 1])), max_size=4)))
def test_an_index_finds_what_a_scan_would(commands):
    sim, pens = Sim(game_of(farm())), {}
    for moves in commands:
        before, pens = pens, {id: pen for id, pen in (pens | dict(moves)).items() if pen is not None}
        first = sorted(id for id in pens if pens[id] == 0)

        result = sim.do(sim.gm, "herd", moves=moves)

        changed = [[id, before.get(id), pens.get(id)] for id in dict(moves) if id in before or id in pens]
        assert result == {"first": first, "count": len(pens), "changed": changed}
        assert sim.screens[sim.gm].view["table"]["shepherd"]["first"] == first


def test_a_view_that_looks_up_is_not_shown_again_for_other_entities():
    shows = []
    sim = Sim(game_of(farm(lambda: shows.append(1))), verify=False)
    shows.clear()
    sim.do(sim.gm, "herd", moves=[("a", 1)])
    assert shows == []
    sim.do(sim.gm, "herd", moves=[("a", 0)])
    assert shows == [1]

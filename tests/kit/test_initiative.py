"""The kit's `initiative.roll`, in a game without rules."""

from dataclasses import replace

from tablehost.kit import Game
from tablehost.kit.combat.initiative import RollInitiative
from tablehost.kit.creatures.model import Creature
from tablehost.kit.creatures.tokens import enter_scene
from tablehost.kit.modules import TABLETOP
from tablehost.testing import Sim


def demo(act):
    for name in ("Ada", "Bo"):
        enter_scene(act, Creature(id=name, name=name, kind="hero", hp=5, max_hp=5))


GAME = Game(
    name="plain",
    title="Plain",
    blurb="",
    templates={"demo": demo},
    modules=(TABLETOP,),
    commands=(RollInitiative,),
)


def test_a_roll_places_the_creature_and_a_player_has_only_one():
    sim = Sim(GAME, "demo")
    mira = sim.join("player", "Mira")
    sim.do(mira, "creature.claim", creature="Bo")
    sim.do(sim.gm, "initiative.roll", creature="Ada", faces=[10])
    sim.do(sim.gm, "combat.start")

    card = sim.do(mira, "initiative.roll", creature="Bo", advantage=1, faces=[3, 17])["card"]

    seen = sim.view(mira)
    assert (seen["cards"][card]["title"], seen["cards"][card]["total"]) == ("Bo: Initiative", 17)
    assert [turn["creatures"] for turn in seen["table"]["order"]["turns"]] == [["Bo"], ["Ada"]]
    assert sim.refused(mira, "initiative.roll", creature="Bo").code == "already_rolled"
    sim.do(sim.gm, "initiative.roll", creature="Bo", faces=[2])
    assert sim.view(mira)["creatures"]["Bo"]["initiative"] == 2


def test_a_game_gives_its_own_formula():
    class TwoDice(RollInitiative, frozen=True):
        def formula(self, state, creature):
            return f"2d6+{creature.hp}"

    sim = Sim(replace(GAME, commands=(TwoDice,)), "demo")
    sim.do(sim.gm, "initiative.roll", creature="Ada", faces=[1, 2])

    assert sim.view(sim.gm)["creatures"]["Ada"]["initiative"] == 8

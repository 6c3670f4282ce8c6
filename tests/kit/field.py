"""The kit's creatures, turn order and map with no game's rules on top."""

from tablehost.kit import Command, Game
from tablehost.kit.creatures.model import Creature
from tablehost.kit.creatures.tokens import enter_scene
from tablehost.kit.modules import TURNS
from tablehost.testing import Sim


class Make(Command, frozen=True):
    command = "make"
    creature: Creature
    scene: str | None = None
    at: tuple[int, int] | None = None

    def run(self, act):
        return {"id": enter_scene(act, self.creature, self.scene, self.at).id}


GAME = Game(
    name="plain",
    title="Plain",
    blurb="",
    modules=(TURNS,),
    commands=(Make,),
    templates={},
)


class Field(Sim):
    """A creature's id is the name that it was made with."""

    def __init__(self):
        super().__init__(GAME)
        self.player = self.join("player")

    def make(self, id, kind="npc", scene=None, at=None, **more):
        creature = {"id": id, "name": id, "kind": kind, "hp": 10, "max_hp": 10, **more}
        return self.do(self.gm, "make", creature=creature, scene=scene, at=at)["id"]

    def as_gm(self, command, /, **args):
        return self.do(self.gm, command, **args)

    def creature(self, id, member=None):
        return self.view(member or self.gm)["creatures"].get(id)

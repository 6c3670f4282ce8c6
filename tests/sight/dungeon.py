"""A table of Any game on a scene with sight."""

from tablehost.kit.creatures.eyes import EYES
from tablehost.kit.map.cells import Cells
from tablehost.kit.map.ground import explored_cells
from tablehost.kit.map.model import SCENES
from tablehost.testing import Sim


class Dungeon(Sim):
    def __init__(self, cols=12, rows=6, picture=False, **options):
        super().__init__("generic", **options)
        self.player = self.join("player", "Mira")
        art = self.picture(self.gm, cols * 70, rows * 70) if picture else None
        self.scene = self.as_gm("scene.create", name="Crypt", cols=cols, rows=rows, picture=art)["scene"]
        self.edit(sight=True)

    def as_gm(self, command, /, **args):
        return self.do(self.gm, command, **args)

    def here(self, command, /, **args):
        return self.as_gm(command, scene=self.scene, **args)

    def edit(self, **fields):
        self.here("scene.edit", set=fields)

    def show(self):
        self.here("scene.show")

    def wall(self, *points, kind="wall"):
        return self.here("wall.add", points=points, kind=kind)["wall"]

    def partition(self, x, kind="door"):
        """A wall across the scene, with an opening in row 2."""
        self.wall((x, 0), (x, 2))
        self.wall((x, 3), (x, 6))
        return self.wall((x, 2), (x, 3), kind=kind)

    def hero(self, at, owner=None, name="Pip"):
        return self.monster(at, name, kind="hero", owner=owner or self.player)

    def monster(self, at, name="Ghoul", **more):
        fields = {"kind": "npc", "max_hp": 10, "actions": [{"name": "Bite", "formula": "1d6"}], **more}
        return self.here("creature.create", name=name, at=at, **fields)["creature"]

    def step(self, creature, to):
        return {"moves": [{"token": f"{self.scene}.{creature}", "to": to}]}

    def move(self, creature, to, by=None):
        return self.do(by or self.player, "token.move", **self.step(creature, to))

    def tokens(self, member=None):
        shown = self.view(member or self.player)["tokens"].values()
        return {token["creature"]: tuple(token["at"]) for token in shown}

    def in_view(self):
        return set(Cells.union(Cells.unpacked(eye.cells) for eye in self.state.all(EYES)))

    def explored(self):
        return set(explored_cells(self.state, self.state.get(SCENES, self.scene)))

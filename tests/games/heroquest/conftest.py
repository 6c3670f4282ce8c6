import json

import pytest

from tablehost.testing import Sim


class Pass:
    """One hero, played by their owner."""

    def __init__(self, sim, owner, id):
        self.sim, self.owner, self.id = sim, owner, id

    def __getitem__(self, field):
        return self.sim.view(self.sim.gm)["heroes"][self.id][field]

    def do(self, command, **args):
        return self.sim.do(self.owner, command, hero=self.id, **args)

    def refused(self, command, **args):
        return self.sim.refused(self.owner, command, hero=self.id, **args).code

    def roll(self, kind, *faces):
        card = self.do("hero.roll", kind=kind, faces=faces)["card"]
        return self.sim.view(self.owner)["cards"][card]

    @property
    def numbers(self):
        return tuple(self[field] for field in ("attack_dice", "defense_dice", "body", "intelligence"))

    @property
    def file(self):
        return json.loads(self.sim.export(self.owner, self.id, "heroquest").data)


@pytest.fixture
def sim():
    return Sim("heroquest")


@pytest.fixture
def new(sim):
    def create(hero_class, *gear):
        owner = sim.join()
        hero = Pass(sim, owner, sim.do(owner, "hero.create", name="Ragna", **{"class": hero_class})["hero"])
        for item in gear:
            hero.do("hero.equip", item=item)
        return hero

    return create


@pytest.fixture
def load(sim):
    def read(data):
        owner = sim.join()
        report = sim.import_file(owner, "held.json", data)
        return Pass(sim, owner, report["imported"][0]["id"]), report["warnings"]

    return read

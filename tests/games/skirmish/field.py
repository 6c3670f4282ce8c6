"""A small scenario, and a table where units stand wherever a test wants them."""

from tablehost.games.skirmish.model import UNITS
from tablehost.kit import Command
from tablehost.testing import Sim

STATS = {"defender": (12, 3, 4, 2), "striker": (8, 5, 1, 3), "support": (7, 2, 2, 3), "scout": (5, 3, 1, 5)}
ABILITIES = {"defender": ["buff"], "striker": ["area_damage"], "support": ["heal", "buff"], "scout": []}
A_DEFENDER, A_STRIKER, A_SUPPORT, A_SCOUT = (f"alpha-{number}" for number in range(1, 5))
B_DEFENDER, B_STRIKER, B_SUPPORT, B_SCOUT = (f"bravo-{number}" for number in range(1, 5))

DUEL = {
    "name": "Duel",
    "terrain": ["." * 8] * 8,
    "zones": {"alpha": [[0, y] for y in range(4)], "bravo": [[7, y] for y in range(4)]},
    "units": [
        {
            "team": team,
            "archetype": archetype,
            "name": f"{team} {archetype}",
            "abilities": ABILITIES[archetype],
            **dict(zip(("health", "attack", "defense", "speed"), stats, strict=True)),
        }
        for team in ("alpha", "bravo")
        for archetype, stats in STATS.items()
    ],
}


def ground(tiles):
    return ["".join(tiles.get((x, y), ".") for x in range(8)) for y in range(8)]


class Arrange(Command, frozen=True):
    command = "test.arrange"
    units: dict

    def run(self, act):
        for id, fields in self.units.items():
            if fields is None:
                act.drop(UNITS, id)
            else:
                act.edit(UNITS, id, **(fields if isinstance(fields, dict) else {"at": fields}))


class Field(Sim):
    """`alpha` and `bravo` are the two players. `placed` maps an id to a tile, to fields, or to None."""

    def __init__(self, placed=None, tiles=None, **changes):
        super().__init__("skirmish")
        self.alpha, self.bravo = self.join("player", "Mira"), self.join("player", "Bram")
        content = {**DUEL, "terrain": ground(tiles or {}), **changes}
        self.scenario = self.do(self.gm, "scenario.save", content=content)["scenario"]
        self.do(self.alpha, "match.start", scenario=self.scenario, seats={"bravo": self.bravo})
        self.run(self.gm, Arrange(placed or {}))

    @property
    def match(self):
        return self.view(self.gm)["table"]["match"]

    @property
    def units(self):
        return self.view(self.gm)["units"]

    def order(self, command, unit, **args):
        return self.do(getattr(self, unit[:5]), f"unit.{command}", unit=unit, **args)

    def denied(self, command, unit, **args):
        return self.refused(getattr(self, unit[:5]), f"unit.{command}", unit=unit, **args).code

    def end(self, turns=1):
        for _ in range(turns):
            self.do(self.gm, "turn.end")

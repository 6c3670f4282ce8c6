"""A simulated Shadowdark table with a GM and a player."""

from tablehost.testing import Sim


class Table(Sim):
    def __init__(self, template=None):
        super().__init__("shadowdark", template)
        self.player = self.join("player", "Mira")

    def pc(self, name="Wren", hp=8, **sheet):
        sheet = {"allegiance": "ally", "attacks": [{"name": "Sword", "bonus": 2, "damage": "1d8"}], **sheet}
        return self.do(self.player, "creature.create", name=name, kind="hero", max_hp=hp, sheet=sheet)[
            "creature"
        ]

    def foe(self, name="Brute", hp=10, hidden=False, **sheet):
        sheet = {
            "armor": 13,
            "attacks": [{"name": "club", "bonus": 3, "damage": "1d6+1", "quantity": 2}],
            **sheet,
        }
        return self.do(self.gm, "creature.create", name=name, max_hp=hp, hidden=hidden, sheet=sheet)[
            "creature"
        ]

    def use(self, creature, targets, *faces, action="a0", **more):
        """The GM's view of the card."""
        return self.card(
            self.do(
                self.gm, "action.use", creature=creature, action=action, targets=targets, faces=faces, **more
            )["card"]
        )

    def hit(self, creature, change, *faces):
        return self.do(self.gm, "creature.adjust", creatures=[creature], change=change, faces=faces)["card"]

    def card(self, id, member=None):
        return self.view(member or self.gm)["cards"][id]

    def creature(self, id, member=None):
        return self.view(member or self.gm)["creatures"][id]

    def named(self):
        return {creature["name"]: creature for creature in self.view(self.gm)["creatures"].values()}

    def order(self):
        return [
            self.creature(turn["creatures"][0])["name"]
            for turn in self.view(self.gm)["table"]["order"]["turns"]
        ]

    def acting(self):
        return self.order()[self.view(self.gm)["table"]["combat"]["active"]]

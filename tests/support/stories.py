"""A night at the Sleepless Mill, and a way to put a simulated past on a server."""

import time

from bench.archives import archive_of
from tablehost.testing import Sim
from tablehost_client import join

DAY = 24 * 3600


class Mill(Sim):
    def __init__(self):
        super().__init__("nimble", "adventure", verify=False)
        self.mira, self.bram = self.join("player", "Mira"), self.join("player", "Bram")

    def named(self, collection, name):
        found = self.view(self.gm)[collection].values()
        return next(one for one in found if name in (one.get("name"), one.get("title"), one.get("known_as")))

    def read_out(self, page, **more):
        self.do(self.gm, "note.reveal", note=self.named("notes", page)["id"], passage=0, **more)

    def walk(self, *places):
        pip = self.named("creatures", "Pip")["id"]
        token = next(id for id, one in self.view(self.gm)["tokens"].items() if one["creature"] == pip)
        for at in places:
            self.do(self.gm, "token.move", moves=[{"token": token, "to": at}])

    def create(self, name, hp, kind="npc", formula="1d6", **more):
        actions = [{"name": "Club", "formula": formula}]
        fields = {"name": name, "kind": kind, "max_hp": hp, "actions": actions, "at": [5, 9]}
        return self.do(self.gm, "creature.create", **fields, **more)["creature"]

    def hit(self, attacker, target, *faces):
        action = self.view(self.gm)["creatures"][attacker]["actions"][0]["id"]
        args = {"creature": attacker, "action": action, "targets": [target], "confirm": True}
        card = self.do(self.gm, "action.use", **args, faces=faces)["card"]
        if self.view(self.gm)["cards"][card].get("chain_open"):
            self.do(self.gm, "card.roll_again", card=card, faces=[2])
        self.do(self.gm, "card.apply", card=card)
        return card

    def play_a_night(self):
        self.read_out("1. Yard")
        self.walk([5, 9], [6, 9], [8, 9], [10, 10])
        self.read_out("2. Sack hall")
        foes = self.do(self.gm, "room.fight", note=self.named("notes", "2. Sack hall")["id"])["creatures"]
        self.hit(self.named("creatures", "Pip")["id"], foes[0], 4, 4, 4, 3)
        self.do(self.gm, "creature.adjust", creatures=foes, change=-99)
        self.do(self.gm, "combat.end")
        self.walk([10, 7], [10, 4])
        self.read_out("3. Office", to=[self.mira])
        self.do(self.gm, "note.loot", note=self.named("notes", "3. Office")["id"], loot=0)
        self.do(self.gm, "party.rest")


async def restored(server, sim, ago):
    """The table on a server, its last command `ago` seconds old. Returns a new GM, and the invites."""
    async with server.host() as host:
        table = await host.restore(archive_of(sim.game.name, sim.events, sim.now - time.time() + ago))
    return await join(server.url, table["id"], table["invites"]["gm"], "Ada"), table["invites"]

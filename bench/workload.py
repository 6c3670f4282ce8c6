"""What the benchmark plays: a Nimble fight, or the relay's messages, on real sockets."""

import time
from collections.abc import Iterator
from itertools import count, cycle
from secrets import token_hex
from typing import Self

import msgspec

from bench.processes import Process, Server
from bench.wire import Arrivals, Wire
from tablehost.kit.common.cards import WINDOW
from tablehost_client import Host, Member
from tablehost_protocol import PROTOCOL, Json

PLAYERS = 4
RELAY_BYTES = 400
WARM_UP = 4 * WINDOW
"""Commands that fill the window of cards, after which each new card also shelves an old one."""


class Table:
    def __init__(self) -> None:
        self.arrivals = Arrivals()
        self.wires: list[Wire] = []
        self.sent: dict[int, float] = {}

    async def step(self) -> None:
        """Send the next command, and wait for its answer."""
        raise NotImplementedError

    def close(self) -> None:
        for wire in self.wires:
            wire.close()


class RelayRoom(Table):
    def __init__(self) -> None:
        super().__init__()
        self._seqs = count(1)

    async def open(self, relay: Process, spectators: int = 1) -> Self:
        room = token_hex(6)
        for _ in range(1 + PLAYERS + spectators):
            self.wires.append(await Wire.connect(relay.port, room, self.arrivals))
        self.wires[0].echoes = True
        return self

    async def step(self) -> None:
        message: Json = {"type": "update", "seq": (seq := next(self._seqs)), "text": ""}
        message["text"] = "x" * (RELAY_BYTES - len(msgspec.json.encode(message)))
        self.sent[seq] = time.perf_counter()
        await self.wires[0].ask(message)


class Fight(Table):
    """A GM, four players and spectators, looping: attack, apply, undo, next turn."""

    def __init__(self, server: Server, host: Host, created: Json) -> None:
        super().__init__()
        self.id: str = created["id"]
        self.seq = 0
        self._server, self._host, self.invites = server, host, created["invites"]
        self._members: list[Json] = []
        self._result: Json = {}
        self._loop: Iterator[tuple[Wire, str, Json]]

    @classmethod
    async def new(cls, server: Server, host: Host, creatures: int) -> Self:
        fight = cls(server, host, await host.create_table("nimble", "Benchmark"))
        await fight._seat(spectators=1)
        for number in range(creatures):
            hero = number < PLAYERS
            await fight.do(
                "creature.create",
                name=f"{'Hero' if hero else 'Goblin'} {number}",
                kind="hero" if hero else "npc",
                max_hp=30,
                armor=2 if hero else "medium",
                actions=[{"name": "Strike", "formula": "2d6+2"}],
            )
        await fight.do("combat.start")
        for creature in (await fight._view())["creatures"].values():
            if creature["kind"] == "hero":
                await fight.do("initiative.roll", creature=creature["id"])
        await fight._begin()
        for _ in range(WARM_UP):
            await fight.step()
        return fight

    @classmethod
    async def restored(cls, server: Server, host: Host, archive: bytes, spectators: int = 1) -> Self:
        """A copy of a table that is already warmed up."""
        fight = cls(server, host, await host.restore(archive))
        await fight._seat(spectators)
        await fight._begin()
        return fight

    def member(self) -> Member:
        """The GM, for `async with`."""
        return Member(self._server.url, self._members[0]["token"], self._members[0]["member"])

    async def reopen(self) -> None:
        self.wires = [await self.enter(number) for number in range(len(self._members))]
        await self._begin()

    async def archive(self) -> bytes:
        async with self.member() as gm:
            return await gm.export()

    async def enter(self, member: int = 0) -> Wire:
        """One more socket, once it has its snapshot."""
        wire = await Wire.connect(self._server.port, self.id, self.arrivals)
        await wire.ask({"type": "hello", "protocol": PROTOCOL, "token": self._members[member]["token"]})
        return wire

    async def step(self) -> None:
        wire, name, args = next(self._loop)
        started = time.perf_counter()
        self._result = await self._send(wire, name, args)
        self.sent[self.seq] = started

    async def do(self, command: str, /, **args: object) -> Json:
        return await self._send(self.wires[0], command, args)

    async def _send(self, wire: Wire, name: str, args: Json) -> Json:
        answer = msgspec.json.decode(
            await wire.ask({"type": "command", "id": token_hex(8), "name": name, "args": args})
        )
        if answer["type"] != "ack":
            raise RuntimeError(f"{name} was refused: {answer['message']}")
        self.seq = answer["seq"]
        return dict(answer["result"])

    async def _seat(self, spectators: int) -> None:
        for number, role in enumerate(["gm", *["player"] * PLAYERS, *["spectator"] * spectators]):
            joining = {"invite": self.invites[role], "name": f"{role} {number}"}
            self._members.append(await self._host.json("POST", f"/api/tables/{self.id}/join", json=joining))
            self.wires.append(await self.enter(number))

    async def _view(self) -> Json:
        headers = {"authorization": f"Bearer {self._members[0]['token']}"}
        return dict((await self._host.json("GET", f"/api/tables/{self.id}/view", headers=headers))["view"])

    async def _begin(self) -> None:
        creatures = list((await self._view())["creatures"].values())
        heroes = [creature for creature in creatures if creature["kind"] == "hero"]
        for hero, player in zip(heroes, self._members[1:], strict=False):
            await self.do("creature.edit", creature=hero["id"], set={"owner": player["member"]})
        self._loop = self._moves(heroes, [c["id"] for c in creatures if c["kind"] != "hero"])

    def _moves(self, heroes: list[Json], monsters: list[str]) -> Iterator[tuple[Wire, str, Json]]:
        gm = self.wires[0]
        for (wire, hero), target in zip(cycle(zip(self.wires[1:], heroes, strict=False)), cycle(monsters)):
            attack = {"creature": hero["id"], "action": hero["actions"][0]["id"], "targets": [target]}
            # The first die is typed in, so that no attack misses and leaves nothing to apply.
            yield wire, "action.use", {**attack, "confirm": True, "faces": [3]}
            card = {"card": self._result["card"]}
            yield gm, "card.apply", card
            yield gm, "card.undo", card
            yield gm, "combat.next", {}

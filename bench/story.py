"""A night's story from a log of 100,000 commands: `python -m bench.story`."""

import asyncio
import time
from itertools import cycle
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import msgspec

from bench.archives import archive_of
from bench.processes import Server
from bench.report import Report
from tablehost.kit import Command, Json
from tablehost.kit.common.roster import INVITES, CreateTable, Join
from tablehost.kit.engine.act import Context
from tablehost.kit.engine.command import Request
from tablehost.kit.engine.events import Event
from tablehost.kit.engine.viewer import SERVER, Viewer
from tablehost.tables.catalog import game_named
from tablehost_client import Member, join

NIGHTS, COMMANDS_A_NIGHT = 50, 2000
WEEK = 7 * 24 * 3600
ROUNDS = 3


class Campaign:
    """Weekly nights in the Nimble demo: fights of forty attacks, each applied, with a rest and loot."""

    def __init__(self) -> None:
        self.game = game_named("nimble")
        self.state, self.now = self.game.empty(), 0.0
        self.events: list[Event] = []
        self._run(SERVER, CreateTable("A long campaign", "demo"))
        self.gm = Viewer(
            self._run(SERVER, Join(self.state.one(INVITES).codes["gm"], "GM", ""))["member"], "gm"
        )

    def _run(self, who: Viewer, command: Command | Request) -> Json:
        request = command if isinstance(command, Request) else Request(command)
        decision = self.game.decide(self.state, who, request, Context(self.now), "")
        decision.apply(self.state)
        self.events.append(decision.event)
        self.now += 6
        return decision.event.result

    def do(self, command: str, /, **args: object) -> Json:
        return self._run(self.gm, self.game.parse(command, args))

    def _create(self, name: str, kind: str, hp: int) -> tuple[str, str]:
        strike = [{"name": "Strike", "formula": "2d6+2"}]
        id = self.do("creature.create", name=name, kind=kind, max_hp=hp, actions=strike)["creature"]
        shown = msgspec.to_builtins(self.game.show(self.state, self.gm, ("creatures", id)))
        return id, shown["actions"][0]["id"]

    def play(self) -> None:
        heroes = [self._create(f"Hero {number}", "hero", 30) for number in range(4)]
        for night in range(1, NIGHTS + 1):
            while len(self.events) < night * COMMANDS_A_NIGHT:
                foes = [self._create(f"Goblin {number}", "npc", 50)[0] for number in range(1, 7)]
                self.do("combat.start", creatures=[*dict(heroes), *foes])
                for (hero, action), foe in zip(cycle(heroes), foes * 7):
                    used = self.do(
                        "action.use", creature=hero, action=action, targets=[foe], confirm=True, faces=[3]
                    )
                    self.do("card.apply", card=used["card"])
                    self.do("combat.next")
                self.do("combat.end")
                self.do("creature.remove", creatures=foes)
                self.do("loot.give", text="2d6 gp")
                self.do("party.rest")
            self.now += WEEK


async def _timed(server: Server, member: Member, route: str, **params: int) -> tuple[float, float]:
    """Seconds, and those of the server's CPU."""
    start, cpu = time.monotonic(), server.cpu_seconds
    await member.request("GET", f"{member.path}/{route}", params=params, timeout=120)
    return time.monotonic() - start, server.cpu_seconds - cpu


def _judge(report: Report, what: str, readings: list[tuple[float, float]]) -> None:
    seconds, cpu = map(median, zip(*readings, strict=True))
    report.verdict(what, "0.5 s", f"{seconds:.2f} s, {cpu:.2f} s of CPU", seconds <= 0.5)


async def measure(server: Server, archive: bytes, report: Report) -> None:
    async with server.host() as host:
        table = await host.restore(archive)
    for role in ("gm", "player"):
        async with await join(server.url, table["id"], table["invites"][role], role) as member:
            lists, cold = [], []
            for _ in range(ROUNDS):
                await asyncio.to_thread(server.restart)
                await member.view()
                lists.append(await _timed(server, member, "nights"))
                cold.append(await _timed(server, member, "story"))
            seconds, cpu = map(median, zip(*lists, strict=True))
            print(f"Finding the nights, once after a start: {seconds:.2f} s, {cpu:.2f} s of CPU")
            _judge(report, f"The last night's story for a {role}, the first after that", cold)
            nights = (await member.get("nights"))["nights"]
            assert len(nights) == NIGHTS
            spans = [{"from": night["from"], "to": night["to"]} for night in nights[5::10]]
            _judge(
                report,
                f"An earlier night's for a {role}",
                [await _timed(server, member, "story", **span) for span in spans],
            )


if __name__ == "__main__":
    campaign = Campaign()
    campaign.play()
    print(f"{len(campaign.events):,} commands in {NIGHTS} nights")
    saved = archive_of("nimble", campaign.events, campaign.now - time.time())
    del campaign
    with TemporaryDirectory() as folder, Server(Path(folder)) as running, Report() as results:
        asyncio.run(measure(running, saved, results))

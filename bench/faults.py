"""Plays every installed game on two nodes and a real Redis while things break, then audits the promises.

The seed fixes the order of the faults and each player's choices. Dice and timing still vary.
"""

import asyncio
import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random
from secrets import token_hex
from tempfile import TemporaryDirectory
from typing import Annotated

import msgspec
import typer

from bench.audit import Ledger, Seat
from bench.processes import TABLEHOST, Redis, Server
from bench.stores import S3, Cluster
from tablehost.testing.moves import Move, improvised, offered, pick, rearranging
from tablehost_client import Host, Rejected, join
from tablehost_protocol import View

FAULTS = ("kill a node", "restart Redis", "cut pub/sub", "drop sockets", "stall a reader")
WIDER_FAULTS = (*FAULTS, "fail over", "move a slot", "restart the bucket")
ROLES = ("gm", "player", "player", "spectator")


@dataclass
class Outcome:
    games: list[str]
    faults: Counter[str]
    commands: int
    resent: int
    problems: list[str]
    played: set[str]
    """The commands that were acknowledged."""


async def _new_table(stack: AsyncExitStack, host: Host, nodes: list[Server], game: str) -> Ledger:
    created, seats = await host.create_table(game, "Fault run", "demo"), []
    for number, role in enumerate(ROLES):
        joining = join(nodes[number % 2].url, created["id"], created["invites"][role], f"{role} {number}")
        member = await stack.enter_async_context(await joining)
        seats.append(seat := Seat(role, member, member.connect()))
        seat.live.on_frame = lambda frame, kept=seat.received: kept.append(msgspec.json.encode(frame))
        await stack.enter_async_context(seat.live)
    ledger = Ledger(game, seats)
    ledger.secrets |= {invite: [ledger.gm] for invite in created["invites"].values()}
    ledger.secrets |= {seat.member.token: [] for seat in seats}
    for armor in ("none", 10):  # Only some games have creatures, and they differ in what armor is.
        with suppress(Rejected):
            name = f"Lurker{token_hex(6)}"
            lurker = {"name": name, "kind": "npc", "max_hp": 9, "armor": armor, "hidden": True}
            made = await ledger.gm.live.do("creature.create", **lurker)
            ledger.secrets |= {name: [ledger.gm], made["creature"]: [ledger.gm]}
    if "walls" in ledger.gm.live.view:
        await _enter_a_dungeon(ledger)
    return ledger


async def _enter_a_dungeon(ledger: Ledger) -> None:
    """Two rooms with a door, by way of an adventure file. Its picture goes to the bucket, if there is one."""
    gm, trap = ledger.gm.member, f"trap{token_hex(6)}"
    dungeon = {
        "title": "Crypt",
        "rects": [{"x": x, "y": y, "w": w, "h": w} for x, y, w in ((0, 0, 5), (5, 2, 1), (6, 0, 5))],
        "doors": [{"x": 5, "y": 2, "dir": {"x": 1, "y": 0}, "type": 1}],
        "notes": [{"text": trap, "ref": "1", "pos": {"x": 8, "y": 2}}],
    }
    ledger.secrets[trap] = [ledger.gm]
    (drawn,) = (await gm.import_file("crypt.json", msgspec.json.encode(dungeon)))["imported"]
    before = (await gm.view())["scenes"]
    adventure = await gm.export(
        format="adventure", name="Crypt", scenes=f'["{drawn["id"]}"]', folders='["Crypt"]'
    )
    await gm.import_file("crypt-adventure.json", adventure)
    (scene,) = (await gm.view())["scenes"].keys() - before.keys()
    await gm.do("scene.show", scene=scene)


def _exploring(random: Random, view: View, member: str) -> list[Move]:
    doors = [
        *view.get("doors", ()),
        *(id for id, one in view.get("walls", {}).items() if one["kind"] == "door"),
    ]
    opening = [("door.set", {"wall": door, "open": random.random() < 0.7}) for door in doors]
    return [*opening, *rearranging(random, view, member)]


def _secret_move(random: Random, ledger: Ledger, seat: Seat) -> Move:
    text, friend = f"secret{token_hex(6)}", random.choice(ledger.seats[:3])
    if random.random() < 0.5:
        ledger.secrets[text] = [seat, friend]
        return "chat.say", {"text": text, "to": [friend.member.id]}
    ledger.secrets[text] = [seat, ledger.gm]
    if seat is ledger.gm and random.random() < 0.5:
        return "note.save", {"title": text}
    return "dice.roll", {"formula": f"d20 # {text}", "secret": True}


async def _play(random: Random, ledger: Ledger, seat: Seat, over: asyncio.Event) -> None:
    sent: list[tuple[str, Move]] = []
    while not over.is_set():
        view, chance = seat.live.view, random.random()
        if sent and chance < 0.15:
            id, move = random.choice(sent)
        elif chance < 0.3:
            id, move = token_hex(8), _secret_move(random, ledger, seat)
        else:
            own = [*improvised(random, view, seat.member.id), *_exploring(random, view, seat.member.id)]
            id, move = token_hex(8), pick(random, [*offered(view), *own])
        try:
            ack = await seat.live.send(*move, id=id)
            ledger.acks[seat.member.id, id].append(ack)
            sent.append((id, move))
            ledger.played.add(move[0])
        except Rejected as refusal:
            if refusal.code in ("internal", "unauthorized", "closed") or (id, move) in sent:
                ledger.bugs.append(f"{move[0]} failed: {refusal.message}")
        await asyncio.sleep(random.uniform(0, 0.1))


async def _cause(
    fault: str, random: Random, store: Redis | Cluster, s3: S3 | None, nodes: list[Server], seats: list[Seat]
) -> None:
    table = random.choice(seats).member.table
    redis = store.master_of(table) if isinstance(store, Cluster) else store
    if fault == "kill a node":
        await asyncio.to_thread(random.choice(nodes).restart)
    elif fault == "restart Redis":
        redis.kill()
        await asyncio.sleep(random.uniform(0, 0.5))
        await asyncio.to_thread(redis.start)
        if isinstance(store, Cluster):
            await asyncio.to_thread(store.settle)
    elif fault == "fail over" and isinstance(store, Cluster):
        await asyncio.to_thread(store.hand_over, table)
    elif fault == "move a slot" and isinstance(store, Cluster):
        await asyncio.to_thread(store.move_slot, table)
    elif fault == "restart the bucket" and s3:
        await asyncio.to_thread(s3.restart)
    elif fault == "cut pub/sub":
        redis.client.client_kill_filter(_type="pubsub")
    elif fault == "drop sockets":
        for seat in random.sample(seats, len(seats) // 2):
            seat.live.url = random.choice(nodes).url
            seat.live.drop()
    else:
        await random.choice(seats).live.stall(random.uniform(0.5, 1.5))


async def fault_run(
    seed: int,
    rounds: int,
    *,
    env: Mapping[str, object] | None = None,
    launcher: Sequence[str] = TABLEHOST,
    wide: bool = False,
) -> Outcome:
    """Each round causes every fault once, in a seeded order. Play goes on for a second before and after."""
    random, faults, over = Random(seed), Counter[str](), asyncio.Event()
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="tablehost-faults-")))
        redis = stack.enter_context(Cluster(folder)) if wide else stack.enter_context(Redis(folder))
        s3 = stack.enter_context(S3(folder / "s3")) if wide else None
        env, kinds = {**(env or {}), **(s3.settings if s3 else {})}, WIDER_FAULTS if wide else FAULTS
        nodes = [
            stack.enter_context(Server(folder, redis=redis, env=env, launcher=launcher)) for _ in range(2)
        ]
        host = await stack.enter_async_context(nodes[0].host())
        games = sorted(game["name"] for game in (await host.json("GET", "/api/about"))["games"])
        ledgers = [await _new_table(stack, host, nodes, game) for game in games]
        seats = [seat for ledger in ledgers for seat in ledger.seats]

        async with asyncio.timeout(120 + 60 * rounds), asyncio.TaskGroup() as players:
            for ledger in ledgers:
                for seat in ledger.seats[:3]:
                    players.create_task(_play(Random(random.random()), ledger, seat, over))
            await asyncio.sleep(1)
            for fault in [fault for _ in range(rounds) for fault in random.sample(kinds, len(kinds))]:
                await _cause(fault, random, redis, s3, nodes, seats)
                faults[fault] += 1
                await asyncio.sleep(random.uniform(0.2, 1))
            await asyncio.sleep(1)
            over.set()

        problems = [
            line for found in await asyncio.gather(*(each.audit() for each in ledgers)) for line in found
        ]
        problems += [
            f"a node logged: {line}" for n in nodes for line in n.log.splitlines() if '"error"' in line
        ]
    acks = [len(acks) for ledger in ledgers for acks in ledger.acks.values()]
    played = {name for ledger in ledgers for name in ledger.played}
    return Outcome(games, faults, len(acks), sum(acks) - len(acks), problems, played)


def main(
    seed: int = 1,
    rounds: Annotated[int, typer.Option(help="About six seconds each.")] = 50,
    wide: Annotated[bool, typer.Option(help="On a Redis Cluster, with a bucket.")] = False,
) -> None:
    """Play every game while nodes, Redis and sockets fail, and check the promises."""
    outcome = asyncio.run(fault_run(seed, rounds, wide=wide))
    print(f"Games: {', '.join(outcome.games)}. Faults: {outcome.faults.total()}.")
    print(f"Commands acknowledged: {outcome.commands:,}. Sent again on purpose: {outcome.resent:,}.")
    print("\n".join(outcome.problems) or "Nothing was lost, applied twice, out of step or leaked.")
    sys.exit(bool(outcome.problems))


if __name__ == "__main__":
    typer.run(main)

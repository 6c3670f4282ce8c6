"""What the fault run writes down about one table, and the checks that it must pass afterwards."""

import asyncio
import io
import zipfile
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field

import msgspec

from tablehost_client import Connection, Member
from tablehost_protocol import Json

CONVERGE_SECONDS = 10


@dataclass(eq=False)
class Seat:
    role: str
    member: Member
    live: Connection
    received: list[bytes] = field(default_factory=list)


@dataclass
class Ledger:
    game: str
    seats: list[Seat]
    acks: dict[tuple[str, str], list[Json]] = field(default_factory=lambda: defaultdict(list))
    """Every ack, under its member and command id."""
    secrets: dict[str, list[Seat]] = field(default_factory=dict)
    """Text, and the only seats that may ever receive it."""
    played: set[str] = field(default_factory=set)
    bugs: list[str] = field(default_factory=list)

    @property
    def gm(self) -> Seat:
        return self.seats[0]

    async def audit(self) -> list[str]:
        """Each broken promise, in a sentence."""
        found = [*self.bugs, *await self._diverged(), *await self._miscounted(), *await self._leaked()]
        return [f"{self.game}: {problem}" for problem in found]

    async def _miscounted(self) -> list[str]:
        stored = defaultdict(list)
        with zipfile.ZipFile(io.BytesIO(await self.gm.member.export())) as archive:
            for line in map(msgspec.json.decode, archive.read("log.jsonl").splitlines()):
                event = line["event"]
                stored[event["member"], event["command_id"]].append((line["seq"], event.get("result", {})))
        found = []
        for key, acks in self.acks.items():
            if len(stored[key]) > 1:
                found.append(f"command {key[1]} was applied twice")
            elif any([(ack["seq"], ack["result"])] != stored[key] for ack in acks):
                found.append(f"command {key[1]} was acknowledged and lost")
        return found

    async def _diverged(self) -> list[str]:
        behind = list(self.seats)
        with suppress(TimeoutError):
            async with asyncio.timeout(CONVERGE_SECONDS):
                while behind := [seat for seat in behind if await seat.member.view() != seat.live.view]:
                    await asyncio.sleep(0.1)
        return [f"a {seat.role}'s view did not converge" for seat in behind]

    async def _leaked(self) -> list[str]:
        found = []
        for seat in self.seats:
            looking_back = [await seat.member.get(route) for route in ("view", "cards", "replay")]
            everything = b"".join([*seat.received, msgspec.json.encode(looking_back)])
            found += [
                f"a secret leaked to a {seat.role}: {secret}"
                for secret, allowed in self.secrets.items()
                if seat not in allowed and secret.encode() in everything
            ]
        return found

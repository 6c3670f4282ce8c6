"""The kill list."""

from datetime import UTC, date, datetime
from typing import Annotated

from msgspec import Meta

from tablehost.games.heroquest.changes import HeroCommand, change, find_hero
from tablehost.games.heroquest.model import KILLS, MAX_KILLS, Kill, kills_of
from tablehost.games.heroquest.wording import missing
from tablehost.kit import Act, Json, Module, Rejected, msg


class Add(HeroCommand, frozen=True):
    """`day` and `timestamp` are those of the tap, which may have waited for a connection."""

    command = "kill.add"
    day: date | None = None
    timestamp: Annotated[int, Meta(ge=0, le=10**14)] | None = None

    def run(self, act: Act) -> Json:
        kills = kills_of(act, self.hero)
        if len(kills) >= MAX_KILLS:
            raise Rejected(
                "limit",
                msg("The list holds {limit} kills. Export the sheet and clear it.", limit=MAX_KILLS),
            )
        day = self.day or datetime.fromtimestamp(act.time, UTC).date()
        timestamp = self.timestamp or int(act.time * 1000)
        id = act.new_id(f"{timestamp}-")
        saved = {"id": id, "matchDay": day.isoformat(), "timestamp": timestamp}
        kill = Kill(id, self.hero, kills[-1].order + 1 if kills else 0, saved)
        change(act, find_hero(act, self.hero), "Kill added", added=(kill,))
        return {"kill": id}


class Remove(HeroCommand, frozen=True):
    command = "kill.remove"
    kill: str

    def run(self, act: Act) -> None:
        found = act.get(KILLS, self.kill)
        if found is None or found.hero != self.hero:
            raise missing(msg("kill"))
        change(act, find_hero(act, self.hero), "Kill deleted", removed=(found,))


class Clear(HeroCommand, frozen=True):
    command = "kill.clear"

    def run(self, act: Act) -> None:
        change(act, find_hero(act, self.hero), "All kills deleted", removed=kills_of(act, self.hero))


COMMANDS = (Add, Remove, Clear)
MODULE = Module("kills", collections=(KILLS.unshown(),), commands=COMMANDS)

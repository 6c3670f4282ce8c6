"""The kill list."""

from datetime import UTC, date, datetime
from typing import Annotated

from msgspec import Meta

from tablehost.games.heroquest.changes import HeroCommand, change, find_hero
from tablehost.games.heroquest.model import KILLS, MAX_KILLS, Kill, kills_of
from tablehost.kit import Act, Json, Module, Rejected, msg
from tablehost.kit.engine.state import not_found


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
                msg("Die Liste fasst {limit} Kills. Exportiere den Pass und leere sie.", limit=MAX_KILLS),
            )
        day = self.day or datetime.fromtimestamp(act.time, UTC).date()
        timestamp = self.timestamp or int(act.time * 1000)
        id = act.new_id(f"{timestamp}-")
        saved = {"id": id, "matchDay": day.isoformat(), "timestamp": timestamp}
        kill = Kill(id, self.hero, kills[-1].order + 1 if kills else 0, saved)
        change(act, find_hero(act, self.hero), "Kill hinzugefügt", added=(kill,))
        return {"kill": id}


class Remove(HeroCommand, frozen=True):
    command = "kill.remove"
    kill: str

    def run(self, act: Act) -> None:
        found = act.get(KILLS, self.kill)
        if found is None or found.hero != self.hero:
            raise not_found("Kill")
        change(act, find_hero(act, self.hero), "Kill gelöscht", removed=(found,))


class Clear(HeroCommand, frozen=True):
    command = "kill.clear"

    def run(self, act: Act) -> None:
        change(act, find_hero(act, self.hero), "Alle Kills gelöscht", removed=kills_of(act, self.hero))


COMMANDS = (Add, Remove, Clear)
MODULE = Module("kills", collections=(KILLS.unshown(),), commands=COMMANDS)

"""A GM's two questions. A game subclasses both, and names its `tactics`."""

from secrets import randbelow
from typing import Annotated, Any, ClassVar, cast

import msgspec
from msgspec import Meta

from tablehost.kit.common.settings import SETTINGS
from tablehost.kit.content import library
from tablehost.kit.creatures.commands import Ids
from tablehost.kit.creatures.model import Creature
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.command import Query
from tablehost.kit.engine.state import State, replace
from tablehost.kit.game import Game
from tablehost.kit.rehearsal.casting import MAX_FIGHTERS, Extras, chosen, copied, in_room
from tablehost.kit.rehearsal.figures import Tally, creatures_in, levels
from tablehost.kit.rehearsal.playing import Rehearsal, Script
from tablehost.kit.rehearsal.tactics import Cast, Tactics
from tablehost_protocol import Json, Rejected

SEEDS = 2**31


class _AboutAFight(Query, frozen=True):
    tactics: ClassVar[type[Tactics[Any]]]
    creatures: Ids = ()
    entries: Annotated[tuple[Extras, ...], Meta(max_length=MAX_FIGHTERS)] = ()
    note: str | None = None
    """A room's page, whose monsters join the others."""

    def staged(self, act: Act) -> tuple[State, Cast, dict[str, str]]:
        """The copy, who is in it, and the entry of each who came from the library."""
        act.who.require_gm()
        there, to_come = in_room(act, self.note) if self.note else ([], [])
        party, foes = (
            [one.id for one in side]
            for side in chosen(act, [*self.creatures, *there], self.tactics().is_ally)
        )
        extras = [*self.entries, *to_come]
        state, made = copied(act, [*party, *foes], extras, self.tactics.keeps)
        entries = {id: one.entry for one, ids in zip(extras, made, strict=True) for id in ids}
        return state, Cast(tuple(party), (*foes, *entries)), entries


class Lineup(_AboutAFight, frozen=True):
    """Whom the party would meet, each with the `entry` for one more of its kind, and the sums of levels."""

    query = "fight.lineup"

    def answer(self, act: Act) -> Json:
        (state, who, entries), tactics = self.staged(act), self.tactics()

        by_name = {entry.name: entry.id for entry in library.entries(act, "monster")}

        def shown(one: Creature) -> Json:
            level, ally = tactics.level(state, one), one.id in who.party
            return {
                "creature": None if one.id in entries else one.id,
                "entry": entries.get(one.id) or (None if ally else by_name.get(one.stem)),
                "name": one.stem or one.name,
                "kind": one.kind,
                "level": None if level is None else str(level),
                "ally": ally,
            }

        others = [one for one in creatures_in(state, (*who.foes, *who.party)) if not one.in_party]
        return {"monsters": list(map(shown, others)), "levels": levels(tactics, state, who)}


class Rehearse(_AboutAFight, frozen=True):
    """A server asks only for its `script`, and has another process play that."""

    query = "fight.rehearse"
    runs: Annotated[int, Meta(ge=1)] = 200
    morale: bool = False
    seed: Annotated[int, Meta(ge=0, lt=SEEDS)] | None = None
    run: Annotated[int, Meta(ge=1, le=SEEDS)] | None = None
    """With the `seed` of an earlier answer: that run's cards, in place of the figures."""

    def script(self, act: Act) -> Script:
        state, who, _ = self.staged(act)
        act.limits.enforce("max_rehearsal_runs", self.runs, "runs of one rehearsal")
        if not any(one.kind == "hero" and one.hp > 0 for one in creatures_in(state, who.party)):
            raise Rejected("bad_request", "A rehearsal needs a hero who is standing.")
        if not who.foes:
            raise Rejected("no_targets", "Choose at least one living monster to fight.")
        seed = randbelow(SEEDS) if self.seed is None else self.seed
        rows = {name: found for name, found in state.rows.items() if name != SETTINGS.name}
        settings = msgspec.to_builtins(state.one(SETTINGS))
        return Script(
            self.tactics, rows, settings, replace(who, morale=self.morale), act.limits, act.time, seed
        )

    def answer(self, act: Act) -> Json:
        game, script = cast(Game, act.game), self.script(act)
        rehearsal, tally = Rehearsal(game, script), Tally(game, script)
        if self.run:
            return rehearsal.read(self.run)
        tally.outcomes += map(rehearsal.play, range(1, self.runs + 1))
        return tally.figures()

"""Copying those who are to fight, and nothing else, off the table."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, cast

from msgspec import Meta

from tablehost.kit.campaign.rooms import monsters_of, unplaced
from tablehost.kit.combat.commands import End
from tablehost.kit.combat.order import in_combat
from tablehost.kit.common.settings import SETTINGS
from tablehost.kit.content.library import LIBRARY
from tablehost.kit.creatures.model import CREATURES, CREATURES_BY_PARTY, Creature, by_arrival
from tablehost.kit.dice.formula import mean
from tablehost.kit.engine.act import Act
from tablehost.kit.engine.command import Command
from tablehost.kit.engine.state import Collection, State, Value, replace
from tablehost.kit.game import Game
from tablehost.kit.rehearsal.copy import Copy
from tablehost_protocol import Rejected, msg

MAX_FIGHTERS = 60


class Extras(Value, frozen=True, forbid_unknown_fields=True):
    """Monsters of the library, which come to the copy alone."""

    entry: str
    count: Annotated[int, Meta(ge=1, le=1000)] = 1


def in_room(act: Act, note: str) -> tuple[list[str], list[Extras]]:
    """Whom `room.fight` would bring. A number that it would roll counts as its average."""
    extras = [Extras(one.entry, max(1, int(mean(one.count) + 0.5))) for one in unplaced(act, note)]
    return [one.id for one in monsters_of(act, note) if not one.dead], extras


def chosen(
    act: Act, ids: Sequence[str], is_ally: Callable[[Creature], bool]
) -> tuple[list[Creature], list[Creature]]:
    """The party and its foes, without the dead. Unless `ids` names some of the party, all of it comes."""
    named = [act.need(CREATURES, id, "creature") for id in dict.fromkeys(ids)]
    party = [one for one in named if one.in_party] or act.find(CREATURES_BY_PARTY, True)
    others = [one for one in named if not one.in_party]
    sides = [*party, *filter(is_ally, others)], [one for one in others if not is_ally(one)]
    allies, foes = (sorted((one for one in side if not one.dead), key=by_arrival) for side in sides)
    return allies, foes


class _Enter(Command, frozen=True):
    """A command, so that every module settles what follows from these entities."""

    command = "rehearsal.enter"
    entities: list[tuple[Collection[Any], Any]]

    def run(self, act: Act) -> None:
        for collection, entity in self.entities:
            act.put(collection, entity)


def copied(
    act: Act, ids: Sequence[str], extras: Sequence[Extras], keeps: Sequence[Collection[Any]]
) -> tuple[State, list[list[str]]]:
    """A table without a map or a fight, on which all are in sight. Also the ids that each of `extras` got."""
    if len(ids) + sum(one.count for one in extras) > MAX_FIGHTERS:
        raise Rejected("limit", msg("A rehearsal takes at most {limit} creatures.", limit=MAX_FIGHTERS))
    if in_combat(act):
        End().run(act)
    game = cast(Game, act.game)
    copy = Copy(game, game.empty(), act.context)
    copy.state.rows |= {name: act.before.rows[name] for name in (SETTINGS.name, LIBRARY.name)}
    wanted = set(ids)
    parts = [
        (kind, one) for kind in keeps for one in act.all(kind) if getattr(one, "creature", one.id) in wanted
    ]
    creatures = (act.need(CREATURES, id, "creature") for id in ids)
    parts += [(CREATURES, replace(one, scene=None, hidden=False, initiative=None)) for one in creatures]
    copy.do(_Enter(parts))
    spawned = [copy.do(copy.command("creature.spawn", entry=one.entry, count=one.count)) for one in extras]
    copy.state.rows |= {LIBRARY.name: {}}
    return copy.state, [made["creatures"] for made in spawned]

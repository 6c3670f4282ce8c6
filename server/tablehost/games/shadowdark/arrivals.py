"""Bringing combatants to the table."""

from collections.abc import Callable
from typing import Annotated

from msgspec import Meta

from tablehost.games.shadowdark.combatant import COMBATANTS, Combatant, combatant, uuid_for
from tablehost.games.shadowdark.editing import fitted
from tablehost.games.shadowdark.formats.saved import Template
from tablehost.games.shadowdark.sheet import Allegiance, Attack, Bonus, HitPoints, Sheet, Word
from tablehost.kit import Act, Command, Json, Name, Rejected, State, Value, Viewer, msg, replace
from tablehost.kit.content.library import Entry, content
from tablehost.kit.content.pictures import PICTURES
from tablehost.kit.creatures import commands, spawning
from tablehost.kit.creatures.commands import owner_for
from tablehost.kit.creatures.model import Kind
from tablehost.kit.creatures.tokens import enter_scene
from tablehost.kit.map.geometry import Cell


def with_known_art(state: State, one: Combatant) -> Combatant:
    """A file may name pictures of another table."""
    portrait, token = (id if id and state.get(PICTURES, id) else None for id in (one.portrait, one.token))
    return replace(one, portrait=portrait, token=token)


def bring(
    act: Act, saved: Combatant, scene: str | None = None, at: tuple[int, int] | None = None
) -> Combatant:
    """Put a copy on the table, as it is."""
    id, place = act.new_id("c"), max((one.place for one in act.all(COMBATANTS)), default=0) + 1
    copy = replace(
        saved, id=id, name=act.name(saved.name), uuid=saved.uuid or uuid_for(id), place=place, scene=None
    )
    return enter_scene(act, with_known_art(act, copy), scene, at)


class Spawn(spawning.Spawn, frozen=True):
    def monster(self, act: Act, entry: Entry) -> tuple[str, Callable[[], Combatant]]:
        one = content(act, entry, Template).combatant
        fresh = replace(
            one,
            uuid="",
            stem=one.name,
            hp=one.max_hp,
            hidden=self.hidden,
            initiative=None,
            morale=None,
            fallen={},
            gm_name="",
        ).settled()
        return one.name, lambda: bring(act, fresh, self.scene, self.at)


class SimpleAttack(Value, frozen=True, forbid_unknown_fields=True):
    name: Name
    formula: Word
    bonus: Bonus = 0


class Create(Command, frozen=True):
    """From a few numbers, or with a whole `sheet`. A player may create a PC of their own."""

    command = "creature.create"
    name: Name
    kind: Kind = "npc"
    max_hp: HitPoints = 1
    armor: Bonus = 10
    owner: str | None = None
    hidden: bool = False
    actions: Annotated[tuple[SimpleAttack, ...], Meta(max_length=100)] = ()
    sheet: Sheet | None = None
    scene: str | None = None
    at: Cell | None = None

    def run(self, act: Act) -> Json:
        if self.kind != "hero" or self.hidden:
            act.who.require_gm()
        attacks = tuple(
            Attack(act.name(a.name), a.bonus, a.formula, option=i) for i, a in enumerate(self.actions)
        )
        side: Allegiance = "ally" if self.kind == "hero" or self.owner else "enemy"
        sheet = fitted(self.sheet or Sheet(allegiance=side, armor=self.armor, attacks=attacks), self.kind)
        new = Combatant(
            name=self.name,
            kind=self.kind,
            hp=self.max_hp,
            max_hp=self.max_hp,
            sheet=sheet,
            owner=owner_for(act, self.owner),
            hidden=self.hidden,
        )
        act.log(msg("{name} was created", name=act.name(self.name)))
        return {"creature": bring(act, new, self.scene, self.at).id}


class Claim(commands.Claim, frozen=True):
    def check(self, state: State, who: Viewer) -> None:
        super().check(state, who)
        one = combatant(state, self.creature)
        if not (who.is_gm or one.in_party):
            raise Rejected(
                "not_allowed", msg("{name} is an enemy. Only a GM can hand them to a player.", name=one.name)
            )
        if not who.is_gm and one.dead:
            raise Rejected("not_allowed", msg("{name} is dead.", name=one.name))


COMMANDS = (Spawn, Create, Claim)

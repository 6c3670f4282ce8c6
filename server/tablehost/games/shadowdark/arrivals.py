"""Bringing combatants to the table, and changing them."""

from collections.abc import Callable
from typing import Annotated, Any, ClassVar

from msgspec import UNSET, Meta, UnsetType

from tablehost.games.shadowdark.combatant import COMBATANTS, Combatant, combatant, uuid_for
from tablehost.games.shadowdark.formats.saved import Template, rollable
from tablehost.games.shadowdark.sheet import Allegiance, Attack, Bonus, Count, Gear, Sheet, Word
from tablehost.kit import Act, Command, Json, Name, Rejected, State, Value, Viewer, msg, offers, replace
from tablehost.kit.common.cards import CARDS, Card, find_card, worded
from tablehost.kit.content.library import Entry, content
from tablehost.kit.creatures import commands, spawning
from tablehost.kit.creatures.commands import owner_for
from tablehost.kit.creatures.gear import Coins
from tablehost.kit.creatures.model import Kind
from tablehost.kit.creatures.tokens import enter_scene
from tablehost.kit.creatures.visibility import require_control
from tablehost.kit.map.geometry import Cell

HitPoints = Annotated[int, Meta(ge=1, le=1_000_000)]


def bring(
    act: Act, saved: Combatant, scene: str | None = None, at: tuple[int, int] | None = None
) -> Combatant:
    """Put a copy on the table, as it is."""
    id, place = act.new_id("c"), max((one.place for one in act.all(COMBATANTS)), default=0) + 1
    copy = replace(
        saved, id=id, name=act.name(saved.name), uuid=saved.uuid or uuid_for(id), place=place, scene=None
    )
    return enter_scene(act, copy, scene, at)


class Spawn(spawning.Spawn, frozen=True):
    def monster(self, act: Act, entry: Entry) -> tuple[str, Callable[[], Combatant]]:
        one = content(act, entry, Template).combatant
        fresh = replace(
            one, uuid="", stem=one.name, hp=one.max_hp, hidden=self.hidden, initiative=None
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
        sheet = _fitted(self.sheet or Sheet(allegiance=side, armor=self.armor, attacks=attacks), self.kind)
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


def _fitted(sheet: Sheet, kind: Kind) -> Sheet:
    return replace(
        rollable(sheet), role="pc" if kind == "hero" else "monster" if sheet.role == "pc" else sheet.role
    )


class Fields(commands.CreatureEdit, frozen=True):
    gm_fields: ClassVar[frozenset[str]] = commands.CreatureEdit.gm_fields | {"luck", "death_timer", "lost"}

    sheet: Sheet | UnsetType = UNSET
    armor: Bonus | UnsetType = UNSET
    allegiance: Allegiance | UnsetType = UNSET
    gear: Annotated[tuple[Gear, ...], Meta(max_length=300)] | UnsetType = UNSET
    coins: Coins | UnsetType = UNSET
    xp: Count | UnsetType = UNSET
    luck: Annotated[int, Meta(ge=0, le=1)] | UnsetType = UNSET
    lost: tuple[Word, ...] | UnsetType = UNSET
    death_timer: HitPoints | UnsetType = UNSET


class Edit(commands.Edit, frozen=True):
    set: Fields

    def edited(self, act: Act, creature: Combatant, fields: dict[str, Any]) -> Combatant:
        sheet = _fitted(fields.pop("sheet"), creature.kind) if "sheet" in fields else creature.sheet
        if "coins" in fields:
            fields["coins"] = sheet.coins | fields["coins"]
        sheet = replace(sheet, **{name: fields.pop(name) for name in fields.keys() & Sheet.__struct_fields__})
        if "death_timer" in fields:
            creature = creature.marked(timer=fields.pop("death_timer"), dead=0, stable=0)
        return replace(creature, sheet=sheet, **fields)


class Claim(commands.Claim, frozen=True):
    def check(self, state: State, who: Viewer) -> None:
        super().check(state, who)
        if not (who.is_gm or (one := combatant(state, self.creature)).in_party):
            raise Rejected(
                "not_allowed", msg("{name} is an enemy. Only a GM can hand them to a player.", name=one.name)
            )


class UpdateCard(Card, frozen=True, kw_only=True, tag="update"):
    """A file holds a PC who is at the table already. Nothing changes until its importer chooses."""

    creature: str
    found: Combatant | None

    def details(self, state: State, viewer: Viewer) -> Json:
        choices = (
            ("Update the sheet", TakeUpdate(self.id)),
            ("Add as another PC", TakeUpdate(self.id, another=True)),
        )
        return {"offers": offers(state, viewer, *choices)}


def update(act: Act, id: str, found: Combatant) -> None:
    """Takes the file's sheet, and keeps wounds, conditions, art and the player."""
    old = combatant(act, id)
    hp = max(1, old.hp + found.max_hp - old.max_hp) if old.hp else 0
    act.put(COMBATANTS, replace(old, sheet=found.sheet, max_hp=found.max_hp, hp=hp).settled())


class TakeUpdate(Command, frozen=True):
    command = "hero.update"
    card: str
    another: bool = False

    def check(self, state: State, who: Viewer) -> None:
        card = find_card(state, who, self.card, UpdateCard)
        require_control(state, who, card.creature)
        if card.found is None:
            raise Rejected("stale", "That file was taken already.")

    def run(self, act: Act) -> Json:
        card = find_card(act, act.who, self.card, UpdateCard)
        assert card.found
        id = bring(act, replace(card.found, owner=owner_for(act, None))).id if self.another else card.creature
        update(act, id, card.found)
        text = msg(
            "{name} was added from the file." if self.another else "{name} was updated from the file.",
            name=card.found.name,
        )
        act.log(text)
        act.put(CARDS, worded(act, replace(card, found=None), text=text))
        return {"creature": id}


COMMANDS = (Spawn, Create, Edit, Claim, TakeUpdate)

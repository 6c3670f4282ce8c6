"""Changing a combatant. Each command names only what it changes, so two people can work on one PC."""

from typing import Annotated, Any, ClassVar, Literal

import msgspec
from msgspec import UNSET, Meta, UnsetType

from tablehost.games.shadowdark.combatant import COMBATANTS, Combatant, combatant
from tablehost.games.shadowdark.formats.saved import rollable
from tablehost.games.shadowdark.sheet import (
    MAX_GEAR,
    Allegiance,
    Bonus,
    Count,
    Gear,
    HitPoints,
    Sheet,
    Text,
    Word,
)
from tablehost.kit import Act, Json, Name, Rejected, msg, replace
from tablehost.kit.creatures import commands
from tablehost.kit.creatures.gear import MAX_COINS, Coins
from tablehost.kit.creatures.model import Kind
from tablehost.kit.engine.command import Amount, Signed, given
from tablehost.kit.engine.validation import parse


def fitted(sheet: Sheet, kind: Kind) -> Sheet:
    role = "pc" if kind == "hero" else "monster" if sheet.role == "pc" else sheet.role
    return replace(rollable(sheet), role=role)


class Fields(commands.CreatureEdit, frozen=True):
    gm_fields: ClassVar[frozenset[str]] = commands.CreatureEdit.gm_fields | {"luck", "death_timer", "lost"}

    sheet: Sheet | UnsetType = UNSET
    armor: Bonus | UnsetType = UNSET
    allegiance: Allegiance | UnsetType = UNSET
    gear: Annotated[tuple[Gear, ...], Meta(max_length=MAX_GEAR)] | UnsetType = UNSET
    coins: Coins | UnsetType = UNSET
    xp: Count | UnsetType = UNSET
    luck: Annotated[int, Meta(ge=0, le=1)] | UnsetType = UNSET
    lost: tuple[Word, ...] | UnsetType = UNSET
    death_timer: HitPoints | UnsetType = UNSET
    notes: Text | UnsetType = UNSET
    in_sheet: Json | UnsetType = UNSET
    """Some of the sheet's fields. A null puts one back to its default."""


class Edit(commands.Edit, frozen=True):
    set: Fields

    def run(self, act: Act) -> None:
        if given(self.set).keys() == {"notes"}:
            act.log(msg("{name}: notes", name=combatant(act, self.creature).name))
        super().run(act)

    def edited(self, act: Act, creature: Combatant, fields: dict[str, Any]) -> Combatant:
        sheet = fields.pop("sheet", creature.sheet)
        if changes := fields.pop("in_sheet", None):
            whole = (msgspec.json.decode(msgspec.json.encode(sheet)) | changes).items()
            sheet = parse({name: value for name, value in whole if value is not None}, Sheet, "sheet")
        if sheet is not creature.sheet:
            sheet = fitted(sheet, creature.kind)
        if "coins" in fields:
            fields["coins"] = sheet.coins | fields["coins"]
        sheet = replace(sheet, **{name: fields.pop(name) for name in fields.keys() & Sheet.__struct_fields__})
        if "death_timer" in fields:
            creature = creature.marked(timer=fields.pop("death_timer"), dead=0, stable=0)
        return replace(creature, sheet=sheet, **fields)


class ChangeGear(commands.AboutCreature, frozen=True):
    """Adds `by` of an item, or takes them away. A stack that took as many slots apiece still does."""

    command = "gear.change"
    name: Annotated[Name, Meta(max_length=300)]
    by: Signed = 1
    slots: Amount = 1
    """For each, if the item is new."""

    def run(self, act: Act) -> None:
        holder, name = combatant(act, self.creature), " ".join(self.name.split())
        gear = list(holder.sheet.gear)
        at = next((at for at, item in enumerate(gear) if item.name.casefold() == name.casefold()), None)
        if at is not None:
            gear[at : at + 1] = _recounted(gear[at], self.by)
        elif self.by < 1:
            raise Rejected("not_found", msg("{name} has no {item}.", name=holder.name, item=name))
        elif len(gear) >= MAX_GEAR:
            raise Rejected("limit", msg("A PC carries at most {limit} kinds of gear.", limit=MAX_GEAR))
        else:
            gear.append(_within_bounds(Gear(act.name(name), self.by, self.by * self.slots)))
        act.edit(COMBATANTS, holder.id, sheet=replace(holder.sheet, gear=tuple(gear)))
        act.log(msg("{name}: {item} {by:+}", name=holder.name, item=name, by=self.by))


class ChangeAmount(commands.AboutCreature, frozen=True):
    """Adds to a PC's coins or XP, or takes from them."""

    command = "amount.change"
    what: Literal["gp", "sp", "cp", "xp"]
    by: Annotated[int, Meta(ge=-MAX_COINS, le=MAX_COINS)]

    def run(self, act: Act) -> None:
        holder = combatant(act, self.creature)
        sheet, unit = holder.sheet, "XP" if self.what == "xp" else self.what
        held = sheet.xp if self.what == "xp" else sheet.coins.get(self.what, 0)
        if held + self.by < 0:
            words = msg("{name} has only {held} {coin}.", name=holder.name, held=held, coin=unit)
            raise Rejected("bad_request", words)
        now = min(held + self.by, MAX_COINS)
        changed = {"xp": now} if self.what == "xp" else {"coins": sheet.coins | {self.what: now}}
        act.edit(COMBATANTS, holder.id, sheet=replace(sheet, **changed))
        act.log(msg("{name}: {item} {by:+}", name=holder.name, item=unit, by=self.by))


def _recounted(item: Gear, by: int) -> list[Gear]:
    quantity = item.quantity + by
    apiece, rest = divmod(item.slots, item.quantity or 1)
    slots = item.slots if rest else apiece * quantity
    return [_within_bounds(Gear(item.name, quantity, slots))] if quantity > 0 else []


def _within_bounds(item: Gear) -> Gear:
    return parse(msgspec.to_builtins(item), Gear, "item")

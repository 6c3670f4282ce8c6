"""Changing a combatant. Each command names only what it changes, so two people can work on one PC."""

from typing import Annotated, Any, ClassVar, Literal

import msgspec
from msgspec import UNSET, Meta, UnsetType

from tablehost.games.shadowdark.characters import packing, shelf
from tablehost.games.shadowdark.characters.content import Character, Item
from tablehost.games.shadowdark.characters.deriving import DERIVED, gear_of
from tablehost.games.shadowdark.combatant import COMBATANTS, Combatant, combatant
from tablehost.games.shadowdark.formats.saved import rollable
from tablehost.games.shadowdark.sheet import (
    MAX_GEAR,
    STATS,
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
        if creature.made and "max_hp" in fields:
            extra = creature.made.extra_hp + fields["max_hp"] - creature.max_hp
            creature = replace(creature, made=replace(creature.made, extra_hp=extra))
        return replace(_with_sheet(creature, sheet), **fields)


def _with_sheet(one: Combatant, sheet: Sheet) -> Combatant:
    """A character takes new scores, AC and alignment in. Any other derived field makes it typed-in."""
    changed = {name for name in DERIVED if getattr(sheet, name) != getattr(one.sheet, name)}
    if one.made is None or not changed:
        return replace(one, sheet=sheet)
    if changed - {"scores", "armor", "alignment"}:
        return replace(one, sheet=sheet, made=None, pack=(), barred=())
    scores = {
        stat: one.made.scores.get(stat, 10) + sheet.scores.get(stat, 10) - one.sheet.scores[stat]
        for stat in STATS
    }
    made = replace(
        one.made,
        scores=scores,
        alignment=sheet.alignment,
        extra_armor=one.made.extra_armor + sheet.armor - one.sheet.armor,
    )
    return replace(one, sheet=sheet, made=parse(msgspec.to_builtins(made), Character, "sheet"))


class ChangeGear(commands.AboutCreature, frozen=True):
    """Adds `by` of an item, or takes them away. A stack that took as many slots apiece still does."""

    command = "gear.change"
    name: Annotated[Name, Meta(max_length=300)]
    by: Signed = 1
    slots: Amount = 1
    """For each, if the item is new."""

    def run(self, act: Act) -> None:
        holder, name = combatant(act, self.creature), " ".join(self.name.split())
        if holder.made:
            self._repack(act, holder, name)
        else:
            self._relist(act, holder, name)
        act.log(msg("{name}: {item} {by:+}", name=holder.name, item=name, by=self.by))

    def _repack(self, act: Act, holder: Combatant, name: str) -> None:
        """A character's new item is the library's of that name, if there is one."""
        held = packing.find(holder.pack, name)
        if held is None and self.by < 1:
            raise Rejected("not_found", msg("{name} has no {item}.", name=holder.name, item=name))
        item = held.item if held else shelf.item_called(act, name) or Item(act.name(name), slots=self.slots)
        pack = packing.packed(holder.pack, item, self.by)
        barred = tuple(one for one in holder.barred if one != item.name or not (item.spell and self.by < 0))
        # The sheet is derived once the command is over, but a camp counts its gear again before that.
        sheet = replace(holder.sheet, gear=gear_of(pack))
        act.edit(COMBATANTS, holder.id, pack=pack, barred=barred, sheet=sheet)

    def _relist(self, act: Act, holder: Combatant, name: str) -> None:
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

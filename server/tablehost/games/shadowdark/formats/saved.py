"""Combatants away from the table: in templates, parties and encounters."""

from typing import Any, TypeVar

import msgspec

from tablehost.games.shadowdark.combatant import Combatant
from tablehost.games.shadowdark.sheet import Part, Sheet, Word
from tablehost.kit import Entity, Json, Rejected, msg, replace
from tablehost.kit.campaign.encounters import Layout
from tablehost.kit.content.loose import bad_file
from tablehost.kit.dice import formula
from tablehost.kit.engine.act import one_line
from tablehost.kit.engine.validation import located, misshapen, out_of_bounds

T = TypeVar("T")


class Template(Part, frozen=True):
    uuid: Word
    name: Word
    combatant: Combatant


class Party(Part, frozen=True):
    uuid: Word
    name: Word
    members: tuple[Combatant, ...]


class Encounter(Entity, frozen=True):
    uuid: Word
    name: Word
    created: float
    modified: float
    combatants: tuple[Combatant, ...] = ()
    round: int = 0
    active: str | None = None
    """Whose turn it is. With nobody's, no fight is running."""
    order: tuple[str, ...] = ()
    log: tuple[Json, ...] = ()
    scene: str | None = None
    places: dict[str, tuple[int, int]] = {}  # noqa: RUF012
    foreign: dict[str, Any] = {}  # noqa: RUF012
    elsewhere: dict[str, str] = {}  # noqa: RUF012
    secret: tuple[str, ...] = ()

    @property
    def layout(self) -> Layout:
        return Layout(**{field: getattr(self, field) for field in Layout.__struct_fields__})


def as_saved(one: Combatant) -> Combatant:
    """Without what ties it to this table."""
    return replace(one, id="", seq=0, place=0, owner=None, scene=None, last_roll="", rolled_for=False)


def rollable(sheet: Sheet) -> Sheet:
    """Refuses a sheet with damage that could not be rolled."""
    for name, text in (
        *((attack.name, attack.damage) for attack in sheet.attacks),
        *((spell.name, spell.damage) for spell in sheet.spells),
        *((attack.name, attack.rolled_quantity) for attack in sheet.attacks),
    ):
        try:
            formula.constant(text, sheet.references)
        except Rejected as refusal:
            raise Rejected(refusal.code, msg("{name}: {cause}", name=name, cause=refusal.words)) from None
    return sheet


def checked(one: Combatant) -> Combatant:
    """A combatant from a file, within every bound that the table relies on."""
    one = replace(one, name=one_line(one.name))
    if not 0 < len(one.name) <= 100:
        raise bad_file(msg("“{name}”: a name has 1 to 100 characters.", name=one.name[:40]))
    if not 1 <= one.max_hp <= 1_000_000:
        raise bad_file(
            msg(
                "{name} has {max_hp} hit points at most. Expected 1 to 1,000,000.",
                name=one.name,
                max_hp=one.max_hp,
            )
        )
    rollable(one.sheet)
    return typed(msgspec.to_builtins(one), Combatant, one.name)


def typed(data: object, kind: type[T], where: str) -> T:
    """Unlike `Loose.typed`, it keeps the nulls in `foreign`, which go back into an export."""
    try:
        return msgspec.convert(data, kind, strict=False)
    except msgspec.ValidationError as error:
        fault, path = located(error)
        if bound := out_of_bounds(fault, path):
            raise bad_file(msg("{where}: {cause}", where=where, cause=bound)) from None
        raise bad_file(msg("{where}: {cause}.", where=where, cause=misshapen(fault, path))) from None

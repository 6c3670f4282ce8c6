"""A creature with roll buttons and counters, and what each viewer sees of it."""

from typing import Annotated, Literal, cast

from msgspec import Meta

from tablehost.kit import Act, Collection, Name, State, Value, Viewer
from tablehost.kit.creatures.model import CREATURES, Creature
from tablehost.kit.creatures.show import CreatureView, show_creature
from tablehost.kit.engine.command import Amount, Signed


class Action(Value, frozen=True, forbid_unknown_fields=True, omit_defaults=False):
    name: Name
    formula: Annotated[str, Meta(pattern=r"\S", max_length=200)]
    effect: Literal["damage", "healing", "none"] = "damage"
    bonus: Signed = 0
    damage_type: Annotated[str, Meta(max_length=60)] = ""
    id: str = ""


class Counter(Value, frozen=True, forbid_unknown_fields=True, omit_defaults=False):
    name: Name
    value: Amount | None = None  # Left out, it stays as it is. A new counter starts full.
    max: Annotated[int, Meta(ge=1, le=1_000_000)] | None = None


class Figure(Creature, frozen=True, kw_only=True):
    actions: tuple[Action, ...] = ()
    counters: tuple[Counter, ...] = ()
    initiative_formula: str = "1d20"
    notes: str = ""

    @property
    def takes_turns(self) -> bool:
        return not self.dead  # Many games give a hero at 0 something to roll.

    def entered_combat(self, act: Act) -> None:
        if self.initiative is None:
            act.edit(FIGURES, self.id, initiative=act.dice.roll(self.initiative_formula).total)

    def left_combat(self, act: Act) -> None:
        act.edit(FIGURES, self.id, initiative=None)


FIGURES = Collection(CREATURES.name, Figure, keeps=CREATURES.keeps)


class FigureView(CreatureView, total=False):
    actions: tuple[Action, ...]
    counters: tuple[Counter, ...]
    initiative_formula: str
    notes: str


def show_figure(state: State, viewer: Viewer, one: Figure) -> FigureView | None:
    shown = cast(FigureView | None, show_creature(state, viewer, one))
    if shown and "hp" in shown:
        shown |= {"actions": one.actions, "counters": one.counters}
    if shown and viewer.controls(one.owner):
        shown |= {"initiative_formula": one.initiative_formula, "notes": one.notes}
    return shown

"""Pressing a roll button, moving a counter and rolling initiative."""

from tablehost.games.generic.figure import FIGURES
from tablehost.kit import Act, Json, State, msg, replace
from tablehost.kit.combat.initiative import RollInitiative
from tablehost.kit.common.cards import post
from tablehost.kit.creatures.checks import Advantage
from tablehost.kit.creatures.commands import AboutCreature, Ids
from tablehost.kit.creatures.effects import EffectCard, targets_for
from tablehost.kit.creatures.visibility import sight_of
from tablehost.kit.engine.command import Signed
from tablehost.kit.engine.state import not_found


class RollCard(EffectCard, frozen=True, kw_only=True, tag="generic.roll"):
    plain: bool = False

    @property
    def has_effect(self) -> bool:
        return not self.plain and (self.total or 0) > 0


class Use(AboutCreature, frozen=True):
    command = "action.use"
    action: str
    targets: Ids = ()
    advantage: Advantage = 0
    modifier: str | int = ""
    confirm: bool = False  # As in Nimble, though nothing here warns.

    def run(self, act: Act) -> Json:
        one = act.need(FIGURES, self.creature, "creature")
        if not (action := next((a for a in one.actions if a.id == self.action), None)):
            raise not_found("action")
        more = (str(part or "").strip() for part in (action.bonus, self.modifier))
        formula = action.formula + "".join(part if part[:1] in "+-−" else f"+{part}" for part in more)
        roll = act.dice.roll(formula, advantage=self.advantage)
        card = RollCard(
            kind="action",
            title=action.name,
            creature=one.id,
            creature_name=one.name,
            formula=formula,
            dice=roll.dice,
            total=roll.total,
            targets=targets_for(act, act.who, self.targets),
            healing=action.effect == "healing",
            plain=action.effect == "none",
            audience=sight_of(act, one.id).audience,
        )
        act.log(msg("{name}: {what} {total}", name=one.name, what=action.name, total=roll.total))
        return {"card": post(act, card).id}


class AdjustCounter(AboutCreature, frozen=True):
    command = "counter.adjust"
    counter: str
    change: Signed

    def run(self, act: Act) -> None:
        one = act.need(FIGURES, self.creature, "creature")
        if not (old := next((c for c in one.counters if c.name == self.counter), None)):
            raise not_found("counter")
        value = max(0, min((old.value or 0) + self.change, old.max or 1_000_000))
        counters = tuple(replace(c, value=value) if c is old else c for c in one.counters)
        act.edit(FIGURES, one.id, counters=counters)
        act.log(msg("{name}: {what} {total}", name=one.name, what=old.name, total=value))


class Initiative(RollInitiative, frozen=True):
    def formula(self, state: State, creature: object) -> str:
        return state.need(FIGURES, self.creature, "creature").initiative_formula

    def is_final(self, state: State) -> bool:
        return False  # Some games roll every round. Everyone sees each card.

"""How both sides play in a rehearsal."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, cast

from tablehost.games.shadowdark.actions import Use, actions_of
from tablehost.games.shadowdark.checks import RollCheck, Stabilize
from tablehost.games.shadowdark.combatant import Combatant
from tablehost.games.shadowdark.morale import CheckMorale
from tablehost.games.shadowdark.potions import Drink, healing_potions
from tablehost.games.shadowdark.rolls import FAILED, RollCard, SpendLuck
from tablehost.games.shadowdark.sheet import STATS, Attack, Sheet, Spell, Stat
from tablehost.kit import Module, Rejected, State
from tablehost.kit.common.cards import CARDS
from tablehost.kit.creatures.effects import Apply, ChangeTargets
from tablehost.kit.dice.formula import mean
from tablehost.kit.rehearsal import queries
from tablehost.kit.rehearsal.tactics import FOREVER, Bout, Cast, Tactics, caught_in_an_area, rest_after

LAST_MOMENT = 2
"""With so many rounds on a death timer, an ally with a head for it stops fighting to help."""
LUCK = "Luck token"
_HELPLESS = frozenset(("paralyzed", "petrified", "sleeping", "stunned", "unconscious"))
_CHECK = re.compile(rf"\bDC (\d{{1,2}}) ({'|'.join(STATS)})\b", re.IGNORECASE)
_AREA = re.compile(
    r"\b(cube|area|radius|line|cone|fills|(all|every) (creatures?|enem\w+|all\w+|who))\b", re.IGNORECASE
)
Fight = Bout[Combatant]


class Move(NamedTuple):
    id: str
    action: Attack | Spell
    average: float
    area: bool
    rest: int
    check: tuple[Stat, int] | None
    """What its victim rolls to escape it."""

    @property
    def heals(self) -> bool:
        return isinstance(self.action, Spell) and self.action.healing


class ShadowdarkTactics(Tactics[Combatant]):
    def __init__(self) -> None:
        self._known: dict[str, tuple[Sheet, list[Move]]] = {}

    def is_ally(self, one: Combatant) -> bool:
        return one.in_party or one.sheet.allegiance == "ally"

    def is_out(self, one: Combatant) -> bool:
        return one.hp <= 0 or (bool(one.conditions) and not one.in_party and one.has("fleeing"))

    def needs_tending(self, one: Combatant) -> bool:
        return one.dying

    def take_turn(self, bout: Fight, acting: list[Combatant]) -> None:
        for id in (one.id for one in acting):
            if bout.cast.morale and bout.one(id).morale == "due":
                bout.attempt(CheckMorale((id,)))
            me = bout.one(id)
            able = not self.is_out(me) and _HELPLESS.isdisjoint(held.id for held in me.conditions)
            if able and not self._helps(bout, me):
                self._attack(bout, me)

    def _moves(self, bout: Fight, me: Combatant) -> list[Move]:
        if me.id not in self._known or self._known[me.id][0] is not me.sheet:
            self._known[me.id] = me.sheet, list(_moves_of(me.sheet))
        gone = (*me.lost, *me.barred)
        return [
            m for m in self._known[me.id][1] if m.action.name not in gone and bout.has(me.id, m.action.name)
        ]

    def _helps(self, bout: Fight, me: Combatant) -> bool:
        if (patient := self.patient(bout, me)) is None:
            return False
        if heals := [move for move in self._moves(bout, me) if move.heals]:
            move = max(heals, key=lambda move: move.average)
            side = [one for one in bout.each(bout.sides(me.id)[0]) if not one.dead and one is not patient]
            others = sorted(side, key=lambda one: one.hp)[: caught_in_an_area(len(side) + 1) - 1]
            return self._use(bout, me, move, [patient, *others * move.area])
        if self._drinks(bout, me, patient if patient.dying else me):
            return True
        dying = [one for one in bout.each(bout.sides(me.id)[0]) if one.dying]
        first = min(dying, key=lambda one: one.marks.get("timer", 0), default=None)
        urgent = first and first.marks.get("timer", 0) <= LAST_MOMENT and me.sheet.modifier("int") > 0
        if (
            first
            and (urgent or not self.marks(bout, me))
            and (done := bout.attempt(Stabilize(me.id, first.id)))
        ):
            self._with_luck(bout, me, done["card"])
            return True
        return False

    def _drinks(self, bout: Fight, me: Combatant, drinker: Combatant) -> bool:
        potions = healing_potions(me, drinker.sheet.level) if 3 * drinker.hp <= drinker.max_hp else {}
        if not potions or not (drinker.dying or self.marks(bout, me)):
            return False
        name = max(potions, key=lambda name: _average(potions[name]))
        if done := bout.attempt(Drink(me.id, name, drinker.id)):
            bout.used.add((me.id, name))
            bout.attempt(Apply(done["card"]))
        return bool(done)

    def _attack(self, bout: Fight, me: Combatant) -> None:
        """If the rules refuse a routine, such as a bow without arrows, the next best takes its place."""
        while marks := self.marks(bout, me):
            routines = _routines(me, [move for move in self._moves(bout, me) if not move.heals], marks)
            if not (
                best := max(routines, key=lambda moves: sum(_worth(me, m, marks) for m in moves), default=[])
            ):
                return
            acted = False
            for move in best:
                if not (marks := self.marks(bout, me) if acted else marks):
                    return
                if move.action.name not in bout.one(me.id).lost and bout.has(me.id, move.action.name):
                    acted |= self._use(
                        bout, me, move, marks[: caught_in_an_area(len(marks)) if move.area else 1]
                    )
            if acted:
                return

    def _use(self, bout: Fight, me: Combatant, move: Move, targets: list[Combatant]) -> bool:
        ids, name = tuple(one.id for one in targets), move.action.name
        rolled = isinstance(move.action, Attack) and bool(move.action.rolled_quantity)
        done = bout.attempt(Use(me.id, move.id, ids, all=rolled))
        bout.use_up(me.id, name, move.rest if done else FOREVER)
        if done is None:
            return False
        bout.used.add((me.id, name))
        for id in done["cards"]:
            if self._with_luck(bout, me, id).has_effect:
                if move.check and (spared := tuple(one for one in ids if _escapes(bout, one, *move.check))):
                    bout.do(ChangeTargets(id, remove=spared))
                bout.attempt(Apply(id))
        return True

    def _with_luck(self, bout: Fight, me: Combatant, id: str) -> RollCard:
        cards = bout.state.rows[CARDS.name]
        if cards[id].outcome in FAILED and bout.one(me.id).luck and bout.attempt(SpendLuck(id)) is not None:
            bout.used.add((me.id, LUCK))
        return cast(RollCard, cards[id])

    def level(self, state: State, one: Combatant) -> Fraction | None:
        return None if one.sheet.level is None else Fraction(one.sheet.level)

    def reserves(self, one: Combatant) -> dict[str, int]:
        potions = healing_potions(one, 0)
        return {
            "spells": sum(spell.name not in (*one.lost, *one.barred) for spell in one.sheet.spells),
            "potions": sum(item.quantity for item in one.sheet.gear if item.name in potions),
        }

    def abilities(self, state: State, one: Combatant) -> Iterator[str]:
        sheet = one.sheet
        actions = {action.name.casefold(): action.name for action in actions_of(sheet).values()}
        talents = one.made.talents if one.made else ()
        counted = {it.name for it in talents if (it.effects or it.grants) and not (it.situational or it.uses)}
        traits = (trait.name for trait in sheet.abilities if trait.name.partition(" × ")[0] not in counted)
        yield from actions.values()
        yield from (name for name in traits if name.partition(" (")[0].casefold() not in actions)
        yield from (item.name for item in sheet.gear if "potion" in item.name.casefold())
        yield from healing_potions(one, 0)
        yield from [LUCK] * one.luck

    def assumptions(self, who: Cast) -> tuple[str, ...]:
        return (
            "Everyone takes the attacks or the spell that hurt most. Luck rerolls the first failure.",
            "Healers heal whoever is down to a third. PCs with an INT bonus stabilize the dying at the "
            "last moment, and all try after the fight.",
            "A PC drinks a healing potion when down to a third, or gives it to someone who is dying.",
            "A trait that is an action deals its damage, unless the check that it names is passed. "
            "Riders, mishaps and spells without dice do nothing.",
            "Monsters check morale, and those who flee are beaten." if who.morale else "Monsters never flee.",
        )


@lru_cache(maxsize=4096)
def _average(formula: str) -> float:
    try:
        return mean(formula) if formula else 0
    except Rejected:
        return 0


def _moves_of(sheet: Sheet) -> Iterator[Move]:
    for id, action in actions_of(sheet).items():
        text = action.description if isinstance(action, Spell) else ""
        if isinstance(action, Attack) and action.mode == "trait":
            text = " ".join(f"{one.name} {one.description}" for one in sheet.traits_named(action.name))
        found = _CHECK.search(text)
        check = (cast(Stat, found[2].lower()), int(found[1])) if found else None
        if (average := _average(sheet.damage_of(action))) > 0:
            yield Move(id, action, average, bool(_AREA.search(text)), rest_after(text), check)


def _routines(me: Combatant, moves: list[Move], marks: list[Combatant]) -> list[list[Move]]:
    """Each is what one turn holds. A PC has one action, and a monster all that its line joins with `and`."""
    if me.kind == "hero":
        return [[move] * _times(move.action) for move in moves]
    spells = sorted((m for m in moves if isinstance(m.action, Spell)), key=lambda m: -_worth(me, m, marks))
    options: dict[int, list[Move]] = {}
    for move in moves:
        if isinstance(move.action, Attack):
            options.setdefault(move.action.option, []).extend([move] * _times(move.action))
    castings = [attack for attack in me.sheet.attacks if attack.mode == "casting"]
    for casting in castings:
        options.setdefault(casting.option, []).extend(spells[:1] * casting.quantity)
    return [*options.values(), *([] if castings else [spells[:1]])]


def _times(action: Attack | Spell) -> int:
    return action.quantity if isinstance(action, Attack) and not action.rolled_quantity else 1


def _worth(me: Combatant, move: Move, marks: list[Combatant]) -> float:
    """Roughly the damage to expect, for choosing by."""
    action, hit = move.action, marks[: caught_in_an_area(len(marks)) if move.area else 1]
    worth = sum(min(move.average, one.hp) + move.average / 20 for one in hit) * (0.5 if move.check else 1)
    if isinstance(action, Spell):
        return worth * _chance(action.dc - me.sheet.spell_bonus - action.bonus, action.advantage)
    chance = 1 if action.mode == "trait" else _chance(hit[0].sheet.armor - action.bonus, action.advantage)
    return (
        worth
        * chance
        * (_average(me.sheet.filled(action.rolled_quantity)) or 1 if action.rolled_quantity else 1)
    )


def _chance(face: int, advantage: int) -> float:
    chance = max(1, min(21 - face, 19)) / 20
    return chance if not advantage else 1 - (1 - chance) ** 2 if advantage > 0 else chance**2


def _escapes(bout: Fight, id: str, stat: Stat, dc: int) -> bool:
    done = bout.attempt(RollCheck(id, stat, dc))
    return done is not None and bout.state.rows[CARDS.name][done["card"]].outcome == "success"


class Lineup(queries.Lineup, frozen=True):
    tactics = ShadowdarkTactics


class Rehearse(queries.Rehearse, frozen=True):
    tactics = ShadowdarkTactics


MODULE = Module("shadowdark rehearsal", queries=(Lineup, Rehearse))

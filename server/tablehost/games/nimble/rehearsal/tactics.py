"""Choosing among a creature's moves."""

from collections.abc import Iterator
from fractions import Fraction

from tablehost.games.nimble.play.creature import Fighter
from tablehost.games.nimble.play.preview import Preview
from tablehost.games.nimble.play.sheets import FEATURES, SHEETS, sheet_of
from tablehost.games.nimble.play.use import Batch, Use
from tablehost.games.nimble.rehearsal.answers import Answering, Fight, is_able
from tablehost.games.nimble.rehearsal.moves import Move, Repertoires, actions_of
from tablehost.games.nimble.rules import blocks as b
from tablehost.games.nimble.rules.basics import ASSESS, UNARMED
from tablehost.games.nimble.rules.conditions import CATALOG
from tablehost.games.nimble.rules.damage import Defenses
from tablehost.games.nimble.rules.deeds import ByHand, ChangeRoll
from tablehost.kit import Module, State
from tablehost.kit.creatures.commands import RemoveCondition
from tablehost.kit.rehearsal import queries
from tablehost.kit.rehearsal.tactics import FOREVER, Cast, Tactics, caught_in_an_area

MOST_MOVES = 10
"""In one turn, whatever a homebrew feature gives back."""
WORTH_PREPARING = 8
"""Hit points of the foes, for each of the party."""
WORTH_MARKING = 2
"""Blows that a foe would outlast."""


class NimbleTactics(Tactics[Fighter]):
    keeps = (SHEETS, FEATURES)

    def __init__(self) -> None:
        self._known = Repertoires()

    def take_turn(self, bout: Fight, acting: list[Fighter]) -> None:
        able = [one for one in acting if is_able(one)]
        if len(able) > 1 and all(one.kind == "minion" for one in able):
            self._swarm(bout, able)
        else:
            for one in able:
                self._act(bout, one.id)
        for one in bout.each(one.id for one in acting):
            for held in () if one.dead else one.conditions:
                if held.rounds is None and held.id in CATALOG and not CATALOG[held.id].good:
                    bout.do(RemoveCondition((one.id,), held.id))

    def _swarm(self, bout: Fight, minions: list[Fighter]) -> None:
        moves = [move for move in self._known.moves(bout, minions[0], 0) if move.kind == "attack"]
        if moves and (marks := self.marks(bout, minions[0])):
            move, ids = max(moves, key=lambda move: move.average), tuple(one.id for one in minions)
            if done := bout.attempt(Batch(ids, move.action, (marks[0].id,))):
                bout.used.add((ids[0], move.name))
                Answering(bout).settle(done["card"])

    def _act(self, bout: Fight, id: str) -> None:
        attacks = 0
        for _ in range(MOST_MOVES):
            me = bout.one(id)
            if me.dead or not me.actions_left(me.profile(bout.state)):
                return
            moves = [move for move in self._known.moves(bout, me, attacks) if bout.has(id, move.action)]
            choices = self._choices(bout, me, moves, marks) if (marks := self.marks(bout, me)) else ()
            choice = next((one for one in choices if self._known.allowed(bout, me, one[0])), None)
            if choice is None:
                return
            move, targets = choice
            bout.use_up(
                id, move.action, FOREVER if move.kind == "prepare" and not move.actions else move.rest
            )
            self._use(bout, me, attacks, move, targets)
            for _ in range(move.repeats - 1):
                if again := self.marks(bout, me)[: len(targets)]:
                    self._use(bout, bout.one(id), attacks, move, again)
            attacks += move.kind == "attack"
            if me.kind != "hero":
                return

    def _choices(
        self, bout: Fight, me: Fighter, moves: list[Move], marks: list[Fighter]
    ) -> Iterator[tuple[Move, list[Fighter]]]:
        """Moves with their targets, the best first."""
        heals = [move for move in moves if move.kind == "heal"]
        if heals and (patient := self.patient(bout, me)):
            lacks = patient.max_hp - patient.hp
            heals.sort(key=lambda move: move.price - (lacks if move.dosed else min(move.average, lacks)))
            yield from ((move, [patient]) for move in heals if patient.id == me.id or not move.selfish)
        if me.hp > 0 and sum(one.hp for one in marks) > WORTH_PREPARING * len(bout.sides(me.id)[0]):
            allies = [one for one in self.standing(bout, bout.sides(me.id)[0]) if one.id != me.id]
            yield from (
                (move, [] if move.selfish else allies[:1]) for move in moves if move.kind == "prepare"
            )
        area = caught_in_an_area(len(marks))
        defenses = {one.id: one.profile(bout.state).defenses for one in marks[:1]}

        def worth(move: Move) -> float:
            hit = marks[: move.targets or area]
            harm = sum(
                self._harm(move, one, defenses.get(one.id) or one.profile(bout.state).defenses) for one in hit
            )
            return (harm - move.price) / max(move.actions, 1)

        attacks = sorted((move for move in moves if move.kind == "attack"), key=worth, reverse=True)
        if attacks and marks[0].hp > WORTH_MARKING * attacks[0].average:
            yield from ((move, marks[:1]) for move in moves if move.mark and not marks[0].has(move.mark))
        yield from ((move, marks[: move.targets or area]) for move in attacks)

    def _harm(self, move: Move, target: Fighter, defenses: Defenses) -> float:
        """What goes beyond its hit points counts for little, so that nobody spends mana on a minion."""
        harm = self._known.harm(move, defenses)
        return min(harm, target.hp + target.temp_hp + target.last_stand_hp) + harm / 20

    def _use(self, bout: Fight, me: Fighter, attacks: int, move: Move, targets: list[Fighter]) -> None:
        advantage, bonuses = move.advantage, dict[str, str]()
        if move.kind == "attack" and len(targets) == 1:
            advantage, bonuses = self._known.aim(bout, me, attacks, move, targets[0])
        ids = tuple(one.id for one in targets)
        amounts = {}
        if move.dosed:
            most = bout.ask(Preview(me.id, move.action, ids, mana=move.mana))["amount"]["max"]
            amounts[move.action] = min(most, targets[0].max_hp - targets[0].hp)
        done = bout.attempt(
            Use(me.id, move.action, ids, advantage, mana=move.mana, bonuses=tuple(bonuses), amounts=amounts)
        )
        if done is None:
            bout.use_up(me.id, move.action, FOREVER)
            return
        bout.used.update((me.id, name) for name in (move.name, *bonuses.values()))
        Answering(bout).settle(done["card"])

    def level(self, state: State, one: Fighter) -> Fraction | None:
        sheet = sheet_of(state, one.id)
        top, _, bottom = sheet.block.level.strip().partition("/")
        if sheet.hero:
            return Fraction(sheet.hero.level)
        return (
            Fraction(int(top), int(bottom or 1) or 1)
            if top.isdecimal() and (bottom or "1").isdecimal()
            else None
        )

    def reserves(self, one: Fighter) -> dict[str, int]:
        return {"mana": one.mana, "wounds": one.max_wounds - one.wounds}

    def abilities(self, state: State, one: Fighter) -> Iterator[str]:
        profile = one.profile(state)
        for own in (own for own in actions_of(profile) if not own.id.endswith((UNARMED, ASSESS))):
            feature, does, rules = own.feature, own.feature.activation, list(profile.each(b.Block, own))
            chosen = any(
                rule.on_use or isinstance(rule, b.ConditionalBonus) or _is_optional(rule) for rule in rules
            )
            timed = feature.item is None and bool(feature.spell or does.actions or does.reaction)
            only_text = feature.kind == "feature" and all(isinstance(rule, ByHand) for rule in rules)
            beside_the_point = (
                feature.role == "attackSequence" or does.time or (feature.spell and feature.spell.utility)
            )
            if (chosen or timed or does.effects or only_text) and not beside_the_point:
                yield feature.name

    def assumptions(self, who: Cast) -> tuple[str, ...]:
        return (
            "Everyone takes the action that hurts most for its cost. Mana and items go when they help.",
            "A hero Defends against a hit that would leave them Bloodied.",
            "Heroes take what a card offers, mark a tough foe, and tick bonuses to damage or advantage: "
            "all free ones, and one that costs mana or a use.",
            "Healers heal whoever is down to a third of their HP.",
            "Minions of a kind attack as one. A boss acts after every hero, and has the HP of its Last "
            "Stand. What only its text says does not happen.",
            "Nobody flees, Interposes or Helps. A condition without a duration lasts for one turn.",
        )


def _is_optional(rule: b.Block) -> bool:
    return isinstance(rule, ChangeRoll) and rule.timing == "optional"


class Lineup(queries.Lineup, frozen=True):
    tactics = NimbleTactics


class Rehearse(queries.Rehearse, frozen=True):
    tactics = NimbleTactics


MODULE = Module("nimble rehearsal", queries=(Lineup, Rehearse))

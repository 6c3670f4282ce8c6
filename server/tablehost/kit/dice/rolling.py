"""Rolling dice, from the operating system's randomness or from faces typed in."""

from collections.abc import Callable, Iterable, Sequence

from tablehost.kit.dice.formula import References, Term, bad_formula, evaluate
from tablehost.kit.engine.limits import Limits
from tablehost.kit.engine.rolls import Die, Roll
from tablehost.kit.engine.state import replace
from tablehost_protocol import Rejected, msg

TENS_AND_ONES = {44: 4, 66: 6, 88: 8}


class Dice:
    """The dice of one command. Typed-in faces are used first, in order."""

    def __init__(self, source: Callable[[int], int], limits: Limits, faces: Iterable[int] = ()) -> None:
        self._source = source
        self._limits = limits
        self._faces = iter(faces)

    def die(self, sides: int, term: int = 0, mark: str = "") -> Die:
        face = next(self._faces, None)
        if face is None:
            return Die(sides, self._source(sides), term, mark=mark)
        if not 1 <= face <= sides:
            words = msg(
                "A d{sides} cannot show {face}. Type a number from 1 to {sides}.", sides=sides, face=face
            )
            raise Rejected("bad_faces", words)
        return Die(sides, face, term, entered=True, mark=mark)

    def roll(
        self, formula: str, references: References | None = None, *, advantage: int = 0, times: int = 1
    ) -> Roll:
        """Roll a formula.

        `advantage` adds that many dice to the first term and drops the lowest; a negative one drops
        the highest. `times` multiplies the number of dice in every term, and nothing else.
        """
        if not formula.strip():
            raise bad_formula(formula, "it is empty")
        dice: list[Die] = []

        def roll_term(term: Term, count: int, sides: int) -> int:
            if sides < 1:
                raise bad_formula(formula, "a die needs at least one side")
            if sides == 1 and "x" in term.suffixes:
                raise bad_formula(formula, "a one-sided die would explode forever")
            self._limits.enforce("max_sides", sides, "sides on a die")
            count = max(count, 0) * times
            extra = advantage if term.index == 0 and count else 0
            physical = (count + abs(extra)) * (2 if sides in TENS_AND_ONES else 1)
            self._limits.enforce("max_dice", len(dice) + physical, "dice in one roll")

            groups = [self._group(sides, term.index) for _ in range(count + abs(extra))]
            groups = _drop(groups, abs(extra), highest=extra < 0)
            for how, amount in term.keeps:
                left = sum(not group[0].dropped for group in groups)
                groups = _drop(
                    groups, amount if how[0] == "d" else left - amount, highest=how in ("kl", "dh")
                )
            rolled = [die for group in groups for die in group]
            if "x" in term.suffixes:
                self._explode(rolled, room=self._limits.max_dice - len(dice))
            dice.extend(rolled)
            return sum(die.value for die in rolled)

        total = evaluate(formula, references or {}, roll_term)
        return Roll(total, tuple(dice))

    def _group(self, sides: int, term: int) -> list[Die]:
        """The dice that make one result: two for a d66, otherwise one."""
        if small := TENS_AND_ONES.get(sides):
            return [replace(self.die(small, term), tens=True), self.die(small, term)]
        return [self.die(sides, term)]

    def _explode(self, dice: list[Die], room: int) -> None:
        for die in dice:  # The list grows as it is walked, so new dice explode too.
            if die.face == die.sides and not die.dropped and len(dice) < room:
                dice.append(self.die(die.sides, die.term, "exploded"))


def _drop(groups: list[list[Die]], amount: int, *, highest: bool) -> list[list[Die]]:
    """Among equals the leftmost is dropped."""
    if amount <= 0:
        return groups
    kept = [index for index, group in enumerate(groups) if not group[0].dropped]
    kept.sort(key=lambda index: sum(die.value for die in groups[index]) * (-1 if highest else 1))
    out = set(kept[:amount])
    return [
        [replace(d, dropped=True) for d in group] if i in out else group for i, group in enumerate(groups)
    ]


def total_of(formula: str, dice: Sequence[Die]) -> int:
    """The total of a formula without references, given its dice. Dice of no term (-1) are added on top."""
    rolled = evaluate(
        formula, {}, lambda term, count, sides: sum(d.value for d in dice if d.term == term.index)
    )
    return rolled + sum(die.value for die in dice if die.term < 0)

"""An attack is one damage roll, and its primary die says whether it misses or crits."""

from tablehost.games.nimble.rules.content import Effect
from tablehost.games.nimble.rules.formulas import dice_terms, flat_part, plus
from tablehost.kit import Value, replace
from tablehost.kit.dice.rolling import TENS_AND_ONES, total_of
from tablehost.kit.engine.rolls import Die, Roller

# In place of a term's index, for dice that are added on top of the formula.
ADDED, CHAIN, VICIOUS, POOL = -1, -2, -3, -4


class Part(Value, frozen=True):
    """One rolled effect. `judged` keeps the primary die, the outcome and the total in line with the dice."""

    effect: Effect
    dice: tuple[Die, ...] = ()
    decides: bool = False
    vicious: bool = False
    brutal: bool = False
    label: str = ""
    outcome: str | None = None
    total: int = 0
    owed: tuple[tuple[int, bool], ...] = ()
    """The Roll Agains still to come: each die's sides, and whether it is vicious."""
    misses_up_to: int = 1
    crit_range: int = 0
    """How far below its highest face the primary die still crits."""
    times: int = 1
    ignores: tuple[str, ...] = ()
    """Kinds of monster armor that do nothing against the whole attack."""
    armor_steps: int = 0
    slays_below: int = 0
    """A target with fewer maximum HP dies of it."""

    @property
    def flat(self) -> int:
        return flat_part(self.effect.formula) * self.times


def roll(part: Part, dice: Roller, advantage: int = 0) -> Part:
    rolled = dice.roll(part.effect.formula or "0", advantage=advantage)
    return judged(replace(part, dice=rolled.dice + part.dice))


def reroll(part: Part, dice: Roller, advantage: int) -> Part:
    """The roll made afresh. Dice that came from a pool keep their faces."""
    return roll(replace(part, dice=tuple(die for die in part.dice if die.term == POOL)), dice, advantage)


def judged(part: Part) -> Part:
    dice, outcome = list(part.dice), None
    owed: list[tuple[int, bool]] = []
    if part.decides:
        primary, outcome, owed = _verdict(part)
        dice = []
        for index, die in enumerate(part.dice):
            if die.term == CHAIN:
                if not owed:  # An edit took its crit away.
                    continue
                sides, vicious = owed.pop(0)
                owed[:0] = [(sides, vicious)] * (die.face == die.sides)
            elif die.term == VICIOUS and not (dice and dice[-1].term == CHAIN):
                continue
            dice.append(die if die.primary == (index == primary) else replace(die, primary=not die.primary))
    total = max(0, total_of(part.effect.formula, dice)) * part.times
    return replace(part, dice=tuple(dice), outcome=outcome, total=total, owed=tuple(owed))


def _verdict(part: Part) -> tuple[int | None, str, list[tuple[int, bool]]]:
    """The primary die's index, the outcome, and the crit chains that it starts."""
    terms = dice_terms(part.effect.formula)

    def suffixes(die: Die) -> frozenset[str]:
        if die.term < 0:
            return frozenset()
        return frozenset("n") if terms[die.term].sides in TENS_AND_ONES else terms[die.term].suffixes

    kept = [(i, die) for i, die in enumerate(part.dice) if not die.dropped and die.term >= ADDED]
    if not kept:
        return None, "hit", []
    index, primary = kept[0]
    if part.brutal:
        index, primary = max((pair for pair in kept if pair[1].term == primary.term), key=lambda p: p[1].face)
    if "n" in suffixes(primary) or not (part.effect.can_miss or part.effect.can_crit):
        return None, "hit", []
    if primary.face <= part.misses_up_to and part.effect.can_miss:
        return index, "miss", []
    crits = [
        die
        for i, die in kept
        if part.effect.can_crit and die.sides > 1 and die.face >= die.sides - part.crit_range * (i == index)
        if i == index or suffixes(die) & {"c", "cv"}
    ]
    owed = [
        (d.sides, part.vicious or bool(suffixes(d) & {"v", "cv"})) for d in crits if "x" not in suffixes(d)
    ]
    return index, "crit" if crits else "hit", owed


def roll_again(part: Part, dice: Roller) -> Part:
    sides, vicious = part.owed[0]
    more = [dice.die(sides, CHAIN, "crit")]
    if vicious:
        more.append(dice.die(sides, VICIOUS, "vicious"))
    return judged(replace(part, dice=(*part.dice, *more)))


def with_bonus(part: Part, bonus: int) -> Part:
    effect = replace(part.effect, formula=plus(part.effect.formula, f"{bonus:+}"))
    return judged(replace(part, effect=effect))


def shift_primary(part: Part, by: int) -> Part:
    """Change the primary die's face. What would go past its highest face is added to the damage."""
    primary = next((die for die in part.dice if die.primary), None)
    if primary is None or not by:
        return part
    face = min(max(primary.face + by, 1), primary.sides)
    dice = tuple(replace(die, face=face, mark="adjusted") if die is primary else die for die in part.dice)
    part, excess = judged(replace(part, dice=dice)), primary.face + by - face
    return with_bonus(part, excess) if excess > 0 else part

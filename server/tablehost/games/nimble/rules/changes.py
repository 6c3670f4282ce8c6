"""What a *Change a roll* block does to an action's rolls."""

from tablehost.games.nimble.rules import attack
from tablehost.games.nimble.rules.attack import Part
from tablehost.games.nimble.rules.content import Effect
from tablehost.games.nimble.rules.deeds import ChangeRoll
from tablehost.games.nimble.rules.formulas import dice_terms, filled, flat_part, number, plus, shape, written
from tablehost.games.nimble.rules.moments import Situation
from tablehost.games.nimble.rules.tables import identifier
from tablehost.kit import replace
from tablehost.kit.engine.rolls import Die, Roller

Parts = tuple[Part, ...]
OF_THE_DICE = frozenset(
    ("crit", "raisePrimary", "raiseDie", "reroll", "rerollDie", "maximize", "maximizeDie", "repeat")
)
OF_THE_ACTION = frozenset(
    (
        "advantage",
        "noRush",
        "noDisadvantage",
        "actions",
        "mana",
        "castHigher",
        "overdraw",
        "range",
        "targets",
        "dice",
        "doubleDice",
        "addPool",
    )
)
OF_THE_VICTIM = frozenset(
    ("miss", "defend", "interpose", "halve", "halveInstead", "negate", "passSave", "addToSave")
)
_MOST_DICE = 50
_ARMOR = {"ignoreMediumArmor": "medium", "ignoreHeavyArmor": "heavy"}


def reshaped(parts: Parts, rule: ChangeRoll, value: str, label: str) -> Parts:
    """The changes that need no dice. `value` has its references filled in. A new part comes unrolled."""
    if rule.change == "add":
        return _added(parts, rule, value, label)
    if not parts:
        return parts
    (main, *rest), amount = parts, number(value, {})
    match rule.change:
        case "multiply":
            return tuple(replace(part, times=max(0, min(part.times * amount, 100))) for part in parts)
        case "ignoreArmor":
            return tuple(_with(part, ignore_armor=True) for part in parts)
        case "asTempHp":
            return tuple(_with(p, kind="temp_hp") if p.effect.kind == "healing" else p for p in parts)
        case "damageType":
            main = _with(main, damage_type=rule.damage_type.lower())
        case "cannotMiss":
            main = _with(main, can_miss=False)
        case "critRange":
            main = replace(main, crit_range=main.crit_range + amount)
        case "vicious":
            main = replace(main, vicious=True)
        case "highestIsPrimary":
            main = replace(main, brutal=True)
        case "ignoreMediumArmor" | "ignoreHeavyArmor":
            main = replace(main, ignores=(*main.ignores, _ARMOR[rule.change]))
        case "lowerArmor":
            main = replace(main, armor_steps=main.armor_steps + amount)
        case "slay":
            main = replace(main, slays_below=amount)
    return (main, *rest)


def _with(part: Part, **fields: object) -> Part:
    return replace(part, effect=replace(part.effect, **fields))


def _added(parts: Parts, rule: ChangeRoll, value: str, label: str) -> Parts:
    """Dice, or damage of another type, are a roll of their own. A plain number joins the main one."""
    main = parts[0].effect if parts else Effect("damage")
    kind = rule.damage_type.lower() or main.damage_type
    if parts and kind == main.damage_type and not dice_terms(value):
        return (_with(parts[0], formula=filled(plus(main.formula, value), {})), *parts[1:])
    effect = replace(main, id="", formula=value, damage_type=kind, can_crit=False, can_miss=False)
    return (*parts, Part(effect, label=label))


def with_other_dice(effect: Effect, rule: ChangeRoll, value: str) -> Effect:
    """`dice` swaps them for `value`, and `doubleDice` rolls each twice. What is added to them stays."""
    own = ["{}d{}".format(*shape(term)) for term in dice_terms(effect.formula)]
    dice = [value] if rule.change == "dice" else own * 2
    return replace(effect, formula=filled(written(dice, flat_part(effect.formula)), {}))


def after_the_roll(
    parts: Parts, rule: ChangeRoll, value: str, label: str, dice: Roller, advantage: int
) -> Parts:
    if rule.change in OF_THE_DICE:
        return with_dice_changed(parts, rule, number(value, {}), dice, advantage)
    changed = reshaped(parts, rule, value, label)
    old, new = changed[: len(parts)], changed[len(parts) :]
    return (*map(attack.judged, old), *(attack.roll(part, dice) for part in new))


def with_dice_changed(parts: Parts, rule: ChangeRoll, amount: int, dice: Roller, advantage: int) -> Parts:
    """The changes to faces. With an `identifier` they go to the dice that the feature of that name added."""
    wanted = identifier(rule.identifier)
    index = next((i for i, p in enumerate(parts) if not wanted or identifier(p.label) == wanted), None)
    if index is None:
        return parts
    part = parts[index]
    match rule.change:
        case "crit":
            primary = next((die for die in part.dice if die.primary), None)
            part = attack.shift_primary(part, primary.sides - primary.face if primary else 0)
        case "raisePrimary":
            part = attack.shift_primary(part, amount)
        case "reroll":
            part = attack.reroll(part, dice, advantage)
        case "repeat":
            again = Die(max(amount, 1), max(amount, 1), attack.POOL, mark="pool")
            return (attack.judged(replace(_with(part, formula="0"), dice=(again,))),)
        case _:
            for _ in range(len(part.dice) if rule.change == "maximize" else min(amount, _MOST_DICE)):
                part = _one_die_improved(part, rule, dice, advantage)
    return (*parts[:index], part, *parts[index + 1 :])


def _one_die_improved(part: Part, rule: ChangeRoll, dice: Roller, advantage: int) -> Part:
    """The die that matters most: a primary die that missed, or else the one furthest from its best."""
    low = [(i, die) for i, die in enumerate(part.dice) if not die.dropped and die.face < die.sides]
    if not low:
        return part
    at, old = max(low, key=lambda p: (p[1].primary and part.outcome == "miss", p[1].sides - p[1].face))
    face, mark = old.sides, "maximized"
    if rule.change == "raiseDie":
        face, mark = old.face + 1, "adjusted"
    elif rule.change == "rerollDie":
        faces = (dice.die(old.sides).face for _ in range(1 + max(advantage, 0)))
        face, mark = max(old.face, *faces), "rerolled"
    changed = (*part.dice[:at], replace(old, face=face, mark=mark), *part.dice[at + 1 :])
    return attack.judged(replace(part, dice=changed))


def as_rolled(situation: Situation, parts: Parts) -> Situation:
    """With what the dice show, and whose dice are among them."""
    if not parts:
        return situation
    kept, outcome = [die for die in parts[0].dice if not die.dropped], parts[0].outcome
    tags = [f"roll:{outcome}", *(f"roll:{identifier(part.label)}" for part in parts if part.label)]
    tags += ["roll:hit"] * (outcome == "crit") + ["roll:max"] * any(die.face == die.sides for die in kept)
    primary = next((die.face for die in kept if die.primary), 0)
    highest = max((die.face for die in kept), default=0)
    return situation.plus(tags, (("roll:primary", primary), ("roll:highest", highest)))

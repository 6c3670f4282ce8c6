"""The building blocks for what a feature does in play. The official packs have none of these."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from tablehost.games.nimble.rules.blocks import Block, DamageType, Formula, Id
from tablehost.games.nimble.rules.content import Boost
from tablehost.games.nimble.rules.moments import CIRCUMSTANCES, Moment
from tablehost.games.nimble.rules.tables import Stat

Circumstance = Annotated[str, Meta(max_length=200, examples=list(CIRCUMSTANCES))]
Only = Annotated[
    tuple[Circumstance, ...],
    Meta(title="Only if", max_length=10, description="All must hold."),
]
Within = Annotated[Formula, Meta(title="Within spaces")]
Text = Annotated[str, Meta(max_length=500)]
Short = Annotated[str, Meta(max_length=100)]
Count = Annotated[int, Meta(ge=0, le=1000)]
Period = Literal["turn", "round", "encounter", "day", "safeRest"]
Skill = Literal[
    "any",
    "arcana",
    "examination",
    "finesse",
    "influence",
    "insight",
    "lore",
    "might",
    "naturecraft",
    "perception",
    "stealth",
]
Change = Literal[
    # How the action is made.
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
    # What is rolled.
    "add",
    "addPool",
    "damageType",
    "multiply",
    "cannotMiss",
    "critRange",
    "vicious",
    "highestIsPrimary",
    "asTempHp",
    "ignoreArmor",
    "ignoreMediumArmor",
    "ignoreHeavyArmor",
    "lowerArmor",
    "slay",
    # What the dice show.
    "crit",
    "raisePrimary",
    "raiseDie",
    "reroll",
    "rerollDie",
    "maximize",
    "maximizeDie",
    "repeat",
    # What it does to its victim.
    "miss",
    "defend",
    "interpose",
    "halve",
    "halveInstead",
    "negate",
    "passSave",
    "addToSave",
]
Gift = Literal[
    "hp",
    "tempHp",
    "setHp",
    "setTempHp",
    "damage",
    "wounds",
    "mana",
    "hitDice",
    "actions",
    "nextActions",
    "counter",
    "setCounter",
    "poolDice",
    "fillPool",
    "maxPoolDice",
    "condition",
    "endCondition",
    "toggleOn",
    "toggleOff",
    "tableRoll",
    "reminder",
]


class _Deed(Block, frozen=True):
    family = "In play"


class _Price(Block, frozen=True):
    family = "Costs and limits"
    on_use = True


class Limit(_Price, frozen=True):
    """So many uses a turn, round, encounter, day or Safe Rest."""

    title = "Limit of uses"
    uses: Formula = "1"
    per: Period = "encounter"
    identifier: Id = ""


class Cost(_Price, frozen=True):
    """Using the feature takes mana, Wounds, HP, hit dice, minions or all of a pool's dice."""

    title = "Cost"
    resource: Literal["mana", "wounds", "hp", "tempHp", "hitDice", "minions", "pool"] = "mana"
    amount: Formula = "1"
    identifier: Annotated[str, Meta(title="Pool")] = ""


class OnlyIf(_Price, frozen=True):
    """Warns when the feature is used without what it calls for."""

    title = "Calls for"
    only: Only = ("target:bloodied",)


class ChooseAmount(_Price, frozen=True):
    """The player picks a number, which the feature's formulas know as @n."""

    title = "Choose an amount"
    max: Formula = "1"


class Gain(_Deed, frozen=True):
    """Gives or takes something, when the feature is used or by itself at another moment."""

    title = "Gain or lose"
    what: Gift = "tempHp"
    amount: Formula = "1"
    identifier: Annotated[Short, Meta(title="Counter, pool, toggle, condition, table or reminder")] = ""
    to: Literal["self", "targets", "allies", "dyingAllies", "party", "foes"] = "self"
    within: Within = ""
    trigger: Annotated[Moment, Meta(title="When")] = "onUse"
    only: Only = ()
    rounds: Count = 0
    boost: Annotated[Boost, Meta(title="The condition gives")] = "none"
    adds: Annotated[bool, Meta(title="Adds up when given again")] = False
    expires: Annotated[bool, Meta(title="Lost when the fight ends")] = False

    @property
    def acts(self) -> bool:
        return self.trigger == "onUse"


class OfferOnCard(_Deed, frozen=True):
    """Puts the feature on a card as a button, at the moment that it applies."""

    title = "Offer on a card"
    on_use = True
    trigger: Annotated[Moment, Meta(title="When")] = "onCrit"
    only: Only = ()
    within: Within = ""
    aim: Annotated[Literal["foe", "ally", "self", "choose"], Meta(title="Its target")] = "foe"
    repeats: Annotated[bool, Meta(title="More than once on a card")] = False


class ChangeRoll(_Deed, frozen=True):
    """Changes actions that fit: always, when ticked, the first times, this one, or the card it answers."""

    title = "Change a roll"
    change: Change = "add"
    value: Formula = "1"
    timing: Literal["always", "optional", "first", "own", "card"] = "always"
    only: Only = ("attack",)
    damage_type: Annotated[DamageType, Meta(max_length=100)] = ""
    identifier: Annotated[Short, Meta(title="Pool, or the feature whose dice it changes")] = ""
    group: Annotated[Short, Meta(title="Excludes others of the group")] = ""


class ExtraAction(_Deed, frozen=True):
    """A further action on the sheet. The blocks below it, up to the next of its kind, belong to it."""

    title = "Further action"
    name: Annotated[str, Meta(min_length=1, max_length=100)] = "Action"
    text: Text = ""
    actions: Count = 1
    reaction: bool = False
    effect: Literal["none", "damage", "healing", "temp_hp"] = "none"
    formula: Formula = ""
    damage_type: Annotated[DamageType, Meta(max_length=100)] = ""
    reach: Count = 0
    ranged: bool = False
    targets: Count = 1
    sure: Annotated[bool, Meta(title="Neither misses nor crits")] = False
    ignore_armor: bool = False
    backfires: Annotated[bool, Meta(title="A miss hurts the user")] = False
    save: Annotated[Stat | Literal["none"], Meta(title="Save for half")] = "none"
    save_dc: Annotated[Formula, Meta(title="DC")] = ""
    listed: Annotated[bool, Meta(title="Listed on the sheet")] = True


class FreeUse(_Deed, frozen=True):
    """The feature's card offers one of the user's actions that fit, at no cost in actions."""

    title = "Free action"
    on_use = True
    only: Only = ("weapon",)


class SkillCheck(_Deed, frozen=True):
    """Using the feature rolls a skill check."""

    title = "Skill check"
    on_use = True
    skill: Skill | Stat = "any"
    save: Annotated[bool, Meta(title="The stat's save")] = False
    advantage: Annotated[int, Meta(ge=-6, le=6)] = 0
    bonus: Formula = ""
    dc: Annotated[Formula, Meta(title="DC")] = ""


class LevelStep(Struct, frozen=True):
    level: Annotated[int, Meta(title="From level", ge=1, le=20)] = 1
    value: Formula = "1d6"


class ByLevel(_Deed, frozen=True):
    """Dice or a number that grow with the level. The feature's formulas know it as @scaled."""

    title = "Grows with level"
    steps: Annotated[tuple[LevelStep, ...], Meta(max_length=20)] = ()

    def at(self, level: int) -> str:
        reached = [step for step in self.steps if step.level <= level]
        return max(reached, key=lambda step: step.level).value if reached else "0"


class ByHand(Block, frozen=True):
    """Says on the sheet and on the card what is left to the table."""

    title = "By hand"
    family = "Reminders"
    text: Text = ""

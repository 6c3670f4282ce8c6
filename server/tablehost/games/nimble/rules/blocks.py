"""The building blocks that a feature's `rules` are made of.

A block's tag and fields are those of the official packs. Every public subclass of `Block` is one, and its
docstring, title and field titles make its entry in the page's menu.
"""

from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, Struct

from tablehost.games.nimble.rules.conditions import CATALOG
from tablehost.games.nimble.rules.tables import DAMAGE_TYPES, SKILLS, STATS, Size

FORMULA = Meta(description="A number or a formula, such as 2 or @key.")
Formula = Annotated[str, FORMULA]
Id = Annotated[str, Meta(title="Id", description="A short name that other blocks refer to.")]
PoolId = Annotated[str, Meta(title="Pool", description="The id of a dice pool or counter.")]
Die = Annotated[
    str,
    Meta(title="Die", pattern=r"^(d?([2-9]|[1-9]\d{1,2}))?$", description="Such as d6."),
    Meta(examples=["d4", "d6", "d8", "d10", "d12", "d20"]),
]
Delivery = Annotated[Literal["any", "melee", "ranged"], Meta(title="Kind of attack")]
Source = Annotated[Literal["any", "weapon", "spell"], Meta(title="Made with")]
Predicate = Annotated[
    dict[str, Any],
    Meta(title="Only while", description='Such as {"self": "raging"} or {"level": {"min": 5}}.'),
]


def listing(*values: str) -> Meta:
    """What the page offers for a field. Packs may hold others, so reading does not insist."""
    return Meta(examples=list(values))


Skills = tuple[Annotated[str, listing("all", *SKILLS)], ...]
Stats = tuple[Annotated[str, listing("all", *STATS)], ...]
DamageType = Annotated[str, listing(*DAMAGE_TYPES)]
ConditionName = Annotated[str, listing(*CATALOG)]
Movement = Annotated[str, listing("walk", "fly", "climb", "swim", "burrow")]
School = Annotated[str, listing("known", "fire", "ice", "lightning", "necrotic", "radiant", "wind")]
TRIGGERS = (
    *("safeRest", "fieldRest", "onRest", "encounterStart", "encounterEnd", "onInitiativeRolled"),
    *("onTurnStart", "onTurnEnd", "onAttacked", "onCritReceived", "onActorDying", "onActorKilled"),
    *("onAnyTurn", "onRoundEnd", "onCast", "onTempHpLost"),
)
Trigger = Annotated[str, Meta(extra_json_schema={"enum": list(TRIGGERS)})]


def block_tag(class_name: str) -> str:
    return class_name[0].lower() + class_name[1:]


class Block(Struct, frozen=True, kw_only=True, tag_field="type", tag=block_tag, rename="camel"):
    title: ClassVar[str]
    family: ClassVar[str] = "Bonuses"
    on_use: ClassVar[bool] = False
    """It does something when its feature is used, which makes the feature an action."""

    label: str = ""
    predicate: Predicate = {}

    @property
    def acts(self) -> bool:
        """`on_use`, for blocks where that depends on their fields."""
        return self.on_use


class _Bonus(Block, frozen=True):
    value: Formula = "1"


class AbilityBonus(_Bonus, frozen=True):
    """Raises or lowers stats."""

    title = "Stat bonus"
    abilities: Annotated[Stats, Meta(title="Stats")] = ()


class ArmorClass(Block, frozen=True):
    """Changes a hero's Armor, which starts at DEX."""

    title = "Armor"
    formula: Formula = "1"
    mode: Literal["add", "multiply", "override"] = "add"


class SpeedBonus(_Bonus, frozen=True):
    """Changes a speed."""

    title = "Speed"
    movement_type: Movement = "walk"


class GrantMovement(Block, frozen=True):
    """Gives a way to move, such as fly, climb, swim or burrow."""

    title = "Movement"
    mode: Movement = "fly"
    speed: Formula = "6"


class InitiativeBonus(_Bonus, frozen=True):
    """Adds to initiative."""

    title = "Initiative"


class MaxHpBonus(_Bonus, frozen=True):
    """Changes maximum HP."""

    title = "Maximum HP"
    per_level: bool = False


class MaxWounds(_Bonus, frozen=True):
    """Changes how many Wounds are fatal."""

    title = "Maximum Wounds"


class MaxHitDice(_Bonus, frozen=True):
    """Changes the number of hit dice."""

    title = "More hit dice"


class IncrementHitDice(_Bonus, frozen=True):
    """Makes hit dice larger by this many steps."""

    title = "Larger hit dice"


class HealingPotionBonus(_Bonus, frozen=True):
    """Adds this many dice to a healing consumable."""

    title = "Stronger potions"


class DyingActionLimit(_Bonus, frozen=True):
    """Sets how many actions a Dying hero has."""

    title = "Actions while Dying"


class SkillBonus(_Bonus, frozen=True):
    """Adds to the listed skills, or to all."""

    title = "Skill bonus"
    skills: Skills = ()


class SavingThrowBonus(_Bonus, frozen=True):
    """Adds to the listed saves, or to all."""

    title = "Save bonus"
    saving_throws: Stats = ()


class DamageBonus(_Bonus, frozen=True):
    """Adds to the damage of attacks that fit."""

    title = "Damage bonus"
    damage_type: Annotated[DamageType, Meta(title="Only for damage type")] = ""
    delivery: Delivery = "any"
    source: Source = "any"


class ConditionalBonus(Block, frozen=True):
    """Advantage or damage that the player may tick for one attack."""

    title = "Optional attack bonus"
    advantage: int = 0
    damage_bonus: Formula = ""
    delivery: Delivery = "any"
    source: Source = "any"
    target_condition: Annotated[dict[str, Any] | str, Meta(title="Against a target that is")] = ""


class ModifyIncomingAttack(Block, frozen=True):
    """Spoils attacks on this creature, or lets it Interpose from further away."""

    title = "Against attacks"
    modifier: Annotated[
        Literal["disadvantage", "autoMiss", "raiseMissThreshold", "forceReroll", "redirectToSelf"],
        Meta(title="Effect"),
    ] = "disadvantage"
    range: Annotated[Formula, Meta(title="Interpose within")] = "2"
    miss_threshold: Annotated[int, Meta(title="Misses up to", ge=1, le=1000)] = 2
    reroll_trigger: Annotated[Literal["always", "hit", "criticalHit"], Meta(title="Reroll on")] = "always"
    reroll_with_disadvantage: bool = False
    automatic: Annotated[bool, Meta(title="Reroll without asking")] = False

    def rerolls(self, outcome: str | None) -> bool:
        wanted = ("crit",) if self.reroll_trigger == "criticalHit" else ("hit", "crit")
        return self.modifier == "forceReroll" and outcome in wanted


class CombatMana(Block, frozen=True):
    """Mana that comes with initiative and goes when the fight ends."""

    title = "Combat mana"
    formula: Formula = "1"


class _RollMode(Block, frozen=True):
    family = "Advantage"
    value: Annotated[int, Meta(title="Advantage", ge=-6, le=6)] = 1
    mode: Literal["adjust", "set"] = "adjust"


class SavingThrowRollMode(_RollMode, frozen=True):
    """Advantage on a stat's saves, or on all, advantaged, neutral or disadvantaged ones."""

    title = "Save advantage"
    target: Annotated[str, listing("all", *STATS, "advantaged", "neutral", "disadvantaged")] = "all"
    requires_choice: Annotated[bool, Meta(title="The player picks one")] = False


class SkillRollMode(_RollMode, frozen=True):
    """Advantage on the listed skills, or on all."""

    title = "Skill advantage"
    skills: Skills = ()


class InitiativeRollMode(_RollMode, frozen=True):
    """Advantage on initiative."""

    title = "Initiative advantage"


class HitDiceAdvantage(Block, frozen=True):
    """Advantage on hit dice, when resting or when rolling a new level's HP."""

    title = "Hit dice advantage"
    family = "Advantage"
    amount: Annotated[int, Meta(ge=0, le=6)] = 1
    roll_context: Annotated[str, listing("fieldRest", "maxHpIncrease")] = "fieldRest"


class MaximizeHitDice(Block, frozen=True):
    """Hit dice always heal their highest face."""

    title = "Maximized hit dice"
    family = "Advantage"


class Refill(Struct, frozen=True):
    """`refresh` fills, `add` adds, `set` replaces, `setIfEmpty` fills an empty pool, `clear` empties."""

    trigger: Trigger = "safeRest"
    mode: Literal["refresh", "add", "set", "setIfEmpty", "clear"] = "refresh"
    value: Annotated[str | int, FORMULA] = "1"
    predicate: Predicate = {}


class _Resource(Block, frozen=True):
    family = "Pools and counters"


class DicePool(_Resource, frozen=True):
    """Dice that are rolled ahead of time and kept until spent."""

    title = "Dice pool"
    identifier: Id = ""
    die_size: Die = "d6"
    max: Formula = "1"
    initial: Literal["zero", "max"] = "zero"
    refills: tuple[Refill, ...] = ()


class DiceConsumer(_Resource, frozen=True):
    """Spends pool dice for an effect of @n dice that sum to @sum, or adds them to every attack."""

    title = "Use pool dice"
    on_use = True
    pool_identifier: PoolId = ""
    mode: Literal["manual", "autoBonus"] = "manual"
    cost: Formula = "1"
    effect_formula: Formula = ""
    effect_type: Annotated[str, listing("generic", "damageReduction")] = "generic"
    selection_outcome: Annotated[str, listing("consume", "maximize")] = "consume"
    card_offer: Annotated[str, Meta(title="Offer on a card"), listing("hit", "criticalHit")] = ""
    bonus_on_attack_delivery: Delivery = "any"


class ChargePool(_Resource, frozen=True):
    """Uses that come back on a rest or at another moment."""

    title = "Counter"
    identifier: Id = ""
    max: Formula = "1"
    initial: Literal["zero", "max"] = "max"
    die_size: Die = ""
    hidden: bool = False
    recoveries: tuple[Refill, ...] = ()


class ChargeConsumer(_Resource, frozen=True):
    """Using the feature counts a counter down."""

    title = "Use a counter"
    on_use = True
    pool_identifier: PoolId = ""
    cost: Formula = "1"


class ModifyPool(_Resource, frozen=True):
    """Changes the die, size or refills of a pool or counter."""

    title = "Improve a pool"
    pool_identifier: PoolId = ""
    die_size: Die = ""
    max_delta: Formula = ""
    min_face: int = 0
    add_refills: tuple[Refill, ...] = ()
    suppress_refills: tuple[Trigger, ...] = ()
    advantage: Annotated[int, Meta(ge=0, le=6)] = 0


class PoolMaxBonus(_Resource, frozen=True):
    """Makes a pool or counter larger."""

    title = "Larger pool"
    pool_identifier: PoolId = ""
    amount: Formula = "1"


class ModifyConsumer(_Resource, frozen=True):
    """Adds to what spending a pool's dice does."""

    title = "Improve pool dice"
    pool_identifier: PoolId = ""
    effect_type_filter: Annotated[str, listing("generic", "damageReduction")] = ""
    append_formula: Formula = ""


class ToggleEffect(Block, frozen=True):
    """A switch. While it is on, blocks with the condition {"self": "<id>"} count."""

    title = "Toggle"
    family = "Toggles"
    on_use = True
    identifier: Id = ""
    tags: tuple[str, ...] = ()
    conditions: Annotated[tuple[ConditionName, ...], Meta(title="Conditions while on")] = ()
    turn_off: tuple[Trigger, ...] = ()
    clear_pools_on_end: tuple[str, ...] = ()
    end_after_inactive_rounds: int = 0


class FormAttack(Struct, frozen=True, rename="camel"):
    name: Annotated[str, Meta(min_length=1, max_length=100)] = "Bite"
    formula: Formula = "1d6"
    damage_type: Annotated[DamageType, Meta(max_length=100)] = ""


class Shapeshift(ToggleEffect, frozen=True):
    """A toggle that swaps the token and the attacks for those of another form."""

    title = "Shapeshift"
    token: Annotated[str, Meta(title="Token picture", pattern=r"^\w*$")] = ""
    size: Size = "medium"
    temp_hp: Annotated[Formula, Meta(title="Temporary HP")] = ""
    attacks: Annotated[tuple[FormAttack, ...], Meta(max_length=10)] = ()
    keeps_gear: Annotated[bool, Meta(title="Can still use weapons and spells")] = False
    ends_temp_hp: Annotated[bool, Meta(title="Temporary HP end with it")] = False


class ModifyToggle(Block, frozen=True):
    """Changes when a toggle turns itself on or off."""

    title = "Improve a toggle"
    family = "Toggles"
    toggle_identifier: Annotated[str, Meta(title="Toggle")] = ""
    suppress_turn_off: tuple[Trigger, ...] = ()
    turn_on: tuple[Trigger, ...] = ()
    keeps_spells: Annotated[bool, Meta(title="The form can cast spells")] = False


class _OnUse(Block, frozen=True):
    family = "When used"
    on_use = True


class ApplyCondition(_OnUse, frozen=True):
    """Puts a condition on the targets or the user, for some rounds or until it is removed."""

    title = "Timed condition"
    condition: Annotated[str, Meta(max_length=100)] = "marked"
    rounds: Annotated[int, Meta(ge=0, le=100_000)] = 0
    trigger: Literal["onUse", "onHit", "onCrit", "onMiss"] = "onUse"
    target: Literal["targets", "self"] = "targets"


class MarkTarget(_OnUse, frozen=True):
    """Marks the targets, for bonuses against them."""

    title = "Mark a target"
    flag_key: Annotated[str, Meta(title="Mark", max_length=100)] = "marked"


class ActionDelta(_OnUse, frozen=True):
    """Gives or takes actions."""

    title = "Extra actions"
    value: Formula = "1"
    timing: Literal["now", "nextTurn"] = "now"
    target: Literal["self", "targeted", "allAllies"] = "self"


class GrantActivation(_OnUse, frozen=True):
    """Lets each target attack with a weapon at once. With Extra actions, that attack is free."""

    title = "Give an attack"
    activation_type: Annotated[Literal["weaponAttack"], Meta(title="Kind")] = "weaponAttack"
    user_too: Annotated[bool, Meta(title="The user attacks too")] = False


class Summon(_OnUse, frozen=True):
    """Calls minions that the user's player controls."""

    title = "Summon"
    name: Annotated[str, Meta(min_length=1, max_length=80)] = "Minion"
    count: Formula = "1"
    max: Annotated[Formula, Meta(title="At most at once")] = "10"
    die_size: Die = "d6"
    damage_type: Annotated[DamageType, Meta(max_length=100)] = ""
    size: Size = "small"
    dice: Annotated[Formula, Meta(title="Number of dice")] = "1"
    leaves: Annotated[bool, Meta(title="Gone when the fight ends")] = False


class _Grant(Block, frozen=True):
    family = "Grants"


class GrantItem(_Grant, frozen=True):
    """Gives a library entry along with this one."""

    title = "Give an entry"
    uuid: Annotated[str, Meta(title="Library entry")] = ""
    quantity: Annotated[int, Meta(ge=0, le=1000)] = 1


class GrantSpells(_Grant, frozen=True):
    """Teaches spells: all that fit, or a choice of spell or school."""

    title = "Teach spells"
    mode: Literal["auto", "selectSpell", "selectSchool"] = "auto"
    schools: tuple[School, ...] = ()
    tiers: tuple[int, ...] = (0,)
    count: Annotated[int, Meta(ge=0, le=100)] = 1
    utility_only: bool = False
    uuids: Annotated[tuple[str, ...], Meta(title="Library entries")] = ()


class GrantProficiency(_Grant, frozen=True):
    """Teaches armor, weapons or languages."""

    title = "Proficiency"
    proficiency_type: Literal["armor", "weapons", "languages"] = "languages"
    values: tuple[str, ...] = ()
    display_as: str = ""


class ConditionImmunity(_Grant, frozen=True):
    """Cards cannot give these conditions."""

    title = "Condition immunity"
    conditions: tuple[ConditionName, ...] = ()


class _Message(Block, frozen=True):
    family = "Reminders"
    formula: Formula = ""
    message: Annotated[str, Meta(description="{value} stands for the formula's result.")] = ""


class InitiativeMessage(_Message, frozen=True):
    """A reminder on the initiative card."""

    title = "On initiative"


class PoolGainMessage(_Message, frozen=True):
    """A reminder when a feature adds dice to a pool."""

    title = "On gaining pool dice"
    pool_identifier: PoolId = ""


def sides_of(die: str) -> int:
    return int(die.lstrip("d") or 0)


def moment(trigger: str) -> str:
    """The packs write one moment both as `onEncounterEnd` and as `encounterEnd`."""
    return trigger.lower().removeprefix("on")

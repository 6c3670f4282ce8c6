"""Building blocks for standing traits that the official packs have no rule for."""

from typing import Annotated, Literal

from msgspec import Meta

from tablehost.games.nimble.rules.blocks import Block, DamageType, Die, Formula, _Bonus
from tablehost.games.nimble.rules.deeds import Only


class MaxMana(_Bonus, frozen=True):
    """Adds to the mana pool, or sets its size."""

    title = "Maximum mana"
    mode: Literal["add", "set"] = "add"


class MaxActions(_Bonus, frozen=True):
    """More actions in every turn."""

    title = "Actions a turn"


class MinimumInitiative(_Bonus, frozen=True):
    """Initiative is never below this."""

    title = "Lowest initiative"


class Aura(_Bonus, frozen=True):
    """Adds to the reach that formulas know as @aura."""

    title = "Aura"


class DamageReduction(_Bonus, frozen=True):
    """Comes off all damage that a card deals to the creature."""

    title = "Damage reduction"


class Resistance(Block, frozen=True):
    """Halves damage of the listed types, or of all."""

    title = "Resistance"
    damage_types: tuple[DamageType, ...] = ()


class ResistWounds(Block, frozen=True):
    """Shrugs off the first Wounds of a fight, or takes fewer from each blow while Dying."""

    title = "Fewer Wounds"
    first: Annotated[Formula, Meta(title="Ignored in each fight")] = "0"
    while_dying: Annotated[Formula, Meta(title="Fewer from a blow while Dying")] = "0"


class ModifyReaction(Block, frozen=True):
    """Makes Defend or Interpose free, allows it more often, or forbids it."""

    title = "Improve a reaction"
    reaction: Literal["defend", "interpose"] = "defend"
    free: bool = False
    more_uses: Annotated[int, Meta(title="More uses a round", ge=-1, le=10)] = 0
    only: Only = ()


class ModifySummon(Block, frozen=True):
    """Changes the minions that the creature summons."""

    title = "Improve summons"
    die_size: Die = ""
    reach: Annotated[int, Meta(title="More reach", ge=0, le=100)] = 0
    more: Annotated[int, Meta(title="More than a single one", ge=0, le=10)] = 0
    evasive: Annotated[bool, Meta(title="Attackers have disadvantage")] = False


class Requires(Block, frozen=True):
    """The feature can be chosen only by a hero who has another."""

    title = "Prerequisite"
    family = "Grants"
    feature: Annotated[str, Meta(title="Name of the feature", max_length=200)] = ""


class Replaces(Block, frozen=True):
    """Another feature or spell does nothing for as long as the hero has this one."""

    title = "Replace another"
    family = "Grants"
    feature: Annotated[str, Meta(title="Name of the feature or spell", max_length=200)] = ""


class Alternative(Block, frozen=True):
    """Of the class features that come with the same question, a hero takes those of one answer."""

    title = "One of several"
    family = "Grants"
    question: Annotated[str, Meta(max_length=100)] = "Choose one"
    answer: Annotated[str, Meta(max_length=100)] = "This one"

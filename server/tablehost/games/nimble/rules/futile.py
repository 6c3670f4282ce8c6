"""Blocks that read well, and could never do anything."""

from collections.abc import Sequence

from tablehost.games.nimble.rules import blocks as b
from tablehost.games.nimble.rules import deeds, traits
from tablehost.games.nimble.rules.changes import OF_THE_ACTION, OF_THE_VICTIM
from tablehost.games.nimble.rules.moments import is_known
from tablehost.games.nimble.rules.profile import saves_meant
from tablehost.games.nimble.rules.tables import SKILLS, STATS, stat_named
from tablehost.kit import Words, msg

_LISTS = {
    b.SkillBonus: "skills",
    b.SkillRollMode: "skills",
    b.AbilityBonus: "abilities",
    b.SavingThrowBonus: "saving_throws",
    b.ConditionImmunity: "conditions",
    traits.Resistance: "damage_types",
}
_EXCLUSIVE = ({"melee", "ranged"}, {"weapon", "spell"}, {"tiered", "cantrip"}, {"roll:miss", "roll:hit"})
_NAMELESS = (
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
    "endCondition",
)


def never_applies(block: b.Block, beside: Sequence[b.Block]) -> Words | None:
    """Why not, as a clause. `beside` are all the blocks of its feature."""
    return _of_its_lists(block) or _of_its_conditions(block) or _of_its_timing(block, beside)


def _of_its_lists(block: b.Block) -> Words | None:
    if isinstance(block, b.SavingThrowRollMode) and not saves_meant(
        block.target, dict(zip(STATS, (1, 0, -1, 0), strict=True))
    ):
        return msg("“{name}” is not a save", name=block.target[:40])
    if (field := _LISTS.get(type(block))) is None:
        return None
    if not (names := getattr(block, field)):
        return msg("it applies to nothing, so choose at least one")
    for name in (name for name in names if name != "all"):
        if field == "skills" and name not in SKILLS:
            return msg("“{name}” is not a skill", name=name[:40])
        if field in ("abilities", "saving_throws") and not stat_named(name):
            return msg("“{name}” is not a stat", name=name[:40])
    return None


def _of_its_conditions(block: b.Block) -> Words | None:
    only = {*getattr(block, "only", ())}
    if unknown := sorted(term for entry in only for term in entry.split("|") if not is_known(term)):
        return msg("“{name}” is not something that it can ask for", name=unknown[0][:40])
    if clash := next((sorted(pair) for pair in _EXCLUSIVE if pair <= only), None):
        return msg("nothing is both {one} and {other}", one=clash[0], other=clash[1])
    levels = block.predicate.get("level")
    if isinstance(levels, dict) and all(isinstance(end, int) for end in levels.values()):
        least, most = levels.get("min", 1), min(levels.get("max", 20), 20)
        return msg("no hero is ever of that level") if least > most else None
    return None


def _of_its_timing(block: b.Block, beside: Sequence[b.Block]) -> Words | None:
    if isinstance(block, deeds.Gain) and block.what not in _NAMELESS and not block.identifier.strip():
        return msg("it needs the name of what it gives")
    if isinstance(block, deeds.Cost) and block.resource == "pool" and not block.identifier:
        return msg("it needs the id of a dice pool")
    if isinstance(block, traits.Requires | traits.Replaces) and not block.feature.strip():
        return msg("it needs the name of a feature")
    if isinstance(block, deeds.ByLevel) and not block.steps:
        return msg("it needs at least one step")
    if not isinstance(block, deeds.ChangeRoll):
        return None
    if block.timing != "card":
        return (
            msg("that change is only for the card that it answers") if block.change in OF_THE_VICTIM else None
        )
    if block.change in OF_THE_ACTION:
        return msg("that change comes too late once the card is there")
    offered = any(isinstance(other, deeds.OfferOnCard) for other in beside)
    return None if offered else msg("no card offers it, so add the block “Offer on a card”")

"""Sheets and features as a page shows them."""

from tablehost.games.nimble.rules import words
from tablehost.games.nimble.rules.blocks import Block, ModifyIncomingAttack
from tablehost.games.nimble.rules.content import Feature
from tablehost.games.nimble.rules.deeds import ChangeRoll, Gain, OfferOnCard
from tablehost.games.nimble.rules.extras import own_rules
from tablehost.games.nimble.rules.moments import WORDING
from tablehost.games.nimble.rules.profile import Profile
from tablehost.games.nimble.rules.registry import blocks_of
from tablehost.games.nimble.rules.sheet import Hero
from tablehost.games.nimble.rules.tables import ARMOR_TEXT, SHORT, SKILLS, STATS
from tablehost.games.nimble.rules.upcasting import deltas_text
from tablehost.games.nimble.rules.view_types import FeatureSummary, OfItsKind, SheetSummary
from tablehost.kit.creatures.gear import show_purse
from tablehost.kit.dice.formula import References


def hero_caption(hero: Hero) -> str:
    return " ".join(
        filter(None, [f"Level {hero.level}", hero.ancestry, hero.class_name.removeprefix("The ")])
    )


def describe_feature(feature: Feature, references: References | None, *, secrets: bool) -> FeatureSummary:
    activation, item, spell = feature.activation, feature.item, feature.spell
    blocks = blocks_of(own_rules(feature))
    rides = {block.timing for block in blocks if isinstance(block, ChangeRoll)} & {"optional", "first"}
    # A rider's costs and gains come with the action that it rides on.
    acts = any(block.acts for block in blocks) and not rides
    shown: FeatureSummary = {
        "name": feature.name,
        "kind": feature.kind,
        "role": feature.role,
        "caption": words.feature_caption(feature),
        "description": feature.description,
        "summary": words.effects_text(feature, references) or _added(blocks, references),
        "cost": words.cost_text(activation, spell.tier if spell else 0),
        "reach": words.reach_text(activation),
        "usable": bool(activation.effects or acts or spell or activation.actions or activation.reaction),
    }
    if activation.trigger:
        shown["trigger"] = activation.trigger
    offered = [WORDING[block.trigger] for block in blocks if isinstance(block, OfferOnCard)]
    offered += [WORDING["onAttacked"] for block in blocks if _offers_a_reroll(block)]
    if offered:
        shown["offered"] = " or ".join(dict.fromkeys(offered))
    if "optional" in rides and not activation.effects:
        shown["offered"] = "as a choice before you roll"
    if activation.duration:
        shown["duration"] = activation.duration
    if feature.sequence:
        shown["sequence"] = feature.sequence
    if feature.rules:
        shown["rules"] = [words.rule_text(rule) for rule in feature.rules]
    if secrets and feature.secret:
        shown["secret"] = feature.secret
    if spell:
        shown["spell"] = {"school": spell.school, "tier": spell.tier, "utility": spell.utility}
        if ways := [way.label or words.formula_text(deltas_text(way.deltas), None) for way in spell.upcasts]:
            shown["spell"]["upcasts"] = ways
    if item:
        shown["item"] = {"type": item.type, "bulk": item.bulk, "slots": item.slots, "price": item.price}
        shown["equippable"] = item.type in ("weapon", "armor", "shield") or bool(feature.rules)
    return shown


def _offers_a_reroll(block: Block) -> bool:
    return isinstance(block, ModifyIncomingAttack) and block.modifier == "forceReroll" and not block.automatic


def _added(blocks: list[Block], references: References | None) -> str:
    """The dice that a feature adds to a card, or the temporary HP that it gives."""
    for block in blocks if references is not None else ():
        if (
            isinstance(block, ChangeRoll)
            and (block.change, block.timing) == ("add", "card")
            and "@" not in block.value
        ):
            return f"+{block.value}"
        if isinstance(block, Gain) and (block.what, block.trigger, block.to) == ("tempHp", "onUse", "self"):
            return words.gain_text(block, references)
    return ""


def describe_sheet(profile: Profile) -> SheetSummary:
    block = profile.block
    return {
        "kind": block.kind,
        "size_category": block.size,
        "speed": block.speed,
        "movement": profile.movement,
        "movement_text": words.dotted(
            *(f"{mode.capitalize()} {n}" for mode, n in profile.movement.items() if n)
        ),
        "saves": [
            {"id": stat, "name": SHORT[stat], "bonus": test.bonus, "advantage": test.advantage}
            for stat, test in profile.saves.items()
        ],
        "resistances": block.resistances,
        "immunities": block.immunities,
        "vulnerabilities": block.vulnerabilities,
        "description": block.description,
        "save_dc": profile.save_dc,
        **(_hero(profile) if profile.sheet.hero else _monster(profile)),
    }


def _monster(profile: Profile) -> OfItsKind:
    block = profile.block
    traits = {
        "Minion: any damage kills it, and it never crits.": block.kind == "minion",
        "Flunky: it never crits.": block.flunky,
        "Brutal: its highest die is the primary die.": block.brutal,
        "Boss: it acts after every hero.": block.kind == "solo",
        f"Last Stand: at 0 HP it fights on for {block.last_stand_hp} more damage.": block.last_stand_hp,
    }
    return {
        "caption": words.monster_caption(block),
        "level": block.level,
        "creature_type": block.creature_type,
        "armor_text": ARMOR_TEXT[block.armor],
        "flunky": block.flunky,
        "brutal": block.brutal,
        "last_stand_hp": block.last_stand_hp,
        "traits": [text for text, applies in traits.items() if applies],
    }


def _hero(profile: Profile) -> OfItsKind:
    hero, (used, slots) = profile.hero, profile.slots
    return {
        "caption": hero_caption(hero),
        "level": hero.level,
        "ancestry": hero.ancestry,
        "background": hero.background,
        "class": hero.class_name,
        "subclass": hero.subclass,
        "armor_text": "Taken off one attack when you Defend.",
        "initiative": {"bonus": profile.initiative.bonus, "advantage": profile.initiative.advantage},
        "stats": [
            {
                "id": stat,
                "name": SHORT[stat],
                "value": profile.stats[stat],
                "base": hero.stats.get(stat, 0),
                "key": stat in hero.hero_class.key_stats,
            }
            for stat in STATS
        ],
        "skills": [
            {
                "id": skill,
                "name": skill.capitalize(),
                "stat": SHORT[SKILLS[skill]],
                "bonus": test.bonus,
                "advantage": test.advantage,
                "points": hero.skill_points.get(skill, 0),
            }
            for skill, test in profile.skills.items()
        ],
        "languages": profile.proficiencies("languages"),
        "proficiencies": {kind: profile.proficiencies(kind) for kind in ("armor", "weapons")},
        "slots": {"used": used, "max": slots},
        "coins": show_purse(hero.coins),
        "top_tier": profile.top_tier,
        "hp_roll": hero.next_hp_roll,
        "missed_levels": hero.missed,
    }

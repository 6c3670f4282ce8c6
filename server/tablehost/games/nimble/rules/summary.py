"""Sheets and features as a page shows them."""

from tablehost.games.nimble.rules import words
from tablehost.games.nimble.rules.content import Feature
from tablehost.games.nimble.rules.profile import Profile
from tablehost.games.nimble.rules.registry import REGISTRY
from tablehost.games.nimble.rules.sheet import Hero
from tablehost.games.nimble.rules.tables import ARMOR_TEXT, SHORT, SKILLS, STATS
from tablehost.kit import Json
from tablehost.kit.dice.formula import References


def hero_caption(hero: Hero) -> str:
    return " ".join(filter(None, [f"Level {hero.level}", hero.ancestry, hero.class_name]))


def describe_feature(feature: Feature, references: References | None, *, secrets: bool) -> Json:
    activation, item, spell = feature.activation, feature.item, feature.spell
    acts = any((kind := REGISTRY.get(str(rule.get("type")))) and kind.on_use for rule in feature.rules)
    shown: Json = {
        "name": feature.name,
        "kind": feature.kind,
        "role": feature.role,
        "caption": words.feature_caption(feature),
        "description": feature.description,
        "summary": words.effects_text(feature, references),
        "cost": words.cost_text(activation, spell.tier if spell else 0),
        "reach": words.reach_text(activation),
        "usable": bool(activation.effects or acts or spell or activation.actions or activation.reaction),
    }
    extras = {
        "trigger": activation.trigger,
        "duration": activation.duration,
        "sequence": feature.sequence,
        "rules": [words.rule_text(rule) for rule in feature.rules],
        "secret": feature.secret if secrets else "",
        "spell": spell and {"school": spell.school, "tier": spell.tier, "utility": spell.utility},
        "item": item and {"type": item.type, "bulk": item.bulk, "slots": item.slots, "price": item.price},
    }
    shown |= {name: value for name, value in extras.items() if value}
    if item:
        shown["equippable"] = item.type in ("weapon", "armor", "shield") or bool(feature.rules)
    return shown


def describe_sheet(profile: Profile) -> Json:
    block = profile.block
    shown: Json = {
        "kind": block.kind,
        "size_category": block.size,
        "speed": block.speed,
        "movement": profile.movement,
        "movement_text": words.line(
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
    }
    return shown | (_hero(profile) if profile.sheet.hero else _monster(profile))


def _monster(profile: Profile) -> Json:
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


def _hero(profile: Profile) -> Json:
    hero = profile.hero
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
        "slots": dict(zip(("used", "max"), profile.slots, strict=True)),
        "coins": {"gp": 0, "sp": 0, "cp": 0} | {str(coin): n for coin, n in hero.coins.items()},
        "top_tier": profile.top_tier,
        "hp_roll": hero.next_hp_roll,
    }

"""A hero as Foundry exports them: what was chosen and what is spent. The numbers are worked out anew."""

import re
from collections import Counter
from collections.abc import Iterator

import msgspec

from tablehost.games.nimble.library import packs
from tablehost.games.nimble.library.entries import reference_id
from tablehost.games.nimble.library.hero_file import HeroFile, SavedCondition
from tablehost.games.nimble.play.sheets import MAX_FEATURES
from tablehost.games.nimble.rules import tables
from tablehost.games.nimble.rules.conditions import CATALOG
from tablehost.games.nimble.rules.content import Feature, HeroClass, Rule, StatBlock
from tablehost.games.nimble.rules.sheet import Gain, Hero, Owned
from tablehost.games.nimble.rules.tables import CELLS, SKILLS, STATS, Stat, stat_named
from tablehost.games.nimble.rules.words import spaced
from tablehost.kit import Words, joined, msg, replace
from tablehost.kit.content import richtext
from tablehost.kit.content.loose import Loose, bad_file
from tablehost.kit.creatures.model import slug

_ITEMS = (
    "class",
    "subclass",
    "ancestry",
    "ancestrybonus",
    "background",
    "boon",
    "feature",
    "object",
    "spell",
)
_IMPLIED = ("bloodied", "dead", "dying", "hampered", "wounded")


def read_hero(actor: Loose, warnings: list[Words]) -> HeroFile:
    name, system = actor["name"].text(None), actor["system"]
    if not system["abilities"]["will"]:
        raise bad_file(msg("{name} is not a character of Foundry's Nimble system.", name=name[:60]))
    if len(actor["items"].items()) > MAX_FEATURES:
        raise actor["items"].wrong(msg("at most {most} items", most=MAX_FEATURES))
    items = {item["_id"].text(f"item-{at}"): item for at, item in enumerate(actor["items"].items())}
    owned = list(_owned(name, items, warnings))
    classes = [own for own in owned if own.feature.hero_class]
    if len(classes) > 1:
        raise bad_file(msg("{name} has more than one class, and a hero here has one.", name=name))
    of_class = items[classes[0].id]["system"] if classes else Loose(None)
    hero = _hero(system, of_class, {own.feature.kind: own.feature for own in reversed(owned)})
    attributes = system["attributes"]
    saved = HeroFile(
        "foundry",
        1,
        _block(name, system, _base_hp(attributes["hp"], of_class, hero, owned)),
        replace(hero, gains=_gains(system["levelUpHistory"], of_class, hero.level, items, owned)),
        tuple(owned),
        hp=max(attributes["hp"]["value"].integer(None), 0),
        temp_hp=attributes["hp"]["temp"].integer(),
        mana=system["resources"]["mana"]["current"].integer(),
        wounds=attributes["wounds"]["value"].integer(),
        counters={id: pool["current"].integer() for id, pool in _pools(actor, "chargePools")},
        pools={
            id: tuple(f.integer() for f in pool["faces"].items()) for id, pool in _pools(actor, "dicePools")
        },
        conditions=tuple(map(SavedCondition, _conditions(actor))),
    )
    if hand_set := tuple(_set_by_hand(system)):
        warnings.append(
            msg("{name}: set by hand in Foundry, and left out: {what}.", name=name, what=hand_set)
        )
    return Loose(msgspec.to_builtins(saved), name[:60]).typed(HeroFile).cleaned()


def _owned(hero: str, items: dict[str, Loose], warnings: list[Words]) -> Iterator[Owned]:
    for id, item in items.items():
        kind, system = item["type"].text(None).lower(), item["system"]
        if kind not in _ITEMS or system["quantity"].integer(1) < 1:
            what = item["name"].text(None)
            said = (
                "{name}: there is no {what} left."
                if kind in _ITEMS
                else "{name}: {what} is of an unknown type."
            )
            warnings.append(msg(said, name=hero, what=what))
            continue
        feature = packs.read_document(item, warnings)
        assert isinstance(feature, Feature)
        # An older Foundry has no `equipped`, and only switches an item's rules.
        equipped = system["equipped"].flag(not any(rule.get("disabled") for rule in feature.rules))
        rules = tuple(_as_chosen(rule, stowed=bool(feature.item) and not equipped) for rule in feature.rules)
        source = (item["_stats"]["compendiumSource"] or item["flags"]["core"]["sourceId"]).text()
        yield Owned(
            id,
            "",
            replace(feature, rules=rules),
            reference_id(source) or slug(f"{kind} {feature.name}"),
            system["quantity"].integer(1),
            bool(feature.item) and equipped,
        )


def _as_chosen(rule: Rule, *, stowed: bool) -> Rule:
    """Foundry switches off the rules of an item that is put away. Here they wait for it to be equipped."""
    if chosen := rule.get("selectedSave"):
        rule = rule | {"target": chosen, "requiresChoice": False}
    return rule | {"disabled": False} if stowed and rule.get("disabled") else rule


def _hero(system: Loose, of_class: Loose, first: dict[str, Feature]) -> Hero:
    level = of_class["classLevel"].integer(max(len(system["classData"]["levels"].items()), 1))
    if not 1 <= level <= tables.MAX_LEVEL:
        raise of_class["classLevel"].wrong("a level from 1 to 20")
    raised = Counter(stat for at in range(2, level + 1) for stat in _raised(of_class, at))
    abilities, skills, known = system["abilities"], system["skills"], system["proficiencies"]
    own = first["class"].hero_class if "class" in first else None
    own = own or HeroClass()
    names = {kind: feature.name for kind, feature in first.items()}
    return Hero(
        level,
        names.get("ancestry", ""),
        names.get("background", ""),
        names.get("class", ""),
        replace(
            own,
            armor=tuple(dict.fromkeys((*own.armor, *known["armor"].texts()))),
            weapons=tuple(dict.fromkeys((*own.weapons, *known["weapons"].texts()))),
        ),
        names.get("subclass", ""),
        stats={
            stat: abilities[stat]["baseValue"].integer(None)
            + abilities[stat]["bonus"].integer()
            + raised[stat]
            for stat in STATS
        },
        skill_points={
            skill: points
            for skill in SKILLS
            if (points := skills[skill]["points"].integer() + skills[skill]["bonus"].integer())
        },
        languages=tuple(dict.fromkeys(("Common", *(_language(one) for one in known["languages"].texts())))),
        coins={coin: n for coin in ("gp", "sp", "cp") if (n := _amount(system["currency"][coin]))},
        notes=_notes(system["details"]),
    )


def _language(key: str) -> str:
    return " ".join(word.capitalize() for word in spaced(key).split())


def _amount(coin: Loose) -> int:
    return (coin["value"] if isinstance(coin.value, dict) else coin).integer()


def _notes(details: Loose) -> str:
    looks = (
        f"{key.title()}: {details[key].text()}"
        for key in ("age", "gender", "height", "weight")
        if details[key]
    )
    lines = re.split(r"</(?:p|li|h\d)>|<br>", richtext.clean(details["notes"].text()))
    return "\n".join(filter(None, (*looks, *map(richtext.to_plain, lines))))


def _raised(of_class: Loose, level: int) -> tuple[Stat, ...]:
    """The stats chosen at a level. The last level has two."""
    chosen = of_class["abilityScoreData"][str(level)]
    words = ",".join(chosen["value"].texts()).split(",") if chosen["type"].text() != "boon" else []
    stats = [stat_named(word.strip()) for word in words if word]
    if None in stats:
        raise chosen["value"].wrong(joined(STATS, ", "))
    return tuple(stat for stat in stats if stat)


def _base_hp(hp: Loose, of_class: Loose, hero: Hero, owned: list[Owned]) -> int:
    """The export's `max` is not kept up for a hero with a class."""
    if not of_class:
        return max(hp["max"].integer(), 1)
    rules = (Loose(rule) for own in owned for rule in own.feature.rules if rule.get("type") == "maxHpBonus")
    by_rules = sum(
        rule["value"].integer() * (hero.level if rule["perLevel"].flag() else 1)
        for rule in rules
        if rule["value"].text().isdecimal()
    )
    # An older Foundry stores the rules' hit points as the bonus too.
    bonus = hp["bonus"].integer() * (hp["bonus"].integer() != by_rules)
    die = hero.hero_class.hit_die
    return (
        tables.FIRST_HP.get(die, die + 8) + sum(one.integer() for one in of_class["hpData"].items()) + bonus
    )


def _block(name: str, system: Loose, hp: int) -> StatBlock:
    attributes = system["attributes"]
    size = next((one for one in CELLS if one == attributes["sizeCategory"].text("medium").lower()), None)
    if size is None:
        raise attributes["sizeCategory"].wrong(joined(CELLS, ", "))
    speeds = {
        mode: speed.integer() for mode, speed in sorted(attributes["movement"].fields().items()) if speed
    }
    return StatBlock(
        name,
        "hero",
        hp,
        size=size,
        speed=speeds.pop("walk", 6),
        movement={mode: speed for mode, speed in speeds.items() if speed},
        saves={stat: bonus for stat in STATS if (bonus := system["savingThrows"][stat]["bonus"].integer())},
    )


def _gains(
    history: Loose, of_class: Loose, level: int, items: dict[str, Loose], owned: list[Owned]
) -> tuple[Gain, ...]:
    """Levels can be undone only if the export says what each one brought."""
    steps = history.items()
    if len(steps) != level - 1 or any(step["grantedFeatureIds"].value is None for step in steps):
        return ()
    gains = []
    for at, step in enumerate(steps, 2):
        ids = {*step["grantedFeatureIds"].texts(), *step["grantedSpellIds"].texts()}
        subclass = [own.id for own in owned if own.feature.kind == "subclass" and at == tables.SUBCLASS_LEVEL]
        given = (own.id for own in owned if ids & {own.id, items[own.id]["system"]["grantedById"].text()})
        skills = {skill: n for skill in SKILLS if (n := step["skillIncreases"][skill].integer())}
        gains.append(
            Gain(
                step["hpIncrease"].integer(),
                _raised(of_class, at),
                skills,
                (*subclass, *given),
                (),
                bool(subclass),
            )
        )
    return tuple(gains)


def _pools(actor: Loose, kind: str) -> Iterator[tuple[str, Loose]]:
    for holder in (actor, *actor["items"].items()):
        for id, pool in holder["flags"]["nimble"][kind].fields().items():
            if pool:
                yield id.removeprefix("actor:"), pool


def _conditions(actor: Loose) -> list[str]:
    effects = (effect for effect in actor["effects"].items() if not effect["disabled"].flag())
    ids = dict.fromkeys(slug(status) for effect in effects for status in effect["statuses"].texts())
    return [CATALOG[id].name for id in ids if id in CATALOG and id not in _IMPLIED]


def _set_by_hand(system: Loose) -> Iterator[Words]:
    """What a sheet here has no field for."""
    for skill in SKILLS:
        if system["skills"][skill]["defaultRollMode"].integer():
            yield msg("the advantage on {skill}", skill=skill.capitalize())
    if system["resources"]["mana"]["baseMax"].integer():
        yield msg("more mana")
    if system["attributes"]["bonusHitDice"]:
        yield msg("more hit dice")
    if system["inventory"]["bonusSlots"].integer():
        yield msg("more slots")

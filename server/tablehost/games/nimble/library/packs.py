"""Reading the official packs: one Foundry document at a time."""

import html
import re
from typing import Any, cast, get_args

from tablehost.games.nimble.library import activations
from tablehost.games.nimble.library.entries import reference_id
from tablehost.games.nimble.rules import content as c
from tablehost.games.nimble.rules.registry import REGISTRY
from tablehost.games.nimble.rules.tables import CELLS, STATS, Armor, Stat, stat_named
from tablehost.games.nimble.rules.validation import formula_problem, rule_problem
from tablehost.games.nimble.rules.words import formula_text, spaced
from tablehost.kit import Words, joined, msg, replace
from tablehost.kit.campaign.random_tables import RollTable, Row
from tablehost.kit.content import richtext
from tablehost.kit.content.loose import Loose, bad_file
from tablehost.kit.creatures.model import slug

_MONSTERS: dict[str, Any] = {"npc": "npc", "minion": "minion", "solomonster": "solo"}
_FEATURES: dict[str, c.FeatureKind] = {
    **{kind: kind for kind in get_args(c.FeatureKind)},
    "object": "item",
    "ancestrybonus": "feature",
    "monsterfeature": "feature",
}
_ROLES = {role.lower(): role for role in get_args(c.MonsterRole)}
_TAGS = {tag.lower(): tag for tag in REGISTRY}
_HEADINGS = {"higherLevelEffect": "<h4>At higher levels</h4>", "upcastEffect": "<h4>Upcast</h4>"}
_INLINE_ROLL = re.compile(r"\[\[(?:/\w+\s+)?([^\[\]]{1,200})\]\](?:\{([^{}]*)\})?")
# Whether Foundry automates a line or leaves it manual, which says nothing of what happens here.
_AUTOMATION_MARK = re.compile(r"\s{0,8}\[[AM]\]")
_LINK = re.compile(r"@(\w+)\[([^\[\]]*)\](?:\{([^{}]*)\})?")


def read_document(document: Loose, warnings: list[Words]) -> c.Content:
    kind = document["type"].text().lower()
    if kind in _MONSTERS:
        return _monster(document, _MONSTERS[kind], warnings)
    if kind in _FEATURES:
        return _feature(document, _FEATURES[kind], document["name"].text(None), warnings)
    if document["results"]:
        return _table(document)
    what = msg("A document of type “{kind}”", kind=kind[:40]) if kind else msg("This")
    raise bad_file(
        msg(
            "{what} is not Nimble content: expected a monster, class, feature, item, spell or table.",
            what=what,
        )
    )


def description(markup: str) -> str:
    """Clean HTML, with Foundry's inline rolls and links as marks that the page makes buttons of."""

    def roll(found: re.Match[str]) -> str:
        formula = html.unescape(found[1]).partition("#")[0].strip()
        label = found[2] or html.escape(formula_text(formula, None))
        # Without a creature, a formula with references has nothing to roll with.
        rollable = "@" not in formula and not formula_problem(formula)
        return f'<span data-roll="{html.escape(formula)}">{label}</span>' if rollable else label

    def link(found: re.Match[str]) -> str:
        target = html.escape(reference_id(found[2]))
        return (
            f'<span data-entry="{target}">{found[3] or "this entry"}</span>'
            if found[1] == "UUID"
            else found[3] or found[2]
        )

    marked = _LINK.sub(link, _INLINE_ROLL.sub(roll, richtext.clean(markup)))
    return richtext.clean(_AUTOMATION_MARK.sub("", marked))


def _descriptions(source: Loose) -> tuple[str, str]:
    """The open text and the GM's."""
    if not isinstance(source.value, dict):
        return description(source.text()), ""
    parts = {
        name: description(part.text())
        for name, part in source.fields().items()
        if isinstance(part.value, str)
    }
    secret = parts.pop("secret", "")
    parts.pop("unidentified", "")
    order = sorted(parts, key=lambda name: (name in _HEADINGS, name))
    texts = (_HEADINGS.get(name, "") + parts[name] for name in order if parts[name])
    return "".join(texts), secret


def _words(source: Loose) -> tuple[str, ...]:
    return tuple(word.lower() for word in source.texts())


def _monster(document: Loose, kind: Any, warnings: list[Words]) -> c.StatBlock:
    name, system = document["name"].text(None), document["system"]
    attributes, details, items = system["attributes"], system["details"], document["items"].items()
    names = {item["_id"].text(): _action_name(item) for item in items if item["_id"]}
    features = []
    for item in items:
        feature = _feature(item, "feature", f"{name}, {_action_name(item)}", warnings)
        role = _ROLES.get(item["system"]["subtype"].text().lower(), "feature")
        if role == "action" and not feature.activation.effects:
            where = f"{name}, {_action_name(item)}"
            warnings.append(
                msg("{where}: this action has no roll or effect. It is shown as text.", where=where)
            )
        actions = 1 if role == "action" else feature.activation.actions
        activation = replace(feature.activation, actions=actions)
        sequence = names.get(item["system"]["parentItemId"].text(), "")
        features.append(
            replace(feature, name=_action_name(item), role=role, activation=activation, sequence=sequence)
        )

    armor, size = attributes["armor"].text("none").lower(), attributes["sizeCategory"].text("medium").lower()
    if armor not in get_args(Armor):
        raise attributes["armor"].wrong("none, medium or heavy")
    if size not in CELLS:
        raise attributes["sizeCategory"].wrong(joined(CELLS, ", "))
    hp = attributes["hp"]["max"] or attributes["hp"]["value"]
    if kind != "minion" and (hp or attributes["hp"]["max"]).integer(None) < 1:
        raise hp.wrong("at least 1")
    speeds = {mode: speed.integer() for mode, speed in sorted(attributes["movement"].fields().items())}
    saves = {stat: system["savingThrows"][stat] for stat in STATS}
    return c.StatBlock(
        name,
        kind,
        1 if kind == "minion" else hp.integer(),
        cast(Armor, armor),
        level=details["level"].text(),
        creature_type=details["creatureType"].text(),
        size=size,
        speed=speeds.pop("walk", 6),
        movement={mode: speed for mode, speed in speeds.items() if speed},
        saves={stat: mod for stat, save in saves.items() if (mod := save["mod"].integer())},
        save_advantage={
            stat: mode for stat, save in saves.items() if (mode := save["defaultRollMode"].integer())
        },
        resistances=_words(attributes["damageResistances"]),
        immunities=_words(attributes["damageImmunities"]),
        vulnerabilities=_words(attributes["damageVulnerabilities"]),
        flunky=details["isFlunky"].flag(),
        brutal=any(feature.name.lower() == "brutal" for feature in features),
        last_stand_hp=max([0, *(item["system"]["lastStandHp"].integer() for item in items)]),
        description=_descriptions(system["description"])[0],
        features=tuple(features),
    )


def _action_name(item: Loose) -> str:
    name = item["name"].text("Feature")
    return name if name.endswith("..") else name.removesuffix(".").strip() or name


def _feature(document: Loose, kind: c.FeatureKind, where: str, warnings: list[Words]) -> c.Feature:
    name, system = document["name"].text("Feature"), document["system"]
    text, secret = _descriptions(system["description"])
    rules = _rules(system["rules"], where, warnings)
    if system["defaultBonus"]:
        rules += ({"type": "grantItem", "label": f"{name} trait", "uuid": system["defaultBonus"].text()},)
    plain = richtext.to_plain(text)
    if kind == "spell":
        rules += _summons(plain)
    tags = (*_words(system["size"]), *_words(system["boonType"]), *["exotic"] * system["exotic"].flag())
    return c.Feature(
        name,
        kind,
        text,
        secret,
        activations.read(system, plain, where, warnings),
        rules,
        item=_item(system) if kind == "item" else None,
        spell=_spell(system, where, warnings) if kind == "spell" else None,
        hero_class=_hero_class(name, system) if kind == "class" else None,
        progression=_progression(system, where, warnings),
        tags=tags,
    )


def _summons(text: str) -> tuple[c.Rule, ...]:
    """The packs leave a summons to its text, which gives all that is needed."""
    called = re.search(r"\bSummon an? ([\w ]{1,30}) minion", text)
    if called is None:
        return ()
    die = re.search(r"d(4|6|8|10|12|20)\b", text)
    rule = {"type": "summon", "name": f"{called[1].title()} Minion", "dieSize": die[0] if die else "d12"}
    if most := re.search(r"\bmax(?:imum)? of (STR|DEX|INT|WIL|KEY) or LVL", text):
        rule["max"] = f"min(@{most[1].lower()}, @level)"
    return (rule,)


def _rules(source: Loose, where: str, warnings: list[Words]) -> tuple[c.Rule, ...]:
    rules = []
    for item in sorted(source.items(), key=lambda item: item["priority"].number(1)):
        rule = {
            name: field.value
            for name, field in sorted(item.fields().items())
            if field and name not in ("id", "priority")
        }
        if tag := _TAGS.get(str(rule.get("type")).strip().lower()):
            rule["type"] = tag
        if problem := rule_problem(rule):
            reason = "" if str(problem) == "there is no such block" else msg(" ({problem})", problem=problem)
            title = rule.get("type", "rule")
            warnings.append(
                msg(
                    "{where}: “{title}” ({type}) is not automated{reason}. It is shown as text.",
                    where=where,
                    title=spaced(str(title)),
                    type=str(title),
                    reason=reason,
                )
            )
        rules.append(rule)
    return tuple(rules)


def _item(system: Loose) -> c.Item:
    bulk: Any = {"smallsized": "small", "stackable": "stackable"}.get(
        system["objectSizeType"].text().lower(), "slots"
    )
    properties, price = system["properties"], system["price"]
    strength = properties["strengthRequirement"]["value"]
    return c.Item(
        system["objectType"].text("misc").lower(),
        bulk,
        float(system["slotsRequired"].number(1)),
        max(1, system["stackSize"].integer(1)),
        f"{price['value'].number():,.10g} {price['denomination'].text('gp')}"
        if price["value"].number()
        else "",
        tuple(
            "twoHanded" if word.lower() == "two-handed" else word for word in properties["selected"].texts()
        ),
        strength.integer() if strength else None,
    )


def _spell(system: Loose, where: str, warnings: list[Words]) -> c.Spell:
    selected = _words(system["properties"]["selected"])
    return c.Spell(
        system["school"].text().lower(),
        system["tier"].integer(),
        _words(system["classes"]),
        "utilityspell" in selected,
        "secretspell" in selected,
        "concentration" in selected,
        activations.upcasts(system["scaling"], where, warnings),
    )


def _hero_class(name: str, system: Loose) -> c.HeroClass:
    saves: dict[Stat, int] = {}
    for mode, value in (("advantage", 1), ("disadvantage", -1)):
        saves |= {stat: value for word in system["savingThrows"][mode].texts() if (stat := stat_named(word))}
    return c.HeroClass(
        system["identifier"].text() or slug(name),
        system["hitDieSize"].integer(None),
        tuple(stat for word in system["keyAbilityScores"].texts() if (stat := stat_named(word))),
        saves,
        system["mana"]["formula"].text(),
        system["groupIdentifiers"].texts(),
        system["weaponProficiencies"].texts(),
        system["armorProficiencies"].texts(),
    )


def _progression(system: Loose, where: str, warnings: list[Words]) -> c.Progression | None:
    of_class = system["class"].text() or system["parentClass"].text()
    if not of_class:
        return None
    levels = system["gainedAtLevels"].items() or system["gainedAtLevel"].items()
    options = (
        c.LevelOption(
            option["label"].text(),
            tuple(level.integer() for level in option["applyAtLevels"].items()),
            option["selectionGroups"].texts(),
            option["selectionCount"].integer(1),
            _rules(option["rules"], where, warnings),
        )
        for option in system["levelUpOptions"].items()
    )
    picks = system["selectionCountByLevel"].fields()
    return c.Progression(
        of_class,
        system["group"].text(),
        system["subclass"].flag(),
        tuple(level.integer() for level in levels),
        {level.strip(): count.integer(1) for level, count in sorted(picks.items())},
        tuple(options),
    )


def _table(document: Loose) -> RollTable:
    rows = []
    for place, result in enumerate(document["results"].items(), 1):
        ends = [end.integer() for end in result["range"].items()] or [place]
        text = description(result["description"].text() or result["text"].text())
        rows.append(Row(min(ends), max(ends), result["name"].text(), text))
    rows.sort(key=lambda row: row.low)
    formula = document["formula"].text() or f"1d{max((row.high for row in rows), default=1)}"
    if problem := formula_problem(formula):
        raise bad_file(problem)
    return RollTable(
        document["name"].text(None), formula, tuple(rows), description(document["description"].text())
    )

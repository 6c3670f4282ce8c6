"""What a class brings at each level."""

from tablehost.games.nimble.heroes.growth import Growth, Option, option_for
from tablehost.games.nimble.play.sheets import edit_hero
from tablehost.games.nimble.rules import words
from tablehost.games.nimble.rules.blocks import block_tag
from tablehost.games.nimble.rules.content import Feature, LevelOption, Progression
from tablehost.games.nimble.rules.profile import B, subclass_slug
from tablehost.games.nimble.rules.registry import blocks_of
from tablehost.games.nimble.rules.supplement import supplemented
from tablehost.games.nimble.rules.tables import EPIC_BOON_LEVEL, SUBCLASS_LEVEL, identifier
from tablehost.games.nimble.rules.traits import Alternative, Requires
from tablehost.kit import msg, replace
from tablehost.kit.content.library import Entry, lookup

Candidate = tuple[Entry, Feature, Progression]


def advance(growth: Growth, *, gear: bool = True) -> bool:
    """Give the features of the hero's present level. Returns whether a subclass was chosen."""
    chose_subclass = _choose_subclass(growth)
    hero = growth.profile.hero
    found = []
    for entry, feature, place in _candidates(growth):
        first = min(place.levels, default=0)
        if place.subclass:
            due = first == hero.level or (chose_subclass and 0 < first < hero.level)
            due &= subclass_slug(place.group) == subclass_slug(hero.subclass)
        else:
            due = first == hero.level and not _is_choice(place)
        if due:
            found.append((entry, feature))
    for entry, feature in _one_of_each(growth, found):
        growth.give(feature, entry.id)
    growth.carry_out_grants(gear=gear)
    _choose_from_groups(growth, covered=_choose_options(growth))
    if hero.level == EPIC_BOON_LEVEL:
        growth.choose_features("boon", "Choose an epic boon", growth.library("boon", "epic"))
    growth.carry_out_grants(gear=gear)
    return chose_subclass


def _one_of_each(growth: Growth, found: list[tuple[Entry, Feature]]) -> list[tuple[Entry, Feature]]:
    """Without the alternatives that the hero does not choose, or did not at an earlier level."""
    chosen = {rule.question: rule.answer for rule in growth.profile.each(Alternative)}
    asked: dict[str, dict[str, list[Feature]]] = {}
    rules = {entry.id: _blocks(entry, feature, Alternative) for entry, feature in found}
    for entry, feature in found:
        for rule in rules[entry.id]:
            asked.setdefault(rule.question, {}).setdefault(rule.answer, []).append(feature)
    for question in sorted(asked.keys() - chosen.keys()):
        options = [
            Option(
                answer, answer, ", ".join(f.name for f in features), "".join(f.description for f in features)
            )
            for answer, features in asked[question].items()
        ]
        (chosen[question],) = growth.choose(f"one:{identifier(question)}", question, options)
    return [(e, f) for e, f in found if all(chosen[rule.question] == rule.answer for rule in rules[e.id])]


def _blocks(entry: Entry, feature: Feature, kind: type[B]) -> list[B]:
    rules = tuple(
        r for r in supplemented(feature, entry.id).rules if r.get("type") == block_tag(kind.__name__)
    )
    return [block for block in blocks_of(rules) if isinstance(block, kind)]


def class_is_here(growth: Growth) -> bool:
    """A hero from a file may be at a table that lacks the pack of their class."""
    classes = (own.entry for own in growth.profile.owned if own.feature.kind == "class" and own.entry)
    return all(lookup(growth.act, entry) for entry in classes)


def advance_or_defer(growth: Growth) -> bool:
    if class_is_here(growth):
        return advance(growth)
    hero = growth.profile.hero
    edit_hero(growth.act, growth.creature, missed=(*hero.missed, hero.level))
    growth.warnings.append(
        msg(
            "{name} is not in the compendium. This level's features and spells wait until the GM imports it.",
            name=hero.class_name,
        )
    )
    return False


def catch_up(growth: Growth) -> None:
    """Take each missed level's features as of that level, and note them there, so that undoing it works."""
    act, hero = growth.act, growth.profile.hero
    if not hero.missed or not class_is_here(growth):
        return
    gains = list(hero.gains)
    for level in sorted({level for level in hero.missed if level <= hero.level}):
        added, granted, growth.scope = len(growth.added), len(growth.grants), f"{level}/"
        edit_hero(act, growth.creature, level=level, missed=())
        subclass = advance(growth)
        if (place := len(gains) - 1 - (hero.level - level)) >= 0:
            gains[place] = replace(
                gains[place],
                features=(*gains[place].features, *(own.id for own in growth.added[added:])),
                grants=(*gains[place].grants, *growth.grants[granted:]),
                subclass=subclass,
            )
    growth.scope = ""
    edit_hero(act, growth.creature, level=hero.level, gains=tuple(gains), missed=())


def _candidates(growth: Growth) -> list[Candidate]:
    found = growth.library("feature", f"class:{growth.profile.hero.hero_class.id}")
    has = {identifier(own.feature.name) for own in growth.profile.owned}

    def is_open(entry: Entry, feature: Feature) -> bool:
        return all(identifier(rule.feature) in has for rule in _blocks(entry, feature, Requires))

    return [
        (e, feature, feature.progression)
        for e, feature in found
        if feature.progression and is_open(e, feature)
    ]


def _is_choice(place: Progression) -> bool:
    return bool(place.group) and not place.subclass and not place.group.endswith("-progression")


def _same_group(one: str, other: str) -> bool:
    """The packs write a group now with a plural and now without."""
    return one.removesuffix("s") == other.removesuffix("s")


def _choose_subclass(growth: Growth) -> bool:
    hero = growth.profile.hero
    if hero.level < SUBCLASS_LEVEL or hero.subclass:
        return False
    found = growth.library("subclass", f"class:{hero.hero_class.id}")
    growth.choose_features("subclass", "Choose a subclass", found)
    if found:
        edit_hero(growth.act, growth.creature, subclass=growth.added[-1].feature.name)
    return bool(found)


def _choose_options(growth: Growth) -> list[str]:
    """A feature's options for one level are alternatives. Returns the groups that they drew on."""
    profile, covered = growth.profile, []
    for own in profile.owned:
        place = own.feature.progression
        due = [option for option in (place.options if place else ()) if profile.hero.level in option.levels]
        if not due:
            continue
        groups = [group for option in due for group in option.groups]
        covered += groups
        offered = {
            entry.id: feature
            for entry, feature, place in _candidates(growth)
            if any(_same_group(place.group, group) for group in groups)
        }
        offered |= {f"option:{option.label}": _as_feature(option) for option in due if option.rules}
        label = due[0].label if len(due) == 1 else own.feature.name
        options = [option_for(id, feature) for id, feature in offered.items()]
        for id in growth.choose(f"options:{own.entry or own.id}", label, options, max(o.count for o in due)):
            growth.give(offered[id], id)
    return covered


def _as_feature(option: LevelOption) -> Feature:
    return Feature(option.label or "Improvement", rules=option.rules)


def _choose_from_groups(growth: Growth, covered: list[str]) -> None:
    level, groups = growth.profile.hero.level, dict[str, list[Candidate]]()
    for entry, feature, place in _candidates(growth):
        if (
            _is_choice(place)
            and level in place.levels
            and not any(_same_group(place.group, g) for g in covered)
        ):
            groups.setdefault(place.group, []).append((entry, feature, place))
    for group, found in groups.items():
        count = max(place.picks.get(str(level), 1) for _, _, place in found)
        growth.choose_features(f"group:{group}", words.spaced(group), [(e, f) for e, f, _ in found], count)

"""Making a hero. Whatever the sender leaves out gets a sound default."""

from itertools import cycle, islice
from typing import Literal

from msgspec import Struct

from tablehost.games.nimble.heroes.growth import Growth, Option, Picks, option_for
from tablehost.games.nimble.heroes.progression import advance
from tablehost.games.nimble.library.entries import reference_id
from tablehost.games.nimble.play.creature import CREATURES, fighter
from tablehost.games.nimble.play.editing import require_skills
from tablehost.games.nimble.play.monsters import bring
from tablehost.games.nimble.play.sheets import edit_hero
from tablehost.games.nimble.play.syncing import synced
from tablehost.games.nimble.rules import blocks, tables
from tablehost.games.nimble.rules.content import Feature, HeroClass, Small, StatBlock
from tablehost.games.nimble.rules.registry import blocks_of
from tablehost.games.nimble.rules.sheet import Hero
from tablehost.games.nimble.rules.summary import describe_sheet
from tablehost.games.nimble.rules.tables import ARRAYS, CELLS, SHORT, SKILLS, STATS, Stat
from tablehost.kit import Act, Command, Json, Query, Rejected, joined, msg, replace
from tablehost.kit.content.library import content, find_entry, lookup, search
from tablehost.kit.content.pictures import require_picture
from tablehost.kit.creatures.commands import owner_for

_KINDS = ("ancestry", "background", "class")


class Draft(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, rename={"class_": "class"}):
    name: str = "Hero"
    ancestry: str | None = None
    background: str | None = None
    class_: str | None = None
    owner: str | None = None
    stats: dict[Stat, int] | None = None
    skills: dict[str, Small] | None = None
    equipment: Literal["gear", "gold"] = "gear"
    picks: Picks = {}
    portrait: str | None = None
    token: str | None = None

    def build(self, act: Act, *, draft: bool) -> Growth:
        named = zip(_KINDS, (self.ancestry, self.background, self.class_), strict=True)
        found = [find_entry(act, id or search(act, "", [kind], [])[0].id, kind) for kind, id in named]
        ancestry, background, of_class = (content(act, entry, Feature) for entry in found)
        own = of_class.hero_class or HeroClass()
        stats = self._stats(own)
        hero = Hero(
            ancestry=ancestry.name,
            background=background.name,
            class_name=of_class.name,
            hero_class=own,
            stats=stats,
            skill_points=self._skills(stats, draft=draft),
            coins={"gp": tables.STARTING_GOLD} if self.equipment == "gold" else {},
        )
        sizes = [size for size in CELLS if size in ancestry.tags]
        block = StatBlock(
            act.name(self.name.strip() or "Hero" * draft),
            "hero",
            tables.FIRST_HP.get(own.hit_die, own.hit_die + 8),
            size="medium" if "medium" in sizes or not sizes else sizes[0],
        )
        creature = bring(act, block, hero=hero, owner=owner_for(act, self.owner))
        growth = Growth(act, creature.id, self.picks, draft=draft)
        for entry, feature in reversed([*zip(found, (ancestry, background, of_class), strict=True)]):
            growth.give(feature, entry.id)
        growth.carry_out_grants(gear=self.equipment == "gear")
        advance(growth, gear=self.equipment == "gear")
        _choose_languages(growth)

        require_picture(act, self.portrait)
        require_picture(act, self.token)
        made = synced(act, fighter(act, creature.id))
        act.put(
            CREATURES,
            replace(made, hp=made.max_hp, mana=made.max_mana, portrait=self.portrait, token=self.token),
        )
        return growth

    def _stats(self, own: HeroClass) -> dict[Stat, int]:
        if self.stats is None:
            # A stat with poor saves is the one that the class can best do without.
            order = sorted(STATS, key=lambda stat: (stat not in own.key_stats, -own.saves.get(stat, 0)))
            return dict(zip(order, ARRAYS["Standard"], strict=True))
        if tuple(sorted(self.stats.values(), reverse=True)) not in ARRAYS.values():
            arrays = joined((", ".join(map(str, array)) for array in ARRAYS.values()), " or ")
            raise Rejected("bad_request", msg("Give the four stats the numbers {arrays}.", arrays=arrays))
        return self.stats

    def _skills(self, stats: dict[Stat, int], *, draft: bool) -> dict[str, int]:
        points = tables.FIRST_SKILL_POINTS
        if self.skills is None:
            return dict.fromkeys(islice(cycle(sorted(SKILLS, key=lambda s: -stats[SKILLS[s]])), points), 1)
        require_skills(self.skills)
        if sum(self.skills.values()) != points and not draft:
            raise Rejected("bad_request", msg("Spend exactly {points} skill points.", points=points))
        return {skill: min(spent, points) for skill, spent in self.skills.items() if spent}


def _choose_languages(growth: Growth) -> None:
    profile = growth.profile
    options = [
        Option(name, name) for name in tables.LANGUAGES if name not in profile.proficiencies("languages")
    ]
    chosen = growth.choose("languages", "Languages", options, max(0, profile.stats["intelligence"]))
    edit_hero(growth.act, growth.creature, languages=("Common", *chosen))


class Create(Command, Draft, frozen=True):
    command = "hero.create"

    def run(self, act: Act) -> Json:
        growth = self.build(act, draft=False)
        act.log(msg("{name} joined the party", name=fighter(act, growth.creature).name))
        return {"creature": growth.creature, "warnings": list(map(str, growth.warnings))}


class Options(Query, frozen=True):
    """The fixed menus of guided creation."""

    query = "hero.options"

    def answer(self, act: Act) -> Json:
        menus = {
            kind: [
                _menu_item(act, entry.id, content(act, entry, Feature))
                for entry in search(act, "", [kind], [])
            ]
            for kind in _KINDS
        }
        return {
            **menus,
            "arrays": [{"name": name, "values": values} for name, values in ARRAYS.items()],
            "stats": [{"id": stat, "name": SHORT[stat]} for stat in STATS],
            "skills": [
                {"id": skill, "name": skill.capitalize(), "stat": stat} for skill, stat in SKILLS.items()
            ],
            "skill_points": tables.FIRST_SKILL_POINTS,
            "gold": tables.STARTING_GOLD,
        }


def _menu_item(act: Act, id: str, feature: Feature) -> Json:
    grants = (rule for rule in blocks_of(feature.rules) if isinstance(rule, blocks.GrantItem))
    given = [entry for rule in grants if (entry := lookup(act, reference_id(rule.uuid))) and not entry.secret]
    traits = (option_for(e.id, content(act, e, Feature))._asdict() for e in given if e.kind == "feature")
    return {
        **option_for(id, feature)._asdict(),
        "traits": list(traits),
        "gear": [entry.name for entry in given if entry.kind == "item"],
        "key_stats": feature.hero_class.key_stats if feature.hero_class else (),
    }


class PreviewHero(Query, Draft, frozen=True):
    """The hero that `hero.create` would make from the same arguments, and the choices that it meets."""

    query = "hero.preview"

    def answer(self, act: Act) -> Json:
        if not act.who.plays:
            raise Rejected("not_allowed", "Spectators cannot make heroes.")
        growth = self.build(act, draft=True)
        hero = growth.profile.hero
        return {**outlook(growth), "stats": hero.stats, "skills": hero.skill_points}


def outlook(growth: Growth) -> Json:
    profile = growth.profile
    return {
        "choices": growth.choices,
        "gained": growth.gained(),
        "warnings": list(map(str, growth.warnings)),
        "max_hp": profile.max_hp,
        "max_mana": profile.max_mana,
        "armor": max(profile.armor, 0),
        "sheet": describe_sheet(profile),
    }

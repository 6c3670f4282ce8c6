"""Gaining a level, and taking it back."""

from collections import Counter
from typing import Literal

from msgspec import Struct

from tablehost.games.nimble.heroes.creation import outlook
from tablehost.games.nimble.heroes.growth import Growth, Option, Picks
from tablehost.games.nimble.heroes.progression import advance_or_defer, catch_up, class_is_here
from tablehost.games.nimble.play.creature import CREATURES, Fighter, fighter
from tablehost.games.nimble.play.editing import require_skills
from tablehost.games.nimble.play.sheets import drop_features, edit_hero, edit_sheet, hero_of, sheet_of
from tablehost.games.nimble.play.syncing import synced
from tablehost.games.nimble.rules import tables
from tablehost.games.nimble.rules.blocks import HitDiceAdvantage
from tablehost.games.nimble.rules.content import Modifier
from tablehost.games.nimble.rules.sheet import Gain
from tablehost.games.nimble.rules.tables import MAX_LEVEL, MAX_SKILL, SHORT, STATS, Stat
from tablehost.kit import Act, Command, Json, Message, Query, Rejected, State, Viewer, Words, msg, replace
from tablehost.kit.common.cards import Card, announce, post, worded
from tablehost.kit.creatures.commands import AboutCreature
from tablehost.kit.creatures.visibility import require_control, sight_of


def _require_room(state: State, who: Viewer, creature: str) -> None:
    name = require_control(state, who, creature).name
    if hero_of(state, creature).level >= MAX_LEVEL:
        raise Rejected(
            "max_level",
            msg("{name} is at level {max_level}, the highest there is.", name=name, max_level=MAX_LEVEL),
        )


def _rolled_hp(act: Act, id: str) -> int:
    """The next level's roll: the stored one, or else a new one, which is stored."""
    profile, sight = fighter(act, id).profile(act), sight_of(act, id)
    hero = profile.hero
    if (stored := hero.next_hp_roll) is not None:
        return stored
    rules = (rule.amount for rule in profile.each(HitDiceAdvantage) if rule.roll_context == "maxHpIncrease")
    roll = act.dice.roll(formula := f"1d{profile.hit_die}", advantage=max([1, *rules]))
    edit_hero(act, id, hp_rolls=hero.hp_rolls | {str(hero.level + 1): roll.total})
    title = msg("{name}: HP for level {level}", name=sight.name, level=hero.level + 1)
    card = Card(
        kind="roll",
        formula=formula,
        dice=roll.dice,
        total=roll.total,
        audience=sight.audience,
    )
    post(act, worded(act, card, title=title))
    return roll.total


class RollHp(AboutCreature, frozen=True):
    command = "hero.roll_hp"

    def check(self, state: State, who: Viewer) -> None:
        _require_room(state, who, self.creature)

    def run(self, act: Act) -> Json:
        return {"hp": _rolled_hp(act, self.creature)}


class Ascent(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    creature: str
    hp: Literal["average", "roll"] = "average"
    skills: dict[str, Modifier] | None = None
    """One more point, and at most one moved: `{"might": 2, "lore": -1}`."""
    picks: Picks = {}

    def climb(self, act: Act, *, draft: bool) -> tuple[Growth, Gain]:
        growth = Growth(act, self.creature, self.picks, draft=draft)
        before = fighter(act, self.creature)
        catch_up(growth)
        profile, caught, granted = growth.profile, len(growth.added), len(growth.grants)
        level, hp = profile.hero.level + 1, profile.hit_die // 2 + 1
        if self.hp == "roll" or profile.hero.next_hp_roll:  # A preview must not show a roll that is not kept.
            hp = (profile.hero.next_hp_roll or 0) if draft else _rolled_hp(act, self.creature)
        gain = Gain(hp, _choose_stats(growth, level), self._skills(growth))
        _shift(act, self.creature, gain, 1)
        subclass = advance_or_defer(growth)
        gain = replace(
            gain,
            features=tuple(own.id for own in growth.added[caught:]),
            grants=tuple(growth.grants[granted:]),
            subclass=subclass,
        )
        edit_hero(act, self.creature, gains=(*hero_of(act, self.creature).gains, gain))
        _follow_maximums(act, before)
        return growth, gain

    def _skills(self, growth: Growth) -> dict[str, int]:
        tests, points = growth.profile.skills, growth.profile.hero.skill_points
        if self.skills is None:
            room = [skill for skill in tests if tests[skill].bonus < MAX_SKILL]
            # Favour what the hero is good at, without piling every point on one skill.
            return (
                {max(room, key=lambda skill: tests[skill].bonus - 2 * points.get(skill, 0)): 1}
                if room
                else {}
            )
        require_skills(self.skills)
        changes = {skill: change for skill, change in self.skills.items() if change}
        if not growth.draft and (sum(changes.values()) != 1 or sum(map(abs, changes.values())) > 3):
            raise Rejected("bad_request", "A level gives 1 skill point, and lets you move 1 more.")
        for skill, change in changes.items():
            if points.get(skill, 0) + change < 0:
                raise Rejected(
                    "bad_request", msg("{skill} has no point to move.", skill=Message(skill.capitalize()))
                )
            if tests[skill].bonus + change > MAX_SKILL:
                raise Rejected(
                    "bad_request",
                    msg(
                        "{skill} cannot go above +{max_skill}.",
                        skill=Message(skill.capitalize()),
                        max_skill=MAX_SKILL,
                    ),
                )
        return changes


def _choose_stats(growth: Growth, level: int) -> tuple[Stat, ...]:
    profile = growth.profile
    keys, best = profile.hero.hero_class.key_stats, sorted(STATS, key=lambda stat: -profile.stats[stat])
    if level in tables.KEY_STAT_LEVELS:
        label, stats, count = "Raise a key stat", [stat for stat in best if stat in keys] or best, 1
    elif level in tables.OTHER_STAT_LEVELS:
        label, stats, count = "Raise another stat", [stat for stat in best if stat not in keys] or best, 1
    else:
        label, stats, count = "Raise any two stats", best, 2 * (level == MAX_LEVEL)
    options = [
        Option(stat, SHORT[stat], f"{profile.stats[stat]:+} → {profile.stats[stat] + 1:+}") for stat in stats
    ]
    chosen = growth.choose("stats", label, options, count)
    return tuple(stat for stat in STATS if stat in chosen)


def _shift(act: Act, id: str, gain: Gain, by: int) -> None:
    """Add a level's numbers to the sheet, or with -1 take them off."""
    hero, block = hero_of(act, id), sheet_of(act, id).block

    def moved(numbers: dict[str, int], changes: dict[str, int]) -> dict[str, int]:
        return numbers | {
            name: max(-100, min(numbers.get(name, 0) + by * n, 100)) for name, n in changes.items()
        }

    stats = moved({str(stat): value for stat, value in hero.stats.items()}, Counter(gain.stats))
    edit_hero(act, id, level=hero.level + by, stats=stats, skill_points=moved(hero.skill_points, gain.skills))
    edit_sheet(act, id, block=replace(block, hp=min(block.hp + by * gain.hp, 1_000_000)))


def _follow_maximums(act: Act, before: Fighter) -> None:
    """HP, mana and full counters move with their maximums, but a level neither revives nor fells anyone."""
    after, hero = synced(act, before), hero_of(act, before.id)
    hp = before.hp + after.max_hp - before.max_hp - hero.hp_owed * (before.hp == 1)
    mana = before.mana + after.max_mana - before.max_mana - hero.mana_owed * (before.mana == 0)
    edit_hero(act, before.id, hp_owed=max(0, 1 - hp) if before.hp else 0, mana_owed=max(0, -mana))
    was, now = (before.profile(state).resources.counters for state in (act.before, act))
    full = (
        id
        for id, counter in was.items()
        if id in now and counter.starts_full and before.held(counter) == counter.max
    )
    after = replace(after, counters=after.counters | {id: now[id].max for id in full})
    act.put(CREATURES, replace(after, hp=max(1, hp) if before.hp else 0, mana=max(0, mana)))


class LevelUp(Command, Ascent, frozen=True):
    command = "hero.level_up"

    def check(self, state: State, who: Viewer) -> None:
        _require_room(state, who, self.creature)

    def step(self, state: State, who: Viewer) -> int:
        require_control(state, who, self.creature)
        return hero_of(state, self.creature).level

    def run(self, act: Act) -> Json:
        growth, gain = self.climb(act, draft=False)
        sight, level = sight_of(act, self.creature), growth.profile.hero.level
        gained: list[Words] = [
            msg("+{hp} HP", hp=gain.hp),
            *(msg("+1 {stat}", stat=Message(SHORT[s])) for s in gain.stats),
            *(o.feature.name for o in growth.added),
        ]
        title = msg("{name} reached level {level}", name=sight.name, level=level)
        card = Card(kind="level", audience=sight.audience)
        card = post(act, worded(act, card, title=title, text=msg("{gains}", gains=tuple(gained))))
        act.log(title)
        return {"level": level, "card": card.id, "warnings": list(map(str, growth.warnings))}


class PreviewLevel(Query, Ascent, frozen=True):
    query = "hero.level_preview"

    def answer(self, act: Act) -> Json:
        _require_room(act, act.who, self.creature)
        profile = fighter(act, self.creature).profile(act)
        level = profile.hero.level + 1
        growth, gain = self.climb(act, draft=True)
        hp = {
            "die": profile.hit_die,
            "average": profile.hit_die // 2 + 1,
            "rolled": profile.hero.next_hp_roll,
        }
        return {**outlook(growth), "level": level, "hp": hp, "skills": gain.skills}


class Arrears(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    creature: str
    picks: Picks = {}

    def collect(self, act: Act, *, draft: bool) -> Growth:
        growth, before = Growth(act, self.creature, self.picks, draft=draft), fighter(act, self.creature)
        if not hero_of(act, self.creature).missed:
            raise Rejected("bad_request", msg("{name} has all that their levels bring.", name=before.name))
        if not class_is_here(growth):
            name = growth.profile.hero.class_name
            raise Rejected(
                "not_found", msg("{name} is not in the compendium. Ask the GM to import it.", name=name)
            )
        catch_up(growth)
        _follow_maximums(act, before)
        return growth


class CatchUp(Command, Arrears, frozen=True):
    """Takes the features and spells of levels that were gained without the class in the library."""

    command = "hero.catch_up"

    def check(self, state: State, who: Viewer) -> None:
        require_control(state, who, self.creature)

    def run(self, act: Act) -> Json:
        growth, sight = self.collect(act, draft=False), sight_of(act, self.creature)
        gains = tuple(own.feature.name for own in growth.added) or msg("nothing was due")
        announce(act, msg("{name} caught up: {gains}.", name=sight.name, gains=gains), sight.audience)
        return {"warnings": list(map(str, growth.warnings))}


class PreviewCatchUp(Query, Arrears, frozen=True):
    query = "hero.catch_up_preview"

    def answer(self, act: Act) -> Json:
        require_control(act, act.who, self.creature)
        return outlook(self.collect(act, draft=True))


class LevelDown(AboutCreature, frozen=True):
    command = "hero.level_down"

    def check(self, state: State, who: Viewer) -> None:
        super().check(state, who)
        hero = hero_of(state, self.creature)
        if not hero.gains or hero.level == 1:
            raise Rejected("nothing_to_undo", "There is no level to take back.")

    def step(self, state: State, who: Viewer) -> int:
        require_control(state, who, self.creature)
        return hero_of(state, self.creature).level

    def run(self, act: Act) -> Json:
        before, hero = fighter(act, self.creature), hero_of(act, self.creature)
        *earlier, gain = hero.gains
        grants = tuple(key for key in hero.grants if key not in gain.grants)
        edit_hero(
            act,
            before.id,
            gains=tuple(earlier),
            grants=grants,
            missed=tuple(level for level in hero.missed if level < hero.level),
            subclass="" if gain.subclass else hero.subclass,
        )
        drop_features(act, before.id, list(gain.features))
        _shift(act, before.id, gain, -1)
        _follow_maximums(act, before)
        text = msg("{name} went back to level {level}", name=before.name, level=hero.level - 1)
        announce(act, text, sight_of(act, before.id).audience)
        return {"level": hero.level - 1}

"""A creature's numbers, worked out from its sheet, its features' rules and the state it is in."""

import math
import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from tablehost.games.nimble.rules import blocks as b
from tablehost.games.nimble.rules import deeds, tables, traits
from tablehost.games.nimble.rules.basics import UNARMED
from tablehost.games.nimble.rules.content import Feature
from tablehost.games.nimble.rules.damage import Defenses
from tablehost.games.nimble.rules.formulas import Forgiving, number
from tablehost.games.nimble.rules.predicates import Facts, holds
from tablehost.games.nimble.rules.resources import Resources
from tablehost.games.nimble.rules.sheet import Hero, Owned, Sheet
from tablehost.games.nimble.rules.tables import SKILLS, STATS, Stat, identifier, stat_named
from tablehost.kit.creatures.model import slug

B = TypeVar("B", bound=b.Block)
_WEAPON_WORDS = {"blades": "sword|dagger|blade|rapier|sickle|knife|scimitar", "staves": "staff"}


class Status(NamedTuple):
    """The part of a creature's state that rules can depend on."""

    tags: frozenset[str] = frozenset()
    toggles: tuple[str, ...] = ()
    numbers: tuple[tuple[str, int], ...] = ()


class Test(NamedTuple):
    """A d20 roll's bonus and advantage."""

    bonus: int
    advantage: int = 0


class Ward(NamedTuple):
    """A feature's rule against incoming attacks."""

    feature: str
    name: str
    rule: b.ModifyIncomingAttack
    spaces: int


class Profile:
    def __init__(
        self,
        sheet: Sheet,
        owned: list[Owned],
        rules: list[tuple[Owned, b.Block]],
        status: Status,
        playing: dict[str, Owned] | None = None,
    ) -> None:
        self.playing = playing or {}
        """By id, each feature as it plays, and every further action. `owned` has them as they are stored."""
        self.sheet, self.block, self.hero = sheet, sheet.block, sheet.hero or Hero()
        self.owned, self.all_rules, self.status = owned, rules, status
        self.facts = self._facts(status)
        self.rules = [(source, block) for source, block in rules if holds(block.predicate, self.facts)]
        self._found: dict[object, list[Any]] = {}
        self.action_tags: dict[str, tuple[Feature, tuple[str, ...]]] = {}
        """By name, what `circumstances.of_action` has worked out."""
        self.references = references = Forgiving(level=self.hero.level)
        references["classdata.levels.length"] = self.hero.level
        references["wounds"] = self.facts.numbers.get("wounds", 0)
        for name, held in status.numbers:
            if name.endswith("chargepool"):
                references[reference_to("counter", name[len("self:") : -len("chargepool")])] = held

        # Each step may refer to the ones before it.
        self.stats = {stat: self.hero.stats.get(stat, 0) for stat in STATS}
        self._refer_to_stats()
        for raised in self.each(b.AbilityBonus):
            for stat in _stats_in(raised.abilities):
                self.stats[stat] += self.value(raised.value)
        self._refer_to_stats()
        references["aura"] = self.total(traits.Aura)
        self.skills = {skill: self._skill(skill) for skill in SKILLS}
        self.saves = self._saves()
        references.update({skill: test.bonus for skill, test in self.skills.items()})
        for stat, test in self.saves.items():
            references[f"{stat}save"] = references[f"{stat[:3]}save"] = test.bonus
        self.movement = self._movement()
        self.armor = references["attributes.armor.value"] = self._armor() + self.boost("armor")
        bonus = sum(
            self.value(r.value) * (self.hero.level if r.per_level else 1) for r in self.each(b.MaxHpBonus)
        )
        self.max_hp = 1 if self.block.kind == "minion" else max(1, self.block.hp + bonus)
        references["attributes.hp.max"] = self.max_hp
        self.max_wounds = max(1, tables.MAX_WOUNDS + self.total(b.MaxWounds))
        self.max_mana = max(0, self._mana())
        self.combat_mana = max(0, sum(self.value(rule.formula) for rule in self.each(b.CombatMana)))
        self.dying_actions = max([1, *(self.value(rule.value) for rule in self.each(b.DyingActionLimit))])
        self.resources = Resources(self.rules, references, self.facts)
        forms = (t.block for id, t in self.resources.toggles.items() if id in status.toggles)
        self.form = next((form for form in forms if isinstance(form, b.Shapeshift)), None)
        block = self.block
        resists = [kind.lower() for rule in self.each(traits.Resistance) for kind in rule.damage_types]
        resists += ["all"] * bool(self.boost("halved"))
        self.defenses = Defenses(
            block.armor, (*block.resistances, *resists), block.immunities, block.vulnerabilities
        )

    def each(self, kind: type[B], of: Owned | None = None) -> Iterator[B]:
        """The blocks of a kind that count now: all, or those of one feature."""
        if (found := self._found.get(key := (kind, of and of.id))) is None:
            fitting = (r for source, r in self.rules if of is None or source.id == of.id)
            found = self._found[key] = [rule for rule in fitting if isinstance(rule, kind)]
        return iter(found)

    def value(self, formula: str) -> int:
        return number(formula, self.references)

    def total(self, kind: type[b._Bonus]) -> int:
        return sum(self.value(rule.value) for rule in self.each(kind))

    def boost(self, kind: str) -> int:
        return self.facts.numbers.get(f"boost:{kind}", 0)

    def _mana(self) -> int:
        mana = self.value(self.hero.hero_class.mana)
        for rule in self.each(traits.MaxMana):
            mana = self.value(rule.value) + mana * (rule.mode == "add")
        return mana

    def _facts(self, status: Status) -> Facts:
        hero = self.hero
        worn = {
            item.type for own in self.owned if own.equipped and (item := own.feature.item) if _shields(own)
        }
        tags = {*status.tags, f"size:{self.block.size}", f"class:{hero.hero_class.id}"}
        tags |= {f"subclass:{subclass_slug(hero.subclass)}", f"ancestry:{slug(hero.ancestry)}"}
        tags |= {"armor:equipped" if "armor" in worn else "armor:unarmored"}
        tags |= {"self:shield" if "shield" in worn else "self:noshield"}
        if any("'has'" in str(rule.predicate) for _, rule in self.all_rules):
            tags |= {f"has:{identifier(own.feature.name)}" for own in self.owned}
        numbers = {
            "level": hero.level,
            **{str(s): hero.stats.get(s, 0) for s in STATS},
            **dict(status.numbers),
        }
        for source, rule in self.all_rules:
            if isinstance(rule, b.ToggleEffect | b.DicePool):
                id = rule.identifier or slug(source.feature.name)
                if isinstance(rule, b.DicePool):
                    tags |= set() if numbers.get(f"self:{id}dicepool".lower()) else {f"self:no{id}dice"}
                elif id in status.toggles:
                    tags |= {f"self:{id}", *rule.tags}
        return Facts(frozenset(tag.lower() for tag in tags), numbers)

    def _refer_to_stats(self) -> None:
        for stat, value in self.stats.items():
            self.references.update({stat: value, stat[:3]: value, f"abilities.{stat}.mod": value})
        self.references["willpower"] = self.stats["will"]
        self.references["key"] = max(self.stats[stat] for stat in self.hero.hero_class.key_stats or STATS)

    def _skill(self, skill: str) -> Test:
        bonus = self.stats[SKILLS[skill]] + self.hero.skill_points.get(skill, 0)
        bonus += sum(self.value(r.value) for r in self.each(b.SkillBonus) if {skill, "all"} & {*r.skills})
        modes = [rule for rule in self.each(b.SkillRollMode) if {skill, "all"} & {*rule.skills}]
        return Test(min(bonus, tables.MAX_SKILL), _advantage(0, *modes))

    def _saves(self) -> dict[Stat, Test]:
        base = self.hero.hero_class.saves | self.block.save_advantage
        modes = {stat: base.get(stat, 0) for stat in STATS}
        for rule in self.each(b.SavingThrowRollMode):
            for stat in saves_meant(rule.target, modes)[: 1 if rule.requires_choice else None]:
                modes[stat] = _advantage(modes[stat], rule)
        bonuses = {stat: self.stats[stat] + self.block.saves.get(stat, 0) for stat in STATS}
        for added in self.each(b.SavingThrowBonus):
            for stat in _stats_in(added.saving_throws):
                bonuses[stat] += self.value(added.value)
        return {stat: Test(bonuses[stat], modes[stat]) for stat in STATS}

    def _movement(self) -> dict[str, int]:
        speeds = {"walk": self.block.speed, **self.block.movement}
        self.references["attributes.movement.walk"] = self.block.speed
        for rule in sorted(self.each(b.SpeedBonus), key=lambda rule: rule.movement_type != "walk"):
            speeds[rule.movement_type] = max(0, speeds.get(rule.movement_type, 0) + self.value(rule.value))
            self.references["attributes.movement.walk"] = speeds["walk"]
        for grant in self.each(b.GrantMovement):
            speeds[grant.mode] = max(speeds.get(grant.mode, 0), self.value(grant.speed))
        speeds["walk"] += self.boost("speed")
        if flying := self.boost("fly"):
            speeds["fly"] = max(speeds.get("fly", 0), flying)
        self.references.update({f"attributes.movement.{mode}": speed for mode, speed in speeds.items()})
        return speeds

    def _armor(self) -> int:
        armor = self.stats["dexterity"]
        for mode in ("override", "add", "multiply"):
            for value in (self.value(rule.formula) for rule in self.each(b.ArmorClass) if rule.mode == mode):
                armor = value if mode == "override" else armor + value if mode == "add" else armor * value
        return armor + self.hero.armor

    @cached_property
    def initiative(self) -> Test:
        bonus = self.stats["dexterity"] + self.total(b.InitiativeBonus)
        return Test(bonus, _advantage(0, *self.each(b.InitiativeRollMode)))

    @cached_property
    def hit_die(self) -> int:
        base = self.hero.hero_class.hit_die
        larger = [base, *(sides for sides in tables.HIT_DICE if sides > base)]
        return larger[min(max(self.total(b.IncrementHitDice), 0), len(larger) - 1)]

    @cached_property
    def hit_dice(self) -> int:
        return max(0, self.hero.level + self.total(b.MaxHitDice))

    @cached_property
    def save_dc(self) -> int:
        return 10 + self.references["key"]

    @cached_property
    def top_tier(self) -> int:
        known = (own.feature.spell.tier for own in self.owned if own.feature.spell)
        return max([0, *known, *(tier for rule in self.each(b.GrantSpells) for tier in rule.tiers)])

    @cached_property
    def immune_to(self) -> frozenset[str]:
        return frozenset(slug(name) for rule in self.each(b.ConditionImmunity) for name in rule.conditions)

    @cached_property
    def wards(self) -> tuple[Ward, ...]:
        return tuple(
            Ward(own.id, own.feature.name, rule, self.value(rule.range))
            for own, rule in self.rules
            if isinstance(rule, b.ModifyIncomingAttack)
        )

    @cached_property
    def actions(self) -> list[dict[str, str]]:
        """Whatever has a roll or an effect."""
        acting = {source.id for source, rule in self.all_rules if rule.acts}
        return [
            {"id": own.id, "name": own.feature.name}
            for own in (self.playing[stored.id] for stored in self.owned)
            if (own.feature.activation.effects or own.id in acting) and not self.set_aside(own.feature)
        ]

    @cached_property
    def extras(self) -> dict[str, tuple[Owned, deeds.ExtraAction]]:
        """The further actions that it has now."""
        return {own.id: (own, rule) for own, rule in self.rules if isinstance(rule, deeds.ExtraAction)}

    @cached_property
    def at_hand(self) -> dict[str, Owned]:
        """All that it could use now, by id."""
        stored = (self.playing[own.id] for own in self.owned if own.equipped or not own.feature.item)
        found = (*stored, *(own for own, _ in self.extras.values()))
        return {own.id: own for own in found if not self.set_aside(own.feature)}

    @cached_property
    def riders(self) -> list[tuple[Owned, deeds.ChangeRoll]]:
        return [(own, rule) for own, rule in self._awake if isinstance(rule, deeds.ChangeRoll)]

    @cached_property
    def _awake(self) -> list[tuple[Owned, b.Block]]:
        """Without the blocks of further actions that it does not have now."""
        stored = {own.id for own in self.owned}
        return [(own, rule) for own, rule in self.rules if own.id in stored or own.id in self.extras]

    @cached_property
    def moments(self) -> dict[str, list[tuple[Owned, deeds.Gain | deeds.OfferOnCard]]]:
        """By moment, the blocks that give or offer something then."""
        found: dict[str, list[tuple[Owned, deeds.Gain | deeds.OfferOnCard]]] = {}
        for own, rule in self._awake:
            if isinstance(rule, deeds.Gain | deeds.OfferOnCard) and rule.trigger != "onUse":
                found.setdefault(rule.trigger, []).append((own, rule))
        return found

    @cached_property
    def asks_about_targets(self) -> bool:
        return any("target:" in term.lower() for _, rule in self.rules for term in getattr(rule, "only", ()))

    @cached_property
    def more_actions(self) -> int:
        return self.total(traits.MaxActions) + self.boost("actions")

    @cached_property
    def bars(self) -> tuple[bool, bool]:
        """Whether its present form keeps it from weapons, and from spells."""
        if self.form is None or self.form.keeps_gear:
            return False, False
        toggle = next(toggle for toggle in self.resources.toggles.values() if toggle.block is self.form)
        return True, not (toggle.keeps_spells or "cast" in toggle.off_at)

    def set_aside(self, feature: Feature) -> bool:
        """Whether the creature's present form cannot use it."""
        return bool(self.form) and feature.is_gear and self.bars[bool(feature.spell)]

    def proficiencies(self, kind: str) -> list[str]:
        own = self.hero.hero_class
        known = {"armor": own.armor, "weapons": own.weapons, "languages": self.hero.languages}[kind]
        grants = (rule for rule in self.each(b.GrantProficiency) if rule.proficiency_type == kind)
        granted = (
            name for rule in grants for name in ([rule.display_as] if rule.display_as else rule.values)
        )
        return list(dict.fromkeys(name[:1].upper() + name[1:] for name in (*known, *granted)))

    def is_unarmed(self, feature: Feature) -> bool:
        return UNARMED in self.extras and self.extras[UNARMED][0].feature == feature

    def proficient(self, feature: Feature) -> bool:
        """The packs list weapon proficiencies as free text, such as `All STR Weapons` or `Blades`."""
        if self.is_unarmed(feature):
            return any("unarmed" in text.lower() for text in self.proficiencies("weapons"))
        if not (feature.item and feature.item.type == "weapon" and self.hero.class_name):
            return True
        formulas = " ".join(effect.formula for effect in feature.activation.effects).lower()
        for text in map(str.lower, self.proficiencies("weapons")):
            if stat := re.search(r"\b(str|dex)", text):
                fits = f"@{stat[1]}" in formulas
            elif re.search(r"\b(all|martial)\b", text):
                fits = True
            elif text == "melee":
                fits = not feature.activation.ranged
            else:
                fits = bool(
                    re.search(_WEAPON_WORDS.get(text, re.escape(text.rstrip("s"))), feature.name.lower())
                )
            if fits:
                return True
        return False

    @cached_property
    def slots(self) -> tuple[int, int]:
        """Inventory slots: used, and held."""
        used, small = 0.0, False
        for own in self.owned:
            if item := own.feature.item:
                small |= item.bulk == "small"
                if item.bulk != "small":
                    used += (
                        item.slots * own.quantity if item.bulk == "slots" else -(-own.quantity // item.stack)
                    )
        coins = sum(self.hero.coins.values()) // tables.COINS_PER_SLOT
        return math.ceil(round(used, 6)) + small + coins, 10 + self.stats["strength"]


def subclass_slug(name: str) -> str:
    return identifier(name)


def reference_to(kind: str, id: str) -> str:
    """A formula knows the counter `spirit-heals` as `@counter.spirit_heals`."""
    return f"{kind}.{id.lower().replace('-', '_')}"


def _shields(own: Owned) -> bool:
    """Clothes that add no Armor leave their wearer unarmored."""
    item, rules = own.feature.item, own.feature.rules
    return bool(item and item.type != "armor") or any(rule.get("type") == "armorClass" for rule in rules)


def saves_meant(target: str, modes: dict[Stat, int]) -> list[Stat]:
    sign = {"advantaged": 1, "neutral": 0, "disadvantaged": -1}.get(target)
    if sign is None:
        return _stats_in((target,))
    return [stat for stat, mode in modes.items() if (mode > 0) - (mode < 0) == sign]


def _stats_in(names: tuple[str, ...]) -> list[Stat]:
    return list(STATS) if "all" in names else [stat for name in names if (stat := stat_named(name))]


def _advantage(start: int, *rules: b._RollMode) -> int:
    for rule in rules:
        start = rule.value if rule.mode == "set" else start + rule.value
    return max(-6, min(start, 6))

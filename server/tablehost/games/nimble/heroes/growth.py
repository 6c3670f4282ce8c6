"""Giving a hero features, and the choices that come up on the way.

A guided dialog runs the same steps on a draft that is thrown away, and shows the choices that were met.
So it cannot offer anything that the real command would not take.
"""

from typing import NamedTuple

from tablehost.games.nimble.library.entries import reference_id
from tablehost.games.nimble.play.creature import fighter
from tablehost.games.nimble.play.sheets import edit_hero, save_feature
from tablehost.games.nimble.rules import blocks as b
from tablehost.games.nimble.rules import words
from tablehost.games.nimble.rules.content import Feature, Rule
from tablehost.games.nimble.rules.formulas import dice_terms
from tablehost.games.nimble.rules.grants import due_grants
from tablehost.games.nimble.rules.profile import Profile, saves_meant
from tablehost.games.nimble.rules.registry import blocks_of
from tablehost.games.nimble.rules.sheet import Owned
from tablehost.games.nimble.rules.tables import SHORT
from tablehost.kit import Act, Json, Rejected, Words, msg, replace
from tablehost.kit.content.library import Entry, content, entries, lookup

Picks = dict[str, tuple[str, ...]]


class Option(NamedTuple):
    id: str
    name: str
    caption: str = ""
    description: str = ""


def option_for(id: str, feature: Feature) -> Option:
    caption = words.dotted(words.feature_caption(feature), words.effects_text(feature))
    return Option(id, feature.name, caption, feature.description)


class Growth:
    def __init__(self, act: Act, creature: str, picks: Picks, *, draft: bool = False) -> None:
        self.act, self.creature, self.picks, self.draft = act, creature, picks, draft
        self.choices: list[Json] = []
        self.added: list[Owned] = []
        self.grants: list[str] = []
        self.warnings: list[Words] = []
        self.scope = ""
        """Goes before each choice's id, where the choices of several levels come up together."""
        self._postponed: set[str] = set()

    @property
    def profile(self) -> Profile:
        return fighter(self.act, self.creature).profile(self.act)

    def library(self, kind: str, tag: str | None = None) -> list[tuple[Entry, Feature]]:
        """The open entries of a kind that the creature does not have yet, by name."""
        owned = {own.entry for own in self.profile.owned}
        found = (
            e
            for e in entries(self.act, kind)
            if not e.secret and e.id not in owned and tag in (None, *e.tags)
        )
        return [(e, content(self.act, e, Feature)) for e in sorted(found, key=lambda e: (e.name, e.id))]

    def choose(self, id: str, label: str, options: list[Option], count: int = 1) -> list[str]:
        """The sender's picks, and for any left out the first options."""
        id, ids = self.scope + id, [option.id for option in options]
        count, picked = min(count, len(ids)), list(dict.fromkeys(self.picks.get(id, ())))
        if not self.draft and (len(picked) > count or set(picked) - set(ids)):
            names = tuple(option.name for option in options[:12]) or msg("nothing")
            raise Rejected(
                "bad_request",
                msg("{label}: pick {count} from {names}.", label=label, count=count, names=names),
            )
        chosen = list(dict.fromkeys([*(pick for pick in picked if pick in ids), *ids]))[:count]
        if 0 < count < len(ids):
            listed = [option._asdict() for option in options]
            self.choices.append(
                {"id": id, "label": label, "count": count, "options": listed, "chosen": chosen}
            )
        return chosen

    def choose_features(
        self, id: str, label: str, found: list[tuple[Entry, Feature]], count: int = 1
    ) -> None:
        chosen = self.choose(id, label, [option_for(entry.id, feature) for entry, feature in found], count)
        for entry, feature in found:
            if entry.id in chosen:
                self.give(feature, entry.id)

    def give(self, feature: Feature, entry: str = "", quantity: int = 1, *, equipped: bool = False) -> Owned:
        """An item joins a stack of its like."""
        if feature.item and not equipped:
            same = next((own for own in self.profile.owned if own.feature == feature), None)
            if same:
                return save_feature(
                    self.act, replace(same, quantity=min(same.quantity + quantity, 1_000_000))
                )
        rules = tuple(self._settled(feature, entry, rule) for rule in feature.rules)
        own = Owned(
            "", self.creature, replace(feature, rules=rules), entry, quantity if feature.item else 1, equipped
        )
        self.added.append(own := save_feature(self.act, own))
        return own

    def _settled(self, feature: Feature, entry: str, rule: Rule) -> Rule:
        """A rule with whatever is rolled or chosen just once written in."""
        for block in blocks_of((rule,)):
            if (
                isinstance(block, b.MaxWounds | b.MaxHpBonus)
                and "@" not in block.value
                and _has_dice(block.value)
            ):
                return rule | {"value": str(self.act.dice.roll(block.value).total)}
            if isinstance(block, b.SavingThrowRollMode) and block.requires_choice:
                modes = {stat: test.advantage for stat, test in self.profile.saves.items()}
                options = [Option(stat, f"{SHORT[stat]} saves") for stat in saves_meant(block.target, modes)]
                for stat in self.choose(f"save:{entry}", f"{feature.name}: choose a save", options):
                    return rule | {"target": stat, "requiresChoice": False}
        return rule

    def carry_out_grants(self, *, gear: bool = True) -> None:
        """Hand out what the features grant and have not yet, and then what that grants."""
        while pending := next(due_grants(self.profile, self._postponed), None):
            key, own, rule = pending
            if self._must_wait(own, rule):
                self._postponed.add(key)
                continue
            self.grants.append(key)
            edit_hero(self.act, self.creature, grants=(*self.profile.hero.grants, key))
            if isinstance(rule, b.GrantSpells):
                self._teach(key, own.feature.name, rule)
            elif (gear or own.feature.kind != "class") and not _is_an_option(own.feature, rule):
                self.give_reference(rule.uuid, rule.label or own.feature.name, max(rule.quantity, 1))

    def _must_wait(self, own: Owned, rule: b.GrantItem | b.GrantSpells) -> bool:
        """A grant counts as done for good, so it is not spent on a library that lacks what it gives."""
        if self.profile.hero.missed and not own.feature.item and own not in self.added:
            return True
        if not isinstance(rule, b.GrantSpells):
            return False
        if rule.uuids:
            waits = not any(lookup(self.act, reference_id(reference)) for reference in rule.uuids)
        else:
            wanted = [{f"school:{school}", f"tier:{tier}"} for school in rule.schools for tier in rule.tiers]
            spells = [set(entry.tags) for entry in entries(self.act, "spell")]
            waits = "known" not in rule.schools and not any(tags <= has for tags in wanted for has in spells)
        if waits and rule.uuids:
            self.warnings.append(
                msg(
                    "{name}: its spells are not in the compendium, and wait for a later level.",
                    name=own.feature.name,
                )
            )
        return waits

    def give_reference(self, reference: str, wanted_by: str, quantity: int = 1) -> None:
        entry = lookup(self.act, reference_id(reference))
        if entry is None or entry.kind in ("monster", "table") or (entry.secret and not self.act.who.is_gm):
            self.warnings.append(
                msg(
                    "{wanted_by}: what this gives is not in the library. Ask the GM to add it.",
                    wanted_by=wanted_by,
                )
            )
            return
        feature, owned = content(self.act, entry, Feature), self.profile.owned
        if item := feature.item:
            worn = any(
                own.equipped and own.feature.item and own.feature.item.type == item.type for own in owned
            )
            equip = item.type == "weapon" or (item.type in ("armor", "shield") and not worn)
            self.give(
                feature, entry.id, quantity, equipped=equip and all(own.entry != entry.id for own in owned)
            )
        elif all(own.entry != entry.id for own in owned):
            self.give(feature, entry.id)

    def _teach(self, key: str, source: str, rule: b.GrantSpells) -> None:
        for reference in rule.uuids:
            self.give_reference(reference, source)
        if rule.uuids:
            return
        profile, schools = self.profile, set(rule.schools)
        if "known" in schools:
            schools |= {own.feature.spell.school for own in profile.owned if own.feature.spell}
        found = [
            (entry, feature)
            for entry, feature in self.library("spell")
            if (spell := feature.spell) and spell.school in schools and spell.tier in rule.tiers
            if spell.utility == rule.utility_only
            and profile.hero.hero_class.id in (spell.classes or [profile.hero.hero_class.id])
        ]
        if rule.mode == "selectSpell":
            self.choose_features(key, f"{source}: choose a spell", found, rule.count)
            return
        by_school: dict[str, list[tuple[Entry, Feature]]] = {}
        for entry, feature in found:
            by_school.setdefault(feature.spell.school if feature.spell else "", []).append((entry, feature))
        options = [
            Option(s, words.spaced(s), ", ".join(e.name for e, _ in by_school[s])) for s in sorted(by_school)
        ]
        count = rule.count if rule.mode == "selectSchool" else len(options)
        for school in self.choose(key, f"{source}: choose a school", options, count):
            for entry, feature in by_school[school]:
                self.give(feature, entry.id)

    def gained(self) -> list[Json]:
        return [
            {
                **option_for(own.entry, own.feature)._asdict(),
                "kind": own.feature.kind,
                "quantity": own.quantity,
            }
            for own in self.added
        ]


def _is_an_option(feature: Feature, rule: b.GrantItem) -> bool:
    """A pack may also write a level's choice as a grant, of an item that only its author's world has."""
    options = feature.progression.options if feature.progression else ()
    return rule.uuid.startswith("Item.") and any(option.label == rule.label for option in options)


def _has_dice(formula: str) -> bool:
    try:
        return bool(dice_terms(formula))
    except Rejected:
        return False

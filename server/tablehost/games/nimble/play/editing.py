"""Editing a creature's numbers, and locking its sheet against slips."""

from typing import Any, ClassVar

from msgspec import UNSET, UnsetType

from tablehost.games.nimble.play.creature import Fighter
from tablehost.games.nimble.play.monsters import armor_for
from tablehost.games.nimble.play.sheets import edit_hero, edit_sheet, hero_of, require_unlocked, sheet_of
from tablehost.games.nimble.play.syncing import synced
from tablehost.games.nimble.rules.content import Advantage, Html, Modifier, Small, StatBlock, Word, Words
from tablehost.games.nimble.rules.sheet import Notes
from tablehost.games.nimble.rules.tables import CELLS, SKILLS, Armor, Size, Stat
from tablehost.kit import Act, Rejected, State, Viewer, msg, replace
from tablehost.kit.content import richtext
from tablehost.kit.creatures import commands
from tablehost.kit.creatures.commands import AboutCreature
from tablehost.kit.creatures.gear import Coins
from tablehost.kit.engine.command import Amount, given

_BLOCK = frozenset(StatBlock.__struct_fields__) - {"name", "hp", "armor", "size"}
_HERO = frozenset({"stats", "skill_points", "languages", "coins", "notes"})
_LOCKED = (_BLOCK | _HERO | {"name", "max_hp", "armor", "size_category"}) - {"coins", "notes"}


class Fields(commands.CreatureEdit, frozen=True):
    """A mapping changes only the keys it names."""

    gm_fields: ClassVar[frozenset[str]] = commands.CreatureEdit.gm_fields | {"size_category"}

    armor: Modifier | Armor | UnsetType = UNSET
    mana: Amount | UnsetType = UNSET
    wounds: Small | UnsetType = UNSET
    hit_dice: Small | UnsetType = UNSET
    actions_left: Small | UnsetType = UNSET

    level: Word | UnsetType = UNSET
    creature_type: Word | UnsetType = UNSET
    size_category: Size | UnsetType = UNSET
    speed: Small | UnsetType = UNSET
    movement: dict[Word, Small] | UnsetType = UNSET
    saves: dict[Stat, Modifier] | UnsetType = UNSET
    save_advantage: dict[Stat, Advantage] | UnsetType = UNSET
    resistances: Words | UnsetType = UNSET
    immunities: Words | UnsetType = UNSET
    vulnerabilities: Words | UnsetType = UNSET
    flunky: bool | UnsetType = UNSET
    brutal: bool | UnsetType = UNSET
    last_stand_hp: Amount | UnsetType = UNSET
    description: Html | UnsetType = UNSET

    stats: dict[Stat, Modifier] | UnsetType = UNSET
    skill_points: dict[str, Modifier] | UnsetType = UNSET
    languages: Words | UnsetType = UNSET
    coins: Coins | UnsetType = UNSET
    notes: Notes | UnsetType = UNSET


def _merged(old: object, changes: dict[str, Any]) -> dict[str, Any]:
    return {name: getattr(old, name) | new if isinstance(new, dict) else new for name, new in changes.items()}


def require_skills(points: dict[str, int]) -> None:
    if unknown := points.keys() - SKILLS.keys():
        raise Rejected(
            "bad_request",
            msg(
                "There is no skill “{skill}”. Choose from: {skills}.",
                skill=min(unknown)[:40],
                skills=tuple(SKILLS),
            ),
        )


class Edit(commands.Edit, frozen=True):
    set: Fields

    def check(self, state: State, who: Viewer) -> None:
        super().check(state, who)
        if given(self.set).keys() & _LOCKED:
            require_unlocked(state, self.creature)

    def run(self, act: Act) -> None:
        if given(self.set).keys() == {
            "notes"
        }:  # They save as they are typed, which is nothing for the timeline.
            return edit_hero(act, self.creature, notes=self.set.notes)
        return super().run(act)

    def edited(self, act: Act, creature: Fighter, fields: dict[str, Any]) -> Fighter:
        self._edit_hero(act, creature, {name: fields.pop(name) for name in _HERO & fields.keys()})
        self._edit_block(act, creature, fields)
        if "wounds" in fields:
            hero_of(act, creature.id)
            creature = creature.marked(wounds=min(fields.pop("wounds"), creature.max_wounds))
        if "hit_dice" in fields:
            fields["hit_dice_spent"] = max(0, creature.profile(act).hit_dice - fields.pop("hit_dice"))
        if "actions_left" in fields:
            left = fields.pop("actions_left") + creature.has("dazed")
            fields |= {"budget": max(left, creature.budget), "spent": max(0, creature.budget - left)}
            fields["spent_dying"] = 0
        return synced(act, replace(creature, **fields))

    def _edit_hero(self, act: Act, creature: Fighter, changes: dict[str, Any]) -> None:
        if changes:
            require_skills(changes.get("skill_points", {}))
            edit_hero(act, creature.id, **_merged(hero_of(act, creature.id), changes))

    def _edit_block(self, act: Act, creature: Fighter, fields: dict[str, Any]) -> None:
        """Max HP and Armor are typed as they should read, so what the rules add is taken off."""
        block, profile = sheet_of(act, creature.id).block, creature.profile(act)
        changes = _merged(block, {name: fields.pop(name) for name in _BLOCK & fields.keys()})
        for name in {"resistances", "immunities", "vulnerabilities"} & changes.keys():
            changes[name] = tuple(kind.strip().lower() for kind in changes[name])
        if "description" in changes:
            changes["description"] = richtext.clean(changes["description"])
        if "size_category" in fields:
            changes["size"] = fields.pop("size_category")
            fields.setdefault("size", CELLS[changes["size"]])
        if "max_hp" in fields:
            changes["hp"] = block.hp + fields.pop("max_hp") - profile.max_hp
        if "armor" in fields:
            changes["armor"], number = armor_for(creature.kind, fields.pop("armor"))
            if creature.kind == "hero":
                edit_hero(act, creature.id, armor=profile.hero.armor + number - profile.armor)
        if changes:
            edit_sheet(act, creature.id, block=replace(block, **changes))


class Lock(AboutCreature, frozen=True):
    """Commands still change HP, mana, Wounds, coins, items and notes. The page makes those read-only too."""

    command = "sheet.lock"
    locked: bool

    def run(self, act: Act) -> None:
        edit_sheet(act, self.creature, locked=self.locked)

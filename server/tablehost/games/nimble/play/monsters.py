"""Bringing creatures to the table: from the library, from a few numbers, or by a summons."""

from collections.abc import Callable
from typing import Annotated

from msgspec import Meta

from tablehost.games.nimble.play.creature import BY_SUMMONER, CREATURES, Fighter
from tablehost.games.nimble.play.sheets import FEATURES, save_sheet
from tablehost.games.nimble.rules.blocks import Summon
from tablehost.games.nimble.rules.content import Activation, Effect, Feature, Modifier, StatBlock, Word
from tablehost.games.nimble.rules.formulas import Forgiving, number, plus
from tablehost.games.nimble.rules.sheet import Hero, Owned, Sheet
from tablehost.games.nimble.rules.tables import CELLS, Armor
from tablehost.games.nimble.rules.traits import ModifySummon
from tablehost.games.nimble.rules.validation import checked
from tablehost.kit import Act, Command, Json, Name, Rejected, Value, Words, msg, plural, replace
from tablehost.kit.combat import turns
from tablehost.kit.content.library import Entry, content
from tablehost.kit.creatures import spawning
from tablehost.kit.creatures.commands import owner_for, remove_creatures
from tablehost.kit.creatures.model import Kind
from tablehost.kit.creatures.tokens import enter_scene, position
from tablehost.kit.map.geometry import Cell


def bring(
    act: Act,
    block: StatBlock,
    *,
    hero: Hero | None = None,
    owner: str | None = None,
    hidden: bool = False,
    numbered: bool = False,
    scene: str | None = None,
    at: tuple[int, int] | None = None,
) -> Fighter:
    """Put a creature on the table at full health, with its sheet and features."""
    id = act.new_id("c")
    owned = [act.put(FEATURES, Owned(act.new_id("f"), id, feature)) for feature in block.features]
    save_sheet(act, Sheet(id, replace(block, features=()), hero, tuple(own.id for own in owned)))
    creature = Fighter(
        id=id,
        name=block.name,
        stem=block.name if numbered else "",
        kind=block.kind,
        hp=1,
        max_hp=1,
        owner=owner,
        hidden=hidden,
        size=CELLS[block.size],
    )
    hp = creature.profile(act).max_hp
    return enter_scene(act, replace(creature, hp=hp, max_hp=hp), scene, at)


def simple_attack(name: str, formula: str, damage_type: str = "") -> Feature:
    effect = Effect("damage", formula=formula, damage_type=damage_type)
    return Feature(name, activation=Activation(actions=1, effects=(effect,)), role="action")


class Spawn(spawning.Spawn, frozen=True):
    def monster(self, act: Act, entry: Entry) -> tuple[str, Callable[[], Fighter]]:
        block = content(act, entry, StatBlock)
        return block.name, lambda: bring(
            act, block, hidden=self.hidden, numbered=True, scene=self.scene, at=self.at
        )


class SimpleAction(Value, frozen=True, forbid_unknown_fields=True):
    name: Name
    formula: str
    bonus: Modifier = 0
    """Nimble has no roll to hit, so this adds to the damage."""
    damage_type: Word = ""


def armor_for(kind: str, armor: int | Armor) -> tuple[Armor, int]:
    """A monster's armor and a hero's Armor, from the one field that carries either."""
    if armor in (0, "none"):
        return "none", 0
    if isinstance(armor, int) != (kind == "hero"):
        raise Rejected("bad_request", "A hero's armor is a number, and a monster's is none, medium or heavy.")
    return ("none", armor) if isinstance(armor, int) else (armor, 0)


class Create(Command, frozen=True):
    """A player may create a hero of their own."""

    command = "creature.create"
    name: Name
    kind: Kind = "npc"
    max_hp: Annotated[int, Meta(ge=1, le=1_000_000)] = 1
    armor: Modifier | Armor = 0
    owner: str | None = None
    hidden: bool = False
    actions: Annotated[tuple[SimpleAction, ...], Meta(max_length=100)] = ()
    scene: str | None = None
    at: Cell | None = None

    def run(self, act: Act) -> Json:
        if self.kind != "hero" or self.hidden:
            act.who.require_gm()
        armor, points = armor_for(self.kind, self.armor)
        features = tuple(
            simple_attack(act.name(a.name), plus(a.formula, f"{a.bonus:+}" * bool(a.bonus)), a.damage_type)
            for a in self.actions
        )
        block = StatBlock(
            act.name(self.name), self.kind, self.max_hp, armor, features=tuple(map(checked, features))
        )
        hero = Hero(armor=points) if self.kind == "hero" else None
        owner = owner_for(act, self.owner)
        act.log(msg("{name} was created", name=block.name))
        creature = bring(act, block, hero=hero, owner=owner, hidden=self.hidden, scene=self.scene, at=self.at)
        return {"creature": creature.id}


def dismiss(act: Act, caller: Fighter) -> None:
    """Send away the minions that stay only for a fight."""
    rules = (rule for _, rule in caller.profile(act).all_rules if isinstance(rule, Summon))
    if names := {rule.name for rule in rules if rule.leaves}:
        remove_creatures(act, [one.id for one in act.find(BY_SUMMONER, caller.id) if one.stem in names])


def summon(act: Act, caller: Fighter, rule: Summon, references: Forgiving | None = None) -> Words:
    """Call minions to their summoner's side, and say what happened."""
    profile = caller.profile(act)
    references = references or profile.references
    called = [minion for minion in act.find(BY_SUMMONER, caller.id) if minion.stem == rule.name]
    remove_creatures(act, [minion.id for minion in called if minion.dead])
    most, wanted = max(1, number(rule.max, references)), max(1, number(rule.count, references))
    better = list(profile.each(ModifySummon))
    wanted += sum(one.more for one in better) * (wanted == 1)
    amount = min(wanted, most - sum(not minion.dead for minion in called))
    if amount <= 0:
        return msg("No more than {most} can be summoned at once", most=most)
    die = next((one.die_size for one in better if one.die_size), rule.die_size).lstrip("d")
    strike = simple_attack(
        "Strike", f"{max(1, min(number(rule.dice, references), 50))}d{die}", rule.damage_type
    )
    if reach := sum(one.reach for one in better):
        strike = replace(strike, activation=replace(strike.activation, distance=1 + reach))
    evasive = Feature("Evasive", rules=({"type": "modifyIncomingAttack"},))
    features = (strike, *[evasive] * any(one.evasive for one in better))
    block = StatBlock(rule.name, "minion", size=rule.size, features=features)
    scene = None if caller.in_party else caller.scene
    ids = []
    for _ in range(amount):
        at = position(act, caller.id)
        minion = bring(
            act, block, owner=caller.owner, hidden=caller.hidden, numbered=True, scene=scene, at=at
        )
        ids.append(act.edit(CREATURES, minion.id, summoner=caller.id).id)
    if caller.fighting:
        turns.join(act, ids)
    return plural("Summoned {count} {name}", "Summoned {count} {name}s", amount, name=rule.name)

"""Small facts about a creature. What is shown from them stays as it is while the creature loses HP."""

from operator import attrgetter
from typing import NamedTuple

from tablehost.games.nimble.play.creature import BY_SUMMONER, CREATURES, fighter
from tablehost.games.nimble.rules import blocks as b
from tablehost.games.nimble.rules.basics import UNARMED
from tablehost.games.nimble.rules.damage import Defenses
from tablehost.games.nimble.rules.formulas import Forgiving, number
from tablehost.games.nimble.rules.profile import Profile, Ward
from tablehost.games.nimble.rules.sheet import Owned
from tablehost.games.nimble.rules.traits import DamageReduction, ModifyReaction
from tablehost.kit import Index, State, derived
from tablehost.kit.creatures.tokens import distance
from tablehost.kit.creatures.visibility import SIGHTS

_SIGHTS_BY_PARTY = Index(SIGHTS, "party")


class Guard(NamedTuple):
    """How a creature takes a card."""

    defenses: Defenses
    immune_to: frozenset[str]
    hero_armor: int | None
    wards: tuple[Ward, ...]
    reductions: tuple[tuple[str, int], ...] = ()
    """What comes off all damage, by name."""
    max_hp: int = 0
    sundered: bool = False


class Spender(NamedTuple):
    """A feature that can spend pool dice on a card."""

    feature: str
    name: str
    pool: str
    reduces: bool
    only_crit: bool


@derived
def profile_of(state: State, id: str) -> Profile:
    """For other facts, which a lost hit point then leaves alone."""
    return fighter(state, id).profile(state)


@derived
def guard_of(state: State, id: str) -> Guard:
    profile = profile_of(state, id)
    armor = max(profile.armor, 0) if profile.block.kind == "hero" else None
    reductions: tuple[tuple[str, int], ...] = ()
    for own, rule in profile.rules:
        if isinstance(rule, DamageReduction):
            amount = number(rule.value, Forgiving(profile.references, minions=len(minions_of(state, id))))
            reductions += ((own.feature.name, amount),) if amount else ()
    sundered = bool(profile.boost("sundered"))
    return Guard(
        profile.defenses, profile.immune_to, armor, profile.wards, reductions, profile.max_hp, sundered
    )


@derived
def minions_of(state: State, id: str) -> tuple[str, ...]:
    """Those it has summoned that still stand, the weakest first."""
    if not (summoned := state.find(BY_SUMMONER, id)):
        return ()
    standing = (minion for minion in summoned if not minion.dead)
    return tuple(minion.id for minion in sorted(standing, key=lambda one: (one.size, one.seq, one.name)))


@derived
def is_down(state: State, id: str) -> bool:
    creature = state.get(CREATURES, id)
    return creature is not None and creature.hp <= 0


@derived
def beat_of(state: State, id: str) -> int | None:
    creature = state.get(CREATURES, id)
    return creature.beat if creature else None


@derived
def can_react(state: State, id: str, reaction: str) -> bool:
    creature = fighter(state, id)
    rules = creature.profile(state).each(ModifyReaction)
    barred = any(rule.reaction == reaction and rule.more_uses < 0 for rule in rules)
    return not (creature.dead or barred) and reaction not in creature.reactions


@derived
def spenders_of(state: State, id: str) -> tuple[Spender, ...]:
    creature = state.get(CREATURES, id)
    if creature is None or not any(creature.pools.values()):
        return ()
    return tuple(
        Spender(own.id, own.feature.name, rule.pool_identifier, reduces, "crit" in rule.card_offer.lower())
        for own, rule in creature.profile(state).rules
        if isinstance(rule, b.DiceConsumer)
        and rule.mode == "manual"
        and creature.pools.get(rule.pool_identifier)
        if (reduces := rule.effect_type == "damageReduction") or rule.card_offer
    )


@derived
def weapons_of(state: State, id: str) -> tuple[tuple[str, str], ...]:
    """The id and name of each weapon in hand and each cantrip that does damage."""
    profile = profile_of(state, id)
    found = [own for own in profile.at_hand.values() if own.feature.is_gear and _is_plain_attack(own)]
    found = found or [own for own, _ in profile.extras.values() if own.id == UNARMED]
    return tuple((own.id, own.feature.name) for own in found)


def _is_plain_attack(own: Owned) -> bool:
    spell, effects = own.feature.spell, own.feature.activation.effects
    return own.equipped if spell is None else not spell.tier and any(e.kind == "damage" for e in effects)


@derived
def references_of(state: State, id: str) -> Forgiving:
    return profile_of(state, id).references


@derived
def visible_party(state: State) -> tuple[tuple[str, str | None], ...]:
    """The party members that everyone sees, each with its player, by name."""
    found = sorted(state.find(_SIGHTS_BY_PARTY, True), key=attrgetter("name", "id"))
    return tuple([(sight.id, sight.owner) for sight in found if sight.public])


@derived
def played_party(state: State) -> tuple[tuple[str, str], ...]:
    return tuple((id, owner) for id, owner in visible_party(state) if owner)


@derived
def within(state: State, one: str, other: str, spaces: int) -> bool:
    """Without a map, the table decides."""
    apart = distance(state, one, other)
    return apart is None or apart <= spaces

"""Small facts about a creature. What is shown from them stays as it is while the creature loses HP."""

from typing import NamedTuple

from tablehost.games.nimble.play.creature import CREATURES, fighter
from tablehost.games.nimble.rules import blocks as b
from tablehost.games.nimble.rules.damage import Defenses
from tablehost.games.nimble.rules.formulas import Forgiving
from tablehost.games.nimble.rules.profile import Ward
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


class Spender(NamedTuple):
    """A feature that can spend pool dice on a card."""

    feature: str
    name: str
    pool: str
    reduces: bool
    only_crit: bool


@derived
def guard_of(state: State, id: str) -> Guard:
    creature = fighter(state, id)
    profile = creature.profile(state)
    armor = max(profile.armor, 0) if creature.kind == "hero" else None
    return Guard(profile.defenses, profile.immune_to, armor, profile.wards)


@derived
def can_react(state: State, id: str, reaction: str) -> bool:
    creature = fighter(state, id)
    return not creature.dead and reaction not in creature.reactions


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
    """The id and name of each weapon in hand."""
    profile = fighter(state, id).profile(state)
    return tuple(
        (own.id, own.feature.name)
        for own in profile.owned
        if own.equipped and own.feature.is_gear and not profile.set_aside(own.feature)
    )


@derived
def references_of(state: State, id: str) -> Forgiving:
    return fighter(state, id).profile(state).references


@derived
def visible_party(state: State) -> tuple[tuple[str, str | None], ...]:
    """The party members that everyone sees, each with its player, by name."""
    found = sorted(state.find(_SIGHTS_BY_PARTY, True), key=lambda sight: (sight.name, sight.id))
    return tuple((sight.id, sight.owner) for sight in found if sight.public)


@derived
def played_party(state: State) -> tuple[tuple[str, str], ...]:
    return tuple((id, owner) for id, owner in visible_party(state) if owner)


@derived
def within(state: State, one: str, other: str, spaces: int) -> bool:
    """Without a map, the table decides."""
    apart = distance(state, one, other)
    return apart is None or apart <= spaces

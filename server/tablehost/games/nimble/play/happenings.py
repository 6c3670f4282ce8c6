"""The moments that a card is for each creature whom it concerns."""

from collections.abc import Iterator
from itertools import compress
from typing import NamedTuple

from tablehost.games.nimble.play import circumstances, facts
from tablehost.games.nimble.play.card import ActionCard
from tablehost.games.nimble.play.creature import BY_PARTY, CREATURES, Fighter
from tablehost.games.nimble.rules.changes import as_rolled
from tablehost.games.nimble.rules.moments import Situation
from tablehost.kit import State
from tablehost.kit.creatures.effects import Target

_NOT_OF_A_ROLL = frozenset(
    ("onAssessed", "onInitiativeRolled", "onTurnStart", "onTurnEnd", "encounterEnd", "safeRest", "fieldRest")
)
"""An Assess is the exception, and is told by `passed`."""


class Happening(NamedTuple):
    creature: str
    moment: str
    foe: str = ""
    ally: str = ""
    """Whom it happened to, if not to the creature."""


def for_allies(state: State, ally: str, moment: str, foe: str = "") -> Iterator[Happening]:
    return (Happening(id, moment, foe, ally) for id, _ in facts.visible_party(state) if id != ally)


def anyone_heeds(state: State, card: ActionCard) -> bool:
    """False if none of those whom the card concerns has a block for any of its `happenings`."""
    user = state.get(CREATURES, card.creature or "")
    if card.passed or (user and user.summoner):
        return True
    involved = [user, *[state.get(CREATURES, row.creature) for row in card.targets]]
    concerned = [*state.find(BY_PARTY, True), *[one for one in involved if one and not one.in_party]]
    return not _NOT_OF_A_ROLL.issuperset(set().union(*[one.profile(state).moments for one in concerned]))


def happenings(state: State, card: ActionCard) -> Iterator[Happening]:
    """Those of its roll, and of the answers and saves that follow."""
    if user := state.get(CREATURES, card.creature or ""):
        yield from _of_the_user(state, card, user, _known_to_its_user(card))
    for row in _aware_of_it(card):
        if state.get(CREATURES, row.creature):
            yield from _of_a_target(state, card, row)


def aftermath(card: ActionCard) -> Iterator[Happening]:
    """Those that come only once it is applied."""
    user, rows = card.creature or "", _known_to_its_user(card)
    if any(row.applied and row.applied.became == "dead" for row in rows):
        yield Happening(user, "onKill", rows[0].creature)
    if "healing" in card.tags and not card.harms:
        yield from (Happening(row.creature, "onHealed", user) for row in _aware_of_it(card))


def _known_to_its_user(card: ActionCard) -> list[Target]:
    return [row for row in card.targets if row.creature != card.creature and (row.public or card.audience)]


def _aware_of_it(card: ActionCard) -> list[Target]:
    """What a secret card does must not show on anyone else."""
    shows = card.audience is None or card.ambush
    return [row for row in card.targets if shows and row.creature != card.creature]


def _of_the_user(state: State, card: ActionCard, user: Fighter, rows: list[Target]) -> Iterator[Happening]:
    other = rows[0].creature if rows else ""
    saves = [card.saves[row.creature].passed for row in rows if row.creature in card.saves]
    harms = card.harms
    came = {
        "onAction": True,
        "onAttack": harms,
        "onHit": harms and card.outcome in ("hit", "crit"),
        "onCrit": card.outcome == "crit",
        "onMiss": card.outcome == "miss",
        "onCast": "spell" in card.tags,
        "onHeal": "healing" in card.tags,
        "onAssessed": bool(card.passed) and "with:assess" in card.tags,
        "onTargetFails": not all(saves),
        "onTargetSaves": any(saves),
    }
    yield from (Happening(user.id, moment, other) for moment in compress(came, came.values()))
    if not harms or card.audience:
        return
    if user.summoner:
        yield Happening(user.summoner, "onMinionAttacks", other)
        if any(die.face == die.sides and not die.dropped for part in card.parts for die in part.dice[:1]):
            yield Happening(user.summoner, "onMinionCrit", other)
    if user.in_party:
        yield from for_allies(state, user.id, "onAllyAttacks", other)
    elif card.outcome == "miss":
        yield from (Happening(id, "onFoeMisses", user.id) for id, _ in facts.visible_party(state))


def _of_a_target(state: State, card: ActionCard, row: Target) -> Iterator[Happening]:
    id, foe, response = row.creature, card.creature or "", card.response(row.creature)
    hit, crit = card.harms and card.outcome != "miss", card.outcome == "crit"
    defends, failed = response.choice == "defend", id in card.saves and not card.saves[id].passed
    blocked = defends and not card.damage_to(id, facts.guard_of(state, id))[0]
    came = {
        ("onAttacked", "onAllyAttacked"): hit,
        ("onCritReceived", "onAllyCritReceived"): crit,
        ("onDefend", "onAllyDefends"): defends and hit,
        ("onFailedSave", "onAllyFailedSave"): failed,
        ("onInterpose", ""): bool(response.instead_of),
        ("onDodged", ""): card.harms and (not hit or blocked),
    }
    for (own, of_allies), true in came.items():
        if true:
            yield Happening(id, own, foe)
            if of_allies and row.party and row.public and card.audience is None:
                yield from for_allies(state, id, of_allies, foe)


def situation_of(state: State, card: ActionCard | None, one: Fighter, happening: Happening) -> Situation:
    """`target:` and `foe:` speak of the other side: the creature's target, or else its attacker."""
    situation = circumstances.of_user(state, one)
    situation = situation.plus(circumstances.of_targets(state, one, [happening.foe], secrets=True))
    if card is None:
        return situation
    tags, victim = list(card.tags), state.get(CREATURES, happening.ally or one.id)
    if victim and victim.id != card.creature and not card.applied and card.parts_for(victim.id, "damage"):
        amount = card.damage_to(victim.id, facts.guard_of(state, victim.id))[0]
        tags += ["lethal"] * (amount >= max(1, victim.hp) + victim.temp_hp)
        tags += ["unanswered"] * (not card.response(victim.id).choice)
    return as_rolled(situation.plus(tags, (("mana", card.mana),)), card.parts)

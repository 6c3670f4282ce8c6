"""What the map has to say about an action. It suggests, and never forbids."""

from collections.abc import Iterator
from typing import NamedTuple

from tablehost.games.nimble.play import circumstances, facts
from tablehost.games.nimble.play.creature import CREATURES, Fighter, fighter
from tablehost.games.nimble.play.plan import Plan
from tablehost.games.nimble.rules.content import Feature
from tablehost.games.nimble.rules.tables import count
from tablehost.kit import Act, State
from tablehost.kit.creatures.model import TOKENS, TOKENS_BY_SCENE
from tablehost.kit.creatures.tokens import distance, position, size_of
from tablehost.kit.creatures.visibility import audience_of, sees
from tablehost.kit.map.model import SCENES, STAGE
from tablehost.kit.map.walls import has_walls


def hints(act: Act, plan: Plan, targets: list[Fighter]) -> list[str]:
    user, activation, found = plan.creature, plan.activation, []
    reach = max(activation.distance, activation.area_size, int(plan.attacks))
    if plan.setup.opportunity:  # Its target has moved on by now.
        return ["An opportunity attack has disadvantage. That is counted already."]
    for target in targets:
        if (apart := distance(act, user.id, target.id)) is None or target.id == user.id:
            continue
        if apart > reach > 0 and not activation.area:
            kind = "range" if "ranged" in plan.tags else "reach"
            thrown = " unless it is thrown" * ("thrown" in plan.tags)
            found.append(
                f"{target.name} is {count(apart, 'space')} away, beyond its {kind} of {reach}{thrown}."
            )
        if _walled_off(act, user.id, target.id):
            found.append(f"A wall or a closed door is between {user.name} and {target.name}.")
        beside = circumstances.allies_beside(act, target, user) if plan.attacks else ()
        if names := " and ".join(ally.name for ally in beside):
            found.append(f"{target.name} is next to {names}, and so is Distracted.")
    return found


def crowding(act: Act, plan: Plan) -> list[tuple[int, str]]:
    """A foe at arm's length spoils a ranged attack."""
    user = plan.creature
    tokens = act.find(TOKENS_BY_SCENE, act.one(STAGE).scene or "") if "ranged" in plan.tags else []
    near = (t.creature for t in tokens if distance(act, user.id, t.creature) in (0, 1))
    for foe in (fighter(act, id) for id in near if sees(act, act.who, id)):
        if foe.in_party != user.in_party and foe.hp > 0:
            return [(-1, f"{foe.name} is next to {user.name}, which spoils a ranged attack")]
    return []


def _walled_off(state: State, one: str, other: str) -> bool:
    scene = state.get(SCENES, state.one(STAGE).scene or "")
    if scene is None or not has_walls(state, scene.id):
        return False
    from tablehost.kit.map.survey import site_of  # It loads the geometry libraries.

    def middle(id: str) -> tuple[float, float]:
        (x, y), half = position(state, id) or (0, 0), size_of(state, id) / 2
        return x + half, y + half

    return not site_of(state, scene).is_clear(middle(one), middle(other))


class Passing(NamedTuple):
    """A foe's move in a fight."""

    foe: Fighter
    left: list[tuple[Fighter, str]]
    """Each hero whose reach it left, with an attack that has that reach."""
    neared: list[str]


def passings(act: Act) -> Iterator[Passing]:
    for _, old, new in act.changed(TOKENS):
        foe = act.get(CREATURES, new.creature) if old and new and old.at != new.at else None
        if foe is None or foe.in_party or foe.dead or not foe.fighting or audience_of(act, foe.id):
            continue
        passing = Passing(foe, [], [])
        for hero in (fighter(act, id) for id, _ in facts.visible_party(act)):
            was, now = distance(act.before, hero.id, foe.id), distance(act, hero.id, foe.id)
            if was is None or now is None or hero.kind != "hero" or not hero.fighting:
                continue
            if now <= 1 < was:
                passing.neared.append(hero.id)
            attacks = [id for id, reach in _melee_attacks(act, hero) if was <= reach < now]
            if attacks and not _walled_off(act.before, hero.id, foe.id):
                passing.left.extend((hero, id) for id in attacks)
        if passing.left or passing.neared:
            yield passing


def is_melee_strike(feature: Feature) -> bool:
    """Whether it would do for an opportunity attack."""
    use = feature.activation
    plain = use.actions == 1 and not (use.reaction or use.ranged or use.area or feature.spell)
    near = use.distance <= 2 or bool(feature.item)
    return plain and near and any(effect.kind == "damage" and effect.can_miss for effect in use.effects)


def _melee_attacks(state: State, hero: Fighter) -> Iterator[tuple[str, int]]:
    strikes = (own for own in hero.profile(state).at_hand.values() if is_melee_strike(own.feature))
    return ((own.id, max(own.feature.activation.distance, 1)) for own in strikes)

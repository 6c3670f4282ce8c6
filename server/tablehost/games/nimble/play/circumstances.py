"""What blocks can ask about an action, its user and its targets, and the numbers that formulas can name."""

from collections.abc import Collection, Iterable

from tablehost.games.nimble.play import facts
from tablehost.games.nimble.play.creature import CREATURES, Fighter
from tablehost.games.nimble.rules.content import Feature
from tablehost.games.nimble.rules.formulas import Forgiving
from tablehost.games.nimble.rules.moments import Situation
from tablehost.games.nimble.rules.profile import Profile, reference_to
from tablehost.games.nimble.rules.tables import identifier
from tablehost.kit import State
from tablehost.kit.creatures.tokens import distance


def references(state: State, creature: Fighter) -> Forgiving:
    profile = creature.profile(state)
    found = Forgiving(
        profile.references,
        hp=creature.hp,
        minions=len(facts.minions_of(state, creature.id)),
        hitdie=profile.hit_die,
        hitdice=max(0, profile.hit_dice - creature.hit_dice_spent),
        toptier=profile.top_tier,
    )
    for id, pool in profile.resources.pools.items():
        found |= {
            reference_to("pool", id): sum(creature.pools.get(id, ())),
            reference_to("die", id): pool.sides,
        }
    for id, counter in profile.resources.counters.items():
        found |= {reference_to("counter", id): creature.held(counter), reference_to("die", id): counter.sides}
    return found


def of_action(profile: Profile, feature: Feature) -> set[str]:
    known, tags = profile.action_tags.get(feature.name, (None, ()))
    if known is not feature:
        profile.action_tags[feature.name] = feature, (tags := tuple(_tags(profile, feature)))
    return set(tags)


def _tags(profile: Profile, feature: Feature) -> set[str]:
    effects, item, spell = feature.activation.effects, feature.item, feature.spell
    attacks, unarmed = any(effect.kind == "damage" for effect in effects), profile.is_unarmed(feature)
    ranged = feature.activation.ranged
    # Only a hero's magic reaches this far without a weapon.
    far = (
        feature.activation.distance > 2 and bool(spell or feature.progression or feature.settled) and not item
    )
    holds = {
        "attack": attacks,
        "melee": attacks and not (ranged or far) and not feature.activation.area,
        "ranged": attacks and ranged,
        "weapon": unarmed or bool(item and item.type == "weapon"),
        "unarmed": unarmed,
        "thrown": bool(item and "thrown" in item.properties),
        "healing": any(effect.kind == "healing" for effect in effects),
        "single": not feature.activation.area and feature.activation.targets <= 1,
        "spell": bool(spell),
        "tiered": bool(spell and spell.tier),
        "cantrip": bool(spell and not spell.tier),
    }
    tags = {tag for tag, true in holds.items() if true} | {f"with:{identifier(feature.name)}"}
    tags |= {f"damage:{effect.damage_type}" for effect in effects if effect.damage_type}
    return tags | ({f"school:{spell.school}"} if spell else set())


def of_user(state: State, creature: Fighter) -> Situation:
    known = creature.profile(state).facts
    return Situation(known.tags | creature.status.tags, tuple(known.numbers.items()))


def of_targets(state: State, user: Fighter, ids: Iterable[str], *, secrets: bool = False) -> set[str]:
    """What holds of them all. `foe:` tags come from a monster's sheet, and are among the secrets."""
    each = []
    for target in filter(None, (state.get(CREATURES, id) for id in ids)):
        held = [*target.all_conditions, target.health, *["self"] * (target.id == user.id)]
        held += ["distracted"] * is_distracted(state, target, user)
        tags = {f"target:{name}" for name in held}
        if secrets:
            block = target.profile(state).block
            kinds = (block.size, *identifier(block.creature_type).split("-"), *held)
            armor = "unarmored" if block.armor == "none" else f"{block.armor}-armor"
            tags |= {f"foe:{kind}" for kind in (*kinds, armor)}
        each.append(tags)
    return set.intersection(*each) if each else set()


def is_distracted(state: State, target: Fighter, attacker: Fighter) -> bool:
    """Without a map, the table decides."""
    if target.has("taunted") or target.has("blinded") or attacker.has("invisible"):
        return True
    return distance(state, attacker.id, target.id) is None or bool(allies_beside(state, target, attacker))


def allies_beside(state: State, target: Fighter, attacker: Fighter) -> Collection[Fighter]:
    party = (id for id, _ in facts.visible_party(state) if id not in (attacker.id, target.id))
    near = (id for id in party if attacker.in_party and distance(state, id, target.id) in (0, 1))
    return [ally for id in near if (ally := state.get(CREATURES, id)) and ally.hp > 0]

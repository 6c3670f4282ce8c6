"""Short ways to write content."""

from typing import Any

from tablehost.games.nimble.rules.content import Activation, Effect, Rule
from tablehost.games.nimble.rules.tables import Stat
from tablehost.kit.creatures.model import slug


def starter_id(name: str) -> str:
    return f"starter-{slug(name)}"


def use(*effects: Effect, actions: int = 1, **more: Any) -> Activation:
    return Activation(actions=actions, effects=effects, **more)


def hit(formula: str, kind: str, **more: Any) -> Effect:
    return Effect("damage", formula=formula, damage_type=kind, **more)


def blast(formula: str, kind: str) -> Effect:
    """Damage that a save halves."""
    return hit(formula, kind, half_on_pass=True, can_crit=False, can_miss=False)


def heal(formula: str) -> Effect:
    return Effect("healing", formula=formula)


def ward(formula: str) -> Effect:
    return Effect("temp_hp", formula=formula)


def save(stat: Stat, dc: int | None = None, **more: Any) -> Effect:
    return Effect("save", stat=stat, formula=str(dc or ""), **more)


def gives(condition: str, rounds: int | None = None, **more: Any) -> Effect:
    return Effect("condition", condition=condition, rounds=rounds, **more)


def rule(type: str, **fields: Any) -> Rule:
    return {"type": type, **fields}


def grant(name: str, quantity: int = 1) -> Rule:
    return rule("grantItem", label=name, uuid=starter_id(name), quantity=quantity)


def uses(id: str, most: str = "1", back_on: str = "safeRest") -> tuple[Rule, Rule]:
    """A counter, and spending one of it."""
    counter = rule(
        "chargePool", identifier=id, max=most, recoveries=[{"trigger": back_on, "mode": "refresh"}]
    )
    return counter, rule("chargeConsumer", poolIdentifier=id)


def from_level(level: int) -> dict[str, Any]:
    return {"level": {"min": level}}

"""Documents in the official packs' format, of our own writing."""


def document(id, type, name=None, **system):
    return {"_id": id, "type": type, "name": name or id.title(), "system": system}


def _feature(id, name, levels, description, rules=(), group="ravager-progression", **more):
    place = {"class": "ravager", "group": group, "gainedAtLevels": levels}
    return document(id, "feature", name, description=f"<p>{description}</p>", rules=rules, **place, **more)


_ONE_ACTION = {"type": "action", "quantity": 1}
_CHOP = {"type": "damage", "formula": "1d10+@strength", "damageType": "slashing"}
_ONE_FURY_DIE = {"type": "pool", "action": "rollDie", "poolIdentifier": "fury", "value": 1}
_FURY = {"type": "diceConsumer", "poolIdentifier": "fury"}

RAVAGER = [
    document(
        "ravager",
        "class",
        description="<p>Answers every question with an axe.</p>",
        hitDieSize=12,
        keyAbilityScores=["strength", "dexterity"],
        savingThrows={"advantage": "strength", "disadvantage": "intelligence"},
        weaponProficiencies=["All STR Weapons"],
        groupIdentifiers=["ravager-progression", "war-cries"],
        rules=[{"type": "grantItem", "uuid": "Compendium.own.items.Item.axe"}],
    ),
    document(
        "axe",
        "object",
        "Notched Axe",
        objectType="weapon",
        activation={"cost": _ONE_ACTION, "effects": [_CHOP]},
    ),
    _feature(
        "rage",
        "Rage",
        [1],
        "Set aside [[/r 1d4]]. While the anger lasts, it adds to your blows.",
        [
            {
                "type": "toggleEffect",
                "identifier": "rage",
                "tags": ["self:raging"],
                "turnOff": ["onActorDying", "onEncounterEnd", "onRest"],
                "clearPoolsOnEnd": ["fury"],
            },
            {"type": "dicePool", "identifier": "fury", "label": "Fury Dice", "dieSize": "d4", "max": "@key"},
            _FURY | {"mode": "autoBonus", "bonusOnAttackDelivery": "melee", "predicate": {"self": "raging"}},
        ],
        activation={"cost": _ONE_ACTION, "effects": [_ONE_FURY_DIE]},
    ),
    _feature(
        "scratch",
        "Just a Scratch",
        [1],
        "Spend Fury Dice to take their sum off a hit.",
        [_FURY | {"effectFormula": "@sum", "effectType": "damageReduction"}],
        activation={"cost": _ONE_ACTION | {"isReaction": True}},
    ),
    _feature("howl", "Howl", [2], "You run faster.", [{"type": "speedBonus", "value": 1}], "war-cries"),
    _feature(
        "snarl", "Snarl", [2], "You are harder to hurt.", [{"type": "armorClass", "formula": 1}], "war-cries"
    ),
]
"""A class that rages and spends Fury Dice."""

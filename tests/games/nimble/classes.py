"""Eleven small classes in the packs' format. They share the packs' identifiers, and the words are ours."""

from tablehost.games.nimble.rules.tables import STATS, identifier
from tests.games.nimble.packs import document

KEY = {1: 2, 5: 3, 17: 5}
"""By level, what every stat of a test's hero is."""
_ACTION = {"type": "action", "quantity": 1}
_MANA = "3*@intelligence+@level"


def acting(*effects, **more):
    return {"activation": {"cost": _ACTION, "effects": effects, **more}}


def blow(formula, kind="slashing"):
    return {"type": "damage", "formula": formula, "damageType": kind}


def _dice_at(pool, sizes):
    return [
        {"type": "modifyPool", "poolIdentifier": pool, "dieSize": die, "predicate": {"level": {"min": level}}}
        for level, die in sizes.items()
    ]


def _teaches(school, tiers):
    return {
        "rules": [
            {"type": "grantSpells", "schools": [school], "tiers": [tier], "predicate": {"level": {"min": at}}}
            for tier, at in enumerate(tiers)
        ]
    }


def spell(name, school, tier, *effects, **more):
    return document(
        f"spell-{identifier(name)}", "spell", name, school=school, tier=tier, **acting(*effects), **more
    )


def feature(of_class, name, level=1, **system):
    place = {"class": of_class, "group": f"{of_class}-progression", "gainedAtLevels": [level]}
    return document(
        f"{of_class}-{identifier(name)}", "feature", name, description="<p>A knack.</p>", **place | system
    )


def weapon(name, formula, kind, **properties):
    return document(
        identifier(name),
        "object",
        name,
        objectType="weapon",
        properties=properties,
        **acting(blow(formula, kind)),
    )


def class_of(id, mana=""):
    gear = [{"type": "grantItem", "uuid": item} for item in ("blade", "bow", "robe")]
    weapons = ["All weapons", *["Unarmed Strike"] * (id == "zephyr")]
    keys = ["intelligence", "will"]
    return document(
        id,
        "class",
        identifier=id,
        hitDieSize=8,
        keyAbilityScores=keys,
        weaponProficiencies=weapons,
        mana={"formula": mana},
        rules=gear,
    )


COMMON = [
    weapon("Blade", "1d6+@strength", "slashing"),
    weapon("Bow", "1d8+@dexterity", "piercing", selected=["range"], range={"max": 6}),
    document("robe", "object", objectType="armor"),
    document("folk", "ancestry"),
    document("drifter", "background"),
]
_ONE_FURY = {"type": "pool", "action": "rollDie", "poolIdentifier": "fury", "value": 1}
_RAGE = [
    {"type": "toggleEffect", "identifier": "rage", "tags": ["self:raging"]},
    {"type": "dicePool", "identifier": "fury", "dieSize": "d4", "max": "@key"},
    {"type": "diceConsumer", "poolIdentifier": "fury", "mode": "autoBonus"},
]
_JUDGMENT = {
    "type": "dicePool",
    "identifier": "judgment",
    "max": 2,
    "refills": [{"trigger": "onAttacked", "mode": "setIfEmpty", "value": "@poolMax"}],
}
_COMBAT_DICE = {"type": "chargePool", "identifier": "combat-dice", "dieSize": "d6", "max": "@strength"}
_TOGETHER = [
    {"type": "grantActivation"},
    {"type": "actionDelta", "target": "self"},
    {"type": "actionDelta", "target": "targeted"},
]
_UNARMORED = {"predicate": {"armor": "unarmored"}}
_EMBER = spell("Ember", "fire", 0, blow("1d10+5*floor(@level/5)", "fire"))

_FEATURES = {
    "berserker": [
        ("Rage", 1, {"rules": _RAGE, **acting(_ONE_FURY)}),
        ("Bigger Fury", 2, {"rules": _dice_at("fury", {6: "d6", 17: "d12"})}),
        ("Titan's Fury", 11),
    ],
    "commander": [
        ("Coordinated Strike!", 1, {"rules": _TOGETHER}),
        (
            "Fit for Any Battlefield",
            4,
            {
                "rules": [
                    _COMBAT_DICE,
                    *_dice_at("combat-dice", {5: "d8", 17: "d20"}),
                    {"type": "grantItem", "uuid": "Item.gone"},
                ]
            },
        ),
        ("Heavy Strike", 4, acting()),
    ],
    "hunter": [("Hunter's Mark", 1, acting()), ("Thrill of the Hunt", 2), ("Incendiary Shot", 2, acting())],
    "mage": [
        ("Firecraft", 1, _teaches("fire", (1, 2, 4))),
        ("Icecraft", 2, _teaches("ice", (2, 2, 4, 6))),
        ("Elemental Surge", 5),
    ],
    "oathsworn": [
        ("Radiant Judgement", 1, {"rules": [_JUDGMENT, *_dice_at("judgment", {5: "d10", 10: "d20"})]}),
        ("Lay on Hands", 1, acting({"type": "healing", "formula": "5*@level"})),
        ("Lightcraft", 2, _teaches("radiant", (2, 2, 4, 6))),
        ("Zealot", 2),
    ],
    "shadowmancer": [
        ("Nightcraft", 1, _teaches("necrotic", (1, 2, 5, 7, 10, 13, 16))),
        ("Pilfered Power", 2),
    ],
    "shepherd": [("Searing Light", 1, acting()), ("Lightcraft", 2, _teaches("radiant", (2, 2, 4, 6)))],
    "songweaver": [("Songweaver's Inspiration", 1), ("Heroic Ballad", 4), ("Inspiring Presence", 7)],
    "stormshifter": [("Beastshift", 1, acting()), ("Fearsome Beast", 2, acting()), ("Expert Shifter", 6)],
    "the-cheat": [("Sneak Attack", 1), ("Vicious Opportunist", 1), ("Twist the Blade (2)", 13)],
    "zephyr": [
        ("Swift Fists", 1),
        ("Burst of Speed", 2),
        ("Light Feet", 2, {"rules": [{"type": "speedBonus", "value": 2} | _UNARMORED]}),
        ("Unyielding Resolve", 4),
    ],
}
_SPELLS = [
    _EMBER,
    spell("Frost Shield", "ice", 1, {"type": "healing", "healingType": "tempHealing", "formula": "2*@key"}),
    spell("Shadow Blast", "necrotic", 0, blow("1d12+@key+(floor(@level/5))d12", "necrotic")),
    spell(
        "Wither",
        "necrotic",
        1,
        blow("2d6", "necrotic"),
        scaling={"mode": "upcast", "deltas": [{"operation": "addFlatDamage", "value": 10}]},
    ),
    spell("Lifebinding Spirit", "radiant", 1),
]


def pack(id):
    mana = {"shadowmancer": "@dexterity"}.get(id, _MANA * (id in ("mage", "oathsworn", "shepherd")))
    features = [feature(id, name, level, **dict(*system)) for name, level, *system in _FEATURES[id]]
    return [class_of(id, mana), *features, *COMMON, *_SPELLS]


def hero_of(t, id, level, documents=None):
    """A rested hero of the player's, with every stat at the level's `KEY`."""
    t.import_file(t.gm, "pack.json", documents or pack(id))
    origin = {"ancestry": "folk", "background": "drifter", "class": id}
    hero = t.do(t.player, "hero.create", name="Ash", **origin)["creature"]
    for _ in range(level - 1):
        t.do(t.player, "hero.level_up", creature=hero)
    t.edit(hero, stats=dict.fromkeys(STATS, KEY.get(level, 3)))
    t.do(t.player, "rest.take", creature=hero, kind="safe")
    return hero

"""Four classes to level 5, each with two subclasses."""

from typing import Any

from tablehost.games.nimble.rules.content import Activation, Effect, Feature, HeroClass, Progression, Rule
from tablehost.games.nimble.starter.shorthand import (
    blast,
    from_level,
    gives,
    grant,
    heal,
    hit,
    rule,
    save,
    use,
    uses,
    ward,
)
from tablehost.kit.creatures.model import slug

PASSIVE = Activation()
SURGING = {"self": "surge"}


class _Class:
    def __init__(self, name: str, text: str, gear: tuple[str, ...], **numbers: Any) -> None:
        self.id = slug(name)
        self.entries = [
            Feature(
                name, "class", text, rules=tuple(map(grant, gear)), hero_class=HeroClass(self.id, **numbers)
            )
        ]

    def at(
        self, level: int, name: str, text: str, *rules: Rule, does: Activation = PASSIVE, pick: str = ""
    ) -> None:
        """A feature of that level; with `pick`, one of a group to choose from."""
        place = Progression(self.id, pick or f"{self.id}-progression", levels=(level,))
        self.entries.append(Feature(name, "feature", text, activation=does, rules=rules, progression=place))

    def path(self, path: str, name: str, text: str, *rules: Rule, does: Activation = PASSIVE) -> None:
        """A subclass, and the feature that it brings at level 3."""
        place = Progression(self.id, slug(path), subclass=True, levels=(3,))
        self.entries.append(Feature(path, "subclass", f"{name}: {text}", progression=Progression(self.id)))
        self.entries.append(Feature(name, "feature", text, activation=does, rules=rules, progression=place))


def _spells(*schools: str) -> tuple[Rule, ...]:
    return tuple(
        rule("grantSpells", schools=list(schools), tiers=[tier], predicate=from_level(level))
        for tier, level in ((0, 1), (1, 1), (2, 4))
    )


def _form(id: str, size: str, temp_hp: str, attack: str, formula: str, kind: str) -> Rule:
    attacks = [{"name": attack, "formula": formula, "damageType": kind}]
    return rule(
        "shapeshift",
        identifier=id,
        size=size,
        tempHp=temp_hp,
        attacks=attacks,
        turnOff=["onActorDying", "onRest"],
    )


ironblood = _Class(
    "Ironblood",
    "A front-line fighter who gets stronger the longer a fight runs. Easy to play, hard to knock down.",
    ("Woodsman's Axe", "Ring Coat", "Coil of Rope"),
    hit_die=12,
    key_stats=("strength", "dexterity"),
    saves={"strength": 1, "intelligence": -1},
    weapons=("All weapons",),
    armor=("leather", "mail", "shield"),
)
ironblood.at(
    1,
    "Battle Surge",
    "Start surging, and roll a Surge Die into your pool (up to KEY dice). While you surge, the whole pool "
    "adds to each melee attack.\nIt ends when you fall, rest or the fight is over.",
    rule(
        "toggleEffect",
        identifier="surge",
        turnOff=["onActorDying", "encounterEnd", "onRest"],
        clearPoolsOnEnd=["surge"],
    ),
    rule("dicePool", label="Surge Dice", identifier="surge", dieSize="d4", max="@key"),
    rule(
        "diceConsumer",
        poolIdentifier="surge",
        mode="autoBonus",
        bonusOnAttackDelivery="melee",
        predicate=SURGING,
    ),
    does=use(Effect("pool", pool="surge", formula="1")),
)
ironblood.at(
    1,
    "Shrug It Off",
    "When you are hit, spend Surge Dice to take their sum + STR off the damage.",
    rule(
        "diceConsumer", poolIdentifier="surge", effectFormula="@sum+@strength", effectType="damageReduction"
    ),
    does=use(actions=0, reaction=True, trigger="when you are hit"),
)
ironblood.at(
    2,
    "Rising Tide",
    "While you surge, you gain a Surge Die at the start of each turn.",
    rule(
        "modifyPool",
        poolIdentifier="surge",
        addRefills=[{"trigger": "onTurnStart", "mode": "add", "predicate": SURGING}],
    ),
)
ironblood.path(
    "Way of the Anvil",
    "Tempered",
    "+2 Armor while you surge.",
    rule("armorClass", formula="2", predicate=SURGING),
)
ironblood.path(
    "Way of the Hammer",
    "Finishing Blow",
    "When you crit, spend Surge Dice to add twice their sum.",
    rule("diceConsumer", poolIdentifier="surge", effectFormula="2*@sum", cardOffer="criticalHit"),
)
ironblood.at(
    4,
    "Sweeping Cut",
    "Strike every enemy next to you.",
    does=use(hit("1d8+@strength", "slashing"), actions=2, area="emanation", area_size=1),
    pick="war-arts",
)
ironblood.at(
    4,
    "Second Breath",
    "Once per fight, heal 1d12 + your level.",
    *uses("second-breath", back_on="encounterStart"),
    does=use(heal("1d12+@level")),
    pick="war-arts",
)
ironblood.at(
    5, "High Water", "Your Surge Dice are d6s.", rule("modifyPool", poolIdentifier="surge", dieSize="d6")
)

knave = _Class(
    "Knave",
    "A quick blade who picks the moment. Fragile in a fair fight, so never has one.",
    ("Needle Blade", "Hunting Bow", "Stitched Leathers", "Lockpicks"),
    hit_die=8,
    key_stats=("dexterity", "intelligence"),
    saves={"dexterity": 1, "will": -1},
    weapons=("DEX weapons",),
    armor=("leather",),
)
knave.at(
    1,
    "Cheap Shot",
    "Add 1d6 to a weapon attack against a target that is Hampered, Distracted or next to an ally of yours.",
    rule(
        "conditionalBonus",
        damageBonus="1d6",
        source="weapon",
        targetCondition={"target": ["hampered", "distracted"]},
    ),
)
knave.at(
    1,
    "Pocket Sand",
    "A creature next to you makes a DEX save or is Blinded for a round.",
    does=use(save("dexterity"), gives("blinded", 1, branch="failed"), distance=1),
)
knave.at(
    2,
    "Quick Feet",
    "Once per fight, gain an action.",
    *uses("quick-feet", back_on="encounterStart"),
    rule("actionDelta"),
    does=use(actions=0),
)
knave.path(
    "Rooftop Ghost",
    "Vanish",
    "Twice per Safe Rest, become Invisible for 2 rounds.",
    *uses("vanish", "2"),
    rule("applyCondition", condition="invisible", rounds=2, target="self"),
    does=use(),
)
knave.path(
    "Alley Duelist",
    "Call Out",
    "Mark a foe. You may attack a Marked foe with advantage.",
    rule("markTarget"),
    rule("conditionalBonus", advantage=1, targetCondition="marked"),
    does=use(distance=6, ranged=True),
)
knave.at(
    4,
    "Hamstring",
    "A cut that leaves its target Slowed for 2 rounds.",
    does=use(hit("1d6+@dexterity", "slashing"), gives("slowed", 2, on="hit"), distance=1),
    pick="dirty-tricks",
)
knave.at(
    4,
    "Always Ready",
    "+3 to initiative and +1 speed.",
    rule("initiativeBonus", value="3"),
    rule("speedBonus"),
    pick="dirty-tricks",
)
knave.at(
    5,
    "Keen Edge",
    "Your weapon attacks deal INT + 1 more damage.",
    rule("damageBonus", value="max(@intelligence,0)+1", source="weapon"),
)

arcanist = _Class(
    "Arcanist",
    "A scholar of flame and frost, with an answer to most crowds. Keep a friend between you and the teeth.",
    ("Walking Staff", "Quilted Robe", "Chalk"),
    hit_die=6,
    key_stats=("intelligence", "will"),
    saves={"intelligence": 1, "strength": -1},
    mana="max(@intelligence,0)*2+@level",
    weapons=("Staves", "Blades"),
    armor=("cloth",),
)
arcanist.at(
    1,
    "Flame and Frost",
    "You know the flame and frost cantrips and their tier 1 spells, and from level 4 those of tier 2. A "
    "spell costs its tier in mana.",
    *_spells("flame", "frost"),
)
arcanist.at(
    2,
    "Woven Ward",
    "INT times per Safe Rest, give yourself or an ally 1d6 + your level temporary HP.",
    *uses("woven-ward", "max(@intelligence,1)"),
    does=use(ward("1d6+@level"), distance=4),
)
arcanist.path(
    "School of Cinders",
    "Stoked",
    "Your fire spells deal KEY more damage.",
    rule("damageBonus", value="@key", damageType="fire", source="spell"),
)
arcanist.path(
    "School of Glass", "Mirror Skin", "Add INT to your Armor.", rule("armorClass", formula="@intelligence")
)
arcanist.at(
    4,
    "Deep Well",
    "Gain 2 mana when a fight begins. What is left of it fades afterwards.",
    rule("combatMana", formula="2"),
    pick="studies",
)
arcanist.at(
    4,
    "Steady Mind",
    "+2 to every save.",
    rule("savingThrowBonus", value="2", savingThrows=["all"]),
    pick="studies",
)
arcanist.at(
    5, "Practised Hand", "Your spells deal 2 more damage.", rule("damageBonus", value="2", source="spell")
)

wildcaller = _Class(
    "Wildcaller",
    "A healer who speaks for the woods, and borrows its shapes and its teeth.",
    ("Walking Staff", "Stitched Leathers", "Healing Draught"),
    hit_die=8,
    key_stats=("will", "strength"),
    saves={"will": 1, "dexterity": -1},
    mana="max(@will,0)*2+@level",
    weapons=("Staves", "Spears"),
    armor=("cloth", "leather"),
)
wildcaller.at(
    1,
    "Grove and Spirit",
    "You know the grove and spirit cantrips and their tier 1 spells, and from level 4 those of tier 2. A "
    "spell costs its tier in mana.",
    *_spells("grove", "spirit"),
)
wildcaller.at(
    2,
    "Wolf Shape",
    "Twice per Safe Rest, become a wolf with +2 speed and a bite, but no weapons or spells.",
    *uses("wolf-shape", "2"),
    _form("wolf", "medium", "2*@level", "Wolf Bite", "2d6+@key", "piercing"),
    rule("speedBonus", value="2", predicate={"self": "wolf"}),
    does=use(),
)
wildcaller.path(
    "Keeper of the Pack",
    "Call the Pack",
    "Summon a spirit hound, a minion that you control. You can keep WIL of them.",
    rule("summon", name="Spirit Hound", max="@will", dieSize="d6", damageType="piercing"),
    does=use(),
)
wildcaller.path(
    "Keeper of the Den",
    "Bear Shape",
    "Once per Safe Rest, become a large bear.",
    *uses("bear-shape"),
    _form("bear", "large", "4*@level", "Bear Maul", "2d8+@key", "slashing"),
    does=use(),
)
wildcaller.at(
    4,
    "Herb Lore",
    "Healing draughts that you use roll one more die.",
    rule("healingPotionBonus"),
    pick="wild-gifts",
)
wildcaller.at(
    4,
    "Stormvoice",
    "Once per fight, shout down a cone of foes.",
    *uses("stormvoice", back_on="encounterStart"),
    does=use(
        save("strength"),
        blast("2d8+@key", "thunder"),
        gives("prone", branch="failed"),
        area="cone",
        area_size=3,
    ),
    pick="wild-gifts",
)
wildcaller.at(5, "Deep Roots", "+1 maximum HP per level.", rule("maxHpBonus", perLevel=True))

ALL = (*ironblood.entries, *knave.entries, *arcanist.entries, *wildcaller.entries)

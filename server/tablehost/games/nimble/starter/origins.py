"""Ancestries, backgrounds and boons."""

from tablehost.games.nimble.rules.content import Feature
from tablehost.games.nimble.starter.shorthand import grant, heal, rule, use, uses

ALL = (
    Feature(
        "Hearthfolk",
        "ancestry",
        "Farmers, ferrymen and talkers, at home anywhere with a fire.\n+1 to Influence and Insight, and +1 "
        "to initiative.",
        rules=(rule("skillBonus", skills=["influence", "insight"]), rule("initiativeBonus")),
        tags=("medium",),
    ),
    Feature(
        "Stoneborn",
        "ancestry",
        "Broad, patient people of the deep quarries.\n+1 Armor and one more Wound before death, but 1 less "
        "speed.",
        rules=(rule("armorClass"), rule("maxWounds"), rule("speedBonus", value="-1")),
        tags=("medium",),
    ),
    Feature(
        "Thornling",
        "ancestry",
        "Small hedge-dwellers with bark for freckles.\n+2 to Stealth, and you climb as fast as you walk.",
        rules=(
            rule("skillBonus", value="2", skills=["stealth"]),
            rule("grantMovement", mode="climb", speed="@attributes.movement.walk"),
        ),
        tags=("small",),
    ),
    Feature(
        "Duskkin",
        "ancestry",
        "Tall, quiet and hard to startle.\n+1 speed, and advantage on one save that is neither strong nor "
        "weak for your class.",
        rules=(
            rule("speedBonus"),
            rule("savingThrowRollMode", target="neutral", mode="set", requiresChoice=True),
        ),
        tags=("medium",),
    ),
    Feature(
        "Caravan Guard",
        "background",
        "You have watched a thousand miles of treeline.\n+1 to Perception, and advantage on initiative.",
        rules=(rule("skillBonus", skills=["perception"]), rule("initiativeRollMode")),
    ),
    Feature(
        "Hedge Healer",
        "background",
        "You set bones in a village with no priest.\nYou start with a Healer's Kit. Once per Safe Rest, "
        "patch someone up for 1d6 + your level.",
        activation=use(heal("1d6+@level"), distance=1),
        rules=(grant("Healer's Kit"), *uses("patch-up")),
    ),
    Feature(
        "Runaway Scribe",
        "background",
        "You copied a book that you should not have read.\n+2 to Lore, and you read Draconic.",
        rules=(rule("skillBonus", value="2", skills=["lore"]), rule("grantProficiency", values=["Draconic"])),
    ),
    Feature(
        "Dock Brawler",
        "background",
        "You were paid by the crate and fought for free.\n+3 maximum HP and +1 to Might.",
        rules=(rule("maxHpBonus", value="3"), rule("skillBonus", skills=["might"])),
    ),
    Feature(
        "Boon of the Mountain",
        "boon",
        "+20 maximum HP.",
        rules=(rule("maxHpBonus", value="20"),),
        tags=("epic",),
    ),
    Feature(
        "Boon of the Gale",
        "boon",
        "+2 speed and +5 to initiative.",
        rules=(rule("speedBonus", value="2"), rule("initiativeBonus", value="5")),
        tags=("epic",),
    ),
)

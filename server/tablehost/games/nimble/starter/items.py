"""Weapons, armor, supplies and a few treasures."""

from tablehost.games.nimble.rules.content import Activation, Feature, Item
from tablehost.games.nimble.starter.shorthand import blast, gives, heal, hit, rule, save, use, uses


def _weapon(
    name: str, text: str, formula: str, kind: str, price: int, *properties: str, reach: int = 1
) -> Feature:
    item = Item(
        "weapon", slots=2.0 if "twoHanded" in properties else 1.0, price=f"{price} gp", properties=properties
    )
    return Feature(
        name, "item", text, activation=use(hit(formula, kind), ranged=reach > 2, distance=reach), item=item
    )


def _armor(name: str, text: str, formula: str, price: int, type: str = "armor") -> Feature:
    return Feature(
        name, "item", text, rules=(rule("armorClass", formula=formula),), item=Item(type, price=f"{price} gp")
    )


def _supply(name: str, text: str, price: int, does: Activation) -> Feature:
    return Feature(
        name,
        "item",
        text,
        activation=does,
        item=Item("consumable", "stackable", stack=2, price=f"{price} gp"),
    )


def _gear(name: str, text: str, price: int, *, small: bool = False) -> Feature:
    return Feature(name, "item", text, item=Item(bulk="small" if small else "slots", price=f"{price} gp"))


ALL = (
    _weapon(
        "Belt Knife", "For bread, rope and emergencies.", "1d4+@dexterity", "piercing", 2, "light", "thrown"
    ),
    _weapon("Needle Blade", "A thin sword that finds gaps.", "1d6+@dexterity", "piercing", 12, "light"),
    _weapon("Arming Sword", "Plain steel, well kept.", "1d8+@strength", "slashing", 30),
    _weapon(
        "Woodsman's Axe", "It does not care what it fells.", "1d10+@strength", "slashing", 20, "twoHanded"
    ),
    _weapon("Quarry Maul", "Slow to lift, quick to finish.", "2d6+@strength", "bludgeoning", 45, "twoHanded"),
    _weapon(
        "Boar Spear",
        "Keeps the tusks two paces off.",
        "1d8+@strength",
        "piercing",
        15,
        "twoHanded",
        "reach",
        reach=2,
    ),
    _weapon("Walking Staff", "Nobody asks you to leave it at the door.", "1d6+@strength", "bludgeoning", 1),
    _weapon(
        "Hooked Cleaver",
        "Vicious: each Roll Again rolls two dice.",
        "1d6+@strength",
        "slashing",
        35,
        "vicious",
    ),
    _weapon(
        "Hunting Bow", "Yew and patience.", "1d6+@dexterity", "piercing", 20, "twoHanded", "range", reach=12
    ),
    _weapon(
        "Windlass Crossbow",
        "Takes an action to reload.",
        "2d6+@dexterity",
        "piercing",
        60,
        "twoHanded",
        "range",
        "load",
        reach=10,
    ),
    _armor("Quilted Robe", "Cloth. Armor 2 + DEX.", "2", 8),
    _armor("Stitched Leathers", "Leather. Armor 3 + DEX.", "3", 15),
    _armor("Ring Coat", "Mail. Armor 5 + DEX, of which 2 at most.", "5+min(@dexterity,2)-@dexterity", 40),
    _armor("Foundry Plate", "Plate. Armor 11, whatever your DEX.", "11-@dexterity", 250),
    _armor("Plank Shield", "+2 Armor.", "2", 6, "shield"),
    _armor("Kite Shield", "+4 Armor.", "4", 80, "shield"),
    _supply("Healing Draught", "Tastes of pennies and mint.", 40, use(heal("2d4+3"))),
    _supply("Strong Healing Draught", "Tastes worse, works better.", 120, use(heal("3d6+6"))),
    _supply(
        "Fire Flask",
        "Throw it, then stand back. A DEX save halves it.",
        30,
        use(save("dexterity", 12), blast("2d6", "fire"), ranged=True, distance=5, area="circle", area_size=1),
    ),
    _supply(
        "Tar Bomb",
        "A failed STR save means Restrained for 2 rounds.",
        25,
        use(save("strength", 12), gives("restrained", 2, branch="failed"), ranged=True, distance=5),
    ),
    _gear("Coil of Rope", "Ten spaces of good hemp.", 2),
    _gear("Storm Lantern", "Lights 6 spaces in any weather.", 6),
    _gear("Trail Rations", "A week of hard biscuit and harder cheese.", 3),
    _gear("Crowbar", "Advantage on Might checks to force things open.", 3),
    _gear("Healer's Kit", "Bandages, splints and a strong stomach.", 8),
    _gear("Lockpicks", "Lets you try a lock with Finesse.", 10, small=True),
    _gear("Chalk", "For diagrams, and for finding the way back.", 1, small=True),
    Feature(
        "Heron Boots",
        "item",
        "+2 speed while you wear them.",
        rules=(rule("speedBonus", value="2"),),
        item=Item(price="400 gp"),
    ),
    Feature(
        "Ring of the Last Ember",
        "item",
        "While you wear it and are Bloodied, your attacks deal 3 more damage.",
        "It is warm because something inside is still alive.",
        rules=(rule("damageBonus", value="3", predicate={"self": "bloodied"}),),
        item=Item(bulk="small", price="600 gp"),
    ),
    Feature(
        "Wand of Sparks",
        "item",
        "Three charges, which come back on a Safe Rest.",
        activation=use(hit("3d6", "lightning"), ranged=True, distance=8),
        rules=uses("sparks", "3"),
        item=Item(bulk="small", price="350 gp"),
    ),
)

"""Monsters for levels 1 to 5, and tables to roll on."""

from typing import Any

from tablehost.games.nimble.rules.content import Effect, Feature, MonsterRole, StatBlock
from tablehost.games.nimble.rules.tables import Armor
from tablehost.games.nimble.starter.shorthand import blast, gives, heal, hit, save, use
from tablehost.kit.campaign.random_tables import RollTable, Row


def _does(name: str, *effects: Effect, text: str = "", **more: Any) -> Feature:
    return Feature(name, description=text, activation=use(*effects, **more), role="action")


def _shoots(name: str, *effects: Effect, distance: int = 8, **more: Any) -> Feature:
    return _does(name, *effects, ranged=True, distance=distance, **more)


def _trait(name: str, text: str, role: MonsterRole = "feature") -> Feature:
    return Feature(name, description=text, role=role)


def _npc(
    name: str, level: str, family: str, hp: int, armor: Armor, *features: Feature, **more: Any
) -> StatBlock:
    return StatBlock(name, more.pop("kind", "npc"), hp, armor, level, family, features=features, **more)


def _minion(name: str, family: str, attack: Feature, **more: Any) -> StatBlock:
    return _npc(name, "1/4", family, 1, "none", attack, kind="minion", **more)


def _table(name: str, *results: str) -> RollTable:
    return RollTable(name, f"1d{len(results)}", tuple(Row(n, n, text) for n, text in enumerate(results, 1)))


ALL = (
    _minion("Cellar Rat", "Beast", _does("Nip", hit("1d4", "piercing")), size="tiny"),
    _minion("Mudling Runt", "Mudling", _does("Sharp Stick", hit("1d6", "piercing")), size="small"),
    _minion("Rattlebones", "Undead", _does("Rusty Blade", hit("1d6", "slashing"))),
    _minion(
        "Ash Mote",
        "Elemental",
        _shoots("Spit Spark", hit("1d4", "fire"), distance=4),
        size="tiny",
        immunities=("fire",),
        movement={"fly": 6},
    ),
    _npc(
        "Mudling Raider",
        "1/2",
        "Mudling",
        14,
        "none",
        _does("Jagged Knife", hit("1d6+2", "slashing")),
        _shoots("Mud Ball", hit("1d4", "bludgeoning"), gives("blinded", 1, on="crit"), distance=6),
        size="small",
    ),
    _npc(
        "Mudling Slinger",
        "1/2",
        "Mudling",
        10,
        "none",
        _shoots("River Stone", hit("1d6+1", "bludgeoning")),
        size="small",
        flunky=True,
    ),
    _npc(
        "Mudling Drummer",
        "1",
        "Mudling",
        20,
        "none",
        _trait("War Beat", "Allies within 6 spaces attack with advantage."),
        _does("Drumstick", hit("1d6+1", "bludgeoning")),
        size="small",
    ),
    _npc(
        "Mudling Chief",
        "2",
        "Mudling",
        32,
        "medium",
        _trait("Not Yet, You Cowards", "Nearby allies cannot be Frightened."),
        _does("Stolen Sabre", hit("2d6+3", "slashing")),
    ),
    _npc("Toll Bandit", "1/2", "Human", 13, "none", _does("Cudgel", hit("1d8+1", "bludgeoning"))),
    _npc(
        "Bandit Archer",
        "1",
        "Human",
        16,
        "none",
        _shoots("Barbed Arrow", hit("1d8+2", "piercing"), distance=12),
    ),
    _npc(
        "Deserter Captain",
        "3",
        "Human",
        38,
        "heavy",
        _trait("Close Ranks", "Allies within 2 spaces count as having medium armor."),
        _does("Halberd", hit("2d8+3", "slashing"), distance=2),
    ),
    _npc(
        "Hedge Witch",
        "2",
        "Human",
        26,
        "none",
        _shoots(
            "Sour Word",
            hit("2d6", "psychic"),
            save("will", 11, on="hit"),
            gives("dazed", 1, on="hit", branch="failed"),
        ),
        _does("Poultice", heal("2d6")),
    ),
    _npc(
        "Grey Wolf",
        "1",
        "Beast",
        18,
        "none",
        _does("Drag Down", hit("1d8+2", "piercing"), gives("prone", on="crit")),
        speed=8,
    ),
    _npc(
        "Bristleback Boar", "2", "Beast", 30, "medium", _does("Gore", hit("2d6+4", "piercing")), brutal=True
    ),
    _npc(
        "Loft Spider",
        "2",
        "Beast",
        24,
        "none",
        _does("Fangs", hit("1d8+3", "poison"), gives("poisoned", 2, on="hit")),
        _shoots("Web", save("dexterity", 12), gives("restrained", 2, branch="failed"), distance=6),
        movement={"climb": 6},
    ),
    _npc(
        "Cave Bear",
        "4",
        "Beast",
        58,
        "medium",
        _does("Crushing Hug", hit("2d10+4", "bludgeoning"), gives("grappled", on="hit")),
        size="large",
    ),
    _npc(
        "Barrow Guard",
        "2",
        "Undead",
        24,
        "heavy",
        _does("Bronze Spear", hit("2d6+2", "piercing"), distance=2),
        vulnerabilities=("bludgeoning", "radiant"),
        immunities=("poison",),
    ),
    _npc(
        "Drowned One",
        "1",
        "Undead",
        24,
        "none",
        _does("Cold Hands", hit("1d8+2", "cold"), gives("grappled", on="crit")),
        speed=4,
        resistances=("fire",),
        vulnerabilities=("radiant",),
    ),
    _npc(
        "Lantern Ghost",
        "3",
        "Undead",
        28,
        "none",
        _does(
            "Wail",
            save("will", 12),
            blast("2d6", "psychic"),
            gives("frightened", 1, branch="failed"),
            area="emanation",
            area_size=3,
        ),
        resistances=("physical",),
        movement={"fly": 6},
    ),
    _npc(
        "Gutter Ooze",
        "2",
        "Ooze",
        40,
        "none",
        _does("Engulf", hit("2d4+3", "acid"), gives("slowed", 1, on="hit")),
        speed=3,
        immunities=("acid",),
        resistances=("piercing", "slashing"),
    ),
    _npc(
        "Kiln Hound",
        "3",
        "Elemental",
        36,
        "medium",
        _does("Hot Bite", hit("2d6+3", "fire")),
        _does("Cough Cinders", save("dexterity", 12), blast("3d6", "fire"), area="cone", area_size=3),
        immunities=("fire",),
        vulnerabilities=("cold",),
    ),
    _npc(
        "Walking Cairn",
        "5",
        "Elemental",
        60,
        "heavy",
        _does("Rockfall Fist", hit("3d8+4", "bludgeoning"), gives("prone", on="crit")),
        size="large",
        speed=4,
        immunities=("poison",),
    ),
    _npc(
        "Bridge Ogre",
        "4",
        "Giant",
        66,
        "none",
        _does(
            "Fence Post",
            hit("2d10+5", "bludgeoning", on_miss="half"),
            text="Even a miss deals half.",
            distance=2,
        ),
        size="large",
        save_advantage={"strength": 1, "intelligence": -1},
    ),
    _npc(
        "Old Mother Silt",
        "3",
        "Fey",
        110,
        "medium",
        _trait("Tide Turn", "After each hero's turn, she moves 6 and uses one action.", "attackSequence"),
        _does("Eel Whip", hit("1d10+3", "slashing"), distance=3),
        _does(
            "Black Water",
            save("strength", 12),
            blast("2d6", "cold"),
            gives("prone", branch="failed"),
            area="cone",
            area_size=4,
        ),
        _trait("Queen of the Reeds", "Her allies move freely through mud and water."),
        _trait(
            "The Bank Gives Way",
            "Once she is Bloodied, two Mudling Runts crawl out at the end of each round.",
            "bloodied",
        ),
        _trait("Undertow", "In her Last Stand, Eel Whip strikes twice.", "lastStand"),
        kind="solo",
        size="large",
        last_stand_hp=30,
        save_advantage={"will": 1},
        resistances=("cold",),
        movement={"swim": 8},
    ),
    _npc(
        "Soot Wyrm",
        "5",
        "Dragon",
        170,
        "heavy",
        _trait(
            "Coil and Strike", "After each hero's turn, it moves 8 and uses one action.", "attackSequence"
        ),
        _does("Furnace Jaws", hit("2d8+4", "piercing"), distance=2),
        _does(
            "Chimney Breath",
            save("dexterity", 13),
            blast("3d8", "fire"),
            gives("smoldering", branch="failed"),
            text="Once a round.",
            area="cone",
            area_size=6,
        ),
        _trait("Cracked Scales", "Once it is Bloodied, its armor is medium.", "bloodied"),
        _trait("Flashover", "In its Last Stand, it may breathe on every turn.", "lastStand"),
        kind="solo",
        size="huge",
        speed=8,
        last_stand_hp=50,
        immunities=("fire",),
        movement={"fly": 8},
    ),
)

TABLES = (
    _table(
        "On the Road",
        "A toll rope, and two bandits who are new at this",
        "A peddler selling maps of places that burned",
        "Wolves, keeping pace just out of bowshot",
        "A cart stuck fast, and its driver nowhere",
        "Drums from the reeds",
        "A shrine with a fresh offering: your own name",
    ),
    _table(
        "In Their Pockets",
        "2d6 silver and a tooth",
        "A key tagged “not this one”",
        "A Healing Draught, half wrapped as a gift",
        "Loaded dice, loaded badly",
        "Half of a letter; the worse half",
        "A Fire Flask with a loose cork",
    ),
)

"""What every table has without the packs. The numbers are the game's, and the words this project's."""

from collections.abc import Iterator

from tablehost.games.shadowdark.characters.content import (
    Ancestry,
    Calling,
    Effect,
    Item,
    Magic,
    Talent,
    TalentRow,
    Tongues,
)
from tablehost.games.shadowdark.characters.shelf import entry_for
from tablehost.games.shadowdark.sheet import STAT_NAMES, Stat
from tablehost.kit.campaign.random_tables import RollTable, Row
from tablehost.kit.content.library import NewEntry, new_entry
from tablehost.kit.creatures.model import slug

COMMON = ("Dwarvish", "Elvish", "Giant", "Goblin", "Merran", "Orcish", "Reptilian", "Sylvan", "Thanian")
RARE = ("Celestial", "Diabolic", "Draconic", "Primordial")
BACKGROUNDS = ("Ferryman", "Grave robber", "Deserter", "Tinker", "Foundling", "Poacher", "Copyist", "Debtor")
DEITIES = {"Lawful": "The Lamplighter", "Neutral": "The Grey Weaver", "Chaotic": "The Laughing Maw"}
HALF_LEVEL = "floor(LVL / 2)"


def _does(name: str, text: str, *keys: str, value: str = "1", situational: bool = False) -> Talent:
    return Talent(name, text, tuple(Effect(key, value) for key in keys), situational)


def raising(stat: Stat, by: int) -> Talent:
    return _does(f"+{by} {STAT_NAMES[stat].capitalize()}", "", f"score.{stat}", value=str(by))


POINTS = Talent("Two points among your scores", grants="points")
_MELEE = _does("+1 to melee attacks", "", "melee.bonus.all")
_RANGED = _does("+1 to ranged attacks", "", "ranged.bonus.all")
_ATTACKS = _does("+1 to attacks", "", "attack.bonus.all")
_CASTING = _does("+1 to casting", "", "spell.bonus.all")
_FAVOURITE = _does("Favourite spell", "You cast it with advantage.", "spell.advantage.*")
_MASTERY = _does(
    "Weapon mastery",
    "It hits and hurts for 1 more, plus half your level.",
    *("attack.bonus.*", "attack.damage.*"),
    value=f"1 + {HALF_LEVEL}",
)


def _table(*rows: tuple[int, int, tuple[Talent, ...]]) -> tuple[TalentRow, ...]:
    """A 12 is any of the rest, or two points."""
    return (
        *(TalentRow(*row) for row in rows),
        TalentRow(12, 12, (*(one for row in rows for one in row[2]), POINTS)),
    )


def _twos(*stats: Stat) -> tuple[Talent, ...]:
    return tuple(raising(stat, 2) for stat in stats)


def _titles(lawful: str, neutral: str, chaotic: str) -> dict[str, tuple[str, ...]]:
    by_side = {"lawful": lawful, "neutral": neutral, "chaotic": chaotic}
    return {side: tuple(titles.split(", ")) for side, titles in by_side.items()}


def _known(levels: str) -> tuple[tuple[int, ...], ...]:
    return tuple(tuple(map(int, level)) for level in levels.split())


def _ancestry(
    name: str, text: str, names: str, tongues: Tongues, *talents: Talent, choose: bool = False
) -> Ancestry:
    return Ancestry(
        name, text, () if choose else talents, talents if choose else (), tongues, tuple(names.split())
    )


ANCESTRIES = (
    _ancestry(
        *(
            "Dwarf",
            "Hard to kill: 2 more HP, and better rolls for them.",
            "Borrin Dagna Hurk Orsa Torvik Ylla Grum Keld",
        ),
        Tongues(("Dwarvish",)),
        Talent(
            "Sturdy", "2 more HP, and advantage on HP rolls.", (Effect("hp", "2"), Effect("hp.advantage"))
        ),
    ),
    _ancestry(
        *(
            "Elf",
            "Keen of eye: +1 to shooting or to casting.",
            "Aeris Faelan Ilwen Loris Naeve Sael Tirel Yvane",
        ),
        Tongues(("Elvish", "Sylvan")),
        *(_RANGED, _CASTING),
        choose=True,
    ),
    _ancestry(
        *("Goblin", "Jumpy, and so never surprised.", "Snik Grub Mott Yeg Prickle Zib Nub Tack"),
        Tongues(("Goblin",)),
        Talent("Jumpy", "You are never surprised."),
    ),
    _ancestry(
        *(
            "Half-Orc",
            "Strong of arm: +1 to hit and hurt in melee.",
            "Garsh Urda Mogra Thokk Vesha Drun Korga Hask",
        ),
        Tongues(("Orcish",)),
        _does("Heavy hands", "+1 to melee attacks and damage.", "melee.bonus.all", "melee.damage.all"),
    ),
    _ancestry(
        *(
            "Halfling",
            "Can vanish for a moment, once a day.",
            "Tilly Bodo Perrin Nettle Wick Posy Odo Bramble",
        ),
        Tongues(),
        Talent("Vanish", "Once a day, you are invisible for 3 rounds.", uses=1),
    ),
    _ancestry(
        *("Human", "Quick to learn: a second talent.", "Aldric Bryn Cora Dunstan Edda Joren Maren Osric"),
        Tongues(common=1),
        Talent("Driven", "A second talent roll at level 1.", grants="talent"),
    ),
)

CALLINGS = (
    Calling(
        "Fighter",
        8,
        "Any weapon, any armor, and one weapon mastered.",
        weapons=("all",),
        armor=("all",),
        talents=(_MASTERY, _does("Pack mule", "A good CON adds gear slots.", "slots", value="max(CON, 0)")),
        one_of=tuple(
            _does(
                f"Grit ({stat.upper()})",
                "Advantage against a force that resists.",
                f"stat.advantage.{stat}",
                situational=True,
            )
            for stat in ("str", "dex")
        ),
        table=_table(
            (2, 2, (_MASTERY,)),
            (3, 6, (_ATTACKS,)),
            (7, 9, _twos("str", "dex", "con")),
            (10, 11, (_does("Armor mastery", "+1 AC in it.", "ac.*"),)),
        ),
        titles=_titles(
            "Watchman, Sergeant, Shieldbearer, Champion, Marshal",
            "Sellsword, Veteran, Freelance, Captain, Warlord",
            "Bruiser, Raider, Butcher, Scourge, Tyrant",
        ),
    ),
    Calling(
        "Priest",
        6,
        "Armor, healing, and a god who expects things.",
        weapons=("Club", "Crossbow", "Dagger", "Longsword", "Mace", "Staff", "Warhammer"),
        armor=("all",),
        table=_table(
            (2, 2, (_FAVOURITE,)),
            (3, 6, (_MELEE, _RANGED)),
            (7, 9, (_CASTING,)),
            (10, 11, _twos("str", "wis")),
        ),
        tongues=Tongues(one_of=("Celestial", "Diabolic", "Primordial")),
        titles=_titles(
            "Novice, Almoner, Canon, Prelate, Saint",
            "Pilgrim, Hermit, Augur, Elder, Prophet",
            "Heretic, Ranter, Defiler, Apostate, Harbinger",
        ),
        casts_with="wis",
        spell_list="priest",
        spells_known=_known("2 3 31 32 321 322 3321 3322 33221 33322"),
        free_spells=("Turn Undead",),
        fumble="penance",
    ),
    Calling(
        "Thief",
        4,
        "Locks, shadows, and a knife in the back.",
        weapons=("Club", "Crossbow", "Dagger", "Shortbow", "Shortsword"),
        armor=("Leather Armor", "Mithral Chainmail"),
        talents=(
            _does(
                "Backstab",
                "On someone who is unaware: one more weapon die, plus half your level.",
                "attack.extra-damage-die.all",
                value=f"1 + @bonus.backstabdice + {HALF_LEVEL}",
                situational=True,
            ),
            _does(
                "Thievery",
                "Advantage on climbing, stealth, disguise, traps, locks and pockets.",
                "stat.advantage.all",
                situational=True,
            ),
        ),
        table=_table(
            (2, 2, (_does("Quick off the mark", "Advantage on initiative.", "initiative.advantage"),)),
            (3, 5, (_does("One more backstab die", "", "bonus.backstabdice"),)),
            (6, 9, _twos("str", "dex", "cha")),
            (10, 11, (_ATTACKS,)),
        ),
        titles=_titles(
            "Lookout, Informer, Agent, Spymaster, Kingmaker",
            "Pilferer, Prowler, Cracksman, Fence, Legend",
            "Footpad, Knife, Poisoner, Strangler, Nightmare",
        ),
    ),
    Calling(
        "Wizard",
        4,
        "No armor, many tongues, and spells that can go wrong.",
        weapons=("Dagger", "Staff"),
        talents=(
            Talent("Study", "A day and a DC 15 INT check turn a wizard's scroll into a spell that you know."),
        ),
        table=_table(
            (2, 2, (Talent("A magic item", "The GM gives you one at random."),)),
            (3, 7, (raising("int", 2), _CASTING)),
            (8, 9, (_FAVOURITE,)),
            (10, 11, (Talent("One more spell", grants="spell"),)),
        ),
        tongues=Tongues(common=2, rare=2),
        titles=_titles(
            "Pupil, Scholar, Magister, Regent, Archmage",
            "Dabbler, Reader, Hedge Mage, Sage, Stargazer",
            "Meddler, Hexer, Binder, Blight, Doomsayer",
        ),
        casts_with="int",
        spell_list="wizard",
        spells_known=_known("3 4 41 42 421 432 4321 4422 44321 44422"),
        fumble="mishap",
    ),
)

_P, _W = ("priest",), ("wizard",)
SPELLS = (
    Magic(
        "Light",
        1,
        _P + _W,
        "close",
        text="One thing that you touch shines out to near, for an hour of real time.",
    ),
    Magic(
        "Turn Undead", 1, _P, "near", text="Undead that fail a CHA check against your roll flee for 5 rounds."
    ),
    Magic("Mending Touch", 1, _P, "close", dice=f"(1 + {HALF_LEVEL})d6", healing=True, text="Wounds close."),
    Magic("Ward", 1, _P, "self", text="+2 AC for 5 rounds."),
    Magic("Keen Edge", 1, _P, "close", text="For 5 rounds a weapon is magical, with +1 to hit and hurt."),
    Magic("Sanctuary", 1, _P, "close", focus=True, text="Chaotic things attack one ally with disadvantage."),
    Magic("Judgement", 2, _P, "near", dice="1d6", text="White fire falls on one creature."),
    Magic("Omen", 2, _P, "self", text="Learn whether one course of action bodes well or ill."),
    Magic("Favour", 2, _P, "close", text="One creature gains a luck token."),
    Magic("Circle of Mending", 3, _P, "near", dice="2d6", healing=True, text="Every ally near you heals."),
    Magic("Last Words", 3, _P, "close", text="A corpse answers three questions with yes or no."),
    Magic("Ember Dart", 1, _W, "far", dice="1d4", easy=True, text="A coal of white fire seldom misses."),
    Magic("Fan of Flame", 1, _W, "close", dice="1d6", text="Fire washes over all who stand close."),
    Magic("Drowse", 1, _W, "near", text="Creatures of level 2 or less in a small area nod off."),
    Magic("Glass Coat", 1, _W, "self", text="Your AC is 14 for 10 rounds."),
    Magic("Witch Sight", 1, _W, "near", focus=True, text="You feel where magic is."),
    Magic("Vitriol", 2, _W, "far", focus=True, dice="1d6", text="Acid eats at one creature, each round."),
    Magic("Fade", 2, _W, "close", text="One creature is unseen for 10 rounds, or until it attacks or casts."),
    Magic("Sidestep", 2, _W, "self", text="You appear anywhere near that you can see."),
    Magic("Furnace", 3, _W, "far", dice="4d6", text="Fire fills a space as wide as near."),
    Magic("Unweave", 3, _W, "near", text="One spell ends."),
)


def _weapon(name: str, copper: int, die: int, both: int = 0, *properties: str, **more: object) -> Item:
    fields: dict[str, object] = {
        "range": "close",
        "die": die,
        "two_handed_die": both,
        "properties": properties,
    }
    return Item(name, "weapon", copper, **(fields | more))  # type: ignore[arg-type]


ITEMS = (
    _weapon("Bastard Sword", 1000, 8, 10, "versatile", slots=2),
    _weapon("Club", 5, 4),
    _weapon(
        "Crossbow", 800, 0, 6, "two-handed", "loading", ranged=True, range="far", ammunition="Crossbow Bolts"
    ),
    _weapon("Dagger", 100, 4, 0, "finesse", "thrown", range="near"),
    _weapon("Greataxe", 1000, 8, 10, "versatile", slots=2),
    _weapon("Greatsword", 1200, 0, 12, "two-handed", slots=2),
    _weapon("Javelin", 50, 4, 0, "thrown", range="far"),
    _weapon("Longbow", 800, 0, 8, "two-handed", ranged=True, range="far", ammunition="Arrows"),
    _weapon("Longsword", 900, 8),
    _weapon("Mace", 500, 6),
    _weapon("Shortbow", 600, 0, 4, "two-handed", ranged=True, range="far", ammunition="Arrows"),
    _weapon("Shortsword", 700, 6),
    _weapon("Spear", 50, 6, 0, "thrown", range="near"),
    _weapon("Staff", 50, 0, 4, "two-handed"),
    _weapon("Warhammer", 1000, 0, 10, "two-handed"),
    Item("Leather Armor", "armor", 1000, armor=11, adds_dex=True),
    Item(
        "Chainmail",
        "armor",
        6000,
        slots=2,
        armor=13,
        adds_dex=True,
        text="Disadvantage on stealth and swimming.",
    ),
    Item("Plate Mail", "armor", 13000, slots=3, armor=15, text="Disadvantage on stealth, and no swimming."),
    Item("Mithral Chainmail", "armor", 24000, base="Chainmail", armor=13, adds_dex=True),
    Item("Shield", "shield", 1000, armor=2),
    Item("Arrows", copper=100, per_slot=20),
    Item("Backpack", copper=200, first_free=True),
    Item("Crossbow Bolts", copper=100, per_slot=20),
    Item("Crowbar", copper=50),
    Item("Flint and Steel", copper=50),
    Item("Gem", per_slot=10),
    Item("Grappling Hook", copper=100),
    Item("Holy Symbol", first_free=True),
    Item("Iron Spikes", copper=100, per_slot=10),
    Item("Lantern", copper=500, text="It lights double near, and burns a flask of oil an hour."),
    Item("Mirror", copper=1000),
    Item("Oil, Flask", copper=50),
    Item("Pole", copper=50),
    Item("Rations", copper=50, per_slot=3),
    Item("Rope, 60'", copper=100),
    Item("Thieves' Tools", first_free=True),
    Item("Torch", copper=50, text="It lights near, for an hour of real time."),
)

MISHAPS = RollTable(
    "Spell mishap",
    "1d6",
    (
        Row(1, 1, "It bursts in your hands, for 1d4 damage for each of its tiers."),
        Row(2, 2, "It finds the nearest ally instead."),
        Row(3, 3, "Every flame near you goes out."),
        Row(4, 4, "You cannot speak for 1d4 rounds."),
        Row(5, 5, "One thing that you carry turns to ash."),
        Row(6, 6, "Something heard that. The GM checks for an encounter."),
    ),
)


def entries() -> Iterator[NewEntry]:
    for thing in (*ANCESTRIES, *CALLINGS, *SPELLS, *ITEMS):
        yield entry_for(f"starter-{slug(thing.name)}", thing)
    yield new_entry("starter-spell-mishap", "table", MISHAPS.name, MISHAPS, caption=MISHAPS.formula)

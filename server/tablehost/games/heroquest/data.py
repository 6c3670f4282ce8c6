"""Classes and gear. Ids and numbers are the original app's, so that files travel both ways."""

from typing import Any, Literal

from msgspec import Struct

from tablehost.games.heroquest.wording import german
from tablehost.kit import Message, Words, msg
from tablehost_protocol.words import as_message

Slot = Literal["weapons", "armor", "items"]


class HeroClass(Struct, frozen=True):
    name: str
    attack: int
    defense: int
    body: int
    intelligence: int
    avatar: str
    color: str
    motto: str
    words: dict[str, Message] = {}
    """`title` and `motto`, for any reader."""

    def __hash__(self) -> int:
        return hash(self.name)


CLASS_TITLES = {
    "Barbar": msg("Barbarian"),
    "Barbarin": msg("Barbarian woman"),
    "Barde": msg("Bard"),
    "Berserker": msg("Berserker"),
    "Druide": msg("Druid"),
    "Elf": msg("Elf"),
    "Ritter": msg("Knight"),
    "Zwerg": msg("Dwarf"),
    "Zauberer": msg("Wizard"),
}
"""By the name that files, commands and the log have for a class."""


def _class(
    name: str, attack: int, defense: int, body: int, mind: int, avatar: str, color: str, motto: str
) -> HeroClass:
    words = {"title": CLASS_TITLES[name], "motto": Message(motto)}
    return HeroClass(name, attack, defense, body, mind, avatar, color, german(motto), words)


CLASSES = {
    one.name: one
    for one in (
        _class("Barbar", 3, 2, 8, 2, "⚔️", "#a3301f", "Strike first, ask later"),
        _class("Barde", 2, 2, 5, 4, "🎻", "#96356f", "A verse for every scar"),
        _class("Berserker", 3, 2, 7, 2, "🪓", "#a04a0c", "Pain only feeds the rage"),
        _class("Druide", 1, 2, 6, 4, "🌿", "#48681c", "The wild comes down too"),
        _class("Elf", 2, 2, 6, 4, "🏹", "#166b5c", "Blade and spell at once"),
        _class("Ritter", 2, 3, 7, 2, "🛡️", "#2f5596", "Not one step back"),
        _class("Zwerg", 2, 2, 7, 3, "⛏️", "#7a5521", "Knows every trap by name"),
        _class("Zauberer", 1, 2, 4, 6, "🔮", "#5b3fa3", "Knowledge is the sharpest weapon"),
    )
}
PLAYS_AS = {**CLASSES, "Barbarin": CLASSES["Barbar"]}


class Gear(Struct, frozen=True, omit_defaults=True):
    id: str
    name: str
    slot: Slot
    kind: str
    text: str
    classes: tuple[str, ...] = ()
    """Who may equip it. Empty for everyone."""
    bonus: int = 0
    """Dice for a weapon, armour or boost; Körperkraft for a remedy; Intelligenz for a passive item."""
    potion: bool = False
    """It is held in a quantity, and used up."""
    charges: int = 0
    group: str = ""
    words: dict[str, Message] = {}
    """`name`, `text` and `group`, for any reader."""

    def __hash__(self) -> int:
        return hash(self.id)

    @property
    def title(self) -> Message:
        """The name, as a value in a message."""
        return self.words.get("name") or Message(self.name)

    def allows(self, hero_class: str) -> bool:
        return not self.classes or PLAYS_AS[hero_class].name in self.classes


CASTERS = ("Druide", "Zauberer")
ARMED = tuple(name for name in CLASSES if name != "Zauberer")
GROUP_WORDS = (msg("Potions"), msg("Magic items"), msg("Other"))
POTIONS, MAGIC, OTHER = GROUPS = tuple(map(german, GROUP_WORDS))
HEALING = ("heal-fixed", "heal-fixed-2", "heal-all", "heal-potion", "restore-small")


def _gear(id: str, name: str, slot: Slot, kind: str, text: Words, *rules: Any, **more: Any) -> Gear:
    words = {"name": Message(name), "text": as_message(text)}
    if group := more.get("group"):
        words["group"], more["group"] = Message(group), german(group)
    more["words"] = words
    return Gear(id, german(name), slot, kind, german(text), *rules, **more)


def _weapon(id: str, name: str, bonus: int, classes: tuple[str, ...] = ARMED) -> Gear:
    return _gear(id, name, "weapons", "weapon", msg("+{bonus} attack", bonus=bonus), classes, bonus)


def _armor(id: str, name: str, bonus: int, classes: tuple[str, ...] = ()) -> Gear:
    return _gear(id, name, "armor", "armor", msg("+{bonus} defense", bonus=bonus), classes, bonus)


def _potion(id: str, name: str, kind: str, text: str, bonus: int = 0) -> Gear:
    return _gear(id, name, "items", kind, text, bonus=bonus, potion=True, group="Potions")


def _magic(id: str, name: str, kind: str, text: str, classes: tuple[str, ...] = (), bonus: int = 0) -> Gear:
    charges = 0 if kind == "passive" else 2
    return _gear(id, name, "items", kind, text, classes, bonus, charges=charges, group="Magic items")


def _once(id: str, name: str, text: str, classes: tuple[str, ...] = ()) -> Gear:
    return _gear(
        id,
        name,
        "items",
        "once",
        msg("Once per game: {effect}", effect=Message(text)),
        classes,
        charges=1,
        group="Other",
    )


GEAR = {
    gear.id: gear
    for gear in (
        _weapon("dolch", "Dagger", 1),
        _weapon("kurzschwert", "Shortsword", 1),
        _weapon("langschwert", "Longsword", 1),
        _weapon("ork-kurzschwert", "Orc Shortsword", 1),
        _weapon("armbrust", "Crossbow", 2),
        _weapon("breitschwert", "Broadsword", 2, ("Barbar", "Berserker")),
        _weapon("geisterschwert", "Spirit Blade", 2),
        _weapon("handbeil", "Handaxe", 2),
        _weapon("langschwert-des-gluecks", "Fortune's Longsword", 2),
        _weapon("stab", "Staff", 2),
        _weapon("streitaxt", "Battle Axe", 2),
        _weapon("stab-des-zauberers", "Wizard's Staff", 2, CASTERS),
        _weapon("telekinese-stab", "Rod of Telekinesis", 2, CASTERS),
        _weapon("phantomklinge", "Phantom Blade", 3),
        _armor("armpanzer", "Vambraces", 1),
        _armor("armschutz", "Bracers", 1),
        _armor("helm", "Helmet", 1),
        _armor("kettenhemd", "Chain Mail", 1),
        _armor("schild", "Shield", 1),
        _armor("harnisch", "Cuirass", 2),
        _armor("plattenruestung", "Plate Mail", 2, ("Barbar",)),
        _armor("borins-ruestung", "Borin's Armor", 3),
        _potion("heiltrank", "Potion of Healing", "heal-fixed", "Heals 4 Body Points", 4),
        _potion("gegengift", "Antidote", "heal-fixed-2", "Heals 2 Body Points", 2),
        _potion("elixier-des-lebens", "Elixir of Life", "heal-all", "Heals all Body Points"),
        _potion("heiltrank-gewuerfelt", "Potion of Healing (rolled)", "heal-potion", "Heals 1d6 Body Points"),
        _potion("staerketrank", "Potion of Strength", "attack-potion", "+2 dice on the next attack", 2),
        _potion(
            "verteidigungstrank", "Potion of Defense", "defense-potion", "+2 dice on the next defense", 2
        ),
        _potion("kampfestrank", "Potion of Battle", "extra-attack-same", "Two attacks on the same enemy"),
        _potion("fluch-der-orks", "Orc's Bane", "extra-attack-same", "Two attacks on the same enemy"),
        _potion(
            "staerkungstrank-dual",
            "Heroic Brew",
            "extra-attack-multi",
            "Two attacks, on one enemy or two",
        ),
        _potion(
            "geschicklichkeitstrank",
            "Potion of Dexterity",
            "movement-potion",
            "+5 squares on the next move",
            5,
        ),
        _potion(
            "wiederherstellungstrank",
            "Potion of Restoration",
            "restore-small",
            "Heals 1 Body Point and 1 Mind Point",
            1,
        ),
        _magic("ring-des-feuers", "Fire Ring", "fire-shield", "Wards off two fire spells"),
        _magic(
            "ring-der-magie",
            "Spell Ring",
            "magic-ring",
            "Stores a spell and casts it later",
            CASTERS,
        ),
        _magic("amulett-der-weisheit", "Amulet of Wisdom", "passive", "+1 Mind Point", ("Barbar",), 1),
        _magic("mantel-des-zauberers", "Wizard's Cloak", "passive", "+1 Mind Point", CASTERS, 1),
        _magic("ring-der-staerke", "Ring of Strength", "passive", "+1 attack (not counted in)"),
        _once("stab-der-magie", "Wand of Magic", "two spells in one turn", CASTERS),
        _once("ring-der-rueckkehr", "Ring of Return", "back to the entrance"),
    )
}

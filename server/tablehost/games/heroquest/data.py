"""Classes and gear. Ids and numbers are the original app's, so that files travel both ways."""

from typing import Literal

from msgspec import Struct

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


CLASSES = {
    one.name: one
    for one in (
        HeroClass("Barbar", 3, 2, 8, 2, "⚔️", "#a3301f", "Erst zuschlagen, dann fragen"),
        HeroClass("Barde", 2, 2, 5, 4, "🎻", "#96356f", "Jede Narbe eine Strophe"),
        HeroClass("Berserker", 3, 2, 7, 2, "🪓", "#a04a0c", "Schmerz macht nur wütender"),
        HeroClass("Druide", 1, 2, 6, 4, "🌿", "#48681c", "Die Wildnis geht mit hinab"),
        HeroClass("Elf", 2, 2, 6, 4, "🏹", "#166b5c", "Klinge und Zauber zugleich"),
        HeroClass("Ritter", 2, 3, 7, 2, "🛡️", "#2f5596", "Keinen Schritt zurück"),
        HeroClass("Zwerg", 2, 2, 7, 3, "⛏️", "#7a5521", "Kennt jede Falle beim Namen"),
        HeroClass("Zauberer", 1, 2, 4, 6, "🔮", "#5b3fa3", "Wissen ist die schärfste Waffe"),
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

    def allows(self, hero_class: str) -> bool:
        return not self.classes or PLAYS_AS[hero_class].name in self.classes


CASTERS = ("Druide", "Zauberer")
ARMED = tuple(name for name in CLASSES if name != "Zauberer")
POTIONS, MAGIC, OTHER = GROUPS = ("Tränke", "Magische Gegenstände", "Sonstiges")
HEALING = ("heal-fixed", "heal-fixed-2", "heal-all", "heal-potion", "restore-small")


def _weapon(id: str, name: str, bonus: int, classes: tuple[str, ...] = ARMED) -> Gear:
    return Gear(id, name, "weapons", "weapon", f"+{bonus} Angriff", classes, bonus)


def _armor(id: str, name: str, bonus: int, classes: tuple[str, ...] = ()) -> Gear:
    return Gear(id, name, "armor", "armor", f"+{bonus} Verteidigung", classes, bonus)


def _potion(id: str, name: str, kind: str, text: str, bonus: int = 0) -> Gear:
    return Gear(id, name, "items", kind, text, bonus=bonus, potion=True, group=POTIONS)


def _magic(id: str, name: str, kind: str, text: str, classes: tuple[str, ...] = (), bonus: int = 0) -> Gear:
    charges = 0 if kind == "passive" else 2
    return Gear(id, name, "items", kind, text, classes, bonus, charges=charges, group=MAGIC)


def _once(id: str, name: str, text: str, classes: tuple[str, ...] = ()) -> Gear:
    return Gear(id, name, "items", "once", f"Einmal pro Spiel: {text}", classes, charges=1, group=OTHER)


GEAR = {
    gear.id: gear
    for gear in (
        _weapon("dolch", "Dolch", 1),
        _weapon("kurzschwert", "Kurzschwert", 1),
        _weapon("langschwert", "Langschwert", 1),
        _weapon("ork-kurzschwert", "Ork-Kurzschwert", 1),
        _weapon("armbrust", "Armbrust", 2),
        _weapon("breitschwert", "Breitschwert", 2, ("Barbar", "Berserker")),
        _weapon("geisterschwert", "Geisterschwert", 2),
        _weapon("handbeil", "Handbeil", 2),
        _weapon("langschwert-des-gluecks", "Langschwert des Glücks", 2),
        _weapon("stab", "Stab", 2),
        _weapon("streitaxt", "Streitaxt", 2),
        _weapon("stab-des-zauberers", "Stab des Zauberers", 2, CASTERS),
        _weapon("telekinese-stab", "Telekinese-Stab", 2, CASTERS),
        _weapon("phantomklinge", "Phantomklinge", 3),
        _armor("armpanzer", "Armpanzer", 1),
        _armor("armschutz", "Armschutz", 1),
        _armor("helm", "Helm", 1),
        _armor("kettenhemd", "Kettenhemd", 1),
        _armor("schild", "Schild", 1),
        _armor("harnisch", "Harnisch", 2),
        _armor("plattenruestung", "Plattenrüstung", 2, ("Barbar",)),
        _armor("borins-ruestung", "Borins Rüstung", 3),
        _potion("heiltrank", "Heiltrank", "heal-fixed", "Heilt 4 Körperkraft", 4),
        _potion("gegengift", "Gegengift", "heal-fixed-2", "Heilt 2 Körperkraft", 2),
        _potion("elixier-des-lebens", "Elixier des Lebens", "heal-all", "Heilt alle Körperkraft"),
        _potion("heiltrank-gewuerfelt", "Heiltrank (gewürfelt)", "heal-potion", "Heilt 1W6 Körperkraft"),
        _potion("staerketrank", "Stärketrank", "attack-potion", "+2 Würfel beim nächsten Angriff", 2),
        _potion(
            "verteidigungstrank", "Immuntrank", "defense-potion", "+2 Würfel bei der nächsten Verteidigung", 2
        ),
        _potion("kampfestrank", "Kampfestrank", "extra-attack-same", "Zwei Angriffe auf denselben Gegner"),
        _potion(
            "fluch-der-orks", "Fluch der Orks", "extra-attack-same", "Zwei Angriffe auf denselben Gegner"
        ),
        _potion(
            "staerkungstrank-dual",
            "Stärkungstrank",
            "extra-attack-multi",
            "Zwei Angriffe, auch auf zwei Gegner",
        ),
        _potion(
            "geschicklichkeitstrank",
            "Geschicklichkeitstrank",
            "movement-potion",
            "+5 Felder bei der nächsten Bewegung",
            5,
        ),
        _potion(
            "wiederherstellungstrank",
            "Wiederherstellungstrank",
            "restore-small",
            "Heilt 1 Körperkraft und 1 Intelligenz",
            1,
        ),
        _magic("ring-des-feuers", "Ring des Feuers", "fire-shield", "Wehrt zwei Feuerzauber ab"),
        _magic(
            "ring-der-magie",
            "Ring der Magie",
            "magic-ring",
            "Speichert einen Zauber und wirkt ihn später",
            CASTERS,
        ),
        _magic("amulett-der-weisheit", "Amulett der Weisheit", "passive", "+1 Intelligenz", ("Barbar",), 1),
        _magic("mantel-des-zauberers", "Mantel des Zauberers", "passive", "+1 Intelligenz", CASTERS, 1),
        _magic("ring-der-staerke", "Ring der Stärke", "passive", "+1 Angriff (nicht eingerechnet)"),
        _once("stab-der-magie", "Stab der Magie", "zwei Zauber in einem Zug", CASTERS),
        _once("ring-der-rueckkehr", "Ring der Rückkehr", "zurück zum Eingang"),
    )
}

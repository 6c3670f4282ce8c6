"""A new table, empty or with four PCs at the door of a flooded crypt."""

from importlib.resources import files

from tablehost.games.shadowdark.arrivals import Spawn, bring
from tablehost.games.shadowdark.combatant import Combatant
from tablehost.games.shadowdark.crawling.model import PLACES, place_of
from tablehost.games.shadowdark.encounters import new_encounter, open_encounter
from tablehost.games.shadowdark.sheet import STATS, Ability, Attack, Gear, Sheet, Spell
from tablehost.kit import Act, replace
from tablehost.kit.campaign.adventures import begin_shipped
from tablehost.kit.campaign.notes import NOTES

_PACK = (Gear("Torch", 2, 2), Gear("Rations", 3, 1), Gear("Flint and steel"))


def _pc(name: str, hp: int, scores: tuple[int, ...], sheet: Sheet, luck: int = 0) -> Combatant:
    attacks = tuple(replace(attack, option=index) for index, attack in enumerate(sheet.attacks))
    sheet = replace(
        sheet,
        role="pc",
        allegiance="ally",
        level=2,
        movement="near",
        scores=dict(zip(STATS, scores, strict=True)),
        attacks=attacks,
        gear=(*(Gear(attack.name) for attack in attacks), *_PACK),
        coins={"gp": 12},
    )
    return Combatant(name=name, kind="hero", hp=hp, max_hp=hp, sheet=sheet, luck=luck)


PARTY = (
    _pc(
        "Hedda",
        14,
        (16, 11, 14, 8, 10, 9),
        Sheet(
            ancestry="Dwarf",
            calling="Fighter",
            alignment="Lawful",
            armor=15,
            armor_note="chainmail, shield",
            attacks=(Attack("Longsword", 5, "1d8+2"), Attack("Javelin", 3, "1d4", range="far")),
        ),
    ),
    _pc(
        "Corvin",
        7,
        (9, 17, 11, 12, 10, 13),
        Sheet(
            ancestry="Halfling",
            calling="Thief",
            alignment="Neutral",
            armor=14,
            armor_note="leather",
            attacks=(
                Attack("Dagger", 3, "1d4", range="close/near"),
                Attack("Shortbow", 3, "1d4", range="far"),
            ),
            abilities=(
                Ability("From behind", "Against someone who has not noticed him, he adds two weapon dice."),
            ),
        ),
        luck=1,
    ),
    _pc(
        "Sister Maud",
        10,
        (13, 9, 12, 10, 16, 11),
        Sheet(
            ancestry="Human",
            calling="Priest",
            alignment="Lawful",
            armor=12,
            armor_note="chainmail",
            spell_bonus=4,
            attacks=(Attack("Mace", 1, "1d6"),),
            spells=(
                Spell(
                    "Mending Touch",
                    11,
                    "2d6",
                    "close",
                    "A creature she touches regains hit points.",
                    1,
                    healing=True,
                ),
                Spell(
                    "Saint's Lantern", 11, "", "near", "The undead that see it shrink back for a round.", 1
                ),
            ),
        ),
    ),
    _pc(
        "Ilvane",
        6,
        (8, 13, 10, 17, 12, 10),
        Sheet(
            ancestry="Elf",
            calling="Wizard",
            alignment="Neutral",
            armor=11,
            spell_bonus=4,
            attacks=(Attack("Staff", -1, "1d4"),),
            spells=(
                Spell("Ember Dart", 11, "1d6", "far", "A coal of white fire finds one target.", 1),
                Spell("Drowse", 11, "", "near", "Weak creatures in a small area nod off.", 1),
            ),
        ),
    ),
)


def blank(act: Act) -> None:
    open_encounter(act, new_encounter(act, "First encounter").id)


def demo(act: Act) -> None:
    for pc in PARTY:
        bring(act, pc)
    for name, monsters in (
        ("The bell tower", {"starter-belfry-horror": 1, "starter-gloom-moth": 2}),
        ("The flooded crypt", {"starter-drowned-sexton": 1, "starter-bone-picker": 3}),
    ):
        open_encounter(act, new_encounter(act, name).id)
        for entry, count in monsters.items():
            Spawn(entry, count).run(act)


def adventure(act: Act) -> None:
    blank(act)
    for pc in PARTY:
        bring(act, pc)
    begin_shipped(act, files(__package__) / "bell")
    (start,) = (page for page in act.all(NOTES) if page.title == "Start here")
    act.put(PLACES, replace(place_of(act), table=f"{start.id}/0"))

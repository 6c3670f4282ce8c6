"""A character export from Shadowdarklings."""

import re
from collections.abc import Iterator

from tablehost.games.shadowdark.combatant import Combatant
from tablehost.games.shadowdark.formats.monsters import one_line, spaced
from tablehost.games.shadowdark.formats.saved import checked
from tablehost.games.shadowdark.sheet import STATS, Ability, Attack, Gear, Sheet, Spell, Stat
from tablehost.kit import Words, msg, replace
from tablehost.kit.content.loose import Loose

_WEAPONS: dict[str, tuple[str, tuple[Stat, ...], str]] = {
    "bastard sword": ("1d8/1d10", ("str",), ""),
    "club": ("1d4", ("str",), ""),
    "crossbow": ("1d6", ("dex",), "far"),
    "dagger": ("1d4", ("str", "dex"), "close/near"),
    "greataxe": ("1d8/1d10", ("str",), ""),
    "greatsword": ("1d12", ("str",), ""),
    "javelin": ("1d4", ("str", "dex"), "close/far"),
    "longbow": ("1d8", ("dex",), "far"),
    "longsword": ("1d8", ("str",), ""),
    "mace": ("1d6", ("str",), ""),
    "shortbow": ("1d4", ("dex",), "far"),
    "shortsword": ("1d6", ("str",), ""),
    "spear": ("1d6", ("str",), "close/near"),
    "staff": ("1d4", ("str",), ""),
    "warhammer": ("1d10", ("str",), ""),
}
"""Damage, the stats it may use, and range."""
_SPELL_DICE = {
    "magic missile": "1d4",
    "burning hands": "1d6",
    "acid arrow": "1d6",
    "smite": "1d6",
    "flame strike": "2d6",
    "lightning bolt": "3d6",
    "fireball": "4d6",
}
_CASTING: dict[str, Stat] = {"wizard": "int", "priest": "wis", "seer": "wis", "witch": "cha"}
_RANGES = {"C": "close", "N": "near", "F": "far"}
_DICE = r"\d+d\d+(?: ?[+-] ?\d+)?"
_ATTACK = re.compile(
    rf"(?:ATK )?([+-] ?\d+)[^,(]*(?:\(([^)]*)\))?[^,]*, ?({_DICE}(?: ?/ ?{_DICE})?)", re.IGNORECASE
)


def read(source: Loose, warnings: list[Words]) -> Combatant:
    name, hp = source["name"].text().strip() or "Nameless", source["maxHitPoints"].integer(None)
    stats = {key[:3].lower(): value for key, value in source["stats"].fields().items()}
    carried = (*source["gear"].items(), *source["magicItems"].items(), *source["treasures"].items())
    about = [source[key].text() for key in ("title", "background", "deity")]
    about.append(_in_words(", ".join(source["languages"].texts())))
    sheet = Sheet(
        role="pc",
        allegiance="ally",
        armor=source["armorClass"].integer(None),
        scores={stat: stats.get(stat, source["stats"][stat.upper()]).integer(None) for stat in STATS},
        movement="near",
        level=source["level"].integer(1),
        alignment=source["alignment"].text(),
        ancestry=source["ancestry"].text(),
        calling=spaced(source["class"].text()),
        description=" · ".join(filter(None, about)),
        gear=tuple(
            Gear(item["name"].text("Item"), _count(item), item["slots"].integer(1)) for item in carried
        ),
        gear_slots=source["gearSlotsTotal"].integer(),
        coins={
            "gp": source["gold"].integer(),
            "sp": source["silver"].integer(),
            "cp": source["copper"].integer(),
        },
        xp=source["XP"].integer(),
    )
    bonuses = source["bonuses"].items()
    sheet = replace(
        sheet, spells=tuple(_spells(source, sheet, name, warnings)), abilities=tuple(_talents(bonuses))
    )
    casting = _CASTING.get(sheet.calling.lower())
    talented = sum("tocasting" in bonus["bonusName"].text().lower() for bonus in bonuses)
    sheet = replace(sheet, spell_bonus=sheet.modifier(casting) + talented if casting else 0)
    if source["attacks"]:
        sheet = _with_listed_attacks(sheet, source["attacks"].texts())
    else:
        sheet = replace(sheet, attacks=tuple(_derived_attacks(source, sheet, name, warnings)))
        warnings.append(
            msg(
                "{name}: the file lists no attacks, so they were derived from the weapons in the gear.",
                name=name,
            )
        )
    attacks = tuple(replace(attack, option=index) for index, attack in enumerate(sheet.attacks))
    sheet = replace(sheet, attacks=attacks)
    return checked(Combatant(name=name, kind="hero", hp=hp, max_hp=hp, sheet=sheet, imported=sheet))


def _count(item: Loose) -> int:
    """`quantity` counts bundles, such as one of 20 arrows."""
    return max(item["quantity"].integer(1), item["totalUnits"].integer())


def _grips(name: str, bonus: int, damage: str, reach: str) -> list[Attack]:
    """A versatile weapon is two attacks."""
    one, _, two = damage.replace(" ", "").lower().partition("/")
    return [
        Attack(name, bonus, one, range=reach),
        *[Attack(f"{name}, two-handed", bonus, two, range=reach)] * bool(two),
    ]


def _with_listed_attacks(sheet: Sheet, lines: tuple[str, ...]) -> Sheet:
    for line in lines:
        name, _, rest = (part.strip() for part in one_line(line).partition(":"))
        name = name.capitalize() if name.isupper() else name
        if name.lower() == "spells":
            roll = re.search(r"d20 ?([+-] ?\d+)?", rest, re.IGNORECASE)
            sheet = replace(sheet, spell_bonus=int((roll[1] or "0").replace(" ", ""))) if roll else sheet
        elif found := _ATTACK.match(rest):
            reach = "/".join(_RANGES.get(part.strip().upper(), part) for part in (found[2] or "").split("/"))
            sheet = replace(
                sheet,
                attacks=(*sheet.attacks, *_grips(name, int(found[1].replace(" ", "")), found[3], reach)),
            )
        else:
            sheet = replace(sheet, abilities=(*sheet.abilities, Ability(name, rest)))
    return sheet


def _derived_attacks(source: Loose, sheet: Sheet, who: str, warnings: list[Words]) -> Iterator[Attack]:
    bonuses = [
        (one["name"].text().lower(), one["bonusName"].text().lower(), one["bonusTo"].text().lower())
        for one in source["bonuses"].items()
    ]
    weapons = (
        item["name"].text() for item in source["gear"].items() if item["type"].text().lower() == "weapon"
    )
    for name in dict.fromkeys(weapons):
        if name.lower() not in _WEAPONS:
            warnings.append(
                msg("{who}: {name} is not a known weapon. Add its attack by hand.", who=who, name=name)
            )
            continue
        damage, stats, reach = _WEAPONS[name.lower()]
        kind = "melee" if "str" in stats else "ranged"
        mastered = any(talent == "weaponmastery" and to == name.lower() for talent, _, to in bonuses)
        extra = mastered * (1 + (sheet.level or 0) // 2) + (
            sheet.ancestry.lower() == "half-orc" and kind == "melee"
        )
        aim = sum(bonus == "plus1tohit" and kind in to for _, bonus, to in bonuses)
        damage = "/".join(dice + f"+{extra}" * bool(extra) for dice in damage.split("/"))
        yield from _grips(name, max(map(sheet.modifier, stats)) + extra + aim, damage, reach)


def _spells(source: Loose, sheet: Sheet, who: str, warnings: list[Words]) -> Iterator[Spell]:
    tiers = {
        bonus["bonusName"].text().casefold(): int(tier[1])
        for bonus in source["bonuses"].items()
        if (
            tier := re.search(
                r"Tier:? ?(\d)", f"{bonus['bonusTo'].text()} {bonus['name'].text()}", re.IGNORECASE
            )
        )
    }
    names = (name.strip() for listed in source["spellsKnown"].texts() for name in listed.split(","))
    for name in dict.fromkeys(name for name in names if name.lower() not in ("", "none")):
        if name.casefold() not in tiers:
            warnings.append(
                msg("{who}: the file gives no tier for {name}, so it counts as tier 1.", who=who, name=name)
            )
        level, heals = tiers.get(name.casefold(), 1), name.lower() == "cure wounds"
        dice = f"{1 + (sheet.level or 0) // 2}d6" if heals else _SPELL_DICE.get(name.lower(), "")
        yield Spell(name, 10 + level, dice, tier=level, healing=heals)


def _in_words(text: str) -> str:
    """The file spells things like `ThievesCant`, `INT:+2` and `Plus1ToHit`."""
    words = re.sub(r"\bPlus (?=\d)", "+", spaced(text)).replace("Thieves Cant", "Thieves' Cant")
    words = re.sub(r"(?<= )(?:And|On|Or|Plus|To)\b", lambda small: small[0].lower(), words)
    return re.sub(r":(?=\S)", " ", words)


def _talents(bonuses: list[Loose]) -> Iterator[Ability]:
    """Reminders only: the file's scores and AC have them worked in."""
    for bonus in bonuses:
        name = bonus["name"].text()
        if name and not name.startswith(("Spell:", "ExtraLanguage")):
            details = dict.fromkeys(
                text for key in ("bonusName", "bonusTo") if (text := bonus[key].text()) != name
            )
            yield Ability(_in_words(name), ", ".join(_in_words(text) for text in details if text))

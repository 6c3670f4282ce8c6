"""The items of the Foundry system: talents, spells, gear, ancestries and classes."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby

from tablehost.games.shadowdark.characters import content as c
from tablehost.games.shadowdark.characters.starter import POINTS
from tablehost.games.shadowdark.formats.foundry_effects import can_be_rolled, effect_of, formula_of
from tablehost.games.shadowdark.formats.foundry_talents import PLAYED_ELSEWHERE, corrected
from tablehost.games.shadowdark.formats.foundry_text import Refer, markdown
from tablehost.games.shadowdark.sheet import STATS
from tablehost.kit import replace
from tablehost.kit.campaign.markup import bare
from tablehost.kit.content.loose import Loose
from tablehost.kit.creatures.model import slug

GEAR = ("Basic", "Potion", "Weapon", "Armor", "Scroll", "Wand", "Gem")
WELL_KNOWN = {
    "hO7KrvqDRH6kvftJ": "Fighter",
    "oZWzXx1WRLg286zD": "Priest",
    "C6wkCa2w5dlgSq7f": "Thief",
    "035nuVkU9q2wtMPs": "Wizard",
    "KGnBAFiTiLHZJUND": "Witch",
    "80h0XXptGDZvGAIZ": "Dwarf",
    "mpqXJtii4nj4ukKk": "Elf",
    "QG1lAZeLfBtXR6zh": "Goblin",
    "0lJ8Pj0UPsbSSUTm": "Half-Orc",
    "rglUPGtBSAAG3dhK": "Halfling",
    "w3gbUH2DOBxfZPHO": "Human",
    "rqQwpoeWEqi0ZcYK": "Finesse",
    "c35ROL1nXwC840kC": "Thrown",
    "b6Gm2ULKj2qyy2xJ": "Two-Handed",
    "61gM0DuJQwLbIBwu": "Shield",
}
"""An export names these only by id, and must open at a table without the packs."""
_LINK = re.compile(r"@UUID\[([\w.-]{1,200})\]")
_IN_ROLLS = ("attack.", "melee.", "ranged.", "spell.", "stat.")
_TWO_POINTS = re.compile(r"\+1 point to two stats|\+2 points to distribute")


def id_in(uuid: Loose) -> str:
    return uuid.text().rpartition(".")[2]


def _label(uuid: str, label: str, counted: bool) -> str:
    """A link to a spell's effect is there to be dragged onto a token, and says nothing."""
    return "" if label.startswith("Spell Effect:") else label


def plain(html: Loose, refer: Refer = _label) -> str:
    return " ".join(bare(" ".join(markdown(html.text(), refer).splitlines())).split())[:20_000]


def _die(text: Loose) -> int:
    found = re.fullmatch(r"1?d(\d{1,2})|(1)", text.text())
    return int(found[1] or found[2]) if found else 0


class Documents:
    """Documents by id, each with its children inline. `by_hand` gathers what could not be automated."""

    def __init__(self, by_id: dict[str, Loose]) -> None:
        self.by_id = by_id
        self.names = WELL_KNOWN | {id: one["name"].text()[:300] for id, one in by_id.items()}
        self.by_hand: set[str] = set()

    @cached_property
    def tells_who_needs_light(self) -> bool:
        """Foundry makes every monster dark-adapted at first, and the packs leave even a peasant so."""
        return any(one["system"]["darkAdapted"].value is False for one in self.by_id.values())

    def named(self, uuids: Loose) -> tuple[str, ...]:
        return tuple(self.names[id] for id in map(id_in, uuids.items()) if id in self.names)

    def found(self, uuids: Loose) -> list[Loose]:
        return [self.by_id[id] for id in map(id_in, uuids.items()) if id in self.by_id]

    def _effects(self, item: Loose, *, situational: bool) -> tuple[c.Effect, ...]:
        found = [
            effect_of(change, self.names)
            for effect in item["effects"].items()
            if effect["flags"]["shadowdark"]["situational"].flag() == situational
            and not effect["disabled"].flag()
            for change in effect["changes"].items()
        ]
        if None in found:
            self.by_hand.add(item["name"].text())
        return tuple(filter(None, found))

    def talents(self, item: Loose) -> Iterator[c.Talent]:
        """One, or two if it has effects that always count and others that count only when asked."""
        name, system = item["name"].text(None), item["system"]
        always, asked = (self._effects(item, situational=flag) for flag in (False, True))
        text = plain(system["description"]).removeprefix(f"{name.partition(' (')[0]}. ")
        talent = corrected(c.Talent(name, text, always or asked, bool(asked and not always)))
        if item["type"].text() == "Class Ability":
            stat = next((stat for stat in STATS if stat == system["ability"].text()), None)
            uses = system["uses"]["max"].integer() * system["limitedUses"].flag()
            fragile = system["loseOnFailure"].flag()
            talent = replace(talent, uses=uses, stat=stat, dc=system["dc"].integer(10), fragile=fragile)
        played = talent.effects or talent.grants or talent.uses or talent.stat
        if not (played or self._abilities_in(item) or PLAYED_ELSEWHERE.fullmatch(name)):
            self.by_hand.add(name)
        yield talent
        if always and asked:
            yield c.Talent(f"{name}, when it applies", effects=asked, situational=True)

    def _abilities_in(self, talent: Loose) -> list[Loose]:
        """Those that its text links to, as Herbalism does to its remedies."""
        linked = self.found(Loose(_LINK.findall(talent["system"]["description"].text())))
        return [one for one in linked if one["type"].text() == "Class Ability"]

    def _talents_of(self, *lists: Loose) -> tuple[c.Talent, ...]:
        """An ability stands in for the talent of its name, which only describes it."""
        found: dict[str, c.Talent] = {}
        items = [item for uuids in lists for item in self.found(uuids)]
        items += [ability for item in items for ability in self._abilities_in(item)]
        for talent in (one for item in items for one in self.talents(item)):
            found[talent.name] = replace(
                talent, effects=talent.effects or found.get(talent.name, talent).effects
            )
            self.by_hand -= {talent.name} if talent.uses else set()
        return tuple(found.values())

    def spell(self, item: Loose) -> c.Magic:
        name, system = item["name"].text(None), item["system"]
        dice, text = formula_of(system["formula"].text()), plain(system["description"])
        if not can_be_rolled(dice):
            dice = ""
            self.by_hand.add(name)
        return c.Magic(
            name,
            system["tier"].integer(1),
            tuple(map(slug, self.named(system["class"]))),
            re.sub("(?=[A-Z])", " ", system["range"].text()).lower().strip(),
            system["duration"]["type"].text() == "focus",
            dice,
            system["damageType"].text() == "healing",
            easy=name == "Magic Missile",
            text=text,
        )

    def gear(self, item: Loose) -> c.Item:
        name, kind, system = item["name"].text(None), item["type"].text(), item["system"]
        asked = self._effects(item, situational=True)
        in_rolls = tuple(one for one in asked if one.key.startswith(_IN_ROLLS))
        if in_rolls != asked:
            self.by_hand.add(name)
        slots, free = system["slots"], system["slots"]["free_carry"].integer() > 0
        cost = sum(system["cost"][coin].number() * 10**at for at, coin in enumerate(("cp", "sp", "gp")))
        thing = c.Item(
            name,
            # Magic is not for sale. Some of it has kept the price of the plain thing it was copied from.
            copper=0 if system["magicItem"].flag() else round(cost),
            per_slot=max(slots["per_slot"].integer(1), 1),
            slots=1 if name == "Backpack" else slots["slots_used"].integer(1),
            first_free=free or name == "Backpack",
            base=system["baseWeapon"].text() or system["baseArmor"].text(),
            properties=tuple(map(slug, self.named(system["properties"]))),
            effects=self._effects(item, situational=False),
            situational=in_rolls,
            text=plain(system["description"]),
        )
        if kind == "Weapon":
            ranged, damage = system["type"].text() == "ranged", system["damage"]
            ammunition = system["ammoClass"].text().replace("-", " ").title() * ranged
            thing = replace(
                thing, kind="weapon", ranged=ranged, range=system["range"].text(), ammunition=ammunition
            )
            return replace(thing, die=_die(damage["oneHanded"]), two_handed_die=_die(damage["twoHanded"]))
        if kind == "Armor":
            base, extra = system["ac"]["base"].integer(), system["ac"]["modifier"].integer()
            if base:
                return replace(
                    thing, kind="armor", armor=base + extra, adds_dex=bool(system["ac"]["attribute"])
                )
            if "shield" in (*thing.properties, thing.base, *slug(name).split("-")):
                return replace(thing, kind="shield", armor=extra)
            return replace(thing, effects=(*thing.effects, *[c.Effect("ac", str(extra))] * bool(extra)))
        if kind in ("Scroll", "Wand"):
            uuids = (system["spellUuid"], *(one["uuid"] for one in system["spells"].items()))
            spell = next((self.spell(one) for uuid in uuids for one in self.found(uuid)), None)
            self.by_hand |= set() if spell else {name}
            return replace(thing, kind="scroll" if kind == "Scroll" else "wand", spell=spell)
        return replace(thing, kind="potion") if kind == "Potion" else thing

    def _tongues(self, source: Loose) -> c.Tongues:
        one_of = self.named(source["selectOptions"]) if source["select"].integer() else ()
        return c.Tongues(
            self.named(source["fixed"]), source["common"].integer(), source["rare"].integer(), one_of
        )

    def ancestry(self, item: Loose) -> c.Ancestry:
        system = item["system"]
        talents = self._talents_of(system["talents"])
        choose = 0 < system["talentChoiceCount"].integer() < len(system["talents"].items())
        rows = (row for table in self.found(system["nameTable"]) for row in table["results"].items())
        names = tuple(filter(None, ((plain(row["description"]) or row["name"].text())[:60] for row in rows)))
        return c.Ancestry(
            item["name"].text(None),
            plain(system["description"]),
            () if choose else talents,
            talents if choose else (),
            self._tongues(system["languages"]),
            names[:300],
        )

    def calling(self, item: Loose) -> c.Calling:
        name, system = item["name"].text(None), item["system"]
        casting, talents = (
            system["spellcasting"],
            self._talents_of(system["talents"], system["classAbilities"]),
        )
        stat = next((stat for stat in STATS if stat == casting["ability"].text()), None)
        flags = {"all": "allWeapons", "melee": "allMeleeWeapons", "ranged": "allRangedWeapons"}
        titles = sorted(system["titles"].items(), key=lambda title: title["from"].integer())
        known = tuple(
            tuple(casting["spellsknown"][str(level)][str(tier)].integer() for tier in range(1, 6))
            for level in range(1, 11)
        )
        return c.Calling(
            name,
            _die(system["hitPoints"]) or 4,
            plain(system["description"]),
            (*(word for word, flag in flags.items() if system[flag].flag()), *self.named(system["weapons"])),
            (*["all"] * system["allArmor"].flag(), *self.named(system["armor"])),
            talents,
            self._talents_of(system["talentChoices"], system["classAbilityChoices"]),
            tuple(row for table in self.found(system["classTalentTable"]) for row in self._rows(table)),
            self._tongues(system["languages"]),
            {
                side: tuple(title[side].text() for title in titles)
                for side in ("lawful", "neutral", "chaotic")
            },
            stat,
            slug(next(iter(self.named(casting["class"])), name)) * bool(stat),
            known if stat else (),
            tuple(talent.name for talent in talents if talent.name == "Turn Undead"),
            "" if not stat else "penance" if stat == "wis" else "mishap",
        )

    def _rows(self, table: Loose) -> Iterator[c.TalentRow]:
        """Results with one range are a choice."""

        def span(result: Loose) -> tuple[int, int]:
            return result["range"].typed(tuple[int, int])

        rows = []
        for (low, high), results in groupby(sorted(table["results"].items(), key=span), span):
            options = [talent for result in results for talent in self._options(result)]
            if any(_TWO_POINTS.search(talent.name) for talent in options):  # The others spell it out.
                options = [POINTS]
            rows.append(
                c.TalentRow(low, high, tuple(options or [c.Talent(table["name"].text(None), "Ask the GM.")]))
            )
        if rows and table["name"].text() == "Class Talents: Fighter":  # Its 12 misquotes the other rows.
            rows[-1] = replace(rows[-1], one_of=(*(one for row in rows[:-1] for one in row.one_of), POINTS))
        return iter(rows)

    def _options(self, result: Loose) -> list[c.Talent]:
        for found in self.found(result["documentUuid"]):
            if found["name"].text() == "Distribute to Stats":
                return [POINTS]
            if not found["results"]:
                return [next(self.talents(found))]
            self.by_hand.add(found["name"].text())
            return [c.Talent(found["name"].text(), "Roll on the library's table of this name.")]
        words = plain(result["description"]) or result["name"].text()
        return [c.Talent(words[:300])] if words and not re.match(r"(?i)choose|or\b", words) else []

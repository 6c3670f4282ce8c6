"""A character's sheet, from their choices and their pack."""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from tablehost.games.shadowdark.characters.content import Carried, Character, Item, Magic
from tablehost.games.shadowdark.characters.effects import Tally, names_of
from tablehost.games.shadowdark.sheet import STATS, Ability, Attack, Gear, Sheet, Spell
from tablehost.kit import Rejected, Words, msg, replace
from tablehost.kit.creatures.model import slug
from tablehost.kit.dice.formula import constant, substitute

COINS_A_SLOT = 100
_DICE_SIZES = (4, 6, 8, 10, 12)
DERIVED = frozenset(Sheet.__struct_fields__) - {"role", "allegiance", "coins", "xp", "foreign", "movement"}


def max_hp(made: Character, pack: Sequence[Carried]) -> int:
    rolled = sum(level.hp for level in made.levels[1:] or made.levels)
    return max(1, rolled + Tally(made, pack).of("hp") + made.extra_hp)


def sheet_of(made: Character, pack: Sequence[Carried], old: Sheet, using: Collection[str] = ()) -> Sheet:
    """`old` gives what is not derived. `using` names the situational talents that count."""
    tally, calling = Tally(made, pack, using), made.calling
    armor, note = _armor(tally, pack)
    titles = calling.titles.get(made.alignment.lower(), ()) if calling else ()
    tests = {stat: tally.of(f"stat.advantage.{stat}", "stat.advantage.all") for stat in STATS}
    edges = tests | {what: tally.of(f"{what}.advantage") for what in ("initiative", "hp")}
    languages = dict.fromkeys((*made.languages, *tally.texts("language")))
    counted = Counter((talent.name, talent.text) for talent in made.talents).items()
    abilities = [Ability(name[:290] + f" × {times}" * (times > 1), text) for (name, text), times in counted]
    casting = tally.modifier(calling.casts_with if calling else None) + tally.of("spell.bonus.all")
    return replace(
        old,
        scores=tally.scores,
        modifiers={},
        armor=armor + made.extra_armor,
        armor_note=note,
        attacks=(*_attacks(tally, pack), *made.other_attacks)[:100],
        spells=tuple(_spells(made, pack, tally))[:200],
        spell_bonus=casting,
        abilities=tuple(abilities[:200]),
        level=made.level,
        alignment=made.alignment,
        ancestry=made.ancestry.name,
        calling=calling.name if calling else "",
        title=titles[min(max(made.level - 1, 0) // 2, len(titles) - 1)] if titles else "",
        description=" · ".join(filter(None, (made.background, made.deity, ", ".join(languages)))),
        gear=gear_of(pack),
        gear_slots=max(0, tally.of("slots", start=max(tally.scores["str"], 10))),
        edges={what: edge for what, edge in edges.items() if edge},
        check_bonus=tally.of("stat.bonus.all"),
    )


def gear_of(pack: Sequence[Carried]) -> tuple[Gear, ...]:
    return tuple(Gear(one.item.name, one.quantity, slots_of(one)) for one in pack)


def slots_of(carried: Carried) -> int:
    item = carried.item
    return min(max(math.ceil(carried.quantity / item.per_slot) - item.first_free, 0) * item.slots, 1_000_000)


def coin_slots(sheet: Sheet) -> int:
    """The first hundred are free."""
    return max(math.ceil(sum(sheet.coins.values()) / COINS_A_SLOT) - 1, 0)


def _worn(pack: Sequence[Carried], kind: str) -> Item | None:
    return next((one.item for one in pack if one.worn and one.item.kind == kind), None)


def _armor(tally: Tally, pack: Sequence[Carried]) -> tuple[int, str]:
    body, shield, dex = _worn(pack, "armor"), _worn(pack, "shield"), tally.modifier("dex")
    total = body.armor + dex * body.adds_dex if body else 10 + dex + tally.of("ac.unarmored")
    worn = [item for item in (body, shield) if item]
    total += (shield.armor if shield else 0) + tally.of(
        *(f"ac.{name}" for item in worn for name in names_of(item))
    )
    return tally.of("ac", start=total), ", ".join(item.name.lower() for item in worn)[:300]


def _attacks(tally: Tally, pack: Sequence[Carried]) -> Iterator[Attack]:
    """Each way to use each weapon, wielded ones first."""
    weapons = [one.item for one in sorted(pack, key=lambda one: not one.worn) if one.item.kind == "weapon"]
    ways = []
    for item in weapons:
        reach = item.range if item.ranged or "thrown" not in item.properties else "close"
        ways.append((item, item.name, item.die or item.two_handed_die, item.ranged, reach))
        if item.die and item.two_handed_die:
            ways.append((item, f"{item.name}, two hands", item.two_handed_die, item.ranged, reach))
        if "thrown" in item.properties and not item.ranged:
            ways.append((item, f"{item.name}, thrown", item.die or item.two_handed_die, True, item.range))
    for option, (item, name, die, ranged, reach) in enumerate(ways[:100]):
        yield replace(_attack(tally, item, die, ranged=ranged), name=name[:300], range=reach, option=option)


def _attack(tally: Tally, item: Item, die: int, *, ranged: bool) -> Attack:
    def of(what: str, start: int = 0) -> int:
        return tally.of_weapon(what, item, ranged=ranged, start=start)

    either = "finesse" in item.properties or (ranged and "thrown" in item.properties)
    stat = (
        max(tally.modifier("str"), tally.modifier("dex"))
        if either
        else tally.modifier("dex" if ranged else "str")
    )
    if die in _DICE_SIZES:
        die = _DICE_SIZES[
            min(_DICE_SIZES.index(die) + max(of("upgrade-damage-die"), 0), len(_DICE_SIZES) - 1)
        ]
    extra = of("damage")
    damage = f"{1 + max(of('extra-damage-die'), 0)}d{die}{f'{extra:+}' * bool(extra)}" if die else ""
    if damage and (times := of("damage-multiplier", 1)) > 1:
        damage = f"({damage})*{times}"
    return Attack(
        item.name,
        stat + of("bonus"),
        damage,
        advantage=of("advantage"),
        ammunition=item.ammunition,
        crit_from=min(max(of("critical-success", 20), 2), 20),
        crit_times=min(max(of("critical-multiplier", 2), 1), 10),
    )


def may_cast(made: Character, tally: Tally, spell: Magic) -> bool:
    """From a scroll or a wand."""
    lists = {*tally.texts("spell.list"), made.calling.spell_list if made.calling else ""}
    return bool(tally.of("spell.any-item") or lists & set(spell.lists))


def _spells(made: Character, pack: Sequence[Carried], tally: Tally) -> Iterator[Spell]:
    def cast(spell: Magic, name: str, item: str = "") -> Spell:
        key, references = slug(spell.name), {"level": made.level}
        try:
            dice = substitute(spell.dice, references)
            constant(dice, {})
            if counted := re.fullmatch(r"(\([^d]*\))(d\d+)", dice):
                dice = f"{constant(counted[1], {})}{counted[2]}"
        except Rejected:
            dice = ""
        if dice and not spell.healing and (extra := tally.of("spell.damage.all")):
            dice += f"{extra:+}"
        own = made.calling.casts_with if made.calling else None
        other = next(
            (stat for stat in STATS if item and not own and stat in tally.texts("spell.item-stat")), None
        )
        return Spell(
            name,
            10 + spell.tier,
            dice,
            spell.range,
            spell.text,
            spell.tier,
            spell.healing,
            advantage=spell.easy + tally.of("spell.advantage.all", f"spell.advantage.{key}"),
            bonus=tally.of(f"spell.bonus.{key}") + tally.modifier(other),
            focus=spell.focus,
            item=item,
        )

    for spell in sorted(made.spells, key=lambda spell: spell.tier):
        yield cast(spell, spell.name)
    for item in (one.item for one in pack):
        if item.spell and may_cast(made, tally, item.spell):
            yield cast(item.spell, item.name, item.kind)


def may_use(made: Character, item: Item) -> bool:
    """At level 0, anything."""
    if made.calling is None or item.kind not in ("weapon", "armor", "shield"):
        return True
    allowed = {slug(name) for name in (made.calling.weapons if item.kind == "weapon" else made.calling.armor)}
    reach = ["ranged" if item.ranged else "melee"] * (item.kind == "weapon")
    return not allowed.isdisjoint(("all", *reach, slug(item.name), slug(item.base)))


def cautions(made: Character, pack: Sequence[Carried]) -> list[Words]:
    """They only warn."""
    worn = [one.item for one in pack if one.worn]
    found: list[Words] = [
        msg("{name} is not for this class.", name=it.name) for it in worn if not may_use(made, it)
    ]
    if _worn(pack, "shield"):
        clumsy = (item for item in worn if "two-handed" in item.properties)
        found += (msg("{name} takes two hands, and the shield one.", name=item.name) for item in clumsy)
    return found

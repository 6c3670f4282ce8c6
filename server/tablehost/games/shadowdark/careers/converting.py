"""A typed-in or imported sheet becomes a character, with the same numbers."""

import re
from collections.abc import Iterator

from tablehost.games.shadowdark.characters import deriving, shelf
from tablehost.games.shadowdark.characters.content import (
    SUBJECT,
    Ancestry,
    Calling,
    Character,
    Effect,
    Item,
    Level,
    Magic,
    Talent,
)
from tablehost.games.shadowdark.characters.packing import Pack, find, packed, with_armor_on
from tablehost.games.shadowdark.combatant import Combatant
from tablehost.games.shadowdark.sheet import STATS, Attack, Sheet, Spell
from tablehost.kit import Act, Rejected, msg, replace
from tablehost.kit.creatures.model import slug


def knows_the_class(act: Act, one: Combatant) -> bool:
    return (
        one.kind == "hero"
        and bool(shelf.named(act, Calling, one.sheet.calling))
        and 0 < (one.sheet.level or 0) <= 20
    )


def as_character(act: Act, one: Combatant) -> Combatant:
    """Converted if it can be."""
    if one.made or not knows_the_class(act, one):
        return one
    return converted(act, one)


def converted(act: Act, one: Combatant) -> Combatant:
    """The numbers have the talents worked in. One more talent makes up what the rules do not explain."""
    old, calling = one.sheet, shelf.named(act, Calling, one.sheet.calling)
    if not knows_the_class(act, one) and (old.level or old.calling or one.kind != "hero"):
        words = msg(
            "The library has no class called “{name}”. Name one under Edit, with a level.", name=old.calling
        )
        raise Rejected("unknown_class", words)
    ancestry = shelf.named(act, Ancestry, old.ancestry) or Ancestry(old.ancestry)
    own = [
        talent
        for talent in (*ancestry.talents, *(calling.talents if calling else ()))
        if _needs_no_pick(talent)
    ]
    told = {talent.name.casefold() for talent in own}
    own += (
        Talent(trait.name, trait.description) for trait in old.abilities if trait.name.casefold() not in told
    )
    spells = tuple(_spell(act, spell) for spell in old.spells)
    pack, others = _pack(act, old)
    made = Character(
        {stat: old.scores.get(stat, 10 + 2 * old.modifier(stat)) for stat in STATS},
        ancestry,
        (Level(0, tuple(own), spells), *[Level(0)] * (old.level or 0)),
        calling,
        old.alignment,
        old.description[:300],
        other_attacks=others,
    )
    if rest := tuple(_unexplained(old, deriving.sheet_of(made, pack, old))):
        first = replace(made.levels[0], talents=(*own, Talent("From the earlier sheet", effects=rest)))
        made = replace(made, levels=(first, *made.levels[1:]))
    made = replace(made, extra_hp=1000)
    made = replace(made, extra_hp=one.max_hp - deriving.max_hp(made, pack) + 1000)
    return replace(one, made=made, pack=pack, sheet=deriving.sheet_of(made, pack, old))


def _spell(act: Act, spell: Spell) -> Magic:
    """What the sheet says of it stands. The library adds the rest."""
    known = shelf.named(act, Magic, spell.name) or Magic(spell.name)
    if spell.damage:
        known = replace(known, dice=spell.damage, healing=spell.healing)
    tier = min(max(spell.dc - 10, 0), 20)
    return replace(known, tier=tier, range=spell.range or known.range, text=spell.description or known.text)


def _needs_no_pick(talent: Talent) -> bool:
    return not any(SUBJECT in effect.key or effect.key.startswith("score.") for effect in talent.effects)


def _pack(act: Act, old: Sheet) -> tuple[Pack, tuple[Attack, ...]]:
    pack: Pack = ()
    for gear in old.gear:
        each = gear.slots // gear.quantity if gear.quantity else 0
        plain = Item(
            gear.name, per_slot=1 if each else min(max(gear.quantity, 1), 1000), slots=each or gear.slots
        )
        pack = packed(pack, shelf.item_called(act, gear.name) or plain, gear.quantity)
    for name in (*old.armor_note.split(","), *(attack.name for attack in old.attacks)):
        item = shelf.named(act, Item, name) or shelf.named(act, Item, f"{name} armor")
        if item and item.kind != "gear" and not find(pack, item.name):
            pack = packed(pack, item, 1)
    weapons = {one.item.name.casefold() for one in pack if one.item.kind == "weapon"}
    others = (
        attack for attack in old.attacks if re.split(r" \(|,", attack.name)[0].casefold() not in weapons
    )
    return with_armor_on(pack), tuple(others)


def _extra_damage(attack: Attack) -> int:
    found = re.search(r"[+-]\d{1,2}$", attack.damage.replace(" ", ""))
    return int(found[0]) if found else 0


def _unexplained(old: Sheet, new: Sheet) -> Iterator[Effect]:
    gaps = {"ac": old.armor - new.armor, "slots": old.gear_slots and old.gear_slots - new.gear_slots}
    gaps["spell.bonus.all"] = (old.spell_bonus - new.spell_bonus) * bool(old.spells)
    derived = {attack.name.casefold(): attack for attack in new.attacks}
    for attack in reversed(old.attacks):
        if now := derived.get(attack.name.casefold()):
            gaps[f"attack.bonus.{slug(now.name)}"] = attack.bonus - now.bonus
            gaps[f"attack.damage.{slug(now.name)}"] = _extra_damage(attack) - _extra_damage(now)
    return (Effect(key, str(gap)) for key, gap in gaps.items() if gap)

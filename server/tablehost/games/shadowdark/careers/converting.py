"""A typed-in or imported sheet becomes a character, with the same numbers."""

import re
from collections.abc import Iterator

from tablehost.games.shadowdark.characters import choosing, deriving, shelf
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
from tablehost.games.shadowdark.characters.effects import Tally
from tablehost.games.shadowdark.characters.packing import Pack, find, packed, wearing, with_armor_on
from tablehost.games.shadowdark.combatant import Combatant
from tablehost.games.shadowdark.merging import merged
from tablehost.games.shadowdark.sheet import STAT_NAMES, STATS, Ability, Attack, Sheet, Spell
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
    own += (_talent(act, calling, trait) for trait in old.abilities if trait.name.casefold() not in told)
    spells = tuple(_spell(act, spell) for spell in old.spells)
    pack, others = _pack(act, old)
    made = Character(
        {stat: old.scores.get(stat, 10 + 2 * old.modifier(stat)) for stat in STATS},
        ancestry,
        (Level(0, tuple(own), spells), *[Level(0)] * (old.level or 0)),
        calling,
        old.alignment,
        _background(old, calling),
        other_attacks=others,
    )
    made = _born_with(made, *_masteries(made, pack, old))
    if rest := tuple(_unexplained(old, deriving.sheet_of(made, pack, old))):
        text = "It keeps the numbers that the rules do not explain."
        made = _born_with(made, Talent("From the earlier sheet", text, rest))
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


def updated(act: Act, old: Combatant, found: Combatant) -> Combatant:
    """A character after a newer file of theirs. Its build counts, unless they have outgrown it here.

    Gear that changed at the table stays, as do spells that were studied there.
    """
    assert old.made
    new = as_character(act, found)
    if new.made is None or new.made.level < old.made.level:
        made, max_hp = old.made, old.max_hp
    else:
        filed = {spell.name.casefold() for spell in new.made.spells}
        filed |= {spell.name.casefold() for spell in (old.imported or Sheet()).spells}
        studied = (spell for spell in old.made.levels[0].spells if spell.name.casefold() not in filed)
        made = choosing.with_studied(replace(new.made, extra_armor=old.made.extra_armor), *studied)
        max_hp = found.max_hp
    was, there, pack = _pack(act, old.imported or Sheet())[0], _pack(act, found.sheet)[0], old.pack
    for item in {one.item.name: one.item for one in (*was, *there)}.values():
        before, here, now = (_count(one, item) for one in (was, pack, there))
        if here == before != now:
            pack = packed(pack, item, now - here)
            if not here and (added := find(pack, item.name)) and (listed := find(there, item.name)):
                pack = wearing(pack, added, worn=listed.worn)
    earned = merged(old.imported, old.sheet, found.sheet)
    sheet = deriving.sheet_of(made, pack, replace(old.sheet, coins=earned.coins, xp=earned.xp))
    return replace(old, made=made, pack=pack, sheet=sheet, max_hp=max_hp)


def _count(pack: Pack, item: Item) -> int:
    return held.quantity if (held := find(pack, item.name)) else 0


def _born_with(made: Character, *talents: Talent) -> Character:
    first = replace(made.levels[0], talents=(*made.levels[0].talents, *talents))
    return replace(made, levels=(first, *made.levels[1:]))


def _background(old: Sheet, calling: Calling | None) -> str:
    """Without a title of the class, which is derived from now on."""
    titles = {title for side in calling.titles.values() for title in side} if calling else set()
    return " · ".join(part for part in old.description.split(" · ") if part not in titles)[:300]


def _talent(act: Act, calling: Calling | None, trait: Ability) -> Talent:
    """The class's own, if the trait says what was picked: `Grit`, `Strength`. Otherwise it is text."""
    plain, name = Talent(trait.name, trait.description), slug(trait.name)
    if calling is None:
        return plain
    said = [part.strip() for part in trait.description.split(",")]
    stats = {f"stat.advantage.{stat}" for stat in STATS if STAT_NAMES[stat] in map(str.casefold, said)}
    for talent in calling.one_of:
        if slug(talent.name).startswith(name) and any(effect.key in stats for effect in talent.effects):
            return talent
    for talent in (*calling.talents, *(one for row in calling.table for one in row.one_of)):
        if slug(talent.name) == name and _has_subject(talent) and (item := shelf.named(act, Item, said[-1])):
            return choosing.about(talent, item.name)
    return plain


def _masteries(made: Character, pack: Pack, old: Sheet) -> Iterator[Talent]:
    """A weapon that hurts as much more as mastery would make it is mastered, and so grows with level."""
    gaps = {effect.key: int(effect.value) for effect in _unexplained(old, deriving.sheet_of(made, pack, old))}
    for talent in filter(_has_subject, made.calling.talents if made.calling else ()):
        worth = Tally(made, pack).value(talent.effects[0].value)
        weapons = (one.item.name for one in pack if one.item.kind == "weapon")
        yield from (
            choosing.about(talent, it) for it in weapons if gaps.get(f"attack.damage.{slug(it)}") == worth
        )


def _has_subject(talent: Talent) -> bool:
    return any(SUBJECT in effect.key for effect in talent.effects)


def _needs_no_pick(talent: Talent) -> bool:
    return not (_has_subject(talent) or any(effect.key.startswith("score.") for effect in talent.effects))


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
    for name in {one.item.ammunition: None for one in pack if one.item.ammunition}:
        if not find(pack, name) and (item := shelf.named(act, Item, name)):  # The sheet did not count them.
            pack = packed(pack, item, item.per_slot)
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

"""What a character has yet to pick, the options, and taking one."""

from collections.abc import Sequence
from typing import TypeVar

from tablehost.games.shadowdark.characters import shelf
from tablehost.games.shadowdark.characters.content import (
    SUBJECT,
    Carried,
    Character,
    Choice,
    Item,
    Magic,
    Talent,
    Tongues,
)
from tablehost.games.shadowdark.characters.deriving import may_use
from tablehost.games.shadowdark.characters.starter import COMMON, RARE, raising
from tablehost.games.shadowdark.sheet import STATS
from tablehost.kit import Act, Message, Rejected, msg, replace
from tablehost.kit.content.library import content
from tablehost.kit.creatures.model import slug
from tablehost.kit.engine.rolls import Die

T = TypeVar("T")


def any_of(act: Act, options: Sequence[T]) -> T:
    """By the server's dice, and never a face that was typed in."""
    return options[act.context.roll(len(options)) - 1]


def asking(made: Character, *choices: Choice) -> Character:
    """A talent's subject comes last, since it may be one of the spells."""
    return replace(
        made, choices=tuple(sorted((*made.choices, *choices), key=lambda one: one.kind == "subject"))
    )


def with_tongues(made: Character, tongues: Tongues) -> Character:
    lists = [COMMON] * tongues.common + [RARE] * tongues.rare + [tongues.one_of] * bool(tongues.one_of)
    made = replace(made, languages=(*made.languages, *tongues.fixed))
    return asking(made, *(Choice("language", names=names) for names in lists))


def with_talent(made: Character, talent: Talent) -> Character:
    if any(effect.key.endswith(SUBJECT) for effect in talent.effects):
        return asking(made, Choice("subject", (talent,)))
    if talent.grants == "points":
        return asking(made, *[Choice("talent", tuple(raising(stat, 1) for stat in STATS))] * 2)
    made = _in_level(made, talents=(*made.levels[-1].talents, talent))
    return asking(made, Choice("spell")) if talent.grants == "spell" else made


def with_spell(made: Character, spell: Magic) -> Character:
    return _in_level(made, spells=(*made.levels[-1].spells, spell))


def with_studied(made: Character, *spells: Magic) -> Character:
    """No level brought them, so taking one back leaves them."""
    first = replace(made.levels[0], spells=(*made.levels[0].spells, *spells))
    return replace(made, levels=(first, *made.levels[1:]))


def _in_level(made: Character, **fields: object) -> Character:
    return replace(made, levels=(*made.levels[:-1], replace(made.levels[-1], **fields)))


def roll_talent(act: Act, made: Character) -> tuple[Character, tuple[Die, ...]]:
    """A second advantage on initiative would be worth nothing, so it is rolled again."""
    table = made.calling.table if made.calling else ()
    for _ in range(20 if table else 0):
        roll = act.dice.roll("2d6")
        row = min(table, key=lambda row: max(row.low - roll.total, roll.total - row.high))
        once = any(effect.key == "initiative.advantage" for effect in row.one_of[0].effects)
        if row.one_of[1:]:
            return asking(made, Choice("talent", row.one_of, rolled=roll.total)), roll.dice
        if not (once and row.one_of[0] in made.talents):
            return with_talent(made, row.one_of[0]), roll.dice
    return made, ()


def prompt(choice: Choice) -> Message:
    if choice.kind == "subject":
        return msg("{name}: for which?", name=choice.talents[0].name if choice.talents else "")
    if choice.kind == "spell":
        return msg("Pick a spell of tier {tier}", tier=choice.tier) if choice.tier else msg("Pick a spell")
    if choice.rolled:
        return msg("Your talent roll is {total}. Pick one", total=choice.rolled)
    return msg("Pick a language") if choice.kind == "language" else msg("Pick a talent")


def options(act: Act, made: Character) -> dict[str, str]:
    """For the first choice: each name, and a few words on it."""
    choice = made.choices[0]
    if choice.kind == "talent":
        return {talent.name: talent.text for talent in choice.talents}
    if choice.kind == "language":
        return {name: "" for name in choice.names if name not in made.languages}
    if choice.kind == "spell":
        return {spell.name: spell.text for spell in _learnable(act, made, choice.tier)}
    key = next((one.key for talent in choice.talents for one in talent.effects if SUBJECT in one.key), "")
    had = {effect.key for talent in made.talents for effect in talent.effects}
    if key.startswith("spell."):
        return {one.name: one.text for one in made.spells if key.replace(SUBJECT, slug(one.name)) not in had}
    if key.startswith("talent."):
        checked = (one for one in made.talents if one.stat)
        return {one.name: one.text for one in checked if key.replace(SUBJECT, slug(one.name)) not in had}
    mastered = had if key.startswith("attack.") and len(choice.talents[0].effects) > 1 else set()
    kinds = {"armor", "shield"} if key.startswith("ac.") else {"weapon"}
    gear = (
        (entry, content(act, entry, Item)) for entry in shelf.listed(act, "item") if kinds & set(entry.tags)
    )
    return {
        item.name: entry.caption
        for entry, item in gear
        if item.copper
        and not item.effects
        and slug(item.base) in ("", slug(item.name))
        and may_use(made, item)
        and key.replace(SUBJECT, slug(item.name)) not in mastered
    }


def _learnable(act: Act, made: Character, tier: int) -> list[Magic]:
    if made.calling is None:
        return []
    known = {spell.name for spell in made.spells} | set(made.calling.free_spells)
    tiers = [tier] if tier else {1, *(spell.tier for spell in made.spells)}
    tags = {f"{made.calling.spell_list} {one}" for one in tiers}
    found = (
        entry for entry in shelf.listed(act, "spell") if tags & set(entry.tags) and entry.name not in known
    )
    # The starter set's spells are stand-ins, and give way as a whole to a pack's.
    imported = (everything := list(found)) and [entry for entry in everything if entry.time]
    return [content(act, entry, Magic) for entry in imported or everything]


def take(act: Act, made: Character, pick: str) -> Character:
    if pick not in options(act, made):
        raise Rejected("bad_request", msg("“{name}” is not one of the options.", name=pick[:60]))
    choice, rest = made.choices[0], replace(made, choices=made.choices[1:])
    if choice.kind == "language":
        return replace(rest, languages=(*made.languages, pick))
    if choice.kind == "spell":
        return with_spell(rest, next(one for one in _learnable(act, made, choice.tier) if one.name == pick))
    if choice.kind == "talent":
        return with_talent(rest, next(talent for talent in choice.talents if talent.name == pick))
    return with_talent(rest, about(choice.talents[0], pick))


def about(talent: Talent, subject: str) -> Talent:
    """For this weapon, armor, spell or talent."""
    effects = tuple(replace(one, key=one.key.replace(SUBJECT, slug(subject))) for one in talent.effects)
    return replace(talent, name=f"{talent.name} ({subject})"[:300], effects=effects)


def _sensible(made: Character, pack: Sequence[Carried], names: list[str]) -> list[str]:
    """The gear in use, and the talents that a player would take."""
    casts_with = made.calling.casts_with if made.calling else None
    main = casts_with or ("dex" if made.scores.get("dex", 10) > made.scores.get("str", 10) else "str")

    def use_of(talent: Talent) -> int:
        keys = [effect.key for effect in talent.effects]
        if any(key.startswith("spell.") for key in keys):
            return 1 if casts_with else -1
        return f"score.{main}" in keys

    if (choice := made.choices[0]).kind == "talent":
        best = max(map(use_of, choice.talents))
        return [talent.name for talent in choice.talents if use_of(talent) == best]
    in_use_first = sorted(pack, key=lambda one: (not one.worn, one.item.kind == "shield"))
    return [one.item.name for one in in_use_first if one.item.name in names][:1] or names


def settled(act: Act, made: Character, pack: Sequence[Carried], *, at_random: bool) -> Character:
    """Without the choices that have no option, and with `at_random` without any."""
    while made.choices:
        names = list(options(act, made))
        if not names:
            made = replace(made, choices=made.choices[1:])
        elif at_random:
            made = take(act, made, any_of(act, _sensible(made, pack, names)))
        else:
            break
    return made

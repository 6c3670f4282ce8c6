"""What a character has yet to pick, the options, and taking one."""

from collections.abc import Sequence
from typing import TypeVar

from tablehost.games.shadowdark.characters import shelf
from tablehost.games.shadowdark.characters.content import (
    SUBJECT,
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
    if key.startswith("spell."):
        return {spell.name: spell.text for spell in made.spells}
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
    talent = choice.talents[0]
    effects = tuple(replace(effect, key=effect.key.replace(SUBJECT, slug(pick))) for effect in talent.effects)
    return with_talent(rest, replace(talent, name=f"{talent.name} ({pick})"[:300], effects=effects))


def settled(act: Act, made: Character, *, at_random: bool, rather: Sequence[str] = ()) -> Character:
    """Without the choices that have no option, and with `at_random` without any. `rather` go first."""
    while made.choices:
        names = list(options(act, made))
        if not names:
            made = replace(made, choices=made.choices[1:])
        elif at_random:
            made = take(
                act, made, next((name for name in rather if name in names), None) or any_of(act, names)
            )
        else:
            break
    return made

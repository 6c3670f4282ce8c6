"""XP, and gaining a level or giving it back."""

from itertools import zip_longest
from typing import Annotated

from msgspec import Meta, field

from tablehost.games.shadowdark.careers.converting import converted
from tablehost.games.shadowdark.characters import choosing, shelf, starter
from tablehost.games.shadowdark.characters.content import Calling, Carried, Character, Choice, Level, Magic
from tablehost.games.shadowdark.characters.effects import Tally
from tablehost.games.shadowdark.combatant import COMBATANTS, Combatant, combatant, party_of
from tablehost.games.shadowdark.editing import ChangeAmount
from tablehost.kit import Act, Command, Json, Query, Rejected, State, Viewer, Words, msg, replace
from tablehost.kit.common.cards import Card, announce, post, worded
from tablehost.kit.content.library import content, find_entry
from tablehost.kit.creatures.checks import check_audience
from tablehost.kit.creatures.commands import AboutCreature, Ids
from tablehost.kit.creatures.visibility import require_control, sight_of
from tablehost.kit.engine.rolls import Die

TOP_LEVEL = 10


def xp_needed(level: int) -> int:
    return 10 * level


def gain(
    act: Act, made: Character, pack: tuple[Carried, ...], xp: int = 0
) -> tuple[Character, tuple[Die, ...]]:
    """The next level: its HP and talents are rolled, and what is to be picked is asked."""
    calling, tally, level = made.calling, Tally(made, pack), made.level + 1
    assert calling
    roll = act.dice.roll(f"1d{calling.hit_die}", advantage=min(max(tally.of("hp.advantage"), -1), 1))
    hp = max(roll.total + tally.modifier("con"), 1) if level == 1 else roll.total
    made, dice = replace(made, levels=(*made.levels, Level(hp, xp=xp))), roll.dice
    if level == 1:
        made = choosing.with_tongues(made, calling.tongues)
        for talent in calling.talents:
            made = choosing.with_talent(made, talent)
        made = choosing.asking(made, *[Choice("talent", calling.one_of)] * bool(calling.one_of))
        for spell in filter(None, (shelf.named(act, Magic, name) for name in calling.free_spells)):
            made = choosing.with_spell(made, spell)
    known = ((), *calling.spells_known)
    before, now = (known[min(one, len(known) - 1)] for one in (level - 1, level))
    for tier, (had, has) in enumerate(zip_longest(before, now, fillvalue=0), 1):
        made = choosing.asking(made, *[Choice("spell", tier=tier)] * (has - had))
    for _ in range(level % 2 + (level == 1) * sum(talent.grants == "talent" for talent in made.talents)):
        made, rolled = choosing.roll_talent(act, made)
        dice += tuple(replace(die, term=1) for die in rolled)
    return made, dice


def first_level(
    act: Act, made: Character, calling: Calling, pack: tuple[Carried, ...], xp: int = 0
) -> tuple[Character, int, tuple[Die, ...]]:
    """With a class come HP rolled afresh, a priest's deity, and the starting gp."""
    made, dice = gain(act, replace(made, calling=calling, extra_hp=0), pack, xp)
    gold = act.dice.roll("2d6")
    if calling.fumble == "penance" and not made.deity:
        gods = [entry.name for entry in shelf.listed(act, "deity") if made.alignment.lower() in entry.tags]
        made = replace(made, deity=choosing.any_of(act, gods or [starter.DEITIES.get(made.alignment, "")]))
    return made, 5 * gold.total, (*dice, *gold.dice)


def made_of(state: State, id: str) -> Character:
    one = combatant(state, id)
    if one.made is None:
        raise Rejected("not_allowed", msg("{name} has a typed-in sheet. Convert it first.", name=one.name))
    return one.made


class AwardXp(Command, frozen=True):
    """Each gets all of it. Without `creatures`, every living PC."""

    command = "xp.award"
    gm_only = True
    amount: Annotated[int, Meta(ge=1, le=10_000)]
    creatures: Ids | None = None

    def run(self, act: Act) -> None:
        party = [pc.id for pc in party_of(act) if pc.adventures and not pc.dead]
        ids = list(dict.fromkeys(self.creatures or party))
        if not ids or any(combatant(act, id).kind != "hero" for id in ids):
            raise Rejected("no_targets", "Only PCs earn XP.")
        names = tuple(sight.name for id in ids if (sight := sight_of(act, id)).public)
        announce(act, msg("{amount} XP for {names}.", amount=self.amount, names=names))
        for id in ids:
            ChangeAmount(id, "xp", self.amount).run(act)


class LevelUp(AboutCreature, frozen=True):
    """It costs all of their XP. A GM may grant it without. Only a GM grants level 1, with a `class`."""

    command = "hero.level_up"
    calling: str | None = field(name="class", default=None)
    choose: bool = False
    """Leave the picks to `hero.choose`. Otherwise they are made at random."""

    def step(self, state: State, who: Viewer) -> int:
        return combatant(state, require_control(state, who, self.creature).id).sheet.level or 0

    def check(self, state: State, who: Viewer) -> None:
        super().check(state, who)
        one = combatant(state, self.creature)
        level = one.sheet.level or 0
        if one.kind != "hero" or one.dead or level >= TOP_LEVEL:
            raise Rejected("not_allowed", msg("{name} can gain no more levels.", name=one.name))
        if one.made and one.made.choices:
            raise Rejected("unfinished", msg("{name} has picks left to make first.", name=one.name))
        if not level:
            who.require_gm()
        if not who.is_gm and one.sheet.xp < xp_needed(level):
            words = msg(
                "{name} has {xp} of {needed} XP.", name=one.name, xp=one.sheet.xp, needed=xp_needed(level)
            )
            raise Rejected("no_xp", words)

    def run(self, act: Act) -> Json:
        before = combatant(act, self.creature)
        one = before if before.made else converted(act, before)
        assert one.made
        made, calling, gold = one.made, one.made.calling, 0
        if self.calling and not (made.level and calling):
            calling = content(act, find_entry(act, self.calling, "class"), Calling)
        if calling is None:
            raise Rejected("bad_request", "Choose a class for level 1.")
        if made.level:
            made, dice = gain(act, replace(made, calling=calling), one.pack, one.sheet.xp)
        else:
            made, gold, dice = first_level(act, made, calling, one.pack, one.sheet.xp)
        made = choosing.settled(act, made, one.pack, at_random=not self.choose)
        act.put(COMBATANTS, replace(one, made=made, sheet=replace(one.sheet, xp=0)))
        if gold:
            ChangeAmount(one.id, "gp", gold).run(act)
        return {"level": made.level, "card": _announce(act, one, made, gold, dice)}


def _announce(act: Act, one: Combatant, made: Character, gold: int, dice: tuple[Die, ...]) -> str:
    title, level = msg("{name} reaches level {level}", name=one.name, level=made.level), made.levels[-1]
    spells = [one.name for one in level.spells]
    gains: tuple[Words, ...] = (
        msg("{hp} HP rolled", hp=level.hp),
        *(one.name for one in level.talents if one.effects or one.name not in spells),
        *spells,
        *[f"{gold} gp"] * bool(gold),
    )
    card = Card(kind="level", dice=dice, total=level.hp, audience=check_audience(act, one.id))
    act.log(title)
    return post(act, worded(act, card, title=title, text=msg("{gains}", gains=gains))).id


class LevelDown(AboutCreature, frozen=True):
    """Takes back the newest level with all it brought, and returns its XP. Only a GM: it is a reroll."""

    command = "hero.level_down"
    gm_only = True

    def step(self, state: State, who: Viewer) -> int:
        return made_of(state, self.creature).level

    def check(self, state: State, who: Viewer) -> None:
        super().check(state, who)
        if made_of(state, self.creature).level < 2:
            raise Rejected("not_allowed", "There is no level to take back.")

    def run(self, act: Act) -> None:
        one, made = combatant(act, self.creature), made_of(act, self.creature)
        sheet = replace(one.sheet, xp=min(one.sheet.xp + made.levels[-1].xp, 1_000_000))
        act.put(
            COMBATANTS, replace(one, made=replace(made, levels=made.levels[:-1], choices=()), sheet=sheet)
        )
        words = msg("{name} is back at level {level}.", name=one.name, level=made.level - 1)
        announce(act, words, check_audience(act, one.id))


class Choose(AboutCreature, frozen=True):
    """Takes an option of `hero.options`, by name. Without `pick`, all that are left are made at random."""

    command = "hero.choose"
    pick: str | None = None

    def step(self, state: State, who: Viewer) -> str:
        made = made_of(state, require_control(state, who, self.creature).id)
        return f"{len(made.choices)}:{len(made.talents)}:{len(made.spells)}:{len(made.languages)}"

    def check(self, state: State, who: Viewer) -> None:
        super().check(state, who)
        if not made_of(state, self.creature).choices:
            raise Rejected("stale", "There is nothing left to pick.")

    def run(self, act: Act) -> None:
        made = made_of(act, self.creature)
        made = made if self.pick is None else choosing.take(act, made, self.pick)
        made = choosing.settled(act, made, combatant(act, self.creature).pack, at_random=self.pick is None)
        one = act.edit(COMBATANTS, self.creature, made=made)
        act.log(msg("{name}: {what}", name=one.name, what=self.pick or msg("picks at random")))


class Options(Query, frozen=True):
    query = "hero.options"
    creature: str

    def answer(self, act: Act) -> Json:
        made = made_of(act, require_control(act, act.who, self.creature).id)
        if not made.choices:
            return {"options": []}
        found = [{"name": name, "text": text} for name, text in choosing.options(act, made).items()]
        step = Choose(self.creature).step(act, act.who)
        return {"prompt": choosing.prompt(made.choices[0]), "options": found, "expect": step}
